//! What each step of a route costs.

use super::Catalogs;
use super::ids::{OverlayId, PerTerrain, TerrainId};
use super::overlays::OverlayWeights;
use super::place::Place;
use super::terrain::Terrain;
use crate::preset::schema::{ByName, Medium, Percent, RouteSettings};
use crate::sorting::Sorting;

/// The cost of a step with the best weight in the preset.
pub(crate) const STEP_COST: u32 = 16;
/// Stands for the cost of a step that is forbidden.
pub(crate) const BARRED: u32 = u32::MAX;
/// No step costs more than this many of the best, which bounds the sums.
const WORST_STEP: u64 = 200;

#[derive(Debug)]
pub(crate) struct Routing {
    /// By the terrain left, then the terrain entered.
    pub weights: PerTerrain<PerTerrain<Percent>>,
    costs: PerTerrain<PerTerrain<Option<u32>>>,
    /// By the terrain left, the weights of the overlays entered.
    pub overlay_weights: PerTerrain<OverlayWeights>,
    /// The overlays that any row names, each with its lowest weight.
    pub overlays: OverlayWeights,
    overlay_costs: PerTerrain<Vec<(OverlayId, Option<u32>)>>,
    two_way_costs: PerTerrain<CostsByTerrain>,
}

/// It has room for any id, so that floods, which read it for every side of every cell, need not check their index.
pub(crate) type CostsByTerrain = [u32; 1 << u8::BITS];

impl Routing {
    /// Reads the `routing` of a route, which is written at `place`.
    #[inline(never)]
    pub(super) fn resolve(
        settings: &RouteSettings,
        catalogs: &Catalogs<'_>,
        terrains: &PerTerrain<Terrain>,
        place: &Place<'_>,
    ) -> Self {
        let mut rows = ByName::default();
        for (from, row) in &settings.routing {
            rows.insert(from.clone(), catalogs.terrains_and_overlays(row, &place.at(from)));
        }
        let rows = catalogs.terrains.lookup(&rows, place);
        let mut weights = if settings.routing.is_empty() {
            usual_weights(settings.over, terrains)
        } else {
            rows.map(|row| row.map_or_else(|| terrains.map(|_| Percent::NONE), |(weights, _)| weights.clone()))
        };
        if settings.over != Medium::Land {
            refuse_dry_terrain(settings, catalogs, terrains, place);
            weights = kept_to_water(&weights, terrains);
        }
        let overlay_weights = rows.map(|row| row.map(|(_, weights)| weights.clone()).unwrap_or_default());
        let mut overlays: Vec<_> = overlay_weights.values().flat_map(|row| row.0.iter().copied()).collect();
        overlays.order_by_key(|&(overlay, weight)| (overlay, weight));
        let all_weights =
            weights.values().flat_map(|row| row.values()).chain(overlays.iter().map(|(_, weight)| weight));
        let best = all_weights.max().map_or(0, |best| u64::from(best.parts()));
        overlays.dedup_by_key(|&mut (overlay, _)| overlay);
        overlays.order_by_key(|&(_, weight)| weight);
        let cost = |weight: &Percent| {
            let cost = (u64::from(STEP_COST) * best).checked_div(weight.parts().into())?;
            Some(cost.min(u64::from(STEP_COST) * WORST_STEP) as u32)
        };
        let costs = weights.map(|row| row.map(cost));
        let overlay_costs =
            overlay_weights.map(|row| row.0.iter().map(|(overlay, weight)| (*overlay, cost(weight))).collect());
        Self {
            two_way_costs: costs.ids().map(|from| mean_costs(&costs, from)).collect(),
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

    /// The same, into a cell that may have an overlay. That can bar a step, but cannot allow one.
    #[inline]
    pub fn cost_with_overlay(&self, from: TerrainId, into: TerrainId, overlay: Option<OverlayId>) -> Option<u32> {
        let bare = self.cost(from, into)?;
        let Some(overlay) = overlay else { return Some(bare) };
        self.overlay_costs[from].iter().find(|&&(named, _)| named == overlay).map_or(Some(bare), |&(_, cost)| cost)
    }

    /// For each terrain, the mean cost of a step into it and the step back. It is [`BARRED`] if either is.
    #[inline]
    pub fn two_way_costs(&self, from: TerrainId) -> &CostsByTerrain {
        &self.two_way_costs[from]
    }

    pub fn dearest_step(&self) -> u32 {
        let into_overlays = self.overlay_costs.values().flatten().filter_map(|&(_, cost)| cost);
        self.costs.values().flat_map(|row| row.values()).flatten().copied().chain(into_overlays).max().unwrap_or(0)
    }

    /// Whether a road that starts on `terrain` may come to a step that it could not take back.
    pub fn leads_one_way(&self, terrain: TerrainId) -> bool {
        if self.overlays.0.iter().any(|(_, weight)| !weight.is_some()) {
            return true;
        }
        let mut reached = vec![terrain];
        let mut visited = 0;
        while let Some(&from) = reached.get(visited) {
            for into in self.costs.ids().filter(|&into| self.cost(from, into).is_some()) {
                if self.cost(into, from).is_none() {
                    return true;
                }
                if !reached.contains(&into) {
                    reached.push(into);
                }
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

fn mean_costs(costs: &PerTerrain<PerTerrain<Option<u32>>>, from: TerrainId) -> CostsByTerrain {
    let mut means = [BARRED; _];
    for into in costs.ids() {
        if let (Some(there), Some(back)) = (costs[from][into], costs[into][from]) {
            means[into.index()] = there.midpoint(back);
        }
    }
    means
}

type Weights = PerTerrain<PerTerrain<Percent>>;

/// For a route that has no `routing`.
fn usual_weights(over: Medium, terrains: &PerTerrain<Terrain>) -> Weights {
    terrains.map(|from| {
        terrains.map(|into| {
            let is_open = over != Medium::Land || (!from.liquid && !into.liquid && into.usable);
            if is_open { Percent::ALL } else { Percent::NONE }
        })
    })
}

/// Leaves only the steps between two waters that are allowed both ways.
fn kept_to_water(weights: &Weights, terrains: &PerTerrain<Terrain>) -> Weights {
    let mut kept = weights.clone();
    for from in terrains.ids() {
        for into in terrains.ids() {
            if !terrains[from].liquid || !terrains[into].liquid || !weights[into][from].is_some() {
                kept[from][into] = Percent::NONE;
            }
        }
    }
    kept
}

/// `*` and groups may take in dry terrain, but to name one is a mistake.
fn refuse_dry_terrain(
    settings: &RouteSettings,
    catalogs: &Catalogs<'_>,
    terrains: &PerTerrain<Terrain>,
    place: &Place<'_>,
) {
    for (from, row) in &settings.routing {
        for (name, weight) in row.iter().filter(|(name, _)| catalogs.terrains.has(name)) {
            let is_dry = catalogs.terrains.find(name, place).is_some_and(|terrain| !terrains[terrain].liquid);
            if is_dry && weight.is_some() {
                let message = format!("`{}` keeps to water, and `{name}` is not liquid", &*settings.name);
                place.at(from).at(name).report_key(message, "delete it; a port on any shore can be reached");
            }
        }
    }
}
