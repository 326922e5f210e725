//! Alters the land in the starting discs, as little as it can, when a side cannot start on it as it lies.

use crate::hex::{Cell, Directions, Grid, Map};
use crate::preset::TerrainId;
use crate::preset::rules::{CountryRules, PerTerrain};
use crate::random::Stream;
use crate::sorting::Sorting;
use crate::stages::alteration::{Alteration, AlteredLand};
use crate::world::Land;
use crate::{Error, Result};

/// The terrain in every side's disc. Discs may overlap, so a change for one side must not cost another its quota.
pub(super) struct Homelands<'w> {
    land: AlteredLand<'w>,
    rivers: &'w Grid<Directions>,
    pub rules: &'w CountryRules,
    discs: Vec<Disc>,
    turns: Stream,
    /// Whether land and liquid may change places beside a river.
    pub may_divert_rivers: bool,
}

struct Disc {
    center: Cell,
    counts: PerTerrain<u32>,
}

impl<'w> Homelands<'w> {
    pub fn new(
        land: Land<'w>,
        rivers: &'w Grid<Directions>,
        rules: &'w CountryRules,
        centers: &[Cell],
        turns: Stream,
    ) -> Self {
        let discs =
            centers.iter().map(|&center| Disc { center, counts: land.terrain_counts_round(center, rules.radius) });
        Self { land: AlteredLand::new(land), rivers, rules, discs: discs.collect(), turns, may_divert_rivers: false }
    }

    /// The land as it is now.
    pub fn land(&self) -> Land<'_> {
        self.land.now()
    }

    pub fn center(&self, side: usize) -> Cell {
        self.discs[side].center
    }

    pub fn into_alterations(self) -> Vec<Alteration> {
        self.land.into_alterations()
    }

    /// Brings every disc within `terrain_min` and `terrain_max`.
    pub fn meet_quotas(&mut self) -> Result<()> {
        let quotas = &self.rules.quotas;
        for side in 0..self.discs.len() {
            for terrain in quotas.ids() {
                self.make_up_shortage(side, terrain);
            }
            for terrain in quotas.ids() {
                self.remove_excess(side, terrain);
            }
        }
        for (terrain, quota) in quotas.iter() {
            if self.discs.iter().any(|disc| !quota.allows(disc.counts[terrain])) {
                return Err(self.unmet_quota(terrain));
            }
        }
        Ok(())
    }

    fn unmet_quota(&self, terrain: TerrainId) -> Error {
        let map = self.land().map;
        let overlaps = |(index, disc): (usize, &Disc)| {
            self.discs[..index].iter().any(|other| map.distance(disc.center, other.center) <= 2 * self.rules.radius)
        };
        let other_remedy = if self.discs.iter().enumerate().any(overlaps) {
            "raise `countries.separation` so that countries do not overlap"
        } else {
            "change `countries.radius`"
        };
        Error::Impossible(format!(
            "a country cannot be given the right amount of {}; loosen `countries.terrain_min` and \
             `countries.terrain_max`, or {other_remedy}",
            self.name_of(terrain)
        ))
    }

    fn make_up_shortage(&mut self, side: usize, terrain: TerrainId) {
        if !self.lacks(side, terrain) {
            return;
        }
        let why = format!("a country needs more {}", self.name_of(terrain));
        for (cell, _) in self.easiest_changes(side, &[terrain]) {
            if self.lacks(side, terrain) {
                self.try_alter(cell, terrain, &why);
            }
        }
    }

    fn remove_excess(&mut self, side: usize, terrain: TerrainId) {
        if !self.has_too_much(side, terrain) {
            return;
        }
        let why = format!("a country has too much {}", self.name_of(terrain));
        let others: Vec<_> = self.rules.quotas.ids().filter(|&other| other != terrain).collect();
        for (cell, other) in self.easiest_changes(side, &others) {
            if self.land().terrain[cell] == terrain && self.has_too_much(side, terrain) {
                self.try_alter(cell, other, &why);
            }
        }
    }

    fn lacks(&self, side: usize, terrain: TerrainId) -> bool {
        self.rules.quotas[terrain].shortage(self.discs[side].counts[terrain]) > 0
    }

    fn has_too_much(&self, side: usize, terrain: TerrainId) -> bool {
        self.rules.quotas[terrain].excess(self.discs[side].counts[terrain]) > 0
    }

    fn name_of(&self, terrain: TerrainId) -> &str {
        &self.land().rules.terrains[terrain].name
    }

    /// Each way to turn a cell of one disc into one of `targets`, those that would show least first.
    pub fn easiest_changes(&self, side: usize, targets: &[TerrainId]) -> Vec<(Cell, TerrainId)> {
        let land = self.land();
        let center = self.center(side);
        let cells = land.map.interior_disc(center, self.rules.radius);
        let mut changes: Vec<_> = cells.flat_map(|cell| targets.iter().map(move |&target| (cell, target))).collect();
        changes.order_by_key(|&(cell, target)| {
            let target = &land.rules.terrains[target];
            let is_wanted_as_it_is = !self.has_too_much(side, land.terrain[cell]);
            let moves_shore = land.is_liquid(cell) != target.liquid;
            let has_river = !self.rivers[cell].is_empty();
            let misfit = target.claim.gap_to(land.altitude[cell], land.wetness[cell]);
            let turn = land.rules.scan.turn_of(cell, self.turns);
            (is_wanted_as_it_is, moves_shore, has_river, misfit, land.map.distance(center, cell), turn)
        });
        changes
    }

    /// Turns `cell` into `to`, unless that would break a quota or a river.
    pub fn try_alter(&mut self, cell: Cell, to: TerrainId, why: &str) -> bool {
        let land = self.land();
        let map = land.map;
        let from = land.terrain[cell];
        let moves_shore = land.is_liquid(cell) != land.rules.terrains[to].liquid;
        if from == to || (moves_shore && !self.may_divert_rivers && is_by_river(map, self.rivers, cell)) {
            return false;
        }
        let CountryRules { quotas, radius, .. } = self.rules;
        let holds_cell = |disc: &Disc| map.distance(disc.center, cell) <= *radius;
        for Disc { counts, .. } in self.discs.iter().filter(|disc| holds_cell(disc)) {
            if quotas[from].shortage(counts[from] - 1) > 0 || quotas[to].excess(counts[to] + 1) > 0 {
                return false;
            }
        }
        for Disc { counts, .. } in self.discs.iter_mut().filter(|disc| holds_cell(disc)) {
            counts[from] -= 1;
            counts[to] += 1;
        }
        self.land.alter(cell, to, why);
        true
    }
}

/// Whether a river runs along or through `cell`, or ends at it.
pub(super) fn is_by_river(map: Map, rivers: &Grid<Directions>, cell: Cell) -> bool {
    map.around(cell).into_iter().chain([cell]).any(|near| !rivers[near].is_empty())
}
