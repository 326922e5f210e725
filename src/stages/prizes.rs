//! Evens out the independents that each side reaches first, by moving the surplus of the rich to the land of the poor.
//!
//! No unit is added or taken away, and each moves only to a cell where it could have stood from the start.
//! What can't be split evenly goes to contested ground, which two sides reach together.

use rustc_hash::{FxHashMap, FxHashSet};

use super::occupancy::Occupancy;
use super::site::Surroundings;
use super::sited::Chances;
use crate::hex::{Cell, runs_where};
use crate::preset::rules::{CountryRules, PerTerrain};
use crate::preset::schema::Balance;
use crate::preset::{Percent, UnitTypeId};
use crate::random::{Dice, Stream};
use crate::sorting::Sorting;
use crate::world::race::race;
use crate::world::{Land, Origin, Unit};

/// For each cell of a holding, how many are tried before it is taken to have no room for a type.
const TRIES_PER_CELL: usize = 6;
/// The same for the whole job, which keeps it linear however many types there are.
const ALL_TRIES_PER_CELL: usize = 100;
/// Sides that are within one part in this many of each other are even enough.
const TOLERANCE: u64 = 50;

pub(super) fn even_out(surroundings: Surroundings<'_>, units: Vec<Unit>, stream: Stream) -> Vec<Unit> {
    let Surroundings { land, centers, .. } = surroundings;
    let is_wanted = |rules: &&CountryRules| rules.starts.balance == Balance::Reach && centers.len() > 1;
    // A symmetric world is even already.
    let Some(rules) = land.rules.countries.as_ref().filter(is_wanted).filter(|_| land.rules.symmetry.is_none()) else {
        return units;
    };
    let winners = race(land, centers);
    let contested = centers.len();
    let holding_of = |cell: Cell| winners[cell].winner().map_or(contested, |side| side.index());
    let types = &land.rules.unit_types;
    let mut holdings: Vec<Holding> = (0..=contested)
        .map(|side| Holding {
            cells: Vec::new(),
            movable: vec![Vec::new(); types.len()],
            counts: vec![0; types.len()],
            worth: 0,
            weight: rules.starts.team_size(side) as u64,
        })
        .collect();
    let has_any = |terrain| types.values().any(|kind| kind.independent[terrain].is_some());
    let has_any: PerTerrain<bool> = land.rules.terrains.ids().map(has_any).collect();
    for run in runs_where(land.map, land.terrain, |terrain| has_any[terrain]) {
        for cell in run.cells() {
            holdings[holding_of(cell)].cells.push(cell);
        }
    }
    for (position, unit) in units.iter().enumerate().filter(|(_, unit)| unit.side.is_none()) {
        let holding = &mut holdings[holding_of(unit.at)];
        holding.counts[unit.kind.index()] += 1;
        holding.worth += u64::from(types[unit.kind].worth);
        if unit.origin == Origin::Independent && types[unit.kind].worth > 0 && !types[unit.kind].must_stay() {
            holding.movable[unit.kind.index()].push(position);
        }
    }
    let tries_left = ALL_TRIES_PER_CELL * land.map.area();
    let occupancy = Occupancy::new(land.rules, units);
    let mut balancer = Balancer {
        land,
        chances: Chances::new(surroundings),
        best_chances: FxHashMap::default(),
        occupancy,
        holdings,
        full: FxHashSet::default(),
        dice: stream.dice(),
        tries_left,
    };
    for kind in types.ids() {
        while balancer.even_out_type(kind) {}
    }
    while balancer.even_out_worth() {}
    balancer.occupancy.units
}

/// What one side reaches first. The last of them is the contested ground.
struct Holding {
    /// Those on which any independent may stand.
    cells: Vec<Cell>,
    /// By type, the positions of the units that may be moved.
    movable: Vec<Vec<usize>>,
    /// Of each type, movable or not.
    counts: Vec<u64>,
    worth: u64,
    /// Teams are to have equal amounts, so a side's counts as many times as its team has members.
    weight: u64,
}

struct Balancer<'w> {
    land: Land<'w>,
    chances: Chances<'w>,
    /// Of the types that have been moved so far.
    best_chances: FxHashMap<UnitTypeId, f64>,
    occupancy: Occupancy<'w>,
    holdings: Vec<Holding>,
    /// The holdings that have turned out to have no room for a type.
    full: FxHashSet<(usize, UnitTypeId)>,
    dice: Dice,
    tries_left: usize,
}

impl Balancer<'_> {
    /// The sides, from the one with the least of `amount` to the one with the most.
    fn ranked(&self, amount: impl Fn(&Holding) -> u64) -> Vec<usize> {
        let mut sides: Vec<usize> = (0..self.holdings.len() - 1).collect();
        sides.order_by_key(|&side| amount(&self.holdings[side]) * self.holdings[side].weight);
        sides
    }

    /// Whether giving `amount` narrows the gap between two sides that `have` so much.
    fn narrows(&self, [giver, taker]: [usize; 2], have: impl Fn(&Holding) -> u64, amount: u64) -> bool {
        let [giver, taker] = [giver, taker].map(|side| &self.holdings[side]);
        let rich = have(giver) * giver.weight;
        let poor = have(taker) * taker.weight;
        // Each move lowers the weighted sum of squares, so there is an end to them.
        2 * rich > 2 * poor + amount * (giver.weight + taker.weight) && (rich - poor) * TOLERANCE > rich
    }

    /// Moves one unit of a type to a side that has fewer of them.
    /// A side should not get all the cities, and another the fish.
    fn even_out_type(&mut self, kind: UnitTypeId) -> bool {
        let count = |holding: &Holding| holding.counts[kind.index()];
        let sides = self.ranked(count);
        let Some(&giver) = sides.iter().rev().find(|&&side| !self.holdings[side].movable[kind.index()].is_empty())
        else {
            return false;
        };
        sides.iter().any(|&taker| self.narrows([giver, taker], count, 1) && self.try_move(kind, giver, taker))
    }

    /// Makes one move that brings the worth of the sides closer.
    fn even_out_worth(&mut self) -> bool {
        let sides = self.ranked(|holding| holding.worth);
        let poorest = sides[0];
        let richest = sides[sides.len() - 1];
        let to_poorest = sides.iter().rev().map(|&giver| [giver, poorest]);
        let from_richest = sides.iter().map(|&taker| [richest, taker]);
        for pair @ [giver, taker] in to_poorest.chain(from_richest) {
            if self.give(giver, taker, |balancer, worth| balancer.narrows(pair, |holding| holding.worth, worth)) {
                return true;
            }
        }
        let contested = sides.len();
        let [poor, rich] = [poorest, richest].map(|side| self.holdings[side].worth * self.holdings[side].weight);
        let weight = self.holdings[richest].weight;
        (rich - poor) * TOLERANCE > rich && self.give(richest, contested, |_, worth| rich >= poor + worth * weight)
    }

    /// Moves one unit whose worth `suits`, of the type in which the giver is furthest ahead.
    fn give(&mut self, giver: usize, taker: usize, suits: impl Fn(&Self, u64) -> bool) -> bool {
        let types = &self.land.rules.unit_types;
        let can_give = |kind: &UnitTypeId| !self.holdings[giver].movable[kind.index()].is_empty();
        let mut kinds: Vec<UnitTypeId> =
            types.ids().filter(can_give).filter(|&kind| suits(self, types[kind].worth.into())).collect();
        kinds.order_by_key(|kind| {
            self.holdings[taker].counts[kind.index()] as i64 - self.holdings[giver].counts[kind.index()] as i64
        });
        kinds.into_iter().any(|kind| self.try_move(kind, giver, taker))
    }

    fn try_move(&mut self, kind: UnitTypeId, giver: usize, taker: usize) -> bool {
        if self.full.contains(&(taker, kind)) {
            return false;
        }
        let choice = self.dice.index(self.holdings[giver].movable[kind.index()].len());
        let position = self.holdings[giver].movable[kind.index()][choice];
        let from = self.occupancy.units[position].at;
        self.occupancy.free_room(kind, from);
        let to = self.find_cell(kind, taker);
        self.occupancy.take_room(kind, to.unwrap_or(from));
        let Some(to) = to else {
            self.full.insert((taker, kind));
            return false;
        };
        self.occupancy.units[position].at = to;
        let worth = u64::from(self.land.rules.unit_types[kind].worth);
        self.holdings[giver].movable[kind.index()].swap_remove(choice);
        self.holdings[giver].counts[kind.index()] -= 1;
        self.holdings[giver].worth -= worth;
        self.holdings[taker].movable[kind.index()].push(position);
        self.holdings[taker].counts[kind.index()] += 1;
        self.holdings[taker].worth += worth;
        true
    }

    /// A cell of a holding with room for the type, as likely as its chance makes it (rejection sampling).
    fn find_cell(&mut self, kind: UnitTypeId, holding: usize) -> Option<Cell> {
        let best_chance = *self.best_chances.entry(kind).or_insert_with(|| self.chances.highest(kind));
        let cells = &self.holdings[holding].cells;
        let mut last_resort = None;
        for _ in 0..TRIES_PER_CELL * cells.len() {
            self.tries_left = self.tries_left.checked_sub(1)?;
            let cell = self.dice.pick(cells)?;
            let chance = self.chances.at(kind, cell);
            let is_chosen =
                chance > 0.0 && self.dice.chance(Percent::from_number(100.0 * chance / best_chance.max(chance)));
            let is_of_use = is_chosen || chance > 0.0 && last_resort.is_none();
            if is_of_use && self.occupancy.has_room(self.land, kind, cell) {
                if is_chosen {
                    return Some(cell);
                }
                last_resort = Some(cell);
            }
        }
        last_resort
    }
}
