//! The altitude-by-wetness chart: which terrain takes what, and the shares that this world got.

use std::ops::Range;

use kurbo::{Line, Point, Rect, Size, Vec2};

use crate::World;
use crate::preset::rules::{LEVELS, Level, in_degrees};
use crate::render::atlas::swatch;
use crate::render::canvas::{Pen, Scene, Shape};
use crate::render::lettering::{Face, Lettering, Midline, Typesetter};
use crate::render::page::{Entry, Heading, Page, SAMPLE};
use crate::render::theme::{Theme, WHITE};
use crate::render::{Content, MapOptions, Picture};

const BODY: Size = Size::new(980.0, 860.0);
/// The room for the axes, in pixels.
const AXES: f64 = 70.0;
/// About how many of the world's cells are shown as dots.
const DOTS: usize = 3000;

pub(in crate::render) fn ranges(world: &World, options: &MapOptions) -> Picture {
    let theme = Theme::new(world, options);
    let rules = world.rules();
    let counts = world.land().terrain_counts();
    let mut fonts = Typesetter::new(options);
    let mut asked = rules.terrains.map(|_| 0.0);
    for (altitude, wetness, terrain) in rules.zones.temperate().tiles() {
        asked[terrain] += (altitude.len() * wetness.len()) as f64 / f64::from(LEVELS).powi(2) * 100.0;
    }
    let got = counts.map(|&count| 100.0 * count as f64 / world.map().interior_count() as f64);
    let swatch_width = 0.85 * SAMPLE * Page::em_for(BODY.width);
    let mut entries = Vec::new();
    for (id, terrain) in rules.terrains.iter() {
        let degrees = in_degrees(&terrain.temperature);
        let meaning = if degrees.is_empty() {
            format!("{} {:.1}% ({:.1}%)", terrain.name, got[id], asked[id])
        } else {
            format!("{} {:.1}%{}", terrain.name, got[id], degrees.replace(" degrees", "°"))
        };
        let sample = vec![swatch(theme.grounds[id], swatch_width, &theme, world.map().orientation())];
        entries.push(Entry { sample, meaning });
    }
    let page = Page::new(BODY, &Heading::of(world), vec![("Got (asked)".into(), entries)], &mut fonts);
    let mut scene = page.blank_scene(&theme);
    let square = Rect::new(page.body.x0 + AXES, page.body.y0 + 10.0, page.body.x1 - 20.0, page.body.y1 - AXES);
    let point = |altitude: Level, wetness: Level| {
        let share = |level: Level| f64::from(level) / f64::from(LEVELS);
        Point::new(square.x0 + share(wetness) * square.width(), square.y1 - share(altitude) * square.height())
    };
    let area = |altitude: &Range<Level>, wetness: &Range<Level>| {
        Rect::from_points(point(altitude.start, wetness.start), point(altitude.end, wetness.end)).round()
    };

    let mut largest = rules.terrains.map(|_| Rect::ZERO);
    for (altitude, wetness, terrain) in rules.zones.temperate().tiles() {
        let tile = area(altitude, &wetness);
        scene.add(Shape::filled(tile, theme.grounds[terrain]));
        if tile.area() > largest[terrain].area() {
            largest[terrain] = tile;
        }
    }
    let dot = scene.define(vec![Shape::filled(kurbo::Circle::new(Point::ZERO, 1.3), theme.lettering.faded(0.3))]);
    for cell in world.map().interior().step_by(world.map().interior_count().div_ceil(DOTS)) {
        scene.stamp(dot, point(world.altitude[cell], world.wetness[cell]));
    }
    // Each terrain is named on its largest tile, if that has room.
    for (id, terrain) in rules.terrains.iter() {
        let tile = largest[id];
        if tile.height() < 12.0 || tile.width() < 40.0 {
            continue;
        }
        let size = (0.6 * tile.height()).clamp(11.0, 19.0);
        let ground = theme.grounds[id];
        let color = if ground.lightness() < 0.45 { WHITE } else { theme.ink };
        let lettering = Lettering { halo: Some(Pen::new(ground, 5.0)), ..Lettering::plain(size, color) };
        let line = fonts.shape_within(&format!("{} {:.1}%", terrain.name, got[id]), Face::Bold, tile.width() / size);
        scene.write(line.set(&lettering, Midline::level(tile.center())));
    }
    draw_axes(&mut scene, square, &theme, &mut fonts);
    page.draw(&mut scene, &theme);
    Picture::new(Content::Drawn(scene), fonts.warnings())
}

fn draw_axes(scene: &mut Scene, square: Rect, theme: &Theme, fonts: &mut Typesetter) {
    let pen = Pen::new(theme.ink, 1.0);
    let lettering = Lettering::plain(14.0, theme.ink);
    scene.add(Shape::stroked(square.inset(0.5), pen));
    let origin = Point::new(square.x0, square.y1);
    let left = Vec2::new(-1.0, 0.0);
    let down = Vec2::new(0.0, 1.0);
    let axes = [
        (Point::new(square.x0, square.y0), left, "altitude percentile", -std::f64::consts::FRAC_PI_2),
        (Point::new(square.x1, square.y1), down, "wetness percentile  ·  each dot is a cell of this world", 0.0),
    ];
    for (end, outward, title, angle) in axes {
        for percent in (0..=100).step_by(10) {
            let tick = origin.lerp(end, f64::from(percent) / 100.0);
            scene.add(Shape::stroked(Line::new(tick, tick + 6.0 * outward), pen));
            let number = fonts.shape(&percent.to_string(), Face::Serif);
            scene.write(number.set(&lettering, Midline::level(tick + 22.0 * outward)));
        }
        let midline = Midline { center: origin.midpoint(end) + 52.0 * outward, angle, bend: 0.0 };
        scene.write(fonts.shape(title, Face::Italic).set(&lettering, midline));
    }
}
