//! Points that are scattered evenly over the world (a jittered grid), and a quick way to find those near a place.

use std::ops::Range;

use super::Plane;
use crate::random::{Dice, Stream};

/// In square cell widths. It limits how many centres a small world has.
const SMALLEST_SLOT: f64 = 9.0;
/// A centre lies in the middle of its slot: it keeps this share clear on each side, and falls in the rest.
const SLOT_MARGIN: f64 = 0.15;
const SLOT_JITTER: f64 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Center {
    pub number: usize,
    /// On a cylinder, it may be some laps east or west.
    pub at: [f64; 2],
}

pub(super) struct Centers {
    plane: Plane,
    /// Each lies somewhere in its own slot of a row.
    points: Vec<[f64; 2]>,
    /// The positions in `points` of each row's.
    rows: Vec<Range<usize>>,
}

impl Centers {
    /// How many a world gets for the number `wanted`: more if it is larger than its scale, and fewer if it is tiny.
    pub fn fitting(plane: Plane, wanted: i32) -> f64 {
        let most = plane.width * plane.height / SMALLEST_SLOT + 1.0;
        (f64::from(wanted) * plane.repeats()).round().clamp(1.0, most)
    }

    pub fn new(plane: Plane, count: usize, stream: Stream) -> Self {
        let row_count = ((count as f64 * plane.height / plane.width).sqrt().round() as usize).clamp(1, count);
        let mut dice = stream.dice();
        let mut points = Vec::new();
        let mut rows = Vec::new();
        for row in 0..row_count {
            let positions = count * row / row_count..count * (row + 1) / row_count;
            for slot in 0..positions.len() {
                let x = jittered(slot, positions.len(), &mut dice) * plane.width;
                let y = jittered(row, row_count, &mut dice) * plane.height;
                points.push([x, y]);
            }
            rows.push(positions);
        }
        Self { plane, points, rows }
    }

    /// Calls `visit` with each of `places` and the centres near it.
    ///
    /// On a narrow cylinder the same centre may come up twice: once to the east, and once to the west.
    #[inline]
    pub fn for_each_place(&self, places: &[[f64; 2]], mut visit: impl FnMut([f64; 2], &[Center])) {
        // Places that lie close together mostly have the same centres.
        let mut near = Vec::new();
        let mut last_slots = None;
        for &place in places {
            let slots = self.slots_of(place);
            if last_slots != Some(slots) {
                near = self.near(place);
                last_slots = Some(slots);
            }
            visit(place, &near);
        }
    }

    /// The row that holds a place, and its slot in a row with the fewest centres and in one with one more.
    #[inline]
    fn slots_of(&self, place: [f64; 2]) -> [i32; 3] {
        let [across, down] = self.shares(place);
        let fewest = self.rows[0].len();
        [slot_at(down, self.rows.len()), slot_at(across, fewest), slot_at(across, fewest + 1)]
    }

    /// How far across and down the world a place lies, from 0 to 1. On a cylinder it may be more laps round.
    #[inline]
    fn shares(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let plane = self.plane;
        let across = if plane.map.wraps() { x / plane.width } else { (x / plane.width).clamp(0.0, 1.0) };
        [across, (y / plane.height).clamp(0.0, 1.0)]
    }

    fn near(&self, place: [f64; 2]) -> Vec<Center> {
        let [across, down] = self.shares(place);
        let mut near = Vec::new();
        for row in slots_near(down, self.rows.len()) {
            let Some(positions) = self.rows.get(row as usize) else { continue };
            let slots = positions.len() as i32;
            for slot in slots_near(across, positions.len()) {
                let laps = slot.div_euclid(slots);
                if laps == 0 || self.plane.map.wraps() {
                    let number = positions.start + slot.rem_euclid(slots) as usize;
                    let [x, y] = self.points[number];
                    near.push(Center { number, at: [x + f64::from(laps) * self.plane.width, y] });
                }
            }
        }
        near
    }
}

/// A random position in one of `slots` equal parts of 0 to 1.
fn jittered(slot: usize, slots: usize, dice: &mut Dice) -> f64 {
    (slot as f64 + SLOT_MARGIN + SLOT_JITTER * dice.percent().share()) / slots as f64
}

/// The slot that holds a position from 0 to 1.
/// Rounding down by hand spares a call on processors that have no such instruction.
#[inline]
fn slot_at(position: f64, slots: usize) -> i32 {
    let exact = position * slots as f64;
    let truncated = exact as i32;
    if exact < f64::from(truncated) { truncated - 1 } else { truncated }
}

/// That slot, and the two on each side of it, which may not exist.
fn slots_near(position: f64, slots: usize) -> Range<i32> {
    let own = slot_at(position, slots);
    own - 2..own + 3
}
