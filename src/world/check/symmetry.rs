use rustc_hash::FxHashMap;

use super::Faults;
use crate::World;

pub(super) fn check(world: &World, faults: &mut Faults) {
    let Some(symmetry) = world.rules().symmetry else { return };
    let lines = || {
        [&*world.river_sides, &*world.road_sides].into_iter().chain(world.borders.values()).chain(world.links.values())
    };
    for (cell, image) in world.map().cells().map(|cell| (cell, symmetry.image(cell))) {
        let is_same = world.terrain[cell] == world.terrain[image] && world.elevation[cell] == world.elevation[image];
        faults.require(is_same, cell, "the terrain is not symmetric");
        faults.require(
            world.country[cell].map(|side| side.rival()) == world.country[image],
            cell,
            "the countries are not symmetric",
        );
        let is_same =
            lines().all(|sides| sides[cell].iter().all(|side| sides[image].contains(symmetry.image_of_side(side))));
        faults.require(is_same, cell, "a river, road, border or link is not symmetric");
    }
    let mut counts: FxHashMap<_, usize> = FxHashMap::default();
    world.units.iter().for_each(|unit| *counts.entry((unit.kind, unit.at, unit.side)).or_default() += 1);
    for unit in &world.units {
        let twins = counts.get(&(unit.kind, symmetry.image(unit.at), unit.side.map(|side| side.rival())));
        faults.require(twins == counts.get(&(unit.kind, unit.at, unit.side)), unit.at, "the units are not symmetric");
    }
}
