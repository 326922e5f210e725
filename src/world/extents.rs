//! The cells that each feature covers. A world stores only one cell of each.

use super::World;
use crate::hex::{Cell, Regions};
use crate::preset::schema::FeatureKind;

impl World {
    /// Calls `visit` with each feature's position and each of its cells. A bay or a peak has only the cell of its label.
    pub(crate) fn visit_features(&self, mut visit: impl FnMut(usize, Cell)) {
        for rule in &self.rules().features {
            let named = self.features.iter().enumerate().filter(|(_, feature)| feature.kind == rule.name);
            if matches!(rule.kind, FeatureKind::Patch | FeatureKind::Land | FeatureKind::Water) {
                let regions = Regions::find(self.map(), &self.terrain, |terrain| rule.terrain[terrain]);
                let mut owners = vec![None; regions.regions().len()];
                named.for_each(|(position, feature)| {
                    regions.region_at(feature.at).into_iter().for_each(|region| owners[region] = Some(position))
                });
                for run in regions.runs() {
                    owners[run.region]
                        .into_iter()
                        .for_each(|position| run.cells().for_each(|cell| visit(position, cell)));
                }
                continue;
            }
            for (position, feature) in named {
                let path = feature.river.map_or(&[][..], |river| &self.rivers[river].path);
                let banks = path
                    .windows(2)
                    .filter_map(|step| Some(step[0].side(self.map(), step[0].exit_to(self.map(), step[1])?)));
                let mut cells: Vec<Cell> =
                    banks.flat_map(|(cell, side)| [cell, self.map().step(cell, side)]).chain([feature.at]).collect();
                cells.sort_unstable();
                cells.dedup();
                cells.into_iter().for_each(|cell| visit(position, cell));
            }
        }
    }
}
