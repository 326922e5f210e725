//! In a symmetric world, all that bears on play is the same at a cell and at its images.

use rustc_hash::FxHashMap;

use super::Faults;
use crate::World;
use crate::hex::{Motion, motions};

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    for motion in motions(world.rules().symmetry) {
        check_cells(world, motion, faults);
        check_units(world, motion, faults);
    }
}

fn check_cells(world: &World, motion: Motion, faults: &mut Faults) {
    let mut lines = vec![&*world.river_sides, &*world.road_sides];
    lines.extend(world.borders.values());
    lines.extend(world.links.values());
    for cell in world.map().cells() {
        let image = motion.cell(cell);
        let is_same = world.terrain[cell] == world.terrain[image] && world.elevation[cell] == world.elevation[image];
        faults.require(is_same, cell, "the terrain is not symmetric");
        let rival = world.country[cell].map(|side| side.image(motion));
        faults.require(world.country[image] == rival, cell, "the countries are not symmetric");
        let is_same =
            lines.iter().all(|sides| sides[cell].iter().all(|side| sides[image].contains(motion.direction(side))));
        faults.require(is_same, cell, "a river, road, border or link is not symmetric");
    }
}

fn check_units(world: &World, motion: Motion, faults: &mut Faults) {
    let mut counts: FxHashMap<_, usize> = FxHashMap::default();
    for unit in &world.units {
        *counts.entry((unit.kind, unit.at, unit.side)).or_default() += 1;
    }
    for unit in &world.units {
        let alike = counts.get(&(unit.kind, unit.at, unit.side));
        let twins = counts.get(&(unit.kind, motion.cell(unit.at), unit.side.map(|side| side.image(motion))));
        faults.require(twins == alike, unit.at, "the units are not symmetric");
    }
}
