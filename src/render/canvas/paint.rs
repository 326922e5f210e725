//! Turns a scene into pixels, in bands that are painted in parallel. Each band meets only the items that touch it.

use std::io::{self, Write};

use image::{RgbImage, RgbaImage};
use kurbo::{Affine, BezPath, Point, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::coverage::Coverage;
use super::pixel::{Pixel, WHOLE, blend_all, blend_between, color_bytes};
use super::stroke::add_stroke;
use super::{Bitmap, Ink, Item, Pen, Scene, Shape, SymbolId, Wash, bounds_of};
use crate::parallel;

const BAND_HEIGHT: usize = 128;
/// With more than one, a thread that has an easy band need not wait for the others.
const BANDS_PER_THREAD: usize = 2;
/// A stamp between pixels is painted to the nearest of this many steps of a pixel.
const STEPS: i32 = 4;

impl Scene {
    pub fn paint(&self) -> RgbImage {
        let mut bytes = Vec::with_capacity(3 * self.pixel_count());
        self.paint_into(&mut bytes).expect("a vector takes all that is written");
        RgbImage::from_raw(self.width, self.height, bytes).expect("there are three bytes a pixel")
    }

    /// Writes the red, green and blue of each pixel. Some bands are painted while those before them are written, so an
    /// encoder can work alongside, and the picture is never held whole.
    pub fn paint_into(&self, out: &mut (dyn Write + Send)) -> io::Result<()> {
        let stamps = self.stamps();
        let mut write = |bands: Vec<Vec<u8>>| bands.iter().try_for_each(|band| out.write_all(band));
        let mut painted = Vec::new();
        for bands in self.bands().chunks(BANDS_PER_THREAD * parallel::threads(self.pixel_count())) {
            let paint = || {
                parallel::map_each(self.pixel_count(), bands.iter().collect(), |band| self.paint_band(band, &stamps))
            };
            let (written, next) = parallel::join(self.pixel_count(), || write(painted), paint);
            written?;
            painted = next;
        }
        write(painted)
    }

    fn bands(&self) -> Vec<Band<'_>> {
        let symbol_bounds = self.symbol_bounds();
        let tops = (0..self.height).step_by(BAND_HEIGHT);
        let mut bands: Vec<Band<'_>> = tops.map(|top| Band { top, items: Vec::new() }).collect();
        for item in &self.items {
            let bounds = item.bounds(&symbol_bounds);
            let [first, last] = [bounds.y0 - 1.0, bounds.y1 + 1.0].map(|y| y as usize / BAND_HEIGHT);
            for band in bands.iter_mut().take(last + 1).skip(first) {
                band.items.push(item);
            }
        }
        bands
    }

    fn paint_band(&self, band: &Band<'_>, stamps: &Stamps) -> Vec<u8> {
        let height = (self.height - band.top).min(BAND_HEIGHT as u32);
        let mut surface =
            Surface::new(0, band.top as i32, self.width, height, Pixel::opaque(self.background.channels()));
        for item in &band.items {
            surface.paint(item, stamps);
        }
        color_bytes(&surface.pixels)
    }

    /// Rasterises each symbol once for each phase in which it is used.
    fn stamps(&self) -> Stamps {
        let mut used = FxHashSet::default();
        for item in &self.items {
            if let Item::Stamp { symbol, at } = item {
                used.insert(Phase::of(*symbol, *at).0);
            }
        }
        let stamp = |phase: Phase| (phase, Stamp::of(&self.symbols[phase.symbol], phase.offset()));
        parallel::map_each(self.pixel_count(), used.into_iter().collect(), stamp).into_iter().collect()
    }

    fn pixel_count(&self) -> usize {
        self.width as usize * self.height as usize
    }
}

/// Some rows of the picture, and what touches them.
struct Band<'s> {
    top: u32,
    items: Vec<&'s Item>,
}

type Stamps = FxHashMap<Phase, Stamp>;

/// A symbol, and how many [`STEPS`] past a whole pixel it lies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Phase {
    symbol: usize,
    x: i32,
    y: i32,
}

impl Phase {
    /// With the whole pixel.
    fn of(symbol: SymbolId, at: Point) -> (Self, [i32; 2]) {
        let [x, y] = [at.x, at.y].map(|length| (length * f64::from(STEPS)).round() as i32);
        let phase = Self { symbol: symbol.0, x: x.rem_euclid(STEPS), y: y.rem_euclid(STEPS) };
        (phase, [x.div_euclid(STEPS), y.div_euclid(STEPS)])
    }

    fn offset(self) -> Vec2 {
        Vec2::new(self.x.into(), self.y.into()) / f64::from(STEPS)
    }
}

/// Paints shapes on a transparent ground.
pub(in crate::render) fn paint_clear(shapes: impl Iterator<Item = Shape>, width: u32, height: u32) -> RgbaImage {
    let mut surface = Surface::new(0, 0, width, height, Pixel::CLEAR);
    shapes.for_each(|shape| surface.shape(&shape));
    let bytes = surface.pixels.into_iter().flat_map(Pixel::rgba).collect();
    RgbaImage::from_raw(width, height, bytes).expect("there are four bytes a pixel")
}

/// A symbol's pixels, as the runs in each row that are not clear.
struct Stamp {
    /// The first pixel of each run, and its colors.
    runs: Vec<(i32, i32, Vec<Pixel>)>,
}

impl Stamp {
    fn of(shapes: &[Shape], offset: Vec2) -> Self {
        let moved = |shape: &Shape| Shape { path: Affine::translate(offset) * &shape.path, ..*shape };
        let shapes: Vec<Shape> = shapes.iter().map(moved).collect();
        let bounds = bounds_of(&shapes).inflate(1.0, 1.0).expand();
        let mut surface = Surface::new(
            bounds.x0 as i32,
            bounds.y0 as i32,
            bounds.width() as u32,
            bounds.height() as u32,
            Pixel::CLEAR,
        );
        shapes.iter().for_each(|shape| surface.shape(shape));
        let mut runs = Vec::new();
        for (row, y) in surface.pixels.chunks(bounds.width() as usize).zip(bounds.y0 as i32..) {
            let mut x = bounds.x0 as i32;
            for run in row.chunk_by(|a, b| (a.alpha() == 0) == (b.alpha() == 0)) {
                if run[0].alpha() > 0 {
                    runs.push((x, y, run.to_vec()));
                }
                x += run.len() as i32;
            }
        }
        Self { runs }
    }
}

/// Some rows of pixels, the first of which lies at `top` on the page.
struct Surface {
    pixels: Vec<Pixel>,
    width: usize,
    top: i32,
    coverage: Coverage,
}

impl Surface {
    fn new(left: i32, top: i32, width: u32, height: u32, ground: Pixel) -> Self {
        let [width, height] = [width as usize, height as usize];
        let coverage = Coverage::new(Vec2::new(left.into(), top.into()), width, height);
        Self { pixels: vec![ground; width * height], width, top, coverage }
    }

    /// The row at `y` on the page, if it is on this surface.
    fn row(&mut self, y: i32) -> Option<&mut [Pixel]> {
        let row = usize::try_from(y - self.top).ok()?;
        self.pixels.get_mut(row * self.width..(row + 1) * self.width)
    }

    fn page_rows(&self) -> std::ops::Range<i32> {
        self.top..self.top + (self.pixels.len() / self.width) as i32
    }

    fn paint(&mut self, item: &Item, stamps: &Stamps) {
        match item {
            Item::Shape(shape) => self.shape(shape),
            Item::Stamp { symbol, at } => {
                let (phase, [x, y]) = Phase::of(*symbol, *at);
                self.stamp(&stamps[&phase], x, y);
            }
            Item::Text(text) => {
                if let Some(halo) = text.halo {
                    self.stroke(&text.outline, halo);
                }
                self.fill(&text.outline, text.color.into());
            }
            Item::Wash(wash) => self.wash(wash),
            Item::Bitmap(bitmap) => self.bitmap(bitmap),
        }
    }

    fn shape(&mut self, shape: &Shape) {
        if let Some(ink) = shape.fill {
            self.fill(&shape.path, ink);
        }
        if let Some(pen) = shape.pen {
            self.stroke(&shape.path, pen);
        }
    }

    fn fill(&mut self, outline: &BezPath, ink: Ink) {
        self.coverage.add(outline);
        self.ink_in(ink);
    }

    fn stroke(&mut self, path: &BezPath, pen: Pen) {
        add_stroke(&mut self.coverage, path, pen);
        self.ink_in(pen.ink);
    }

    /// Colors what the coverage holds.
    fn ink_in(&mut self, ink: Ink) {
        let [red, green, blue] = ink.color.channels();
        let color = Pixel::translucent([red, green, blue, (ink.opacity * 255.0).round() as u8]);
        self.coverage.drain(|run, cover| {
            let color = Pixel::CLEAR.mix(color, cover);
            match &mut self.pixels[run] {
                [pixel] => pixel.blend(color),
                pixels => blend_all(pixels, color),
            }
        });
    }

    fn stamp(&mut self, stamp: &Stamp, x: i32, y: i32) {
        for (run_x, run_y, run) in &stamp.runs {
            let Some(row) = self.row(y + run_y) else { continue };
            let under = row.get_mut((x + run_x).max(0) as usize..).unwrap_or_default();
            let shown = run.get((-x - run_x).max(0) as usize..).unwrap_or_default();
            for (pixel, &color) in under.iter_mut().zip(shown) {
                pixel.blend(color);
            }
        }
    }

    fn bitmap(&mut self, bitmap: &Bitmap) {
        let left = bitmap.origin.x as usize;
        for (source, y) in bitmap.image.chunks(3 * bitmap.image.width() as usize).zip(bitmap.origin.y as i32..) {
            let Some(row) = self.row(y) else { continue };
            for (pixel, &rgb) in row[left..].iter_mut().zip(source.as_chunks().0) {
                *pixel = Pixel::opaque(rgb);
            }
        }
    }

    /// Stretches rows first and blends between them after, which is several times faster than a general shader.
    fn wash(&mut self, Wash { image, area }: &Wash) {
        let (width, height) = image.dimensions();
        let xs = area.x0.max(0.0) as usize..(area.x1 as usize).min(self.width);
        let columns: Vec<_> = xs.clone().map(|x| between((x as f64 + 0.5 - area.x0) / area.width(), width)).collect();
        let rows: Vec<&[[u8; 4]]> = image.as_chunks().0.chunks(width as usize).collect();
        let stretch = |row: u32| -> Vec<Pixel> {
            let source: Vec<_> = rows[row as usize].iter().map(|&rgba| Pixel::translucent(rgba)).collect();
            columns.iter().map(|&(a, b, weight)| source[a as usize].mix(source[b as usize], weight)).collect()
        };
        let mut stretched_for = None;
        let mut above = Vec::new();
        let mut below = Vec::new();
        for y in self.page_rows().filter(|&y| (area.y0..area.y1).contains(&f64::from(y))) {
            let (upper, lower, weight) = between((f64::from(y) + 0.5 - area.y0) / area.height(), height);
            match stretched_for.replace((upper, lower)) {
                Some(rows) if rows == (upper, lower) => {}
                Some((_, known)) if known == upper => above = std::mem::replace(&mut below, stretch(lower)),
                _ => (above, below) = (stretch(upper), stretch(lower)),
            }
            if let Some(row) = self.row(y).and_then(|row| row.get_mut(xs.clone())) {
                blend_between(row, &above, &below, weight);
            }
        }
    }
}

/// The two samples, of `count`, on either side of a point `share` of the way along, and the second's weight.
fn between(share: f64, count: u32) -> (u32, u32, u32) {
    let position = (share * f64::from(count) - 0.5).clamp(0.0, f64::from(count - 1));
    let first = position as u32;
    (first, (first + 1).min(count - 1), ((position - f64::from(first)) * f64::from(WHOLE)) as u32)
}
