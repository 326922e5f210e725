//! Lakes in the hollows: those that rivers end in, and those that they fill and leave again.

use super::channels::Channels;
use super::drainage::Drainage;
use super::relief::Spills;
use super::slopes::Slopes;
use crate::hex::{Cell, Point, Spot};
use crate::preset::TerrainId;
use crate::preset::rules::Level;
use crate::preset::schema::Course;
use crate::stages::alteration::AlteredLand;
use crate::world::{Change, Land, River};

/// Turns the lowest cell of each hollow that catches a river into a lake, and traces the rivers to them.
pub(super) fn drain_into_lakes(
    flooded: &mut AlteredLand<'_>,
    springs: &[Point],
    slopes: &mut Slopes,
    sink: TerrainId,
) -> Channels {
    let land = flooded.now();
    let map = land.map;
    let mut lakes: Vec<Cell> = Vec::new();
    let mut channels = Channels::trace(map, springs, slopes);
    for hollow in &channels.hollows {
        lakes.extend(hollow.cells(map).into_iter().min_by_key(|&cell| (land.altitude[cell], cell)));
    }
    lakes.sort_unstable();
    lakes.dedup();

    // A lake cuts short every river that passes it, which may leave another lake without water.
    let course = land.rules.rivers.course;
    let shores = lakes.iter().flat_map(|&lake| course.points_of(map, lake));
    channels.end_at(map, shores, springs, slopes);
    for lake in lakes.into_iter().filter(|&lake| course.points_of(map, lake).any(|point| channels.reach(point))) {
        flooded.alter(lake, sink, Change::LAKE);
    }
    channels
}

/// Floods the hollows that `rivers` pass through, where they are more than `depth` under the water.
pub(super) fn fill_hollows(
    flooded: &mut AlteredLand<'_>,
    rivers: &[River],
    spills: &Spills,
    sink: TerrainId,
    depth: Level,
) {
    let on_rivers = rivers.iter().flat_map(|river| &river.path).map(|point| point.cell);
    let mut shore: Vec<Cell> = on_rivers.filter(|&cell| is_under_water(flooded.now(), spills, depth, cell)).collect();
    while let Some(cell) = shore.pop() {
        if is_under_water(flooded.now(), spills, depth, cell) {
            flooded.alter(cell, sink, Change::LAKE);
            shore.extend(flooded.now().map.around(cell));
        }
    }
}

/// Whether a dry cell lies more than `depth` below the surface of a full hollow.
fn is_under_water(land: Land<'_>, spills: &Spills, depth: Level, cell: Cell) -> bool {
    let is_in_first_sector = land.rules.symmetry.is_none_or(|symmetry| symmetry.is_inside_first_sector(cell));
    if !land.map.is_interior(cell) || !is_in_first_sector || land.is_liquid(cell) {
        return false;
    }
    let follows_sides = land.rules.rivers.course == Course::Sides;
    let point = Point::new(cell, if follows_sides { Spot::North } else { Spot::Center });
    let Some(spill) = spills[cell][point.slot()] else { return false };
    // A cell on a slope lies below its own corner without being in any hollow.
    let is_in_hollow = !follows_sides || Drainage::new(land).height(point) < spill.surface;
    is_in_hollow && land.altitude[cell] + depth < spill.surface / 3
}

/// Cuts out the stretches that liquid covers. What lies beyond a lake is a new river, with all the flow of the old.
pub(super) fn part_at_lakes(land: Land<'_>, rivers: &[River]) -> Vec<River> {
    let drainage = Drainage::new(land);
    let mut parts: Vec<River> = Vec::new();
    for river in rivers {
        let mut is_flowing = false;
        for (step, &flow) in river.path.windows(2).zip(&river.flow) {
            let from = step[0];
            let to = step[1];
            if !drainage.is_dry(from, from.exit_toward(land.map, to)) {
                is_flowing = false;
                continue;
            }
            if !is_flowing {
                parts.push(River { path: vec![from], flow: Vec::new(), ..*river });
            }
            let part = parts.last_mut().expect("one was just begun");
            let outlet = drainage.outlet(to);
            part.path.push(to);
            part.flow.push(flow);
            part.mouth = outlet.unwrap_or(river.mouth);
            is_flowing = outlet.is_none();
        }
    }
    parts
}
