//! Alters the land in the starting discs, as little as it can, when a side cannot start on it as it lies.

use super::survey::count_terrain;
use crate::hex::Cell;
use crate::preset::TerrainId;
use crate::preset::rules::{CountryRules, PerTerrain, Rules};
use crate::{Error, Result, World};

/// The terrain in every side's disc. Discs may overlap, so a change for one side must not cost another its quota.
pub(super) struct Ground<'r> {
    rules: &'r Rules,
    pub countries: &'r CountryRules,
    discs: Vec<(Cell, PerTerrain<u32>)>,
}

impl<'r> Ground<'r> {
    pub fn new(world: &World, rules: &'r Rules, countries: &'r CountryRules, centers: &[Cell]) -> Self {
        let discs = centers.iter().map(|&center| (center, count_terrain(world, center, countries.radius)));
        Self { rules, countries, discs: discs.collect() }
    }

    /// Brings every disc within `terrain_min` and `terrain_max`.
    pub fn meet_quotas(&mut self, world: &mut World) -> Result<()> {
        let (terrains, quotas) = (&self.rules.terrains, &self.countries.quotas);
        for side in 0..self.discs.len() {
            for (terrain, quota) in quotas.iter() {
                let why = || format!("a country needs more {}", terrains[terrain].name);
                if quota.shortage(self.discs[side].1[terrain]) > 0 {
                    for (cell, _) in self.easiest_changes(world, side, &[terrain]) {
                        if quota.shortage(self.discs[side].1[terrain]) > 0 {
                            self.try_alter(world, cell, terrain, why);
                        }
                    }
                }
            }
            for (terrain, quota) in quotas.iter() {
                let why = || format!("a country has too much {}", terrains[terrain].name);
                if quota.excess(self.discs[side].1[terrain]) > 0 {
                    let others: Vec<_> = terrains.ids().filter(|&other| other != terrain).collect();
                    for (cell, other) in self.easiest_changes(world, side, &others) {
                        if world.terrain[cell] == terrain && quota.excess(self.discs[side].1[terrain]) > 0 {
                            self.try_alter(world, cell, other, why);
                        }
                    }
                }
            }
        }
        let is_unmet =
            |&terrain: &TerrainId| self.discs.iter().any(|(_, counts)| !quotas[terrain].allows(counts[terrain]));
        terrains.ids().find(is_unmet).map_or(Ok(()), |terrain| {
            Err(Error::Impossible(format!(
                "a country cannot be given the right amount of {}; loosen `countries.terrain_min` and \
                 `countries.terrain_max`, or raise `countries.separation` so that countries do not overlap",
                terrains[terrain].name
            )))
        })
    }

    /// Each way to turn a cell of one disc into one of `targets`, those that would show least first.
    pub fn easiest_changes(&self, world: &World, side: usize, targets: &[TerrainId]) -> Vec<(Cell, TerrainId)> {
        let (map, center) = (self.rules.map, self.discs[side].0);
        let cells = map.disc(center, self.countries.radius);
        let mut changes: Vec<_> = cells.flat_map(|cell| targets.iter().map(move |&target| (cell, target))).collect();
        changes.sort_by_cached_key(|&(cell, target)| {
            let (from, to) = (world.terrain_at(cell), &self.rules.terrains[target]);
            let surplus = self.countries.quotas[world.terrain[cell]].excess(self.discs[side].1[world.terrain[cell]]);
            let misfit = to.claim.gap_to(world.altitude[cell], world.wetness[cell]);
            (
                surplus == 0,
                from.liquid != to.liquid,
                !world.river_sides[cell].is_empty(),
                misfit,
                map.distance(center, cell),
            )
        });
        changes
    }

    /// Turns `cell` into `to`, unless that would break a quota or a river.
    pub fn try_alter(&mut self, world: &mut World, cell: Cell, to: TerrainId, why: impl Fn() -> String) -> bool {
        let (map, from, quotas) = (self.rules.map, world.terrain[cell], &self.countries.quotas);
        let has_river = |cell: Cell| !world.river_sides[cell].is_empty();
        let moves_shore = self.rules.terrains[from].liquid != self.rules.terrains[to].liquid;
        if from == to || moves_shore && (has_river(cell) || map.around(cell).into_iter().any(has_river)) {
            return false;
        }
        let holds_cell = |center: Cell| map.distance(center, cell) <= self.countries.radius;
        let can_spare =
            |counts: &PerTerrain<u32>| quotas[from].shortage(counts[from] - 1) + quotas[to].excess(counts[to] + 1) == 0;
        if !self.discs.iter().filter(|(center, _)| holds_cell(*center)).all(|(_, counts)| can_spare(counts)) {
            return false;
        }
        for (_, counts) in self.discs.iter_mut().filter(|(center, _)| holds_cell(*center)) {
            counts[from] -= 1;
            counts[to] += 1;
        }
        world.alter(cell, to, why());
        true
    }
}
