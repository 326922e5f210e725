//! Cuts the land down wherever a river would climb.
//!
//! Each step of a river leaves one cell behind and meets one new cell, and both its ends touch the same two banks.
//! So if the cell ahead is no higher than the cell behind, neither the lowest of a point's cells rises nor their mean.
//!
//! A cut may call for others downstream. They are made lowest first, as in Dijkstra's algorithm, so each is made once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::lakes::Lakes;
use crate::hex::{Cell, Grid, Map, Point, Spot, with_image};
use crate::parallel;
use crate::world::{Change, Land, River};

const RIVERS_PER_TASK: usize = 4096;

/// `elevation`, with level lakes and with no river that climbs.
pub(super) fn cut<'w>(
    land: Land<'w>,
    changes: &[Change],
    rivers: &[River],
    mut lakes: Lakes<'w>,
    mut elevation: Grid<i16>,
) -> Grid<i16> {
    lakes.level_all(&mut elevation);
    let map = land.map;
    let (exits, climbs) = parallel::join(
        map.area(),
        || exits_of(map, rivers),
        || {
            let tasks = rivers.chunks(RIVERS_PER_TASK).collect();
            parallel::map_each(map.area(), tasks, |rivers| climbs_of(map, rivers, &lakes, &elevation))
        },
    );
    let pending = climbs.into_iter().flatten().map(|cell| Reverse((elevation[cell], cell))).collect();
    let altered = changes.iter().map(|change| change.at).collect();
    Valleys { land, lakes, elevation, exits, altered, pending }.finish()
}

/// The way that a river leaves each point.
fn exits_of(map: Map, rivers: &[River]) -> Grid<[Option<u8>; 2]> {
    let mut exits = Grid::filled(map, [None; 2]);
    for river in rivers {
        for step in river.path.windows(2) {
            let [from, to] = [step[0], step[1]];
            exits[from.cell][from.slot()] = Some(from.exit_toward(map, to));
        }
    }
    exits
}

/// The cell behind each step that climbs, or that leaves a lake.
fn climbs_of(map: Map, rivers: &[River], lakes: &Lakes<'_>, elevation: &Grid<i16>) -> Vec<Cell> {
    let mut cells = Vec::new();
    for river in rivers {
        for step in river.path.windows(2) {
            let [from, to] = [step[0], step[1]];
            let exit = from.exit_toward(map, to);
            let behind = from.cell_behind(map, exit);
            let ahead = to.cell_behind(map, from.way_back(exit));
            if elevation[ahead] > elevation[behind] || lakes.covers(behind) {
                cells.push(behind);
            }
        }
    }
    cells
}

/// The cells round one step of a river.
struct StepCells {
    behind: Cell,
    ahead: Cell,
    /// A river through centres has no banks, so both are the cell ahead.
    banks: [Cell; 2],
}

impl StepCells {
    fn new(map: Map, from: Point, exit: u8) -> Self {
        let ahead = from.through(map, exit).cell_behind(map, from.way_back(exit));
        let (bank, side) = from.side(map, exit);
        let banks = if from.spot == Spot::Center { [ahead; 2] } else { [bank, map.step(bank, side)] };
        Self { behind: from.cell_behind(map, exit), ahead, banks }
    }
}

struct Valleys<'w> {
    land: Land<'w>,
    lakes: Lakes<'w>,
    elevation: Grid<i16>,
    /// The way that a river leaves each point, by [`Point::slot`].
    exits: Grid<[Option<u8>; 2]>,
    /// The cells that a country or an edit has given their terrain.
    altered: FxHashSet<Cell>,
    /// Cells that may now be lower than what lies downstream, with their heights.
    pending: BinaryHeap<Reverse<(i16, Cell)>>,
}

impl Valleys<'_> {
    fn finish(mut self) -> Grid<i16> {
        while let Some(Reverse((height, cell))) = self.pending.pop() {
            if height > self.elevation[cell] {
                continue;
            }
            for sunk in self.lakes.drain_over(cell, &mut self.elevation) {
                self.pending.push(Reverse((self.elevation[sunk], sunk)));
            }
            self.cut_downstream_of(cell);
        }
        self.elevation
    }

    fn cut_downstream_of(&mut self, cell: Cell) {
        let map = self.land.map;
        for point in self.land.rules.rivers.course.points_of(map, cell).filter(|point| map.contains(point.cell)) {
            if let Some(exit) = self.exits[point.cell][point.slot()] {
                let step = StepCells::new(map, point, exit);
                if step.behind == cell {
                    self.keep_from_climbing(&step);
                }
            }
        }
    }

    fn keep_from_climbing(&mut self, &StepCells { behind, ahead, banks: [left, right] }: &StepCells) {
        let height = self.elevation[behind];
        let lower_bank = if self.elevation[left] <= self.elevation[right] { left } else { right };
        if self.lakes.covers(behind) {
            // This is the lake's outlet.
            self.lower(lower_bank, height);
        }
        if self.elevation[ahead] <= height {
            return;
        }
        // A low bank is enough to let the water by. A lake follows its shore down, and a painted mountain stays one.
        let is_spared = self.must_stay_above(ahead, height) && self.elevation[lower_bank] <= self.elevation[ahead];
        if self.lakes.covers(ahead) || is_spared {
            self.lower(lower_bank, height);
        } else {
            self.lower(ahead, height);
        }
    }

    /// Whether `cell` was given a terrain whose range of elevation lies above `height`.
    fn must_stay_above(&self, cell: Cell, height: i16) -> bool {
        self.land.terrain_at(cell).nearest_elevation(height) > height && self.altered.contains(&cell)
    }

    fn lower(&mut self, cell: Cell, height: i16) {
        for cell in with_image(self.land.rules.symmetry, cell) {
            if self.elevation[cell] > height {
                self.elevation[cell] = height;
                self.pending.push(Reverse((height, cell)));
            }
        }
    }
}
