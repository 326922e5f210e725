//! A picture, stretched over the world.

use super::fractal::Warp;
use super::{Plane, Source};
use crate::preset::schema::ImageSettings;
use crate::preset::{Sketch, WHITE};
use crate::random::Stream;
use crate::stages::smooth::spread;

/// A second, wider blur lets the land go on rising inland.
const BROADER: f64 = 4.0;

pub(super) fn trace(plane: Plane, settings: &ImageSettings, sketch: &Sketch, stream: Stream) -> Source<'static> {
    let (width, height, wraps) = (sketch.width, sketch.shades.len() / sketch.width, plane.map.wraps());
    let pixels_per_cell = [width as f64 / plane.width, height as f64 / plane.height];
    // Even without blur, each cell takes the mean of the pixels that it covers.
    let blurred = |cells: f64| {
        spread(&sketch.shades, width, pixels_per_cell.map(|pixels| (pixels * cells.max(0.35)) as usize), wraps)
    };
    let blur = plane.length(settings.blur);
    let shades: Vec<i32> =
        blurred(blur).into_iter().zip(blurred(BROADER * blur)).map(|(near, broad)| (3 * near + broad) / 4).collect();

    let wander = plane.length(settings.warp);
    let warp = Warp::new(plane, 4.0 * wander, wander, 4, stream);
    Box::new(move |cell| {
        let shade = |x: f64, y: f64| {
            let x = if wraps { (x as isize).rem_euclid(width as isize) as usize } else { (x as usize).min(width - 1) };
            f64::from(shades[(y as usize).min(height - 1) * width + x])
        };
        let point = warp.position(cell);
        let [x, y] = [0, 1].map(|axis| point[axis] * pixels_per_cell[axis] - 0.5);
        let (left, top) = (x.floor(), y.floor());
        let along = |y: f64| shade(left, y) + (shade(left + 1.0, y) - shade(left, y)) * (x - left);
        let mean = along(top) + (along(top + 1.0) - along(top)) * (y - top);
        3.0 * (mean / f64::from(WHITE) - 0.5)
    })
}
