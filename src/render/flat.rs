//! Cells as blocks of plain color, a scanline at a time: the `flat` style, and the ground of very large maps.

use image::RgbImage;
use kurbo::{Line, ParamCurveNearest, Point, Vec2};

use super::layout::Layout;
use super::theme::Theme;
use super::views::Field;
use super::{Content, Layer, MapOptions, Picture};
use crate::hex::{Cell, Direction, Directions, Grid, Map};
use crate::preset::Color;
use crate::preset::schema::Course;
use crate::{Result, World, parallel};

/// Cells narrower than this show nothing but their color.
const SMALLEST_WITH_LINES: i32 = 5;

/// A picture with a palette.
pub(crate) struct Mosaic {
    pub width: u32,
    pub height: u32,
    pub palette: Vec<Color>,
    pub pixels: Vec<u8>,
}

impl Mosaic {
    pub fn to_image(&self) -> RgbImage {
        let palette: [[u8; 3]; 256] =
            std::array::from_fn(|index| self.palette.get(index).map_or([0; 3], |color| color.channels()));
        let bytes = self.pixels.iter().map(|&index| palette[usize::from(index)]).collect::<Vec<_>>().into_flattened();
        RgbImage::from_raw(self.width, self.height, bytes).expect("there are three bytes a pixel")
    }

    /// The cells of `field`, with `outside` round them.
    pub(super) fn of(layout: &Layout, field: &Field, outside: Color) -> Self {
        Self::with_overlay(layout, field, outside, |_, _| None)
    }

    /// `overlay` may put another entry of the palette on a pixel of a cell. `outside` is added as the last entry.
    fn with_overlay(
        layout: &Layout,
        field: &Field,
        outside: Color,
        overlay: impl Fn(Cell, &PatternPixel) -> Option<u8> + Sync,
    ) -> Self {
        // Scanlines run along the rows of the grid, and the picture is turned afterwards.
        let (width, height) = layout.grid_size();
        let layout = &Layout { origin: Point::ZERO, ..layout.clone() };
        // With rows a whole number of pixels apart, the scanlines repeat every two rows. Regular ones never do.
        let period = if layout.is_regular { 0 } else { 2 * layout.pitch as usize };
        let tile: Vec<Vec<PatternPixel>> = (0..period).map(|y| scanline(layout, y)).collect();
        let mut pixels = vec![field.palette.len() as u8; width as usize * height as usize];
        parallel::for_each_row(&mut pixels, width as usize, |y, line| {
            let y = y as usize;
            let (repeats, pattern) = match y.checked_div(period) {
                Some(repeats) => (repeats as i32, &tile[y % period]),
                None => (0, &scanline(layout, y)),
            };
            for (x, sample) in pattern.iter().enumerate() {
                let row = sample.cell.row + 2 * repeats;
                if !layout.rows.contains(&row) {
                    continue;
                }
                let classes = field.classes.row(row);
                let span = layout.map.span(row);
                for (pixel, place) in line.iter_mut().skip(x).step_by(pattern.len()).zip(sample.cell.col..) {
                    let col = if layout.map.wraps() && place >= span.end { place - span.end } else { place };
                    let cell = Cell::new(col, row);
                    if layout.cols.contains(&place) && span.contains(&col) && layout.is_explored(cell) {
                        *pixel = overlay(cell, sample).unwrap_or(classes[col as usize]);
                    }
                }
            }
        });
        Self { width, height, palette: field.palette.iter().copied().chain([outside]).collect(), pixels }
            .turned(layout.map)
    }

    /// Turns a picture of the grid of `map` into one of the map as it is drawn.
    pub(super) fn turned(self, map: Map) -> Self {
        let (width, height) = map.orientation().turn((self.width, self.height));
        Self { width, height, pixels: map.orientation().turn_rows(self.pixels, self.width as usize), ..self }
    }
}

/// One pixel of the pattern that repeats every column.
struct PatternPixel {
    cell: Cell,
    /// The sides along which a line would cover it, and those toward which one from the centre would.
    edges: Directions,
    spokes: Directions,
    /// Whether it is on the ring that shows a unit.
    is_on_ring: bool,
    /// Whether it is in the spot that shows a resource.
    is_on_spot: bool,
}

/// The pixels of one column of cells at height `y`.
fn scanline(layout: &Layout, y: usize) -> Vec<PatternPixel> {
    let sample = |x: i32| {
        let point = layout.turn(Vec2::new(f64::from(x) + 0.5, y as f64 + 0.5)).to_point();
        let cell = layout.cell_at(point);
        let center = layout.center(cell);
        let reach = layout.scaled(0.06).max(0.6);
        // The pixel at the centre always shows the terrain.
        let is_free = layout.size >= SMALLEST_WITH_LINES && center.distance(point) > 0.75;
        let is_covered_by = |line: Line| is_free && line.nearest(point, 0.01).distance_sq <= reach * reach;
        let mut edges = Directions::default();
        let mut spokes = Directions::default();
        for side in Direction::ALL {
            if is_covered_by(layout.side_line(center, side)) {
                edges.insert(side);
            }
            if is_covered_by(Line::new(center, center + layout.to_side(side))) {
                spokes.insert(side);
            }
        }
        PatternPixel {
            cell,
            edges,
            spokes,
            is_on_ring: is_free && (layout.scaled(0.15)..=layout.scaled(0.35)).contains(&center.distance(point)),
            is_on_spot: is_free && center.distance(point) <= layout.scaled(0.22),
        }
    };
    (0..layout.size).map(sample).collect()
}

pub(super) fn draw(world: &World, options: &MapOptions) -> Result<Picture> {
    let layout = Layout::of(world, options)?;
    let theme = Theme::new(world, options);
    let field = Field::of(world, &theme, options);
    let mosaic = if layout.size < SMALLEST_WITH_LINES {
        Mosaic::of(&layout, &field, theme.paper)
    } else {
        detailed_mosaic(world, options, &layout, &theme, field)
    };
    Ok(Picture { layout: Some(layout), ..Picture::new(Content::Indexed(mosaic), Vec::new()) })
}

/// The cells of `field` with, from the top down, their units, resources, routes and rivers.
fn detailed_mosaic(world: &World, options: &MapOptions, layout: &Layout, theme: &Theme, mut field: Field) -> Mosaic {
    let mut add = |color: Color| {
        // The last entry is kept for the paper. Sides that find no room share the one before.
        if field.palette.len() < 255 {
            field.palette.push(color);
        }
        field.palette.len() as u8 - 1
    };
    let river = add(theme.river);
    let routes: Vec<_> = world.routes().zip(&theme.routes).map(|((_, sides), &color)| (sides, add(color))).collect();
    let unowned = add(theme.ink);
    let sides: Vec<u8> = world.sides.iter().map(|side| add(side.color)).collect();
    let badges = world.rules().overlays.map(|overlay| overlay.badge.map(|_| add(theme.tinted(overlay.color))));
    let has_badges = options.shows(Layer::Marks) && badges.values().any(Option::is_some);
    let badge_at = |cell: Cell| world.layers.overlays_at(cell).into_iter().rev().find_map(|overlay| badges[overlay]);
    let mut units = Grid::filled(world.map(), None);
    for unit in world.units.iter().filter(|unit| super::atlas::units::is_wanted(options, world.unit_type(unit))) {
        units[unit.at] = Some(unit.side.map_or(unowned, |side| sides[side.index()]));
    }
    let has_roads = options.shows(Layer::Roads);
    let has_rivers = options.shows(Layer::Rivers);
    let follows_sides = world.rules().rivers.course == Course::Sides;
    let meet = |a: Directions, b: Directions| a.bits() & b.bits() != 0;
    Mosaic::with_overlay(layout, &field, theme.paper, |cell, sample| {
        if sample.is_on_ring
            && let Some(color) = units[cell]
        {
            return Some(color);
        }
        if has_badges
            && sample.is_on_spot
            && let Some(color) = badge_at(cell)
        {
            return Some(color);
        }
        if has_roads && let Some(&(_, color)) = routes.iter().find(|(sides, _)| meet(sides[cell], sample.spokes)) {
            return Some(color);
        }
        let river_lines = if follows_sides { sample.edges } else { sample.spokes };
        (has_rivers && meet(world.river_sides[cell], river_lines)).then_some(river)
    })
}
