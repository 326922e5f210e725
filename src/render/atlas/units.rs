//! Puts an icon or a token on each cell that has units.

use std::cmp::Reverse;

use kurbo::{Circle, Point, Rect};
use rustc_hash::{FxHashMap, FxHashSet};

use super::icons::{self, Owner};
use super::{Chart, emblems};
use crate::hex::Cell;
use crate::preset::UnitType;
use crate::preset::rules::PerUnitType;
use crate::preset::schema::Icon;
use crate::render::canvas::{Pen, Scene, Shape, bounds_of};
use crate::render::lettering::{Face, Lettering, Midline, Typesetter};
use crate::render::theme::{Theme, WHITE};
use crate::render::{Layer, MapOptions};
use crate::sorting::Sorting;
use crate::world::{Unit, World};

/// Icons are drawn as for cells at least this wide, or they would be specks.
const SMALLEST_ICON: f64 = 18.0;
pub(super) const SMALLEST_WITH_LETTERS: f64 = 22.0;
/// So many of the greatest places are drawn and named to be read on the whole map.
const CHIEF_PLACES: usize = 36;
/// Their icons are drawn as for cells at least this many pixels of a screen wide.
const CHIEF_ICON: f64 = 13.0;
/// The width of an emblem, as a share of a cell's.
const EMBLEM: f64 = 0.54;

/// How much a unit matters on a map. The lesser ones drop out first, and so do their names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Token,
    Hamlet,
    Stronghold,
    Town,
    City,
}

impl Rank {
    pub fn of(kind: &UnitType) -> Self {
        match kind.icon {
            Icon::City | Icon::Star => Self::City,
            Icon::Town | Icon::Port | Icon::Planet => Self::Town,
            Icon::Castle | Icon::Tower | Icon::Temple => Self::Stronghold,
            Icon::Village | Icon::Ruin | Icon::Camp | Icon::Mine => Self::Hamlet,
            Icon::Token | Icon::Lair | Icon::Chest | Icon::Ring | Icon::Ship => Self::Token,
        }
    }

    fn smallest_cell(self) -> i32 {
        match self {
            Self::City => 3,
            Self::Town => 8,
            Self::Stronghold => 10,
            Self::Hamlet | Self::Token => 14,
        }
    }
}

pub(super) fn is_shown(chart: &Chart<'_>, unit: &Unit) -> bool {
    let rank = Rank::of(chart.world.unit_type(unit));
    is_wanted(chart.options, chart.world.unit_type(unit))
        && chart.layout.size >= rank.smallest_cell()
        && chart.layout.place_of(unit.at).is_some()
}

/// The cells on which the map shows a unit.
pub(super) fn occupied_cells(chart: &Chart<'_>) -> FxHashSet<Cell> {
    chart.world.units.iter().filter(|unit| is_shown(chart, unit)).map(|unit| unit.at).collect()
}

/// Whether the options show units of this type.
pub(in crate::render) fn is_wanted(options: &MapOptions, kind: &UnitType) -> bool {
    options.shows(Layer::Units) && (options.shows(Layer::Tokens) || Rank::of(kind) != Rank::Token)
}

/// The letters on each type's token: its `symbol`, or else two from its name that no other type has.
pub(in crate::render) fn symbols(world: &World) -> PerUnitType<String> {
    let types = &world.rules().unit_types;
    let mut taken: FxHashSet<String> = types.values().map(|kind| kind.symbol.clone()).collect();
    types.map(|kind| {
        if !kind.symbol.is_empty() || kind.icon != Icon::Token || kind.emblem.is_some() {
            return kind.symbol.clone();
        }
        let mut letters = kind.name.chars().filter(|letter| letter.is_alphanumeric());
        let first: String = letters.next().unwrap_or('?').to_uppercase().collect();
        // Each later letter is tried as the second, then none, and then a number.
        let numbers = (2..).map(|number| number.to_string());
        for second in letters.map(String::from).chain([String::new()]).chain(numbers) {
            let symbol = first.clone() + &second;
            if taken.insert(symbol.clone()) {
                return symbol;
            }
        }
        first
    })
}

/// An icon, or a token with its emblem or its letters, round the origin.
pub(in crate::render) fn drawing(
    kind: &UnitType,
    letters: &str,
    owner: Owner,
    theme: &Theme,
    size: f64,
    fonts: &mut Typesetter,
) -> Vec<Shape> {
    if theme.has_plain_places
        && let Some(dot) = icons::dot(kind, theme, size)
    {
        return dot;
    }
    let mut shapes = icons::drawing(kind.icon, owner, theme, size);
    if kind.icon != Icon::Token {
        return shapes;
    }
    let ground = icons::token_color(owner, theme);
    let color = if ground.lightness() > 0.55 { theme.ink } else { WHITE };
    if let Some(emblem) = kind.emblem {
        shapes.extend(emblems::drawing(emblem, color, ground, EMBLEM * size));
    } else if size >= SMALLEST_WITH_LETTERS {
        let line = fonts.shape(letters, Face::SansBold);
        let mut lettering = Lettering::plain(0.36 * size, color);
        lettering.size *= (0.5 * size / line.width(&lettering)).min(1.0);
        shapes.push(Shape::filled(line.set(&lettering, Midline::level(Point::ZERO)).outline, color));
    }
    shapes
}

/// The number of units on a cell, on a disc at the bottom right of their icon.
fn stack_count(count: usize, theme: &Theme, size: f64, fonts: &mut Typesetter) -> [Shape; 2] {
    let at = Point::new(0.3 * size, 0.28 * size);
    let disc = Shape::filled(Circle::new(at, 0.16 * size), theme.paper).outlined(Pen::new(theme.ink, 0.02 * size));
    let line = fonts.shape(&count.to_string(), Face::SansBold);
    let number = line.set(&Lettering::plain(0.22 * size, theme.ink), Midline::level(at));
    [disc, Shape::filled(number.outline, theme.ink)]
}

/// The cells of the greatest of `units`: capitals, then cities, then the towns with most people.
fn chief_places(world: &World, units: &[&Unit]) -> FxHashSet<Cell> {
    let greatness = |unit: &Unit| (world.unit_type(unit).is_capital, Rank::of(world.unit_type(unit)), unit.population);
    let mut great = units.to_vec();
    great.retain(|unit| matches!(greatness(unit), (true, ..) | (_, Rank::City, _) | (_, Rank::Town, Some(_))));
    great.order_by_key(|unit| Reverse(greatness(unit)));
    great.iter().take(CHIEF_PLACES).map(|unit| unit.at).collect()
}

/// A unit on the map.
pub(super) struct Placed<'w> {
    pub unit: &'w Unit,
    pub bounds: Rect,
    pub is_chief: bool,
}

/// Of several units on one cell the most important is drawn, with their number beside it.
#[inline(never)]
pub(super) fn draw<'w>(chart: &Chart<'w>, scene: &mut Scene, fonts: &mut Typesetter) -> Vec<Placed<'w>> {
    let Chart { world, layout, theme, .. } = chart;
    let letters = symbols(world);
    let mut shown: Vec<&Unit> = world.units.iter().filter(|unit| is_shown(chart, unit)).collect();
    shown.order_by_key(|unit| (unit.at, unit.inside.is_some(), Reverse(Rank::of(world.unit_type(unit)))));
    let chief_places = chief_places(world, &shown);
    let mut symbol_cache = FxHashMap::default();
    let mut placed = Vec::new();
    for stack in shown.chunk_by(|a, b| a.at == b.at) {
        let unit = stack[0];
        let is_chief = chief_places.contains(&unit.at);
        let least = if is_chief { CHIEF_ICON * chart.screen_pixel() } else { 0.0 };
        let size = layout.scaled(1.0).max(SMALLEST_ICON).max(least);
        let (symbol, bounds) =
            *symbol_cache.entry((unit.kind, unit.side, stack.len(), is_chief)).or_insert_with(|| {
                let owner = unit.side.map(|side| (side.index(), world.sides[side.index()].color));
                let mut shapes = drawing(world.unit_type(unit), &letters[unit.kind], owner, theme, size, fonts);
                if stack.len() > 1 && size >= SMALLEST_WITH_LETTERS {
                    shapes.extend(stack_count(stack.len(), theme, size, fonts));
                }
                let bounds = bounds_of(&shapes);
                (scene.define(shapes), bounds)
            });
        let center = layout.center(layout.place_of(unit.at).unwrap_or(unit.at)).round();
        scene.stamp(symbol, center);
        placed.push(Placed { unit, bounds: bounds + center.to_vec2(), is_chief });
    }
    placed
}
