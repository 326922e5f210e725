//! Writes names where there is room for them.

use kurbo::Rect;

use crate::render::atlas::Chart;
use crate::render::atlas::room::Room;
use crate::render::canvas::{Scene, Shape};
use crate::render::geometry::edges;
use crate::render::lettering::{Lettering, Midline, TextLine, Typesetter};
use crate::render::{Label, Names};

/// The map while it is being lettered, with the room that is already taken.
pub(super) struct Board<'a> {
    pub chart: &'a Chart<'a>,
    pub fonts: &'a mut Typesetter,
    scene: &'a mut Scene,
    room: Room,
    names: Names,
}

impl<'a> Board<'a> {
    pub fn new(
        chart: &'a Chart<'a>,
        scene: &'a mut Scene,
        fonts: &'a mut Typesetter,
        icons: impl Iterator<Item = Rect>,
    ) -> Self {
        let mut board = Self { chart, fonts, scene, room: Room::default(), names: Names::default() };
        for icon in icons {
            board.room.take(icon);
            board.names.icons.push(edges(icon));
        }
        board
    }

    pub fn keep_clear(&mut self, area: Rect) {
        self.room.take(area);
    }

    /// Whether `area` is on the map and clear of all that is placed.
    pub fn is_free(&self, area: Rect) -> bool {
        self.chart.layout.bounds().contains_rect(area) && self.room.is_free(area)
    }

    pub fn fits(&self, line: &TextLine, lettering: &Lettering, midline: Midline) -> bool {
        line.boxes(lettering, midline).all(|area| self.is_free(area))
    }

    /// Writes `name`, which is made of `lines` that fit.
    pub fn write<'l>(
        &mut self,
        name: &str,
        lettering: &Lettering,
        lines: impl IntoIterator<Item = (&'l TextLine, Midline)>,
    ) {
        let mut boxes = Vec::new();
        for (line, midline) in lines {
            self.scene.write(line.set(lettering, midline));
            boxes.extend(line.boxes(lettering, midline));
        }
        // A little air, so that two names never read as one.
        let air_beside = (0.25 + 2.0 * lettering.tracking) * lettering.size;
        let air_above = (0.05 + 0.4 * lettering.tracking) * lettering.size;
        for area in &boxes {
            self.room.take(area.inflate(air_beside, air_above));
        }
        self.names.placed.push(Label { text: name.to_owned(), boxes: boxes.into_iter().map(edges).collect() });
    }

    /// Draws `shape`, and keeps later names off it.
    pub fn mark(&mut self, shape: Shape) {
        self.room.take(shape.bounds());
        self.scene.add(shape);
    }

    /// What was placed, of `wanted` names.
    pub fn finish(self, wanted: usize) -> (Names, Room) {
        (Names { dropped: wanted.saturating_sub(self.names.placed.len()), ..self.names }, self.room)
    }
}
