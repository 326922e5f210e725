//! Small enclosed waters are lakes, and a river that keeps its name through a lake does run through it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Faults;
use super::search::Parts;
use crate::Stage;
use crate::hex::{Cell, Point};
use crate::world::{Change, World};

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    check_basins(world, faults);
    check_stretches(world, faults);
}

/// The cells that were water already when the rivers stage took them for lakes.
pub(super) fn basins(world: &World) -> FxHashSet<Cell> {
    world.changes.iter().filter(|change| change.why == Change::BASIN).map(|change| change.at).collect()
}

fn check_basins(world: &World, faults: &mut Faults) {
    let rules = world.rules();
    let basins = basins(world);
    if rules.rivers.lake_size == 0 && basins.is_empty() {
        return;
    }
    let terrain = world.terrain_after(Stage::Terrain);
    let is_liquid = |cell: Cell| rules.terrains[terrain[cell]].liquid;
    let waters = Parts::of(rules.map, |cell, _, next| is_liquid(cell) && is_liquid(next));
    let mut sizes: FxHashMap<u32, u32> = FxHashMap::default();
    for cell in rules.map.interior().filter(|&cell| is_liquid(cell)) {
        *sizes.entry(waters.number(cell)).or_default() += 1;
    }
    for cell in rules.map.interior().filter(|&cell| is_liquid(cell)) {
        let is_lake = !waters.reaches_edge(cell) && sizes[&waters.number(cell)] <= rules.rivers.lake_size;
        faults.require(is_lake == basins.contains(&cell), cell, "the lakes are not those of `lake_size`");
    }
}

fn check_stretches(world: &World, faults: &mut Faults) {
    if world.features.iter().all(|feature| feature.stretches.is_empty()) {
        return;
    }
    let land = world.land();
    let waters = Parts::of(land.map, |cell, _, next| land.is_liquid(cell) && land.is_liquid(next));
    let water_at = |point: Point| {
        point.cells(land.map).into_iter().find(|&cell| land.map.is_interior(cell) && land.is_liquid(cell))
    };
    for pair in world.features.iter().flat_map(|feature| feature.stretches.windows(2)) {
        let above = &world.rivers[pair[0]];
        let below = &world.rivers[pair[1]];
        let ends = water_at(above.path[above.flow.len()]).zip(water_at(below.path[0]));
        let runs_on = ends.is_some_and(|(inlet, outlet)| waters.joins(inlet, outlet));
        let what = "a river's name passes to one that it does not feed";
        faults.require(runs_on && above.flow.last() <= below.flow.first(), below.path[0].cell, what);
    }
}
