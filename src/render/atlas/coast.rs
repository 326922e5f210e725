//! The line between land and water, and the ripples that echo it.

use kurbo::Point;

use super::ground::{OVERLAP, SMALLEST_WITH_CURVES};
use super::{Chart, contour};
use crate::render::Layer;
use crate::render::canvas::{Pen, Scene, Shape};
use crate::render::layout::widened;

const SMALLEST_WITH_RIPPLES: i32 = 14;
/// The distance of each ripple from the shore in cell widths, and its opacity.
const RIPPLES: [(f64, f32); 3] = [(0.17, 0.45), (0.32, 0.28), (0.5, 0.16)];

#[inline(never)]
pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene) {
    let Chart { layout, theme, .. } = chart;
    if layout.size < SMALLEST_WITH_CURVES {
        return;
    }
    let color = if chart.options.shows_landscape() && !theme.is_inked { theme.river.darker(0.35) } else { theme.ink };
    let pen = Pen::new(color, layout.scaled(0.04).max(0.8));
    let has_ripples =
        layout.size >= SMALLEST_WITH_RIPPLES && chart.shows(Layer::Shading) && !theme.is_dark && !chart.options.crisp;
    let is_liquid = |place| chart.is_liquid(place);
    for corners in contour::trace(widened(&layout.cols, OVERLAP), widened(&layout.rows, OVERLAP), is_liquid) {
        let shore = contour::smoothed(chart, &corners);
        if has_ripples {
            draw_ripples(chart, scene, &shore);
        }
        let shore = contour::roughened(chart, &corners, &shore);
        for piece in contour::pieces(&shore, |_| true) {
            scene.add(Shape::stroked(piece, pen));
        }
    }
}

fn draw_ripples(chart: &Chart<'_>, scene: &mut Scene, shore: &[Point]) {
    let Chart { layout, theme, .. } = chart;
    let count = if theme.is_inked { RIPPLES.len() } else { 2 };
    let color = if theme.is_inked { theme.ink } else { theme.halo };
    for &(distance, opacity) in &RIPPLES[..count] {
        let ripple = contour::inset(chart, shore, layout.scaled(distance));
        // A ripple breaks off where it would fold over in a cove, or meet the one from the far shore.
        let has_room = |index: usize| {
            let next = (index + 1) % shore.len();
            let along = shore[next] - shore[index];
            let seaward = ripple[index] - shore[index];
            (ripple[next] - ripple[index]).dot(along) > 0.25 * along.hypot2()
                && chart.is_afloat(ripple[index] + seaward * 0.8 + seaward.normalize() * layout.scaled(0.2))
        };
        let pen = Pen::new(color.faded(opacity), layout.scaled(0.022).max(0.7));
        for piece in contour::pieces(&ripple, has_room) {
            scene.add(Shape::stroked(piece, pen));
        }
    }
}
