//! A race over land from every side's start.

use super::World;
use crate::hex::{Cell, Grid, Regions};

/// Who gets to a cell first: a side's position in the list, or one of these.
type Winner = u8;
const TIED: Winner = u8::MAX - 2;
const UNREACHED: Winner = u8::MAX - 1;
const BARRED: Winner = u8::MAX;

impl World {
    /// Whether a cell has a road, or is dry and can hold a unit.
    fn is_walkable(&self, cell: Cell) -> bool {
        !self.terrain_at(cell).liquid && self.terrain_at(cell).capacity > 0 || !self.road_sides[cell].is_empty()
    }

    /// Where each side sets out from: its center, or else the nearest cell of its disc that can be walked on.
    fn landings(&self) -> Vec<Option<Cell>> {
        let (map, radius) = (self.map(), self.rules().countries.as_ref().map_or(0, |countries| countries.radius));
        let landing = |center: Cell| {
            map.disc(center, radius)
                .filter(|&cell| self.is_walkable(cell))
                .min_by_key(|&cell| map.distance(center, cell))
        };
        let mut landings: Vec<_> = self.sides.iter().map(|side| landing(side.center)).collect();
        if let (Some(symmetry), [first, second]) = (self.rules().symmetry, landings.as_mut_slice()) {
            *second = first.map(|cell| symmetry.image(cell));
        }
        landings
    }

    fn course(&self) -> Grid<Winner> {
        Grid::from_rows(self.map(), |row, winners: &mut [Winner]| {
            winners.fill(BARRED);
            self.map()
                .interior_span(row)
                .filter(|&col| self.is_walkable(Cell::new(col, row)))
                .for_each(|col| winners[col as usize] = UNREACHED);
        })
    }

    /// Whether all sides can walk to one another; and for each, the unowned units that it reaches in the fewest steps.
    pub(super) fn race(&self) -> (bool, Vec<usize>) {
        let (map, mut winners) = (self.map(), self.course());
        let lands = Regions::find(map, &winners, |winner| winner == UNREACHED);
        let homelands: Vec<_> = self.landings().into_iter().map(|landing| lands.region_at(landing?)).collect();
        let mut arrivals: Vec<(Cell, Winner)> =
            self.landings().into_iter().zip(0..).filter_map(|(landing, side)| Some((landing?, side))).collect();
        let mut front = Vec::new();
        while !arrivals.is_empty() {
            for (cell, side) in arrivals.drain(..) {
                front.extend((winners[cell] == UNREACHED).then_some(cell));
                winners[cell] = if winners[cell] == UNREACHED || winners[cell] == side { side } else { TIED };
            }
            for cell in front.drain(..) {
                arrivals.extend(
                    map.around(cell)
                        .into_iter()
                        .filter(|&next| winners[next] == UNREACHED)
                        .map(|next| (next, winners[cell])),
                );
            }
        }
        let mut counts = vec![0; self.sides.len()];
        for unit in self.units.iter().filter(|unit| unit.side.is_none()) {
            counts.get_mut(usize::from(winners[unit.at])).into_iter().for_each(|count| *count += 1);
        }
        (homelands.windows(2).all(|pair| pair[0].is_some() && pair[0] == pair[1]), counts)
    }
}
