//! A compass rose, in the corner that a hexagonal world leaves empty.

use std::f64::consts::FRAC_PI_4;

use kurbo::{Affine, Point, Vec2};

use super::Chart;
use crate::Shape;
use crate::render::canvas::{Scene, Sketch};
use crate::render::lettering::{Course, Face, Lettering, Typesetter};

/// In pixels.
const SMALLEST_RADIUS: f64 = 28.0;

pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene, fonts: &mut Typesetter) {
    let Chart { layout, theme, .. } = chart;
    let radius = layout.bounds().height() / 19.0;
    if layout.map.shape() != Shape::Hexagon
        || chart.options.crop.is_some()
        || theme.is_dark
        || radius < SMALLEST_RADIUS
        || layout.map.height() < 16
    {
        return;
    }
    let mut sketch = Sketch::new(radius, theme.ink);
    sketch.line_width = radius / 60.0;
    sketch.line(&Sketch::circle(0.0, 0.0, 58.0)).line(&Sketch::circle(0.0, 0.0, 66.0));
    let upright = sketch.transform;
    for (eighths, length) in [(1, 0.7), (3, 0.7), (5, 0.7), (7, 0.7), (0, 1.0), (2, 1.0), (4, 1.0), (6, 1.0)] {
        sketch.transform = upright * Affine::rotate(f64::from(eighths) * FRAC_PI_4) * Affine::scale(length);
        sketch
            .solid("M0 0L-14 -14L0 -100Z", theme.paper)
            .solid("M0 0L14 -14L0 -100Z", theme.ink.mix(theme.paper, 0.15));
    }
    let center = Point::new(layout.bounds().x1 - 1.15 * radius, layout.bounds().y1 - 1.15 * radius);
    let rose = scene.define(sketch.shapes);
    scene.stamp(rose, center);
    let north = fonts.shape("N", Face::Bold);
    scene.write(north.set(
        &Lettering::plain(0.36 * radius, theme.ink),
        Course::level(center.round() - Vec2::new(0.0, 1.24 * radius)),
    ));
}
