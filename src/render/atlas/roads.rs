//! Roads and the other routes, their bridges, and the links that adjacency rules make.

use kurbo::{Affine, BezPath};
use rustc_hash::FxHashSet;

use super::curves::{Hubs, Network, strands};
use super::{Chart, rivers, stroke_all};
use crate::hex::{Cell, Direction};
use crate::preset::Color;
use crate::preset::rules::RouteRules;
use crate::preset::schema::{Course, RouteLook};
use crate::render::Layer;
use crate::render::canvas::{Pen, Scene, Shape, Sketch};
use crate::render::theme::Theme;

pub(super) const SMALLEST_WITH_BRIDGES: i32 = 16;
/// Narrower cells leave no room for a pale edge beside a road.
const SMALLEST_WITH_CASING: f64 = 16.0;

/// The pens of a route, from the bottom up, for cells `size` pixels wide.
pub(super) fn pens(theme: &Theme, look: RouteLook, color: Color, size: f64) -> Vec<Pen> {
    let width = (0.055 * size).max(0.8);
    let casing = Pen::new(theme.halo.faded(0.55), width * 2.1);
    let has_casing = size >= SMALLEST_WITH_CASING;
    // Dashes are measured in line widths, so that they stay dashes on a small map.
    let dashed = |width: f64, dash: f64, gap: f64| Pen::new(color, width).dashed(dash * width, gap * width);
    match look {
        RouteLook::Road if !has_casing => vec![Pen::new(color, width)],
        RouteLook::Road if theme.is_inked => {
            vec![casing, Pen::new(color, width * 0.85).dashed(0.15 * size, 0.09 * size)]
        }
        RouteLook::Road => vec![casing, Pen::new(color, width)],
        RouteLook::Highway if !has_casing => vec![Pen::new(color, 1.7 * width)],
        RouteLook::Highway => vec![Pen { width: 2.9 * width, ..casing }, Pen::new(color, 1.6 * width)],
        RouteLook::Trail if !has_casing => vec![dashed(width, 3.0, 1.8)],
        RouteLook::Trail => vec![Pen::new(theme.halo.faded(0.35), 1.9 * width), dashed(0.85 * width, 3.0, 2.0)],
        RouteLook::Rail => vec![Pen::new(color, width), Pen::new(color, 3.2 * width).dashed(0.8 * width, 4.0 * width)],
        RouteLook::Lane => {
            let dashes = dashed(1.1 * width, 5.0, 3.5);
            // A shadow keeps pale dashes in sight over the shallows.
            let shadow = Pen { width: 2.3 * width, ink: theme.water.darker(0.35).faded(0.6), ..dashes };
            if color.lightness() > theme.water.lightness() { vec![shadow, dashes] } else { vec![dashes] }
        }
        // A solid band beneath the dashes tells it from a border, which is dotted.
        RouteLook::Ferry => vec![Pen::new(theme.halo.faded(0.85), 2.2 * width), dashed(1.1 * width, 2.2, 1.4)],
    }
}

/// A trail fords its rivers.
pub(super) fn has_bridges(route: &RouteRules) -> bool {
    !route.is_afloat() && route.look != RouteLook::Trail
}

/// A bridge for a road that runs at `angle`.
pub(super) fn bridge(theme: &Theme, size: f64, angle: f64) -> Vec<Shape> {
    let mut sketch = Sketch::new(size, theme.ink);
    sketch.transform *= Affine::rotate(angle);
    sketch.fill("M-11 -7H11V7H-11Z", theme.paper).stroke(
        "M-16 -12L-11 -7H11L16 -12M-16 12L-11 7H11L16 12",
        theme.ink,
        1.2,
    );
    sketch.shapes
}

/// One kind of route, as it lies in the picture.
struct TracedRoute<'a> {
    network: Network<'a>,
    paths: Vec<BezPath>,
    hubs: Hubs,
}

#[inline(never)]
pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene) {
    if !chart.shows(Layer::Roads) {
        return;
    }
    let Chart { world, layout, theme, .. } = chart;
    let ends_of = |route: &RouteRules| -> FxHashSet<Cell> {
        world.units.iter().filter(|unit| route.serves[unit.kind]).map(|unit| unit.at).collect()
    };
    for (name, sides) in world.links.iter().filter(|(name, _)| world.route_of_link(name).is_none()) {
        let pen = Pen::new(super::borders::line_color(chart, name), layout.scaled(0.07).max(0.8));
        let network = Network::over_land(chart, sides, ends_of(&world.rules().routes[0]), Hubs::default());
        let (curves, _) = network.curves();
        stroke_all(scene, &strands(&curves), pen);
    }

    let mut traced: Vec<TracedRoute<'_>> = Vec::new();
    for (route, sides) in world.routes() {
        // Where two earlier routes meet, the first of them has the say.
        let met = route.uses.iter().rev().flat_map(|&used| traced[used].hubs.clone()).collect();
        let network = if route.is_afloat() {
            Network::over_water(chart, sides, ends_of(route), met)
        } else {
            Network::over_land(chart, sides, ends_of(route), met)
        };
        let (curves, hubs) = network.curves();
        traced.push(TracedRoute { network, paths: strands(&curves), hubs });
    }
    // The lesser routes lie beneath the greater.
    let routes = &world.rules().routes;
    for (position, TracedRoute { paths, .. }) in traced.iter().enumerate().rev() {
        for pen in pens(theme, routes[position].look, theme.routes[position], layout.scaled(1.0)) {
            for path in paths {
                scene.add(Shape::stroked(path.clone(), pen));
            }
        }
    }
    if layout.size >= SMALLEST_WITH_BRIDGES && chart.shows(Layer::Rivers) {
        for (route, TracedRoute { network, .. }) in routes.iter().zip(&traced) {
            if has_bridges(route) {
                draw_bridges(chart, scene, network);
            }
        }
    }
}

fn draw_bridges(chart: &Chart<'_>, scene: &mut Scene, network: &Network<'_>) {
    let Chart { world, layout, theme, .. } = chart;
    let bridges = Direction::each(|side| scene.define(bridge(theme, layout.scaled(1.0), layout.to_side(side).atan2())));
    for (place, cell) in layout.cells(1) {
        let road = network.sides[cell];
        let river = world.river_sides[cell];
        if world.rules().rivers.course == Course::Sides {
            for side in Direction::EASTWARD.into_iter().filter(|&side| road.contains(side) && river.contains(side)) {
                // The bridge slides along its road to where the river is drawn.
                let along = layout.to_side(side).normalize();
                let middle = layout.center(place) + layout.to_side(side);
                let gate = network.gate(place, side);
                let offset = (middle + rivers::sway(chart, middle) - gate).dot(along);
                scene.stamp(bridges[side as usize], gate + along * offset);
            }
        } else if let Some(side) = road.iter().find(|&side| !river.is_empty() && !river.contains(side)) {
            scene.stamp(bridges[side as usize], layout.center(place));
        }
    }
}
