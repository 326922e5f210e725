//! Follows the water from the springs, and splits its course into rivers.

use rustc_hash::FxHashMap;

use super::drainage::Drainage;
use super::slopes::{Slopes, Way};
use crate::hex::{Grid, Map, Point};
use crate::parallel;
use crate::world::{Land, Mouth, River};

/// The points that water passes, as a forest.
pub(super) struct Channels {
    /// How many springs and channels lead into each point.
    feeders: Grid<[u8; 2]>,
    /// The roots that were no outlets when it was traced.
    pub hollows: Vec<Point>,
}

/// What has come so far to a point where rivers meet.
struct Confluence {
    largest: River,
    flow: u32,
    arrivals: u8,
}

impl Channels {
    /// Follows the slopes from each inland spring until they end or meet an earlier channel.
    pub fn trace(map: Map, springs: &[Point], slopes: &Slopes) -> Self {
        let mut feeders = Grid::from_values(map, parallel::repeated([0; 2], map.area()));
        let mut hollows = Vec::new();
        for &spring in springs {
            let mut point = spring;
            loop {
                let count = &mut feeders[point.cell][point.slot()];
                *count += 1;
                if *count > 1 {
                    break;
                }
                let Some(exit) = slopes.way(point).exit() else {
                    if slopes.way(point) == Way::HOLLOW {
                        hollows.push(point);
                    }
                    break;
                };
                point = point.through(map, exit);
            }
        }
        Self { feeders, hollows }
    }

    /// Whether any water comes to `point`.
    pub fn reach(&self, point: Point) -> bool {
        self.feeders[point.cell][point.slot()] > 0
    }

    /// Makes outlets of some `points`, and dries up what only they fed. The `springs` are those that were traced.
    pub fn end_at(&mut self, map: Map, points: impl Iterator<Item = Point>, springs: &[Point], slopes: &mut Slopes) {
        for outlet in points {
            let mut point = outlet;
            let mut has_dried_up = self.reach(outlet);
            while has_dried_up && let Some(exit) = slopes.way(point).exit() {
                point = point.through(map, exit);
                self.feeders[point.cell][point.slot()] -= 1;
                has_dried_up = !self.reach(point);
            }
            slopes.make_outlet(outlet);
        }
        for spring in springs.iter().filter(|&&spring| slopes.way(spring) == Way::OUTLET) {
            self.feeders[spring.cell][spring.slot()] -= 1;
        }
    }

    /// Splits the forest into rivers. Where two meet, the one with more flow goes on and the other ends.
    /// Streams that have less than `min_flow` are left out.
    pub fn into_rivers(self, land: Land<'_>, springs: &[Point], slopes: &Slopes) -> Vec<River> {
        let min_flow = land.rules.rivers.min_flow;
        let mut rivers = Vec::with_capacity(springs.len());
        let mut confluences: FxHashMap<Point, Confluence> = FxHashMap::default();
        for &spring in springs.iter().filter(|&&spring| slopes.way(spring).exit().is_some()) {
            let mut point = spring;
            let mut flow = 1;
            let mut river = River {
                path: Vec::with_capacity(8),
                flow: Vec::with_capacity(8),
                mouth: Mouth::River,
                is_rerouted: false,
            };
            loop {
                river.path.push(point);
                let Some(exit) = slopes.way(point).exit() else {
                    river.mouth =
                        Drainage::new(land).outlet(point).expect("every hollow has become a lake or has spilled");
                    add_without_stream(&mut rivers, river, min_flow);
                    break;
                };
                let feeders = self.feeders[point.cell][point.slot()];
                if feeders > 1 {
                    let mut here = Confluence { largest: river, flow, arrivals: 1 };
                    if let Some(earlier) = confluences.remove(&point) {
                        let tributary = here.absorb(earlier);
                        add_without_stream(&mut rivers, tributary, min_flow);
                    }
                    // Only the last to arrive knows the whole flow, so the others wait here.
                    if here.arrivals < feeders {
                        confluences.insert(point, here);
                        break;
                    }
                    river = here.largest;
                    flow = here.flow;
                }
                point = point.through(land.map, exit);
                river.flow.push(flow);
            }
        }
        // Handing back a little room would cost more than it saves.
        rivers.shrink_to(2 * rivers.len());
        rivers
    }
}

impl Confluence {
    /// Adds what came `earlier`. The smaller of the two rivers ends here, and is returned.
    fn absorb(&mut self, earlier: Self) -> River {
        let size = |river: &River| (river.flow.last().copied(), river.flow.len());
        let mut tributary = earlier.largest;
        if size(&tributary) > size(&self.largest) {
            std::mem::swap(&mut self.largest, &mut tributary);
        }
        self.flow += earlier.flow;
        self.arrivals += earlier.arrivals;
        tributary
    }
}

/// Flow only grows downstream, so what is too small is the start of a river or all of it.
/// A spring right on a confluence has no course at all.
fn add_without_stream(rivers: &mut Vec<River>, mut river: River, min_flow: u32) {
    let hidden = river.flow.partition_point(|&flow| flow < min_flow);
    if hidden == river.flow.len() {
        return;
    }
    if hidden > 0 {
        river.path.drain(..hidden);
        river.flow.drain(..hidden);
    }
    rivers.push(river);
}
