//! The search for sides that must keep close together in a large world.
//!
//! A huddle can hardly cross the world one side at a time, and the land beside it decides who reaches whole wedges
//! beyond, which blocks of several cells would miss. So many layouts are tried, each in another place. They are ranked
//! by straight lines, which takes almost no time, and only the likeliest are raced, cell by cell.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::coarse::CoarseLand;
use super::score::Score;
use super::standings::Standings;
use super::{BUDGET, Effort, FINE_BLOCKS, Search, centers_of};
use crate::Result;
use crate::hex::{Cell, Doubled, Grid, Map};
use crate::random::Stream;
use crate::stages::countries::survey::Site;
use crate::world::Land;
use crate::world::race::{Plot, course_of};

/// Sides huddle if each could have a square of land this many times as wide as they may be apart.
const HUDDLE: f64 = 2.0;
/// The layouts that are tried, times the sides.
const LAYOUTS: usize = 192;
/// About the sites that are surveyed for each side of a layout.
const SURVEYS_PER_LAYOUT: usize = 1000;
/// The most layouts that are raced.
const RACES: usize = 12;
/// Each is less likely to be fair than the last, so with each race this much less even room will do.
const LENIENCE: f64 = 0.01;
/// About how many cells stand for the world when layouts are ranked.
const SAMPLES: usize = 600;
/// The terrain can easily undo a lead of so many steps.
const SLIM_LEAD: u32 = 3;

impl Search<'_> {
    pub(super) fn is_huddled(&self) -> bool {
        let is_close = |farthest: u32| HUDDLE * f64::from(farthest) < self.even_width;
        self.rules.max_separation.is_some_and(is_close) && self.huddle_layouts() > 1
    }

    fn huddle_layouts(&self) -> usize {
        let sides = self.rules.sides.len();
        let affordable = BUDGET / (SURVEYS_PER_LAYOUT * sides) / self.rules.disc_area() as usize;
        (LAYOUTS / sides).min(affordable)
    }

    /// In a small world, or if no layout is fair as it stands, the best is improved on `blocks`.
    pub(super) fn best_huddle(
        &mut self,
        land: Land<'_>,
        blocks: impl FnOnce() -> CoarseLand,
        effort: Effort,
        stream: Stream,
    ) -> Result<(Score, Vec<Site>)> {
        let is_small = self.map.interior_count() <= FINE_BLOCKS;
        let races = (BUDGET / 2 / self.map.area()).clamp(1, RACES);
        let course = course_of(land);
        let mut best: Option<(Score, Vec<Site>)> = None;
        let mut will_do = false;
        for (sites, race) in self.likeliest_layouts(land, stream)?.into_iter().take(races).zip(0..) {
            let score = self.exact_score(land, &course, &sites);
            if best.as_ref().is_none_or(|(best, _)| score.cost < best.cost) {
                best = Some((score, sites));
            }
            will_do = best.as_ref().is_some_and(|(best, _)| best.is_fair_but_for(LENIENCE * f64::from(race)));
            if will_do {
                break;
            }
        }
        let (score, sites) = best.expect("there is at least one layout");
        if will_do && !is_small {
            return Ok((score, sites));
        }
        let mut improved = sites.clone();
        self.improve(&mut improved, &blocks(), effort);
        let new_score = self.exact_score(land, &course, &improved);
        Ok(if new_score.cost < score.cost { (new_score, improved) } else { (score, sites) })
    }

    fn likeliest_layouts(&mut self, land: Land<'_>, stream: Stream) -> Result<Vec<Vec<Site>>> {
        let samples = sample_room(land);
        let budget = self.budget;
        let mut layouts = Vec::new();
        for number in 0..self.huddle_layouts() {
            self.budget = budget;
            let sites = self.first_layout(stream.numbered(number as u64))?;
            let unevenness = 1.0 - straight_evenness(self.map, &centers_of(&sites), &samples);
            layouts.push((self.score_sites(&sites).cost + unevenness, sites));
        }
        radsort::sort_by_key(&mut layouts, |&(cost, _)| cost);
        Ok(layouts.into_iter().map(|(_, sites)| sites).collect())
    }

    fn exact_score(&mut self, land: Land<'_>, course: &Grid<Plot>, sites: &[Site]) -> Score {
        let standings = Standings::exact(land, course, &centers_of(sites));
        self.score_sites(sites).with_race(&standings, self.rules, self.even_width)
    }
}

/// The usable land among cells that are spread evenly over the world.
fn sample_room(land: Land<'_>) -> Vec<Doubled> {
    let spacing = (land.map.interior_count() / SAMPLES).isqrt().max(1);
    let mut samples = Vec::new();
    for row in (0..land.map.height()).skip(spacing / 2).step_by(spacing) {
        let cols = land.map.interior_span(row).skip(spacing / 2).step_by(spacing);
        samples.extend(cols.map(|col| Cell::new(col, row)).filter(|&cell| land.is_room(cell)).map(Cell::doubled));
    }
    samples
}

/// The fewest `samples` that any centre is clearly nearest to, over the most that one could be nearest to.
#[multiversion(targets("x86_64+avx2"))]
fn straight_evenness(map: Map, centers: &[Cell], samples: &[Doubled]) -> f64 {
    // For each sample: the least distance, the next, and the side that has the least.
    // Slices of one known length need no checks of bounds, so the loops can use vector instructions.
    let nearest = &mut vec![u32::MAX; samples.len()][..samples.len()];
    let second = &mut vec![u32::MAX; samples.len()][..samples.len()];
    let winners = &mut vec![0_u32; samples.len()][..samples.len()];
    for (center, side) in centers.iter().zip(0..) {
        let center = center.doubled();
        for sample in 0..samples.len() {
            let distance = map.twice_distance(center, samples[sample]) / 2;
            winners[sample] = select_unpredictable(distance < nearest[sample], side, winners[sample]);
            second[sample] = second[sample].min(distance.max(nearest[sample]));
            nearest[sample] = nearest[sample].min(distance);
        }
    }
    let mut won = vec![0_u32; centers.len()];
    for (won, side) in won.iter_mut().zip(0..) {
        for sample in 0..samples.len() {
            *won += u32::from((winners[sample] == side) & (second[sample] - nearest[sample] > SLIM_LEAD));
        }
    }
    let contested = samples.len() as u32 - won.iter().sum::<u32>();
    let fewest = won.iter().copied().min().unwrap_or(0);
    let most = won.iter().copied().max().unwrap_or(0) + contested;
    f64::from(fewest) / f64::from(most.max(1))
}
