//! Stable sorts for lists that are short or seldom sorted.
//!
//! The standard ones are compiled anew for each caller, which adds up to much of a build. These share one copy, and
//! pay for it with an indirect call for each comparison.

use std::cmp::Ordering;

/// Sorts that share their code.
pub trait Sorting<T> {
    /// As `sort`.
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }

    /// As `sort_by`.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As `sort_by_cached_key`.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sorting<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in swaps_that_sort(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        let mut keys = Vec::with_capacity(self.len());
        for item in &*self {
            keys.push(key(item));
        }
        for (a, b) in swaps_that_sort(self.len(), &|a, b| keys[a].cmp(&keys[b])) {
            self.swap(a, b);
        }
    }
}

/// As `collect`, for a `BTreeMap` or a `BTreeSet`, whose own way begins with a standard sort.
pub fn gathered<T, Sorted: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> Sorted {
    let mut sorted = Sorted::default();
    sorted.extend(items);
    sorted
}

/// `compare` takes two positions in a list of this `length`.
#[inline(never)]
fn swaps_that_sort(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    // Each cycle of the permutation is followed once. A place that has its item becomes its own source.
    let mut swaps = Vec::new();
    for start in 0..length {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_agree_with_the_standard_stable_sort() {
        for length in 0..40 {
            let mut by_key: Vec<u32> = (0..length).map(|number| number * number * 37 % 101).collect();
            let mut by_comparison = by_key.clone();
            let mut expected = by_key.clone();
            expected.sort_by_key(|number| number % 7);
            by_key.order_by_key(|number| number % 7);
            by_comparison.order_by(|a, b| (a % 7).cmp(&(b % 7)));
            assert_eq!([&by_key, &by_comparison], [&expected; 2]);
        }
    }
}
