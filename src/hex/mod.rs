//! Geometry of a grid of pointy-top hexes: coordinates, shapes and flat grids. `orientation` turns it for flat tops.

mod cell;
mod direction;
mod grid;
mod map;
mod nearby;
mod networks;
mod orientation;
mod point;
mod queue;
mod reading;
mod regions;
mod search;
mod shapes;
mod symmetry;
mod track;

pub use cell::Cell;
pub(crate) use cell::Doubled;
#[cfg(feature = "tiled")]
pub(crate) use cell::ROW_SPACING;
pub use direction::{Direction, Directions};
pub(crate) use grid::Grid;
pub use map::{Map, Shape};
pub(crate) use nearby::Nearby;
pub(crate) use networks::Networks;
pub use orientation::Orientation;
pub(crate) use point::STRAIGHT_ON;
pub use point::{Point, Spot};
pub(crate) use queue::BucketQueue;
pub(crate) use regions::{Regions, Run, runs_where};
pub(crate) use search::cheapest_path;
pub(crate) use symmetry::{Motion, Symmetry, SymmetryKind, images, motions, with_image};
pub(crate) use track::{Runner, Track};

/// The distance between rows, in cell widths.
pub(crate) const ROW_PITCH: f64 = 0.866;
