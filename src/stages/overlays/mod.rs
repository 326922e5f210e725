//! Overlays: forest, hills and resources on top of the terrain, laid one after another in the order of the preset.

mod patches;

use super::counts::{Board, Counter};
use super::site::{Sites, Surroundings};
use crate::hex::{Cell, Grid, with_image};
use crate::preset::rules::Base;
use crate::preset::{Overlay, OverlayId, Percent};
use crate::random::Stream;
use crate::world::Land;
use crate::world::layers::{LayerGrid, Layers};
use crate::world::overlays::{encode, stored_name};
use crate::{Result, Stage};

/// The world's layers, with the overlays of `stage` added.
pub(super) fn lay_overlays(surroundings: Surroundings<'_>, stage: Stage, stream: Stream) -> Result<Layers> {
    let land = surroundings.land;
    let overlays = land.rules.overlays.iter().filter(|(_, overlay)| overlay.stage == stage);
    let sites = Sites::new(surroundings, overlays.clone().filter_map(|(_, overlay)| overlay.site.as_ref()));
    let mut layers = land.layers.clone();
    for name in land.rules.overlay_layers().into_iter().map(stored_name) {
        if layers.bytes_mut(&name).is_none() {
            layers.set(name, LayerGrid::U8(Grid::filled(land.map, 0)));
        }
    }
    for (id, overlay) in overlays {
        // A stream by name, so that adding an overlay moves none in another layer.
        let stream = stream.named(&overlay.name);
        let mut board = OverlayBoard { id, overlay, land, sites: &sites, layers: &mut layers };
        let mut counter = Counter::new(land.rules, &overlay.count, stream);
        counter.place_near_starts(surroundings.centers, &mut board)?;
        counter.place_total(&mut board)?;
        if overlay.count.total.is_none() {
            let originals = land.map.interior().filter(|&cell| land.rules.original(cell) == cell);
            let candidates = originals.filter_map(|cell| board.candidate(cell)).collect();
            for cell in patches::choose(land.map, overlay, candidates, stream) {
                board.set(cell, Some(id));
            }
        }
    }
    Ok(layers)
}

/// A cell on which an overlay may lie. In a symmetric world it stands for its images too.
struct Candidate {
    cell: Cell,
    base: Base,
    /// What `on` gives that base.
    share: Percent,
    /// What its site gives the cell, which is above 0.
    weight: f64,
    /// Whether the overlay's layer is still empty there.
    is_free: bool,
    /// Scratch space for `patches`, which sorts the candidates twice.
    sort_key: u64,
}

/// The world, as a place for one overlay.
struct OverlayBoard<'a, 'w> {
    id: OverlayId,
    overlay: &'w Overlay,
    land: Land<'w>,
    sites: &'a Sites<'w>,
    /// With the overlays that have been laid so far, which those of `land` lack.
    layers: &'a mut Layers,
}

impl OverlayBoard<'_, '_> {
    fn candidate(&self, cell: Cell) -> Option<Candidate> {
        let Self { overlay, land, .. } = *self;
        let cell = land.rules.original(cell);
        if !overlay.claim.altitude.contains(&land.altitude[cell])
            || !overlay.claim.wetness.contains(&land.wetness[cell])
        {
            return None;
        }
        let present = self.layers.overlays_at(cell);
        let (base, share) = overlay.base(land.terrain[cell], &present)?;
        let weight = self.sites.weight(overlay.site.as_ref(), cell);
        let is_free = present.iter().all(|&other| land.rules.overlays[other].layer != overlay.layer);
        (weight > 0.0).then_some(Candidate { cell, base, share, weight, is_free, sort_key: 0 })
    }

    fn set(&mut self, cell: Cell, overlay: Option<OverlayId>) {
        let grid = self.layers.bytes_mut(&stored_name(&self.overlay.layer)).expect("every layer is made at the start");
        for image in with_image(self.land.rules.symmetry, cell) {
            grid[image] = encode(overlay);
        }
    }
}

impl Board for OverlayBoard<'_, '_> {
    const KEYS: &'static str = "`on`, `site`, `altitude` or `wetness`";

    fn weight(&self, cell: Cell) -> f64 {
        self.candidate(cell).map_or(0.0, |candidate| candidate.share.number() * candidate.weight)
    }

    fn put(&mut self, cell: Cell) -> Result<bool> {
        let is_free = self.candidate(cell).is_some_and(|candidate| candidate.is_free);
        if is_free {
            self.set(cell, Some(self.id));
        }
        Ok(is_free)
    }

    fn take_back(&mut self, cell: Cell) {
        self.set(cell, None);
    }
}
