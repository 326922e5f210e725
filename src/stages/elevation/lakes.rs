//! Lakes: water that lies where there has been dry land, or that the rivers stage took for a lake. All other water is
//! sea, whose elevation is that of its floor.

use rustc_hash::FxHashMap;

use crate::hex::{Cell, Grid};
use crate::preset::TerrainId;
use crate::preset::rules::{Effect, PerTerrain, Rules, TerrainMethod};
use crate::world::{Change, Land, River};

pub(super) struct Lakes<'w> {
    land: Land<'w>,
    lakes: Vec<Lake>,
    /// The position in `lakes` of the one that covers a cell.
    positions: FxHashMap<Cell, usize>,
}

struct Lake {
    cells: Vec<Cell>,
    level: i16,
    /// Whether it opens on the sea and no river leaves it. It is then part of the sea.
    is_bay: bool,
}

impl<'w> Lakes<'w> {
    pub fn find(land: Land<'w>, changes: &[Change], rivers: &[River]) -> Self {
        let flooded = flooded_cells(land, changes);
        let mut lakes = Self { land, lakes: Vec::new(), positions: FxHashMap::default() };
        lakes.positions.extend(flooded.iter().map(|&cell| (cell, UNASSIGNED)));
        for cell in flooded {
            if lakes.positions[&cell] == UNASSIGNED {
                lakes.add_lake_at(cell);
            }
        }
        for cell in rivers.iter().flat_map(|river| river.path[0].cells(land.map)) {
            if let Some(position) = lakes.position_at(cell) {
                lakes.lakes[position].is_bay = false;
            }
        }
        lakes
    }

    /// A flood fill.
    fn add_lake_at(&mut self, first: Cell) {
        let position = self.lakes.len();
        let mut lake = Lake { cells: Vec::new(), level: i16::MAX, is_bay: false };
        let mut open = vec![first];
        self.positions.insert(first, position);
        while let Some(cell) = open.pop() {
            lake.cells.push(cell);
            for next in self.land.map.neighbors(cell).filter(|&next| self.land.is_liquid(next)) {
                match self.positions.get_mut(&next) {
                    Some(assigned) if *assigned == UNASSIGNED => {
                        *assigned = position;
                        open.push(next);
                    }
                    Some(_) => {}
                    None => lake.is_bay = true,
                }
            }
        }
        self.lakes.push(lake);
    }

    pub fn is_empty(&self) -> bool {
        self.lakes.is_empty()
    }

    #[inline]
    pub fn covers(&self, cell: Cell) -> bool {
        self.position_at(cell).is_some()
    }

    #[inline(always)]
    fn position_at(&self, cell: Cell) -> Option<usize> {
        if self.land.is_liquid(cell) { self.positions.get(&cell).copied() } else { None }
    }

    /// Puts each lake at the height of its lowest shore.
    pub fn level_all(&mut self, elevation: &mut Grid<i16>) {
        for position in 0..self.lakes.len() {
            let around = self.lakes[position].cells.iter().flat_map(|&cell| self.land.map.neighbors(cell));
            let lowest = around.filter(|&cell| !self.covers(cell)).map(|shore| self.surface(shore, elevation)).min();
            self.set_level(position, lowest.unwrap_or(0), elevation);
        }
    }

    /// Drains the lakes beside a `shore` that has been cut below them. Returns the cells that have sunk.
    pub fn drain_over(&mut self, shore: Cell, elevation: &mut Grid<i16>) -> Vec<Cell> {
        let mut sunk = Vec::new();
        if self.covers(shore) {
            return sunk;
        }
        let level = self.surface(shore, elevation);
        for next in self.land.map.neighbors(shore) {
            if let Some(position) = self.position_at(next)
                && self.lakes[position].level > level
            {
                self.set_level(position, level, elevation);
                sunk.extend(&self.lakes[position].cells);
            }
        }
        sunk
    }

    fn set_level(&mut self, position: usize, level: i16, elevation: &mut Grid<i16>) {
        let lake = &mut self.lakes[position];
        lake.level = level;
        for &cell in &lake.cells {
            let sea_floor = self.land.terrain_at(cell).nearest_elevation(level).min(level);
            elevation[cell] = if lake.is_bay { sea_floor } else { level };
        }
    }

    /// The height of dry land, or of the top of the sea.
    fn surface(&self, cell: Cell, elevation: &Grid<i16>) -> i16 {
        if self.land.is_liquid(cell) { elevation[cell].max(0) } else { elevation[cell] }
    }
}

/// Stands for the lake of a flooded cell until the flood fill gets there.
const UNASSIGNED: usize = usize::MAX;

/// The liquid cells that have been dry, or that the land encloses. Some are listed twice.
fn flooded_cells(land: Land<'_>, changes: &[Change]) -> Vec<Cell> {
    let rules = land.rules;
    let may_be_pond = strewn_liquids(rules);
    // Scatter and spreading leave no record, but the two fields tell what was there.
    let is_pond = |cell: Cell, terrain: TerrainId| {
        may_be_pond[terrain]
            && rules.counted_span(cell.row).contains(&cell.col)
            && !rules.natural_terrain(land.altitude[cell], land.wetness[cell]).liquid
    };
    let mut cells = Vec::new();
    if may_be_pond.values().any(|&may| may) {
        cells.extend(land.map.cells().filter(|&cell| is_pond(cell, land.terrain[cell])));
    }
    for &Change { at, from, ref why, .. } in changes {
        if land.is_liquid(at) && (!rules.terrains[from].liquid || is_pond(at, from) || why == Change::BASIN) {
            cells.push(at);
        }
    }
    cells
}

/// Whether each terrain is a liquid that scatter or spreading may put on land that the two fields have shaped.
fn strewn_liquids(rules: &Rules) -> PerTerrain<bool> {
    let mut strewn = rules.terrains.map(|_| false);
    if !matches!(rules.method, TerrainMethod::Percentiles) {
        return strewn;
    }
    for &(terrain, _) in rules.terrains.values().flat_map(|terrain| &terrain.scatter) {
        strewn[terrain] = rules.terrains[terrain].liquid;
    }
    for rule in &rules.adjacency {
        if let Effect::Becomes(terrain) = rule.effect {
            strewn[terrain] = rules.terrains[terrain].liquid;
        }
    }
    strewn
}
