//! What each side has won in a race.

use super::coarse::CoarseLand;
use crate::hex::{Cell, Grid};
use crate::world::Land;
use crate::world::race::{Plot, Share, run_race, shares};

/// The place of the land that nobody wins. The sides follow it.
pub(super) const NOBODY: u8 = 0;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Standings {
    /// For each place.
    pub shares: Vec<Share>,
    /// The sum, over the usable cells, of the first arrival there.
    pub travel: i64,
}

impl Standings {
    /// Before a race between so many `sides`, when all land counts as reached at one late `arrival`.
    pub fn unclaimed(land: &CoarseLand, sides: usize, arrival: u32) -> Self {
        let room = land.blocks.iter().map(|block| u64::from(block.room)).sum();
        let worth = land.blocks.iter().map(|block| block.worth).sum();
        let mut shares = vec![Share::default(); sides + 1];
        shares[usize::from(NOBODY)] = Share { room, worth };
        Self { shares, travel: room as i64 * i64::from(arrival) }
    }

    /// After a race over the cells themselves. It does not measure remoteness.
    pub fn exact(land: Land<'_>, course: &Grid<Plot>, centers: &[Cell]) -> Self {
        let winners = run_race(land.map, course.clone(), centers.iter().copied().map(Some));
        Self { shares: shares(land, &winners, centers.len()), travel: 0 }
    }

    #[inline]
    pub fn place_of(side: usize) -> u8 {
        side as u8 + 1
    }

    pub fn of_sides(&self) -> &[Share] {
        &self.shares[1..]
    }

    /// The mean steps to a usable cell from the nearest centre.
    pub fn remoteness(&self) -> f64 {
        let room: u64 = self.shares.iter().map(|share| share.room).sum();
        self.travel as f64 / (room.max(1) * u64::from(CoarseLand::TICKS)) as f64
    }
}
