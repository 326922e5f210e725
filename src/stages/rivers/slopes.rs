//! Which way water leaves each point.

use crate::hex::{Cell, Grid, Point, Spot};
use crate::preset::schema::Course;
use crate::world::World;
use crate::world::drainage::{Drainage, Spill};

/// The number of an exit, or one of the constants.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Way(u8);

impl Way {
    /// Liquid or the rim.
    pub const OUTLET: Self = Self(u8::MAX);
    /// Inland, with no way down.
    pub const HOLLOW: Self = Self(u8::MAX - 1);

    #[inline]
    pub fn exit(self) -> Option<u8> {
        (self.0 < Self::HOLLOW.0).then_some(self.0)
    }
}

/// A level, or the sum of three, with this set if a river ends there.
type Marked = u16;
const ENDS: Marked = 1 << 15;

pub(super) struct Slopes(Grid<[Way; 2]>);

impl Slopes {
    /// Each point drains by its steepest exit.
    pub fn steepest(world: &World) -> Self {
        let (map, drainage) = (world.map(), Drainage::new(world));
        if world.rules().rivers.course == Course::Centers {
            return Self::of_each(world, |point| drainage.steepest_exit(point));
        }
        let heights = corner_heights(world);
        Self(Grid::from_rows(map, |row, ways: &mut [[Way; 2]]| {
            ways.fill([Way::OUTLET; 2]);
            for (slot, toward) in
                [(0, -1), (1, 1)].into_iter().filter(|(_, toward)| (0..map.height()).contains(&(row + 2 * toward)))
            {
                let (own, across) = (&heights[slot], &heights[1 - slot]);
                let (beside, beyond) = (across.padded_row(map, row + toward, ENDS), across.row(row + 2 * toward));
                let beside = &beside[row as usize & 1..];
                for (((way, &own), pair), &beyond) in
                    ways.iter_mut().zip(own.row(row)).zip(beside.windows(2)).zip(beyond)
                {
                    way[slot] = steepest_way(own, [pair[0], pair[1], beyond], slot == 0);
                }
            }
        }))
    }

    /// Each hollow drains over its lowest pass.
    pub fn spilling(world: &World, spills: &Grid<[Option<Spill>; 2]>) -> Self {
        Self::of_each(world, |point| spills[point.cell][point.slot()].map(|spill| spill.exit))
    }

    fn of_each(world: &World, exit: impl Fn(Point) -> Option<u8> + Sync) -> Self {
        let (drainage, spots) = (Drainage::new(world), world.rules().rivers.course.spots());
        Self(Grid::from_rows(world.map(), |row, ways: &mut [[Way; 2]]| {
            ways.fill([Way::OUTLET; 2]);
            let points = world
                .map()
                .interior_span(row)
                .flat_map(|col| spots.iter().map(move |&spot| Point::new(Cell::new(col, row), spot)));
            for point in points.filter(|&point| drainage.outlet(point).is_none()) {
                ways[point.cell.col as usize][point.slot()] = exit(point).map_or(Way::HOLLOW, Way);
            }
        }))
    }

    #[inline]
    pub fn way(&self, point: Point) -> Way {
        self.0[point.cell][point.slot()]
    }

    /// Makes rivers end at `cell`.
    pub fn flood(&mut self, world: &World, cell: Cell) {
        let corners = Point::corners(world.map(), cell);
        let shore =
            if world.rules().rivers.course == Course::Sides { &corners[..] } else { &[Point::new(cell, Spot::Center)] };
        shore.iter().for_each(|point| self.0[point.cell][point.slot()] = Way::OUTLET);
    }
}

/// Of the north corners, and of the south ones.
fn corner_heights(world: &World) -> [Grid<Marked>; 2] {
    let (map, ends) = (world.map(), world.rules().terrains.map(|terrain| if terrain.liquid { ENDS } else { 0 }));
    let levels = Grid::from_rows(map, |row, levels: &mut [Marked]| {
        let (altitudes, terrains, interior) = (world.altitude.row(row), world.terrain.row(row), map.interior_span(row));
        levels.iter_mut().zip(altitudes).for_each(|(level, altitude)| *level = altitude | ENDS);
        interior.map(|col| col as usize).for_each(|col| levels[col] = altitudes[col] | ends[terrains[col]]);
    });
    [-1, 1].map(|toward| {
        Grid::from_rows(map, |row, heights: &mut [Marked]| {
            let beside = levels.padded_row(map, row + toward, ENDS);
            for ((height, &own), pair) in
                heights.iter_mut().zip(levels.row(row)).zip(beside[row as usize & 1..].windows(2))
            {
                *height = ((own & !ENDS) + (pair[0] & !ENDS) + (pair[1] & !ENDS)) | (own | pair[0] | pair[1]) & ENDS;
            }
        })
    })
}

/// Level ground drains southward, so that no river can circle on it. Only exit 2 of a north corner leads north.
#[inline]
fn steepest_way(own: Marked, exits: [Marked; 3], is_north: bool) -> Way {
    let rank =
        |exit: usize| (u32::from(exits[exit] & !ENDS) * 2 + u32::from((exit == 2) == is_north)) * 4 + exit as u32;
    let lowest = rank(0).min(rank(1)).min(rank(2));
    match lowest / 4 <= 2 * u32::from(own) {
        _ if own >= ENDS => Way::OUTLET,
        true => Way(lowest as u8 % 4),
        false => Way::HOLLOW,
    }
}
