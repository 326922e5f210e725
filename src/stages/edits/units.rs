//! `place` and `erase`, and finding a new cell for a unit that has lost its own.

use super::roster::Lifted;
use super::{Editor, Outcome};
use crate::Result;
use crate::hex::{Cell, images};
use crate::preset::UnitTypeId;
use crate::stages::population::population_of;
use crate::world::{Origin, SideId, Unit};

/// Of the units that one edit pushes out, so many get a warning each. The rest are counted.
const MOST_MOVE_WARNINGS: usize = 10;

/// A unit that needs a cell.
pub(super) struct Homeless {
    pub group: Lifted,
    /// Whether it stood on liquid.
    pub is_afloat: bool,
}

impl Editor<'_> {
    pub(super) fn place(
        &mut self,
        kind: UnitTypeId,
        at: Cell,
        name: Option<&str>,
        side: Option<SideId>,
    ) -> Result<Outcome> {
        let unit_type = &self.rules.unit_types[kind];
        let terrain = &self.rules.terrains[self.world.terrain[at]];
        let host = self.host_for(kind, at, side);
        let mut evicted = Vec::new();
        if host.is_none() {
            let as_drawn = self.rules.map.turn(at);
            if unit_type.size > terrain.capacity {
                return Ok(Outcome::Idle(format!(
                    "the {} at {as_drawn} has no room for a `{}`",
                    terrain.name, unit_type.name
                )));
            }
            evicted = self.evict_down_to(at, terrain.capacity - unit_type.size, terrain.liquid);
            if terrain.liquid && !unit_type.belongs_on(self.world.terrain[at]) {
                self.warn(&format!("the {} at {as_drawn} stands in {}", unit_type.name, terrain.name));
            }
        }
        let mut unit = Unit {
            supply: unit_type.supply.clone(),
            inside: host,
            is_edited: true,
            ..Unit::new(kind, at, side, Origin::Edit)
        };
        unit.population = population_of(&unit, self.rules, self.stream);
        unit.name = self.name_for(&unit, name, &evicted)?;
        self.roster.add(unit.clone());
        for (motion, image) in images(self.rules.symmetry, at) {
            let mut twin = unit.clone();
            twin.at = image;
            twin.side = side.map(|side| side.image(motion));
            twin.inside = host.and_then(|host| self.roster.twin_on(host, image));
            twin.name = self.name_for(&twin, None, &evicted)?;
            self.roster.add(twin);
        }
        self.rehouse(evicted)?;
        Ok(Outcome::Done)
    }

    /// A type that starts inside other units is also placed inside one, if the cell has one that can carry it.
    fn host_for(&self, kind: UnitTypeId, at: Cell, side: Option<SideId>) -> Option<usize> {
        let unit_type = &self.rules.unit_types[kind];
        if unit_type.start_with + unit_type.independent_near_start == 0 {
            return None;
        }
        let may_carry = unit_type.hosts.as_ref()?;
        self.roster.standing_on(at).find(|&number| {
            let host = self.roster.unit(number);
            let aboard = self.roster.cargo_of(number).map(|passenger| self.roster.unit(passenger).kind);
            let hold = self.rules.unit_types[host.kind].hold.as_ref();
            may_carry[host.kind]
                && host.side == side
                && hold.is_none_or(|hold| hold.fits(aboard.chain([kind]).collect()))
        })
    }

    pub(super) fn erase(&mut self, cells: &[Cell]) -> Outcome {
        let mut has_erased = false;
        for &cell in cells {
            for number in Vec::from_iter(self.roster.standing_on(cell)) {
                self.roster.lift(number);
                has_erased = true;
            }
        }
        if has_erased {
            return Outcome::Done;
        }
        match cells {
            &[only] => Outcome::Idle(format!("there is no unit at {}", self.rules.map.turn(only))),
            _ => Outcome::Idle("there is no unit on any of its cells".into()),
        }
    }

    /// Lifts units off `cell`, the latest first, until those that are left take no more than `room`.
    pub(super) fn evict_down_to(&mut self, cell: Cell, room: u32, is_afloat: bool) -> Vec<Homeless> {
        let mut evicted = Vec::new();
        while self.roster.load(cell) > room {
            let latest = self.roster.standing_on(cell).filter(|&number| self.roster.size_of(number) > 0).last();
            if let Some(number) = latest {
                evicted.push(Homeless { group: self.roster.lift(number), is_afloat });
            }
        }
        evicted
    }

    /// Whether `unit` may stand on `cell`: by the rule that put it in the world, or if an edit did, by common sense.
    pub(super) fn may_stand_on(&self, unit: &Unit, cell: Cell, is_afloat: bool) -> bool {
        let terrain = self.world.terrain[cell];
        let unit_type = &self.rules.unit_types[unit.kind];
        match unit.origin {
            Origin::Start | Origin::NearStart | Origin::Growth => self.world.land().favor(unit_type, cell).is_some(),
            Origin::Independent => unit_type.independent[terrain].is_some(),
            Origin::Edit => {
                let ground = &self.rules.terrains[terrain];
                let is_like_before = if is_afloat { ground.liquid } else { !ground.liquid && ground.usable };
                is_like_before || unit_type.belongs_on(terrain)
            }
        }
    }

    /// Whether a unit can be set down on `cell`.
    pub(super) fn is_fit(&self, homeless: &Homeless, cell: Cell) -> bool {
        let leader = homeless.group.leader();
        // Twins need a cell each, and each image of the cell needs a twin.
        images(self.rules.symmetry, cell).count() == homeless.group.twin_count()
            && self.may_stand_on(self.roster.unit(leader), cell, homeless.is_afloat)
            && self.roster.load(cell) + self.roster.size_of(leader) <= self.world.terrain_at(cell).capacity
    }

    /// The nearest interior cell to `from` that is `wanted`, within `range`. Chance decides between equally near ones.
    pub(super) fn nearest(&self, from: Cell, range: u32, wanted: impl Fn(Cell) -> bool) -> Result<Option<Cell>> {
        let map = self.rules.map;
        for radius in 0..=range.min((map.width() + map.height()) as u32) {
            self.spend(6 * radius as usize)?;
            let cells = map.ring(from, radius).filter(|&cell| map.is_interior(cell) && wanted(cell));
            if let Some(cell) = cells.min_by_key(|cell| self.stream.at(cell.col, cell.row)) {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// Moves each to the nearest fit cell, and says so.
    pub(super) fn rehouse(&mut self, homeless: Vec<Homeless>) -> Result<()> {
        let mut reports = Vec::new();
        for homeless in homeless {
            let unit = self.roster.unit(homeless.group.leader());
            let name = unit.name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
            let kind = &self.rules.unit_types[unit.kind].name;
            let who = format!("the {kind}{name} can no longer stand at {}", self.rules.map.turn(unit.at));
            match self.nearest(unit.at, u32::MAX, |cell| self.is_fit(&homeless, cell))? {
                Some(cell) => {
                    self.roster.set_down(&homeless.group, cell);
                    reports.push(format!("{who}, and moves to {}", self.rules.map.turn(cell)));
                }
                None => reports.insert(0, format!("{who} or anywhere else, and is left out")),
            }
        }
        for report in reports.iter().take(MOST_MOVE_WARNINGS) {
            self.warn(report);
        }
        if reports.len() > MOST_MOVE_WARNINGS {
            self.warn(&format!(
                "the same goes for {} more; a scenario lists them under `displaced`",
                reports.len() - MOST_MOVE_WARNINGS
            ));
        }
        Ok(())
    }
}
