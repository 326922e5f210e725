//! Wetness from climate: what the wind brings from the sea, and the belts of latitude.

use super::{Ingredient, Plane, cell_by_cell};
use crate::hex::{Grid, Map, Shape};
use crate::preset::rules::{Level, Rules, WeatherRules};
use crate::preset::schema::{BeltSettings, Decimal, Extent, RainSettings};
use crate::random::Stream;
use crate::stages::blur::box_blur;
use crate::stages::climate::{easterliness, latitude};
use crate::stages::noise::{NOISE_AMPLITUDE, Noise};

/// How wet each tenth degree of latitude is, from the equator to a pole.
const BELTS: [f64; 10] = [1.8, 1.0, -1.2, -1.4, 0.1, 0.9, 0.8, 0.0, -0.7, -1.0];
const DEGREES_PER_BELT: f64 = 10.0;
/// The length of the waves in which the belts wander north and south.
const BELT_WAVE: Extent = Decimal(14.0);
const BELT_OCTAVES: u32 = 2;

/// Rainfall is held in parts of this.
const FINE: f64 = 4096.0;
/// In cell widths.
const SHORTEST_REACH: f64 = 2.0;
/// The rain is blurred over the reach divided by these, across and down.
/// Each row has its own air, which leaves streaks.
const BLUR_DIVISORS: [f64; 2] = [24.0, 10.0];
/// The rain on level ground, from air that is fresh off the sea.
const COASTAL_RAIN: f64 = 0.6;
/// How much less falls far from the sea. More makes the hearts of continents drier.
const INLAND_DRYING: f64 = 1.5;
/// How much more falls where the air is forced up. More makes windward slopes wetter.
const UPLIFT_RAIN: f64 = 4.0;
/// How much less falls behind higher ground. More makes deserts of the lee.
const SHADOW_DRYING: f64 = 6.0;
/// The air gets used to a new height this many times as fast as it dries, but by at most half of the way in one cell.
const SETTLING_SPEED: f64 = 3.0;
const FASTEST_SETTLING: f64 = 0.5;

pub(super) fn belts<'a>(
    plane: Plane,
    settings: &BeltSettings,
    weather: &'a WeatherRules,
    stream: Stream,
) -> Ingredient<'a> {
    let wavelength = plane.length(BELT_WAVE).max(SHORTEST_REACH) as u32;
    let waves = (settings.warp.0 > 0.0).then(|| Noise::new(plane.map, stream, wavelength, BELT_OCTAVES));
    let degrees_per_unit = settings.warp.0 / f64::from(NOISE_AMPLITUDE);
    cell_by_cell(move |cell| {
        let shift = waves.as_ref().map_or(0.0, |waves| f64::from(waves.at(cell)) * degrees_per_unit);
        let position = (latitude(plane.map, weather, plane.map.turn(cell).row) + shift).abs() / DEGREES_PER_BELT;
        let below = (position as usize).min(BELTS.len() - 2);
        BELTS[below] + (BELTS[below + 1] - BELTS[below]) * (position - below as f64)
    })
}

/// Orographic rain: air takes up water over the sea, drops it where the land rises, and is dry behind the heights.
pub(super) fn rainfall(
    rules: &Rules,
    altitude: &Grid<Level>,
    plane: Plane,
    settings: &RainSettings,
    weather: &WeatherRules,
) -> Ingredient<'static> {
    let map = plane.map;
    let reach = plane.length(settings.reach).max(SHORTEST_REACH);
    let highest = rules.terrains.values().map(|terrain| *terrain.elevation.end()).max().unwrap_or(1);
    let summit = f64::from(highest.max(1));
    // The wind blows along the rows as they are drawn.
    let as_drawn = Map::new(map.columns(), map.rows(), Shape::Rectangle);
    let rain = Grid::from_rows(as_drawn, |row, rain: &mut [i32]| {
        let first = map.drawn_row(row).take_while(Option::is_none).count();
        let mut ground: Vec<Option<f64>> =
            map.drawn_row(row).flatten().map(|cell| height_of_ground(rules, altitude[cell], summit)).collect();
        let rain = &mut rain[first..first + ground.len()];
        let share_from_east = easterliness(weather, latitude(map, weather, row));
        blow_along(&ground, rain.iter_mut(), 1.0 - share_from_east, reach, map.wraps());
        ground.reverse();
        blow_along(&ground, rain.iter_mut().rev(), share_from_east, reach, map.wraps());
    });
    let radii = BLUR_DIVISORS.map(|divisor| (reach / divisor) as usize);
    let rain = Grid::from_values(as_drawn, box_blur(rain.values(), map.columns() as usize, radii, map.wraps()));
    cell_by_cell(move |cell| f64::from(rain[map.turn(cell)]) / FINE)
}

/// From 0 to 1, or `None` for liquid. The square root lets hills matter beside mountains.
fn height_of_ground(rules: &Rules, altitude: Level, summit: f64) -> Option<f64> {
    // Wetness is not known yet, so the ground is taken to be the driest at its altitude.
    let terrain = rules.natural_terrain(altitude, 0);
    if terrain.liquid {
        return None;
    }
    Some((f64::from(terrain.ramp().elevation_at(altitude).max(0)) / summit).sqrt())
}

/// Adds the `rain` of a wind that blows over `ground`, from its first cell to its last, for a `share` of the time.
fn blow_along<'r>(
    ground: &[Option<f64>],
    rain: impl Iterator<Item = &'r mut i32>,
    share: f64,
    reach: f64,
    wraps: bool,
) {
    let mut air = Air::default();
    if wraps {
        // A lap beforehand brings the air over a cylinder's seam.
        for &height in ground {
            air.pass(height, reach);
        }
    }
    for (&height, rain) in ground.iter().zip(rain) {
        air.pass(height, reach);
        if let Some(height) = height {
            *rain += (share * FINE * air.rain_on(height)) as i32;
        }
    }
}

/// What the air remembers of the ground upwind, as exponential moving averages. Heights run from 0 to 1.
#[derive(Default)]
struct Air {
    /// From 0 over the open sea to 1 far inland.
    dryness: f64,
    /// The height that it has had to clear, which fades with distance.
    barrier: f64,
    /// The mean height of the last stretch.
    recent_height: f64,
}

impl Air {
    /// Moves on over one cell, which has a height unless it is liquid.
    fn pass(&mut self, ground: Option<f64>, reach: f64) {
        let height = ground.unwrap_or(0.0);
        let dryness_of_ground = if ground.is_some() { 1.0 } else { 0.0 };
        self.dryness += (dryness_of_ground - self.dryness) / reach;
        self.barrier = height.max(self.barrier * (1.0 - 1.0 / reach));
        self.recent_height += (height - self.recent_height) * (SETTLING_SPEED / reach).min(FASTEST_SETTLING);
    }

    fn rain_on(&self, height: f64) -> f64 {
        let uplift = (height - self.recent_height).max(0.0);
        let shadow = self.barrier - height;
        COASTAL_RAIN - INLAND_DRYING * self.dryness + UPLIFT_RAIN * uplift - SHADOW_DRYING * shadow
    }
}
