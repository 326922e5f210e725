use super::layers::Layers;
use crate::hex::{Cell, Grid, Map};
use crate::preset::rules::{Level, Rules};
use crate::preset::{Terrain, TerrainId};

/// The terrain and the two fields beneath it: what most stages read of a world.
#[derive(Clone, Copy)]
pub(crate) struct Land<'w> {
    pub rules: &'w Rules,
    pub map: Map,
    pub terrain: &'w Grid<TerrainId>,
    pub altitude: &'w Grid<Level>,
    pub wetness: &'w Grid<Level>,
    /// For the overlays.
    pub layers: &'w Layers,
}

impl<'w> Land<'w> {
    #[inline]
    pub fn terrain_at(self, cell: Cell) -> &'w Terrain {
        &self.rules.terrains[self.terrain[cell]]
    }

    #[inline]
    pub fn is_liquid(self, cell: Cell) -> bool {
        self.terrain_at(cell).liquid
    }
}
