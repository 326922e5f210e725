//! What each step of a road costs.

use std::num::NonZeroU16;

use super::Catalogs;
use super::ids::{OverlayId, PerTerrain, TerrainId};
use super::overlays::OverlayWeights;
use super::place::Place;
use super::terrain::Terrain;
use crate::preset::schema::{ByName, Percent, RoadSettings};

/// The cost of a step with the best weight in the preset.
pub(crate) const STEP_COST: u32 = 16;
/// No step costs more than this many of the best, which bounds the sums.
const WORST_STEP: u64 = 200;

#[derive(Debug)]
pub(crate) struct RoadRules {
    pub range: u32,
    pub edge_to_edge: Percent,
    /// In hundredths.
    pub detour: u32,
    pub bridge_cost: u32,
    /// By the terrain left, then the terrain entered.
    pub weights: PerTerrain<PerTerrain<Percent>>,
    costs: PerTerrain<PerTerrain<Option<u32>>>,
    /// By the terrain left, the weights of the overlays entered.
    pub overlay_weights: PerTerrain<OverlayWeights>,
    /// The overlays that any row names, each with its lowest weight.
    pub overlays: OverlayWeights,
    overlay_costs: PerTerrain<Vec<(OverlayId, u32)>>,
    /// The same for a step and the step back, in one flat table since floods read it for every side of every cell.
    two_way_costs: Vec<Option<NonZeroU16>>,
}

impl RoadRules {
    pub(super) fn resolve(
        settings: &RoadSettings,
        catalogs: &Catalogs<'_>,
        terrains: &PerTerrain<Terrain>,
        place: &Place<'_>,
    ) -> Self {
        let routing = place.at("routing");
        let rows =
            settings.routing.iter().map(|(from, row)| (from.clone(), read_row(row, catalogs, &routing.at(from))));
        let rows = rows.collect();
        let rows = catalogs.terrains.lookup(&rows, &routing);
        let open_land =
            terrains.map(|terrain| if terrain.usable && !terrain.liquid { Percent::ALL } else { Percent::NONE });
        let weights = if settings.routing.is_empty() {
            terrains.map(|from| if from.liquid { terrains.map(|_| Percent::NONE) } else { open_land.clone() })
        } else {
            rows.map(|row| row.map_or_else(|| terrains.map(|_| Percent::NONE), |(weights, _)| weights.clone()))
        };
        let overlay_weights = rows.map(|row| row.map(|(_, weights)| weights.clone()).unwrap_or_default());
        let mut overlays: Vec<_> = overlay_weights.values().flat_map(|row| row.0.iter().copied()).collect();
        overlays.sort_by_key(|&(overlay, weight)| (overlay, weight));
        let all_weights =
            weights.values().flat_map(|row| row.values()).chain(overlays.iter().map(|(_, weight)| weight));
        let best = all_weights.max().map_or(0, |best| u64::from(best.parts()));
        overlays.dedup_by_key(|&mut (overlay, _)| overlay);
        overlays.sort_by_key(|&(_, weight)| weight);
        let cost = |weight: &Percent| {
            let cost = (u64::from(STEP_COST) * best).checked_div(weight.parts().into())?;
            Some(cost.min(u64::from(STEP_COST) * WORST_STEP) as u32)
        };
        let costs = weights.map(|row| row.map(cost));
        let overlay_costs = overlay_weights
            .map(|row| row.0.iter().filter_map(|(overlay, weight)| Some((*overlay, cost(weight)?))).collect());
        let two_way = |(a, b): (TerrainId, TerrainId)| NonZeroU16::new(costs[a][b]?.midpoint(costs[b][a]?) as u16);
        Self {
            two_way_costs: costs.ids().flat_map(|a| costs.ids().map(move |b| (a, b))).map(two_way).collect(),
            range: settings.range.unsigned(),
            edge_to_edge: settings.edge_to_edge,
            detour: (settings.detour.0 * 100.0).round() as u32,
            bridge_cost: (settings.bridge_cost.0 * f64::from(STEP_COST)).round() as u32,
            costs,
            weights,
            overlay_weights,
            overlays: OverlayWeights(overlays),
            overlay_costs,
        }
    }

    /// The cost of stepping from one terrain into another, unless that is forbidden.
    #[inline]
    pub fn cost(&self, from: TerrainId, into: TerrainId) -> Option<u32> {
        self.costs[from][into]
    }

    /// The same, into a cell that may have an overlay. That changes the cost of a step, but never whether it is allowed.
    #[inline]
    pub fn cost_with_overlay(&self, from: TerrainId, into: TerrainId, overlay: Option<OverlayId>) -> Option<u32> {
        let bare = self.cost(from, into)?;
        let Some(overlay) = overlay else { return Some(bare) };
        Some(self.overlay_costs[from].iter().find(|&&(named, _)| named == overlay).map_or(bare, |&(_, cost)| cost))
    }

    /// The mean cost of a step and the step back, if both are allowed.
    #[inline]
    pub fn two_way_cost(&self, a: TerrainId, b: TerrainId) -> Option<u32> {
        self.two_way_costs[a.index() * self.costs.len() + b.index()].map(|cost| cost.get().into())
    }

    pub fn dearest_step(&self) -> u32 {
        let into_overlays = self.overlay_costs.values().flatten().map(|&(_, cost)| cost);
        self.costs.values().flat_map(|row| row.values()).flatten().copied().chain(into_overlays).max().unwrap_or(0)
    }

    /// Whether a road that starts on `terrain` can come to a step that it could not take back.
    pub fn leads_one_way(&self, terrain: TerrainId) -> bool {
        let mut reached = vec![terrain];
        let mut visited = 0;
        while let Some(&from) = reached.get(visited) {
            for into in self.costs.ids().filter(|&into| self.cost(from, into).is_some()) {
                if self.cost(into, from).is_none() {
                    return true;
                }
                reached.extend((!reached.contains(&into)).then_some(into));
            }
            visited += 1;
        }
        false
    }

    /// Whether any step leads into `terrain`. A road can only start on one that none does.
    pub fn can_enter(&self, terrain: TerrainId) -> bool {
        self.costs.values().any(|row| row[terrain].is_some())
    }
}

/// One row of `routing`.
fn read_row(
    row: &ByName<Percent>,
    catalogs: &Catalogs<'_>,
    place: &Place<'_>,
) -> (PerTerrain<Percent>, OverlayWeights) {
    let (terrains, overlays) = catalogs.terrains_and_overlays(row, place);
    for &(overlay, _) in overlays.0.iter().filter(|(_, weight)| !weight.is_some()) {
        let name = &*catalogs.overlays.item(overlay).name;
        let help = "give it a small weight, such as 0.5, and roads will go round it wherever they can";
        place.at(name).report(format!("the overlay `{name}` can slow a road, but cannot bar it"), help);
    }
    (terrains, overlays)
}
