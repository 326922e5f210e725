//! The drawn map, in the `atlas` and `parchment` styles. [`draw`] lays its layers from the bottom up.

pub(super) mod badges;
mod borders;
mod coast;
mod compass;
mod contour;
mod curves;
mod emblems;
pub(super) mod ground;
mod icons;
mod key;
mod labels;
pub(super) mod marks;
mod ranges;
mod relief;
mod resample;
mod rivers;
mod roads;
mod room;
mod scale;
mod territories;
mod unexplored;
pub(super) mod units;
mod warp;

use std::borrow::Cow;

pub(super) use key::swatch;
use kurbo::{BezPath, Point, Size, Vec2};

use super::canvas::{Pen, Scene, Shape};
use super::layout::Layout;
use super::lettering::Typesetter;
use super::page::{Heading, Page};
use super::theme::Theme;
use super::tints::Tints;
use super::views::{self, Field};
use super::{Content, Layer, MapOptions, Picture};
use crate::hex::{Cell, Directions, Grid};
use crate::random::Stream;
use crate::{Result, World};

/// The screen, in pixels, on which the chief names and lines must be legible when it shows the whole map.
const SCREEN: Size = Size::new(1500.0, 1000.0);

/// What every layer draws from.
pub(super) struct Chart<'a> {
    pub world: &'a World,
    pub options: &'a MapOptions,
    pub layout: Layout,
    pub theme: Theme,
    /// The roads and other routes over land, which marks and names keep off.
    overland: Cow<'a, Grid<Directions>>,
    /// For the small irregularities of a drawn map.
    stream: Stream,
}

impl Chart<'_> {
    /// Whether `layer` is wanted, and the cells are wide enough for it to be seen.
    fn shows(&self, layer: Layer) -> bool {
        let smallest = match layer {
            Layer::Marks => 12,
            Layer::Grid => 16,
            Layer::Roads => 5,
            Layer::Rivers => 2,
            _ => 1,
        };
        self.options.shows(layer) && self.layout.size >= smallest
    }

    /// Whether the cell that is drawn at `place` is liquid. Beyond the world, its outermost cells go on.
    #[inline]
    fn is_liquid(&self, place: Cell) -> bool {
        self.world.terrain_at(self.layout.nearest_source(place)).liquid
    }

    fn is_afloat(&self, point: Point) -> bool {
        self.is_liquid(self.layout.cell_near(point))
    }

    /// From -1 to 1 each way, and always the same for one place.
    #[inline]
    fn random_vector(&self, x: i32, y: i32) -> Vec2 {
        let bits = self.stream.at(x, y);
        Vec2::new(f64::from(bits as i16), f64::from((bits >> 16) as i16)) / f64::from(i16::MAX)
    }

    /// A nudge of up to `cells` each way.
    fn wobble(&self, x: i32, y: i32, cells: f64) -> Vec2 {
        self.random_vector(x, y) * self.layout.scaled(cells)
    }

    /// How many pixels of the map make one of a screen that shows all of it. What matters most is sized by this.
    fn screen_pixel(&self) -> f64 {
        let size = self.layout.bounds().size();
        (size.width / SCREEN.width).max(size.height / SCREEN.height).max(1.0)
    }
}

#[inline(never)]
pub(super) fn draw(world: &World, options: &MapOptions) -> Result<Picture> {
    let layout = Layout::of(world, options)?;
    let theme = Theme::new(world, options);
    let mut chart = Chart {
        world,
        options,
        layout,
        theme,
        overland: world.overland_routes(),
        stream: Stream::new(&world.seed, "drawing"),
    };
    let mut fonts = Typesetter::new(options);
    let is_landscape = options.shows_landscape();
    let field = (!is_landscape || chart.layout.size < ground::SMALLEST_WITH_CURVES)
        .then(|| Field::of(world, &chart.theme, options));

    let mut page = None;
    if options.shows(Layer::Margin) {
        let size = chart.layout.bounds().size();
        let bands = if is_landscape { None } else { field.as_ref() };
        let key = key::groups(&chart, bands, Page::em_for(size.width), &mut fonts);
        page = Some(Page::new(size, &Heading::of(world), key, &mut fonts));
    }
    let mut scene = match &page {
        Some(page) => {
            chart.layout.origin = page.body.origin();
            page.blank_scene(&chart.theme)
        }
        None => Scene::new(chart.layout.width(), chart.layout.height(), chart.theme.paper),
    };
    scene.has_exact_stamps = chart.layout.is_regular;

    let chart = &chart;
    let canvas = &mut scene;
    draw_lower_layers(chart, canvas, field.as_ref());
    // Marks fade under names, so the upper layers are worked out first.
    let lower_layers = std::mem::take(&mut canvas.items);
    borders::draw(chart, canvas);
    roads::draw(chart, canvas);
    views::draw_wind(chart, canvas);
    ground::trim(chart, canvas);
    unexplored::draw(chart, canvas);
    let resources = badges::draw(chart, canvas);
    let icons = units::draw(chart, canvas, &mut fonts);
    let (names, room) = labels::draw(chart, canvas, &icons, &resources, &mut fonts);
    labels::draw_coords(chart, canvas, &names, &mut fonts);
    let upper_layers = std::mem::replace(&mut canvas.items, lower_layers);
    marks::draw(chart, canvas, &room);
    canvas.items.extend(upper_layers);
    if let Some(page) = page {
        compass::draw(chart, canvas, &room, page.compass_area(world.preset.cell_width().is_some()), &mut fonts);
        scale::draw(chart, canvas, page.scale_area(), &mut fonts);
        page.draw(canvas, &chart.theme);
    }
    Ok(Picture { layout: Some(chart.layout.clone()), names, ..Picture::new(Content::Drawn(scene), fonts.warnings()) })
}

/// All that lies under the marks. With a `field`, the ground is blocks of its colors, and not traced outlines.
fn draw_lower_layers(chart: &Chart<'_>, scene: &mut Scene, field: Option<&Field>) {
    if let Some(field) = field {
        ground::draw_mosaic(chart, scene, field);
        rivers::draw(chart, scene);
        relief::draw(chart, scene);
    } else {
        let tints = Tints::of(chart.world, &chart.theme, chart.options.view);
        ground::draw_land(chart, scene);
        ground::draw_tints(chart, scene, tints.as_ref(), false);
        borders::tint_countries(chart, scene);
        // Rivers run on under the water, so that they meet the coast wherever it is drawn.
        rivers::draw(chart, scene);
        ground::draw_water(chart, scene);
        ground::draw_tints(chart, scene, tints.as_ref(), true);
        relief::draw(chart, scene);
        ground::draw_rim(chart, scene);
    }
    ground::draw_grid(chart, scene);
    coast::draw(chart, scene);
}

/// Strokes many short paths with one pen, a few at a time, so that each shape touches few bands of the picture.
fn stroke_all(scene: &mut Scene, paths: &[BezPath], pen: Pen) {
    for few in paths.chunks(16) {
        scene.add(Shape::stroked(few.iter().flatten().collect::<BezPath>(), pen));
    }
}
