//! Elevation as a 16-bit greyscale PNG with square pixels.

use std::collections::HashSet;
use std::io::{self, Write};

use rayon::prelude::*;

use super::png::write_sealed;
use crate::hex::ROW_PITCH;
use crate::preset::SEA_LEVEL_KEYWORD;
use crate::{Cell, World};

/// The longer side is about this many pixels.
const USUAL_SIDE: i32 = 2048;
const MOST_PIXELS_PER_CELL: i32 = 16;

impl World {
    /// Writes the elevation as a 16-bit greyscale PNG. Black is the world's lowest cell, and white its highest.
    ///
    /// The file gives its sea level, so that a preset can take its land from it.
    pub fn write_heightmap(&self, out: impl Write) -> io::Result<()> {
        let heightmap = Heightmap::of(self);
        let Heightmap { scale, width, height, lowest, highest, .. } = heightmap;
        let pixels = heightmap.pixels();

        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder.set_compression(png::Compression::Fast);
        encoder.add_text_chunk(
            "Description".into(),
            format!("Black is {lowest} m and white is {highest} m. A cell is {scale} pixels wide."),
        )?;
        encoder.add_text_chunk(SEA_LEVEL_KEYWORD.into(), format!("{:.3}", heightmap.sea_level(&pixels)))?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()?;
        write_sealed(&bytes, out)
    }
}

/// A shade as PNG stores it, with the high byte first.
type Pixel = [u8; 2];

struct Heightmap<'w> {
    world: &'w World,
    /// The width of a cell, in pixels.
    scale: i32,
    width: usize,
    height: usize,
    /// The elevations of black and of white.
    lowest: i16,
    highest: i16,
}

impl<'w> Heightmap<'w> {
    fn of(world: &'w World) -> Self {
        let map = world.map();
        let scale = (USUAL_SIDE / map.width().max(map.height())).clamp(1, MOST_PIXELS_PER_CELL);
        Self {
            world,
            scale,
            width: (map.width() * scale) as usize,
            height: (f64::from(map.height() * scale) * ROW_PITCH).round() as usize,
            lowest: world.tiles().map(|tile| tile.elevation()).min().unwrap_or(0),
            highest: world.tiles().map(|tile| tile.elevation()).max().unwrap_or(0),
        }
    }

    /// Interpolated between the centres of the cells: along two rows, and then between them.
    fn pixels(&self) -> Vec<Pixel> {
        let mut pixels = vec![[0; 2]; self.width * self.height];
        pixels.par_chunks_mut(self.width).enumerate().for_each(|(y, line)| {
            let row = self.rows_down(y) - 0.5;
            let above = row.floor() as i32;
            for (x, pixel) in line.iter_mut().enumerate() {
                let across = (x as f64 + 0.5) / f64::from(self.scale);
                let shade = blend(self.along_row(across, above), self.along_row(across, above + 1), row);
                *pixel = ((shade * f64::from(u16::MAX)).round() as u16).to_be_bytes();
            }
        });
        pixels
    }

    /// How many rows of cells lie above the middle of a line of pixels.
    fn rows_down(&self, y: usize) -> f64 {
        (y as f64 + 0.5) * f64::from(self.world.map().height()) / self.height as f64
    }

    /// `across` is in cell widths from the left.
    fn along_row(&self, across: f64, row: i32) -> f64 {
        let row = row.clamp(0, self.world.map().height() - 1);
        let col = across - 0.5 - f64::from(row & 1) / 2.0;
        let west = col.floor() as i32;
        blend(self.shade(west, row), self.shade(west + 1, row), col)
    }

    /// From 0 to 1. One cell beyond a hexagon's outline, the ground drops to black.
    fn shade(&self, col: i32, row: i32) -> f64 {
        let map = self.world.map();
        let span = map.span(row);
        let nearest = if map.wraps() { col.rem_euclid(span.end) } else { col.clamp(span.start, span.end - 1) };
        if !map.wraps() && (nearest - col).abs() > 1 {
            return 0.0;
        }
        let above_lowest = f64::from(self.world.elevation[Cell::new(nearest, row)]) - f64::from(self.lowest);
        above_lowest / (f64::from(self.highest) - f64::from(self.lowest)).max(1.0)
    }

    /// The shade, in percent of white, that covers as much of the picture as the sea covers of the world.
    ///
    /// It lies a little above 0 m where the sea is flat, because interpolation lifts the water along every coast.
    fn sea_level(&self, pixels: &[Pixel]) -> f64 {
        let rules = self.world.rules();
        let mut histogram = vec![0_u64; 1 << u16::BITS];
        for (y, line) in pixels.chunks(self.width).enumerate() {
            let cols = rules.counted_span(self.rows_down(y) as i32);
            for &pixel in &line[(cols.start * self.scale) as usize..(cols.end * self.scale) as usize] {
                histogram[usize::from(u16::from_be_bytes(pixel))] += 1;
            }
        }
        let sea_pixels = self.sea_share() * histogram.iter().sum::<u64>() as f64;
        let mut level = 0;
        let mut covered = histogram[0];
        while (covered as f64) < sea_pixels {
            level += 1;
            covered += histogram[level];
        }
        100.0 * level as f64 / f64::from(u16::MAX)
    }

    /// Lakes that rivers made do not count: they lie above the sea, and rivers will make them again.
    fn sea_share(&self) -> f64 {
        let changed: HashSet<Cell> = self.world.changes().iter().map(|change| change.at).collect();
        let mut sea = 0_u32;
        let mut all = 0_u32;
        for tile in self.world.tiles() {
            let cell = tile.cell();
            if self.world.rules().counted_span(cell.row).contains(&cell.col) {
                let is_lake = tile.elevation() > 0 && changed.contains(&cell);
                sea += u32::from(tile.terrain().liquid && !is_lake);
                all += 1;
            }
        }
        f64::from(sea) / f64::from(all.max(1))
    }
}

/// From one value to the other, by the fraction of `position`.
fn blend(from: f64, to: f64, position: f64) -> f64 {
    from + (to - from) * (position - position.floor())
}
