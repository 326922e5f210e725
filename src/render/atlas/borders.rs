//! The outlines of countries, and the borders that adjacency rules make.

use std::ops::Range;

use kurbo::{BezPath, Line, Shape as _};

use super::{Chart, contour, stroke_all};
use crate::hex::Direction;
use crate::preset::Color;
use crate::preset::rules::Effect;
use crate::render::canvas::{Pen, Scene, Shape};
use crate::render::layout::widened;
use crate::render::theme::Theme;
use crate::render::{Layer, View};

/// The soft band inside a border, and the line itself. That is dotted and dark, so that a blue one is no river.
pub(super) fn pens(theme: &Theme, color: Color, size: f64) -> [Pen; 2] {
    let (color, size) = (if theme.is_inked { theme.ink } else { color }, size.max(20.0));
    let band = Pen::new(color.faded(if theme.is_inked { 0.17 } else { 0.36 }), 0.28 * size);
    let line = if theme.is_dark { color } else { color.mix(theme.ink, 0.55) };
    [band, Pen::new(line, 0.085 * size).dashed(0.085 * size, 0.12 * size)]
}

/// The color of the border or link called `name`.
pub(super) fn line_color(chart: &Chart<'_>, name: &str) -> Color {
    let mut rules = chart.world.rules().adjacency.iter();
    let color = rules.find_map(|rule| {
        rule.color.filter(|_| matches!(&rule.effect, Effect::Border(made) | Effect::Link(made) if made == name))
    });
    chart.theme.tinted(color.unwrap_or(Color::hex(0x5d5148)))
}

/// Each side's color, and the loops round its country.
fn countries(chart: &Chart<'_>) -> Vec<(Color, Vec<Vec<contour::Corner>>)> {
    let Chart { world, layout, .. } = chart;
    let reach = world.rules().countries.as_ref().map_or(0, |rules| rules.radius.max(rules.growth_radius)) as i32 + 1;
    let near = |window: &Range<i32>, center: i32| {
        (window.start - 2).max(center - reach)..(window.end + 2).min(center + reach + 1)
    };
    let outline = |(index, side): (usize, &crate::Side)| {
        let cols = if layout.map.wraps() { widened(&layout.cols, 2) } else { near(&layout.cols, side.center.col) };
        let is_owned = |place| {
            layout.source(place).and_then(|cell| world.country[cell]).is_some_and(|owner| owner.index() == index)
        };
        (side.color, contour::trace(cols, near(&layout.rows, side.center.row), is_owned))
    };
    world.sides.iter().enumerate().map(outline).collect()
}

pub(super) fn tint_countries(chart: &Chart<'_>, scene: &mut Scene) {
    if chart.options.view == View::Political && chart.shows(Layer::Borders) {
        for (color, loops) in countries(chart) {
            scene.add(Shape::filled(contour::area(chart, &loops), chart.theme.tinted(color).faded(0.3)));
        }
    }
}

pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene) {
    if !chart.shows(Layer::Borders) {
        return;
    }
    let layout = &chart.layout;
    for (name, sides) in chart.world.borders.iter() {
        let marked = layout.cells(1).flat_map(|(place, cell)| {
            Direction::EASTWARD
                .into_iter()
                .filter(move |&side| sides[cell].contains(side))
                .map(move |side| (place, side as usize))
        });
        let line = |(place, side)| {
            Line::new(layout.center(place) + layout.to_corner(side), layout.center(place) + layout.to_corner(side + 1))
        };
        let lines: Vec<BezPath> = marked.map(|side| line(side).into_path(0.1)).collect();
        stroke_all(scene, &lines, Pen::new(line_color(chart, name), layout.scaled(0.08).max(0.6)));
    }
    for (color, loops) in countries(chart) {
        for (pen, corners) in pens(&chart.theme, color, layout.scaled(1.0))
            .into_iter()
            .flat_map(|pen| loops.iter().map(move |corners| (pen, corners)))
        {
            // Each lies just inside its country, so that both show where two countries meet.
            let points = contour::inset(&contour::smoothed(chart, corners), (pen.width / 2.0).min(layout.scaled(0.15)));
            let is_afloat = |index: usize| chart.is_afloat(points[index]);
            contour::pieces(&points, |index| !is_afloat(index)).for_each(|piece| scene.add(Shape::stroked(piece, pen)));
            // Over water a border is only hinted at.
            let faint = Pen { ink: pen.ink.color.faded(0.45), width: 0.7 * pen.width, ..pen };
            contour::pieces(&points, is_afloat)
                .filter(|_| pen.dashes.is_some())
                .for_each(|piece| scene.add(Shape::stroked(piece, faint)));
        }
    }
}
