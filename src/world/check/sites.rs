//! Sites are judged again, on the world as it stood when they were used, with measurements of `check`'s own.

use rustc_hash::FxHashMap;

use super::bodies::Bodies;
use super::{Faults, first_centers};
use crate::Stage;
use crate::hex::{Cell, Grid};
use crate::preset::TerrainId;
use crate::preset::rules::site::{FAR, Landmark, SiteFact, SiteRule};
use crate::sorting::Sorting;
use crate::world::waterfront::{RiverPlaces, is_harbor};
use crate::world::{Origin, Shared, Unedited, World, units_before_edits};

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    check_centers(world, faults);
    check_independents(world, faults);
}

fn check_centers(world: &World, faults: &mut Faults) {
    let Some(countries) = &world.rules().countries else { return };
    let Some(site) = &countries.starts.site else { return };
    let judge = SiteJudge::new(world, Stage::Overlays, &[site]);
    for center in first_centers(world).skip(countries.starts.fixed.len()) {
        faults.require(judge.allows(site, center), center, "a side starts where `countries.site` forbids");
    }
}

fn check_independents(world: &World, faults: &mut Faults) {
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
    /// A later change of terrain moves elevations, and their earlier state is not kept.
    is_altered_since: bool,
    /// The same goes for rivers, if that change may have moved a shore.
    have_rivers_moved: bool,
    river_places: RiverPlaces,
    distances: FxHashMap<Landmark, Grid<u16>>,
    bodies: Option<Bodies>,
}

impl<'w> SiteJudge<'w> {
    /// A judge of `sites`, on the land as it was after `stage`.
    pub fn new(world: &'w World, stage: Stage, sites: &[&SiteRule]) -> Self {
        let is_altered_since = world.changes.iter().any(|change| change.stage > stage);
        let mut judge = Self {
            world,
            terrain: world.terrain_after(stage),
            is_altered_since,
            have_rivers_moved: is_altered_since && world.has_moved_shore(),
            river_places: RiverPlaces::of(world.map(), &world.rivers),
            distances: FxHashMap::default(),
            bodies: None,
        };
        for fact in sites.iter().flat_map(|site| site.facts()) {
            if let SiteFact::Distance(landmark) = fact
                && !judge.distances.contains_key(&landmark)
            {
                judge.distances.insert(landmark, judge.measure_distances(landmark));
            }
            if matches!(fact, SiteFact::LandSize | SiteFact::WaterSize) && judge.bodies.is_none() {
                judge.bodies = Some(Bodies::of(world, &judge.terrain));
            }
        }
        judge
    }

    /// False only if `site` is known to forbid `cell`.
    pub fn allows(&self, site: &SiteRule, cell: Cell) -> bool {
        let is_lost = |fact| match fact {
            SiteFact::Elevation => self.is_altered_since,
            SiteFact::River | SiteFact::Distance(Landmark::River) => self.have_rivers_moved,
            _ => fact.needs_river_places() && self.have_rivers_moved,
        };
        if site.facts().any(is_lost) {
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
                let bodies = self.bodies.as_ref().expect("`new` was given this site");
                let sizes = world.map().disc(cell, 1).map(|near| bodies.size(near, fact == SiteFact::WaterSize));
                sizes.max().unwrap_or(0).into()
            }
            SiteFact::RiverFlow => self.river_places.at(cell).flow.into(),
            SiteFact::Mouth => self.river_places.at(cell).is_mouth.into(),
            SiteFact::Confluence => self.river_places.at(cell).is_confluence.into(),
            SiteFact::Ford => self.river_places.at(cell).is_ford.into(),
            SiteFact::Harbor => is_harbor(world.map(), cell, |cell| self.is_liquid(cell)).into(),
            SiteFact::Liquid => self.is_liquid(cell).into(),
            SiteFact::Elevation => world.elevation[cell].into(),
            SiteFact::Wetness => f64::from(world.wetness[cell]) / 100.0,
            SiteFact::Altitude => f64::from(world.altitude[cell]) / 100.0,
            SiteFact::Row => world.map().turn(cell).row.into(),
            SiteFact::Col => world.map().turn(cell).col.into(),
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
        let centers = first_centers(self.world);
        let mut distances: Vec<u32> = centers.map(|center| self.world.map().distance(cell, center)).collect();
        distances.order();
        distances.get(rank).copied().unwrap_or(FAR.into())
    }

    /// Spreads from the landmarks, one ring at a time (multi-source breadth-first search).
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
}
