//! The unowned units that have a site or a count. They ask for more than the other independents, and so come first.

use super::counts::{Board, Counter};
use super::occupancy::Occupancy;
use super::site::{Sites, Surroundings};
use crate::Result;
use crate::hex::Cell;
use crate::preset::rules::PerUnitType;
use crate::preset::{Percent, UnitTypeId};
use crate::random::Stream;
use crate::world::{Land, Origin, Unit};

/// Enough cells to find the best kind of site among them.
const SAMPLE: usize = 32_768;

/// Where each type may stand unowned, and how likely it is there: the keys `independent` and `site`.
pub(super) struct Chances<'w> {
    sites: Sites<'w>,
}

impl<'w> Chances<'w> {
    pub fn new(surroundings: Surroundings<'w>) -> Self {
        let sites = surroundings.land.rules.unit_types.values().filter_map(|kind| kind.site.as_ref());
        Self { sites: Sites::new(surroundings, sites) }
    }

    fn land(&self) -> Land<'w> {
        self.sites.surroundings.land
    }

    /// The type's percentage on the cell's terrain, times the weight of its site. So it may exceed 100.
    ///
    /// The cell is lawful for the type if this is above 0. Whether it has room is for `Occupancy` to say.
    pub fn at(&self, kind: UnitTypeId, cell: Cell) -> f64 {
        let land = self.land();
        let kind = &land.rules.unit_types[kind];
        let chance = kind.independent[land.terrain[cell]];
        if chance.is_some() { chance.number() * self.sites.weight(kind.site.as_ref(), cell) } else { 0.0 }
    }

    /// The highest chance of any cell, or in a large world of an even sample of them.
    pub fn highest(&self, kind: UnitTypeId) -> f64 {
        let land = self.land();
        let unit_type = &land.rules.unit_types[kind];
        if unit_type.site.is_none() {
            return unit_type.independent.values().max().map_or(0.0, |chance| chance.number());
        }
        let stride = land.map.area().div_ceil(SAMPLE);
        land.map.interior().step_by(stride).map(|cell| self.at(kind, cell)).fold(0.0, f64::max)
    }
}

/// Adds them to `units`.
pub(super) fn place_units(surroundings: Surroundings<'_>, units: Vec<Unit>, stream: Stream) -> Result<Vec<Unit>> {
    let rules = surroundings.land.rules;
    if rules.unit_types.values().all(|kind| kind.goes_by_terrain_alone()) {
        return Ok(units);
    }
    let chances = Chances::new(surroundings);
    let earlier = units.len();
    let mut occupancy = Occupancy::new(rules, units);
    let mut counters: PerUnitType<Counter<'_>> = rules
        .unit_types
        .values()
        .map(|kind| Counter::new(rules, &kind.count, stream.named("counts").named(&kind.name)))
        .collect();
    // The fewer cells a rule can choose from, the earlier it chooses.
    for kind in rules.unit_types.ids() {
        let mut board = UnitBoard { kind, chances: &chances, occupancy: &mut occupancy };
        counters[kind].place_near_starts(surroundings.centers, &mut board)?;
    }
    for kind in rules.unit_types.ids() {
        counters[kind].place_total(&mut UnitBoard { kind, chances: &chances, occupancy: &mut occupancy })?;
    }
    for (kind, unit_type) in rules.unit_types.iter() {
        if !unit_type.goes_by_terrain_alone() && unit_type.count.total.is_none() {
            scatter(kind, &chances, &mut occupancy, stream.named("sites").named(&unit_type.name))?;
        }
    }
    occupancy.sort_since(earlier);
    Ok(occupancy.into_units())
}

/// Gives each cell its chance of one type.
fn scatter(kind: UnitTypeId, chances: &Chances<'_>, occupancy: &mut Occupancy<'_>, stream: Stream) -> Result<()> {
    let land = chances.land();
    let mut chosen = Vec::new();
    for cell in land.map.interior().filter(|&cell| land.rules.original(cell) == cell) {
        let chance = Percent::from_number(chances.at(kind, cell).min(100.0));
        if chance.is_some() && stream.for_cell(cell).dice().chance(chance) {
            chosen.push(cell);
        }
    }
    // In reading order, units that keep apart would crowd toward the north.
    let turns = stream.named("turns");
    chosen.sort_by_cached_key(|cell| turns.at(cell.col, cell.row));
    for cell in chosen {
        if occupancy.has_room(land, kind, cell) {
            occupancy.place(kind, cell, None, Origin::Independent)?;
        }
    }
    Ok(())
}

/// The world, as a place for the units of one type.
struct UnitBoard<'a, 'w> {
    kind: UnitTypeId,
    chances: &'a Chances<'w>,
    occupancy: &'a mut Occupancy<'w>,
}

impl Board for UnitBoard<'_, '_> {
    const KEYS: &'static str = "`independent`, `site` or `separation`";

    fn weight(&self, cell: Cell) -> f64 {
        self.chances.at(self.kind, cell)
    }

    fn put(&mut self, cell: Cell) -> Result<bool> {
        let has_room = self.occupancy.has_room(self.chances.land(), self.kind, cell);
        if has_room {
            self.occupancy.place(self.kind, cell, None, Origin::Independent)?;
        }
        Ok(has_room)
    }

    fn take_back(&mut self, cell: Cell) {
        self.occupancy.units.pop();
        self.occupancy.free_room(self.kind, cell);
    }
}
