//! A scale bar, for a world whose cells have a width.

use kurbo::{Point, Rect};

use super::Chart;
use crate::preset::Distance;
use crate::render::canvas::{Pen, Scene, Shape};
use crate::render::lettering::{Face, Lettering, Midline, Typesetter};

/// A bar is 1, 2 or 5 times a power of ten long. Each has its number of blocks.
const LENGTHS: [(f64, u32); 3] = [(5.0, 5), (2.0, 4), (1.0, 4)];

/// Draws the longest bar of a round length that fits `area`, against its right edge.
#[inline(never)]
pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene, area: Rect, fonts: &mut Typesetter) {
    let Some(cell_width) = chart.world.preset.cell_width() else { return };
    let theme = &chart.theme;
    let pixels_a_unit = chart.layout.scaled(1.0) / cell_width.amount;
    let (amount, blocks) = round_length(area.width() / pixels_a_unit);
    let left = area.x1 - amount * pixels_a_unit;
    let bar = Rect::new(left, area.y1 - 0.22 * area.height(), area.x1, area.y1);
    let pen = Pen::new(theme.ink, (area.height() / 28.0).max(0.8));
    for block in 0..blocks {
        let edge = |block: u32| left + bar.width() * f64::from(block) / f64::from(blocks);
        let color = if block % 2 == 0 { theme.ink } else { theme.paper };
        scene.add(Shape::filled(Rect::new(edge(block), bar.y0, edge(block + 1), bar.y1), color).outlined(pen));
    }
    let lettering = Lettering::plain(0.5 * area.height(), theme.ink);
    let words = Distance { amount, ..cell_width }.to_string();
    let middle = Point::new(bar.center().x, area.y0 + 0.3 * area.height());
    scene.write(fonts.shape(&words, Face::Italic).set(&lettering, Midline::level(middle)));
}

/// The greatest round length up to `most`, and its number of blocks.
fn round_length(most: f64) -> (f64, u32) {
    let power = 10_f64.powf(most.log10().floor());
    let (digit, blocks) = LENGTHS.into_iter().find(|&(digit, _)| digit * power <= most).unwrap_or(LENGTHS[2]);
    (digit * power, blocks)
}
