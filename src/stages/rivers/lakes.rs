//! Lakes in the hollows: those that rivers end in, and those that they fill and leave again.

use super::channels::Channels;
use super::slopes::{Slopes, Way};
use crate::hex::{Cell, Grid, Point, Spot};
use crate::preset::TerrainId;
use crate::preset::rules::{Level, Rules};
use crate::preset::schema::Course;
use crate::world::drainage::{Drainage, Height, Spill};
use crate::world::{Change, River, World};

/// Turns the lowest cell of each hollow that catches a river into a lake, and traces the rivers to them.
pub(super) fn drain_into_lakes(world: &mut World, springs: &[Point], slopes: &mut Slopes, sink: TerrainId) -> Channels {
    let map = world.map();
    let hollows = Channels::trace(map, springs, slopes).ends.into_iter().filter(|&end| slopes.way(end) == Way::HOLLOW);
    let lowest_cell = |bottom: Point| bottom.cells(map).into_iter().min_by_key(|&cell| (world.altitude[cell], cell));
    let mut lakes: Vec<Cell> = hollows.filter_map(lowest_cell).collect();
    lakes.sort_unstable();
    lakes.dedup();

    // A lake cuts short every river that passes it, so they are traced again with all the lakes in place.
    lakes.iter().for_each(|&cell| slopes.flood(world, cell));
    let channels = Channels::trace(map, springs, slopes);
    let mut is_fed = Grid::filled(map, false);
    channels.ends.iter().flat_map(|mouth| mouth.cells(map)).for_each(|cell| is_fed[cell] = true);
    lakes.into_iter().filter(|&cell| is_fed[cell]).for_each(|cell| world.alter(cell, sink, Change::LAKE));
    channels
}

/// Floods the hollows that `rivers` pass through, where they are more than `depth` under the water.
pub(super) fn fill_hollows(
    world: &mut World,
    rules: &Rules,
    rivers: &[River],
    spills: &Grid<[Option<Spill>; 2]>,
    sink: TerrainId,
    depth: Level,
) {
    let map = rules.map;
    let spot = if rules.rivers.course == Course::Sides { Spot::North } else { Spot::Center };
    let is_deep = |world: &World, cell: Cell| {
        let surface: Height = spills[cell][Point::new(cell, spot).slot()].map_or(0, |spill| spill.surface);
        let is_free = map.is_interior(cell) && rules.symmetry.is_none_or(|symmetry| symmetry.is_inside_half(cell));
        is_free
            && !world.terrain_at(cell).liquid
            && world.altitude[cell] + depth < surface / 3
            && lies_low(world, cell, surface)
    };
    let mut shore: Vec<Cell> = rivers
        .iter()
        .flat_map(|river| &river.path)
        .map(|point| point.cell)
        .filter(|&cell| is_deep(world, cell))
        .collect();
    while let Some(cell) = shore.pop() {
        if is_deep(world, cell) {
            world.alter(cell, sink, Change::LAKE);
            shore.extend(map.around(cell));
        }
    }
}

/// A cell on a slope lies below its own highest corner without being in any hollow.
fn lies_low(world: &World, cell: Cell, surface: Height) -> bool {
    world.rules().rivers.course == Course::Centers
        || Drainage::new(world).height(Point::new(cell, Spot::North)) < surface
}

/// Cuts out the stretches that lakes now cover. What lies beyond a lake is a new river, with all the flow of the old.
pub(super) fn part_at_lakes(world: &World, rivers: Vec<River>) -> Vec<River> {
    let (map, drainage) = (world.map(), Drainage::new(world));
    let mut parts: Vec<River> = Vec::new();
    for river in rivers {
        let mut is_flowing = false;
        for (step, &flow) in river.path.windows(2).zip(&river.flow) {
            if !step[0].exit_to(map, step[1]).is_some_and(|exit| drainage.is_dry(step[0], exit)) {
                is_flowing = false;
                continue;
            }
            parts.extend((!is_flowing).then(|| River { path: vec![step[0]], flow: Vec::new(), mouth: river.mouth }));
            let (part, outlet) = (parts.last_mut().expect("one was just begun"), drainage.outlet(step[1]));
            part.path.push(step[1]);
            part.flow.push(flow);
            part.mouth = outlet.unwrap_or(river.mouth);
            is_flowing = outlet.is_none();
        }
    }
    parts
}
