//! Hill shading lit from the north-west, and water that darkens away from the coast, as one soft wash.

use image::{ImageBuffer, Luma, Rgb, RgbaImage};
use kurbo::{Rect, Vec2};
use rustc_hash::FxHashSet;

use super::Chart;
use super::resample::{Filter, resample};
use crate::hex::Cell;
use crate::preset::Color;
use crate::preset::rules::TerrainMethod;
use crate::render::canvas::{Item, Scene, Wash};
use crate::render::layout::widened;
use crate::render::{Layer, View};
use crate::{World, parallel};

/// Values from 0 to 1.
type Samples = ImageBuffer<Luma<f32>, Vec<f32>>;
/// Height, depth and mottle at each point.
type Triples = ImageBuffer<Rgb<f32>, Vec<f32>>;

const SHADOW: Color = Color::hex(0x2a2a3c);
const SUNLIGHT: Color = Color::hex(0xfffbe4);
const DEEP: Color = Color::hex(0x0e2f5c);
/// Liquid that is lighter than this is ice, and shows no depth.
const FROZEN: f32 = 0.88;
/// The opacity of the shadow on a typical slope, and on the steepest.
const TYPICAL_SHADE: f32 = 0.16;
const DEEPEST_SHADE: f32 = 0.4;
/// In cells: the bumps that roughen slopes, and the patches that vary flat colors.
const CRAG_WIDTH: f64 = 0.45;
const MOTTLE_WIDTH: f64 = 2.5;
/// How much light comes from the lie of the land, from crags on the highest ground, and from the mottle.
const SLOPE_WEIGHT: f32 = 0.75;
const CRAG_WEIGHT: f32 = 2.4;
const MOTTLE_WEIGHT: f32 = 0.07;
/// Depth runs from 0 toward 1, and is a half this many cells from the shore.
const HALF_DEPTH: f32 = 2.5;
/// Water darkens only where it is deeper than this.
const SHALLOWS: f32 = 0.3;

#[inline(never)]
pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene) {
    if !chart.shows(Layer::Shading) {
        return;
    }
    let Chart { world, theme, .. } = chart;
    let lattice = Lattice::new(chart);
    let rules = world.rules();
    let ground = ShadedHeights::of(world);
    let summit = rules.terrains.values().map(|terrain| *terrain.elevation.end()).max().unwrap_or(0).max(1) as f32;
    let depths =
        world.land().regions(&|terrain| rules.terrains[terrain].liquid).depths(|cell| world.terrain_at(cell).liquid);
    let height_and_depth = |cell: Cell| {
        let inland = lattice.inland(cell);
        let terrain = world.terrain_at(cell);
        let share = f32::from(ground.height(inland).max(0)) / summit;
        let shows_depth = terrain.liquid && terrain.color.lightness() < FROZEN;
        let depth = if shows_depth { f32::from(depths[inland].max(1)) } else { 0.0 };
        // The power brings out the slopes of low ground.
        [0.05 + 0.9 * share.powf(0.7), depth / (depth + HALF_DEPTH)]
    };
    let points = lattice.fine.0 as usize * lattice.fine.1 as usize;
    let (land, crags) =
        parallel::join(points, || lattice.sample(height_and_depth), || lattice.noise(CRAG_WIDTH, 1, lattice.fine));

    let (width, height) = land.dimensions();
    let typical_slope = typical_slope(&land);
    let is_pale = theme.is_inked || chart.options.view == View::Political;
    let strength = if is_pale { 0.5 } else { 1.0 };
    let depth_weight = if is_pale { 0.3 } else { 0.85 };
    let shadow = if theme.is_inked { theme.ink } else { SHADOW };
    let deep = if theme.is_inked { theme.ink } else { DEEP };

    let shade = |x: u32, y: u32| {
        let [height, depth, mottle] = land.get_pixel(x, y).0;
        let dryness = (1.0 - depth * 6.0).max(0.0);
        let facing =
            SLOPE_WEIGHT * slope(&land, x, y) / typical_slope + slope(&crags, x, y) * CRAG_WEIGHT * (height - 0.02);
        // A soft limit (softsign), so that the steepest slopes approach `DEEPEST_SHADE` and never pass it.
        let relief = facing * TYPICAL_SHADE / (1.0 + (facing * TYPICAL_SHADE / DEEPEST_SHADE).abs());
        let gloom = (depth - SHALLOWS).max(0.0) * depth_weight;
        let light = relief * dryness + (mottle - 0.5) * MOTTLE_WEIGHT - gloom;
        let (color, opacity) = if light >= 0.0 { (SUNLIGHT, light) } else { (deep.mix(shadow, dryness), -light) };
        [color.red, color.green, color.blue, (opacity * strength * 255.0) as u8]
    };
    let mut image = RgbaImage::new(width, height);
    parallel::for_each_row(image.as_chunks_mut().0, width as usize, |y, row| {
        for (pixel, x) in row.iter_mut().zip(0..) {
            *pixel = shade(x, y as u32);
        }
    });
    scene.items.push(Item::Wash(Box::new(Wash { image, area: lattice.area })));
}

/// A little under the mean slope of dry land, from every third point each way. Never zero.
fn typical_slope(land: &Triples) -> f32 {
    let mut slopes = Vec::new();
    for y in (0..land.height()).step_by(3) {
        for x in (0..land.width()).step_by(3) {
            let [_, depth, _] = land.get_pixel(x, y).0;
            if depth < 0.1 {
                slopes.push(slope(land, x, y).abs());
            }
        }
    }
    (0.85 * slopes.iter().sum::<f32>() / slopes.len() as f32).max(1e-4)
}

/// How much the first channel rises toward the south-east, by central differences.
#[inline(always)]
fn slope<P: image::Pixel<Subpixel = f32>>(samples: &ImageBuffer<P, Vec<f32>>, x: u32, y: u32) -> f32 {
    let (width, height) = samples.dimensions();
    let at =
        |x: u32, y: u32| samples.as_raw()[(y as usize * width as usize + x as usize) * usize::from(P::CHANNEL_COUNT)];
    at((x + 1).min(width - 1), y) - at(x.saturating_sub(1), y) + at(x, (y + 1).min(height - 1))
        - at(x, y.saturating_sub(1))
}

/// The heights that are shaded. They go by the two fields, so that the border of a climate makes no cliff.
struct ShadedHeights<'w> {
    world: &'w World,
    /// The land that a country or an edit has given another terrain.
    altered: FxHashSet<Cell>,
}

impl<'w> ShadedHeights<'w> {
    fn of(world: &'w World) -> Self {
        let changed = world.changes.iter().map(|change| change.at);
        Self { world, altered: changed.filter(|&cell| !world.terrain_at(cell).liquid).collect() }
    }

    fn height(&self, cell: Cell) -> i16 {
        if !matches!(self.world.rules().method, TerrainMethod::Percentiles) {
            return self.world.elevation[cell];
        }
        let natural = self.world.rules().natural_elevation(self.world.altitude[cell], self.world.wetness[cell]);
        if self.altered.contains(&cell) { self.world.terrain_at(cell).nearest_elevation(natural) } else { natural }
    }
}

/// The points at which the wash is worked out: several to a cell, but never closer than a few pixels.
struct Lattice<'a> {
    chart: &'a Chart<'a>,
    /// Every so many cells are read.
    stride: usize,
    first: Cell,
    /// In half cells and in rows, at that stride.
    coarse: (u32, u32),
    fine: (u32, u32),
    area: Rect,
}

impl<'a> Lattice<'a> {
    fn new(chart: &'a Chart<'a>) -> Self {
        let layout = &chart.layout;
        let spacing = (layout.size / 8).max(3);
        let stride = (spacing / layout.size).max(1) as usize;
        let cols = widened(&layout.cols, 2);
        let rows = widened(&layout.rows, 2);
        let coarse = ((2 * cols.len()).div_ceil(stride) as u32, rows.len().div_ceil(stride) as u32);
        let step = Vec2::new(layout.scaled(0.5), layout.pitch) * stride as f64;
        let indent = Vec2::new(f64::from(rows.start & 1) * layout.scaled(0.5), 0.0);
        let corner = layout.center(Cell::new(cols.start, rows.start)) - layout.turn(step / 2.0) - layout.turn(indent);
        let extent = Vec2::new(step.x * f64::from(coarse.0), step.y * f64::from(coarse.1));
        let area = Rect::from_origin_size(corner, layout.turn(extent).to_size());
        let fine = ((area.width() as u32).div_ceil(spacing as u32), (area.height() as u32).div_ceil(spacing as u32));
        Self { chart, stride, first: Cell::new(cols.start, rows.start), coarse, fine, area }
    }

    /// The interior cell nearest to `cell`.
    fn inland(&self, cell: Cell) -> Cell {
        let map = self.chart.layout.map;
        let row = cell.row.clamp(1, map.height() - 2);
        let span = map.interior_span(row);
        Cell::new(cell.col.min(span.end - 1).max(span.start).min(map.span(row).end - 1), row)
    }

    /// The `values` of each cell and the mottle there, interpolated smoothly.
    fn sample(&self, values: impl Fn(Cell) -> [f32; 2]) -> Triples {
        let at = |col: i32, row: i32| values(self.chart.layout.nearest_source(Cell::new(col, row)));
        let orientation = self.chart.layout.map.orientation();
        let (width, height) = orientation.turn(self.coarse);
        let mottles = self.noise(MOTTLE_WIDTH, 2, (width, height));
        let coarse = Triples::from_fn(width, height, |x, y| {
            let [mottle] = mottles.get_pixel(x, y).0;
            let (x, y) = orientation.turn((x, y));
            let row = self.first.row + y as i32 * self.stride as i32;
            let half_cols = 2 * self.first.col + x as i32 * self.stride as i32 - (row & 1);
            let west = at(half_cols >> 1, row);
            let east = at((half_cols + 1) >> 1, row);
            Rgb([west[0].midpoint(east[0]), west[1].midpoint(east[1]), mottle])
        });
        resample(&coarse, self.fine, Filter::Gaussian)
    }

    /// Value noise whose bumps are about `cells` wide, at so many points across and down.
    fn noise(&self, cells: f64, number: u64, size: (u32, u32)) -> Samples {
        let stream = self.chart.stream.numbered(number);
        let bump = self.chart.layout.scaled(cells).max(8.0);
        let count = |length: f64| (length / bump) as u32 + 2;
        let random = |x, y| Luma([0.1 + 0.8 * f32::from(stream.at(x as i32, y as i32) as u8) / 255.0]);
        let bumps = Samples::from_fn(count(self.area.width()), count(self.area.height()), random);
        resample(&bumps, size, Filter::CatmullRom)
    }
}
