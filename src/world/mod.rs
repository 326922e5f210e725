//! The result of generation, as plain data.

mod check;
pub(crate) mod drainage;
mod extents;
mod metrics;
mod parts;
mod players;
mod query;
mod reach;
mod stocking;
mod tile;

use std::borrow::Cow;

use indexmap::IndexMap;

pub use check::Fault;
pub use metrics::Metrics;
pub(crate) use parts::WeatherLayers;
pub use parts::{Bridge, Change, Feature, Mouth, Origin, River, RoadReport, Side, SideId, Unit, Weather};
pub use query::Query;
pub(crate) use stocking::Stocking;
pub use stocking::{Thing, Wandering};
pub use tile::Tile;

use crate::Seed;
use crate::hex::{Cell, Directions, Grid, Map, with_image};
use crate::preset::rules::{Level, Rules};
use crate::preset::schema::Course;
use crate::preset::{Preset, Terrain, TerrainId, UnitType};

/// A generated world.
///
/// ```
/// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
/// let forest = world.tiles().filter(|tile| tile.terrain().name == "forest").count();
/// println!("{forest} cells of forest, {} rivers", world.rivers().len());
/// for unit in world.units().iter().filter(|unit| world.unit_type(unit).name == "town") {
///     println!("{} at {}", unit.name.as_deref().unwrap_or("a town"), unit.at);
/// }
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub(crate) preset: Preset,
    pub(crate) seed: Seed,
    pub(crate) terrain: Grid<TerrainId>,
    pub(crate) altitude: Grid<Level>,
    pub(crate) wetness: Grid<Level>,
    pub(crate) elevation: Grid<i16>,
    pub(crate) country: Grid<Option<SideId>>,
    /// The sides that rivers run along, or those that they cross if they run through centres.
    pub(crate) river_sides: Grid<Directions>,
    pub(crate) road_sides: Grid<Directions>,
    /// What adjacency rules made, by name.
    pub(crate) borders: IndexMap<String, Grid<Directions>>,
    pub(crate) links: IndexMap<String, Grid<Directions>>,
    /// For each material that cells hold, its index and their stocks.
    pub(crate) stocks: Vec<(usize, Grid<u32>)>,
    pub(crate) weather: Option<WeatherLayers>,
    pub(crate) rivers: Vec<River>,
    pub(crate) sides: Vec<Side>,
    pub(crate) units: Vec<Unit>,
    pub(crate) features: Vec<Feature>,
    pub(crate) changes: Vec<Change>,
    pub(crate) road_report: RoadReport,
    pub(crate) stocking: Option<Stocking>,
    pub(crate) warnings: Vec<String>,
    /// Whether its secrets have been taken out.
    pub(crate) is_for_players: bool,
}

impl World {
    /// A world before any stage has run.
    pub(crate) fn blank(preset: &Preset, seed: Seed) -> Self {
        let map = preset.map();
        Self {
            preset: preset.clone(),
            seed,
            terrain: Grid::filled(map, TerrainId::default()),
            altitude: Grid::filled(map, 0),
            wetness: Grid::filled(map, 0),
            elevation: Grid::filled(map, 0),
            country: Grid::filled(map, None),
            river_sides: Grid::filled(map, Directions::default()),
            road_sides: Grid::filled(map, Directions::default()),
            borders: IndexMap::new(),
            links: IndexMap::new(),
            stocks: Vec::new(),
            weather: None,
            rivers: Vec::new(),
            sides: Vec::new(),
            units: Vec::new(),
            features: Vec::new(),
            changes: Vec::new(),
            road_report: RoadReport::default(),
            stocking: None,
            warnings: preset.warnings().to_vec(),
            is_for_players: false,
        }
    }

    /// The preset that it obeys.
    pub fn preset(&self) -> &Preset {
        &self.preset
    }

    /// The seed that, with the preset, makes it again.
    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    /// Its size and shape.
    pub fn map(&self) -> Map {
        self.preset.map()
    }

    /// All that is known of one cell, or `None` outside the world.
    pub fn tile(&self, cell: Cell) -> Option<Tile<'_>> {
        self.map().contains(cell).then_some(Tile::new(self, cell))
    }

    /// Every cell, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile<'_>> {
        self.map().cells().map(|cell| Tile::new(self, cell))
    }

    /// Every river. A tributary is a river of its own, which ends on another.
    pub fn rivers(&self) -> &[River] {
        &self.rivers
    }

    /// The players. [`SideId::index`] is a position in this list.
    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    /// Every unit, owned or not.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The type of one of this world's units.
    pub fn unit_type(&self, unit: &Unit) -> &UnitType {
        &self.rules().unit_types[unit.kind]
    }

    /// The named seas, islands, forests, peaks and so on.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// The cells that were altered after the terrain stage, in order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// How many roads were wanted, and how many of those the terrain did not allow.
    pub fn road_report(&self) -> RoadReport {
        self.road_report
    }

    /// Every place where a road crosses a river.
    pub fn bridges(&self) -> Vec<Bridge> {
        let has_both = |&cell: &Cell| !self.road_sides[cell].is_empty() && !self.river_sides[cell].is_empty();
        match self.rules().rivers.course {
            Course::Centers => self.map().interior().filter(has_both).map(|at| Bridge { at, side: None }).collect(),
            Course::Sides => {
                let crossings =
                    self.road_sides.marked_sides().filter(|&(cell, side)| self.river_sides[cell].contains(side));
                crossings.map(|(at, side)| Bridge { at, side: Some(side) }).collect()
            }
        }
    }

    /// What a person should know about how this world turned out.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A unit's name, or else its type's.
    pub(crate) fn title_of<'w>(&'w self, unit: &'w Unit) -> &'w str {
        unit.name.as_ref().unwrap_or(&self.unit_type(unit).name)
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.preset.rules()
    }

    #[inline]
    pub(crate) fn terrain_at(&self, cell: Cell) -> &Terrain {
        &self.rules().terrains[self.terrain[cell]]
    }

    /// The world with the terrain that it had before the changes that `is_undone` picks.
    pub(crate) fn without_changes(&self, is_undone: impl Fn(&Change) -> bool) -> Cow<'_, Self> {
        let mut earlier = Cow::Borrowed(self);
        for change in self.changes.iter().rev().filter(|change| is_undone(change)) {
            earlier.to_mut().terrain[change.at] = change.from;
        }
        earlier
    }

    /// The terrain that the two fields give at a temperate climate, whatever else has since been put there.
    #[inline]
    pub(crate) fn natural_terrain(&self, cell: Cell) -> &Terrain {
        &self.rules().terrains[self.rules().zones.temperate().terrain_at(self.altitude[cell], self.wetness[cell])]
    }

    #[inline]
    pub(crate) fn natural_elevation(&self, cell: Cell) -> i16 {
        self.natural_terrain(cell).elevation_at(self.altitude[cell])
    }

    /// The only way in which a later stage changes terrain, so that every change is listed.
    pub(crate) fn alter(&mut self, at: Cell, terrain: TerrainId, why: impl Into<String>) {
        let why = why.into();
        for at in with_image(self.rules().symmetry, at) {
            self.changes.push(Change { at, from: self.terrain[at], why: why.clone() });
            self.terrain[at] = terrain;
            self.elevation[at] = self.terrain_at(at).elevation_at(self.altitude[at]);
        }
    }

    /// In a symmetric world, gives each unit from number `first` on its twin.
    pub(crate) fn add_twins(&mut self, first: usize) {
        let (Some(symmetry), count) = (self.rules().symmetry, self.units.len() - first) else { return };
        let twin = |unit: &Unit| Unit {
            at: symmetry.image(unit.at),
            side: unit.side.map(SideId::rival),
            inside: unit.inside.map(|host| host + count),
            ..unit.clone()
        };
        let twins: Vec<Unit> =
            self.units[first..].iter().filter(|unit| symmetry.image(unit.at) != unit.at).map(twin).collect();
        self.units.extend(twins);
    }
}
