//! Climate zones: which terrain goes where in each band of temperature.

use std::ops::Range;

use super::classifier::{Claim, Classifier, Level, cut_into_bands};
use super::ids::{PerTerrain, TerrainId};

/// In degrees Celsius. Every temperature lies within this.
pub(super) const ANY_TEMPERATURE: Range<i32> = i32::MIN..i32::MAX;

#[derive(Debug)]
pub(crate) struct Zones {
    /// From cold to hot. Without climate there is one.
    zones: Vec<Zone>,
    /// The position of the one with the mean temperature.
    temperate: usize,
}

#[derive(Debug)]
struct Zone {
    temperatures: Range<i32>,
    classifier: Classifier,
}

impl Zones {
    /// The zones that `temperatures` cut, or the coldest in which `claims` leave gaps, with those gaps.
    pub(super) fn new(
        claims: &PerTerrain<Claim>,
        temperatures: &PerTerrain<Range<i32>>,
        mean: i32,
        fallback: Option<TerrainId>,
    ) -> Result<Self, (Range<i32>, Vec<Claim>)> {
        let mut zones = Vec::new();
        for band in bands(temperatures) {
            let mut claims = claims.clone();
            for (terrain, range) in temperatures.iter() {
                if !range.contains(&band.start) {
                    claims[terrain] = Claim { altitude: 0..0, wetness: 0..0 };
                }
            }
            match Classifier::new(&claims, fallback) {
                Ok(classifier) => zones.push(Zone { temperatures: band, classifier }),
                Err(gaps) => return Err((band, gaps)),
            }
        }
        Ok(Self { temperate: zones.partition_point(|zone| zone.temperatures.end <= mean), zones })
    }

    /// The classifier at the mean temperature. It tells how high the land lies before its climate is known.
    pub fn temperate(&self) -> &Classifier {
        &self.zones[self.temperate].classifier
    }

    pub fn has_climate(&self) -> bool {
        self.zones.len() > 1
    }

    #[inline]
    pub fn terrain_at(&self, altitude: Level, wetness: Level, temperature: i16) -> TerrainId {
        let position = self.zones.partition_point(|zone| zone.temperatures.end <= temperature.into());
        self.zones[position].classifier.terrain_at(altitude, wetness)
    }

    pub fn gives(&self, terrain: TerrainId) -> bool {
        self.zones.iter().any(|zone| zone.classifier.gives(terrain))
    }
}

/// The scale of temperature, cut wherever a terrain's range starts or ends.
pub(super) fn bands(temperatures: &PerTerrain<Range<i32>>) -> Vec<Range<i32>> {
    cut_into_bands(temperatures.values(), ANY_TEMPERATURE)
}

/// `at 5 to 12 degrees`
pub(crate) fn in_degrees(band: &Range<i32>) -> String {
    match (band.start, band.end) {
        (i32::MIN, i32::MAX) => String::new(),
        (i32::MIN, end) => format!(" below {end} degrees"),
        (start, i32::MAX) => format!(" from {start} degrees"),
        (start, end) => format!(" at {start} to {end} degrees"),
    }
}
