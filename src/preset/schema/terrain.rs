//! The keys that shape the land, its rivers and its weather.

use serde::{Deserialize, Serialize};

use super::{Amount, ByName, Color, Count, Decimal, Line, Percent, Span, Whole, is_unset};
use crate::hex::Shape;
use crate::limits::SIDE_LENGTH;

/// `[world]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WorldSettings {
    pub width: Whole<3, SIDE_LENGTH>,
    pub height: Whole<3, SIDE_LENGTH>,
    pub shape: Shape,
    /// The terrain of the rim. Empty for none.
    #[serde(skip_serializing_if = "is_unset")]
    pub edge: Line,
    /// Rescales every altitude range so that this share of the world is liquid.
    #[serde(skip_serializing_if = "is_unset")]
    pub water: Option<Percent>,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self { width: Whole(60), height: Whole(30), shape: Shape::Hexagon, edge: Line::default(), water: None }
    }
}

/// `[altitude]` and `[wetness]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct FieldSettings {
    /// Blobs per 10,000 cells.
    pub blob_density: Decimal<0, 100_000>,
    /// A blob's area, in 10,000ths of the world's.
    pub blob_size: Decimal<0, 10_000>,
    /// Percentiles remove scale, so all that matters is whether this is zero.
    pub blob_height: Decimal<0, 1_000_000>,
    /// Passes that replace each cell by the mean of itself and its neighbours.
    pub smoothing: Count<100>,
    pub ties: Ties,
}

impl Default for FieldSettings {
    fn default() -> Self {
        Self {
            blob_density: Decimal(500.0),
            blob_size: Decimal(100.0),
            blob_height: Decimal(1000.0),
            smoothing: Whole(2),
            ties: Ties::Smooth,
        }
    }
}

/// Which percentile cells of equal value get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ties {
    /// A smooth second field orders them, so shares stay exact.
    Smooth,
    /// All get the highest percentile of the group, as in Xconq.
    Highest,
}

/// `[[terrain]]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TerrainSettings {
    pub name: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub altitude: Option<Span<Percent>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub wetness: Option<Span<Percent>>,
    /// In metres.
    #[serde(skip_serializing_if = "is_unset")]
    pub elevation: Option<Span<Whole<-32_000, 32_000>>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub liquid: bool,
    /// Whether it counts toward a country's share of land. By default, all that is not liquid does.
    #[serde(skip_serializing_if = "is_unset")]
    pub usable: Option<bool>,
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
    pub color: Option<Color>,
    #[serde(skip_serializing_if = "is_unset")]
    pub mark: Option<Mark>,
    /// Moves this terrain ahead of another, since the first match wins and `extends` adds at the end.
    #[serde(skip_serializing_if = "is_unset")]
    pub before: Line,
    #[serde(skip_serializing_if = "is_unset")]
    pub remove: bool,
}

/// What a map draws on a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
}

/// `[[adjacency]]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
            color: None,
            remove: false,
        }
    }
}

/// `[rivers]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RiverSettings {
    pub source: ByName<Percent>,
    /// The terrain of the lakes that form in hollows. Empty to let rivers spill onward.
    #[serde(skip_serializing_if = "is_unset")]
    pub sink: Line,
    pub course: Course,
    #[serde(skip_serializing_if = "is_unset")]
    pub color: Option<Color>,
}

/// Where in the grid rivers run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Course {
    #[default]
    Sides,
    Centers,
}

/// `[weather]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
}

impl Default for WeatherSettings {
    fn default() -> Self {
        Self {
            temperature: ByName::new(),
            clouds: ByName::new(),
            wind: ByName::new(),
            latitude: Span(Decimal(55.0), Decimal(30.0)),
            latitude_cooling: Decimal(0.6),
            elevation_cooling: Decimal(6.5),
            scale: Whole(24),
        }
    }
}
