//! The land in blocks of several cells, on which a race takes the same short time however large the world is.

use crate::hex::{Cell, Direction, Map, Shape};
use crate::world::Land;
use crate::world::race::step_cost;

#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    /// Its interior cells. A block without any is never entered.
    cells: u32,
    /// Those of them that are usable land.
    pub room: u32,
    pub worth: u64,
    /// The mean cost of entering one of its cells, in ticks.
    pace: u32,
    /// Positions in the list. Its own stands in for any that is missing.
    pub neighbors: [u32; 6],
}

/// What a block sums up of each of its cells.
pub(super) struct CellFacts {
    pub is_room: bool,
    pub worth: u32,
    pub step_cost: u8,
}

pub(super) struct CoarseLand {
    fine: Map,
    /// The blocks lie on a hex grid too.
    map: Map,
    /// The cells across a block.
    scale: i32,
    pub blocks: Vec<Block>,
    /// The ticks from a neighbor to the middle of each block. Floods read these most, so they are kept close together.
    pub crossings: Vec<u32>,
}

impl CoarseLand {
    /// Costs are in parts of a step, so that the mean cost of a block loses little in rounding.
    pub const TICKS: u32 = 4;

    /// The finest copy that has no more than about `most` blocks.
    pub fn new(land: Land<'_>, most: usize) -> Self {
        Self::of_cells(land.map, most, |cell| CellFacts {
            is_room: land.is_room(cell),
            worth: land.worth(cell),
            step_cost: step_cost(land.terrain_at(cell)),
        })
    }

    pub fn of_cells(fine: Map, most: usize, facts_of: impl Fn(Cell) -> CellFacts) -> Self {
        let scale = (1..).find(|&scale: &i32| fine.interior_count() <= most * (scale * scale) as usize).unwrap_or(1);
        let height = fine.height() / scale + 1;
        let map = if fine.wraps() {
            Map::new(((fine.width() + scale / 2) / scale).max(1), height, Shape::Cylinder)
        } else {
            Map::new(fine.width() / scale + 1, height, Shape::Rectangle)
        };
        let blocks = vec![Block::default(); map.area()];
        let mut coarse = Self { fine, map, scale, blocks, crossings: Vec::new() };
        coarse.sum_up(facts_of);
        coarse.link();
        coarse.crossings = coarse.blocks.iter().map(|block| scale as u32 * block.pace).collect();
        coarse
    }

    /// Whether each block is one cell.
    pub fn is_exact(&self) -> bool {
        self.scale == 1
    }

    /// No block that can be entered takes fewer ticks.
    pub fn quickest_crossing(&self) -> u32 {
        self.scale as u32 * Self::TICKS
    }

    /// The block of `center` and those round it, each with the ticks to its middle. Starting from the true place lets a
    /// centre count for moving even one cell.
    pub fn first_steps(&self, center: Cell) -> [(u32, u32); 7] {
        let home = self.map.position(self.block_of(center)) as u32;
        let mut blocks = [home; 7];
        blocks[..6].copy_from_slice(&self.blocks[home as usize].neighbors);
        blocks
            .map(|block| (block, self.fine.distance(center, self.middle_of(block)) * self.blocks[block as usize].pace))
    }

    fn sum_up(&mut self, facts_of: impl Fn(Cell) -> CellFacts) {
        let mut costs = vec![0_u64; self.blocks.len()];
        // Rows of cells differ only in whether they are odd, and whether their row of blocks is.
        let mut columns: [[Vec<i32>; 2]; 2] = Default::default();
        for row in 0..self.fine.height() {
            let block_row = self.block_of(Cell::new(0, row)).row;
            let columns = &mut columns[row as usize & 1][block_row as usize & 1];
            if columns.is_empty() {
                *columns = (0..self.fine.width()).map(|col| self.block_of(Cell::new(col, row)).col).collect();
            }
            for cell in self.fine.interior_span(row).map(|col| Cell::new(col, row)) {
                let position = self.map.position(Cell::new(columns[cell.col as usize], block_row));
                let block = &mut self.blocks[position];
                let facts = facts_of(cell);
                block.cells += 1;
                block.room += u32::from(facts.is_room);
                block.worth += u64::from(facts.worth);
                costs[position] += u64::from(facts.step_cost);
            }
        }
        for (block, cost) in self.blocks.iter_mut().zip(costs).filter(|(block, _)| block.cells > 0) {
            let cells = u64::from(block.cells);
            block.pace = ((u64::from(Self::TICKS) * cost + cells / 2) / cells) as u32;
        }
    }

    fn link(&mut self) {
        let map = self.map;
        for place in map.cells() {
            self.blocks[map.position(place)].neighbors = Direction::each(|side| {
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
        let place = self.map.cell_from_position(position);
        let (blocks, cells) = self.widths();
        let half_cols = (i64::from(place.half_cols()) * cells / blocks) as i32;
        Cell::new(half_cols / 2, place.row * self.scale)
    }
}
