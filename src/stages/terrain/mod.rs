//! Terrain: from the percentiles of altitude and wetness, at random, or as a maze.

mod field;
mod maze;
mod touches;

use super::climate;
use crate::preset::rules::{Layout, Mix, Rules};
use crate::random::Stream;
use crate::{Preset, World};

pub(super) fn shape_land(world: &mut World, preset: &Preset, stream: Stream) {
    let rules = preset.rules();
    field::make_both(world, preset, stream);
    match &rules.layout {
        Layout::Percentiles => chart(world, rules),
        Layout::Random(mix) => strew(world, mix, stream.named("random")),
        Layout::Maze(maze) => {
            strew(world, &maze.solid, stream.named("solid"));
            maze::dig(world, rules, maze, stream.named("maze"));
        }
    }
    touches::scatter(world, rules, stream.named("scatter"));
    rules.symmetry.inspect(|symmetry| symmetry.copy(&mut world.terrain));
    for rule in &rules.adjacency {
        touches::apply_adjacency(world, rule, stream.named("adjacency").named(&rule.name));
    }
    if let Some(edge) = rules.edge {
        rules.map.rim().for_each(|cell| world.terrain[cell] = edge);
    }
    world.elevation.update_rows(|row, elevations| {
        let (altitudes, terrains) = (world.altitude.row(row), world.terrain.row(row));
        for col in rules.map.span(row).map(|col| col as usize) {
            elevations[col] = rules.terrains[terrains[col]].elevation_at(altitudes[col]);
        }
    });
}

/// Gives each cell the first terrain whose ranges hold it.
fn chart(world: &mut World, rules: &Rules) {
    let (temperatures, temperate) = (climate::temperatures(world), rules.zones.temperate());
    world.terrain.update_rows(|row, terrains| {
        let (altitudes, wetnesses) = (world.altitude.row(row), world.wetness.row(row));
        let cols = rules.map.span(row).map(|col| col as usize);
        match temperatures.as_ref().map(|grid| grid.row(row)) {
            Some(degrees) => cols
                .for_each(|col| terrains[col] = rules.zones.terrain_at(altitudes[col], wetnesses[col], degrees[col])),
            None => cols.for_each(|col| terrains[col] = temperate.terrain_at(altitudes[col], wetnesses[col])),
        }
    });
}

fn strew(world: &mut World, mix: &Mix, stream: Stream) {
    let map = world.map();
    world.terrain.update_rows(|row, terrains| {
        let mut dice = stream.numbered(row as u64).dice();
        map.span(row).for_each(|col| terrains[col as usize] = mix.choose(&mut dice));
    });
}
