//! Edits overrule counts, so they are checked on the world as it was before.

use rustc_hash::FxHashSet;

use super::{Faults, first_centers};
use crate::hex::{Cell, Map};
use crate::preset::rules::PerUnitType;
use crate::preset::rules::count::{Cluster, CountRule};
use crate::world::{Origin, Unedited, World, units_before_edits};

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    let types = &world.rules().unit_types;
    let mut cells: PerUnitType<Vec<Cell>> = types.map(|_| Vec::new());
    for Unedited { unit, .. } in units_before_edits(&world.units, &world.displaced) {
        if unit.origin == Origin::Independent && types[unit.kind].count.is_used() {
            cells[unit.kind].push(unit.at);
        }
    }
    for (kind, unit_type) in types.iter() {
        check_count(world, &unit_type.count, &cells[kind], faults);
    }
}

/// `cells` are those of all the things that `rule` is for.
pub(super) fn check_count(world: &World, rule: &CountRule, cells: &[Cell], faults: &mut Faults) {
    let map = world.map();
    let centers: Vec<Cell> = first_centers(world).collect();
    let mut near_starts = 0;
    if let Some(near) = &rule.near_start {
        near_starts = near.count as usize * centers.len();
        for (side, &center) in centers.iter().enumerate() {
            let is_its_own = |&&cell: &&Cell| {
                let steps = map.distance(cell, center);
                let mut rivals = centers[..side].iter().chain(&centers[side + 1..]);
                near.distance.contains(&steps) && rivals.all(|&rival| map.distance(cell, rival) > steps)
            };
            let has_enough = cells.iter().filter(is_its_own).count() >= near.count as usize;
            faults.require(has_enough, center, "a start lacks what is guaranteed near it");
        }
    }
    let Some(total) = &rule.total else { return };
    let size = rule.cluster.as_ref().map_or(1..=1, |cluster| cluster.size.clone());
    let least = near_starts + (total.start() * size.start()) as usize;
    let most = near_starts + (total.end() * size.end()) as usize;
    faults.require((least..=most).contains(&cells.len()), cells.first().copied(), "a count is not met");
    if let Some(cluster) = &rule.cluster {
        let strays = strays(map, cluster, cells);
        faults.require(strays.len() <= near_starts, strays.first().copied(), "something stands outside any cluster");
    }
}

/// The cells that are not within the radius of one that has enough others round it.
fn strays(map: Map, cluster: &Cluster, cells: &[Cell]) -> Vec<Cell> {
    let all: FxHashSet<Cell> = cells.iter().copied().collect();
    let mut clustered = FxHashSet::default();
    for &cell in cells {
        let group: Vec<Cell> = map.disc(cell, cluster.radius).filter(|near| all.contains(near)).collect();
        if group.len() >= *cluster.size.start() as usize {
            clustered.extend(group);
        }
    }
    cells.iter().copied().filter(|cell| !clustered.contains(cell)).collect()
}
