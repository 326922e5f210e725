//! Where there is still room for a unit: the capacity of cells, and the separation between types.
//!
//! In a symmetric world, a unit also takes the room that its twin will need.

use rustc_hash::FxHashSet;

use crate::hex::{Cell, Grid, Nearby, with_image};
use crate::preset::UnitTypeId;
use crate::preset::rules::{PerUnitType, Rules};
use crate::world::{Origin, SideId, Unit, World};
use crate::{Error, Result, limits};

pub(super) struct Occupancy<'r> {
    rules: &'r Rules,
    /// The total size of the units on each cell.
    load: Grid<u16>,
    /// Units of size 0 add no load, so their cells are kept here.
    weightless: FxHashSet<Cell>,
    /// Where the units of each type stand, once for each distance at which some type avoids them.
    standing: PerUnitType<Vec<(u32, Nearby<()>)>>,
}

impl<'r> Occupancy<'r> {
    pub fn of(world: &World, rules: &'r Rules) -> Self {
        let standing = rules.unit_types.map(|kind| {
            let mut distances: Vec<u32> = kind.separation.iter().map(|&(_, distance)| distance).collect();
            distances.sort_unstable();
            distances.dedup();
            distances.into_iter().map(|distance| (distance, Nearby::new(rules.map, distance - 1))).collect()
        });
        let mut occupancy =
            Self { rules, load: Grid::filled(rules.map, 0), weightless: FxHashSet::default(), standing };
        world.units.iter().filter(|unit| unit.inside.is_none()).for_each(|unit| occupancy.add_one(unit.kind, unit.at));
        occupancy
    }

    pub fn is_vacant(&self, cell: Cell) -> bool {
        self.load[cell] == 0 && !self.weightless.contains(&cell)
    }

    pub fn has_room(&self, world: &World, kind: UnitTypeId, cell: Cell) -> bool {
        u32::from(self.load[cell]) + self.rules.unit_types[kind].size <= world.terrain_at(cell).capacity
            && self.is_far_enough(kind, cell)
    }

    /// Whether a starting unit of this type may stand on `cell`.
    pub fn suits(&self, world: &World, kind: UnitTypeId, cell: Cell) -> bool {
        self.rules.unit_types[kind].favored[world.terrain[cell]].is_some() && self.has_room(world, kind, cell)
    }

    pub fn is_far_enough(&self, kind: UnitTypeId, cell: Cell) -> bool {
        let to_twin =
            with_image(self.rules.symmetry, cell).nth(1).map_or(u32::MAX, |image| self.rules.map.distance(cell, image));
        self.rules.unit_types[kind].separation.iter().all(|&(other, distance)| {
            let mut at_that_distance = self.standing[other].iter().filter(|(avoided_at, _)| *avoided_at == distance);
            (other != kind || to_twin >= distance)
                && at_that_distance.all(|(_, units)| units.around(cell).next().is_none())
        })
    }

    pub fn add(&mut self, kind: UnitTypeId, cell: Cell) {
        with_image(self.rules.symmetry, cell).for_each(|cell| self.add_one(kind, cell));
    }

    fn add_one(&mut self, kind: UnitTypeId, cell: Cell) {
        self.load[cell] += self.rules.unit_types[kind].size as u16;
        self.weightless.extend((self.load[cell] == 0).then_some(cell));
        self.standing[kind].iter_mut().for_each(|(_, units)| units.insert(cell, ()));
    }

    pub fn remove(&mut self, kind: UnitTypeId, cell: Cell) {
        for cell in with_image(self.rules.symmetry, cell) {
            self.load[cell] -= self.rules.unit_types[kind].size as u16;
            self.standing[kind].iter_mut().for_each(|(_, units)| units.remove(cell));
        }
    }

    /// Puts a new unit on `at`, which must have room for it.
    pub fn place(
        &mut self,
        world: &mut World,
        kind: UnitTypeId,
        at: Cell,
        side: Option<SideId>,
        origin: Origin,
    ) -> Result<()> {
        if world.units.len() >= limits::UNITS >> u8::from(self.rules.symmetry.is_some()) {
            return Err(too_many_units());
        }
        self.add(kind, at);
        world.units.push(Unit { kind, at, side, name: None, supply: Default::default(), inside: None, origin });
        Ok(())
    }
}

pub(super) fn too_many_units() -> Error {
    Error::Limit(format!(
        "the world would have more than the limit of {} units; make it smaller, or lower the `independent` and `growth` chances",
        limits::UNITS
    ))
}
