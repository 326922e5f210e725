//! The keys that place the sides.

use serde::{Deserialize, Serialize};

use super::{ByName, Cells, Color, Count, Decimal, Line, Percent, Source, Span, Whole, is_unset};
use crate::limits::SIDES;

/// `[countries]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct CountrySettings {
    pub sides: Count<SIDES>,
    pub radius: Count<250>,
    /// From every other centre at least, and from some other at most. By default, discs do not overlap.
    #[serde(skip_serializing_if = "is_unset")]
    pub separation: Option<Span<Count<65_535>>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub balance: Option<Balance>,
    /// A formula for where a center may be: 0 forbids, and more is better.
    #[serde(skip_serializing_if = "is_unset")]
    pub site: Option<Source>,
    /// The centers of the first sides.
    #[serde(skip_serializing_if = "is_unset")]
    pub at: Option<Cells>,
    /// How many sides a landmass has, if it has any.
    #[serde(skip_serializing_if = "is_unset")]
    pub sides_per_landmass: Option<Span<Count<SIDES>>>,
    /// A unit starts on liquid only where that covers at least this many cells.
    #[serde(skip_serializing_if = "is_unset")]
    pub open_water: Count<1_000_000>,
    /// The sides are split into this many teams.
    #[serde(skip_serializing_if = "is_unset")]
    pub teams: Count<SIDES>,
    #[serde(skip_serializing_if = "is_unset")]
    pub team_starts: TeamStarts,
    #[serde(skip_serializing_if = "is_unset")]
    pub terrain_min: ByName<Count<1_000_000>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub terrain_max: ByName<Count<1_000_000>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub growth: GrowthSettings,
    /// The namer for sides.
    pub namer: Line,
    /// Fixed names for the first sides.
    #[serde(skip_serializing_if = "is_unset")]
    pub names: Vec<Line>,
    /// Fixed colors for the first sides.
    #[serde(skip_serializing_if = "is_unset")]
    pub colors: Vec<Color>,
}

impl Default for CountrySettings {
    fn default() -> Self {
        Self {
            sides: Whole(2),
            radius: Whole(5),
            separation: None,
            balance: None,
            site: None,
            at: None,
            sides_per_landmass: None,
            open_water: Whole(0),
            teams: Whole(0),
            team_starts: TeamStarts::Together,
            terrain_min: ByName::default(),
            terrain_max: ByName::default(),
            growth: GrowthSettings::default(),
            namer: Line("realm".into()),
            names: Vec::new(),
            colors: Vec::new(),
        }
    }
}

/// What the sides get equal shares of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Balance {
    /// The usable land in their starting discs.
    #[default]
    Discs,
    /// The land and the unowned units that each reaches before any other.
    Reach,
}

/// Where the sides of a team start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum TeamStarts {
    /// As neighbors.
    #[default]
    Together,
    /// With rivals between them.
    Apart,
}

/// `[countries.growth]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct GrowthSettings {
    #[serde(skip_serializing_if = "is_unset")]
    pub method: GrowthMethod,
    /// Countries grow up to this radius. By travel, 0 sets no limit.
    pub radius: Count<65_535>,
    /// The chance to claim a free cell. By default 100 on usable terrain and 0 elsewhere. By travel, it is the speed.
    pub chance: ByName<Percent>,
    /// The chance to take a cell that another country grew into.
    pub takeover: ByName<Percent>,
    /// Whether a free cell that resists is tried again with each later ring, which leaves no holes.
    pub retry: bool,
    /// What crossing a river adds to travel, in steps over the easiest ground. By default 12.
    #[serde(skip_serializing_if = "is_unset")]
    pub river_cost: Option<Decimal<0, 1000>>,
    /// The strongest side travels this many times as fast as the weakest. By default 1.
    #[serde(skip_serializing_if = "is_unset")]
    pub inequality: Option<Decimal<1, 100>>,
}

/// How countries grow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum GrowthMethod {
    /// One ring of cells after another, each cell by chance.
    #[default]
    Rings,
    /// Each cell goes to the side that gets there first, so borders settle on rivers and ranges.
    Travel,
}

/// `[[class]]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct ClassSettings {
    pub name: Line,
    /// The most sides of this class. Classes are dealt to the sides in turn.
    #[serde(skip_serializing_if = "is_unset")]
    pub max_sides: Option<Count<SIDES>>,
    /// The naming style of its sides.
    #[serde(skip_serializing_if = "is_unset")]
    pub style: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub remove: bool,
}
