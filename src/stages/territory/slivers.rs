//! Takes the spikes off territories, and hands their stray scraps to the neighbors.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use super::{Claims, Travel};
use crate::hex::{Cell, Direction, Grid, Run, runs_where};
use crate::sorting::Sorting;

/// A cell changes hands if a rival has this many more of its neighbors than its holder has.
const OUTNUMBERED_BY: usize = 2;
/// Every round shortens the borders, and a few are usually enough.
const MOST_ROUNDS: usize = 20;

/// A piece of under `least_size` cells that is cut off from its holder goes to the neighbor with the
/// longest border on it.
///
/// Cells for which `is_fixed` holds keep their holders, as do the pieces that they are in.
/// `may_hold` can refuse a cell to anyone.
pub(in crate::stages) fn remove_slivers<T: Copy + Ord>(
    travel: &Travel<'_>,
    claims: &mut Claims<T>,
    least_size: usize,
    is_fixed: impl Fn(Cell) -> bool,
    may_hold: impl Fn(T, Cell) -> bool,
) {
    let held = runs_where(travel.land.map, claims, |claim| claim.is_some());
    let mut tidier = Tidier { travel, claims, held: &held, is_fixed: &is_fixed, may_hold: &may_hold };
    for _ in 0..MOST_ROUNDS {
        if tidier.trim_spikes() + tidier.hand_over_scraps(least_size) == 0 {
            break;
        }
    }
}

struct Tidier<'a, T> {
    travel: &'a Travel<'a>,
    claims: &'a mut Claims<T>,
    /// The cells that have a holder. They may change hands, but none is given up.
    held: &'a [Run],
    is_fixed: &'a dyn Fn(Cell) -> bool,
    may_hold: &'a dyn Fn(T, Cell) -> bool,
}

impl<T: Copy + Ord> Tidier<'_, T> {
    /// A majority filter. A neighbor across a river has no say, so a border that follows one stays.
    fn trim_spikes(&mut self) -> usize {
        let map = self.travel.land.map;
        let mut trimmed = 0;
        for cell in self.held.iter().flat_map(Run::cells) {
            let Some(holder) = self.claims[cell] else { continue };
            if self.claims.inner_sides_where(map, cell, |claim| claim.is_some_and(|other| other != holder)).is_empty() {
                continue;
            }
            let neighbors = Direction::each(|side| {
                if self.travel.crosses_river(cell, side) { None } else { self.claims[map.step(cell, side)] }
            });
            let votes = |claimant: T| neighbors.iter().filter(|&&neighbor| neighbor == Some(claimant)).count();
            let needed = votes(holder) + OUTNUMBERED_BY;
            let mut rivals = neighbors.into_iter().flatten().filter(|&rival| rival != holder);
            if let Some(rival) = rivals.find(|&rival| votes(rival) >= needed && (self.may_hold)(rival, cell))
                && !(self.is_fixed)(cell)
            {
                self.claims[cell] = Some(rival);
                trimmed += 1;
            }
        }
        trimmed
    }

    fn hand_over_scraps(&mut self, least_size: usize) -> usize {
        let map = self.travel.land.map;
        let mut is_seen = Grid::filled(map, false);
        let mut scraps = Vec::new();
        for first in self.held.iter().flat_map(Run::cells) {
            if !is_seen[first]
                && let Some(piece) = self.small_piece_at(first, least_size, &mut is_seen)
                && !piece.iter().any(|&cell| (self.is_fixed)(cell))
            {
                scraps.push(piece);
            }
        }
        // The smallest go first, so that a shared island ends up with whoever has most of it.
        scraps.order_by_key(Vec::len);
        let mut handed_over = 0;
        for scrap in scraps {
            if let Some(heir) = self.heir_of(&scrap) {
                for cell in scrap {
                    self.claims[cell] = Some(heir);
                }
                handed_over += 1;
            }
        }
        handed_over
    }

    /// The connected cells that have the holder of `first`, by flood fill, if they are fewer than `least_size`.
    fn small_piece_at(&self, first: Cell, least_size: usize, is_seen: &mut Grid<bool>) -> Option<Vec<Cell>> {
        let map = self.travel.land.map;
        let mut piece = Vec::new();
        let mut front = VecDeque::from([first]);
        is_seen[first] = true;
        while let Some(cell) = front.pop_front() {
            if piece.len() < least_size {
                piece.push(cell);
            }
            for side in is_seen.inner_sides_where(map, cell, |&is_seen| !is_seen).iter() {
                let next = map.step(cell, side);
                if self.claims[next] == self.claims[first] {
                    is_seen[next] = true;
                    front.push_back(next);
                }
            }
        }
        (piece.len() < least_size).then_some(piece)
    }

    /// The neighbor that shares the most sides with `piece`.
    fn heir_of(&self, piece: &[Cell]) -> Option<T> {
        let map = self.travel.land.map;
        let holder = self.claims[piece[0]];
        let mut shared: BTreeMap<T, usize> = BTreeMap::new();
        for next in piece.iter().flat_map(|&cell| map.around(cell)) {
            if self.claims[next] != holder
                && let Some(neighbor) = self.claims[next]
            {
                *shared.entry(neighbor).or_default() += 1;
            }
        }
        shared.retain(|&neighbor, _| piece.iter().all(|&cell| (self.may_hold)(neighbor, cell)));
        shared.into_iter().min_by_key(|&(_, sides)| Reverse(sides)).map(|(neighbor, _)| neighbor)
    }
}
