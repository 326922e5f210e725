use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Direction;

/// The distance between rows, in cell widths: half the square root of 3.
pub(crate) const ROW_SPACING: f64 = 0.866_025_403_784_438_6;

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

    /// Its axial coordinates `(q, r)`: `q` counts eastward, and `r` is the row, along an axis that runs south-east.
    ///
    /// ```
    /// use hexsynth::Cell;
    ///
    /// assert_eq!(Cell::new(10, 5).axial(), (8, 5));
    /// assert_eq!(Cell::from_axial(8, 5), Cell::new(10, 5));
    /// ```
    pub const fn axial(self) -> (i32, i32) {
        (self.col.saturating_sub(self.row.div_euclid(2)), self.row)
    }

    /// The cell with these [axial](Self::axial) coordinates.
    pub const fn from_axial(q: i32, r: i32) -> Self {
        Self::new(q.saturating_add(r.div_euclid(2)), r)
    }

    /// Its centre `(x, y)` among regular hexes that are `width` wide.
    /// That of `[0, 0]` is the origin, and `y` grows southward.
    ///
    /// ```
    /// use hexsynth::Cell;
    ///
    /// let (x, y) = Cell::new(10, 5).to_pixel(32.0);
    /// assert_eq!((x, y.round()), (336.0, 139.0));
    /// assert_eq!(Cell::from_pixel(x + 10.0, y - 10.0, 32.0), Cell::new(10, 5));
    /// ```
    pub fn to_pixel(self, width: f64) -> (f64, f64) {
        ((f64::from(self.col) + f64::from(self.row & 1) / 2.0) * width, f64::from(self.row) * ROW_SPACING * width)
    }

    /// The cell that holds a point, as [`to_pixel`](Self::to_pixel) lays them out. It may lie outside the world.
    pub fn from_pixel(x: f64, y: f64, width: f64) -> Self {
        // The nearest centre is in one of the two rows that the point lies between.
        let upper_row = (y / width / ROW_SPACING).floor() as i32;
        let [upper, lower] = [upper_row, upper_row.saturating_add(1)]
            .map(|row| Self::new((x / width - f64::from(row & 1) / 2.0).round() as i32, row));
        let distance_squared = |cell: Self| {
            let (center_x, center_y) = cell.to_pixel(width);
            (center_x - x) * (center_x - x) + (center_y - y) * (center_y - y)
        };
        if distance_squared(lower) < distance_squared(upper) { lower } else { upper }
    }

    /// The columns of `row` that are within `radius` steps, on an endless plane.
    #[inline]
    pub(super) const fn disc_columns(self, radius: i32, row: i32) -> Range<i32> {
        let away = (row - self.row).abs();
        let first = (self.half_cols() - 2 * radius + away - (row & 1)) >> 1;
        first..first + 2 * radius + 1 - away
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

    /// How far east the centre lies, in half cells.
    #[inline]
    pub(crate) const fn half_cols(self) -> i32 {
        2 * self.col + (self.row & 1)
    }

    #[inline]
    pub(crate) const fn doubled(self) -> Doubled {
        Doubled { half_cols: self.half_cols(), row: self.row }
    }
}

/// A cell in doubled coordinates, in which distances are quickest to measure.
#[derive(Clone, Copy)]
pub(crate) struct Doubled {
    pub half_cols: i32,
    pub row: i32,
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
