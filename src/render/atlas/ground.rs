//! The colored ground, its grid and its outline.

use std::cmp::Reverse;

use kurbo::{BezPath, PathEl, Point, Rect};

use super::{Chart, contour};
use crate::hex::{Cell, Direction};
use crate::preset::schema::Course;
use crate::preset::{Color, TerrainId};
use crate::render::Layer;
use crate::render::canvas::{Pen, Scene, Shape};
use crate::render::flat::Mosaic;
use crate::render::layout::widened;
use crate::render::tints::Tints;
use crate::render::views::Field;
use crate::sorting::Sorting;

/// Narrower cells are drawn as blocks of pixels.
pub(super) const SMALLEST_WITH_CURVES: i32 = 6;
/// Areas are traced this many rows at a time, so that no shape spans a tall picture.
const STRIP: usize = 32;
/// Cells that are traced beyond a strip or the picture, so that the cut is out of sight.
pub(super) const OVERLAP: i32 = 2;

pub(super) fn draw_mosaic(chart: &Chart<'_>, scene: &mut Scene, field: &Field) {
    scene.paste(Mosaic::of(&chart.layout, field, chart.theme.paper).to_image(), chart.layout.origin);
}

/// The commonest terrain fills the map, and the rarer ones lie on it, so that they keep their own shapes.
pub(super) fn draw_land(chart: &Chart<'_>, scene: &mut Scene) {
    let terrains = &chart.world.rules().terrains;
    let counts = chart.world.land().terrain_counts();
    let mut land: Vec<TerrainId> = terrains.ids().filter(|&terrain| !terrains[terrain].liquid).collect();
    land.order_by_key(|&terrain| Reverse(counts[terrain]));
    if let Some(&commonest) = land.first() {
        scene.add(Shape::filled(chart.layout.bounds(), chart.theme.grounds[commonest]));
    }
    for (position, &terrain) in land.iter().enumerate().skip(1) {
        let mut is_above = terrains.map(|other| other.liquid);
        for &rarer in &land[position + 1..] {
            is_above[rarer] = true;
        }
        // It reaches in under what is drawn later, so that no gap can open between the two.
        fill_terrain(chart, scene, terrain, |here, touches| here == terrain || is_above[here] && touches());
    }
}

/// The shallowest liquid fills all the water, and the deeper ones lie on it.
pub(super) fn draw_water(chart: &Chart<'_>, scene: &mut Scene) {
    let terrains = &chart.world.rules().terrains;
    let mut liquids: Vec<TerrainId> = terrains.ids().filter(|&terrain| terrains[terrain].liquid).collect();
    liquids.order_by_key(|&terrain| Reverse(terrains[terrain].claim.altitude.end));
    for (position, &terrain) in liquids.iter().enumerate() {
        fill_terrain(chart, scene, terrain, |here, _| liquids[position..].contains(&here));
    }
}

/// Colors the land, or else the water, that lies under overlays.
pub(super) fn draw_tints(chart: &Chart<'_>, scene: &mut Scene, tints: Option<&Tints>, of_water: bool) {
    let Some(Tints { classes, colors }) = tints else { return };
    let class_at = |place: Cell| classes[chart.layout.nearest_source(place)];
    for (class, &(color, is_liquid)) in (1..).zip(colors) {
        if is_liquid != of_water {
            continue;
        }
        // As a terrain does, it reaches in under what is drawn later.
        fill_cells(chart, scene, color, |place| {
            let is_drawn_later = if chart.is_liquid(place) == of_water { class_at(place) > class } else { !of_water };
            class_at(place) == class
                || is_drawn_later && Direction::ALL.into_iter().any(|side| class_at(place.step(side)) == class)
        });
    }
}

/// `is_covered` gets a cell's terrain, and a way to ask whether it touches `terrain`.
fn fill_terrain(
    chart: &Chart<'_>,
    scene: &mut Scene,
    terrain: TerrainId,
    is_covered: impl Fn(TerrainId, &dyn Fn() -> bool) -> bool,
) {
    let terrain_at = |place: Cell| chart.world.terrain[chart.layout.nearest_source(place)];
    let touches = |place: Cell| Direction::ALL.into_iter().any(|side| terrain_at(place.step(side)) == terrain);
    fill_cells(chart, scene, chart.theme.grounds[terrain], |place| is_covered(terrain_at(place), &|| touches(place)));
}

fn fill_cells(chart: &Chart<'_>, scene: &mut Scene, color: Color, is_covered: impl Fn(Cell) -> bool) {
    let cols = widened(&chart.layout.cols, OVERLAP);
    let rows = &chart.layout.rows;
    for first in rows.clone().step_by(STRIP) {
        let strip = widened(&(first..rows.end.min(first + STRIP as i32)), OVERLAP);
        let loops = contour::trace(cols.clone(), strip, &is_covered);
        scene.add(Shape::filled(contour::area(chart, &loops), color));
    }
}

/// A rim of its own terrain is a frame, which relief would only smudge.
pub(super) fn draw_rim(chart: &Chart<'_>, scene: &mut Scene) {
    let Chart { world, layout, .. } = chart;
    if let Some(edge) = world.rules().edge.filter(|&edge| !world.rules().terrains[edge].liquid) {
        fill_cells(chart, scene, chart.theme.grounds[edge], |place| {
            !layout.map.is_interior(layout.nearest_source(place))
        });
    }
}

pub(super) fn draw_grid(chart: &Chart<'_>, scene: &mut Scene) {
    if !chart.shows(Layer::Grid) {
        return;
    }
    let layout = &chart.layout;
    let is_for_play = chart.options.crisp || chart.options.coords;
    let first_center = layout.center(Cell::new(0, 0));
    let rounding = first_center - scene.stamp_position(first_center);
    let corner = |corner: usize| Point::ZERO + rounding + layout.to_corner(corner);
    let pen =
        Pen::new(chart.theme.lettering.faded(if is_for_play { 0.5 } else { 0.19 }), layout.scaled(0.024).max(0.8));
    // Each cell draws its three eastern sides. The line would hide a river that keeps to the hex sides, so there is a
    // stamp for each mask of sides to leave out.
    let stamps: [_; 8] = std::array::from_fn(|gaps| {
        let mut sides = BezPath::new();
        sides.move_to(corner(0));
        for side in 0..3 {
            let is_gap = gaps & (1 << side) != 0;
            if is_gap {
                sides.move_to(corner(side + 1));
            } else {
                sides.line_to(corner(side + 1));
            }
        }
        scene.define(vec![Shape::stroked(sides, pen)])
    });
    let has_gaps =
        chart.options.crisp && chart.shows(Layer::Rivers) && chart.world.rules().rivers.course == Course::Sides;
    for (place, cell) in layout.cells(0) {
        let gaps = if has_gaps { chart.world.river_sides[cell].bits() & 0b111 } else { 0 };
        scene.stamp(stamps[usize::from(gaps)], layout.center(place));
    }
}

/// Covers all that was drawn beyond the cells with paper, and outlines them.
pub(super) fn trim(chart: &Chart<'_>, scene: &mut Scene) {
    let Chart { layout, theme, .. } = chart;
    let page = Rect::new(0.0, 0.0, scene.width.into(), scene.height.into());
    let mut paper = kurbo::Shape::to_path(&page, 1.0).reverse_subpaths();
    let mut outline = BezPath::new();
    if layout.size < SMALLEST_WITH_CURVES && layout.map.shape() != crate::Shape::Hexagon && layout.explored.is_none() {
        outline = kurbo::Shape::to_path(&layout.bounds(), 1.0);
    } else {
        for corners in contour::trace(layout.cols.clone(), layout.rows.clone(), |place| layout.shows(place)) {
            outline.extend(polyline(contour::exact(chart, &corners)).into_iter().chain([PathEl::ClosePath]));
        }
        // It cuts a hole in the paper only if it runs clockwise, and flat tops mirror it.
        if layout.map.is_flat_topped() {
            outline = outline.reverse_subpaths();
        }
    }
    paper.extend(&outline);
    scene.add(Shape::filled(paper, theme.paper));
    scene.add(Shape::stroked(outline, Pen::new(theme.ink.mix(theme.paper, 0.35), layout.scaled(0.035).max(0.8))));
}

pub(in crate::render) fn polyline(points: impl IntoIterator<Item = Point>) -> BezPath {
    points
        .into_iter()
        .enumerate()
        .map(|(index, point)| if index == 0 { PathEl::MoveTo(point) } else { PathEl::LineTo(point) })
        .collect()
}
