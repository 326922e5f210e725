//! Weather: each terrain's usual range, blended with its neighbours' and varied by smooth noise.

use super::smooth::{self, NOISE_AMPLITUDE, Noise};
use crate::hex::{Direction, Grid};
use crate::preset::rules::{PerTerrain, Rules, WeatherRules};
use crate::preset::schema::Span;
use crate::random::Stream;
use crate::world::{WeatherLayers, World};

/// Values are held in parts of this until they are rounded.
const FINE: i32 = 256;
/// Passes of blurring that carry one terrain's weather over its neighbours.
const BLENDING: u32 = 2;
/// The latitude at which the preset's temperatures hold.
const TEMPERATE: f64 = 45.0;

pub(super) fn set_weather(world: &mut World, rules: &Rules, stream: Stream) {
    let Some(weather) = &rules.weather else { return };
    let map = rules.map;
    let noise = |name: &str| Noise::new(map, stream.named(name), weather.scale, 1);
    let bytes =
        |name: &str, ranges| rounded(world, &field(world, ranges, &noise(name)), |_| |_, fine| round(fine) as u8);
    let temperature = || {
        let per_kilometre = (weather.elevation_cooling * f64::from(FINE)) as i32;
        rounded(world, &field(world, &weather.temperature, &noise("temperature")), |row| {
            let from_latitude =
                ((latitude(world, weather, row).abs() - TEMPERATE) * weather.latitude_cooling * f64::from(FINE)) as i32;
            let elevations = world.elevation.row(row);
            move |col, fine| {
                round(fine - from_latitude - i32::from(elevations[col].max(0)) * per_kilometre / 1000) as i16
            }
        })
    };
    let ((temperature, wind_direction), (clouds, wind_force)) = super::join(
        map,
        || (temperature(), wind_directions(world, weather, &noise("wind direction"))),
        || (bytes("clouds", &weather.clouds), bytes("wind force", &weather.wind)),
    );
    world.weather = Some(WeatherLayers { temperature, clouds, wind_direction, wind_force });
}

/// A value within each cell's range, blurred so that it changes gradually between terrains.
fn field(world: &World, ranges: &PerTerrain<Span<i32>>, noise: &Noise) -> Grid<i32> {
    let raw = Grid::from_rows(world.map(), |row, values| {
        for ((value, &terrain), noise) in values.iter_mut().zip(world.terrain.row(row)).zip(noise.row(row)) {
            let Span(low, high) = ranges[terrain];
            *value = low * FINE + (high - low) * (noise + NOISE_AMPLITUDE) / (2 * NOISE_AMPLITUDE / FINE);
        }
    });
    smooth::blur(world.map(), raw, BLENDING)
}

/// The layer made from `fine` by the function that `for_row` gives for each row, from a column and its value.
fn rounded<T, F>(world: &World, fine: &Grid<i32>, for_row: impl Fn(i32) -> F + Sync) -> Grid<T>
where
    T: Clone + Default + Send,
    F: Fn(usize, i32) -> T,
{
    Grid::from_rows(world.map(), |row, values| {
        let (fine, convert) = (fine.row(row), for_row(row));
        world.map().span(row).map(|col| col as usize).for_each(|col| values[col] = convert(col, fine[col]));
    })
}

fn round(fine: i32) -> i32 {
    (fine + FINE / 2).div_euclid(FINE)
}

fn latitude(world: &World, weather: &WeatherRules, row: i32) -> f64 {
    let [top, bottom] = weather.latitude;
    top + (bottom - top) * f64::from(row) / f64::from(world.map().height() - 1)
}

/// Winds follow the belts of a planet like Earth, and veer with the noise by up to a third of a turn.
fn wind_directions(world: &World, weather: &WeatherRules, noise: &Noise) -> Grid<Direction> {
    Grid::from_rows(world.map(), |row, directions| {
        let latitude = latitude(world, weather, row);
        // From west to east between 30 and 60 degrees and the other way outside, turning through the belts' margins.
        let easterly = (((latitude.abs() - 45.0).abs() - 10.0) / 10.0).clamp(0.0, 1.0) * latitude.signum();
        let prevailing = ((7.0 + 3.0 * easterly) * f64::from(FINE)) as i32;
        let span = world.map().span(row);
        for (direction, noise) in
            directions.iter_mut().zip(noise.row(row)).take(span.end as usize).skip(span.start as usize)
        {
            *direction = Direction::NorthEast.turned(round(prevailing + noise * 2 * FINE / NOISE_AMPLITUDE) as usize);
        }
    })
}
