//! Chooses the centres so that each side reaches an equal worth of land first.
//!
//! It is hill climbing with random restarts. Each step moves one centre, races the sides over a coarse copy of the land,
//! and keeps the move if the score is better.

mod coarse;
mod score;

use coarse::CoarseLand;
use score::{Score, misplaced_sides, team_cost};

use super::layout;
use super::packing::random_on_ring;
use super::survey::{Site, Surveyor};
use crate::hex::{Cell, Map};
use crate::preset::rules::CountryRules;
use crate::random::{Dice, Stream};
use crate::world::Land;
use crate::{Error, Result};

const LAYOUTS: u64 = 4;
/// Layouts are found on so many blocks,
const ROUGH_BLOCKS: usize = 1500;
/// and the best is finished on so many. On a hex grid, one step can hand a whole wedge of land to another side, and large
/// blocks miss that.
const FINE_BLOCKS: usize = 20_000;
/// Sites that are surveyed beforehand, for each side. The better half is what layouts start from and centres jump to.
const SITES_PER_SIDE: usize = 40;
/// Random cells that are tried for each of those sites, since few may be allowed.
const TRIES_PER_SITE: usize = 200;
/// For each side, in one layout.
const MOVES: usize = 400;
/// The least and the most races for each side. The least gives the sides time to spread.
const ROUGH_RACES: [usize; 2] = [6, 80];
const FINE_RACES: [usize; 2] = [0, 50];
/// One move in this many is a jump to anywhere. The rest are short.
const JUMPS: u64 = 5;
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
    let room = map.interior().filter(|&cell| land.is_room(cell)).count();
    let mut search = Search {
        map,
        rules,
        surveyor,
        coarse: CoarseLand::new(land, sides, ROUGH_BLOCKS),
        even_width: (room as f64 / sides as f64).sqrt().max(1.0),
        good_sites: Vec::new(),
        dice: stream.dice(),
        budget: BUDGET,
    };
    search.find_good_sites(land);
    let mut best: Option<(Score, Vec<Site>)> = None;
    for attempt in 0..LAYOUTS {
        let mut sites = search.first_layout(stream.numbered(attempt))?;
        let score = search.improve(&mut sites, ROUGH_RACES);
        if best.as_ref().is_none_or(|(best, _)| score.is_fair() || score.cost < best.cost) {
            best = Some((score, sites));
        }
        if best.as_ref().is_some_and(|(best, _)| best.is_fair()) || search.budget == 0 {
            break;
        }
    }
    let (mut score, mut sites) = best.expect("there is at least one layout");
    if !search.coarse.is_exact() {
        search.coarse = CoarseLand::new(land, sides, FINE_BLOCKS);
        score = search.improve(&mut sites, FINE_RACES);
    }
    let centers: Vec<Cell> = sites.iter().map(|site| site.center).collect();
    // A forbidden site is for the caller to report, whichever way the centres were chosen.
    if score.breaches > 0 && sites.iter().all(|site| !site.is_forbidden) {
        return Err(search.unmet_rule(&centers));
    }
    Ok(centers)
}

struct Search<'a> {
    map: Map,
    rules: &'a CountryRules,
    surveyor: &'a Surveyor<'a>,
    coarse: CoarseLand,
    /// How many steps across each side's land would be if it were all shared out in squares.
    even_width: f64,
    good_sites: Vec<Site>,
    dice: Dice,
    budget: usize,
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
        self.good_sites.sort_by_key(|site| (site.flaws, roomy.saturating_sub(site.land)));
        self.good_sites.truncate(self.good_sites.len().div_ceil(2));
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

    /// Adds good sites, each the farthest of a few from those so far (Mitchell's best candidate), while any is far enough.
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
        let cost =
            |sites: &[Site]| team_cost(&Vec::from_iter(sites.iter().map(|site| site.center)), self.map, self.rules);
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

    fn improve(&mut self, sites: &mut [Site], [least_races, most_races]: [usize; 2]) -> Score {
        let free = self.rules.starts.fixed.len()..sites.len();
        let without_race = self.score_sites(sites);
        let mut best = self.add_race(without_race, sites);
        let mut races = 0;
        for _ in 0..MOVES * free.len() {
            if self.budget == 0
                || races >= most_races * free.len()
                || races >= least_races * free.len() && best.is_good()
            {
                break;
            }
            // Half of the moves are for the poorest and the richest.
            let extreme = best.extremes.get(self.dice.index(4)).copied().filter(|side| free.contains(side));
            let side = extreme.unwrap_or_else(|| free.start + self.dice.index(free.len()));
            let before = sites[side];
            let Some(site) = self.propose(before) else { continue };
            sites[side] = site;
            let mut score = self.score_sites(sites);
            // Most moves that break a rule or spoil a disc are plainly worse, and need no race.
            if score.may_beat(best) {
                score = self.add_race(score, sites);
                races += usize::from(score.breaches == 0);
                if score.cost < best.cost {
                    best = score;
                    continue;
                }
            }
            sites[side] = before;
        }
        best
    }

    fn propose(&mut self, from: Site) -> Option<Site> {
        if self.dice.below(JUMPS) == 0 && !self.good_sites.is_empty() {
            return self.dice.pick(&self.good_sites);
        }
        // Rolling twice makes short strides likelier than long ones.
        let longest = 1 + self.dice.below(1 + self.even_width as u64 / 2);
        let stride = 1 + self.dice.below(longest) as u32;
        let center = random_on_ring(self.map, from.center, stride, &mut self.dice);
        let is_worth_a_look = self.map.is_interior(center) && (from.is_forbidden || !self.surveyor.forbids(center));
        is_worth_a_look.then(|| self.survey(center))
    }

    fn score_sites(&mut self, sites: &[Site]) -> Score {
        self.spend(sites.len() * sites.len());
        Score::of_sites(sites, self.map, self.rules, self.surveyor.bodies)
    }

    fn add_race(&mut self, score: Score, sites: &[Site]) -> Score {
        const STEPS_PER_BLOCK: usize = 6;
        self.spend(STEPS_PER_BLOCK * self.coarse.block_count());
        let centers: Vec<Cell> = sites.iter().map(|site| site.center).collect();
        score.with_race(&self.coarse.race(&centers), self.rules, self.even_width)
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
