/// Ends a list of entries.
const END: u32 = u32::MAX;

/// A priority queue in constant time, for searches that flood a whole grid. Of equal keys, the latest comes out first.
///
/// The keys that wait at any one time must lie within `spread` of each other.
#[derive(Debug)]
pub(crate) struct BucketQueue<T> {
    /// A ring, indexed by the low bits of the key. Each bucket is a linked list in `entries`, so an empty one is cheap.
    buckets: Vec<u32>,
    entries: Vec<Entry<T>>,
    /// The list of entries that can be used again.
    spare: u32,
    lowest: u32,
    waiting: usize,
}

#[derive(Clone, Copy, Debug)]
struct Entry<T> {
    item: T,
    next: u32,
}

impl<T: Copy> BucketQueue<T> {
    pub fn new(spread: u32) -> Self {
        let buckets = vec![END; (spread + 1).next_power_of_two() as usize];
        Self { buckets, entries: Vec::new(), spare: END, lowest: 0, waiting: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, key: u32, item: T) {
        self.lowest = if self.waiting == 0 { key } else { self.lowest.min(key) };
        self.waiting += 1;
        if self.spare == END {
            self.spare = self.entries.len() as u32;
            self.entries.push(Entry { item, next: END });
        }
        let position = self.spare;
        let next = std::mem::replace(self.bucket(key), position);
        self.spare = std::mem::replace(&mut self.entries[position as usize], Entry { item, next }).next;
    }

    /// An item with the lowest key, and that key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u32, T)> {
        let key = self.lowest_key()?;
        let position = *self.bucket(key);
        self.waiting -= 1;
        let Entry { item, next } = self.entries[position as usize];
        *self.bucket(key) = next;
        self.entries[position as usize].next = std::mem::replace(&mut self.spare, position);
        Some((key, item))
    }

    /// Hands all the items with the lowest key to `take`, with that key, and returns it.
    #[inline(always)]
    pub fn pop_all_lowest(&mut self, mut take: impl FnMut(u32, T)) -> Option<u32> {
        let key = self.lowest_key()?;
        let first = std::mem::replace(self.bucket(key), END);
        let mut entry = &mut self.entries[first as usize];
        loop {
            self.waiting -= 1;
            take(key, entry.item);
            match entry.next {
                END => break,
                next => entry = &mut self.entries[next as usize],
            }
        }
        entry.next = std::mem::replace(&mut self.spare, first);
        Some(key)
    }

    #[inline(always)]
    fn lowest_key(&mut self) -> Option<u32> {
        if self.waiting == 0 {
            return None;
        }
        let mut key = self.lowest;
        while *self.bucket(key) == END {
            key += 1;
        }
        self.lowest = key;
        Some(key)
    }

    #[inline(always)]
    fn bucket(&mut self, key: u32) -> &mut u32 {
        let mask = self.buckets.len() - 1;
        &mut self.buckets[key as usize & mask]
    }
}
