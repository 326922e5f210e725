//! Turns a field into exact percentiles without sorting all of it.
//!
//! A histogram tells the range of ranks in each bucket of values. Most buckets lie within one
//! level. Only the cells in the few that straddle two levels have to be sorted.

use std::cell::LazyCell;

use crate::hex::{Cell, Grid};
use crate::preset::rules::{LEVELS, Level, Rules};
use crate::preset::schema::Ties;
use crate::stages::smooth::Noise;

/// More buckets than this would cost more in cache misses than they save in sorting.
const MAX_BUCKETS: usize = 1 << 19;
/// Set in the level of a bucket whose cells do not all share it.
const STRADDLES: Level = 1 << 15;

/// The level of each cell: among `n` counted cells, the one of rank `r` gets `r * LEVELS / n`.
pub(super) fn rank(rules: &Rules, values: &Grid<i32>, ties: Ties, tie_breaker: impl FnOnce() -> Noise) -> Grid<Level> {
    let map = rules.map;
    let counted_rows = || {
        (0..map.height()).map(|row| {
            let span = rules.counted_span(row);
            &values.row(row)[span.start as usize..span.end as usize]
        })
    };
    let total: usize = counted_rows().map(<[_]>::len).sum();
    let level_of = |rank: u32| (u64::from(rank) * u64::from(LEVELS) / total as u64).min(u64::from(LEVELS) - 1) as Level;

    // In a small world nearly every cell has a level of its own, so buckets would decide none.
    let buckets = Buckets::covering(
        counted_rows(),
        if total < 2 * usize::from(LEVELS) { 2 } else { (2 * total).min(MAX_BUCKETS) },
    );
    // The rank of the first cell in each bucket, and after the last.
    let mut first_ranks = vec![0_u32; buckets.count() + 1];
    counted_rows().flatten().for_each(|&value| first_ranks[buckets.of(value) + 1] += 1);
    (1..first_ranks.len()).for_each(|bucket| first_ranks[bucket] += first_ranks[bucket - 1]);
    let (mut level, mut next_level_rank) = (0, 0);
    let bucket_level = |ranks: &[u32]| {
        if ranks[0] >= next_level_rank {
            level = level_of(ranks[0]);
            next_level_rank = ((u64::from(level) + 1) * total as u64).div_ceil(LEVELS.into()) as u32;
        }
        if ranks[1] > next_level_rank { level | STRADDLES } else { level }
    };
    let bucket_levels: Vec<Level> = first_ranks.windows(2).map(bucket_level).collect();

    let mut levels = Grid::filled(map, 0);
    let mut undecided = Vec::new();
    for row in 0..map.height() {
        let (values, levels, counted) = (values.row(row), levels.row_mut(row), rules.counted_span(row));
        for col in map.span(row) {
            let level = bucket_levels[buckets.of(values[col as usize])];
            levels[col as usize] = level & !STRADDLES;
            if level & STRADDLES != 0 && counted.contains(&col) {
                undecided.push((values[col as usize], Cell::new(col, row)));
            }
        }
    }

    radsort::sort_by_key(&mut undecided, |&(value, _)| value);
    let tie_breaker = LazyCell::new(tie_breaker);
    let mut rank = 0;
    for equals in undecided.chunk_by_mut(|a, b| a.0 == b.0) {
        // The ranks run on within a bucket, and jump over the buckets that were decided.
        rank = rank.max(first_ranks[buckets.of(equals[0].0)]);
        let last = rank + equals.len() as u32 - 1;
        if let [(_, only)] = *equals {
            levels[only] = level_of(rank);
        } else {
            if ties == Ties::Smooth && level_of(rank) != level_of(last) {
                // A cell and its image must come out side by side.
                equals.sort_by_cached_key(|&(_, cell)| (tie_breaker.at(rules.original(cell)), rules.original(cell)));
            }
            for (&(_, cell), rank) in equals.iter().zip(rank..) {
                levels[cell] = level_of(if ties == Ties::Highest { last } else { rank });
            }
        }
        rank = last + 1;
    }
    levels
}

/// Equal ranges of values.
struct Buckets {
    lowest: i32,
    highest: i32,
    shift: u32,
}

impl Buckets {
    fn covering<'a>(rows: impl Iterator<Item = &'a [i32]>, at_most: usize) -> Self {
        let widen = |(lowest, highest): (i32, i32), &value: &i32| (lowest.min(value), highest.max(value));
        let (lowest, highest) = rows.fold((i32::MAX, i32::MIN), |range, row| row.iter().fold(range, widen));
        let shift = (0..31).find(|shift| ((highest - lowest) >> shift) < at_most as i32).unwrap_or(31);
        Self { lowest, highest, shift }
    }

    fn count(&self) -> usize {
        self.of(self.highest) + 1
    }

    /// The rim may lie beyond the counted cells, and joins the nearest bucket.
    #[inline]
    fn of(&self, value: i32) -> usize {
        ((value.max(self.lowest).min(self.highest) - self.lowest) >> self.shift) as usize
    }
}
