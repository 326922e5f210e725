use std::fmt;

/// A chance, a share or a weight from 0 to 100, held exactly in millionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Percent(u32);

impl Percent {
    const PARTS_IN_ONE: u32 = 1_000_000;
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::whole(100);

    pub const fn whole(percent: u32) -> Self {
        Self(percent * Self::PARTS_IN_ONE)
    }

    pub const fn from_parts(parts: u32) -> Self {
        Self(parts)
    }

    pub const fn parts(self) -> u32 {
        self.0
    }

    pub fn is_some(self) -> bool {
        self != Self::NONE
    }

    /// This share of `amount`, to the nearest whole number.
    pub fn of(self, amount: u64) -> u64 {
        let all = u64::from(Self::ALL.0);
        (amount * u64::from(self.0) + all / 2) / all
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        self.number() / 100.0
    }

    /// `number` must be from 0 to 100.
    pub fn from_number(number: f64) -> Self {
        Self((number * f64::from(Self::PARTS_IN_ONE)).round() as u32)
    }

    /// From 0 to 100.
    pub fn number(self) -> f64 {
        f64::from(self.0) / f64::from(Self::PARTS_IN_ONE)
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
