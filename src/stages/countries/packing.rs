//! Fits centres as tightly as their separation allows, and says what to change when they do not fit.
//!
//! Nothing here depends on the seed, so the advice holds for every seed.

use crate::hex::{Cell, Direction, Map};
use crate::preset::rules::CountryRules;
use crate::random::{Dice, Stream};
use crate::{Error, limits};

/// About how many distances one packing may measure.
const EFFORT: usize = 4_000_000;

/// Up to `count` centres, each `spacing` from some other and no nearer to any.
pub(super) fn pack(map: Map, count: usize, spacing: u32) -> Vec<Cell> {
    let mut dice = Stream::new(&0.into(), "packing").dice();
    let edge: Vec<Cell> = map.edge().collect();
    let mut best = Vec::new();
    for _ in 0..(EFFORT / (6 * count * count)).clamp(8, 500) {
        let Some(origin) = dice.pick(&edge) else { break };
        let skew = dice.below(u64::from(spacing) + 1) as u32;
        let skew = dice.pick(&[0, spacing / 2, skew]).unwrap_or(skew);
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

fn lattice(map: Map, origin: Cell, count: usize, spacing: u32, skew: u32) -> Vec<Cell> {
    let mut centers = vec![origin];
    let mut visited = 0;
    while let Some(&from) = centers.get(visited) {
        for next in Direction::ALL.map(|direction| on_ring(map, from, spacing, direction, skew)) {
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
    on_ring(map, center, radius, Direction::ALL[dice.index(6)], dice.below(radius.into()) as u32)
}

/// The error for sides of which only `room` fit.
pub(super) fn too_crowded(map: Map, countries: &CountryRules, room: usize) -> Error {
    let (count, spacing) = (countries.sides.len(), countries.min_separation);
    let fits = |map: Map, spacing: u32| pack(map, count, spacing).len() == count;
    let mut remedies = vec![format!("have fewer sides: --sides {room}")];

    let grown = |length: i32| length + length.midpoint(1) / 3 + 1;
    let larger =
        std::iter::successors(Some(map), |map| Some(Map::new(grown(map.width()), grown(map.height()), map.shape())));
    let mut allowed =
        larger.take_while(|map| map.area() <= limits::CELLS && map.width().max(map.height()) <= limits::SIDE_LENGTH);
    if let Some(larger) = allowed.find(|&larger| fits(larger, spacing)) {
        remedies.push(format!("make the world larger: --size {}x{}", larger.width(), larger.height()));
    }
    let mut closer = std::iter::successors(Some(spacing), |&spacing| spacing.checked_sub(1 + spacing / 10));
    if let Some(closer) = closer.find(|&closer| closer > 0 && fits(map, closer)) {
        let farthest = countries.max_separation.unwrap_or(spacing);
        remedies.push(format!("let them stand closer: --set countries.separation={closer},{farthest}"));
    }
    Error::Impossible(format!(
        "{count} sides do not fit on a {map} with their centers at least {spacing} cells apart; do one of these:\n  {}",
        remedies[usize::from(room == 0)..].join("\n  ")
    ))
}
