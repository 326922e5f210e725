//! What happens where two plates meet: ranges, trenches and island arcs where they close, and rifts where they part.

use super::{NearPlate, Plate, length};

/// The weighted distances to two centres part by about this much with each step away from their edge.
const PARTING_RATE: f64 = 1.7;
/// Plates that close or part at this speed raise or sink the ground in full.
const FULL_SPEED: f64 = 0.6;
/// Slower than this, plates only slide past each other.
const SLIDING_SPEED: f64 = 0.05;

// These lengths are in widths of a range.
/// How far a continent reaches over an edge where it meets another.
const OVERLAP: f64 = 3.0;
/// How far an edge's relief goes on past its end, and the farthest that any reaches to the side.
const END_LENGTH: f64 = 3.5;
const WIDEST: f64 = 5.0;

/// A long rise or hollow beside an edge, with the profile of a bell.
struct Fold {
    height: f64,
    /// From the edge to its middle, toward the upper plate, and from there to its foot. Both are in widths of a range.
    offset: f64,
    reach: f64,
    /// How much its height varies along it, as a share of that height.
    variation: f64,
}

const fn fold(height: f64, offset: f64, reach: f64, variation: f64) -> Fold {
    Fold { height, offset, reach, variation }
}

/// Two continents: a high range, a plateau behind it and a basin in front, as in the Himalaya.
const COLLISION: &[Fold] = &[fold(2.8, 0.0, 1.2, 0.2), fold(0.6, 1.5, 3.0, 0.4), fold(-0.2, -2.2, 1.6, 0.0)];
/// An ocean dives under a continent: a trench, a range along the coast and its foothills, as in the Andes.
const CORDILLERA: &[Fold] = &[fold(-0.8, -1.0, 1.4, 0.0), fold(2.7, 1.2, 1.1, 0.2), fold(0.6, 1.8, 2.4, 0.3)];
/// One ocean dives under another: a trench and a string of islands, as in the Aleutians.
const ISLAND_ARC: &[Fold] = &[fold(-0.8, -1.2, 1.2, 0.0), fold(0.9, 0.3, 1.0, 1.1), fold(0.6, 0.5, 2.0, 0.2)];
/// A continent is torn: a trough between raised shoulders, as in East Africa.
const RIFT: &[Fold] = &[fold(-1.1, 0.0, 0.9, 0.3), fold(0.5, 0.0, 3.0, 0.3)];
/// An ocean widens round a ridge that stays under water, as in the Atlantic.
const OCEAN_RIDGE: &[Fold] = &[fold(0.4, 0.0, 3.0, 0.3)];

/// The edge between two plates, as seen from one place.
pub(super) struct Edge {
    own: Plate,
    other: Plate,
    /// How far the place lies from the edge, in cell widths. It is negative on the other plate's side.
    across: f64,
    /// How fast the plates approach each other. It is negative if they part.
    pub closing: f64,
}

impl Edge {
    #[inline]
    pub fn between(own_seen: NearPlate, own: Plate, other_seen: NearPlate, other: Plate) -> Self {
        let toward_other = |axis: usize| other_seen.way_to_center[axis] - own_seen.way_to_center[axis];
        let approach = |axis: usize| (own.drift[axis] - other.drift[axis]) * toward_other(axis);
        let closing = (approach(0) + approach(1)) / length([toward_other(0), toward_other(1)]);
        Self { own, other, across: (other_seen.distance - own_seen.distance) / PARTING_RATE, closing }
    }

    /// How far the place lies within the coast that this edge gives to a continent on its own plate.
    pub fn inland(&self, drifted: f64, range_width: f64) -> f64 {
        if self.closing > SLIDING_SPEED && self.other.has_continent {
            return self.across + OVERLAP * range_width;
        }
        self.across + drifted * self.closing.min(0.0)
    }

    /// What the edge adds to the ground. `summit` is noise with a spread of 1.
    pub fn relief(&self, range_width: f64, past_the_end: f64, summit: f64) -> f64 {
        let speed = ((self.closing.abs() - SLIDING_SPEED) / FULL_SPEED).clamp(0.0, 1.0);
        let strength = speed.sqrt() * bell(past_the_end / (END_LENGTH * range_width));
        let toward_upper = if self.is_own_plate_upper() { self.across } else { -self.across };
        let across = toward_upper / range_width;
        let mut height = 0.0;
        for fold in self.folds() {
            height += fold.height * (1.0 + fold.variation * summit) * bell((across - fold.offset) / fold.reach);
        }
        strength * height
    }

    /// A continent rides over an ocean. Otherwise the smaller plate does, so that arcs bulge outward as real ones do.
    fn is_own_plate_upper(&self) -> bool {
        (self.own.has_continent, self.own.smallness) > (self.other.has_continent, self.other.smallness)
    }

    fn folds(&self) -> &'static [Fold] {
        match (self.closing > 0.0, self.own.has_continent, self.other.has_continent) {
            (true, true, true) => COLLISION,
            (true, false, false) => ISLAND_ARC,
            (true, ..) => CORDILLERA,
            (false, true, true) => RIFT,
            (false, ..) => OCEAN_RIDGE,
        }
    }
}

/// Whether a place is too far from the edge between two plates for that to shape it.
pub(super) fn is_out_of_reach(nearer: NearPlate, farther: NearPlate, range_width: f64) -> bool {
    farther.distance - nearer.distance >= WIDEST * PARTING_RATE * range_width
}

/// 1 at 0, and falling smoothly to 0 at -1 and 1 (the biweight kernel).
fn bell(x: f64) -> f64 {
    let inside = (1.0 - x * x).max(0.0);
    inside * inside
}
