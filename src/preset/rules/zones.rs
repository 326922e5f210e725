//! The chart for each band of temperature.

use std::ops::Range;

use super::chart::{Chart, Claim, Level};
use super::ids::{PerTerrain, TerrainId};

/// In degrees Celsius. Every temperature lies within this.
pub(super) const ANY_TEMPERATURE: Range<i32> = i32::MIN..i32::MAX;

#[derive(Debug)]
pub(crate) struct Zones {
    /// From cold to hot. Without climate there is one.
    zones: Vec<(Range<i32>, Chart)>,
    temperate: usize,
}

impl Zones {
    /// The zones that `temperatures` cut, or the coldest in which `claims` leave gaps, with those gaps.
    pub(super) fn new(
        claims: &PerTerrain<Claim>,
        temperatures: &PerTerrain<Range<i32>>,
        mean: i32,
        fallback: Option<TerrainId>,
    ) -> Result<Self, (Range<i32>, Vec<Claim>)> {
        let zone = |band: Range<i32>| {
            let claim_of = |(id, claim): (TerrainId, &Claim)| {
                if temperatures[id].contains(&band.start) {
                    claim.clone()
                } else {
                    Claim { altitude: 0..0, wetness: 0..0 }
                }
            };
            Chart::new(&claims.iter().map(claim_of).collect(), fallback)
                .map(|chart| (band.clone(), chart))
                .map_err(|gaps| (band, gaps))
        };
        let zones: Vec<_> = bands(temperatures).into_iter().map(zone).collect::<Result<_, _>>()?;
        Ok(Self { temperate: zones.partition_point(|(band, _)| band.end <= mean), zones })
    }

    /// The chart at the mean temperature. It tells how high the land lies before its climate is known.
    pub fn temperate(&self) -> &Chart {
        &self.zones[self.temperate].1
    }

    pub fn has_climate(&self) -> bool {
        self.zones.len() > 1
    }

    #[inline]
    pub fn terrain_at(&self, altitude: Level, wetness: Level, temperature: i16) -> TerrainId {
        self.zones[self.zones.partition_point(|(band, _)| band.end <= temperature.into())]
            .1
            .terrain_at(altitude, wetness)
    }

    pub fn gives(&self, terrain: TerrainId) -> bool {
        self.zones.iter().any(|(_, chart)| chart.gives(terrain))
    }
}

pub(super) fn bands(temperatures: &PerTerrain<Range<i32>>) -> Vec<Range<i32>> {
    let mut cuts: Vec<i32> =
        temperatures.values().chain([&ANY_TEMPERATURE]).flat_map(|range| [range.start, range.end]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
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
