//! The part of a handout that is not explored: empty hexes, for the players to fill in.

use kurbo::{BezPath, Point, Vec2};
use rustc_hash::FxHashMap;

use super::Chart;
use crate::hex::{Cell, Direction};
use crate::render::Layer;
use crate::render::canvas::{Item, Pen, Scene, Shape, Wash};
use crate::render::layout::Layout;

#[inline(never)]
pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene) {
    if chart.layout.explored.is_none() {
        return;
    }
    for item in &mut scene.items {
        if let Item::Wash(wash) = item {
            clear_hidden_shading(&chart.layout, wash);
        }
    }
    if chart.shows(Layer::Grid) {
        draw_empty_hexes(chart, scene);
    }
}

/// Shading that lies under bare paper would only swell an SVG or a PDF.
fn clear_hidden_shading(layout: &Layout, wash: &mut Wash) {
    let width = wash.area.width() / f64::from(wash.image.width());
    let height = wash.area.height() / f64::from(wash.image.height());
    for (x, y, pixel) in wash.image.enumerate_pixels_mut() {
        let middle = wash.area.origin() + Vec2::new((f64::from(x) + 0.5) * width, (f64::from(y) + 0.5) * height);
        let place = layout.cell_near(middle);
        if !layout.shows(place) && !Direction::ALL.into_iter().any(|side| layout.shows(place.step(side))) {
            pixel.0 = [0; 4];
        }
    }
}

fn draw_empty_hexes(chart: &Chart<'_>, scene: &mut Scene) {
    let Chart { layout, theme, .. } = chart;
    let pen = Pen::new(theme.paper.mix(theme.ink, 0.16), layout.scaled(0.02).max(0.8));
    let first_center = layout.center(Cell::new(0, 0));
    let center = Point::ZERO + (first_center - scene.stamp_position(first_center));
    let whole = layout.whole();
    let mut symbols = FxHashMap::default();
    for (place, _) in whole.cells(0).filter(|&(_, cell)| !layout.is_explored(cell)) {
        // A side between two empty hexes is drawn once, and one next to an explored hex has its outline already.
        let is_drawn = Direction::each(|side| {
            let next = place.step(side);
            !whole.shows(next) || !layout.shows(next) && Direction::EASTWARD.contains(&side)
        });
        let symbol = *symbols.entry(is_drawn).or_insert_with(|| {
            let mut path = BezPath::new();
            for side in (0..6).filter(|&side| is_drawn[side]) {
                path.move_to(center + layout.to_corner(side));
                path.line_to(center + layout.to_corner(side + 1));
            }
            scene.define(vec![Shape::stroked(path, pen)])
        });
        scene.stamp(symbol, layout.center(place));
    }
}
