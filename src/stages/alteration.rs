//! How a stage after the first changes terrain: it returns its changes, and they are all listed in the world.

use std::borrow::Cow;

use crate::hex::{Cell, Grid, with_image};
use crate::preset::TerrainId;
use crate::world::{Change, Land};
use crate::{Stage, World};

/// One cell that a stage turns into another terrain.
#[derive(Clone, Debug)]
pub(super) struct Alteration {
    pub at: Cell,
    pub to: TerrainId,
    pub why: String,
}

/// Land that a stage is changing. The stage sees its own changes at once.
pub(super) struct AlteredLand<'w> {
    before: Land<'w>,
    terrain: Cow<'w, Grid<TerrainId>>,
    alterations: Vec<Alteration>,
}

impl<'w> AlteredLand<'w> {
    pub fn new(land: Land<'w>) -> Self {
        Self { before: land, terrain: Cow::Borrowed(land.terrain), alterations: Vec::new() }
    }

    /// The land as it is now.
    #[inline]
    pub fn now(&self) -> Land<'_> {
        Land { terrain: &self.terrain, ..self.before }
    }

    /// Changes a cell, and its image in a symmetric world.
    pub fn alter(&mut self, at: Cell, to: TerrainId, why: &str) {
        for at in with_image(self.before.rules.symmetry, at) {
            self.terrain.to_mut()[at] = to;
            self.alterations.push(Alteration { at, to, why: why.to_owned() });
        }
    }

    pub fn into_alterations(self) -> Vec<Alteration> {
        self.alterations
    }
}

/// Makes the changes of `stage` in the world, and lists them. [`settle`](super::elevation::settle) must come after.
pub(super) fn apply(world: &mut World, stage: Stage, alterations: Vec<Alteration>) {
    let altered: Vec<Cell> = alterations.iter().map(|alteration| alteration.at).collect();
    for Alteration { at, to, why } in alterations {
        let from = std::mem::replace(&mut world.terrain.to_mut()[at], to);
        world.changes.to_mut().push(Change { at, from, why, stage });
        let terrains = &world.preset.rules().terrains;
        let height = terrains[to].elevation_in_place_of(&terrains[from], world.elevation[at]);
        world.elevation.to_mut()[at] = height;
    }
    for cell in altered {
        world.drop_unfit_overlays(cell);
    }
}
