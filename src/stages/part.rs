//! The parts of a world that stages read and write.

use crate::{Unit, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// Altitude and wetness, and the borders and links of adjacency rules.
    Fields,
    /// With the list of changes.
    Terrain,
    Elevation,
    Rivers,
    /// The sides, and the owner of each cell.
    Countries,
    /// Their list. The cells are in a layer.
    Provinces,
    Units,
    /// Only the type and the cell of each unit. A stage that reads no more need not run again for a new name.
    UnitPlaces,
    /// The units, as a stage writes them that gives them names or supplies but moves none.
    UnitDetails,
    Features,
    /// With the other routes. Those are kept among the links, so a stage that writes this must read `Fields`.
    Roads,
    Stocking,
    /// With the edits that had nothing to act on.
    Warnings,
    /// The whole world as it stood before its edits.
    Unedited,
    /// The layers whose names start like this.
    Layer(&'static str),
}

impl Part {
    /// Whether writing this part can change `other`.
    pub fn overlaps(self, other: Self) -> bool {
        match self {
            Self::Units => matches!(other, Self::Units | Self::UnitPlaces | Self::UnitDetails),
            Self::UnitDetails => matches!(other, Self::Units | Self::UnitDetails),
            _ => self == other,
        }
    }

    /// Whether two worlds agree in this part. That is quick to tell if they share it.
    pub fn is_same(self, a: &World, b: &World) -> bool {
        match self {
            Self::Fields => {
                a.altitude == b.altitude && a.wetness == b.wetness && a.borders == b.borders && a.links == b.links
            }
            Self::Terrain => a.terrain == b.terrain && a.changes == b.changes,
            Self::Elevation => a.elevation == b.elevation,
            Self::Rivers => a.rivers == b.rivers,
            Self::Countries => a.sides == b.sides && a.country == b.country,
            Self::Provinces => a.provinces == b.provinces,
            Self::Units | Self::UnitDetails => a.units == b.units && a.displaced == b.displaced,
            Self::UnitPlaces => {
                let place = |unit: &Unit| (unit.kind, unit.at, unit.origin, unit.is_edited);
                let displaced_in_a = a.displaced.iter().map(|old| (old.position, place(&old.unit)));
                let displaced_in_b = b.displaced.iter().map(|old| (old.position, place(&old.unit)));
                a.units.iter().map(place).eq(b.units.iter().map(place)) && displaced_in_a.eq(displaced_in_b)
            }
            Self::Features => a.features == b.features,
            Self::Roads => a.road_sides == b.road_sides && a.links == b.links && a.road_report == b.road_report,
            Self::Stocking => a.stocking == b.stocking,
            Self::Warnings => a.warnings == b.warnings && a.idle_edits == b.idle_edits,
            // What would follow from it depends on the settings of other stages too, so it never counts as the same.
            Self::Unedited => a.unedited.0.is_none() && b.unedited.0.is_none(),
            Self::Layer(prefix) => a.layers.starting_with(prefix).eq(b.layers.starting_with(prefix)),
        }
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
            Self::Provinces => world.provinces = from.provinces.clone(),
            Self::Units | Self::UnitPlaces | Self::UnitDetails => {
                world.units = from.units.clone();
                world.displaced = from.displaced.clone();
            }
            Self::Features => world.features = from.features.clone(),
            Self::Roads => {
                world.road_sides = from.road_sides.clone();
                world.links = from.links.clone();
                world.road_report = from.road_report;
            }
            Self::Stocking => world.stocking.clone_from(&from.stocking),
            Self::Warnings => {
                world.warnings = from.warnings.clone();
                world.idle_edits = from.idle_edits.clone();
            }
            Self::Unedited => world.unedited = from.unedited.clone(),
            Self::Layer(prefix) => {
                for (name, grid) in from.layers.starting_with(prefix) {
                    world.layers.set(name, grid.clone());
                }
            }
        }
    }
}
