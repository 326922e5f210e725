use std::fmt;

use super::{SideId, Weather, World};
use crate::hex::{Cell, Directions};
use crate::preset::{Terrain, TerrainId};

/// One cell of a world, with all that is on it.
///
/// ```
/// use hexsynth::{Cell, Preset};
///
/// let world = hexsynth::generate(&Preset::load("quest")?, 7)?;
/// let tile = world.tile(Cell::new(30, 0)).expect("the top row of the hexagon");
/// assert_eq!(tile.terrain().name, "ice");
/// assert!(tile.road().is_empty());
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Tile<'w> {
    world: &'w World,
    cell: Cell,
}

impl<'w> Tile<'w> {
    pub(super) fn new(world: &'w World, cell: Cell) -> Self {
        Self { world, cell }
    }

    /// Where it is.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// Its terrain.
    pub fn terrain(self) -> &'w Terrain {
        self.world.terrain_at(self.cell)
    }

    /// Its terrain, as an index.
    pub fn terrain_id(self) -> TerrainId {
        self.world.terrain[self.cell]
    }

    /// Its percentile in the altitude field, from 0 to just under 100.
    pub fn altitude(self) -> f32 {
        f32::from(self.world.altitude[self.cell]) / 100.0
    }

    /// Its percentile in the wetness field, from 0 to just under 100.
    pub fn wetness(self) -> f32 {
        f32::from(self.world.wetness[self.cell]) / 100.0
    }

    /// Its height in metres.
    pub fn elevation(self) -> i16 {
        self.world.elevation[self.cell]
    }

    /// The side whose country it is in.
    pub fn owner(self) -> Option<SideId> {
        self.world.country[self.cell]
    }

    /// The sides that a river runs along; or crosses, if the preset runs rivers through centres.
    pub fn river(self) -> Directions {
        self.world.river_sides[self.cell]
    }

    /// The sides by which a road leaves it.
    pub fn road(self) -> Directions {
        self.world.road_sides[self.cell]
    }

    /// The sides on which an adjacency rule put the border called `name`.
    pub fn border(self, name: &str) -> Directions {
        self.world.borders.get(name).map(|sides| sides[self.cell]).unwrap_or_default()
    }

    /// The sides across which an adjacency rule put the link called `name`.
    pub fn link(self, name: &str) -> Directions {
        self.world.links.get(name).map(|sides| sides[self.cell]).unwrap_or_default()
    }

    /// How much it holds of the material called `name`.
    pub fn stock(self, name: &str) -> u32 {
        let materials = self.world.preset.materials();
        self.world
            .stocks
            .iter()
            .find(|(material, _)| materials[*material] == name)
            .map_or(0, |(_, stocks)| stocks[self.cell])
    }

    /// Its level of danger, if the preset has `[stock]`.
    pub fn danger(self) -> Option<u8> {
        self.world.stocking.as_ref().map(|stocking| stocking.danger[self.cell])
    }

    /// Its weather, if the preset has any.
    pub fn weather(self) -> Option<Weather> {
        self.world.weather.as_ref().map(|layers| Weather {
            temperature: layers.temperature[self.cell],
            clouds: layers.clouds[self.cell],
            wind_direction: layers.wind_direction[self.cell],
            wind_force: layers.wind_force[self.cell],
        })
    }
}

impl fmt::Debug for Tile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tile").field("cell", &self.cell).field("terrain", &self.terrain().name).finish_non_exhaustive()
    }
}
