//! Tilts a picture's flat land toward the sea, and its flat sea away from the land.
//!
//! Percentiles blow the least unevenness up into hills and hollows, so on flat land much would fill with lakes.
//! Distance from the shore has no hollows. If every step cost the same, its rivers would run straight and side by side,
//! so steps are cheap along winding lines, which become valleys.

use crate::hex::{BucketQueue, Grid, Map};
use crate::preset::FieldImage;
use crate::random::Stream;
use crate::stages::blur::hex_blur;
use crate::stages::noise::{NOISE_AMPLITUDE, Noise};

/// How far painted land rises from the shore to its highest, as a share of black to white.
const PAINTED_RISE: f64 = 0.3;
/// The cost of a step along the floor of a valley, and the most that a step elsewhere adds to it.
const VALLEY_COST: i32 = 24;
const HILLSIDE_COST: i32 = 512;
/// About how many valleys cross the world.
const VALLEYS: u32 = 12;
/// In cell widths.
const NARROWEST_VALLEY: u32 = 8;
const VALLEY_OCTAVES: u32 = 2;
/// Distances stop growing here, since `hex_blur` takes none larger.
const FARTHEST: u32 = 1 << 27;

pub(super) struct Slope {
    /// From the shore. At sea they are negative.
    pub distances: Grid<i32>,
    /// For each unit of distance, as a share of black to white.
    pub rise: f64,
}

impl Slope {
    pub fn new(map: Map, image: &FieldImage, is_land: &Grid<bool>, stream: Stream) -> Self {
        let distances = hex_blur(map, distances_from_shore(map, is_land, stream), 1);
        let values = distances.values().iter();
        let rise = if image.shore.is_painted {
            let farthest_inland = values.copied().max().unwrap_or(0);
            PAINTED_RISE / f64::from(farthest_inland.max(HILLSIDE_COST))
        } else {
            // In all it rises less than one shade, so it orders only what a heightmap leaves level.
            let farthest = values.map(|distance| distance.abs()).max().unwrap_or(0);
            image.shade_step / 2.0 / f64::from(farthest.max(HILLSIDE_COST))
        };
        Self { distances, rise }
    }
}

/// A signed distance field, by multi-source Dijkstra from both sides of every shore. Without a shore it is all 0.
fn distances_from_shore(map: Map, is_land: &Grid<bool>, stream: Stream) -> Grid<i32> {
    let valleys = Noise::new(map, stream, (map.width() as u32 / VALLEYS).max(NARROWEST_VALLEY), VALLEY_OCTAVES);
    let mut distances = Grid::filled(map, 0_i32);
    let mut queue = BucketQueue::new((VALLEY_COST + HILLSIDE_COST) as u32);
    for cell in map.cells() {
        if map.around(cell).into_iter().any(|next| map.contains(next) && is_land[next] != is_land[cell]) {
            distances[cell] = if is_land[cell] { VALLEY_COST } else { -VALLEY_COST };
            queue.push(VALLEY_COST as u32, cell);
        }
    }
    // A step costs the same from any side, so the first way to reach a cell is the cheapest.
    while let Some((distance, cell)) = queue.pop() {
        for next in map.around(cell) {
            if map.contains(next) && distances[next] == 0 {
                let cost = VALLEY_COST + HILLSIDE_COST * valleys.at(next).abs() / NOISE_AMPLITUDE;
                let farther = (distance + cost as u32).min(FARTHEST);
                distances[next] = distances[cell].signum() * farther as i32;
                queue.push(farther, next);
            }
        }
    }
    distances
}
