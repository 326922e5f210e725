use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use super::{Cell, Direction, Map};

/// Which interior cells some set of steps joins, to one another and to the edge.
#[derive(Debug)]
pub(crate) struct Networks {
    map: Map,
    sets: UnionFind<u32>,
    /// Holds the representative of each set that has an edge cell.
    at_edge: FxHashSet<u32>,
}

impl Networks {
    /// `connects` is asked once about each hex side: from a cell, across that side, to the next.
    pub fn of(map: Map, connects: impl Fn(Cell, Direction, Cell) -> bool) -> Self {
        let mut networks = Self { map, sets: UnionFind::new(map.area()), at_edge: FxHashSet::default() };
        for (cell, side) in map.interior().flat_map(|cell| Direction::EASTWARD.map(|side| (cell, side))) {
            let next = map.step(cell, side);
            if map.is_interior(next) && connects(cell, side, next) {
                networks.sets.union(networks.position(cell), networks.position(next));
            }
        }
        networks.at_edge = map.edge().map(|cell| networks.id(cell)).collect();
        networks
    }

    pub fn link(&mut self, a: Cell, b: Cell) {
        let is_open = self.reaches_edge(a) || self.reaches_edge(b);
        self.sets.union(self.position(a), self.position(b));
        if is_open {
            self.at_edge.insert(self.id(a));
        }
    }

    /// The same for all cells of one network.
    pub fn id(&self, cell: Cell) -> u32 {
        self.sets.find(self.position(cell))
    }

    pub fn joins(&self, a: Cell, b: Cell) -> bool {
        self.id(a) == self.id(b)
    }

    pub fn reaches_edge(&self, cell: Cell) -> bool {
        self.at_edge.contains(&self.id(cell))
    }

    fn position(&self, cell: Cell) -> u32 {
        self.map.position(cell) as u32
    }
}
