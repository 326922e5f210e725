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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_what_a_filter_would() {
        let mut list = Shortlist::new();
        for divisor in [3, 1, 100, 2] {
            list.clear();
            for number in 1..20 {
                list.push_if(number % divisor == 0, number);
            }
            assert!(list.iter().copied().eq((1..20).filter(|number| number % divisor == 0)));
        }
        assert_eq!(list.into_vec(), [2, 4, 6, 8, 10, 12, 14, 16, 18]);
    }
}
