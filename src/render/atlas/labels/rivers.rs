//! Names that follow a river.

use kurbo::{Point, Vec2};

use super::{Board, SMALLEST};
use crate::render::Layer;
use crate::render::atlas::rivers::course;
use crate::render::lettering::{Face, Lettering, Midline};
use crate::sorting::Sorting;
use crate::world::Feature;

const SMALLEST_CELL: i32 = 10;

/// Sets the name along the straightest stretch that has room beside it.
pub(super) fn name_river(board: &mut Board<'_>, feature: &Feature) {
    let chart = board.chart;
    if !chart.shows(Layer::Rivers) || chart.layout.size < SMALLEST_CELL {
        return;
    }
    let lettering = Lettering {
        tracking: 0.04,
        ..Lettering::haloed(chart.layout.scaled(0.31).max(SMALLEST), chart.theme.water_lettering, chart.theme.halo)
    };
    let line = board.fonts.shape(&feature.name, Face::Italic);
    let width = line.width(&lettering);
    let clearance = 0.62 * lettering.size + chart.layout.scaled(0.06);
    let mut places: Vec<(f64, Midline)> = Vec::new();
    for river in feature.rivers() {
        let points = course(chart, &chart.world.rivers[river]);
        for start in 0..points.len() {
            if let Some(length) = points[start..].iter().position(|point| point.distance(points[start]) >= 0.9 * width)
            {
                places.extend(banks(&points[start..=start + length], clearance));
            }
        }
    }
    places.order_by(|a, b| a.0.total_cmp(&b.0));
    for (cost, midline) in places {
        let is_close = cost < 2.5 * lettering.size;
        if !is_close {
            return;
        }
        if board.fits(&line, &lettering, midline) {
            board.write(&feature.name, &lettering, [(&line, midline)]);
            return;
        }
    }
}

/// An arc along each bank of `stretch`, and how badly it suits: far from the river in places, or steep.
fn banks(stretch: &[Point], clearance: f64) -> [(f64, Midline); 2] {
    let first = stretch[0];
    let last = stretch[stretch.len() - 1];
    let chord = if last.x >= first.x { last - first } else { first - last };
    let middle = first.midpoint(last);
    let along = chord.normalize();
    let length = chord.length();
    let local =
        || stretch.iter().map(|&point| Vec2::new((point - middle).dot(along), (point - middle).dot(along.turn_90())));
    // A parabola's mean lies two thirds of the way to its apex.
    let apex = 1.5 * local().map(|point| point.y).sum::<f64>() / stretch.len() as f64;
    let bend = (-8.0 * apex / (length * length)).clamp(-0.9 / length, 0.9 / length);
    let offsets = || local().map(|point| point.y - bend * point.x * point.x / 2.0);
    let above = offsets().fold(f64::MAX, f64::min);
    let below = offsets().fold(f64::MIN, f64::max);
    let cost = below - above + clearance * along.y.abs();
    let arc = |offset: f64| Midline { center: middle + along.turn_90() * offset, angle: along.atan2(), bend };
    // A name above its river is a little better than one below.
    [(cost, arc(above - clearance)), (cost + 1.0, arc(below + clearance))]
}
