//! The altitude-by-wetness square, and which terrain takes each part of it.

use std::ops::Range;

use super::ids::{PerTerrain, TerrainId};
use crate::preset::schema::{Percent, Span};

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
        let levels = |span: Option<Span<Percent>>| span.map_or(0..LEVELS, |Span(low, high)| level(low)..level(high));
        Self { altitude: levels(altitude), wetness: levels(wetness) }
    }

    /// How far a point of the square lies outside the claim, in levels.
    pub fn gap_to(&self, altitude: Level, wetness: Level) -> Level {
        let gap = |range: &Range<Level>, level: Level| {
            range.start.saturating_sub(level).max((level + 1).saturating_sub(range.end))
        };
        gap(&self.altitude, altitude) + gap(&self.wetness, wetness)
    }

    pub fn is_empty(&self) -> bool {
        self.altitude.is_empty() || self.wetness.is_empty()
    }
}

pub(super) fn level(percent: Percent) -> Level {
    percent.of(LEVELS.into()) as Level
}

/// A range of levels as people write it: `24 to 30.5`.
pub(crate) fn in_percent(levels: &Range<Level>) -> String {
    format!("{} to {}", f64::from(levels.start) / 100.0, f64::from(levels.end) / 100.0)
}

/// One axis of the square, cut wherever a claim starts or ends.
#[derive(Debug)]
struct Axis {
    bands: Vec<Range<Level>>,
    band_of_level: Vec<u16>,
}

impl Axis {
    fn new<'a>(ranges: impl Iterator<Item = &'a Range<Level>>) -> Self {
        let mut cuts: Vec<Level> = ranges.flat_map(|range| [range.start, range.end]).chain([0, LEVELS]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let bands: Vec<_> = cuts.windows(2).map(|pair| pair[0]..pair[1]).collect();
        let mut band_of_level = Vec::with_capacity(LEVELS.into());
        for (index, band) in bands.iter().enumerate() {
            band_of_level.resize(band.end.into(), index as u16);
        }
        Self { bands, band_of_level }
    }
}

/// Finds the first terrain whose ranges hold a cell.
#[derive(Debug)]
pub(crate) struct Chart {
    altitude: Axis,
    wetness: Axis,
    /// One row of wetness bands for each altitude band.
    winners: Vec<TerrainId>,
}

impl Chart {
    /// The chart of `claims`, or the parts of the square that none of them covers.
    pub(super) fn new(claims: &PerTerrain<Claim>, fallback: Option<TerrainId>) -> Result<Self, Vec<Claim>> {
        let altitude = Axis::new(claims.values().map(|claim| &claim.altitude));
        let wetness = Axis::new(claims.values().map(|claim| &claim.wetness));
        let (mut winners, mut gaps) = (Vec::new(), Vec::<Claim>::new());
        for high in &altitude.bands {
            let winner = |wet: &Range<Level>| {
                let holds = |claim: &Claim| claim.altitude.contains(&high.start) && claim.wetness.contains(&wet.start);
                claims.iter().find(|(_, claim)| holds(claim)).map(|(id, _)| id).or(fallback)
            };
            let row: Vec<_> = wetness.bands.iter().map(|wet| (wet, winner(wet))).collect();
            winners.extend(row.iter().filter_map(|(_, winner)| *winner));
            for run in row.chunk_by(|a, b| a.1.is_none() == b.1.is_none()).filter(|run| run[0].1.is_none()) {
                let wet = run[0].0.start..run[run.len() - 1].0.end;
                match gaps.iter_mut().find(|gap| gap.wetness == wet && gap.altitude.end == high.start) {
                    Some(gap) => gap.altitude.end = high.end,
                    None => gaps.push(Claim { altitude: high.clone(), wetness: wet }),
                }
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
        let mut bands = Vec::new();
        for (band, terrains) in self.rows() {
            let liquid = is_liquid(terrains[0]);
            if terrains.iter().any(|&terrain| is_liquid(terrain) != liquid) {
                return Err(format!("at altitude {}, wetness decides what is liquid", in_percent(band)));
            }
            bands.push((band, liquid));
        }
        let levels_below = |cut: Level, liquid: bool| -> u32 {
            bands.iter().filter(|band| band.1 == liquid && band.0.end <= cut).map(|band| band.0.len() as u32).sum()
        };
        let goals = [(true, water, "liquid"), (false, LEVELS - water, "dry")];
        if let Some((.., kind)) = goals.iter().find(|&&(liquid, goal, _)| goal > 0 && levels_below(LEVELS, liquid) == 0)
        {
            return Err(format!("no altitude range gives {kind} terrain"));
        }
        let stretch = |cut: Level| -> Level {
            let stretched = goals.iter().map(|&(liquid, goal, _)| {
                let total = levels_below(LEVELS, liquid).max(1);
                (levels_below(cut, liquid) * u32::from(goal) + total / 2) / total
            });
            stretched.sum::<u32>() as Level
        };
        Ok(claims.map(|claim| Claim {
            altitude: stretch(claim.altitude.start)..stretch(claim.altitude.end),
            ..claim.clone()
        }))
    }
}
