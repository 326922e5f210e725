//! A scene as the drawing operators of PDF. What is drawn more than once is stored once, as a form XObject.

use std::sync::Arc;

use kurbo::{Affine, BezPath, PathEl, Point, QuadBez, Rect, Size};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Ref};
use rustc_hash::FxHashMap;

use super::file::{COMPACT, File, Resources, deflate, name_of};
use super::images::{self, Image};
use crate::export::svg::rounded;
use crate::preset::Color;
use crate::render::canvas::{Ink, Item, Pen, Scene, Shape, Text, bounds_of};

/// A path with fewer elements costs less to repeat on each sheet than to store as a form.
const LONG_PATH: usize = 24;
/// A glyph is stored this many times as large as an em, so that rounding leaves its shape alone.
const GLYPH_SCALE: f64 = 100.0;

/// The forms that have been written. A scene outlives its PDF, so an address tells its parts apart.
#[derive(Default)]
pub(super) struct Forms(FxHashMap<Part, Ref>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Shapes(*const Shape),
    Glyph(*const BezPath),
    Halo(*const BezPath),
}

/// Writes the content of one page or form.
pub(super) struct Painter<'a> {
    pub file: &'a mut File,
    forms: &'a mut Forms,
    pub content: Content,
    pub resources: Resources,
}

impl<'a> Painter<'a> {
    pub fn new(file: &'a mut File, forms: &'a mut Forms) -> Self {
        Self { file, forms, content: Content::with_settings(COMPACT), resources: Resources::default() }
    }

    pub fn finish(self) -> (Vec<u8>, Resources) {
        (self.content.finish().into_vec(), self.resources)
    }

    /// Lets `draw` work in other coordinates, and only within `window`.
    pub fn within(&mut self, transform: Affine, window: Rect, draw: impl FnOnce(&mut Self)) {
        self.content.save_state().transform(transform.as_coeffs().map(|number| number as f32));
        self.rectangle(window).clip_nonzero().end_path();
        draw(self);
        self.content.restore_state();
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.set_style(Some(color.into()), None);
        self.rectangle(area).fill_nonzero();
    }

    fn rectangle(&mut self, area: Rect) -> &mut Content {
        self.content.rect(area.x0 as f32, area.y0 as f32, area.width() as f32, area.height() as f32)
    }

    /// The items that touch `window`. If other pages show the scene too, its long paths are shared with them.
    pub fn scene(&mut self, scene: &Scene, window: Rect, is_shared: bool) {
        let symbol_bounds = scene.symbol_bounds();
        for item in &scene.items {
            if item.bounds(&symbol_bounds).intersect(window).is_zero_area() {
                continue;
            }
            match item {
                Item::Shape(shape) if is_shared && shape.path.elements().len() >= LONG_PATH => {
                    self.stamp(std::slice::from_ref(shape), Point::ZERO);
                }
                Item::Shape(shape) => self.shape(shape),
                Item::Stamp { symbol, at } => self.stamp(&scene.symbols[symbol.0], *at),
                Item::Text(text) => self.text(text),
                Item::Wash(wash) => self.image(&images::of_wash(wash, window)),
                Item::Bitmap(bitmap) => self.image(&images::of_bitmap(bitmap, window)),
            }
        }
    }

    fn shape(&mut self, shape: &Shape) {
        if !shape.path.is_finite() || shape.path.is_empty() {
            return;
        }
        self.content.save_state();
        self.set_style(shape.fill, shape.pen);
        self.path(&shape.path);
        match (shape.fill, shape.pen) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, Some(_)) => self.content.stroke(),
            (None, None) => self.content.end_path(),
        };
        self.content.restore_state();
    }

    fn set_style(&mut self, fill: Option<Ink>, pen: Option<Pen>) {
        let shares = |ink: Ink| ink.color.channels().map(|channel| short(f64::from(channel) / 255.0));
        if let Some([red, green, blue]) = fill.map(shares) {
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some(pen) = pen {
            let [red, green, blue] = shares(pen.ink);
            self.content.set_stroke_rgb(red, green, blue).set_line_width(short(pen.width));
            self.content.set_line_join(LineJoinStyle::RoundJoin);
            if pen.has_round_ends() {
                self.content.set_line_cap(LineCapStyle::RoundCap);
            }
            if let Some(dashes) = pen.dashes {
                self.content.set_dash_pattern(dashes.map(short), 0.0);
            }
        }
        let fill_opacity = fill.map_or(1.0, |ink| ink.opacity);
        let stroke_opacity = pen.map_or(1.0, |pen| pen.ink.opacity);
        if fill_opacity.min(stroke_opacity) < 1.0 {
            let state = self.file.opacity(fill_opacity, stroke_opacity);
            self.resources.states.insert(state);
            self.content.set_parameters(Name(&name_of(state)));
        }
    }

    fn path(&mut self, path: &BezPath) {
        let mut from = Point::ZERO;
        for element in path {
            match element {
                PathEl::MoveTo(to) => self.operator("m", &[to]),
                PathEl::LineTo(to) => self.operator("l", &[to]),
                PathEl::QuadTo(via, to) => {
                    // PDF has only cubic curves.
                    let cubic = QuadBez::new(from, via, to).raise();
                    self.operator("c", &[cubic.p1, cubic.p2, to]);
                }
                PathEl::CurveTo(first, second, to) => self.operator("c", &[first, second, to]),
                PathEl::ClosePath => self.operator("h", &[]),
            }
            from = element.end_point().unwrap_or(from);
        }
    }

    fn operator(&mut self, name: &str, points: &[Point]) {
        let numbers = points.iter().map(|&point| rounded(point)).flat_map(|point| [point.x as f32, point.y as f32]);
        self.content.op(name).operands(numbers);
    }

    fn stamp(&mut self, shapes: &[Shape], at: Point) {
        let draw = |form: &mut Painter<'_>| shapes.iter().for_each(|shape| form.shape(shape));
        let form = self.form(Part::Shapes(shapes.as_ptr()), || bounds_of(shapes).inflate(1.0, 1.0), draw);
        self.place(form, Affine::translate(at.to_vec2()));
    }

    /// The halos of all its letters, and then the letters. A glyph's form takes its color and its pen from the page.
    fn text(&mut self, text: &Text) {
        self.content.save_state();
        let halo = text.halo.map(|pen| Pen { width: pen.width * GLYPH_SCALE / text.size, ..pen });
        self.set_style(Some(text.color.into()), halo);
        if halo.is_some() {
            self.place_glyphs(text, true);
        }
        self.place_glyphs(text, false);
        self.content.restore_state();
    }

    fn place_glyphs(&mut self, text: &Text, is_halo: bool) {
        for (outline, frame) in text.glyphs.iter().filter(|(outline, _)| !outline.is_empty()) {
            let form = self.glyph(outline, is_halo);
            self.place(form, frame.pre_scale(1.0 / GLYPH_SCALE));
        }
    }

    fn glyph(&mut self, outline: &Arc<BezPath>, is_halo: bool) -> Ref {
        let part = if is_halo { Part::Halo(Arc::as_ptr(outline)) } else { Part::Glyph(Arc::as_ptr(outline)) };
        // No halo is an em wide.
        let bounds = || outline.control_box().inflate(0.5, 0.5).scale_from_origin(GLYPH_SCALE);
        self.form(part, bounds, |form| {
            form.path(&(Affine::scale(GLYPH_SCALE) * &**outline));
            form.operator(if is_halo { "S" } else { "f" }, &[]);
        })
    }

    pub fn image(&mut self, image: &Image) {
        let id = image.write(self.file);
        // An image fills the unit square, with its first row at the top.
        let Size { width, height } = image.area.size();
        self.place(id, Affine::new([width, 0.0, 0.0, -height, image.area.x0, image.area.y1]));
    }

    /// The form of `part`, which `draw` paints if this is its first use.
    fn form(&mut self, part: Part, bounds: impl FnOnce() -> Rect, draw: impl FnOnce(&mut Painter<'_>)) -> Ref {
        if let Some(&id) = self.forms.0.get(&part) {
            return id;
        }
        let mut painter = Painter::new(self.file, self.forms);
        draw(&mut painter);
        let (content, resources) = painter.finish();
        let id = self.file.next_ref();
        self.forms.0.insert(part, id);
        let packed = deflate(&content);
        let Rect { x0, y0, x1, y1 } = bounds().expand();
        let mut form = self.file.pdf.form_xobject(id, &packed);
        form.bbox(pdf_writer::Rect::new(x0 as f32, y0 as f32, x1 as f32, y1 as f32));
        form.filter(Filter::FlateDecode);
        resources.write(form.resources());
        id
    }

    fn place(&mut self, drawing: Ref, transform: Affine) {
        let [a, b, c, d, _, _] = transform.as_coeffs().map(short);
        let Point { x, y } = rounded(transform.translation().to_point());
        self.resources.drawings.insert(drawing);
        self.content.save_state().transform([a, b, c, d, x as f32, y as f32]);
        self.content.x_object(Name(&name_of(drawing))).restore_state();
    }
}

/// With four decimals at most.
pub(super) fn short(number: f64) -> f32 {
    ((number * 1e4).round() / 1e4) as f32
}
