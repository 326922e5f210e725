//! The margin round a map or a chart: its frame, its title and its key.

use kurbo::{Point, Rect, Size, Vec2};

use super::canvas::{Pen, Scene, Shape};
use super::lettering::{Face, Lettering, TextLine, Typesetter};
use super::theme::Theme;
use crate::World;

/// Lengths in the margin are in ems of the key's lettering.
const PADDING: f64 = 2.6;
const HEADER: f64 = 7.0;
const TITLE: f64 = 2.7;
/// The header's right end is kept for a scale bar, and for a compass that finds no room on the map.
const SCALE_WIDTH: f64 = 17.0;
const COMPASS_WIDTH: f64 = 5.0;
const KEY_ROW: f64 = 2.3;
/// The width of the picture of an entry in the key.
pub(super) const SAMPLE: f64 = 2.0;
const NARROWEST: f64 = 56.0;
const LONGEST_ENTRY: f64 = 30.0;

/// One entry of a key: a picture round the origin, and what it means.
pub(super) struct Entry {
    pub sample: Vec<Shape>,
    pub meaning: String,
}

/// Entries that belong together, under a heading.
pub(super) type Group = (String, Vec<Entry>);

pub(super) struct Heading {
    pub title: String,
    pub subtitle: String,
}

impl Heading {
    pub fn of(world: &World) -> Self {
        Self {
            title: world.preset.title().to_owned(),
            subtitle: match world.shown_seed() {
                Some(seed) => format!("seed {seed}  ·  {}", world.map()),
                None => world.map().to_string(),
            },
        }
    }
}

pub(super) struct Page {
    em: f64,
    size: Size,
    /// Where the map or the chart goes.
    pub body: Rect,
    title: TextLine,
    subtitle: TextLine,
    /// Each entry's place, picture and words. A group's heading has no picture.
    key: Vec<(Point, Option<Vec<Shape>>, TextLine)>,
}

impl Page {
    /// The size of the key's lettering that suits a body of this width.
    pub fn em_for(width: f64) -> f64 {
        (width / 140.0).clamp(13.0, 64.0).round()
    }

    pub fn new(body: Size, heading: &Heading, groups: Vec<Group>, fonts: &mut Typesetter) -> Self {
        let em = Self::em_for(body.width);
        let padding = (PADDING * em).round();
        let width = (body.width + 2.0 * padding).max(NARROWEST * em);
        let left = ((width - body.width) / 2.0).floor();
        let body = Rect::from_origin_size((left, (HEADER * em).round()), body);
        let lettering = Lettering::plain(em, Default::default());
        let groups: Vec<_> = groups.into_iter().filter(|(_, entries)| !entries.is_empty()).collect();
        let indent =
            groups.iter().map(|(name, _)| fonts.shape(name, Face::Bold).width(&lettering) + em).fold(0.0, f64::max);
        let mut key = Vec::new();
        let mut cursor = Point::new(padding, body.y1 + 0.2 * em);
        for (name, entries) in groups {
            cursor = Point::new(padding, cursor.y + KEY_ROW * em);
            key.push((cursor, None, fonts.shape(&name, Face::Bold)));
            cursor.x += indent;
            for Entry { sample, meaning } in entries {
                let line = fonts.shape_within(&meaning, Face::Serif, LONGEST_ENTRY);
                let length = (SAMPLE + 0.4) * em + line.width(&lettering);
                if cursor.x + length > width - padding {
                    cursor = Point::new(padding + indent, cursor.y + KEY_ROW * em);
                }
                key.push((cursor, Some(sample), line));
                cursor.x += length + 1.2 * em;
            }
        }
        let room = (width - 2.0 * padding) / em - SCALE_WIDTH - COMPASS_WIDTH - 1.0;
        let title = fonts.shape_within(&heading.title, Face::SmallCaps, 0.85 * room / TITLE);
        let subtitle = fonts.shape_within(&heading.subtitle, Face::Italic, room);
        Self { em, size: Size::new(width, (cursor.y + (PADDING + 0.4) * em).round()), body, title, subtitle, key }
    }

    pub fn blank_scene(&self, theme: &Theme) -> Scene {
        Scene::new(self.size.width as u32, self.size.height as u32, theme.paper)
    }

    /// Where a compass may stand: at the right, or else beside the scale bar.
    pub fn compass_area(&self, has_scale: bool) -> Rect {
        let right = if has_scale { self.scale_area().x0 } else { self.scale_area().x1 };
        Rect::new(right - COMPASS_WIDTH * self.em, 1.6 * self.em, right, (HEADER - 0.6) * self.em)
    }

    /// Where a scale bar may stand.
    pub fn scale_area(&self) -> Rect {
        let right = self.size.width - PADDING * self.em;
        Rect::new(right - SCALE_WIDTH * self.em, 3.6 * self.em, right, 5.6 * self.em)
    }

    pub fn draw(self, scene: &mut Scene, theme: &Theme) {
        let em = self.em;
        let padding = (PADDING * self.em).round();
        // The frame: a thick line, and a thin one inside it.
        for (inset, width) in [(0.7, 0.16), (1.05, 0.06)] {
            let width = (width * em).round().max(1.0);
            scene.add(Shape::stroked(
                self.size.to_rect().inset(-(inset * em).round() - width / 2.0),
                Pen::new(theme.ink, width),
            ));
        }
        let title = Lettering { tracking: 0.07, ..Lettering::plain(TITLE * em, theme.ink) };
        scene.write(self.title.set_from(&title, Point::new(padding, 3.2 * em)));
        let quiet = Lettering::plain(0.95 * em, theme.ink.mix(theme.paper, 0.2));
        scene.write(self.subtitle.set_from(&quiet, Point::new(padding, 5.6 * em)));
        for (mut start, sample, words) in self.key {
            if let Some(sample) = sample {
                let symbol = scene.define(sample);
                scene.stamp(symbol, start + Vec2::new(SAMPLE * em / 2.0, 0.0));
                start.x += (SAMPLE + 0.4) * em;
            }
            scene.write(words.set_from(&Lettering::plain(em, theme.ink), start));
        }
    }
}
