//! Roads and their bridges, and the links that adjacency rules make.

use kurbo::{Affine, BezPath, ParamCurve, Point, QuadBez, Shape as _, Vec2};
use rustc_hash::FxHashSet;

use super::{Chart, stroke_all};
use crate::hex::{Cell, Direction, Directions, Grid};
use crate::preset::schema::Course;
use crate::render::Layer;
use crate::render::canvas::{Pen, Scene, Shape, Sketch};
use crate::render::theme::Theme;

pub(super) const SMALLEST_WITH_BRIDGES: i32 = 16;

/// The pens of a road, from the bottom up, for cells `size` pixels wide.
pub(super) fn pens(theme: &Theme, size: f64) -> Vec<Pen> {
    let width = (0.055 * size).max(0.8);
    let casing = Pen::new(theme.halo.faded(0.55), width * 2.1);
    match (theme.is_inked, size >= 16.0) {
        (true, true) => vec![casing, Pen::new(theme.road, width * 0.85).dashed(0.15 * size, 0.09 * size)],
        (false, true) => vec![casing, Pen::new(theme.road, width)],
        (_, false) => vec![Pen::new(theme.road, width)],
    }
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

pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene) {
    if !chart.shows(Layer::Roads) {
        return;
    }
    let Chart { world, layout, theme, .. } = chart;
    let kinds = &world.rules().unit_types;
    let mut is_served =
        kinds.map(|kind| !kind.road_to.is_empty() || kind.road_to_edge.is_some() || kind.spur.is_some());
    kinds.values().flat_map(|kind| &kind.road_to).for_each(|&(target, _)| is_served[target] = true);
    let ends: FxHashSet<Cell> = world.units.iter().filter(|unit| is_served[unit.kind]).map(|unit| unit.at).collect();
    for (name, sides) in world.links.iter() {
        let pen = Pen::new(super::borders::line_color(chart, name), layout.scaled(0.07).max(0.8));
        stroke_all(scene, &network(chart, sides, &ends), pen);
    }
    let roads = network(chart, &world.road_sides, &ends);
    pens(theme, layout.scaled(1.0)).into_iter().for_each(|pen| stroke_all(scene, &roads, pen));

    if layout.size >= SMALLEST_WITH_BRIDGES && chart.shows(Layer::Rivers) {
        let bridges =
            Direction::ALL.map(|side| scene.define(bridge(theme, layout.scaled(1.0), layout.to_side(side).atan2())));
        for (place, cell) in layout.cells(1) {
            let (road, river) = (world.road_sides[cell], world.river_sides[cell]);
            if world.rules().rivers.course == Course::Sides {
                let crossed =
                    Direction::EASTWARD.into_iter().filter(|&side| road.contains(side) && river.contains(side));
                crossed
                    .for_each(|side| scene.stamp(bridges[side as usize], gate(chart, &world.road_sides, place, side)));
            } else if let Some(side) = road.iter().find(|&side| !river.is_empty() && !river.contains(side)) {
                scene.stamp(bridges[side as usize], layout.center(place));
            }
        }
    }
}

/// How far a road's bend lies from the centre of its cell. Junctions and ends stay put.
fn sway(chart: &Chart<'_>, sides: &Grid<Directions>, cell: Cell) -> Vec2 {
    if sides[cell].len() == 2 { chart.wobble(cell.col, cell.row, 0.17) } else { Vec2::ZERO }
}

/// Where a road passes one side of a cell: halfway between two bends, so that its curves join smoothly.
fn gate(chart: &Chart<'_>, sides: &Grid<Directions>, place: Cell, side: Direction) -> Point {
    let sways = [place, place.step(side)]
        .map(|place| chart.layout.source(place).map_or(Vec2::ZERO, |cell| sway(chart, sides, cell)));
    chart.layout.center(place) + chart.layout.to_side(side) + (sways[0] + sways[1]) / 2.0
}

/// The curves within each cell.
fn network(chart: &Chart<'_>, sides: &Grid<Directions>, ends: &FxHashSet<Cell>) -> Vec<BezPath> {
    let linked = chart.layout.cells(1).filter(|&(_, cell)| !sides[cell].is_empty());
    let curves = |(place, cell): (Cell, Cell)| {
        let (center, mut exits): (Point, Vec<Direction>) = (chart.layout.center(place), sides[cell].iter().collect());
        let sway = sway(chart, sides, cell);
        let exit = |side: Direction| gate(chart, sides, place, side);
        // A road that leaves the world runs on into the rim, unless it ends at a unit that roads serve.
        let map = chart.layout.map;
        let is_gate = map.is_edge(cell) && exits.len() == 1 && !ends.contains(&cell);
        let straightest = |from: Direction| {
            [3, 2, 4, 1, 5].map(|turn| from.turned(turn)).into_iter().find(|&side| {
                !map.is_interior(map.step(cell, side)) && !chart.world.terrain_at(map.step(cell, side)).liquid
            })
        };
        let mut path = BezPath::new();
        if let Some(outward) = exits.first().filter(|_| is_gate).and_then(|&from| straightest(from)) {
            exits.push(outward);
            path.move_to(exit(outward));
            path.line_to(center + 3.0 * chart.layout.to_side(outward));
        }
        // The two exits most nearly opposite make the through road, and the others join it.
        let pairs = exits.iter().flat_map(|&a| exits.iter().map(move |&b| (a, b)));
        let (a, b) = pairs.max_by_key(|&(a, b)| exit(a).distance_squared(exit(b)) as i64).expect("the cell has a road");
        let through = QuadBez::new(exit(a), center + sway, if a == b { center } else { exit(b) });
        path.extend(through.path_elements(0.1));
        for &side in exits.iter().filter(|&&side| side != a && side != b) {
            path.move_to(exit(side));
            path.quad_to(exit(side).midpoint(center + sway), through.eval(0.5));
        }
        path
    };
    linked.map(curves).collect()
}
