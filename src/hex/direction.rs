use Direction::{East, NorthEast, NorthWest, SouthEast, SouthWest, West};

/// One of the six sides of a hex, clockwise from the north-east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Direction {
    #[default]
    NorthEast,
    East,
    SouthEast,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// Every direction, in the order of the bits of [`Directions`].
    pub const ALL: [Self; 6] =
        [Self::NorthEast, Self::East, Self::SouthEast, Self::SouthWest, Self::West, Self::NorthWest];

    /// Half of the directions. Taking them from every cell visits each hex side once.
    pub(crate) const EASTWARD: [Self; 3] = [Self::NorthEast, Self::East, Self::SouthEast];

    /// A value for each direction. The calls are written out, since the compiler will not unroll a long loop.
    #[inline(always)]
    pub(crate) fn each<T>(mut value: impl FnMut(Self) -> T) -> [T; 6] {
        [value(NorthEast), value(East), value(SouthEast), value(SouthWest), value(West), value(NorthWest)]
    }

    /// The direction that leads back.
    #[inline]
    pub const fn opposite(self) -> Self {
        const OPPOSITES: [Direction; 6] = [SouthWest, West, NorthWest, NorthEast, East, SouthEast];
        OPPOSITES[self as usize]
    }

    /// This direction, between the two beside it.
    #[inline]
    pub(crate) const fn fan(self) -> [Self; 3] {
        const RING: [Direction; 8] = [NorthWest, NorthEast, East, SouthEast, SouthWest, West, NorthWest, NorthEast];
        [RING[self as usize], self, RING[self as usize + 2]]
    }

    /// Visits the [fan](Self::fan), with the calls written out as in [`each`](Self::each).
    #[inline(always)]
    pub(crate) fn for_each_ahead(self, mut visit: impl FnMut(Self)) {
        let [left, ahead, right] = self.fan();
        visit(left);
        visit(ahead);
        visit(right);
    }

    /// This direction after `sixths` of a clockwise turn.
    #[inline]
    pub(crate) const fn turned(self, sixths: usize) -> Self {
        Self::ALL[(self as usize + sixths % 6) % 6]
    }
}

/// A set of the sides of one hex: those that a river runs along, or those that a road leaves by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Directions(u8);

impl Directions {
    /// How many different sets there are.
    pub(crate) const SETS: usize = 64;

    /// The set with these [`bits`](Self::bits), or `None` if there are more than six.
    pub(crate) const fn from_bits(bits: u8) -> Option<Self> {
        if (bits as usize) < Self::SETS { Some(Self(bits)) } else { None }
    }

    /// The sides that pass `test`, found without a branch.
    #[inline(always)]
    pub(crate) fn from_fn(mut test: impl FnMut(Direction) -> bool) -> Self {
        let mut bits = 0;
        for side in Direction::ALL {
            bits |= u8::from(test(side)) << side as u8;
        }
        Self(bits)
    }

    /// The mask that scenario files store: bit 0 is the north-east, and the rest follow clockwise.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether the set holds `direction`.
    #[inline]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// Whether the set holds no side at all.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of sides in the set.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The sides in the set, clockwise from the north-east.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let first = Direction::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*first)
        })
    }

    #[inline]
    pub(crate) fn insert(&mut self, direction: Direction) {
        self.0 |= 1 << direction as u8;
    }

    pub(crate) fn remove(&mut self, direction: Direction) {
        self.0 &= !(1 << direction as u8);
    }
}
