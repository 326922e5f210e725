//! Rivers as meandering lines that widen with their flow.

use std::collections::BTreeMap;

use kurbo::{Affine, BezPath, ParamCurve, Point, QuadBez, Vec2};
use rustc_hash::FxHashMap;

use super::ground::polyline;
use super::{Chart, stroke_all, warp};
use crate::hex::{self, Cell, Direction, Spot};
use crate::render::Layer;
use crate::render::canvas::{Pen, Scene};
use crate::sorting::Sorting;
use crate::world::{Mouth, River};

/// How far each bend is pulled toward its neighbours.
const EASING: f64 = 0.3;
/// Widths are rounded to parts of a pixel, so that stretches of one width can be stroked together.
const WIDTH_STEPS: f64 = 4.0;
/// Streams that would be thinner than this many pixels are left out.
const THINNEST: f64 = 0.3;
const SMALLEST_WITH_BANKS: i32 = 10;
/// So that they show on the whole map, rivers are as wide as for cells of this many pixels of a screen, within a limit.
const LEAST_SCALE: f64 = 12.0;
const MOST_BOLDNESS: f64 = 1.5;
/// The share of a coast's small bends that a stream has, and the width of the widest stream, in cell widths.
const MEANDER: f64 = 0.55;
const STREAM: f64 = 0.07;
/// The stretch past one corner has a point for about every so many pixels of a cell's width.
const PIXELS_A_STEP: i32 = 5;
const MOST_STEPS: i32 = 16;

/// A river's points in the picture. On a cylinder they run on past the seam instead of jumping back.
pub(super) fn course(chart: &Chart<'_>, river: &River) -> Vec<Point> {
    let easing = if chart.options.crisp { 0.0 } else { EASING };
    let mut points: Vec<Point> = Vec::with_capacity(river.path.len() + 1);
    for &point in &river.path {
        points.push(nearest_lap(chart, position(chart, point), points.last().copied()));
    }
    let eased = points.windows(3).map(|bend| bend[1].lerp(bend[0].midpoint(bend[2]), easing));
    let points = [points[0]].into_iter().chain(eased).chain(points.last().copied());
    points.map(|point| point + sway(chart, point)).collect()
}

/// How far a river that would pass through `point` is drawn from it.
pub(super) fn sway(chart: &Chart<'_>, point: Point) -> Vec2 {
    warp::push(chart, point, &warp::BROAD) * warp::INLAND
}

/// `curve` with meanders, as a line through points along it. They would only make lumps on a river of great `width`.
fn meandering(chart: &Chart<'_>, curve: QuadBez, width: f64) -> BezPath {
    let strength = MEANDER * (STREAM / width).min(1.0);
    let steps = (chart.layout.size / PIXELS_A_STEP).clamp(2, MOST_STEPS);
    let points = (0..=steps).map(|step| curve.eval(f64::from(step) / f64::from(steps)));
    polyline(points.map(|point| point + warp::push(chart, point, &warp::FINE[..1]) * strength))
}

fn position(chart: &Chart<'_>, point: hex::Point) -> Point {
    let from_center = match point.spot {
        Spot::Center => Vec2::ZERO,
        Spot::North => chart.layout.to_corner(0),
        Spot::South => chart.layout.to_corner(3),
    };
    chart.layout.center(point.cell) + from_center
}

/// The way out of the world from a cell of the rim.
fn outward(chart: &Chart<'_>, cell: Cell) -> Vec2 {
    let map = chart.layout.map;
    let open = Direction::ALL.into_iter().filter(|&side| !map.contains(map.step(cell, side)));
    let sum: Vec2 = open.map(|side| chart.layout.to_side(side)).sum();
    sum / sum.length().max(f64::EPSILON)
}

/// The width of a cylinder in pixels.
fn lap(chart: &Chart<'_>) -> Option<f64> {
    chart.layout.map.wraps().then(|| chart.layout.scaled(chart.layout.map.width().into()))
}

/// `point`, moved round a cylinder to be as near to `other` as it can.
fn nearest_lap(chart: &Chart<'_>, point: Point, other: Option<Point>) -> Point {
    let shift = lap(chart).zip(other).map_or(0.0, |(lap, other)| ((other.x - point.x) / lap).round() * lap);
    point + Vec2::new(shift, 0.0)
}

/// The stretch of a course round its point number `index`.
fn stretch(points: &[Point], index: usize) -> QuadBez {
    let before = points[index.saturating_sub(1)];
    let here = points[index];
    let after = points[(index + 1).min(points.len() - 1)];
    QuadBez::new(before.midpoint(here), here, here.midpoint(after))
}

/// In cell widths, for a `flow` that is given as a multiple of the least that makes a river.
pub(super) fn width_for(flow: f64) -> f64 {
    (0.02 + 0.036 * flow.sqrt()).min(0.3) + 0.0015 * flow.sqrt()
}

#[inline(never)]
pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene) {
    if !chart.shows(Layer::Rivers) {
        return;
    }
    let Chart { world, layout, .. } = chart;
    // The least stream that is shown is drawn as one source would be.
    let boldness = (LEAST_SCALE * chart.screen_pixel() / layout.scaled(1.0)).clamp(1.0, MOST_BOLDNESS);
    let width_of = |flow: u32| boldness * width_for(f64::from(flow) / f64::from(world.rules().rivers.min_flow));
    let is_visible = |flow: u32| layout.scaled(width_of(flow)) >= THINNEST;
    let mut rivers: Vec<_> = world
        .rivers
        .iter()
        .filter(|river| river.flow.iter().any(|&flow| is_visible(flow)))
        .map(|river| (river, course(chart, river)))
        .collect();
    let confluences = confluences(chart, &rivers);

    let in_sight = layout.bounds().inflate(layout.scaled(1.0), layout.scaled(1.0));
    // On a cylinder, a stretch may also be in sight one lap to either side.
    let laps = match lap(chart) {
        Some(lap) => vec![0.0, -lap, lap],
        None => vec![0.0],
    };
    let mut by_width: BTreeMap<u32, Vec<BezPath>> = BTreeMap::new();
    for (river, points) in &mut rivers {
        lead_to_mouth(chart, river, points, &confluences);
        let is_outflow = river.path[0].cells(world.map()).into_iter().any(|cell| world.terrain_at(cell).liquid);
        if is_outflow {
            // It starts back in the water that it leaves.
            points[0] = points[0].lerp(points[1], -0.6);
        }
        // The width eases toward that of the flow, so a river swells from a thin spring and has no steps.
        let mut width = if is_outflow { width_of(river.flow[0]) } else { 0.3 * width_for(1.0) };
        for index in 0..points.len() {
            let flow = river.flow[index.min(river.flow.len() - 1)];
            width += (width_of(flow) - width) * 0.5;
            if !is_visible(flow) {
                continue;
            }
            let to_nearest_lap = nearest_lap(chart, points[index], Some(in_sight.center())) - points[index];
            for &lap in &laps {
                let shift = to_nearest_lap + Vec2::new(lap, 0.0);
                if in_sight.contains(points[index] + shift) {
                    let steps = (layout.scaled(width).max(0.6) * WIDTH_STEPS).round() as u32;
                    let curve = Affine::translate(shift) * stretch(points, index);
                    by_width.entry(steps).or_default().push(meandering(chart, curve, width));
                }
            }
        }
    }
    stroke_stretches(chart, scene, by_width);
}

/// Where each tributary ends. That must be on the curve of its river, which cuts the corner where they meet.
fn confluences(chart: &Chart<'_>, rivers: &[(&River, Vec<Point>)]) -> FxHashMap<hex::Point, Point> {
    let mut confluences = FxHashMap::default();
    for (river, _) in rivers {
        if river.mouth == Mouth::River
            && let Some(&end) = river.path.last()
        {
            confluences.insert(end, position(chart, end));
        }
    }
    for (river, points) in rivers {
        for (index, point) in river.path[..river.flow.len()].iter().enumerate() {
            if let Some(confluence) = confluences.get_mut(point) {
                *confluence = stretch(points, index).eval(0.5);
            }
        }
    }
    confluences
}

/// Ends the `points` of `river` on the river that it joins, or carries them on into the water or the rim.
fn lead_to_mouth(
    chart: &Chart<'_>,
    river: &River,
    points: &mut Vec<Point>,
    confluences: &FxHashMap<hex::Point, Point>,
) {
    let Chart { world, layout, .. } = chart;
    let end = river.path[river.flow.len()];
    let last = points[river.flow.len()];
    if river.mouth == Mouth::River {
        points[river.flow.len()] = nearest_lap(chart, confluences[&end], Some(last));
        return;
    }
    let is_outlet = |&cell: &Cell| world.terrain_at(cell).liquid || !layout.map.is_interior(cell);
    let outlet = end.cells(layout.map).into_iter().find(is_outlet).unwrap_or(end.cell);
    let center = nearest_lap(chart, layout.center(outlet), Some(last));
    points.push(last.lerp(center, 0.7));
    // A rim of ordinary land is crossed, or the river would seem to dry up just short of the frame.
    if river.mouth == Mouth::Rim && world.rules().edge.is_none() {
        points.extend([0.6, 1.2].map(|cells| center + outward(chart, outlet) * layout.scaled(cells)));
    }
}

/// The stretches are filed by their width, in [`WIDTH_STEPS`] to the pixel.
fn stroke_stretches(chart: &Chart<'_>, scene: &mut Scene, mut by_width: BTreeMap<u32, Vec<BezPath>>) {
    let Chart { layout, theme, .. } = chart;
    for paths in by_width.values_mut() {
        paths.order_by_key(|path| path.control_box().y0 as i32);
    }
    let mut stroke = |color, extra_width: f64| {
        for (&steps, paths) in &by_width {
            stroke_all(scene, paths, Pen::new(color, f64::from(steps) / WIDTH_STEPS + extra_width));
        }
    };
    // Pale banks keep a river in sight where the ground is as dark as the water.
    if layout.size >= SMALLEST_WITH_BANKS && !theme.is_inked {
        stroke(theme.river.lighter(0.6), layout.scaled(0.04).max(0.7));
    }
    stroke(theme.river, 0.0);
}
