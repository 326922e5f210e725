//! One roll of the dice for each cell, against the chance of its terrain.

use crate::hex::Cell;
use crate::preset::Percent;
use crate::random::Stream;
use crate::world::Land;

/// A guess, which spares most lists from growing.
const CELLS_PER_WINNER: usize = 12;

/// The interior cells of `row` that win their chance, with their rolls. `chances` is a table by terrain.
#[inline(never)]
pub(super) fn roll_along_row(
    land: Land<'_>,
    chances: &[Percent; 256],
    row: i32,
    stream: Stream,
) -> Vec<(Cell, Percent)> {
    let cols = land.map.interior_columns_of(row);
    let mut dice = stream.numbered(row as u64).dice();
    let mut winners = Vec::with_capacity(cols.len() / CELLS_PER_WINNER);
    for (terrain, col) in land.terrain.row(row)[cols.clone()].iter().zip(cols) {
        let roll = dice.percent();
        if roll < chances[terrain.index()] {
            winners.push((Cell::new(col as i32, row), roll));
        }
    }
    winners
}
