//! Chooses the centres so that each side reaches an equal worth of land first.
//!
//! It is threshold accepting, a plain kind of simulated annealing, with random restarts. Each step
//! moves one centre, races the sides over a coarse copy of the land, and keeps the move unless the
//! score is much worse.

mod climb;
mod coarse;
mod huddle;
mod race;
mod score;
mod standings;

use std::cell::LazyCell;
use std::ops::RangeInclusive;

use climb::Effort;
use coarse::CoarseLand;
use score::{LOW_RIVAL_WEIGHT, RIVAL_WEIGHT, Score, misplaced_sides, team_cost};

use super::layout;
use super::survey::{Site, Surveyor};
use crate::hex::{Cell, Map};
use crate::preset::rules::CountryRules;
use crate::random::{Dice, Stream};
use crate::sorting::Sorting;
use crate::world::Land;
use crate::{Error, Result};

const LAYOUTS: u64 = 3;
/// With so many sides, more layouts are tried if the best of those lacks room.
/// Few games have more players than this, and the extra search is slow.
const CROWD: RangeInclusive<usize> = 7..=12;
const LAYOUTS_FOR_ROOM: u64 = 16;
/// Layouts are found on so many blocks,
const ROUGH_BLOCKS: usize = 1500;
/// and the best is finished on so many.
/// On a hex grid, one step can hand a whole wedge of land to another side, and large blocks miss that.
const FINE_BLOCKS: usize = 20_000;
/// Very many sides get more blocks: this many each.
const LEAST_BLOCKS_PER_SIDE: usize = 200;
/// The least races give the sides time to spread.
const ROUGH: Effort = Effort { least_races: 6, most_races: 300, patience: 300, first_slack: 0.15 };
const EXACT: Effort = Effort { least_races: 0, most_races: 200, patience: 200, first_slack: 0.05 };
/// On blocks of several cells, a long search only fits itself to their errors.
const FINE: Effort = Effort { patience: 25, first_slack: 0.01, ..EXACT };
/// Sites that are surveyed beforehand, for each side. The better half is what layouts start from and centres jump to.
const SITES_PER_SIDE: usize = 40;
/// Random cells that are tried for each of those sites, since few may be allowed.
const TRIES_PER_SITE: usize = 200;
/// The cells, blocks and pairs of sides that the whole search may look at. Only very many sides or huge discs reach it.
const BUDGET: usize = 150_000_000;

pub(super) fn choose_centers(
    land: Land<'_>,
    rules: &CountryRules,
    surveyor: &Surveyor<'_>,
    stream: Stream,
) -> Result<Vec<Cell>> {
    let map = land.map;
    let sides = rules.sides.len();
    let room = land.room();
    let mut search = Search {
        map,
        rules,
        surveyor,
        even_width: (room as f64 / sides as f64).sqrt().max(1.0),
        good_sites: Vec::new(),
        dice: stream.dice(),
        budget: BUDGET,
        rival_weight: RIVAL_WEIGHT,
    };
    let most_blocks = |blocks: usize| blocks.max(LEAST_BLOCKS_PER_SIDE * sides);
    let fine_blocks = || CoarseLand::new(land, most_blocks(FINE_BLOCKS));
    let effort = if map.interior_count() <= FINE_BLOCKS { EXACT } else { FINE };
    search.find_good_sites(land);
    let (score, sites) = if search.is_huddled() {
        search.best_huddle(land, fine_blocks, effort, stream)?
    } else {
        let fine = LazyCell::new(fine_blocks);
        let rough = CoarseLand::new(land, most_blocks(ROUGH_BLOCKS));
        let (score, mut sites) = search.best_improved_layout(&rough, stream)?;
        let mut score = if rough.is_exact() { score } else { search.improve(&mut sites, &fine, effort) };
        if score.lacks_room() && CROWD.contains(&sides) && fine.is_exact() {
            score = search.favor_room(&mut sites, &fine, stream.named("room"));
        }
        (score, sites)
    };
    let centers = centers_of(&sites);
    // A forbidden site is for the caller to report, whichever way the centres were chosen.
    if score.breaches > 0 && sites.iter().all(|site| !site.is_forbidden) {
        return Err(search.unmet_rule(&centers));
    }
    Ok(centers)
}

fn centers_of(sites: &[Site]) -> Vec<Cell> {
    sites.iter().map(|site| site.center).collect()
}

struct Search<'a> {
    map: Map,
    rules: &'a CountryRules,
    surveyor: &'a Surveyor<'a>,
    /// How many steps across each side's land would be if it were all shared out in squares.
    even_width: f64,
    good_sites: Vec<Site>,
    dice: Dice,
    budget: usize,
    rival_weight: f64,
}

impl Search<'_> {
    fn spend(&mut self, steps: usize) {
        self.budget = self.budget.saturating_sub(steps);
    }

    fn survey(&mut self, center: Cell) -> Site {
        self.spend(self.rules.disc_area() as usize);
        self.surveyor.survey(center)
    }

    fn find_good_sites(&mut self, land: Land<'_>) {
        let wanted = (SITES_PER_SIDE * self.rules.sides.len()).min(BUDGET / 4 / self.rules.disc_area() as usize);
        for _ in 0..wanted * TRIES_PER_SITE {
            let cell =
                Cell::new(self.dice.between(0, self.map.width() - 1), self.dice.between(1, self.map.height() - 2));
            if self.map.is_interior(cell) && land.terrain_at(cell).usable && !self.surveyor.forbids(cell) {
                let site = self.survey(cell);
                self.good_sites.push(site);
                if self.good_sites.len() == wanted {
                    break;
                }
            }
        }
        // The sort is stable, so sites that are equally flawless stay in random order.
        let roomy = self.rules.disc_area() / 2;
        self.good_sites.order_by_key(|site| (site.flaws, roomy.saturating_sub(site.land)));
        self.good_sites.truncate(self.good_sites.len().div_ceil(2));
    }

    fn best_improved_layout(&mut self, land: &CoarseLand, stream: Stream) -> Result<(Score, Vec<Site>)> {
        let mut best: Option<(Score, Vec<Site>)> = None;
        for attempt in 0..LAYOUTS {
            let mut sites = self.first_layout(stream.numbered(attempt))?;
            let score = self.improve(&mut sites, land, ROUGH);
            if best.as_ref().is_none_or(|(best, _)| score.is_fair() || score.cost < best.cost) {
                best = Some((score, sites));
            }
            if best.as_ref().is_some_and(|(best, _)| best.is_fair()) || self.budget == 0 {
                break;
            }
        }
        Ok(best.expect("there is at least one layout"))
    }

    /// A crowd on a few islands cannot have both equal room and equally near rivals, so this starts afresh for the room.
    fn favor_room(&mut self, best_sites: &mut Vec<Site>, land: &CoarseLand, stream: Stream) -> Score {
        self.rival_weight = LOW_RIVAL_WEIGHT;
        let mut best = self.improve(best_sites, land, EXACT);
        for attempt in 0..LAYOUTS_FOR_ROOM {
            if !best.lacks_room() || self.budget == 0 {
                break;
            }
            // There is a layout already, so failing to find another is no error.
            let Ok(mut sites) = self.first_layout(stream.numbered(attempt)) else { break };
            let score = self.improve(&mut sites, land, EXACT);
            if score.cost < best.cost {
                best = score;
                *best_sites = sites;
            }
        }
        best
    }

    /// A layout to start from: spread over the world if it may be, or else grown as the separation allows.
    fn first_layout(&mut self, stream: Stream) -> Result<Vec<Site>> {
        let rules = self.rules;
        let mut sites: Vec<Site> = rules.starts.fixed.iter().map(|&center| self.survey(center)).collect();
        if rules.max_separation.is_none() || !sites.is_empty() {
            self.spread(&mut sites);
        }
        if sites.len() < rules.sides.len() {
            let centers = layout::choose_centers(self.map, rules, self.surveyor, stream)?;
            self.spend(BUDGET / LAYOUTS as usize / 2);
            sites.truncate(rules.starts.fixed.len());
            for &center in &centers[sites.len()..] {
                sites.push(self.survey(center));
            }
        }
        // The first centre tends to lie in the middle, and that should not always be the first side's.
        self.dice.shuffle(&mut sites[rules.starts.fixed.len()..]);
        self.gather_teams(&mut sites);
        Ok(sites)
    }

    /// Adds good sites, each the farthest of a few from those so far (Mitchell's best candidate), while
    /// any is far enough.
    fn spread(&mut self, sites: &mut Vec<Site>) {
        const CANDIDATES: usize = 12;
        while sites.len() < self.rules.sides.len() {
            let clearance = |site: &Site| sites.iter().map(|other| self.map.distance(site.center, other.center)).min();
            self.dice.shuffle(&mut self.good_sites);
            let lawful = self
                .good_sites
                .iter()
                .filter(|site| clearance(site).is_none_or(|steps| steps >= self.rules.min_separation));
            let Some(&farthest) = lawful.take(CANDIDATES).max_by_key(|site| clearance(site)) else { return };
            sites.push(farthest);
        }
    }

    /// Swaps sides between centres while that brings allies together, or takes them apart.
    fn gather_teams(&mut self, sites: &mut [Site]) {
        let cost = |sites: &[Site]| team_cost(&centers_of(sites), self.map, self.rules);
        let teams = &self.rules.starts.teams;
        let free = self.rules.starts.fixed.len()..teams.len();
        let swaps = (8 * free.len() * free.len()).min(BUDGET / 32 / (1 + teams.len() * teams.len()));
        let mut least = cost(sites);
        for _ in 0..swaps {
            let [a, b] = [(); 2].map(|()| free.start + self.dice.index(free.len()));
            sites.swap(a, b);
            let swapped = cost(sites);
            if swapped < least {
                least = swapped;
            } else {
                sites.swap(a, b);
            }
        }
    }

    fn unmet_rule(&self, centers: &[Cell]) -> Error {
        Error::Impossible(if misplaced_sides(centers, self.rules, self.surveyor.bodies) > 0 {
            "this world has no landmasses that suit `countries.sides_per_landmass`; widen that range, lower \
             `countries.separation`, or try another seed"
                .into()
        } else {
            "the other sides cannot keep `countries.separation` from those that `countries.at` fixes; widen it, or move those"
                .into()
        })
    }
}
