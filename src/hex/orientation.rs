//! Flat-topped hexes. There is one geometry inside, that of pointy tops, and a flat-topped world is its transpose:
//! the rows of the grid are drawn as columns, and its east is drawn as south.
//!
//! Whatever a person or another program sees or types goes through the methods here, which change nothing in a
//! pointy-topped world.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Directions, Map};

/// Which way up the hexes are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Orientation {
    /// A corner is at the top, and odd rows sit half a cell to the east.
    #[default]
    Pointy,
    /// A side is at the top, and odd columns sit half a cell to the south.
    Flat,
}

impl Orientation {
    /// Takes a place, a step or a size from the grid to the map as it is drawn, or back.
    #[inline]
    pub(crate) const fn turn<T: Copy>(self, (x, y): (T, T)) -> (T, T) {
        match self {
            Self::Pointy => (x, y),
            Self::Flat => (y, x),
        }
    }

    /// The same for the values of a picture or a grid, which has rows of `width`.
    pub(crate) fn turn_rows<T: Copy>(self, values: Vec<T>, width: usize) -> Vec<T> {
        match self {
            Self::Pointy => values,
            Self::Flat => (0..width).flat_map(|x| values.iter().skip(x).step_by(width)).copied().collect(),
        }
    }
}

impl Map {
    /// The number of columns from west to east, as the map is drawn. It is the preset's `world.width`.
    #[inline]
    pub const fn columns(self) -> i32 {
        self.orientation().turn((self.width(), self.height())).0
    }

    /// The number of rows from north to south, as the map is drawn. It is the preset's `world.height`.
    #[inline]
    pub const fn rows(self) -> i32 {
        self.orientation().turn((self.width(), self.height())).1
    }

    /// Converts between a cell of the grid and its column and row as the map is drawn, in either direction.
    ///
    /// The two differ only if the hexes are flat-topped. A [`World`](crate::World) and its pictures deal in cells of
    /// the grid. What people type or read is as drawn: files, messages, an [`Edit`](crate::Edit), a crop and a
    /// [`Fault`](crate::Fault).
    ///
    /// ```
    /// use hexsynth::{Cell, Edit, Preset};
    ///
    /// let preset = Preset::from_toml("version = 2\nextends = 'quest'\nworld.orientation = 'flat'")?;
    /// let as_drawn = Cell::new(40, 12);
    /// let world = hexsynth::generate(&preset, 7)?.edit(&[Edit::paint("desert", [as_drawn], 0)])?;
    /// assert_eq!(world.tile(world.map().turn(as_drawn)).unwrap().terrain().name, "desert");
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    #[inline]
    pub const fn turn(self, cell: Cell) -> Cell {
        let (col, row) = self.orientation().turn((cell.col, cell.row));
        Cell::new(col, row)
    }

    /// The number of `cell` on a map, such as `12,5`.
    pub(crate) fn label(self, cell: Cell) -> String {
        let Cell { col, row } = self.turn(cell);
        format!("{col},{row}")
    }

    /// Sorts cells as a gazetteer does: down each column as the map is drawn.
    pub(crate) fn column_order(self, cell: Cell) -> (i32, i32) {
        self.orientation().turn((cell.col, cell.row))
    }

    /// One row as the map is drawn, from the west. It has `None` where it lies outside the world.
    pub(crate) fn drawn_row(self, row: i32) -> impl Iterator<Item = Option<Cell>> {
        (0..self.columns()).map(move |col| {
            let cell = self.turn(Cell::new(col, row));
            self.contains(cell).then_some(cell)
        })
    }

    /// The number that files give a side: 0 for the north-east as the map is drawn, and then clockwise up to 5.
    #[inline]
    pub const fn side_number(self, side: Direction) -> u8 {
        match self.orientation() {
            Orientation::Pointy => side as u8,
            // A transpose is a mirror, so it reverses the order. The grid's south-west is drawn to the north-east.
            Orientation::Flat => (6 + Direction::SouthWest as u8 - side as u8) % 6,
        }
    }

    /// The side with this [number](Self::side_number), which may have gone round more than once.
    #[inline]
    pub(crate) const fn numbered_side(self, number: usize) -> Direction {
        // Mirroring twice changes nothing.
        Direction::ALL[self.side_number(Direction::ALL[number % 6]) as usize]
    }

    /// Converts between some sides and the set whose bits are their [numbers](Self::side_number), in either direction.
    #[inline]
    pub(crate) fn turn_sides(self, sides: Directions) -> Directions {
        if !self.is_flat_topped() {
            return sides;
        }
        let mut turned = Directions::default();
        for side in sides.iter() {
            turned.insert(self.numbered_side(side as usize));
        }
        turned
    }

    /// Where a side faces as the map is drawn, such as `NE`.
    #[cfg(feature = "render")]
    pub(crate) const fn compass_point(self, side: Direction) -> &'static str {
        let clockwise = match self.orientation() {
            Orientation::Pointy => ["NE", "E", "SE", "SW", "W", "NW"],
            Orientation::Flat => ["NE", "SE", "S", "SW", "NW", "N"],
        };
        clockwise[self.side_number(side) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Shape;

    #[test]
    fn flat_topped_neighbors_lie_where_odd_columns_are_shoved_down() {
        let map = Map::drawn(9, 6, Shape::Rectangle, Orientation::Flat);
        let around = |col, row| -> [[i32; 2]; 6] {
            let cell = map.turn(Cell::new(col, row));
            std::array::from_fn(|number| map.turn(map.step(cell, map.numbered_side(number))).into())
        };
        assert_eq!(around(4, 2), [[5, 1], [5, 2], [4, 3], [3, 2], [3, 1], [4, 1]]);
        assert_eq!(around(7, 2), [[8, 2], [8, 3], [7, 3], [6, 3], [6, 2], [7, 1]]);
    }
}
