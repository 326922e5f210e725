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
}

/// Calls `visit` with each part of `path`. A stretch that lies wholly above or below `ys` becomes one line.
pub(super) fn flatten(path: &BezPath, ys: Range<f64>, mut visit: impl FnMut(&Polyline)) {
    let mut line = Polyline { points: Vec::with_capacity(2 * path.elements().len()), ..Polyline::default() };
    let mut start = Point::ZERO;
    let mut from = start;
    let mut elements = path.elements();
    while let Some(&element) = elements.split_off_first() {
        match element {
            PathEl::MoveTo(to) => {
                line.finish(&mut visit);
                start = to;
            }
            PathEl::LineTo(to) => line.add(kurbo::Line::new(from, to), [from, to]),
            PathEl::QuadTo(via, to) => line.add(QuadBez::new(from, via, to), [from, via, to]),
            PathEl::CurveTo(a, b, to) => line.add(CubicBez::new(from, a, b, to), [from, a, b, to]),
            PathEl::ClosePath => {
                line.push(start);
                line.is_closed = true;
                line.finish(&mut visit);
            }
        }
        from = element.end_point().unwrap_or(start);
        let unseen = if from.y <= ys.start {
            take_while_all(&mut elements, |point| point.y <= ys.start)
        } else if from.y >= ys.end {
            take_while_all(&mut elements, |point| point.y >= ys.end)
        } else {
            continue;
        };
        if let Some(to) = unseen.last().and_then(PathEl::end_point) {
            line.add(kurbo::Line::new(from, to), [from, to]);
            from = to;
        }
    }
    line.finish(&mut visit);
}

/// Takes the first of `elements`, up to a break in the path or one with a control point that fails `test`.
#[inline(always)]
fn take_while_all<'p>(elements: &mut &'p [PathEl], test: impl Fn(Point) -> bool) -> &'p [PathEl] {
    let passes = |element: &PathEl| match *element {
        PathEl::LineTo(to) => test(to),
        PathEl::QuadTo(via, to) => test(via) && test(to),
        PathEl::CurveTo(a, b, to) => test(a) && test(b) && test(to),
        PathEl::MoveTo(_) | PathEl::ClosePath => false,
    };
    let count = elements.iter().position(|element| !passes(element)).unwrap_or(elements.len());
    let (taken, rest) = elements.split_at(count);
    *elements = rest;
    taken
}

impl Polyline {
    /// Cuts a curve into as many lines as Wang's formula asks for.
    #[inline(always)]
    fn add<const N: usize>(&mut self, curve: impl ParamCurve, controls: [Point; N]) {
        if self.points.is_empty() {
            self.points.push(controls[0]);
            self.headings[0] = controls[1] - controls[0];
        }
        self.headings[1] = controls[N - 1] - controls[N - 2];
        let bends = controls.windows(3).map(|three| ((three[0] - three[1]) + (three[2] - three[1])).hypot2());
        let degree = (N - 1) as f64;
        let sag = bends.fold(0.0, f64::max).sqrt() * (degree * (degree - 1.0) / 8.0);
        let lines = (sag / TOLERANCE).sqrt() as u32 + 1;
        for line in 1..lines {
            self.push(curve.eval(f64::from(line) / f64::from(lines)));
        }
        self.push(controls[N - 1]);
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
