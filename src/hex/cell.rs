use std::fmt;

use serde::{Deserialize, Serialize};

use super::Direction;

/// The position of a hex. Row 0 is north, and odd rows sit half a cell to the east.
///
/// Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell {
    /// Counted from the north.
    pub row: i32,
    /// Counted from the west.
    pub col: i32,
}

impl Cell {
    /// The cell in column `col` of row `row`.
    pub const fn new(col: i32, row: i32) -> Self {
        Self { row, col }
    }

    /// The next cell on an endless plane. [`Map::step`](super::Map::step) also wraps.
    #[inline]
    pub(crate) const fn step(self, direction: Direction) -> Self {
        const STEPS: [[(i32, i32); 6]; 2] = [
            [(0, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
            [(1, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (0, -1)],
        ];
        let (cols, rows) = STEPS[(self.row & 1) as usize][direction as usize];
        Self::new(self.col + cols, self.row + rows)
    }

    /// Its number on a map, such as `12,5`.
    pub(crate) fn label(self) -> String {
        format!("{},{}", self.col, self.row)
    }

    /// How far east the centre lies, in half cells.
    #[inline]
    pub(crate) const fn half_cols(self) -> i32 {
        2 * self.col + (self.row & 1)
    }
}

impl From<[i32; 2]> for Cell {
    fn from([col, row]: [i32; 2]) -> Self {
        Self::new(col, row)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.col, cell.row]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.col, self.row)
    }
}
