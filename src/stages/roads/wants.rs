//! Decides which roads are wanted, before any is routed.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::hex::{Cell, Nearby, Regions};
use crate::preset::rules::Rules;
use crate::random::{Dice, Stream};
use crate::stages::map_each;
use crate::{Error, Result, Unit, World, limits};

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
    pub hopeless: usize,
}

impl Wants {
    pub fn draw(world: &World, rules: &Rules, stream: Stream) -> Result<Self> {
        let mut sites = IndexSet::<Cell, FxBuildHasher>::default();
        let mut site_at = |cell: Cell| sites.insert_full(cell).0 as SiteId;
        let mut targets = rules.unit_types.map(|_| None);
        for (kind, _) in rules.unit_types.values().flat_map(|kind| &kind.road_to) {
            targets[*kind] = Some(Nearby::new(rules.map, rules.roads.range));
        }
        for (index, unit) in world.units.iter().enumerate() {
            if let Some(targets) = &mut targets[unit.kind] {
                targets.insert(unit.at, (index, site_at(unit.at)));
            }
        }
        let sought_by = |unit| {
            world.unit_type(unit).road_to.iter().filter_map(|(kind, chance)| Some((targets[*kind].as_ref()?, *chance)))
        };
        let effort =
            world.units.iter().flat_map(|unit| sought_by(unit).map(|(targets, _)| targets.effort_around(unit.at)));
        if effort.sum::<usize>() > limits::ROAD_PAIRS {
            return Err(too_many(limits::ROAD_PAIRS, "pairs of units would be considered for a road"));
        }

        let seeks_roads = |(_, unit): &(usize, &Unit)| {
            !world.unit_type(unit).road_to.is_empty() || world.unit_type(unit).road_to_edge.is_some()
        };
        let mut seekers: Vec<_> =
            world.units.iter().enumerate().filter(seeks_roads).map(|(index, unit)| (index, site_at(unit.at))).collect();
        // A twin gets the images of the other's roads.
        seekers.retain(|&(index, _)| rules.original(world.units[index].at) == world.units[index].at);
        let wanted_by = |&(index, from): &(usize, SiteId)| {
            let (unit, mut pairs) = (&world.units[index], Vec::new());
            let mut dice = stream.for_cell(unit.at).numbered(unit.kind.index() as u64).dice();
            let to_edge = dice.chance(world.unit_type(unit).road_to_edge).then_some(from);
            for (targets, chance) in sought_by(unit) {
                let wanted = targets.sample(unit.at, || dice.chance(chance)).filter(|&(_, (other, _))| other != index);
                wanted.for_each(|(distance, (_, to))| pairs.push(Pair { distance, from, to }));
            }
            (pairs, to_edge)
        };
        let (mut pairs, mut to_edge) = (Vec::new(), Vec::new());
        for some in seekers.chunks(SEEKERS_AT_ONCE) {
            for (more, gate) in map_each(rules.map, some.iter().collect(), wanted_by) {
                pairs.extend(more);
                to_edge.extend(gate);
            }
            if pairs.len() > limits::WANTED_ROADS {
                return Err(too_many(limits::WANTED_ROADS, "roads would be wanted"));
            }
        }
        radsort::sort_by_key(&mut pairs, |pair| pair.distance);

        let crossings = crossings(world, rules, stream.named("edge to edge").dice());
        let across = |&(from, to): &(Cell, Cell)| Pair {
            distance: rules.map.distance(from, to),
            from: site_at(from),
            to: site_at(to),
        };
        pairs.extend(crossings.iter().flatten().map(across));
        let hopeless = crossings.iter().filter(|ends| ends.is_none()).count();
        Ok(Self { sites: sites.into_iter().collect(), pairs, to_edge, hopeless })
    }

    pub fn count(&self) -> usize {
        self.pairs.len() + self.to_edge.len() + self.hopeless
    }
}

fn too_many(limit: usize, what: &str) -> Error {
    Error::Limit(format!(
        "more than the limit of {limit} {what}; lower `roads.range` or the `road_to` chances, or have fewer units"
    ))
}

/// The ends of each road across the world: edge cells that lie far apart on one stretch of land.
fn crossings(world: &World, rules: &Rules, mut dice: Dice) -> Vec<Option<(Cell, Cell)>> {
    let (map, share) = (rules.map, rules.roads.edge_to_edge);
    if !share.is_some() {
        return Vec::new();
    }
    let is_open = rules.terrains.ids().map(|terrain| rules.roads.can_enter(terrain)).collect::<Vec<_>>();
    let lands = Regions::find(map, &world.terrain, |terrain| is_open[terrain.index()]);
    let mut gates: Vec<(usize, Cell)> = map.edge().filter_map(|cell| Some((lands.region_at(cell)?, cell))).collect();
    gates.sort_unstable();
    let mut candidate = || {
        let (land, from) = dice.pick(&gates)?;
        let same_land = gates.partition_point(|gate| gate.0 < land)..gates.partition_point(|gate| gate.0 <= land);
        Some((from, dice.pick(&gates[same_land])?.1)).filter(|(from, to)| from != to)
    };
    // Rows count double, or the longest road would often run along one edge of a wide world.
    let span = |&(from, to): &(Cell, Cell)| map.distance(from, to) + 2 * from.row.abs_diff(to.row);
    let count =
        share.of(2 * (map.width() + map.height()) as u64).max(1).div_ceil(1 + u64::from(rules.symmetry.is_some()));
    (0..count).map(|_| (0..CROSSING_CANDIDATES).filter_map(|_| candidate()).max_by_key(span)).collect()
}
