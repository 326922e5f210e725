//! How far each cell is from the starts, which is what danger rises with.

use crate::World;
use crate::hex::{BucketQueue, Cell, Direction, Grid};
use crate::preset::rules::stock::StockRules;

impl World {
    /// The cost of the cheapest journey from any side's center, or without sides, from the middle of the world
    /// (multi-source Dijkstra).
    pub(crate) fn travel_from_starts(&self, rules: &StockRules) -> Grid<u32> {
        let map = self.map();
        let roads = self.overland_routes();
        let mut distances = Grid::filled(map, u32::MAX);
        let costliest_step = rules.travel.values().fold(rules.road_travel, |most, &cost| most.max(cost));
        let mut queue = BucketQueue::new(costliest_step);
        let mut starts: Vec<Cell> = self.sides.iter().map(|side| side.center).collect();
        if starts.is_empty() {
            starts.push(Cell::new(map.width() / 2, (map.height() - 1) / 2));
        }
        for start in starts {
            distances[start] = 0;
            queue.push(0, start);
        }
        while let Some((distance, cell)) = queue.pop() {
            if distance > distances[cell] {
                continue;
            }
            for side in Direction::ALL {
                let Some(next) = map.neighbor(cell, side) else { continue };
                let farther = distance + rules.step(self.terrain[next], roads[cell].contains(side));
                if farther < distances[next] {
                    distances[next] = farther;
                    queue.push(farther, next);
                }
            }
        }
        distances
    }
}
