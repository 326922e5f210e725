//! Turns a field into exact percentiles without sorting all of it: a bucket sort that stops early.
//!
//! A histogram tells the range of ranks in each bucket of values. Most buckets lie within one
//! level. Only the cells in the few that straddle two levels have to be sorted.

use std::cell::LazyCell;

use multiversion::multiversion;

use super::rounded;
use crate::hex::{Cell, Grid};
use crate::parallel;
use crate::preset::rules::{LEVELS, Level, Rules};
use crate::preset::schema::Ties;
use crate::shortlist::for_each_set;
use crate::stages::noise::Noise;

/// More buckets than this would cost more in cache misses than they save in sorting.
const MAX_BUCKETS: usize = 1 << 19;
const ROWS_PER_TASK: usize = 256;
/// Set in the level of a bucket whose cells do not all share it.
const STRADDLES: Level = 1 << 15;

/// The level of each cell: among `n` counted cells, the one of rank `r` gets `r * LEVELS / n`.
pub(super) fn rank(rules: &Rules, values: &Grid<i32>, ties: Ties, tie_breaker: impl FnOnce() -> Noise) -> Grid<Level> {
    let histogram = Histogram::new(rules, values);
    let (mut levels, mut undecided) = levels_by_bucket(rules, values, &histogram);

    radsort::sort_by_key(&mut undecided, |&(value, _)| value);
    let tie_breaker = LazyCell::new(tie_breaker);
    let by_position = levels.values_mut();
    let mut next_rank = 0;
    for equals in undecided.chunk_by_mut(|a, b| a.0 == b.0) {
        // The ranks run on within a bucket, and jump over the buckets that were decided.
        let first = next_rank.max(histogram.first_ranks[histogram.buckets.of(equals[0].0)]);
        let last = first + equals.len() as u32 - 1;
        next_rank = last + 1;
        if let [(_, only)] = *equals {
            by_position[only as usize] = histogram.scale.level_of(first);
            continue;
        }
        if ties == Ties::Smooth && histogram.scale.level_of(first) != histogram.scale.level_of(last) {
            // A cell and its image must come out side by side.
            equals.sort_by_cached_key(|&(_, position)| {
                let original = rules.original(rules.map.cell_from_position(position));
                (tie_breaker.at(original), original)
            });
        }
        for (&(_, position), rank) in equals.iter().zip(first..) {
            by_position[position as usize] = histogram.scale.level_of(if ties == Ties::Highest { last } else { rank });
        }
    }
    levels
}

/// Gives each cell the lowest level of its bucket, and lists the counted cells whose own may be higher, by value and
/// position.
fn levels_by_bucket(rules: &Rules, values: &Grid<i32>, histogram: &Histogram) -> (Grid<Level>, Vec<(i32, u32)>) {
    let bucket_levels = bucket_levels(histogram.scale, &histogram.first_ranks);
    let mut levels = Grid::filled(rules.map, 0);
    let bands = levels.values_mut().chunks_mut(ROWS_PER_TASK * rules.map.width() as usize);
    let undecided = parallel::map_each(rules.map.area(), bands.enumerate().collect(), |(band, levels)| {
        fill_band(rules, values, histogram.buckets, &bucket_levels, (band * ROWS_PER_TASK) as i32, levels)
    });
    (levels, undecided.concat())
}

/// Does that for the `levels` of some rows, of which the first is `top`.
fn fill_band(
    rules: &Rules,
    values: &Grid<i32>,
    buckets: Buckets,
    bucket_levels: &[Level],
    top: i32,
    levels: &mut [Level],
) -> Vec<(i32, u32)> {
    let width = rules.map.width() as usize;
    let mut undecided = Vec::new();
    let mut is_undecided = vec![false; width];
    for (levels, row) in levels.chunks_mut(width).zip(top..) {
        let values = values.row(row);
        let counted = rules.counted_span(row);
        let span = rules.map.span(row);
        for col in (span.start..counted.start).chain(counted.end.max(span.start)..span.end).map(|col| col as usize) {
            levels[col] = bucket_levels[buckets.nearest_to(values[col])] & !STRADDLES;
        }
        let cols = counted.start as usize..counted.end as usize;
        let first_position = rules.map.position(Cell::new(counted.start, row));
        let values = &values[cols.clone()];
        let levels = &mut levels[cols];
        look_up_by_bucket(buckets, values, bucket_levels, levels);
        let is_undecided = &mut is_undecided[..levels.len()];
        for (is_undecided, level) in is_undecided.iter_mut().zip(levels) {
            *is_undecided = *level & STRADDLES != 0;
            *level &= !STRADDLES;
        }
        for_each_set(is_undecided, |offset| undecided.push((values[offset], (first_position + offset) as u32)));
    }
    undecided
}

/// A cumulative histogram of the cells that percentiles count.
struct Histogram {
    buckets: Buckets,
    /// The rank of the first cell in each bucket, and after the last.
    first_ranks: Vec<u32>,
    scale: Scale,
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
            count_by_bucket(buckets, row, &mut first_ranks[1..]);
        }
        let mut total = 0;
        for rank in &mut first_ranks {
            total += *rank;
            *rank = total;
        }
        Self { buckets, first_ranks, scale: Scale::new(cell_count) }
    }
}

// These two loops are kept out of their long callers, so that all they need stays in registers.

#[inline(never)]
fn count_by_bucket(buckets: Buckets, values: &[i32], counts: &mut [u32]) {
    for &value in values {
        counts[buckets.of(value)] += 1;
    }
}

#[inline(never)]
fn look_up_by_bucket(buckets: Buckets, values: &[i32], table: &[Level], levels: &mut [Level]) {
    for (level, &value) in levels.iter_mut().zip(values) {
        *level = table[buckets.of(value)];
    }
}

/// The lowest level in each bucket, marked if it [`STRADDLES`].
#[multiversion(targets("x86_64+avx2"))]
fn bucket_levels(scale: Scale, first_ranks: &[u32]) -> Vec<Level> {
    let mut levels = vec![0; first_ranks.len() - 1];
    for ((marked, &first), &end) in levels.iter_mut().zip(first_ranks).zip(&first_ranks[1..]) {
        let lowest = scale.level_of(first);
        let highest = scale.level_of(end.saturating_sub(1));
        *marked = lowest | (Level::from(highest > lowest) * STRADDLES);
    }
    levels
}

/// Works out `rank * LEVELS / cells` in floating point, which vector instructions can do.
#[derive(Clone, Copy)]
struct Scale {
    levels_per_rank: f64,
    /// Turns rounding to the nearest into rounding down. It leaves a margin far above any error, so the result is exact.
    offset: f64,
}

impl Scale {
    fn new(cells: usize) -> Self {
        Self { levels_per_rank: f64::from(LEVELS) / cells as f64, offset: 0.5 / cells as f64 - 0.5 }
    }

    #[inline(always)]
    fn level_of(self, rank: u32) -> Level {
        (rounded(f64::from(rank as i32) * self.levels_per_rank + self.offset) as Level).min(LEVELS - 1)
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
        let (lowest, highest) = extremes(rows);
        let shift = (0..31).find(|shift| ((highest - lowest) >> shift) < at_most as i32).unwrap_or(31);
        Self { lowest, highest, shift }
    }

    fn count(self) -> usize {
        self.of(self.highest) + 1
    }

    #[inline]
    fn of(self, value: i32) -> usize {
        ((value - self.lowest) as u32 >> self.shift) as usize
    }

    /// The rim may lie beyond the counted cells, and joins the nearest bucket.
    fn nearest_to(self, value: i32) -> usize {
        self.of(value.max(self.lowest).min(self.highest))
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn extremes(rows: &[&[i32]]) -> (i32, i32) {
    let mut lowest = i32::MAX;
    let mut highest = i32::MIN;
    for &row in rows {
        for &value in row {
            lowest = lowest.min(value);
            highest = highest.max(value);
        }
    }
    (lowest, highest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_is_exact_on_both_sides_of_every_level() {
        for cells in [1, 7, 1428, 10_000, 85_442, 8191 * 8191, 8192 * 8192_u64] {
            let levels = u64::from(LEVELS);
            let first_ranks = (0..levels).map(|level| (level * cells).div_ceil(levels));
            for rank in first_ranks.flat_map(|rank| [rank.saturating_sub(1), rank]).filter(|&rank| rank < cells) {
                assert_eq!(u64::from(Scale::new(cells as usize).level_of(rank as u32)), rank * levels / cells);
            }
        }
    }
}
