//! The terrain code that each cell of a world gets in Wesnoth, where rivers, roads, villages and castles are terrain.

use std::fmt;

use rustc_hash::FxHashSet;

use super::HexMapping;
use crate::export::games::rivers::river_cells;
use crate::export::games::{Losses, guess};
use crate::hex::{Cell, Direction, Directions, Grid, Regions, Shape};
use crate::preset::schema::{Icon, RouteLook};
use crate::random::Stream;
use crate::{SideId, Unit, World};

const RIVER: &str = "Ww";
const FORD: &str = "Wwf";
const KEEP: &str = "Kh";
const CASTLE: &str = "Ch";

/// A guess gives way to one that suits the ground. Each row has the start of a guess, a part of the code that it is
/// laid on, and what is laid instead. The first that fits is taken.
const LOCAL_STYLES: [(&str, &str, &str); 17] = [
    ("Hh", "Dd", "Hd"),
    ("Hh", "Aa", "Ha"),
    ("Hh", "Gd", "Hhd"),
    ("^F", "Aa", "^Fpa"),
    ("^F", "Ha", "^Fpa"),
    ("^Vhr", "", "^Vhr"),
    ("^Vh", "W", "^Vm"),
    ("^Vh", "Aa", "^Vha"),
    ("^Vh", "Ha", "^Vhha"),
    ("^Vh", "Dd", "^Vda"),
    ("^Vh", "Hd", "^Vda"),
    ("^Vh", "Ds", "^Vdt"),
    ("^Vh", "Ss", "^Vhs"),
    ("^Vh", "Hh", "^Vhh"),
    ("^Vh", "M", "^Vhh"),
    ("^Vh", "U", "^Vu"),
    ("^Vh", "^F", "^Ve"),
];

/// A terrain of Wesnoth: a base, and perhaps an overlay.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Code<'w> {
    base: &'w str,
    overlay: &'w str,
}

impl<'w> Code<'w> {
    /// Lays `code` on it. An overlay alone keeps the base, and a base takes the place of all.
    fn lay(&mut self, code: &'w str) {
        let (base, overlay) = code.split_once('^').unwrap_or((code, ""));
        *self = Self { base: if base.is_empty() { self.base } else { base }, overlay };
    }

    pub fn is_village(self) -> bool {
        self.overlay.starts_with('V')
    }

    /// Deep water, chasms and walls stop a foot soldier, unless there is a bridge.
    fn can_be_walked(self) -> bool {
        self.overlay.starts_with('B') || !["Wo", "Q", "X"].iter().any(|kind| self.base.starts_with(kind))
    }
}

impl fmt::Display for Code<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.overlay.is_empty() { f.write_str(self.base) } else { write!(f, "{}^{}", self.base, self.overlay) }
    }
}

/// The codes that may stand for one terrain, overlay or type of unit.
struct Choices<'w> {
    codes: Vec<&'w str>,
    is_guess: bool,
}

impl<'w> Choices<'w> {
    fn new(given: Option<&'w Vec<String>>, guess: impl FnOnce() -> &'static str) -> Self {
        match given {
            Some(codes) => Self { codes: codes.iter().map(String::as_str).collect(), is_guess: false },
            None => Self { codes: guess().split_whitespace().collect(), is_guess: true },
        }
    }
}

pub(super) struct TerrainCodes<'w> {
    world: &'w World,
    stream: Stream,
    pub codes: Grid<Code<'w>>,
    /// The units that have become terrain.
    pub places: Vec<&'w Unit>,
    /// Where each side starts: on its own castle if it has one, or else at its center.
    pub keeps: Vec<Cell>,
}

impl<'w> TerrainCodes<'w> {
    pub fn of(world: &'w World, mapping: HexMapping, losses: &mut Losses) -> Self {
        let rules = world.rules();
        let codes = Grid::filled(world.map(), Code::default());
        let stream = Stream::new(&world.seed, "wesnoth");
        let keeps = (0..world.sides.len()).map(|side| keep_of(world, side)).collect();
        let mut ground = Self { world, stream, codes, places: Vec::new(), keeps };
        ground.lay_land(losses);

        let of_units: Vec<Choices<'_>> = rules
            .unit_types
            .iter()
            .map(|(id, kind)| Choices::new(rules.games.wesnoth.units[id].as_ref(), || guess::of_unit(kind).wesnoth))
            .collect();
        let castles: FxHashSet<Cell> = ground.keeps.iter().flat_map(|&keep| world.map().disc(keep, 1)).collect();
        let settled = ground.choose_places(&of_units, &castles, losses);
        ground.lay_rivers_and_roads(mapping, &settled);
        for unit in ground.places.clone() {
            ground.lay(unit.at, &of_units[unit.kind.index()]);
        }
        for cell in castles {
            ground.codes[cell].lay(CASTLE);
        }
        for &keep in &ground.keeps {
            ground.codes[keep].lay(KEEP);
        }
        ground.note_what_spoils_play(losses);
        ground
    }

    /// Chooses the units that become terrain, and gives the cells that they and the `castles` take.
    fn choose_places(
        &mut self,
        of_units: &[Choices<'_>],
        castles: &FxHashSet<Cell>,
        losses: &mut Losses,
    ) -> FxHashSet<Cell> {
        let world = self.world;
        let rules = world.rules();
        let mut settled = castles.clone();
        for unit in world.units.iter().filter(|unit| rules.games.wesnoth_troops[unit.kind].is_none()) {
            let name = &world.unit_type(unit).name;
            let is_on_keep = self.keeps.contains(&unit.at);
            if of_units[unit.kind.index()].codes.is_empty() {
                // The game's own leader stands for whoever is on a keep.
                if !is_on_keep {
                    losses.count("nothing in Wesnoth stands for these units, so they are left out", name);
                }
            } else if settled.insert(unit.at) || is_on_keep {
                self.places.push(unit);
            } else {
                losses.count("a castle or another place in Wesnoth takes the hex of these, so they are left out", name);
            }
        }
        settled
    }

    fn note_what_spoils_play(&self, losses: &mut Losses) {
        let map = self.world.map();
        if self.keeps.len() == 1 {
            losses.note("the one side has no rival in Wesnoth; add --sides 2");
        }
        if !self.codes.values().iter().any(|code| code.is_village()) {
            losses.note("the map has no villages, which earn the gold in Wesnoth; `wesnoth.unit` can make some");
        }
        let is_open = Grid::from_values(map, self.codes.values().iter().map(|code| code.can_be_walked()).collect());
        let unwrapped = if map.wraps() { map.with_grid(map.width(), map.height(), Shape::Rectangle) } else { map };
        let lands = Regions::find(unwrapped, &is_open, |is_open| is_open);
        if self.keeps.iter().any(|&keep| lands.region_at(keep) != lands.region_at(self.keeps[0])) {
            losses.note(
                "not all sides can reach one another on foot in Wesnoth; \
                 `wesnoth.terrain` can make the sea shallow, as \"Ww\"",
            );
        }
    }

    /// Lays one of `choices` on `cell`. A cell and its images get the same.
    fn lay(&mut self, cell: Cell, choices: &Choices<'w>) {
        let original = self.world.rules().original(cell);
        let Some(mut code) = self.stream.for_cell(original).dice().pick(&choices.codes) else { return };
        if choices.is_guess {
            let under = self.codes[cell].to_string();
            let local =
                LOCAL_STYLES.iter().find(|(guess, ground, _)| code.starts_with(guess) && under.contains(ground));
            code = local.map_or(code, |(.., instead)| instead);
        }
        self.codes[cell].lay(code);
    }

    fn lay_land(&mut self, losses: &mut Losses) {
        let world = self.world;
        let rules = world.rules();
        let given = &rules.games.wesnoth;
        let mut of_terrains = Vec::new();
        for (id, terrain) in rules.terrains.iter() {
            of_terrains.push(Choices::new(given.terrains[id].as_ref(), || {
                let guess = guess::of_terrain(terrain);
                if guess.is_none() {
                    losses.note(format!("`{}` becomes grass; `wesnoth.terrain` can say better", terrain.name));
                }
                guess.unwrap_or(guess::GRASS).wesnoth
            }));
        }
        let of_overlays: Vec<Choices<'_>> = rules
            .overlays
            .iter()
            .map(|(id, overlay)| Choices::new(given.overlays[id].as_ref(), || guess::of_overlay(overlay).wesnoth))
            .collect();
        for cell in world.map().cells() {
            self.lay(cell, &of_terrains[world.terrain[cell].index()]);
            for overlay in world.layers.overlays_at(cell) {
                let choices = &of_overlays[overlay.index()];
                if choices.codes.is_empty() {
                    let name = &rules.overlays[overlay].name;
                    losses.count("nothing in Wesnoth stands for these overlays, so they are left out", name);
                }
                self.lay(cell, choices);
            }
        }
    }

    /// Rivers keep off roads where they can, and all the more off the cells that are `settled`.
    fn lay_rivers_and_roads(&mut self, mapping: HexMapping, settled: &FxHashSet<Cell>) {
        let world = self.world;
        let roads = world.overland_routes();
        let is_river =
            river_cells(world, |cell| 2 * u32::from(settled.contains(&cell)) + u32::from(!roads[cell].is_empty()));
        for cell in world.map().cells().filter(|&cell| is_river[cell]) {
            self.codes[cell].lay(if settled.contains(&cell) { FORD } else { RIVER });
        }
        let is_water = |cell: Cell| is_river[cell] || world.terrain_at(cell).liquid;
        for cell in world.map().cells() {
            let code = &mut self.codes[cell];
            let mut routes = world.routes().filter(|(route, sides)| !route.is_afloat() && !sides[cell].is_empty());
            let Some((route, _)) = routes.next() else { continue };
            if code.base.starts_with('W') {
                let is_dry = |side| world.map().neighbor(cell, side).is_some_and(|next| !is_water(next));
                code.lay(crossing(mapping, cell, roads[cell], is_dry));
            } else if !settled.contains(&cell) {
                code.lay(match route.look {
                    RouteLook::Highway | RouteLook::Rail => "Rr",
                    RouteLook::Trail => "Re",
                    _ => "Rp",
                });
            }
        }
    }
}

fn keep_of(world: &World, side: usize) -> Cell {
    let center = world.sides[side].center;
    let is_own_castle =
        |unit: &&Unit| unit.side.map(SideId::index) == Some(side) && world.unit_type(unit).icon == Icon::Castle;
    let castles = world.units.iter().filter(is_own_castle).map(|unit| unit.at);
    castles.min_by_key(|&at| world.map().distance(center, at)).unwrap_or(center)
}

/// A bridge is straight. Where a road bends in the water, one must have dry land at both ends, or else there is a ford.
fn crossing(mapping: HexMapping, cell: Cell, road: Directions, is_dry: impl Fn(Direction) -> bool) -> &'static str {
    let is_straight = |&side: &Direction| road.contains(side.opposite());
    let spans_the_water = |&side: &Direction| is_dry(side) && is_dry(side.opposite());
    let way = road.iter().find(is_straight).or_else(|| road.iter().find(spans_the_water));
    let Some(side) = way.filter(|_| road.len() == 2) else { return FORD };
    let [from, to] = [side, side.opposite()].map(|side| mapping.place_of(cell.step(side)));
    // The bridge is upright, falls to the right, or rises to the right.
    match ((to.x - from.x) * (to.y - from.y)).signum() {
        0 => "Ww^Bw|",
        1 => "Ww^Bw\\",
        _ => "Ww^Bw/",
    }
}
