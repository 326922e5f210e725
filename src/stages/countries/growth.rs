//! Countries grow beyond their starting discs, ring by ring and all at the same pace.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::Result;
use crate::hex::Cell;
use crate::preset::rules::{CountryRules, Id, PerUnitType, Rules};
use crate::preset::{Percent, UnitTypeId};
use crate::random::{Dice, Stream};
use crate::stages::occupancy::Occupancy;
use crate::world::{Origin, SideId, World};

/// With `retry`, a cell with this many of its neighbours in a country resists it no longer.
const SURROUNDED: usize = 4;

pub(super) fn grow(
    world: &mut World,
    rules: &Rules,
    countries: &CountryRules,
    centers: &[Cell],
    occupancy: &mut Occupancy<'_>,
    stream: Stream,
) -> Result<()> {
    if countries.growth_radius <= countries.radius {
        return Ok(());
    }
    let map = rules.map;
    let mut owned = vec![rules.unit_types.map(|_| 0); world.sides.len()];
    for unit in &world.units {
        unit.side.inspect(|side| owned[side.index()][unit.kind] += 1);
    }
    let start =
        |&center: &Cell| Frontier { gained: map.disc(center, countries.radius).collect(), resisting: Vec::new() };
    let mut frontiers: Vec<Frontier> = centers.iter().map(start).collect();
    let mut growth = Growth { world, rules, countries, dice: stream.dice(), owned, units_at: FxHashMap::default() };
    let mut order: Vec<SideId> = (0..frontiers.len()).map(SideId::from_index).collect();
    for ring in countries.radius + 1..=countries.growth_radius {
        growth.dice.shuffle(&mut order);
        for &side in &order {
            let frontier = &mut frontiers[side.index()];
            for cell in growth.next_ring(side, std::mem::take(frontier), ring) {
                if growth.claim(side, cell, occupancy)? {
                    frontier.gained.push(cell);
                } else if countries.retries_growth
                    && growth.world.country[cell].is_none()
                    && countries.growth_chance[growth.world.terrain[cell]].is_some()
                {
                    frontier.resisting.push(cell);
                }
            }
        }
    }
    Ok(())
}

/// What came of one side's last ring.
#[derive(Default)]
struct Frontier {
    gained: Vec<Cell>,
    resisting: Vec<Cell>,
}

struct Growth<'a> {
    world: &'a mut World,
    rules: &'a Rules,
    countries: &'a CountryRules,
    dice: Dice,
    /// How many units of each type each side has.
    owned: Vec<PerUnitType<u32>>,
    /// The positions in the world's list of the units that growth put on each cell.
    units_at: FxHashMap<Cell, Range<usize>>,
}

impl Growth<'_> {
    /// The cells of `ring` that touch what the side still holds of the ring before, and any that it tries again.
    fn next_ring(&self, side: SideId, frontier: Frontier, ring: u32) -> Vec<Cell> {
        let (map, center) = (self.rules.map, self.world.sides[side.index()].center);
        let held = frontier.gained.iter().filter(|&&cell| self.world.country[cell] == Some(side));
        let beyond = held.flat_map(|&cell| map.around(cell));
        let is_next = |cell: Cell| {
            if self.countries.retries_growth {
                self.world.country[cell] != Some(side)
            } else {
                map.distance(center, cell) == ring
            }
        };
        let mut cells: Vec<Cell> =
            beyond.filter(|&cell| map.is_interior(cell) && is_next(cell)).chain(frontier.resisting).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Tries to gain `cell`. A starting disc is never lost.
    fn claim(&mut self, side: SideId, cell: Cell, occupancy: &mut Occupancy<'_>) -> Result<bool> {
        let (terrain, rival) = (self.world.terrain[cell], self.world.country[cell]);
        let is_heartland = |rival: SideId| {
            self.rules.map.distance(self.world.sides[rival.index()].center, cell) <= self.countries.radius
        };
        let image = self.rules.symmetry.map(|symmetry| symmetry.image(cell));
        let chance = match rival {
            _ if image.is_some_and(|image| image == cell || rival.is_some()) => Percent::NONE,
            None => self.countries.growth_chance[terrain],
            Some(rival) if is_heartland(rival) => Percent::NONE,
            Some(_) => self.countries.takeover_chance[terrain],
        };
        let is_surrounded = || {
            self.rules.map.around(cell).iter().filter(|&&next| self.world.country[next] == Some(side)).count()
                >= SURROUNDED
        };
        let gives_in = self.countries.retries_growth && chance.is_some() && is_surrounded();
        if !gives_in && !self.dice.chance(chance) {
            return Ok(false);
        }
        self.world.country[cell] = Some(side);
        image.inspect(|&image| self.world.country[image] = Some(side.rival()));
        match rival {
            Some(_) => self.take_over_units(side, cell),
            None => self.add_units(side, cell, occupancy)?,
        }
        Ok(true)
    }

    fn may_gain(&self, side: SideId, kind: UnitTypeId) -> bool {
        let unit_type = &self.rules.unit_types[kind];
        unit_type.is_open_to(self.countries.sides[side.index()].class)
            && unit_type.growth.max.is_none_or(|max| self.owned[side.index()][kind] < max)
    }

    fn add_units(&mut self, side: SideId, cell: Cell, occupancy: &mut Occupancy<'_>) -> Result<()> {
        let first = self.world.units.len();
        for (kind, unit_type) in self.rules.unit_types.iter() {
            let favor = unit_type.favored[self.world.terrain[cell]];
            for (chance, owner) in [(unit_type.growth.owned, Some(side)), (unit_type.growth.independent, None)] {
                let is_wanted = chance.is_some() && self.dice.chance(chance) && self.dice.chance(favor);
                if is_wanted
                    && owner.is_none_or(|side| self.may_gain(side, kind))
                    && occupancy.has_room(self.world, kind, cell)
                {
                    occupancy.place(self.world, kind, cell, owner, Origin::Growth)?;
                    self.owned[side.index()][kind] += u32::from(owner.is_some());
                }
            }
        }
        if self.world.units.len() > first {
            self.units_at.insert(cell, first..self.world.units.len());
        }
        Ok(())
    }

    fn take_over_units(&mut self, side: SideId, cell: Cell) {
        for index in self.units_at.get(&cell).cloned().unwrap_or_default() {
            let kind = self.world.units[index].kind;
            if self.dice.chance(self.rules.unit_types[kind].growth.takeover) && self.may_gain(side, kind) {
                if let Some(loser) = self.world.units[index].side.replace(side) {
                    self.owned[loser.index()][kind] -= 1;
                }
                self.owned[side.index()][kind] += 1;
            }
        }
    }
}
