use rustc_hash::FxHashMap;

use super::slopes::{Slopes, Way};
use crate::hex::{Grid, Map, Point};
use crate::world::drainage::Drainage;
use crate::world::{Mouth, River, World};

/// The points that water passes, as a forest.
pub(super) struct Channels {
    /// How many springs and channels lead into each point.
    feeders: Grid<[u8; 2]>,
    /// The roots: outlets and hollows.
    pub ends: Vec<Point>,
}

impl Channels {
    /// Follows the slopes from each inland spring until they end or meet an earlier channel.
    pub fn trace(map: Map, springs: &[Point], slopes: &Slopes) -> Self {
        let (mut feeders, mut ends) = (Grid::filled(map, [0; 2]), Vec::new());
        for &spring in springs.iter().filter(|&&spring| slopes.way(spring) != Way::OUTLET) {
            let mut point = spring;
            loop {
                let count = &mut feeders[point.cell][point.slot()];
                *count += 1;
                match slopes.way(point).exit() {
                    _ if *count > 1 => break,
                    Some(exit) => point = point.through(map, exit),
                    None => break ends.push(point),
                }
            }
        }
        Self { feeders, ends }
    }

    /// Splits the forest into rivers. Where two meet, the one with more flow goes on and the other ends.
    pub fn into_rivers(mut self, world: &World, springs: &[Point], slopes: &Slopes) -> Vec<River> {
        let (map, drainage) = (world.map(), Drainage::new(world));
        let mut rivers = Vec::new();
        // At each meeting that still lacks a feeder: the largest river so far, and the flow of all so far.
        let mut waiting: FxHashMap<Point, (River, u32)> = FxHashMap::default();
        for &spring in springs.iter().filter(|&&spring| slopes.way(spring).exit().is_some()) {
            let (mut point, mut flow) = (spring, 1);
            let mut river = River { path: Vec::with_capacity(8), flow: Vec::with_capacity(8), mouth: Mouth::River };
            loop {
                river.path.push(point);
                let Some(exit) = slopes.way(point).exit() else {
                    let mouth = drainage.outlet(point).expect("every hollow has become a lake or has spilled");
                    rivers.push(River { mouth, ..river });
                    break;
                };
                let feeders = &mut self.feeders[point.cell][point.slot()];
                if *feeders >= HAS_WAITING
                    && let Some((mut other, other_flow)) = waiting.remove(&point)
                {
                    if (other.flow.last(), other.flow.len()) > (river.flow.last(), river.flow.len()) {
                        std::mem::swap(&mut river, &mut other);
                    }
                    rivers.extend((!other.flow.is_empty()).then_some(other));
                    flow += other_flow;
                }
                *feeders = (*feeders - 1) | HAS_WAITING;
                if *feeders > HAS_WAITING {
                    waiting.insert(point, (river, flow));
                    break;
                }
                point = point.through(map, exit);
                river.flow.push(flow);
            }
        }
        rivers
    }
}

/// Set in a count of feeders once the first has come, which spares most points a look in the map.
const HAS_WAITING: u8 = 1 << 7;
