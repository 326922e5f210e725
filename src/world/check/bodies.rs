//! Each stretch of land or of water, by a plain flood fill.

use crate::hex::{Cell, Grid};
use crate::preset::TerrainId;
use crate::world::World;

pub(super) struct Bodies {
    of_cell: Grid<Option<u32>>,
    bodies: Vec<Body>,
}

#[derive(Clone, Copy)]
struct Body {
    is_liquid: bool,
    size: u32,
}

impl Bodies {
    pub fn of(world: &World, terrain: &Grid<TerrainId>) -> Self {
        let map = world.map();
        let is_liquid = |cell: Cell| world.rules().terrains[terrain[cell]].liquid;
        let mut of_cell = Grid::filled(map, None);
        let mut bodies = Vec::new();
        for first in map.interior() {
            if of_cell[first].is_some() {
                continue;
            }
            let body = Some(bodies.len() as u32);
            of_cell[first] = body;
            let mut size = 0;
            let mut open = vec![first];
            while let Some(cell) = open.pop() {
                size += 1;
                for next in map.neighbors(cell) {
                    if map.is_interior(next) && of_cell[next].is_none() && is_liquid(next) == is_liquid(first) {
                        of_cell[next] = body;
                        open.push(next);
                    }
                }
            }
            bodies.push(Body { is_liquid: is_liquid(first), size });
        }
        Self { of_cell, bodies }
    }

    pub fn landmass(&self, cell: Cell) -> Option<u32> {
        self.of_cell[cell].filter(|&body| !self.bodies[body as usize].is_liquid)
    }

    /// The size of the body that `cell` is in, if that is of the kind that `is_liquid` asks for. Otherwise 0.
    pub fn size(&self, cell: Cell, is_liquid: bool) -> u32 {
        match self.of_cell[cell].map(|body| self.bodies[body as usize]) {
            Some(body) if body.is_liquid == is_liquid => body.size,
            _ => 0,
        }
    }
}
