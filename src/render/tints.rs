//! The colors of ground that lies under overlays.

use indexmap::IndexSet;

use super::View;
use super::theme::Theme;
use crate::World;
use crate::hex::Grid;
use crate::preset::schema::Mark;
use crate::preset::{Color, Overlay, OverlayId, TerrainId};

/// A palette has room for no more, beside its lines and sides.
const MOST_COLORS: usize = 200;

/// Each color that overlays give the ground of a world.
pub(super) struct Tints {
    /// For each cell, 0 if its ground is bare, or else a position in `colors` plus 1.
    pub classes: Grid<u8>,
    /// With whether the ground is liquid.
    pub colors: Vec<(Color, bool)>,
}

impl Tints {
    /// `None` if no ground is tinted.
    pub fn of(world: &World, theme: &Theme, view: View) -> Option<Self> {
        if view == View::Political || world.preset.overlays().iter().all(|overlay| overlay.badge.is_some()) {
            return None;
        }
        let room = MOST_COLORS.saturating_sub(world.preset.terrains().len());
        let mut colors = IndexSet::new();
        let mut classes = Grid::filled(world.map(), 0);
        for cell in world.map().interior() {
            let terrain = world.terrain[cell];
            let color = tinted_ground(world, theme, terrain, &world.layers.overlays_at(cell));
            let entry = (color, world.terrain_at(cell).liquid);
            if color != theme.grounds[terrain] && (colors.len() < room || colors.contains(&entry)) {
                classes[cell] = colors.insert_full(entry).0 as u8 + 1;
            }
        }
        Some(Self { classes, colors: colors.into_iter().collect() })
    }
}

/// The color of `terrain` under `overlays`.
pub(super) fn tinted_ground(world: &World, theme: &Theme, terrain: TerrainId, overlays: &[OverlayId]) -> Color {
    let is_liquid = world.rules().terrains[terrain].liquid;
    let mut color = theme.grounds[terrain];
    for overlay in overlays.iter().map(|&id| &world.rules().overlays[id]).filter(|overlay| overlay.badge.is_none()) {
        color = color.mix(theme.ground(overlay.color, is_liquid, View::Map), strength(overlay));
    }
    color
}

/// How much of an overlay's color the ground takes on. Relief only shades it, so that its terrain can still be told.
pub(super) fn strength(overlay: &Overlay) -> f32 {
    if matches!(overlay.mark, Mark::Hills | Mark::Rocks) { 0.25 } else { 0.6 }
}
