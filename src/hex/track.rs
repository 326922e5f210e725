//! Steps from cell to cell with one addition, for floods.

use super::{Cell, Direction, Map};

/// A runner's low bits: three for its heading, and above them one for whether its row is odd.
const STATE_BITS: u32 = 4;
const ODD_ROW: u32 = 1 << 3;

/// The [position](Map::position) of a cell, and the heading of the step into it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Runner(u32);

impl Runner {
    #[inline]
    pub fn position(self) -> usize {
        (self.0 >> STATE_BITS) as usize
    }

    #[inline]
    pub fn heading(self) -> Direction {
        Direction::ALL[(self.0 % ODD_ROW) as usize]
    }

    /// On the same cell, with another heading.
    #[inline]
    pub fn facing(self, heading: Direction) -> Self {
        Self(self.0 / ODD_ROW * ODD_ROW + heading as u32)
    }

    /// 1 in an odd row, and 0 in an even one.
    #[inline]
    pub fn parity(self) -> usize {
        usize::from(self.0 & ODD_ROW != 0)
    }

    #[inline]
    fn state(self) -> usize {
        self.0 as usize % (1 << STATE_BITS)
    }
}

pub(crate) struct Track {
    map: Map,
    /// For each state, what each of the three steps ahead adds to a runner, away from a cylinder's seam.
    strides: [[u32; 3]; 1 << STATE_BITS],
}

impl Track {
    pub fn new(map: Map) -> Self {
        let mut track = Self { map, strides: Default::default() };
        for cell in [Cell::new(1, 1), Cell::new(1, 2)] {
            for heading in Direction::ALL {
                let from = track.runner(cell, heading);
                let stride = |side| track.runner(cell.step(side), side).0.wrapping_sub(from.0);
                track.strides[from.state()] = heading.fan().map(stride);
            }
        }
        track
    }

    pub fn runner(&self, cell: Cell, heading: Direction) -> Runner {
        let parity = if cell.row & 1 == 1 { ODD_ROW } else { 0 };
        Runner((self.map.position(cell) as u32) << STATE_BITS | parity | heading as u32)
    }

    /// Where a runner in the interior gets to by a step ahead.
    #[inline(always)]
    pub fn step(&self, runner: Runner) -> Runner {
        if self.is_at_the_seam(runner) {
            return self.step_at_the_seam(runner);
        }
        Runner(runner.0.wrapping_add(self.strides[runner.state()][1]))
    }

    /// Where it gets to by a step ahead, or half left, or half right.
    #[inline(always)]
    pub fn ahead_of(&self, runner: Runner) -> [Runner; 3] {
        if self.is_at_the_seam(runner) {
            return runner.heading().fan().map(|side| self.step_at_the_seam(runner.facing(side)));
        }
        let [left, ahead, right] = self.strides[runner.state()];
        let after = |stride| Runner(runner.0.wrapping_add(stride));
        [after(left), after(ahead), after(right)]
    }

    #[inline(always)]
    pub fn is_at_the_seam(&self, runner: Runner) -> bool {
        self.map.wraps() && [0, self.map.width() - 1].contains(&self.cell_of(runner).col)
    }

    #[inline(always)]
    pub fn cell_of(&self, runner: Runner) -> Cell {
        self.map.cell_from_position(runner.position() as u32)
    }

    #[cold]
    fn step_at_the_seam(&self, runner: Runner) -> Runner {
        self.runner(self.map.step(self.cell_of(runner), runner.heading()), runner.heading())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Shape;

    #[test]
    fn a_runner_steps_as_a_cell_does() {
        for shape in [Shape::Hexagon, Shape::Rectangle, Shape::Cylinder] {
            let map = Map::new(7, 6, shape);
            let track = Track::new(map);
            for (cell, heading) in map.interior().flat_map(|cell| Direction::ALL.map(|heading| (cell, heading))) {
                let expected = heading.fan().map(|side| track.runner(map.step(cell, side), side));
                assert_eq!(track.ahead_of(track.runner(cell, heading)), expected, "{map} {cell}");
                assert_eq!(track.step(track.runner(cell, heading)), expected[1], "{map} {cell}");
            }
        }
    }
}
