//! The altitude-by-wetness square, and which terrain takes each part of it.

use std::ops::Range;

use super::ids::{PerTerrain, TerrainId};
use crate::preset::schema::{Percent, Span};
use crate::sorting::Sorting;

/// A percentile in hundredths, below [`LEVELS`].
pub(crate) type Level = u16;
pub(crate) const LEVELS: Level = 10_000;

/// The part of the square that one terrain asks for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Claim {
    pub altitude: Range<Level>,
    pub wetness: Range<Level>,
}

impl Claim {
    pub(super) fn new(altitude: Option<Span<Percent>>, wetness: Option<Span<Percent>>) -> Self {
        Self { altitude: levels(altitude), wetness: levels(wetness) }
    }

    /// How far a point of the square lies outside the claim, in levels.
    pub fn gap_to(&self, altitude: Level, wetness: Level) -> Level {
        distance_outside(&self.altitude, altitude) + distance_outside(&self.wetness, wetness)
    }

    fn holds(&self, altitude: Level, wetness: Level) -> bool {
        self.altitude.contains(&altitude) && self.wetness.contains(&wetness)
    }

    pub fn is_empty(&self) -> bool {
        self.altitude.is_empty() || self.wetness.is_empty()
    }
}

pub(super) fn level(percent: Percent) -> Level {
    percent.of(LEVELS.into()) as Level
}

/// A range that is not given is the whole axis.
fn levels(span: Option<Span<Percent>>) -> Range<Level> {
    match span {
        Some(Span(low, high)) => level(low)..level(high),
        None => 0..LEVELS,
    }
}

fn distance_outside(range: &Range<Level>, level: Level) -> Level {
    let below = range.start.saturating_sub(level);
    let above = (level + 1).saturating_sub(range.end);
    below.max(above)
}

/// A range of levels as people write it: `24 to 30.5`.
pub(crate) fn in_percent(levels: &Range<Level>) -> String {
    format!("{} to {}", f64::from(levels.start) / 100.0, f64::from(levels.end) / 100.0)
}

/// The `whole` of a scale, cut wherever one of `ranges` starts or ends.
pub(super) fn cut_into_bands<'a, T: Copy + Ord + 'a>(
    ranges: impl Iterator<Item = &'a Range<T>>,
    whole: Range<T>,
) -> Vec<Range<T>> {
    let mut cuts = vec![whole.start, whole.end];
    cuts.extend(ranges.flat_map(|range| [range.start, range.end]));
    cuts.order();
    cuts.dedup();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// One axis of the square, cut wherever a claim starts or ends.
#[derive(Debug)]
struct Axis {
    bands: Vec<Range<Level>>,
    band_of_level: Vec<u16>,
}

impl Axis {
    fn new<'a>(ranges: impl Iterator<Item = &'a Range<Level>>) -> Self {
        let bands = cut_into_bands(ranges, 0..LEVELS);
        let mut band_of_level = Vec::with_capacity(LEVELS.into());
        for (index, band) in bands.iter().enumerate() {
            band_of_level.resize(band.end.into(), index as u16);
        }
        Self { bands, band_of_level }
    }
}

/// Finds the first terrain whose ranges hold a cell, in a lookup table of the bands of both axes.
#[derive(Debug)]
pub(crate) struct Classifier {
    altitude: Axis,
    wetness: Axis,
    /// One row of wetness bands for each altitude band.
    winners: Vec<TerrainId>,
}

impl Classifier {
    /// The classifier of `claims`, or the parts of the square that none of them covers.
    pub(super) fn new(claims: &PerTerrain<Claim>, fallback: Option<TerrainId>) -> Result<Self, Vec<Claim>> {
        let altitude = Axis::new(claims.values().map(|claim| &claim.altitude));
        let wetness = Axis::new(claims.values().map(|claim| &claim.wetness));
        let mut winners = Vec::new();
        let mut gaps = Vec::new();
        for altitudes in &altitude.bands {
            let mut uncovered: Vec<Range<Level>> = Vec::new();
            for wetnesses in &wetness.bands {
                let first_claim = claims.iter().find(|(_, claim)| claim.holds(altitudes.start, wetnesses.start));
                if let Some(winner) = first_claim.map(|(terrain, _)| terrain).or(fallback) {
                    winners.push(winner);
                } else if let Some(last) = uncovered.last_mut().filter(|last| last.end == wetnesses.start) {
                    last.end = wetnesses.end;
                } else {
                    uncovered.push(wetnesses.clone());
                }
            }
            for wetnesses in uncovered {
                add_gap(&mut gaps, Claim { altitude: altitudes.clone(), wetness: wetnesses });
            }
        }
        if gaps.is_empty() { Ok(Self { altitude, wetness, winners }) } else { Err(gaps) }
    }

    #[inline]
    pub fn terrain_at(&self, altitude: Level, wetness: Level) -> TerrainId {
        let row = usize::from(self.altitude.band_of_level[usize::from(altitude)]);
        let column = usize::from(self.wetness.band_of_level[usize::from(wetness)]);
        self.winners[row * self.wetness.bands.len() + column]
    }

    /// Each altitude band, with the terrains across it from dry to wet.
    pub(super) fn rows(&self) -> impl Iterator<Item = (&Range<Level>, &[TerrainId])> {
        self.altitude.bands.iter().zip(self.winners.chunks(self.wetness.bands.len()))
    }

    /// The square as rectangles of one terrain: the altitudes, the wetnesses and the terrain of each.
    #[cfg(feature = "render")]
    pub fn tiles(&self) -> Vec<(&Range<Level>, Range<Level>, TerrainId)> {
        let mut tiles = Vec::new();
        for (altitude, terrains) in self.rows() {
            let mut first = 0;
            for run in terrains.chunk_by(|a, b| a == b) {
                let bands = &self.wetness.bands[first..first + run.len()];
                tiles.push((altitude, bands[0].start..bands[run.len() - 1].end, run[0]));
                first += run.len();
            }
        }
        tiles
    }

    pub fn gives(&self, terrain: TerrainId) -> bool {
        self.winners.contains(&terrain)
    }

    /// Stretches the altitudes of `claims` so that `water` levels are liquid; or says why that cannot be.
    pub(super) fn flood(
        &self,
        claims: &PerTerrain<Claim>,
        is_liquid: impl Fn(TerrainId) -> bool,
        water: Level,
    ) -> Result<PerTerrain<Claim>, String> {
        let mut liquid = Stretch { bands: Vec::new(), goal: water };
        let mut dry = Stretch { bands: Vec::new(), goal: LEVELS - water };
        for (band, terrains) in self.rows() {
            if terrains.iter().all(|&terrain| is_liquid(terrain)) {
                liquid.bands.push(band.clone());
            } else if terrains.iter().any(|&terrain| is_liquid(terrain)) {
                return Err(format!("at altitude {}, wetness decides what is liquid", in_percent(band)));
            } else {
                dry.bands.push(band.clone());
            }
        }
        for (stretch, kind) in [(&liquid, "liquid"), (&dry, "dry")] {
            if stretch.goal > 0 && stretch.bands.is_empty() {
                return Err(format!("no altitude range gives {kind} terrain"));
            }
        }
        Ok(claims.map(|claim| {
            let start = liquid.below(claim.altitude.start) + dry.below(claim.altitude.start);
            let end = liquid.below(claim.altitude.end) + dry.below(claim.altitude.end);
            Claim { altitude: start..end, wetness: claim.wetness.clone() }
        }))
    }
}

/// A gap that lies right on top of another of the same wetness joins it, so that one message names both.
fn add_gap(gaps: &mut Vec<Claim>, new: Claim) {
    match gaps.iter_mut().find(|gap| gap.wetness == new.wetness && gap.altitude.end == new.altitude.start) {
        Some(below) => below.altitude.end = new.altitude.end,
        None => gaps.push(new),
    }
}

/// Bands of altitude that are all scaled alike, to hold `goal` levels between them.
struct Stretch {
    bands: Vec<Range<Level>>,
    goal: Level,
}

impl Stretch {
    /// How many levels the bands below `cut` hold once they are scaled, to the nearest.
    fn below(&self, cut: Level) -> Level {
        let total = self.unscaled_below(LEVELS).max(1);
        ((self.unscaled_below(cut) * u32::from(self.goal) + total / 2) / total) as Level
    }

    fn unscaled_below(&self, cut: Level) -> u32 {
        self.bands.iter().filter(|band| band.end <= cut).map(|band| band.len() as u32).sum()
    }
}
