//! Routes over straits: each is one short crossing between ports on two landmasses.

use petgraph::algo::dijkstra;

use super::Roads;
use super::costs::{Costs, Step};
use super::lanes::pave_lane;
use super::search::Implicit;
use super::wants::Wants;
use crate::hex::{Cell, Nearby, Regions, motions};
use crate::sorting::Sorting;

/// A ferry serves for any other between the same landmasses that would start within this many times the `range`.
const SPACING: u32 = 2;

/// Builds the shortest of the wanted crossings at each strait.
pub(super) fn add_ferries(costs: Costs<'_>, wants: &Wants, roads: &mut Roads) {
    let rules = costs.land.rules;
    let lands = costs.land.regions(&|terrain| !rules.terrains[terrain].liquid);
    // At each end of a ferry: the landmass there, and the one that it leads to.
    let mut landings = Nearby::new(costs.map, SPACING * costs.route.range);
    for (_, from, to) in crossings(costs, wants, &lands) {
        let shores = (lands.region_at(from), lands.region_at(to));
        if landings.around(from).any(|(_, served)| served == shores) {
            continue;
        }
        pave_lane(costs, &|step| is_direct(costs, from, step), roads, from, to);
        let images = motions(rules.symmetry).map(|motion| (motion.cell(from), motion.cell(to)));
        for (from, to) in images.chain([(from, to)]) {
            landings.insert(from, (lands.region_at(from), lands.region_at(to)));
            landings.insert(to, (lands.region_at(to), lands.region_at(from)));
        }
    }
}

/// The wanted pairs that are on two landmasses and within range by water, with their steps, shortest first.
fn crossings(costs: Costs<'_>, wants: &Wants, lands: &Regions) -> Vec<(u32, Cell, Cell)> {
    let mut pairs = Vec::new();
    for pair in &wants.pairs {
        let from = wants.sites[pair.from as usize];
        let to = wants.sites[pair.to as usize];
        if lands.region_at(from).zip(lands.region_at(to)).is_some_and(|(here, there)| here != there) {
            pairs.push((from, to));
        }
    }
    pairs.order();
    let mut crossings = Vec::new();
    for of_one_port in pairs.chunk_by(|a, b| a.0 == b.0) {
        let port = of_one_port[0].0;
        let steps = |cell| costs.steps(cell).filter(|step| is_direct(costs, port, step)).map(|step| (step.to, 1));
        let steps_to = dijkstra(Implicit::new(&steps), port, None, |edge| edge.cost);
        for &(_, to) in of_one_port {
            if let Some(&steps) = steps_to.get(&to).filter(|&&steps| steps <= costs.route.range) {
                crossings.push((steps, port, to));
            }
        }
    }
    crossings.order();
    crossings
}

/// Whether a ferry from `port` may take `step`. It stays within range, and passes through no other port.
fn is_direct(costs: Costs<'_>, port: Cell, step: &Step) -> bool {
    (step.from == port || costs.land.is_liquid(step.from)) && costs.map.distance(port, step.to) <= costs.route.range
}
