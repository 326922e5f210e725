//! The blobs that make altitude and wetness.

use super::Converter;
use crate::hex::Shape;
use crate::preset::schema::{Decimal, FieldSettings, Percent, Ties, Whole};

/// Densities and sizes of blobs are in parts of this.
const PARTS: f64 = 10_000.0;
const MOST_DENSITY: i32 = 100_000;

impl Converter<'_> {
    /// The defaults are those that Xconq 7.5 runs with, which differ from its manual's.
    pub(super) fn fields(&mut self) {
        self.settings.altitude = self.field("alt", [1000, 30, 500]);
        self.settings.wetness = self.field("wet", [100, 100, 100]);
    }

    fn field(&self, prefix: &str, [density, size, height]: [i32; 3]) -> FieldSettings {
        let setting =
            |name: &str, default: i32, most: i32| self.global(&format!("{prefix}-{name}"), default).clamp(0, most);
        let mut field = FieldSettings {
            blob_density: Decimal(setting("blob-density", density, MOST_DENSITY).into()),
            blob_size: Decimal(setting("blob-size", size, 10_000).into()),
            blob_height: Decimal(setting("blob-height", height, 1_000_000).into()),
            smoothing: Whole(setting("smoothing", 2, 100)),
            ties: Ties::Highest,
            ..FieldSettings::default()
        };
        self.restate_blobs(&mut field);
        field
    }

    /// Blobs that are sparse or tiny leave many cells tied, and the extent of the ties decides the shares of terrain.
    /// So they are restated as what Xconq paints: fewer and smaller than its settings say.
    fn restate_blobs(&self, field: &mut FieldSettings) {
        let world = &self.settings.world;
        let width = f64::from(world.width.0);
        let height = f64::from(world.height.0);
        let cells = cells_in(world.shape, width, height);
        // Xconq reckons the area of a hexagon roughly.
        let reckoned = if world.shape == Shape::Hexagon { 0.75 * width * height } else { cells };
        let density = field.blob_density.0;
        let size = field.blob_size.0;
        let radius = (size * reckoned / PARTS / 3.0).sqrt().floor();
        let is_dense = density * size * cells >= PARTS * PARTS;
        if density == 0.0 || cells < 1.0 || is_dense && radius > 0.0 {
            return;
        }
        let count = (density * reckoned / PARTS).floor().max(1.0);
        if radius == 0.0 {
            // Xconq puts no blob on the rim, so the interior gets them all.
            let rim_columns = if world.shape == Shape::Hexagon { 2.0 } else { 0.0 };
            let interior = cells_in(world.shape, width - rim_columns, height - 2.0).max(1.0);
            field.blob_density.0 = in_parts(count, interior).min(MOST_DENSITY.into());
            // A blob of one cell is exactly its height. The size is rounded down, so that none is larger.
            field.blob_size.0 = (1000.0 * PARTS / cells).floor() / 1000.0;
            field.blob_variation = Some(Percent::NONE);
        } else {
            field.blob_density.0 = in_parts(count, cells).min(MOST_DENSITY.into());
            let area = painted_area(radius, field.smoothing.0.into());
            field.blob_size.0 = in_parts(area.clamp(1.0, cells), cells);
        }
    }
}

fn cells_in(shape: Shape, width: f64, height: f64) -> f64 {
    if shape == Shape::Hexagon { width * height - height * height / 4.0 } else { width * height }
}

/// Xconq's blob is a hexagon of whole radius that lacks two sides. Ours must lack as much once both are smoothed.
fn painted_area(radius: f64, smoothing: f64) -> f64 {
    let lacked = 2.0 * (radius + smoothing + 1.0) * radius / (radius + smoothing);
    3.0 * radius * (radius + 1.0) + 1.0 - lacked
}

/// `number` in parts of `cells`, to one decimal.
fn in_parts(number: f64, cells: f64) -> f64 {
    (10.0 * number * PARTS / cells).round() / 10.0
}
