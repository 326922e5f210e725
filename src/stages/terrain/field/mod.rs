//! The two fields, each a weighted mix of sources, as the percentile of each cell.
//!
//! Sources use only arithmetic that is exact or correctly rounded, so they are the same on every platform.

mod blobs;
mod centers;
mod erosion;
mod falloff;
mod fractal;
mod image;
mod percentiles;
mod plane;
mod plates;
mod rain;
mod slope;

use plane::Plane;

use crate::hex::{Cell, Grid};
use crate::preset::FieldImage;
use crate::preset::rules::{LEVELS, Level, Rules};
use crate::preset::schema::{FieldSettings, Ties, Weight};
use crate::random::Stream;
use crate::stages::blur::hex_blur;
use crate::stages::noise::Noise;
use crate::{Preset, parallel};

/// The spread that values are scaled to. It leaves room for extremes, and for summing seven in an `i32`.
const TYPICAL_VALUE: f64 = (1 << 22) as f64;
const LARGEST_VALUE: f64 = (1 << 27) as f64;
/// How many waves of the field that breaks ties cross the world. Few, so that a plain is cut into large patches.
const TIE_WAVES: u32 = 3;
/// In cell widths.
const SHORTEST_TIE_WAVE: u32 = 4;
const TIE_OCTAVES: u32 = 2;

/// A value for each of some cells that lie close together, with a mean near 0 and a spread near 1.
type Ingredient<'a> = Box<dyn Fn(&[Cell]) -> Vec<f64> + Sync + 'a>;

/// A source that gains nothing from seeing many cells at once.
fn cell_by_cell<'a>(value: impl Fn(Cell) -> f64 + Sync + 'a) -> Ingredient<'a> {
    Box::new(move |cells| cells.iter().map(|&cell| value(cell)).collect())
}

/// The nearest whole number to a value in range. Unlike a cast, it suits vector instructions.
#[inline(always)]
fn rounded(value: f64) -> i32 {
    // Adding this leaves a whole number in the low bits of the sum.
    const SHIFT: f64 = (3_u64 << 51) as f64;
    (value + SHIFT).to_bits() as i32
}

/// Altitude, and wetness.
pub(super) fn make_both(preset: &Preset, stream: Stream) -> (Grid<Level>, Grid<Level>) {
    let settings = preset.settings();
    let rules = preset.rules();
    let plane = Plane::new(rules.map, settings.world.scale.map(|scale| scale.0));
    let [altitude_image, wetness_image] = rules.images.each_ref().map(Option::as_ref);
    let altitude = FieldRecipe {
        rules,
        plane,
        settings: &settings.altitude,
        image: altitude_image,
        stream: stream.named("altitude"),
    };
    let wetness = FieldRecipe {
        rules,
        plane,
        settings: &settings.wetness,
        image: wetness_image,
        stream: stream.named("wetness"),
    };
    if let Some(rain) = &settings.wetness.rain
        && let Some(weather) = &rules.weather
    {
        // Rain follows from the land, so it has to wait for it.
        let altitude = altitude.levels(None);
        let rainfall = rain::rainfall(rules, &altitude, plane, rain, weather);
        (altitude, wetness.levels(Some((rain.weight, rainfall))))
    } else {
        parallel::join(rules.map.area(), || altitude.levels(None), || wetness.levels(None))
    }
}

/// The share of the world that lies below the lowest land.
fn sea_share(rules: &Rules) -> f64 {
    let liquid_levels = (0..LEVELS).take_while(|&altitude| rules.natural_terrain(altitude, 0).liquid);
    liquid_levels.count() as f64 / f64::from(LEVELS)
}

struct FieldRecipe<'a> {
    rules: &'a Rules,
    plane: Plane,
    settings: &'a FieldSettings,
    image: Option<&'a FieldImage>,
    stream: Stream,
}

impl<'a> FieldRecipe<'a> {
    fn levels(&self, rain: Option<(Weight, Ingredient<'a>)>) -> Grid<Level> {
        let map = self.rules.map;
        let mut values = match self.mix(rain) {
            Some(mix) => hex_blur(map, mix, self.settings.smoothing.unsigned()),
            // On a flat field every cell ties, so the second field alone orders them.
            None if self.settings.ties == Ties::Smooth => {
                let noise = self.tie_breaker();
                Grid::from_rows(map, |row, values| noise.fill_row(row, 0..values.len(), values))
            }
            None => Grid::filled(map, 0),
        };
        if let Some(symmetry) = self.rules.symmetry {
            symmetry.blend(&mut values);
        }
        if let Some(erosion) = self.settings.erosion.as_ref().filter(|erosion| erosion.strength.is_some()) {
            values = erosion::erode(self.plane, values, sea_share(self.rules), erosion);
            // Water chooses between equal ways down without regard to symmetry.
            if let Some(symmetry) = self.rules.symmetry {
                symmetry.blend(&mut values);
            }
        }
        let mut levels = percentiles::rank(self.rules, &values, self.settings.ties, || self.tie_breaker());
        if let Some(symmetry) = self.rules.symmetry {
            symmetry.copy(&mut levels);
        }
        levels
    }

    /// The smooth second field that orders cells of equal value.
    fn tie_breaker(&self) -> Noise {
        let map = self.rules.map;
        let wavelength = (map.width().max(map.height()) as u32 / TIE_WAVES).max(SHORTEST_TIE_WAVE);
        Noise::new(map, self.stream.named("ties"), wavelength, TIE_OCTAVES)
    }

    /// The weighted mean of the blobs and the sources, or `None` if they leave the field flat.
    fn mix(&self, rain: Option<(Weight, Ingredient<'a>)>) -> Option<Grid<i32>> {
        let map = self.rules.map;
        let blobs = blobs::pile_up(self.plane, self.settings, self.stream);
        let mut sources = self.sources();
        sources.extend(rain);
        sources.retain(|(weight, _)| weight.0 > 0.0);
        if sources.is_empty() {
            return blobs;
        }
        let blob_weight = if blobs.is_some() { self.settings.blob_height.0 } else { 0.0 };
        let total_weight = sources.iter().fold(blob_weight, |total, (weight, _)| total + weight.0);
        let mut field = blobs.unwrap_or_else(|| Grid::filled(map, 0));
        field.update_tiles(map, |cells, band| {
            let mut sums: Vec<f64> = cells.iter().map(|&cell| blob_weight * f64::from(band[cell])).collect();
            for (weight, source) in &sources {
                for (sum, value) in sums.iter_mut().zip(source(cells)) {
                    *sum += weight.0 * TYPICAL_VALUE * value;
                }
            }
            for (&cell, sum) in cells.iter().zip(sums) {
                band[cell] = (sum / total_weight).clamp(-LARGEST_VALUE, LARGEST_VALUE) as i32;
            }
        });
        Some(field)
    }

    /// All but the blobs and the rain. Their order is that of the sum, so it decides how that is rounded.
    fn sources(&self) -> Vec<(Weight, Ingredient<'a>)> {
        let Self { rules, plane, settings, stream, .. } = *self;
        let mut sources: Vec<(Weight, Ingredient<'a>)> = Vec::new();
        if let Some(noise) = &settings.noise {
            sources.push((noise.weight, fractal::hills(plane, noise, stream.named("noise"))));
        }
        if let Some(ridges) = &settings.ridges {
            sources.push((ridges.weight, fractal::ridges(plane, ridges, stream.named("ridges"))));
        }
        if let Some(falloff) = &settings.falloff {
            sources.push((falloff.weight, falloff::falloff(plane, falloff, stream.named("falloff"))));
        }
        if let Some(keys) = &settings.plates {
            sources.push((keys.weight, plates::plates(plane, keys, 1.0 - sea_share(rules), stream.named("plates"))));
        }
        if let Some(keys) = &settings.image
            && let Some(image) = self.image
        {
            sources.push((keys.weight, image::trace(plane, keys, image, stream.named("image"))));
        }
        if let Some(belts) = &settings.belts
            && let Some(weather) = &rules.weather
        {
            sources.push((belts.weight, rain::belts(plane, belts, weather, stream.named("belts"))));
        }
        sources
    }
}
