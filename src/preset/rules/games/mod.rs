//! What a preset says should stand for its terrains, overlays and units in other programs.
#![cfg_attr(not(feature = "render"), allow(dead_code, unused_imports, reason = "only the exports read these"))]

mod freeciv;
mod wesnoth;

use rustc_hash::FxHashMap;

pub(crate) use freeciv::{FREECIV_TERRAINS, FreecivTerrain, FreecivThing};

use super::catalog::Catalog;
use super::ids::{Id, Per, PerOverlay, PerTerrain, PerUnitType};
use super::place::Place;
use super::{Catalogs, Effect, Rules};
use crate::preset::schema::{ByName, Line, Named, Settings, Span, TileNumber, TiledSettings};
use crate::spelling::{fold, suggest};

/// One program's counterpart of each terrain, overlay and type of unit. It is `None` where the preset does not say.
#[derive(Debug)]
pub(crate) struct Counterparts<T> {
    pub terrains: PerTerrain<Option<T>>,
    pub overlays: PerOverlay<Option<T>>,
    pub units: PerUnitType<Option<T>>,
}

#[derive(Debug)]
pub(crate) struct GameRules {
    /// Terrain codes to choose from. There may be none, except for a terrain.
    pub wesnoth: Counterparts<Vec<String>>,
    pub wesnoth_troops: PerUnitType<Option<String>>,
    /// It may be nothing, except for a terrain.
    pub freeciv: Counterparts<Option<FreecivThing>>,
    /// The numbers of tiles in the preset's own tileset.
    pub tiles: Counterparts<u32>,
    /// By the [folded](fold) name of a layer, the first of its tiles there.
    pub line_tiles: FxHashMap<String, u32>,
}

/// A message, and a hint.
type Mistake = (String, String);

/// Reads one value, which must fit a terrain if the flag is set.
type Read<V, T> = fn(&V, bool) -> Result<T, Mistake>;

impl GameRules {
    #[inline(never)]
    pub(super) fn resolve(settings: &Settings, catalogs: &Catalogs<'_>, root: &Place<'_>) -> Self {
        let Settings { wesnoth, freeciv, tiled, .. } = settings;
        let troops = catalogs.units.lookup(&wesnoth.troops, &root.at("wesnoth").at("troops"));
        Self {
            wesnoth: catalogs.counterparts(
                [&wesnoth.terrain, &wesnoth.overlay, &wesnoth.unit],
                codes,
                &root.at("wesnoth"),
            ),
            wesnoth_troops: troops.map(|id| id.map(|id| id.trim().to_owned()).filter(|id| !id.is_empty())),
            freeciv: catalogs.counterparts(
                [&freeciv.terrain, &freeciv.overlay, &freeciv.unit],
                thing,
                &root.at("freeciv"),
            ),
            tiles: catalogs.counterparts([&tiled.terrain, &tiled.overlay, &tiled.unit], tile, &root.at("tiled")),
            line_tiles: tiled.line.iter().map(|(layer, first)| (fold(layer), first.unsigned())).collect(),
        }
    }
}

impl Catalogs<'_> {
    /// Reads the tables `terrain`, `overlay` and `unit` of one program.
    fn counterparts<V, T>(&self, tables: [&ByName<V>; 3], read: Read<V, T>, place: &Place<'_>) -> Counterparts<T> {
        let [terrains, overlays, units] = tables;
        Counterparts {
            terrains: read_table(&self.terrains, terrains, |value| read(value, true), &place.at("terrain")),
            overlays: read_table(&self.overlays, overlays, |value| read(value, false), &place.at("overlay")),
            units: read_table(&self.units, units, |value| read(value, false), &place.at("unit")),
        }
    }
}

fn read_table<I: Id, N: Named, V, T>(
    catalog: &Catalog<'_, I, N>,
    table: &ByName<V>,
    read: impl Fn(&V) -> Result<T, Mistake>,
    place: &Place<'_>,
) -> Per<I, Option<T>> {
    for (name, value) in table {
        if let Err((message, hint)) = read(value) {
            place.at(name).report(message, hint);
        }
    }
    catalog.lookup(table, place).map(|value| read((*value)?).ok())
}

fn codes(text: &Line, is_terrain: bool) -> Result<Vec<String>, Mistake> {
    let codes: Vec<String> = text.split([' ', ',']).filter(|code| !code.is_empty()).map(str::to_owned).collect();
    if codes.is_empty() && is_terrain {
        return Err(("a terrain needs a code in Wesnoth".into(), "such as \"Gg\" for grass".into()));
    }
    for code in &codes {
        wesnoth::check_code(code, is_terrain).map_err(|hint| (format!("Wesnoth has no terrain `{code}`"), hint))?;
    }
    Ok(codes)
}

fn thing(name: &Line, is_terrain: bool) -> Result<Option<FreecivThing>, Mistake> {
    if name.trim().is_empty() && !is_terrain {
        return Ok(None);
    }
    let kind = if is_terrain { "terrain" } else { "terrain or extra" };
    FreecivThing::named(name, is_terrain)
        .map(Some)
        .map_err(|hint| (format!("Freeciv has no {kind} `{}`", name.0), hint))
}

fn tile(number: &TileNumber, _: bool) -> Result<u32, Mistake> {
    Ok(number.unsigned())
}

/// Checks the keys of `[tiled]` against one another, and against the lines that the world will have.
pub(super) fn check_tiled(tiled: &TiledSettings, rules: &Rules, place: &Place<'_>) {
    let has_tiles = [&tiled.terrain, &tiled.overlay, &tiled.unit, &tiled.line].iter().any(|table| !table.is_empty());
    if has_tiles && tiled.tileset.trim().is_empty() {
        place.report_key("[tiled] numbers tiles, and names no tileset", "add a line such as: tileset = \"art.tsx\"");
    }
    let extension = tiled.tileset.trim().rsplit('.').next().unwrap_or_default().to_lowercase();
    if !["", "tsx", "tsj", "xml", "json"].contains(&extension.as_str()) {
        let hint = "in Tiled, make a tileset from the picture, and name the .tsx that it saves";
        place.at("tileset").report(format!("`{}` is no tileset of Tiled", tiled.tileset.0), hint);
    }
    match (tiled.tile_size, tiled.side_length) {
        (None, Some(_)) => place.at("side_length").report_key("`side_length` needs a `tile_size`", "add one"),
        (Some(Span(width, height)), Some(side)) => {
            let (_, between_tips) = rules.map.orientation().turn((width.0, height.0));
            if side.0 > between_tips {
                let message = format!("a side cannot be longer than the {between_tips} pixels between the tips");
                place.at("side_length").report(message, "copy `hexsidelength` from a map that has these tiles");
            }
        }
        (_, None) => {}
    }
    check_line_layers(tiled, rules, place);
}

fn check_line_layers(tiled: &TiledSettings, rules: &Rules, place: &Place<'_>) {
    let mut layers = Vec::from(["rivers", "roads", "bridges"].map(String::from));
    layers.extend(rules.routes[1..].iter().map(|route| format!("link:{}", route.name)));
    layers.extend(rules.adjacency.iter().filter_map(|rule| match &rule.effect {
        Effect::Border(name) => Some(format!("border:{name}")),
        Effect::Link(name) => Some(format!("link:{name}")),
        Effect::Becomes(_) => None,
    }));
    for name in tiled.line.keys().filter(|name| crate::spelling::position(&layers, name).is_none()) {
        let hint = suggest(name, layers.iter().map(String::as_str));
        place.at("line").at(name).report_key(format!("the map has no layer of lines called `{name}`"), hint);
    }
}
