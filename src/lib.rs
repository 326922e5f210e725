//! Makes game worlds on a hex grid: terrain, rivers, countries, units, names, roads and weather.
//!
//! Load a [`Preset`], [`generate`] a [`World`] from it and a [`Seed`], and read its [`Tile`]s:
//!
//! ```
//! let preset = hexsynth::Preset::load("quest")?;
//! let world = hexsynth::generate(&preset, 7)?;
//! let sea = world.tiles().filter(|tile| tile.terrain().name == "sea").count();
//! assert_eq!(sea, 286);
//! # Ok::<(), hexsynth::Error>(())
//! ```
//!
//! The same preset and seed give the same world on any platform and thread count.
//!
//! # Features
//!
//! - `images`: reads presets that take their land from a picture.
//! - `render`: draws maps, and includes `images`.
//! - `edit`: writes settings into the text of a preset, keeping its comments.
//! - `tiled`: reads back a map that was changed in Tiled.
//! - `cli` (the default): the `hexsynth` command, and all of those.
//!
//! A game that needs only the generator can depend on it with `default-features = false`.
//!
//! All that is documented here stays stable. Items that are hidden from these pages serve the command, and may change.

mod diagnostics;
mod error;
mod export;
mod formula;
mod hex;
mod import;
mod input;
mod limits;
mod parallel;
mod percent;
mod preset;
mod random;
#[cfg(feature = "render")]
mod render;
mod scenario;
mod seal;
mod seed;
mod shortlist;
mod sorting;
mod source;
mod spelling;
mod stage;
mod stages;
mod world;

pub use diagnostics::{Diagnostics, Mistake};
pub use error::{Error, Result};
#[doc(hidden)]
pub use export::spreadsheet_text;
#[cfg(feature = "render")]
pub use export::{Exporter, Format, FormatFile};
pub use formula::Value;
pub use hex::{Cell, Direction, Directions, Map, Orientation, Point, Shape, Spot};
pub use import::{Differences, Import};
#[doc(hidden)]
pub use input::TextFile;
pub use preset::{
    BuiltIn, Color, Distance, DistanceUnit, Edit, Overlay, OverlayId, Override, Preset, Properties, Property, SeaLevel,
    SeaLevelSource, Terrain, TerrainId, UnitType, UnitTypeId,
};
#[cfg(feature = "render")]
#[doc(hidden)]
pub use render::Geometry;
#[cfg(feature = "render")]
pub use render::{Crop, Font, HexSize, Label, Layer, MapOptions, Paper, Picture, Style, View};
#[doc(hidden)]
pub use seal::{Seal, Sealer, is_untouched_output, voucher};
pub use seed::Seed;
#[doc(hidden)]
pub use sorting::{Sorting, gathered};
pub use stage::Stage;
pub use stages::{Generator, generate};
pub use world::{
    Bridge, Change, Explored, Fault, Feature, Landmass, LayerValues, Metrics, Mouth, Origin, Province, Query, Recipe,
    Release, River, RoadReport, Route, Side, SideId, SideMetrics, Thing, Tile, Unit, Wandering, Weather, World,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

#[cfg(all(doctest, feature = "render"))]
#[doc = include_str!("../docs/print.md")]
struct PrintPage;
