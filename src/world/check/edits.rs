//! The preset's edits have been made, and nothing passes for edited without them.

use rustc_hash::FxHashMap;

use super::Faults;
use crate::hex::{Cell, motions, with_image};
use crate::preset::TerrainId;
use crate::preset::rules::EditRule;
use crate::{Stage, World};

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    if world.rules().edits.is_empty() {
        refuse_marks(world, faults);
    }
    let Due { paint, centers } = Due::of(world);
    let unpainted = paint.into_iter().filter(|&(cell, terrain)| world.terrain[cell] != terrain);
    let first = unpainted.map(|(cell, _)| cell).min();
    faults.require(first.is_none(), first, "a cell lacks the terrain that an edit paints");
    for (side, due) in world.sides.iter().zip(centers) {
        faults.require(due.is_none_or(|due| due == side.center), side.center, "a side is not where an edit starts it");
    }
}

/// The other checks go easy on what is marked as edited, so the marks must be earned.
fn refuse_marks(world: &World, faults: &mut Faults) {
    let mut marked = Vec::new();
    marked.extend(world.units.iter().filter(|unit| unit.is_edited).map(|unit| unit.at));
    marked.extend(world.displaced.iter().map(|old| old.unit.at));
    marked.extend(world.sides.iter().filter(|side| side.moved_from.is_some()).map(|side| side.center));
    marked.extend(world.changes.iter().filter(|change| change.stage == Stage::Edits).map(|change| change.at));
    for cell in marked {
        faults.require(false, cell, "something is marked as edited, and the preset has no edits");
    }
}

/// What must hold once all the edits are made.
struct Due {
    paint: FxHashMap<Cell, TerrainId>,
    /// Of each side that an edit moves.
    centers: Vec<Option<Cell>>,
}

impl Due {
    fn of(world: &World) -> Self {
        let mut due = Self { paint: FxHashMap::default(), centers: vec![None; world.sides.len()] };
        for edit in &world.rules().edits {
            match edit {
                EditRule::Paint { terrain, at, radius } => due.paint(world, *terrain, at, *radius),
                EditRule::Start { side, at } if *side < world.sides.len() => due.move_side(world, *side, *at),
                _ => {}
            }
        }
        due
    }

    fn paint(&mut self, world: &World, terrain: TerrainId, centers: &[Cell], radius: u32) {
        for &center in centers {
            for cell in world.map().interior_disc(center, radius).chain([center]) {
                self.paint.extend(with_image(world.rules().symmetry, cell).map(|cell| (cell, terrain)));
            }
        }
    }

    fn move_side(&mut self, world: &World, side: usize, to: Cell) {
        let rules = world.rules();
        let radius = rules.countries.as_ref().map_or(0, |countries| countries.radius);
        let images = motions(rules.symmetry).map(|motion| (motion.side(side), motion.cell(to)));
        for (side, center) in [(side, to)].into_iter().chain(images) {
            if let Some(due) = self.centers.get_mut(side) {
                *due = Some(center);
            }
            // Its units may need other terrain there.
            for cell in world.map().interior_disc(center, radius) {
                self.paint.remove(&cell);
            }
        }
    }
}
