//! A scenario for Freeciv 3.0, on a hex topology.

mod tiles;

use std::io::{self, BufWriter, Write};

use indexmap::{IndexMap, IndexSet};
use tiles::Tile;

use super::Losses;
use crate::export::text::{self, one_line};
use crate::hex::{Cell, Grid, Map};
use crate::preset::rules::games::{FREECIV_TERRAINS, FreecivThing};
use crate::seal::Sealer;
use crate::{Error, Preset, Result, World};

/// Of a map of Freeciv, in tiles.
const SHORTEST_SIDE: i32 = 16;
const MOST_TILES: i64 = 2_048_000;
/// A row of extras has a hex digit for each tile, which holds this many of them.
const EXTRAS_A_DIGIT: usize = 4;

/// Refuses a preset whose worlds Freeciv cannot hold.
pub(in crate::export) fn check_preset(preset: &Preset) -> Result<()> {
    let map = preset.map();
    let Native { width, height, .. } = Native::of(map);
    if i64::from(width) * i64::from(height) > MOST_TILES {
        return Err(Error::Limit(format!("Freeciv is limited to {MOST_TILES} tiles, and {map:#} has more")));
    }
    if map.wraps() && map.width() < SHORTEST_SIDE {
        return Err(Error::Limit(format!("a cylinder must be at least {SHORTEST_SIDE} cells wide for Freeciv")));
    }
    Ok(())
}

/// The grid in which Freeciv stores a map. Its plain hex topology has pointy tops, and its isometric one flat tops.
struct Native {
    map: Map,
    width: i32,
    height: i32,
}

impl Native {
    fn of(map: Map) -> Self {
        let (width, height) =
            if map.is_flat_topped() { ((map.columns() + 1) / 2, 2 * map.rows()) } else { (map.columns(), map.rows()) };
        // An odd height crashes the server.
        Self { map, width: width.max(SHORTEST_SIDE), height: (height + height % 2).max(SHORTEST_SIDE) }
    }

    fn topology(&self) -> &'static str {
        if self.map.is_flat_topped() {
            "ISO|HEX"
        } else if self.map.wraps() {
            "WRAPX|HEX"
        } else {
            "HEX"
        }
    }

    fn place_of(&self, cell: Cell) -> (i32, i32) {
        if self.map.is_flat_topped() { (cell.row / 2, cell.half_cols()) } else { (cell.col, cell.row) }
    }

    fn cell_at(&self, x: i32, y: i32) -> Option<Cell> {
        let cell = if self.map.is_flat_topped() { Cell::new(y / 2, 2 * x + y % 2) } else { Cell::new(x, y) };
        self.map.contains(cell).then_some(cell)
    }
}

struct Scenario<'w> {
    world: &'w World,
    native: Native,
    tiles: Grid<Tile>,
    extras: IndexSet<&'static str>,
    warnings: Vec<String>,
}

impl World {
    /// Writes a scenario for Freeciv 3.0.
    ///
    /// # Errors
    ///
    /// If `out` fails; or, with an [`Error`] inside, if Freeciv cannot hold this world.
    pub fn write_freeciv(&self, out: impl Write) -> io::Result<()> {
        let scenario = Scenario::of(self).map_err(io::Error::other)?;
        let mut out = BufWriter::new(Sealer::new(out));
        for warning in &scenario.warnings {
            writeln!(out, "; Adapted: {}", one_line(warning))?;
        }
        scenario.write_heading(&mut out)?;
        scenario.write_settings(&mut out)?;
        scenario.write_map(&mut out)?;
        write!(out, "\n; ")?;
        out.into_inner()?.seal(|_| b"\n".to_vec())
    }

    pub(in crate::export) fn freeciv_warnings(&self) -> Result<Vec<String>> {
        Ok(Scenario::of(self)?.warnings)
    }
}

impl<'w> Scenario<'w> {
    fn of(world: &'w World) -> Result<Self> {
        check_preset(&world.preset)?;
        let mut losses = Losses::default();
        let tiles = tiles::convert(world, &mut losses);
        losses.count_lines(world, "Freeciv");
        if world.sides.iter().any(|side| side.team.is_some()) {
            losses.note("Freeciv deals the starts out at random, so teams are left out");
        }
        let extras = FreecivThing::all().filter(|thing| !matches!(thing, FreecivThing::Terrain(_)));
        let extras = extras.map(FreecivThing::name).collect();
        Ok(Self { world, native: Native::of(world.map()), tiles, extras, warnings: losses.warnings() })
    }

    fn write_heading(&self, out: &mut impl Write) -> io::Result<()> {
        let preset = &self.world.preset;
        let name = quoted(&format!("{} {}", preset.title(), self.world.seed));
        let description = quoted(preset.description());
        let extras: Vec<String> = self.extras.iter().map(|extra| quoted(extra)).collect();
        writeln!(out, "[scenario]\nis_scenario=TRUE\ngame_version=3000000\nname={name}\ndescription={description}")?;
        writeln!(out, "players=FALSE\nstartpos_nations=FALSE\nruleset_locked=FALSE\nruleset_caps=\"+std-terrains\"")?;
        writeln!(
            out,
            "\n[savefile]\noptions=\" +version3\"\nversion=40\nreason=\"Scenario\"\nrulesetdir=\"civ2civ3\""
        )?;
        writeln!(out, "extras_size={}\nextras_vector={}", extras.len(), extras.join(","))?;
        // The server refuses a file in which these two lists are empty.
        writeln!(out, "action_size=1\naction_vector=\"Found City\"")?;
        writeln!(out, "action_decision_size=1\naction_decision_vector=\"nothing\"")?;
        writeln!(out, "terrident={{\"name\",\"identifier\"")?;
        for terrain in &FREECIV_TERRAINS {
            writeln!(out, "\"{}\",\"{}\"", terrain.name, terrain.sign)?;
        }
        writeln!(out, "}}\n\n[game]\nserver_state=\"S_S_INITIAL\"\nturn=0\nyear=-4000\nsave_players=FALSE")?;
        writeln!(out, "phase_mode=\"Concurrent\"\nphase_mode_stored=\"Concurrent\"")
    }

    fn write_settings(&self, out: &mut impl Write) -> io::Result<()> {
        let mut settings = vec![
            ("generator", quoted("SCENARIO")),
            ("mapsize", quoted("XYSIZE")),
            ("topology", quoted(self.native.topology())),
            ("xsize", self.native.width.to_string()),
            ("ysize", self.native.height.to_string()),
        ];
        let sides = self.world.sides.len();
        if sides > 0 {
            settings.extend([("aifill", sides.to_string()), ("maxplayers", sides.to_string())]);
        }
        writeln!(out, "\n[settings]\nset={{\"name\",\"value\",\"gamestart\"")?;
        for (name, value) in &settings {
            writeln!(out, "\"{name}\",{value},{value}")?;
        }
        writeln!(out, "}}\nset_count={}\ngamestart_valid=TRUE", settings.len())
    }

    fn write_map(&self, out: &mut impl Write) -> io::Result<()> {
        // A world that has none of these leaves it to the game to strew them.
        let tiles = || self.tiles.values().iter();
        let has_huts = flag(tiles().any(|tile| tile.has("Hut")));
        let has_resources = flag(tiles().any(|tile| tile.resource.is_some()));
        writeln!(out, "\n[map]\nhave_huts={has_huts}\nhave_resources={has_resources}")?;
        self.write_grid(out, "t", |tile| tile.terrain.sign)?;
        for (number, extras) in Vec::from_iter(&self.extras).chunks(EXTRAS_A_DIGIT).enumerate() {
            self.write_grid(out, &format!("e{number:02}_"), |tile| {
                let mut bits = 0;
                for (bit, extra) in extras.iter().enumerate() {
                    bits |= u32::from(tile.has(extra)) << bit;
                }
                char::from_digit(bits, 16).expect("four bits make a hex digit")
            })?;
        }
        writeln!(out, "startpos_count={}", self.world.sides.len())?;
        for (number, side) in self.world.sides.iter().enumerate() {
            let (x, y) = self.native.place_of(side.center);
            writeln!(out, "startpos{number}.x={x}\nstartpos{number}.y={y}")?;
            writeln!(out, "startpos{number}.exclude=FALSE\nstartpos{number}.nations=\"\"")?;
        }
        // A tile has one label.
        let labels: IndexMap<Cell, &str> =
            self.world.features.iter().map(|feature| (feature.at, &*feature.name)).collect();
        for (cell, name) in labels {
            let (x, y) = self.native.place_of(cell);
            writeln!(out, "label_{x}_{y}={}", quoted(name))?;
        }
        Ok(())
    }

    fn write_grid(&self, out: &mut impl Write, prefix: &str, sign: impl Fn(&Tile) -> char) -> io::Result<()> {
        let outside = Tile::outside();
        for y in 0..self.native.height {
            let tile_at = |x| self.native.cell_at(x, y).map_or(&outside, |cell| &self.tiles[cell]);
            let signs: String = (0..self.native.width).map(|x| sign(tile_at(x))).collect();
            writeln!(out, "{prefix}{y:04}=\"{signs}\"")?;
        }
        Ok(())
    }
}

/// Freeciv drops a backslash even if it is escaped, so a full-width one stands in.
fn quoted(name: &str) -> String {
    text::quoted(&name.replace('\\', "\u{ff3c}"))
}

fn flag(is_set: bool) -> &'static str {
    if is_set { "TRUE" } else { "FALSE" }
}
