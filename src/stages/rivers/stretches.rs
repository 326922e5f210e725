//! Follows rivers through lakes. A world lists the stretch above a lake and the one below it as two rivers.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::hex::Point;
use crate::sorting::Sorting;
use crate::world::{Land, Mouth, River};

/// Each river as the positions of its stretches, from its source down. A lake's largest inflow goes on as its outflow.
pub(in crate::stages) fn through_lakes(land: Land<'_>, rivers: &[River]) -> Vec<Vec<usize>> {
    let bodies = land.regions(&|terrain| land.rules.terrains[terrain].liquid);
    let lake_at = |point: Point| {
        let body = point.cells(land.map).into_iter().find_map(|cell| bodies.region_at(cell));
        body.filter(|&body| !bodies.regions()[body].reaches_edge)
    };
    let mut by_flow: Vec<usize> = (0..rivers.len()).collect();
    by_flow.order_by_key(|&position| rivers[position].flow.last());

    // Flow grows downstream, so all that feeds a lake is waiting there by the time that its outflow comes up.
    let mut inflows: FxHashMap<usize, BinaryHeap<(u32, Vec<usize>)>> = FxHashMap::default();
    let mut whole = Vec::new();
    for position in by_flow {
        let River { path, flow, mouth, .. } = &rivers[position];
        let mut stretches = Vec::new();
        if let Some(lake) = lake_at(path[0])
            && let Some(waiting) = inflows.get_mut(&lake)
            && waiting.peek().is_some_and(|&(inflow, _)| inflow <= flow[0])
            && let Some((_, above)) = waiting.pop()
        {
            stretches = above;
        }
        stretches.push(position);
        if *mouth == Mouth::Liquid
            && let Some(lake) = lake_at(path[flow.len()])
        {
            inflows.entry(lake).or_default().push((flow[flow.len() - 1], stretches));
        } else {
            whole.push(stretches);
        }
    }
    whole.extend(inflows.into_values().flatten().map(|(_, stretches)| stretches));
    whole.order();
    whole
}
