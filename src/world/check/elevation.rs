//! Elevation follows from altitude, lakes lie level, and no river climbs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Faults;
use super::lakes::basins;
use super::reference::{Reference, height_of};
use crate::World;
use crate::hex::{Cell, Point};
use crate::preset::{Terrain, TerrainId};
use crate::world::Change;

/// It gave every cell the height of its own terrain, even a lake in the hills.
const FIRST_RELEASE: &str = "0.1.0";

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    let mut found = Faults::default();
    let lake_cells = check_ground(world, &mut found);
    check_lakes(world, lake_cells, &mut found);
    check_rivers(world, &mut found);

    // A world that is made again from a picture of that release keeps its label, but has today's heights.
    if world.made_by.version == FIRST_RELEASE {
        let mut by_first_rule = Faults::default();
        for cell in world.map().cells() {
            let due = height_of(world.terrain_at(cell), world.altitude[cell]);
            require_height(world, cell, Heights::exactly(due), &mut by_first_rule);
        }
        if by_first_rule.count() <= found.count() {
            found = by_first_rule;
        }
    }
    faults.0.extend(found.0);
}

/// The elevations that a cell may have, in metres.
#[derive(Clone, Copy)]
struct Heights {
    low: i32,
    high: i32,
}

impl Heights {
    fn exactly(height: i32) -> Self {
        Self { low: height, high: height }
    }

    /// All that the preset's terrains span, and the level of the sea.
    fn any(world: &World) -> Self {
        let mut any = Self::exactly(0);
        for terrain in world.rules().terrains.values() {
            any.low = any.low.min(*terrain.elevation.start());
            any.high = any.high.max(*terrain.elevation.end());
        }
        any
    }

    fn clamped(self, low: i32, high: i32) -> Self {
        Self { low: self.low.clamp(low, high), high: self.high.clamp(low, high) }
    }

    /// The heights once `new` has taken the place of `old`.
    fn replaced(mut self, old: &Terrain, new: &Terrain) -> Self {
        if old.liquid && !new.liquid {
            self = self.clamped(0, i32::MAX);
        }
        if new.has_own_elevation {
            self = self.clamped(*new.elevation.start(), *new.elevation.end());
        }
        self
    }
}

fn require_height(world: &World, cell: Cell, heights: Heights, faults: &mut Faults) {
    let fits = (heights.low..=heights.high).contains(&world.elevation[cell].into());
    faults.require(fits, cell, "an elevation does not follow from its altitude");
}

/// Checks every cell but those of lakes, which it returns.
fn check_ground(world: &World, faults: &mut Faults) -> Vec<Cell> {
    let expected = Expected { world, reference: Reference::of(world), any: Heights::any(world), basins: basins(world) };
    let histories = terrain_histories(world);
    let may_have_dry_valleys = world.changes.iter().any(|change| may_have_ended_a_river(world, change));
    let mut lake_cells = Vec::new();
    for cell in world.map().cells() {
        let unchanged = [world.terrain[cell]];
        let history = histories.get(&cell).map_or(&unchanged[..], Vec::as_slice);
        let Some(mut heights) = expected.heights_after(cell, history) else {
            lake_cells.push(cell);
            continue;
        };
        if i32::from(world.elevation[cell]) < heights.low && (may_have_dry_valleys || is_by_a_river(world, cell)) {
            heights.low = expected.any.low;
        }
        require_height(world, cell, heights, faults);
    }
    lake_cells
}

/// Every terrain that each altered cell has had, from its first to its present one.
fn terrain_histories(world: &World) -> FxHashMap<Cell, Vec<TerrainId>> {
    let mut histories: FxHashMap<Cell, Vec<TerrainId>> = FxHashMap::default();
    for change in &world.changes {
        histories.entry(change.at).or_default().push(change.from);
    }
    for (&cell, history) in &mut histories {
        history.push(world.terrain[cell]);
    }
    histories
}

/// Moving a shore can take a river away, and leave the valley that it cut.
fn may_have_ended_a_river(world: &World, change: &Change) -> bool {
    change.why != Change::LAKE && world.rules().terrains[change.from].liquid != world.terrain_at(change.at).liquid
}

fn is_by_a_river(world: &World, cell: Cell) -> bool {
    world.map().neighbors(cell).chain([cell]).any(|near| !world.river_sides[near].is_empty())
}

struct Expected<'w> {
    world: &'w World,
    reference: Reference<'w>,
    any: Heights,
    /// Enclosed water, which counts as a lake though it has never been dry.
    basins: FxHashSet<Cell>,
}

impl Expected<'_> {
    /// How high `cell` may lie after it has had each terrain of `history`, if no river has cut it. `None` for a lake.
    fn heights_after(&self, cell: Cell, history: &[TerrainId]) -> Option<Heights> {
        let terrains = &self.world.rules().terrains;
        let mut heights = self.first_heights(cell, history[0]);
        let mut has_been_dry = self.basins.contains(&cell);
        let mut is_lake = false;
        for (step, &terrain) in history.iter().enumerate() {
            if step > 0 {
                heights = heights.replaced(&terrains[history[step - 1]], &terrains[terrain]);
            }
            has_been_dry |= !terrains[terrain].liquid || self.is_strewn_on_land(cell, terrain);
            is_lake = has_been_dry && terrains[terrain].liquid;
            if is_lake {
                // Its shore may have changed since, so its level at that time is not known.
                heights = self.any;
            }
        }
        if is_lake { None } else { Some(heights) }
    }

    /// How high `cell` may lie if the terrain stage left `terrain` on it.
    fn first_heights(&self, cell: Cell, terrain: TerrainId) -> Heights {
        let terrains = &self.world.rules().terrains;
        let altitude = self.world.altitude[cell];
        let own = Heights::exactly(height_of(&terrains[terrain], altitude));
        if !self.reference.is_strewn[terrain] || self.reference.is_edge_terrain(cell) {
            return own;
        }
        if !self.reference.has_ranges() {
            // What it replaced was chosen by chance.
            return self.any.replaced(&terrains[terrain], &terrains[terrain]);
        }
        let replaced = &terrains[self.reference.terrain_at(cell)];
        Heights::exactly(height_of(replaced, altitude)).replaced(replaced, &terrains[terrain])
    }

    fn is_strewn_on_land(&self, cell: Cell, terrain: TerrainId) -> bool {
        self.reference.is_strewn[terrain]
            && self.reference.has_ranges()
            && !self.reference.is_edge_terrain(cell)
            && !self.reference.temperate_terrain_at(cell).liquid
    }
}

fn check_lakes(world: &World, lake_cells: Vec<Cell>, faults: &mut Faults) {
    let map = world.map();
    let mut drained = FxHashSet::default();
    let all: FxHashSet<Cell> = lake_cells.iter().copied().collect();
    for river in &world.rivers {
        let Some(lake) = river.path[0].cells(map).into_iter().find(|cell| all.contains(cell)) else { continue };
        drained.insert(lake);
        // The banks of its first step or, if it runs through centres, the first cell that it enters.
        let outlet = river.path[1].cells(map).into_iter().filter(|&cell| map.distance(cell, lake) == 1);
        let height = outlet.map(|cell| world.elevation[cell]).min();
        faults.require(height == Some(world.elevation[lake]), lake, "a lake is not at the height of its outlet");
    }
    // A flood fill finds each lake, and its shore.
    let mut unseen = all.clone();
    for first in lake_cells {
        if !unseen.remove(&first) {
            continue;
        }
        let mut lake = vec![first];
        let mut shore = Vec::new();
        let mut visited = 0;
        while let Some(&cell) = lake.get(visited) {
            shore.extend(map.neighbors(cell).filter(|next| !all.contains(next)));
            for next in map.neighbors(cell) {
                if unseen.remove(&next) {
                    lake.push(next);
                }
            }
            visited += 1;
        }
        let has_outlet = lake.iter().any(|cell| drained.contains(cell));
        check_level(world, &lake, &shore, has_outlet, faults);
    }
}

fn check_level(world: &World, lake: &[Cell], shore: &[Cell], has_outlet: bool, faults: &mut Faults) {
    let level = shore.iter().map(|&cell| surface(world, cell)).min().unwrap_or(0);
    let is_bay = !has_outlet && shore.iter().any(|&cell| world.terrain_at(cell).liquid);
    for &cell in lake {
        let terrain = world.terrain_at(cell);
        // A bay is part of the sea, so it has a depth if its terrain does.
        let due = if is_bay && terrain.has_own_elevation { level.min(*terrain.elevation.end()) } else { level };
        faults.require(i32::from(world.elevation[cell]) == due, cell, "a lake is not level with its lowest shore");
    }
}

/// The height of dry land, or of the top of the sea.
fn surface(world: &World, cell: Cell) -> i32 {
    let elevation = i32::from(world.elevation[cell]);
    if world.terrain_at(cell).liquid { elevation.max(0) } else { elevation }
}

fn check_rivers(world: &World, faults: &mut Faults) {
    for step in world.rivers.iter().flat_map(|river| river.path.windows(2)) {
        let climbs = river_height(world, step[1]) > river_height(world, step[0]);
        faults.require(!climbs, step[0].cell, "a river climbs by elevation");
    }
}

/// That of the lowest cell at the point.
fn river_height(world: &World, point: Point) -> i16 {
    let [a, b, c] = point.cells(world.map()).map(|cell| world.elevation[cell]);
    a.min(b).min(c)
}
