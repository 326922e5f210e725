use std::str::FromStr;

use serde::Deserialize;

use super::layout::Layout;
use super::{Font, HexSize, Paper};
use crate::hex::Cell;
use crate::preset::rules;
use crate::{Error, Preset, Result};

/// How to draw a world. Start from the default, and set the fields that matter.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MapOptions {
    /// The look.
    pub style: Style,
    /// What to show.
    pub view: View,
    /// Shows this [layer](crate::World::layers) in bands of color, in place of the `view`.
    pub layer: Option<String>,
    /// The width of a cell in pixels. By default it suits the world. Detail drops out as it shrinks.
    pub cell_size: Option<u32>,
    /// The part of the world to show. By default, all.
    pub crop: Option<Crop>,
    /// Whether to write each cell's column and row on it.
    pub coords: bool,
    /// Whether terrain keeps to the exact hexes, under a darker grid.
    pub crisp: bool,
    /// Whether the hexes are exactly regular, to lie under another grid. If not, rows are whole pixels apart.
    pub regular: bool,
    /// The width of a hex on paper. It makes the hexes regular.
    pub hex_size: Option<HexSize>,
    /// The paper to print on. The map fills one sheet or, with a `hex_size`, takes as many as it needs.
    pub paper: Option<Paper>,
    /// The longer side of a heightmap, in pixels. By default it suits the world.
    pub heightmap_size: Option<u32>,
    /// What to leave out.
    pub hidden: Vec<Layer>,
    /// Fonts to letter the map in, in place of the built-in ones: a regular, and any bold and italic, in any order.
    pub typeface: Vec<Font>,
    /// A font for the text that the built-in ones lack letters for.
    pub font: Option<Font>,
}

impl MapOptions {
    /// Says whether worlds of `preset` can be drawn like this, before one is made.
    ///
    /// # Errors
    ///
    /// If the crop misses the world, the picture would pass a limit, or the view needs a stage that the preset lacks.
    pub fn check(&self, preset: &Preset) -> Result<()> {
        if matches!(self.view, View::Temperature | View::Clouds | View::Wind) && preset.rules().weather.is_none() {
            return Err(Error::Invalid("this view shows weather, and the preset has no [weather] table".into()));
        }
        if self.view == View::Danger && preset.rules().stock.is_none() {
            return Err(Error::Invalid("this view shows danger, and the preset has no [stock] table".into()));
        }
        if self.view == View::Ranges && !matches!(preset.rules().method, rules::TerrainMethod::Percentiles) {
            return Err(Error::Invalid(
                "this view shows percentile ranges, and the preset's `world.method` uses none".into(),
            ));
        }
        if self.hex_size.is_some() && matches!(self.view, View::Stages | View::Ranges) {
            return Err(Error::Invalid("--hex-size needs a view that shows one map".into()));
        }
        Layout::new(preset.map(), self).map(drop)
    }

    /// Whether the view shows the ground itself, and not a measure of it in bands of color.
    pub(super) fn shows_landscape(&self) -> bool {
        matches!(self.view, View::Map | View::Terrain | View::Political)
    }

    /// Whether `layer` is drawn, in this view and with what is hidden.
    pub(super) fn shows(&self, layer: Layer) -> bool {
        let is_in_view = match layer {
            Layer::Grid | Layer::Margin => true,
            Layer::Shading | Layer::Rivers => self.shows_landscape(),
            Layer::Marks => matches!(self.view, View::Map | View::Terrain),
            Layer::Roads | Layer::Units | Layer::Tokens => {
                matches!(self.view, View::Map | View::Political | View::Danger | View::Reach)
            }
            Layer::Borders | Layer::Labels => matches!(self.view, View::Map | View::Political),
        };
        is_in_view && !self.hidden.contains(&layer)
    }
}

/// The look of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// Full color, with shaded relief, labels and a legend
    #[default]
    Atlas,
    /// Ink on paper, readable in greyscale
    Parchment,
    /// The preset's exact colors and no text: fast, and down to one pixel a cell
    Flat,
}

/// What a map shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    /// Everything
    #[default]
    Map,
    /// Terrain and rivers, with the share of each terrain
    Terrain,
    /// The altitude percentile of each cell
    Altitude,
    /// The wetness percentile of each cell
    Wetness,
    /// Countries, units and roads
    Political,
    /// Degrees Celsius
    Temperature,
    /// Cloud cover
    Clouds,
    /// Wind direction and force
    Wind,
    /// The danger level of a stocked world
    Danger,
    /// One sheet of the world after each stage
    Stages,
    /// Which terrain takes which altitude and wetness, and the shares obtained
    Ranges,
    /// The land that each side reaches before any other
    Reach,
}

/// A part of a map that can be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// Relief and the depth of water
    Shading,
    /// Trees, peaks and the like
    Marks,
    /// The outlines of the cells
    Grid,
    /// Rivers
    Rivers,
    /// Roads, other routes and bridges
    Roads,
    /// The borders and names of countries
    Borders,
    /// All units
    Units,
    /// The units that are not places: creatures, lairs and treasure
    Tokens,
    /// Names
    Labels,
    /// The title and the legend
    Margin,
}

/// A rectangle of cells, written `COL,ROW,WxH`.
///
/// ```
/// let crop: hexsynth::Crop = "10,5,20x12".parse()?;
/// assert_eq!((crop.first.col, crop.height), (10, 12));
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    /// The cell at the top left, [as the map is drawn](crate::Map::turn).
    pub first: Cell,
    /// In cells.
    pub width: u16,
    /// In rows.
    pub height: u16,
}

impl FromStr for Crop {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Option<Vec<u16>> =
            text.split([',', 'x', 'X', '×']).map(|number| number.trim().parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[col, row, width @ 1..=u16::MAX, height @ 1..=u16::MAX]) => {
                Ok(Self { first: Cell::new(col.into(), row.into()), width, height })
            }
            _ => Err(Error::Invalid("write a crop as COL,ROW,WxH, such as 10,5,20x12".into())),
        }
    }
}
