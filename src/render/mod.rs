//! Pictures of a world.
//!
//! ```text
//! world + options -> atlas or a view -> scene (shapes, stamps and text) -> pixels, SVG or PDF
//!                 -> flat -----------------------------------------------> indexed pixels
//! ```

mod atlas;
pub(crate) mod canvas;
#[cfg(feature = "cli")]
mod clap_values;
pub(crate) mod flat;
mod geometry;
mod layout;
mod lettering;
mod options;
mod page;
pub(crate) mod print;
mod theme;
pub(crate) mod tileset;
mod tints;
mod views;

use std::borrow::Cow;

use canvas::Scene;
use flat::Mosaic;
pub use geometry::Geometry;
pub use lettering::Font;
pub use options::{Crop, Layer, MapOptions, Style, View};
use print::PrintSettings;
pub use print::{HexSize, Paper};

use crate::hex::Cell;
use crate::spelling::suggest;
use crate::world::layers::DANGER;
use crate::{Distance, Error, Recipe, Result, World};

/// A map, ready to be written as a PNG, an SVG or a PDF.
pub struct Picture {
    pub(crate) content: Content,
    /// What made the world, if the picture shows just one and may give its secrets away.
    pub(crate) recipe: Option<Recipe>,
    pub(crate) print: PrintSettings,
    /// How wide a cell is on the ground.
    pub(crate) cell_width: Option<Distance>,
    pub(crate) layout: Option<layout::Layout>,
    names: Names,
    warnings: Vec<String>,
}

pub(crate) enum Content {
    Drawn(Scene),
    Indexed(Mosaic),
}

/// A name on a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// The name.
    pub text: String,
    /// The box of each letter in pixels: left, top, right and bottom.
    pub boxes: Vec<[f64; 4]>,
}

/// How the names on a map fared.
#[derive(Default)]
struct Names {
    placed: Vec<Label>,
    dropped: usize,
    icons: Vec<[f64; 4]>,
}

impl World {
    /// Draws the world.
    ///
    /// ```
    /// use hexsynth::{MapOptions, Preset, Style};
    ///
    /// let world = hexsynth::generate(&Preset::load("quest")?, 7)?;
    /// let mut options = MapOptions::default();
    /// options.style = Style::Parchment;
    /// let mut png = Vec::new();
    /// world.draw(&options)?.write_png(&mut png)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the options do not suit the world: see [`MapOptions::check`].
    pub fn draw(&self, options: &MapOptions) -> Result<Picture> {
        options.check(&self.preset)?;
        let shows_danger =
            matches!(options.view, View::Danger | View::Stages) || options.layer.as_deref() == Some(DANGER);
        if self.is_for_players && self.stocking.is_some() && shows_danger {
            return Err(Error::Invalid("this view shows danger, which players are not to see".into()));
        }
        let needs_all = matches!(options.view, View::Terrain | View::Stages | View::Ranges | View::Reach);
        if self.handout.is_some() && needs_all && options.layer.is_none() {
            return Err(Error::Invalid(
                "this view sums up the whole world, and a handout has only a part of it".into(),
            ));
        }
        let options = &*self.options_for_layer(options)?;
        let picture = match (options.view, options.style) {
            (View::Stages, _) => views::stages(self, options)?,
            (View::Ranges, _) => views::ranges(self, options),
            (_, Style::Flat) => flat::draw(self, options)?,
            _ => atlas::draw(self, options)?,
        };
        let print = PrintSettings::new(options, picture.layout.as_ref());
        Ok(Picture {
            recipe: (!self.is_for_players).then(|| self.recipe()),
            print,
            cell_width: self.preset.cell_width(),
            ..picture
        })
    }

    /// A layer is drawn as the altitude is: in bands, with nothing on top.
    fn options_for_layer<'o>(&self, options: &'o MapOptions) -> Result<Cow<'o, MapOptions>> {
        let Some(name) = &options.layer else { return Ok(Cow::Borrowed(options)) };
        if self.layer(name).is_none() {
            if self.scenario_has_layer(name) {
                let needed = format!("{} rows of {} whole numbers", self.map().rows(), self.map().columns());
                return Err(Error::Invalid(format!("the layer `{name}` cannot be drawn, since it is not {needed}")));
            }
            let hint = suggest(name, self.layers().map(|(name, _)| name));
            return Err(Error::Invalid(format!("this world has no layer `{name}`\n{hint}")));
        }
        Ok(Cow::Owned(MapOptions { view: View::Altitude, ..options.clone() }))
    }

    /// A small flat picture that fits in a square of `side` pixels, however large the world is.
    pub fn thumbnail(&self, side: u32) -> Picture {
        views::thumbnail(self, side.clamp(1, 4096))
    }
}

/// What maps draw on `terrain`.
pub(crate) fn usual_mark(terrain: &crate::Terrain) -> crate::preset::schema::Mark {
    atlas::marks::mark_of(terrain, &theme::Theme::plain(Style::Atlas))
}

impl Picture {
    fn new(content: Content, warnings: Vec<String>) -> Self {
        Self {
            content,
            recipe: None,
            print: PrintSettings::default(),
            cell_width: None,
            layout: None,
            names: Names::default(),
            warnings,
        }
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.size().0
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.size().1
    }

    fn size(&self) -> (u32, u32) {
        match &self.content {
            Content::Drawn(scene) => (scene.width, scene.height),
            Content::Indexed(mosaic) => (mosaic.width, mosaic.height),
        }
    }

    /// Its pixels, row after row, as red, green and blue bytes.
    pub fn to_rgb(&self) -> Vec<u8> {
        self.to_image().into_raw()
    }

    fn to_image(&self) -> image::RgbImage {
        match &self.content {
            Content::Drawn(scene) => scene.paint(),
            Content::Indexed(mosaic) => mosaic.to_image(),
        }
    }

    /// Where the middle of `cell` lies, in pixels from the top left. `None` if the picture does not show it.
    pub fn center_of(&self, cell: Cell) -> Option<(f64, f64)> {
        let layout = self.layout.as_ref()?;
        Some(layout.center(layout.place_of(cell)?).into())
    }

    /// The corners of `cell`, if the picture shows it.
    pub(crate) fn corners_of(&self, cell: Cell) -> impl Iterator<Item = kurbo::Point> {
        let place = self.layout.as_ref().and_then(|layout| Some((layout, layout.place_of(cell)?)));
        place
            .into_iter()
            .flat_map(|(layout, place)| (0..6).map(move |corner| layout.center(place) + layout.to_corner(corner)))
    }

    /// The cell that it shows at a point, in pixels from the top left.
    pub fn cell_at(&self, x: f64, y: f64) -> Option<Cell> {
        let layout = self.layout.as_ref()?;
        if !layout.bounds().contains((x, y)) {
            return None;
        }
        let place = layout.cell_at((x, y).into());
        if layout.shows(place) { layout.source(place) } else { None }
    }

    /// The names that it shows.
    pub fn labels(&self) -> &[Label] {
        &self.names.placed
    }

    /// The box of each unit's icon in pixels: left, top, right and bottom.
    #[doc(hidden)]
    pub fn icon_boxes(&self) -> &[[f64; 4]] {
        &self.names.icons
    }

    /// How many names gave way, for want of room or because the cells are too small.
    pub fn dropped_labels(&self) -> usize {
        self.names.dropped
    }

    /// What a person should know about how the picture turned out.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Picture").field("size", &self.size()).finish_non_exhaustive()
    }
}
