//! The keys of a preset, with their defaults and their ranges. `docs/preset.md` is the manual.
//!
//! Names are still text here. Tables are sorted maps, so the order of keys cannot matter.

mod by_name;
mod countries;
mod counts;
#[cfg(test)]
pub(crate) mod derived;
mod distance;
mod edits;
mod fields;
mod games;
mod json;
mod names;
mod overlays;
mod properties;
mod provinces;
mod routes;
mod stock;
mod terrain;
mod units;
mod value_schemas;
mod values;
mod xconq;

pub(crate) use by_name::ByName;
pub(crate) use countries::{Balance, ClassSettings, CountrySettings, GrowthMethod, GrowthSettings, TeamStarts};
pub(crate) use counts::{ClusterSettings, NearStartSettings, Quantity};
pub use distance::{Distance, DistanceUnit};
pub(crate) use edits::{Cells, EditSettings, SeedText};
pub(crate) use fields::{
    BeltSettings, ErosionSettings, Extent, FalloffSettings, FalloffShape, FieldSettings, ImageSettings, NoiseSettings,
    PlateSettings, RainSettings, SeaLevelSetting, Ties, Weight,
};
pub(crate) use games::{FreecivSettings, TileNumber, TiledSettings, WesnothSettings};
pub(crate) use json::{PRESET_SCHEMA, tables_with, takes_list};
pub(crate) use names::{Alternative, FeatureKind, FeatureSettings, NameSettings, Namers};
pub(crate) use overlays::{Badge, OverlaySettings};
pub use properties::{Properties, Property};
pub(crate) use provinces::ProvinceSettings;
pub(crate) use routes::{Medium, RoadSettings, RouteLook, RouteSettings};
use serde::{Deserialize, Serialize};
pub(crate) use stock::{
    BlockSettings, LookupSettings, NetRpgSettings, Source, StockSettings, TableSettings, ThingSettings,
};
pub(crate) use terrain::{
    AdjacencySettings, Course, Mark, MazeSettings, Method, RiverSettings, Scan, TerrainSettings, WeatherSettings,
    WindFrom, WorldSettings,
};
pub(crate) use units::{Emblem, HoldSettings, Icon, MaterialSettings, SpurSettings, UnitGrowthSettings, UnitSettings};
pub use values::Color;
pub(crate) use values::{Count, Decimal, Glyph, Line, Span, Whole};
pub(crate) use xconq::XconqSettings;

pub(crate) use crate::percent::Percent;

/// What a cell or a unit counts for when the world is shared out.
pub(crate) type Worth = Decimal<0, 1000>;

/// The keys whose items merge by `name`.
pub(crate) const LISTS: [&str; 8] =
    ["terrain", "adjacency", "overlay", "class", "material", "unit", "feature", "route"];

/// An amount of a material.
pub(crate) type Amount = Count<1_000_000_000>;

/// Keeps what a preset leaves unsaid out of the copy in a scenario. Only for keys with their type's default.
#[inline(never)]
fn is_unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A whole preset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct Settings {
    /// Chooses the defaults, and the edition of the built-in presets and namers.
    pub version: Whole<1, { super::version::NEWEST as i32 }>,
    pub title: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub description: Line,
    /// A built-in preset, or a path from this file, to build on.
    // It is taken out as each file is read. It is here to be suggested, and refused in an override.
    #[serde(skip_serializing)]
    pub extends: Option<Line>,
    pub world: WorldSettings,
    pub altitude: FieldSettings,
    pub wetness: FieldSettings,
    #[serde(skip_serializing_if = "is_unset")]
    pub maze: MazeSettings,
    pub terrain: Vec<TerrainSettings>,
    /// A name for each list of terrains. It stands for them in any list or table of terrains.
    #[serde(skip_serializing_if = "is_unset")]
    pub groups: ByName<Vec<Line>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub adjacency: Vec<AdjacencySettings>,
    pub rivers: RiverSettings,
    #[serde(skip_serializing_if = "is_unset")]
    pub overlay: Vec<OverlaySettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub countries: Option<CountrySettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub provinces: Option<ProvinceSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub class: Vec<ClassSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub material: Vec<MaterialSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub unit: Vec<UnitSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub feature: Vec<FeatureSettings>,
    pub roads: RoadSettings,
    #[serde(skip_serializing_if = "is_unset")]
    pub route: Vec<RouteSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub weather: Option<WeatherSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub stock: Option<StockSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub xconq: Option<XconqSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub wesnoth: WesnothSettings,
    #[serde(skip_serializing_if = "is_unset")]
    pub freeciv: FreecivSettings,
    #[serde(skip_serializing_if = "is_unset")]
    pub tiled: TiledSettings,
    pub names: NameSettings,
    pub namers: Namers,
    pub styles: ByName<Namers>,
    /// A seed of its own for a stage, such as `countries`. The other stages keep the world's.
    #[serde(skip_serializing_if = "is_unset")]
    pub seeds: ByName<SeedText>,
    #[serde(skip_serializing_if = "is_unset")]
    pub edit: Vec<EditSettings>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Whole(1),
            title: Line("Untitled".into()),
            description: Line::default(),
            extends: None,
            world: WorldSettings::default(),
            altitude: FieldSettings::default(),
            wetness: FieldSettings::default(),
            maze: MazeSettings::default(),
            terrain: Vec::new(),
            groups: ByName::default(),
            adjacency: Vec::new(),
            rivers: RiverSettings::default(),
            overlay: Vec::new(),
            countries: None,
            provinces: None,
            class: Vec::new(),
            material: Vec::new(),
            unit: Vec::new(),
            feature: Vec::new(),
            roads: RoadSettings::default(),
            route: Vec::new(),
            weather: None,
            stock: None,
            xconq: None,
            wesnoth: WesnothSettings::default(),
            freeciv: FreecivSettings::default(),
            tiled: TiledSettings::default(),
            names: NameSettings::default(),
            namers: Namers::default(),
            styles: ByName::default(),
            seeds: ByName::default(),
            edit: Vec::new(),
        }
    }
}

/// An item of a list that merges by name, such as `[[terrain]]`.
pub(crate) trait Named {
    fn name(&self) -> &str;
    /// Whether `remove = true` takes it out of the preset.
    fn is_removed(&self) -> bool;
}

macro_rules! named {
    ($($settings:ty),*) => {$(
        impl Named for $settings {
            fn name(&self) -> &str {
                &self.name
            }

            fn is_removed(&self) -> bool {
                self.remove
            }
        }
    )*};
}

named!(
    TerrainSettings,
    OverlaySettings,
    AdjacencySettings,
    ClassSettings,
    MaterialSettings,
    UnitSettings,
    FeatureSettings,
    RouteSettings
);
