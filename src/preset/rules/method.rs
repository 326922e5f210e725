//! How terrain is laid out, and whether the world is symmetric.

use std::ops::RangeInclusive;

use super::Catalogs;
use super::countries::CountryRules;
use super::ids::{Id, PerTerrain, TerrainId};
use super::place::Place;
use crate::hex::{Map, Shape, Symmetry, SymmetryKind};
use crate::preset::schema::{Method, Percent, Settings, Span, TerrainSettings, Weight};
use crate::random::Dice;

#[derive(Debug)]
pub(crate) enum TerrainMethod {
    Percentiles,
    Random(Mix),
    Maze(Maze),
}

#[derive(Debug)]
pub(crate) struct Maze {
    pub solid: Mix,
    pub rooms: Mix,
    pub passages: Mix,
    pub room_share: Percent,
    pub passage_share: Percent,
    pub room_radius: RangeInclusive<i32>,
}

/// Terrains to choose among, by weight.
#[derive(Debug)]
pub(crate) struct Mix(pub PerTerrain<u64>);

impl Mix {
    /// Weights are held in parts of this. They are rounded up, so that none above zero is lost.
    const WEIGHT_PARTS: f64 = 1000.0;

    /// The mix in which each terrain has the `weight` that is written under its `key`.
    fn resolve(key: &str, weight: fn(&TerrainSettings) -> Weight, catalogs: &Catalogs<'_>, root: &Place<'_>) -> Self {
        let weights: PerTerrain<u64> = catalogs
            .terrains
            .items()
            .map(|(terrain, _)| (weight(terrain).0 * Self::WEIGHT_PARTS).ceil() as u64)
            .collect();
        if weights.values().all(|&weight| weight == 0) {
            let message = format!("this method needs a terrain with a `{key}`");
            root.at("world").at("method").report(message, format!("add a line such as: {key} = 1"));
        }
        Self(weights)
    }

    pub fn choose(&self, dice: &mut Dice) -> TerrainId {
        TerrainId::from_index(dice.weighted(self.0.values().copied()).unwrap_or(0))
    }
}

impl TerrainMethod {
    #[inline(never)]
    pub(super) fn resolve(settings: &Settings, catalogs: &Catalogs<'_>, root: &Place<'_>) -> Self {
        let mix = |key, weight| Mix::resolve(key, weight, catalogs, root);
        let maze = &settings.maze;
        match settings.world.method {
            Method::Percentiles => Self::Percentiles,
            Method::Random => Self::Random(mix("weight", |terrain| terrain.weight)),
            Method::Maze => {
                if maze.rooms.parts() + maze.passages.parts() > Percent::ALL.parts() {
                    root.at("maze")
                        .at("passages")
                        .report("`maze.rooms` and `maze.passages` add up to more than 100", "lower one of them");
                }
                let Span(smallest, largest) = maze.room_radius;
                Self::Maze(Maze {
                    solid: mix("weight", |terrain| terrain.weight),
                    rooms: mix("room_weight", |terrain| terrain.room_weight),
                    passages: mix("passage_weight", |terrain| terrain.passage_weight),
                    room_share: maze.rooms,
                    passage_share: maze.passages,
                    room_radius: smallest.0..=largest.0,
                })
            }
        }
    }
}

pub(super) fn symmetry(
    settings: &Settings,
    map: Map,
    countries: Option<&CountryRules>,
    root: &Place<'_>,
) -> Option<Symmetry> {
    let place = root.at("world").at("symmetry");
    let sides = countries.map_or(0, |countries| countries.sides.len());
    let kind = match settings.world.symmetry {
        SymmetryKind::BySides => SymmetryKind::for_sides(sides),
        kind => Some(kind),
    };
    let Some(kind) = kind else {
        place.report(
            format!("no symmetric world has {sides} sides"),
            "set `countries.sides` to 2, 3, 4 or 6, or `world.symmetry` to \"none\"",
        );
        return None;
    };
    let mut symmetry = match Symmetry::new(map, kind) {
        Ok(symmetry) => symmetry?,
        Err(fitting) => {
            refuse_outline(map, fitting, kind, &place);
            return None;
        }
    };
    // Stored worlds with these two have their sides at any distance.
    symmetry.spreads_sides = !matches!(settings.world.symmetry, SymmetryKind::Mirror | SymmetryKind::HalfTurn);
    if let Some(countries) = countries
        && sides > 0
    {
        check_sides(symmetry, countries, &place);
    }
    Some(symmetry)
}

/// Says why `map` cannot have a symmetry, and offers the `fitting` one.
fn refuse_outline(map: Map, fitting: Map, kind: SymmetryKind, place: &Place<'_>) {
    let size = format!("--size {}x{}", fitting.columns(), fitting.rows());
    let parts = match kind {
        SymmetryKind::ThirdTurn => 3,
        SymmetryKind::TwoMirrors => 4,
        SymmetryKind::SixthTurn => 6,
        _ => 2,
    };
    let lacks_a_row = fitting == map.with_grid(map.width(), map.height() + 1, map.shape());
    let is_turn = matches!(kind, SymmetryKind::ThirdTurn | SymmetryKind::SixthTurn);
    let shape = map.shape();
    if fitting.shape() != shape {
        let message = format!("a {shape} cannot be symmetric for {parts} sides");
        place.report(message, format!("use a hexagon: --shape hexagon {size}"));
    } else if lacks_a_row && !is_turn {
        let parity = if map.height() % 2 == 0 { "an odd" } else { "an even" };
        let (length, line) = if map.is_flat_topped() { ("width", "column") } else { ("height", "row") };
        let message = format!("a {shape} needs {parity} {length} to have this symmetry");
        place.report(message, format!("add a {line}: {size}"));
    } else if shape == Shape::Cylinder {
        let message = format!("a cylinder needs a width that is a multiple of {parts} to have this symmetry");
        place.report(message, format!("try {size}"));
    } else {
        let message = "a hexagon needs the same odd number as its width and its height to have this symmetry";
        place.report(message, format!("try {size}"));
    }
}

fn check_sides(symmetry: Symmetry, countries: &CountryRules, place: &Place<'_>) {
    let sides = &countries.sides;
    let order = symmetry.order();
    let apart = 2 * countries.radius + 1;
    if sides.len() != order {
        let word = match order {
            2 => "two",
            3 => "three",
            4 => "four",
            _ => "six",
        };
        let other = if SymmetryKind::for_sides(sides.len()).is_some() { "by_sides" } else { "none" };
        place.report(
            format!("a world with this symmetry has {word} sides, or none"),
            format!("set `countries.sides` to {order}, or `world.symmetry` to \"{other}\""),
        );
    } else if sides.iter().any(|side| side.class != sides[0].class) {
        place.report("the sides of a symmetric world cannot differ in class", "keep one [[class]], or none");
    } else if countries.max_separation.is_some_and(|max| max < apart) {
        place.report(
            "the countries of a symmetric world cannot overlap",
            format!("let `countries.separation` reach {apart}, or lower `countries.radius`"),
        );
    }
}
