//! The outline of what a pen draws: an edge on either hand of a line, with round joints.
//!
//! [`Coverage`] takes the edges of an outline in any order, so both are drawn in one pass and nothing is stored.

use kurbo::{BezPath, Point, Vec2};

use super::Pen;
use super::coverage::{Coverage, Vertex};
use super::flatten::{Polyline, TOLERANCE, flatten};

/// The cosine of the sharpest turn that counts as gentle, however thin the pen.
const SHARPEST_GENTLE_TURN: f64 = 0.5;

pub(super) fn add_stroke(coverage: &mut Coverage, path: &BezPath, pen: Pen) {
    let radius = pen.width / 2.0;
    let in_sight = coverage.ys().start - radius..coverage.ys().end + radius;
    // The cosine of half the turn at which a pointed joint sticks out too far beyond a round one.
    let half_turn = radius / (radius + TOLERANCE);
    let gentle_turn = (2.0 * half_turn * half_turn - 1.0).max(SHARPEST_GENTLE_TURN);
    let mut nib = Nib { coverage, radius, gentle_turn, right: [0; 2], left: [0; 2] };
    match pen.dashes {
        // Dashes are measured along all of the path, in sight or not.
        Some(dashes) => flatten(path, f64::MIN..f64::MAX, |line| nib.draw_dashes(&line.points, dashes)),
        None => flatten(path, in_sight, |line| nib.draw(line, pen.has_round_ends())),
    }
}

struct Nib<'c> {
    coverage: &'c mut Coverage,
    radius: f64,
    /// The cosine of the sharpest turn that needs no round joint.
    gentle_turn: f64,
    /// How far its two edges have come.
    right: Vertex,
    left: Vertex,
}

impl Nib<'_> {
    fn draw(&mut self, line: &Polyline, has_round_ends: bool) {
        let points = &line.points;
        let last = points.len() - 1;
        if last == 0 {
            // A line of no length is a dot, if it has round ends.
            for offset in [self.radius, -self.radius] {
                self.cap(points[0], Vec2::new(offset, 0.0), has_round_ends);
            }
            return;
        }
        let first_step = (points[1] - points[0]).normalize();
        // The ends are square to the true curve, so that the pieces of a translucent line meet without a seam.
        let square_to = |heading: Vec2, step: Vec2| {
            let is_usable = !line.is_closed && heading.dot(step) > 0.0;
            if is_usable { heading.normalize() } else { step }.turn_90()
        };
        let start = square_to(line.headings[0], first_step) * self.radius;
        self.move_to(points[0], start);
        let mut step = first_step;
        for pair in points[1..].windows(2) {
            let next_step = (pair[1] - pair[0]).normalize();
            self.turn(pair[0], step, next_step);
            step = next_step;
        }
        if line.is_closed {
            self.turn(points[0], step, first_step);
            self.advance(points[0], start);
        } else {
            let end = square_to(line.headings[1], step) * self.radius;
            self.advance(points[last], end);
            self.cap(points[last], end, has_round_ends);
            self.cap(points[0], -start, has_round_ends);
        }
    }

    fn draw_dashes(&mut self, points: &[Point], [dash, gap]: [f64; 2]) {
        let mut piece = Polyline::default();
        piece.push(points[0]);
        let mut is_down = true;
        // How far along the present step the dash or the gap ends.
        let mut end = dash;
        for pair in points.windows(2) {
            let length = pair[0].distance(pair[1]);
            while end < length {
                let cut = pair[0].lerp(pair[1], end / length);
                if is_down {
                    piece.push(cut);
                    self.draw(&piece, false);
                }
                piece.points.clear();
                piece.push(cut);
                is_down = !is_down;
                end += if is_down { dash } else { gap };
            }
            piece.push(pair[1]);
            end -= length;
        }
        if is_down {
            self.draw(&piece, false);
        }
    }

    /// `offset` is the way from the middle of the line to its right edge.
    #[inline(always)]
    fn move_to(&mut self, middle: Point, offset: Vec2) {
        self.right = self.coverage.vertex(middle + offset);
        self.left = self.coverage.vertex(middle - offset);
    }

    /// Draws both edges on to a new place. The right one runs forward, and the left one back.
    #[inline(always)]
    fn advance(&mut self, to: Point, offset: Vec2) {
        let Self { right, left, .. } = *self;
        self.move_to(to, offset);
        self.coverage.edge(right, self.right);
        self.coverage.edge(self.left, left);
    }

    /// Goes on to `corner`, and turns there from one heading to another.
    #[inline(always)]
    fn turn(&mut self, corner: Point, before: Vec2, after: Vec2) {
        let cosine = before.dot(after);
        if cosine >= self.gentle_turn {
            return self.advance(corner, (before + after).turn_90() * (self.radius / (1.0 + cosine)));
        }
        let [old, new] = [before, after].map(|heading| heading.turn_90() * self.radius);
        self.advance(corner, old);
        self.move_to(corner, new);
        // The outer edge goes round.
        // The inner one goes by way of the corner, which leaves no hole however short the steps.
        let [outer, inner] =
            if before.cross(after) < 0.0 { [[old, new], [-new, -old]] } else { [[-new, -old], [old, new]] };
        let middle = (before - after).normalize() * self.radius;
        if cosine > 0.0 {
            self.arc(corner, outer[0], outer[1]);
        } else {
            self.arc(corner, outer[0], middle);
            self.arc(corner, middle, outer[1]);
        }
        self.coverage.line(corner + inner[0], corner);
        self.coverage.line(corner, corner + inner[1]);
    }

    /// Crosses the end of a line, from `offset` to its opposite.
    fn cap(&mut self, end: Point, offset: Vec2, is_round: bool) {
        if is_round {
            self.arc(end, offset, -offset.turn_90());
            self.arc(end, -offset.turn_90(), -offset);
        } else {
            self.coverage.line(end + offset, end - offset);
        }
    }

    /// Up to a quarter of a circle, halved until it is as good as straight.
    fn arc(&mut self, center: Point, from: Vec2, to: Vec2) {
        let middle = from.lerp(to, 0.5);
        let reach = middle.length();
        if self.radius - reach <= TOLERANCE {
            return self.coverage.line(center + from, center + to);
        }
        let middle = middle * (self.radius / reach);
        self.arc(center, from, middle);
        self.arc(center, middle, to);
    }
}

#[cfg(test)]
mod tests {
    use kurbo::{ParamCurveNearest, Shape};

    use super::*;
    use crate::preset::Color;

    const SIZE: usize = 64;

    fn covers(data: &str, pen: Pen) -> Vec<f64> {
        let mut coverage = Coverage::new(Vec2::ZERO, SIZE, SIZE);
        add_stroke(&mut coverage, &BezPath::from_svg(data).unwrap(), pen);
        coverage.shares()
    }

    #[test]
    fn a_round_pen_covers_what_lies_within_its_radius() {
        let paths = [
            "M10 10 L50 12 L12 20 L14 50",
            "M10 30 L50 30 L20 30",
            "M12 12 L52 14 L30 50 Z",
            "M8 50 Q32 -60 40 50 C41 60 60 20 50 18",
            "M30 30 l1 0 l0 1 l-1 0.5",
            "M30 30 l0 0",
        ];
        for (data, width) in paths.into_iter().flat_map(|data| [2.0, 5.0, 14.0].map(|width| (data, width))) {
            let path = BezPath::from_svg(data).unwrap();
            for (position, cover) in covers(data, Pen::new(Color::hex(0), width)).into_iter().enumerate() {
                let pixel = Point::new((position % SIZE) as f64 + 0.5, (position / SIZE) as f64 + 0.5);
                let distances = path.path_segments(0.01).map(|part| part.nearest(pixel, 1e-6).distance_sq.sqrt());
                let beyond_the_edge = distances.fold(f64::MAX, f64::min) - width / 2.0;
                if beyond_the_edge.abs() > 0.85 {
                    assert_eq!(cover, f64::from(beyond_the_edge < 0.0), "{data}, {width} wide, at {pixel}");
                }
            }
        }
    }

    #[test]
    fn dashes_run_on_round_corners() {
        let covers = covers("M0 1 H6 M0 11 H10 V30", Pen::new(Color::hex(0), 2.0).dashed(4.0, 3.0));
        assert_eq!(covers[..8], [1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
        let downward: Vec<f64> = (11..23).map(|y| covers[y * SIZE + 10]).collect();
        assert_eq!(downward, [1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0]);
    }

    #[test]
    fn the_pieces_of_a_translucent_line_meet_without_a_seam() {
        let pen = Pen::new(Color::hex(0).faded(0.5), 16.0);
        let first = covers("M10 50 Q12 20 30 20", pen);
        let second = covers("M30 20 Q50 20 52 50", pen);
        for y in 14..26 {
            assert_eq!([&first, &second].map(|covers| &covers[y * SIZE + 29..][..2]), [[1.0, 0.0], [0.0, 1.0]]);
        }
    }
}
