//! Judges a place as the centre of a country.

use super::bodies::Bodies;
use crate::hex::Cell;
use crate::preset::TerrainId;
use crate::preset::rules::{CountryRules, PerTerrain, Rules};
use crate::stages::site::{Sites, Surroundings};
use crate::world::Land;

/// What the disc round one centre offers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub center: Cell,
    /// About how many cells would have to be altered for a side to start here.
    pub flaws: u32,
    /// Its cells of usable terrain.
    pub land: u32,
    pub has_usable_center: bool,
    /// By `countries.site`.
    pub is_forbidden: bool,
    /// How much that formula likes it, from 0 toward 1.
    pub appeal: f64,
}

/// The room that starting units take on a set of terrains.
struct Need {
    terrains: Vec<TerrainId>,
    room: u64,
}

pub(super) struct Surveyor<'w> {
    land: Land<'w>,
    rules: &'w CountryRules,
    pub bodies: &'w Bodies,
    sites: Sites<'w>,
    needs: Vec<Need>,
}

impl<'w> Surveyor<'w> {
    pub fn new(surroundings: Surroundings<'w>, rules: &'w CountryRules, bodies: &'w Bodies) -> Self {
        let land = surroundings.land;
        Self { land, rules, bodies, sites: Sites::new(surroundings, &rules.starts.site), needs: needs(land.rules) }
    }

    pub fn forbids(&self, center: Cell) -> bool {
        self.weight(center) == 0.0
    }

    /// A centre that the preset fixes overrules its site.
    fn weight(&self, center: Cell) -> f64 {
        let starts = &self.rules.starts;
        if starts.fixed.contains(&center) { 1.0 } else { self.sites.weight(starts.site.as_ref(), center) }
    }

    pub fn survey(&self, center: Cell) -> Site {
        let terrains = &self.land.rules.terrains;
        let counts = self.land.terrain_counts_round(center, self.rules.radius);
        let mut off_quota = 0;
        let mut land = 0;
        for (terrain, &count) in counts.iter() {
            let quota = self.rules.quotas[terrain];
            off_quota += quota.shortage(count) + quota.excess(count);
            if terrains[terrain].usable {
                land += count;
            }
        }
        let mut flaws = off_quota + self.missing_room(center, counts);
        let mut capitals = self.land.rules.unit_types.values().filter(|kind| kind.is_capital);
        if capitals.any(|kind| !kind.favored[self.land.terrain[center]].is_some()) {
            flaws += 1;
        }
        let weight = self.weight(center);
        let is_forbidden = weight == 0.0;
        if is_forbidden {
            flaws += self.rules.disc_area();
        }
        let has_usable_center = self.land.terrain_at(center).usable;
        Site { center, flaws, land, has_usable_center, is_forbidden, appeal: weight / (1.0 + weight) }
    }

    /// How much more room the starting units need than a disc with these `counts` has. It is at most a whole disc.
    fn missing_room(&self, center: Cell, mut counts: PerTerrain<u32>) -> u32 {
        if !self.bodies.allow_all() {
            self.land.map.interior_disc(center, self.rules.radius).for_each(|cell| {
                counts[self.land.terrain[cell]] -= u32::from(!self.bodies.allow(self.land, center, cell));
            });
        }
        let terrains = &self.land.rules.terrains;
        let room_on = |&terrain: &TerrainId| u64::from(counts[terrain]) * u64::from(terrains[terrain].capacity);
        let mut missing: u64 = 0;
        for need in &self.needs {
            let room: u64 = need.terrains.iter().map(room_on).sum();
            missing += need.room.saturating_sub(room);
        }
        missing.min(self.rules.disc_area().into()) as u32
    }
}

/// For each set of terrains that some type favors, the room taken by the units that can stand nowhere else.
///
/// A disc that is short of room on such a set cannot hold them all (Hall's condition).
fn needs(rules: &Rules) -> Vec<Need> {
    let mut by_set: Vec<Need> = Vec::new();
    for kind in rules.unit_types.values().filter(|kind| kind.hosts.is_none()) {
        let room = u64::from(kind.start_with + kind.independent_near_start) * u64::from(kind.size.max(1));
        let terrains: Vec<_> = kind.favored_terrains().collect();
        match by_set.iter_mut().find(|need| need.terrains == terrains) {
            Some(need) => need.room += room,
            None if room > 0 => by_set.push(Need { terrains, room }),
            None => {}
        }
    }
    let with_subsets = by_set.iter().map(|Need { terrains, .. }| {
        let subsets = by_set.iter().filter(|need| need.terrains.iter().all(|terrain| terrains.contains(terrain)));
        Need { terrains: terrains.clone(), room: subsets.map(|need| need.room).sum() }
    });
    with_subsets.collect()
}
