//! Roads and the other routes keep to the terrain that they may cross, lead somewhere, and are there wherever they are
//! certain.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Faults;
use super::search::{Parts, Places};
use crate::World;
use crate::hex::{Cell, Direction, Directions, Grid};
use crate::preset::Percent;
use crate::preset::rules::{PerUnitType, RouteRules};
use crate::preset::schema::Medium;

/// One kind of route, as the world has it.
struct BuiltRoute<'w> {
    world: &'w World,
    rules: &'w RouteRules,
    sides: &'w Grid<Directions>,
    /// The earlier routes that it may follow.
    used: Vec<&'w Grid<Directions>>,
    /// The cells of the units that it serves.
    served: FxHashSet<Cell>,
}

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    // The other routes are checked for this among the links.
    faults.require_mutual(world, &world.road_sides, world.preset.road_name());
    let routes: Vec<_> = world.routes().collect();
    let occupied: FxHashSet<Cell> = world.units.iter().map(|unit| unit.at).collect();
    let mut places = world.rules().unit_types.map(|_| Places::default());
    for unit in &world.units {
        places[unit.kind].insert(unit.at);
    }
    for &(rules, sides) in &routes {
        let used = rules.uses.iter().map(|&earlier| routes[earlier].1).collect();
        let served = world.units.iter().filter(|unit| rules.serves[unit.kind]).map(|unit| unit.at).collect();
        let route = BuiltRoute { world, rules, sides, used, served };
        route.check_steps(&occupied, faults);
        if rules.over == Medium::Strait {
            route.check_ferries(&places, faults);
        } else {
            route.check_certain(&places, faults);
        }
    }
}

impl BuiltRoute<'_> {
    fn is_dry(&self, cell: Cell) -> bool {
        !self.world.terrain_at(cell).liquid
    }

    fn is_port(&self, cell: Cell) -> bool {
        self.rules.is_afloat() && self.is_dry(cell) && self.served.contains(&cell)
    }

    /// Whether an earlier route that it may follow crosses this side.
    fn is_shared(&self, cell: Cell, side: Direction) -> bool {
        self.used.iter().any(|sides| sides[cell].contains(side))
    }

    fn meets_earlier(&self, cell: Cell) -> bool {
        self.used.iter().any(|sides| !sides[cell].is_empty())
    }

    /// Whether `routing` has a weight for this step.
    fn has_weight(&self, from: Cell, into: Cell) -> bool {
        let routing = &self.rules.routing;
        let left = self.world.terrain[from];
        let overlay = self.world.land().deciding_overlay(&routing.overlays, into);
        let is_barred =
            overlay.is_some_and(|(overlay, _)| routing.overlay_weights[left].0.contains(&(overlay, Percent::NONE)));
        routing.weights[left][self.world.terrain[into]].is_some() && !is_barred
    }

    fn may_step(&self, from: Cell, into: Cell) -> bool {
        if self.is_port(from) {
            self.has_weight(into, into)
        } else if self.is_port(into) {
            self.has_weight(from, from)
        } else {
            self.has_weight(from, into)
        }
    }

    fn may_step_both_ways(&self, a: Cell, b: Cell) -> bool {
        self.may_step(a, b) && self.may_step(b, a)
    }

    fn check_steps(&self, occupied: &FxHashSet<Cell>, faults: &mut Faults) {
        let map = self.world.map();
        let name = &self.rules.name;
        let on_the_rim = format!("a {name} lies on the rim");
        let stops = format!("a {name} stops in open country");
        let forbidden = format!("a {name} takes a forbidden step");
        let doubled = format!("a {name} lies on top of a route that it should use");
        for cell in map.cells().filter(|&cell| !self.sides[cell].is_empty()) {
            faults.require(map.is_interior(cell), cell, &on_the_rim);
            let is_an_end = occupied.contains(&cell) || map.is_edge(cell) || self.meets_earlier(cell);
            faults.require(self.sides[cell].len() > 1 || is_an_end, cell, &stops);
            for side in self.sides[cell].iter() {
                let Some(next) = map.neighbor(cell, side) else { continue };
                faults.require(self.may_step(cell, next) || self.may_step(next, cell), cell, &forbidden);
                faults.require(!self.is_shared(cell, side), cell, &doubled);
            }
        }
    }

    /// The parts of the world that it holds together, with the routes that it uses.
    fn networks(&self) -> Parts {
        Parts::of(self.world.map(), |cell, side, next| {
            self.is_shared(cell, side)
                || (self.sides[cell].contains(side) && self.sides[next].contains(side.opposite()))
        })
    }

    /// The cells of the units to which the one of `kind` on `at` is certain to want this route.
    fn certain_ends(&self, places: &PerUnitType<Places>, kind: crate::UnitTypeId, at: Cell) -> Vec<Cell> {
        let certain = self.rules.demands[kind].to.iter().filter(|(_, chance)| *chance == Percent::ALL);
        certain.flat_map(|&(sought, _)| places[sought].within(self.world.map(), at, self.rules.range)).collect()
    }

    /// What has a chance of 100% is known to be wanted, so it must exist wherever the terrain allows.
    fn check_certain(&self, places: &PerUnitType<Places>, faults: &mut Faults) {
        let map = self.world.map();
        let name = &self.rules.name;
        let no_way_out = format!("a unit lacks its {name} to the edge");
        let apart = format!("two units lack the {name} between them");
        let left_out = format!("a unit that is sure of a {name} has none");
        let lands =
            Parts::of(map, |cell, side, next| self.is_shared(cell, side) || self.may_step_both_ways(cell, next));
        let networks = self.networks();
        let mut places_on_land: FxHashMap<u32, usize> = FxHashMap::default();
        for &cell in &self.served {
            *places_on_land.entry(lands.number(cell)).or_default() += 1;
        }
        for unit in &self.world.units {
            let demand = &self.rules.demands[unit.kind];
            let at = unit.at;
            if demand.to_edge == Percent::ALL && lands.reaches_edge(at) {
                faults.require(networks.reaches_edge(at), at, &no_way_out);
            }
            for other in self.certain_ends(places, unit.kind, at) {
                faults.require(networks.joins(at, other) || !lands.joins(at, other), at, &apart);
            }
            if demand.always && places_on_land[&lands.number(at)] > 1 {
                faults.require(!self.sides[at].is_empty() || self.meets_earlier(at), at, &left_out);
            }
        }
    }

    /// Each ferry leaves its landmass. Where one is certain, some ferry joins those two landmasses.
    fn check_ferries(&self, places: &PerUnitType<Places>, faults: &mut Faults) {
        let map = self.world.map();
        let name = &self.rules.name;
        let stays_home = format!("a {name} leads to no other landmass");
        let apart = format!("two landmasses lack the {name} between them");
        let lands = Parts::of(map, |cell, _, next| self.is_dry(cell) && self.is_dry(next));
        let networks = self.networks();
        let landings: Vec<Cell> =
            map.interior().filter(|&cell| !self.sides[cell].is_empty() && self.is_dry(cell)).collect();
        let mut lands_of_network: FxHashMap<u32, FxHashSet<u32>> = FxHashMap::default();
        for &cell in &landings {
            lands_of_network.entry(networks.number(cell)).or_default().insert(lands.number(cell));
        }
        let mut reached_from: FxHashMap<u32, FxHashSet<u32>> = FxHashMap::default();
        for &cell in &landings {
            let reached = &lands_of_network[&networks.number(cell)];
            faults.require(reached.len() > 1, cell, &stays_home);
            reached_from.entry(lands.number(cell)).or_default().extend(reached);
        }
        for unit in self.world.units.iter().filter(|unit| self.is_port(unit.at)) {
            let reached = reached_from.get(&lands.number(unit.at));
            let mut unreached = self.certain_ends(places, unit.kind, unit.at);
            unreached.retain(|&other| self.is_dry(other) && !lands.joins(unit.at, other));
            unreached.retain(|&other| !reached.is_some_and(|reached| reached.contains(&lands.number(other))));
            if !unreached.is_empty() {
                let in_range = self.within_one_crossing(unit.at);
                faults.require(!unreached.iter().any(|other| in_range.contains(other)), unit.at, &apart);
            }
        }
    }

    /// The cells that are at most `range` steps over water from `port`, by breadth-first search.
    fn within_one_crossing(&self, port: Cell) -> FxHashSet<Cell> {
        let map = self.world.map();
        let mut seen = FxHashSet::from_iter([port]);
        let mut ring = vec![port];
        for _ in 0..self.rules.range {
            for cell in std::mem::take(&mut ring).into_iter().filter(|&cell| map.is_interior(cell)) {
                for next in map.around(cell) {
                    if self.may_step_both_ways(cell, next) && seen.insert(next) && !self.is_dry(next) {
                        ring.push(next);
                    }
                }
            }
        }
        seen
    }
}
