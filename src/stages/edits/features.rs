//! Finds the features of painted land again. A forest that has grown or shrunk keeps its name, and a new one gets one.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Editor;
use crate::hex::Grid;
use crate::preset::rules::FeatureRule;
use crate::preset::schema::FeatureKind;
use crate::sorting::Sorting;
use crate::stages::features::find_features;
use crate::world::{Feature, extents};
use crate::{Result, World};

/// A bay has only the cell of its label. One whose label has moved no farther than this is the same bay.
const BAY_DRIFT: u32 = 2;

impl Editor<'_> {
    pub(super) fn refresh_features(&mut self) -> Result<()> {
        let Some(before) = self.before_paint.take() else { return Ok(()) };
        let found = find_features(self.world.land(), &self.world.rivers);
        let mut features: Vec<Feature> = found.iter().map(|found| found.named(self.rules, String::new())).collect();
        let mut is_passed_on = vec![false; before.features.len()];
        for rule in &self.rules.features {
            self.spend_a_pass()?;
            for (old, new) in overlaps(&before, &self.world, &features, rule) {
                if !is_passed_on[old] && features[new].name.is_empty() {
                    is_passed_on[old] = true;
                    features[new].name.clone_from(&before.features[old].name);
                }
            }
        }
        let mut names = self.name_giver();
        for (feature, found) in features.iter_mut().zip(found) {
            if feature.name.is_empty() {
                *feature = names.feature(found, self.stream);
            }
        }
        self.world.features = features.into();
        Ok(())
    }
}

/// Each feature of `before` and each of `features` that share cells, by position. Those that share most come first.
fn overlaps(before: &World, now: &World, features: &[Feature], rule: &FeatureRule) -> Vec<(usize, usize)> {
    let map = now.map();
    let margin = if rule.kind == FeatureKind::Bay { BAY_DRIFT } else { 0 };
    let mut old_features: Grid<Option<u32>> = Grid::filled(map, None);
    extents::visit_kind(before.land(), &before.rivers, &before.features, rule, |old, cell| {
        for near in map.disc(cell, margin) {
            old_features[near] = Some(old as u32);
        }
    });
    let mut shared: FxHashMap<(usize, usize), usize> = FxHashMap::default();
    extents::visit_kind(now.land(), &now.rivers, features, rule, |new, cell| {
        if let Some(old) = old_features[cell] {
            *shared.entry((old as usize, new)).or_default() += 1;
        }
    });
    // Rivers share banks and bays their margins, so one that is just as it was could lose its cells to a neighbour.
    let mut old_labels = FxHashMap::default();
    for (old, feature) in before.features.iter().enumerate() {
        if feature.kind == rule.name {
            old_labels.insert((feature.at, feature.size), old);
        }
    }
    for (new, feature) in features.iter().enumerate() {
        if feature.kind == rule.name
            && let Some(&old) = old_labels.get(&(feature.at, feature.size))
        {
            shared.insert((old, new), usize::MAX);
        }
    }
    let mut pairs: Vec<_> = shared.into_iter().collect();
    pairs.order_by_key(|&(pair, cells)| (Reverse(cells), pair));
    pairs.into_iter().map(|(pair, _)| pair).collect()
}
