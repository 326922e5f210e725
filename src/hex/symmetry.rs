use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Directions, Grid, Map, Point, Shape, Spot};

/// How one half of a world repeats the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SymmetryKind {
    #[default]
    None,
    Mirror,
    HalfTurn,
}

/// Maps each cell to its image. Of the two, the *original* is the earlier in reading order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    map: Map,
    /// If east and west change places: the sum of the half columns of a cell and its image.
    across: Option<i32>,
    flips_rows: bool,
}

impl Symmetry {
    /// `Err` if the map's outline is not symmetric, which one more row would always mend.
    pub fn new(map: Map, kind: SymmetryKind) -> Result<Option<Self>, ()> {
        let (has_middle_row, last) = (map.height() % 2 == 1, 2 * map.width() - 2);
        let hexagon = last + 2 * (((map.height() - 1) / 2) & 1);
        let (across, flips_rows) = match (kind, map.shape(), has_middle_row) {
            (SymmetryKind::None, ..) => return Ok(None),
            (SymmetryKind::Mirror, Shape::Hexagon, _) => (Some(hexagon), false),
            (SymmetryKind::Mirror, Shape::Cylinder, _) => (Some(last), false),
            // Its east and west edges are jagged in opposite ways, so it can only be folded from north to south.
            (SymmetryKind::Mirror, Shape::Rectangle, true) => (None, true),
            (SymmetryKind::HalfTurn, Shape::Hexagon, true) => (Some(hexagon), true),
            (SymmetryKind::HalfTurn, Shape::Cylinder, true) => (Some(last), true),
            (SymmetryKind::HalfTurn, Shape::Rectangle | Shape::Cylinder, false) => (Some(last + 1), true),
            _ => return Err(()),
        };
        Ok(Some(Self { map, across, flips_rows }))
    }

    #[inline]
    pub fn image(self, cell: Cell) -> Cell {
        let col = self.across.map_or(cell.col, |sum| (sum - cell.half_cols()) >> 1);
        Cell::new(
            if self.map.wraps() { col.rem_euclid(self.map.width()) } else { col },
            if self.flips_rows { self.map.height() - 1 - cell.row } else { cell.row },
        )
    }

    #[inline]
    pub fn original(self, cell: Cell) -> Cell {
        cell.min(self.image(cell))
    }

    /// Whether `cell` is an original and not its own image.
    #[inline]
    pub fn is_inside_half(self, cell: Cell) -> bool {
        cell < self.image(cell)
    }

    pub fn image_of_side(self, side: Direction) -> Direction {
        let side = if self.across.is_some() { Direction::ALL[5 - side as usize] } else { side };
        if self.flips_rows { Direction::ALL[(8 - side as usize) % 6] } else { side }
    }

    pub fn image_of_point(self, point: Point) -> Point {
        let spot = match (point.spot, self.flips_rows) {
            (Spot::North, true) => Spot::South,
            (Spot::South, true) => Spot::North,
            (spot, _) => spot,
        };
        Point::new(self.image(point.cell), spot)
    }

    /// Gives each image the value of its original.
    pub fn copy<T: Copy>(self, grid: &mut Grid<T>) {
        self.map.cells().for_each(|cell| grid[cell] = grid[self.original(cell)]);
    }

    /// Gives each cell and its image their mean, which leaves a smooth field without a crease.
    pub fn blend(self, field: &mut Grid<i32>) {
        for (cell, image) in self.map.cells().map(|cell| (cell, self.image(cell))).filter(|(cell, image)| cell < image)
        {
            field[cell] = field[cell].midpoint(field[image]);
            field[image] = field[cell];
        }
    }

    /// Also marks the image of each marked side.
    pub fn complete(self, sides: &mut Grid<Directions>) {
        for (cell, side) in sides.marked_sides().collect::<Vec<_>>() {
            sides.join(self.map, self.image(cell), self.image_of_side(side));
        }
    }
}

/// `cell`, and its image if it has another.
pub(crate) fn with_image(symmetry: Option<Symmetry>, cell: Cell) -> impl Iterator<Item = Cell> {
    [cell].into_iter().chain(symmetry.map(|symmetry| symmetry.image(cell)).filter(|&image| image != cell))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn images_keep_the_outline_and_the_neighbours() {
        let shapes = [Shape::Hexagon, Shape::Rectangle, Shape::Cylinder];
        let maps =
            (7..9).flat_map(|width| (5..9).flat_map(move |height| shapes.map(|shape| Map::new(width, height, shape))));
        for (map, kind) in maps.flat_map(|map| [(map, SymmetryKind::Mirror), (map, SymmetryKind::HalfTurn)]) {
            let taller = Map::new(map.width(), map.height() + 1, map.shape());
            let symmetry = Symmetry::new(map, kind).or(Symmetry::new(taller, kind)).unwrap().unwrap();
            for (cell, side) in symmetry.map.cells().flat_map(|cell| Direction::ALL.map(|side| (cell, side))) {
                let image_of_neighbor = symmetry.map.neighbor(cell, side).map(|next| symmetry.image(next));
                assert_eq!(
                    symmetry.map.neighbor(symmetry.image(cell), symmetry.image_of_side(side)),
                    image_of_neighbor,
                    "{map} {kind:?}"
                );
            }
        }
    }
}
