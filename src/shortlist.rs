//! Keeps some of many candidates without a branch for each (branchless stream compaction).
//!
//! A processor guesses the outcome of every `if`, and a wrong guess costs as much as fifty instructions. It cannot guess
//! which neighbours a flood will enter, or which cells will win a roll. So the hottest loops first shortlist such
//! things, and then go through the list.

use std::ops::Deref;

const FIRST_SLOTS: usize = 16;

pub(crate) struct Shortlist<T> {
    /// The kept items, and then room for more.
    slots: Vec<T>,
    kept: usize,
}

impl<T: Copy + Default> Shortlist<T> {
    pub fn new() -> Self {
        Self { slots: Vec::new(), kept: 0 }
    }

    /// Every item is written down, but one that is not kept is overwritten by the next.
    #[inline(always)]
    pub fn push_if(&mut self, is_kept: bool, item: T) {
        if self.kept >= self.slots.len() {
            self.slots = enlarged(std::mem::take(&mut self.slots));
        }
        self.slots[self.kept] = item;
        self.kept += usize::from(is_kept);
    }

    /// The same for several items, each with whether it is kept. It checks for room only once.
    #[inline(always)]
    pub fn extend_if(&mut self, items: impl IntoIterator<Item = (bool, T), IntoIter: ExactSizeIterator>) {
        let items = items.into_iter();
        while self.kept + items.len() > self.slots.len() {
            self.slots = enlarged(std::mem::take(&mut self.slots));
        }
        let room = &mut self.slots[self.kept..][..items.len()];
        let mut kept = 0;
        for (is_kept, item) in items {
            room[kept] = item;
            kept += usize::from(is_kept);
        }
        self.kept += kept;
    }

    pub fn clear(&mut self) {
        self.kept = 0;
    }

    pub fn into_vec(mut self) -> Vec<T> {
        self.slots.truncate(self.kept);
        self.slots
    }
}

/// It takes the list by value, so that the caller can keep its own in registers.
#[cold]
fn enlarged<T: Copy + Default>(mut slots: Vec<T>) -> Vec<T> {
    slots.resize(2 * slots.len() + FIRST_SLOTS, T::default());
    slots
}

impl<T> Deref for Shortlist<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.slots[..self.kept]
    }
}

/// Calls `visit` with the position of each of `flags` that is set. It reads 64 at once, so the others cost no branch.
#[inline(always)]
pub(crate) fn for_each_set(flags: &[bool], mut visit: impl FnMut(usize)) {
    for (chunk, flags) in flags.chunks(64).enumerate() {
        let mut bits = bits_of(flags);
        while bits != 0 {
            visit(64 * chunk + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

/// A bit for each of up to 64 `flags`, from the lowest up.
#[inline]
pub(crate) fn bits_of(flags: &[bool]) -> u64 {
    /// Multiplying by this gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (eights, rest) = flags.as_chunks::<8>();
    let mut bits = rest.iter().rev().fold(0, |bits, &flag| bits << 1 | u64::from(flag));
    for eight in eights.iter().rev() {
        let mut bytes = [0; 8];
        for position in 0..8 {
            bytes[position] = u8::from(eight[position]);
        }
        bits = bits << 8 | u64::from_le_bytes(bytes).wrapping_mul(GATHER) >> 56;
    }
    bits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_what_a_filter_would() {
        let mut list = Shortlist::new();
        for divisor in [3, 1, 100, 2] {
            list.clear();
            for number in 1..5 {
                list.push_if(number % divisor == 0, number);
            }
            list.extend_if((5..20).map(|number| (number % divisor == 0, number)));
            assert!(list.iter().copied().eq((1..20).filter(|number| number % divisor == 0)));
        }
        assert_eq!(list.into_vec(), [2, 4, 6, 8, 10, 12, 14, 16, 18]);
    }

    #[test]
    fn every_set_flag_is_visited_in_order() {
        let flags: Vec<bool> = (0..200).map(|position| position % 7 == 0).collect();
        let mut visited = Vec::new();
        for_each_set(&flags, |position| visited.push(position));
        assert!(visited.into_iter().eq((0..200).step_by(7)));
    }
}
