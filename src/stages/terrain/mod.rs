//! Terrain from the percentiles of two fields, altitude and wetness.

mod blobs;
mod percentiles;
mod touches;

use super::smooth::{self, Noise};
use crate::hex::Grid;
use crate::preset::rules::{Level, Rules};
use crate::preset::schema::{FieldSettings, Ties};
use crate::random::Stream;
use crate::{Preset, World};

pub(super) fn shape_land(world: &mut World, preset: &Preset, stream: Stream) {
    let (settings, rules) = (preset.settings(), preset.rules());
    let map = rules.map;
    (world.altitude, world.wetness) = super::join(
        map,
        || field(rules, &settings.altitude, stream.named("altitude")),
        || field(rules, &settings.wetness, stream.named("wetness")),
    );
    world.terrain.update_rows(|row, terrains| {
        let (altitudes, wetnesses) = (world.altitude.row(row), world.wetness.row(row));
        for col in map.span(row).map(|col| col as usize) {
            terrains[col] = rules.chart.terrain_at(altitudes[col], wetnesses[col]);
        }
    });
    touches::scatter(world, rules, stream.named("scatter"));
    for rule in &rules.adjacency {
        touches::apply_adjacency(world, rule, stream.named("adjacency").named(&rule.name));
    }
    if let Some(edge) = rules.edge {
        map.rim().for_each(|cell| world.terrain[cell] = edge);
    }
    world.elevation.update_rows(|row, elevations| {
        let (altitudes, terrains) = (world.altitude.row(row), world.terrain.row(row));
        for col in map.span(row).map(|col| col as usize) {
            elevations[col] = rules.terrains[terrains[col]].elevation_at(altitudes[col]);
        }
    });
}

/// One field, as the percentile of each cell.
fn field(rules: &Rules, settings: &FieldSettings, stream: Stream) -> Grid<Level> {
    let map = rules.map;
    let tie_breaker = || Noise::new(map, stream.named("ties"), (map.width().max(map.height()) as u32 / 3).max(4), 2);
    let values = match blobs::pile_up(map, settings, stream) {
        Some(blobs) => smooth::blur(map, blobs, settings.smoothing.unsigned()),
        // On a flat field every cell ties, so the second field alone orders them.
        None if settings.ties == Ties::Smooth => {
            let noise = tie_breaker();
            Grid::from_rows(map, |row, values| {
                values.iter_mut().zip(noise.row(row)).for_each(|(value, noise)| *value = noise)
            })
        }
        None => Grid::filled(map, 0),
    };
    percentiles::rank(rules, &values, settings.ties, tie_breaker)
}
