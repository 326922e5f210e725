//! Where cells lie on a plane that pictures of any part and any cell size share, for a viewer that pans and zooms.

use std::collections::BTreeSet;

use kurbo::{BezPath, Point, Rect};

use super::layout::Layout;
use super::{Crop, MapOptions, Picture};
use crate::Result;
use crate::hex::{Cell, Map};
use crate::sorting::gathered;

/// The smallest cell size at which a layout can be regular.
const CELL_SIZE: u32 = 2;
/// A line is sampled this often, in cell widths, to find the cells that it crosses.
const SAMPLE_SPACING: f64 = 0.25;

/// The plane of a map with [regular](MapOptions::regular) hexes.
///
/// Lengths are in cell widths, from the map's top left. A point is `[x, y]`, and an area `[left, top, right, bottom]`.
#[derive(Clone, Debug)]
pub struct Geometry(Layout);

impl Geometry {
    /// The plane of the worlds on `map`.
    pub fn of(map: Map) -> Result<Self> {
        Layout::new(map, &Self::options(None)).map(Self)
    }

    fn options(crop: Option<Crop>) -> MapOptions {
        MapOptions { cell_size: Some(CELL_SIZE), regular: true, crop, ..MapOptions::default() }
    }

    /// The area of the whole map.
    pub fn bounds(&self) -> [f64; 4] {
        edges(self.0.bounds().scale_from_origin(1.0 / self.0.scaled(1.0)))
    }

    /// The middle of `cell`.
    pub fn center(&self, cell: Cell) -> [f64; 2] {
        let Point { x, y } = self.on_plane(self.0.center(cell));
        [x, y]
    }

    /// The cell of the world at a point.
    pub fn cell_at(&self, point: [f64; 2]) -> Option<Cell> {
        let cell = self.0.cell_at(self.on_layout(point));
        self.0.shows(cell).then_some(cell)
    }

    /// The cells that a line through `points` crosses, each once, in the order in which it reaches them.
    pub fn cells_along(&self, points: &[[f64; 2]]) -> Vec<Cell> {
        let points: Vec<Point> = points.iter().map(|&point| self.on_layout(point)).collect();
        let mut seen = BTreeSet::new();
        let mut cells = Vec::new();
        for (position, &end) in points.iter().enumerate() {
            let start = points[position.saturating_sub(1)];
            let samples = (start.distance(end) / self.0.scaled(SAMPLE_SPACING)).ceil().max(1.0);
            for sample in 1..=samples as u32 {
                let cell = self.0.cell_at(start.lerp(end, f64::from(sample) / samples));
                if self.0.shows(cell) && seen.insert(cell) {
                    cells.push(cell);
                }
            }
        }
        cells
    }

    /// The hexes within `radius` of any of `cells`, as the data of an SVG path.
    pub fn outlines(&self, cells: &[Cell], radius: u32) -> String {
        let covered: BTreeSet<Cell> = gathered(cells.iter().flat_map(|&cell| self.0.map.disc(cell, radius)));
        let mut path = BezPath::new();
        for cell in covered {
            let corner = |corner| {
                let Point { x, y } = self.on_plane(self.0.center(cell) + self.0.to_corner(corner));
                Point::new((x * 100.0).round() / 100.0, (y * 100.0).round() / 100.0)
            };
            path.move_to(corner(0));
            for next in 1..6 {
                path.line_to(corner(next));
            }
            path.close_path();
        }
        path.to_svg()
    }

    /// A crop whose ragged edge lies outside `area`. `None` if the area misses the world.
    pub fn crop_over(&self, [left, top, right, bottom]: [f64; 4]) -> Option<Crop> {
        let corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
        let cells = corners.map(|corner| self.0.cell_at(self.on_layout(corner)));
        let span = |numbers: [i32; 4], length: i32| {
            let first = (numbers.into_iter().min()? - 1).max(0);
            let last = (numbers.into_iter().max()? + 1).min(length - 1);
            Some((first, u16::try_from(last - first + 1).ok()?))
        };
        let (col, width) = span(cells.map(|cell| cell.col), self.0.map.width())?;
        let (row, height) = span(cells.map(|cell| cell.row), self.0.map.height())?;
        let (width, height) = self.0.map.orientation().turn((width, height));
        let crop = Crop { first: self.0.map.turn(Cell::new(col, row)), width, height };
        Layout::new(self.0.map, &Self::options(Some(crop))).is_ok().then_some(crop)
    }

    /// The area that `picture` covers, with its margin. `None` if it is a chart or a sheet, and not one map.
    pub fn area_of(&self, picture: &Picture) -> Option<[f64; 4]> {
        let layout = picture.layout.as_ref()?;
        let first = Cell::new(layout.cols.start, layout.rows.start);
        let size = layout.scaled(1.0);
        let origin = self.on_plane(self.0.center(first)) - layout.center(first).to_vec2() / size;
        let extent = (f64::from(picture.width()) / size, f64::from(picture.height()) / size);
        Some(edges(Rect::from_origin_size(origin, extent)))
    }

    fn on_plane(&self, point: Point) -> Point {
        (point.to_vec2() / self.0.scaled(1.0)).to_point()
    }

    /// A point far outside the map is brought near, so that no line is longer than the map is wide.
    fn on_layout(&self, [x, y]: [f64; 2]) -> Point {
        let near = self.0.bounds().inset(self.0.scaled(2.0));
        Point::new(self.0.scaled(x).clamp(near.x0, near.x1), self.0.scaled(y).clamp(near.y0, near.y1))
    }
}

/// Left, top, right and bottom.
pub(super) fn edges(area: Rect) -> [f64; 4] {
    [area.x0, area.y0, area.x1, area.y1]
}
