//! The room that icons and names have taken, filed by place in a spatial hash.

use kurbo::Rect;
use rustc_hash::FxHashMap;

/// The width of the squares by which boxes are filed, in pixels.
const SQUARE: f64 = 48.0;

#[derive(Default)]
pub(super) struct Room(FxHashMap<(i32, i32), Vec<Rect>>);

impl Room {
    pub fn take(&mut self, area: Rect) {
        for square in squares(area) {
            self.0.entry(square).or_default().push(area);
        }
    }

    pub fn is_free(&self, area: Rect) -> bool {
        squares(area).filter_map(|square| self.0.get(&square)).flatten().all(|taken| !taken.overlaps(area))
    }
}

fn squares(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    let span = |from: f64, to: f64| (from / SQUARE) as i32..=(to / SQUARE) as i32;
    span(area.y0, area.y1).flat_map(move |y| span(area.x0, area.x1).map(move |x| (x, y)))
}
