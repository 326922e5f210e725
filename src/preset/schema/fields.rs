//! The keys of the two fields. A field is a mix of sources, each with a spread of about its weight.

use std::fmt;

use serde::de::{self, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Count, Decimal, Percent, Whole, is_unset};
use crate::spelling::fold;

pub(crate) type Weight = Decimal<0, 1_000_000>;
/// A percentage of the world's width, or of `world.scale`.
pub(crate) type Extent = Decimal<0, 400>;

const USUAL_WEIGHT: Weight = Decimal(1000.0);

/// `[altitude]` and `[wetness]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct FieldSettings {
    /// Blobs per 10,000 cells.
    pub blob_density: Decimal<0, 100_000>,
    /// A blob's area, in 10,000ths of the world's.
    pub blob_size: Decimal<0, 10_000>,
    /// The weight of the blobs. It matters only against that of other sources.
    pub blob_height: Weight,
    /// A blob adds its height and up to this percentage more, which varies from cell to cell. It is 50 unless set.
    #[serde(skip_serializing_if = "is_unset")]
    pub blob_variation: Option<Percent>,
    /// Passes that replace each cell by the mean of itself and its neighbours.
    pub smoothing: Count<100>,
    pub ties: Ties,
    #[serde(skip_serializing_if = "is_unset")]
    pub noise: Option<NoiseSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub ridges: Option<NoiseSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub falloff: Option<FalloffSettings>,
    /// For altitude only.
    #[serde(skip_serializing_if = "is_unset")]
    pub plates: Option<PlateSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub image: Option<ImageSettings>,
    /// For wetness only.
    #[serde(skip_serializing_if = "is_unset")]
    pub rain: Option<RainSettings>,
    /// High at the equator and in the temperate zones, and low in the subtropics and at the poles.
    #[serde(skip_serializing_if = "is_unset")]
    pub belts: Option<BeltSettings>,
    /// For altitude only. It wears down the mix of the sources.
    #[serde(skip_serializing_if = "is_unset")]
    pub erosion: Option<ErosionSettings>,
}

impl Default for FieldSettings {
    fn default() -> Self {
        Self {
            blob_density: Decimal(500.0),
            blob_size: Decimal(100.0),
            blob_height: USUAL_WEIGHT,
            blob_variation: None,
            smoothing: Whole(2),
            ties: Ties::Smooth,
            noise: None,
            ridges: None,
            falloff: None,
            plates: None,
            image: None,
            rain: None,
            belts: None,
            erosion: None,
        }
    }
}

/// Which percentile cells of equal value get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ties {
    /// A smooth second field orders them, so shares stay exact.
    Smooth,
    /// All get the highest percentile of the group, as in Xconq.
    Highest,
}

/// `noise` and `ridges` in a field
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct NoiseSettings {
    pub weight: Weight,
    /// The width of the largest features.
    pub size: Extent,
    /// Layers of detail, each half the size of the last.
    pub octaves: Whole<1, 12>,
    /// The strength of each layer against the last.
    pub roughness: Percent,
    /// How far the pattern is bent, as a percentage of its size.
    pub warp: Percent,
}

impl Default for NoiseSettings {
    fn default() -> Self {
        Self {
            weight: USUAL_WEIGHT,
            size: Decimal(20.0),
            octaves: Whole(6),
            roughness: Percent::whole(50),
            warp: Percent::whole(25),
        }
    }
}

/// `falloff` in a field
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct FalloffSettings {
    pub weight: Weight,
    pub shape: FalloffShape,
    /// How many continents there are.
    pub count: Whole<1, 1000>,
    /// How far the shape is bent, as a percentage of its size.
    pub warp: Percent,
}

impl Default for FalloffSettings {
    fn default() -> Self {
        Self { weight: USUAL_WEIGHT, shape: FalloffShape::Island, count: Whole(4), warp: Percent::whole(25) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum FalloffShape {
    Island,
    Continents,
    InlandSea,
}

/// `plates` in `[altitude]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct PlateSettings {
    pub weight: Weight,
    /// How many plates there are.
    pub count: Whole<2, 1000>,
    /// The share of the world that continents cover. By default, as much as the terrains leave dry.
    #[serde(skip_serializing_if = "is_unset")]
    pub land: Option<Percent>,
    /// How far continents have drawn back from an edge where plates part, as a percentage of a plate's width.
    pub drift: Percent,
    /// The width of a mountain range.
    pub range_width: Extent,
    /// How far the edges are bent, as a percentage of a plate's width.
    pub warp: Percent,
}

impl Default for PlateSettings {
    fn default() -> Self {
        Self {
            weight: USUAL_WEIGHT,
            count: Whole(14),
            land: None,
            drift: Percent::whole(30),
            range_width: Decimal(1.6),
            warp: Percent::whole(25),
        }
    }
}

/// `erosion` in `[altitude]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct ErosionSettings {
    /// How deep the valleys are cut. 0 turns erosion off.
    pub strength: Percent,
    /// The share of the sea, from its shallow end, that valleys are also cut into. More gives longer bays and inlets.
    pub inlets: Percent,
    /// The steps that the work is done in. More let rivers capture one another, and leave fewer hollows.
    pub passes: Whole<1, 50>,
}

impl Default for ErosionSettings {
    fn default() -> Self {
        Self { strength: Percent::whole(35), inlets: Percent::whole(4), passes: Whole(4) }
    }
}

/// `image` in a field
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct ImageSettings {
    pub weight: Weight,
    /// A PNG, JPEG, WebP, BMP, GIF or TIFF, from the preset's own folder. Light is high.
    #[serde(skip_serializing_if = "is_unset")]
    pub path: String,
    pub invert: bool,
    /// How far its edges are softened into slopes.
    pub blur: Extent,
    /// How far its outlines wander.
    pub warp: Extent,
    /// For altitude only: the shade at which the sea ends, in percent of white, or else `auto` or `middle`.
    #[serde(skip_serializing_if = "is_unset")]
    pub sea_level: Option<SeaLevelSetting>,
    /// For altitude only: whether flat land slopes to the sea, so that it drains.
    #[serde(skip_serializing_if = "is_unset")]
    pub slope: Option<bool>,
    /// Whether its sea decides the share of water, where `world.water` does not.
    pub sets_water: bool,
    /// The picture itself, as a PNG in base64. It takes the place of `path` once that has been read.
    #[serde(skip_serializing_if = "is_unset")]
    pub data: String,
}

impl Default for ImageSettings {
    fn default() -> Self {
        Self {
            weight: Decimal(5000.0),
            path: String::new(),
            invert: false,
            blur: Decimal(1.0),
            warp: Decimal(1.5),
            sea_level: None,
            slope: None,
            sets_water: true,
            data: String::new(),
        }
    }
}

/// `sea_level` in `[altitude.image]`
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SeaLevelSetting {
    /// The level that the file gives, or else that of a heightmap's flat sea, or else the middle.
    Auto,
    /// Halfway between the darkest shade and the lightest.
    Middle,
    #[serde(untagged)]
    Shade(Percent),
}

impl<'de> Deserialize<'de> for SeaLevelSetting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SeaLevelVisitor)
    }
}

/// Serde's own `untagged` would not say what is allowed.
struct SeaLevelVisitor;

impl Visitor<'_> for SeaLevelVisitor {
    type Value = SeaLevelSetting;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a shade in percent, from 0 for black to 100 for white, or \"auto\" or \"middle\"")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        match fold(text).as_str() {
            "auto" => Ok(SeaLevelSetting::Auto),
            "middle" => Ok(SeaLevelSetting::Middle),
            _ => Percent::deserialize(text.into_deserializer())
                .map(SeaLevelSetting::Shade)
                .map_err(|_: E| E::invalid_value(de::Unexpected::Str(text), &self)),
        }
    }
}

#[cfg(test)]
impl schemars::JsonSchema for SeaLevelSetting {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "SeaLevel".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [generator.subschema_for::<Percent>(), { "enum": ["auto", "middle"] }] })
    }
}

/// `rain` in `[wetness]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct RainSettings {
    pub weight: Weight,
    /// How far the sea's moisture and a mountain's shadow carry downwind.
    pub reach: Extent,
}

impl Default for RainSettings {
    fn default() -> Self {
        Self { weight: USUAL_WEIGHT, reach: Decimal(10.0) }
    }
}

/// `belts` in a field
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct BeltSettings {
    pub weight: Weight,
    /// The most that the belts wander north and south, in degrees of latitude.
    #[serde(skip_serializing_if = "is_unset")]
    pub warp: Decimal<0, 90>,
}

impl Default for BeltSettings {
    fn default() -> Self {
        Self { weight: USUAL_WEIGHT, warp: Decimal(0.0) }
    }
}
