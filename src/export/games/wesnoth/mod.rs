//! An add-on for Battle for Wesnoth 1.16: a map, and a multiplayer scenario that is played on it.

mod ground;
mod wml;

use std::io::{self, BufWriter, Write};

use ground::TerrainCodes;
use indexmap::IndexMap;

use super::Losses;
use crate::export::text::one_line;
use crate::hex::{Cell, Map};
use crate::seal::{Sealer, voucher};
use crate::spelling::identifier;
use crate::{Error, Preset, Result, SideId, World};

/// In hexes, within the border.
const LONGEST_SIDE: i32 = 998;
const OFF_MAP: &str = "_off^_usr";

/// Refuses a preset whose worlds Wesnoth cannot hold.
pub(in crate::export) fn check_preset(preset: &Preset) -> Result<()> {
    let map = preset.map();
    let Hex { x, y } = HexMapping(map).size();
    if x.max(y) > LONGEST_SIDE {
        return Err(Error::Limit(format!(
            "a map of Wesnoth is limited to {LONGEST_SIDE} hexes a side, and {map:#} needs {x}x{y}"
        )));
    }
    if preset.rules().countries.as_ref().is_none_or(|countries| countries.sides.is_empty()) {
        return Err(Error::Invalid("a scenario of Wesnoth needs sides, and the preset has none; add --sides 2".into()));
    }
    Ok(())
}

/// A hex of Wesnoth. They are flat-topped and counted from 1, and even columns sit lower.
#[derive(Clone, Copy)]
struct Hex {
    x: i32,
    y: i32,
}

/// Where the cells of a world lie in Wesnoth. Pointy-topped ones need a quarter turn, which puts north on the left.
#[derive(Clone, Copy)]
struct HexMapping(Map);

impl HexMapping {
    fn size(self) -> Hex {
        Hex { x: self.0.height(), y: self.0.width() + i32::from(!self.0.is_flat_topped()) }
    }

    fn place_of(self, Cell { col, row }: Cell) -> Hex {
        let y = if self.0.is_flat_topped() { col + 1 } else { self.0.width() + 1 - col - (row & 1) };
        Hex { x: row + 1, y }
    }

    fn cell_at(self, Hex { x, y }: Hex) -> Option<Cell> {
        let row = x - 1;
        let col = if self.0.is_flat_topped() { y - 1 } else { self.0.width() + 1 - y - (row & 1) };
        let cell = Cell::new(col, row);
        self.0.contains(cell).then_some(cell)
    }
}

struct AddOn<'w> {
    world: &'w World,
    mapping: HexMapping,
    ground: TerrainCodes<'w>,
    warnings: Vec<String>,
}

impl World {
    /// Writes the map of an add-on for Battle for Wesnoth 1.16.
    ///
    /// # Errors
    ///
    /// If `out` fails; or, with an [`Error`] inside, if Wesnoth cannot hold this world.
    pub fn write_wesnoth_map(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(AddOn::of(self).map_err(io::Error::other)?.map().as_bytes())
    }

    /// Writes the `_main.cfg` of that add-on, which expects the map beside it as `world.map`. The id of its scenario
    /// is made from `name`.
    ///
    /// # Errors
    ///
    /// The same as for [the map](Self::write_wesnoth_map).
    pub fn write_wesnoth_scenario(&self, out: impl Write, name: &str) -> io::Result<()> {
        let add_on = AddOn::of(self).map_err(io::Error::other)?;
        let mut out = BufWriter::new(Sealer::new(out));
        for warning in &add_on.warnings {
            writeln!(out, "# Adapted: {}", one_line(warning))?;
        }
        writeln!(out, "#ifdef MULTIPLAYER")?;
        add_on.write_scenario(&mut out, name)?;
        write!(out, "#endif\n# {}\n# ", voucher(crc32fast::hash(add_on.map().as_bytes())))?;
        out.into_inner()?.seal(|_| b"\n".to_vec())
    }

    pub(in crate::export) fn wesnoth_warnings(&self) -> Result<Vec<String>> {
        Ok(AddOn::of(self)?.warnings)
    }
}

impl<'w> AddOn<'w> {
    fn of(world: &'w World) -> Result<Self> {
        check_preset(&world.preset)?;
        let mapping = HexMapping(world.map());
        let mut losses = Losses::default();
        if !world.map().is_flat_topped() {
            losses.note(
                "Wesnoth has flat-topped hexes, so the map is turned, with north on the left; \
                 `world.orientation = \"flat\"` keeps it upright",
            );
        }
        if world.map().wraps() {
            losses.note("a map of Wesnoth does not wrap, so the world is cut at its seam");
        }
        let ground = TerrainCodes::of(world, mapping, &mut losses);
        losses.count_lines(world, "Wesnoth");
        Ok(Self { world, mapping, ground, warnings: losses.warnings() })
    }

    /// With the border of one hex that every map has.
    fn map(&self) -> String {
        let starts: IndexMap<Cell, usize> = self.ground.keeps.iter().copied().zip(1..).collect();
        let code_at = |place| {
            let Some(cell) = self.mapping.cell_at(place) else { return OFF_MAP.to_owned() };
            let start = starts.get(&cell).map(|number| format!("{number} ")).unwrap_or_default();
            format!("{start}{}", self.ground.codes[cell])
        };
        let size = self.mapping.size();
        let mut text = String::new();
        for y in 0..=size.y + 1 {
            let codes: Vec<String> = (0..=size.x + 1).map(|x| code_at(Hex { x, y })).collect();
            text += &(codes.join(", ") + "\n");
        }
        text
    }

    fn write_scenario(&self, out: &mut impl Write, name: &str) -> io::Result<()> {
        let world = self.world;
        let title = format!("{}p — {} {}", world.sides.len(), world.preset.title(), world.seed);
        writeln!(out, "[multiplayer]\n    id={}\n    name={}", identifier(name), wml::value(&title))?;
        writeln!(out, "    description={}", wml::markup(world.preset.description()))?;
        writeln!(out, "    map_data=\"{{./world.map}}\"\n    random_start_time=no")?;
        writeln!(out, "    {{DEFAULT_SCHEDULE}}\n    {{DEFAULT_MUSIC_PLAYLIST}}")?;
        for (position, side) in world.sides.iter().enumerate() {
            let number = position + 1;
            let team = side.team.unwrap_or(position) + 1;
            let team_name = if side.team.is_some() { format!("Team {team}") } else { side.name.clone() };
            writeln!(out, "    [side]\n        side={number}\n        controller=human\n        canrecruit=yes")?;
            writeln!(out, "        fog=yes\n        team_name=team_{team}")?;
            writeln!(out, "        user_team_name={}", wml::value(&team_name))?;
            self.write_holdings(out, Some(position))?;
            writeln!(out, "    [/side]")?;
        }
        let troops = &world.rules().games.wesnoth_troops;
        if world.units.iter().any(|unit| unit.side.is_none() && troops[unit.kind].is_some()) {
            writeln!(out, "    [side]\n        side={}\n        controller=ai", world.sides.len() + 1)?;
            writeln!(
                out,
                "        allow_player=no\n        no_leader=yes\n        hidden=yes\n        team_name=wilds"
            )?;
            self.write_holdings(out, None)?;
            writeln!(out, "    [/side]")?;
        }
        self.write_labels(out)?;
        writeln!(out, "[/multiplayer]")
    }

    /// The villages and the troops of one side, or the troops of none.
    fn write_holdings(&self, out: &mut impl Write, side: Option<usize>) -> io::Result<()> {
        let is_held = |owner: Option<SideId>| owner.map(SideId::index) == side;
        for unit in self.ground.places.iter().filter(|unit| unit.side.is_some() && is_held(unit.side)) {
            if self.ground.codes[unit.at].is_village() {
                let Hex { x, y } = self.mapping.place_of(unit.at);
                writeln!(out, "        [village]\n            x,y={x},{y}\n        [/village]")?;
            }
        }
        for unit in self.world.units.iter().filter(|unit| is_held(unit.side)) {
            let Some(kind) = &self.world.rules().games.wesnoth_troops[unit.kind] else { continue };
            let Hex { x, y } = self.mapping.place_of(unit.at);
            writeln!(out, "        [unit]\n            type={}\n            x,y={x},{y}", wml::value(kind))?;
            if let Some(name) = &unit.name {
                writeln!(out, "            name={}", wml::value(name))?;
            }
            if side.is_none() {
                writeln!(out, "            ai_special=guardian")?;
            }
            writeln!(out, "        [/unit]")?;
        }
        Ok(())
    }

    /// A hex has one label, and that of a place wins.
    fn write_labels(&self, out: &mut impl Write) -> io::Result<()> {
        let features = self.world.features.iter().map(|feature| (feature.at, &feature.name));
        let places = self.ground.places.iter().filter_map(|unit| Some((unit.at, unit.name.as_ref()?)));
        for (cell, name) in features.chain(places).collect::<IndexMap<_, _>>() {
            let Hex { x, y } = self.mapping.place_of(cell);
            writeln!(out, "    [label]\n        x,y={x},{y}\n        text={}\n    [/label]", wml::label(name))?;
        }
        Ok(())
    }
}
