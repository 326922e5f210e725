//! The grids of a world by name, as a scenario has them.
//!
//! The scenario, the CSV, the details of a cell and the view of one layer all go through these lists. So a stage adds
//! a layer by giving it a name, and need only list it in [`KNOWN`] to have it read back in a narrow type.

use std::ops::RangeInclusive;

use super::{Shared, SideId, World};
use crate::hex::{Cell, Directions, Grid, Map};
use crate::preset::TerrainId;
use crate::preset::schema::Course;
use crate::sorting::Sorting;

pub(crate) const TEMPERATURE: &str = "temperature";
pub(crate) const CLOUDS: &str = "clouds";
pub(crate) const WIND_DIRECTION: &str = "wind_direction";
pub(crate) const WIND_FORCE: &str = "wind_force";
pub(crate) const DANGER: &str = "danger";
pub(crate) const PROVINCE: &str = "province";
/// Comes before the name of a material.
pub(crate) const STOCK: &str = "stock:";
/// Comes before the name of a layer of overlays.
pub(crate) const OVERLAY: &str = "overlay:";
pub(crate) const WEATHER: [&str; 4] = [TEMPERATURE, CLOUDS, WIND_DIRECTION, WIND_FORCE];
/// The layers that every world has, as fields of its own.
pub(crate) const BASIC: [&str; 5] = ["terrain", "elevation", "country", "altitude", "wetness"];

const BYTE: RangeInclusive<i32> = 0..=u8::MAX as i32;

/// The values that each layer can hold, in the order in which the layers are written. All others follow these.
const KNOWN: [(&str, RangeInclusive<i32>); 5] = [
    (TEMPERATURE, i16::MIN as i32..=i16::MAX as i32),
    (CLOUDS, BYTE),
    (WIND_DIRECTION, 0..=5),
    (WIND_FORCE, BYTE),
    (DANGER, BYTE),
];

/// The values that the layer called `name` can hold.
pub(crate) fn range_of(name: &str) -> RangeInclusive<i32> {
    match KNOWN.into_iter().find(|(known, _)| *known == name) {
        Some((_, range)) => range,
        None if name.starts_with(STOCK) => 0..=i32::MAX,
        None => i32::MIN..=i32::MAX,
    }
}

/// A whole layer, row after row, in the type in which it is stored. [`Map::index_of`] finds a cell in it.
///
/// The cells of the bounding rectangle that lie outside a hexagon hold filler.
///
/// ```
/// use hexsynth::{Cell, LayerValues, Preset};
///
/// let world = hexsynth::generate(&Preset::load("quest")?, 7)?;
/// let Some(LayerValues::I16(metres)) = world.layer("elevation") else { unreachable!() };
/// let cell = Cell::new(30, 15);
/// assert_eq!(metres[world.map().index_of(cell).unwrap()], world.tile(cell).unwrap().elevation());
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LayerValues<'w> {
    /// `terrain`
    Terrains(&'w [TerrainId]),
    /// `country`
    Sides(&'w [Option<SideId>]),
    /// `clouds`, `wind_direction`, `wind_force`, `danger`, and each `overlay:LAYER`
    U8(&'w [u8]),
    /// `altitude` and `wetness`, in hundredths of a percentile
    U16(&'w [u16]),
    /// `elevation` and `temperature`
    I16(&'w [i16]),
    /// `province`, stocks of materials, and any layer that was added to a scenario
    I32(&'w [i32]),
}

impl LayerValues<'_> {
    /// The number that a scenario stores for `cell`, which must be in `map`.
    #[inline]
    pub(crate) fn at(self, map: Map, cell: Cell) -> i32 {
        let index = map.position(cell);
        match self {
            Self::Terrains(values) => values[index].index() as i32,
            Self::Sides(values) => SideId::number(values[index]),
            Self::U8(values) => values[index].into(),
            Self::U16(values) => values[index].into(),
            Self::I16(values) => values[index].into(),
            Self::I32(values) => values[index],
        }
    }
}

/// The grid of a layer that not every world has.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LayerGrid {
    U8(Grid<u8>),
    I16(Grid<i16>),
    I32(Grid<i32>),
}

/// The layers that a world has besides the [basic](BASIC) ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layers(Vec<(String, Shared<LayerGrid>)>);

impl Layers {
    pub fn set(&mut self, name: impl Into<String>, grid: impl Into<Shared<LayerGrid>>) {
        let name = name.into();
        // One that is set again keeps its place, so that a rerun has the order of a fresh run.
        if let Some((_, old)) = self.0.iter_mut().find(|(other, _)| *other == name) {
            *old = grid.into();
            return;
        }
        self.0.push((name, grid.into()));
        self.0.order_by_key(|(name, _)| {
            // Overlays come last, by name, so that their order does not depend on which stage set them.
            let overlay = name.starts_with(OVERLAY).then(|| name.clone());
            (overlay, KNOWN.iter().position(|(known, _)| known == name).unwrap_or(KNOWN.len()))
        });
    }

    /// The layer called `name`, to change, if it is one of bytes.
    pub fn bytes_mut(&mut self, name: &str) -> Option<&mut Grid<u8>> {
        match self.0.iter_mut().find(|(known, _)| known == name)?.1.to_mut() {
            LayerGrid::U8(grid) => Some(grid),
            _ => None,
        }
    }

    /// The layers whose names start with `prefix`.
    #[inline(always)]
    pub fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a (String, Shared<LayerGrid>)> {
        self.0.iter().filter(move |(name, _)| name.as_bytes().get(..prefix.len()) == Some(prefix.as_bytes()))
    }

    /// The same layers, in which each cell has the value of the one that `sources` names for it.
    pub fn copied_from(&self, map: Map, sources: &Grid<Cell>) -> Self {
        let copy = |grid: &LayerGrid| match grid {
            LayerGrid::U8(grid) => LayerGrid::U8(grid.copied_from(map, sources)),
            LayerGrid::I16(grid) => LayerGrid::I16(grid.copied_from(map, sources)),
            LayerGrid::I32(grid) => LayerGrid::I32(grid.copied_from(map, sources)),
        };
        Self(self.0.iter().map(|(name, grid)| (name.clone(), copy(grid).into())).collect())
    }

    fn iter(&self) -> impl Iterator<Item = (&str, LayerValues<'_>)> {
        self.0.iter().map(|(name, grid)| {
            let values = match &**grid {
                LayerGrid::U8(grid) => LayerValues::U8(grid.values()),
                LayerGrid::I16(grid) => LayerValues::I16(grid.values()),
                LayerGrid::I32(grid) => LayerValues::I32(grid.values()),
            };
            (name.as_str(), values)
        })
    }
}

impl World {
    /// Every layer, with the name that it has in a scenario.
    ///
    /// ```
    /// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
    /// assert!(world.layers().any(|(name, _)| name == "clouds"));
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn layers(&self) -> impl Iterator<Item = (&str, LayerValues<'_>)> {
        let basic = [
            LayerValues::Terrains(self.terrain.values()),
            LayerValues::I16(self.elevation.values()),
            LayerValues::Sides(self.country.values()),
            LayerValues::U16(self.altitude.values()),
            LayerValues::U16(self.wetness.values()),
        ];
        BASIC.into_iter().zip(basic).chain(self.layers.iter())
    }

    /// The layer called `name`, if the world has it. See [`LayerValues`] for an example.
    pub fn layer(&self, name: &str) -> Option<LayerValues<'_>> {
        self.layers().find(|(known, _)| *known == name).map(|(_, values)| values)
    }

    /// Every line that runs along the sides of cells, by name: `river`, and those of adjacency rules.
    ///
    /// Each is a whole grid, row after row. Rivers are among the [`links`](Self::links) if they run through centers.
    ///
    /// ```
    /// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
    /// let (name, sides) = world.borders().next().unwrap();
    /// assert_eq!((name, sides.len()), ("river", 60 * 30));
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn borders(&self) -> impl Iterator<Item = (&str, &[Directions])> {
        let own = self.borders.iter().map(|(name, sides)| (name.as_str(), sides.values()));
        self.river_line(Course::Sides).into_iter().chain(own)
    }

    /// Every line that crosses the sides of cells, by name: `road`, those of adjacency rules, and each `[[route]]`.
    ///
    /// ```
    /// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
    /// let (name, sides) = world.links().next().unwrap();
    /// assert!(name == "road" && sides.iter().any(|sides| !sides.is_empty()));
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn links(&self) -> impl Iterator<Item = (&str, &[Directions])> {
        let own = self.links.iter().map(|(name, sides)| (name.as_str(), sides.values()));
        [("road", self.road_sides.values())].into_iter().chain(self.river_line(Course::Centers)).chain(own)
    }

    fn river_line(&self, course: Course) -> Option<(&str, &[Directions])> {
        (self.rules().rivers.course == course).then(|| ("river", self.river_sides.values()))
    }

    /// The value of the layer called `name` on a cell of the world.
    pub(crate) fn value_at(&self, name: &str, cell: Cell) -> Option<i32> {
        Some(self.layer(name)?.at(self.map(), cell))
    }
}
