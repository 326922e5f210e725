//! Where there is still room for a unit: the capacity of cells, and the separation between types.
//!
//! In a symmetric world, a unit also takes the room that its twins will need.

use rustc_hash::FxHashSet;

use crate::hex::{Cell, Grid, Nearby, images, motions, with_image};
use crate::preset::UnitTypeId;
use crate::preset::rules::{PerUnitType, Rules};
use crate::sorting::Sorting;
use crate::world::{Land, Origin, SideId, Unit};
use crate::{Error, Result, limits};

/// A list of units that a stage is adding to.
pub(super) struct Occupancy<'r> {
    pub rules: &'r Rules,
    pub units: Vec<Unit>,
    /// How many of them were there before this stage, and have their twins.
    earlier: usize,
    /// The total size of the units on each cell.
    load: Grid<u16>,
    /// Units of size 0 add no load, so their cells are kept here.
    weightless: FxHashSet<Cell>,
    /// Where the units of each type stand, once for each distance at which some type avoids them.
    standing: PerUnitType<Vec<(u32, Nearby<()>)>>,
}

impl<'r> Occupancy<'r> {
    pub fn new(rules: &'r Rules, units: Vec<Unit>) -> Self {
        let standing = rules.unit_types.map(|kind| {
            let mut distances: Vec<u32> = kind.separation.iter().map(|&(_, distance)| distance).collect();
            distances.order();
            distances.dedup();
            distances.into_iter().map(|distance| (distance, Nearby::new(rules.map, distance - 1))).collect()
        });
        let load = Grid::filled(rules.map, 0);
        let mut occupancy =
            Self { rules, units: Vec::new(), earlier: units.len(), load, weightless: FxHashSet::default(), standing };
        for unit in units.iter().filter(|unit| unit.inside.is_none()) {
            occupancy.take_room_on(unit.kind, unit.at);
        }
        Self { units, ..occupancy }
    }

    /// Puts the units after the first `earlier` into reading order. Nothing more may then be placed.
    pub fn sort_since(&mut self, earlier: usize) {
        self.units[earlier..].sort_by_key(|unit| unit.at);
    }

    pub fn is_vacant(&self, cell: Cell) -> bool {
        self.load[cell] == 0 && !self.weightless.contains(&cell)
    }

    pub fn has_room(&self, land: Land<'_>, kind: UnitTypeId, cell: Cell) -> bool {
        u32::from(self.load[cell]) + self.rules.unit_types[kind].size <= land.terrain_at(cell).capacity
            && self.is_far_enough(kind, cell)
    }

    /// Whether a starting unit of this type may stand on `cell`.
    pub fn suits(&self, land: Land<'_>, kind: UnitTypeId, cell: Cell) -> bool {
        land.favor(&self.rules.unit_types[kind], cell).is_some() && self.has_room(land, kind, cell)
    }

    pub fn is_far_enough(&self, kind: UnitTypeId, cell: Cell) -> bool {
        for &(other, distance) in &self.rules.unit_types[kind].separation {
            let mut twins = images(self.rules.symmetry, cell);
            if other == kind && twins.any(|(_, twin)| self.rules.map.distance(cell, twin) < distance) {
                return false;
            }
            for (avoided_at, units) in &self.standing[other] {
                if *avoided_at == distance && units.around(cell).next().is_some() {
                    return false;
                }
            }
        }
        true
    }

    /// Counts a unit on `cell`, without adding one to the list.
    pub fn take_room(&mut self, kind: UnitTypeId, cell: Cell) {
        for cell in with_image(self.rules.symmetry, cell) {
            self.take_room_on(kind, cell);
        }
    }

    fn take_room_on(&mut self, kind: UnitTypeId, cell: Cell) {
        self.load[cell] += self.rules.unit_types[kind].size as u16;
        if self.load[cell] == 0 {
            self.weightless.insert(cell);
        }
        for (_, units) in &mut self.standing[kind] {
            units.insert(cell, ());
        }
    }

    pub fn free_room(&mut self, kind: UnitTypeId, cell: Cell) {
        for cell in with_image(self.rules.symmetry, cell) {
            self.load[cell] -= self.rules.unit_types[kind].size as u16;
            for (_, units) in &mut self.standing[kind] {
                units.remove(cell);
            }
        }
    }

    /// Puts a new unit on `at`, which must have room for it.
    pub fn place(&mut self, kind: UnitTypeId, at: Cell, side: Option<SideId>, origin: Origin) -> Result<()> {
        let limit = limits::UNITS / self.rules.sectors();
        if self.units.len() >= limit {
            return Err(too_many_units());
        }
        self.take_room(kind, at);
        self.units.push(Unit::new(kind, at, side, origin));
        Ok(())
    }

    /// The whole list. In a symmetric world, each new unit now gets its twins.
    pub fn into_units(self) -> Vec<Unit> {
        let mut units = self.units;
        let added = self.earlier..units.len();
        for motion in motions(self.rules.symmetry) {
            // Only units in a country are carried, and those have every twin. So the twins keep their order.
            let shift = units.len() - added.start;
            for position in added.clone() {
                let unit = &units[position];
                if let Some((_, at)) = images(self.rules.symmetry, unit.at).find(|&(first, _)| first == motion) {
                    let side = unit.side.map(|side| side.image(motion));
                    units.push(Unit { at, side, inside: unit.inside.map(|host| host + shift), ..unit.clone() });
                }
            }
        }
        units
    }
}

pub(super) fn too_many_units() -> Error {
    Error::Limit(format!(
        "the world would have more than the limit of {} units; make it smaller, or lower the `independent` and `growth` chances",
        limits::UNITS
    ))
}
