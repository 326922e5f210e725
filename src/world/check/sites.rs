//! Sites are judged again, on the world as it stood when they were used, with measurements of `check`'s own.

use rustc_hash::FxHashMap;

use super::Faults;
use crate::Stage;
use crate::hex::{Cell, Grid};
use crate::preset::TerrainId;
use crate::preset::rules::site::{FAR, Landmark, SiteFact, SiteRule};
use crate::world::{Origin, Shared, Unedited, World, units_before_edits};

pub(super) fn check(world: &World, faults: &mut Faults) {
    let sites: Vec<&SiteRule> = world.rules().unit_types.values().filter_map(|kind| kind.site.as_ref()).collect();
    if sites.is_empty() {
        return;
    }
    let judge = SiteJudge::new(world, Stage::Independents, &sites);
    for Unedited { unit, .. } in units_before_edits(&world.units, &world.displaced) {
        if let Some(site) = &world.unit_type(unit).site
            && unit.origin == Origin::Independent
        {
            faults.require(judge.allows(site, unit.at), unit.at, "an independent stands where its site forbids");
        }
    }
}

pub(super) struct SiteJudge<'w> {
    world: &'w World,
    terrain: Shared<Grid<TerrainId>>,
    /// A later change of terrain moves rivers and elevations, and their earlier state is not kept.
    is_altered_since: bool,
    distances: FxHashMap<Landmark, Grid<u16>>,
    body_sizes: Option<Grid<u32>>,
}

impl<'w> SiteJudge<'w> {
    /// A judge of `sites`, on the land as it was after `stage`.
    pub fn new(world: &'w World, stage: Stage, sites: &[&SiteRule]) -> Self {
        let mut judge = Self {
            world,
            terrain: world.terrain_after(stage),
            is_altered_since: world.changes.iter().any(|change| change.stage > stage),
            distances: FxHashMap::default(),
            body_sizes: None,
        };
        for fact in sites.iter().flat_map(|site| site.facts()) {
            if let SiteFact::Distance(landmark) = fact
                && !judge.distances.contains_key(&landmark)
            {
                judge.distances.insert(landmark, judge.measure_distances(landmark));
            }
            if matches!(fact, SiteFact::LandSize | SiteFact::WaterSize) && judge.body_sizes.is_none() {
                judge.body_sizes = Some(judge.measure_bodies());
            }
        }
        judge
    }

    /// False only if `site` is known to forbid `cell`.
    pub fn allows(&self, site: &SiteRule, cell: Cell) -> bool {
        let is_lost =
            |fact| matches!(fact, SiteFact::Elevation | SiteFact::River | SiteFact::Distance(Landmark::River));
        if self.is_altered_since && site.facts().any(is_lost) {
            return true;
        }
        let original = self.world.rules().original(cell);
        site.weight(|fact| self.measure(fact, original)) > 0.0
    }

    fn measure(&self, fact: SiteFact, cell: Cell) -> f64 {
        let world = self.world;
        match fact {
            SiteFact::On(terrains) => self.is_at(Landmark::Terrain(terrains), cell).into(),
            SiteFact::River => self.is_at(Landmark::River, cell).into(),
            SiteFact::Coast => self.is_at(Landmark::Coast, cell).into(),
            SiteFact::NextTo(terrains) => {
                world.map().neighbors(cell).map(|next| f64::from(terrains.contains(self.terrain[next]))).sum()
            }
            SiteFact::Distance(landmark) => self.distances[&landmark][cell].into(),
            SiteFact::StartDistance => self.distance_to_start(cell, 0).into(),
            SiteFact::SecondStartDistance => self.distance_to_start(cell, 1).into(),
            SiteFact::LandSize | SiteFact::WaterSize => {
                let mut largest = 0;
                for near in world.map().disc(cell, 1) {
                    if let Some(sizes) = &self.body_sizes
                        && self.is_liquid(near) == (fact == SiteFact::WaterSize)
                    {
                        largest = largest.max(sizes[near]);
                    }
                }
                largest.into()
            }
            SiteFact::Liquid => self.is_liquid(cell).into(),
            SiteFact::Elevation => world.elevation[cell].into(),
            SiteFact::Wetness => f64::from(world.wetness[cell]) / 100.0,
            SiteFact::Altitude => f64::from(world.altitude[cell]) / 100.0,
            SiteFact::Row => cell.row.into(),
            SiteFact::Col => cell.col.into(),
        }
    }

    fn is_liquid(&self, cell: Cell) -> bool {
        self.world.rules().terrains[self.terrain[cell]].liquid
    }

    fn is_at(&self, landmark: Landmark, cell: Cell) -> bool {
        let map = self.world.map();
        match landmark {
            Landmark::Rim => map.neighbors(cell).count() < 6,
            Landmark::River => !self.world.river_sides[cell].is_empty(),
            Landmark::Terrain(terrains) => terrains.contains(self.terrain[cell]),
            Landmark::Coast => {
                let mut inside = map.interior_disc(cell, 1);
                map.is_interior(cell) && inside.any(|near| self.is_liquid(near) != self.is_liquid(cell))
            }
        }
    }

    /// The steps to the center that is `rank`th nearest, from 0, before any edit moved it.
    fn distance_to_start(&self, cell: Cell, rank: usize) -> u32 {
        let centers = self.world.sides.iter().map(|side| side.moved_from.unwrap_or(side.center));
        let mut distances: Vec<u32> = centers.map(|center| self.world.map().distance(cell, center)).collect();
        distances.sort_unstable();
        distances.get(rank).copied().unwrap_or(FAR.into())
    }

    /// Spreads from the landmarks, one ring at a time.
    fn measure_distances(&self, landmark: Landmark) -> Grid<u16> {
        let map = self.world.map();
        let mut steps_to = Grid::filled(map, FAR);
        let mut ring: Vec<Cell> = map.cells().filter(|&cell| self.is_at(landmark, cell)).collect();
        let mut steps = 0;
        while !ring.is_empty() {
            let mut next_ring = Vec::new();
            for cell in ring {
                if steps_to[cell] == FAR {
                    steps_to[cell] = steps;
                    next_ring.extend(map.neighbors(cell).filter(|&next| steps_to[next] == FAR));
                }
            }
            ring = next_ring;
            steps += 1;
        }
        steps_to
    }

    /// The size of the land or the liquid that each interior cell is part of, by flood fill.
    fn measure_bodies(&self) -> Grid<u32> {
        let map = self.world.map();
        let mut sizes = Grid::filled(map, 0);
        for first in map.interior() {
            if sizes[first] > 0 {
                continue;
            }
            sizes[first] = 1;
            let mut body = vec![first];
            let mut done = 0;
            while let Some(&cell) = body.get(done) {
                done += 1;
                for next in map.around(cell) {
                    if map.is_interior(next) && sizes[next] == 0 && self.is_liquid(next) == self.is_liquid(first) {
                        sizes[next] = 1;
                        body.push(next);
                    }
                }
            }
            for &cell in &body {
                sizes[cell] = body.len() as u32;
            }
        }
        sizes
    }
}
