//! Counts the blobs on each cell in time that does not depend on their size: a sweep line over difference arrays.
//!
//! Along one row, a hexagon is a step up at its west boundary and a step down past its east one.
//! Those boundaries run along the two diagonal axes of the grid, so it is enough to keep the steps
//! in one array per axis, and to touch them at a blob's top, waist and bottom. A running sum along
//! the row then gives the depth of blobs on each cell.

use std::collections::VecDeque;

use super::population::{Blob, Population};
use crate::hex::{Cell, Map};

/// How many blobs there are (the high half), and hills less hollows (the low half). One addition sums both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tally(i64);

impl Tally {
    #[inline]
    fn of(blob: Blob) -> Self {
        Self((1 << 32) + i64::from(blob.sign))
    }

    #[inline]
    pub fn hills_less_hollows(self) -> i32 {
        self.0 as i32
    }

    #[inline]
    pub fn blobs(self) -> i32 {
        ((self.0 - i64::from(self.hills_less_hollows())) >> 32) as i32
    }
}

/// Goes down the world a row at a time.
pub(super) struct Sweep {
    populations: Vec<Population>,
    /// For each population, the blobs that are open, by the row of their centres, newest first.
    open_rows: Vec<VecDeque<Vec<Blob>>>,
    boundaries: Boundaries,
    next_row: i32,
    tallies: Vec<Tally>,
}

impl Sweep {
    pub fn new(map: Map, populations: Vec<Population>) -> Self {
        let reach = populations.iter().map(|population| population.radius).max().unwrap_or(0);
        let mut sweep = Self {
            open_rows: vec![VecDeque::new(); populations.len()],
            populations,
            boundaries: Boundaries::new(map, reach),
            next_row: 0,
            tallies: vec![Tally::default(); map.width() as usize],
        };
        // Blobs near the top begin above the world.
        for row in -reach..0 {
            sweep.move_to(row);
        }
        sweep
    }

    /// The tally on each cell of the next row, starting with row 0.
    pub fn next_row(&mut self) -> &[Tally] {
        self.move_to(self.next_row);
        self.boundaries.sum_along(self.next_row, &mut self.tallies);
        self.next_row += 1;
        &self.tallies
    }

    /// Opens the blobs whose top is `row`, turns those whose waist was the row above, and closes those
    /// that ended there.
    fn move_to(&mut self, row: i32) {
        for (population, open_rows) in self.populations.iter().zip(&mut self.open_rows) {
            let radius = population.radius;
            let blobs = population.blobs(row + radius);
            self.boundaries.change(Action::Open, Half::Upper, &blobs, row + radius, radius);
            open_rows.push_front(blobs);
            if let Some(blobs) = open_rows.get(radius as usize + 1) {
                self.boundaries.change(Action::Close, Half::Upper, blobs, row - 1, radius);
                self.boundaries.change(Action::Open, Half::Lower, blobs, row - 1, radius);
            }
            if open_rows.len() > 2 * radius as usize + 1
                && let Some(blobs) = open_rows.pop_back()
            {
                self.boundaries.change(Action::Close, Half::Lower, &blobs, row - radius - 1, radius);
            }
        }
    }
}

enum Action {
    Open,
    Close,
}

/// Of a hexagon: it widens down to its waist, and narrows below.
enum Half {
    Upper,
    Lower,
}

/// The boundaries of the blobs that cross the current row.
struct Boundaries {
    map: Map,
    /// How far a blob may stick out of the world.
    reach: i32,
    /// Steps on the diagonals that run south-east, and on those that run south-west.
    south_east: Vec<Tally>,
    south_west: Vec<Tally>,
}

impl Boundaries {
    fn new(map: Map, reach: i32) -> Self {
        let diagonals = vec![Tally::default(); (map.width() + map.height() + 2 * reach + 4) as usize];
        Self { map, reach, south_east: diagonals.clone(), south_west: diagonals }
    }

    /// The positions in the two arrays of the diagonals through `cell`.
    #[inline]
    fn diagonals(&self, cell: Cell) -> (usize, usize) {
        let col = cell.col + self.reach;
        let south_east = col + self.map.height() / 2 - cell.row / 2;
        let south_west = col + (cell.row + 1) / 2;
        (south_east as usize, south_west as usize)
    }

    /// Adds or takes away the two boundaries of one half of each blob that is centred in `row`.
    fn change(&mut self, change: Action, half: Half, blobs: &[Blob], row: i32, radius: i32) {
        if blobs.is_empty() {
            return;
        }
        let (south_east, south_west) = self.diagonals(Cell::new(0, row));
        let radius = radius as usize;
        let (west, east) = match half {
            Half::Upper => {
                (&mut self.south_west[south_west - radius..], &mut self.south_east[south_east + radius + 1..])
            }
            Half::Lower => {
                (&mut self.south_east[south_east - radius..], &mut self.south_west[south_west + radius + 1..])
            }
        };
        let (up, down) = match change {
            Action::Open => (west, east),
            Action::Close => (east, west),
        };
        let width = self.map.width() as usize;
        add_steps(&mut up[..width], &mut down[..width], blobs);
    }

    /// The running sum of the steps along `row`. On a cylinder, what sticks out comes in at the other side.
    fn sum_along(&self, row: i32, tallies: &mut [Tally]) {
        let width = tallies.len();
        let reach = self.reach as usize;
        let (south_east, south_west) = self.diagonals(Cell::new(-self.reach, row));
        let sum_from = |first: usize, before: Tally, sums: &mut [Tally]| {
            running_sum(before, &self.south_east[south_east + first..], &self.south_west[south_west + first..], sums)
        };
        let mut margins = vec![Tally::default(); 2 * reach];
        let at_west_side = sum_from(0, Tally::default(), &mut margins[..reach]);
        let at_east_side = sum_from(reach, at_west_side, tallies);
        if self.map.wraps() {
            sum_from(reach + width, at_east_side, &mut margins[reach..]);
            for (col, tally) in (-self.reach..0).chain(self.map.width()..).zip(margins) {
                tallies[self.map.wrapped(col) as usize].0 += tally.0;
            }
        }
    }
}

#[inline]
fn add_steps(up: &mut [Tally], down: &mut [Tally], blobs: &[Blob]) {
    for &blob in blobs {
        let col = usize::from(blob.col);
        up[col].0 += Tally::of(blob).0;
        down[col].0 -= Tally::of(blob).0;
    }
}

/// Fills `sums` by adding two arrays of steps to `total`, and returns the last.
fn running_sum(mut total: Tally, one: &[Tally], other: &[Tally], sums: &mut [Tally]) -> Tally {
    let one = &one[..sums.len()];
    let other = &other[..sums.len()];
    for col in 0..sums.len() {
        total.0 += one[col].0 + other[col].0;
        sums[col] = total;
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Shape;
    use crate::random::Stream;

    #[test]
    fn the_sweep_equals_painting_each_blob() {
        for shape in [Shape::Hexagon, Shape::Rectangle, Shape::Cylinder] {
            for radius in [0, 1, 2, 5] {
                compare_with_painting(Map::new(13, 10, shape), radius);
            }
        }
    }

    fn compare_with_painting(map: Map, radius: i32) {
        let population = Population::new(map, radius, 57, Stream::new(&1.into(), "test"));
        let mut blobs = Vec::new();
        for row in 0..map.height() {
            blobs.extend(population.blobs(row).iter().map(|&blob| (Cell::new(blob.col.into(), row), Tally::of(blob))));
        }
        assert_eq!(blobs.len(), 57);
        let mut sweep = Sweep::new(map, vec![population]);
        for row in 0..map.height() {
            let tallies = sweep.next_row();
            for cell in map.span(row).map(|col| Cell::new(col, row)) {
                let covering = blobs.iter().filter(|(center, _)| map.distance(*center, cell) <= radius as u32);
                let painted = Tally(covering.map(|(_, tally)| tally.0).sum());
                assert_eq!(tallies[cell.col as usize], painted, "{map} {radius} {cell}");
            }
        }
    }
}
