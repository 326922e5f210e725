//! Typed indices, and the tables that they index.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// A position in one of a preset's lists.
pub(crate) trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn to_index(self) -> usize;
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident($width:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name($width);

        impl $name {
            /// Its position in the preset's list.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Id for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(index as $width)
            }

            #[inline]
            fn to_index(self) -> usize {
                self.index()
            }
        }
    };
}

id! {
    /// One of a preset's [`terrains`](crate::Preset::terrains).
    TerrainId(u8)
}

id! {
    /// One of a preset's [`unit_types`](crate::Preset::unit_types).
    UnitTypeId(u16)
}

id! {
    /// One of a preset's [`overlays`](crate::Preset::overlays).
    OverlayId(u8)
}

impl Id for usize {
    fn from_index(index: usize) -> Self {
        index
    }

    fn to_index(self) -> usize {
        self
    }
}

/// One value for each id.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Per<I, T>(Vec<T>, PhantomData<I>);

pub(crate) type PerTerrain<T> = Per<TerrainId, T>;
pub(crate) type PerOverlay<T> = Per<OverlayId, T>;
pub(crate) type PerUnitType<T> = Per<UnitTypeId, T>;

impl<I: Id, T> Per<I, T> {
    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = I> + Clone + use<I, T> {
        (0..self.0.len()).map(I::from_index)
    }

    pub fn values(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.ids().zip(&self.0)
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Per<I, U> {
        self.0.iter().map(convert).collect()
    }
}

impl<T: Copy + Default> PerTerrain<T> {
    /// A copy with room for any id, so that a loop over all cells need not check its index.
    pub fn table(&self) -> [T; 1 << u8::BITS] {
        std::array::from_fn(|index| self.0.get(index).copied().unwrap_or_default())
    }
}

impl<I, T> FromIterator<T> for Per<I, T> {
    fn from_iter<Values: IntoIterator<Item = T>>(values: Values) -> Self {
        Self(values.into_iter().collect(), PhantomData)
    }
}

impl<I: Id, T> Index<I> for Per<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.to_index()]
    }
}

impl<I: Id, T> IndexMut<I> for Per<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.to_index()]
    }
}
