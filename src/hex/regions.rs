use std::ops::Range;

use super::{Cell, Grid, Map};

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

    /// The run's extent from west to east, in half cells.
    fn reach(&self) -> Range<i32> {
        let shift = self.row & 1;
        2 * self.cols.start + shift..2 * self.cols.end + shift
    }
}

impl Regions {
    /// The regions made by the interior cells whose value in `grid` passes `is_member`.
    pub fn find<T: Copy>(map: Map, grid: &Grid<T>, is_member: impl Fn(T) -> bool) -> Self {
        let mut runs = Vec::new();
        let mut row_starts = vec![0];
        for row in 0..map.height() {
            push_runs(&mut runs, row, map.interior_span(row), grid.row(row), &is_member);
            row_starts.push(runs.len());
        }
        // Until the regions are numbered, `region` is a union-find link to an earlier run.
        for rows in row_starts.windows(3) {
            join_rows(map, &mut runs, rows[0]..rows[1], rows[1]..rows[2]);
        }
        let mut regions = Vec::<Region>::new();
        for index in 0..runs.len() {
            let parent = runs[index].region;
            runs[index].region = if parent == index { regions.len() } else { runs[parent].region };
            let run = &runs[index];
            regions.resize(regions.len().max(run.region + 1), Region::default());
            let span = map.interior_span(run.row);
            let at_row_end = !map.wraps() && (run.cols.start == span.start || run.cols.end == span.end);
            regions[run.region].size += run.cols.len() as u32;
            regions[run.region].reaches_edge |= at_row_end || run.row == 1 || run.row == map.height() - 2;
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
    pub fn depths(&self, is_open: impl Fn(Cell) -> bool) -> Grid<u8> {
        let mut depths = Grid::filled(self.map, 0_u8);
        for run in &self.runs {
            depths.row_mut(run.row)[run.cols.start as usize..run.cols.end as usize].fill(u8::MAX);
        }
        self.map.rim().filter(|&cell| is_open(cell)).for_each(|cell| depths[cell] = u8::MAX);
        // A second sweep carries depths over a cylinder's seam.
        for _ in 0..1 + usize::from(self.map.wraps()) {
            self.rows().for_each(|runs| self.deepen(&mut depths, runs, -1));
            self.rows().rev().for_each(|runs| self.deepen(&mut depths, runs, 1));
        }
        depths
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = &[Run]> {
        self.runs.chunk_by(|a, b| a.row == b.row)
    }

    /// Lowers the depths in one row's `runs` to one more than those of the cells behind: above and to
    /// the west if `behind` is -1, and below and to the east if it is 1.
    fn deepen(&self, depths: &mut Grid<u8>, runs: &[Run], behind: i32) {
        let row = runs[0].row;
        let last_row = depths.padded_row(self.map, row + behind, 0);
        let depths = depths.row_mut(row);
        for Run { cols, .. } in runs {
            let mut last =
                u32::from(depths[self.map.wrapped(if behind < 0 { cols.start - 1 } else { cols.end }) as usize]);
            let beside = last_row[(cols.start + (row & 1)) as usize..][..=cols.len()].windows(2);
            let cells = depths[cols.start as usize..cols.end as usize].iter_mut().zip(beside);
            let lower = |(depth, pair): (&mut u8, &[u8])| {
                // Only the second `min` has to wait for the last cell.
                let own = u32::from(*depth).min(u32::from(pair[0].min(pair[1])) + 1);
                last = own.min(last + 1);
                *depth = last as u8;
            };
            if behind < 0 { cells.for_each(lower) } else { cells.rev().for_each(lower) }
        }
    }

    /// For each region, the cell that lies deepest inside it: the place for a label.
    pub fn hearts(&self) -> Vec<Cell> {
        let depths = self.depths(|_| false);
        let mut hearts = vec![((0, 0), Cell::default()); self.regions.len()];
        for run in &self.runs {
            let heart = &mut hearts[run.region];
            let depths = &depths.row(run.row)[run.cols.start as usize..run.cols.end as usize];
            let deepest = depths.iter().fold(0, |deepest, &depth| deepest.max(depth));
            for (cell, _) in run
                .cells()
                .zip(depths)
                .take(if deepest < heart.0.0 { 0 } else { depths.len() })
                .filter(|&(_, &depth)| depth == deepest)
            {
                let elbow_room = (cell.col - run.cols.start).min(run.cols.end - 1 - cell.col);
                if (deepest, elbow_room) > heart.0 {
                    *heart = ((deepest, elbow_room), cell);
                }
            }
        }
        hearts.into_iter().map(|(_, cell)| cell).collect()
    }
}

fn push_runs<T: Copy>(runs: &mut Vec<Run>, row: i32, span: Range<i32>, values: &[T], is_member: impl Fn(T) -> bool) {
    // Sixty-four cells are tested at once, so that only the ends of runs cost a branch.
    let mut start = None;
    for (values, first) in values[span.start as usize..span.end as usize].chunks(64).zip((span.start..).step_by(64)) {
        let members = bits_where(values, &is_member);
        let mut changes = (members ^ (members << 1 | u64::from(start.is_some()))) & u64::MAX >> (64 - values.len());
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

/// A bit for each of up to 64 `values` that passes `test`, from the lowest up.
#[inline]
fn bits_where<T: Copy>(values: &[T], test: impl Fn(T) -> bool) -> u64 {
    /// Multiplying by this gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [[0; 8]; 8];
    for (flag, &value) in flags.as_flattened_mut().iter_mut().zip(values) {
        *flag = u8::from(test(value));
    }
    u64::from_le_bytes(flags.map(|eight| (u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56) as u8))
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
    let [a, b] = [a, b].map(|mut run| {
        while runs[run].region != run {
            runs[run].region = runs[runs[run].region].region;
            run = runs[run].region;
        }
        run
    });
    runs[a.max(b)].region = a.min(b);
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
            }
        }
    }
}
