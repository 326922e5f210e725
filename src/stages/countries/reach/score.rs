//! How good a layout of centres is. Every term is a share near 0 to 1, and lower is better.

use super::centers_of;
use super::standings::Standings;
use crate::hex::{Cell, Map};
use crate::preset::rules::CountryRules;
use crate::preset::schema::TeamStarts;
use crate::sorting::Sorting;
use crate::stages::countries::bodies::Bodies;
use crate::stages::countries::survey::Site;
use crate::world::evenness;
use crate::world::race::rival_distance;

/// What each step by which a layout breaks a rule costs. It outweighs all else.
const BREACH: f64 = 100.0;
/// What a cell costs that would have to be altered.
const FLAW: f64 = 0.5;
/// The poorest side's room over the richest's, at which the search may end.
const EVEN_ROOM: f64 = 0.97;
/// The same for the distance to the nearest rival. Beyond this it costs nothing.
const EVEN_RIVALS: f64 = 0.83;
/// The same for the usable land in the starting discs.
const EVEN_DISCS: f64 = 0.93;
/// A layout that falls short of these is worth a fresh start.
const FAIR_ROOM: f64 = 0.93;
const FAIR_RIVALS: f64 = 0.8;
const FAIR_DISCS: f64 = 0.9;
/// A crowd of sides that falls short of this in room gives up even distances to mend it.
const LEAST_ROOM: f64 = 0.9;
/// Below this, uneven distances cost in full even then.
const LEAST_RIVALS: f64 = 0.5;
/// Of the distances to rivals: as a rule, and once they are given up.
pub(super) const RIVAL_WEIGHT: f64 = 1.0;
pub(super) const LOW_RIVAL_WEIGHT: f64 = 0.1;
/// It is divided by the cube of the sides: many cannot have both equal discs and equal room, and room matters more.
const DISC_WEIGHT: f64 = 9.6;
/// Below this share of the richest disc's land, a start is on a spit or an islet, which nobody wants at any room.
const CRAMPED_DISC: f64 = 0.5;
const CRAMPED_WEIGHT: f64 = 0.6;
/// Of the deviations in room and in worth.
const ROOM_WEIGHT: f64 = 1.0;
const WORTH_WEIGHT: f64 = 0.1;
/// For each side, how much less even the worth may be than the room. Rich and poor land lie far apart, so that many
/// sides cannot all have the same mix.
const WORTH_SLACK: f64 = 0.035;
/// Draws each centre toward the middle of its own land, and so spreads the sides (as in k-means clustering).
const REMOTENESS_WEIGHT: f64 = 0.15;
/// A move is taken to leave at least this share of that cost.
const LASTING_REMOTENESS: f64 = 0.9;
const TEAM_WEIGHT: f64 = 0.6;
/// Against a centre on ground that `site` likes least, or that is not usable.
const SITE_WEIGHT: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Score {
    /// By how many steps, or sides, it breaks the rules.
    pub breaches: u32,
    pub cost: f64,
    flaws: u32,
    room: f64,
    rivals: f64,
    discs: f64,
    /// The part of the cost that is for remoteness, which one move changes little.
    remoteness: f64,
    /// The sides with the least and the most.
    pub extremes: [usize; 2],
}

impl Score {
    /// All that can be told without a race. A race can only add to the cost.
    pub fn of_sites(sites: &[Site], map: Map, rules: &CountryRules, bodies: &Bodies, rival_weight: f64) -> Self {
        let centers = centers_of(sites);
        let nearest: Vec<u32> = (0..centers.len()).filter_map(|side| rival_distance(map, &centers, side)).collect();
        let out_of_range = |&distance: &u32| {
            rules.min_separation.saturating_sub(distance)
                + distance.saturating_sub(rules.max_separation.unwrap_or(u32::MAX))
        };
        let forbidden = sites.iter().filter(|site| site.is_forbidden).count() as u32;
        let breaches =
            nearest.iter().map(out_of_range).sum::<u32>() + forbidden + misplaced_sides(&centers, rules, bodies);
        let flaws = sites.iter().map(|site| site.flaws).sum();
        let rivals = evenness(nearest.iter().map(|&distance| distance.into()));
        let discs = evenness(sites.iter().map(|site| site.land.into()));
        let dislike = sites.iter().map(|site| if site.has_usable_center { 1.0 - site.appeal } else { 1.0 });
        let cost = BREACH * f64::from(breaches)
            + FLAW * f64::from(flaws)
            + (rival_weight * (EVEN_RIVALS - rivals)).max(LEAST_RIVALS - rivals).max(0.0)
            + DISC_WEIGHT / sites.len().pow(3) as f64 * (EVEN_DISCS - discs).max(0.0)
            + CRAMPED_WEIGHT * (CRAMPED_DISC - discs).max(0.0)
            + SITE_WEIGHT * dislike.sum::<f64>() / sites.len() as f64
            + TEAM_WEIGHT * team_cost(&centers, map, rules);
        Self { breaches, cost, flaws, room: 0.0, rivals, discs, remoteness: 0.0, extremes: [0; 2] }
    }

    /// `even_width` is how many steps across a side's land would be if all were shared out in squares.
    pub fn with_race(self, standings: &Standings, rules: &CountryRules, even_width: f64) -> Self {
        // Teams get equal shares, so the members of a small one get more each.
        let shares = || {
            standings.of_sides().iter().enumerate().map(|(side, share)| (share, rules.starts.team_size(side) as f64))
        };
        let rooms = shares().map(|(share, members)| share.room as f64 * members);
        let worths = shares().map(|(share, members)| share.worth as f64 * members);
        let worth_slack = WORTH_SLACK * rules.sides.len() as f64;
        let room = evenness(rooms.clone()).min(evenness(worths.clone()) + worth_slack);
        // Unlike the ratio of the extremes, the deviation also falls when one of several poor sides gains.
        let unevenness = 1.0 - room + ROOM_WEIGHT * deviation(rooms) + WORTH_WEIGHT * deviation(worths);
        let remoteness = REMOTENESS_WEIGHT * standings.remoteness() / even_width;
        let sides = 0..standings.of_sides().len();
        let wealth = |&side: &usize| standings.of_sides()[side].room * rules.starts.team_size(side) as u64;
        let extremes = [sides.clone().min_by_key(wealth).unwrap_or(0), sides.max_by_key(wealth).unwrap_or(0)];
        Self { room, remoteness, extremes, cost: self.cost + unevenness + remoteness, ..self }
    }

    /// Whether a layout that has not raced yet has any hope against `best`.
    pub fn may_beat(self, best: Self, slack: f64) -> bool {
        let is_no_worse = (self.breaches, self.flaws) <= (best.breaches, best.flaws);
        is_no_worse && self.cost + LASTING_REMOTENESS * best.remoteness < best.cost + slack
    }

    /// Whether a better layout would not be worth the search.
    pub fn is_good(self) -> bool {
        self.breaches == 0
            && self.flaws == 0
            && self.room >= EVEN_ROOM
            && self.rivals >= FAIR_RIVALS
            && self.discs >= EVEN_DISCS
    }

    pub fn lacks_room(self) -> bool {
        self.room < LEAST_ROOM
    }

    pub fn is_fair(self) -> bool {
        self.is_fair_but_for(0.0)
    }

    /// Whether it would be fair with so much more even room.
    pub fn is_fair_but_for(self, room: f64) -> bool {
        self.breaches == 0 && self.room + room >= FAIR_ROOM && self.rivals >= FAIR_RIVALS && self.discs >= FAIR_DISCS
    }
}

/// The mean distance from the mean, as a share of the mean.
fn deviation(amounts: impl Iterator<Item = f64> + Clone) -> f64 {
    let total: f64 = amounts.clone().sum();
    let mean = total / amounts.clone().count() as f64;
    if total > 0.0 { amounts.map(|amount| (amount - mean).abs()).sum::<f64>() / total } else { 0.0 }
}

/// How many sides would have to go elsewhere for `sides_per_landmass` to hold.
pub(super) fn misplaced_sides(centers: &[Cell], rules: &CountryRules, bodies: &Bodies) -> u32 {
    let Some(allowed) = &rules.starts.sides_per_landmass else { return 0 };
    let mut homes: Vec<Option<u32>> = centers.iter().map(|&center| bodies.landmass(center)).collect();
    homes.order();
    let mut misplaced = 0;
    for neighbors in homes.chunk_by(|a, b| a == b) {
        let count = neighbors.len();
        let too_few = allowed.start().saturating_sub(count).min(count);
        misplaced += if neighbors[0].is_none() { count } else { too_few + count.saturating_sub(*allowed.end()) };
    }
    misplaced as u32
}

/// The mean distance between allies over that between all sides, or the other way round if they are to start apart.
pub(super) fn team_cost(centers: &[Cell], map: Map, rules: &CountryRules) -> f64 {
    let teams = &rules.starts.teams;
    let mut allies = Mean::default();
    let mut everyone = Mean::default();
    for side in 0..teams.len() {
        for other in 0..side {
            let distance = map.distance(centers[side], centers[other]);
            everyone.add(distance);
            if teams[side] == teams[other] {
                allies.add(distance);
            }
        }
    }
    match (allies.value(), everyone.value(), rules.starts.team_starts) {
        (Some(allies), Some(everyone), TeamStarts::Together) => allies / everyone,
        (Some(allies), Some(everyone), TeamStarts::Apart) => everyone / allies,
        _ => 0.0,
    }
}

#[derive(Default)]
struct Mean {
    sum: u64,
    count: u64,
}

impl Mean {
    fn add(&mut self, value: u32) {
        self.sum += u64::from(value);
        self.count += 1;
    }

    /// `None` unless it is above 0.
    fn value(&self) -> Option<f64> {
        (self.sum > 0).then(|| self.sum as f64 / self.count as f64)
    }
}
