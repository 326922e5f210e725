//! Which way water leaves each point.

use multiversion::multiversion;

use super::drainage::Height;
use super::relief::{Ground, Relief, Spills};
use crate::hex::{Cell, Grid, Map, Point, STRAIGHT_ON};
use crate::preset::schema::Course;
use crate::random::Stream;
use crate::world::Land;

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

/// The way out of each point of each cell, by [`Point::slot`].
pub(super) struct Slopes(Grid<[Way; 2]>);

impl Slopes {
    /// Each point drains by its steepest exit.
    pub fn steepest(relief: &Relief<'_>) -> Self {
        let land = relief.land;
        let map = land.map;
        if land.rules.rivers.course == Course::Centers {
            return Self::of_each(relief, |point| relief.steepest_exit(point));
        }
        // Corners are the usual course, so they are done a whole row at a time.
        let north = &relief.slots[0];
        let south = &relief.slots[1];
        Self(Grid::from_rows(map, |row, ways: &mut [[Way; 2]]| {
            let from_north = steepest_ways(map, north, south, row, -1);
            let from_south = steepest_ways(map, south, north, row, 1);
            for (ways, (north, south)) in ways.iter_mut().zip(from_north.into_iter().zip(from_south)) {
                *ways = [north, south];
            }
        }))
    }

    /// Each hollow drains over its lowest pass.
    pub fn spilling(relief: &Relief<'_>, spills: &Spills) -> Self {
        Self::of_each(relief, |point| spills[point.cell][point.slot()].map(|spill| spill.exit))
    }

    fn of_each(relief: &Relief<'_>, exit: impl Fn(Point) -> Option<u8> + Sync) -> Self {
        Self(Grid::from_rows(relief.land.map, |row, ways: &mut [[Way; 2]]| {
            ways.fill([Way::OUTLET; 2]);
            relief.for_each_inland(row, |point| {
                ways[point.cell.col as usize][point.slot()] = exit(point).map_or(Way::HOLLOW, Way);
            });
        }))
    }

    /// Lets some points drain by any exit that leads to a lower `level`, and not by the steepest.
    ///
    /// On an even slope the steepest ways run straight and side by side. Ways taken at random wind, and run into each
    /// other, so that a few rivers gather the rest (Scheidegger's model).
    pub fn wind(&mut self, land: Land<'_>, level: impl Fn(Point) -> Height + Sync, stream: Stream) {
        let rules = &land.rules.rivers;
        if !rules.winding.is_some() {
            return;
        }
        let stream = stream.named("winding");
        self.0.update_rows(|row, ways| {
            let mut dice = stream.numbered(row as u64).dice();
            for col in land.map.interior_span(row) {
                for &spot in rules.course.spots() {
                    let point = Point::new(Cell::new(col, row), spot);
                    let way = &mut ways[col as usize][point.slot()];
                    if way.exit().is_some() && dice.chance(rules.winding) {
                        let own = level(point);
                        // Each exit is written down, and kept only if it is counted, which takes no branch.
                        let mut ways_down = [0; 6];
                        let mut count = 0;
                        for exit in 0..point.exit_count() {
                            ways_down[count] = exit;
                            count += usize::from(level(point.through(land.map, exit)) < own);
                        }
                        *way = dice.pick(&ways_down[..count]).map_or(*way, Way);
                    }
                }
            }
        });
    }

    #[inline]
    pub fn way(&self, point: Point) -> Way {
        self.0[point.cell][point.slot()]
    }

    pub fn make_outlet(&mut self, point: Point) {
        self.0[point.cell][point.slot()] = Way::OUTLET;
    }
}

/// The ways out of the north corners of a row if `toward` is -1, or else out of its south corners.
#[multiversion(targets("x86_64+avx2"))]
fn steepest_ways(map: Map, own: &Grid<Ground>, across: &Grid<Ground>, row: i32, toward: i32) -> Vec<Way> {
    let width = map.width() as usize;
    let mut ways = vec![Way::OUTLET; width];
    if !(0..map.height()).contains(&(row + 2 * toward)) {
        return ways;
    }
    // A north corner leads to the south corners of two cells in the row above, and of one above that.
    let beside = across.padded_row(map, row + toward, Ground::OUTSIDE);
    let west = &beside[row as usize & 1..][..width];
    let east = &beside[(row as usize & 1) + 1..][..width];
    let beyond = &across.row(row + 2 * toward)[..width];
    let own = &own.row(row)[..width];
    let found = &mut ways[..width];
    for col in 0..width {
        found[col] = steepest_way(own[col], [west[col], east[col], beyond[col]], toward < 0);
    }
    ways
}

/// The lowest of three `exits`, if it leads down. Level ground drains southward, so that no river can circle on it.
#[inline(always)]
fn steepest_way(own: Ground, exits: [Ground; 3], is_north_corner: bool) -> Way {
    // Height, then heading, then the exit's number are packed into one number, so that `min` needs no branch.
    const EXIT_BITS: u32 = 2;
    let rank = |ground: Ground, leads_north: bool| 2 * u32::from(ground.height()) + u32::from(leads_north);
    let packed = |exit: usize| {
        let leads_north = (exit == usize::from(STRAIGHT_ON)) == is_north_corner;
        rank(exits[exit], leads_north) << EXIT_BITS | exit as u32
    };
    let lowest = packed(0).min(packed(1)).min(packed(2));
    if own.is_outlet() {
        Way::OUTLET
    } else if lowest >> EXIT_BITS <= rank(own, false) {
        Way(lowest as u8 % (1 << EXIT_BITS))
    } else {
        Way::HOLLOW
    }
}
