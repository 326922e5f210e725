//! Xconq's coordinates: `y` counts rows from the south, and the `x` axis slants, so that north-east is one more `y`.

use std::io::{self, Write};

use crate::hex::{Cell, Map, Shape};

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
        let (height, middle) = (map.height(), (map.height() - 1) / 2);
        let margin = if map.shape() == Shape::Rectangle { height / 4 + 1 } else { 0 };
        Self { map, width: map.width() + 2 * margin, height, offset: (middle & 1) - height / 2 - 2 * margin }
    }

    pub fn position(self, cell: Cell) -> (i32, i32) {
        let y = self.height - 1 - cell.row;
        (((cell.half_cols() - y - self.offset) / 2).rem_euclid(self.width), y)
    }

    fn cell(self, x: i32, row: i32) -> Option<Cell> {
        let col = (2 * x + (self.height - 1 - row) + self.offset) >> 1;
        Some(Cell::new(if self.map.wraps() { col.rem_euclid(self.width) } else { col }, row))
            .filter(|&cell| self.map.contains(cell))
    }

    /// A string for each row, of runs such as `12*3,`.
    pub fn write_layer(
        self,
        out: &mut impl Write,
        heading: &str,
        outside: i32,
        value: impl Fn(Cell) -> i32,
    ) -> io::Result<()> {
        writeln!(out, "(area ({heading}")?;
        for row in 0..self.height {
            let values: Vec<i32> = (0..self.width).map(|x| self.cell(x, row).map_or(outside, &value)).collect();
            let run =
                |run: &[i32]| if run.len() > 1 { format!("{}*{},", run.len(), run[0]) } else { format!("{},", run[0]) };
            writeln!(out, "  \"{}\"", values.chunk_by(|a, b| a == b).map(run).collect::<String>())?;
        }
        writeln!(out, "))")
    }
}
