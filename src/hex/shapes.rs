//! Sets of cells that a game asks for: neighbours, discs, rings and lines.

use std::ops::Range;

use super::{Cell, Direction, Map};

impl Map {
    /// The cells that touch `cell`, clockwise from the north-east. On the rim there are fewer than six.
    ///
    /// ```
    /// let map = hexsynth::Preset::load("quest")?.map();
    /// assert_eq!(map.neighbors(hexsynth::Cell::new(30, 15)).count(), 6);
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    #[inline]
    pub fn neighbors(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let has_all_six = self.is_interior(cell);
        Direction::ALL
            .into_iter()
            .filter_map(move |side| if has_all_six { Some(self.step(cell, side)) } else { self.neighbor(cell, side) })
    }

    /// The cells within `radius` steps of `center`, row by row. There are none if `center` is outside the world.
    ///
    /// ```
    /// let map = hexsynth::Preset::load("quest")?.map();
    /// assert_eq!(map.disc(hexsynth::Cell::new(30, 15), 2).count(), 19);
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn disc(self, center: Cell, radius: u32) -> impl Iterator<Item = Cell> {
        let rows = self.rows_of_disc(center, radius);
        rows.flat_map(move |(row, cols)| self.once_round(cols).filter_map(move |col| self.cell_at(col, row)))
    }

    /// The cells exactly `radius` steps from `center`, row by row. There are none if `center` is outside the world.
    ///
    /// ```
    /// let map = hexsynth::Preset::load("quest")?.map();
    /// assert_eq!(map.ring(hexsynth::Cell::new(30, 15), 2).count(), 12);
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn ring(self, center: Cell, radius: u32) -> impl Iterator<Item = Cell> {
        let outline = self.rows_of_disc(center, radius).flat_map(move |(row, cols)| {
            // The top and the bottom row count whole, and the others only at their ends.
            let is_whole = row.abs_diff(center.row) == radius;
            let stride = if is_whole { 1 } else { cols.len() - 1 };
            self.once_round(cols).step_by(stride).filter_map(move |col| self.cell_at(col, row))
        });
        outline.filter(move |&cell| self.distance(center, cell) == radius)
    }

    /// The cells on the straight way from one cell to another, both included.
    /// On a cylinder it goes the short way round.
    ///
    /// It is empty if either is outside the world.
    ///
    /// ```
    /// use hexsynth::Cell;
    ///
    /// let map = hexsynth::Preset::load("quest")?.map();
    /// let from = Cell::new(20, 10);
    /// let to = Cell::new(30, 15);
    /// assert_eq!(map.line(from, to).len() as u32, map.distance(from, to) + 1);
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn line(self, from: Cell, to: Cell) -> Vec<Cell> {
        if !self.contains(from) || !self.contains(to) {
            return Vec::new();
        }
        let (east, south) = self.offset(from, to);
        // The cross product grows with a cell's distance from the true line.
        let stray = |cell: &Cell| {
            let (cell_east, cell_south) = self.offset(from, *cell);
            (i64::from(east) * i64::from(cell_south) - i64::from(south) * i64::from(cell_east)).abs()
        };
        let mut line = vec![from];
        let mut here = from;
        loop {
            let nearer = self.neighbors(here).filter(|&next| self.distance(next, to) < self.distance(here, to));
            let Some(next) = nearer.min_by_key(stray) else { return line };
            line.push(next);
            here = next;
        }
    }

    /// How far `to` lies from `from`: east in half cells, the short way round on a cylinder, and south in rows.
    pub(crate) fn offset(self, from: Cell, to: Cell) -> (i32, i32) {
        let mut east = to.half_cols() - from.half_cols();
        if self.wraps() {
            let half_way_round = self.width();
            east = (east + half_way_round).rem_euclid(2 * half_way_round) - half_way_round;
        }
        (east, to.row - from.row)
    }

    /// The cell that lies as far from `to` as `cell` does from `from`, if the world has one there.
    pub(crate) fn shifted(self, cell: Cell, from: Cell, to: Cell) -> Option<Cell> {
        let (east, south) = self.offset(from, cell);
        self.cell_at((to.half_cols() + east) >> 1, to.row + south)
    }

    /// Each row of the world that a disc touches, and the disc's columns there, which may lie beyond the world.
    fn rows_of_disc(self, center: Cell, radius: u32) -> impl Iterator<Item = (i32, Range<i32>)> {
        let radius = radius.min((self.width() + self.height()) as u32) as i32;
        let rows = if self.contains(center) {
            (center.row - radius).max(0)..(center.row + radius + 1).min(self.height())
        } else {
            0..0
        };
        rows.map(move |row| (row, center.disc_columns(radius, row)))
    }

    /// On a cylinder, columns that go right round would meet themselves.
    fn once_round(self, cols: Range<i32>) -> Range<i32> {
        if self.wraps() { cols.start..cols.end.min(cols.start + self.width()) } else { cols }
    }

    fn cell_at(self, col: i32, row: i32) -> Option<Cell> {
        let cell = Cell::new(self.wrapped(col), row);
        self.contains(cell).then_some(cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Shape;

    fn small_maps() -> impl Iterator<Item = Map> {
        let shapes = [Shape::Hexagon, Shape::Rectangle, Shape::Cylinder];
        [(3, 3), (4, 7), (7, 9), (10, 6)]
            .into_iter()
            .flat_map(move |(width, height)| shapes.map(|shape| Map::new(width, height, shape)))
    }

    fn sorted(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let mut cells: Vec<Cell> = cells.collect();
        cells.sort();
        cells
    }

    #[test]
    fn discs_and_rings_hold_each_cell_at_their_distance_once() {
        for map in small_maps() {
            for (center, radius) in
                map.cells().flat_map(|cell| (0..14).chain([u32::MAX]).map(move |radius| (cell, radius)))
            {
                let within = map.cells().filter(|&cell| map.distance(center, cell) <= radius);
                assert_eq!(sorted(map.disc(center, radius)), sorted(within), "{map}: {center}, radius {radius}");
                let exactly = map.cells().filter(|&cell| map.distance(center, cell) == radius);
                assert_eq!(sorted(map.ring(center, radius)), sorted(exactly), "{map}: {center}, radius {radius}");
            }
            assert_eq!(map.disc(Cell::new(i32::MAX, i32::MIN), 5).count(), 0);
        }
    }

    #[test]
    fn a_line_is_a_shortest_way() {
        for map in small_maps() {
            for (from, to) in map.cells().flat_map(|from| map.cells().map(move |to| (from, to))) {
                let line = map.line(from, to);
                assert_eq!(
                    (line.len() as u32, line.last()),
                    (map.distance(from, to) + 1, Some(&to)),
                    "{map}: {from} to {to}"
                );
                assert!(line.windows(2).all(|step| map.distance(step[0], step[1]) == 1));
            }
        }
    }

    #[test]
    fn a_line_keeps_near_the_true_one() {
        let line = Map::new(40, 40, Shape::Rectangle).line(Cell::new(10, 4), Cell::new(10, 30));
        assert!(line.iter().all(|cell| (cell.half_cols() - 20).abs() <= 1), "{line:?}");
    }

    #[test]
    fn coordinates_convert_both_ways() {
        for cell in (-5..5).flat_map(|row| (-5..5).map(move |col| Cell::new(col, row))) {
            let (q, r) = cell.axial();
            assert_eq!(Cell::from_axial(q, r), cell);
            let (x, y) = cell.to_pixel(10.0);
            // The corners lie 5.77 above and below the centre, and the sides 5 to the east and west.
            for (east, south) in [(0.0, 0.0), (4.9, 2.8), (-4.9, -2.8), (0.0, 5.7), (0.0, -5.7)] {
                assert_eq!(Cell::from_pixel(x + east, y + south, 10.0), cell);
            }
        }
    }
}
