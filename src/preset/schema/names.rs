//! The keys for names, and for the parts of the land that get them.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ByName, Count, Line, Source, Whole, is_unset};

/// `[namers]` and each `[styles.NAME]`: the alternatives of each rule.
pub(crate) type Namers = ByName<Vec<Alternative>>;

/// `[names]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct NameSettings {
    /// The styles that are dealt to the sides and to the regions between them.
    pub styles: Vec<Line>,
    /// The width of a region that shares a style, in cells.
    pub region_size: Whole<1, 32_767>,
    /// Words that no name may hold, besides the built-in ones.
    pub block: Vec<Line>,
    /// Whether names avoid repeating a word, and being like those nearby. From version 2, they do.
    #[serde(skip_serializing_if = "is_unset")]
    pub distinct: Option<bool>,
    /// For a word such as `ford`, a formula for where a unit's name may hold it.
    #[serde(skip_serializing_if = "is_unset")]
    pub sites: ByName<Source>,
}

impl Default for NameSettings {
    fn default() -> Self {
        Self { styles: Vec::new(), region_size: Whole(40), block: Vec::new(), distinct: None, sites: ByName::default() }
    }
}

/// One way to expand a rule: `"text"`, or `["text", weight]`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Alternative {
    pub text: Line,
    pub weight: Whole<1, 1_000_000>,
}

impl Serialize for Alternative {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.weight.0 == 1 {
            self.text.serialize(serializer)
        } else {
            (&self.text, self.weight).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Alternative {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct AlternativeVisitor;

        impl<'de> Visitor<'de> for AlternativeVisitor {
            type Value = Alternative;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("\"text\" or [\"text\", weight]")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Alternative, E> {
                Ok(Alternative { text: Line::checked(text).map_err(E::custom)?, weight: Whole(1) })
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Alternative, A::Error> {
                match (items.next_element()?, items.next_element()?, items.next_element::<de::IgnoredAny>()?) {
                    (Some(text), Some(weight), None) => Ok(Alternative { text, weight }),
                    _ => Err(de::Error::invalid_value(de::Unexpected::Seq, &self)),
                }
            }
        }

        deserializer.deserialize_any(AlternativeVisitor)
    }
}

/// `[[feature]]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct FeatureSettings {
    /// The `kind` that a scenario gives these features.
    pub name: Line,
    pub find: FeatureKind,
    /// What a patch is made of, or what a peak may stand on.
    #[serde(skip_serializing_if = "is_unset")]
    pub terrain: Vec<Line>,
    /// In cells; for a river, in steps; for a peak, how far round it is the highest.
    #[serde(skip_serializing_if = "is_unset")]
    pub min_size: Count<100_000_000>,
    #[serde(skip_serializing_if = "is_unset")]
    pub max_size: Option<Count<100_000_000>>,
    /// Only those that do not reach the edge of the world.
    #[serde(skip_serializing_if = "is_unset")]
    pub enclosed: bool,
    /// By default, the namer with the feature's own name.
    #[serde(skip_serializing_if = "is_unset")]
    pub namer: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub remove: bool,
}

/// What a feature is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum FeatureKind {
    /// Connected cells of the listed terrains.
    #[default]
    Patch,
    /// Connected cells that are not liquid.
    Land,
    /// Connected liquid cells.
    Water,
    /// A part of a sea that land mostly surrounds.
    Bay,
    Peak,
    River,
}
