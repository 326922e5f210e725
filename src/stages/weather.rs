//! Weather: each terrain's usual range, blended with its neighbours' and varied by smooth noise.

use super::climate::{self, FINE, round};
use super::smooth::{self, NOISE_AMPLITUDE, Noise};
use crate::hex::{Direction, Grid};
use crate::preset::rules::{PerTerrain, Rules, WeatherRules};
use crate::preset::schema::Span;
use crate::random::Stream;
use crate::world::{WeatherLayers, World};

/// Passes of blurring that carry one terrain's weather over its neighbours.
const BLENDING: u32 = 2;

pub(super) fn set_weather(world: &mut World, rules: &Rules, stream: Stream) {
    let Some(weather) = &rules.weather else { return };
    let map = rules.map;
    let noise = |name: &str| Noise::new(map, stream.named(name), weather.scale, 1);
    let bytes =
        |name: &str, ranges| rounded(world, &field(world, ranges, &noise(name)), |_| |_, fine| round(fine) as u8);
    let temperature = || {
        climate::temperatures(world).unwrap_or_else(|| {
            rounded(world, &field(world, &weather.temperature, &noise("temperature")), |row| {
                let (cooling, elevations) = (climate::cooling(map, weather, row), world.elevation.row(row));
                move |col, fine| round(fine - cooling(elevations[col])) as i16
            })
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

/// Winds veer from the prevailing one with the noise, by up to a third of a turn.
fn wind_directions(world: &World, weather: &WeatherRules, noise: &Noise) -> Grid<Direction> {
    Grid::from_rows(world.map(), |row, directions| {
        let latitude = climate::latitude(world.map(), weather, row);
        let easterly = climate::easterliness(weather, latitude) * latitude.signum();
        let prevailing = ((7.0 + 3.0 * easterly) * f64::from(FINE)) as i32;
        let span = world.map().span(row);
        for (direction, noise) in
            directions.iter_mut().zip(noise.row(row)).take(span.end as usize).skip(span.start as usize)
        {
            *direction = Direction::NorthEast.turned(round(prevailing + noise * 2 * FINE / NOISE_AMPLITUDE) as usize);
        }
    })
}
