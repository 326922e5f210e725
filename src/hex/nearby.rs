use rustc_hash::FxHashMap;

use super::{Cell, Map};

/// Finds the things within a fixed range of a cell, without looking at those far away.
#[derive(Clone, Debug)]
pub(crate) struct Nearby<T> {
    map: Map,
    range: u32,
    /// Blocks across the map. Each is at least `range` wide, so a search needs three by three.
    blocks_across: i32,
    blocks: FxHashMap<(i32, i32), Vec<(Cell, T)>>,
}

impl<T: Copy> Nearby<T> {
    pub fn new(map: Map, range: u32) -> Self {
        let blocks_across = (map.width() / (range as i32 + 1)).max(1);
        Self { map, range, blocks_across, blocks: FxHashMap::default() }
    }

    pub fn insert(&mut self, cell: Cell, thing: T) {
        self.blocks.entry(self.block_of(cell)).or_default().push((cell, thing));
    }

    /// Forgets one thing at `cell`.
    pub fn remove(&mut self, cell: Cell) {
        if let Some(block) = self.blocks.get_mut(&self.block_of(cell))
            && let Some(position) = block.iter().position(|&(at, _)| at == cell)
        {
            block.swap_remove(position);
        }
    }

    /// The things in range of `cell`, with their distances, in an order that never varies.
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = (u32, T)> + '_ {
        let measured = self.blocks_around(cell).flatten().map(move |&(at, thing)| (self.map.distance(cell, at), thing));
        measured.filter(|&(distance, _)| distance <= self.range)
    }

    /// How many things [`around`](Self::around) has to look at.
    pub fn effort_around(&self, cell: Cell) -> usize {
        self.blocks_around(cell).map(<[_]>::len).sum()
    }

    fn block_of(&self, cell: Cell) -> (i32, i32) {
        (cell.col * self.blocks_across / self.map.width(), cell.row / (self.range as i32 + 1))
    }

    /// The lists that hold all the things in range of `cell`, and some more.
    pub fn blocks_around(&self, cell: Cell) -> impl Iterator<Item = &[(Cell, T)]> {
        let (x, y) = self.block_of(cell);
        let across = self.blocks_across;
        let wraps = self.map.wraps();
        // With fewer than three blocks round a cylinder, wrapping would visit one twice.
        let columns = if across < 3 { 0..across } else { x - 1..x + 2 };
        let columns = columns.map(move |x| if wraps { x.rem_euclid(across) } else { x });
        columns.flat_map(move |x| (y - 1..=y + 1).filter_map(move |y| self.blocks.get(&(x, y)))).map(Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Shape;

    #[test]
    fn finds_exactly_what_is_in_range() {
        for (shape, range) in [Shape::Hexagon, Shape::Cylinder].into_iter().flat_map(|s| (0..12).map(move |r| (s, r))) {
            let map = Map::new(17, 9, shape);
            let mut nearby = Nearby::new(map, range);
            map.cells().for_each(|cell| nearby.insert(cell, cell));
            for center in map.cells() {
                let mut found: Vec<_> = nearby.around(center).map(|(_, cell)| cell).collect();
                found.sort();
                assert!(map.cells().filter(|&cell| map.distance(center, cell) <= range).eq(found));
            }
        }
    }
}
