//! The cells that each feature covers. A world stores only one cell of each.

use super::{Feature, Land, River, World};
use crate::hex::{Cell, Map};
use crate::preset::rules::FeatureRule;
use crate::preset::schema::FeatureKind;

impl World {
    /// Calls `visit` with each feature's position and each of its cells.
    pub(crate) fn visit_features(&self, mut visit: impl FnMut(usize, Cell)) {
        if let Some(handout) = &self.handout {
            for &(position, cell) in &handout.feature_cells {
                visit(position, cell);
            }
            return;
        }
        for rule in &self.rules().features {
            visit_kind(self.land(), &self.rivers, &self.features, rule, &mut visit);
        }
    }
}

/// The same for the features that one rule found.
/// A river has its banks, and a bay or a peak only the cell of its label.
pub(crate) fn visit_kind(
    land: Land<'_>,
    rivers: &[River],
    features: &[Feature],
    rule: &FeatureRule,
    mut visit: impl FnMut(usize, Cell),
) {
    let found = features.iter().enumerate().filter(|(_, feature)| feature.kind == rule.name);
    if !matches!(rule.kind, FeatureKind::Patch | FeatureKind::Land | FeatureKind::Water) {
        for (position, feature) in found {
            let mut cells: Vec<Cell> = feature.rivers().flat_map(|river| banks(land.map, &rivers[river])).collect();
            cells.push(feature.at);
            cells.sort_unstable();
            cells.dedup();
            for cell in cells {
                visit(position, cell);
            }
        }
        return;
    }
    let regions = land.regions(&|terrain| rule.terrain[terrain]);
    let mut feature_of_region = vec![None; regions.regions().len()];
    for (position, feature) in found {
        if let Some(region) = regions.region_at(feature.at) {
            feature_of_region[region] = Some(position);
        }
    }
    for run in regions.runs() {
        if let Some(position) = feature_of_region[run.region] {
            run.cells().for_each(|cell| visit(position, cell));
        }
    }
}

fn banks(map: Map, river: &River) -> Vec<Cell> {
    let mut cells = Vec::new();
    for step in river.path.windows(2) {
        if let Some(exit) = step[0].exit_to(map, step[1]) {
            let (cell, side) = step[0].side(map, exit);
            cells.extend([cell, map.step(cell, side)]);
        }
    }
    cells
}
