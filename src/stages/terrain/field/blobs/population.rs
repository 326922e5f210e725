//! Where the blobs lie. Each row's are drawn only when they are needed, so they are never all in memory.

use crate::hex::Map;
use crate::preset::Percent;
use crate::random::Stream;

#[derive(Clone, Copy, Default)]
pub(super) struct Blob {
    /// Of its centre.
    pub col: u16,
    /// 1 for a hill, and -1 for a hollow.
    pub sign: i16,
}

/// The blobs of one radius.
pub(super) struct Population {
    map: Map,
    pub radius: i32,
    count_in_row: Vec<u32>,
    stream: Stream,
}

impl Population {
    /// `count` blobs of the two whole radii nearest to `area`, mixed so that it is their mean.
    pub fn of_mean_area(map: Map, count: u64, area: f64, stream: Stream) -> [Self; 2] {
        let mut radius = 0;
        while hexagon_area(radius + 1) <= area {
            radius += 1;
        }
        let larger_share = (area - hexagon_area(radius)) / (hexagon_area(radius + 1) - hexagon_area(radius));
        // Stochastic rounding, so that even a single blob has the right size on average.
        let rounding = f64::from(stream.named("radius").dice().percent().parts()) / f64::from(Percent::ALL.parts());
        let larger = ((count as f64 * larger_share + rounding) as u64).min(count);
        [
            Self::new(map, radius, count - larger, stream.named("smaller")),
            Self::new(map, radius + 1, larger, stream.named("larger")),
        ]
    }

    /// Gives each row its share of `count`, and what is left over to the rows of random cells.
    pub fn new(map: Map, radius: i32, count: u64, stream: Stream) -> Self {
        let cells = map.cell_count() as u64;
        let mut count_in_row = Vec::new();
        let mut row_ends = Vec::new();
        let mut cells_so_far = 0;
        let mut left_over = count;
        for row in 0..map.height() {
            let length = map.span(row).len() as u64;
            let share = count * length / cells;
            count_in_row.push(share as u32);
            left_over -= share;
            cells_so_far += length;
            row_ends.push(cells_so_far);
        }
        let mut dice = stream.dice();
        for _ in 0..left_over {
            let cell = dice.below(cells);
            count_in_row[row_ends.partition_point(|&end| end <= cell)] += 1;
        }
        Self { map, radius, count_in_row, stream }
    }

    /// The blobs that are centred in `row`, which may lie outside the world.
    pub fn blobs(&self, row: i32) -> Vec<Blob> {
        let count = if (0..self.map.height()).contains(&row) { self.count_in_row[row as usize] } else { 0 };
        let span = self.map.span(row);
        let mut dice = self.stream.numbered(row as u64).dice();
        let mut blobs = vec![Blob::default(); count as usize];
        for blob in &mut blobs {
            // The high half of one draw is a fraction of the row, and its lowest bit is the coin.
            let bits = dice.bits();
            let col = span.start as u16 + (((bits >> 32) * span.len() as u64) >> 32) as u16;
            *blob = Blob { col, sign: 2 * (bits & 1) as i16 - 1 };
        }
        blobs
    }
}

/// In cells.
fn hexagon_area(radius: i32) -> f64 {
    f64::from(3 * radius * (radius + 1) + 1)
}
