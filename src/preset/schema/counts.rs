//! The keys that say how many of a thing there are.

use std::fmt;

use serde::de::{self, IntoDeserializer, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Count, Source, Span, Whole};
use crate::formula::Value;

/// A number or a formula, or two of them as `[low, high]`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(crate) enum Quantity {
    Exact(Source),
    Range([Source; 2]),
}

impl<'de> Deserialize<'de> for Quantity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(QuantityVisitor)
    }
}

struct QuantityVisitor;

impl<'de> Visitor<'de> for QuantityVisitor {
    type Value = Quantity;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a formula such as \"2 * sides\", or two of them as [low, high]")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Quantity, E> {
        Source::deserialize(number.into_deserializer()).map(Quantity::Exact)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Quantity, E> {
        Source::deserialize(text.into_deserializer()).map(Quantity::Exact)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Quantity, A::Error> {
        match (items.next_element()?, items.next_element()?, items.next_element::<Source>()?) {
            (Some(low), Some(high), None) => Ok(Quantity::Range([low, high])),
            _ => Err(de::Error::invalid_value(de::Unexpected::Seq, &self)),
        }
    }
}

/// `cluster`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct ClusterSettings {
    /// How many are in one cluster.
    pub size: Quantity,
    /// All of them are within this many steps of the first.
    pub radius: Whole<1, 10>,
}

impl Default for ClusterSettings {
    fn default() -> Self {
        Self { size: Quantity::Exact(Source(Value::Number(3.0))), radius: Whole(2) }
    }
}

/// `near_start`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct NearStartSettings {
    /// How many each side gets.
    pub count: Count<100>,
    /// The least and the most steps from the side's center.
    pub distance: Span<Count<100>>,
}

impl Default for NearStartSettings {
    fn default() -> Self {
        Self { count: Whole(1), distance: Span(Whole(1), Whole(6)) }
    }
}
