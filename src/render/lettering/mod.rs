//! Text as outlines: shaped with kerning and joining, then set along a straight or curved baseline.

mod font;

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

pub(super) use font::Face;
pub use font::Font;
use kurbo::{Affine, BezPath, Point, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::MapOptions;
use super::canvas::{Pen, Text};
use crate::preset::Color;

/// The middle of a line of text lies this far above its baseline, in ems.
const MIDDLE: f64 = 0.35;
/// A line counts as reaching at least this far above its baseline, in ems: about the height of a capital.
const LEAST_HEIGHT: f64 = 0.72;
/// The scripts from Hebrew up to Latin Extended Additional, many of which join their letters.
const UNTRACKED_SCRIPTS: Range<char> = '\u{590}'..'\u{1e00}';

/// Shapes text, each line in the first font that has all its letters.
pub(super) struct Typesetter {
    typeface: Vec<Font>,
    last_resort: Option<Font>,
    /// By the face, the font's place in the order of fallbacks, and the glyph's number.
    outlines: FxHashMap<(Face, usize, u32), Arc<BezPath>>,
    missing: BTreeSet<char>,
}

/// A shaped line, one em high, starting at the origin.
#[derive(Clone)]
pub(super) struct TextLine {
    words: String,
    glyphs: Vec<Glyph>,
    /// How far its ink reaches above and below the baseline.
    top: f64,
    bottom: f64,
    /// Letters that join, as in Arabic, must not be spaced out.
    can_track: bool,
}

#[derive(Clone)]
struct Glyph {
    outline: Arc<BezPath>,
    offset: Vec2,
    advance: f64,
}

/// How a line looks.
#[derive(Clone, Copy)]
pub(super) struct Lettering {
    pub size: f64,
    /// The extra space between letters, in ems.
    pub tracking: f64,
    pub color: Color,
    pub halo: Option<Pen>,
}

impl Lettering {
    pub fn plain(size: f64, color: Color) -> Self {
        Self { size, tracking: 0.0, color, halo: None }
    }

    pub fn haloed(size: f64, color: Color, halo: Color) -> Self {
        Self { halo: Some(Pen::new(halo.faded(0.85), 0.13 * size + 1.4)), ..Self::plain(size, color) }
    }
}

/// A gentle arc that the middle of a line follows.
#[derive(Clone, Copy)]
pub(super) struct Midline {
    pub center: Point,
    pub angle: f64,
    /// One over the radius. If positive, the ends bend down.
    pub bend: f64,
}

impl Midline {
    pub fn level(center: Point) -> Self {
        Self { center, angle: 0.0, bend: 0.0 }
    }

    /// The frame of a glyph whose middle is `along` pixels from the centre.
    fn frame(self, along: f64) -> Affine {
        let level = Affine::translate((along, self.bend * along * along / 2.0));
        if self.angle == 0.0 && self.bend == 0.0 {
            return level.then_translate(self.center.to_vec2());
        }
        (level * Affine::rotate((self.bend * along).atan()))
            .then_rotate(self.angle)
            .then_translate(self.center.to_vec2())
    }
}

impl Typesetter {
    pub fn new(options: &MapOptions) -> Self {
        Self {
            typeface: options.typeface.clone(),
            last_resort: options.font.clone(),
            outlines: FxHashMap::default(),
            missing: BTreeSet::new(),
        }
    }

    pub fn shape(&mut self, words: &str, face: Face) -> TextLine {
        let words = words.replace(char::is_control, " ");
        let fonts =
            [face.nearest_in(&self.typeface), Some(face.font()), Some(Face::Sans.font()), self.last_resort.as_ref()];
        let fonts = fonts.into_iter().flatten().enumerate();
        let lacks = |font: &Font| words.chars().filter(|&letter| !font.has(letter)).count();
        let complete = fonts.clone().find(|(_, font)| lacks(font) == 0);
        let (place, font) = complete.or_else(|| fonts.min_by_key(|(_, font)| lacks(font))).expect("some are built in");
        if complete.is_none() {
            self.missing.extend(words.chars().filter(|&letter| letter.is_alphanumeric() && !font.has(letter)));
        }
        let outlines = LazyCell::new(|| font.outlines());
        let glyph = |(number, offset, advance)| {
            let outline =
                self.outlines.entry((face, place, number)).or_insert_with(|| Arc::new(outlines.trace(number)));
            Glyph { outline: Arc::clone(outline), offset, advance }
        };
        let glyphs: Vec<Glyph> = font.shape(&words, face).into_iter().map(glyph).collect();
        let mut ink = Rect::new(0.0, -LEAST_HEIGHT, 0.0, 0.0);
        for glyph in &glyphs {
            ink = ink.union(glyph.outline.control_box() + glyph.offset);
        }
        let can_track = words.chars().all(|letter| !UNTRACKED_SCRIPTS.contains(&letter));
        TextLine { words, glyphs, top: ink.y0, bottom: ink.y1, can_track }
    }

    /// Like [`shape`](Self::shape), but cut short with an ellipsis if it is wider than `ems`.
    pub fn shape_within(&mut self, words: &str, face: Face, ems: f64) -> TextLine {
        let mut line = self.shape(words, face);
        let mut kept = words.chars().count();
        while line.ems() > ems && kept > 0 {
            kept = ((kept as f64 * ems / line.ems()) as usize).min(kept - 1);
            line = self.shape(&words.chars().take(kept).chain(['…']).collect::<String>(), face);
        }
        line
    }

    pub fn warnings(&self) -> Vec<String> {
        let letters: String = self.missing.iter().take(8).collect();
        if letters.is_empty() {
            return Vec::new();
        }
        vec![format!("the fonts lack some letters, such as {letters}; name one that has them with --font")]
    }
}

impl TextLine {
    fn ems(&self) -> f64 {
        self.glyphs.iter().map(|glyph| glyph.advance).sum()
    }

    fn tracking(&self, lettering: &Lettering) -> f64 {
        if self.can_track { lettering.tracking } else { 0.0 }
    }

    pub fn width(&self, lettering: &Lettering) -> f64 {
        let gaps = self.glyphs.iter().filter(|glyph| glyph.advance > 0.0).count().saturating_sub(1);
        (self.ems() + self.tracking(lettering) * gaps as f64) * lettering.size
    }

    /// Each glyph, with the transform from its own ems, with the origin on the baseline under its middle, to the page.
    fn frames(&self, lettering: &Lettering, midline: Midline) -> impl Iterator<Item = (&Glyph, Affine)> {
        let size = lettering.size;
        let tracking = self.tracking(lettering);
        let mut cursor = -self.width(lettering) / 2.0 - tracking * size;
        self.glyphs.iter().map(move |glyph| {
            let gap = if glyph.advance > 0.0 { tracking } else { 0.0 };
            cursor += (glyph.advance + gap) * size;
            let middle = cursor - glyph.advance * size / 2.0;
            (glyph, midline.frame(middle) * Affine::scale(size) * Affine::translate((0.0, MIDDLE)))
        })
    }

    /// The room that each letter takes, with its halo and its share of the spacing.
    pub fn boxes(&self, lettering: &Lettering, midline: Midline) -> impl Iterator<Item = Rect> {
        let tracking = self.tracking(lettering);
        let halo = lettering.halo.map_or(0.0, |pen| pen.width / 2.0);
        self.frames(lettering, midline).map(move |(glyph, frame)| {
            let half = (glyph.advance + tracking) / 2.0;
            frame.transform_rect_bbox(Rect::new(-half, self.top, half, self.bottom)).inflate(halo, halo)
        })
    }

    pub fn set(&self, lettering: &Lettering, midline: Midline) -> Text {
        let mut outline = BezPath::new();
        let mut glyphs = Vec::new();
        for (glyph, frame) in self.frames(lettering, midline) {
            let frame = frame * Affine::translate(glyph.offset - Vec2::new(glyph.advance / 2.0, 0.0));
            outline.extend(glyph.outline.iter().map(|element| frame * element));
            glyphs.push((Arc::clone(&glyph.outline), frame));
        }
        let halo = lettering.halo.map_or(0.0, |pen| pen.width / 2.0);
        let bounds = outline.control_box().inflate(halo, halo);
        Text {
            words: self.words.clone(),
            outline,
            glyphs,
            bounds,
            size: lettering.size,
            color: lettering.color,
            halo: lettering.halo,
        }
    }

    /// Sets it level, with the middle of its left end at `start`.
    pub fn set_from(&self, lettering: &Lettering, start: Point) -> Text {
        self.set(lettering, Midline::level(start + Vec2::new(self.width(lettering) / 2.0, 0.0)))
    }
}
