//! Decides which roads are wanted, before any is routed.
//!
//! The chances are rolled among the units as they stood before any edit, and only then for those that edits brought.
//! So placing or erasing a town does not change which other towns want a road between them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::costs::Costs;
use crate::hex::{Cell, Nearby};
use crate::preset::rules::{PerUnitType, RouteRules};
use crate::random::{Dice, Stream};
use crate::shortlist::Shortlist;
use crate::sorting::Sorting;
use crate::world::{Displaced, Land, Unedited, Unit, units_before_edits};
use crate::{Error, Result, limits, parallel};

/// Pairs of edge cells that are compared for each road across the world.
const CROSSING_CANDIDATES: usize = 8;
/// Few enough that the limit on roads is seen before memory runs out.
const SEEKERS_AT_ONCE: usize = 512;
const SEEKERS_PER_TASK: usize = 32;

/// A position in [`Wants::sites`].
pub(super) type SiteId = u32;

#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    pub distance: u32,
    pub from: SiteId,
    pub to: SiteId,
}

pub(super) struct Wants {
    /// Every cell where a road may start or end.
    pub sites: Vec<Cell>,
    /// Shortest first, so that long roads can follow short ones.
    pub pairs: Vec<Pair>,
    pub to_edge: Vec<SiteId>,
    /// Roads across the world for which there are not even two ends.
    pub without_ends: usize,
}

#[derive(Default)]
struct SiteList(IndexSet<Cell, FxBuildHasher>);

impl SiteList {
    fn at(&mut self, cell: Cell) -> SiteId {
        self.0.insert_full(cell).0 as SiteId
    }
}

/// A unit that roads may lead to.
#[derive(Clone, Copy)]
struct Destination {
    /// Tells it from other units on its cell.
    number: u32,
    /// `None` if an edit has taken it away, or if the route cannot end there.
    site: Option<SiteId>,
}

/// Where the units stand, for each type that roads lead to.
type Targets = PerUnitType<Option<Nearby<Destination>>>;

/// A unit that may want roads.
struct Seeker<'w> {
    unit: &'w Unit,
    number: u32,
    site: SiteId,
}

impl Wants {
    pub fn draw(costs: Costs<'_>, units: &[Unit], displaced: &[Displaced], stream: Stream) -> Result<Self> {
        let Costs { land, route, .. } = costs;
        let rules = land.rules;
        let mut everyone = units_before_edits(units, displaced);
        let first_newcomer = everyone.len();
        everyone.extend(units.iter().filter(|unit| unit.is_edited).map(|unit| Unedited { unit, is_gone: false }));
        let (settled, newcomers) = everyone.split_at(first_newcomer);

        let mut sites = SiteList::default();
        let targets =
            [list_targets(costs, settled, 0, &mut sites), list_targets(costs, newcomers, first_newcomer, &mut sites)];
        let mut seekers = Vec::new();
        for (&Unedited { unit, is_gone }, number) in everyone.iter().zip(0..) {
            if !is_gone && route.demands[unit.kind].seeks() && costs.can_end_at(unit.at) {
                seekers.push(Seeker { unit, number, site: sites.at(unit.at) });
            }
        }
        if seekers.len().saturating_mul(everyone.len()) > limits::ROAD_PAIRS {
            refuse_too_many_pairs(route, &seekers, &targets)?;
        }
        // Twins get the images of their original's roads.
        seekers.retain(|seeker| rules.original(seeker.unit.at) == seeker.unit.at);

        let mut wants = Self { sites: Vec::new(), pairs: Vec::new(), to_edge: Vec::new(), without_ends: 0 };
        for some in seekers.chunks(SEEKERS_AT_ONCE) {
            let tasks = some.chunks(SEEKERS_PER_TASK).collect();
            let rolled = parallel::map_each(land.map.area(), tasks, |seekers| roll(costs, seekers, &targets, stream));
            for (pairs, to_edge) in rolled {
                wants.pairs.extend(pairs);
                wants.to_edge.extend(to_edge);
            }
            if wants.pairs.len() > limits::WANTED_ROADS {
                return Err(too_many(route, limits::WANTED_ROADS, "roads would be wanted"));
            }
        }
        radsort::sort_by_key(&mut wants.pairs, |pair| pair.distance);

        for ends in roads_across(land, route, stream.named("edge to edge").dice()) {
            match ends {
                Some((from, to)) => wants.pairs.push(Pair {
                    distance: land.map.distance(from, to),
                    from: sites.at(from),
                    to: sites.at(to),
                }),
                None => wants.without_ends += 1,
            }
        }
        wants.sites = sites.0.into_iter().collect();
        Ok(wants)
    }

    pub fn count(&self) -> usize {
        self.pairs.len() + self.to_edge.len() + self.without_ends
    }
}

fn list_targets(costs: Costs<'_>, units: &[Unedited<'_>], first_number: usize, sites: &mut SiteList) -> Targets {
    let mut targets = costs.route.demands.map(|_| None);
    for &(kind, _) in costs.route.demands.values().flat_map(|demand| &demand.to) {
        if !units.is_empty() {
            targets[kind] = Some(Nearby::new(costs.map, costs.route.range));
        }
    }
    for (&Unedited { unit, is_gone }, number) in units.iter().zip(first_number as u32..) {
        if let Some(nearby) = &mut targets[unit.kind] {
            let site = if is_gone || !costs.can_end_at(unit.at) { None } else { Some(sites.at(unit.at)) };
            nearby.insert(unit.at, Destination { number, site });
        }
    }
    targets
}

/// The roads that `seekers` want to other units, and the sites of those that want one to the edge.
fn roll(costs: Costs<'_>, seekers: &[Seeker<'_>], targets: &[Targets], stream: Stream) -> (Vec<Pair>, Vec<SiteId>) {
    let mut pairs = Shortlist::new();
    let mut to_edge = Vec::new();
    let mut winners = Shortlist::new();
    for seeker in seekers {
        let Unit { kind, at, .. } = *seeker.unit;
        let demand = &costs.route.demands[kind];
        let mut dice = stream.for_cell(at).numbered(kind.index() as u64).dice();
        if dice.chance(demand.to_edge) {
            to_edge.push(seeker.site);
        }
        // The chance is rolled before the distance is measured, which spares measuring most.
        winners.clear();
        for targets in targets {
            for &(sought, chance) in &demand.to {
                let Some(nearby) = &targets[sought] else { continue };
                for block in nearby.blocks_around(at) {
                    winners.extend_if(block.iter().map(|target| (dice.chance(chance), Some(target))));
                }
            }
        }
        for &&(cell, Destination { number, site }) in winners.iter().flatten() {
            if let Some(to) = site.filter(|_| number != seeker.number) {
                let distance = costs.map.distance(at, cell);
                pairs.push_if(distance <= costs.route.range, Pair { distance, from: seeker.site, to });
            }
        }
    }
    (pairs.into_vec(), to_edge)
}

fn refuse_too_many_pairs(route: &RouteRules, seekers: &[Seeker<'_>], targets: &[Targets]) -> Result<()> {
    let mut pairs = 0;
    for Seeker { unit, .. } in seekers {
        for &(sought, _) in &route.demands[unit.kind].to {
            let lists = targets.iter().filter_map(|targets| targets[sought].as_ref());
            pairs += lists.map(|nearby| nearby.effort_around(unit.at)).sum::<usize>();
        }
    }
    if pairs > limits::ROAD_PAIRS {
        return Err(too_many(route, limits::ROAD_PAIRS, "pairs of units would be considered for a road"));
    }
    Ok(())
}

fn too_many(route: &RouteRules, limit: usize, what: &str) -> Error {
    let path = &route.path;
    let chances = if path == "roads" { "road_to" } else { "joins" };
    Error::Limit(format!(
        "more than the limit of {limit} {what}; lower `{path}.range` or the `{chances}` chances, or have fewer units"
    ))
}

/// The ends of each road across the world: edge cells that lie far apart on one stretch of land.
fn roads_across(land: Land<'_>, route: &RouteRules, mut dice: Dice) -> Vec<Option<(Cell, Cell)>> {
    let Land { rules, map, .. } = land;
    if !route.edge_to_edge.is_some() {
        return Vec::new();
    }
    let with_images = route.edge_to_edge.of(2 * (map.width() + map.height()) as u64).max(1);
    let count = with_images.div_ceil(rules.sectors() as u64);
    let stretches = land.regions(&|terrain| route.routing.can_enter(terrain));
    let mut gates: Vec<Gate> = map.edge().filter_map(|cell| Some((stretches.region_at(cell)?, cell))).collect();
    gates.order();
    // Rows count double, or the longest road would often run along one edge of a wide world.
    let length = |&(from, to): &(Cell, Cell)| map.distance(from, to) + 2 * from.row.abs_diff(to.row);
    (0..count)
        .map(|_| (0..CROSSING_CANDIDATES).filter_map(|_| two_gates(&gates, &mut dice)).max_by_key(length))
        .collect()
}

/// A stretch of land, and one of its cells at the edge.
type Gate = (usize, Cell);

/// Two random gates of one stretch of land. `gates` are sorted.
fn two_gates(gates: &[Gate], dice: &mut Dice) -> Option<(Cell, Cell)> {
    let (stretch, from) = dice.pick(gates)?;
    let first = gates.partition_point(|&(other, _)| other < stretch);
    let end = gates.partition_point(|&(other, _)| other <= stretch);
    let (_, to) = dice.pick(&gates[first..end])?;
    (from != to).then_some((from, to))
}
