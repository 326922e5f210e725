//! What goes in the key: only what the map shows.

use kurbo::{Line, Point, Rect};

use super::ground::polyline;
use super::{Chart, badges, borders, icons, marks, rivers, roads, units};
use crate::hex::Orientation;
use crate::preset::Color;
use crate::preset::schema::{Icon, Mark};
use crate::render::canvas::{Pen, Shape};
use crate::render::layout::CORNERS;
use crate::render::lettering::Typesetter;
use crate::render::page::{Entry, Group, SAMPLE};
use crate::render::theme::Theme;
use crate::render::tints::tinted_ground;
use crate::render::views::Field;
use crate::render::{Layer, View};

/// A third of the distance between rows of regular hexes, in cell widths.
const THIRD_OF_PITCH: f64 = 0.2887;

/// A hex of `color`, `width` pixels wide.
pub(in crate::render) fn swatch(color: Color, width: f64, theme: &Theme, orientation: Orientation) -> Shape {
    let corners =
        CORNERS.map(|(x, y)| orientation.turn((f64::from(x) * width / 2.0, f64::from(y) * width * THIRD_OF_PITCH)));
    let mut hex = polyline(corners.map(Point::from));
    hex.close_path();
    Shape::filled(hex, color).outlined(Pen::new(theme.ink.faded(0.5), (width / 36.0).max(0.8)))
}

pub(super) fn groups(chart: &Chart<'_>, field: Option<&Field>, em: f64, fonts: &mut Typesetter) -> Vec<Group> {
    let size = SAMPLE * em;
    let (places, tokens) = unit_types(chart, size, fonts);
    if let Some(field) = field {
        let entry = |(color, meaning): (&Color, &String)| Entry {
            sample: vec![swatch(*color, 0.85 * size, &chart.theme, chart.layout.map.orientation())],
            meaning: meaning.clone(),
        };
        let bands = field.palette.iter().zip(&field.meanings).map(entry).collect();
        return vec![(field.title.clone(), bands), ("Places".into(), places), ("Units".into(), tokens)];
    }
    let (covers, resources) = overlays(chart, size);
    let land = terrains(chart, size).into_iter().chain(covers).chain(lines(chart, size)).collect();
    vec![
        ("Ground".into(), land),
        ("Resources".into(), resources),
        ("Places".into(), places),
        ("Sides".into(), sides(chart, size)),
        ("Units".into(), tokens),
    ]
}

fn terrains(chart: &Chart<'_>, size: f64) -> Vec<Entry> {
    let Chart { world, theme, .. } = chart;
    let view = chart.options.view;
    if view == View::Political {
        return Vec::new();
    }
    let counts = world.land().terrain_counts();
    let mut is_shown = world.rules().terrains.map(|_| false);
    for (_, cell) in chart.layout.cells(0) {
        is_shown[world.terrain[cell]] = true;
    }
    let mut entries = Vec::new();
    for (id, terrain) in world.rules().terrains.iter().filter(|&(id, _)| is_shown[id]) {
        let sample = ground_sample(chart, theme.grounds[id], marks::mark_of(terrain, theme), size);
        let mut meaning = with_spaces(&terrain.name);
        if view == View::Terrain {
            let share = 100.0 * counts[id] as f64 / world.map().interior_count() as f64;
            meaning += &format!(" {share:.1}%");
        }
        entries.push(Entry { sample, meaning });
    }
    entries
}

/// The overlays that color the ground, and those with badges.
fn overlays(chart: &Chart<'_>, size: f64) -> (Vec<Entry>, Vec<Entry>) {
    let Chart { world, theme, .. } = chart;
    let overlays = &world.rules().overlays;
    // Each is shown on the terrain on which the map most often has it.
    let mut counts = overlays.map(|_| world.rules().terrains.map(|_| 0));
    for (_, cell) in chart.layout.cells(0) {
        for overlay in world.layers.overlays_at(cell) {
            counts[overlay][world.terrain[cell]] += 1;
        }
    }
    let mut covers = Vec::new();
    let mut resources = Vec::new();
    for (id, overlay) in overlays.iter() {
        let Some((terrain, 1..)) = counts[id].iter().max_by_key(|&(_, &count)| count) else { continue };
        let meaning = with_spaces(&overlay.name);
        if overlay.badge.is_some() && chart.shows(Layer::Marks) {
            resources.push(Entry { sample: badges::drawing(overlay, theme, 1.35 * size), meaning });
        } else if overlay.badge.is_none() && chart.options.view != View::Political {
            let ground = tinted_ground(world, theme, terrain, &[id]);
            covers.push(Entry { sample: ground_sample(chart, ground, overlay.mark, size), meaning });
        }
    }
    (covers, resources)
}

fn ground_sample(chart: &Chart<'_>, color: Color, mark: Mark, size: f64) -> Vec<Shape> {
    let mut sample = vec![swatch(color, 0.85 * size, &chart.theme, chart.layout.map.orientation())];
    if chart.shows(Layer::Marks) {
        let scale = if matches!(mark, Mark::Peaks | Mark::Glacier) { 0.75 } else { 1.3 };
        sample.extend(marks::drawing(mark, 1, color, &chart.theme, scale * size));
    }
    sample
}

fn with_spaces(name: &str) -> String {
    name.replace(['-', '_'], " ")
}

fn strokes(pens: impl IntoIterator<Item = Pen>, size: f64) -> Vec<Shape> {
    pens.into_iter().map(|pen| Shape::stroked(Line::new((-0.45 * size, 0.0), (0.45 * size, 0.0)), pen)).collect()
}

fn lines(chart: &Chart<'_>, size: f64) -> Vec<Entry> {
    let Chart { world, theme, .. } = chart;
    let has_rivers = chart.shows(Layer::Rivers) && !world.rivers.is_empty();
    let mut entries = Vec::new();
    let mut add = |meaning: &str, sample| entries.push(Entry { sample, meaning: meaning.into() });
    if has_rivers {
        add("river", strokes([Pen::new(theme.river, rivers::width_for(4.0) * size)], size));
    }
    let mut bridge = None;
    for ((route, sides), &color) in world.routes().zip(&theme.routes) {
        if !chart.shows(Layer::Roads) || chart.layout.cells(0).all(|(_, cell)| sides[cell].is_empty()) {
            continue;
        }
        let pens = roads::pens(theme, route.look, color, size.max(chart.layout.scaled(1.0).min(1.3 * size)));
        let mut sample = strokes(pens, size);
        if route.is_afloat() {
            let water = Rect::from_center_size(Point::ZERO, (size, 0.55 * size)).to_rounded_rect(0.12 * size);
            sample.insert(0, Shape::filled(water, theme.water));
        }
        if roads::has_bridges(route) && bridge.is_none() {
            bridge = Some([sample.clone(), roads::bridge(theme, 1.4 * size, 0.0)].concat());
        }
        add(&with_spaces(&route.name), sample);
    }
    if let Some(sample) = bridge.filter(|_| has_rivers && chart.layout.size >= roads::SMALLEST_WITH_BRIDGES) {
        add("bridge", sample);
    }
    if borders::shows_provinces(chart) {
        add("province", strokes([borders::province_pen(theme, 1.3 * size)], size));
    }
    let links = world.links.keys().filter(|name| chart.shows(Layer::Roads) && world.route_of_link(name).is_none());
    let borders = world.borders.keys().filter(|_| chart.shows(Layer::Borders));
    for name in borders.chain(links) {
        add(name, strokes([Pen::new(borders::line_color(chart, name), 0.08 * size)], size));
    }
    entries
}

fn sides(chart: &Chart<'_>, size: f64) -> Vec<Entry> {
    let world = chart.world;
    let theme = &chart.theme;
    let mut is_shown = vec![false; world.sides.len()];
    if chart.shows(Layer::Borders) {
        for side in chart.layout.cells(0).filter_map(|(_, cell)| world.country[cell]) {
            is_shown[side.index()] = true;
        }
    }
    for side in world.units.iter().filter(|unit| units::is_shown(chart, unit)).filter_map(|unit| unit.side) {
        is_shown[side.index()] = true;
    }
    let mut entries = Vec::new();
    for (index, side) in world.sides.iter().enumerate().filter(|&(index, _)| is_shown[index]) {
        let pens = [borders::band_pen(theme, side.color, size), borders::line_pen(theme, size)];
        let mut sample = strokes(pens, 1.1 * size);
        sample.extend(icons::drawing(Icon::Token, Some((index, side.color)), theme, 0.9 * size));
        entries.push(Entry { sample, meaning: side.name.clone() });
    }
    entries
}

/// The types with icons, and those with tokens.
fn unit_types(chart: &Chart<'_>, size: f64, fonts: &mut Typesetter) -> (Vec<Entry>, Vec<Entry>) {
    let types = &chart.world.rules().unit_types;
    let letters = units::symbols(chart.world);
    let mut is_shown = types.map(|_| false);
    for unit in chart.world.units.iter().filter(|unit| units::is_shown(chart, unit)) {
        is_shown[unit.kind] = true;
    }
    let mut places = Vec::new();
    let mut tokens = Vec::new();
    for (id, kind) in types.iter().filter(|&(id, _)| is_shown[id]) {
        let scale = match kind.icon {
            Icon::Token => 1.15,
            Icon::City => 0.85,
            _ => 1.05,
        };
        let sample = units::drawing(kind, &letters[id], None, &chart.theme, scale * size, fonts);
        let entry = Entry { sample, meaning: with_spaces(&kind.name) };
        if kind.icon != Icon::Token {
            places.push(entry);
        } else if kind.emblem.is_some() || chart.layout.scaled(1.0) >= units::SMALLEST_WITH_LETTERS {
            tokens.push(entry);
        }
    }
    (places, tokens)
}
