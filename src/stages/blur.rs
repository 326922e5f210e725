//! Two blurs: over the neighbours of each hex, and over any radius of a rectangular array. Both wrap on a cylinder.

use std::ops::Range;

use multiversion::multiversion;

use crate::hex::{Cell, Grid, Map};

/// Replaces each cell by the mean of itself and its neighbours, `passes` times. Values must lie within 2^28 of zero.
pub(super) fn hex_blur(map: Map, mut field: Grid<i32>, passes: u32) -> Grid<i32> {
    if passes == 0 {
        return field;
    }
    let mut blurred = Grid::filled(map, 0);
    for _ in 0..passes {
        blurred.update_rows(|row, means| blur_row(map, &field, row, means));
        std::mem::swap(&mut field, &mut blurred);
    }
    field
}

fn blur_row(map: Map, field: &Grid<i32>, row: i32, means: &mut [i32]) {
    let span = map.span(row);
    let is_inner_row = 0 < row && row < map.height() - 1 && span.len() > 2;
    if is_inner_row {
        blur_at_the_rim(map, field, row, [span.start, span.end - 1], means);
        blur_inside(field, row, span.start + 1..span.end - 1, means);
    } else {
        blur_at_the_rim(map, field, row, span, means);
    }
}

/// For cells whose neighbours may be missing, or across the seam.
fn blur_at_the_rim(map: Map, field: &Grid<i32>, row: i32, cols: impl IntoIterator<Item = i32>, means: &mut [i32]) {
    let spans = [map.span(row - 1), map.span(row), map.span(row + 1)];
    for col in cols {
        let mut sum = field[Cell::new(col, row)];
        let mut count = 1;
        for next in map.around(Cell::new(col, row)) {
            if spans[(next.row - row + 1) as usize].contains(&next.col) {
                sum += field[next];
                count += 1;
            }
        }
        means[col as usize] = sum.div_euclid(count);
    }
}

/// For cells with all six neighbours. Slices of one length let the compiler vectorise the sum.
#[multiversion(targets("x86_64+avx2"))]
fn blur_inside(field: &Grid<i32>, row: i32, cols: Range<i32>, means: &mut [i32]) {
    let start = cols.start as usize;
    let length = cols.len();
    // The rows above and below an even row lie half a cell to the east, and those of an odd row to the west.
    let diagonal = start + (row as usize & 1) - 1;
    let own = &field.row(row)[start..][..length];
    let west = &field.row(row)[start - 1..][..length];
    let east = &field.row(row)[start + 1..][..length];
    let north_west = &field.row(row - 1)[diagonal..][..length];
    let north_east = &field.row(row - 1)[diagonal + 1..][..length];
    let south_west = &field.row(row + 1)[diagonal..][..length];
    let south_east = &field.row(row + 1)[diagonal + 1..][..length];
    let means = &mut means[start..][..length];
    for i in 0..length {
        means[i] = seventh(west[i] + own[i] + east[i] + north_west[i] + north_east[i] + south_west[i] + south_east[i]);
    }
}

/// Rounded down. Division vectorises much better without a sign.
#[inline]
fn seventh(sum: i32) -> i32 {
    const BIAS: u32 = 1 << 28;
    ((7 * BIAS).wrapping_add_signed(sum) / 7).wrapping_sub(BIAS) as i32
}

/// Blurs rows of `width` values over `radii` across and down, in time that does not depend on them.
///
/// It is a separable box blur, done twice each way so that it comes nearer to a Gaussian one.
pub(super) fn box_blur(values: &[i32], width: usize, [across, down]: [usize; 2], wraps: bool) -> Vec<i32> {
    let columns = blur_rows_and_transpose(values, width, across, wraps);
    blur_rows_and_transpose(&columns, values.len() / width, down, false)
}

fn blur_rows_and_transpose(values: &[i32], width: usize, radius: usize, wraps: bool) -> Vec<i32> {
    let height = values.len() / width;
    let mut transposed = vec![0; values.len()];
    for (y, row) in values.chunks(width).enumerate() {
        let once = running_mean(row, radius, wraps);
        let twice = running_mean(&once, radius, wraps);
        for (x, mean) in twice.into_iter().enumerate() {
            transposed[x * height + y] = mean;
        }
    }
    transposed
}

fn running_mean(row: &[i32], radius: usize, wraps: bool) -> Vec<i32> {
    let radius = radius.min(row.len()) as isize;
    let mut sum: i64 = (-radius - 1..radius).map(|x| value_at(row, x, wraps)).sum();
    let mut means = vec![0; row.len()];
    for (x, mean) in (0..).zip(&mut means) {
        sum += value_at(row, x + radius, wraps) - value_at(row, x - radius - 1, wraps);
        *mean = (sum / (2 * radius as i64 + 1)) as i32;
    }
    means
}

/// Beyond its ends a row wraps round, or else its last values go on.
#[inline]
fn value_at(row: &[i32], x: isize, wraps: bool) -> i64 {
    let length = row.len() as isize;
    // Division is slow, and most values lie within the row.
    if let Some(&value) = row.get(x as usize) {
        return value.into();
    }
    let x = if wraps { x.rem_euclid(length) } else { x.clamp(0, length - 1) };
    row[x as usize].into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Shape;

    #[test]
    fn blurring_takes_the_mean_of_the_neighbours_that_exist() {
        for shape in [Shape::Hexagon, Shape::Rectangle, Shape::Cylinder] {
            let map = Map::new(7, 6, shape);
            let field = Grid::from_values(map, (0..42).map(|n| n * n * 37 % 1000).collect());
            let blurred = hex_blur(map, field.clone(), 1);
            for cell in map.cells() {
                let near: Vec<i32> =
                    map.cells().filter(|&other| map.distance(cell, other) <= 1).map(|other| field[other]).collect();
                assert_eq!(blurred[cell], near.iter().sum::<i32>() / near.len() as i32, "{map} {cell}");
            }
        }
    }
}
