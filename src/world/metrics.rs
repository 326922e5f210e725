use indexmap::IndexMap;
use serde::Serialize;

use super::World;
use crate::preset::rules::PerTerrain;

/// Figures that sum up a world.
///
/// ```
/// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
/// assert!((world.metrics().terrain["sea"] - 0.2).abs() < 0.001);
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Metrics {
    /// The share of the interior that each terrain covers.
    pub terrain: IndexMap<String, f64>,
    /// The share of the interior that is not liquid.
    pub land_share: f64,
    /// The number of rivers, tributaries included.
    pub rivers: usize,
    /// The steps in the longest river.
    pub longest_river: usize,
    /// The number of units of each type.
    pub units: IndexMap<String, usize>,
    /// The number of steps of road.
    pub road_length: usize,
    /// The number of wanted roads that the terrain did not allow.
    pub undelivered_roads: usize,
    /// The number of changes to cells after the terrain stage.
    pub altered_cells: usize,
}

impl World {
    /// The interior cells of each terrain.
    pub(crate) fn terrain_counts(&self) -> PerTerrain<usize> {
        let mut counts = self.rules().terrains.map(|_| 0);
        self.map().interior().for_each(|cell| counts[self.terrain[cell]] += 1);
        counts
    }

    /// Measures the world. This takes time in proportion to its cells.
    pub fn metrics(&self) -> Metrics {
        let (map, rules) = (self.map(), self.rules());
        let cells = self.terrain_counts();
        let mut units = rules.unit_types.map(|_| 0);
        self.units.iter().for_each(|unit| units[unit.kind] += 1);
        let share = |count: usize| count as f64 / map.interior_count() as f64;
        Metrics {
            terrain: rules.terrains.iter().map(|(id, terrain)| (terrain.name.clone(), share(cells[id]))).collect(),
            land_share: share(
                rules.terrains.iter().filter(|(_, terrain)| !terrain.liquid).map(|(id, _)| cells[id]).sum(),
            ),
            rivers: self.rivers.len(),
            longest_river: self.rivers.iter().map(|river| river.flow.len()).max().unwrap_or(0),
            units: rules.unit_types.iter().map(|(id, kind)| (kind.name.clone(), units[id])).collect(),
            road_length: self.road_sides.values().iter().map(|sides| sides.len()).sum::<usize>() / 2,
            undelivered_roads: self.road_report.undelivered,
            altered_cells: self.changes.len(),
        }
    }
}
