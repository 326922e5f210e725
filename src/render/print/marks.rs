//! What a tiled map needs to be put together: an index sheet, and crop marks and labels on the others.

use kurbo::{Affine, Line, Point, Rect, Size, Vec2};

use super::tiling::{OVERLAP, Tile, Tiling};
use super::{HexSize, MM_PER_INCH, Sheet, fitting_scale, printable};
use crate::preset::Color;
use crate::render::MapOptions;
use crate::render::canvas::{Pen, Scene, Shape};
use crate::render::lettering::{Face, Lettering, Midline, Typesetter};
use crate::render::theme::WHITE;

const INK: Color = Color::hex(0x1a1a1a);
const INDEX_INK: Color = Color::hex(0x9c1f1f);
/// Lengths are in millimeters. A crop mark starts this far from the picture, and ends this far from it.
const MARK: [f64; 2] = [1.0, 5.0];
const HAIRLINE: f64 = 0.15;
const SMALL_PRINT: f64 = 2.6;
/// The room above the map on the index sheet.
const INDEX_HEADER: f64 = 30.0;

/// The index, on paper of `index_size`, and then a sheet for each tile.
pub(super) fn sheets(tiling: &Tiling, index_size: Size, hex_size: HexSize) -> Vec<Sheet> {
    let mut fonts = Typesetter::new(&MapOptions::default());
    let mut sheets = vec![index(tiling, index_size, hex_size, &mut fonts)];
    for (&tile, number) in tiling.tiles.iter().zip(1..) {
        sheets.push(tile_sheet(tiling, tile, number, &mut fonts));
    }
    sheets
}

fn tile_sheet(tiling: &Tiling, tile: Tile, number: usize, fonts: &mut Typesetter) -> Sheet {
    let room = printable(tiling.paper);
    let window = tiling.window(tile);
    let shown = Rect::from_origin_size(room.origin(), window.size() * tiling.scale);
    let own = Rect::from_origin_size(room.origin(), tiling.own_part(tile).size() * tiling.scale);
    let mut marks = Marks::new(tiling.paper, fonts);
    let [near, far] = MARK;
    for x in [own.x0, own.x1] {
        marks.line((x, shown.y0 - near), (x, shown.y0 - far));
        marks.line((x, shown.y1 + near), (x, shown.y1 + far));
    }
    for y in [own.y0, own.y1] {
        marks.line((shown.x0 - near, y), (shown.x0 - far, y));
        marks.line((shown.x1 + near, y), (shown.x1 + far, y));
    }
    // The label is at the foot, which is not cut off.
    let mut caption = format!("{}   ·   sheet {number} of {}", tile.label(), tiling.tiles.len());
    for (side, right, down) in [("left", -1, 0), ("above", 0, -1), ("right", 1, 0), ("below", 0, 1)] {
        if let Some(next) = tiling.neighbor(tile, right, down) {
            caption += &format!("   ·   {side}: {}", next.label());
        }
    }
    marks.write(&caption, Face::Sans, SMALL_PRINT, Point::new(room.x0 + 3.0, room.y1 + 3.5));
    Sheet {
        label: Some(tile.label()),
        size: tiling.paper,
        window,
        corner: room.origin(),
        scale: tiling.scale,
        is_index: false,
        marks: Some(marks.scene),
    }
}

fn index(tiling: &Tiling, size: Size, hex_size: HexSize, fonts: &mut Typesetter) -> Sheet {
    let page = printable(size);
    let room = Rect { y0: page.y0 + INDEX_HEADER, ..page };
    let sheet = Sheet::whole(tiling.pixels, fitting_scale(tiling.pixels, room.size()), size, room);
    let mut marks = Marks::new(size, fonts);
    let whole = tiling.pixels * tiling.scale / 10.0;
    let heading = format!(
        "{} sheets   ·   {:.0} × {:.0} cm   ·   hexes {} mm wide",
        tiling.tiles.len(),
        whole.width,
        whole.height,
        hex_size.millimeters()
    );
    marks.write(&heading, Face::SansBold, 4.5, page.origin() + Vec2::new(0.0, 2.0));
    let advice = [
        "Print at actual size (100%), and check that with the two bars below.".to_owned(),
        format!(
            "Cut off each sheet's left and top margins, and overlap its neighbors by {OVERLAP} mm, up to their crop marks."
        ),
    ];
    for (line, down) in advice.iter().zip([9.0, 13.5]) {
        marks.write(line, Face::Sans, 3.0, page.origin() + Vec2::new(0.0, down));
    }
    marks.bar(page.origin() + Vec2::new(0.0, 22.0), 50.0, "50 mm");
    marks.bar(page.origin() + Vec2::new(75.0, 22.0), 2.0 * MM_PER_INCH, "2 in");

    let to_paper = Affine::scale(sheet.scale).then_translate(sheet.corner.to_vec2());
    let tile_side = printable(tiling.paper).size().min_side() / tiling.scale * sheet.scale;
    for &tile in &tiling.tiles {
        marks.tile(to_paper.transform_rect_bbox(tiling.own_part(tile)), &tile.label(), (0.25 * tile_side).min(8.0));
    }
    Sheet { label: Some("Index".into()), is_index: true, marks: Some(marks.scene), ..sheet }
}

/// Draws in millimeters on a sheet.
struct Marks<'a> {
    scene: Scene,
    fonts: &'a mut Typesetter,
}

impl<'a> Marks<'a> {
    const SCALE: f64 = 1.0 / Sheet::MARK_SCALE;
    const TO_PIXELS: Affine = Affine::scale(Self::SCALE);

    fn new(paper: Size, fonts: &'a mut Typesetter) -> Self {
        let pixels = paper * Self::SCALE;
        Self { scene: Scene::new(pixels.width as u32, pixels.height as u32, WHITE), fonts }
    }

    fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>) {
        self.scene.add(Shape::stroked(Self::TO_PIXELS * Line::new(from, to), Pen::new(INK, HAIRLINE * Self::SCALE)));
    }

    /// With the middle of its left end at `start`.
    fn write(&mut self, words: &str, face: Face, size: f64, start: Point) {
        let lettering = Lettering::plain(size * Self::SCALE, INK);
        self.scene.write(self.fonts.shape(words, face).set_from(&lettering, Self::TO_PIXELS * start));
    }

    /// A bar to hold a ruler against.
    fn bar(&mut self, start: Point, length: f64, name: &str) {
        let end = start + Vec2::new(length, 0.0);
        let tick = Vec2::new(0.0, 1.5);
        self.line(start, end);
        self.line(start - tick, start + tick);
        self.line(end - tick, end + tick);
        self.write(name, Face::Sans, SMALL_PRINT, end + Vec2::new(2.0, 0.0));
    }

    /// The outline of a tile on the index, with its label.
    fn tile(&mut self, area: Rect, label: &str, size: f64) {
        let area = Self::TO_PIXELS.transform_rect_bbox(area);
        let size = size * Self::SCALE;
        self.scene.add(Shape::stroked(area, Pen::new(INDEX_INK, 2.0 * HAIRLINE * Self::SCALE)));
        let lettering = Lettering { halo: Some(Pen::new(WHITE, size / 4.0)), ..Lettering::plain(size, INDEX_INK) };
        self.scene.write(self.fonts.shape(label, Face::SansBold).set(&lettering, Midline::level(area.center())));
    }
}
