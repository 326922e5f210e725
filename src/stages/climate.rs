//! Latitude, the prevailing wind, and the temperature that terrain can depend on.

use super::noise::{NOISE_AMPLITUDE, Noise};
use crate::hex::{Cell, Grid, Map};
use crate::preset::rules::{Level, Rules, WeatherRules};
use crate::preset::schema::WindFrom;
use crate::random::Stream;

/// Temperatures are held in parts of a degree until they are rounded.
pub(super) const FINE: i32 = 256;
/// The latitude at which the preset's temperatures hold.
const TEMPERATE: f64 = 45.0;
/// The wind comes from the west within this many degrees of that latitude.
const WESTERLIES: f64 = 10.0;
/// Over this many degrees more, it turns to come from the east.
const TURNING: f64 = 10.0;

/// The latitude of a `row` as the map is drawn.
pub(super) fn latitude(map: Map, weather: &WeatherRules, row: i32) -> f64 {
    let [top, bottom] = weather.latitude;
    top + (bottom - top) * f64::from(row) / f64::from(map.rows() - 1)
}

/// From 0 where the wind comes from the west to 1 where it comes from the east.
pub(super) fn easterliness(weather: &WeatherRules, latitude: f64) -> f64 {
    match weather.wind_from {
        WindFrom::West => 0.0,
        WindFrom::East => 1.0,
        WindFrom::Belts => {
            let beyond_the_belt = (latitude.abs() - TEMPERATE).abs() - WESTERLIES;
            (beyond_the_belt / TURNING).clamp(0.0, 1.0)
        }
    }
}

/// How much colder a cell at some elevation is than the temperate latitude at sea level, in fine degrees.
pub(super) fn cooling(map: Map, weather: &WeatherRules) -> impl Fn(Cell, i16) -> i32 + use<> {
    let of_row = |row| (latitude(map, weather, row).abs() - TEMPERATE) * weather.latitude_cooling * f64::from(FINE);
    let from_latitude: Vec<i32> = (0..map.rows()).map(|row| of_row(row) as i32).collect();
    let per_kilometre = (weather.elevation_cooling * f64::from(FINE)) as i32;
    move |cell, elevation| {
        from_latitude[map.turn(cell).row as usize] + i32::from(elevation.max(0)) * per_kilometre / 1000
    }
}

#[inline]
pub(super) fn round(fine: i32) -> i32 {
    (fine + FINE / 2) >> FINE.ilog2()
}

/// The temperature of each cell, if terrain depends on it. It is then the weather's too, so that the two agree.
pub(super) fn temperatures(
    rules: &Rules,
    altitude: &Grid<Level>,
    wetness: &Grid<Level>,
    stream: Stream,
) -> Option<Grid<i16>> {
    let map = rules.map;
    let weather = rules.weather.as_ref().filter(|_| rules.zones.has_climate())?;
    let noise = Noise::new(map, stream, weather.scale, 3);
    let variation = (weather.variation * f64::from(FINE)) as i32;
    let cooling = cooling(map, weather);
    let mut fine = Grid::from_rows(map, |row, values| {
        for (col, noise) in noise.row(row).enumerate() {
            let elevation = rules.natural_elevation(altitude.row(row)[col], wetness.row(row)[col]);
            let usual = weather.mean * FINE - cooling(Cell::new(col as i32, row), elevation);
            values[col] = usual + noise * variation / NOISE_AMPLITUDE;
        }
    });
    if let Some(symmetry) = rules.symmetry {
        symmetry.blend(&mut fine);
    }
    Some(Grid::from_rows(map, |row, degrees| {
        map.span(row).for_each(|col| degrees[col as usize] = round(fine[Cell::new(col, row)]) as i16)
    }))
}
