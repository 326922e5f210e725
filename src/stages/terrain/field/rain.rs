//! Wetness from climate: what the wind brings from the sea, and the belts of latitude.

use super::{Plane, Source};
use crate::hex::{Cell, Grid};
use crate::preset::rules::{Level, Rules, WeatherRules};
use crate::preset::schema::RainSettings;
use crate::stages::climate::{easterliness, latitude};
use crate::stages::smooth::spread;

/// Rainfall is held in parts of this.
const FINE: f64 = 4096.0;
/// How wet each tenth degree of latitude is, from the equator to a pole.
const BELTS: [f64; 10] = [1.8, 1.0, -1.2, -1.4, 0.1, 0.9, 0.8, 0.0, -0.7, -1.0];

pub(super) fn belts(plane: Plane, weather: &WeatherRules) -> Source<'_> {
    Box::new(move |cell| {
        let tens = latitude(plane.map, weather, cell.row).abs() / 10.0;
        let below = (tens as usize).min(BELTS.len() - 2);
        BELTS[below] + (BELTS[below + 1] - BELTS[below]) * (tens - below as f64)
    })
}

/// Air takes up water over the sea, drops it where the land rises, and is dry behind the heights.
pub(super) fn rainfall(
    rules: &Rules,
    altitude: &Grid<Level>,
    plane: Plane,
    settings: &RainSettings,
    weather: &WeatherRules,
) -> Source<'static> {
    let map = plane.map;
    let reach = plane.length(settings.reach).max(2.0);
    let summit = f64::from(rules.terrains.values().map(|terrain| *terrain.elevation.end()).max().unwrap_or(1).max(1));
    let rain = Grid::from_rows(map, |row, rain: &mut [i32]| {
        let ground = |col: i32| {
            // Wetness is not known yet, so the ground is taken to be the driest at its altitude.
            let level = altitude[Cell::new(col, row)];
            let terrain = rules.natural_terrain(level, 0);
            (!terrain.liquid).then(|| (f64::from(terrain.elevation_at(level).max(0)) / summit).sqrt())
        };
        let from_east = easterliness(weather, latitude(map, weather, row));
        for (share, is_from_east) in [(1.0 - from_east, false), (from_east, true)] {
            let (span, mut air) = (map.span(row), Air::default());
            let cols = span.clone().map(|col| if is_from_east { span.start + span.end - 1 - col } else { col });
            // A lap beforehand brings the air over a cylinder's seam.
            cols.clone().filter(|_| map.wraps()).for_each(|col| _ = air.pass(ground(col), reach));
            cols.for_each(|col| rain[col as usize] += (share * FINE * air.pass(ground(col), reach)) as i32);
        }
    });
    // Each row has its own air, which would leave streaks.
    let rain = Grid::from_values(
        map,
        spread(
            rain.values(),
            map.width() as usize,
            [reach / 24.0, reach / 10.0].map(|radius| radius as usize),
            map.wraps(),
        ),
    );
    Box::new(move |cell| f64::from(rain[cell]) / FINE)
}

/// What the air remembers of the ground upwind. Heights run from 0 to 1.
#[derive(Default)]
struct Air {
    dryness: f64,
    /// The height that it has had to clear, which fades with distance.
    barrier: f64,
    /// The mean height of the last stretch.
    level: f64,
}

impl Air {
    /// Moves on over one cell, which has a height unless it is liquid, and returns the rain there.
    fn pass(&mut self, ground: Option<f64>, reach: f64) -> f64 {
        let height = ground.unwrap_or(0.0);
        self.dryness += (if ground.is_some() { 1.0 } else { 0.0 } - self.dryness) / reach;
        self.barrier = height.max(self.barrier * (1.0 - 1.0 / reach));
        self.level += (height - self.level) * (3.0 / reach).min(0.5);
        ground.map_or(0.0, |_| {
            0.6 - 1.5 * self.dryness + 4.0 * (height - self.level).max(0.0) - 6.0 * (self.barrier - height)
        })
    }
}
