use std::ops::{Index, IndexMut};

use rayon::prelude::*;

use super::{Cell, Direction, Directions, Map};

/// Fewer cells than this are not worth handing to another thread.
pub(super) const CELLS_PER_TASK: usize = 16_384;

/// One value per cell of a map's bounding rectangle, row after row.
///
/// Cells outside a hexagon hold filler: ask [`Map::contains`] which cells are real.
/// Indexing by a cell outside the rectangle panics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    width: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(map: Map, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_values(map, vec![value; map.area()])
    }

    pub fn from_values(map: Map, values: Vec<T>) -> Self {
        assert_eq!(values.len(), map.area(), "a grid has one value per cell");
        Self { width: map.width() as usize, values }
    }

    /// A grid whose rows are written by `fill`, in parallel when that pays.
    pub fn from_rows(map: Map, fill: impl Fn(i32, &mut [T]) + Sync) -> Self
    where
        T: Clone + Default + Send,
    {
        let mut grid = Self::filled(map, T::default());
        grid.update_rows(fill);
        grid
    }

    /// Calls `update` on each row, in parallel when that pays.
    pub fn update_rows(&mut self, update: impl Fn(i32, &mut [T]) + Sync)
    where
        T: Send,
    {
        let update = |(row, values): (usize, &mut [T])| update(row as i32, values);
        if self.values.len() < 2 * CELLS_PER_TASK {
            self.values.chunks_mut(self.width).enumerate().for_each(update);
        } else {
            let rows_per_task = CELLS_PER_TASK.div_ceil(self.width);
            let rows = self.values.par_chunks_mut(self.width).enumerate();
            rows.with_min_len(rows_per_task).for_each(update);
        }
    }

    /// The values of one row, from the west.
    #[inline]
    pub fn row(&self, row: i32) -> &[T] {
        &self.values[row as usize * self.width..][..self.width]
    }

    #[inline]
    pub fn row_mut(&mut self, row: i32) -> &mut [T] {
        &mut self.values[row as usize * self.width..][..self.width]
    }

    /// Every value, row after row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    #[inline]
    fn position(&self, cell: Cell) -> usize {
        assert!((cell.col as usize) < self.width, "the cell is outside the grid");
        cell.row as usize * self.width + cell.col as usize
    }
}

impl Grid<Directions> {
    /// Marks one hex side in both of the cells that share it.
    #[inline]
    pub fn join(&mut self, map: Map, cell: Cell, direction: Direction) {
        self[cell].insert(direction);
        self[map.step(cell, direction)].insert(direction.opposite());
    }

    /// Each marked side, once.
    pub fn marked_sides(&self) -> impl Iterator<Item = (Cell, Direction)> + '_ {
        let marked = self.values.iter().enumerate().filter(|(_, sides)| !sides.is_empty());
        marked.flat_map(|(position, &sides)| {
            let cell = Cell::new((position % self.width) as i32, (position / self.width) as i32);
            let eastward = Direction::EASTWARD.into_iter();
            eastward.filter(move |&side| sides.contains(side)).map(move |side| (cell, side))
        })
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.position(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let position = self.position(cell);
        &mut self.values[position]
    }
}
