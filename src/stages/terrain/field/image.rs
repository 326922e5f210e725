//! A picture, stretched over the world.

use super::fractal::Warp;
use super::slope::Slope;
use super::{Ingredient, Plane};
use crate::hex::{Cell, Grid, Map};
use crate::preset::schema::ImageSettings;
use crate::preset::{FieldImage, SeaLevelSource, WHITE};
use crate::random::Stream;
use crate::stages::blur::box_blur;

/// From black to white, the source rises by this much, which gives it a spread near 1.
const FULL_RISE: f64 = 3.0;
/// A second blur, this many times as wide, lets the land go on rising inland.
const BROADER: f64 = 4.0;
/// In cell widths. Even without blur, each cell takes the mean of the pixels that it covers.
const LEAST_BLUR: f64 = 0.35;
/// The swirls that fray an outline are this many times as wide as the outline wanders.
const SWIRL_WIDTH: f64 = 4.0;
const SWIRL_OCTAVES: u32 = 4;
/// The step from sea to land, as a share of black to white. It keeps dark lowlands from drowning in other sources.
const SHORE_STEP: f64 = 0.7;
/// A cell takes the whole step once this much more than half of it is land, so that cliffs keep their height.
const SHORE_MARGIN: f64 = 0.2;

pub(super) fn trace(plane: Plane, settings: &ImageSettings, image: &FieldImage, stream: Stream) -> Ingredient<'static> {
    let radius = plane.length(settings.blur);
    let wander = plane.length(settings.warp);
    let warp = Warp::new(plane, SWIRL_WIDTH * wander, wander, SWIRL_OCTAVES, stream);

    let mut shades = Raster::blurred(plane, &image.shades, image.width, radius);
    let broad = Raster::blurred(plane, &image.shades, image.width, BROADER * radius);
    for (narrow, broad) in shades.pixels.iter_mut().zip(broad.pixels) {
        // Three parts of the narrow blur to one of the broad.
        *narrow = (3 * *narrow + broad) / 4;
    }

    // Around the middle shade, a picture is its own step.
    let has_step = image.shore.level.source != SeaLevelSource::Middle;
    let has_slope = settings.slope == Some(true);
    let mut step = None;
    let mut slope = None;
    if has_step || has_slope {
        let mask: Vec<i32> = image.shore.is_land.iter().map(|&is_land| if is_land { WHITE } else { 0 }).collect();
        let land = Raster::blurred(plane, &mask, image.width, radius);
        if has_slope {
            slope = Some(Slope::new(plane.map, image, &land_cells(plane.map, &land, &warp), stream.named("valleys")));
        }
        if has_step {
            step = Some(land);
        }
    }

    let height_at = move |cell: Cell, point: [f64; 2]| {
        let mut height = shades.at(point) - 0.5;
        if let Some(land) = &step {
            height += SHORE_STEP / 2.0 * ((land.at(point) - 0.5) / SHORE_MARGIN).clamp(-1.0, 1.0);
        }
        if let Some(slope) = &slope {
            height += slope.rise * f64::from(slope.distances[cell]);
        }
        FULL_RISE * height
    };
    warp.into_source(height_at)
}

/// The cells that are mostly land.
fn land_cells(map: Map, land: &Raster, warp: &Warp) -> Grid<bool> {
    let mut is_land = Grid::filled(map, false);
    is_land.update_tiles(map, |cells, band| {
        for (&cell, point) in cells.iter().zip(warp.positions(cells)) {
            band[cell] = land.at(point) >= 0.5;
        }
    });
    is_land
}

/// Pixels that cover the plane.
struct Raster {
    pixels: Vec<i32>,
    width: usize,
    height: usize,
    /// Across and down.
    pixels_per_cell: [f64; 2],
    wraps: bool,
}

impl Raster {
    /// `radius` is in cell widths.
    fn blurred(plane: Plane, pixels: &[i32], width: usize, radius: f64) -> Self {
        let height = pixels.len() / width;
        let wraps = plane.map.wraps();
        let pixels_per_cell = [width as f64 / plane.width, height as f64 / plane.height];
        let radii = pixels_per_cell.map(|pixels| (pixels * radius.max(LEAST_BLUR)) as usize);
        Self { pixels: box_blur(pixels, width, radii, wraps), width, height, pixels_per_cell, wraps }
    }

    /// The shade at a point of the plane, from 0 to 1, by bilinear interpolation.
    #[inline]
    fn at(&self, point: [f64; 2]) -> f64 {
        let x = point[0] * self.pixels_per_cell[0] - 0.5;
        let y = point[1] * self.pixels_per_cell[1] - 0.5;
        let top = y.floor();
        let upper = self.along_row(x, top);
        let lower = self.along_row(x, top + 1.0);
        (upper + (lower - upper) * (y - top)) / f64::from(WHITE)
    }

    #[inline]
    fn along_row(&self, x: f64, y: f64) -> f64 {
        let left = x.floor();
        let west = self.pixel(left, y);
        west + (self.pixel(left + 1.0, y) - west) * (x - left)
    }

    /// Beyond the picture, its last pixels go on, unless it wraps.
    #[inline]
    fn pixel(&self, x: f64, y: f64) -> f64 {
        let x = if self.wraps {
            (x as isize).rem_euclid(self.width as isize) as usize
        } else {
            (x as usize).min(self.width - 1)
        };
        f64::from(self.pixels[(y as usize).min(self.height - 1) * self.width + x])
    }
}
