//! Overlays: forest, hills and resources on top of the terrain, laid one after another in the order of the preset.

mod patches;

use super::site::{Sites, Surroundings};
use crate::Stage;
use crate::hex::{Cell, Grid};
use crate::preset::rules::Base;
use crate::preset::{Overlay, Percent};
use crate::random::Stream;
use crate::world::Land;
use crate::world::layers::{LayerGrid, Layers};
use crate::world::overlays::{encode, stored_name};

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
}

/// The world's layers, with the overlays of `stage` added.
pub(super) fn lay_overlays(surroundings: Surroundings<'_>, stage: Stage, stream: Stream) -> Layers {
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
        let so_far = Land { layers: &layers, ..land };
        // A stream by name, so that adding an overlay moves none in another layer.
        let cells =
            patches::choose(land.map, overlay, candidates(so_far, &sites, overlay), stream.named(&overlay.name));
        let grid = layers.bytes_mut(&stored_name(&overlay.layer)).expect("every layer was made above");
        for cell in cells.into_iter().flat_map(|cell| crate::hex::with_image(land.rules.symmetry, cell)) {
            grid[cell] = encode(Some(id));
        }
    }
    layers
}

fn candidates(land: Land<'_>, sites: &Sites<'_>, overlay: &Overlay) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for cell in land.map.interior() {
        let terrain = land.terrain[cell];
        let may_fit = overlay.on_terrain[terrain].is_some() || !overlay.on_overlays.is_empty();
        let is_in_range = overlay.claim.altitude.contains(&land.altitude[cell])
            && overlay.claim.wetness.contains(&land.wetness[cell]);
        if !may_fit || !is_in_range || land.rules.original(cell) != cell {
            continue;
        }
        let present = land.layers.overlays_at(cell);
        let Some((base, share)) = overlay.base(terrain, &present) else { continue };
        let weight = sites.weight(overlay.site.as_ref(), cell);
        if weight > 0.0 {
            let is_free = present.iter().all(|&other| land.rules.overlays[other].layer != overlay.layer);
            candidates.push(Candidate { cell, base, share, weight, is_free });
        }
    }
    candidates
}
