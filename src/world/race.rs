//! A race from every side's centre: who gets to each cell first, and what each side wins.

use serde::{Deserialize, Serialize};

use super::{Land, SideId, World};
use crate::hex::{Cell, Grid, Map};
use crate::preset::Terrain;
use crate::preset::rules::Id;

/// What it takes to enter a cell that can hold no unit, such as solid rock. No cell takes more.
const SLOWEST_STEP: u8 = 4;

/// What it takes to enter a cell. Water counts double, so that an island goes to whoever is nearest.
pub(crate) fn step_cost(terrain: &Terrain) -> u8 {
    match terrain {
        Terrain { liquid: true, .. } => 2,
        Terrain { capacity: 0, .. } => SLOWEST_STEP,
        _ => 1,
    }
}

/// For each interior cell, the side that gets there first. Where two arrive together, none does.
pub(crate) fn race(land: Land<'_>, centers: &[Cell]) -> Grid<Option<SideId>> {
    const UNREACHED: u32 = u32::MAX;
    const QUEUES: usize = SLOWEST_STEP as usize + 1;
    let map = land.map;
    let step_costs = land.rules.terrains.map(step_cost);
    let mut winners = Grid::filled(map, None);
    // The rim counts as reached at the outset, which keeps the race off it.
    let mut arrivals = Grid::filled(map, 0);
    map.interior().for_each(|cell| arrivals[cell] = UNREACHED);

    // Multi-source Dijkstra, with a ring of queues: one for each of the next few moments.
    let mut due: [Vec<Cell>; QUEUES] = Default::default();
    for (index, &center) in centers.iter().enumerate().filter(|&(_, &center)| map.is_interior(center)) {
        if arrivals[center] == UNREACHED {
            arrivals[center] = 0;
            winners[center] = Some(SideId::from_index(index));
            due[0].push(center);
        } else {
            winners[center] = None;
        }
    }
    let mut now = 0;
    while due.iter().any(|cells| !cells.is_empty()) {
        while let Some(cell) = due[now as usize % QUEUES].pop() {
            let winner = winners[cell];
            for next in map.around(cell) {
                // A cell costs the same from every side, so the first offer for it is never beaten.
                let arrival = now + u32::from(step_costs[land.terrain[next]]);
                if arrivals[next] == UNREACHED {
                    arrivals[next] = arrival;
                    winners[next] = winner;
                    due[arrival as usize % QUEUES].push(next);
                } else if arrivals[next] == arrival && winners[next] != winner {
                    winners[next] = None;
                }
            }
        }
        now += 1;
    }
    winners
}

/// The steps from the centre of `side` to the nearest other.
pub(crate) fn rival_distance(map: Map, centers: &[Cell], side: usize) -> Option<u32> {
    let others = centers[..side].iter().chain(&centers[side + 1..]);
    others.map(|&other| map.distance(centers[side], other)).min()
}

/// What one side reaches before any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SideMetrics {
    /// The cells of usable land that it reaches first.
    pub room: usize,
    /// The worth of all the cells that it reaches first.
    pub worth: f64,
    /// The worth of the unowned units that it reaches first.
    pub prizes: f64,
    /// The steps to the nearest other side's center. It is 0 for a side alone.
    pub rival_distance: u32,
}

impl World {
    pub(crate) fn centers(&self) -> Vec<Cell> {
        self.sides.iter().map(|side| side.center).collect()
    }

    pub(crate) fn side_metrics(&self) -> Vec<SideMetrics> {
        let land = self.land();
        let centers = self.centers();
        if centers.is_empty() {
            return Vec::new();
        }
        let winners = race(land, &centers);
        let mut sides = vec![SideMetrics::default(); centers.len()];
        // In hundredths, so that the sums are exact.
        let mut worth = vec![0_u64; centers.len()];
        let mut prizes = vec![0_u64; centers.len()];
        for cell in land.map.interior() {
            if let Some(side) = winners[cell] {
                sides[side.index()].room += usize::from(land.is_room(cell));
                worth[side.index()] += u64::from(land.worth(cell));
            }
        }
        for unit in self.units.iter().filter(|unit| unit.side.is_none()) {
            if let Some(side) = winners[unit.at] {
                prizes[side.index()] += u64::from(self.unit_type(unit).worth);
            }
        }
        for (index, side) in sides.iter_mut().enumerate() {
            side.worth = worth[index] as f64 / 100.0;
            side.prizes = prizes[index] as f64 / 100.0;
            side.rival_distance = rival_distance(land.map, &centers, index).unwrap_or(0);
        }
        sides
    }
}
