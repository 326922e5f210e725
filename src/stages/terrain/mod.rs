//! Terrain: from the percentiles of altitude and wetness, at random, or as a maze.

mod field;
mod maze;
mod touches;

use super::{climate, elevation};
use crate::Preset;
use crate::hex::{Grid, Map};
use crate::preset::TerrainId;
use crate::preset::rules::{Effect, Level, Mix, Rules, TerrainMethod};
use crate::random::Stream;
use crate::world::Lines;

pub(super) struct Landscape {
    pub terrain: Grid<TerrainId>,
    pub altitude: Grid<Level>,
    pub wetness: Grid<Level>,
    pub elevation: Grid<i16>,
    /// Only if terrain depends on it.
    pub temperature: Option<Grid<i16>>,
    pub borders: Lines,
    pub links: Lines,
}

pub(super) fn shape_land(preset: &Preset, stream: Stream, climate_stream: Stream) -> Landscape {
    let rules = preset.rules();
    let (altitude, wetness) = field::make_both(preset, stream);
    let temperature = climate::temperatures(rules, &altitude, &wetness, climate_stream);
    let mut terrain = match &rules.method {
        TerrainMethod::Percentiles => by_ranges(rules, &altitude, &wetness, temperature.as_ref()),
        TerrainMethod::Random(mix) => at_random(rules.map, mix, stream.named("random")),
        TerrainMethod::Maze(maze) => {
            let rock = at_random(rules.map, &maze.solid, stream.named("solid"));
            maze::dig(rock, rules, maze, stream.named("maze"))
        }
    };
    let mut laid = terrain.clone();
    touches::scatter(&mut terrain, rules, stream.named("scatter"));
    if let Some(symmetry) = rules.symmetry {
        symmetry.copy(&mut laid);
        symmetry.copy(&mut terrain);
    }
    let mut borders = Lines::new();
    let mut links = Lines::new();
    for rule in &rules.adjacency {
        let stream = stream.named("adjacency").named(&rule.name);
        match &rule.effect {
            Effect::Becomes(other) => touches::spread(&mut terrain, rules, rule, *other, stream),
            Effect::Border(name) => touches::draw_line(&mut borders, name, &terrain, rules, rule, stream),
            Effect::Link(name) => touches::draw_line(&mut links, name, &terrain, rules, rule, stream),
        }
    }
    if let Some(edge) = rules.edge {
        for cell in rules.map.rim() {
            laid[cell] = edge;
            terrain[cell] = edge;
        }
    }
    let elevation = elevation::of_ground(rules, &laid, &terrain, &altitude);
    Landscape { terrain, altitude, wetness, elevation, temperature, borders, links }
}

/// Gives each cell the first terrain whose ranges hold it.
fn by_ranges(
    rules: &Rules,
    altitude: &Grid<Level>,
    wetness: &Grid<Level>,
    temperature: Option<&Grid<i16>>,
) -> Grid<TerrainId> {
    let temperate = rules.zones.temperate();
    Grid::from_rows(rules.map, |row, terrains| {
        let altitudes = altitude.row(row);
        let wetnesses = wetness.row(row);
        let degrees = temperature.map(|grid| grid.row(row));
        for col in rules.map.columns_of(row) {
            terrains[col] = match degrees {
                Some(degrees) => rules.zones.terrain_at(altitudes[col], wetnesses[col], degrees[col]),
                None => temperate.terrain_at(altitudes[col], wetnesses[col]),
            };
        }
    })
}

fn at_random(map: Map, mix: &Mix, stream: Stream) -> Grid<TerrainId> {
    Grid::from_rows(map, |row, terrains| {
        let mut dice = stream.numbered(row as u64).dice();
        map.span(row).for_each(|col| terrains[col as usize] = mix.choose(&mut dice));
    })
}
