//! Elevation, in metres. It follows from altitude, and is then made to agree with the lakes and the rivers.

mod lakes;
mod valleys;

use lakes::Lakes;

use crate::World;
use crate::hex::Grid;
use crate::preset::rules::{Level, Rules};
use crate::preset::{Terrain, TerrainId};

/// The height of each cell before there is running water. `laid` is the terrain before scatter and spreading.
pub(super) fn of_ground(
    rules: &Rules,
    laid: &Grid<TerrainId>,
    terrain: &Grid<TerrainId>,
    altitude: &Grid<Level>,
) -> Grid<i16> {
    let ramps = rules.terrains.map(Terrain::ramp).table();
    Grid::from_rows(rules.map, |row, elevations| {
        let cols = rules.map.columns_of(row);
        let terrains = laid.row(row)[cols.clone()].iter().zip(&terrain.row(row)[cols.clone()]);
        let cells = elevations[cols.clone()].iter_mut().zip(&altitude.row(row)[cols]);
        for ((elevation, &altitude), (&before, &after)) in cells.zip(terrains) {
            *elevation = ramps[before.index()].elevation_at(altitude);
            if after != before {
                *elevation = rules.terrains[after].elevation_in_place_of(&rules.terrains[before], *elevation);
            }
        }
    })
}

/// Levels the lakes, and cuts down the land that would make a river climb.
/// It must follow any change to terrain or rivers.
pub(super) fn settle(world: &mut World) {
    let lakes = Lakes::find(world.land(), &world.changes, &world.rivers);
    if lakes.is_empty() && world.rivers.is_empty() {
        return;
    }
    let elevation = Grid::clone(&world.elevation);
    world.elevation = valleys::cut(world.land(), &world.changes, &world.rivers, lakes, elevation).into();
}
