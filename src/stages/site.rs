//! Weighs cells by their `site` formulas. Each table that a formula needs takes one pass over the world.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::hex::{Cell, Directions, Grid, Map};
use crate::preset::rules::site::{FAR, Landmark, SiteFact, SiteRule};
use crate::world::waterfront::{RiverPlace, RiverPlaces, is_harbor};
use crate::world::{Land, River, World};

/// What sites are judged by.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'w> {
    pub land: Land<'w>,
    pub elevation: &'w Grid<i16>,
    pub rivers: &'w [River],
    pub river_sides: &'w Grid<Directions>,
    /// Of the sides. Empty if they are not chosen yet.
    pub centers: &'w [Cell],
}

impl<'w> Surroundings<'w> {
    pub fn of(world: &'w World, centers: &'w [Cell]) -> Self {
        let World { elevation, rivers, river_sides, .. } = world;
        Self { land: world.land(), elevation, rivers, river_sides, centers }
    }
}

/// The surroundings, with the tables that some sites need.
pub(super) struct Sites<'w> {
    pub surroundings: Surroundings<'w>,
    distances: FxHashMap<Landmark, Grid<u16>>,
    /// The size of the landmass or the body of liquid that each interior cell is part of.
    body_sizes: Option<Grid<u32>>,
    /// The steps to the nearest center, and to the next nearest.
    start_distances: Option<Grid<[u16; 2]>>,
    river_places: Option<RiverPlaces>,
}

impl<'w> Sites<'w> {
    /// Makes the tables that `sites` ask for, and no others.
    pub fn new<'s>(surroundings: Surroundings<'w>, sites: impl IntoIterator<Item = &'s SiteRule>) -> Self {
        let land = surroundings.land;
        let mut distances = FxHashMap::default();
        let mut body_sizes = None;
        let mut start_distances = None;
        let mut river_places = None;
        for fact in sites.into_iter().flat_map(SiteRule::facts) {
            match fact {
                SiteFact::Distance(landmark) => {
                    distances.entry(landmark).or_insert_with(|| distances_to(landmark, surroundings));
                }
                SiteFact::LandSize | SiteFact::WaterSize => {
                    body_sizes.get_or_insert_with(|| measure_bodies(land));
                }
                SiteFact::StartDistance | SiteFact::SecondStartDistance => {
                    start_distances.get_or_insert_with(|| distances_to_two(land.map, surroundings.centers));
                }
                _ if fact.needs_river_places() => {
                    river_places.get_or_insert_with(|| RiverPlaces::of(land.map, surroundings.rivers));
                }
                _ => {}
            }
        }
        Self { surroundings, distances, body_sizes, start_distances, river_places }
    }

    /// The weight of `cell`, which its images share: 0 forbids, and without a site it is 1.
    ///
    /// `site` must be one of those that [`new`](Self::new) was given.
    pub fn weight(&self, site: Option<&SiteRule>, cell: Cell) -> f64 {
        let Some(site) = site else { return 1.0 };
        let original = self.surroundings.land.rules.original(cell);
        site.weight(|fact| self.tell(fact, original))
    }

    fn tell(&self, fact: SiteFact, cell: Cell) -> f64 {
        let Surroundings { land, elevation, river_sides, .. } = self.surroundings;
        match fact {
            SiteFact::Col => land.map.turn(cell).col.into(),
            SiteFact::Row => land.map.turn(cell).row.into(),
            SiteFact::Altitude => f64::from(land.altitude[cell]) / 100.0,
            SiteFact::Wetness => f64::from(land.wetness[cell]) / 100.0,
            SiteFact::Elevation => elevation[cell].into(),
            SiteFact::Liquid => land.is_liquid(cell).into(),
            SiteFact::River => (!river_sides[cell].is_empty()).into(),
            SiteFact::RiverFlow => self.river_place(cell).flow.into(),
            SiteFact::Mouth => self.river_place(cell).is_mouth.into(),
            SiteFact::Confluence => self.river_place(cell).is_confluence.into(),
            SiteFact::Ford => self.river_place(cell).is_ford.into(),
            SiteFact::Coast => is_coast(land, cell).into(),
            SiteFact::Harbor => (is_coast(land, cell) && is_harbor(land.map, cell, |at| land.is_liquid(at))).into(),
            SiteFact::LandSize => self.largest_body_at(cell, false).into(),
            SiteFact::WaterSize => self.largest_body_at(cell, true).into(),
            SiteFact::On(terrains) => terrains.contains(land.terrain[cell]).into(),
            SiteFact::NextTo(terrains) => {
                land.map.neighbors(cell).filter(|&next| terrains.contains(land.terrain[next])).count() as f64
            }
            SiteFact::Distance(landmark) => self.distances[&landmark][cell].into(),
            SiteFact::StartDistance => self.start_distances(cell)[0].into(),
            SiteFact::SecondStartDistance => self.start_distances(cell)[1].into(),
        }
    }

    fn river_place(&self, cell: Cell) -> RiverPlace {
        self.river_places.as_ref().expect("`new` was given this site").at(cell)
    }

    fn start_distances(&self, cell: Cell) -> [u16; 2] {
        self.start_distances.as_ref().expect("`new` was given this site")[cell]
    }

    /// The size of the largest body of liquid, or else of land, that `cell` is in or beside.
    fn largest_body_at(&self, cell: Cell, is_liquid: bool) -> u32 {
        let land = self.surroundings.land;
        let sizes = self.body_sizes.as_ref().expect("`new` was given this site");
        let touched = land.map.neighbors(cell).chain([cell]);
        touched.filter(|&at| land.is_liquid(at) == is_liquid).map(|at| sizes[at]).max().unwrap_or(0)
    }
}

/// Whether land and liquid meet here. The rim is only a frame, and makes no coast.
fn is_coast(land: Land<'_>, cell: Cell) -> bool {
    let map = land.map;
    if !map.is_interior(cell) {
        return false;
    }
    let is_liquid = land.is_liquid(cell);
    let shores = land.terrain.inner_sides_where(map, cell, |&terrain| land.rules.terrains[terrain].liquid != is_liquid);
    shores.iter().any(|side| map.is_interior(map.step(cell, side)))
}

fn measure_bodies(land: Land<'_>) -> Grid<u32> {
    let mut sizes = Grid::filled(land.map, 0);
    for is_liquid in [false, true] {
        let is_member = land.rules.terrains.map(|terrain| terrain.liquid == is_liquid).table();
        let bodies = land.regions(&|terrain| is_member[terrain.index()]);
        for run in bodies.runs() {
            sizes.row_mut(run.row)[run.columns()].fill(bodies.regions()[run.region].size);
        }
    }
    sizes
}

/// The steps from each cell to the nearest `landmark` (multi-source breadth-first search).
fn distances_to(landmark: Landmark, surroundings: Surroundings<'_>) -> Grid<u16> {
    let Surroundings { land, river_sides, .. } = surroundings;
    let is_landmark = |&cell: &Cell| match landmark {
        Landmark::Terrain(terrains) => terrains.contains(land.terrain[cell]),
        Landmark::River => !river_sides[cell].is_empty(),
        Landmark::Coast => is_coast(land, cell),
        Landmark::Rim => !land.map.is_interior(cell),
    };
    let mut distances = Grid::filled(land.map, FAR);
    let mut front: VecDeque<Cell> = land.map.cells().filter(is_landmark).collect();
    for &cell in &front {
        distances[cell] = 0;
    }
    while let Some(cell) = front.pop_front() {
        for side in distances.sides_where(land.map, cell, |&distance| distance == FAR).iter() {
            let next = land.map.step(cell, side);
            distances[next] = distances[cell] + 1;
            front.push_back(next);
        }
    }
    distances
}

/// The steps to the two nearest `centers`: a breadth-first search in which each cell lets two of them pass.
fn distances_to_two(map: Map, centers: &[Cell]) -> Grid<[u16; 2]> {
    let mut distances = Grid::filled(map, [FAR; 2]);
    let mut nearest_side = Grid::filled(map, 0);
    let mut front: VecDeque<(Cell, u8, u16)> = centers.iter().zip(0..).map(|(&at, side)| (at, side, 0)).collect();
    while let Some((cell, side, steps)) = front.pop_front() {
        if distances[cell][0] == FAR {
            distances[cell][0] = steps;
            nearest_side[cell] = side;
        } else if distances[cell][1] == FAR && nearest_side[cell] != side {
            distances[cell][1] = steps;
        } else {
            continue;
        }
        for next in map.neighbors(cell).filter(|&next| distances[next][1] == FAR) {
            front.push_back((next, side, steps + 1));
        }
    }
    distances
}
