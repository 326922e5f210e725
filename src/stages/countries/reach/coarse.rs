//! The land in blocks of several cells, on which a race takes the same short time however large the world is.

use crate::hex::{BucketQueue, Cell, Direction, Map, Shape};
use crate::world::Land;
use crate::world::race::step_cost;

/// With many sides, there are at least this many blocks for each.
const BLOCKS_PER_SIDE: usize = 200;
/// Costs are in parts of a step, so that the mean cost of a block loses little in rounding.
const TICKS: u32 = 4;
const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Block {
    /// Its interior cells. A block without any is never entered.
    cells: u32,
    /// Those of them that are usable land.
    room: u32,
    worth: u64,
    /// The mean cost of entering one of its cells, in ticks.
    pace: u32,
    /// Positions in the list. Its own stands in for any that is missing.
    neighbors: [u32; 6],
}

/// What one side reaches first.
#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    pub room: u64,
    pub worth: u64,
}

pub(super) struct Outcome {
    pub shares: Vec<Share>,
    /// The mean steps to a unit of worth from the nearest centre.
    pub remoteness: f64,
}

pub(super) struct CoarseLand {
    fine: Map,
    /// The blocks lie on a hex grid too.
    map: Map,
    /// The cells across a block.
    scale: i32,
    blocks: Vec<Block>,
    queue: BucketQueue<u32>,
}

impl CoarseLand {
    /// The finest copy that has no more than about `blocks`.
    pub fn new(land: Land<'_>, sides: usize, blocks: usize) -> Self {
        let fine = land.map;
        let most = blocks.max(BLOCKS_PER_SIDE * sides);
        let scale = (1..).find(|&scale: &i32| fine.interior_count() <= most * (scale * scale) as usize).unwrap_or(1);
        let height = fine.height() / scale + 1;
        let map = if fine.wraps() {
            Map::new(((fine.width() + scale / 2) / scale).max(1), height, Shape::Cylinder)
        } else {
            Map::new(fine.width() / scale + 1, height, Shape::Rectangle)
        };
        let blocks = vec![Block::default(); map.area()];
        let mut coarse = Self { fine, map, scale, blocks, queue: BucketQueue::new(0) };
        coarse.sum_up(land);
        coarse.link();
        // A runner may start as far as two blocks from the middle of one.
        let slowest = coarse.blocks.iter().map(|block| block.pace).max().unwrap_or(0);
        coarse.queue = BucketQueue::new(4 * (scale as u32 + 1) * slowest);
        coarse
    }

    /// Whether each block is one cell.
    pub fn is_exact(&self) -> bool {
        self.scale == 1
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    fn sum_up(&mut self, land: Land<'_>) {
        let mut costs = vec![0_u64; self.blocks.len()];
        for cell in self.fine.interior() {
            let position = self.map.position(self.block_of(cell));
            let block = &mut self.blocks[position];
            block.cells += 1;
            block.room += u32::from(land.is_room(cell));
            block.worth += u64::from(land.worth(cell));
            costs[position] += u64::from(step_cost(land.terrain_at(cell)));
        }
        for (block, cost) in self.blocks.iter_mut().zip(costs).filter(|(block, _)| block.cells > 0) {
            let cells = u64::from(block.cells);
            block.pace = ((u64::from(TICKS) * cost + cells / 2) / cells) as u32;
        }
    }

    fn link(&mut self) {
        let map = self.map;
        for place in map.cells() {
            self.blocks[map.position(place)].neighbors = Direction::ALL.map(|side| {
                let next = map.neighbor(place, side).filter(|&next| self.blocks[map.position(next)].cells > 0);
                map.position(next.unwrap_or(place)) as u32
            });
        }
    }

    /// The half cells across a row of blocks, and across the same stretch of cells. On a cylinder both go once round.
    fn widths(&self) -> (i64, i64) {
        if self.fine.wraps() { (self.map.width().into(), self.fine.width().into()) } else { (1, self.scale.into()) }
    }

    /// Blocks are laid like bricks, which is near enough to hexagons and much quicker to work out.
    fn block_of(&self, cell: Cell) -> Cell {
        let row = ((cell.row + self.scale / 2) / self.scale).min(self.map.height() - 1);
        let (blocks, cells) = self.widths();
        let from_west_side = i64::from(cell.half_cols()) * blocks + i64::from(1 - (row & 1)) * cells;
        let col = (from_west_side / (2 * cells)) as i32;
        Cell::new(if self.map.wraps() { col % self.map.width() } else { col.min(self.map.width() - 1) }, row)
    }

    /// The cell in the middle of the block at this position. It may lie outside the world.
    fn middle_of(&self, position: u32) -> Cell {
        let place = Cell::new(position as i32 % self.map.width(), position as i32 / self.map.width());
        let (blocks, cells) = self.widths();
        let half_cols = (i64::from(place.half_cols()) * cells / blocks) as i32;
        Cell::new(half_cols / 2, place.row * self.scale)
    }

    /// Floods the blocks from all `centers` at once (multi-source Dijkstra). A block that two reach together goes to none.
    pub fn race(&mut self, centers: &[Cell]) -> Outcome {
        let mut arrivals = vec![UNREACHED; self.blocks.len()];
        let mut winners: Vec<Option<u8>> = vec![None; self.blocks.len()];
        let mut offers = Vec::new();
        for (&center, side) in centers.iter().zip(0..) {
            let home = self.map.position(self.block_of(center)) as u32;
            // A head start by its true place lets a centre count for moving even one cell.
            for block in self.blocks[home as usize].neighbors.into_iter().chain([home]) {
                let steps = self.fine.distance(center, self.middle_of(block));
                offers.push((block, steps * self.blocks[block as usize].pace, Some(side)));
            }
        }
        let mut outcome = Outcome { shares: vec![Share::default(); centers.len()], remoteness: 0.0 };
        let mut all_worth = 0.0;
        loop {
            for (block, arrival, winner) in offers.drain(..) {
                let known = &mut arrivals[block as usize];
                if arrival < *known {
                    *known = arrival;
                    winners[block as usize] = winner;
                    self.queue.push(arrival, block);
                } else if arrival == *known && winners[block as usize] != winner {
                    winners[block as usize] = None;
                }
            }
            let Some((arrival, position)) = self.queue.pop() else { break };
            if arrival > arrivals[position as usize] {
                continue;
            }
            let block = &self.blocks[position as usize];
            let winner = winners[position as usize];
            if let Some(side) = winner {
                outcome.shares[usize::from(side)].room += u64::from(block.room);
                outcome.shares[usize::from(side)].worth += block.worth;
            }
            all_worth += block.worth as f64;
            outcome.remoteness += block.worth as f64 * f64::from(arrival);
            for next in block.neighbors {
                let arrival = arrival + self.scale as u32 * self.blocks[next as usize].pace;
                if arrival <= arrivals[next as usize] {
                    offers.push((next, arrival, winner));
                }
            }
        }
        outcome.remoteness /= all_worth.max(1.0) * f64::from(TICKS);
        outcome
    }
}
