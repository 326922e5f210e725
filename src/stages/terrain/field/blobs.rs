//! Sums hexagonal hills and hollows in time that does not depend on their size.
//!
//! Along one row, a hexagon is a step up at its west boundary and a step down past its east one.
//! Those boundaries run along the two diagonal axes of the grid, so it is enough to keep the steps
//! in one array per axis, and to touch them at a blob's top, waist and bottom. A running sum along
//! the row then gives the depth of blobs on each cell.

use std::collections::VecDeque;

use super::{LARGEST_VALUE, Plane, TYPICAL_VALUE};
use crate::hex::{Cell, Grid, Map};
use crate::preset::Percent;
use crate::preset::schema::FieldSettings;
use crate::random::Stream;

/// Densities and sizes are in parts of this.
const PARTS: f64 = 10_000.0;
/// Where `blob_variation` is not set, a blob adds 1 to 1.5 heights.
const USUAL_VARIATION: Percent = Percent::whole(50);

/// How many blobs cover a cell (the high half), and hills less hollows (the low half). One addition sums both.
type Tally = i64;
const ONE_BLOB: Tally = 1 << 32;

/// The sum of the blobs, or `None` if the settings leave the field flat.
pub(super) fn pile_up(plane: Plane, settings: &FieldSettings, stream: Stream) -> Option<Grid<i32>> {
    if settings.blob_density.0 == 0.0 || settings.blob_height.0 == 0.0 {
        return None;
    }
    let (map, cells) = (plane.map, plane.map.cell_count() as f64);
    let count = (settings.blob_density.0 * cells / PARTS).round().max(1.0) as u64;
    let area = (settings.blob_size.0 * cells / PARTS / plane.repeats()).clamp(1.0, cells);
    let height = (TYPICAL_VALUE / (1.0 + (count as f64 * area / cells).sqrt())) as f32;
    let half_variation = (settings.blob_variation.unwrap_or(USUAL_VARIATION).share() / 2.0) as f32;
    let populations = Population::of_mean_area(map, count, area, stream);

    let reach = populations[1].radius;
    let mut sweep = Sweep::new(map, reach);
    let mut field = Grid::filled(map, 0);
    let (mut recent, variation) = ([(); 2].map(|()| VecDeque::new()), stream.named("variation"));
    for row in -reach..map.height() {
        populations.iter().zip(&mut recent).for_each(|(population, recent)| sweep.advance(population, recent, row));
        if row < 0 {
            continue;
        }
        let span = map.span(row).start as usize..map.span(row).end as usize;
        let (values, tallies, mut dice) =
            (&mut field.row_mut(row)[span.clone()], &sweep.tallies(row)[span], variation.numbered(row as u64).dice());
        for (values, tallies) in values.chunks_mut(8).zip(tallies.chunks(8)) {
            for ((value, &tally), draw) in values.iter_mut().zip(tallies).zip(dice.bits().to_le_bytes()) {
                let balance = tally as i32;
                let covering = ((tally - Tally::from(balance)) >> 32) as i32;
                // One draw, scaled to the same variance, stands for those of all the blobs.
                let draw = (f32::from(draw) - 127.5) * (half_variation / 128.0);
                let heights = (1.0 + half_variation) * balance as f32 + draw * (covering as f32).sqrt();
                *value = ((heights * height) as i32).clamp(-LARGEST_VALUE as i32, LARGEST_VALUE as i32);
            }
        }
    }
    Some(field)
}

/// The blobs of one radius. Each row's are drawn when the sweep comes near it.
struct Population {
    map: Map,
    radius: i32,
    count_in_row: Vec<u32>,
    stream: Stream,
}

impl Population {
    /// `count` blobs of the two whole radii nearest to `area`, mixed so that it is their mean.
    fn of_mean_area(map: Map, count: u64, area: f64, stream: Stream) -> [Self; 2] {
        let area_of = |radius: i32| f64::from(3 * radius * (radius + 1) + 1);
        let radius = (0..).find(|&radius| area_of(radius + 1) > area).unwrap_or(0);
        let share = (area - area_of(radius)) / (area_of(radius + 1) - area_of(radius));
        let luck = f64::from(stream.named("radius").dice().percent().parts()) / f64::from(Percent::ALL.parts());
        let larger = ((count as f64 * share + luck) as u64).min(count);
        [
            Self::new(map, radius, count - larger, stream.named("smaller")),
            Self::new(map, radius + 1, larger, stream.named("larger")),
        ]
    }

    /// Gives each row its share of `count`, and what is left over to the rows of random cells.
    fn new(map: Map, radius: i32, count: u64, stream: Stream) -> Self {
        let lengths: Vec<u64> = (0..map.height()).map(|row| map.span(row).len() as u64).collect();
        let ends: Vec<u64> =
            lengths.iter().scan(0, |end, length| Some(*end + length).inspect(|sum| *end = *sum)).collect();
        let cells = map.cell_count() as u64;
        let mut count_in_row: Vec<u32> = lengths.iter().map(|length| (count * length / cells) as u32).collect();
        let mut dice = stream.dice();
        for _ in count_in_row.iter().map(|&count| u64::from(count)).sum()..count {
            let cell = dice.below(cells);
            count_in_row[ends.partition_point(|&end| end <= cell)] += 1;
        }
        Self { map, radius, count_in_row, stream }
    }

    /// The centre and the tally of each blob centred in `row`.
    #[inline]
    fn blobs(&self, row: i32) -> impl Iterator<Item = (Cell, Tally)> {
        let count = usize::try_from(row).ok().and_then(|row| self.count_in_row.get(row)).copied().unwrap_or(0);
        let (span, mut dice) = (self.map.span(row), self.stream.numbered(row as u64).dice());
        (0..count).map(move |_| {
            let bits = dice.bits();
            let col = span.start + (((bits >> 32) * span.len() as u64) >> 32) as i32;
            (Cell::new(col, row), ONE_BLOB + 2 * (bits & 1) as Tally - 1)
        })
    }
}

#[derive(Clone, Copy)]
enum Half {
    Upper,
    Lower,
}

/// The boundaries of the blobs that cross the current row.
struct Sweep {
    map: Map,
    reach: i32,
    /// Steps on the diagonals that run south-east, and on those that run south-west.
    south_east: Vec<Tally>,
    south_west: Vec<Tally>,
    tallies: Vec<Tally>,
}

impl Sweep {
    fn new(map: Map, reach: i32) -> Self {
        let diagonals = vec![0; (map.width() + map.height() + 2 * reach + 4) as usize];
        Self {
            map,
            reach,
            south_east: diagonals.clone(),
            south_west: diagonals,
            tallies: vec![0; map.width() as usize],
        }
    }

    /// The positions in the two arrays of the diagonals through `cell`.
    #[inline]
    fn diagonals(&self, cell: Cell) -> (usize, usize) {
        let col = cell.col + self.reach;
        ((col + self.map.height() / 2 - cell.row / 2) as usize, (col + (cell.row + 1) / 2) as usize)
    }

    /// Opens the blobs whose top is `row`, turns those whose waist was the row above, and closes those that ended there.
    /// `recent` holds the tallies of the centres in the rows between.
    fn advance(&mut self, population: &Population, recent: &mut VecDeque<Vec<Tally>>, row: i32) {
        let (radius, mut centers) = (population.radius, Vec::new());
        for (center, tally) in population.blobs(row + radius) {
            centers.resize(self.map.width() as usize, 0);
            centers[center.col as usize] += tally;
        }
        self.step(&centers, row + radius, radius, true, Half::Upper);
        recent.push_front(centers);
        if let Some(centers) = recent.get(radius as usize + 1) {
            self.step(centers, row - 1, radius, false, Half::Upper);
            self.step(centers, row - 1, radius, true, Half::Lower);
        }
        if let Some(centers) = (recent.len() > 2 * radius as usize + 1).then(|| recent.pop_back()).flatten() {
            self.step(&centers, row - radius - 1, radius, false, Half::Lower);
        }
    }

    /// Adds or takes away the two boundaries of one half of each blob that is centred in `row`.
    fn step(&mut self, centers: &[Tally], row: i32, radius: i32, opens: bool, half: Half) {
        if centers.is_empty() {
            return;
        }
        let ((south_east, south_west), radius) = (self.diagonals(Cell::new(0, row)), radius as usize);
        let (west, east) = match half {
            Half::Upper => {
                (&mut self.south_west[south_west - radius..], &mut self.south_east[south_east + radius + 1..])
            }
            Half::Lower => {
                (&mut self.south_east[south_east - radius..], &mut self.south_west[south_west + radius + 1..])
            }
        };
        let (up, down) = if opens { (west, east) } else { (east, west) };
        up.iter_mut().zip(centers).for_each(|(step, tally)| *step += tally);
        down.iter_mut().zip(centers).for_each(|(step, tally)| *step -= tally);
    }

    /// The tally on each cell of `row`.
    fn tallies(&mut self, row: i32) -> &[Tally] {
        let (width, reach) = (self.map.width(), self.reach);
        let (south_east, south_west) = self.diagonals(Cell::new(-reach, row));
        let steps = self.south_east[south_east..].iter().zip(&self.south_west[south_west..]);
        let mut running = 0;
        self.tallies.fill(0);
        for ((a, b), col) in steps.zip(-reach..width + reach) {
            running += a + b;
            if let Some(tally) = self.tallies.get_mut(col as usize) {
                *tally += running;
            } else if self.map.wraps() {
                self.tallies[col.rem_euclid(width) as usize] += running;
            }
        }
        &self.tallies
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Shape;

    #[test]
    fn the_sweep_equals_painting_each_blob() {
        for (shape, radius) in
            [Shape::Hexagon, Shape::Rectangle, Shape::Cylinder].into_iter().flat_map(|s| [0, 1, 2, 5].map(|r| (s, r)))
        {
            let map = Map::new(13, 10, shape);
            let population = Population::new(map, radius, 57, Stream::new(&1.into(), "test"));
            let blobs: Vec<_> = (0..10).flat_map(|row| population.blobs(row)).collect();
            assert_eq!(blobs.len(), 57);
            let (mut sweep, mut recent) = (Sweep::new(map, radius), VecDeque::new());
            (-radius..0).for_each(|row| sweep.advance(&population, &mut recent, row));
            for row in 0..10 {
                sweep.advance(&population, &mut recent, row);
                let tallies = sweep.tallies(row);
                for cell in map.span(row).map(|col| Cell::new(col, row)) {
                    let covering = blobs.iter().filter(|(center, _)| map.distance(*center, cell) <= radius as u32);
                    assert_eq!(
                        tallies[cell.col as usize],
                        covering.map(|(_, tally)| tally).sum::<Tally>(),
                        "{map} {radius} {cell}"
                    );
                }
            }
        }
    }
}
