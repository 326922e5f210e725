//! Scripts to paste into NetRPG, one for each encounter.
//!
//! Every line of a script starts with a command of ours or with the frame of a map, so no text can become a command.

mod field;

use std::io::{self, BufWriter, Write};

use field::Battlefield;
use rustc_hash::{FxHashMap, FxHashSet};

use super::text::{one_line, terrain_glyphs};
use crate::formula::{Evaluated, Value, finite, plus};
use crate::preset::rules::PerTerrain;
use crate::preset::rules::stock::StockRules;
use crate::seal::Sealer;
use crate::sorting::Sorting;
use crate::world::layers::DANGER;
use crate::{Cell, Error, TerrainId, Thing, World};

/// NetRPG's limit on the players and monsters in one fight.
const COMBATANTS: usize = 100;
/// Positions among the fields of `/ADD`.
const DAMAGE: usize = 2;
const HIT_POINTS: usize = 3;
const NAME_LENGTH: usize = 20;
const PHRASE_LENGTH: usize = 100;

/// Says whether the worlds of `preset` can have scripts.
#[cfg(feature = "render")]
pub(super) fn check_preset(preset: &crate::Preset) -> crate::Result<()> {
    if preset.rules().stock.is_some() { Ok(()) } else { Err(not_stocked()) }
}

fn not_stocked() -> Error {
    Error::Invalid("NetRPG scripts need a stocked world, and this preset has no [stock]; `hexcrawl` has one".into())
}

impl World {
    /// Writes a NetRPG script for each unit, cell or room that holds combatants that are not public,
    /// and for each wandering encounter.
    ///
    /// # Errors
    ///
    /// With an [`Error`] inside, if the preset has no `[stock]`, or a formula of its `[stock.netrpg]` fails.
    pub fn write_netrpg(&self, out: impl Write) -> io::Result<()> {
        let (Some(rules), Some(settings), Some(stocking)) =
            (&self.rules().stock, &self.preset.settings().stock, &self.stocking)
        else {
            return Err(io::Error::other(not_stocked()));
        };
        let wave_size = COMBATANTS - settings.netrpg.party.unsigned() as usize;
        let mut scripts = ScriptWriter {
            out: BufWriter::new(Sealer::new(out)),
            world: self,
            rules,
            wave_size,
            glyphs: terrain_glyphs(self),
        };
        writeln!(
            scripts.out,
            "== NetRPG scripts for {}. Paste the lines under a heading.",
            one_line(self.preset.title())
        )?;
        let mut units: Vec<_> = self.units.iter().zip(&stocking.contents).collect();
        units.order_by_key(|(unit, _)| self.map().column_order(unit.at));
        for (unit, things) in units {
            let name = unit.name.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
            scripts.encounter(
                &format!("Hex {}: {name}{}", self.map().label(unit.at), self.unit_type(unit).name),
                unit.at,
                things,
            )?;
        }
        let mut cells: Vec<_> = self.stocked_cells().collect();
        cells.order_by_key(|&(cell, _)| self.map().column_order(cell));
        for (cell, things) in cells {
            scripts.encounter(&format!("Hex {}", self.map().label(cell)), cell, things)?;
        }
        let grounds = wandering_grounds(self);
        for table in &stocking.wandering {
            let Some(&cell) = grounds.get(&(table.terrain, table.danger)) else { continue };
            for (things, roll) in table.encounters.iter().zip(1..) {
                let title = format!("Wandering: {}, danger {}, roll {roll}", self.terrain_at(cell).name, table.danger);
                scripts.encounter(&title, cell, things)?;
            }
        }
        write!(scripts.out, "\n== ")?;
        scripts.out.into_inner()?.seal(|_| b"\n".to_vec())
    }
}

/// The cell on which a wandering encounter is set, by terrain and danger: the first with the fewest roads and rivers.
fn wandering_grounds(world: &World) -> FxHashMap<(TerrainId, u8), Cell> {
    let clutter = |cell: Cell| world.overland_at(cell).len() + world.river_sides[cell].len();
    let mut grounds = FxHashMap::default();
    for cell in world.map().interior() {
        let danger = world.value_at(DANGER, cell).unwrap_or(0) as u8;
        let ground = grounds.entry((world.terrain[cell], danger)).or_insert(cell);
        if clutter(cell) < clutter(*ground) {
            *ground = cell;
        }
    }
    grounds
}

struct ScriptWriter<'w, W> {
    out: W,
    world: &'w World,
    rules: &'w StockRules,
    /// The most monsters in one script.
    wave_size: usize,
    glyphs: PerTerrain<char>,
}

impl<W: Write> ScriptWriter<'_, W> {
    /// Writes one script, or one for each wave if there are too many combatants for a fight.
    /// What lies within something, as in a tomb, is an encounter of its own.
    fn encounter(&mut self, title: &str, cell: Cell, things: &[Thing]) -> io::Result<()> {
        let stats = self.rules.netrpg[HIT_POINTS].names();
        let fights = |thing: &&Thing| !thing.public && stats.iter().all(|stat| thing.stat(stat).is_some());
        let fighters: Vec<&Thing> = things.iter().filter(fights).collect();
        let waves = fighters.len().div_ceil(self.wave_size);
        let mut handles = Handles::default();
        for (wave, number) in fighters.chunks(self.wave_size).zip(1..) {
            let part = if waves > 1 { format!(", wave {number} of {waves}") } else { String::new() };
            writeln!(self.out, "\n== {}{part}\n/CLEAR\n/ICON CLEAR", one_line(title))?;
            let names: Vec<String> = wave.iter().map(|thing| handles.give(thing)).collect();
            for (thing, name) in wave.iter().zip(&names) {
                let failure =
                    |why| io::Error::other(Error::Invalid(format!("in `stock.netrpg`, for the {}: {why}", thing.kind)));
                writeln!(self.out, "/ADD {name} {} {}", self.figures(thing).map_err(failure)?, phrase(thing))?;
            }
            let field = Battlefield::around(self.world, cell, &self.glyphs);
            writeln!(self.out, "/MAP BEGIN\n{field}/MAP END")?;
            let mut icons = Icons::default();
            for ((thing, name), (x, y)) in wave.iter().zip(&names).zip(field.stations()) {
                writeln!(self.out, "/ICON ADD {name} {} {x},{y}", icons.of(&thing.kind))?;
            }
            writeln!(self.out, "/MAP PUSH")?;
        }
        let mut number = 0;
        for holder in things {
            let mut label = holder.kind.clone();
            // A room is called as in the gazetteer.
            if self.rules.thing_named(&holder.kind).is_some_and(|kind| kind.is_numbered) {
                number += 1;
                label = format!("{number}. {}", holder.title());
            }
            self.encounter(&format!("{title}: {label}"), cell, &holder.holds)?;
        }
        Ok(())
    }

    /// Initiative, THAC0, damage, hit points and armor class.
    fn figures(&self, thing: &Thing) -> Evaluated<String> {
        let mut stat =
            |name: &String| thing.stat(name).cloned().ok_or_else(|| format!("its stat block has no `{name}`"));
        let mut figures = Vec::new();
        for (position, formula) in self.rules.netrpg.iter().enumerate() {
            let mut value = formula.evaluate(&mut stat)?;
            if position == DAMAGE {
                value = plus(&value, 0.0)?;
            }
            figures.push(match value {
                Value::Text(dice) if position == DAMAGE => dice.to_string(),
                value => (finite(value.number()?)?.round() as i64).to_string(),
            });
        }
        Ok(figures.join(" "))
    }
}

/// Players see it, so it is never the note.
fn phrase(thing: &Thing) -> String {
    let phrase: String = one_line(thing.title()).trim().chars().take(PHRASE_LENGTH).collect();
    if phrase.is_empty() { "monster".into() } else { phrase }
}

/// One-word names that differ even to NetRPG, which ignores case.
#[derive(Default)]
struct Handles(FxHashSet<String>);

impl Handles {
    fn give(&mut self, thing: &Thing) -> String {
        let word: String =
            thing.kind.to_lowercase().chars().filter(|c| c.is_alphanumeric()).take(NAME_LENGTH).collect();
        let word = if word.is_empty() { "monster" } else { &word };
        (1..)
            .map(|number: u32| format!("{word}{number}"))
            .find(|name| self.0.insert(name.clone()))
            .expect("numbers never run out")
    }
}

/// The kinds that have been given a letter, with it.
#[derive(Default)]
struct Icons<'t>(Vec<(&'t str, char)>);

impl<'t> Icons<'t> {
    fn of(&mut self, kind: &'t str) -> char {
        if let Some(&(_, letter)) = self.0.iter().find(|(known, _)| *known == kind) {
            return letter;
        }
        let mut letters =
            kind.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase()).chain('A'..='Z');
        let letter = letters.find(|letter| self.0.iter().all(|(_, taken)| taken != letter)).unwrap_or('M');
        self.0.push((kind, letter));
        letter
    }
}
