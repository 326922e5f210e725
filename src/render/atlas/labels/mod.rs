//! Names on the map. The important ones are placed first, and a name that finds no free room gives way.

mod areas;
mod board;
mod points;
mod rivers;

use std::cmp::Reverse;

use board::Board;
use kurbo::Vec2;

use super::Chart;
use super::room::Room;
use super::units::{Placed, Rank};
use crate::preset::schema::FeatureKind;
use crate::render::canvas::{Pen, Scene};
use crate::render::lettering::{Course, Face, Lettering, Typesetter};
use crate::render::{Layer, Names};
use crate::world::Feature;

/// No lettering is smaller than this many pixels.
const SMALLEST: f64 = 10.5;
/// Hex numbers are this many pixels apart at least.
const COORD_SPACING: u32 = 32;

pub(super) fn draw(
    chart: &Chart<'_>,
    scene: &mut Scene,
    icons: &[Placed<'_>],
    fonts: &mut Typesetter,
) -> (Names, Room) {
    let Chart { world, layout, .. } = chart;
    let mut board = Board::new(chart, scene, fonts, icons.iter().map(|icon| icon.bounds));
    if !chart.shows(Layer::Labels) {
        return board.finish(0);
    }
    let mut features: Vec<&Feature> =
        world.features.iter().filter(|feature| layout.place_of(feature.at).is_some()).collect();
    features.sort_by_key(|feature| Reverse(feature.size));
    let name_units = |board: &mut Board<'_>, rank: Rank| {
        icons
            .iter()
            .filter(|icon| Rank::of(world.unit_type(icon.unit)) == rank)
            .for_each(|icon| points::name_unit(board, icon, rank));
    };
    let name_features = |board: &mut Board<'_>, kinds: &[FeatureKind]| {
        for feature in &features {
            match world
                .rules()
                .features
                .iter()
                .find(|rule| rule.name == feature.kind)
                .filter(|rule| kinds.contains(&rule.kind))
            {
                Some(rule) if rule.kind == FeatureKind::Peak => points::name_peak(board, feature),
                Some(rule) if rule.kind == FeatureKind::River => rivers::name_river(board, feature),
                Some(rule) => areas::name_area(board, feature, rule),
                None => {}
            }
        }
    };
    name_units(&mut board, Rank::City);
    (0..world.sides.len())
        .filter(|_| chart.shows(Layer::Borders))
        .for_each(|side| areas::name_country(&mut board, side));
    name_units(&mut board, Rank::Town);
    name_features(&mut board, &[FeatureKind::Water]);
    name_units(&mut board, Rank::Stronghold);
    name_features(&mut board, &[FeatureKind::Patch, FeatureKind::Bay]);
    name_features(&mut board, &[FeatureKind::River, FeatureKind::Peak]);
    name_units(&mut board, Rank::Hamlet);
    name_features(&mut board, &[FeatureKind::Land]);
    name_units(&mut board, Rank::Token);

    let named_units = world.units.iter().filter(|unit| unit.name.is_some()).map(|unit| unit.at);
    let places =
        named_units.chain(world.sides.iter().map(|side| side.center)).filter(|&at| layout.place_of(at).is_some());
    board.finish(places.count() + features.len())
}

/// Writes `column,row` at the top of each cell, or of every few if they are small.
pub(super) fn draw_coords(chart: &Chart<'_>, scene: &mut Scene, fonts: &mut Typesetter) {
    if !chart.options.coords {
        return;
    }
    let layout = &chart.layout;
    let every =
        [1, 2, 5, 10, 20, 50].into_iter().find(|every| every * layout.size as u32 >= COORD_SPACING).unwrap_or(50)
            as i32;
    let size = layout.scaled(0.18).max(8.5);
    let lettering = Lettering {
        halo: Some(Pen::new(chart.theme.halo.faded(0.9), size / 3.5)),
        ..Lettering::plain(size, chart.theme.lettering)
    };
    for (place, cell) in layout.cells(0).filter(|(_, cell)| cell.col % every == 0 && cell.row % every == 0) {
        let above = Vec2::new(0.0, if every == 1 { layout.scaled(0.39) } else { 0.0 });
        let number = fonts.shape(&cell.label(), Face::Sans);
        scene.write(number.set(&lettering, Course::level(layout.center(place) - above)));
    }
}
