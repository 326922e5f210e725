use rustc_hash::FxHashMap;

use crate::hex::{Grid, Point};
use crate::world::drainage::Drainage;
use crate::world::{Mouth, River, World};

/// The points that water passes, as a forest whose roots are the mouths.
pub(super) struct Channels {
    nodes: Grid<[Node; 2]>,
    pub mouths: Vec<Point>,
    /// Inland points with no way on.
    pub hollows: Vec<Point>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    exit: Option<u8>,
    /// How many springs and channels lead in.
    feeders: u8,
}

impl Channels {
    /// Follows `downstream` from each inland spring until it meets an outlet or an earlier channel.
    pub fn trace(world: &World, springs: &[Point], downstream: impl Fn(Point) -> Option<u8>) -> Self {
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

    pub fn exit(&self, point: Point) -> Option<u8> {
        self.node(point).exit
    }

    fn node(&self, point: Point) -> Node {
        self.nodes[point.cell][point.slot()]
    }

    fn node_mut(&mut self, point: Point) -> &mut Node {
        &mut self.nodes[point.cell][point.slot()]
    }

    /// Splits the forest into rivers. Where two meet, the one with more flow goes on and the other ends.
    pub fn into_rivers(mut self, world: &World, springs: &[Point]) -> Vec<River> {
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
