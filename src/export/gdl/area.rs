//! Xconq's coordinates: `y` counts rows from the south, and the `x` axis slants, so that north-east is one more `y`.

use std::io::{self, Write};

use crate::hex::{Cell, Map, Shape};

/// With one more run, this is still under Xconq's 1000 characters.
const LONGEST_PIECE: usize = 960;

#[derive(Clone, Copy)]
pub(super) struct Area {
    map: Map,
    pub width: i32,
    pub height: i32,
    /// The half columns of the cell at `x` and `y`, less `2x + y`.
    offset: i32,
}

impl Area {
    /// A rectangle is set inside a hexagon that is wide enough to hold its corners.
    pub fn of(map: Map) -> Self {
        let height = map.height();
        let middle = (map.height() - 1) / 2;
        let margin = if map.shape() == Shape::Rectangle { height / 4 + 1 } else { 0 };
        Self { map, width: map.width() + 2 * margin, height, offset: (middle & 1) - height / 2 - 2 * margin }
    }

    pub fn position(self, cell: Cell) -> (i32, i32) {
        let y = self.height - 1 - cell.row;
        (((cell.half_cols() - y - self.offset) / 2).rem_euclid(self.width), y)
    }

    fn cell(self, x: i32, row: i32) -> Option<Cell> {
        let col = (2 * x + (self.height - 1 - row) + self.offset) >> 1;
        let col = if self.map.wraps() { col.rem_euclid(self.width) } else { col };
        let cell = Cell::new(col, row);
        self.map.contains(cell).then_some(cell)
    }

    /// A string for each row, of runs such as `12*3,`. `first_heading` and then `heading` start each form.
    ///
    /// Xconq cuts long strings, and leaves alone what a short one does not reach. So a long row is written in passes,
    /// from its end to its start.
    pub fn write_layer(
        self,
        out: &mut impl Write,
        [first_heading, heading]: [&str; 2],
        outside: i32,
        value: impl Fn(Cell) -> i32,
    ) -> io::Result<()> {
        let mut rows = Vec::new();
        for row in 0..self.height {
            let values: Vec<i32> = (0..self.width).map(|x| self.cell(x, row).map_or(outside, &value)).collect();
            rows.push(pieces_of(&values));
        }
        let passes = rows.iter().map(Vec::len).max().unwrap_or(0);
        for pass in (0..passes).rev() {
            writeln!(out, "(area ({}", if pass + 1 == passes { first_heading } else { heading })?;
            for pieces in &rows {
                writeln!(out, "  \"{}\"", pieces.get(pass).map_or("", String::as_str))?;
            }
            writeln!(out, "))")?;
        }
        Ok(())
    }
}

/// A row in run-length encoding. Each piece but the first starts with a run of zeros over the pieces before it.
fn pieces_of(values: &[i32]) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut piece = String::new();
    let mut x = 0;
    for run in values.chunk_by(|a, b| a == b) {
        if piece.len() > LONGEST_PIECE {
            pieces.push(std::mem::replace(&mut piece, format!("{x}*0,")));
        }
        piece += &if run.len() > 1 { format!("{}*{},", run.len(), run[0]) } else { format!("{},", run[0]) };
        x += run.len();
    }
    pieces.push(piece);
    pieces
}
