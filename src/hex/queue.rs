/// A priority queue in constant time, for searches that flood a whole grid.
///
/// The keys that wait at any one time must lie within `spread` of each other.
#[derive(Debug)]
pub(crate) struct BucketQueue<T> {
    /// A ring, indexed by the low bits of the key.
    buckets: Vec<Vec<T>>,
    lowest: u32,
    waiting: usize,
}

impl<T> BucketQueue<T> {
    pub fn new(spread: u32) -> Self {
        let buckets = (0..(spread + 1).next_power_of_two()).map(|_| Vec::new()).collect();
        Self { buckets, lowest: 0, waiting: 0 }
    }

    #[inline]
    pub fn push(&mut self, key: u32, item: T) {
        self.lowest = if self.waiting == 0 { key } else { self.lowest.min(key) };
        self.waiting += 1;
        self.bucket(key).push(item);
    }

    /// An item with the lowest key, and that key.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, T)> {
        self.waiting = self.waiting.checked_sub(1)?;
        loop {
            if let Some(item) = self.bucket(self.lowest).pop() {
                return Some((self.lowest, item));
            }
            self.lowest += 1;
        }
    }

    #[inline]
    fn bucket(&mut self, key: u32) -> &mut Vec<T> {
        let mask = self.buckets.len() - 1;
        &mut self.buckets[key as usize & mask]
    }
}
