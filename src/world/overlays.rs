//! The overlays of a world. Each of their layers is a named layer of bytes: 0 for none, or else an index plus 1.

use super::layers::{LayerGrid, Layers, OVERLAY};
use super::{Land, Tile, World};
use crate::hex::{Cell, Grid};
use crate::preset::rules::{Id, OverlayWeights};
use crate::preset::{Overlay, OverlayId, Percent, UnitType, UnitTypeId};

/// The name under which a world keeps the layer of overlays that a preset calls `layer`.
pub(crate) fn stored_name(layer: &str) -> String {
    format!("{OVERLAY}{layer}")
}

/// The byte that stands for an overlay, or for none.
pub(crate) fn encode(overlay: Option<OverlayId>) -> u8 {
    overlay.map_or(0, |overlay| overlay.index() as u8 + 1)
}

pub(crate) fn decode(byte: u8) -> Option<OverlayId> {
    usize::from(byte).checked_sub(1).map(OverlayId::from_index)
}

impl Layers {
    /// The overlays on `cell`, in the order of the preset.
    pub fn overlays_at(&self, cell: Cell) -> Vec<OverlayId> {
        let mut present = Vec::new();
        for (_, grid) in self.starting_with(OVERLAY) {
            if let LayerGrid::U8(grid) = &**grid {
                present.extend(decode(grid[cell]));
            }
        }
        present.sort_unstable();
        present
    }
}

impl Land<'_> {
    /// The overlays on `cell`, less those that have lost what they lay on, as when a stage has just altered it.
    pub fn overlays_at(self, cell: Cell) -> Vec<OverlayId> {
        let mut present = self.layers.overlays_at(cell);
        let mut kept = 0;
        while let Some(&overlay) = present.get(kept) {
            if self.rules.overlays[overlay].base(self.terrain[cell], &present[..kept]).is_some() {
                kept += 1;
            } else {
                present.remove(kept);
            }
        }
        present
    }

    /// The one of `weights` that counts on `cell`, if any does.
    #[inline]
    pub fn deciding_overlay(self, weights: &OverlayWeights, cell: Cell) -> Option<(OverlayId, Percent)> {
        if weights.is_empty() { None } else { weights.deciding(&self.overlays_at(cell)) }
    }

    /// The weight of `cell` as a place for a unit of this type to start.
    #[inline]
    pub fn favor(self, kind: &UnitType, cell: Cell) -> Percent {
        let of_overlay = self.deciding_overlay(&kind.favored_overlays, cell);
        of_overlay.map_or(kind.favored[self.terrain[cell]], |(_, weight)| weight)
    }
}

impl World {
    /// The overlay that `cell` has in `layer`.
    pub(crate) fn overlay_in(&self, layer: &str, cell: Cell) -> Option<OverlayId> {
        self.layers.overlays_at(cell).into_iter().find(|&overlay| self.rules().overlays[overlay].layer == layer)
    }

    /// Puts `overlay` on `cell`, or clears it in `layer`.
    pub(crate) fn set_overlay(&mut self, layer: &str, cell: Cell, overlay: Option<OverlayId>) {
        let name = stored_name(layer);
        if self.layers.bytes_mut(&name).is_none() {
            self.layers.set(&name, LayerGrid::U8(Grid::filled(self.map(), 0)));
        }
        self.layers.bytes_mut(&name).expect("it has just been made")[cell] = encode(overlay);
    }

    /// Takes from `cell` the overlays that keep a unit of this type from starting there.
    pub(crate) fn clear_overlays_for(&mut self, kind: UnitTypeId, cell: Cell) {
        let preset = self.preset.clone();
        let weights = &preset.rules().unit_types[kind].favored_overlays;
        while let Some((overlay, Percent::NONE)) = self.land().deciding_overlay(weights, cell) {
            self.set_overlay(&preset.rules().overlays[overlay].layer, cell, None);
            self.drop_unfit_overlays(cell);
        }
    }

    /// Takes from `cell` the overlays that can no longer lie there.
    pub(crate) fn drop_unfit_overlays(&mut self, cell: Cell) {
        let fit = self.land().overlays_at(cell);
        for overlay in self.layers.overlays_at(cell).into_iter().filter(|overlay| !fit.contains(overlay)) {
            let layer = self.rules().overlays[overlay].layer.clone();
            self.set_overlay(&layer, cell, None);
        }
    }
}

impl<'w> Tile<'w> {
    /// What lies on its terrain, in the order of the preset: at most one overlay of each layer.
    ///
    /// ```
    /// let preset = "extends = 'quest'\n[[overlay]]\nname = 'oasis'\non = { desert = 10 }";
    /// let world = hexsynth::generate(&hexsynth::Preset::from_toml(preset)?, 7)?;
    /// let tile = world.tiles().find(|tile| tile.has_overlay("oasis")).unwrap();
    /// assert_eq!(tile.terrain().name, "desert");
    /// assert_eq!(tile.overlay("cover"), tile.overlays().next());
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn overlays(self) -> impl Iterator<Item = &'w Overlay> {
        self.overlay_ids().map(move |overlay| &self.world.rules().overlays[overlay])
    }

    /// Its overlays, as indices.
    pub fn overlay_ids(self) -> impl Iterator<Item = OverlayId> {
        self.world.layers.overlays_at(self.cell()).into_iter()
    }

    /// Its overlay in the layer called `layer`.
    pub fn overlay(self, layer: &str) -> Option<&'w Overlay> {
        self.overlays().find(|overlay| overlay.layer == layer)
    }

    /// Whether it has the overlay called `name`.
    pub fn has_overlay(self, name: &str) -> bool {
        self.overlays().any(|overlay| overlay.name == name)
    }

    /// Its terrain and its overlays in words, such as `plains, hills, iron`.
    #[cfg(feature = "render")]
    pub(crate) fn ground_in_words(self) -> String {
        let overlays = self.overlays().map(|overlay| format!(", {}", overlay.name));
        self.terrain().name.clone() + &overlays.collect::<String>()
    }
}
