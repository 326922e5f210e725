use indexmap::IndexMap;
use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::{SideMetrics, World};
use crate::hex::{Directions, Grid};
use crate::{Preset, parallel};

/// Figures that sum up a world. Shares run from 0 to 1.
///
/// ```
/// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
/// assert!((world.metrics().terrain["sea"] - 0.2).abs() < 0.001);
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metrics {
    /// The lower of `land_fairness` and `independent_fairness`.
    pub fairness: f64,
    /// The usable land in the poorest side's starting disc, over that in the richest's.
    pub land_fairness: f64,
    /// The same for the unowned units that a side can walk to before any other.
    pub independent_fairness: f64,
    /// Whether every side can walk to every other.
    pub sides_connected: bool,
    /// The share of the interior that is not liquid.
    pub land_share: f64,
    /// The number of connected stretches of land in the interior, however small.
    pub landmasses: usize,
    /// The share of that land that is in the largest.
    pub largest_landmass: f64,
    /// The number of rivers, tributaries included.
    pub rivers: usize,
    /// The steps in the longest river.
    pub longest_river: usize,
    /// The number of steps of road.
    pub road_length: usize,
    /// The number of separate networks of road.
    pub road_networks: usize,
    /// The number of wanted roads that the terrain did not allow.
    pub undelivered_roads: usize,
    /// The number of changes to cells after the terrain stage.
    pub altered_cells: usize,
    /// The share of the interior that each terrain covers.
    pub terrain: IndexMap<String, f64>,
    /// The number of units of each type.
    pub units: IndexMap<String, usize>,
    /// The usable land that the poorest side reaches before any other, over the richest's.
    #[serde(default)]
    pub room_fairness: f64,
    /// The same for the worth of the unowned units.
    #[serde(default)]
    pub prize_fairness: f64,
    /// The shortest distance from a side to its nearest neighbor, over the longest.
    #[serde(default)]
    pub rival_fairness: f64,
    /// What each side reaches first.
    #[serde(default)]
    pub sides: Vec<SideMetrics>,
    /// The number of steps of each `[[route]]`.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub routes: IndexMap<String, usize>,
}

type Getter = fn(&Metrics) -> f64;

/// The metrics that every preset has.
const COMMON: [(&str, Getter); 13] = [
    ("fairness", |metrics| metrics.fairness),
    ("land_fairness", |metrics| metrics.land_fairness),
    ("independent_fairness", |metrics| metrics.independent_fairness),
    ("sides_connected", |metrics| metrics.sides_connected.into()),
    ("land_share", |metrics| metrics.land_share),
    ("landmasses", |metrics| metrics.landmasses as f64),
    ("largest_landmass", |metrics| metrics.largest_landmass),
    ("rivers", |metrics| metrics.rivers as f64),
    ("longest_river", |metrics| metrics.longest_river as f64),
    ("road_length", |metrics| metrics.road_length as f64),
    ("road_networks", |metrics| metrics.road_networks as f64),
    ("undelivered_roads", |metrics| metrics.undelivered_roads as f64),
    ("altered_cells", |metrics| metrics.altered_cells as f64),
];

/// These come after the terrains and the units, whose columns in a table keep their places.
const OF_THE_RACE: [(&str, Getter); 3] = [
    ("room_fairness", |metrics| metrics.room_fairness),
    ("prize_fairness", |metrics| metrics.prize_fairness),
    ("rival_fairness", |metrics| metrics.rival_fairness),
];

type SideGetter = fn(&SideMetrics) -> f64;

const OF_EACH_SIDE: [(&str, SideGetter); 4] = [
    ("room", |side| side.room as f64),
    ("worth", |side| side.worth),
    ("prizes", |side| side.prizes),
    ("rival_distance", |side| side.rival_distance.into()),
];

impl Metrics {
    /// The name of each figure that worlds of `preset` have, such as `fairness` and `terrain.sea`.
    pub fn names(preset: &Preset) -> Vec<String> {
        let terrains = preset.terrains().iter().map(|terrain| format!("terrain.{}", terrain.name));
        let units = preset.unit_types().iter().map(|kind| format!("units.{}", kind.name));
        let mut names: Vec<String> =
            COMMON.iter().map(|&(name, _)| name.to_owned()).chain(terrains).chain(units).collect();
        names.extend(OF_THE_RACE.map(|(name, _)| name.to_owned()));
        for side in 0..preset.rules().countries.as_ref().map_or(0, |countries| countries.sides.len()) {
            names.extend(OF_EACH_SIDE.map(|(name, _)| format!("side{side}.{name}")));
        }
        names.extend(preset.rules().routes[1..].iter().map(|route| format!("routes.{}", route.name)));
        names
    }

    /// The figure with one of those [`names`](Self::names). True is 1 and false is 0.
    pub fn get(&self, name: &str) -> Option<f64> {
        match name.split_once('.') {
            Some(("terrain", terrain)) => self.terrain.get(terrain).copied(),
            Some(("units", kind)) => self.units.get(kind).map(|&count| count as f64),
            Some(("routes", route)) => self.routes.get(route).map(|&steps| steps as f64),
            Some((side, figure)) => {
                let side = self.sides.get(side.strip_prefix("side")?.parse::<usize>().ok()?)?;
                OF_EACH_SIDE.iter().find(|(known, _)| *known == figure).map(|(_, get)| get(side))
            }
            None => COMMON.iter().chain(&OF_THE_RACE).find(|(known, _)| *known == name).map(|(_, get)| get(self)),
        }
    }
}

impl World {
    /// Measures the world. This takes time in proportion to its cells.
    pub fn metrics(&self) -> Metrics {
        self.measure(|_| true)
    }

    /// The same, but quicker: the figures that take a search of the world are worked out only if they are `wanted`.
    #[doc(hidden)]
    pub fn metrics_with(&self, wanted: &[&str]) -> Metrics {
        self.measure(|name| wanted.contains(&name))
    }

    fn measure(&self, is_wanted: impl Fn(&str) -> bool + Sync) -> Metrics {
        let map = self.map();
        let rules = self.rules();
        let mut units = rules.unit_types.map(|_| 0);
        for unit in &self.units {
            units[unit.kind] += 1;
        }
        let has_rivals = self.sides.len() > 1;
        let ((cells, lands, road_length), (independents, sides)) = parallel::join(
            map.area(),
            || (self.land().terrain_counts(), self.landmasses(), length_of(&self.road_sides)),
            || {
                let independents = (has_rivals && is_wanted("fairness")).then(|| self.independents_in_reach());
                (
                    independents.unwrap_or_default(),
                    if is_wanted("room_fairness") { self.side_metrics() } else { Vec::new() },
                )
            },
        );
        let land: usize = lands.regions().iter().map(|land| land.size as usize).sum();
        let largest = lands.regions().iter().map(|land| land.size).max();
        let land_fairness = evenness(self.usable_land_of_sides().iter().map(|&cells| cells as f64));
        let sides_connected = !has_rivals || is_wanted("sides_connected") && self.are_sides_connected();
        let independent_fairness = evenness(independents.iter().map(|&count| count as f64));
        let share = |count: usize| count as f64 / map.interior_count() as f64;
        let road_networks = if is_wanted("road_networks") { self.road_sides.visit_networks(map, |_, _| {}) } else { 0 };
        Metrics {
            fairness: land_fairness.min(independent_fairness),
            land_fairness,
            independent_fairness,
            sides_connected,
            land_share: share(land),
            landmasses: lands.regions().len(),
            largest_landmass: largest.map_or(0.0, |largest| f64::from(largest) / land as f64),
            rivers: self.rivers.len(),
            longest_river: self.rivers.iter().map(|river| river.flow.len()).max().unwrap_or(0),
            road_length,
            routes: self.routes().skip(1).map(|(route, sides)| (route.name.clone(), length_of(sides))).collect(),
            road_networks,
            undelivered_roads: self.road_report.undelivered,
            altered_cells: self.changes.len(),
            terrain: rules
                .terrains
                .iter()
                .map(|(id, terrain)| (terrain.name.clone(), share(cells[id] as usize)))
                .collect(),
            units: rules.unit_types.iter().map(|(id, kind)| (kind.name.clone(), units[id])).collect(),
            room_fairness: evenness(sides.iter().map(|side| side.room as f64)),
            prize_fairness: evenness(sides.iter().map(|side| side.prizes)),
            rival_fairness: evenness(sides.iter().map(|side| side.rival_distance.into())),
            sides,
        }
    }

    fn usable_land_of_sides(&self) -> Vec<usize> {
        let radius = self.rules().countries.as_ref().map_or(0, |countries| countries.radius);
        self.sides
            .iter()
            .map(|side| {
                self.map().interior_disc(side.center, radius).filter(|&cell| self.terrain_at(cell).usable).count()
            })
            .collect()
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn length_of(route: &Grid<Directions>) -> usize {
    let mut ends = 0;
    for sides in route.values() {
        ends += sides.len() as u32;
    }
    ends as usize / 2
}

/// The least over the greatest. Where nobody has anything, all are even.
pub(crate) fn evenness(amounts: impl Iterator<Item = f64> + Clone) -> f64 {
    let most = amounts.clone().fold(0.0, f64::max);
    if most > 0.0 { amounts.fold(most, f64::min) / most } else { 1.0 }
}
