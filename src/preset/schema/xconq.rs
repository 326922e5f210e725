//! The keys that tie a preset to a game of Xconq.

use serde::{Deserialize, Serialize};

use super::{ByName, Count, Line, is_unset};
use crate::limits::SIDES;

/// `[xconq]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct XconqSettings {
    /// The module that an export builds on.
    pub game: Line,
    /// The terrain types that it declares.
    pub terrains: Vec<Line>,
    /// Its unit types.
    pub units: Vec<Line>,
    /// Its materials, in its own order.
    pub materials: Vec<Line>,
    /// Its symbol for each type that is named otherwise here.
    #[serde(skip_serializing_if = "is_unset")]
    pub symbols: ByName<Line>,
    /// Its terrain type for rivers.
    #[serde(skip_serializing_if = "is_unset")]
    pub river: Line,
    /// Its other types for rivers. An export deals the river systems out among all of them.
    #[serde(skip_serializing_if = "is_unset")]
    pub more_rivers: Vec<Line>,
    /// Whether its rivers cross the sides of cells, and do not run along them.
    #[serde(skip_serializing_if = "is_unset")]
    pub river_is_link: bool,
    /// Its terrain type for roads.
    #[serde(skip_serializing_if = "is_unset")]
    pub road: Line,
    /// The fewest and the most sides that it allows.
    #[serde(skip_serializing_if = "is_unset")]
    pub sides: Option<super::Span<Count<SIDES>>>,
    /// For each of its sides, the unit types which that side may not own.
    #[serde(skip_serializing_if = "is_unset")]
    pub barred: Vec<Vec<Line>>,
    /// Warnings for each export: how that module plays unlike the game that this preset came from.
    #[serde(skip_serializing_if = "is_unset")]
    pub caveats: Vec<Line>,
}
