//! How much of each pixel an outline covers, by accumulating signed areas.
//!
//! Each line adds to the pixels that it crosses the change in cover from their left to their right. A
//! running sum along a row then gives the cover. Only crossed pixels are visited, so the long thin
//! lines and wide plain areas of a map are both cheap: several times cheaper than with a rasteriser
//! that supersamples.

use std::ops::Range;

use kurbo::{BezPath, Point, Vec2};

use super::flatten::flatten;
use super::pixel::WHOLE;

/// Lengths are whole numbers of parts of a pixel. That is quicker than floating point, and the sums are exact.
const PART_BITS: u32 = 8;
const PIXEL: i64 = 1 << PART_BITS;
/// The binary places of a slope.
const SLOPE_BITS: u32 = 24;
/// Areas are in these parts of a pixel. They are doubled, since a mean of two lengths is kept as their sum.
const PIXEL_AREA: u32 = 2 << (2 * PART_BITS);

/// A point, in parts of a pixel from the top left of a [`Coverage`].
pub(super) type Vertex = [i64; 2];

pub(super) struct Coverage {
    width: usize,
    height: usize,
    /// Where its top left lies on the page.
    origin: Vec2,
    /// Each row has a spare entry at its end, and is padded to a whole number of words of `crossed`.
    changes: Vec<i32>,
    stride: usize,
    /// A bit for each of `changes` that is in use.
    crossed: Vec<u64>,
    /// The least x and y of the lines so far, and the greatest.
    least: [i64; 2],
    most: [i64; 2],
}

impl Coverage {
    pub fn new(origin: Vec2, width: usize, height: usize) -> Self {
        let stride = (width + 1).next_multiple_of(64);
        let changes = vec![0; stride * height];
        let crossed = vec![0; changes.len() / 64];
        Self { width, height, origin, changes, stride, crossed, least: [i64::MAX; 2], most: [0; 2] }
    }

    /// From its top to its bottom, on the page.
    pub fn ys(&self) -> Range<f64> {
        self.origin.y..self.origin.y + self.height as f64
    }

    /// Adds an outline on the page. Loops that are left open are closed.
    pub fn add(&mut self, outline: &BezPath) {
        flatten(outline, self.ys(), |line| {
            let mut from = self.vertex(line.points[line.points.len() - 1]);
            for &to in &line.points {
                let to = self.vertex(to);
                self.line_in_parts(from, to);
                from = to;
            }
        });
    }

    /// Adds one edge of an outline. They may come in any order, as long as they make whole loops in the end.
    pub fn line(&mut self, from: Point, to: Point) {
        self.edge(self.vertex(from), self.vertex(to));
    }

    /// The same, for a caller that uses each vertex twice.
    #[inline(never)]
    pub fn edge(&mut self, from: Vertex, to: Vertex) {
        self.line_in_parts(from, to);
    }

    #[inline(always)]
    fn line_in_parts(&mut self, from: Vertex, to: Vertex) {
        let ([x0, y0], [x1, y1], sign) = if from[1] < to[1] { (from, to, 1) } else { (to, from, -1) };
        let bottom = y1.min(self.height as i64 * PIXEL);
        let mut y = y0.max(0);
        if y >= bottom {
            return;
        }
        self.least = [self.least[0].min(x0.min(x1)), self.least[1].min(y)];
        self.most = [self.most[0].max(x0.max(x1)), self.most[1].max(bottom)];
        // Most lines are short, and need no slope.
        if y0 >> PART_BITS == (y1 - 1) >> PART_BITS {
            return self.cross_row((y0 >> PART_BITS) as usize, x0.min(x1), x0.max(x1), sign * (y1 - y0));
        }
        let slope = ((x1 - x0) << SLOPE_BITS) / (y1 - y0);
        let x_at = |y: i64| x0 + (((y - y0) * slope) >> SLOPE_BITS);
        let mut x = x_at(y);
        while y < bottom {
            let row = y >> PART_BITS;
            let next_y = bottom.min((row + 1) * PIXEL);
            let next_x = x_at(next_y);
            self.cross_row(row as usize, x.min(next_x), x.max(next_x), sign * (next_y - y));
            x = next_x;
            y = next_y;
        }
    }

    /// The cast to 32 bits saturates, so that no product can overflow.
    #[inline(always)]
    pub fn vertex(&self, point: Point) -> Vertex {
        let Point { x, y } = point - self.origin;
        let in_parts = |length: f64| i64::from((length * PIXEL as f64 + 0.5) as i32);
        [in_parts(x), in_parts(y)]
    }

    /// Shares the `rise` of a line within one row among the pixels from `left` to `right`.
    #[inline(always)]
    fn cross_row(&mut self, row: usize, mut left: i64, right: i64, mut rise: i64) {
        while left < self.width as i64 * PIXEL {
            // All that lies to the left of the surface counts as on its edge.
            let col = (left >> PART_BITS).max(0);
            let end = if left < 0 { 0 } else { (col + 1) * PIXEL };
            if right <= end {
                return self.cross_pixel(row, col, left + right, rise);
            }
            let part = rise * (end - left) / (right - left);
            self.cross_pixel(row, col, left + end, part);
            rise -= part;
            left = end;
        }
    }

    /// What lies to the right of the line is covered: part of this pixel, and all of the next.
    #[inline(always)]
    fn cross_pixel(&mut self, row: usize, col: i64, twice_mean_x: i64, rise: i64) {
        let uncovered = (twice_mean_x - 2 * col * PIXEL).max(0);
        let here = row * self.stride + col as usize;
        let changes = &mut self.changes[here..here + 2];
        changes[0] += (rise * (2 * PIXEL - uncovered)) as i32;
        changes[1] += (rise * uncovered) as i32;
        self.crossed[here / 64] |= 0b11 << (here % 64);
        if here % 64 == 63 {
            self.crossed[here / 64 + 1] |= 1;
        }
    }

    /// Calls `paint` with each run of pixels that have one cover above 0, and forgets the outlines.
    /// A run is given as positions in the surface, row after row.
    #[inline]
    pub fn drain(&mut self, mut paint: impl FnMut(Range<usize>, u32)) {
        let in_pixels = |[x, y]: [i64; 2]| [x >> PART_BITS, y >> PART_BITS];
        let [left, top] = in_pixels(std::mem::replace(&mut self.least, [i64::MAX; 2]));
        let [right, bottom] = in_pixels(std::mem::take(&mut self.most));
        let word_of = |col: i64| col.clamp(0, self.width as i64) as usize / 64;
        let words = word_of(left)..word_of(right + 1) + 1;
        for row in (top..=bottom.min(self.height as i64 - 1)).map(|row| row as usize) {
            let mut sum: i32 = 0;
            let mut start = 0;
            let mut end_run = |end: usize, change: i32| {
                // Where loops overlap, the cover stops at full, which is the non-zero rule.
                let cover = (sum.unsigned_abs().min(PIXEL_AREA) * WHOLE + PIXEL_AREA / 2) / PIXEL_AREA;
                if cover > 0 {
                    paint(row * self.width + start..row * self.width + end, cover);
                }
                sum += change;
                start = end;
            };
            for word in words.clone() {
                let mut bits = std::mem::take(&mut self.crossed[row * self.stride / 64 + word]);
                while bits != 0 {
                    let col = 64 * word + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    end_run(col, std::mem::take(&mut self.changes[row * self.stride + col]));
                }
            }
            end_run(self.width, 0);
        }
    }
}

#[cfg(test)]
impl Coverage {
    /// The cover of each pixel, from 0 to 1.
    pub fn shares(&mut self) -> Vec<f64> {
        let mut shares = vec![0.0; self.width * self.height];
        self.drain(|run, cover| shares[run].fill(f64::from(cover) / f64::from(WHOLE)));
        self.drain(|run, _| panic!("{run:?} was left behind"));
        shares
    }
}

#[cfg(test)]
mod tests {
    use kurbo::{Circle, Rect, Shape};

    use super::*;

    fn covers(origin: (f64, f64), size: usize, outline: impl Shape) -> Vec<f64> {
        let mut coverage = Coverage::new(origin.into(), size, size);
        coverage.add(&outline.into_path(0.01));
        coverage.shares()
    }

    #[test]
    fn a_pixel_gets_the_share_of_it_that_is_covered() {
        let expected = [0.0, 0.25, 0.125, 0.0, 0.5, 0.25, 0.0, 0.0, 0.0];
        assert_eq!(covers((0.0, 0.0), 3, Rect::new(1.5, 0.5, 2.25, 2.0)), expected);
        assert_eq!(covers((0.0, 0.0), 3, Rect::new(-9.0, -9.0, 9.0, 9.0)), [1.0; 9]);
    }

    #[test]
    fn a_surface_gets_its_part_of_a_larger_shape() {
        let circle = Circle::new((50.3, 49.6), 45.0);
        let whole = covers((0.0, 0.0), 128, circle);
        assert!((whole.iter().sum::<f64>() / circle.area() - 1.0).abs() < 0.003);
        for (left, top) in [(0, 0), (60, 0), (30, 64), (64, 40)] {
            for (position, cover) in covers((left as f64, top as f64), 64, circle).into_iter().enumerate() {
                let expected = whole[(top + position / 64) * 128 + left + position % 64];
                assert!((cover - expected).abs() < 0.005, "pixel {position} of the surface at {left}, {top}");
            }
        }
    }
}
