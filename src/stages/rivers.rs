//! Rivers: from their sources downhill to liquid, to the rim, or to one another.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::hex::{Cell, Grid, Point, Spot};
use crate::preset::TerrainId;
use crate::preset::rules::Rules;
use crate::preset::schema::Course;
use crate::random::Stream;
use crate::world::drainage::Drainage;
use crate::world::{Change, Mouth, River, World};

pub(super) fn run_rivers(world: &mut World, rules: &Rules, stream: Stream) {
    let springs = find_springs(world, rules, stream);
    if springs.is_empty() {
        return;
    }
    let channels = if let Some(sink) = rules.rivers.sink {
        drain_into_lakes(world, &springs, sink)
    } else {
        let drainage = Drainage::new(world);
        let spills = drainage.spills();
        Channels::trace(world, &springs, |point| spills[point.cell][point.slot()].map(|spill| spill.exit))
    };
    world.rivers = channels.into_rivers(world, &springs);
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

/// Turns the lowest cell of each hollow that catches a river into a lake, and traces the rivers to them.
fn drain_into_lakes(world: &mut World, springs: &[Point], sink: TerrainId) -> Channels {
    let map = world.map();
    let drainage = Drainage::new(world);
    let dry_run = Channels::trace(world, springs, |point| drainage.steepest_exit(point));
    let lowest_cell = |bottom: &Point| bottom.cells(map).into_iter().min_by_key(|&cell| (world.altitude[cell], cell));
    let mut lakes: Vec<(Cell, TerrainId)> =
        dry_run.hollows.iter().filter_map(lowest_cell).map(|cell| (cell, world.terrain[cell])).collect();
    lakes.sort_unstable();
    lakes.dedup();

    // A lake cuts short every river that passes it, so they are traced again with all the lakes in place.
    lakes.iter().for_each(|&(cell, _)| world.terrain[cell] = sink);
    let drainage = Drainage::new(world);
    let channels =
        Channels::trace(world, springs, |point| drainage.outlet(point).map_or(dry_run.node(point).exit, |_| None));
    let fed: FxHashSet<Cell> = channels.mouths.iter().flat_map(|mouth| mouth.cells(map)).collect();
    for (cell, dry_terrain) in lakes {
        world.terrain[cell] = dry_terrain;
        if fed.contains(&cell) {
            world.alter(cell, sink, Change::LAKE);
        }
    }
    channels
}

/// The points that water passes, as a forest whose roots are the mouths.
struct Channels {
    nodes: Grid<[Node; 2]>,
    mouths: Vec<Point>,
    /// Inland points with no way on.
    hollows: Vec<Point>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    exit: Option<u8>,
    /// How many springs and channels lead in.
    feeders: u8,
}

impl Channels {
    /// Follows `downstream` from each inland spring until it meets an outlet or an earlier channel.
    fn trace(world: &World, springs: &[Point], downstream: impl Fn(Point) -> Option<u8>) -> Self {
        let (map, drainage) = (world.map(), Drainage::new(world));
        let mut channels =
            Self { nodes: Grid::filled(map, [Node::default(); 2]), mouths: Vec::new(), hollows: Vec::new() };
        for &spring in springs.iter().filter(|&&spring| drainage.outlet(spring).is_none()) {
            let mut point = spring;
            loop {
                let node = channels.node_mut(point);
                node.feeders += 1;
                if node.feeders > 1 {
                    break;
                }
                if drainage.outlet(point).is_some() {
                    channels.mouths.push(point);
                    break;
                }
                node.exit = downstream(point);
                let Some(exit) = node.exit else {
                    channels.hollows.push(point);
                    break;
                };
                point = point.through(map, exit);
            }
        }
        channels
    }

    fn node(&self, point: Point) -> Node {
        self.nodes[point.cell][point.slot()]
    }

    fn node_mut(&mut self, point: Point) -> &mut Node {
        &mut self.nodes[point.cell][point.slot()]
    }

    /// Splits the forest into rivers. Where two meet, the one with more flow goes on and the other ends.
    fn into_rivers(mut self, world: &World, springs: &[Point]) -> Vec<River> {
        let (map, drainage) = (world.map(), Drainage::new(world));
        let mut rivers = Vec::new();
        // At each meeting that still lacks a feeder: the largest river so far, and the flow of all so far.
        let mut waiting: FxHashMap<Point, (River, u32)> = FxHashMap::default();
        for &spring in springs {
            if self.node(spring).exit.is_none() {
                continue;
            }
            let (mut point, mut flow) = (spring, 1);
            let mut river = River { path: vec![spring], flow: Vec::new(), mouth: Mouth::River };
            loop {
                let node = self.node_mut(point);
                let Some(exit) = node.exit else {
                    let mouth = drainage.outlet(point).expect("every hollow has become a lake or has spilled");
                    rivers.push(River { mouth, ..river });
                    break;
                };
                if let Some((mut other, other_flow)) = waiting.remove(&point) {
                    if (other.flow.last(), other.flow.len()) > (river.flow.last(), river.flow.len()) {
                        std::mem::swap(&mut river, &mut other);
                    }
                    rivers.extend((!other.flow.is_empty()).then_some(other));
                    flow += other_flow;
                }
                node.feeders -= 1;
                if node.feeders > 0 {
                    waiting.insert(point, (river, flow));
                    break;
                }
                point = point.through(map, exit);
                river.path.push(point);
                river.flow.push(flow);
            }
        }
        rivers
    }
}
