//! Broad shapes that put the land where it should be: one island, several continents, or a sea in the middle.

use super::fractal::Warp;
use super::{Plane, Source};
use crate::Shape;
use crate::preset::schema::{FalloffSettings, FalloffShape};
use crate::random::Stream;

pub(super) fn falloff(plane: Plane, settings: &FalloffSettings, stream: Stream) -> Source<'static> {
    let is_single = settings.shape != FalloffShape::Continents;
    let count = if is_single {
        1.0
    } else {
        (f64::from(settings.count.0) * plane.repeats()).round().clamp(1.0, plane.width * plane.height / 9.0 + 1.0)
    };
    let size = (plane.width * plane.height / count).sqrt();
    let warp = Warp::new(plane, 0.7 * size, 0.7 * size * settings.warp.share(), 3, stream.named("warp"));
    if is_single {
        let sign = if settings.shape == FalloffShape::Island { 1.0 } else { -1.0 };
        return Box::new(move |cell| {
            sign * dome(plane, warp.position(cell)) + shore(plane, plane.position(cell), 0.15 * size).min(0.0) * sign
        });
    }
    let plates = Plates::new(plane, count as usize, stream);
    Box::new(move |cell| {
        // Level on top, so that other sources and not the distance from the sea decide where mountains stand.
        let inland = (plates.depth(warp.position(cell)) / (0.3 * size)).min(1.0);
        3.0 * inland * (2.0 - inland) - 2.0 + shore(plane, plane.position(cell), 0.25 * size)
    })
}

/// Highest in the middle of the world. Over a cylinder's seam it is level.
fn dome(plane: Plane, [x, y]: [f64; 2]) -> f64 {
    let x = if plane.map.wraps() { x.rem_euclid(plane.width) } else { x };
    let (across, down) = ((2.0 * x / plane.width - 1.0).abs().min(1.0), 2.0 * y / plane.height - 1.0);
    let across = across * across * (3.0 - 2.0 * across);
    1.7 - 3.0 * (across * across + down * down).min(1.3)
}

/// 0 inland, and ever lower within `margin` of the rim, so that land ends before the world does.
fn shore(plane: Plane, [x, y]: [f64; 2], margin: f64) -> f64 {
    let from_sides = x.min(plane.width - x);
    let from_sides = match plane.map.shape() {
        Shape::Cylinder => f64::MAX,
        Shape::Rectangle => from_sides,
        Shape::Hexagon => 0.866 * from_sides - 0.5 * (y - plane.height / 2.0).abs(),
    };
    let nearness = (1.0 - from_sides.min(y).min(plane.height - y) / margin).clamp(0.0, 1.0);
    -4.0 * nearness * nearness
}

/// Centres in rows, each shaken from its place. A continent is the land that is much nearer to one than to any other.
struct Plates {
    plane: Plane,
    rows: Vec<Vec<[f64; 2]>>,
}

impl Plates {
    fn new(plane: Plane, count: usize, stream: Stream) -> Self {
        let rows = ((count as f64 * plane.height / plane.width).sqrt().round() as usize).clamp(1, count);
        let mut dice = stream.dice();
        let mut shaken = |place: usize, of: usize| (place as f64 + 0.15 + 0.7 * dice.percent().share()) / of as f64;
        let row = |row: usize| {
            let length = count * (row + 1) / rows - count * row / rows;
            (0..length).map(|place| [shaken(place, length) * plane.width, shaken(row, rows) * plane.height]).collect()
        };
        Self { plane, rows: (0..rows).map(row).collect() }
    }

    /// About how far a point is from the border of its plate.
    fn depth(&self, [x, y]: [f64; 2]) -> f64 {
        let Self { plane, rows } = self;
        let near = |position: f64, count: usize| {
            (-2..=2).map(move |offset| (position * count as f64).floor() as isize + offset)
        };
        let (mut nearest, mut second) = (f64::MAX, f64::MAX);
        for row in near((y / plane.height).clamp(0.0, 1.0), rows.len()).filter_map(|row| rows.get(row as usize)) {
            let (length, share) = (
                row.len() as isize,
                if plane.map.wraps() { x / plane.width } else { (x / plane.width).clamp(0.0, 1.0) },
            );
            for place in near(share, row.len()).filter(|place| plane.map.wraps() || (0..length).contains(place)) {
                let [center_x, center_y] = row[place.rem_euclid(length) as usize];
                let (across, down) = (center_x + place.div_euclid(length) as f64 * plane.width - x, center_y - y);
                let distance = across * across + down * down;
                (nearest, second) = (nearest.min(distance), second.min(nearest.max(distance)));
            }
        }
        (second.sqrt() - nearest.sqrt()) / 2.0
    }
}
