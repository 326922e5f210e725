use kurbo::{Affine, BezPath, Circle, Shape as _};

use super::{Ink, Pen, Shape};
use crate::preset::Color;

/// Thinner lines than this fade away.
const HAIRLINE: f64 = 0.7;

/// Builds a small drawing from SVG path data, in hundredths of a cell's width round its centre.
pub(in crate::render) struct Sketch {
    pub shapes: Vec<Shape>,
    /// From those hundredths to pixels.
    pub transform: Affine,
    /// For outlines and lines.
    pub ink: Color,
    pub line_width: f64,
}

impl Sketch {
    pub fn new(cell_width: f64, ink: Color) -> Self {
        Self {
            shapes: Vec::new(),
            transform: Affine::scale(cell_width / 100.0),
            ink,
            line_width: (cell_width * 0.028).max(HAIRLINE),
        }
    }

    /// Draws a part moved by `x` and `y` and scaled round its own origin.
    pub fn part(&mut self, x: f64, y: f64, scale: f64, draw: impl FnOnce(&mut Self)) -> &mut Self {
        let whole = self.transform;
        self.transform = whole * Affine::translate((x, y)) * Affine::scale(scale);
        draw(self);
        self.transform = whole;
        self
    }

    fn path(&self, data: &str) -> BezPath {
        self.transform * BezPath::from_svg(data).expect("the drawings in this crate are well formed")
    }

    fn pen(&self) -> Pen {
        Pen::new(self.ink, self.line_width)
    }

    fn push(&mut self, shape: Shape) -> &mut Self {
        self.shapes.push(shape);
        self
    }

    pub fn fill(&mut self, data: &str, ink: impl Into<Ink>) -> &mut Self {
        self.push(Shape::filled(self.path(data), ink))
    }

    /// Fills and outlines.
    pub fn solid(&mut self, data: &str, color: Color) -> &mut Self {
        self.push(Shape::filled(self.path(data), color).outlined(self.pen()))
    }

    pub fn line(&mut self, data: &str) -> &mut Self {
        self.push(Shape::stroked(self.path(data), self.pen()))
    }

    /// A line in another ink, `weight` times as wide.
    pub fn stroke(&mut self, data: &str, ink: impl Into<Ink>, weight: f64) -> &mut Self {
        self.push(Shape::stroked(self.path(data), Pen::new(ink, self.line_width * weight)))
    }

    /// The path data of a circle.
    pub fn circle(x: f64, y: f64, radius: f64) -> String {
        Circle::new((x, y), radius).to_path(0.1).to_svg()
    }
}
