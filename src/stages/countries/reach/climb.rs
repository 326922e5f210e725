//! Improves one layout. In each turn a side is lifted out of the race, and tried at several other sites.

use std::ops::Range;

use super::coarse::CoarseLand;
use super::race::Race;
use super::score::Score;
use super::{Search, centers_of};
use crate::stages::countries::packing::random_on_ring;
use crate::stages::countries::survey::Site;

const MOVES_PER_TURN: usize = 12;
/// Most moves are ruled out without a race. So many are tried for each race that is allowed.
const MOVES_PER_RACE: usize = 5;
/// One move in this many is a jump to anywhere. The rest are short.
const JUMPS: u64 = 3;
/// The slack is gone once this share of the races is run, and the rest is plain hill climbing.
const COOLING_SHARE: f64 = 0.8;
/// The blocks that are looked at to lift a side out and put it back, and to try it at a site, in sides' shares of all.
const WORK_OF_A_TURN: usize = 18;
const WORK_OF_A_RACE: usize = 6;

/// How hard to search. Races are counted for each side that may move.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub least_races: usize,
    pub most_races: usize,
    /// It gives up after so many in a row that find no better layout.
    pub patience: usize,
    /// How much a move may add to the cost at first, and still be kept.
    pub first_slack: f64,
}

impl Search<'_> {
    /// Leaves in `sites` the best layout that it comes across, and returns its score.
    pub(super) fn improve(&mut self, sites: &mut [Site], land: &CoarseLand, effort: Effort) -> Score {
        let free = self.rules.starts.fixed.len()..sites.len();
        let least_races = effort.least_races * free.len();
        let most_races = effort.most_races * free.len();
        let blocks_per_side = land.blocks.len() / sites.len();
        let mut race = Race::new(land);
        let mut outcome = race.run(&centers_of(sites));
        let mut current = self.score_sites(sites).with_race(&outcome.standings, self.rules, self.even_width);
        // The side that was taken out last, and the race without it. Only a move of another side outdates that.
        let mut taken_out = None;
        let mut best = current;
        let mut best_sites = sites.to_vec();
        let mut races = 0;
        let mut races_at_best = 0;
        let is_done = |score: Score, races: usize| races >= least_races && score.is_good();
        for _ in 0..most_races * MOVES_PER_RACE / MOVES_PER_TURN {
            let has_stalled = races - races_at_best > effort.patience * free.len();
            if self.budget == 0 || races >= most_races || has_stalled || is_done(current, races) {
                break;
            }
            let slack = effort.first_slack * (1.0 - races as f64 / (COOLING_SHARE * most_races as f64)).max(0.0);
            let side = self.side_to_move(current, &free);
            self.spend(WORK_OF_A_TURN * blocks_per_side);
            for _ in 0..MOVES_PER_TURN {
                let before = sites[side];
                let Some(site) = self.propose(before) else { continue };
                sites[side] = site;
                let score = self.score_sites(sites);
                // Most moves that break a rule or spoil a disc are plainly worse, and need no race.
                if !score.may_beat(current, slack) {
                    sites[side] = before;
                    continue;
                }
                self.spend(WORK_OF_A_RACE * blocks_per_side);
                taken_out.take_if(|(last, _)| *last != side);
                let (_, others) =
                    taken_out.get_or_insert_with(|| (side, race.take_out(&outcome, side, &centers_of(sites))));
                let trial = race.put_in(others, side, site.center);
                let score = score.with_race(&trial.standings, self.rules, self.even_width);
                races += usize::from(score.breaches == 0);
                if score.cost >= current.cost + slack {
                    sites[side] = before;
                    continue;
                }
                outcome = trial;
                current = score;
                if current.cost < best.cost || current.is_good() {
                    best = current;
                    races_at_best = races;
                    best_sites.copy_from_slice(sites);
                }
                if is_done(current, races) {
                    break;
                }
            }
        }
        sites.copy_from_slice(&best_sites);
        best
    }

    /// Half of the turns are for the poorest and the richest.
    fn side_to_move(&mut self, score: Score, free: &Range<usize>) -> usize {
        match score.extremes.get(self.dice.index(2 * score.extremes.len())) {
            Some(side) if free.contains(side) => *side,
            _ => free.start + self.dice.index(free.len()),
        }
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

    pub(super) fn score_sites(&mut self, sites: &[Site]) -> Score {
        self.spend(sites.len() * sites.len());
        Score::of_sites(sites, self.map, self.rules, self.surveyor.bodies, self.rival_weight)
    }
}
