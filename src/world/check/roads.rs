use rustc_hash::FxHashSet;

use super::Faults;
use crate::World;
use crate::hex::{Cell, Nearby, Networks};
use crate::preset::Percent;

pub(super) fn check(world: &World, faults: &mut Faults) {
    let (map, roads, routing) = (world.map(), &world.road_sides, &world.rules().roads);
    faults.require_mutual(world, roads, "road");
    let occupied: FxHashSet<Cell> = world.units.iter().map(|unit| unit.at).collect();
    for cell in map.cells().filter(|&cell| !roads[cell].is_empty()) {
        faults.require(map.is_interior(cell), cell, "a road lies on the rim");
        faults.require(
            roads[cell].len() > 1 || occupied.contains(&cell) || map.is_edge(cell),
            cell,
            "a road stops in open country",
        );
        for next in roads[cell].iter().filter_map(|side| map.neighbor(cell, side)) {
            let (here, there) = (world.terrain[cell], world.terrain[next]);
            faults.require(
                routing.cost(here, there).or(routing.cost(there, here)).is_some(),
                cell,
                "a road takes a forbidden step",
            );
        }
    }
    check_certain_roads(world, faults);
}

/// Roads with a chance of 100% are known to be wanted, so they must exist wherever the terrain allows.
fn check_certain_roads(world: &World, faults: &mut Faults) {
    let (map, rules) = (world.map(), world.rules());
    let lands =
        Networks::of(map, |cell, _, next| rules.roads.two_way_cost(world.terrain[cell], world.terrain[next]).is_some());
    let networks = Networks::of(map, |cell, side, _| world.road_sides[cell].contains(side));
    let mut sought = rules.unit_types.map(|_| None);
    for &(kind, _) in
        rules.unit_types.values().flat_map(|kind| &kind.road_to).filter(|(_, chance)| *chance == Percent::ALL)
    {
        sought[kind] = Some(Nearby::new(map, rules.roads.range));
    }
    world.units.iter().for_each(|unit| sought[unit.kind].iter_mut().for_each(|units| units.insert(unit.at, unit.at)));
    for unit in &world.units {
        let (kind, at) = (world.unit_type(unit), unit.at);
        let lacks_road = kind.road_to_edge == Percent::ALL && lands.reaches_edge(at) && !networks.reaches_edge(at);
        faults.require(!lacks_road, at, "a unit lacks its road to the edge");
        let certain = kind
            .road_to
            .iter()
            .filter(|(_, chance)| *chance == Percent::ALL)
            .filter_map(|(other, _)| sought[*other].as_ref());
        for (_, other) in certain.flat_map(|units| units.around(at)) {
            faults.require(
                networks.joins(at, other) || !lands.joins(at, other),
                at,
                "two units lack the road between them",
            );
        }
    }
}
