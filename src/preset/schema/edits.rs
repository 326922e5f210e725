//! The keys by which a person keeps a world and changes it: `[seeds]` and `[[edit]]`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Count, Line, is_unset};
use crate::hex::Cell;
use crate::limits::{LARGEST_NUMBER, SIDES};

/// `[[edit]]`. It has exactly one of `paint`, `clear`, `place`, `erase`, `start` and `rename`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct EditSettings {
    /// The terrain or the overlay to paint.
    #[serde(skip_serializing_if = "is_unset")]
    pub paint: Option<Line>,
    /// The overlay to take away, or a whole layer of overlays.
    #[serde(skip_serializing_if = "is_unset")]
    pub clear: Option<Line>,
    /// The type of unit to place.
    #[serde(skip_serializing_if = "is_unset")]
    pub place: Option<Line>,
    /// The cell whose units to erase, or a list of cells.
    #[serde(skip_serializing_if = "is_unset")]
    pub erase: Option<Cells>,
    /// The side to move, counted from 0.
    #[serde(skip_serializing_if = "is_unset")]
    pub start: Option<Count<SIDES>>,
    /// The present name of a side, a unit or a feature.
    #[serde(skip_serializing_if = "is_unset")]
    pub rename: Option<Line>,
    /// A cell as [column, row]. `paint` and `clear` also take a list of cells.
    #[serde(skip_serializing_if = "is_unset")]
    pub at: Option<Cells>,
    /// How far round each cell to paint or clear.
    #[serde(skip_serializing_if = "is_unset")]
    pub radius: Option<Count<1000>>,
    /// What to call a placed unit.
    #[serde(skip_serializing_if = "is_unset")]
    pub name: Option<Line>,
    /// The owner of a placed unit, counted from 0.
    #[serde(skip_serializing_if = "is_unset")]
    pub side: Option<Count<SIDES>>,
    /// The new name.
    #[serde(skip_serializing_if = "is_unset")]
    pub to: Option<Line>,
}

/// One cell, `[10, 5]`, or a list of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cells(pub Vec<Cell>);

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let cells = match cell_from(&value) {
            Some(cell) => Some(vec![cell]),
            None => value.as_array().and_then(|items| items.iter().map(cell_from).collect()),
        };
        let cells = cells.filter(|cells| !cells.is_empty()).map(Self);
        cells.ok_or_else(|| D::Error::custom("a cell as [column, row], such as [10, 5], or a list of cells"))
    }
}

fn cell_from(value: &Value) -> Option<Cell> {
    let whole = |number: &Value| number.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i32);
    match value.as_array()?.as_slice() {
        [col, row] => Some(Cell::new(whole(col)?, whole(row)?)),
        _ => None,
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.as_slice() {
            [only] => only.serialize(serializer),
            cells => cells.serialize(serializer),
        }
    }
}

/// A seed, as text or as a whole number. Empty text means the world's own.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct SeedText(pub String);

impl<'de> Deserialize<'de> for SeedText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        if let Some(text) = value.as_str() {
            return Ok(Self(text.to_owned()));
        }
        match value.as_f64() {
            // A longer number has lost digits by now.
            Some(number) if number.fract() == 0.0 && number.abs() < LARGEST_NUMBER => Ok(Self(number.to_string())),
            _ => Err(D::Error::custom("a seed in quotes, or a whole number of up to 15 digits")),
        }
    }
}
