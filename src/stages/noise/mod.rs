//! Perlin noise that wraps on a cylinder.

mod octave;

use std::ops::Range;

use multiversion::multiversion;
pub(super) use octave::{Octave, Points};

use crate::hex::{Cell, Map, ROW_PITCH};
use crate::parallel;
use crate::random::Stream;

/// Noise lies within this of zero.
pub(super) const NOISE_AMPLITUDE: i32 = 1 << 14;
/// Interpolation weights are in parts of this.
const WEIGHT_ONE: i32 = 1 << 8;
/// The cells that one vector instruction interpolates.
const LANES: usize = 8;

/// Octaves of Perlin noise, each half as strong as the last. For noise on most cells of a world, see [`Noise`].
pub(super) struct Waves {
    octaves: Vec<Octave>,
    waves_across: f64,
    width: f64,
}

impl Waves {
    /// The largest are about `wavelength` cells long.
    pub fn new(map: Map, stream: Stream, wavelength: u32, octaves: u32) -> Self {
        let width = f64::from(map.width());
        let mut waves_across = width / f64::from(wavelength);
        let mut period = None;
        if map.wraps() {
            // A whole number of waves fits round a cylinder, so there is no seam.
            waves_across = waves_across.round().max(1.0);
            period = Some(waves_across);
        }
        Self { octaves: (0..octaves).map(|number| Octave::new(stream, number, period)).collect(), waves_across, width }
    }

    pub fn at(&self, cell: Cell) -> i32 {
        let x = f64::from(cell.half_cols()) / 2.0 * self.waves_across / self.width;
        let y = f64::from(cell.row) * ROW_PITCH * self.waves_across / self.width;
        to_amplitude(self.octaves.iter().map(|octave| octave.sample(x, y) / octave.frequency).sum())
    }
}

/// The same, sampled on a coarse lattice and interpolated bilinearly in integers, which is many times faster.
pub(super) struct Noise {
    /// By row, and then by column.
    samples: Vec<Vec<i32>>,
    rows_per_sample: i32,
    /// Where each cell lies among the columns of samples, in even rows and in odd rows.
    columns: [Vec<Between>; 2],
    /// The same, in the form that suits whole rows.
    stretches: [Vec<Stretch>; 2],
}

/// Up to [`LANES`] cells of a row that lie between the same two samples.
struct Stretch {
    col: usize,
    first_sample: usize,
    weights_of_next: [i32; LANES],
}

/// A place between one sample and the next.
#[derive(Clone, Copy)]
struct Between {
    first: usize,
    weight_of_next: i32,
}

impl Noise {
    /// Noise whose largest waves are about `wavelength` cells long, with `octaves` of detail.
    pub fn new(map: Map, stream: Stream, wavelength: u32, octaves: u32) -> Self {
        let Waves { octaves: layers, waves_across, width } = Waves::new(map, stream, wavelength, octaves);
        // In cells. It gives the finest octave four samples to a wave.
        let spacing = (((width / waves_across) as i32 >> octaves) / 2).max(1);
        let samples_across = (map.width() + spacing - 1) / spacing;

        let xs = (0..=samples_across).map(|col| f64::from(col) * waves_across / f64::from(samples_across));
        let xs: Vec<f64> = xs.collect();
        let rows = (0..=map.height() / spacing + 1).collect();
        let samples = parallel::map_each(map.area() / (spacing * spacing) as usize, rows, |row| {
            let y = f64::from(row * spacing) * ROW_PITCH * waves_across / width;
            sum_along_row(&layers, &xs, y)
        });
        let columns = [0, 1].map(|row| columns_of_row(map, row, samples_across));
        let stretches = columns.each_ref().map(|columns| stretches_of(columns));
        Self { samples, rows_per_sample: spacing, columns, stretches }
    }

    /// Writes the noise of some `cols` of one row into those of `values`.
    pub fn fill_row(&self, row: i32, cols: Range<usize>, values: &mut [i32]) {
        let down = self.between_rows(row);
        let pairs = self.samples[down.first].iter().zip(&self.samples[down.first + 1]);
        let line: Vec<i32> = pairs.map(|(&north, &south)| down.blend(north, south)).collect();
        let mut whole_row = vec![0; values.len() + LANES];
        interpolate(&line, &self.stretches[row as usize & 1], &mut whole_row);
        values[cols.clone()].copy_from_slice(&whole_row[cols]);
    }

    pub fn at(&self, cell: Cell) -> i32 {
        let down = self.between_rows(cell.row);
        let across = self.columns[cell.row as usize & 1][cell.col as usize];
        let north = &self.samples[down.first];
        let south = &self.samples[down.first + 1];
        let west = down.blend(north[across.first], south[across.first]);
        let east = down.blend(north[across.first + 1], south[across.first + 1]);
        across.blend(west, east)
    }

    fn between_rows(&self, row: i32) -> Between {
        Between {
            first: (row / self.rows_per_sample) as usize,
            weight_of_next: row % self.rows_per_sample * WEIGHT_ONE / self.rows_per_sample,
        }
    }
}

impl Between {
    #[inline]
    fn blend(self, first: i32, next: i32) -> i32 {
        first + (((next - first) * self.weight_of_next) >> WEIGHT_ONE.ilog2())
    }
}

/// Every stretch is written in full, with one vector instruction, and the next overwrites what was too much.
#[multiversion(targets("x86_64+avx2"))]
fn interpolate(samples: &[i32], stretches: &[Stretch], values: &mut [i32]) {
    for &Stretch { col, first_sample: first, ref weights_of_next } in stretches {
        let west = samples[first];
        let east = samples[first + 1];
        let values = &mut values[col..][..LANES];
        for lane in 0..LANES {
            values[lane] = Between { first, weight_of_next: weights_of_next[lane] }.blend(west, east);
        }
    }
}

fn stretches_of(columns: &[Between]) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    let mut col = 0;
    for cells in columns.chunk_by(|a, b| a.first == b.first).flat_map(|cells| cells.chunks(LANES)) {
        let mut weights_of_next = [0; LANES];
        for lane in 0..cells.len() {
            weights_of_next[lane] = cells[lane].weight_of_next;
        }
        stretches.push(Stretch { col, first_sample: cells[0].first, weights_of_next });
        col += cells.len();
    }
    stretches
}

fn sum_along_row(octaves: &[Octave], xs: &[f64], y: f64) -> Vec<i32> {
    let points = Points::scaled(&Vec::from_iter(xs.iter().map(|&x| [x, y])), 1.0);
    let mut sums = vec![0.0; xs.len()];
    let mut noise = sums.clone();
    for octave in octaves {
        octave.sample_all(&points, &mut noise);
        for (sum, noise) in sums.iter_mut().zip(&noise) {
            *sum += noise / octave.frequency;
        }
    }
    sums.iter().map(|&sum| to_amplitude(sum)).collect()
}

#[inline]
fn to_amplitude(sum: f64) -> i32 {
    (sum.clamp(-1.0, 1.0) * f64::from(NOISE_AMPLITUDE)) as i32
}

fn columns_of_row(map: Map, row: i32, samples_across: i32) -> Vec<Between> {
    let mut columns = Vec::with_capacity(map.width() as usize);
    for col in 0..map.width() {
        let half_cols = i64::from(Cell::new(col, row).half_cols());
        let position = half_cols * i64::from(samples_across * WEIGHT_ONE) / i64::from(2 * map.width());
        columns.push(Between {
            first: (position / i64::from(WEIGHT_ONE)) as usize,
            weight_of_next: position as i32 % WEIGHT_ONE,
        });
    }
    columns
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Shape;

    #[test]
    fn noise_is_no_rougher_across_the_seam() {
        let map = Map::new(101, 60, Shape::Cylinder);
        let noise = Noise::new(map, Stream::new(&1.into(), "test"), 24, 2);
        let roughness = |west: i32| -> i32 {
            (0..60).map(|row| (noise.at(Cell::new(west, row)) - noise.at(Cell::new((west + 1) % 101, row))).abs()).sum()
        };
        assert!(roughness(100) <= (0..100).map(roughness).max().unwrap());
        let mut row = [0; 101];
        noise.fill_row(7, 0..101, &mut row);
        assert!(row.into_iter().eq((0..101).map(|col| noise.at(Cell::new(col, 7)))));
    }
}
