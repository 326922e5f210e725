//! Decides which roads are wanted, before any is routed.
//!
//! The chances are rolled among the units as they stood before any edit, and only then for those that edits brought.
//! So placing or erasing a town does not change which other towns want a road between them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::hex::{Cell, Nearby, Regions};
use crate::preset::rules::{PerUnitType, Rules};
use crate::random::{Dice, Stream};
use crate::world::{Displaced, Land, Unedited, Unit, units_before_edits};
use crate::{Error, Result, limits, parallel};

/// Pairs of edge cells that are compared for each road across the world.
const CROSSING_CANDIDATES: usize = 8;
/// Few enough that the limit on roads is seen before memory runs out.
const SEEKERS_AT_ONCE: usize = 512;

/// A position in [`Wants::sites`].
pub(super) type SiteId = u32;

#[derive(Clone, Copy)]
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
struct Sites(IndexSet<Cell, FxBuildHasher>);

impl Sites {
    fn at(&mut self, cell: Cell) -> SiteId {
        self.0.insert_full(cell).0 as SiteId
    }
}

/// A unit that roads may lead to.
#[derive(Clone, Copy)]
struct Target {
    /// Tells it from other units on its cell.
    number: u32,
    /// `None` if an edit has taken it away.
    site: Option<SiteId>,
}

/// Where the units stand, for each type that roads lead to.
type Targets = PerUnitType<Option<Nearby<Target>>>;

/// A unit that may want roads.
struct Seeker<'w> {
    unit: &'w Unit,
    number: u32,
    site: SiteId,
}

impl Wants {
    pub fn draw(land: Land<'_>, units: &[Unit], displaced: &[Displaced], stream: Stream) -> Result<Self> {
        let rules = land.rules;
        let mut everyone = units_before_edits(units, displaced);
        let first_newcomer = everyone.len();
        everyone.extend(units.iter().filter(|unit| unit.is_edited).map(|unit| Unedited { unit, is_gone: false }));
        let (settled, newcomers) = everyone.split_at(first_newcomer);

        let mut sites = Sites::default();
        let targets =
            [list_targets(rules, settled, 0, &mut sites), list_targets(rules, newcomers, first_newcomer, &mut sites)];
        let mut seekers = Vec::new();
        for (&Unedited { unit, is_gone }, number) in everyone.iter().zip(0..) {
            if !is_gone && rules.unit_types[unit.kind].seeks_roads() {
                seekers.push(Seeker { unit, number, site: sites.at(unit.at) });
            }
        }
        refuse_too_many_pairs(rules, &seekers, &targets)?;
        // Twins get the images of their original's roads.
        seekers.retain(|seeker| rules.original(seeker.unit.at) == seeker.unit.at);

        let mut wants = Self { sites: Vec::new(), pairs: Vec::new(), to_edge: Vec::new(), without_ends: 0 };
        for some in seekers.chunks(SEEKERS_AT_ONCE) {
            let rolled = parallel::map_each(land.map.area(), some.iter().collect(), |seeker| {
                seeker.roll(rules, &targets, stream)
            });
            for (pairs, to_edge) in rolled {
                wants.pairs.extend(pairs);
                wants.to_edge.extend(to_edge);
            }
            if wants.pairs.len() > limits::WANTED_ROADS {
                return Err(too_many(limits::WANTED_ROADS, "roads would be wanted"));
            }
        }
        radsort::sort_by_key(&mut wants.pairs, |pair| pair.distance);

        for ends in roads_across(land, stream.named("edge to edge").dice()) {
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

fn list_targets(rules: &Rules, units: &[Unedited<'_>], first_number: usize, sites: &mut Sites) -> Targets {
    let mut targets = rules.unit_types.map(|_| None);
    for &(kind, _) in rules.unit_types.values().flat_map(|kind| &kind.road_to) {
        if !units.is_empty() {
            targets[kind] = Some(Nearby::new(rules.map, rules.roads.range));
        }
    }
    for (&Unedited { unit, is_gone }, number) in units.iter().zip(first_number as u32..) {
        if let Some(nearby) = &mut targets[unit.kind] {
            let site = if is_gone { None } else { Some(sites.at(unit.at)) };
            nearby.insert(unit.at, Target { number, site });
        }
    }
    targets
}

impl Seeker<'_> {
    /// The roads that it wants to other units, and its site if it wants one to the edge.
    fn roll(&self, rules: &Rules, targets: &[Targets], stream: Stream) -> (Vec<Pair>, Option<SiteId>) {
        let Unit { kind, at, .. } = *self.unit;
        let mut dice = stream.for_cell(at).numbered(kind.index() as u64).dice();
        let to_edge = dice.chance(rules.unit_types[kind].road_to_edge).then_some(self.site);
        let mut pairs = Vec::new();
        for targets in targets {
            for &(sought, chance) in &rules.unit_types[kind].road_to {
                let Some(nearby) = &targets[sought] else { continue };
                nearby.sample(at, || dice.chance(chance)).for_each(|(distance, target)| {
                    if let Some(to) = target.site.filter(|_| target.number != self.number) {
                        pairs.push(Pair { distance, from: self.site, to });
                    }
                });
            }
        }
        (pairs, to_edge)
    }
}

fn refuse_too_many_pairs(rules: &Rules, seekers: &[Seeker<'_>], targets: &[Targets]) -> Result<()> {
    let mut pairs = 0;
    for Seeker { unit, .. } in seekers {
        for &(sought, _) in &rules.unit_types[unit.kind].road_to {
            let lists = targets.iter().filter_map(|targets| targets[sought].as_ref());
            pairs += lists.map(|nearby| nearby.effort_around(unit.at)).sum::<usize>();
        }
    }
    if pairs > limits::ROAD_PAIRS {
        return Err(too_many(limits::ROAD_PAIRS, "pairs of units would be considered for a road"));
    }
    Ok(())
}

fn too_many(limit: usize, what: &str) -> Error {
    Error::Limit(format!(
        "more than the limit of {limit} {what}; lower `roads.range` or the `road_to` chances, or have fewer units"
    ))
}

/// The ends of each road across the world: edge cells that lie far apart on one stretch of land.
fn roads_across(land: Land<'_>, mut dice: Dice) -> Vec<Option<(Cell, Cell)>> {
    let Land { rules, map, .. } = land;
    if !rules.roads.edge_to_edge.is_some() {
        return Vec::new();
    }
    let with_images = rules.roads.edge_to_edge.of(2 * (map.width() + map.height()) as u64).max(1);
    let count = with_images.div_ceil(rules.sectors() as u64);
    let is_open: Vec<bool> = rules.terrains.ids().map(|terrain| rules.roads.can_enter(terrain)).collect();
    let stretches = Regions::find(map, land.terrain, |terrain| is_open[terrain.index()]);
    let mut gates: Vec<Gate> = map.edge().filter_map(|cell| Some((stretches.region_at(cell)?, cell))).collect();
    gates.sort_unstable();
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
