//! Rivers run down the field of altitude, step by step, until they meet liquid, the rim or one another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Faults;
use super::lakes::basins;
use crate::Stage;
use crate::hex::{Directions, Grid, Point, Spot};
use crate::world::{Land, Mouth, River, World};

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    let map = world.map();
    let levels = WaterLevels::of(world);
    let mut sides = Grid::filled(map, Directions::default());
    let mut flow_leaving: FxHashMap<Point, u32> = FxHashMap::default();
    for river in &world.rivers {
        for (step, &flow) in river.path.windows(2).zip(&river.flow) {
            let from = step[0];
            let to = step[1];
            let exit = from.exit_to(map, to).filter(|&exit| may_leave(world, river, from, exit));
            faults.require(exit.is_some(), from.cell, "a river jumps, or runs along liquid or the rim");
            faults.require(flow_leaving.insert(from, flow).is_none(), from.cell, "a river forks");
            if let Some(exit) = exit {
                let (cell, side) = from.side(map, exit);
                sides.join(map, cell, side);
                // A river that an edit left without its lake has had to cut its way out of the hollow.
                let may_climb = river.is_rerouted && world.has_moved_shore();
                faults.require(may_climb || levels.at(to) <= levels.at(from), from.cell, "a river climbs");
            }
        }
        faults.require(river.flow.is_sorted(), river.path[0].cell, "a river loses flow");
    }
    for river in &world.rivers {
        let end = river.path[river.path.len() - 1];
        // Flow grows at every meeting, so rivers that keep to this cannot loop.
        let is_ended = match river.mouth {
            Mouth::River => flow_leaving.get(&end) > river.flow.last(),
            mouth => what_it_touches(world.land(), end) == Some(mouth),
        };
        faults.require(is_ended, end.cell, "a river ends on dry land");
    }
    let stray = map.cells().find(|&cell| sides[cell] != world.river_sides[cell]);
    faults.require(stray.is_none(), stray, "the river layer does not match the list of rivers");
}

/// The rim or liquid, if a point touches either.
fn what_it_touches(land: Land<'_>, point: Point) -> Option<Mouth> {
    let cells = point.cells(land.map);
    if cells.iter().any(|&cell| !land.map.is_interior(cell)) {
        Some(Mouth::Rim)
    } else if cells.iter().any(|&cell| land.is_liquid(cell)) {
        Some(Mouth::Liquid)
    } else {
        None
    }
}

/// A river leaves only inland points, except that it may rise on the shore of a lake that has an outlet.
fn may_leave(world: &World, river: &River, from: Point, exit: u8) -> bool {
    let land = world.land();
    match what_it_touches(land, from) {
        None => true,
        Some(Mouth::Liquid) => {
            let lakes_have_outlets = land.rules.rivers.lake_depth.is_some() || world.has_moved_shore();
            let (bank, side) = from.side(land.map, exit);
            let other_bank = land.map.step(bank, side);
            let leads_away = !land.is_liquid(other_bank) && (from.spot == Spot::Center || !land.is_liquid(bank));
            from == river.path[0] && lakes_have_outlets && leads_away
        }
        Some(_) => false,
    }
}

/// How high the water stands at each point: on the ground, or in a full hollow, at the height of its lowest pass.
struct WaterLevels<'w> {
    world: &'w World,
    /// `None` if hollows do not fill.
    flooded: Option<Grid<[Option<u16>; 2]>>,
}

impl<'w> WaterLevels<'w> {
    fn of(world: &'w World) -> Self {
        let mut levels = Self { world, flooded: None };
        let rules = &world.rules().rivers;
        let hollows_fill = rules.sink.is_none() || rules.lake_depth.is_some();
        if hollows_fill && !world.rivers.is_empty() {
            levels.flooded = Some(levels.flood());
        }
        levels
    }

    fn at(&self, point: Point) -> u16 {
        let flooded = self.flooded.as_ref().and_then(|flooded| flooded[point.cell][point.slot()]);
        flooded.unwrap_or_else(|| self.ground(point))
    }

    fn ground(&self, point: Point) -> u16 {
        point.cells(self.world.map()).iter().map(|&cell| self.world.altitude[cell]).sum()
    }

    /// The lowest that water must rise to get from each inland point to an outlet (the minimax path problem), on the
    /// land as it was before there were lakes. It is found by priority-flood.
    fn flood(&self) -> Grid<[Option<u16>; 2]> {
        let mut terrain = self.world.terrain_after(Stage::Terrain);
        if let Some((dry, _)) = self.world.rules().terrains.iter().find(|(_, terrain)| !terrain.liquid) {
            for cell in basins(self.world) {
                terrain.to_mut()[cell] = dry;
            }
        }
        let land = Land { terrain: &terrain, ..self.world.land() };
        let map = land.map;
        let is_inland = |point: Point| what_it_touches(land, point).is_none();
        let mut open = BinaryHeap::new();
        for cell in map.interior() {
            let points = land.rules.rivers.course.spots().iter().map(|&spot| Point::new(cell, spot));
            for point in points.filter(|&point| is_inland(point)) {
                let outlets =
                    (0..point.exit_count()).map(|exit| point.through(map, exit)).filter(|&next| !is_inland(next));
                open.extend(outlets.map(|outlet| Reverse((self.ground(outlet).max(self.ground(point)), point))));
            }
        }
        let mut levels = Grid::filled(map, [None; 2]);
        while let Some(Reverse((level, point))) = open.pop() {
            if levels[point.cell][point.slot()].is_some() {
                continue;
            }
            levels[point.cell][point.slot()] = Some(level);
            for next in (0..point.exit_count()).map(|exit| point.through(map, exit)) {
                if is_inland(next) && levels[next.cell][next.slot()].is_none() {
                    open.push(Reverse((level.max(self.ground(next)), next)));
                }
            }
        }
        levels
    }
}
