//! A compass rose: on open sea or in an empty corner, or else in the margin.

use std::f64::consts::FRAC_PI_4;

use kurbo::{Affine, Point, Rect, Vec2};

use super::Chart;
use super::room::Room;
use crate::preset::Color;
use crate::render::View;
use crate::render::canvas::{Scene, Sketch};
use crate::render::lettering::{Face, Lettering, Midline, Typesetter};
use crate::sorting::Sorting;

/// The radius of a rose on the map, as a share of the map's height, and the least in pixels.
const RADIUS: f64 = 1.0 / 19.0;
const SMALLEST_RADIUS: f64 = 28.0;
/// With its letter, it reaches this many radii from its center.
const REACH: f64 = 1.45;
/// The places that are tried are this many radii apart.
const STEP: f64 = 0.5;
/// The room for it is probed at so many points each way from its center.
const PROBES: i32 = 6;

/// Draws it on the map if there is room clear of all names, or else fitted into `spare`.
#[inline(never)]
pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene, room: &Room, spare: Rect, fonts: &mut Typesetter) {
    let Chart { layout, theme, .. } = chart;
    let radius = RADIUS * layout.bounds().height();
    // On a handout or among hex numbers, there is no water that nobody needs to see.
    let may_cover = radius >= SMALLEST_RADIUS && layout.explored.is_none() && !chart.options.coords;
    let on_map = if may_cover { open_place(chart, room, radius) } else { None };
    let Some(center) = on_map else {
        let radius = spare.height() / (1.0 + REACH);
        let center = Point::new(spare.center().x, spare.y1 - radius);
        draw_rose(scene, center, radius, [theme.ink, theme.paper], fonts);
        return;
    };
    let ground =
        layout.source(layout.cell_near(center)).map_or(theme.paper, |cell| theme.grounds[chart.world.terrain[cell]]);
    let shows_ground = matches!(chart.options.view, View::Map | View::Terrain);
    let colors = if shows_ground && ground.lightness() < 0.6 && !theme.is_inked {
        [theme.paper, ground.darker(0.45)]
    } else {
        [theme.ink, theme.paper]
    };
    draw_rose(scene, center, radius, colors, fonts);
}

/// The free place nearest the bottom right corner: all beyond the world, or else all on open water.
fn open_place(chart: &Chart<'_>, room: &Room, radius: f64) -> Option<Point> {
    let Chart { world, layout, .. } = chart;
    let reach = REACH * radius;
    let area = layout.bounds().inset(-reach);
    let count = |length: f64| (length / (STEP * radius)).floor() as i32;
    let steps = (0..=count(area.height())).flat_map(|up| (0..=count(area.width())).map(move |left| (left, up)));
    let mut places: Vec<(i32, i32)> = steps.collect();
    places.order_by_key(|&(left, up)| left * left + up * up);

    let probes = (-PROBES..=PROBES).flat_map(|y| (-PROBES..=PROBES).map(move |x| Vec2::new(x.into(), y.into())));
    let probes: Vec<Vec2> =
        probes.map(|probe| probe * reach / f64::from(PROBES)).filter(|probe| probe.length() <= reach).collect();
    let is_open = |center: Point| {
        let cells = || probes.iter().map(|&probe| layout.source(layout.cell_near(center + probe)));
        let sea = cells().next().flatten().map(|cell| world.terrain[cell]);
        let is_bare = |cell| {
            Some(world.terrain[cell]) == sea
                && world.terrain_at(cell).liquid
                && world.routes().all(|(_, sides)| sides[cell].is_empty())
        };
        let is_clear = cells().all(|cell| cell.is_none()) || cells().all(|cell| cell.is_some_and(is_bare));
        is_clear && room.is_free(Rect::from_center_size(center, Vec2::splat(2.0 * reach).to_size()))
    };
    let corner = Point::new(area.x1, area.y1);
    for (left, up) in places {
        let center = corner - Vec2::new(left.into(), up.into()) * STEP * radius;
        if is_open(center) {
            return Some(center);
        }
    }
    None
}

fn draw_rose(scene: &mut Scene, center: Point, radius: f64, [ink, blank]: [Color; 2], fonts: &mut Typesetter) {
    let mut sketch = Sketch::new(radius, ink);
    sketch.line_width = (radius / 60.0).max(0.6);
    sketch.line(&Sketch::circle(0.0, 0.0, 58.0)).line(&Sketch::circle(0.0, 0.0, 66.0));
    let upright = sketch.transform;
    for (eighths, length) in [(1, 0.7), (3, 0.7), (5, 0.7), (7, 0.7), (0, 1.0), (2, 1.0), (4, 1.0), (6, 1.0)] {
        sketch.transform = upright * Affine::rotate(f64::from(eighths) * FRAC_PI_4) * Affine::scale(length);
        sketch.solid("M0 0L-14 -14L0 -100Z", blank).solid("M0 0L14 -14L0 -100Z", ink.mix(blank, 0.15));
    }
    let rose = scene.define(sketch.shapes);
    scene.stamp(rose, center);
    let above = center.round() - Vec2::new(0.0, 1.24 * radius);
    scene.write(fonts.shape("N", Face::Bold).set(&Lettering::plain(0.38 * radius, ink), Midline::level(above)));
}
