//! The keys for what lies on top of the terrain.

use serde::{Deserialize, Serialize};

use super::{
    ByName, ClusterSettings, Color, Line, Mark, NearStartSettings, Percent, Properties, Quantity, Source, Span, Whole,
    is_unset,
};

/// `[[overlay]]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct OverlaySettings {
    pub name: Line,
    /// A cell holds at most one overlay of each layer. By default `cover`.
    #[serde(skip_serializing_if = "is_unset")]
    pub layer: Line,
    /// The share that it covers of each terrain, or of each earlier overlay.
    #[serde(skip_serializing_if = "is_unset")]
    pub on: ByName<Percent>,
    #[serde(skip_serializing_if = "is_unset")]
    pub altitude: Option<Span<Percent>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub wetness: Option<Span<Percent>>,
    /// A formula that weighs each cell as a place for it. 0 forbids.
    #[serde(skip_serializing_if = "is_unset")]
    pub site: Option<Source>,
    /// How many the world has, or how many clusters. `on` and `site` are then weights.
    #[serde(skip_serializing_if = "is_unset")]
    pub count: Option<Quantity>,
    #[serde(skip_serializing_if = "is_unset")]
    pub cluster: Option<ClusterSettings>,
    /// Those that each side is sure to have near it, besides the others.
    #[serde(skip_serializing_if = "is_unset")]
    pub near_start: Option<NearStartSettings>,
    /// About how many cells wide a patch is. 1 scatters single cells. By default 4, or 1 if it has an `icon`.
    #[serde(skip_serializing_if = "is_unset")]
    pub patch: Option<Whole<1, 1000>>,
    /// What it adds to the worth of its cell. It may be negative.
    #[serde(skip_serializing_if = "is_unset")]
    pub worth: super::Decimal<-1000, 1000>,
    #[serde(skip_serializing_if = "is_unset")]
    pub properties: Properties,
    #[serde(skip_serializing_if = "is_unset")]
    pub color: Option<Color>,
    #[serde(skip_serializing_if = "is_unset")]
    pub mark: Option<Mark>,
    #[serde(skip_serializing_if = "is_unset")]
    pub icon: Option<Badge>,
    #[serde(skip_serializing_if = "is_unset")]
    pub remove: bool,
}

/// The small symbol by which a map shows a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Badge {
    Dot,
    Grain,
    Fruit,
    Leaf,
    Fish,
    Horns,
    Paw,
    Horseshoe,
    Ore,
    Ingot,
    Gem,
    Drop,
    Star,
}
