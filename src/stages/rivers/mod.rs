//! Rivers: from their sources downhill to liquid, to the rim, or to one another.

mod basins;
mod channels;
mod drainage;
mod lakes;
mod mend;
mod relief;
mod slopes;
mod stretches;

use channels::Channels;
use drainage::Drainage;
use lakes::part_at_lakes;
pub(super) use mend::mend;
use relief::Relief;
use slopes::{Slopes, Way};
pub(super) use stretches::through_lakes;

use super::alteration::{Alteration, AlteredLand};
use super::rolls::roll_along_row;
use crate::hex::{Cell, Direction, Directions, Grid, Map, Point, Spot, Symmetry, motions};
use crate::parallel;
use crate::preset::TerrainId;
use crate::preset::schema::Course;
use crate::random::Stream;
use crate::world::{Change, Land, River};

/// The rivers, and the cells that become lakes.
pub(super) fn run_rivers(land: Land<'_>, stream: Stream) -> (Vec<River>, Vec<Alteration>) {
    let rules = &land.rules.rivers;
    let mut flooded = AlteredLand::new(land);
    let rivers = match rules.sink {
        Some(sink) if !rules.spill() => ending_in_hollows(land, &mut flooded, sink, stream),
        _ => spilling_from_hollows(land, &mut flooded, stream),
    };
    (with_twins(rivers, land.rules.symmetry), flooded.into_alterations())
}

fn ending_in_hollows(land: Land<'_>, flooded: &mut AlteredLand<'_>, sink: TerrainId, stream: Stream) -> Vec<River> {
    let relief = Relief::of(land);
    let mut slopes = Slopes::steepest(&relief);
    slopes.wind(land, |point| relief.at(point).height(), stream);
    drop(relief);
    let springs = find_springs(land, &slopes, stream);
    let channels = lakes::drain_into_lakes(flooded, &springs, &mut slopes, sink);
    channels.into_rivers(flooded.now(), &springs, &slopes)
}

fn spilling_from_hollows(land: Land<'_>, flooded: &mut AlteredLand<'_>, stream: Stream) -> Vec<River> {
    let rules = &land.rules.rivers;
    let basins = basins::find(land);
    let terrain = basins::emptied(land, &basins);
    let emptied = Land { terrain: &terrain, ..land };
    let relief = Relief::of(emptied);
    let spills = relief.spills();
    let mut slopes = Slopes::spilling(&relief, &spills);
    slopes.wind(emptied, |point| relief.surface(&spills, point), stream);
    drop(relief);
    let springs = find_springs(land, &slopes, stream);
    let channels = Channels::trace(land.map, &springs, &slopes);
    let rivers = channels.into_rivers(emptied, &springs, &slopes);
    let (Some(sink), Some(depth)) = (rules.sink, rules.lake_depth) else { return rivers };
    for cell in basins.into_iter().filter(|&cell| land.rules.original(cell) == cell) {
        flooded.alter(cell, sink, Change::BASIN);
    }
    lakes::fill_hollows(flooded, &rivers, &spills, sink, depth);
    part_at_lakes(flooded.now(), &rivers)
}

/// In a symmetric world, adds the images of each river.
fn with_twins(mut rivers: Vec<River>, symmetry: Option<Symmetry>) -> Vec<River> {
    let originals = rivers.len();
    for motion in motions(symmetry) {
        for position in 0..originals {
            let mut twin = rivers[position].clone();
            twin.path.iter_mut().for_each(|point| *point = motion.point(*point));
            rivers.push(twin);
        }
    }
    rivers
}

/// The sides that `rivers` run along or cross.
pub(super) fn mark_sides(map: Map, rivers: &[River]) -> Grid<Directions> {
    let mut sides = Grid::filled(map, Directions::default());
    for river in rivers {
        for step in river.path.windows(2) {
            let (cell, side) = step[0].side_toward(map, step[1]);
            sides.join(map, cell, side);
        }
    }
    sides
}

/// Where rivers rise: one point of each cell that wins its chance.
fn find_springs(land: Land<'_>, slopes: &Slopes, stream: Stream) -> Vec<Point> {
    let map = land.map;
    let chances = land.rules.rivers.source.table();
    let rows = parallel::map_each(map.area(), (0..map.height()).collect(), |row| {
        let winners = roll_along_row(land, &chances, row, stream);
        let mut springs = Vec::with_capacity(winners.len());
        for (cell, _) in winners {
            if let Some(spring) = spring_of(land, slopes, cell)
                && keeps_to_one_sector(land, slopes, spring)
            {
                springs.push(spring);
            }
        }
        springs
    });
    rows.concat()
}

/// The centre of `cell`, or its highest corner, unless a river would end there at once.
fn spring_of(land: Land<'_>, slopes: &Slopes, cell: Cell) -> Option<Point> {
    let is_inland = |point: &Point| slopes.way(*point) != Way::OUTLET;
    match land.rules.rivers.course {
        Course::Centers => Some(Point::new(cell, Spot::Center)).filter(is_inland),
        Course::Sides => {
            let corners = Point::corners(land.map, cell);
            let around = land.map.positions_around(cell);
            let around = Direction::each(|side| land.altitude.values()[around[side as usize]]);
            // Each corner lies between two neighbours. Of equally high ones, the last is taken.
            let mut best = 0;
            for (position, corner) in corners.iter().enumerate() {
                let height = usize::from(around[position] + around[(position + 5) % 6]);
                // The position is packed below the height, so that `max` needs no branch. An outlet rates 0.
                let rating = (height + 1) * corners.len() + position;
                best = best.max(rating * usize::from(is_inland(corner)));
            }
            (best > 0).then(|| corners[best % corners.len()])
        }
    }
}

/// In a symmetric world, water that touched another sector could meet its own image.
fn keeps_to_one_sector(land: Land<'_>, slopes: &Slopes, spring: Point) -> bool {
    if land.rules.symmetry.is_none() {
        return true;
    }
    let downstream = |&point: &Point| Some(point.through(land.map, slopes.way(point).exit()?));
    std::iter::successors(Some(spring), downstream).all(|point| Drainage::new(land).is_in_first_sector(point))
}
