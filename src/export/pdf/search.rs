//! Invisible text over the lettering, to search, select and copy.
//!
//! It is set in Type 3 fonts whose glyphs are all empty and equally wide. A ToUnicode map says which character each
//! code stands for, so any script works and no typeface is embedded.

use indexmap::IndexSet;
use kurbo::Rect;
use pdf_writer::types::{SystemInfo, TextRenderingMode, UnicodeCmap};
use pdf_writer::{Content, Name, Ref, Str};
use unicode_bidi::ParagraphBidiInfo;

use super::file::{File, name_of};
use super::painter::{Painter, short};
use crate::render::canvas::{Item, Scene, Text};

/// A code is one byte.
const CODES: usize = 256;
/// The box of each glyph, in thousandths of an em.
const WIDTH: f32 = 500.0;
const ASCENT: f32 = 800.0;
const DESCENT: f32 = -200.0;

#[derive(Default)]
pub(super) struct SearchFonts {
    /// A character's position gives its font and its code.
    characters: IndexSet<char>,
    fonts: Vec<Ref>,
}

impl SearchFonts {
    /// Writes each text of `scene` whose middle is in `window`. One that is cut off is squeezed in, to be found whole.
    pub fn write(&mut self, painter: &mut Painter<'_>, scene: &Scene, window: Rect) {
        painter.content.begin_text().set_text_rendering_mode(TextRenderingMode::Invisible);
        for item in &scene.items {
            if let Item::Text(text) = item
                && window.contains(text.bounds.center())
                && !text.outline.is_empty()
            {
                self.write_line(painter, text, text.bounds.intersect(window));
            }
        }
        painter.content.end_text();
    }

    /// It is level even over a name that curves, since viewers break a slanted line into pieces.
    fn write_line(&mut self, painter: &mut Painter<'_>, text: &Text, area: Rect) {
        // A PDF has its text in the order in which it is seen, so Hebrew and Arabic go in backward.
        let seen = ParagraphBidiInfo::new(&text.words, None).reorder_line(0..text.words.len());
        let positions: Vec<usize> = seen.chars().map(|character| self.characters.insert_full(character).0).collect();
        let stretch = area.width() / (positions.len() as f64 * f64::from(WIDTH) / 1000.0);
        // Spaces that are narrow for their height are not taken for spaces.
        let size = text.size.min(stretch);
        let baseline = (area.center().y + size / 3.0).min(area.y1);
        painter.content.set_text_matrix([stretch, 0.0, 0.0, -size, area.x0, baseline].map(short));
        for run in positions.chunk_by(|a, b| a / CODES == b / CODES) {
            while self.fonts.len() <= run[0] / CODES {
                self.fonts.push(painter.file.next_ref());
            }
            let font = self.fonts[run[0] / CODES];
            let codes: Vec<u8> = run.iter().map(|position| (position % CODES) as u8).collect();
            painter.resources.fonts.insert(font);
            painter.content.set_font(Name(&name_of(font)), 1.0).show(Str(&codes));
        }
    }

    /// Writes the fonts themselves.
    pub fn write_fonts(&self, file: &mut File) {
        let characters: Vec<char> = self.characters.iter().copied().collect();
        for (&id, characters) in self.fonts.iter().zip(characters.chunks(CODES)) {
            write_font(file, id, characters);
        }
    }
}

fn write_font(file: &mut File, id: Ref, characters: &[char]) {
    let glyph = file.next_ref();
    let meanings = file.next_ref();
    let mut empty = Content::new();
    empty.start_shape_glyph(WIDTH, 0.0, DESCENT, WIDTH, ASCENT);
    file.stream(glyph, &empty.finish());

    let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };
    let mut map = UnicodeCmap::<u8>::new(Name(b"Search"), system);
    for (&character, code) in characters.iter().zip(0..=u8::MAX) {
        map.pair(code, character);
    }
    file.stream(meanings, &map.finish());

    let name = Name(b"empty");
    let mut font = file.pdf.type3_font(id);
    font.bbox(pdf_writer::Rect::new(0.0, DESCENT, WIDTH, ASCENT)).matrix([0.001, 0.0, 0.0, 0.001, 0.0, 0.0]);
    font.first_char(0).last_char((characters.len() - 1) as u8).widths(characters.iter().map(|_| WIDTH));
    font.to_unicode(meanings);
    font.char_procs().pair(name, glyph);
    font.encoding_custom().differences().consecutive(0, characters.iter().map(|_| name));
}
