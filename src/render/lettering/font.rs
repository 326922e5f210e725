use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex};

use harfrust::{Buffer, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use kurbo::{Affine, BezPath, Vec2};
use rustc_hash::FxHashMap;
use skrifa::attribute::{Style, Weight};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{OutlineGlyphCollection, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::{Error, Result, input, limits};

/// Every font is scaled toward lower-case letters this high, in ems, so that one size suits them all.
const X_HEIGHT: f64 = 0.52;
const MOST_ENLARGEMENT: f64 = 1.2;

/// A TrueType or OpenType font. Cloning one is cheap.
#[derive(Clone)]
pub struct Font {
    bytes: Arc<Cow<'static, [u8]>>,
    tables: harfrust::Font,
    plans: Arc<Mutex<Plans>>,
    enlargement: f64,
    is_bold: bool,
    is_italic: bool,
}

/// Planning how to shape a line takes longer than shaping it, so plans are kept: by direction, script and small capitals.
type Plans = FxHashMap<(Direction, Option<Script>, bool), Arc<ShapePlan>>;

/// The kinds of letter on a map.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) enum Face {
    Serif,
    Bold,
    Italic,
    SmallCaps,
    /// For figures. It covers the most scripts, so it is also the fallback.
    Sans,
    SansBold,
}

impl Face {
    /// The built-in font: Libertinus Serif, or DejaVu Sans.
    pub(super) fn font(self) -> &'static Font {
        static FONTS: LazyLock<[Font; 5]> = LazyLock::new(|| {
            let files: [&[u8]; 5] = [
                include_bytes!(concat!(env!("OUT_DIR"), "/regular.otf")),
                include_bytes!(concat!(env!("OUT_DIR"), "/bold.otf")),
                include_bytes!(concat!(env!("OUT_DIR"), "/italic.otf")),
                dejavu::sans::regular(),
                dejavu::sans_condensed::bold(),
            ];
            files.map(|bytes| Font::parse(bytes.into()).expect("the built-in fonts are sound"))
        });
        let [regular, bold, italic, sans, sans_bold] = &*FONTS;
        match self {
            Self::Serif | Self::SmallCaps => regular,
            Self::Bold => bold,
            Self::Italic => italic,
            Self::Sans => sans,
            Self::SansBold => sans_bold,
        }
    }

    /// The font of someone's own `typeface` that comes nearest to this face. Figures and tokens keep theirs.
    pub(super) fn nearest_in(self, typeface: &[Font]) -> Option<&Font> {
        if matches!(self, Self::Sans | Self::SansBold) {
            return None;
        }
        typeface
            .iter()
            .min_by_key(|font| (font.is_italic != (self == Self::Italic), font.is_bold != (self == Self::Bold)))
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
        let font = FontRef::from_index(&bytes, 0).ok()?;
        font.outline_glyphs().format()?;
        let attributes = font.attributes();
        let x_height = font.metrics(Size::new(1.0), LocationRef::default()).x_height;
        let enlargement = x_height.filter(|&height| height > 0.0).map_or(1.0, |height| X_HEIGHT / f64::from(height));
        let bytes = Arc::new(bytes);
        let tables = harfrust::Font::new(Arc::clone(&bytes) as Arc<dyn AsRef<[u8]> + Send + Sync>, 0)?;
        (tables.units_per_em() >= 16).then_some(Self {
            bytes,
            tables,
            plans: Arc::default(),
            enlargement: enlargement.clamp(1.0, MOST_ENLARGEMENT),
            is_bold: attributes.weight >= Weight::SEMI_BOLD,
            is_italic: attributes.style != Style::Normal,
        })
    }

    pub(super) fn has(&self, letter: char) -> bool {
        self.tables.charmap().map_unicode(letter).is_some()
    }

    /// From font units, with y up, to ems, with y down.
    fn to_ems(&self) -> Affine {
        Affine::FLIP_Y.then_scale(self.enlargement / f64::from(self.tables.units_per_em()))
    }

    /// The glyphs for `words` from left to right: the number, the offset and the advance of each.
    pub(super) fn shape(&self, words: &str, face: Face) -> Vec<(u32, Vec2, f64)> {
        let mut buffer = Buffer::new();
        buffer.push_str(words);
        buffer.guess_segment_properties();
        let has_small_caps = face == Face::SmallCaps;
        let plan = self.plan_for(&buffer, has_small_caps);
        let features = features(has_small_caps);
        let options = ShapeOptions::new().features(&features).plan(Some(&plan));
        if harfrust::shape(&ShaperFont::new(&self.tables), &mut buffer, options).is_err() {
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

    fn plan_for(&self, buffer: &Buffer, has_small_caps: bool) -> Arc<ShapePlan> {
        let direction = buffer.direction();
        let script = buffer.script();
        let mut plans = self.plans.lock().expect("no thread panics while it holds them");
        let new_plan = || Arc::new(ShapePlan::new(&self.tables, direction, script, None, &features(has_small_caps)));
        Arc::clone(plans.entry((direction, script, has_small_caps)).or_insert_with(new_plan))
    }

    /// Finding them takes almost as long as tracing one, so several should be traced at a time.
    pub(super) fn outlines(&self) -> Outlines<'_> {
        let glyphs = FontRef::from_index(&self.bytes, 0).expect("it was parsed before").outline_glyphs();
        Outlines { glyphs, to_ems: self.to_ems() }
    }
}

pub(super) struct Outlines<'f> {
    glyphs: OutlineGlyphCollection<'f>,
    to_ems: Affine,
}

impl Outlines<'_> {
    /// Empty if the glyph is damaged.
    pub fn trace(&self, number: u32) -> BezPath {
        let mut tracing = Tracing(BezPath::new());
        let glyph = self.glyphs.get(GlyphId::new(number));
        let is_drawn = glyph.is_some_and(|glyph| glyph.draw(Size::unscaled(), &mut tracing).is_ok());
        if is_drawn { self.to_ems * tracing.0 } else { BezPath::new() }
    }
}

fn features(has_small_caps: bool) -> [Feature; 2] {
    [
        Feature::new(Tag::new(b"smcp"), has_small_caps.into(), ..),
        // A ligature would stay tight in a name whose letters are spaced out.
        Feature::new(Tag::new(b"liga"), 0, ..),
    ]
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
