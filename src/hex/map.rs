use std::fmt;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reading::ReadingOrder;
use super::{Cell, Direction, Doubled, Orientation};

/// The outline of a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Shape {
    /// The middle row is full width, and each row away from it is one cell shorter.
    #[default]
    Hexagon,
    /// Every row is full width.
    Rectangle,
    /// A rectangle that wraps from east to west.
    Cylinder,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hexagon => "hexagon",
            Self::Rectangle => "rectangle",
            Self::Cylinder => "cylinder",
        })
    }
}

/// The size and shape of a world: which cells exist and how they touch.
///
/// The *rim* is the cells with fewer than six neighbours, and the rest is the *interior*.
///
/// ```
/// let map = hexsynth::Preset::load("quest")?.map();
/// assert_eq!((map.width(), map.height(), map.interior_count()), (60, 30, 1428));
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(into = "MapRecord")]
#[schemars(with = "MapRecord")]
pub struct Map {
    width: i32,
    height: i32,
    shape: Shape,
    orientation: Orientation,
}

/// The size and shape of the world.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Map")]
struct MapRecord {
    width: i32,
    height: i32,
    shape: Shape,
    /// Left out for pointy-topped hexes.
    #[serde(skip_serializing_if = "Option::is_none")]
    orientation: Option<Orientation>,
}

impl From<Map> for MapRecord {
    fn from(map: Map) -> Self {
        let orientation = map.is_flat_topped().then_some(map.orientation);
        Self { width: map.columns(), height: map.rows(), shape: map.shape, orientation }
    }
}

impl Map {
    pub(crate) const fn new(width: i32, height: i32, shape: Shape) -> Self {
        Self { width, height, shape, orientation: Orientation::Pointy }
    }

    /// The map that is drawn with so many columns and rows.
    pub(crate) const fn drawn(columns: i32, rows: i32, shape: Shape, orientation: Orientation) -> Self {
        let (width, height) = orientation.turn((columns, rows));
        Self { width, height, shape, orientation }
    }

    /// A map with another grid, whose hexes are the same way up.
    pub(crate) const fn with_grid(self, width: i32, height: i32, shape: Shape) -> Self {
        Self { width, height, shape, ..self }
    }

    /// Which way up its hexes are drawn.
    #[inline]
    pub const fn orientation(self) -> Orientation {
        self.orientation
    }

    #[inline]
    pub(crate) const fn is_flat_topped(self) -> bool {
        matches!(self.orientation, Orientation::Flat)
    }

    /// The number of cells in the longest row of the grid. See also [`columns`](Self::columns).
    pub const fn width(self) -> i32 {
        self.width
    }

    /// The number of rows of the grid. See also [`rows`](Self::rows).
    pub const fn height(self) -> i32 {
        self.height
    }

    /// The outline.
    pub const fn shape(self) -> Shape {
        self.shape
    }

    /// Whether the east end of each row touches its west end.
    #[inline]
    pub const fn wraps(self) -> bool {
        matches!(self.shape, Shape::Cylinder)
    }

    /// The number of cells in the bounding rectangle.
    pub(crate) const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Where `cell` is in a whole layer, such as those of [`World::layer`](crate::World::layer).
    /// `None` outside the world.
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| self.position(cell))
    }

    /// [`index_of`](Self::index_of), for a cell that is known to be in the bounding rectangle.
    #[inline]
    pub(crate) const fn position(self, cell: Cell) -> usize {
        cell.row as usize * self.width as usize + cell.col as usize
    }

    /// The cell at a [`position`](Self::position).
    #[inline]
    pub(crate) const fn cell_from_position(self, position: u32) -> Cell {
        Cell::new((position % self.width as u32) as i32, (position / self.width as u32) as i32)
    }

    /// The columns that exist in `row`.
    #[inline]
    pub(crate) fn span(self, row: i32) -> Range<i32> {
        if !(0..self.height).contains(&row) {
            return 0..0;
        }
        if self.shape != Shape::Hexagon {
            return 0..self.width;
        }
        let [first_full, last_full] = self.full_rows();
        let nearest_full = row.max(first_full).min(last_full);
        let away = (row - nearest_full).abs();
        let first = ((nearest_full & 1) + away - (row & 1)) / 2;
        first..first + self.width - away
    }

    /// The same, to slice a row with.
    #[inline]
    pub(crate) fn columns_of(self, row: i32) -> Range<usize> {
        let span = self.span(row);
        span.start as usize..span.end as usize
    }

    /// The first and the last row of a hexagon that have its full width.
    ///
    /// That is usually just the middle one. But a wide map of flat-topped hexes has a tall grid, which would taper to
    /// nothing. It is stretched in the middle, so that its ends are half as long as its longest row.
    #[inline]
    pub(crate) fn full_rows(self) -> [i32; 2] {
        let middle = (self.height - 1) / 2;
        let tapering = self.width / 2;
        if self.is_flat_topped() && tapering < middle { [tapering, self.height - 1 - tapering] } else { [middle; 2] }
    }

    /// Whether it is a hexagon with more than one [full row](Self::full_rows).
    pub(crate) fn is_stretched(self) -> bool {
        let [first, last] = self.full_rows();
        self.shape == Shape::Hexagon && first < last
    }

    /// The columns of `row` that are in the interior.
    #[inline]
    pub(crate) fn interior_span(self, row: i32) -> Range<i32> {
        if row <= 0 || row >= self.height - 1 {
            return 0..0;
        }
        let span = self.span(row);
        if self.wraps() { span } else { span.start + 1..(span.end - 1).max(span.start + 1) }
    }

    /// The same, to slice a row with.
    #[inline]
    pub(crate) fn interior_columns_of(self, row: i32) -> Range<usize> {
        let span = self.interior_span(row);
        span.start as usize..span.end as usize
    }

    /// Whether `cell` is part of the world.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.span(cell.row).contains(&cell.col)
    }

    /// Whether `cell` has all six neighbours.
    #[inline]
    pub fn is_interior(self, cell: Cell) -> bool {
        self.interior_span(cell.row).contains(&cell.col)
    }

    /// Whether `cell` is an interior cell next to the rim, where roads leave the world.
    pub fn is_edge(self, cell: Cell) -> bool {
        self.is_interior(cell) && self.around(cell).iter().any(|&next| !self.is_interior(next))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        ReadingOrder::new(self, Self::span)
    }

    /// Every interior cell, in reading order.
    pub fn interior(self) -> impl Iterator<Item = Cell> {
        ReadingOrder::new(self, Self::interior_span)
    }

    /// Every cell with fewer than six neighbours, in reading order.
    pub(crate) fn rim(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |row| {
            let span = self.span(row);
            let interior = self.interior_span(row);
            (span.start..interior.start)
                .chain(interior.end.max(span.start)..span.end)
                .map(move |col| Cell::new(col, row))
        })
    }

    /// Every cell for which [`is_edge`](Self::is_edge) holds, in reading order.
    pub(crate) fn edge(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |row| {
            let span = self.interior_span(row);
            let whole_row = row == 1 || row == self.height - 2;
            let stride = if whole_row { 1 } else { span.len().saturating_sub(1).max(1) };
            let cols = span.step_by(stride).filter(move |_| whole_row || !self.wraps());
            cols.map(move |col| Cell::new(col, row))
        })
    }

    /// The number of cells in the world.
    pub fn cell_count(self) -> usize {
        (0..self.height).map(|row| self.span(row).len()).sum()
    }

    /// The number of cells in the interior.
    pub fn interior_count(self) -> usize {
        (0..self.height).map(|row| self.interior_span(row).len()).sum()
    }

    /// The cell across one side of `cell`, if the world has one there.
    pub fn neighbor(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let next = self.contains(cell).then(|| self.step(cell, direction))?;
        self.contains(next).then_some(next)
    }

    /// The cell across one side of `cell`. From the rim, it may lie outside the world.
    #[inline]
    pub(crate) fn step(self, cell: Cell, direction: Direction) -> Cell {
        let next = cell.step(direction);
        Cell::new(self.wrapped(next.col), next.row)
    }

    /// On a cylinder, the column that `col` comes round to.
    #[inline]
    pub(crate) fn wrapped(self, col: i32) -> i32 {
        if col as u32 >= self.width as u32 && self.wraps() { col.rem_euclid(self.width) } else { col }
    }

    /// [`step`](Self::step), `steps` times over.
    pub(crate) fn walk(self, cell: Cell, direction: Direction, steps: u32) -> Cell {
        let next = cell.step(direction);
        let row = cell.row + (next.row - cell.row) * steps as i32;
        let col = (cell.half_cols() + (next.half_cols() - cell.half_cols()) * steps as i32) >> 1;
        Cell::new(if self.wraps() { col.rem_euclid(self.width) } else { col }, row)
    }

    /// [`step`](Self::step) in every direction.
    #[inline(always)]
    pub(crate) fn around(self, Cell { col, row }: Cell) -> [Cell; 6] {
        let west = self.wrapped(col - 1);
        let east = self.wrapped(col + 1);
        let (left, right) = if row & 1 == 0 { (west, col) } else { (col, east) };
        let at = Cell::new;
        [at(right, row - 1), at(east, row), at(right, row + 1), at(left, row + 1), at(west, row), at(left, row - 1)]
    }

    /// The [positions](Self::position) of the cells [around](Self::around) an interior one.
    #[inline(always)]
    pub(crate) fn positions_around(self, cell: Cell) -> [usize; 6] {
        if cell.col == 0 || cell.col == self.width - 1 {
            return Direction::each(|side| self.position(self.step(cell, side)));
        }
        let here = self.position(cell);
        let north = here - self.width as usize + (cell.row & 1) as usize;
        let south = north + 2 * self.width as usize;
        [north, here + 1, south, south - 1, here - 1, north - 1]
    }

    /// The side of `from` that touches `to`, if any does.
    pub(crate) fn direction_to(self, from: Cell, to: Cell) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(from, direction) == to)
    }

    /// The number of steps between two cells of the world, the short way round on a cylinder.
    #[inline]
    pub fn distance(self, a: Cell, b: Cell) -> u32 {
        self.twice_distance(a.doubled(), b.doubled()) / 2
    }

    #[inline]
    pub(crate) fn twice_distance(self, a: Doubled, b: Doubled) -> u32 {
        let rows = a.row.wrapping_sub(b.row).unsigned_abs();
        let half_cols = a.half_cols.wrapping_sub(b.half_cols).wrapping_abs();
        // Without a way round, both ways are the same. That takes no branch, so the compiler can vectorise it.
        let once_round = 2 * self.width * i32::from(self.wraps());
        let half_cols = half_cols.unsigned_abs().min(half_cols.wrapping_sub(once_round).unsigned_abs());
        // A step to another row also goes half a cell east or west.
        rows + half_cols.max(rows)
    }

    /// The interior cells within `radius` steps of `center`, as runs of columns in a row.
    pub(crate) fn interior_disc_runs(self, center: Cell, radius: u32) -> impl Iterator<Item = (i32, Range<i32>)> {
        self.interior_disc_rows(center, radius).flat_map(move |row| {
            let runs = self.interior_disc_runs_in(center, radius, row);
            runs.into_iter().filter(|run| !run.is_empty()).map(move |run| (row, run))
        })
    }

    /// The rows that those runs can be in.
    pub(crate) fn interior_disc_rows(self, center: Cell, radius: u32) -> Range<i32> {
        (center.row - radius as i32).max(1)..(center.row + radius as i32 + 1).min(self.height - 1)
    }

    /// The runs in one of those rows. The second is empty unless the disc crosses a cylinder's seam.
    #[inline(always)]
    pub(crate) fn interior_disc_runs_in(self, center: Cell, radius: u32, row: i32) -> [Range<i32>; 2] {
        let cols = center.disc_columns(radius as i32, row);
        if self.wraps() {
            let first = cols.start.rem_euclid(self.width);
            let end = first + (cols.end - cols.start).min(self.width);
            [first..end.min(self.width), 0..end - self.width]
        } else {
            let span = self.interior_span(row);
            [cols.start.max(span.start)..cols.end.min(span.end), 0..0]
        }
    }

    /// The interior cells within `radius` steps of `center`.
    pub(crate) fn interior_disc(self, center: Cell, radius: u32) -> impl Iterator<Item = Cell> {
        let runs = self.interior_disc_runs(center, radius);
        runs.flat_map(|(row, cols)| cols.map(move |col| Cell::new(col, row)))
    }
}

/// Such as `60x30 hexagon`. The alternate form, `{:#}`, puts "a" or "an" first.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            let columns = self.columns();
            let sounds_like_a_vowel =
                columns.to_string().starts_with('8') || matches!(columns, 11 | 18 | 11_000..12_000 | 18_000..19_000);
            f.write_str(if sounds_like_a_vowel { "an " } else { "a " })?;
        }
        let hexes = if self.is_flat_topped() { " of flat-topped hexes" } else { "" };
        write!(f, "{}x{} {}{hexes}", self.columns(), self.rows(), self.shape)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn small_maps() -> impl Iterator<Item = Map> {
        let sizes = [(3, 3), (4, 3), (5, 4), (7, 9), (8, 6), (12, 7)];
        let shapes = [Shape::Hexagon, Shape::Rectangle, Shape::Cylinder];
        let stretched = [(12, 5), (13, 6), (9, 3)].map(|(x, y)| Map::drawn(x, y, Shape::Hexagon, Orientation::Flat));
        let pointy = sizes.into_iter().flat_map(move |(x, y)| shapes.map(|shape| Map::new(x, y, shape)));
        pointy.chain(stretched)
    }

    #[test]
    fn the_interior_is_the_cells_with_six_neighbours() {
        for map in small_maps() {
            let enclosed = |&cell: &Cell| map.around(cell).iter().all(|&next| map.contains(next));
            assert!(map.cells().filter(enclosed).eq(map.interior()), "{map}");
            assert!(map.cells().filter(|&cell| map.is_edge(cell)).eq(map.edge()), "{map}");
        }
    }

    #[test]
    fn a_map_takes_the_article_that_its_size_is_spoken_with() {
        let spoken = [60, 84, 18, 180].map(|width| format!("{:#}", Map::new(width, 9, Shape::Cylinder)));
        assert_eq!(spoken, ["a 60x9 cylinder", "an 84x9 cylinder", "an 18x9 cylinder", "a 180x9 cylinder"]);
    }

    #[test]
    fn distance_counts_steps() {
        for map in small_maps() {
            for (a, b) in map.interior().flat_map(|a| map.cells().map(move |b| (a, b))) {
                let via_neighbour = map.around(a).map(|next| map.distance(next, b) + 1);
                let expected = if a == b { 0 } else { *via_neighbour.iter().min().unwrap() };
                assert_eq!(map.distance(a, b), expected, "{map}: {a} to {b}");
            }
        }
    }

    #[test]
    fn a_disc_holds_each_near_interior_cell_once() {
        for map in small_maps() {
            for (center, radius) in map.interior().flat_map(|cell| (0..8).map(move |radius| (cell, radius))) {
                let mut disc: Vec<_> = map.interior_disc(center, radius).collect();
                disc.sort();
                let near = map.interior().filter(|&cell| map.distance(center, cell) <= radius);
                assert_eq!(disc, near.collect::<Vec<_>>(), "{map}: {center}, radius {radius}");
            }
        }
    }
}
