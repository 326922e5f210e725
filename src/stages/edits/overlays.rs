//! `paint` with an overlay, and `clear`.

use super::paint::STEPS_TO_PAINT;
use super::{Editor, Outcome};
use crate::Result;
use crate::hex::{Cell, with_image};
use crate::preset::OverlayId;

impl Editor<'_> {
    /// It overrules the overlay's shares and ranges, but not what it can lie on.
    pub(super) fn paint_overlay(&mut self, id: OverlayId, at: &[Cell], radius: u32) -> Result<Outcome> {
        let overlay = &self.rules.overlays[id];
        let mut cells = self.interior_within(at, radius)?;
        cells.retain(|&cell| {
            let mut staying = self.world.layers.overlays_at(cell);
            staying.retain(|&other| self.rules.overlays[other].layer != overlay.layer);
            overlay.base(self.world.terrain[cell], &staying).is_some()
        });
        if cells.is_empty() {
            return Ok(Outcome::Idle(format!("`{}` can lie on none of those cells; see its `on`", overlay.name)));
        }
        self.set_overlays(&overlay.layer, &cells, Some(id))
    }

    /// `overlays` are all of one layer.
    pub(super) fn clear(&mut self, overlays: &[OverlayId], at: &[Cell], radius: u32) -> Result<Outcome> {
        let layer = &self.rules.overlays[overlays[0]].layer;
        let mut cells = self.interior_within(at, radius)?;
        cells.retain(|&cell| self.world.overlay_in(layer, cell).is_some_and(|overlay| overlays.contains(&overlay)));
        if cells.is_empty() {
            return Ok(Outcome::Idle("none of those cells has such an overlay".into()));
        }
        self.set_overlays(layer, &cells, None)
    }

    fn interior_within(&self, centers: &[Cell], radius: u32) -> Result<Vec<Cell>> {
        let mut cells = indexmap::IndexSet::new();
        for cell in centers.iter().flat_map(|&center| self.rules.map.interior_disc(center, radius)) {
            self.spend(STEPS_TO_PAINT)?;
            cells.insert(cell);
        }
        Ok(cells.into_iter().collect())
    }

    /// Changes `cells` and their images. The overlays that lay on the old ones go, and units that must move do.
    fn set_overlays(&mut self, layer: &str, cells: &[Cell], overlay: Option<OverlayId>) -> Result<Outcome> {
        let symmetry = self.rules.symmetry;
        let cells: Vec<Cell> = cells.iter().flat_map(|&cell| with_image(symmetry, cell)).collect();
        for &cell in &cells {
            self.world.set_overlay(layer, cell, overlay);
            self.world.drop_unfit_overlays(cell);
        }
        let mut homeless = Vec::new();
        for cell in cells {
            homeless.extend(self.evict_unfit(cell, self.world.terrain_at(cell).liquid));
        }
        self.rehouse(homeless)?;
        Ok(Outcome::Done)
    }
}
