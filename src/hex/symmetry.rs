//! The symmetry of a world: a small group of motions, each of which lays the world on itself.
//!
//! The cells that the motions take a cell to are its *images*.
//! Of a cell and its images, the *original* is the earliest in reading order.
//! Stages decide for the originals, and the images follow.

use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Directions, Grid, Map, Point, Shape, Spot};

/// How the parts of a world repeat one another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum SymmetryKind {
    #[default]
    None,
    Mirror,
    HalfTurn,
    ThirdTurn,
    TwoMirrors,
    SixthTurn,
    BySides,
}

impl SymmetryKind {
    /// What `by_sides` stands for, if any kind suits so many sides.
    pub fn for_sides(sides: usize) -> Option<Self> {
        match sides {
            0 | 1 => Some(Self::None),
            2 => Some(Self::HalfTurn),
            3 => Some(Self::ThirdTurn),
            4 => Some(Self::TwoMirrors),
            6 => Some(Self::SixthTurn),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    map: Map,
    group: Group,
    /// Whether sides that are given no separation start as far apart as they can, and not just anywhere.
    pub spreads_sides: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Group {
    /// One mirror, or a half turn.
    Single(Flip),
    /// A mirror between east and west, one between north and south, and the half turn that both give.
    TwoMirrors { across: i32 },
    /// So many equal turns about the middle cell of a regular hexagon.
    Turns(i32),
    /// So many equal turns of a cylinder about its axis.
    Repeats(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Flip {
    /// If east and west change places: the sum of the half columns of a cell and its image.
    across: Option<i32>,
    /// Whether north and south do.
    rows: bool,
}

/// One way to lay a symmetric world on itself. Motion number `n` takes the first side to side number `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    symmetry: Symmetry,
    number: usize,
}

/// What a motion does to the grid.
enum Action {
    Flip(Flip),
    Turn { sixths: usize },
    Shift { cols: i32 },
}

impl Symmetry {
    /// `None` for a kind that names no motions. If the map's outline is not symmetric, `Err` holds a like map whose is.
    pub fn new(map: Map, kind: SymmetryKind) -> Result<Option<Self>, Map> {
        let has_middle_row = map.height() % 2 == 1;
        let last = 2 * map.width() - 2;
        let middle_row = (map.height() - 1) / 2;
        // Where it is stretched, a hexagon has the jagged edges of a rectangle.
        let shape = if map.is_stretched() { Shape::Rectangle } else { map.shape() };
        let across = if shape == Shape::Hexagon { last + 2 * (middle_row & 1) } else { last };
        let group = match (kind, shape, has_middle_row) {
            (SymmetryKind::None | SymmetryKind::BySides, ..) => return Ok(None),
            (SymmetryKind::Mirror, Shape::Hexagon | Shape::Cylinder, _) => {
                Group::Single(Flip { across: Some(across), rows: false })
            }
            // Its east and west edges are jagged in opposite ways, so it can only be folded from north to south.
            (SymmetryKind::Mirror, Shape::Rectangle, true) => Group::Single(Flip { across: None, rows: true }),
            (SymmetryKind::TwoMirrors, Shape::Rectangle, _) => return Err(regular_hexagon_like(map)),
            (SymmetryKind::TwoMirrors, _, true) => Group::TwoMirrors { across },
            (SymmetryKind::HalfTurn, Shape::Hexagon | Shape::Cylinder, true) => {
                Group::Single(Flip { across: Some(across), rows: true })
            }
            (SymmetryKind::HalfTurn, Shape::Rectangle | Shape::Cylinder, false) => {
                Group::Single(Flip { across: Some(across + 1), rows: true })
            }
            (SymmetryKind::ThirdTurn, ..) => turns(map, 3)?,
            (SymmetryKind::SixthTurn, ..) => turns(map, 6)?,
            _ => return Err(map.with_grid(map.width(), map.height() + 1, map.shape())),
        };
        Ok(Some(Self { map, group, spreads_sides: false }))
    }

    /// How many times the world holds each part, and so how many sides it is for.
    #[inline]
    pub fn order(self) -> usize {
        match self.group {
            Group::Single(_) => 2,
            Group::TwoMirrors { .. } => 4,
            Group::Turns(count) | Group::Repeats(count) => count as usize,
        }
    }

    /// Every motion but the one that moves nothing.
    #[inline]
    pub fn motions(self) -> impl Iterator<Item = Motion> {
        (1..self.order()).map(move |number| Motion { symmetry: self, number })
    }

    /// Each other cell that `cell` is taken to, with the first motion that does so. An axis or a pivot has fewer.
    pub fn images(self, cell: Cell) -> impl Iterator<Item = (Motion, Cell)> {
        self.motions().filter_map(move |motion| {
            let image = motion.cell(cell);
            let mut earlier = self.motions().take(motion.number - 1);
            let is_new = image != cell && earlier.all(|earlier| earlier.cell(cell) != image);
            is_new.then_some((motion, image))
        })
    }

    #[inline]
    pub fn original(self, cell: Cell) -> Cell {
        self.motions().map(|motion| motion.cell(cell)).fold(cell, Cell::min)
    }

    /// Whether `cell` is an original, and on no axis or pivot.
    #[inline]
    pub fn is_inside_first_sector(self, cell: Cell) -> bool {
        self.motions().all(|motion| cell < motion.cell(cell))
    }

    /// The steps from `cell` to its nearest image. It is 0 on an axis or a pivot, where no side can own anything.
    pub fn distance_to_image(self, cell: Cell) -> u32 {
        self.motions().map(|motion| self.map.distance(cell, motion.cell(cell))).fold(u32::MAX, u32::min)
    }

    /// Gives each image the value of its original.
    pub fn copy<T: Copy>(self, grid: &mut Grid<T>) {
        for cell in self.map.cells() {
            grid[cell] = grid[self.original(cell)];
        }
    }

    /// Gives each cell and its images their mean, which leaves a smooth field without a crease.
    pub fn blend(self, field: &mut Grid<i32>) {
        for cell in self.map.cells().filter(|&cell| self.original(cell) == cell) {
            let of_images: i64 = self.motions().map(|motion| i64::from(field[motion.cell(cell)])).sum();
            let mean = ((i64::from(field[cell]) + of_images) / self.order() as i64) as i32;
            field[cell] = mean;
            for motion in self.motions() {
                field[motion.cell(cell)] = mean;
            }
        }
    }

    /// Also marks the images of each marked side.
    pub fn complete(self, sides: &mut Grid<Directions>) {
        for (cell, side) in sides.marked_sides().collect::<Vec<_>>() {
            for motion in self.motions() {
                sides.join(self.map, motion.cell(cell), motion.direction(side));
            }
        }
    }
}

fn turns(map: Map, count: i32) -> Result<Group, Map> {
    match map.shape() {
        Shape::Cylinder if map.width() % count == 0 => Ok(Group::Repeats(count)),
        Shape::Cylinder => Err(Map::new((map.width() / count).max(1) * count, map.height(), Shape::Cylinder)),
        Shape::Hexagon if map.width() == map.height() && map.height() % 2 == 1 => Ok(Group::Turns(count)),
        _ => Err(regular_hexagon_like(map)),
    }
}

/// A regular hexagon with about as many cells as `map`. One that is `n` across has about `3 n² / 4`.
fn regular_hexagon_like(map: Map) -> Map {
    /// A wider one would pass the limit on cells.
    const WIDEST: usize = 8191;
    let across = ((4 * map.cell_count() / 3).isqrt() | 1).clamp(3, WIDEST) as i32;
    map.with_grid(across, across, Shape::Hexagon)
}

impl Motion {
    #[inline]
    fn action(self) -> Action {
        let Self { symmetry, number } = self;
        match symmetry.group {
            Group::Single(flip) => Action::Flip(flip),
            Group::TwoMirrors { across } => {
                // Each mirror is one bit of the number.
                let swaps_east_and_west = number & 1 != 0;
                let swaps_north_and_south = number & 2 != 0;
                Action::Flip(Flip { across: swaps_east_and_west.then_some(across), rows: swaps_north_and_south })
            }
            Group::Turns(count) => Action::Turn { sixths: number * 6 / count as usize },
            Group::Repeats(count) => Action::Shift { cols: number as i32 * symmetry.map.width() / count },
        }
    }

    #[inline]
    pub fn cell(self, cell: Cell) -> Cell {
        let map = self.symmetry.map;
        match self.action() {
            Action::Flip(Flip { across, rows }) => {
                let col = across.map_or(cell.col, |sum| (sum - cell.half_cols()) >> 1);
                Cell::new(map.wrapped(col), if rows { map.height() - 1 - cell.row } else { cell.row })
            }
            Action::Turn { sixths } => turned(cell, Cell::new(map.width() / 2, map.height() / 2), sixths),
            Action::Shift { cols } => Cell::new(map.wrapped(cell.col + cols), cell.row),
        }
    }

    pub fn direction(self, direction: Direction) -> Direction {
        match self.action() {
            Action::Flip(Flip { across, rows }) => {
                // Directions run clockwise from the north-east, which is 0. So an east-west mirror swaps 0 and 5,
                // and a north-south mirror swaps 0 and 2, which is 8 after a full turn.
                let direction = if across.is_some() { Direction::ALL[5 - direction as usize] } else { direction };
                if rows { Direction::ALL[(8 - direction as usize) % 6] } else { direction }
            }
            Action::Turn { sixths } => direction.turned(sixths),
            Action::Shift { .. } => direction,
        }
    }

    pub fn point(self, point: Point) -> Point {
        let cell = self.cell(point.cell);
        // Corners are counted clockwise from the top.
        let corner = match point.spot {
            Spot::Center => return Point::new(cell, Spot::Center),
            Spot::North => 0,
            Spot::South => 3,
        };
        let sixths = match self.action() {
            Action::Flip(Flip { rows: true, .. }) => 3,
            Action::Turn { sixths } => sixths,
            Action::Flip(_) | Action::Shift { .. } => 0,
        };
        Point::corners(self.symmetry.map, cell)[(corner + sixths) % 6]
    }

    /// The side that has the images of what `side` has. Both are positions in the world's list.
    pub fn side(self, side: usize) -> usize {
        match self.symmetry.group {
            // Each mirror is one bit, and undoes itself.
            Group::TwoMirrors { .. } => side ^ self.number,
            _ => (side + self.number) % self.symmetry.order(),
        }
    }
}

/// `cell` after `sixths` of a clockwise turn about `pivot`.
#[inline]
fn turned(cell: Cell, pivot: Cell, sixths: usize) -> Cell {
    let (pivot_q, pivot_r) = pivot.axial();
    let (q, r) = cell.axial();
    let mut offset_q = q - pivot_q;
    let mut offset_r = r - pivot_r;
    for _ in 0..sixths {
        (offset_q, offset_r) = (-offset_r, offset_q + offset_r);
    }
    Cell::from_axial(pivot_q + offset_q, pivot_r + offset_r)
}

/// The motions of a world. Without symmetry there are none.
pub(crate) fn motions(symmetry: Option<Symmetry>) -> impl Iterator<Item = Motion> {
    symmetry.into_iter().flat_map(Symmetry::motions)
}

/// [`Symmetry::images`], or none without symmetry.
pub(crate) fn images(symmetry: Option<Symmetry>, cell: Cell) -> impl Iterator<Item = (Motion, Cell)> {
    symmetry.into_iter().flat_map(move |symmetry| symmetry.images(cell))
}

/// `cell` and all its images, each once.
pub(crate) fn with_image(symmetry: Option<Symmetry>, cell: Cell) -> impl Iterator<Item = Cell> {
    [cell].into_iter().chain(images(symmetry, cell).map(|(_, image)| image))
}

#[cfg(test)]
mod tests {
    use super::SymmetryKind::{HalfTurn, Mirror, SixthTurn, ThirdTurn, TwoMirrors};
    use super::*;

    /// Each kind on many maps, or on the map that it asks for instead.
    fn symmetries() -> Vec<Symmetry> {
        let mut symmetries = Vec::new();
        for shape in [Shape::Hexagon, Shape::Rectangle, Shape::Cylinder] {
            for (width, height) in (5..13).flat_map(|width| (5..10).map(move |height| (width, height))) {
                for kind in [Mirror, HalfTurn, ThirdTurn, TwoMirrors, SixthTurn] {
                    let symmetry = Symmetry::new(Map::new(width, height, shape), kind);
                    symmetries.push(symmetry.or_else(|other| Symmetry::new(other, kind)).unwrap().unwrap());
                }
            }
        }
        symmetries
    }

    #[test]
    fn motions_keep_the_outline_the_neighbours_and_the_corners() {
        for motion in symmetries().into_iter().flat_map(Symmetry::motions) {
            let map = motion.symmetry.map;
            for (cell, side) in map.cells().flat_map(|cell| Direction::ALL.map(|side| (cell, side))) {
                let image_of_neighbor = map.neighbor(cell, side).map(|next| motion.cell(next));
                assert_eq!(map.neighbor(motion.cell(cell), motion.direction(side)), image_of_neighbor, "{motion:?}");
            }
            for corner in map.interior().flat_map(|cell| Point::corners(map, cell)) {
                let touched = motion.point(corner).cells(map);
                assert!(corner.cells(map).iter().all(|&cell| touched.contains(&motion.cell(cell))), "{motion:?}");
            }
        }
    }

    #[test]
    fn sides_change_places_as_their_cells_do() {
        for symmetry in symmetries() {
            let first = Cell::new(2, symmetry.map.height() / 2 - 1);
            let mut homes = vec![first];
            homes.extend(symmetry.motions().map(|motion| motion.cell(first)));
            for motion in symmetry.motions() {
                for (side, &home) in homes.iter().enumerate() {
                    assert_eq!(motion.cell(home), homes[motion.side(side)], "{motion:?}");
                }
            }
        }
    }
}
