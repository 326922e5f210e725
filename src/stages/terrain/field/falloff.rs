//! Broad shapes that put the land where it should be: one island, several continents, or a sea in the middle.

use super::centers::{Center, Centers};
use super::fractal::Warp;
use super::{Ingredient, Plane};
use crate::hex::{Cell, ROW_PITCH, Shape};
use crate::preset::schema::{FalloffSettings, FalloffShape};
use crate::random::Stream;

// These lengths are shares of the width of one landmass, with the sea round it.
/// The swirls that bend a shape.
const SWIRL_WIDTH: f64 = 0.7;
/// The land sinks within this of the rim.
const ISLAND_MARGIN: f64 = 0.15;
const CONTINENT_MARGIN: f64 = 0.25;
/// A continent rises for this far from its border with the next.
const CONTINENT_SLOPE: f64 = 0.3;

const SWIRL_OCTAVES: u32 = 3;
/// How far the ground rises from the open sea to the heart of a landmass.
const RISE: f64 = 3.0;
/// These two put the mean near 0: the middle of an island, and the border between two continents.
const ISLAND_TOP: f64 = 1.7;
const STRAIT_FLOOR: f64 = -2.0;
/// The sea round an island is level beyond this squared radius, where the rim is at 1.
const ISLAND_FOOT: f64 = 1.3;
/// How far the ground has sunk at the rim itself.
const RIM_DEPTH: f64 = 4.0;
/// A hexagon's sides lean by 30 degrees.
const COS_30: f64 = 0.866;
const SIN_30: f64 = 0.5;

pub(super) fn falloff(plane: Plane, settings: &FalloffSettings, stream: Stream) -> Ingredient<'static> {
    let area = plane.width * plane.height;
    let count =
        if settings.shape == FalloffShape::Continents { Centers::fitting(plane, settings.count.0) } else { 1.0 };
    let size = (area / count).sqrt();
    let swirl = SWIRL_WIDTH * size;
    let warp = Warp::new(plane, swirl, swirl * settings.warp.share(), SWIRL_OCTAVES, stream.named("warp"));
    match settings.shape {
        FalloffShape::Island => warp.into_source(move |cell, place| island(plane, size, cell, place)),
        FalloffShape::InlandSea => warp.into_source(move |cell, place| -island(plane, size, cell, place)),
        FalloffShape::Continents => {
            let centers = Centers::new(plane, count as usize, stream);
            Box::new(move |cells| {
                let from_borders = distances_from_borders(&centers, &warp.positions(cells));
                cells.iter().zip(from_borders).map(|(&cell, distance)| continent(plane, size, cell, distance)).collect()
            })
        }
    }
}

fn island(plane: Plane, size: f64, cell: Cell, place: [f64; 2]) -> f64 {
    dome(plane, place) + drop_near_rim(plane, plane.position(cell), ISLAND_MARGIN * size)
}

fn continent(plane: Plane, size: f64, cell: Cell, from_border: f64) -> f64 {
    let inland = (from_border / (CONTINENT_SLOPE * size)).min(1.0);
    // Level on top, so that other sources and not the distance from the sea decide where mountains stand.
    let plateau = RISE * inland * (2.0 - inland) + STRAIT_FLOOR;
    plateau + drop_near_rim(plane, plane.position(cell), CONTINENT_MARGIN * size)
}

/// Highest in the middle of the world.
fn dome(plane: Plane, [x, y]: [f64; 2]) -> f64 {
    let x = if plane.map.wraps() { x.rem_euclid(plane.width) } else { x };
    // Smoothstep makes it level over a cylinder's seam.
    let across = smoothstep((2.0 * x / plane.width - 1.0).abs().min(1.0));
    let down = 2.0 * y / plane.height - 1.0;
    ISLAND_TOP - RISE * (across * across + down * down).min(ISLAND_FOOT)
}

pub(super) fn smoothstep(x: f64) -> f64 {
    x * x * (3.0 - 2.0 * x)
}

/// 0 inland, and ever lower within `margin` of the rim, so that land ends before the world does.
pub(super) fn drop_near_rim(plane: Plane, place: [f64; 2], margin: f64) -> f64 {
    let nearness = (1.0 - distance_from_rim(plane, place) / margin).clamp(0.0, 1.0);
    -RIM_DEPTH * nearness * nearness
}

/// It is negative beyond the rim.
pub(super) fn distance_from_rim(plane: Plane, [x, y]: [f64; 2]) -> f64 {
    let from_left_or_right = x.min(plane.width - x);
    let from_sides = match plane.map.shape() {
        Shape::Cylinder => f64::MAX,
        Shape::Rectangle => from_left_or_right,
        Shape::Hexagon => {
            let [first, last] = plane.map.full_rows();
            let beyond_full_rows = (y - plane.height / 2.0).abs() - f64::from(last - first) * ROW_PITCH / 2.0;
            COS_30 * from_left_or_right - SIN_30 * beyond_full_rows.max(0.0)
        }
    };
    from_sides.min(y).min(plane.height - y)
}

/// A continent is the land that is much nearer to one centre than to any other. This is half the difference between the
/// distances to the two nearest (Worley noise, F2 - F1).
fn distances_from_borders(centers: &Centers, places: &[[f64; 2]]) -> Vec<f64> {
    let mut distances = Vec::with_capacity(places.len());
    centers.for_each_place(places, |[x, y], near| {
        let mut nearest = f64::MAX;
        let mut second = f64::MAX;
        for &Center { at, .. } in near {
            let squared = (at[0] - x) * (at[0] - x) + (at[1] - y) * (at[1] - y);
            let farther = if squared < nearest { nearest } else { squared };
            nearest = if squared < nearest { squared } else { nearest };
            second = if farther < second { farther } else { second };
        }
        distances.push((second.sqrt() - nearest.sqrt()) / 2.0);
    });
    distances
}
