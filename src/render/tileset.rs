//! A sheet of tiles for game engines: each terrain and overlay, each way that a line can meet a cell, and each unit.
//!
//! The numbers of the tiles follow from the preset's types alone. All that belongs to a side comes last, in a block
//! for each, so that more sides only add tiles.

use std::borrow::Cow;

use image::RgbaImage;
use kurbo::{Affine, BezPath, Line, Point, Rect, Vec2};

use super::MapOptions;
use super::atlas::{badges, ground::polyline, marks, units};
use super::canvas::{Pen, Shape, bounds_of, paint_clear};
use super::layout::CORNERS;
use super::lettering::Typesetter;
use super::theme::Theme;
use super::tints;
use crate::hex::{Cell, Directions, Grid, Orientation};
use crate::preset::rules::{Id, PerUnitType};
use crate::preset::schema::{Course, Span};
use crate::{Color, OverlayId, SideId, TerrainId, UnitTypeId, World};

pub(crate) const COLUMNS: u32 = 16;
/// The sets of a hex's six sides.
const MASKS: u8 = 64;
/// The most tiles that show units in the colors of sides. Later sides make do with the tiles of unowned units.
const MOST_OWNED_TILES: usize = 4096;
/// In hex widths.
const LINE_WIDTH: f64 = 0.08;
const BRIDGE_LENGTH: f64 = 0.2;
const COUNTRY_OPACITY: f32 = 0.22;
/// As a share of a tile.
const UNIT_SIZE: f64 = 0.95;

/// The measures of a hex, in pixels.
#[derive(Clone, Copy)]
pub(crate) struct TileShape {
    pub orientation: Orientation,
    between_sides: u32,
    between_tips: u32,
    /// Of the two sides that face along a row of the grid.
    pub side_length: u32,
}

impl TileShape {
    /// Nearly regular, with every step between cells a whole number of pixels.
    pub fn usual(world: &World) -> Self {
        Self { orientation: world.map().orientation(), between_sides: 56, between_tips: 64, side_length: 32 }
    }

    /// That of the preset's `[tiled]`.
    pub fn for_tiled(world: &World) -> Self {
        let tiled = &world.preset.settings().tiled;
        let Some(Span(width, height)) = tiled.tile_size else { return Self::usual(world) };
        let orientation = world.map().orientation();
        let (between_sides, between_tips) = orientation.turn((width.unsigned(), height.unsigned()));
        let side_length = tiled.side_length.map_or(between_tips / 2, |length| length.unsigned());
        Self { orientation, between_sides, between_tips, side_length }
    }

    /// The width and the height.
    pub fn size(self) -> (u32, u32) {
        self.orientation.turn((self.between_sides, self.between_tips))
    }

    /// Where the middle of `cell` lies on a map of these tiles. Tiled rounds each measure down to an even one.
    pub fn center_of(self, cell: Cell) -> (u32, u32) {
        let half_tips = self.between_tips / 2;
        let row_pitch = (2 * half_tips).saturating_sub(self.side_length) / 2 + self.side_length;
        let along = (cell.half_cols() as u32 + 1) * (self.between_sides / 2);
        self.orientation.turn((along, cell.row as u32 * row_pitch + half_tips))
    }

    /// From the middle to one of the [`CORNERS`].
    fn corner(self, number: usize) -> Point {
        let (along, across) = CORNERS[number % 6];
        let reach = if along == 0 { self.between_tips } else { self.side_length };
        let in_grid = (
            f64::from(along) * f64::from(self.between_sides) / 2.0,
            f64::from(across.signum()) * f64::from(reach) / 2.0,
        );
        self.orientation.turn(in_grid).into()
    }
}

/// What one tile shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Motif {
    Terrain(TerrainId),
    Overlay(OverlayId),
    /// The position of a line in the tileset, and the mask of its sides as a file stores it.
    Line(usize, u8),
    Country(SideId),
    Unit(UnitTypeId, Option<SideId>),
}

pub(crate) struct Tileset<'w> {
    world: &'w World,
    theme: Theme,
    pub shape: TileShape,
    pub lines: Vec<LineTiles<'w>>,
}

/// One kind of line, which has a tile for each mask.
pub(crate) struct LineTiles<'w> {
    pub name: String,
    pub sides: Cow<'w, Grid<Directions>>,
    stroke: Stroke,
    color: Color,
}

/// How a line meets a side.
#[derive(Clone, Copy)]
enum Stroke {
    Along,
    FromCenter,
    /// Half of a bridge over it.
    Across,
}

impl<'w> Tileset<'w> {
    pub fn of(world: &'w World, shape: TileShape) -> Self {
        let theme = Theme::new(world, &MapOptions::default());
        let line = |name: String, sides, stroke, color| LineTiles { name, sides: Cow::Borrowed(sides), stroke, color };
        let (river, bridge) = match world.rules().rivers.course {
            Course::Sides => (Stroke::Along, Stroke::Across),
            Course::Centers => (Stroke::FromCenter, Stroke::FromCenter),
        };
        let mut lines = vec![
            line("rivers".into(), &*world.river_sides, river, theme.river),
            line("roads".into(), &*world.road_sides, Stroke::FromCenter, theme.routes[0]),
        ];
        for (name, sides) in world.borders.iter() {
            lines.push(line(format!("border:{name}"), sides, Stroke::Along, theme.ink));
        }
        for (name, sides) in world.links.iter() {
            let color = world.route_of_link(name).map_or(theme.ink, |route| theme.routes[route]);
            lines.push(line(format!("link:{name}"), sides, Stroke::FromCenter, color));
        }
        let sides = Cow::Owned(world.bridge_sides());
        lines.push(LineTiles { name: "bridges".into(), sides, stroke: bridge, color: theme.ink });
        Self { world, theme, shape, lines }
    }

    /// Every tile, in the order of their numbers.
    pub fn motifs(&self) -> Vec<Motif> {
        let rules = self.world.rules();
        let mut motifs: Vec<Motif> = rules.terrains.ids().map(Motif::Terrain).collect();
        motifs.extend(rules.overlays.ids().map(Motif::Overlay));
        for line in 0..self.lines.len() {
            motifs.extend((0..MASKS).map(|mask| Motif::Line(line, mask)));
        }
        motifs.extend(rules.unit_types.ids().map(|kind| Motif::Unit(kind, None)));
        for side in (0..self.world.sides.len()).map(SideId::from_index) {
            motifs.push(Motif::Country(side));
            if side.index() < self.sides_with_units() {
                motifs.extend(rules.unit_types.ids().map(|kind| Motif::Unit(kind, Some(side))));
            }
        }
        motifs
    }

    /// The position of a tile among the [`motifs`](Self::motifs).
    pub fn number_of(&self, motif: Motif) -> u32 {
        let rules = self.world.rules();
        let types = rules.unit_types.len();
        let first_line = rules.terrains.len() + rules.overlays.len();
        let first_unit = first_line + self.lines.len() * usize::from(MASKS);
        // Each earlier side has a tile for its country, and the first few have one for each type of unit too.
        let block_of =
            |side: SideId| first_unit + types + side.index() + types * side.index().min(self.sides_with_units());
        let number = match motif {
            Motif::Terrain(terrain) => terrain.index(),
            Motif::Overlay(overlay) => rules.terrains.len() + overlay.index(),
            Motif::Line(line, mask) => first_line + line * usize::from(MASKS) + usize::from(mask),
            Motif::Country(side) => block_of(side),
            Motif::Unit(kind, Some(side)) if side.index() < self.sides_with_units() => {
                block_of(side) + 1 + kind.index()
            }
            Motif::Unit(kind, _) => first_unit + kind.index(),
        };
        number as u32
    }

    fn sides_with_units(&self) -> usize {
        MOST_OWNED_TILES / self.world.rules().unit_types.len().max(1)
    }

    /// Of the sheet, in tiles.
    pub fn rows(&self) -> u32 {
        (self.motifs().len() as u32).div_ceil(COLUMNS)
    }

    /// Of the sheet, in pixels.
    pub fn size(&self) -> (u32, u32) {
        let (width, height) = self.shape.size();
        (COLUMNS * width, self.rows() * height)
    }

    pub fn paint(&self) -> RgbaImage {
        let letters = units::symbols(self.world);
        let mut fonts = Typesetter::new(&MapOptions::default());
        let (width, height) = self.shape.size();
        let centered = Affine::translate(Vec2::new(width.into(), height.into()) / 2.0);
        let mut sheet = RgbaImage::new(self.size().0, self.size().1);
        for (motif, number) in self.motifs().into_iter().zip(0..) {
            let shapes = self.drawing(motif, &letters, &mut fonts).into_iter();
            let tile = paint_clear(shapes.map(|shape| Shape { path: centered * shape.path, ..shape }), width, height);
            let x = number % COLUMNS * width;
            let y = number / COLUMNS * height;
            image::imageops::replace(&mut sheet, &tile, x.into(), y.into());
        }
        sheet
    }

    fn drawing(&self, motif: Motif, letters: &PerUnitType<String>, fonts: &mut Typesetter) -> Vec<Shape> {
        let Self { world, theme, shape, .. } = self;
        let size = f64::from(shape.between_sides.min(shape.between_tips));
        let hex = || polyline((0..=6).map(|corner| shape.corner(corner)));
        match motif {
            Motif::Terrain(terrain) => {
                let terrain = &world.rules().terrains[terrain];
                // The outline overlaps the next tile's, so that no seam shows.
                let ground = Shape::filled(hex(), terrain.color).outlined(Pen::new(terrain.color.darker(0.1), 1.2));
                [vec![ground], marks::drawing(marks::mark_of(terrain, theme), 1, terrain.color, theme, size)].concat()
            }
            Motif::Overlay(overlay) => {
                let overlay = &world.rules().overlays[overlay];
                let mut shapes = Vec::new();
                if overlay.badge.is_none() {
                    shapes.push(Shape::filled(hex(), overlay.color.faded(tints::strength(overlay))));
                }
                shapes.extend(marks::drawing(overlay.mark, 1, overlay.color, theme, size));
                shapes.extend(badges::drawing(overlay, theme, size));
                shapes
            }
            Motif::Line(line, mask) => {
                let sides = world.map().turn_sides(Directions::from_bits(mask).unwrap_or_default());
                vec![self.lines[line].drawing(*shape, sides, size)]
            }
            Motif::Country(side) => vec![Shape::filled(hex(), world.sides[side.index()].color.faded(COUNTRY_OPACITY))],
            Motif::Unit(kind, side) => {
                let owner = side.map(|side| (side.index(), world.sides[side.index()].color));
                let unit_type = &world.rules().unit_types[kind];
                let mut draw = |size: f64| units::drawing(unit_type, &letters[kind], owner, theme, size, fonts);
                // On a map the greatest places reach beyond their cells, but a tile would cut them off.
                let Rect { x0, y0, x1, y1 } = bounds_of(&draw(size));
                let width = 2.0 * x1.max(y1).max(-x0).max(-y0);
                draw(UNIT_SIZE * size * (size / width).min(1.0))
            }
        }
    }
}

impl LineTiles<'_> {
    fn drawing(&self, shape: TileShape, sides: Directions, size: f64) -> Shape {
        let mut path = BezPath::new();
        for side in sides.iter() {
            let edge = Line::new(shape.corner(side as usize), shape.corner(side as usize + 1));
            let middle = edge.midpoint();
            path.extend(polyline(match self.stroke {
                Stroke::Along => [edge.p0, edge.p1],
                Stroke::FromCenter => [Point::ZERO, middle],
                Stroke::Across => [middle.lerp(Point::ZERO, BRIDGE_LENGTH), middle],
            }));
        }
        let width = if matches!(self.stroke, Stroke::Across) { 2.0 * LINE_WIDTH } else { LINE_WIDTH };
        Shape::stroked(path, Pen::new(self.color, width * size))
    }
}
