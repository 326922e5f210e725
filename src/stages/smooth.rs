//! Smooth fields: gradient noise, and blurring over neighbours. Both wrap on a cylinder.

use noise::Vector2;
use noise::core::perlin::perlin_2d;
use noise::permutationtable::NoiseHasher;

use crate::hex::{Cell, Grid, Map, ROW_PITCH};
use crate::random::Stream;

/// Noise lies within this of zero.
pub(super) const NOISE_AMPLITUDE: i32 = 1 << 14;
/// Interpolation weights are in parts of this.
const WEIGHT_ONE: i32 = 1 << 8;

/// Perlin noise, sampled on a coarse lattice and interpolated in integers, which is many times faster.
pub(super) struct Noise {
    samples: Vec<Vec<i32>>,
    rows_per_sample: i32,
    /// For even rows and odd rows, each column's sample to the west and the weight of the one to the east.
    columns: [Vec<(usize, i32)>; 2],
}

impl Noise {
    /// Noise whose largest swells are about `wavelength` cells apart, with `octaves` of detail.
    pub fn new(map: Map, stream: Stream, wavelength: u32, octaves: u32) -> Self {
        let (width, wavelength) = (f64::from(map.width()), f64::from(wavelength));
        // A whole number of swells fits round a cylinder, so there is no seam.
        let swells = if map.wraps() { (width / wavelength).round().max(1.0) } else { width / wavelength };
        let spacing = (((width / swells) as i32 >> octaves) / 2).max(1);
        let across = (map.width() + spacing - 1) / spacing;
        let layers: Vec<_> =
            (0..octaves).map(|octave| Octave::new(stream, octave, map.wraps().then_some(swells))).collect();
        let sample = |x: i32, y: i32| {
            let (x, y) =
                (f64::from(x) * swells / f64::from(across), f64::from(y * spacing) * ROW_PITCH * swells / width);
            let sum: f64 = layers.iter().map(|octave| octave.sample(x, y) / octave.frequency).sum();
            (sum.clamp(-1.0, 1.0) * f64::from(NOISE_AMPLITUDE)) as i32
        };
        let columns = [0, 1].map(|row| {
            let place = |col| {
                let position = i64::from(Cell::new(col, row).half_cols()) * i64::from(across * WEIGHT_ONE)
                    / i64::from(2 * map.width());
                ((position / i64::from(WEIGHT_ONE)) as usize, position as i32 % WEIGHT_ONE)
            };
            (0..map.width()).map(place).collect()
        });
        let samples = (0..=map.height() / spacing + 1).map(|y| (0..=across).map(|x| sample(x, y)).collect()).collect();
        Self { samples, rows_per_sample: spacing, columns }
    }

    /// The noise along one row.
    pub fn row(&self, row: i32) -> impl Iterator<Item = i32> {
        let (north, south, weight) = self.sample_rows(row);
        let between: Vec<i32> = north.iter().zip(south).map(|(&north, &south)| blend(north, south, weight)).collect();
        self.columns[row as usize & 1]
            .iter()
            .map(move |&(west, weight)| blend(between[west], between[west + 1], weight))
    }

    pub fn at(&self, cell: Cell) -> i32 {
        let (north, south, down) = self.sample_rows(cell.row);
        let (west, across) = self.columns[cell.row as usize & 1][cell.col as usize];
        blend(blend(north[west], south[west], down), blend(north[west + 1], south[west + 1], down), across)
    }

    fn sample_rows(&self, row: i32) -> (&[i32], &[i32], i32) {
        let north = (row / self.rows_per_sample) as usize;
        (&self.samples[north], &self.samples[north + 1], row % self.rows_per_sample * WEIGHT_ONE / self.rows_per_sample)
    }
}

#[inline]
fn blend(from: i32, to: i32, weight: i32) -> i32 {
    from + (((to - from) * weight) >> WEIGHT_ONE.ilog2())
}

/// One layer of Perlin noise. Hashing its lattice ourselves lets it wrap, and never repeat otherwise.
pub(super) struct Octave {
    stream: Stream,
    frequency: f64,
    period: Option<isize>,
    /// Perlin noise is zero at whole coordinates. Shifting each octave hides that.
    shift: [f64; 2],
}

impl Octave {
    pub fn new(stream: Stream, octave: u32, swells_round: Option<f64>) -> Self {
        let (stream, frequency) = (stream.numbered(octave.into()), f64::from(1 << octave));
        let mut dice = stream.dice();
        let shift = [(); 2].map(|()| 1.0 + dice.below(1024) as f64 / 1024.0);
        Self { stream, frequency, period: swells_round.map(|swells| (swells * frequency) as isize), shift }
    }

    pub fn sample(&self, x: f64, y: f64) -> f64 {
        perlin_2d(Vector2::new(x * self.frequency + self.shift[0], y * self.frequency + self.shift[1]), self)
    }
}

impl NoiseHasher for Octave {
    #[inline]
    fn hash(&self, corner: &[isize]) -> usize {
        let x = self.period.map_or(corner[0], |period| corner[0].rem_euclid(period));
        usize::from(self.stream.at(x as i32, corner[1] as i32) as u8)
    }
}

/// Replaces each cell by the mean of itself and its neighbours, `passes` times. Values must lie within 2^28 of zero.
pub(super) fn blur(map: Map, mut field: Grid<i32>, passes: u32) -> Grid<i32> {
    if passes == 0 {
        return field;
    }
    let mut blurred = Grid::filled(map, 0);
    for _ in 0..passes {
        blurred.update_rows(|row, means| blur_row(map, &field, row, means));
        std::mem::swap(&mut field, &mut blurred);
    }
    field
}

fn blur_row(map: Map, field: &Grid<i32>, row: i32, means: &mut [i32]) {
    let span = map.span(row);
    let is_inner_row = 0 < row && row < map.height() - 1 && span.len() > 2;
    let inner = if is_inner_row { span.start + 1..span.end - 1 } else { span.end..span.end };
    let spans = [map.span(row - 1), span.clone(), map.span(row + 1)];
    let mut at_the_rim = |col: i32| {
        let (mut sum, mut count) = (field[Cell::new(col, row)], 1);
        for next in map.around(Cell::new(col, row)) {
            if spans[(next.row - row + 1) as usize].contains(&next.col) {
                (sum, count) = (sum + field[next], count + 1);
            }
        }
        means[col as usize] = sum.div_euclid(count);
    };
    (span.start..inner.start).for_each(&mut at_the_rim);
    (inner.end..span.end).for_each(at_the_rim);
    if is_inner_row {
        // Slices of one length let the compiler vectorise the sum.
        let (start, length) = (inner.start as usize, inner.len());
        let slice = |row: i32, from: usize| &field.row(row)[from..][..length];
        let west = start + (row as usize & 1) - 1;
        let (a, b, c) = (slice(row, start - 1), slice(row, start), slice(row, start + 1));
        let (d, e, f, g) =
            (slice(row - 1, west), slice(row - 1, west + 1), slice(row + 1, west), slice(row + 1, west + 1));
        for (i, mean) in means[start..][..length].iter_mut().enumerate() {
            *mean = seventh(a[i] + b[i] + c[i] + d[i] + e[i] + f[i] + g[i]);
        }
    }
}

/// Rounded down. Division vectorises much better without a sign.
#[inline]
fn seventh(sum: i32) -> i32 {
    const BIAS: u32 = 1 << 28;
    ((7 * BIAS).wrapping_add_signed(sum) / 7).wrapping_sub(BIAS) as i32
}

/// Blurs rows of `width` values over `radii` across and down, in time that does not depend on them.
pub(super) fn spread(values: &[i32], width: usize, radii: [usize; 2], wraps: bool) -> Vec<i32> {
    // Blurs each row and turns it into a column, so that doing this twice blurs both ways.
    let blur_and_turn = |values: &[i32], width: usize, radius: usize, wraps: bool| {
        let (height, mut turned) = (values.len() / width, vec![0; values.len()]);
        for (y, row) in values.chunks(width).enumerate() {
            let twice = running_mean(&running_mean(row, radius, wraps), radius, wraps);
            twice.into_iter().enumerate().for_each(|(x, mean)| turned[x * height + y] = mean);
        }
        turned
    };
    blur_and_turn(&blur_and_turn(values, width, radii[0], wraps), values.len() / width, radii[1], false)
}

fn running_mean(row: &[i32], radius: usize, wraps: bool) -> Vec<i32> {
    let (length, radius) = (row.len() as isize, radius.min(row.len()) as isize);
    let at = |x: isize| i64::from(row[if wraps { x.rem_euclid(length) } else { x.clamp(0, length - 1) } as usize]);
    let mut sum: i64 = (-radius - 1..radius).map(at).sum();
    let mean = |x: isize| {
        sum += at(x + radius) - at(x - radius - 1);
        (sum / (2 * radius as i64 + 1)) as i32
    };
    (0..length).map(mean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Shape;

    #[test]
    fn blurring_takes_the_mean_of_the_neighbours_that_exist() {
        for shape in [Shape::Hexagon, Shape::Rectangle, Shape::Cylinder] {
            let map = Map::new(7, 6, shape);
            let field = Grid::from_values(map, (0..42).map(|n| n * n * 37 % 1000).collect());
            let blurred = blur(map, field.clone(), 1);
            for cell in map.cells() {
                let near: Vec<i32> =
                    map.cells().filter(|&other| map.distance(cell, other) <= 1).map(|other| field[other]).collect();
                assert_eq!(blurred[cell], near.iter().sum::<i32>() / near.len() as i32, "{map} {cell}");
            }
        }
    }

    #[test]
    fn noise_is_no_rougher_across_the_seam() {
        let map = Map::new(101, 60, Shape::Cylinder);
        let noise = Noise::new(map, Stream::new(&1.into(), "test"), 24, 2);
        let roughness = |west: i32| -> i32 {
            (0..60).map(|row| (noise.at(Cell::new(west, row)) - noise.at(Cell::new((west + 1) % 101, row))).abs()).sum()
        };
        assert!(roughness(100) <= (0..100).map(roughness).max().unwrap());
        assert!(noise.row(7).eq((0..101).map(|col| noise.at(Cell::new(col, 7)))));
    }
}
