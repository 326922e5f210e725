//! A race over land from every side's start.

use super::World;
use crate::hex::{Cell, Grid};

/// Who gets to a cell first: a side's position in the list, or one of these.
type Winner = u8;
const TIED: Winner = u8::MAX - 2;
const UNREACHED: Winner = u8::MAX - 1;
const BARRED: Winner = u8::MAX;

impl World {
    /// Where each side sets out from: its center, or if that is liquid, the nearest land in its disc.
    pub(crate) fn landings(&self) -> Vec<Option<Cell>> {
        let (map, radius) = (self.map(), self.rules().countries.as_ref().map_or(0, |countries| countries.radius));
        let landing = |center: Cell| {
            map.disc(center, radius)
                .filter(|&cell| !self.terrain_at(cell).liquid)
                .min_by_key(|&cell| map.distance(center, cell))
        };
        self.sides.iter().map(|side| landing(side.center)).collect()
    }

    /// For each side, the unowned units that it can walk to in fewer steps than any other side.
    pub(super) fn independents_reached_first(&self) -> Vec<usize> {
        let map = self.map();
        let mut winners = Grid::from_rows(map, |row, winners: &mut [Winner]| {
            winners.fill(BARRED);
            let is_land = |&col: &i32| !self.terrain_at(Cell::new(col, row)).liquid;
            map.interior_span(row).filter(is_land).for_each(|col| winners[col as usize] = UNREACHED);
        });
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
        counts
    }
}
