//! Fits centres as tightly as their separation allows, and says what to change when they do not fit.
//!
//! Nothing here depends on the seed, so the advice holds for every seed.

use crate::hex::{Cell, Direction, Map};
use crate::preset::rules::CountryRules;
use crate::random::{Dice, Stream};
use crate::{Error, limits};

/// About how many distances one packing may measure.
const EFFORT: usize = 4_000_000;
/// How many lattices one packing tries, whatever the effort.
const FEWEST_TRIES: usize = 8;
const MOST_TRIES: usize = 500;

/// Up to `count` centres, each `spacing` from some other and no nearer to any.
pub(super) fn pack(map: Map, count: usize, spacing: u32) -> Vec<Cell> {
    let mut dice = Stream::new(&0.into(), "packing").dice();
    let edge: Vec<Cell> = map.edge().collect();
    let mut best = Vec::new();
    // Each centre of a lattice proposes six more, and each of those is measured against the rest.
    let tries = (EFFORT / (6 * count * count)).clamp(FEWEST_TRIES, MOST_TRIES);
    for _ in 0..tries {
        let Some(origin) = dice.pick(&edge) else { break };
        let any_skew = dice.below(u64::from(spacing) + 1) as u32;
        let skew = dice.pick(&[0, spacing / 2, any_skew]).unwrap_or(any_skew);
        let centers = lattice(map, origin, count, spacing, skew);
        if centers.len() > best.len() {
            best = centers;
        }
        if best.len() == count {
            break;
        }
    }
    best
}

/// Grows a triangular lattice from `origin`, breadth first. A `skew` from 0 to `spacing` turns it by up to 60 degrees.
fn lattice(map: Map, origin: Cell, count: usize, spacing: u32, skew: u32) -> Vec<Cell> {
    let mut centers = vec![origin];
    let mut visited = 0;
    while let Some(&from) = centers.get(visited) {
        for next in Direction::each(|direction| on_ring(map, from, spacing, direction, skew)) {
            let is_clear = |&center: &Cell| map.distance(center, next) >= spacing;
            if centers.len() < count && map.is_interior(next) && centers.iter().all(is_clear) {
                centers.push(next);
            }
        }
        visited += 1;
    }
    centers
}

/// The cell `along` steps clockwise from one corner of the ring of `radius` round `center`. It may be off the map.
fn on_ring(map: Map, center: Cell, radius: u32, corner: Direction, along: u32) -> Cell {
    map.walk(map.walk(center, corner, radius), corner.turned(2), along)
}

/// A random cell `radius` steps from `center`. It may be off the map.
pub(super) fn random_on_ring(map: Map, center: Cell, radius: u32, dice: &mut Dice) -> Cell {
    let corner = Direction::ALL[dice.index(6)];
    let along = dice.below(radius.into()) as u32;
    on_ring(map, center, radius, corner, along)
}

/// The error for sides of which only `room` fit.
pub(super) fn too_crowded(map: Map, countries: &CountryRules, room: usize) -> Error {
    let count = countries.sides.len();
    let spacing = countries.min_separation;
    let mut remedies = Vec::new();
    if room > 0 {
        remedies.push(format!("have fewer sides: --sides {room}"));
    }
    if let Some(larger) = map_that_fits(map, count, spacing) {
        remedies.push(format!("make the world larger: --size {}x{}", larger.width(), larger.height()));
    }
    if let Some(closer) = spacing_that_fits(map, count, spacing) {
        let farthest = countries.max_separation.unwrap_or(spacing);
        remedies.push(format!("let them stand closer: --set countries.separation={closer},{farthest}"));
    }
    Error::Impossible(format!(
        "{count} sides do not fit on {map:#} with their centers at least {spacing} cells apart; do one of these:\n  {}",
        remedies.join("\n  ")
    ))
}

/// Grows the map by about a sixth at a time.
fn map_that_fits(mut map: Map, count: usize, spacing: u32) -> Option<Map> {
    let grown = |length: i32| length + (length + 1) / 6 + 1;
    while map.area() <= limits::CELLS && map.width().max(map.height()) <= limits::SIDE_LENGTH {
        if pack(map, count, spacing).len() == count {
            return Some(map);
        }
        map = map.with_grid(grown(map.width()), grown(map.height()), map.shape());
    }
    None
}

/// Shrinks the spacing by about a tenth at a time.
fn spacing_that_fits(map: Map, count: usize, mut spacing: u32) -> Option<u32> {
    while spacing > 0 {
        if pack(map, count, spacing).len() == count {
            return Some(spacing);
        }
        spacing -= 1 + spacing / 10;
    }
    None
}
