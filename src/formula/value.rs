use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::spelling::fold;

/// What a formula gives: a number, or text such as `5d8+19`.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// A number. True is 1 and false is 0.
    Number(f64),
    /// Text.
    Text(Arc<str>),
}

impl Value {
    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The text, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    #[inline]
    pub(crate) fn number(&self) -> Result<f64, String> {
        self.as_number()
            .ok_or_else(|| format!("`{self}` is text, where a number is needed; dice in text need `roll(...)`"))
    }

    /// Whether it is a number other than 0, or any text at all.
    pub(crate) fn holds(&self) -> bool {
        match self {
            Self::Number(number) => number.abs() > 0.0,
            Self::Text(text) => !text.is_empty(),
        }
    }

    /// Text is compared as names are.
    pub(super) fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => fold(a) == fold(b),
            _ => self == other,
        }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// A number is rounded to two decimals.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // Adding zero turns -0 into 0.
            Self::Number(number) => ((number * 100.0).round() / 100.0 + 0.0).fmt(f),
            Self::Text(text) => f.pad(text),
        }
    }
}

/// Writes `5` and not `5.0`.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) if number.fract() == 0.0 => serializer.serialize_i64(*number as i64),
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
        }
    }
}
