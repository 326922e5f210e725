//! Rivers: from their sources downhill to liquid, to the rim, or to one another.

mod channels;
mod lakes;
mod slopes;

use channels::Channels;
use slopes::{Slopes, Way};

use crate::hex::{Cell, Point, Spot};
use crate::preset::rules::Rules;
use crate::preset::schema::Course;
use crate::random::Stream;
use crate::world::drainage::Drainage;
use crate::world::{River, World};

pub(super) fn run_rivers(world: &mut World, rules: &Rules, stream: Stream) {
    if !rules.rivers.source.values().any(|chance| chance.is_some()) {
        return;
    }
    world.rivers = match rules.rivers.sink.filter(|_| !rules.rivers.spill()) {
        Some(sink) => {
            let mut slopes = Slopes::steepest(world);
            let springs = find_springs(world, &slopes, stream);
            let channels = lakes::drain_into_lakes(world, &springs, &mut slopes, sink);
            without_streams(channels.into_rivers(world, &springs, &slopes), rules)
        }
        None => {
            let spills = Drainage::new(world).spills();
            let slopes = Slopes::spilling(world, &spills);
            let springs = find_springs(world, &slopes, stream);
            let rivers = without_streams(
                Channels::trace(rules.map, &springs, &slopes).into_rivers(world, &springs, &slopes),
                rules,
            );
            match rules.rivers.sink.zip(rules.rivers.lake_depth) {
                Some((sink, depth)) => {
                    lakes::fill_hollows(world, rules, &rivers, &spills, sink, depth);
                    lakes::part_at_lakes(world, rivers)
                }
                None => rivers,
            }
        }
    };
    if let Some(symmetry) = rules.symmetry {
        let twin = |river: &River| River {
            path: river.path.iter().map(|&point| symmetry.image_of_point(point)).collect(),
            ..river.clone()
        };
        world.rivers.extend(world.rivers.iter().map(twin).collect::<Vec<_>>());
    }
    for river in &world.rivers {
        for (cell, side) in river.path.windows(2).map(|step| step[0].side_toward(rules.map, step[1])) {
            world.river_sides.join(rules.map, cell, side);
        }
    }
}

/// Where rivers rise: the centre or the highest inland corner of each cell that wins its chance.
fn find_springs(world: &World, slopes: &Slopes, stream: Stream) -> Vec<Point> {
    let (map, rules, drainage) = (world.map(), &world.rules().rivers, Drainage::new(world));
    let is_inland = |point: &Point| slopes.way(*point) != Way::OUTLET;
    let spring_of = |cell: Cell| match rules.course {
        Course::Centers => Some(Point::new(cell, Spot::Center)).filter(is_inland),
        Course::Sides => {
            Point::corners(map, cell).into_iter().filter(is_inland).max_by_key(|&corner| drainage.height(corner))
        }
    };
    let in_row = |row: i32| -> Vec<Point> {
        let (terrains, mut dice) = (world.terrain.row(row), stream.numbered(row as u64).dice());
        let sources = map.interior_span(row).filter(|&col| dice.chance(rules.source[terrains[col as usize]]));
        sources
            .filter_map(|col| spring_of(Cell::new(col, row)))
            .filter(|&spring| keeps_to_one_half(world, slopes, spring))
            .collect()
    };
    super::map_each(map, (0..map.height()).collect(), in_row).concat()
}

/// In a symmetric world, water that touched the other half could meet its own image.
fn keeps_to_one_half(world: &World, slopes: &Slopes, spring: Point) -> bool {
    let (map, Some(symmetry)) = (world.map(), world.rules().symmetry) else { return true };
    let mut course = std::iter::successors(Some(spring), |&point| Some(point.through(map, slopes.way(point).exit()?)));
    course.all(|point| point.cells(map).into_iter().all(|cell| symmetry.is_inside_half(cell)))
}

/// Flow only grows downstream, so what is too small is the start of a river or all of it.
fn without_streams(mut rivers: Vec<River>, rules: &Rules) -> Vec<River> {
    rivers.retain_mut(|river| {
        let hidden = river.flow.partition_point(|&flow| flow < rules.rivers.min_flow);
        river.path.drain(..hidden);
        river.flow.drain(..hidden);
        !river.flow.is_empty()
    });
    rivers
}
