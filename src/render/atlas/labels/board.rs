//! Keeps track of the room that icons and names have taken.

use kurbo::Rect;
use rustc_hash::FxHashMap;

use crate::render::atlas::Chart;
use crate::render::canvas::Scene;
use crate::render::lettering::{Course, Lettering, Line, Typesetter};
use crate::render::{Label, Names};

/// The width of the squares by which boxes are filed, in pixels.
const SQUARE: f64 = 48.0;

pub(super) struct Board<'a> {
    pub chart: &'a Chart<'a>,
    pub fonts: &'a mut Typesetter,
    scene: &'a mut Scene,
    taken: FxHashMap<(i32, i32), Vec<Rect>>,
    names: Names,
}

fn squares(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    let span = |from: f64, to: f64| (from / SQUARE) as i32..=(to / SQUARE) as i32;
    span(area.y0, area.y1).flat_map(move |y| span(area.x0, area.x1).map(move |x| (x, y)))
}

fn edges(area: Rect) -> [f64; 4] {
    [area.x0, area.y0, area.x1, area.y1]
}

impl<'a> Board<'a> {
    pub fn new(
        chart: &'a Chart<'a>,
        scene: &'a mut Scene,
        fonts: &'a mut Typesetter,
        icons: impl Iterator<Item = Rect>,
    ) -> Self {
        let mut board = Self { chart, fonts, scene, taken: FxHashMap::default(), names: Names::default() };
        for icon in icons {
            board.take(icon);
            board.names.icons.push(edges(icon));
        }
        board
    }

    pub fn take(&mut self, area: Rect) {
        squares(area).for_each(|square| self.taken.entry(square).or_default().push(area));
    }

    /// Whether `area` is on the map and clear of all that is placed.
    pub fn is_free(&self, area: Rect) -> bool {
        let is_clear =
            |square| self.taken.get(&square).is_none_or(|taken| !taken.iter().any(|other| other.overlaps(area)));
        self.chart.layout.bounds().contains_rect(area) && squares(area).all(is_clear)
    }

    pub fn fits(&self, line: &Line, lettering: &Lettering, course: Course) -> bool {
        line.boxes(lettering, course).all(|area| self.is_free(area))
    }

    /// Writes `name`, which is made of `lines` that fit.
    pub fn write<'l>(
        &mut self,
        name: &str,
        lettering: &Lettering,
        lines: impl IntoIterator<Item = (&'l Line, Course)>,
    ) {
        let mut boxes = Vec::new();
        for (line, course) in lines {
            self.scene.write(line.set(lettering, course));
            boxes.extend(line.boxes(lettering, course));
        }
        // A little air, so that two names never read as one.
        boxes.iter().for_each(|area| self.take(area.inflate(0.25 * lettering.size, 0.05 * lettering.size)));
        self.names.placed.push(Label { text: name.to_owned(), boxes: boxes.into_iter().map(edges).collect() });
    }

    pub fn mark(&mut self, shape: crate::render::canvas::Shape) {
        self.take(shape.bounds());
        self.scene.add(shape);
    }

    /// What was placed, of `wanted` names.
    pub fn finish(self, wanted: usize) -> Names {
        Names { dropped: wanted.saturating_sub(self.names.placed.len()), ..self.names }
    }
}
