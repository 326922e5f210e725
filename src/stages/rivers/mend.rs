//! Makes rivers fit a shore that has moved.
//!
//! A river ends at new water, and goes on from its far side.
//! One whose mouth has been filled in is led on to the nearest water, the rim or another river.
//! No other river changes its course, and no lake is made.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::drainage::Drainage;
use super::lakes::part_at_lakes;
use super::with_twins;
use crate::hex::{Point, cheapest_path};
use crate::world::{Land, Mouth, River};

/// What a step costs on level ground, against each unit of height that it climbs. It is about a third of a percentile.
const STEP_COST: u32 = 100;

pub(in crate::stages) fn mend(land: Land<'_>, rivers: &[River]) -> Vec<River> {
    let drainage = Drainage::new(land);
    let mut rivers = part_at_lakes(land, rivers);
    rivers.retain(|river| drainage.is_in_first_sector(river.path[0]));
    let mut network = Network::new(rivers);
    for river in 0..network.rivers.len() {
        if network.rivers[river].mouth == Mouth::Liquid && drainage.outlet(network.end_of(river)).is_none() {
            network.strand(river);
        }
    }
    while let Some(Stranded { river, has_waited }) = network.queue.pop_front() {
        match network.find_way_on(river, land) {
            Some(way) => network.extend(river, &way, drainage),
            // The rivers that hem it in may have found their own way by its next turn, and then it can join them.
            None if !has_waited => network.queue.push_back(Stranded { river, has_waited: true }),
            None => network.shorten(river),
        }
    }
    network.rivers.retain(|river| !river.flow.is_empty());
    with_twins(network.rivers, land.rules.symmetry)
}

/// A river that ends on dry land.
struct Stranded {
    river: usize,
    has_waited: bool,
}

struct Network {
    rivers: Vec<River>,
    /// The river that leaves each point, and the number of that step.
    leaving: FxHashMap<Point, (usize, usize)>,
    /// The rivers that run into another at each point.
    tributaries: FxHashMap<Point, Vec<usize>>,
    queue: VecDeque<Stranded>,
    /// How many of the stranded rivers end at each point.
    dead_ends: FxHashMap<Point, usize>,
}

impl Network {
    fn new(rivers: Vec<River>) -> Self {
        let mut network = Self {
            rivers,
            leaving: FxHashMap::default(),
            tributaries: FxHashMap::default(),
            queue: VecDeque::new(),
            dead_ends: FxHashMap::default(),
        };
        for river in 0..network.rivers.len() {
            network.register(river);
        }
        network
    }

    /// Enters `river` in `leaving` and `tributaries`.
    fn register(&mut self, river: usize) {
        let River { path, flow, mouth, .. } = &self.rivers[river];
        for (step, &point) in path[..flow.len()].iter().enumerate() {
            self.leaving.insert(point, (river, step));
        }
        if *mouth == Mouth::River {
            self.tributaries.entry(path[flow.len()]).or_default().push(river);
        }
    }

    fn end_of(&self, river: usize) -> Point {
        let river = &self.rivers[river];
        river.path[river.flow.len()]
    }

    fn strand(&mut self, river: usize) {
        self.rivers[river].mouth = Mouth::Liquid;
        *self.dead_ends.entry(self.end_of(river)).or_default() += 1;
        self.queue.push_back(Stranded { river, has_waited: false });
    }

    fn leave_dead_end(&mut self, river: usize) {
        *self.dead_ends.entry(self.end_of(river)).or_default() -= 1;
    }

    /// The river that `river` runs into, and the step at which it does.
    fn next(&self, river: usize) -> Option<(usize, usize)> {
        if self.rivers[river].mouth == Mouth::River { self.leaving.get(&self.end_of(river)).copied() } else { None }
    }

    /// Where the water of `river` ends up.
    fn last_point(&self, mut river: usize) -> Point {
        while let Some((next, _)) = self.next(river) {
            river = next;
        }
        self.end_of(river)
    }

    /// The way that climbs least from the end of a stranded river to an outlet or to another river.
    fn find_way_on(&self, river: usize, land: Land<'_>) -> Option<Vec<Point>> {
        let drainage = Drainage::new(land);
        let start = self.end_of(river);
        let is_open = |point: Point| {
            // Running into its own headwaters would make a loop.
            let is_upstream = self.leaving.get(&point).is_some_and(|&(other, _)| self.last_point(other) == start);
            let is_dead_end = self.dead_ends.get(&point).is_some_and(|&count| count > 0);
            !is_upstream && !is_dead_end && drainage.is_in_first_sector(point)
        };
        let is_goal = |point: Point| drainage.outlet(point).is_some() || self.leaving.contains_key(&point);
        let steps = |point: Point| {
            let exits = (0..point.exit_count()).map(move |exit| point.through(land.map, exit));
            exits.filter(|&next| is_open(next)).map(move |next| {
                let climb = drainage.height(next).saturating_sub(drainage.height(point));
                (next, STEP_COST + u32::from(climb))
            })
        };
        cheapest_path(start, is_goal, steps).map(|(way, _)| way)
    }

    /// Leads a stranded river along `way`, and adds its flow to all that lies downstream.
    fn extend(&mut self, river: usize, way: &[Point], drainage: Drainage<'_>) {
        self.leave_dead_end(river);
        let extended = &mut self.rivers[river];
        let flow = extended.flow[extended.flow.len() - 1];
        extended.path.extend(&way[1..]);
        extended.flow.resize(extended.path.len() - 1, flow);
        extended.mouth = drainage.outlet(way[way.len() - 1]).unwrap_or(Mouth::River);
        extended.is_rerouted |= way.len() > 1;
        self.register(river);
        let mut upstream = river;
        while let Some((next, step)) = self.next(upstream) {
            for downstream in &mut self.rivers[next].flow[step..] {
                *downstream = downstream.saturating_add(flow);
            }
            upstream = next;
        }
    }

    /// Takes the last step off a river that is hemmed in, so that it can try again from further up.
    fn shorten(&mut self, river: usize) {
        self.leave_dead_end(river);
        self.rivers[river].path.pop();
        self.rivers[river].flow.pop();
        let end = self.end_of(river);
        self.leaving.remove(&end);
        if !self.rivers[river].flow.is_empty() {
            self.strand(river);
        }
        for tributary in self.tributaries.remove(&end).unwrap_or_default() {
            self.strand(tributary);
        }
    }
}
