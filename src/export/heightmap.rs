//! Elevation as a 16-bit greyscale PNG with square pixels.

use std::io::{self, Write};

use rayon::prelude::*;

use super::png::write_sealed;
use crate::{Cell, World};

/// The longer side is about this many pixels, with at least 1 and at most 16 to a cell.
const USUAL_SIDE: i32 = 2048;

impl World {
    /// Writes the elevation as a 16-bit greyscale PNG. Black is the world's lowest cell, and white its highest.
    pub fn write_heightmap(&self, out: impl Write) -> io::Result<()> {
        let map = self.map();
        let scale = (USUAL_SIDE / map.width().max(map.height())).clamp(1, 16);
        let (width, height) =
            ((map.width() * scale) as usize, (f64::from(map.height() * scale) * 0.866).round() as usize);
        let (lowest, highest) = self
            .tiles()
            .fold((i16::MAX, i16::MIN), |(low, high), tile| (low.min(tile.elevation()), high.max(tile.elevation())));
        let shade = |col: i32, row: i32| {
            let span = map.span(row);
            let cell = Cell::new(
                if map.wraps() { col.rem_euclid(span.end) } else { col.clamp(span.start, span.end - 1) },
                row,
            );
            // Beyond a hexagon's outline the ground drops to black.
            let is_beyond = (cell.col - col).abs() > 1 && !map.wraps();
            if is_beyond {
                0.0
            } else {
                (f64::from(self.elevation[cell]) - f64::from(lowest))
                    / (f64::from(highest) - f64::from(lowest)).max(1.0)
            }
        };
        let along = |x: f64, row: i32| {
            let row = row.clamp(0, map.height() - 1);
            let col = x - 0.5 - f64::from(row & 1) / 2.0;
            blend(shade(col.floor() as i32, row), shade(col.floor() as i32 + 1, row), col)
        };
        let mut pixels = vec![[0; 2]; width * height];
        pixels.par_chunks_mut(width).enumerate().for_each(|(y, line)| {
            let row = (y as f64 + 0.5) * f64::from(map.height()) / height as f64 - 0.5;
            for (x, pixel) in line.iter_mut().enumerate() {
                let x = (x as f64 + 0.5) / f64::from(scale);
                let share = blend(along(x, row.floor() as i32), along(x, row.floor() as i32 + 1), row);
                *pixel = ((share * f64::from(u16::MAX)).round() as u16).to_be_bytes();
            }
        });

        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder.set_compression(png::Compression::Fast);
        encoder.add_text_chunk(
            "Description".into(),
            format!("Black is {lowest} m and white is {highest} m. A cell is {scale} pixels wide."),
        )?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()?;
        write_sealed(&bytes, out)
    }
}

/// From one value to the other, by the fraction of `position`.
fn blend(from: f64, to: f64, position: f64) -> f64 {
    from + (to - from) * (position - position.floor())
}
