//! The curves of a route. In each cell it is a quadratic curve from side to side round a bend, so that together they
//! make a B-spline. Over land the bends are nudged at random, and over water they are drawn taut.

use kurbo::{BezPath, ParamCurve, PathEl, Point, QuadBez};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Chart;
use crate::hex::{Cell, Direction, Directions, Grid};

/// How far a bend on land may lie from the centre of its cell, in cells.
const SWAY: f64 = 0.17;
/// Rounds of smoothing for a lane. It evens out bends over about the square root of this many cells.
const SMOOTHING_ROUNDS: i32 = 14;
/// How near the shore smoothing may bring a lane, in cells.
const CLEARANCE: f64 = 0.3;
/// A strand is cut after this many curves, so that painting a band of the picture can skip most strands.
const LONGEST_STRAND: usize = 48;

/// Where a route passes through each place of the picture, and so where a lesser one meets it.
pub(super) type Hubs = FxHashMap<Cell, Point>;

pub(super) struct Network<'a> {
    chart: &'a Chart<'a>,
    pub sides: &'a Grid<Directions>,
    is_afloat: bool,
    /// The cells of the units that it serves.
    ends: FxHashSet<Cell>,
    /// The hubs of the routes that it joins.
    met: Hubs,
    /// The places whose bend is not at their centre.
    bends: FxHashMap<Cell, Point>,
}

impl<'a> Network<'a> {
    pub fn over_land(chart: &'a Chart<'a>, sides: &'a Grid<Directions>, ends: FxHashSet<Cell>, met: Hubs) -> Self {
        // Junctions and ends stay put.
        let swayed = chart.layout.cells(2).filter(|&(place, cell)| sides[cell].len() == 2 && !met.contains_key(&place));
        let bends =
            swayed.map(|(place, cell)| (place, chart.layout.center(place) + chart.wobble(cell.col, cell.row, SWAY)));
        Self { chart, sides, is_afloat: false, ends, bends: bends.collect(), met }
    }

    /// Laplacian smoothing: each bend moves toward the middle of the two beside it, while that keeps it off the land.
    pub fn over_water(chart: &'a Chart<'a>, sides: &'a Grid<Directions>, ends: FxHashSet<Cell>, met: Hubs) -> Self {
        let mut network = Self { chart, sides, is_afloat: true, ends, bends: met.clone(), met };
        let mut free = Vec::new();
        for (place, cell) in chart.layout.cells(SMOOTHING_ROUNDS) {
            if sides[cell].len() > 1 && !network.ends.contains(&cell) && !network.met.contains_key(&place) {
                free.push((place, network.through(place, &sides[cell].iter().collect::<Vec<_>>())));
            }
        }
        for _ in 0..SMOOTHING_ROUNDS {
            let mut moved = Vec::new();
            for &(place, (a, b)) in &free {
                let between = network.bend(place.step(a)).midpoint(network.bend(place.step(b)));
                let bend = network.bend(place).midpoint(between);
                let clearance = Direction::each(|side| bend + 2.0 * CLEARANCE * chart.layout.to_side(side));
                if clearance.into_iter().all(|point| network.is_navigable(point)) {
                    moved.push((place, bend));
                }
            }
            network.bends.extend(moved);
        }
        network
    }

    fn is_navigable(&self, point: Point) -> bool {
        let layout = &self.chart.layout;
        let cell = layout.nearest_source(layout.cell_at(point));
        self.chart.world.terrain_at(cell).liquid || !self.sides[cell].is_empty()
    }

    fn bend(&self, place: Cell) -> Point {
        self.bends.get(&place).copied().unwrap_or_else(|| self.chart.layout.center(place))
    }

    /// Where it passes one side of a cell: halfway between two bends, so that its curves join smoothly.
    pub fn gate(&self, place: Cell, side: Direction) -> Point {
        self.bend(place).midpoint(self.bend(place.step(side)))
    }

    /// The two `exits` most nearly opposite. They make the through route, and the others join it.
    fn through(&self, place: Cell, exits: &[Direction]) -> (Direction, Direction) {
        let pairs = exits.iter().flat_map(|&a| exits.iter().map(move |&b| (a, b)));
        let widest = pairs.max_by_key(|&(a, b)| self.gate(place, a).distance_squared(self.gate(place, b)) as i64);
        widest.expect("the cell has a route")
    }

    /// The side by which a route that leaves the world here runs on into the rim.
    fn way_out(&self, place: Cell, cell: Cell) -> Option<Direction> {
        let map = self.chart.layout.map;
        let is_an_end = self.ends.contains(&cell) || self.met.contains_key(&place);
        if !map.is_edge(cell) || self.sides[cell].len() > 1 || is_an_end {
            return None;
        }
        let from = self.sides[cell].iter().next()?;
        let straightest_first = [3, 2, 4, 1, 5].map(|turn| from.turned(turn));
        straightest_first.into_iter().find(|&side| {
            let next = map.step(cell, side);
            !map.is_interior(next) && self.chart.world.terrain_at(next).liquid == self.is_afloat
        })
    }

    pub fn curves(&self) -> (Vec<QuadBez>, Hubs) {
        let layout = &self.chart.layout;
        let mut curves = Vec::new();
        let mut hubs = Hubs::default();
        for (place, cell) in layout.cells(2).filter(|&(_, cell)| !self.sides[cell].is_empty()) {
            let bend = self.bend(place);
            let mut exits: Vec<Direction> = self.sides[cell].iter().collect();
            if let Some(outward) = self.way_out(place, cell) {
                exits.push(outward);
                let gate = self.gate(place, outward);
                let beyond = layout.to_side(outward);
                curves.push(QuadBez::new(gate, gate + beyond, gate + 2.0 * beyond));
            }
            let hub = if let Some(&hub) = self.met.get(&place) {
                hub
            } else if exits.len() == 1 || (self.is_afloat && self.ends.contains(&cell)) {
                bend
            } else {
                let (a, b) = self.through(place, &exits);
                exits.retain(|&side| side != a && side != b);
                let through = QuadBez::new(self.gate(place, a), bend, self.gate(place, b));
                curves.push(through);
                through.eval(0.5)
            };
            for gate in exits.into_iter().map(|side| self.gate(place, side)) {
                curves.push(QuadBez::new(gate, gate.midpoint(bend), hub));
            }
            hubs.insert(place, hub);
        }
        (curves, hubs)
    }
}

/// Joins curves end to end, so that dashes run on from one cell into the next.
pub(super) fn strands(curves: &[QuadBez]) -> Vec<BezPath> {
    let key = |point: Point| (point.x.to_bits(), point.y.to_bits());
    let mut ending_at: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (position, curve) in curves.iter().enumerate() {
        ending_at.entry(key(curve.p0)).or_default().push(position);
        ending_at.entry(key(curve.p2)).or_default().push(position);
    }
    let ends = curves.iter().flat_map(|curve| [curve.p0, curve.p2]);
    let loose_ends = ends.clone().filter(|&end| ending_at[&key(end)].len() != 2);
    let mut is_taken = vec![false; curves.len()];
    let mut strands = Vec::new();
    // What the loose ends leave over is rings.
    for mut at in loose_ends.chain(ends) {
        let mut length = 0;
        while let Some(&next) = ending_at[&key(at)].iter().find(|&&position| !is_taken[position]) {
            is_taken[next] = true;
            if length % LONGEST_STRAND == 0 {
                strands.push(BezPath::from_vec(vec![PathEl::MoveTo(at)]));
            }
            let curve = curves[next];
            at = if key(curve.p0) == key(at) { curve.p2 } else { curve.p0 };
            strands.last_mut().expect("one has been started").quad_to(curve.p1, at);
            length += 1;
        }
    }
    strands
}
