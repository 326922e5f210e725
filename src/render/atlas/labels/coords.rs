//! The number of each hex, as `column,row`.

use kurbo::{Rect, Vec2};

use super::Board;
use crate::hex::Cell;
use crate::render::Names;
use crate::render::atlas::Chart;
use crate::render::atlas::room::Room;
use crate::render::canvas::{Pen, Scene};
use crate::render::lettering::{Face, Lettering, Midline, Typesetter};

/// Hex numbers are this many pixels apart at least.
const SPACING: u32 = 32;
/// How far below the centre of its cell a number may stand, in cell widths, the best first.
const DROPS: [f64; 4] = [-0.32, OVER_ICON, 0.32, 0.42];
const OVER_ICON: f64 = -0.42;

/// One column and one row in this many is numbered.
fn interval(chart: &Chart<'_>) -> i32 {
    [1, 2, 5, 10, 20, 50].into_iter().find(|every| every * chart.layout.size as u32 >= SPACING).unwrap_or(50) as i32
}

fn lettering(chart: &Chart<'_>) -> Lettering {
    let size = chart.layout.scaled(0.18).max(8.5);
    Lettering {
        halo: Some(Pen::new(chart.theme.halo.faded(0.9), size / 3.5)),
        ..Lettering::plain(size, chart.theme.lettering)
    }
}

fn midline(chart: &Chart<'_>, place: Cell, drop: f64) -> Midline {
    Midline::level(chart.layout.center(place) + Vec2::new(0.0, chart.layout.scaled(drop)))
}

/// Keeps names off the number of a cell with a unit, since that is the one that people look up.
pub(super) fn keep_room_for_number(board: &mut Board<'_>, cell: Cell) {
    let chart = board.chart;
    if chart.options.coords
        && interval(chart) == 1
        && let Some(place) = chart.layout.place_of(cell)
    {
        let number = board.fonts.shape(&chart.layout.map.label(cell), Face::Sans);
        for area in number.boxes(&lettering(chart), midline(chart, place, OVER_ICON)) {
            board.keep_clear(area);
        }
    }
}

/// Numbers each cell, or every few if they are small. A number moves aside for an icon, and gives way to a name.
pub(in crate::render::atlas) fn draw_coords(
    chart: &Chart<'_>,
    scene: &mut Scene,
    names: &Names,
    fonts: &mut Typesetter,
) {
    if !chart.options.coords {
        return;
    }
    let every = interval(chart);
    let lettering = lettering(chart);
    let (drops, last_resort) = if every == 1 { (&DROPS[..], OVER_ICON) } else { (&[][..], 0.0) };
    let words = room_of(names.placed.iter().flat_map(|name| &name.boxes));
    let icons = room_of(names.icons.iter());
    for (place, cell) in
        chart.layout.whole().cells(0).filter(|(_, cell)| cell.col % every == 0 && cell.row % every == 0)
    {
        let number = fonts.shape(&chart.layout.map.label(cell), Face::Sans);
        let is_clear_of = |room: &Room, drop: f64| {
            number.boxes(&lettering, midline(chart, place, drop)).all(|area| room.is_free(area))
        };
        let clear_of_icons = drops.iter().copied().filter(|&drop| is_clear_of(&icons, drop));
        if let Some(drop) = clear_of_icons.chain([last_resort]).find(|&drop| is_clear_of(&words, drop)) {
            scene.write(number.set(&lettering, midline(chart, place, drop)));
        }
    }
}

fn room_of<'a>(boxes: impl Iterator<Item = &'a [f64; 4]>) -> Room {
    let mut room = Room::default();
    for &[left, top, right, bottom] in boxes {
        room.take(Rect::new(left, top, right, bottom));
    }
    room
}
