use std::ops::Range;

use super::{Cell, Grid, Map};
use crate::shortlist::bits_of;

/// The connected parts of a set of interior cells.
///
/// The work is done on runs of cells within a row, of which there are far fewer than cells.
#[derive(Debug)]
pub(crate) struct Regions {
    map: Map,
    /// In reading order.
    runs: Vec<Run>,
    /// In the reading order of their first cells.
    regions: Vec<Region>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Region {
    pub size: u32,
    pub reaches_edge: bool,
}

#[derive(Debug)]
pub(crate) struct Run {
    pub row: i32,
    pub cols: Range<i32>,
    pub region: usize,
}

impl Run {
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + use<> {
        let row = self.row;
        self.cols.clone().map(move |col| Cell::new(col, row))
    }

    /// Its columns, to slice a row with.
    pub fn columns(&self) -> Range<usize> {
        self.cols.start as usize..self.cols.end as usize
    }

    /// The run's extent from west to east, in half cells.
    fn reach(&self) -> Range<i32> {
        let shift = self.row & 1;
        2 * self.cols.start + shift..2 * self.cols.end + shift
    }
}

impl Regions {
    /// The regions made by the interior cells whose value in `grid` passes `is_member`.
    pub fn find<T: Copy>(map: Map, grid: &Grid<T>, is_member: impl Fn(T) -> bool) -> Self {
        Self::of_runs(map, runs_where(map, grid, is_member))
    }

    fn of_runs(map: Map, mut runs: Vec<Run>) -> Self {
        let mut row_starts = vec![0; map.height() as usize + 1];
        for run in &runs {
            row_starts[run.row as usize + 1] += 1;
        }
        for row in 1..row_starts.len() {
            row_starts[row] += row_starts[row - 1];
        }
        // Until the regions are numbered, `region` is a union-find link to an earlier run.
        for rows in row_starts.windows(3) {
            join_rows(map, &mut runs, rows[0]..rows[1], rows[1]..rows[2]);
        }
        let mut regions = Vec::<Region>::new();
        for row in 1..map.height() - 1 {
            let span = map.interior_span(row);
            let is_first_or_last = row == 1 || row == map.height() - 2;
            for index in row_starts[row as usize]..row_starts[row as usize + 1] {
                let parent = runs[index].region;
                runs[index].region = if parent == index { regions.len() } else { runs[parent].region };
                let run = &runs[index];
                if parent == index {
                    regions.push(Region::default());
                }
                let at_row_end = !map.wraps() && (run.cols.start == span.start || run.cols.end == span.end);
                regions[run.region].size += run.cols.len() as u32;
                regions[run.region].reaches_edge |= at_row_end || is_first_or_last;
            }
        }
        Self { map, runs, regions }
    }

    /// Forgets the runs of the regions that are smaller than `size`.
    pub fn at_least(mut self, size: u32) -> Self {
        self.runs.retain(|run| self.regions[run.region].size >= size);
        self
    }

    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The index of the region that holds `cell`.
    pub fn region_at(&self, cell: Cell) -> Option<usize> {
        let index = self.runs.partition_point(|run| (run.row, run.cols.end) <= (cell.row, cell.col));
        let run = self.runs.get(index)?;
        (run.row == cell.row && run.cols.contains(&cell.col)).then_some(run.region)
    }

    /// Each member's steps to the nearest cell that is not one, up to 255. Other cells hold 0,
    /// except the rim cells that `is_open` picks, which stand for more of the same beyond the world.
    ///
    /// It is a separable distance transform: a shortest way can take its steps along the row first, and then the others.
    pub fn depths(&self, is_open: impl Fn(Cell) -> bool) -> Grid<u8> {
        let mut depths = Grid::filled(self.map, 0_u8);
        for cell in self.map.rim().filter(|&cell| is_open(cell)) {
            depths[cell] = u8::MAX;
        }
        self.rows().for_each(|runs| self.measure_along_row(depths.row_mut(runs[0].row), runs));
        self.rows().for_each(|runs| self.deepen(&mut depths, runs, -1));
        self.rows().rev().for_each(|runs| self.deepen(&mut depths, runs, 1));
        depths
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = &[Run]> {
        self.runs.chunk_by(|a, b| a.row == b.row)
    }

    /// Gives each cell in the `runs` of one row its steps to the nearer end of its run.
    fn measure_along_row(&self, depths: &mut [u8], runs: &[Run]) {
        // A run that reaches a cylinder's seam may go on beyond it.
        let depth_beyond_seam = |run: &Run, is_at_seam: bool| match run.cols.len() {
            _ if !is_at_seam => 0,
            length if length == self.map.width() as usize => u8::MAX.into(),
            length => length,
        };
        let last = &runs[runs.len() - 1];
        let west_of_seam = depth_beyond_seam(last, last.cols.end == self.map.width());
        let east_of_seam = depth_beyond_seam(&runs[0], runs[0].cols.start == 0);
        for run in runs {
            let Range { start, end } = run.columns();
            let west = if start == 0 { west_of_seam } else { depths[start - 1].into() };
            let east = if end == depths.len() { east_of_seam } else { depths[end].into() };
            let mut from_west = west as i32;
            let mut from_east = (east + end - start + 1) as i32;
            for depth in &mut depths[start..end] {
                from_west += 1;
                from_east -= 1;
                *depth = from_west.min(from_east).min(u8::MAX.into()) as u8;
            }
        }
    }

    /// Lowers the depths in the row of `runs` to one more than those in the row above, if `behind` is -1, or below.
    fn deepen(&self, depths: &mut Grid<u8>, runs: &[Run], behind: i32) {
        let row = runs[0].row;
        let start = runs[0].cols.start as usize;
        let end = runs[runs.len() - 1].cols.end as usize;
        let last_row = depths.padded_row(self.map, row + behind, 0);
        let depths = &mut depths.row_mut(row)[start..end];
        let west = &last_row[start + (row & 1) as usize..][..depths.len()];
        let east = &last_row[start + (row & 1) as usize + 1..][..depths.len()];
        for col in 0..depths.len() {
            depths[col] = west[col].min(east[col]).saturating_add(1).min(depths[col]);
        }
    }

    /// For each region, the cell that lies deepest inside it: the place for a label.
    pub fn hearts(&self) -> Vec<Cell> {
        let depths = self.depths(|_| false);
        let mut hearts = vec![((0, 0), Cell::default()); self.regions.len()];
        for run in &self.runs {
            let heart = &mut hearts[run.region];
            let depths = &depths.row(run.row)[run.columns()];
            // No cell is deeper than it is far from the end of its run, unless that goes on beyond a cylinder's seam.
            let is_at_seam = run.cols.start == 0 || run.cols.end == self.map.width();
            if depths.len().div_ceil(2) < usize::from(heart.0.0) && !is_at_seam {
                continue;
            }
            let deepest = depths.iter().fold(0, |deepest, &depth| deepest.max(depth));
            if (deepest, (depths.len() - 1) / 2) <= heart.0 {
                continue;
            }
            for (offset, &depth) in depths.iter().enumerate() {
                let elbow_room = offset.min(depths.len() - 1 - offset);
                if depth == deepest && (deepest, elbow_room) > heart.0 {
                    *heart = ((deepest, elbow_room), Cell::new(run.cols.start + offset as i32, run.row));
                }
            }
        }
        hearts.into_iter().map(|(_, cell)| cell).collect()
    }
}

/// The runs of interior cells whose value in `grid` passes `is_member`, in reading order.
pub(crate) fn runs_where<T: Copy>(map: Map, grid: &Grid<T>, is_member: impl Fn(T) -> bool) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut flags = vec![false; map.width() as usize];
    for row in 0..map.height() {
        let values = &grid.row(row)[map.interior_columns_of(row)];
        let flags = &mut flags[..values.len()];
        for col in 0..values.len() {
            flags[col] = is_member(values[col]);
        }
        push_runs(&mut runs, row, map.interior_span(row), flags);
    }
    runs
}

/// `flags` tells which cells of the `span` are members.
fn push_runs(runs: &mut Vec<Run>, row: i32, span: Range<i32>, flags: &[bool]) {
    // Sixty-four cells are tested at once, so that only the ends of runs cost a branch.
    let mut start = None;
    for (flags, first) in flags.chunks(64).zip((span.start..).step_by(64)) {
        let members = bits_of(flags);
        let mut changes = (members ^ (members << 1 | u64::from(start.is_some()))) & u64::MAX >> (64 - flags.len());
        while changes != 0 {
            let col = first + changes.trailing_zeros() as i32;
            changes &= changes - 1;
            match start.take() {
                Some(start) => runs.push(Run { row, cols: start..col, region: runs.len() }),
                None => start = Some(col),
            }
        }
    }
    runs.extend(start.map(|start| Run { row, cols: start..span.end, region: runs.len() }));
}

/// Unites the runs of the row `lower` with those that they touch, there and in the row above.
fn join_rows(map: Map, runs: &mut [Run], upper: Range<usize>, lower: Range<usize>) {
    let mut above = upper.start;
    let mut below = lower.start;
    while above < upper.end && below < lower.end {
        let a = runs[above].reach();
        let b = runs[below].reach();
        if a.start < b.end && b.start < a.end {
            unite(runs, above, below);
        }
        if a.end < b.end { above += 1 } else { below += 1 }
    }
    if !map.wraps() || lower.is_empty() {
        return;
    }
    let (even, odd) = if runs[lower.start].row & 1 == 0 { (&lower, &upper) } else { (&upper, &lower) };
    for (west, east) in [(&lower, &lower), (even, odd)] {
        let both_have_runs = !west.is_empty() && !east.is_empty();
        if both_have_runs && runs[west.start].cols.start == 0 && runs[east.end - 1].cols.end == map.width() {
            unite(runs, west.start, east.end - 1);
        }
    }
}

fn unite(runs: &mut [Run], a: usize, b: usize) {
    let a = root_of(runs, a);
    let b = root_of(runs, b);
    runs[a.max(b)].region = a.min(b);
}

/// The first run of a region. The links on the way there are shortened (path halving).
fn root_of(runs: &mut [Run], mut run: usize) -> usize {
    while runs[run].region != run {
        runs[run].region = runs[runs[run].region].region;
        run = runs[run].region;
    }
    run
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::hex::Shape;

    fn flood(map: Map, members: &Grid<bool>, start: Cell) -> Vec<Cell> {
        let mut found = vec![start];
        let mut visited = 0;
        while let Some(&cell) = found.get(visited) {
            for next in map.around(cell) {
                if map.is_interior(next) && members[next] && !found.contains(&next) {
                    found.push(next);
                }
            }
            visited += 1;
        }
        found
    }

    #[test]
    fn depths_hold_along_the_longest_row() {
        let map = Map::new(32_767, 5, Shape::Cylinder);
        let depths = Regions::find(map, &Grid::filled(map, true), |member| member).depths(|_| false);
        assert!(depths.row(2).iter().all(|&depth| depth == 2));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn regions_match_a_plain_flood_fill(
            members in prop::collection::vec(any::<bool>(), 72),
            shape in prop::sample::select(vec![Shape::Hexagon, Shape::Rectangle, Shape::Cylinder]),
        ) {
            let map = Map::new(9, 8, shape);
            let members = Grid::from_values(map, members);
            let regions = Regions::find(map, &members, |member| member);
            for cell in map.interior().filter(|&cell| members[cell]) {
                let index = regions.region_at(cell).unwrap();
                let cells = flood(map, &members, cell);
                prop_assert_eq!(regions.regions()[index].size as usize, cells.len());
                prop_assert_eq!(regions.regions()[index].reaches_edge, cells.iter().any(|&cell| map.is_edge(cell)));
                prop_assert!(cells.contains(&regions.hearts()[index]));
                let others = map.cells().filter(|&other| !map.is_interior(other) || !members[other]);
                let depth = regions.depths(|_| false)[cell];
                prop_assert_eq!(Some(depth.into()), others.map(|other| map.distance(cell, other)).min());
            }
        }
    }
}
