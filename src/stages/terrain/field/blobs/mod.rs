//! Blobs: flat hexagonal hills and hollows at random places, summed.

mod population;
mod sweep;

use multiversion::multiversion;
use population::Population;
use sweep::{Sweep, Tally};

use super::{LARGEST_VALUE, Plane, TYPICAL_VALUE, rounded};
use crate::hex::Grid;
use crate::preset::Percent;
use crate::preset::schema::FieldSettings;
use crate::random::{Dice, Stream};

/// Densities and sizes are in parts of this.
const PARTS: f64 = 10_000.0;
/// Where `blob_variation` is not set, a blob adds 1 to 1.5 heights.
const USUAL_VARIATION: Percent = Percent::whole(50);
/// A random byte lies within the second of these from the first.
const BYTE_MEAN: f32 = 127.5;
const BYTE_REACH: f32 = 128.0;

/// The sum of the blobs, or `None` if the settings leave the field flat.
pub(super) fn pile_up(plane: Plane, settings: &FieldSettings, stream: Stream) -> Option<Grid<i32>> {
    if settings.blob_density.0 == 0.0 || settings.blob_height.0 == 0.0 {
        return None;
    }
    let map = plane.map;
    let cells = map.cell_count() as f64;
    let count = (settings.blob_density.0 * cells / PARTS).round().max(1.0) as u64;
    let area = (settings.blob_size.0 * cells / PARTS / plane.repeats()).clamp(1.0, cells);
    let blobs_per_cell = count as f64 * area / cells;
    let heights = BlobHeights {
        // Hills and hollows cancel as the steps of a random walk do, so their sum grows as a square root.
        of_one_blob: (TYPICAL_VALUE / (1.0 + blobs_per_cell.sqrt())) as f32,
        half_variation: (settings.blob_variation.unwrap_or(USUAL_VARIATION).share() / 2.0) as f32,
    };

    let mut sweep = Sweep::new(map, Population::of_mean_area(map, count, area, stream).into());
    let variation = stream.named("variation");
    let mut field = Grid::filled(map, 0);
    for row in 0..map.height() {
        let span = map.columns_of(row);
        let tallies = &sweep.next_row()[span.clone()];
        fill(heights, &mut field.row_mut(row)[span], tallies, variation.numbered(row as u64).dice());
    }
    Some(field)
}

/// What blobs add to the cells that they cover.
#[derive(Clone, Copy)]
struct BlobHeights {
    of_one_blob: f32,
    /// A blob's mean is this share above its height, and it strays this far either side of that.
    half_variation: f32,
}

#[multiversion(targets("x86_64+avx2"))]
fn fill(heights: BlobHeights, values: &mut [i32], tallies: &[Tally], mut dice: Dice) {
    // One draw has a byte for each of eight cells.
    let mut draws = vec![[0; 8]; values.len().div_ceil(8)];
    for draw in &mut draws {
        *draw = dice.bits().to_le_bytes();
    }
    for ((value, &tally), &byte) in values.iter_mut().zip(tallies).zip(draws.as_flattened()) {
        *value = heights.of_cell(tally, byte);
    }
}

impl BlobHeights {
    /// One random byte, scaled to the same variance, stands for the variation of all the blobs on a cell.
    #[inline(always)]
    fn of_cell(self, tally: Tally, byte: u8) -> i32 {
        let mean = (1.0 + self.half_variation) * tally.hills_less_hollows() as f32;
        let stray = (f32::from(byte) - BYTE_MEAN) * (self.half_variation / BYTE_REACH);
        let heights = mean + stray * (tally.blobs() as f32).sqrt();
        rounded(f64::from(heights * self.of_one_blob).clamp(-LARGEST_VALUE, LARGEST_VALUE).trunc())
    }
}
