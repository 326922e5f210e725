//! The outlines of countries and provinces, and the borders that adjacency rules make.

use kurbo::{BezPath, Point, Shape as _};

use super::territories::Division;
use super::{Chart, contour, stroke_all};
use crate::hex::{Cell, Direction};
use crate::preset::Color;
use crate::preset::rules::Effect;
use crate::render::canvas::{Pen, Scene, Shape};
use crate::render::theme::Theme;
use crate::render::{Layer, View};

/// How light the political view makes the color of a country. Its provinces take these in turn.
const TINTS: [f32; 4] = [0.79, 0.755, 0.825, 0.775];
/// Narrower cells show no provinces.
const SMALLEST_WITH_PROVINCES: i32 = 6;
/// Borders are drawn as for cells at least this many pixels of a screen wide, so that they show on the whole map.
const LEAST_SCALE: f64 = 14.0;

/// The soft band of a country's color inside its border.
pub(super) fn band_pen(theme: &Theme, color: Color, size: f64) -> Pen {
    let ink = if theme.is_inked { theme.ink.faded(0.15) } else { color.faded(0.42) };
    Pen::new(ink, 0.24 * size)
}

/// The border itself. It is dark and broken, so that it is no river.
pub(super) fn line_pen(theme: &Theme, size: f64) -> Pen {
    Pen::new(theme.lettering.mix(theme.halo, 0.08), 0.062 * size).dashed(0.1 * size, 0.085 * size)
}

pub(super) fn province_pen(theme: &Theme, size: f64) -> Pen {
    Pen::new(theme.lettering.faded(0.65), 0.04 * size).dashed(0.04 * size, 0.075 * size)
}

/// The size that the pens are made for.
fn scale(chart: &Chart<'_>) -> f64 {
    chart.layout.scaled(1.0).max(LEAST_SCALE * chart.screen_pixel())
}

pub(super) fn shows_provinces(chart: &Chart<'_>) -> bool {
    chart.shows(Layer::Borders) && chart.layout.size >= SMALLEST_WITH_PROVINCES && !chart.world.provinces.is_empty()
}

/// The color of the border or link called `name`.
pub(super) fn line_color(chart: &Chart<'_>, name: &str) -> Color {
    let rules = chart.world.rules().adjacency.iter();
    let color = rules
        .filter(|rule| matches!(&rule.effect, Effect::Border(made) | Effect::Link(made) if made == name))
        .find_map(|rule| rule.color);
    chart.theme.tinted(color.unwrap_or(Color::hex(0x5d5148)))
}

pub(super) fn tint_countries(chart: &Chart<'_>, scene: &mut Scene) {
    if chart.options.view != View::Political || !chart.shows(Layer::Borders) {
        return;
    }
    let Chart { world, layout, .. } = chart;
    for country in Division::Countries.territories(chart) {
        // It reaches in under the water and the later countries, so that no gap opens where three meet.
        let is_above = |place: Cell| {
            let cell = layout.nearest_source(place);
            world.terrain_at(cell).liquid || Division::Countries.holder(chart, cell) > Some(country.position)
        };
        let area = contour::area(chart, &Division::Countries.outline_with(chart, &country, is_above));
        scene.add(Shape::filled(area, tint(&chart.theme, world.sides[country.position].color, TINTS[0])));
    }
    if shows_provinces(chart) {
        for province in Division::Provinces.territories(chart) {
            let color = world.sides[world.provinces[province.position].side].color;
            let area = contour::area(chart, &Division::Provinces.outline(chart, &province));
            scene.add(Shape::filled(area, tint(&chart.theme, color, TINTS[province.position % TINTS.len()])));
        }
    }
}

/// `color`, thinned with paper to about this `lightness`, so that names read alike on all countries.
fn tint(theme: &Theme, color: Color, lightness: f32) -> Color {
    if theme.is_inked {
        return theme.tinted(color).mix(theme.paper, lightness);
    }
    let paper = (lightness - color.lightness()) / (theme.paper.lightness() - color.lightness()).max(f32::EPSILON);
    color.mix(theme.paper, paper.clamp(0.0, 1.0) * 0.75 + 0.2)
}

#[inline(never)]
pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene) {
    if !chart.shows(Layer::Borders) {
        return;
    }
    draw_rule_borders(chart, scene);
    if shows_provinces(chart) {
        draw_provinces(chart, scene);
    }
    let mut lines = Vec::new();
    for country in Division::Countries.territories(chart) {
        for corners in Division::Countries.outline(chart, &country) {
            let outline = Outline::new(chart, &corners);
            draw_band(chart, scene, &outline, chart.world.sides[country.position].color);
            lines.extend(border_lines(chart, &outline));
        }
    }
    for line in lines {
        scene.add(line);
    }
}

/// Draws the borders that adjacency rules make, along the exact sides of the cells.
fn draw_rule_borders(chart: &Chart<'_>, scene: &mut Scene) {
    let layout = &chart.layout;
    for (name, sides) in chart.world.borders.iter() {
        let mut lines: Vec<BezPath> = Vec::new();
        for (place, cell) in layout.cells(1) {
            for side in Direction::EASTWARD {
                if sides[cell].contains(side) {
                    lines.push(layout.side_line(layout.center(place), side).into_path(0.1));
                }
            }
        }
        stroke_all(scene, &lines, Pen::new(line_color(chart, name), layout.scaled(0.08).max(0.6)));
    }
}

/// One loop round a territory.
struct Outline {
    /// The cells on either hand of each side, the inner one first.
    cells: Vec<[Cell; 2]>,
    smooth: Vec<Point>,
    rough: Vec<Point>,
}

impl Outline {
    fn new(chart: &Chart<'_>, corners: &[contour::Corner]) -> Self {
        let beside = |&(place, side): &contour::Corner| {
            [place, place.step(Direction::ALL[side])].map(|place| chart.layout.nearest_source(place))
        };
        let smooth = contour::smoothed(chart, corners);
        Self { cells: corners.iter().map(beside).collect(), rough: contour::roughened(chart, corners, &smooth), smooth }
    }

    /// Strokes the parts of `points`, which go once round it, that lie between cells that `is_drawn` picks.
    fn stroke(&self, points: &[Point], pen: Pen, is_drawn: impl Fn([Cell; 2]) -> bool) -> Vec<Shape> {
        let is_kept = |index: usize| is_drawn(self.cells[index * self.cells.len() / points.len()]);
        contour::pieces(points, is_kept).map(|piece| Shape::stroked(piece, pen)).collect()
    }
}

/// A shore is border enough, so none is drawn along one.
fn is_on_land(chart: &Chart<'_>, cells: [Cell; 2]) -> bool {
    // So is a rim of its own terrain.
    let is_frame = |cell: Cell| chart.world.rules().edge.is_some() && !chart.layout.map.is_interior(cell);
    cells.iter().all(|&cell| !chart.world.terrain_at(cell).liquid && !is_frame(cell))
}

/// Draws each border between two provinces of one country, once.
fn draw_provinces(chart: &Chart<'_>, scene: &mut Scene) {
    let world = chart.world;
    let pen = province_pen(&chart.theme, scale(chart));
    let is_drawn = |[inner, outer]: [Cell; 2]| {
        world.country[inner] == world.country[outer]
            && world.province_at(inner) < world.province_at(outer)
            && is_on_land(chart, [inner, outer])
    };
    for province in Division::Provinces.territories(chart) {
        for corners in Division::Provinces.outline(chart, &province) {
            let outline = Outline::new(chart, &corners);
            for line in outline.stroke(&outline.rough, pen, is_drawn) {
                scene.add(line);
            }
        }
    }
}

fn draw_band(chart: &Chart<'_>, scene: &mut Scene, outline: &Outline, color: Color) {
    let pen = band_pen(&chart.theme, color, scale(chart).min(chart.layout.scaled(2.0)));
    let points = contour::inset(chart, &outline.smooth, pen.width / 2.0);
    for band in outline.stroke(&points, pen, |cells| is_on_land(chart, cells)) {
        scene.add(band);
    }
}

/// Of two countries, the later one draws the line between them. Over water, it is only hinted at.
fn border_lines(chart: &Chart<'_>, outline: &Outline) -> Vec<Shape> {
    let world = chart.world;
    let pen = line_pen(&chart.theme, scale(chart));
    let is_ours = |[inner, outer]: [Cell; 2]| world.country[outer] < world.country[inner];
    let is_afloat =
        |cells: [Cell; 2]| cells.iter().all(|&cell| world.terrain_at(cell).liquid && world.country[cell].is_some());
    let mut lines = outline.stroke(&outline.rough, pen, |cells| is_ours(cells) && is_on_land(chart, cells));
    let faint = Pen { ink: pen.ink.color.faded(0.4), width: 0.7 * pen.width, ..pen };
    lines.extend(outline.stroke(&outline.smooth, faint, |cells| is_ours(cells) && is_afloat(cells)));
    lines
}
