//! A race from every side's centre: who gets to each cell first, and what each side wins.

use serde::{Deserialize, Serialize};

use super::{Land, SideId, World};
use crate::hex::{Cell, Direction, Grid, Map, Runner, Track};
use crate::preset::Terrain;
use crate::preset::rules::Id;
use crate::shortlist::for_each_set;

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

    /// Whether the two were reached together, by different sides.
    #[inline]
    fn ties_with(self, other: Self) -> bool {
        (self.0 ^ other.0).wrapping_sub(1) < u8::MAX.into()
    }

    /// The same for all the cells that one side wins.
    #[inline]
    fn winner_code(self) -> u16 {
        self.0 & (Self::REACHED | u16::from(u8::MAX))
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
    run_race(land.map, course_of(land), centers.iter().copied().map(Some))
}

/// What it takes to enter each cell of the interior.
pub(crate) fn course_of(land: Land<'_>) -> Grid<Plot> {
    let plots = land.rules.terrains.map(|terrain| Plot::open(step_cost(terrain))).table();
    Grid::from_rows(land.map, |row, course: &mut [Plot]| {
        let cols = land.map.interior_columns_of(row);
        for (plot, terrain) in course[cols.clone()].iter_mut().zip(&land.terrain.row(row)[cols]) {
            *plot = plots[terrain.index()];
        }
    })
}

/// Gives each open cell of a `course` to the side that gets there first. The rim must be barred.
///
/// It is multi-source Dijkstra, with a ring of queues: one for each of the next few moments.
pub(crate) fn run_race(map: Map, mut course: Grid<Plot>, starts: impl Iterator<Item = Option<Cell>>) -> Grid<Plot> {
    const QUEUES: usize = (SLOWEST_STEP as usize + 1).next_power_of_two();
    let track = Track::new(map);
    // Those who enter a cell at each moment.
    let mut due: [Vec<Runner>; QUEUES] = Default::default();
    for (side, start) in (0..).zip(starts) {
        let Some(start) = start.filter(|&start| course[start] != Plot::BARRED) else { continue };
        if course[start].is_open() {
            course[start] = Plot::reached(side, 0);
            due[1].extend([Direction::East, Direction::West].map(|heading| track.runner(start, heading)));
        } else {
            course[start] = Plot::reached(Plot::TIED, 0);
        }
    }
    let plots = course.values_mut();
    let mut now = 1;
    while due.iter().any(|cells| !cells.is_empty()) {
        let mut front = std::mem::take(&mut due[now % QUEUES]);
        for &runner in &front {
            // A cell costs the same from every side, so the first offer for it is never beaten.
            let offer = Plot::reached(plots[runner.position()].0 as u8, now);
            // The three cells behind have had theirs from the cell before.
            for next in track.ahead_of(runner) {
                let plot = &mut plots[next.position()];
                if plot.winner_code() == offer.winner_code() {
                    continue;
                }
                if plot.is_open() {
                    due[(now + usize::from(plot.0)) % QUEUES].push(next);
                    *plot = offer;
                } else if plot.ties_with(offer) {
                    *plot = Plot::reached(Plot::TIED, now);
                }
            }
        }
        front.clear();
        due[now % QUEUES] = front;
        now += 1;
    }
    course
}

/// The land that one side reaches first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Share {
    pub room: u64,
    /// In hundredths, so that sums are exact.
    pub worth: u64,
}

/// The land that nobody wins, and then the share of each of so many `sides`.
pub(crate) fn shares(land: Land<'_>, winners: &Grid<Plot>, sides: usize) -> Vec<Share> {
    let mut shares = vec![Share::default(); sides + 1];
    let has_overlays = !land.rules.overlays.as_slice().is_empty();
    // Room is packed above worth, so that one addition sums both. No row is long enough for either to overflow.
    const WORTH_BITS: u32 = 48;
    let packed = |terrain: &Terrain| u64::from(terrain.is_room()) << WORTH_BITS | u64::from(terrain.worth);
    let of_terrain = land.rules.terrains.map(packed).table();
    let mut is_last = Vec::new();
    for row in 0..land.map.height() {
        let cols = land.map.interior_columns_of(row);
        let plots = &winners.row(row)[cols.clone()];
        let terrains = &land.terrain.row(row)[cols.clone()];
        // A side wins long stretches of a row, and each is summed by itself.
        is_last.clear();
        let pairs = plots.iter().zip(plots.get(1..).unwrap_or_default());
        is_last.extend(pairs.map(|(own, next)| own.winner_code() != next.winner_code()));
        is_last.extend(plots.last().map(|_| true));
        let mut first = 0;
        for_each_set(&is_last, |last| {
            let sums: u64 = terrains[first..=last].iter().map(|terrain| of_terrain[terrain.index()]).sum();
            let share = &mut shares[plots[last].winner().map_or(0, |side| side.index() + 1)];
            share.room += sums >> WORTH_BITS;
            share.worth += if has_overlays {
                let cols = cols.start + first..=cols.start + last;
                cols.map(|col| u64::from(land.worth(Cell::new(col as i32, row)))).sum()
            } else {
                sums % (1 << WORTH_BITS)
            };
            first = last + 1;
        });
    }
    shares
}

/// The steps from the centre of `side` to the nearest other.
pub(crate) fn rival_distance(map: Map, centers: &[Cell], side: usize) -> Option<u32> {
    let mut nearest = u32::MAX;
    for (other, &center) in centers.iter().enumerate() {
        if other != side {
            nearest = nearest.min(map.distance(centers[side], center));
        }
    }
    (centers.len() > 1).then_some(nearest)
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
        let shares = &shares(land, &winners, centers.len())[1..];
        let mut prizes = vec![0_u64; centers.len()];
        for unit in self.units.iter().filter(|unit| unit.side.is_none()) {
            if let Some(side) = winners[unit.at].winner() {
                prizes[side.index()] += u64::from(self.unit_type(unit).worth);
            }
        }
        let metrics = |side: usize| SideMetrics {
            room: shares[side].room as usize,
            worth: shares[side].worth as f64 / 100.0,
            prizes: prizes[side] as f64 / 100.0,
            rival_distance: rival_distance(land.map, &centers, side).unwrap_or(0),
        };
        (0..centers.len()).map(metrics).collect()
    }
}
