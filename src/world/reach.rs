//! A race over land from every side's start.

use super::World;
use super::race::{Plot, run_race};
use crate::hex::{Cell, Grid, Regions, motions};

impl World {
    /// Where each side sets out from: its center, or else the nearest cell of its disc that can be walked on.
    fn landings(&self, course: &Grid<Plot>) -> Vec<Option<Cell>> {
        let map = self.map();
        let radius = self.rules().countries.as_ref().map_or(0, |countries| countries.radius);
        let landing = |center: Cell| {
            map.interior_disc(center, radius)
                .filter(|&cell| course[cell].is_open())
                .min_by_key(|&cell| map.distance(center, cell))
        };
        let mut landings: Vec<_> = self.sides.iter().map(|side| landing(side.center)).collect();
        if let Some((first, others)) = landings.split_first_mut() {
            for (landing, motion) in others.iter_mut().zip(motions(self.rules().symmetry)) {
                *landing = first.map(|cell| motion.cell(cell));
            }
        }
        landings
    }

    /// A cell can be walked on if it has a road, or is dry and can hold a unit.
    fn course(&self) -> Grid<Plot> {
        let is_open = self.rules().terrains.map(|terrain| !terrain.liquid && terrain.capacity > 0).table();
        let overland = self.overland_routes();
        Grid::from_rows(self.map(), |row, plots: &mut [Plot]| {
            let cols = self.map().interior_columns_of(row);
            let cells = self.terrain.row(row)[cols.clone()].iter().zip(&overland.row(row)[cols.clone()]);
            for (plot, (terrain, roads)) in plots[cols].iter_mut().zip(cells) {
                *plot = if is_open[terrain.index()] | !roads.is_empty() { Plot::open(1) } else { Plot::BARRED };
            }
        })
    }

    /// Whether all sides can walk to one another.
    pub(super) fn are_sides_connected(&self) -> bool {
        let course = self.course();
        let lands = Regions::find(self.map(), &course, Plot::is_open);
        let homelands: Vec<_> = self.landings(&course).iter().map(|&landing| lands.region_at(landing?)).collect();
        homelands.windows(2).all(|pair| pair[0].is_some() && pair[0] == pair[1])
    }

    /// For each side, the unowned units that it walks to in the fewest steps.
    pub(super) fn independents_in_reach(&self) -> Vec<usize> {
        let course = self.course();
        let landings = self.landings(&course);
        let winners = run_race(self.map(), course, landings.into_iter());
        let mut counts = vec![0; self.sides.len()];
        for unit in self.units.iter().filter(|unit| unit.side.is_none()) {
            if let Some(side) = winners[unit.at].winner() {
                counts[side.index()] += 1;
            }
        }
        counts
    }
}
