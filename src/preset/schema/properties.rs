//! `properties`: what a game wants to know of a terrain, an overlay or a type of unit. No stage reads them.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{ByName, Line};
use crate::limits::{LARGEST_NUMBER, PROPERTIES, TEXT_LENGTH};
use crate::spelling::fold;

/// One value among a preset's free `properties`, such as a move cost or a yield.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Flag(bool),
    /// A number.
    Number(f64),
    /// One line of text.
    Text(String),
}

impl Property {
    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.pad(text),
        }
    }
}

impl Serialize for Property {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Number(number) => crate::Value::Number(*number).serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Property {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        if let Some(number) = value.as_f64()
            && number.abs() <= LARGEST_NUMBER
        {
            return Ok(Self::Number(number));
        }
        match value {
            Value::Bool(flag) => Ok(Self::Flag(flag)),
            Value::String(text) => Ok(Self::Text(Line::checked(&text).map_err(D::Error::custom)?.0)),
            _ => Err(D::Error::custom("a number of up to 15 digits, text in quotes, true or false")),
        }
    }
}

/// The free `properties` of a terrain, an overlay or a type of unit.
///
/// ```
/// use hexsynth::{Preset, Property};
///
/// let preset = Preset::load_with("quest", &["terrain.sea.properties.move_cost=3".parse()?])?;
/// let sea = preset.terrains().iter().find(|terrain| terrain.name == "sea").unwrap();
/// assert_eq!(sea.properties.get("move_cost"), Some(&Property::Number(3.0)));
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(description = "Numbers, texts and flags by name, which are passed on to your game.")]
pub struct Properties(ByName<Property>);

impl Properties {
    /// The one called `name`. As in a preset, case, spaces, `-` and `_` do not tell names apart.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name).or_else(|| self.iter().find(|(own, _)| fold(own) == fold(name)).map(|(_, value)| value))
    }

    /// All of them, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every name that any of `all` has, once, as it is first spelled.
    pub(crate) fn names_in<'p>(all: impl IntoIterator<Item = &'p Self>) -> Vec<&'p str> {
        let mut names = BTreeMap::new();
        for (name, _) in all.into_iter().flat_map(Self::iter) {
            names.entry(fold(name)).or_insert(name);
        }
        names.into_values().collect()
    }
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let table = ByName::<Property>::deserialize(deserializer)?;
        let has_bad_name = table.keys().any(|name| name.trim().is_empty() || Line::checked(name).is_err());
        if has_bad_name || table.len() > PROPERTIES {
            return Err(D::Error::custom(format!(
                "a table of at most {PROPERTIES} values, each named by one line of 1 to {TEXT_LENGTH} characters"
            )));
        }
        Ok(Self(table))
    }
}
