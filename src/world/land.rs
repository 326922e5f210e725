use std::ops::Range;

use super::layers::Layers;
use crate::hex::{Cell, Grid, Map, Regions};
use crate::preset::rules::{Level, PerTerrain, Rules};
use crate::preset::{Terrain, TerrainId};

/// The terrain and the two fields beneath it: what most stages read of a world.
#[derive(Clone, Copy)]
pub(crate) struct Land<'w> {
    pub rules: &'w Rules,
    pub map: Map,
    pub terrain: &'w Grid<TerrainId>,
    pub altitude: &'w Grid<Level>,
    pub wetness: &'w Grid<Level>,
    /// For the overlays.
    pub layers: &'w Layers,
}

impl<'w> Land<'w> {
    #[inline]
    pub fn terrain_at(self, cell: Cell) -> &'w Terrain {
        &self.rules.terrains[self.terrain[cell]]
    }

    #[inline]
    pub fn is_liquid(self, cell: Cell) -> bool {
        self.terrain_at(cell).liquid
    }

    /// Whether it is land that a side can use.
    #[inline]
    pub fn is_room(self, cell: Cell) -> bool {
        self.terrain_at(cell).is_room()
    }

    /// The interior cells that are such land.
    pub fn room(self) -> usize {
        let counts = self.terrain_counts();
        let usable = self.rules.terrains.iter().filter(|(_, terrain)| terrain.is_room());
        usable.map(|(id, _)| counts[id] as usize).sum()
    }

    /// The interior cells of each terrain.
    pub fn terrain_counts(self) -> PerTerrain<u32> {
        self.count_terrains(0..self.map.height(), |row| [self.map.interior_span(row), 0..0])
    }

    /// The same, within `radius` steps of `center`.
    pub fn terrain_counts_round(self, center: Cell, radius: u32) -> PerTerrain<u32> {
        let rows = self.map.interior_disc_rows(center, radius);
        self.count_terrains(rows, |row| self.map.interior_disc_runs_in(center, radius, row))
    }

    /// A search for starts counts thousands of discs, where nested iterators would take as long as the counting.
    fn count_terrains(self, rows: Range<i32>, runs_in: impl Fn(i32) -> [Range<i32>; 2]) -> PerTerrain<u32> {
        // Neighbours are often alike, and would wait for each other to add to one counter. So each has several.
        const LANES: usize = 4;
        let mut counts = self.rules.terrains.map(|_| [0; LANES]);
        for row in rows {
            for cols in runs_in(row) {
                if cols.is_empty() {
                    continue;
                }
                let terrains = &self.terrain.row(row)[cols.start as usize..cols.end as usize];
                let (groups, rest) = terrains.as_chunks::<LANES>();
                for group in groups {
                    for (lane, &terrain) in group.iter().enumerate() {
                        counts[terrain][lane] += 1;
                    }
                }
                for (lane, &terrain) in rest.iter().enumerate() {
                    counts[terrain][lane] += 1;
                }
            }
        }
        counts.map(|lanes| lanes.iter().sum())
    }

    /// The connected parts of the interior whose terrains pass `is_member`.
    pub fn regions(self, is_member: &dyn Fn(TerrainId) -> bool) -> Regions {
        let (members, others): (Vec<TerrainId>, _) = self.rules.terrains.ids().partition(|&terrain| is_member(terrain));
        let are_members = members.len() <= others.len();
        match *if are_members { members } else { others } {
            // Vector instructions can compare with a terrain or two, but cannot look one up.
            [a @ b] | [a, b] => {
                Regions::find(self.map, self.terrain, |terrain| ((terrain == a) | (terrain == b)) == are_members)
            }
            _ => {
                let table = self.rules.terrains.ids().map(is_member).collect::<PerTerrain<bool>>().table();
                Regions::find(self.map, self.terrain, |terrain| table[terrain.index()])
            }
        }
    }

    /// In hundredths.
    #[inline]
    pub fn worth(self, cell: Cell) -> u32 {
        let bare = self.terrain_at(cell).worth;
        if self.rules.overlays.as_slice().is_empty() {
            bare
        } else {
            bare.saturating_add_signed(self.added_worth(cell))
        }
    }

    fn added_worth(&self, cell: Cell) -> i32 {
        self.overlays_at(cell).into_iter().map(|overlay| self.rules.overlays[overlay].worth).sum()
    }
}
