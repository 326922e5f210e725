//! The keys for units, what they carry, and the roads between them.

use serde::{Deserialize, Serialize};

use super::{
    Amount, ByName, ClusterSettings, Count, Line, NearStartSettings, Percent, Properties, Quantity, Source, Span,
    Whole, is_unset,
};

/// `[[unit]]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct UnitSettings {
    pub name: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub start_with: Count<10_000>,
    #[serde(skip_serializing_if = "is_unset")]
    pub independent_near_start: Count<10_000>,
    /// The weight of each terrain as a place to start.
    #[serde(skip_serializing_if = "is_unset")]
    pub favored: ByName<Percent>,
    /// The types that it may start inside, if it favors no terrain. By default, any.
    #[serde(skip_serializing_if = "is_unset")]
    pub inside: Vec<Line>,
    /// How much it can carry. By default, there is no limit.
    #[serde(skip_serializing_if = "is_unset")]
    pub hold: Option<HoldSettings>,
    /// The classes of side that get it. By default, all.
    #[serde(skip_serializing_if = "is_unset")]
    pub classes: Vec<Line>,
    /// The chance that a cell of each terrain gets an unowned one.
    #[serde(skip_serializing_if = "is_unset")]
    pub independent: ByName<Percent>,
    /// A formula that weighs each cell as a place for an unowned one. 0 forbids.
    #[serde(skip_serializing_if = "is_unset")]
    pub site: Option<Source>,
    /// How many unowned ones, or clusters of them, the world has. `independent` and `site` are then weights.
    #[serde(skip_serializing_if = "is_unset")]
    pub count: Option<Quantity>,
    #[serde(skip_serializing_if = "is_unset")]
    pub cluster: Option<ClusterSettings>,
    /// Unowned ones that each side is sure to have near it, besides the others.
    #[serde(skip_serializing_if = "is_unset")]
    pub near_start: Option<NearStartSettings>,
    /// How much of a cell's capacity it takes. By default 1.
    #[serde(skip_serializing_if = "is_unset")]
    pub size: Option<Count<10_000>>,
    /// The least distance to a unit of each type.
    #[serde(skip_serializing_if = "is_unset")]
    pub separation: ByName<Count<1000>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub growth: UnitGrowthSettings,
    #[serde(skip_serializing_if = "is_unset")]
    pub supply: ByName<Amount>,
    #[serde(skip_serializing_if = "is_unset")]
    pub storage: ByName<Amount>,
    /// The fewest and the most people that live in one. Few are large, and many are small.
    #[serde(skip_serializing_if = "is_unset")]
    pub population: Option<Span<Whole<1, 1_000_000_000>>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub properties: Properties,
    /// The chance that it wants a road to each unit of a type within range.
    #[serde(skip_serializing_if = "is_unset")]
    pub road_to: ByName<Percent>,
    #[serde(skip_serializing_if = "is_unset")]
    pub road_to_edge: Percent,
    #[serde(skip_serializing_if = "is_unset")]
    pub spur: Option<SpurSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub namer: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub icon: Option<Icon>,
    /// The drawing on its token.
    #[serde(skip_serializing_if = "is_unset")]
    pub emblem: Option<Emblem>,
    /// The letters on its token, in place of an emblem.
    #[serde(skip_serializing_if = "is_unset")]
    pub symbol: Line,
    /// Whether it is left out of what players see. By default, creatures, lairs and treasure are.
    #[serde(skip_serializing_if = "is_unset")]
    pub secret: Option<bool>,
    /// Whether each side has one at its center, with its other land units on the same landmass.
    #[serde(skip_serializing_if = "is_unset")]
    pub capital: bool,
    /// What an unowned one counts for when they are shared out. By default 1.
    #[serde(skip_serializing_if = "is_unset")]
    pub worth: Option<super::Worth>,
    #[serde(skip_serializing_if = "is_unset")]
    pub remove: bool,
}

/// `hold` in a `[[unit]]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct HoldSettings {
    /// The room that its passengers share.
    #[serde(skip_serializing_if = "is_unset")]
    pub capacity: Count<1_000_000>,
    /// How much of that room a unit of each type takes. Other types get none of it.
    #[serde(skip_serializing_if = "is_unset")]
    pub sizes: ByName<Count<1_000_000>>,
    /// The most units of each type that may share that room.
    #[serde(skip_serializing_if = "is_unset")]
    pub max: ByName<Count<1_000_000>>,
    /// The places that are kept for each type, besides that room.
    #[serde(skip_serializing_if = "is_unset")]
    pub berths: ByName<Count<1_000_000>>,
    /// The most passengers in all.
    #[serde(skip_serializing_if = "is_unset")]
    pub total: Option<Count<1_000_000>>,
}

/// `growth` in a `[[unit]]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct UnitGrowthSettings {
    /// The chance that a country gains one on each cell that it grows into, scaled by `favored`.
    pub owned: Percent,
    /// The same for an unowned one.
    pub independent: Percent,
    /// The chance that one changes hands with its cell.
    pub takeover: Percent,
    /// A side that has this many gains no more.
    #[serde(skip_serializing_if = "is_unset")]
    pub max: Option<Count<1_000_000>>,
}

/// `spur` in a `[[unit]]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct SpurSettings {
    pub chance: Percent,
    pub range: Whole<1, 32>,
}

impl Default for SpurSettings {
    fn default() -> Self {
        Self { chance: Percent::ALL, range: Whole(1) }
    }
}

/// How a map shows a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Icon {
    Token,
    Village,
    Town,
    City,
    Castle,
    Tower,
    Temple,
    Ruin,
    Camp,
    Lair,
    Mine,
    Port,
    Chest,
    Ring,
    Star,
    Planet,
    Ship,
}

impl Icon {
    /// Whether it shows a lasting place, as against a creature, a lair or treasure.
    pub fn is_place(self) -> bool {
        !matches!(self, Self::Token | Self::Lair | Self::Chest | Self::Ring | Self::Ship)
    }
}

/// The drawing on a unit's token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Emblem {
    Sword,
    Axe,
    Club,
    Bow,
    Pick,
    Staff,
    Torch,
    Helm,
    Helmet,
    Hat,
    Crown,
    Banner,
    Horse,
    Wagon,
    Cannon,
    Tank,
    Plane,
    Rocket,
    Boat,
    Skull,
    Goblin,
    Orc,
    Paw,
    Footprint,
    Wolf,
    Dragon,
    Bat,
    Serpent,
    Eye,
    Ant,
    Beetle,
    Spider,
    Scorpion,
}

/// `[[material]]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct MaterialSettings {
    pub name: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub remove: bool,
}
