//! A world as it stood after an earlier stage. Stages only add, and list what they alter, so it can be told afterwards.

use super::{Displaced, Shared, Unit, World};
use crate::Stage;
use crate::hex::Grid;
use crate::preset::TerrainId;

/// A unit as it stood before the edits.
#[derive(Clone, Copy)]
pub(crate) struct Unedited<'w> {
    pub unit: &'w Unit,
    /// Whether an edit has since moved or erased it.
    pub is_gone: bool,
}

/// The list of units before the edits: those of `units` that no edit put there, with the `displaced` back among them.
pub(crate) fn units_before_edits<'w>(units: &'w [Unit], displaced: &'w [Displaced]) -> Vec<Unedited<'w>> {
    let mut untouched = units.iter().filter(|unit| !unit.is_edited).map(|unit| Unedited { unit, is_gone: false });
    let mut list = Vec::with_capacity(units.len());
    for Displaced { position, unit } in displaced {
        let before = position.saturating_sub(list.len());
        list.extend(untouched.by_ref().take(before));
        list.push(Unedited { unit, is_gone: true });
    }
    list.extend(untouched);
    list
}

impl World {
    /// The terrain without the changes that stages after `stage` made.
    pub(crate) fn terrain_after(&self, stage: Stage) -> Shared<Grid<TerrainId>> {
        let mut terrain = self.terrain.clone();
        for change in self.changes.iter().rev().filter(|change| change.stage > stage) {
            terrain.to_mut()[change.at] = change.from;
        }
        terrain
    }

    /// The world with the terrain and the standing units that it had after `stage`.
    #[cfg(feature = "render")]
    pub(crate) fn after(&self, stage: Stage) -> Self {
        if stage >= Stage::Edits {
            return self.clone();
        }
        let units = units_before_edits(&self.units, &self.displaced).into_iter().map(|unedited| unedited.unit);
        let units: Vec<Unit> =
            units.filter(|unit| unit.origin.stage() <= stage && unit.inside.is_none()).cloned().collect();
        let mut earlier =
            Self { terrain: self.terrain_after(stage), units: units.into(), stocking: None, ..self.clone() };
        if stage < Stage::Provinces {
            earlier.provinces = Shared::default();
        }
        for cell in self.map().cells() {
            for overlay in self.layers.overlays_at(cell).into_iter().map(|overlay| &self.rules().overlays[overlay]) {
                if overlay.stage > stage {
                    earlier.set_overlay(&overlay.layer, cell, None);
                }
            }
        }
        earlier
    }
}
