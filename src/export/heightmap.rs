//! Elevation as a picture with square pixels: a 16-bit greyscale PNG, or a square of raw numbers.

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde_json::json;

use super::png::write_sealed;
use crate::hex::ROW_PITCH;
use crate::preset::SEA_LEVEL_KEYWORD;
use crate::seal::{voucher, write_sealed_json};
use crate::{Cell, Error, Result, World, parallel};

/// By default, the longer side is about this many pixels.
const USUAL_SIDE: i32 = 2048;
const MOST_PIXELS_PER_CELL: i32 = 16;
/// What can be asked for.
const SIDES: RangeInclusive<u32> = 33..=8193;
/// The largest that Unity takes.
const LARGEST_USUAL_SQUARE: u32 = 4097;

/// Refuses a `size` that a heightmap cannot have. The side of a square one must be a power of two, plus 1.
pub(super) fn check_size(size: Option<u32>, is_square: bool) -> Result<()> {
    let Some(size) = size else { return Ok(()) };
    if !SIDES.contains(&size) {
        let (least, most) = SIDES.into_inner();
        return Err(Error::Limit(format!("the size of a heightmap must be from {least} to {most} pixels, not {size}")));
    }
    if is_square && !(size - 1).is_power_of_two() {
        let larger = square_side(size);
        return Err(Error::Invalid(format!(
            "the side of an r16 must be a power of two plus 1, such as {} or {larger}, not {size}",
            larger / 2 + 1
        )));
    }
    Ok(())
}

/// The least power of two plus 1 that is no less than `size`.
fn square_side(size: u32) -> u32 {
    (size - 1).next_power_of_two() + 1
}

impl World {
    /// Writes the elevation as a 16-bit greyscale PNG. Black is the world's lowest cell, and white its highest.
    ///
    /// The file gives its sea level, so that a preset can take its land from it.
    pub fn write_heightmap(&self, out: impl Write) -> io::Result<()> {
        self.write_heightmap_of(None, out)
    }

    /// The same with `size` pixels along its longer side.
    pub(super) fn write_heightmap_of(&self, size: Option<u32>, out: impl Write) -> io::Result<()> {
        check_size(size, false).map_err(io::Error::other)?;
        let heightmap = Heightmap::of(self, size);
        let Heightmap { scale, lowest, highest, .. } = heightmap;
        let pixels = heightmap.pixels();
        let (width, height) = heightmap.drawn_size();

        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder.set_compression(png::Compression::Fast);
        let scale = (scale * 1000.0).round() / 1000.0;
        encoder.add_text_chunk(
            "Description".into(),
            format!("Black is {lowest} m and white is {highest} m. A cell is {scale} pixels wide."),
        )?;
        encoder.add_text_chunk(SEA_LEVEL_KEYWORD.into(), format!("{:.3}", heightmap.sea_level(&pixels)))?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.map().orientation().turn_rows(pixels, heightmap.width).as_flattened())?;
        writer.finish()?;
        write_sealed(&bytes, out)
    }
}

/// A heightmap in the middle of a square, as 16-bit numbers with the low byte first.
pub(super) struct RawSquare {
    pub bytes: Vec<u8>,
    /// What an engine asks for on import.
    facts: serde_json::Value,
}

impl RawSquare {
    pub fn of(world: &World, size: Option<u32>) -> Result<Self> {
        check_size(size, true)?;
        let usual = Heightmap::of(world, None);
        let usual_side = square_side(usual.width.max(usual.height) as u32).clamp(*SIDES.start(), LARGEST_USUAL_SQUARE);
        let side = size.unwrap_or(usual_side) as usize;
        let heightmap = Heightmap::of(world, Some(side as u32));
        let (width, height) = heightmap.drawn_size();
        let left = (side - width) / 2;
        let top = (side - height) / 2;
        let pixels = world.map().orientation().turn_rows(heightmap.pixels(), heightmap.width);
        let mut square = vec![[0; 2]; side * side];
        for (from, to) in pixels.chunks(width).zip(square.chunks_mut(side).skip(top)) {
            for (&[high, low], pixel) in from.iter().zip(&mut to[left..]) {
                *pixel = [low, high];
            }
        }
        let bytes = square.into_flattened();
        let facts = json!({
            "format": "hexsynth-r16",
            "side": side,
            "byte_order": "little-endian",
            "lowest": heightmap.lowest,
            "highest": heightmap.highest,
            "cell_size": heightmap.scale,
            "world": { "left": left, "top": top, "width": width, "height": height },
            "companion": voucher(crc32fast::hash(&bytes)),
        });
        Ok(Self { bytes, facts })
    }

    pub fn write_facts(&self, out: impl Write) -> io::Result<()> {
        write_sealed_json(&self.facts, out)
    }
}

/// A shade as PNG stores it, with the high byte first.
type Shade = [u8; 2];

/// Its lines of pixels run along the rows of the grid.
struct Heightmap<'w> {
    world: &'w World,
    /// The width of a cell, in pixels.
    scale: f64,
    width: usize,
    height: usize,
    /// The elevations of black and of white.
    lowest: i16,
    highest: i16,
}

impl<'w> Heightmap<'w> {
    fn of(world: &'w World, size: Option<u32>) -> Self {
        let map = world.map();
        let cols = f64::from(map.width());
        let rows = f64::from(map.height());
        let scale = match size {
            Some(size) => f64::from(size) / cols.max(rows * ROW_PITCH),
            None => (USUAL_SIDE / map.width().max(map.height())).clamp(1, MOST_PIXELS_PER_CELL).into(),
        };
        Self {
            world,
            scale,
            width: ((cols * scale).round() as usize).max(1),
            height: ((rows * scale * ROW_PITCH).round() as usize).max(1),
            lowest: world.tiles().map(|tile| tile.elevation()).min().unwrap_or(0),
            highest: world.tiles().map(|tile| tile.elevation()).max().unwrap_or(0),
        }
    }

    fn drawn_size(&self) -> (usize, usize) {
        self.world.map().orientation().turn((self.width, self.height))
    }

    /// Bilinear interpolation between the centres of the cells: along two rows, and then between them.
    fn pixels(&self) -> Vec<Shade> {
        let mut pixels = vec![[0; 2]; self.width * self.height];
        parallel::for_each_row(&mut pixels, self.width, |y, line| {
            let row = self.rows_down(y as usize) - 0.5;
            let above = row.floor() as i32;
            for (x, pixel) in line.iter_mut().enumerate() {
                let across = (x as f64 + 0.5) / self.scale;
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
    fn sea_level(&self, pixels: &[Shade]) -> f64 {
        let rules = self.world.rules();
        let mut histogram = vec![0_u64; 1 << u16::BITS];
        for (y, line) in pixels.chunks(self.width).enumerate() {
            let cols = rules.counted_span(self.rows_down(y) as i32);
            let [left, right] = [cols.start, cols.end].map(|col| (f64::from(col) * self.scale).round() as usize);
            for &pixel in &line[left..right] {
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
