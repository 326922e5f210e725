//! The keys that shape the land, its rivers and its weather.

use serde::{Deserialize, Serialize};

use super::{
    Amount, ByName, Color, Count, Decimal, Distance, Glyph, Line, Percent, Properties, Span, Weight, Whole, is_unset,
};
use crate::hex::{Cell, Map, Orientation, Point, Shape, Spot, SymmetryKind};
use crate::limits::SIDE_LENGTH;

/// `[world]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct WorldSettings {
    pub width: Whole<3, SIDE_LENGTH>,
    pub height: Whole<3, SIDE_LENGTH>,
    pub shape: Shape,
    /// Whether the hexes have a corner or a side at the top.
    #[serde(skip_serializing_if = "is_unset")]
    pub orientation: Orientation,
    /// The terrain of the rim. Empty for none.
    #[serde(skip_serializing_if = "is_unset")]
    pub edge: Line,
    /// The terrain of whatever no range covers. Without it, such a gap is an error.
    #[serde(skip_serializing_if = "is_unset")]
    pub fallback: Line,
    /// Rescales every altitude range so that this share of the world is liquid.
    #[serde(skip_serializing_if = "is_unset")]
    pub water: Option<Percent>,
    #[serde(skip_serializing_if = "is_unset")]
    pub method: Method,
    #[serde(skip_serializing_if = "is_unset")]
    pub symmetry: SymmetryKind,
    /// Features keep the size in cells that they have in a world this wide, so that a larger world has more of them.
    #[serde(skip_serializing_if = "is_unset")]
    pub scale: Option<Whole<3, SIDE_LENGTH>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub scan: Option<Scan>,
    /// The distance from the center of a cell to that of the next, such as "6 miles" or "10 km". It changes no world.
    #[serde(skip_serializing_if = "is_unset")]
    pub cell_width: Option<Distance>,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self {
            width: Whole(60),
            height: Whole(30),
            shape: Shape::Hexagon,
            orientation: Orientation::Pointy,
            edge: Line::default(),
            fallback: Line::default(),
            water: None,
            method: Method::Percentiles,
            symmetry: SymmetryKind::None,
            scale: None,
            scan: None,
            cell_width: None,
        }
    }
}

/// The order in which cells get their turn, where the first may take what the others could have had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Scan {
    /// From the north, row by row.
    #[default]
    Rows,
    /// No place has an advantage.
    Random,
}

/// How terrain is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Method {
    /// By each terrain's ranges.
    #[default]
    Percentiles,
    /// Each cell by each terrain's `weight`.
    Random,
    /// Rooms and passages in solid rock.
    Maze,
}

/// `[maze]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct MazeSettings {
    /// The share of the interior that is rooms.
    pub rooms: Percent,
    /// The share that is passages, unless it takes more to join the rooms.
    pub passages: Percent,
    pub room_radius: Span<Count<50>>,
}

impl Default for MazeSettings {
    fn default() -> Self {
        Self { rooms: Percent::whole(20), passages: Percent::whole(20), room_radius: Span(Whole(1), Whole(2)) }
    }
}

/// `[[terrain]]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct TerrainSettings {
    pub name: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub altitude: Option<Span<Percent>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub wetness: Option<Span<Percent>>,
    /// In degrees Celsius. With it, the world has climate.
    #[serde(skip_serializing_if = "is_unset")]
    pub temperature: Option<Span<Whole<-300, 300>>>,
    /// How common it is in a random world, or in the solid rock of a maze.
    #[serde(skip_serializing_if = "is_unset")]
    pub weight: Weight,
    /// How common it is in the rooms of a maze.
    #[serde(skip_serializing_if = "is_unset")]
    pub room_weight: Weight,
    /// How common it is in the passages of a maze.
    #[serde(skip_serializing_if = "is_unset")]
    pub passage_weight: Weight,
    /// In metres.
    #[serde(skip_serializing_if = "is_unset")]
    pub elevation: Option<Span<Whole<-32_000, 32_000>>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub liquid: bool,
    /// Whether it counts toward a country's share of land. By default, all that is not liquid does.
    #[serde(skip_serializing_if = "is_unset")]
    pub usable: Option<bool>,
    /// What a cell counts for when land is shared out. By default 1 if it is usable, and otherwise 0.
    #[serde(skip_serializing_if = "is_unset")]
    pub worth: Option<super::Worth>,
    /// The total size of the units that a cell can hold. By default 1.
    #[serde(skip_serializing_if = "is_unset")]
    pub capacity: Option<Count<10_000>>,
    /// The chance that a cell becomes each other terrain.
    #[serde(skip_serializing_if = "is_unset")]
    pub scatter: ByName<Percent>,
    #[serde(skip_serializing_if = "is_unset")]
    pub supply: ByName<Amount>,
    #[serde(skip_serializing_if = "is_unset")]
    pub storage: ByName<Amount>,
    #[serde(skip_serializing_if = "is_unset")]
    pub properties: Properties,
    #[serde(skip_serializing_if = "is_unset")]
    pub color: Option<Color>,
    #[serde(skip_serializing_if = "is_unset")]
    pub mark: Option<Mark>,
    /// Its character on a map in text.
    #[serde(skip_serializing_if = "is_unset")]
    pub symbol: Option<Glyph>,
    /// Moves this terrain ahead of another, since the first match wins and `extends` adds at the end.
    #[serde(skip_serializing_if = "is_unset")]
    pub before: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub remove: bool,
}

/// What a map draws on a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mark {
    None,
    Grass,
    Trees,
    Conifers,
    Palms,
    Marsh,
    Dunes,
    Hills,
    Peaks,
    Glacier,
    Rocks,
    Waves,
    Stars,
    Crystals,
    Mushrooms,
    Clouds,
}

/// `[[adjacency]]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct AdjacencySettings {
    pub name: Line,
    pub terrain: Vec<Line>,
    pub next_to: Vec<Line>,
    #[serde(skip_serializing_if = "is_unset")]
    pub becomes: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub border: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub link: Line,
    pub chance: Percent,
    pub passes: Whole<1, 100>,
    /// In place of `passes`: `becomes` spreads until nothing changes, and each cell that it reaches has its chance once.
    #[serde(skip_serializing_if = "is_unset")]
    pub until_stable: bool,
    /// The color of the border or link.
    #[serde(skip_serializing_if = "is_unset")]
    pub color: Option<Color>,
    #[serde(skip_serializing_if = "is_unset")]
    pub remove: bool,
}

impl Default for AdjacencySettings {
    fn default() -> Self {
        Self {
            name: Line::default(),
            terrain: Vec::new(),
            next_to: Vec::new(),
            becomes: Line::default(),
            border: Line::default(),
            link: Line::default(),
            chance: Percent::ALL,
            passes: Whole(1),
            until_stable: false,
            color: None,
            remove: false,
        }
    }
}

/// `[rivers]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct RiverSettings {
    pub source: ByName<Percent>,
    /// The terrain of the lakes that form in hollows. Empty to let rivers spill onward.
    #[serde(skip_serializing_if = "is_unset")]
    pub sink: Line,
    pub course: Course,
    /// With this, lakes fill up and rivers flow on out of them. A lake is where a hollow is this many percentiles deep.
    #[serde(skip_serializing_if = "is_unset")]
    pub lake_depth: Option<Percent>,
    /// With `lake_depth`, enclosed water of up to this share of the world becomes `sink` too, and rivers flow on out.
    #[serde(skip_serializing_if = "is_unset")]
    pub lake_size: Percent,
    /// Whether a river has the same name below a lake as above it.
    #[serde(skip_serializing_if = "is_unset")]
    pub keep_names: Option<bool>,
    /// The chance at each step that a river takes any way down, and not the steepest.
    #[serde(skip_serializing_if = "is_unset")]
    pub winding: Percent,
    /// Streams that drain fewer sources than this are left out.
    #[serde(skip_serializing_if = "is_unset")]
    pub min_flow: Count<1_000_000>,
    #[serde(skip_serializing_if = "is_unset")]
    pub color: Option<Color>,
}

/// Where in the grid rivers run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Course {
    #[default]
    Sides,
    Centers,
}

/// `[weather]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct WeatherSettings {
    /// Degrees Celsius, at sea level and latitude 45.
    pub temperature: ByName<Span<Whole<-300, 300>>>,
    /// The share of the sky that is covered.
    pub clouds: ByName<Span<Count<100>>>,
    /// Wind force.
    pub wind: ByName<Span<Count<100>>>,
    /// The latitudes of the top and bottom rows.
    pub latitude: Span<Decimal<-90, 90>, false>,
    /// Degrees lost for each degree of latitude toward a pole.
    pub latitude_cooling: Decimal<0, 10>,
    /// Degrees lost for each 1000 metres of elevation.
    pub elevation_cooling: Decimal<0, 100>,
    /// The width of a weather system, in cells.
    pub scale: Whole<4, 32_767>,
    pub wind_from: WindFrom,
    /// In a world with climate, this takes the place of `temperature`.
    pub mean_temperature: Whole<-100, 100>,
    /// How many degrees climate strays from what latitude and elevation give.
    pub variation: Decimal<0, 100>,
}

/// Where the prevailing wind comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum WindFrom {
    /// The west between latitudes 30 and 60, and the east elsewhere.
    Belts,
    West,
    East,
}

impl Default for WeatherSettings {
    fn default() -> Self {
        Self {
            temperature: ByName::default(),
            clouds: ByName::default(),
            wind: ByName::default(),
            latitude: Span(Decimal(55.0), Decimal(30.0)),
            latitude_cooling: Decimal(0.6),
            elevation_cooling: Decimal(6.5),
            scale: Whole(24),
            wind_from: WindFrom::Belts,
            mean_temperature: Whole(14),
            variation: Decimal(4.0),
        }
    }
}

impl Course {
    /// The spots of a cell that its rivers pass through.
    pub fn spots(self) -> &'static [Spot] {
        match self {
            Self::Sides => &[Spot::North, Spot::South],
            Self::Centers => &[Spot::Center],
        }
    }

    /// The points at which its rivers touch `cell`.
    pub fn points_of(self, map: Map, cell: Cell) -> impl Iterator<Item = Point> {
        let corners = (self == Self::Sides).then(|| Point::corners(map, cell));
        let center = (self == Self::Centers).then_some(Point::new(cell, Spot::Center));
        corners.into_iter().flatten().chain(center)
    }
}
