//! Resources: a small symbol on a pale disc.

use kurbo::{Rect, Vec2};

use super::{Chart, units};
use crate::preset::Overlay;
use crate::preset::schema::Badge;
use crate::render::Layer;
use crate::render::canvas::{Scene, Shape, Sketch};
use crate::render::theme::Theme;

/// Of the disc, in hundredths of a cell's width.
const RADIUS: f64 = 31.0;
/// The width of the symbol on it, which no name may cover, in cell widths.
const SYMBOL: f64 = 0.3;
/// Where a badge must share its cell, it is this much smaller, and this many cell widths from the centre.
const CROWDED_SCALE: f64 = 0.7;
const CROWDED_OFFSET: f64 = 0.45;

/// Returns the room that they take.
#[inline(never)]
pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene) -> Vec<Rect> {
    let Chart { world, layout, theme, .. } = chart;
    let overlays = &world.rules().overlays;
    if !chart.shows(Layer::Marks) || overlays.values().all(|overlay| overlay.badge.is_none()) {
        return Vec::new();
    }
    let mut taken = Vec::new();
    let symbols = overlays
        .map(|overlay| [1.0, CROWDED_SCALE].map(|scale| scene.define(drawing(overlay, theme, layout.scaled(scale)))));
    let occupied = units::occupied_cells(chart);
    for (place, cell) in layout.cells(0) {
        let mut present = world.layers.overlays_at(cell);
        present.retain(|&overlay| overlays[overlay].badge.is_some());
        let is_crowded = present.len() > 1 || occupied.contains(&cell);
        for (&overlay, number) in present.iter().zip(0..) {
            let [whole, small] = symbols[overlay];
            if is_crowded {
                // Evenly round the cell, from the north-east, since names usually stand below or beside an icon.
                let turns = f64::from(number) / present.len() as f64 - 0.125;
                let offset = Vec2::from_angle(turns * std::f64::consts::TAU) * layout.scaled(CROWDED_OFFSET);
                scene.stamp(small, layout.center(place) + offset);
            } else {
                scene.stamp(whole, layout.center(place));
                taken.push(Rect::from_center_size(layout.center(place), Vec2::splat(layout.scaled(SYMBOL)).to_size()));
            }
        }
    }
    taken
}

/// The badge of `overlay` round the origin, if it has one, for a cell `size` pixels wide.
pub(in crate::render) fn drawing(overlay: &Overlay, theme: &Theme, size: f64) -> Vec<Shape> {
    let Some(badge) = overlay.badge else { return Vec::new() };
    let color = theme.tinted(overlay.color);
    let ink = color.mix(theme.ink, 0.75);
    let mut sketch = Sketch::new(size, ink);
    sketch.line_width *= 0.8;
    let disc = Sketch::circle(0.0, 0.0, RADIUS);
    sketch.fill(&disc, theme.paper.lighter(0.4)).stroke(&disc, theme.ink.faded(0.55), 1.0);
    match badge {
        Badge::Dot => sketch.solid(&Sketch::circle(0.0, 0.0, 16.0), color),
        Badge::Grain => {
            sketch.stroke("M0 25V-8", ink, 1.4).solid("M0 -6Q-9 -16 0 -26Q9 -16 0 -6Z", color);
            sketch.solid("M0 5Q-15 3 -15 -12Q-1 -9 0 5Q1 -9 15 -12Q15 3 0 5Z", color);
            sketch.solid("M0 18Q-16 17 -17 2Q-2 4 0 18Q2 4 17 2Q16 17 0 18Z", color)
        }
        Badge::Fruit => {
            sketch.stroke("M0 -10Q0 -20 7 -24", ink, 1.5);
            for (x, y) in [(-10.0, -5.0), (10.0, -5.0), (0.0, 12.0)] {
                sketch.solid(&Sketch::circle(x, y, 10.5), color);
            }
            &mut sketch
        }
        Badge::Leaf => sketch.solid("M-15 15Q-24 -19 18 -18Q19 24 -15 15Z", color).line("M-20 20L8 -8"),
        Badge::Fish => sketch
            .solid("M-25 0Q-7 -22 11 -3L22 -12V12L11 3Q-7 22 -25 0Z", color)
            .fill(&Sketch::circle(-13.0, -2.0, 2.5), ink),
        Badge::Horns => {
            sketch.solid("M-10 -3Q-27 -6 -19 -21Q-18 -11 -8 -11H8Q18 -11 19 -21Q27 -6 10 -3L7 19Q0 26 -7 19Z", color)
        }
        Badge::Paw => {
            for (x, y) in [(-18.0, -4.0), (-7.0, -16.0), (7.0, -16.0), (18.0, -4.0)] {
                sketch.fill(&Sketch::circle(x, y, 6.0), color);
            }
            sketch.fill("M0 -4Q9 -4 15 13Q14 22 0 18Q-14 22 -15 13Q-9 -4 0 -4Z", color)
        }
        Badge::Horseshoe => sketch.solid("M-16 20Q-29 -21 0 -22Q29 -21 16 20H6Q18 -11 0 -11Q-18 -11 -6 20Z", color),
        Badge::Ore => sketch
            .solid("M-21 14L-18 -7L-4 -20L13 -14L22 3L17 16Z", color)
            .fill("M-18 -7L-4 -20L13 -14L1 -2Z", color.lighter(0.35)),
        Badge::Ingot => {
            sketch.solid("M-24 13L-17 -4H17L24 13Z", color).solid("M-17 -4L-10 -14H10L17 -4Z", color.lighter(0.45))
        }
        Badge::Gem => {
            sketch.solid("M-22 -6L-12 -18H12L22 -6L0 23Z", color).fill("M-8 -6L0 -17L8 -6L0 19Z", color.lighter(0.5))
        }
        Badge::Drop => sketch.solid("M0 -25Q16 -3 16 7C16 28 -16 28 -16 7Q-16 -3 0 -25Z", color),
        Badge::Star => sketch.solid("M0 -26L7 -9L25 -8L11 4L15 21L0 11L-15 21L-11 4L-25 -8L-7 -9Z", color),
    };
    sketch.shapes
}
