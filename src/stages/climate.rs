//! Latitude, the prevailing wind, and the temperature that terrain can depend on.

use multiversion::multiversion;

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

/// A number for each latitude.
pub(super) struct ByLatitude {
    map: Map,
    /// For each row as the map is drawn.
    numbers: Vec<i32>,
}

impl ByLatitude {
    pub fn new(map: Map, weather: &WeatherRules, number: impl Fn(f64) -> f64) -> Self {
        Self { map, numbers: (0..map.rows()).map(|row| number(latitude(map, weather, row)) as i32).collect() }
    }

    /// The numbers along a row of the grid, which with flat-topped hexes runs from north to south.
    pub fn along(&self, row: i32) -> Vec<i32> {
        if self.map.is_flat_topped() {
            self.numbers.clone()
        } else {
            vec![self.numbers[row as usize]; self.map.width() as usize]
        }
    }
}

/// How much colder it is than at sea level in the temperate latitude, in fine degrees.
pub(super) struct Cooling {
    from_latitude: ByLatitude,
    per_kilometre: i32,
}

impl Cooling {
    pub fn new(map: Map, weather: &WeatherRules) -> Self {
        let of_latitude = |latitude: f64| (latitude.abs() - TEMPERATE) * weather.latitude_cooling * f64::from(FINE);
        Self {
            from_latitude: ByLatitude::new(map, weather, of_latitude),
            per_kilometre: (weather.elevation_cooling * f64::from(FINE)) as i32,
        }
    }

    /// For each cell of a row, which has these `elevations`.
    pub fn along(&self, row: i32, elevations: &[i16]) -> Vec<i32> {
        let mut coolings = self.from_latitude.along(row);
        add_cooling_by_height(&mut coolings, elevations, self.per_kilometre);
        coolings
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_cooling_by_height(coolings: &mut [i32], elevations: &[i16], per_kilometre: i32) {
    for (cooling, &elevation) in coolings.iter_mut().zip(elevations) {
        *cooling += i32::from(elevation.max(0)) * per_kilometre / 1000;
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
    let cooling = Cooling::new(map, weather);
    let mut fine = Grid::from_rows(map, |row, values| {
        let levels = altitude.row(row).iter().zip(wetness.row(row));
        let elevations: Vec<i16> =
            levels.map(|(&altitude, &wetness)| rules.natural_elevation(altitude, wetness)).collect();
        noise.fill_row(row, 0..values.len(), values);
        for (value, cooling) in values.iter_mut().zip(cooling.along(row, &elevations)) {
            *value = weather.mean * FINE - cooling + *value * variation / NOISE_AMPLITUDE;
        }
    });
    if let Some(symmetry) = rules.symmetry {
        symmetry.blend(&mut fine);
    }
    Some(Grid::from_rows(map, |row, degrees| {
        map.span(row).for_each(|col| degrees[col as usize] = round(fine[Cell::new(col, row)]) as i16)
    }))
}
