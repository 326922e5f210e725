//! A small flat picture of a world of any size.

use kurbo::Point;

use crate::hex::ROW_PITCH;
use crate::render::flat::Mosaic;
use crate::render::theme::Theme;
use crate::render::{Content, Picture, Style};
use crate::{Cell, Color, World};

/// The radius of the mark on a start, in pixels.
const DOT: f64 = 7.0;
/// The share of that radius that has the side's color. The rest is a rim of paper.
const DOT_CORE: f64 = 0.7;

/// Terrain, with a dot where each side starts. Each pixel shows the cell under it.
pub(in crate::render) fn thumbnail(world: &World, side: u32) -> Picture {
    let map = world.map();
    let theme = Theme::plain(Style::Flat);
    let across = f64::from(map.width()) + 0.5;
    let down = f64::from(map.height()) * ROW_PITCH;
    let scale = f64::from(side) / across.max(down);
    let [width, height] = [across, down].map(|length| ((length * scale) as usize).max(1));
    let mut palette: Vec<Color> =
        world.preset.terrains().iter().map(|terrain| terrain.color).chain([theme.paper]).collect();
    let paper = palette.len() as u8 - 1;
    // The column under each pixel of a line: in even rows, and in odd ones.
    let cols = [0.0, 0.5]
        .map(|shift| (0..width).map(|x| ((x as f64 + 0.5) / scale - shift).floor() as i32).collect::<Vec<_>>());
    let mut pixels = Vec::with_capacity(width * height);
    let mut last_row = None;
    for row in (0..height).map(|y| ((2 * y + 1) * map.height() as usize / (2 * height)) as i32) {
        let span = map.span(row);
        let terrains = world.terrain.row(row);
        let is_shown = |col: &i32| span.contains(col) && world.is_explored(Cell::new(*col, row));
        let class = |col: &i32| if is_shown(col) { terrains[*col as usize].index() as u8 } else { paper };
        if last_row == Some(row) {
            pixels.extend_from_within(pixels.len() - width..);
        } else {
            pixels.extend(cols[row as usize & 1].iter().map(class));
        }
        last_row = Some(row);
    }
    for start in world.sides.iter().filter(|side| world.is_explored(side.center)).take(256 - palette.len()) {
        let x = (f64::from(start.center.half_cols()) + 1.0) / 2.0 * scale;
        let y = (f64::from(start.center.row) + 0.5) * ROW_PITCH * scale;
        let near = |middle: f64, length: usize| (middle - DOT) as usize..((middle + DOT) as usize + 1).min(length);
        for line in near(y, height) {
            for column in near(x, width) {
                let radii = Point::new(column as f64 + 0.5, line as f64 + 0.5).distance(Point::new(x, y)) / DOT;
                if radii < DOT_CORE {
                    pixels[line * width + column] = palette.len() as u8;
                } else if radii < 1.0 {
                    pixels[line * width + column] = paper;
                }
            }
        }
        palette.push(start.color);
    }
    let mosaic = Mosaic { width: width as u32, height: height as u32, palette, pixels };
    Picture::new(Content::Indexed(mosaic.turned(map)), Vec::new())
}
