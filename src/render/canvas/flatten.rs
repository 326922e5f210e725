//! Paths as straight lines, which is all that a painter draws.

use std::ops::Range;

use kurbo::{BezPath, CubicBez, ParamCurve, PathEl, Point, QuadBez, Vec2};

/// In pixels, how far the lines that stand for a curve may stray from it.
pub(super) const TOLERANCE: f64 = 0.1;

/// One unbroken part of a path.
#[derive(Default)]
pub(super) struct Polyline {
    /// None is the same as the one before it.
    pub points: Vec<Point>,
    pub is_closed: bool,
    /// Which way the true curve heads at its start and at its end. They are of any length, and zero if it goes nowhere.
    pub headings: [Vec2; 2],
    /// The number of points up to the end of the last curve that was in sight.
    needed: usize,
}

/// Calls `visit` with each part of `path`. A stretch that lies wholly above or below `ys` becomes one line.
pub(super) fn flatten(path: &BezPath, ys: Range<f64>, mut visit: impl FnMut(&Polyline)) {
    let mut line = Polyline { points: Vec::with_capacity(2 * path.elements().len()), ..Polyline::default() };
    let mut start = Point::ZERO;
    let mut from = start;
    for &element in path.elements() {
        match element {
            PathEl::MoveTo(to) => {
                line.finish(&mut visit);
                start = to;
            }
            PathEl::LineTo(to) => line.add(kurbo::Line::new(from, to), [from, to], &ys),
            PathEl::QuadTo(via, to) => line.add(QuadBez::new(from, via, to), [from, via, to], &ys),
            PathEl::CurveTo(a, b, to) => line.add(CubicBez::new(from, a, b, to), [from, a, b, to], &ys),
            PathEl::ClosePath => {
                line.push(start);
                line.is_closed = true;
                line.finish(&mut visit);
            }
        }
        from = element.end_point().unwrap_or(start);
    }
    line.finish(&mut visit);
}

impl Polyline {
    /// Cuts a curve into as many lines as Wang's formula asks for.
    #[inline(always)]
    fn add<const N: usize>(&mut self, curve: impl ParamCurve, controls: [Point; N], ys: &Range<f64>) {
        if self.points.is_empty() {
            self.points.push(controls[0]);
            self.needed = 1;
            self.headings[0] = controls[1] - controls[0];
        }
        self.headings[1] = controls[N - 1] - controls[N - 2];
        let is_above = controls.iter().all(|point| point.y <= ys.start);
        let is_below = controls.iter().all(|point| point.y >= ys.end);
        if is_above || is_below {
            self.points.truncate(self.needed);
            return self.push(controls[N - 1]);
        }
        let bends = controls.windows(3).map(|three| ((three[0] - three[1]) + (three[2] - three[1])).hypot2());
        let degree = (N - 1) as f64;
        let sag = bends.fold(0.0, f64::max).sqrt() * (degree * (degree - 1.0) / 8.0);
        let lines = (sag / TOLERANCE).sqrt() as u32 + 1;
        for line in 1..lines {
            self.push(curve.eval(f64::from(line) / f64::from(lines)));
        }
        self.push(controls[N - 1]);
        self.needed = self.points.len();
    }

    #[inline(always)]
    pub fn push(&mut self, point: Point) {
        if self.points.last() != Some(&point) {
            self.points.push(point);
        }
    }

    fn finish(&mut self, visit: &mut impl FnMut(&Self)) {
        if !self.points.is_empty() {
            visit(self);
        }
        self.points.clear();
        self.is_closed = false;
    }
}
