//! Weather: each terrain's usual range, blended with its neighbours' and varied by smooth noise.

use multiversion::multiversion;

use super::blur::hex_blur;
use super::climate::{self, ByLatitude, Cooling, FINE, round};
use super::noise::{NOISE_AMPLITUDE, Noise};
use crate::hex::{Grid, Map};
use crate::parallel;
use crate::preset::rules::{PerTerrain, WeatherRules};
use crate::preset::schema::Span;
use crate::random::Stream;
use crate::world::Land;
use crate::world::layers::{CLOUDS, LayerGrid, TEMPERATURE, WIND_DIRECTION, WIND_FORCE};

/// Passes of blurring that carry one terrain's weather over its neighbours.
const BLENDING: u32 = 2;
/// Where a west wind blows to, in sixths of a turn from the north-east. A whole turn is added, to keep sums positive.
const TOWARD_THE_EAST: f64 = 7.0;
const HALF_A_TURN: f64 = 3.0;
/// The most that a wind veers from the prevailing one, in sixths of a turn.
const VEERING: f64 = 2.0;
/// The sides of a flat-topped hex lie this much further clockwise.
/// Its winds veer that much less, so that none turns back.
const FLAT_TOP_SHIFT: f64 = 0.5;

/// The layers of weather. Where terrain depends on temperature, the terrain stage has made that one already.
pub(super) fn make_weather(
    land: Land<'_>,
    elevation: &Grid<i16>,
    rules: &WeatherRules,
    stream: Stream,
) -> Vec<(&'static str, LayerGrid)> {
    let noise = |name: &str| Noise::new(land.map, stream.named(name), rules.scale, 1);
    let (first, second) = parallel::join(
        land.map.area(),
        || {
            let mut layers = vec![(WIND_DIRECTION, wind_directions(land.map, rules, &noise("wind direction")))];
            if !land.rules.zones.has_climate() {
                layers.push((TEMPERATURE, temperatures(land, elevation, rules, &noise("temperature"))));
            }
            layers
        },
        || {
            let clouds = whole_numbers(land, &rules.clouds, &noise("clouds"));
            [(CLOUDS, clouds), (WIND_FORCE, whole_numbers(land, &rules.wind, &noise("wind force")))]
        },
    );
    first.into_iter().chain(second).collect()
}

/// A value within each cell's range, in [fine](FINE) units, blurred so that it changes gradually between terrains.
fn within_ranges(land: Land<'_>, ranges: &PerTerrain<Span<i32>>, noise: &Noise) -> Grid<i32> {
    const NOISE_PER_FINE_UNIT: u32 = (2 * NOISE_AMPLITUDE / FINE) as u32;
    let lows_and_widths = ranges.map(|&Span(low, high)| (low * FINE, high.abs_diff(low))).table();
    let unblended = Grid::from_rows(land.map, |row, values| {
        let cols = land.map.columns_of(row);
        noise.fill_row(row, cols.clone(), values);
        for (value, terrain) in values[cols.clone()].iter_mut().zip(&land.terrain.row(row)[cols]) {
            let (low, width) = lows_and_widths[terrain.index()];
            *value = low + (width * (*value + NOISE_AMPLITUDE) as u32 / NOISE_PER_FINE_UNIT) as i32;
        }
    });
    hex_blur(land.map, unblended, BLENDING)
}

fn whole_numbers(land: Land<'_>, ranges: &PerTerrain<Span<i32>>, noise: &Noise) -> LayerGrid {
    let fine = within_ranges(land, ranges, noise);
    LayerGrid::U8(Grid::from_rows(land.map, |row, values| {
        let cols = land.map.columns_of(row);
        for (value, &fine) in values[cols.clone()].iter_mut().zip(&fine.row(row)[cols]) {
            *value = round(fine) as u8;
        }
    }))
}

fn temperatures(land: Land<'_>, elevation: &Grid<i16>, rules: &WeatherRules, noise: &Noise) -> LayerGrid {
    let at_sea_level = within_ranges(land, &rules.temperature, noise);
    let cooling = Cooling::new(land.map, rules);
    LayerGrid::I16(Grid::from_rows(land.map, |row, degrees| {
        let cols = land.map.columns_of(row);
        let coolings = cooling.along(row, elevation.row(row));
        let fine = at_sea_level.row(row)[cols.clone()].iter().zip(&coolings[cols.clone()]);
        for (degrees, (fine, cooling)) in degrees[cols].iter_mut().zip(fine) {
            *degrees = round(fine - cooling) as i16;
        }
    }))
}

/// Winds veer from the prevailing one with the noise. The layer holds the [number](Map::side_number) of a side.
fn wind_directions(map: Map, rules: &WeatherRules, noise: &Noise) -> LayerGrid {
    let shift = if map.is_flat_topped() { FLAT_TOP_SHIFT } else { 0.0 };
    let veering = ((VEERING - shift) * f64::from(FINE)) as i32;
    let prevailing = ByLatitude::new(map, rules, |latitude| {
        // Between the belts the wind turns toward the equator, which is the other way round in the south.
        let turn = climate::easterliness(rules, latitude) * latitude.signum();
        (TOWARD_THE_EAST - shift + HALF_A_TURN * turn) * f64::from(FINE)
    });
    LayerGrid::U8(Grid::from_rows(map, |row, directions| {
        let cols = map.columns_of(row);
        let mut noises = vec![0; directions.len()];
        noise.fill_row(row, cols.clone(), &mut noises);
        veer(&mut directions[cols.clone()], &prevailing.along(row)[cols.clone()], &noises[cols], veering);
    }))
}

#[multiversion(targets("x86_64+avx2"))]
fn veer(directions: &mut [u8], prevailing: &[i32], noises: &[i32], veering: i32) {
    for ((direction, prevailing), noise) in directions.iter_mut().zip(prevailing).zip(noises) {
        *direction = round(prevailing + noise * veering / NOISE_AMPLITUDE) as u8 % 6;
    }
}
