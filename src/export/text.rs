//! The map in characters, two to a cell.

use std::io::{self, BufWriter, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::preset::rules::{PerTerrain, PerUnitType};
use crate::preset::schema::Mark;
use crate::seal::Sealer;
use crate::sorting::Sorting;
use crate::{Cell, Map, Terrain, UnitType, World};

const SPARE_SIGNS: &str = ".:,;\"^%&*#_-`!?$<>()[]{}\\0123456789";

/// The character of each terrain. They differ for as long as ASCII has enough.
pub(super) fn terrain_glyphs(world: &World) -> PerTerrain<char> {
    let terrains = &world.rules().terrains;
    let mut taken: FxHashSet<char> = terrains.values().filter_map(|terrain| terrain.symbol).collect();
    terrains.map(|terrain| {
        let mut choices = likely_signs(terrain).chars().chain(SPARE_SIGNS.chars());
        terrain.symbol.or_else(|| choices.find(|&sign| taken.insert(sign))).unwrap_or('?')
    })
}

fn likely_signs(terrain: &Terrain) -> &'static str {
    match terrain.mark {
        _ if terrain.liquid => "~-_",
        Some(Mark::Trees | Mark::Conifers | Mark::Palms | Mark::Mushrooms) => "&%$",
        Some(Mark::Peaks) => "^#",
        Some(Mark::Hills | Mark::Rocks) => "(<",
        Some(Mark::Marsh) => "\";",
        Some(Mark::Dunes) => ":,",
        Some(Mark::Glacier | Mark::Crystals) => "*#",
        _ => "",
    }
}

/// A letter for each type of unit that the world has: one of its own name's if that is free, and a capital for a place.
fn unit_glyphs(world: &World, terrains: &PerTerrain<char>) -> PerUnitType<Option<char>> {
    let mut taken: FxHashSet<char> = terrains.values().copied().collect();
    let present: FxHashSet<_> = world.units.iter().map(|unit| unit.kind).collect();
    let glyph = |(id, kind): (_, &UnitType)| {
        let letters = kind.symbol.chars().chain(kind.name.chars()).filter(char::is_ascii_alphabetic).chain('a'..='z');
        let mut cased = letters
            .map(|letter| if kind.icon.is_place() { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() });
        present.contains(&id).then(|| cased.find(|&letter| taken.insert(letter)).unwrap_or('@'))
    };
    world.rules().unit_types.iter().map(glyph).collect()
}

impl World {
    /// Writes the map in characters, with a legend and the places that have names.
    pub fn write_text(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(Sealer::new(out));
        let terrains = terrain_glyphs(self);
        let units = unit_glyphs(self, &terrains);
        let seed = self.shown_seed().map(|seed| format!(", seed {}", one_line(seed.as_str()))).unwrap_or_default();
        writeln!(out, "{}{seed}: {:#}\n", self.preset.title(), self.map())?;
        self.write_text_map(&mut out, &terrains, &units)?;
        self.write_text_legend(&mut out, &terrains, &units)?;
        self.write_text_places(&mut out)?;
        out.into_inner()?.seal(|_| b"\n".to_vec())
    }

    fn write_text_map(
        &self,
        out: &mut impl Write,
        terrains: &PerTerrain<char>,
        units: &PerUnitType<Option<char>>,
    ) -> io::Result<()> {
        let map = self.map();
        let roads = self.overland_routes();
        // In reverse, so that the first unit on a cell is the one that shows.
        let standing: FxHashMap<Cell, char> = self
            .units
            .iter()
            .rev()
            .filter(|unit| unit.inside.is_none())
            .filter_map(|unit| Some((unit.at, units[unit.kind]?)))
            .collect();
        let margin = map.rows().to_string().len();
        let ruler: String = (0..map.columns()).step_by(5).map(|col| format!("{col:<10}")).collect();
        writeln!(out, "{:margin$} {}", "", ruler.trim_end())?;
        let signs = |cell: Option<Cell>| match cell.filter(|&cell| self.is_explored(cell)) {
            Some(cell) => [
                standing.get(&cell).copied().unwrap_or(terrains[self.terrain[cell]]),
                line_sign(!roads[cell].is_empty(), !self.river_sides[cell].is_empty()),
            ],
            None => [' '; 2],
        };
        for row in 0..map.rows() {
            for (position, line) in lines_of_row(map, row, signs).iter().enumerate() {
                let number = if position == 0 { row.to_string() } else { String::new() };
                writeln!(out, "{}", format!("{number:>margin$} {line}").trim_end())?;
            }
        }
        writeln!(out)
    }

    fn write_text_legend(
        &self,
        out: &mut impl Write,
        terrains: &PerTerrain<char>,
        units: &PerUnitType<Option<char>>,
    ) -> io::Result<()> {
        for (id, terrain) in self.rules().terrains.iter() {
            if self.handout.is_none() || self.terrain.values().contains(&id) {
                writeln!(out, "{}  {}", terrains[id], terrain.name)?;
            }
        }
        for (id, kind) in self.rules().unit_types.iter() {
            if let Some(glyph) = units[id] {
                writeln!(out, "{glyph}  {}", kind.name)?;
            }
        }
        let overland = self.routes().filter(|(route, _)| !route.is_afloat());
        let kinds: Vec<_> = overland.map(|(route, _)| one_line(&route.name)).collect();
        writeln!(out, "After a cell, = is a {}, ' is a river, and + is both.\n", kinds.join(" or "))
    }

    fn write_text_places(&self, out: &mut impl Write) -> io::Result<()> {
        let map = self.map();
        let units =
            self.units.iter().filter_map(|unit| Some((unit.at, unit.name.as_ref()?, &self.unit_type(unit).name)));
        let features = self.features.iter().map(|feature| (feature.at, &feature.name, &feature.kind));
        let mut places: Vec<_> = units.chain(features).collect();
        places.order_by_key(|&(at, ..)| map.column_order(at));
        for (at, name, kind) in places {
            writeln!(out, "{:8} {} ({})", map.label(at), one_line(name), one_line(kind))?;
        }
        writeln!(out)
    }
}

/// What follows a cell's own character.
fn line_sign(has_road: bool, has_river: bool) -> char {
    match (has_road, has_river) {
        (false, false) => ' ',
        (true, false) => '=',
        (false, true) => '\'',
        (true, true) => '+',
    }
}

/// Odd rows are indented by half a cell. With flat tops, odd columns get a line of their own instead.
fn lines_of_row(map: Map, row: i32, signs: impl Fn(Option<Cell>) -> [char; 2]) -> Vec<String> {
    if !map.is_flat_topped() {
        let indent = " ".repeat(row as usize % 2);
        return vec![indent + &String::from_iter(map.drawn_row(row).flat_map(signs))];
    }
    let line = |parity| {
        let cells = map.drawn_row(row).enumerate().map(|(col, cell)| cell.filter(|_| col % 2 == parity));
        cells.flat_map(&signs).collect()
    };
    vec![line(0), line(1)]
}

/// An edited scenario can hold any text at all.
pub(super) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// `text` on one line and in double quotes, with a backslash before each quote and backslash in it.
#[cfg(feature = "render")]
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(text).replace('\\', "\\\\").replace('"', "\\\""))
}
