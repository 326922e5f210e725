//! A scenario gives each cell as the map is drawn.

use crate::hex::Map;
use crate::sorting::gathered;
use crate::{Thing, World};

/// `world` with every cell in its lists [turned](Map::turn), but for those of its rivers. It is then fit only to be
/// written, or to be turned back.
pub(super) fn with_lists_turned(mut world: World) -> World {
    let map = world.map();
    if !map.is_flat_topped() {
        return world;
    }
    for unit in world.units.to_mut() {
        unit.at = map.turn(unit.at);
    }
    for displaced in world.displaced.to_mut() {
        displaced.unit.at = map.turn(displaced.unit.at);
    }
    for side in world.sides.to_mut() {
        side.center = map.turn(side.center);
        side.moved_from = side.moved_from.map(|cell| map.turn(cell));
    }
    for province in world.provinces.to_mut() {
        province.seat = map.turn(province.seat);
    }
    for feature in world.features.to_mut() {
        feature.at = map.turn(feature.at);
    }
    for change in world.changes.to_mut() {
        change.at = map.turn(change.at);
    }
    if let Some(stocking) = &mut world.stocking {
        let stocking = stocking.to_mut();
        let cells = std::mem::take(&mut stocking.cells).into_iter();
        stocking.cells = gathered(cells.map(|(cell, things)| (map.turn(cell), things)));
        let encounters = stocking.wandering.iter_mut().flat_map(|table| &mut table.encounters);
        for things in stocking.contents.iter_mut().chain(stocking.cells.values_mut()).chain(encounters) {
            turn_subjects(map, things);
        }
    }
    world
}

fn turn_subjects(map: Map, things: &mut [Thing]) {
    for thing in things {
        thing.about = thing.about.map(|cell| map.turn(cell));
        turn_subjects(map, &mut thing.holds);
    }
}
