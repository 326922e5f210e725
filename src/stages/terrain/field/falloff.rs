//! Broad shapes that put the land where it should be: one island, several continents, or a sea in the middle.

use std::ops::Range;

use super::fractal::Warp;
use super::{Plane, Source};
use crate::hex::{Cell, Shape};
use crate::preset::schema::{FalloffSettings, FalloffShape};
use crate::random::{Dice, Stream};

// These lengths are shares of the width of one landmass, with the sea round it.
/// The swirls that bend a shape.
const SWIRL_WIDTH: f64 = 0.7;
/// The land sinks within this of the rim.
const ISLAND_MARGIN: f64 = 0.15;
const CONTINENT_MARGIN: f64 = 0.25;
/// A continent rises for this far from the border of its plate.
const CONTINENT_SLOPE: f64 = 0.3;

const SWIRL_OCTAVES: u32 = 3;
/// In square cell widths. It limits how many continents a small world has.
const SMALLEST_PLATE: f64 = 9.0;
/// How far the ground rises from the open sea to the heart of a landmass.
const RISE: f64 = 3.0;
/// These two put the mean near 0: the middle of an island, and the border between two plates.
const ISLAND_TOP: f64 = 1.7;
const PLATE_BORDER: f64 = -2.0;
/// The sea round an island is level beyond this squared radius, where the rim is at 1.
const ISLAND_FOOT: f64 = 1.3;
/// How far the ground has sunk at the rim itself.
const RIM_DEPTH: f64 = 4.0;
/// A plate's centre lies in the middle of its slot: it keeps this share clear on each side, and falls in the rest.
const SLOT_MARGIN: f64 = 0.15;
const SLOT_JITTER: f64 = 0.7;
/// A hexagon's sides lean by 30 degrees.
const COS_30: f64 = 0.866;
const SIN_30: f64 = 0.5;

pub(super) fn falloff(plane: Plane, settings: &FalloffSettings, stream: Stream) -> Source<'static> {
    let area = plane.width * plane.height;
    let count = if settings.shape == FalloffShape::Continents {
        (f64::from(settings.count.0) * plane.repeats()).round().clamp(1.0, area / SMALLEST_PLATE + 1.0)
    } else {
        1.0
    };
    let size = (area / count).sqrt();
    let swirl = SWIRL_WIDTH * size;
    let warp = Warp::new(plane, swirl, swirl * settings.warp.share(), SWIRL_OCTAVES, stream.named("warp"));
    match settings.shape {
        FalloffShape::Island => Box::new(move |cell| island(plane, &warp, size, cell)),
        FalloffShape::InlandSea => Box::new(move |cell| -island(plane, &warp, size, cell)),
        FalloffShape::Continents => {
            let plates = Plates::new(plane, count as usize, stream);
            Box::new(move |cell| {
                let inland = (plates.distance_from_border(warp.position(cell)) / (CONTINENT_SLOPE * size)).min(1.0);
                // Level on top, so that other sources and not the distance from the sea decide where mountains stand.
                let plateau = RISE * inland * (2.0 - inland) + PLATE_BORDER;
                plateau + drop_near_rim(plane, plane.position(cell), CONTINENT_MARGIN * size)
            })
        }
    }
}

fn island(plane: Plane, warp: &Warp, size: f64, cell: Cell) -> f64 {
    dome(plane, warp.position(cell)) + drop_near_rim(plane, plane.position(cell), ISLAND_MARGIN * size)
}

/// Highest in the middle of the world.
fn dome(plane: Plane, [x, y]: [f64; 2]) -> f64 {
    let x = if plane.map.wraps() { x.rem_euclid(plane.width) } else { x };
    // Smoothstep makes it level over a cylinder's seam.
    let across = smoothstep((2.0 * x / plane.width - 1.0).abs().min(1.0));
    let down = 2.0 * y / plane.height - 1.0;
    ISLAND_TOP - RISE * (across * across + down * down).min(ISLAND_FOOT)
}

fn smoothstep(x: f64) -> f64 {
    x * x * (3.0 - 2.0 * x)
}

/// 0 inland, and ever lower within `margin` of the rim, so that land ends before the world does.
fn drop_near_rim(plane: Plane, [x, y]: [f64; 2], margin: f64) -> f64 {
    let from_left_or_right = x.min(plane.width - x);
    let from_sides = match plane.map.shape() {
        Shape::Cylinder => f64::MAX,
        Shape::Rectangle => from_left_or_right,
        Shape::Hexagon => COS_30 * from_left_or_right - SIN_30 * (y - plane.height / 2.0).abs(),
    };
    let from_rim = from_sides.min(y).min(plane.height - y);
    let nearness = (1.0 - from_rim / margin).clamp(0.0, 1.0);
    -RIM_DEPTH * nearness * nearness
}

/// The Voronoi regions of a jittered grid. A continent is the land that is much nearer to one centre than to any other.
struct Plates {
    plane: Plane,
    /// The centres, each somewhere in its own slot of a row.
    rows: Vec<Vec<[f64; 2]>>,
}

impl Plates {
    fn new(plane: Plane, count: usize, stream: Stream) -> Self {
        let row_count = ((count as f64 * plane.height / plane.width).sqrt().round() as usize).clamp(1, count);
        let mut dice = stream.dice();
        let mut rows = Vec::new();
        for row in 0..row_count {
            let slots = count * (row + 1) / row_count - count * row / row_count;
            let mut centers = Vec::new();
            for slot in 0..slots {
                let x = jittered(slot, slots, &mut dice) * plane.width;
                let y = jittered(row, row_count, &mut dice) * plane.height;
                centers.push([x, y]);
            }
            rows.push(centers);
        }
        Self { plane, rows }
    }

    /// Roughly: half the difference between the distances to the two nearest centres (Worley noise, F2 - F1).
    fn distance_from_border(&self, [x, y]: [f64; 2]) -> f64 {
        let plane = self.plane;
        let wraps = plane.map.wraps();
        let share_across = if wraps { x / plane.width } else { (x / plane.width).clamp(0.0, 1.0) };
        let share_down = (y / plane.height).clamp(0.0, 1.0);
        let mut nearest = f64::MAX;
        let mut second = f64::MAX;
        for row in slots_near(share_down, self.rows.len()) {
            let Some(centers) = self.rows.get(row as usize) else { continue };
            let slots = centers.len() as isize;
            for slot in slots_near(share_across, centers.len()) {
                if !wraps && !(0..slots).contains(&slot) {
                    continue;
                }
                let [center_x, center_y] = centers[slot.rem_euclid(slots) as usize];
                let laps = slot.div_euclid(slots) as f64;
                let across = center_x + laps * plane.width - x;
                let down = center_y - y;
                let squared = across * across + down * down;
                second = second.min(nearest.max(squared));
                nearest = nearest.min(squared);
            }
        }
        (second.sqrt() - nearest.sqrt()) / 2.0
    }
}

/// A random position in one of `slots` equal parts of 0 to 1.
fn jittered(slot: usize, slots: usize, dice: &mut Dice) -> f64 {
    (slot as f64 + SLOT_MARGIN + SLOT_JITTER * dice.percent().share()) / slots as f64
}

/// The slot that holds a position from 0 to 1, and the two on each side of it, which may not exist.
fn slots_near(position: f64, slots: usize) -> Range<isize> {
    let own = (position * slots as f64).floor() as isize;
    own - 2..own + 3
}
