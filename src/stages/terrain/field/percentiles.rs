//! Turns a field into exact percentiles without sorting all of it: a bucket sort that stops early.
//!
//! A histogram tells the range of ranks in each bucket of values. Most buckets lie within one
//! level. Only the cells in the few that straddle two levels have to be sorted.

use std::cell::LazyCell;

use crate::hex::{Cell, Grid};
use crate::preset::rules::{LEVELS, Level, Rules};
use crate::preset::schema::Ties;
use crate::stages::noise::Noise;

/// More buckets than this would cost more in cache misses than they save in sorting.
const MAX_BUCKETS: usize = 1 << 19;
/// Set in the level of a bucket whose cells do not all share it.
const STRADDLES: Level = 1 << 15;

/// The level of each cell: among `n` counted cells, the one of rank `r` gets `r * LEVELS / n`.
pub(super) fn rank(rules: &Rules, values: &Grid<i32>, ties: Ties, tie_breaker: impl FnOnce() -> Noise) -> Grid<Level> {
    let histogram = Histogram::new(rules, values);
    let (mut levels, mut undecided) = levels_by_bucket(rules, values, &histogram);

    radsort::sort_by_key(&mut undecided, |&(value, _)| value);
    let tie_breaker = LazyCell::new(tie_breaker);
    let mut next_rank = 0;
    for equals in undecided.chunk_by_mut(|a, b| a.0 == b.0) {
        // The ranks run on within a bucket, and jump over the buckets that were decided.
        let first = next_rank.max(histogram.first_ranks[histogram.buckets.of(equals[0].0)]);
        let last = first + equals.len() as u32 - 1;
        next_rank = last + 1;
        if let [(_, only)] = *equals {
            levels[only] = histogram.level_of(first);
            continue;
        }
        if ties == Ties::Smooth && histogram.level_of(first) != histogram.level_of(last) {
            // A cell and its image must come out side by side.
            equals.sort_by_cached_key(|&(_, cell)| (tie_breaker.at(rules.original(cell)), rules.original(cell)));
        }
        for (&(_, cell), rank) in equals.iter().zip(first..) {
            levels[cell] = histogram.level_of(if ties == Ties::Highest { last } else { rank });
        }
    }
    levels
}

/// Gives each cell the lowest level of its bucket, and lists the counted cells whose own may be higher.
fn levels_by_bucket(rules: &Rules, values: &Grid<i32>, histogram: &Histogram) -> (Grid<Level>, Vec<(i32, Cell)>) {
    let buckets = histogram.buckets;
    let bucket_levels = histogram.bucket_levels();
    let mut levels = Grid::filled(rules.map, 0);
    let mut undecided = Vec::new();
    for row in 0..rules.map.height() {
        let values = values.row(row);
        let levels = levels.row_mut(row);
        let counted = rules.counted_span(row);
        for col in rules.map.span(row) {
            let value = values[col as usize];
            let level = bucket_levels[buckets.of(value)];
            levels[col as usize] = level & !STRADDLES;
            if level & STRADDLES != 0 && counted.contains(&col) {
                undecided.push((value, Cell::new(col, row)));
            }
        }
    }
    (levels, undecided)
}

/// A cumulative histogram of the cells that percentiles count.
struct Histogram {
    buckets: Buckets,
    /// The rank of the first cell in each bucket, and after the last.
    first_ranks: Vec<u32>,
    cell_count: u64,
}

impl Histogram {
    fn new(rules: &Rules, values: &Grid<i32>) -> Self {
        let mut rows = Vec::new();
        for row in 0..rules.map.height() {
            let counted = rules.counted_span(row);
            rows.push(&values.row(row)[counted.start as usize..counted.end as usize]);
        }
        let cell_count: usize = rows.iter().map(|row| row.len()).sum();
        // In a small world nearly every cell has a level of its own, so buckets would decide none.
        let most_buckets = if cell_count < 2 * usize::from(LEVELS) { 2 } else { (2 * cell_count).min(MAX_BUCKETS) };
        let buckets = Buckets::covering(&rows, most_buckets);

        let mut first_ranks = vec![0_u32; buckets.count() + 1];
        for row in rows {
            for &value in row {
                first_ranks[buckets.of(value) + 1] += 1;
            }
        }
        for bucket in 1..first_ranks.len() {
            first_ranks[bucket] += first_ranks[bucket - 1];
        }
        Self { buckets, first_ranks, cell_count: cell_count as u64 }
    }

    #[inline]
    fn level_of(&self, rank: u32) -> Level {
        (u64::from(rank) * u64::from(LEVELS) / self.cell_count).min(u64::from(LEVELS) - 1) as Level
    }

    /// The lowest level in each bucket, marked if it [`STRADDLES`]. It divides only where a new level begins.
    fn bucket_levels(&self) -> Vec<Level> {
        let mut levels = vec![0; self.buckets.count()];
        let mut level = 0;
        let mut first_rank_of_next_level = 0;
        for (marked, ranks) in levels.iter_mut().zip(self.first_ranks.windows(2)) {
            if ranks[0] >= first_rank_of_next_level {
                level = self.level_of(ranks[0]);
                first_rank_of_next_level = ((u64::from(level) + 1) * self.cell_count).div_ceil(LEVELS.into()) as u32;
            }
            *marked = if ranks[1] > first_rank_of_next_level { level | STRADDLES } else { level };
        }
        levels
    }
}

/// Equal ranges of values.
#[derive(Clone, Copy)]
struct Buckets {
    lowest: i32,
    highest: i32,
    /// Each holds two to the power of this many values.
    shift: u32,
}

impl Buckets {
    fn covering(rows: &[&[i32]], at_most: usize) -> Self {
        let mut lowest = i32::MAX;
        let mut highest = i32::MIN;
        for &row in rows {
            for &value in row {
                lowest = lowest.min(value);
                highest = highest.max(value);
            }
        }
        let shift = (0..31).find(|shift| ((highest - lowest) >> shift) < at_most as i32).unwrap_or(31);
        Self { lowest, highest, shift }
    }

    fn count(self) -> usize {
        self.of(self.highest) + 1
    }

    /// The rim may lie beyond the counted cells, and joins the nearest bucket.
    #[inline]
    fn of(self, value: i32) -> usize {
        ((value.max(self.lowest).min(self.highest) - self.lowest) >> self.shift) as usize
    }
}
