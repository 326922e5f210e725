//! Judges a place as the centre of a country.

use crate::World;
use crate::hex::Cell;
use crate::preset::TerrainId;
use crate::preset::rules::{CountryRules, PerTerrain};

/// What the disc round one centre offers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub center: Cell,
    /// About how many cells would have to be altered for a side to start here.
    pub flaws: u32,
    /// Its cells of usable terrain.
    pub land: u32,
}

pub(super) struct Surveyor<'w> {
    world: &'w World,
    countries: &'w CountryRules,
    /// For each set of terrains that some type favors, the room taken by the units that can stand nowhere else.
    needs: Vec<(Vec<TerrainId>, u64)>,
}

impl<'w> Surveyor<'w> {
    pub fn new(world: &'w World, countries: &'w CountryRules) -> Self {
        let mut own_needs: Vec<(Vec<TerrainId>, u64)> = Vec::new();
        for kind in world.rules().unit_types.values().filter(|kind| kind.hosts.is_none()) {
            let room = u64::from(kind.start_with + kind.independent_near_start) * u64::from(kind.size.max(1));
            let terrains: Vec<_> = kind.favored_terrains().collect();
            match own_needs.iter_mut().find(|(known, _)| *known == terrains) {
                Some((_, need)) => *need += room,
                None if room > 0 => own_needs.push((terrains, room)),
                None => {}
            }
        }
        let need_within = |set: &[TerrainId]| {
            let confined =
                own_needs.iter().filter(|(terrains, _)| terrains.iter().all(|terrain| set.contains(terrain)));
            confined.map(|(_, need)| need).sum()
        };
        let needs = own_needs.iter().map(|(set, _)| (set.clone(), need_within(set))).collect();
        Self { world, countries, needs }
    }

    pub fn survey(&self, center: Cell) -> Site {
        let terrains = &self.world.rules().terrains;
        let counts = count_terrain(self.world, center, self.countries.radius);
        let quotas = self.countries.quotas.values().zip(counts.values());
        let off_quota: u32 = quotas.map(|(quota, &count)| quota.shortage(count) + quota.excess(count)).sum();
        let room_on = |&terrain: &TerrainId| u64::from(counts[terrain]) * u64::from(terrains[terrain].capacity);
        let homeless: u64 =
            self.needs.iter().map(|(set, need)| need.saturating_sub(set.iter().map(room_on).sum())).sum();
        let land = terrains.iter().filter(|(_, terrain)| terrain.usable).map(|(id, _)| counts[id]).sum();
        Site { center, flaws: off_quota + homeless.min(self.countries.disc_area().into()) as u32, land }
    }
}

/// The cells of each terrain in a disc.
pub(super) fn count_terrain(world: &World, center: Cell, radius: u32) -> PerTerrain<u32> {
    let mut counts = world.rules().terrains.map(|_| 0);
    for (row, cols) in world.map().disc_runs(center, radius) {
        world.terrain.row(row)[cols.start as usize..cols.end as usize].iter().for_each(|&terrain| counts[terrain] += 1);
    }
    counts
}
