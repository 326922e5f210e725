//! Names on the map. The important ones are placed first, and a name that finds no free room gives way
//! (greedy label placement).

mod areas;
mod board;
mod coords;
mod points;
mod rivers;

use std::cmp::Reverse;

use board::Board;
pub(super) use coords::draw_coords;
use kurbo::Rect;

use super::room::Room;
use super::territories::Division;
use super::units::{Placed, Rank};
use super::{Chart, borders};
use crate::preset::schema::FeatureKind;
use crate::render::canvas::Scene;
use crate::render::lettering::Typesetter;
use crate::render::{Layer, Names, View};
use crate::sorting::Sorting;
use crate::world::Feature;

/// No lettering is smaller than this many pixels.
const SMALLEST: f64 = 10.5;

#[inline(never)]
pub(super) fn draw(
    chart: &Chart<'_>,
    scene: &mut Scene,
    icons: &[Placed<'_>],
    resources: &[Rect],
    fonts: &mut Typesetter,
) -> (Names, Room) {
    let Chart { world, layout, .. } = chart;
    let mut board = Board::new(chart, scene, fonts, icons.iter().map(|icon| icon.bounds));
    if !chart.shows(Layer::Labels) {
        return board.finish(0);
    }
    for &area in resources {
        board.keep_clear(area);
    }
    for icon in icons {
        coords::keep_room_for_number(&mut board, icon.unit.at);
    }
    let features = features_to_name(chart);
    let names_provinces = chart.options.view == View::Political && borders::shows_provinces(chart);
    let provinces = if names_provinces { Division::Provinces.territories(chart) } else { Vec::new() };

    let is_capital = |icon: &Placed<'_>| world.unit_type(icon.unit).is_capital;
    for icon in icons.iter().filter(|icon| icon.is_chief && is_capital(icon)) {
        points::name_unit(&mut board, icon);
    }
    if chart.shows(Layer::Borders) {
        for country in Division::Countries.territories(chart) {
            areas::name_country(&mut board, &country);
        }
    }
    for icon in icons.iter().filter(|icon| icon.is_chief && !is_capital(icon)) {
        points::name_unit(&mut board, icon);
    }
    name_lesser_units(&mut board, icons, Rank::City);
    name_lesser_units(&mut board, icons, Rank::Town);
    for province in &provinces {
        areas::name_province(&mut board, province);
    }
    name_features(&mut board, &features, &[FeatureKind::Water]);
    name_lesser_units(&mut board, icons, Rank::Stronghold);
    name_features(&mut board, &features, &[FeatureKind::Patch, FeatureKind::Bay]);
    name_features(&mut board, &features, &[FeatureKind::River, FeatureKind::Peak]);
    name_lesser_units(&mut board, icons, Rank::Hamlet);
    name_features(&mut board, &features, &[FeatureKind::Land]);
    name_lesser_units(&mut board, icons, Rank::Token);

    let named_units = world.units.iter().filter(|unit| unit.name.is_some()).map(|unit| unit.at);
    let places =
        named_units.chain(world.sides.iter().map(|side| side.center)).filter(|&at| layout.place_of(at).is_some());
    board.finish(places.count() + features.len() + provinces.len())
}

/// The features in the picture that its view names, the largest first.
fn features_to_name<'w>(chart: &Chart<'w>) -> Vec<&'w Feature> {
    let world = chart.world;
    let layout = &chart.layout;
    // A river is named along whatever part of it a crop shows.
    let is_in_sight = |feature: &&Feature| match feature.river {
        Some(_) => feature
            .rivers()
            .flat_map(|river| &world.rivers[river].path)
            .any(|point| layout.place_of(point.cell).is_some()),
        None => layout.place_of(feature.at).is_some(),
    };
    let mut features: Vec<&Feature> = world.features.iter().filter(is_in_sight).collect();
    if chart.options.view == View::Political {
        // Names of the ground would crowd out those of its owners.
        features.retain(|feature| feature.river.is_some() || world.terrain_at(feature.at).liquid);
    }
    features.order_by_key(|feature| Reverse(feature.size));
    features
}

/// Names the units of `rank` that are not among the chief places.
fn name_lesser_units(board: &mut Board<'_>, icons: &[Placed<'_>], rank: Rank) {
    for icon in icons {
        if !icon.is_chief && Rank::of(board.chart.world.unit_type(icon.unit)) == rank {
            points::name_unit(board, icon);
        }
    }
}

/// Names those of `features` that are of one of `kinds`.
fn name_features(board: &mut Board<'_>, features: &[&Feature], kinds: &[FeatureKind]) {
    let rules = board.chart.world.rules();
    for feature in features {
        let Some(rule) = rules.features.iter().find(|rule| rule.name == feature.kind) else { continue };
        if !kinds.contains(&rule.kind) {
            continue;
        }
        match rule.kind {
            FeatureKind::Peak => points::name_peak(board, feature),
            FeatureKind::River => rivers::name_river(board, feature),
            _ => areas::name_area(board, feature, rule),
        }
    }
}
