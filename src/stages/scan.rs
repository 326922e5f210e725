//! The order in which cells get their turn, where being first is an advantage.

use crate::hex::Cell;
use crate::preset::schema::Scan;
use crate::random::Stream;

impl Scan {
    /// Puts `items`, which come in reading order, into the order of their turns.
    ///
    /// A cell's turn hangs on the cell alone, so that one item more or less leaves the order of the others as it was.
    pub(super) fn arrange<T>(self, items: &mut [T], stream: Stream, cell_of: impl Fn(&T) -> Cell) {
        if self == Self::Random {
            items.sort_by_cached_key(|item| self.turn_of(cell_of(item), stream));
        }
    }

    /// The positions in `items`, in the order of their turns.
    pub(super) fn order_of<T>(self, items: &[T], stream: Stream, cell_of: impl Fn(&T) -> Cell) -> Vec<usize> {
        let mut positions: Vec<usize> = (0..items.len()).collect();
        self.arrange(&mut positions, stream, |&position| cell_of(&items[position]));
        positions
    }

    /// A number to sort by. In rows it is the same for all, which leaves a stable sort in reading order.
    pub(super) fn turn_of(self, cell: Cell, stream: Stream) -> u64 {
        match self {
            Self::Rows => 0,
            Self::Random => stream.at(cell.col, cell.row),
        }
    }
}
