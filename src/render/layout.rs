//! Where the cells lie in a picture.

use std::ops::Range;

use kurbo::{Line, Point, Rect, Vec2};

use super::print::PIXELS_PER_MM;
use super::{MapOptions, Style};
use crate::hex::{Cell, Direction, Grid, Map};
use crate::limits::picture::{CELL_SIZE, PIXELS, SIDE_PIXELS};
use crate::world::Shared;
use crate::{Error, Result, World};

/// The default cell size keeps a picture near this many pixels.
const USUAL_PIXELS: f64 = 12e6;
/// A small world is drawn at least about this wide.
const USUAL_WIDTH: usize = 1200;

/// The corners of a cell from the top, clockwise, in half widths and in thirds of the row pitch.
/// Side number `n` runs from corner `n` to the next.
pub(super) const CORNERS: [(i32, i32); 6] = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)];

/// Columns and rows here are those of the grid, and points are those of the picture. Columns may run past either end of
/// a cylinder. [`source`](Self::source) wraps them.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub map: Map,
    /// The width of a cell, and the distance between rows.
    pub size: i32,
    pub pitch: f64,
    /// How far east the odd rows are shifted.
    pub indent: f64,
    /// How far a row reaches into the next.
    pub tip: f64,
    /// Whether the hexes are exactly regular. If not, all their steps are whole pixels, so every cell is drawn alike.
    pub is_regular: bool,
    pub cols: Range<i32>,
    pub rows: Range<i32>,
    /// The top left of the map on its page.
    pub origin: Point,
    /// The cells of a handout. The others count as outside the world.
    pub explored: Option<Shared<Grid<bool>>>,
}

impl Layout {
    pub fn of(world: &World, options: &MapOptions) -> Result<Self> {
        let explored = world.handout.as_ref().map(|handout| handout.cells.clone());
        Ok(Self { explored, ..Self::new(world.map(), options)? })
    }

    pub fn new(map: Map, options: &MapOptions) -> Result<Self> {
        let (cols, rows) = window(map, options)?;
        let size = options.cell_size.unwrap_or_else(|| usual_size(cols.len(), rows.len(), options));
        if !(1..=CELL_SIZE).contains(&size) {
            return Err(Error::Limit(format!("the cell size must be from 1 to {CELL_SIZE} pixels, not {size}")));
        }
        // At one pixel a cell, some regular rows would get no pixel at all.
        let is_regular = (options.regular || options.hex_size.is_some()) && size > 1;
        // Rows are sqrt(3) / 2, or 0.866, of a cell's width apart: exactly, or rounded to whole pixels.
        let pitch =
            if is_regular { f64::from(size) * 3.0_f64.sqrt() / 2.0 } else { f64::from((size * 866 + 500) / 1000) };
        let rounded = |length: f64| if is_regular { length } else { length.floor() };
        let indent = rounded(f64::from(size) / 2.0);
        let tip = rounded(pitch / 3.0);
        let layout = Self {
            map,
            size: size as i32,
            pitch,
            indent,
            tip,
            is_regular,
            cols,
            rows,
            origin: Point::ZERO,
            explored: None,
        };
        check_size(layout.width().into(), layout.height().into(), "lower --cell-size, or draw a part with --crop")?;
        Ok(layout)
    }

    /// The same, with the cells that a handout leaves out.
    pub fn whole(&self) -> Self {
        Self { explored: None, ..self.clone() }
    }

    pub fn width(&self) -> u32 {
        self.map.orientation().turn(self.grid_size()).0
    }

    pub fn height(&self) -> u32 {
        self.map.orientation().turn(self.grid_size()).1
    }

    /// In pixels, along the rows of the grid and across them.
    pub fn grid_size(&self) -> (u32, u32) {
        let along = self.scaled(self.cols.len() as f64) + self.indent;
        let across = self.rows.len() as f64 * self.pitch + self.tip;
        (along.ceil() as u32, across.ceil() as u32)
    }

    /// Takes a step along the rows of the grid and across them to the picture, or back.
    #[inline]
    pub fn turn(&self, step: Vec2) -> Vec2 {
        self.map.orientation().turn(step.into()).into()
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_origin_size(self.origin, (f64::from(self.width()), f64::from(self.height())))
    }

    /// A length given in cell widths.
    pub fn scaled(&self, cells: f64) -> f64 {
        cells * f64::from(self.size)
    }

    #[inline]
    pub fn center(&self, cell: Cell) -> Point {
        let x = self.scaled(f64::from(cell.col - self.cols.start) + 0.5) + f64::from(cell.row & 1) * self.indent;
        let y = f64::from(cell.row - self.rows.start) * self.pitch + (self.pitch + self.tip) / 2.0;
        self.origin + self.turn(Vec2::new(x, y))
    }

    /// From the centre of a cell to one of its [`CORNERS`].
    pub fn to_corner(&self, corner: usize) -> Vec2 {
        let (x, y) = CORNERS[corner % 6];
        self.turn(Vec2::new(f64::from(x * self.size) / 2.0, f64::from(y) * self.pitch / 3.0))
    }

    /// From the centre of a cell to the middle of a side.
    pub fn to_side(&self, side: Direction) -> Vec2 {
        self.to_corner(side as usize).lerp(self.to_corner(side as usize + 1), 0.5)
    }

    /// One side of the cell whose middle is at `center`.
    pub fn side_line(&self, center: Point, side: Direction) -> Line {
        Line::new(center + self.to_corner(side as usize), center + self.to_corner(side as usize + 1))
    }

    /// The cell at a point, or close to a corner, one of its neighbours.
    #[inline]
    pub fn cell_near(&self, point: Point) -> Cell {
        let row = self.rows.start + floor(self.turn(point - self.origin).y / self.pitch - 1.0 / 6.0);
        let across = self.turn(point - self.center(Cell::new(0, row))).x / f64::from(self.size);
        Cell::new(floor(across + 0.5), row)
    }

    pub fn cell_at(&self, point: Point) -> Cell {
        let guess = self.cell_near(point);
        let distance = |cell: Cell| self.center(cell).distance_squared(point);
        Direction::each(|side| guess.step(side))
            .into_iter()
            .fold(guess, |best, other| if distance(other) < distance(best) { other } else { best })
    }

    /// The cell of the world that is drawn at `cell`, if there is one.
    pub fn source(&self, cell: Cell) -> Option<Cell> {
        let cell = Cell::new(self.map.wrapped(cell.col), cell.row);
        (self.map.contains(cell) && self.is_explored(cell)).then_some(cell)
    }

    /// False for the cells of the world that a handout leaves out.
    #[inline]
    pub fn is_explored(&self, cell: Cell) -> bool {
        self.explored.as_ref().is_none_or(|explored| explored[cell])
    }

    /// Like [`source`](Self::source), but beyond the world its outermost cells go on.
    #[inline]
    pub fn nearest_source(&self, cell: Cell) -> Cell {
        let row = cell.row.clamp(0, self.map.height() - 1);
        let span = self.map.span(row);
        Cell::new(self.map.wrapped(cell.col).clamp(span.start, span.end - 1), row)
    }

    pub fn shows(&self, cell: Cell) -> bool {
        self.cols.contains(&cell.col) && self.rows.contains(&cell.row) && self.source(cell).is_some()
    }

    /// Where a cell of the world is drawn, if it is.
    pub fn place_of(&self, cell: Cell) -> Option<Cell> {
        let lap = if self.map.wraps() && cell.col < self.cols.start { self.map.width() } else { 0 };
        let place = Cell::new(cell.col + lap, cell.row);
        self.shows(place).then_some(place)
    }

    /// Each place in the picture and within `margin` cells of it, with the cell of the world that lies there.
    pub fn cells(&self, margin: i32) -> impl Iterator<Item = (Cell, Cell)> {
        let places = widened(&self.rows, margin)
            .flat_map(move |row| widened(&self.cols, margin).map(move |col| Cell::new(col, row)));
        places.filter_map(|place| Some((place, self.source(place)?)))
    }
}

/// `f64::floor` is a slow call on most processors, and outlines need this for each of their points.
#[inline]
fn floor(number: f64) -> i32 {
    let toward_zero = number as i32;
    toward_zero.saturating_sub((f64::from(toward_zero) > number).into())
}

/// `range` with `margin` more at each end.
pub(super) fn widened(range: &Range<i32>, margin: i32) -> Range<i32> {
    range.start - margin..range.end + margin
}

pub(super) fn check_size(width: u64, height: u64, remedy: &str) -> Result<()> {
    if width * height <= PIXELS && width.max(height) <= SIDE_PIXELS {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "a picture of {width}x{height} is beyond the limit of {PIXELS} pixels, or {SIDE_PIXELS} on a side; {remedy}"
    )))
}

/// The columns and rows to draw. On a cylinder, a crop may run over the seam.
fn window(map: Map, options: &MapOptions) -> Result<(Range<i32>, Range<i32>)> {
    let Some(crop) = options.crop else { return Ok((0..map.width(), 0..map.height())) };
    let Cell { col, row } = map.turn(crop.first);
    let (width, height) = map.orientation().turn((crop.width, crop.height));
    let misses = || Error::Invalid(format!("the crop at {} misses the world, which is {map:#}", crop.first));
    if !(0..map.width()).contains(&col) || !(0..map.height()).contains(&row) {
        return Err(misses());
    }
    let col_limit = if map.wraps() { col + map.width() } else { map.width() };
    let cols = col..(col + i32::from(width)).min(col_limit);
    let rows = row..(row + i32::from(height)).min(map.height());
    let has_cells = |row| map.span(row).start.max(cols.start) < map.span(row).end.min(cols.end);
    if rows.clone().any(has_cells) { Ok((cols, rows)) } else { Err(misses()) }
}

/// The cell size if none is asked for: one that suits the style, unless the picture would be too large.
fn usual_size(cols: usize, rows: usize, options: &MapOptions) -> u32 {
    let comfortable = match options.hex_size {
        Some(hex_size) => ((hex_size.millimeters() * PIXELS_PER_MM).round() as usize).min(CELL_SIZE as usize),
        None if options.style == Style::Flat => 12,
        None => (USUAL_WIDTH / cols.max(rows)).clamp(40, 96),
    };
    let affordable = (USUAL_PIXELS / (0.866 * (cols * rows) as f64)).sqrt() as usize;
    let size = comfortable.min(affordable).min(SIDE_PIXELS as usize / 4 / cols.max(rows)).max(1) as u32;
    // With an even size, odd rows are shifted by exactly half a cell.
    if size > 3 { size & !1 } else { size }
}
