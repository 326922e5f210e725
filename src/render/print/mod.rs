//! A picture on paper: its size, and the pages that it takes. Lengths on paper are in millimeters, from the top left.

mod marks;
mod size;
mod tiling;

use kurbo::{Point, Rect, Size};
pub(crate) use size::MM_PER_INCH;
pub use size::{HexSize, Paper};
use tiling::Tiling;

use super::canvas::Scene;
use super::layout::Layout;
use super::{MapOptions, Picture};
use crate::limits::picture::PAGE_SIDE;
use crate::{Error, Result};

/// 150 pixels an inch, at which the smallest lettering is 5 points high.
pub(super) const PIXELS_PER_MM: f64 = 150.0 / MM_PER_INCH;
/// Printers cannot reach the edge of the paper, and a sheet's label needs room.
const MARGIN: f64 = 12.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct PrintSettings {
    paper: Option<Paper>,
    hex_size: Option<HexSize>,
    /// The millimeters to a pixel that give hexes that size.
    pub hex_scale: Option<f64>,
}

impl PrintSettings {
    pub(super) fn new(options: &MapOptions, layout: Option<&Layout>) -> Self {
        let hex_scale = options.hex_size.zip(layout).map(|(size, layout)| size.millimeters() / layout.scaled(1.0));
        Self { paper: options.paper, hex_size: options.hex_size, hex_scale }
    }
}

/// One page, with a part of a picture on it.
pub(crate) struct Sheet {
    /// What it is called, if it is one of several.
    pub label: Option<String>,
    pub size: Size,
    /// The part of the picture, in pixels.
    pub window: Rect,
    /// Where the top left of that part lies on the paper.
    pub corner: Point,
    /// Millimeters to a pixel.
    pub scale: f64,
    /// Whether the picture is only there for orientation, so that a search should not find its names.
    pub is_index: bool,
    /// Crop marks and labels, in pixels of [`Sheet::MARK_SCALE`] from the top left of the paper.
    pub marks: Option<Scene>,
}

impl Sheet {
    /// Millimeters to a pixel of the marks.
    pub const MARK_SCALE: f64 = 0.1;

    /// All of a picture of `pixels`, in the middle of `room` on paper of `size`.
    fn whole(pixels: Size, scale: f64, size: Size, room: Rect) -> Self {
        let corner = room.center() - pixels.to_vec2() * scale / 2.0;
        Self { label: None, size, window: pixels.to_rect(), corner, scale, is_index: false, marks: None }
    }
}

/// The part of the paper that is printed on.
fn printable(paper: Size) -> Rect {
    paper.to_rect().inset(-MARGIN)
}

/// The scale at which `pixels` just fit in `room`.
fn fitting_scale(pixels: Size, room: Size) -> f64 {
    (room.width / pixels.width).min(room.height / pixels.height)
}

/// `paper`, turned to the shape of a picture.
fn turned(paper: Paper, pixels: Size) -> Size {
    let [portrait, landscape] = paper.both_ways();
    if pixels.width > pixels.height { landscape } else { portrait }
}

impl Picture {
    /// Its width and height on paper, in millimeters.
    ///
    /// That follows from [`MapOptions::hex_size`], or else it fills [`MapOptions::paper`]. With neither, it has 150
    /// pixels to the inch, or as many more as keep it within 200 inches.
    pub fn print_size(&self) -> (f64, f64) {
        (self.pixels() * self.millimeters_per_pixel()).into()
    }

    fn pixels(&self) -> Size {
        Size::new(self.width().into(), self.height().into())
    }

    pub(crate) fn millimeters_per_pixel(&self) -> f64 {
        let pixels = self.pixels();
        match (self.print.hex_scale, self.print.paper) {
            (Some(scale), _) => scale,
            (None, Some(paper)) => fitting_scale(pixels, printable(turned(paper, pixels)).size()),
            (None, None) => (1.0 / PIXELS_PER_MM).min(PAGE_SIDE / pixels.max_side()),
        }
    }

    /// The pages of its PDF.
    pub(crate) fn sheets(&self) -> Result<Vec<Sheet>> {
        let pixels = self.pixels();
        let scale = self.millimeters_per_pixel();
        let size = pixels * scale;
        let Some(paper) = self.print.paper else {
            if size.max_side().round() > PAGE_SIDE {
                return Err(Error::Limit(format!(
                    "this map would be {:.0} by {:.0} mm, and a page can be {PAGE_SIDE} mm on a side; \
                     tile it with --paper, lower --hex-size, or print a part with --crop",
                    size.width, size.height
                )));
            }
            return Ok(vec![Sheet::whole(pixels, scale, size, size.to_rect())]);
        };
        let page = turned(paper, pixels);
        match self.print.hex_size {
            Some(hex_size) if scale > fitting_scale(pixels, printable(page).size()) => {
                Ok(marks::sheets(&Tiling::best(self, paper, scale)?, page, hex_size))
            }
            _ => Ok(vec![Sheet::whole(pixels, scale, page, printable(page))]),
        }
    }
}
