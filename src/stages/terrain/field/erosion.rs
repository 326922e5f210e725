//! Erosion by stream power, after Cordonnier and others (2016): running water cuts the ground in proportion to its
//! slope and to the square root of the area that it drains.
//!
//! Each pass finds where the water goes by a priority-flood, and then lowers each cell toward the one that it drains to
//! by the implicit scheme of Braun and Willett (2013), which is stable however long the step. Both take linear time.

use super::Plane;
use crate::hex::{BucketQueue, Cell, Grid, Map, Regions};
use crate::preset::schema::{Decimal, ErosionSettings};

/// The flood tells so many heights apart.
const FLOOD_LEVELS: u32 = (1 << 13) - 1;
/// At full strength, in all the passes together: how much harder a cell is pulled toward the next than it is held.
const FULL_POWER: f64 = 2.0;
/// A bank wears as if it drained this share of its river's area, so that great rivers have wide valleys.
const BANK_SHARE: f64 = 0.12;
/// The share of a hollow's depth that silt fills in each pass.
const SILTING: f64 = 0.7;
/// The gentlest river climbs to the median height of the land in this percentage of the world's width. Without such a
/// slope, great rivers would cut down to the sea and be drowned along their whole length.
const GRADED_LENGTH: f64 = 35.0;
/// Enclosed water is a lake, whose outlet is cut like any valley, unless it is as large as a square of this width.
const SMALLEST_SEA: f64 = 10.0;

/// A cell that water runs over, and the one that it runs to. Both are positions in a grid.
struct Runoff {
    from: u32,
    to: u32,
}

/// Wears down `heights`, of which the lowest `sea_share` will be under water.
pub(super) fn erode(plane: Plane, heights: Grid<i32>, sea_share: f64, settings: &ErosionSettings) -> Grid<i32> {
    let map = plane.map;
    // Rivers cut down to a sea that stands lower than it will, as in an ice age. Their drowned valleys become inlets.
    let base_level = height_at_share(map, &heights, sea_share * (1.0 - settings.inlets.share()));
    let median_land = height_at_share(map, &heights, (1.0 + sea_share) / 2.0);
    let graded_length = plane.length(Decimal(GRADED_LENGTH)).max(1.0);
    let least_fall = (f64::from(median_land - base_level) / graded_length) as i32;
    let power = FULL_POWER * settings.strength.share() / f64::from(settings.passes.0);
    let mut flood = Flood::new(plane, &heights, base_level);
    let mut heights = heights.values().to_vec();
    let mut areas = vec![1_u32; heights.len()];
    // The lowest that a river can lie at each cell. It is kept apart from the heights, which dip under lakes.
    let mut grades = vec![base_level; heights.len()];
    for _ in 0..settings.passes.0 {
        let runoffs = flood.drain(&heights);
        areas.fill(1);
        for &Runoff { from, to } in runoffs.iter().rev() {
            areas[to as usize] += areas[from as usize];
        }
        for runoff in &runoffs {
            let from = runoff.from as usize;
            let to = runoff.to as usize;
            grades[from] = (grades[to] + least_fall).min(median_land);
            // Water cuts no lower than the grade here, nor than the next cell plus the rise of the grade from there.
            let floor = grades[from].max(heights[to] + grades[from] - grades[to]);
            let fall = f64::from(heights[from] - floor);
            if fall > 0.0 {
                let area = f64::from(areas[from]).max(BANK_SHARE * f64::from(areas[to]));
                let pull = power * area.sqrt();
                heights[from] -= (fall * pull / (1.0 + pull)) as i32;
            } else {
                heights[from] -= (fall * SILTING) as i32;
            }
        }
    }
    Grid::from_values(map, heights)
}

/// The height that a `share` of the cells lie below.
fn height_at_share(map: Map, heights: &Grid<i32>, share: f64) -> i32 {
    let mut values: Vec<i32> = map.cells().map(|cell| heights[cell]).collect();
    let rank = ((values.len() as f64 * share) as usize).min(values.len() - 1);
    *values.select_nth_unstable(rank).1
}

/// A priority-flood of all that is not sea, which is all that erodes.
struct Flood {
    map: Map,
    is_inland: Grid<bool>,
    /// The cells of the sea and the rim that lie beside it.
    outlets: Vec<Cell>,
    base_level: i32,
    /// The difference in height between two levels of the flood is 2 to the power of this.
    shift: u32,
    shore: BucketQueue<Cell>,
}

impl Flood {
    fn new(plane: Plane, heights: &Grid<i32>, base_level: i32) -> Self {
        let map = plane.map;
        let mut is_inland = Grid::filled(map, false);
        for cell in map.interior() {
            is_inland[cell] = true;
        }
        let sea_width = plane.length(Decimal(SMALLEST_SEA));
        let waters = Regions::find(map, heights, |height| height <= base_level);
        for run in waters.runs() {
            let water = waters.regions()[run.region];
            if water.reaches_edge || f64::from(water.size) >= sea_width * sea_width {
                for cell in run.cells() {
                    is_inland[cell] = false;
                }
            }
        }
        let mut is_outlet = Grid::filled(map, false);
        for cell in map.interior().filter(|&cell| is_inland[cell]) {
            for next in map.around(cell) {
                is_outlet[next] = !is_inland[next];
            }
        }
        let outlets = map.cells().filter(|&cell| is_outlet[cell]).collect();
        let summit = map.cells().map(|cell| heights[cell]).fold(base_level, i32::max);
        let relief = summit.abs_diff(base_level);
        let mut shift = 0;
        while (relief >> shift) > FLOOD_LEVELS {
            shift += 1;
        }
        Self { map, is_inland, outlets, base_level, shift, shore: BucketQueue::new(FLOOD_LEVELS) }
    }

    /// Where each inland cell drains to, with every cell listed after the one below it.
    /// A hollow spills over its lowest pass.
    fn drain(&mut self, heights: &[i32]) -> Vec<Runoff> {
        let map = self.map;
        let level_of = |cell: Cell| {
            let above_the_sea = (heights[map.position(cell)] - self.base_level).max(0) as u32;
            (above_the_sea >> self.shift).min(FLOOD_LEVELS)
        };
        let mut is_dry = self.is_inland.clone();
        let mut runoffs = Vec::new();
        for &outlet in &self.outlets {
            self.shore.push(level_of(outlet), outlet);
        }
        while let Some((_, cell)) = self.shore.pop() {
            for side in is_dry.sides_where(map, cell, |&is_dry| is_dry).iter() {
                let above = map.step(cell, side);
                is_dry[above] = false;
                runoffs.push(Runoff { from: map.position(above) as u32, to: map.position(cell) as u32 });
                self.shore.push(level_of(above), above);
            }
        }
        runoffs
    }
}
