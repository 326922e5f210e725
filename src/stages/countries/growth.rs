//! Countries grow beyond their starting discs, ring by ring and all at the same pace, or else by travel.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Owners;
use super::realms::grow_realms;
use crate::Result;
use crate::hex::{Cell, Run, motions, runs_where};
use crate::preset::rules::{CountryRules, PerUnitType};
use crate::preset::{Percent, UnitTypeId};
use crate::random::{Dice, Stream};
use crate::stages::occupancy::Occupancy;
use crate::stages::site::Surroundings;
use crate::world::{Land, Origin, SideId};

/// With `retry`, a cell with this many of its neighbours in a country resists it no longer.
const SURROUNDED: usize = 4;

pub(in crate::stages) struct Growth<'a, 'w> {
    /// With the center of every side, whether it grows or not.
    surroundings: Surroundings<'a>,
    land: Land<'a>,
    rules: &'a CountryRules,
    owners: &'a mut Owners,
    dice: Dice,
    stream: Stream,
    /// Without these, countries gain only free land.
    gains: Option<Gains<'a, 'w>>,
}

/// What came of one side's last ring.
#[derive(Default)]
struct Frontier {
    gained: Vec<Cell>,
    resisting: Vec<Cell>,
}

/// The units that come with the land.
struct Gains<'a, 'w> {
    rules: &'a CountryRules,
    occupancy: &'a mut Occupancy<'w>,
    /// How many units of each type each side has.
    owned: Vec<PerUnitType<u32>>,
    /// The positions in the list of the units that growth put on each cell.
    units_at: FxHashMap<Cell, Range<usize>>,
}

impl<'a, 'w> Growth<'a, 'w> {
    pub fn new(
        surroundings: Surroundings<'a>,
        rules: &'a CountryRules,
        owners: &'a mut Owners,
        stream: Stream,
    ) -> Self {
        Self { surroundings, land: surroundings.land, rules, owners, dice: stream.dice(), stream, gains: None }
    }

    /// Lets countries also gain units, and take cells and units from one another.
    pub fn gaining_units(self, occupancy: &'a mut Occupancy<'w>) -> Self {
        let mut owned = vec![self.land.rules.unit_types.map(|_| 0); self.surroundings.centers.len()];
        for unit in &occupancy.units {
            if let Some(side) = unit.side {
                owned[side.index()][unit.kind] += 1;
            }
        }
        Self { gains: Some(Gains { rules: self.rules, occupancy, owned, units_at: FxHashMap::default() }), ..self }
    }

    pub fn grow(mut self, sides: &[SideId]) -> Result<()> {
        let CountryRules { radius, growth_radius, .. } = *self.rules;
        if growth_radius <= radius {
            return Ok(());
        }
        if self.rules.grows_by_travel {
            return self.grow_by_travel(sides);
        }
        let mut frontiers = Vec::new();
        for &side in sides {
            let disc = self.land.map.interior_disc(self.surroundings.centers[side.index()], radius);
            frontiers.push((side, Frontier { gained: disc.collect(), resisting: Vec::new() }));
        }
        for ring in radius + 1..=growth_radius {
            self.dice.shuffle(&mut frontiers);
            for (side, frontier) in &mut frontiers {
                for cell in self.next_ring(*side, std::mem::take(frontier), ring) {
                    if self.claim(*side, cell)? {
                        frontier.gained.push(cell);
                    } else if self.is_worth_retrying(cell) {
                        frontier.resisting.push(cell);
                    }
                }
            }
        }
        Ok(())
    }

    /// All countries grow, and those of `sides` gain units.
    fn grow_by_travel(mut self, sides: &[SideId]) -> Result<()> {
        let before = self.owners.clone();
        grow_realms(self.surroundings, self.rules, self.owners, self.stream);
        let Some(gains) = &mut self.gains else { return Ok(()) };
        let held = runs_where(self.land.map, self.owners, |owner| owner.is_some());
        let mut gained: Vec<Cell> =
            held.iter().flat_map(Run::cells).filter(|&cell| before[cell] != self.owners[cell]).collect();
        self.land.rules.scan.arrange(&mut gained, self.stream.named("turns"), |&cell| cell);
        for cell in gained {
            if let Some(side) = self.owners[cell].filter(|side| sides.contains(side)) {
                gains.add(self.land, side, cell, &mut self.dice)?;
            }
        }
        Ok(())
    }

    /// The cells of `ring` that touch what the side still holds of the ring before, and any that it tries again.
    fn next_ring(&self, side: SideId, frontier: Frontier, ring: u32) -> Vec<Cell> {
        let map = self.land.map;
        let held = frontier.gained.iter().filter(|&&cell| self.owners[cell] == Some(side));
        let mut cells = frontier.resisting;
        for cell in held.flat_map(|&cell| map.around(cell)).filter(|&cell| map.is_interior(cell)) {
            let is_next = if self.rules.retries_growth {
                self.owners[cell] != Some(side)
            } else {
                map.distance(self.surroundings.centers[side.index()], cell) == ring
            };
            if is_next {
                cells.push(cell);
            }
        }
        cells.sort_unstable();
        cells.dedup();
        self.land.rules.scan.arrange(&mut cells, self.stream.named("turns"), |&cell| cell);
        cells
    }

    fn is_worth_retrying(&self, cell: Cell) -> bool {
        let has_chance = self.rules.growth_chance[self.land.terrain[cell]].is_some();
        self.rules.retries_growth && self.owners[cell].is_none() && has_chance
    }

    /// Tries to gain `cell`.
    fn claim(&mut self, side: SideId, cell: Cell) -> Result<bool> {
        let chance = self.chance_of_gaining(cell);
        let gives_in = self.rules.retries_growth && chance.is_some() && self.surrounds(side, cell);
        if !gives_in && !self.dice.chance(chance) {
            return Ok(false);
        }
        let had_owner = self.owners[cell].is_some();
        self.owners[cell] = Some(side);
        for motion in motions(self.land.rules.symmetry) {
            self.owners[motion.cell(cell)] = Some(side.image(motion));
        }
        match &mut self.gains {
            Some(gains) if had_owner => gains.take_over(side, cell, &mut self.dice),
            Some(gains) => gains.add(self.land, side, cell, &mut self.dice)?,
            None => {}
        }
        Ok(true)
    }

    fn chance_of_gaining(&self, cell: Cell) -> Percent {
        let terrain = self.land.terrain[cell];
        let symmetry = self.land.rules.symmetry;
        let Some(rival) = self.owners[cell] else {
            // A cell that is its own image would belong to several sides.
            let is_on_axis = symmetry.is_some_and(|symmetry| symmetry.distance_to_image(cell) == 0);
            return if is_on_axis { Percent::NONE } else { self.rules.growth_chance[terrain] };
        };
        let is_in_starting_disc =
            self.land.map.distance(self.surroundings.centers[rival.index()], cell) <= self.rules.radius;
        if is_in_starting_disc || symmetry.is_some() || self.gains.is_none() {
            Percent::NONE
        } else {
            self.rules.takeover_chance[terrain]
        }
    }

    fn surrounds(&self, side: SideId, cell: Cell) -> bool {
        self.land.map.around(cell).iter().filter(|&&next| self.owners[next] == Some(side)).count() >= SURROUNDED
    }
}

impl Gains<'_, '_> {
    fn may_gain(&self, side: SideId, kind: UnitTypeId) -> bool {
        let unit_type = &self.occupancy.rules.unit_types[kind];
        unit_type.is_open_to(self.rules.sides[side.index()].class)
            && unit_type.growth.max.is_none_or(|max| self.owned[side.index()][kind] < max)
    }

    fn add(&mut self, land: Land<'_>, side: SideId, cell: Cell, dice: &mut Dice) -> Result<()> {
        let first = self.occupancy.units.len();
        for (kind, unit_type) in land.rules.unit_types.iter() {
            let favor = land.favor(unit_type, cell);
            for (chance, owner) in [(unit_type.growth.owned, Some(side)), (unit_type.growth.independent, None)] {
                let is_wanted = chance.is_some() && dice.chance(chance) && dice.chance(favor);
                let is_allowed = owner.is_none() || self.may_gain(side, kind);
                if is_wanted && is_allowed && self.occupancy.has_room(land, kind, cell) {
                    self.occupancy.place(kind, cell, owner, Origin::Growth)?;
                    if owner.is_some() {
                        self.owned[side.index()][kind] += 1;
                    }
                }
            }
        }
        if self.occupancy.units.len() > first {
            self.units_at.insert(cell, first..self.occupancy.units.len());
        }
        Ok(())
    }

    fn take_over(&mut self, side: SideId, cell: Cell, dice: &mut Dice) {
        for index in self.units_at.get(&cell).cloned().unwrap_or_default() {
            let kind = self.occupancy.units[index].kind;
            if dice.chance(self.occupancy.rules.unit_types[kind].growth.takeover) && self.may_gain(side, kind) {
                if let Some(loser) = self.occupancy.units[index].side.replace(side) {
                    self.owned[loser.index()][kind] -= 1;
                }
                self.owned[side.index()][kind] += 1;
            }
        }
    }
}
