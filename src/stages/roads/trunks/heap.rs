//! The open sites of a search, in a binary heap.
//!
//! Which of two equal sites comes out first decides where a road goes. The standard heap makes no promise about that.

use std::hint::select_unpredictable;

use super::SiteId;

pub(super) struct SiteHeap {
    /// No rank is less than that of its parent. Only the first `length` are in use.
    entries: Vec<(u64, SiteId)>,
    length: usize,
}

impl SiteHeap {
    pub fn new() -> Self {
        Self { entries: Vec::new(), length: 0 }
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    #[inline]
    pub fn push(&mut self, rank: u64, site: SiteId) {
        if self.length == self.entries.len() {
            self.entries.push((rank, site));
        }
        self.length += 1;
        rise(&mut self.entries, self.length - 1, (rank, site));
    }

    /// The least rank, and its site.
    ///
    /// As in bottom-up heapsort, the gap sinks all the way, and the last entry rises from there.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, SiteId)> {
        self.length = self.length.checked_sub(1)?;
        let least = self.entries[0];
        let last = self.entries[self.length];
        let entries = &mut self.entries[..self.length];
        let mut gap = 0;
        // An only child is compared with itself.
        while 2 * gap + 1 < entries.len() {
            let left = 2 * gap + 1;
            let right = (left + 1).min(entries.len() - 1);
            let child = select_unpredictable(entries[right].0 <= entries[left].0, right, left);
            entries[gap] = entries[child];
            gap = child;
        }
        rise(&mut self.entries, gap, last);
        Some(least)
    }
}

/// Puts `entry` in the `gap`, or as far above it as it belongs.
#[inline]
fn rise(entries: &mut [(u64, SiteId)], mut gap: usize, entry: (u64, SiteId)) {
    while gap > 0 {
        let parent = (gap - 1) / 2;
        if entries[parent].0 <= entry.0 {
            break;
        }
        entries[gap] = entries[parent];
        gap = parent;
    }
    entries[gap] = entry;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_site_comes_out_once_and_in_order() {
        let mut heap = SiteHeap::new();
        heap.push(0, 99);
        heap.clear();
        let mut expected: Vec<_> = (0..50).map(|site| (u64::from(site * site % 13), site)).collect();
        for &(rank, site) in &expected {
            heap.push(rank, site);
        }
        let mut found: Vec<_> = std::iter::from_fn(|| heap.pop()).collect();
        assert!(found.is_sorted_by_key(|&(rank, _)| rank));
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected);
    }
}
