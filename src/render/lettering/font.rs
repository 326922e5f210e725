use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use harfrust::{Buffer, ShapeOptions, ShaperFont};
use kurbo::{Affine, BezPath, Vec2};
use skrifa::instance::Size;
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::{Error, Result, input, limits};

/// A TrueType or OpenType font, for names in scripts that the built-in fonts lack. Cloning one is cheap.
#[derive(Clone)]
pub struct Font {
    bytes: Arc<Cow<'static, [u8]>>,
    tables: harfrust::Font,
}

/// The built-in fonts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) enum Face {
    Serif,
    Bold,
    Italic,
    /// It covers the most scripts, so it is also the fallback.
    Sans,
    SansBold,
}

impl Face {
    pub(super) fn font(self) -> &'static Font {
        use dejavu::{sans, sans_condensed, serif_condensed};
        static FONTS: LazyLock<[Font; 5]> = LazyLock::new(|| {
            let files = [
                serif_condensed::regular(),
                serif_condensed::bold(),
                serif_condensed::italic(),
                sans::regular(),
                sans_condensed::bold(),
            ];
            files.map(|bytes| Font::parse(bytes.into()).expect("the built-in fonts are sound"))
        });
        &FONTS[self as usize]
    }
}

impl Font {
    /// Reads a `.ttf`, an `.otf`, or the first font of a `.ttc`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(input::read(path, "font", limits::picture::FONT_BYTES)?.into()).ok_or_else(|| {
            Error::Invalid(format!("{} is not a TrueType or OpenType font with outlines", path.display()))
        })
    }

    /// Like [`load`](Self::load), for a font that is already in memory, such as one from `include_bytes!`.
    ///
    /// ```
    /// use hexsynth::{Font, MapOptions, Preset};
    ///
    /// # let bytes: &[u8] = dejavu::sans_mono::regular();
    /// let mut options = MapOptions::default();
    /// options.font = Some(Font::from_bytes(bytes)?);
    /// let picture = hexsynth::generate(&Preset::load("duel")?, 1)?.draw(&options)?;
    /// assert!(picture.warnings().is_empty());
    ///
    /// assert!(Font::from_bytes(b"not a font").is_err());
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::parse(bytes.into().into())
            .ok_or_else(|| Error::Invalid("these bytes are not a TrueType or OpenType font with outlines".into()))
    }

    fn parse(bytes: Cow<'static, [u8]>) -> Option<Self> {
        FontRef::from_index(&bytes, 0).ok()?.outline_glyphs().format()?;
        let bytes = Arc::new(bytes);
        let tables = harfrust::Font::new(Arc::clone(&bytes) as Arc<dyn AsRef<[u8]> + Send + Sync>, 0)?;
        (tables.units_per_em() >= 16).then_some(Self { bytes, tables })
    }

    pub(super) fn has(&self, letter: char) -> bool {
        self.tables.charmap().map_unicode(letter).is_some()
    }

    /// From font units, with y up, to ems, with y down.
    fn to_ems(&self) -> Affine {
        Affine::FLIP_Y.then_scale(1.0 / f64::from(self.tables.units_per_em()))
    }

    /// The glyphs for `words` from left to right: the number, the offset and the advance of each.
    pub(super) fn shape(&self, words: &str) -> Vec<(u32, Vec2, f64)> {
        let mut buffer = Buffer::new();
        buffer.push_str(words);
        buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(&self.tables), &mut buffer, ShapeOptions::new()).is_err() {
            return Vec::new();
        }
        let in_ems = |x: i32, y: i32| (self.to_ems() * kurbo::Point::new(x.into(), y.into())).to_vec2();
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        glyphs
            .map(|(glyph, place)| {
                (glyph.glyph_id, in_ems(place.x_offset, place.y_offset), in_ems(place.x_advance, 0).x)
            })
            .collect()
    }

    /// Empty if the glyph is damaged.
    pub(super) fn outline(&self, number: u32) -> BezPath {
        let mut tracing = Tracing(BezPath::new());
        let glyph =
            FontRef::from_index(&self.bytes, 0).ok().and_then(|font| font.outline_glyphs().get(GlyphId::new(number)));
        let is_drawn = glyph.is_some_and(|glyph| glyph.draw(Size::unscaled(), &mut tracing).is_ok());
        if is_drawn { self.to_ems() * tracing.0 } else { BezPath::new() }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}

struct Tracing(BezPath);

impl OutlinePen for Tracing {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, via_x: f32, via_y: f32, x: f32, y: f32) {
        self.0.quad_to((via_x, via_y), (x, y));
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.0.curve_to((first_x, first_y), (second_x, second_y), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
