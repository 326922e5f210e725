//! Every random draw goes through this module, so that one golden test pins them all.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::percent::Percent;
use crate::{Cell, Seed};

/// The name of a sequence of random numbers. Streams with different names are independent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stream(u64);

impl Stream {
    pub fn new(seed: &Seed, name: &str) -> Self {
        Self(hash_text(seed.as_str())).named(name)
    }

    pub fn named(self, name: &str) -> Self {
        self.numbered(hash_text(name))
    }

    /// A stream of its own for one row or item, so that threads and earlier items cannot affect it.
    #[inline]
    pub fn numbered(self, number: u64) -> Self {
        Self(mix(self.0 ^ mix(number.wrapping_add(GOLDEN_RATIO))))
    }

    pub fn for_cell(self, cell: Cell) -> Self {
        self.numbered(self.at(cell.col, cell.row))
    }

    /// One well-mixed number for a place, without starting a sequence.
    #[inline]
    pub fn at(self, x: i32, y: i32) -> u64 {
        mix(self.0 ^ (u64::from(x as u32) << 32 | u64::from(y as u32)).wrapping_mul(GOLDEN_RATIO))
    }

    #[inline]
    pub fn dice(self) -> Dice {
        let state = u128::from(mix(self.0)) << 64 | u128::from(mix(!self.0));
        Dice(Pcg64Mcg::new(state))
    }
}

/// Draws from one stream. Only raw bits come from `rand`, whose ranges may change between releases.
#[derive(Clone, Debug)]
pub(crate) struct Dice(Pcg64Mcg);

impl Dice {
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Dice of their own, which can be thrown any number of times without affecting these.
    pub fn fork(&mut self) -> Self {
        Stream(self.bits()).dice()
    }

    /// A number in `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }

    /// A position in a list of `length` items.
    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below(u64::from(high.abs_diff(low)) + 1) as i32
    }

    /// A percentage under 100. An event happens if this is below its chance.
    #[inline]
    pub fn percent(&mut self) -> Percent {
        Percent::from_parts(self.below(Percent::ALL.parts().into()) as u32)
    }

    #[inline]
    pub fn chance(&mut self, chance: Percent) -> bool {
        self.percent() < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.index(items.len())).copied()
    }

    /// The position of one of `weights`, chosen in proportion. `None` if all are zero.
    pub fn weighted(&mut self, mut weights: impl Iterator<Item = u64> + Clone) -> Option<usize> {
        let mut left = self.below(weights.clone().sum());
        weights.position(|weight| {
            let chosen = left < weight;
            left = left.saturating_sub(weight);
            chosen
        })
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// A hash that is the same on every platform and in every release, which the standard one is not.
pub(crate) fn hash_text(text: &str) -> u64 {
    text.as_bytes().chunks(8).fold(mix(text.len() as u64), |hash, chunk| {
        let word = chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        mix(hash ^ word).wrapping_add(GOLDEN_RATIO)
    })
}

/// Scrambles bits with the constants of SplitMix64.
#[inline]
const fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dice(name: &str) -> Dice {
        Stream::new(&Seed::from(1), name).dice()
    }

    #[test]
    fn draws_never_change() {
        let draws = ["altitude", "wetness"].map(|name| {
            let mut dice = dice(name);
            [(); 4].map(|()| dice.below(1000))
        });
        insta::assert_compact_debug_snapshot!(draws, @"[[69, 662, 132, 275], [244, 70, 622, 65]]");
    }

    #[test]
    fn weights_are_followed() {
        let mut dice = dice("weights");
        let mut counts = [0; 3];
        for _ in 0..12_000 {
            counts[dice.weighted([100, 0, 20].into_iter()).unwrap()] += 1;
        }
        assert_eq!(counts[1], 0);
        assert!((1850..2150).contains(&counts[2]), "{counts:?}");
        assert_eq!(dice.weighted([0, 0].into_iter()), None);
    }
}
