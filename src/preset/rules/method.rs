//! How terrain is laid out, and whether the world is symmetric.

use std::ops::RangeInclusive;

use super::Catalogs;
use super::countries::CountryRules;
use super::ids::{Id, PerTerrain, TerrainId};
use super::place::Place;
use crate::hex::{Map, Symmetry};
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

impl Maze {
    /// Whether a terrain is found in rooms or passages.
    pub fn is_open(&self, terrain: TerrainId) -> bool {
        self.rooms.holds(terrain) || self.passages.holds(terrain)
    }
}

/// Terrains to choose among, by weight.
#[derive(Debug)]
pub(crate) struct Mix(pub PerTerrain<u64>);

impl Mix {
    pub fn holds(&self, terrain: TerrainId) -> bool {
        self.0[terrain] > 0
    }

    pub fn choose(&self, dice: &mut Dice) -> TerrainId {
        TerrainId::from_index(dice.weighted(self.0.values().copied()).unwrap_or(0))
    }
}

impl TerrainMethod {
    pub(super) fn resolve(settings: &Settings, catalogs: &Catalogs<'_>, root: &Place<'_>) -> Self {
        let mix = |key: &str, weight: fn(&TerrainSettings) -> Weight| {
            let mix =
                Mix(catalogs.terrains.items().map(|(terrain, _)| (weight(terrain).0 * 1000.0).ceil() as u64).collect());
            if mix.0.values().all(|&weight| weight == 0) {
                root.at("world").at("method").report(
                    format!("this method needs a terrain with a `{key}`"),
                    format!("add a line such as: {key} = 1"),
                );
            }
            mix
        };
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
    let Ok(symmetry) = Symmetry::new(map, settings.world.symmetry) else {
        let parity = if map.height() % 2 == 0 { "an odd" } else { "an even" };
        let help = format!("add a row: --size {}x{}", map.width(), map.height() + 1);
        place.report(format!("a {} needs {parity} height to have this symmetry", map.shape()), help);
        return None;
    };
    if let Some(countries) = countries.filter(|countries| symmetry.is_some() && !countries.sides.is_empty()) {
        let apart = 2 * countries.radius + 1;
        match countries.sides.as_slice() {
            [first, second] if first.class != second.class => {
                place.report("the sides of a symmetric world cannot differ in class", "keep one [[class]], or none")
            }
            [_, _] if countries.max_separation.is_some_and(|max| max < apart) => {
                place.report(
                    "the countries of a symmetric world cannot overlap",
                    format!("let `countries.separation` reach {apart}, or lower `countries.radius`"),
                );
            }
            [_, _] => {}
            _ => place.report(
                "a symmetric world has two sides, or none",
                "set `countries.sides` to 2, or `world.symmetry` to \"none\"",
            ),
        }
    }
    symmetry
}
