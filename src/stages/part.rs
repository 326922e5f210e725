//! The parts of a world that stages read and write.

use crate::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// Altitude and wetness, and the borders and links of adjacency rules. Only the first stage writes these.
    Fields,
    /// With the list of changes.
    Terrain,
    Elevation,
    Rivers,
    /// The sides, and the owner of each cell.
    Countries,
    Units,
    /// Only the type and the cell of each unit. A stage that reads no more need not run again for a new name.
    UnitPlaces,
    Features,
    Roads,
    Stocking,
    Warnings,
    /// The layers whose names start like this.
    Layer(&'static str),
}

impl Part {
    /// Whether writing this part can change `other`.
    pub fn overlaps(self, other: Self) -> bool {
        self == other || (self, other) == (Self::Units, Self::UnitPlaces)
    }

    /// Gives `world` this part of `from`.
    pub fn copy(self, from: &World, world: &mut World) {
        match self {
            Self::Fields => {
                world.altitude = from.altitude.clone();
                world.wetness = from.wetness.clone();
                world.borders = from.borders.clone();
                world.links = from.links.clone();
            }
            Self::Terrain => {
                world.terrain = from.terrain.clone();
                world.changes = from.changes.clone();
            }
            Self::Elevation => world.elevation = from.elevation.clone(),
            Self::Rivers => {
                world.rivers = from.rivers.clone();
                world.river_sides = from.river_sides.clone();
            }
            Self::Countries => {
                world.sides = from.sides.clone();
                world.country = from.country.clone();
            }
            Self::Units | Self::UnitPlaces => {
                world.units = from.units.clone();
                world.displaced = from.displaced.clone();
            }
            Self::Features => world.features = from.features.clone(),
            Self::Roads => {
                world.road_sides = from.road_sides.clone();
                world.road_report = from.road_report;
            }
            Self::Stocking => world.stocking.clone_from(&from.stocking),
            Self::Warnings => world.warnings = from.warnings.clone(),
            Self::Layer(prefix) => {
                for (name, grid) in from.layers.starting_with(prefix) {
                    world.layers.set(name, grid.clone());
                }
            }
        }
    }
}
