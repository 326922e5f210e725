//! One layer of Perlin noise. Hashing its lattice ourselves lets it wrap, and never repeat otherwise.

use multiversion::multiversion;
use noise::Vector2;
use noise::core::perlin::perlin_2d;
use noise::permutationtable::NoiseHasher;

use crate::random::Stream;

/// An octave is shifted by a whole number of these parts of a wave.
const SHIFT_PARTS: u64 = 1024;
/// Stretches Perlin noise to run from -1 to 1.
const FULL_RANGE: f64 = 2.0 / std::f64::consts::SQRT_2;
/// The sum of this and a small whole number has that number in its low bits. Unlike a cast, that vectorises.
const WHOLE_BITS: f64 = (1_u64 << 52) as f64;

pub(in crate::stages) struct Octave {
    stream: Stream,
    pub frequency: f64,
    /// In its own waves.
    period: Option<isize>,
    /// Perlin noise is zero at whole coordinates. Shifting each octave hides that.
    shift: [f64; 2],
}

impl Octave {
    /// Each `number` has waves half as long as the last. A `period` is in the waves of number 0.
    pub fn new(stream: Stream, number: u32, period: Option<f64>) -> Self {
        let stream = stream.numbered(number.into());
        let frequency = f64::from(1 << number);
        let mut dice = stream.dice();
        let shift = std::array::from_fn(|_| 1.0 + dice.below(SHIFT_PARTS) as f64 / SHIFT_PARTS as f64);
        Self { stream, frequency, period: period.map(|waves| (waves * frequency) as isize), shift }
    }

    /// The noise at one point.
    pub fn sample(&self, x: f64, y: f64) -> f64 {
        perlin_2d(Vector2::new(self.on_lattice(x, 0), self.on_lattice(y, 1)), self)
    }

    /// The same to the bit, for many points that lie close together. Each corner among them is hashed only once.
    pub fn sample_all(&self, points: &Points, noise: &mut [f64]) {
        let [left, right] = points.x_range.map(|x| corner_before(self.on_lattice(x, 0)) as isize);
        let [top, bottom] = points.y_range.map(|y| corner_before(self.on_lattice(y, 1)) as isize);
        let width = (right - left + 2) as usize;
        let mut gradients = Vec::with_capacity(width * (bottom - top + 2) as usize);
        for y in top..bottom + 2 {
            gradients.extend((left..right + 2).map(|x| self.hash(&[x, y]) as u8 & 0b11));
        }
        // A square takes the two bits of each of its corners: north-west, north-east, south-west and south-east.
        let mut squares = vec![0; gradients.len() - width - 1];
        for (at, square) in squares.iter_mut().enumerate() {
            let south = at + width;
            *square = gradients[at] | (gradients[at + 1] << 2) | (gradients[south] << 4) | (gradients[south + 1] << 6);
        }
        interpolate(self, points, &Squares { gradients: &squares, width, first: [left, top] }, noise);
    }

    #[inline(always)]
    fn on_lattice(&self, coordinate: f64, axis: usize) -> f64 {
        coordinate * self.frequency + self.shift[axis]
    }
}

impl NoiseHasher for Octave {
    #[inline]
    fn hash(&self, corner: &[isize]) -> usize {
        // Division is slow, and few corners lie beyond the seam.
        let x = match self.period {
            Some(period) if !(0..period).contains(&corner[0]) => corner[0].rem_euclid(period),
            _ => corner[0],
        };
        usize::from(self.stream.at(x as i32, corner[1] as i32) as u8)
    }
}

/// Where noise is wanted, in waves of octave number 0. There is at least one.
pub(in crate::stages) struct Points {
    xs: Vec<f64>,
    ys: Vec<f64>,
    /// The least and the greatest of each.
    x_range: [f64; 2],
    y_range: [f64; 2],
}

impl Points {
    pub fn scaled(places: &[[f64; 2]], scale: f64) -> Self {
        let xs: Vec<f64> = places.iter().map(|[x, _]| x * scale).collect();
        let ys: Vec<f64> = places.iter().map(|[_, y]| y * scale).collect();
        Self { x_range: range_of(&xs), y_range: range_of(&ys), xs, ys }
    }
}

/// The least and the greatest of some numbers. Eight are compared at a time, which vectorises.
fn range_of(numbers: &[f64]) -> [f64; 2] {
    let mut least = [numbers[0]; 8];
    let mut greatest = least;
    let (eights, rest) = numbers.as_chunks::<8>();
    for eight in eights {
        for lane in 0..8 {
            least[lane] = if eight[lane] < least[lane] { eight[lane] } else { least[lane] };
            greatest[lane] = if eight[lane] > greatest[lane] { eight[lane] } else { greatest[lane] };
        }
    }
    let candidates = least.iter().chain(&greatest).chain(rest);
    candidates.fold([numbers[0]; 2], |[least, greatest], &number| [least.min(number), greatest.max(number)])
}

/// Some squares of the lattice, row after row.
struct Squares<'a> {
    gradients: &'a [u8],
    width: usize,
    first: [isize; 2],
}

/// Perlin's interpolation, in three plain loops so that all but the look-up is vectorised.
#[multiversion(targets("x86_64+avx2"))]
fn interpolate(octave: &Octave, points: &Points, squares: &Squares<'_>, noise: &mut [f64]) {
    let [left, top] = squares.first.map(|corner| corner as f64);
    let width = squares.width as f64;
    // First the position of each point's square, and then, in its place, the gradients of that square.
    let mut found = vec![0; noise.len()];
    for ((found, &x), &y) in found.iter_mut().zip(&points.xs).zip(&points.ys) {
        let col = corner_before(octave.on_lattice(x, 0)) - left;
        let row = corner_before(octave.on_lattice(y, 1)) - top;
        *found = (row * width + col + WHOLE_BITS).to_bits() as u32;
    }
    for found in &mut found {
        *found = squares.gradients[*found as usize].into();
    }
    for (((noise, &gradients), &x), &y) in noise.iter_mut().zip(&found).zip(&points.xs).zip(&points.ys) {
        let x = octave.on_lattice(x, 0);
        let y = octave.on_lattice(y, 1);
        *noise = within_square(gradients.into(), x - corner_before(x), y - corner_before(y));
    }
}

/// Rounded down, except that the `noise` crate takes a whole number that is not positive to the one before it.
#[inline(always)]
fn corner_before(coordinate: f64) -> f64 {
    coordinate.trunc() - if coordinate <= 0.0 { 1.0 } else { 0.0 }
}

/// The noise at a point that lies from 0 to 1 each way in its square.
#[inline(always)]
fn within_square(gradients: u64, x: f64, y: f64) -> f64 {
    let down = ease(y);
    let west = blend(slope(gradients, x, y), slope(gradients >> 4, x, y - 1.0), down);
    let east = blend(slope(gradients >> 2, x - 1.0, y), slope(gradients >> 6, x - 1.0, y - 1.0), down);
    (blend(west, east, ease(x)) * FULL_RANGE).clamp(-1.0, 1.0)
}

/// A gradient is diagonal, and its two bits are the signs of its parts.
#[inline(always)]
fn slope(gradient: u64, x: f64, y: f64) -> f64 {
    // Each bit is moved to where an `f64` keeps its sign, which flips the sign without a branch.
    let x_sign = gradient << 63;
    let y_sign = (gradient >> 1) << 63;
    f64::from_bits(x.to_bits() ^ x_sign) + f64::from_bits(y.to_bits() ^ y_sign)
}

/// Perlin's quintic curve.
#[inline(always)]
fn ease(x: f64) -> f64 {
    x * x * x * (x * (x * 6.0 - 15.0) + 10.0)
}

#[inline(always)]
fn blend(first: f64, second: f64, share: f64) -> f64 {
    second * share + first * (1.0 - share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_points_get_what_the_noise_crate_gives_for_each() {
        let stream = Stream::new(&1.into(), "test");
        let mut dice = stream.dice();
        for (number, period) in [(0, None), (3, None), (0, Some(1.0)), (2, Some(3.0))] {
            let octave = Octave::new(stream, number, period);
            // A step of a 1024th lands on the lattice now and then, on both sides of zero.
            let places: Vec<[f64; 2]> =
                (0..20_003).map(|_| [(); 2].map(|()| f64::from(dice.between(-5000, 5000)) / 1024.0)).collect();
            for scale in [1.0, 0.37] {
                let mut noise = vec![0.0; places.len()];
                octave.sample_all(&Points::scaled(&places, scale), &mut noise);
                for (&[x, y], noise) in places.iter().zip(noise) {
                    assert_eq!(noise.to_bits(), octave.sample(x * scale, y * scale).to_bits(), "at {x}, {y}");
                }
            }
        }
    }
}
