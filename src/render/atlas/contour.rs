//! Outlines of sets of cells: exact, or smoothed as if drawn by hand.

use std::ops::Range;

use kurbo::{BezPath, Point};

use super::Chart;
use crate::hex::{Cell, Direction, Directions};
use crate::render::layout::CORNERS;

/// How far each corner is pulled toward each neighbour. At a quarter, a row of hexes would be a straight line.
const EASING: f64 = 0.21;
/// In cell widths.
const ROUGHNESS: f64 = 0.05;
/// How far whole stretches stray, so that a straight row of cells gets coves and points.
const MEANDER: f64 = 0.12;
/// The most curves in one piece of a line.
const PIECE: usize = 48;

/// A corner of a cell on an outline.
pub(super) type Corner = (Cell, usize);

/// The loops round the members within `cols` and `rows`: clockwise outside, and anticlockwise round holes.
pub(super) fn trace(cols: Range<i32>, rows: Range<i32>, is_member: impl Fn(Cell) -> bool) -> Vec<Vec<Corner>> {
    let places = || rows.clone().flat_map(|row| cols.clone().map(move |col| Cell::new(col, row)));
    let members: Vec<bool> = places().map(is_member).collect();
    let position = |cell: Cell| (cell.row - rows.start) as usize * cols.len() + (cell.col - cols.start) as usize;
    let is_in = |cell: Cell| cols.contains(&cell.col) && rows.contains(&cell.row) && members[position(cell)];
    let mut walked = vec![Directions::default(); members.len()];
    let mut loops = Vec::new();
    // Every loop has a side that faces west.
    for start in places().filter(|&cell| is_in(cell) && !is_in(cell.step(Direction::West))) {
        let (mut cell, mut side, mut corners) = (start, Direction::West, Vec::new());
        while !walked[position(cell)].contains(side) {
            walked[position(cell)].insert(side);
            corners.push((cell, side as usize));
            let ahead = cell.step(side.turned(1));
            (cell, side) = if is_in(ahead) { (ahead, side.turned(5)) } else { (cell, side.turned(1)) };
        }
        loops.extend((!corners.is_empty()).then_some(corners));
    }
    loops
}

pub(super) fn exact(chart: &Chart<'_>, corners: &[Corner]) -> Vec<Point> {
    corners.iter().map(|&(cell, corner)| chart.layout.center(cell) + chart.layout.to_corner(corner)).collect()
}

/// The control points of a smooth loop. They depend only on nearby corners, so outlines that share a stretch coincide.
pub(super) fn smoothed(chart: &Chart<'_>, corners: &[Corner]) -> Vec<Point> {
    let points = exact(chart, corners);
    let count = points.len();
    if chart.options.crisp {
        // Doubled control points make the curves straight.
        return (0..count).flat_map(|index| [points[index], points[(index + 1) % count]]).collect();
    }
    let eased = |index: usize| {
        let (before, after) = (points[(index + count - 1) % count], points[(index + 1) % count]);
        points[index % count].lerp(before.midpoint(after), 2.0 * EASING)
    };
    let address = |index: usize| {
        let (cell, corner) = corners[index % count];
        (cell.half_cols() + CORNERS[corner].0, 3 * cell.row + CORNERS[corner].1)
    };
    let quarter_way = |from: usize, to: usize| {
        let ((x, y), (to_x, to_y)) = (address(from), address(to));
        eased(from).lerp(eased(to), 0.25)
            + chart.wobble(3 * x + to_x, 3 * y + to_y, ROUGHNESS)
            + chart.wobble(x, y, MEANDER).lerp(chart.wobble(to_x, to_y, MEANDER), 0.25)
    };
    (0..count).flat_map(|index| [quarter_way(index, index + 1), quarter_way(index + 1, index)]).collect()
}

/// The loop moved `distance` toward its members.
pub(super) fn inset(points: &[Point], distance: f64) -> Vec<Point> {
    let count = points.len();
    let inward =
        |index: usize| (points[(index + 2) % count] - points[(index + count - 2) % count]).normalize().turn_90();
    (0..count).map(|index| points[index] + inward(index) * distance).collect()
}

fn curves(points: &[Point], range: Range<usize>) -> BezPath {
    let between =
        |index: usize| points[(index + points.len() - 1) % points.len()].midpoint(points[index % points.len()]);
    let mut path = BezPath::new();
    path.move_to(between(range.start));
    range.for_each(|index| path.quad_to(points[index], between(index + 1)));
    path
}

/// The area within smoothed `loops`.
pub(super) fn area(chart: &Chart<'_>, loops: &[Vec<Corner>]) -> BezPath {
    let closed = |corners: &Vec<Corner>| {
        curves(&smoothed(chart, corners), 0..2 * corners.len()).into_iter().chain([kurbo::PathEl::ClosePath])
    };
    loops.iter().flat_map(closed).collect()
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
