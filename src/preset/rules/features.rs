//! Which parts of the land get names.

use std::ops::RangeInclusive;

use super::Catalogs;
use super::grammar::{Grammar, NamerId};
use super::ids::PerTerrain;
use super::place::Place;
use super::terrain::Terrain;
use crate::preset::schema::{FeatureKind, FeatureSettings};

#[derive(Debug)]
pub(crate) struct FeatureRule {
    pub name: String,
    pub kind: FeatureKind,
    /// The terrains that it is made of, or stands on.
    pub terrain: PerTerrain<bool>,
    pub size: RangeInclusive<u32>,
    pub enclosed: bool,
    pub namer: NamerId,
}

impl FeatureRule {
    /// How far round a peak is searched for a higher cell.
    pub const MAX_PEAK_SIZE: u32 = 32;

    #[inline(never)]
    pub(super) fn resolve(
        item: &FeatureSettings,
        catalogs: &Catalogs<'_>,
        terrains: &PerTerrain<Terrain>,
        grammar: &Grammar,
        place: &Place<'_>,
    ) -> Option<Self> {
        let listed = catalogs.terrains.set(&item.terrain, &place.at("terrain"));
        let terrain = match (item.find, item.terrain.is_empty()) {
            (FeatureKind::Patch, true) => {
                let help = "list its terrain, or set `find` to land, water, bay, peak or river";
                place.report(format!("`{}` is a patch of no terrain", place.path()), help);
                listed
            }
            (FeatureKind::Water | FeatureKind::Bay, true) => terrains.map(|terrain| terrain.liquid),
            (_, true) => terrains.map(|terrain| !terrain.liquid),
            (FeatureKind::Patch | FeatureKind::Peak, false) => listed,
            (_, false) => {
                place.at("terrain").report_key("only a patch or a peak takes `terrain`", "delete it, or change `find`");
                listed
            }
        };
        let largest = if item.find == FeatureKind::Peak { Self::MAX_PEAK_SIZE } else { u32::MAX };
        let size = item.min_size.unsigned().max(1)..=item.max_size.map_or(largest, |max| max.unsigned().min(largest));
        if size.is_empty() {
            let message = format!("`{}.min_size` is above the largest size, {}", place.path(), size.end());
            place.at("min_size").report(message, "lower it");
        }
        let (namer, key) = if item.namer.is_empty() { (&item.name, "name") } else { (&item.namer, "namer") };
        let namer = grammar.find(namer, &place.at(key))?;
        Some(Self { name: item.name.0.clone(), kind: item.find, terrain, size, enclosed: item.enclosed, namer })
    }
}
