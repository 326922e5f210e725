//! The weather stays within what the preset's ranges allow.

use super::Faults;
use super::reference::{Reference, height_of};
use crate::hex::{Cell, Direction, Grid, with_image};
use crate::preset::rules::{PerTerrain, WeatherRules};
use crate::preset::schema::{Span, WindFrom};
use crate::{Stage, World};

/// A terrain's weather carries this many cells.
const BLENDING_REACH: usize = 2;
/// The latitude at which the preset's temperatures hold.
const TEMPERATE: f64 = 45.0;
/// Temperatures are whole degrees, and the sums behind them are rounded too.
const ROUNDING: f64 = 1.0;

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    let Some(rules) = &world.rules().weather else { return };
    // Terrain that a program changed after the weather was made has not been followed by it.
    if world.is_hand_edited && world.changes.iter().any(|change| change.stage >= Stage::Weather) {
        return;
    }
    let reference = Reference::of(world);
    let has_climate = world.rules().terrains.values().any(|terrain| terrain.temperature != (i32::MIN..i32::MAX));
    let clouds = ranges_nearby(world, &rules.clouds);
    let winds = ranges_nearby(world, &rules.wind);
    let at_sea_level = ranges_nearby(world, &rules.temperature);
    for tile in world.tiles() {
        let Some(weather) = tile.weather() else { continue };
        let cell = tile.cell();
        faults.require(clouds[cell].holds(weather.clouds.into()), cell, "the clouds are outside their terrain's range");
        faults.require(winds[cell].holds(weather.wind_force.into()), cell, "a wind is outside its terrain's range");
        let is_contrary = contrary_winds(world, rules, cell).contains(&weather.wind_direction);
        faults.require(!is_contrary, cell, "a wind blows against the prevailing one");

        let (low, high) = if has_climate {
            let usual = f64::from(rules.mean) - climate_cooling(world, &reference, rules, cell);
            (usual - rules.variation, usual + rules.variation)
        } else {
            let cooling = cooling(world, rules, cell, tile.elevation().into());
            (f64::from(at_sea_level[cell].low) - cooling, f64::from(at_sea_level[cell].high) - cooling)
        };
        let fits = (low - ROUNDING..=high + ROUNDING).contains(&weather.temperature.into());
        faults.require(fits, cell, "a temperature does not fit its latitude and elevation");
    }
}

#[derive(Clone, Copy, Default)]
struct Bounds {
    low: i16,
    high: i16,
}

impl Bounds {
    fn holds(self, value: i16) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// For each cell, the least and the most that any terrain within reach allows.
fn ranges_nearby(world: &World, ranges: &PerTerrain<Span<i32>>) -> Grid<Bounds> {
    let map = world.map();
    let mut bounds = Grid::filled(map, Bounds::default());
    for cell in map.cells() {
        let Span(low, high) = ranges[world.terrain[cell]];
        bounds[cell] = Bounds { low: low as i16, high: high as i16 };
    }
    for _ in 0..BLENDING_REACH {
        let before = bounds.clone();
        for cell in map.cells() {
            let own = &mut bounds[cell];
            for next in map.around(cell).into_iter().filter(|&next| map.contains(next)) {
                own.low = own.low.min(before[next].low);
                own.high = own.high.max(before[next].high);
            }
        }
    }
    bounds
}

fn latitude(world: &World, rules: &WeatherRules, cell: Cell) -> f64 {
    let [top, bottom] = rules.latitude;
    let southward = f64::from(world.map().turn(cell).row) / f64::from(world.map().rows() - 1);
    top * (1.0 - southward) + bottom * southward
}

/// How many degrees colder `cell` is than the temperate latitude at sea level.
fn cooling(world: &World, rules: &WeatherRules, cell: Cell, elevation: i32) -> f64 {
    let toward_the_pole = latitude(world, rules, cell).abs() - TEMPERATE;
    let kilometres = f64::from(elevation.max(0)) / 1000.0;
    toward_the_pole * rules.latitude_cooling + kilometres * rules.elevation_cooling
}

/// Climate comes before terrain, so it goes by the height that the land has at the mean temperature.
fn climate_cooling(world: &World, reference: &Reference<'_>, rules: &WeatherRules, cell: Cell) -> f64 {
    let elevation = height_of(reference.temperate_terrain_at(cell), world.altitude[cell]);
    let images: Vec<Cell> = with_image(world.rules().symmetry, cell).collect();
    let total: f64 = images.iter().map(|&image| cooling(world, rules, image, elevation)).sum();
    total / images.len() as f64
}

/// Where no wind blows to, however far it veers. Between two belts it may blow anywhere.
fn contrary_winds(world: &World, rules: &WeatherRules, cell: Cell) -> &'static [Direction] {
    use Direction::{East, NorthEast, NorthWest, SouthEast, SouthWest, West};
    // With flat tops, the north of the grid is drawn as the west.
    let (westward, eastward): (&[_], &[_]) = if world.map().is_flat_topped() {
        (&[NorthWest, NorthEast], &[SouthWest, SouthEast])
    } else {
        (&[West], &[East])
    };
    // By latitude: the westerlies, then the trade winds and the polar easterlies.
    match (rules.wind_from, latitude(world, rules, cell).abs()) {
        (WindFrom::West, _) | (WindFrom::Belts, 35.0..=55.0) => westward,
        (WindFrom::East, _) | (WindFrom::Belts, ..=25.0 | 65.0..) => eastward,
        (WindFrom::Belts, _) => &[],
    }
}
