use rustc_hash::FxHashMap;

use super::Faults;
use crate::hex::{Cell, motions, with_image};
use crate::preset::rules::EditRule;
use crate::{Stage, World};

pub(super) fn check(world: &World, faults: &mut Faults) {
    let rules = world.rules();
    // The other checks go easy on what is marked as edited, so the marks must be earned.
    let marked_units =
        world.units.iter().filter(|unit| unit.is_edited).chain(world.displaced.iter().map(|old| &old.unit));
    let moved_sides = world.sides.iter().filter(|side| side.moved_from.is_some()).map(|side| side.center);
    let painted = world.changes.iter().filter(|change| change.stage == Stage::Edits).map(|change| change.at);
    for cell in marked_units.map(|unit| unit.at).chain(moved_sides).chain(painted) {
        faults.require(!rules.edits.is_empty(), cell, "something is marked as edited, and the preset has no edits");
    }

    let mut paint = FxHashMap::default();
    let mut centers: Vec<Option<Cell>> = vec![None; world.sides.len()];
    for edit in &rules.edits {
        match edit {
            EditRule::Paint { terrain, at, radius } => {
                let discs = at.iter().flat_map(|&center| world.map().interior_disc(center, *radius));
                let cells = discs.chain(at.iter().copied()).flat_map(|cell| with_image(rules.symmetry, cell));
                paint.extend(cells.map(|cell| (cell, *terrain)));
            }
            EditRule::Start { side, at } if *side < centers.len() => {
                let images = motions(rules.symmetry).map(|motion| (motion.side(*side), motion.cell(*at)));
                for (side, center) in [(*side, *at)].into_iter().chain(images) {
                    if let Some(due) = centers.get_mut(side) {
                        *due = Some(center);
                    }
                    // Its units may need other terrain there.
                    let radius = rules.countries.as_ref().map_or(0, |countries| countries.radius);
                    for cell in world.map().interior_disc(center, radius) {
                        paint.remove(&cell);
                    }
                }
            }
            _ => {}
        }
    }
    let unpainted =
        paint.into_iter().filter(|&(cell, terrain)| world.terrain[cell] != terrain).map(|(cell, _)| cell).min();
    faults.require(unpainted.is_none(), unpainted, "a cell lacks the terrain that an edit paints");
    for (side, due) in world.sides.iter().zip(centers) {
        faults.require(due.is_none_or(|due| due == side.center), side.center, "a side is not where an edit starts it");
    }
}
