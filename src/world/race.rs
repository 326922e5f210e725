//! A race from every side's centre: who gets to each cell first, and what each side wins.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use super::{Land, SideId, World};
use crate::hex::{Cell, Grid, Map};
use crate::preset::Terrain;
use crate::preset::rules::Id;
use crate::shortlist::Shortlist;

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

/// A cell of a race: what it takes to enter until it is reached, and then who got there and when they set out for it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Plot(u16);

impl Plot {
    pub const BARRED: Self = Self(0);
    const REACHED: u16 = 1 << 15;
    /// In place of a side, where two arrive together.
    const TIED: u8 = u8::MAX;

    #[inline]
    pub fn open(cost: u8) -> Self {
        Self(cost.into())
    }

    /// Neighbours are reached within a few steps of each other, so a time that wraps round still tells them apart.
    #[inline]
    fn reached(winner: u8, time: usize) -> Self {
        Self(Self::REACHED | (time as u16) << 8 | u16::from(winner))
    }

    #[inline]
    pub fn is_open(self) -> bool {
        self.0.wrapping_sub(1) < SLOWEST_STEP.into()
    }

    /// Whether the two were reached together, and this by one side that is not the other's.
    #[inline]
    fn ties_with(self, other: Self) -> bool {
        (self.0 ^ other.0).wrapping_sub(1) < u8::MAX.into() && self.0 as u8 != Self::TIED
    }

    /// The side that got there first, and alone.
    #[inline]
    pub fn winner(self) -> Option<SideId> {
        let has_one = self.0 >= Self::REACHED && self.0 as u8 != Self::TIED;
        has_one.then(|| SideId::from_index((self.0 as u8).into()))
    }
}

/// Races over all of the interior.
pub(crate) fn race(land: Land<'_>, centers: &[Cell]) -> Grid<Plot> {
    let plots = land.rules.terrains.map(|terrain| Plot::open(step_cost(terrain)));
    let course = Grid::from_rows(land.map, |row, course: &mut [Plot]| {
        let terrains = land.terrain.row(row);
        for col in land.map.interior_span(row).map(|col| col as usize) {
            course[col] = plots[terrains[col]];
        }
    });
    run_race(land.map, course, centers.iter().copied().map(Some))
}

/// Gives each open cell of a `course` to the side that gets there first. The rim must be barred.
///
/// It is multi-source Dijkstra, with a ring of queues: one for each of the next few moments.
pub(super) fn run_race(map: Map, mut course: Grid<Plot>, starts: impl Iterator<Item = Option<Cell>>) -> Grid<Plot> {
    const QUEUES: usize = (SLOWEST_STEP as usize + 1).next_power_of_two();
    // The positions of the cells that runners enter at each moment.
    let mut due: [Vec<u32>; QUEUES] = Default::default();
    for (side, start) in (0..).zip(starts) {
        let Some(start) = start.filter(|&start| course[start] != Plot::BARRED) else { continue };
        if course[start].is_open() {
            course[start] = Plot::reached(side, 0);
            due[1].push(map.position(start) as u32);
        } else {
            course[start] = Plot::reached(Plot::TIED, 0);
        }
    }
    let mut entered = Shortlist::new();
    let mut now = 1;
    while due.iter().any(|cells| !cells.is_empty()) {
        entered = advance(map, course.values_mut(), &due[now % QUEUES], now, entered);
        due[now % QUEUES].clear();
        for &(position, cost) in entered.iter() {
            due[(now + usize::from(cost)) % QUEUES].push(position);
        }
        now += 1;
    }
    course
}

/// Sends the runners at `front` on into the open cells round them, and lists those with their costs.
fn advance(
    map: Map,
    course: &mut [Plot],
    front: &[u32],
    now: usize,
    mut entered: Shortlist<(u32, u16)>,
) -> Shortlist<(u32, u16)> {
    entered.clear();
    for &position in front {
        // A cell costs the same from every side, so the first offer for it is never beaten.
        let offer = Plot::reached(course[position as usize].0 as u8, now);
        for next in map.positions_around(map.cell_from_position(position)) {
            let plot = course[next];
            course[next] = select_unpredictable(plot.is_open(), offer, plot);
            entered.push_if(plot.is_open(), (next as u32, plot.0));
            if plot.ties_with(offer) {
                course[next] = Plot::reached(Plot::TIED, now);
            }
        }
    }
    entered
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
            if let Some(side) = winners[cell].winner() {
                sides[side.index()].room += usize::from(land.is_room(cell));
                worth[side.index()] += u64::from(land.worth(cell));
            }
        }
        for unit in self.units.iter().filter(|unit| unit.side.is_none()) {
            if let Some(side) = winners[unit.at].winner() {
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
