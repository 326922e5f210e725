//! The land as water sees it: how high each point lies, and where a river ends.

use crate::hex::{Point, Spot};
use crate::world::{Land, Mouth};

/// The sum of the altitude levels of the three cells at a point.
pub(super) type Height = u16;

#[derive(Clone, Copy)]
pub(super) struct Drainage<'w> {
    land: Land<'w>,
}

impl<'w> Drainage<'w> {
    #[inline]
    pub fn new(land: Land<'w>) -> Self {
        Self { land }
    }

    #[inline]
    pub fn height(&self, point: Point) -> Height {
        point.cells(self.land.map).iter().map(|&cell| self.land.altitude[cell]).sum()
    }

    /// What ends a river at `point`, or `None` if it is inland.
    #[inline]
    pub fn outlet(&self, point: Point) -> Option<Mouth> {
        let cells = point.cells(self.land.map);
        if !cells.iter().all(|&cell| self.land.map.is_interior(cell)) {
            return Some(Mouth::Rim);
        }
        cells.iter().any(|&cell| self.land.is_liquid(cell)).then_some(Mouth::Liquid)
    }

    /// Whether a river may take an exit: it must not run along liquid, or from one liquid centre to another.
    pub fn is_dry(&self, point: Point, exit: u8) -> bool {
        let (cell, side) = point.side(self.land.map, exit);
        let a = self.land.is_liquid(cell);
        let b = self.land.is_liquid(self.land.map.step(cell, side));
        if point.spot == Spot::Center { !(a && b) } else { !(a || b) }
    }

    /// Whether `point` touches only the sector of a symmetric world that the others repeat. Without symmetry, all do.
    pub fn is_in_first_sector(&self, point: Point) -> bool {
        let Some(symmetry) = self.land.rules.symmetry else { return true };
        point.cells(self.land.map).into_iter().all(|cell| symmetry.is_inside_first_sector(cell))
    }
}
