//! Roads keep to the terrain that they may cross, lead somewhere, and are there wherever they are certain.

use rustc_hash::FxHashSet;

use super::Faults;
use super::search::{Parts, Places};
use crate::World;
use crate::hex::Cell;
use crate::preset::Percent;

pub(super) fn check(world: &World, faults: &mut Faults) {
    let map = world.map();
    let roads = &world.road_sides;
    faults.require_mutual(world, roads, "road");
    let occupied: FxHashSet<Cell> = world.units.iter().map(|unit| unit.at).collect();
    for cell in map.cells().filter(|&cell| !roads[cell].is_empty()) {
        faults.require(map.is_interior(cell), cell, "a road lies on the rim");
        let leads_somewhere = roads[cell].len() > 1 || occupied.contains(&cell) || map.is_edge(cell);
        faults.require(leads_somewhere, cell, "a road stops in open country");
        for next in roads[cell].iter().filter_map(|side| map.neighbor(cell, side)) {
            let is_allowed = may_step(world, cell, next) || may_step(world, next, cell);
            faults.require(is_allowed, cell, "a road takes a forbidden step");
        }
    }
    check_certain_roads(world, faults);
}

fn may_step(world: &World, from: Cell, into: Cell) -> bool {
    world.rules().roads.weights[world.terrain[from]][world.terrain[into]] != Percent::NONE
}

/// Roads with a chance of 100% are known to be wanted, so they must exist wherever the terrain allows.
fn check_certain_roads(world: &World, faults: &mut Faults) {
    let map = world.map();
    let roads = &world.road_sides;
    let lands = Parts::of(map, |cell, _, next| may_step(world, cell, next) && may_step(world, next, cell));
    let networks =
        Parts::of(map, |cell, side, next| roads[cell].contains(side) && roads[next].contains(side.opposite()));
    let mut places = world.rules().unit_types.map(|_| Places::default());
    for unit in &world.units {
        places[unit.kind].insert(unit.at);
    }
    for unit in &world.units {
        let kind = world.unit_type(unit);
        let at = unit.at;
        if kind.road_to_edge == Percent::ALL && lands.reaches_edge(at) {
            faults.require(networks.reaches_edge(at), at, "a unit lacks its road to the edge");
        }
        for &(sought, _) in kind.road_to.iter().filter(|(_, chance)| *chance == Percent::ALL) {
            for other in places[sought].within(map, at, world.rules().roads.range) {
                let is_served = networks.joins(at, other) || !lands.joins(at, other);
                faults.require(is_served, at, "two units lack the road between them");
            }
        }
    }
}
