use std::ops::{Index, IndexMut};

use super::{Cell, Direction, Directions, Map};
use crate::parallel;

/// The cells across a tile. A few numbers for each of its cells fit in the processor's fastest cache.
const TILE: i32 = 32;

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
        let mut grid = Self::from_values(map, parallel::repeated(T::default(), map.area()));
        grid.update_rows(fill);
        grid
    }

    /// Calls `update` on each row, in parallel when that pays.
    pub fn update_rows(&mut self, update: impl Fn(i32, &mut [T]) + Sync)
    where
        T: Send,
    {
        parallel::for_each_row(&mut self.values, self.width, update);
    }

    /// Calls `update` with the cells of each small square, and rows that hold them, in parallel when that pays.
    pub fn update_tiles(&mut self, map: Map, update: impl Fn(&[Cell], &mut Band<'_, T>) + Sync)
    where
        T: Send,
    {
        parallel::map_each(map.area(), self.bands(TILE).collect(), |mut band| {
            let mut cells = Vec::new();
            for west in (0..map.width()).step_by(TILE as usize) {
                cells.clear();
                for row in band.top..band.top + TILE {
                    let span = map.span(row);
                    cells.extend((span.start.max(west)..span.end.min(west + TILE)).map(|col| Cell::new(col, row)));
                }
                if !cells.is_empty() {
                    update(&cells, &mut band);
                }
            }
        });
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

    /// A row with one more value at each end: what is there on a cylinder, or else `beyond`.
    pub fn padded_row(&self, map: Map, row: i32, beyond: T) -> Vec<T>
    where
        T: Copy,
    {
        self.row_with_margins(map, row, 1, beyond)
    }

    /// The same, with `margin` more at each end.
    pub fn row_with_margins(&self, map: Map, row: i32, margin: usize, beyond: T) -> Vec<T>
    where
        T: Copy,
    {
        if !(0..map.height()).contains(&row) {
            return vec![beyond; self.width + 2 * margin];
        }
        let mut padded = Vec::with_capacity(self.width + 2 * margin);
        padded.resize(margin, beyond);
        padded.extend_from_slice(self.row(row));
        padded.resize(self.width + 2 * margin, beyond);
        if map.wraps() {
            for step in 0..margin {
                padded[margin + self.width + step] = padded[margin + step];
                padded[margin - 1 - step] = padded[margin + self.width - 1 - step];
            }
        }
        padded
    }

    /// The grid in parts of so many rows, which threads can change side by side.
    pub fn bands(&mut self, rows: i32) -> impl Iterator<Item = Band<'_, T>> {
        let width = self.width;
        self.values.chunks_mut(rows as usize * width).zip(0..).map(move |(values, band)| Band {
            width,
            top: band * rows,
            values,
        })
    }

    /// A grid in which each cell has the value of the one that `sources` names for it.
    pub fn copied_from(&self, map: Map, sources: &Grid<Cell>) -> Self
    where
        T: Copy,
    {
        Self::from_values(map, sources.values.iter().map(|&source| self[source]).collect())
    }

    /// Every value, row after row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// The value of a cell that may lie outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        let is_within_the_row = (cell.col as usize) < self.width && cell.row >= 0;
        if is_within_the_row { self.values.get(self.position(cell)) } else { None }
    }

    /// The sides of `cell` across which the value passes `test`.
    ///
    /// A flood cannot predict which neighbours it will enter, so it is much quicker to ask this than to branch on each.
    #[inline(always)]
    pub fn sides_where(&self, map: Map, cell: Cell, test: impl Fn(&T) -> bool) -> Directions {
        if !map.is_interior(cell) {
            return Directions::from_fn(|side| map.neighbor(cell, side).is_some_and(|next| test(&self[next])));
        }
        self.inner_sides_where(map, cell, test)
    }

    /// The same, for a cell that is known to be in the interior.
    #[inline(always)]
    pub fn inner_sides_where(&self, map: Map, cell: Cell, test: impl Fn(&T) -> bool) -> Directions {
        let around = map.positions_around(cell);
        Directions::from_fn(|side| test(&self.values[around[side as usize]]))
    }

    #[inline]
    fn position(&self, cell: Cell) -> usize {
        assert!((cell.col as usize) < self.width, "the cell is outside the grid");
        cell.row as usize * self.width + cell.col as usize
    }
}

impl Grid<Directions> {
    /// Marks one hex side in both of the cells that share it.
    #[inline(always)]
    pub fn join(&mut self, map: Map, cell: Cell, direction: Direction) {
        self[cell].insert(direction);
        self[map.step(cell, direction)].insert(direction.opposite());
    }

    /// Marks every side that `other` has marked.
    pub fn join_all(&mut self, map: Map, other: &Self) {
        for (cell, side) in other.marked_sides() {
            self.join(map, cell, side);
        }
    }

    /// Flood fills each network of marked sides, and tells `visit` its number and each of its cells.
    /// Returns how many there are.
    pub fn visit_networks(&self, map: Map, mut visit: impl FnMut(usize, Cell)) -> usize {
        let mut unseen = self.clone();
        let mut count = 0;
        for (start, _) in self.marked_sides() {
            if unseen[start].is_empty() {
                continue;
            }
            let mut open = vec![start];
            while let Some(cell) = open.pop() {
                let sides = std::mem::take(&mut unseen[cell]);
                if !sides.is_empty() {
                    visit(count, cell);
                }
                open.extend(sides.iter().filter_map(|side| map.neighbor(cell, side)));
            }
            count += 1;
        }
        count
    }

    /// Undoes [`join`](Self::join).
    pub fn part(&mut self, map: Map, cell: Cell, direction: Direction) {
        self[cell].remove(direction);
        self[map.step(cell, direction)].remove(direction.opposite());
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

/// Some whole rows of a grid.
pub(crate) struct Band<'g, T> {
    width: usize,
    top: i32,
    values: &'g mut [T],
}

impl<T> Band<'_, T> {
    #[inline]
    fn position(&self, cell: Cell) -> usize {
        (cell.row - self.top) as usize * self.width + cell.col as usize
    }
}

impl<T> Index<Cell> for Band<'_, T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.position(cell)]
    }
}

impl<T> IndexMut<Cell> for Band<'_, T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.position(cell)]
    }
}
