//! Outlines of sets of cells: exact, or as irregular as nature's.

use std::ops::Range;

use kurbo::{BezPath, ParamCurve, Point, QuadBez, Vec2};

use super::{Chart, warp};
use crate::hex::{Cell, Direction, Directions};

/// How far each corner is pulled toward each neighbour. At a quarter, a row of hexes would be a straight line.
const EASING: f64 = 0.21;
/// How near the center of a cell an outline may come, in cell widths: before it is roughened, and after.
const SMOOTH_CLEARANCE: f64 = 0.3;
const ROUGH_CLEARANCE: f64 = 0.22;
/// A rough outline has a point for about every so many pixels of a cell's width, on each half of a side.
const PIXELS_A_STEP: i32 = 8;
/// With fewer, the line between two points that keep clear of a center could still pass over it.
const FEWEST_STEPS: i32 = 3;
const MOST_STEPS: i32 = 5;
/// The most curves in one piece of a line.
const PIECE: usize = 48;

/// A corner of a cell on an outline.
pub(super) type Corner = (Cell, usize);

/// The loops round the members within `cols` and `rows`: clockwise outside, and anticlockwise round holes.
///
/// Boundary following: at the end of each side, the walk turns onto the cell ahead if that is a member.
pub(super) fn trace(cols: Range<i32>, rows: Range<i32>, is_member: impl Fn(Cell) -> bool) -> Vec<Vec<Corner>> {
    let places = || rows.clone().flat_map(|row| cols.clone().map(move |col| Cell::new(col, row)));
    let members: Vec<bool> = places().map(is_member).collect();
    let position = |cell: Cell| (cell.row - rows.start) as usize * cols.len() + (cell.col - cols.start) as usize;
    let is_in = |cell: Cell| cols.contains(&cell.col) && rows.contains(&cell.row) && members[position(cell)];
    let mut walked = vec![Directions::default(); members.len()];
    let mut loops = Vec::new();
    // Every loop has a side that faces west.
    for start in places().filter(|&cell| is_in(cell) && !is_in(cell.step(Direction::West))) {
        let mut cell = start;
        let mut side = Direction::West;
        let mut corners = Vec::new();
        while !walked[position(cell)].contains(side) {
            walked[position(cell)].insert(side);
            corners.push((cell, side as usize));
            let ahead = cell.step(side.turned(1));
            if is_in(ahead) {
                cell = ahead;
                side = side.turned(5);
            } else {
                side = side.turned(1);
            }
        }
        if !corners.is_empty() {
            loops.push(corners);
        }
    }
    loops
}

pub(super) fn exact(chart: &Chart<'_>, corners: &[Corner]) -> Vec<Point> {
    corners.iter().map(|&(cell, corner)| chart.layout.center(cell) + chart.layout.to_corner(corner)).collect()
}

/// The control points of a smooth loop, two for each side. They depend only on nearby corners, so outlines that share a
/// stretch coincide.
///
/// The corners get one round of Laplacian smoothing and one of Chaikin's corner cutting, and are then warped.
pub(super) fn smoothed(chart: &Chart<'_>, corners: &[Corner]) -> Vec<Point> {
    let points = exact(chart, corners);
    let count = points.len();
    if chart.options.crisp {
        // Doubled control points make the curves straight.
        return (0..count).flat_map(|index| [points[index], points[(index + 1) % count]]).collect();
    }
    let eased = |index: usize| {
        let before = points[(index + count - 1) % count];
        let after = points[(index + 1) % count];
        points[index % count].lerp(before.midpoint(after), 2.0 * EASING)
    };
    let quarter_way = |from: usize, to: usize| {
        let point = eased(from).lerp(eased(to), 0.25);
        let push = warp::push(chart, point, &warp::BROAD) * roughness(chart, corners[from % count]);
        pushed(chart, point, push, SMOOTH_CLEARANCE)
    };
    (0..count).flat_map(|index| [quarter_way(index, index + 1), quarter_way(index + 1, index)]).collect()
}

/// The loop as it is drawn: the `smooth` one, with detail below the size of a cell. Each side has as many points.
pub(super) fn roughened(chart: &Chart<'_>, corners: &[Corner], smooth: &[Point]) -> Vec<Point> {
    if chart.options.crisp || chart.layout.size < PIXELS_A_STEP {
        return smooth.to_vec();
    }
    let steps = (chart.layout.size / PIXELS_A_STEP).clamp(FEWEST_STEPS, MOST_STEPS);
    let mut points = Vec::with_capacity(smooth.len() * steps as usize);
    for index in 0..smooth.len() {
        let curve = QuadBez::new(curve_start(smooth, index), smooth[index], curve_start(smooth, index + 1));
        let roughness = roughness(chart, corners[index.div_ceil(2) % corners.len()]);
        for step in 0..steps {
            let point = curve.eval((f64::from(step) + 0.5) / f64::from(steps));
            let push = warp::push(chart, point, &warp::FINE) * roughness;
            points.push(pushed(chart, point, push, ROUGH_CLEARANCE));
        }
    }
    points
}

/// Coasts are the roughest lines.
fn roughness(chart: &Chart<'_>, (place, corner): Corner) -> f64 {
    let side = Direction::ALL[corner];
    let cells = [place, place.step(side), place.step(side.turned(5))];
    let [a, b, c] = cells.map(|place| chart.is_liquid(place));
    if a == b && b == c { warp::INLAND } else { 1.0 }
}

/// `point` after a `push`, which stops `cells` short of the nearest center and so cannot carry a line over it.
fn pushed(chart: &Chart<'_>, point: Point, push: Vec2, cells: f64) -> Point {
    let to_center = chart.layout.center(chart.layout.cell_near(point)) - point;
    let inward = heading(to_center);
    let excess = push.dot(inward) - (to_center.length() - chart.layout.scaled(cells));
    // Most pushes are too short to come near this center, or any other.
    if excess <= 0.0 && chart.layout.scaled(1.0 - cells) - to_center.length() >= push.length() {
        return point + push;
    }
    clear_of_centers(chart, point + push - inward * excess.max(0.0), cells)
}

/// `point`, moved away if it is within `cells` of a center. So the middle of a cell always shows its own terrain.
fn clear_of_centers(chart: &Chart<'_>, point: Point, cells: f64) -> Point {
    let center = chart.layout.center(chart.layout.cell_near(point));
    let clearance = chart.layout.scaled(cells);
    if point.distance_squared(center) >= clearance * clearance {
        return point;
    }
    center + heading(point - center) * clearance
}

/// The unit vector along `vector`. Eastward if that is zero.
fn heading(vector: Vec2) -> Vec2 {
    if vector == Vec2::ZERO { Vec2::new(1.0, 0.0) } else { vector.normalize() }
}

/// The loop moved `distance` toward its members.
pub(super) fn inset(chart: &Chart<'_>, points: &[Point], distance: f64) -> Vec<Point> {
    // Turning the grid for flat tops mirrors it, so its loops run the other way round.
    let distance = if chart.layout.map.is_flat_topped() { -distance } else { distance };
    let count = points.len();
    let inward =
        |index: usize| (points[(index + 2) % count] - points[(index + count - 2) % count]).normalize().turn_90();
    (0..count).map(|index| points[index] + inward(index) * distance).collect()
}

/// Where the curve round point number `index` starts.
fn curve_start(points: &[Point], index: usize) -> Point {
    points[(index + points.len() - 1) % points.len()].midpoint(points[index % points.len()])
}

fn curves(points: &[Point], range: Range<usize>) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(curve_start(points, range.start));
    for index in range {
        path.quad_to(points[index], curve_start(points, index + 1));
    }
    path
}

/// The area within `loops`, as they are drawn.
pub(super) fn area(chart: &Chart<'_>, loops: &[Vec<Corner>]) -> BezPath {
    let mut path = BezPath::new();
    for corners in loops {
        let points = roughened(chart, corners, &smoothed(chart, corners));
        path.extend(curves(&points, 0..points.len()));
        path.close_path();
    }
    path
}

/// The parts of a smooth loop round the points that `is_kept` picks, in short pieces that each touch few bands.
pub(super) fn pieces(points: &[Point], is_kept: impl Fn(usize) -> bool) -> impl Iterator<Item = BezPath> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = (next..points.len()).find(|&index| is_kept(index))?;
        let limit = points.len().min(start + PIECE);
        next = (start..limit).find(|&index| !is_kept(index)).unwrap_or(limit);
        Some(curves(points, start..next))
    })
}
