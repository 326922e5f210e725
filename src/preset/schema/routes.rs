//! The keys for roads and the other kinds of route.

use serde::{Deserialize, Serialize};

use super::{ByName, Color, Count, Decimal, Line, Percent, SpurSettings, Whole, is_unset};

/// How many cells a route keeps between itself and something else.
type Clearance = Count<8>;

/// `[roads]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct RoadSettings {
    /// What maps and texts call a road. The link is `road` whatever this says.
    #[serde(skip_serializing_if = "is_unset")]
    pub name: Line,
    /// Units farther apart than this want no road between them.
    pub range: Count<65_535>,
    /// This share of twice the width and height is the number of roads across the world.
    pub edge_to_edge: Percent,
    /// Existing roads serve a wanted one if they are at most this many times as long as a straight line.
    pub detour: Decimal<1, 100>,
    /// What crossing a river adds, in steps over the best terrain.
    pub bridge_cost: Decimal<0, 100>,
    /// The weight of a step from one terrain into another. If empty, roads go anywhere that is usable and dry.
    pub routing: ByName<ByName<Percent>>,
    /// The types of unit that get a road wherever one can reach another place. From version 2, the capitals.
    #[serde(skip_serializing_if = "is_unset")]
    pub always: Option<Vec<Line>>,
    /// Roads keep more than this many cells from each unit of a type, where they can.
    #[serde(skip_serializing_if = "is_unset")]
    pub shun: ByName<Clearance>,
    #[serde(skip_serializing_if = "is_unset")]
    pub look: Option<RouteLook>,
    #[serde(skip_serializing_if = "is_unset")]
    pub color: Option<Color>,
}

impl Default for RoadSettings {
    fn default() -> Self {
        Self {
            name: Line::default(),
            range: Whole(60),
            edge_to_edge: Percent::NONE,
            detour: Decimal(2.0),
            bridge_cost: Decimal(2.0),
            routing: ByName::default(),
            always: None,
            shun: ByName::default(),
            look: None,
            color: None,
        }
    }
}

impl RoadSettings {
    /// The same as a `[[route]]`. What the roads join is left out, since the units say that.
    pub fn as_route(&self) -> RouteSettings {
        RouteSettings {
            name: if self.name.is_empty() { Line("road".into()) } else { self.name.clone() },
            range: Some(self.range),
            edge_to_edge: self.edge_to_edge,
            detour: Some(self.detour),
            bridge_cost: Some(self.bridge_cost),
            routing: self.routing.clone(),
            always: self.always.clone().unwrap_or_default(),
            shun: self.shun.clone(),
            look: self.look.or(Some(RouteLook::Road)),
            color: self.color,
            ..RouteSettings::default()
        }
    }
}

/// `[[route]]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct RouteSettings {
    pub name: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub over: Medium,
    /// For each type of unit, the chance that one wants this route to each unit of a type within range.
    #[serde(skip_serializing_if = "is_unset")]
    pub joins: ByName<ByName<Percent>>,
    /// The chance that a unit of each type wants it to the edge.
    #[serde(skip_serializing_if = "is_unset")]
    pub to_edge: ByName<Percent>,
    /// For each type of unit, its chance of a spur if the route passes it by.
    #[serde(skip_serializing_if = "is_unset")]
    pub spur: ByName<SpurSettings>,
    /// The types of unit that get it wherever it can reach another place.
    #[serde(skip_serializing_if = "is_unset")]
    pub always: Vec<Line>,
    /// Units farther apart than this do not want it. By default 60, or 6 over a strait.
    #[serde(skip_serializing_if = "is_unset")]
    pub range: Option<Count<65_535>>,
    /// This share of twice the width and height is the number that cross the world.
    #[serde(skip_serializing_if = "is_unset")]
    pub edge_to_edge: Percent,
    /// What is built serves a wanted one if it is at most this many times as long as a straight line. By default 2.
    #[serde(skip_serializing_if = "is_unset")]
    pub detour: Option<Decimal<1, 100>>,
    /// What crossing a river adds, in steps over the best terrain. By default 2.
    #[serde(skip_serializing_if = "is_unset")]
    pub bridge_cost: Option<Decimal<0, 100>>,
    /// The weight of a step from one terrain into another. If empty, all usable land is alike, or all water.
    #[serde(skip_serializing_if = "is_unset")]
    pub routing: ByName<ByName<Percent>>,
    /// The earlier routes that it follows where they serve. By default, all that are `over` the same.
    #[serde(skip_serializing_if = "is_unset")]
    pub uses: Option<Vec<Line>>,
    /// It keeps more than this many cells from each unit of a type, where it can.
    #[serde(skip_serializing_if = "is_unset")]
    pub shun: ByName<Clearance>,
    /// Over water, it keeps more than this many cells from the shore, where it can. By default 2.
    #[serde(skip_serializing_if = "is_unset")]
    pub offshore: Option<Clearance>,
    #[serde(skip_serializing_if = "is_unset")]
    pub look: Option<RouteLook>,
    #[serde(skip_serializing_if = "is_unset")]
    pub color: Option<Color>,
    #[serde(skip_serializing_if = "is_unset")]
    pub remove: bool,
}

/// What a route runs over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Medium {
    #[default]
    Land,
    // Between units on the shore.
    Water,
    // The same, but only short crossings from one landmass to another.
    Strait,
}

/// How a map draws a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum RouteLook {
    Road,
    Highway,
    Trail,
    Rail,
    Lane,
    Ferry,
}
