//! The keys that say what stands for a preset's terrains, overlays and units in another program. No stage reads them.

use serde::{Deserialize, Serialize};

use super::{ByName, Count, Line, Span, Whole, is_unset};

/// `[wesnoth]`. A value is a terrain code, several to choose from with spaces between, or empty for nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct WesnothSettings {
    #[serde(skip_serializing_if = "is_unset")]
    pub terrain: ByName<Line>,
    #[serde(skip_serializing_if = "is_unset")]
    pub overlay: ByName<Line>,
    /// For the units that are terrain in Wesnoth, such as villages.
    #[serde(skip_serializing_if = "is_unset")]
    pub unit: ByName<Line>,
    /// For those that are units there too: the id of a type, such as "Orcish Grunt".
    #[serde(skip_serializing_if = "is_unset")]
    pub troops: ByName<Line>,
}

/// `[freeciv]`. A value is the name of a terrain, a resource or another extra, or is empty for nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct FreecivSettings {
    #[serde(skip_serializing_if = "is_unset")]
    pub terrain: ByName<Line>,
    #[serde(skip_serializing_if = "is_unset")]
    pub overlay: ByName<Line>,
    #[serde(skip_serializing_if = "is_unset")]
    pub unit: ByName<Line>,
}

/// The number of a tile in a tileset, from 0.
pub(crate) type TileNumber = Count<1_000_000>;

/// `[tiled]`: a tileset of your own, and its tile for each thing that it has one for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct TiledSettings {
    /// Its `.tsx` or `.tsj` file, as a path from the exported map.
    #[serde(skip_serializing_if = "is_unset")]
    pub tileset: Line,
    /// The width and the height of a hex, in pixels.
    #[serde(skip_serializing_if = "is_unset")]
    pub tile_size: Option<Span<Whole<4, 256>, false>>,
    /// The length of its upright sides, or with flat tops, of its level ones. By default half of the way between its tips.
    #[serde(skip_serializing_if = "is_unset")]
    pub side_length: Option<Count<256>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub terrain: ByName<TileNumber>,
    #[serde(skip_serializing_if = "is_unset")]
    pub overlay: ByName<TileNumber>,
    #[serde(skip_serializing_if = "is_unset")]
    pub unit: ByName<TileNumber>,
    /// For a layer such as `rivers` or `roads`, the first of 64 tiles: one for each mask of sides.
    #[serde(skip_serializing_if = "is_unset")]
    pub line: ByName<TileNumber>,
}
