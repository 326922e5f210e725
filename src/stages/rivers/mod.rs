//! Rivers: from their sources downhill to liquid, to the rim, or to one another.

mod channels;
mod lakes;

use channels::Channels;

use crate::hex::{Cell, Point, Spot};
use crate::preset::rules::Rules;
use crate::preset::schema::Course;
use crate::random::Stream;
use crate::world::drainage::Drainage;
use crate::world::{River, World};

pub(super) fn run_rivers(world: &mut World, rules: &Rules, stream: Stream) {
    let mut springs = find_springs(world, rules, stream);
    if springs.is_empty() {
        return;
    }
    let drainage = Drainage::new(world);
    world.rivers = match rules.rivers.sink.filter(|_| !rules.rivers.spill()) {
        Some(sink) => {
            keep_to_one_half(world, &mut springs, |point| drainage.steepest_exit(point));
            let channels = lakes::drain_into_lakes(world, &springs, sink);
            without_streams(channels.into_rivers(world, &springs), rules)
        }
        None => {
            let spills = drainage.spills();
            let downstream = |point: Point| spills[point.cell][point.slot()].map(|spill| spill.exit);
            keep_to_one_half(world, &mut springs, downstream);
            let rivers =
                without_streams(Channels::trace(world, &springs, downstream).into_rivers(world, &springs), rules);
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
    for step in world.rivers.iter().flat_map(|river| river.path.windows(2)) {
        let exit = step[0].exit_to(rules.map, step[1]).expect("a river moves one step at a time");
        let (cell, side) = step[0].side(rules.map, exit);
        world.river_sides.join(rules.map, cell, side);
    }
}

/// Where rivers rise: the centre or the highest inland corner of each cell that wins its chance.
fn find_springs(world: &World, rules: &Rules, stream: Stream) -> Vec<Point> {
    let (map, chances, drainage) = (rules.map, &rules.rivers.source, Drainage::new(world));
    if !chances.values().any(|chance| chance.is_some()) {
        return Vec::new();
    }
    let is_inland = |point: &Point| drainage.outlet(*point).is_none();
    let spring_of = |cell: Cell| match rules.rivers.course {
        Course::Centers => Some(Point::new(cell, Spot::Center)).filter(is_inland),
        Course::Sides => {
            Point::corners(map, cell).into_iter().filter(is_inland).max_by_key(|&corner| drainage.height(corner))
        }
    };
    let mut springs = Vec::new();
    for row in 0..map.height() {
        let (terrains, mut dice) = (world.terrain.row(row), stream.numbered(row as u64).dice());
        let sources = map.interior_span(row).filter(|&col| dice.chance(chances[terrains[col as usize]]));
        springs.extend(sources.filter_map(|col| spring_of(Cell::new(col, row))));
    }
    springs
}

/// In a symmetric world, drops the springs whose water would touch the other half, where it could meet its own image.
fn keep_to_one_half(world: &World, springs: &mut Vec<Point>, downstream: impl Fn(Point) -> Option<u8>) {
    let (map, drainage, Some(symmetry)) = (world.map(), Drainage::new(world), world.rules().symmetry) else { return };
    let next =
        |&point: &Point| Some(point.through(map, drainage.outlet(point).map_or_else(|| downstream(point), |_| None)?));
    let is_inside = |point: Point| point.cells(map).into_iter().all(|cell| symmetry.is_inside_half(cell));
    springs.retain(|&spring| std::iter::successors(Some(spring), next).all(is_inside));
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
