//! The two fields, each a weighted mix of sources, as the percentile of each cell.
//!
//! Sources use only arithmetic that is exact or correctly rounded, so they are the same on every platform.

mod blobs;
mod falloff;
mod fractal;
mod percentiles;
mod plane;
mod rain;
mod sketch;
mod slope;

use plane::Plane;

use crate::hex::{Cell, Grid};
use crate::preset::Sketch;
use crate::preset::rules::{Level, Rules};
use crate::preset::schema::{FieldSettings, Ties, Weight};
use crate::random::Stream;
use crate::stages::smooth::{self, Noise};
use crate::{Preset, parallel};

/// The spread that values are scaled to. It leaves room for extremes, and for summing seven in an `i32`.
const TYPICAL_VALUE: f64 = (1 << 22) as f64;
const LARGEST_VALUE: f64 = (1 << 27) as f64;

/// A value for each cell, with a mean near 0 and a spread near 1.
type Source<'a> = Box<dyn Fn(Cell) -> f64 + Sync + 'a>;

/// Altitude, and wetness.
pub(super) fn make_both(preset: &Preset, stream: Stream) -> (Grid<Level>, Grid<Level>) {
    let (settings, rules) = (preset.settings(), preset.rules());
    let plane = Plane::new(rules.map, settings.world.scale.map(|scale| scale.0));
    let field = |settings, name, sketch| Field { rules, plane, settings, sketch, stream: stream.named(name) };
    let altitude = field(&settings.altitude, "altitude", rules.sketches[0].as_ref());
    let wetness = field(&settings.wetness, "wetness", rules.sketches[1].as_ref());
    if let Some((rain, weather)) = settings.wetness.rain.as_ref().zip(rules.weather.as_ref()) {
        let altitude = altitude.levels(None);
        let rainfall = rain::rainfall(rules, &altitude, plane, rain, weather);
        (altitude, wetness.levels(Some((rain.weight, rainfall))))
    } else {
        parallel::join(rules.map.area(), || altitude.levels(None), || wetness.levels(None))
    }
}

struct Field<'a> {
    rules: &'a Rules,
    plane: Plane,
    settings: &'a FieldSettings,
    sketch: Option<&'a Sketch>,
    stream: Stream,
}

impl<'a> Field<'a> {
    fn levels(&self, rain: Option<(Weight, Source<'a>)>) -> Grid<Level> {
        let (map, settings) = (self.rules.map, self.settings);
        let tie_breaker =
            || Noise::new(map, self.stream.named("ties"), (map.width().max(map.height()) as u32 / 3).max(4), 2);
        let mut values = match self.mix(rain) {
            Some(mix) => smooth::blur(map, mix, settings.smoothing.unsigned()),
            // On a flat field every cell ties, so the second field alone orders them.
            None if settings.ties == Ties::Smooth => {
                let noise = tie_breaker();
                Grid::from_rows(map, |row, values| {
                    values.iter_mut().zip(noise.row(row)).for_each(|(value, noise)| *value = noise)
                })
            }
            None => Grid::filled(map, 0),
        };
        self.rules.symmetry.inspect(|symmetry| symmetry.blend(&mut values));
        let mut levels = percentiles::rank(self.rules, &values, settings.ties, tie_breaker);
        self.rules.symmetry.inspect(|symmetry| symmetry.copy(&mut levels));
        levels
    }

    /// The weighted sum of the sources, or `None` if they leave the field flat.
    fn mix(&self, rain: Option<(Weight, Source<'a>)>) -> Option<Grid<i32>> {
        let Self { rules, plane, settings, stream, .. } = *self;
        let blobs = blobs::pile_up(plane, settings, stream);
        let sources = [
            settings.noise.as_ref().map(|noise| (noise.weight, fractal::hills(plane, noise, stream.named("noise")))),
            settings
                .ridges
                .as_ref()
                .map(|ridges| (ridges.weight, fractal::ridges(plane, ridges, stream.named("ridges")))),
            settings
                .falloff
                .as_ref()
                .map(|falloff| (falloff.weight, falloff::falloff(plane, falloff, stream.named("falloff")))),
            settings
                .image
                .as_ref()
                .zip(self.sketch)
                .map(|(image, sketch)| (image.weight, sketch::trace(plane, image, sketch, stream.named("image")))),
            settings
                .belts
                .as_ref()
                .zip(rules.weather.as_ref())
                .map(|(belts, weather)| (belts.weight, rain::belts(plane, weather))),
            rain,
        ];
        let sources: Vec<_> = sources.into_iter().flatten().filter(|(weight, _)| weight.0 > 0.0).collect();
        if sources.is_empty() {
            return blobs;
        }
        let blob_weight = if blobs.is_some() { settings.blob_height.0 } else { 0.0 };
        let total = sources.iter().fold(blob_weight, |total, (weight, _)| total + weight.0);
        let mut field = blobs.unwrap_or_else(|| Grid::filled(rules.map, 0));
        field.update_rows(|row, values| {
            for col in rules.map.span(row) {
                let from_blobs = blob_weight * f64::from(values[col as usize]);
                let sum = sources.iter().fold(from_blobs, |sum, (weight, source)| {
                    sum + weight.0 * TYPICAL_VALUE * source(Cell::new(col, row))
                });
                values[col as usize] = (sum / total).clamp(-LARGEST_VALUE, LARGEST_VALUE) as i32;
            }
        });
        Some(field)
    }
}
