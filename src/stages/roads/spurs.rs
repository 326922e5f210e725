//! Short roads to the units that the other roads pass by.

use rustc_hash::FxHashSet;

use super::Roads;
use super::costs::Costs;
use crate::hex::Cell;
use crate::parallel;
use crate::random::Stream;
use crate::world::{Origin, Unit};

/// How far a settlement that an edit placed looks for a road.
const REACH_OF_PLACED: u32 = 60;

/// Spurs are routed side by side to the other roads, and each stops early if it meets one laid before it.
pub(super) fn add_spurs(costs: Costs<'_>, units: &[Unit], roads: &mut Roads, stream: Stream) {
    let rules = costs.land.rules;
    let lacks_road = |unit: &&Unit| roads[unit.at].is_empty() && rules.original(unit.at) == unit.at;
    let spurs = parallel::map_each(costs.map.area(), units.iter().filter(lacks_road).collect(), |unit| {
        route_by_chance(costs, unit, roads, stream)
    });
    for path in spurs.into_iter().flatten() {
        let end = path.iter().position(|&cell| !roads[cell].is_empty()).unwrap_or(0);
        costs.pave(roads, &path[..=end]);
    }
    connect_placed(costs, units, roads);
}

fn route_by_chance(costs: Costs<'_>, unit: &Unit, roads: &Roads, stream: Stream) -> Option<Vec<Cell>> {
    let map = costs.map;
    let spur = costs.land.rules.unit_types[unit.kind].spur?;
    if !stream.for_cell(unit.at).dice().chance(spur.chance) {
        return None;
    }
    // Looking is much cheaper than a search that finds nothing.
    let mut near = map
        .interior_disc_runs(unit.at, spur.range)
        .flat_map(|(row, cols)| &roads.row(row)[cols.start as usize..cols.end as usize]);
    if near.all(|sides| sides.is_empty()) {
        return None;
    }
    costs.route(unit.at, 2 * spur.range, |cell| !roads[cell].is_empty() && map.distance(unit.at, cell) <= spur.range)
}

/// An edit overrules the chances: a settlement that it places gets a road to the nearest road or settlement.
fn connect_placed(costs: Costs<'_>, units: &[Unit], roads: &mut Roads) {
    let rules = costs.land.rules;
    if units.iter().all(|unit| unit.origin != Origin::Edit) {
        return;
    }
    let mut has_roads = rules.unit_types.map(|kind| kind.seeks_roads() || kind.spur.is_some());
    for &(sought, _) in rules.unit_types.values().flat_map(|kind| &kind.road_to) {
        has_roads[sought] = true;
    }
    let settlements = || units.iter().filter(|unit| has_roads[unit.kind]);
    let settled: FxHashSet<Cell> = settlements().map(|unit| unit.at).collect();
    for &Unit { at, .. } in settlements().filter(|unit| unit.origin == Origin::Edit) {
        if !roads[at].is_empty() || rules.original(at) != at {
            continue;
        }
        let to_road = costs.route(at, REACH_OF_PLACED, |cell| !roads[cell].is_empty());
        let path = to_road.or_else(|| costs.route(at, REACH_OF_PLACED, |cell| cell != at && settled.contains(&cell)));
        costs.pave(roads, &path.unwrap_or_default());
    }
}
