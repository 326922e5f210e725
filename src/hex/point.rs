use std::hint::select_unpredictable;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Direction::{self, East, NorthEast, NorthWest, SouthEast, SouthWest};
use super::{Cell, Map};

/// The exit of a corner that leads due north or south. Exit 0 leads west, and exit 1 east.
pub(crate) const STRAIGHT_ON: u8 = 2;

/// A place on a hex. Every corner of the grid is the north or south corner of exactly one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Spot {
    /// The middle.
    Center,
    /// The top corner.
    North,
    /// The bottom corner.
    South,
}

/// A corner or a centre of a cell: a place that a river can pass through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The cell that names the point.
    pub cell: Cell,
    /// Where on that cell it lies.
    pub spot: Spot,
}

impl Point {
    pub(crate) const fn new(cell: Cell, spot: Spot) -> Self {
        Self { cell, spot }
    }

    /// The six corners of `cell`, clockwise from the top.
    #[inline]
    pub(crate) fn corners(map: Map, cell: Cell) -> [Self; 6] {
        let [north_east, _, south_east, south_west, _, north_west] = map.around(cell);
        [
            Self::new(cell, Spot::North),
            Self::new(north_east, Spot::South),
            Self::new(south_east, Spot::North),
            Self::new(cell, Spot::South),
            Self::new(south_west, Spot::North),
            Self::new(north_west, Spot::South),
        ]
    }

    /// The three cells that meet at a corner: its own, and then those to the west and to the east.
    /// A centre gives its own cell three times, so that sums over the cells have the same scale for both.
    #[inline]
    pub(crate) fn cells(self, map: Map) -> [Cell; 3] {
        if self.spot == Spot::Center {
            return [self.cell; 3];
        }
        [self.cell, self.cell_number(map, 1), self.cell_number(map, 2)]
    }

    /// One of a corner's [`cells`](Self::cells), without working out the others.
    #[inline(always)]
    fn cell_number(self, map: Map, number: u8) -> Cell {
        let Cell { col, row } = self.cell;
        let is_other = i32::from(number > 0);
        Cell::new(map.wrapped(col + is_other * ((row & 1) + i32::from(number) - 2)), row + is_other * self.heading())
    }

    /// The way from its cell to a corner, in rows. Like most of what follows, it is found by arithmetic, since no
    /// processor can predict where a river turns.
    #[inline]
    fn heading(self) -> i32 {
        2 * self.slot() as i32 - 1
    }

    /// How many points are one step away.
    #[inline]
    pub(crate) fn exit_count(self) -> u8 {
        if self.spot == Spot::Center { 6 } else { 3 }
    }

    /// The point that exit number `exit` leads to.
    #[inline]
    pub(crate) fn through(self, map: Map, exit: u8) -> Self {
        if self.spot == Spot::Center {
            return Self::new(map.step(self.cell, Direction::ALL[usize::from(exit)]), Spot::Center);
        }
        let Cell { col, row } = self.cell;
        let is_straight = i32::from(exit == STRAIGHT_ON);
        let col = map.wrapped(col + (1 - is_straight) * ((row & 1) - 1 + i32::from(exit)));
        Self::new(Cell::new(col, row + self.heading() * (1 + is_straight)), [Spot::South, Spot::North][self.slot()])
    }

    /// The exit of [`through(exit)`](Self::through) that leads back here.
    #[inline]
    pub(crate) fn way_back(self, exit: u8) -> u8 {
        if self.spot == Spot::Center { (exit + 3) % 6 } else { [1, 0, STRAIGHT_ON][usize::from(exit)] }
    }

    /// The hex side that exit number `exit` runs along (from a corner) or crosses (from a centre).
    #[inline]
    pub(crate) fn side(self, map: Map, exit: u8) -> (Cell, Direction) {
        const SIDES: [[Direction; 3]; 2] = [[NorthWest, NorthEast, East], [SouthWest, SouthEast, East]];
        if self.spot == Spot::Center {
            return (self.cell, Direction::ALL[usize::from(exit)]);
        }
        (self.cell_number(map, u8::from(exit == STRAIGHT_ON)), SIDES[self.slot()][usize::from(exit)])
    }

    /// The cell at a corner that exit number `exit` leads away from. For a centre, its own.
    #[inline]
    pub(crate) fn cell_behind(self, map: Map, exit: u8) -> Cell {
        if self.spot == Spot::Center { self.cell } else { self.cell_number(map, STRAIGHT_ON - exit) }
    }

    /// The exit that leads to `next`, if it is one step away.
    pub(crate) fn exit_to(self, map: Map, next: Self) -> Option<u8> {
        (0..self.exit_count()).find(|&exit| self.through(map, exit) == next)
    }

    /// The same, but quicker, for a point that is known to be one step away.
    #[inline]
    pub(crate) fn exit_toward(self, map: Map, next: Self) -> u8 {
        if self.spot == Spot::Center {
            return self.exit_to(map, next).expect("it is one step away");
        }
        let is_eastward = next.cell.col == map.wrapped(self.cell.col + (self.cell.row & 1));
        select_unpredictable(self.cell.row.abs_diff(next.cell.row) == 2, STRAIGHT_ON, is_eastward.into())
    }

    /// The hex side between this point and `next`, which is one step away.
    #[inline]
    pub(crate) fn side_toward(self, map: Map, next: Self) -> (Cell, Direction) {
        self.side(map, self.exit_toward(map, next))
    }

    /// Which of a cell's two slots holds this point's value in a `Grid<[T; 2]>`.
    #[inline]
    pub(crate) fn slot(self) -> usize {
        usize::from(self.spot == Spot::South)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Shape;

    #[test]
    fn every_exit_has_a_way_back_along_the_same_side() {
        let map = Map::new(5, 8, Shape::Cylinder);
        let spots = [Spot::Center, Spot::North, Spot::South];
        for point in map.interior().flat_map(|cell| spots.map(|spot| Point::new(cell, spot))) {
            for exit in 0..point.exit_count() {
                let next = point.through(map, exit);
                let back = point.way_back(exit);
                assert_eq!((next.through(map, back), point.side_toward(map, next)), (point, point.side(map, exit)));
                let both_cells = |(cell, side): (Cell, Direction)| {
                    let other = map.step(cell, side);
                    (cell.min(other), cell.max(other))
                };
                assert_eq!(both_cells(point.side(map, exit)), both_cells(next.side(map, back)));
            }
        }
    }

    #[test]
    fn the_corners_of_a_cell_touch_it() {
        let map = Map::new(5, 5, Shape::Cylinder);
        for cell in map.interior() {
            assert!(Point::corners(map, cell).iter().all(|corner| corner.cells(map).contains(&cell)));
        }
    }
}
