//! The keys that divide countries into provinces.

use serde::{Deserialize, Serialize};

use super::{Line, Whole, is_unset};

/// `[provinces]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct ProvinceSettings {
    /// The types of unit that can be a seat. By default, those that have a `population`.
    #[serde(skip_serializing_if = "is_unset")]
    pub seats: Vec<Line>,
    /// The least distance between two seats of one country. More gives larger provinces.
    pub separation: Whole<1, 65_535>,
    pub namer: Line,
}

impl Default for ProvinceSettings {
    fn default() -> Self {
        Self { seats: Vec::new(), separation: Whole(8), namer: Line("land".into()) }
    }
}
