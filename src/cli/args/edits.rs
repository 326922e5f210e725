//! The options that each make one edit.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use hexsynth::{Cell, Edit, Error, Preset, Sorting, World};

use crate::failure::{Failure, Outcome};

struct EditOption {
    name: &'static str,
    /// How its value is written.
    form: &'static str,
    help: &'static str,
    /// Reads a value, given the sides' names so far.
    read: fn(&str, &mut [String]) -> Parsed,
}

/// `None` if the value does not have the option's form. An error says what else is wrong with it.
type Parsed = Option<Result<Edit, String>>;

const OPTIONS: [EditOption; 6] = [
    EditOption {
        name: "paint",
        form: "TERRAIN=COL,ROW[,RADIUS]",
        help: "Paints a terrain or an overlay on a cell, and all within the radius, such as mountains=30,12,1",
        read: paint,
    },
    EditOption {
        name: "clear",
        form: "OVERLAY=COL,ROW[,RADIUS]",
        help: "Takes away an overlay, or any of a layer, such as forest=30,12,1",
        read: clear,
    },
    EditOption {
        name: "place",
        form: "TYPE=COL,ROW[,side=SIDE][,NAME]",
        help: "Places a unit, such as town=32,14 or castle=32,14,side=0,Aulford",
        read: place,
    },
    EditOption { name: "erase", form: "COL,ROW", help: "Erases the units on a cell", read: erase },
    EditOption {
        name: "start",
        form: "SIDE=COL,ROW",
        help: "Moves a side, with its units and its country. SIDE is its name, or its number from 0",
        read: start,
    },
    EditOption { name: "rename", form: "OLD=NEW", help: "Renames a side, a unit or a feature", read: rename },
];

/// The edits in the order in which they were typed, which clap's derive would lose.
pub struct EditArgs(Vec<(&'static EditOption, String)>);

impl Args for EditArgs {
    fn augment_args(command: Command) -> Command {
        command.args(OPTIONS.map(|EditOption { name, form, help, .. }| {
            let option = Arg::new(name).long(name).value_name(form).help(help).action(ArgAction::Append);
            option.help_heading("Edits, which may be repeated and apply in order")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for EditArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut typed = Vec::new();
        for option in &OPTIONS {
            let values = matches.get_many::<String>(option.name).into_iter().flatten();
            let positions = matches.indices_of(option.name).into_iter().flatten();
            typed.extend(positions.zip(values).map(|(position, value)| (position, option, value.clone())));
        }
        typed.order_by_key(|&(position, ..)| position);
        Ok(Self(typed.into_iter().map(|(_, option, value)| (option, value)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl EditArgs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `world` is for the names of its sides.
    pub fn read(&self, world: &World) -> Outcome<Vec<Edit>> {
        let mut sides: Vec<String> = world.sides().iter().map(|side| side.name.clone()).collect();
        let mut edits = Vec::new();
        for (EditOption { name, form, read, .. }, value) in &self.0 {
            let edit = read(value, &mut sides).unwrap_or_else(|| Err(format!("write it as {form}")));
            edits.push(edit.map_err(|why| Failure::Usage(format!("--{name} {value}: {why}")))?);
        }
        if world.preset().with_edits(&edits).is_err() {
            self.blame_an_option(&edits, world.preset())?;
        }
        Ok(edits)
    }

    /// The preset would show the mistake in TOML that nobody typed.
    fn blame_an_option(&self, edits: &[Edit], preset: &Preset) -> Outcome {
        for ((EditOption { name, .. }, value), edit) in self.0.iter().zip(edits) {
            if let Err(Error::Preset(diagnostics)) = preset.with_edits(std::slice::from_ref(edit))
                && let Some(mistake) = diagnostics.mistakes().next()
            {
                let help = mistake.help.map(|help| format!("; {help}")).unwrap_or_default();
                return Err(Failure::Usage(format!("--{name} {value}: {}{help}", mistake.message)));
            }
        }
        Ok(())
    }
}

fn paint(value: &str, _: &mut [String]) -> Parsed {
    let (terrain, cell, radius) = name_and_disc(value)?;
    Some(Ok(Edit::paint(terrain, [cell], radius)))
}

fn clear(value: &str, _: &mut [String]) -> Parsed {
    let (overlay, cell, radius) = name_and_disc(value)?;
    Some(Ok(Edit::clear(overlay, [cell], radius)))
}

/// Reads `NAME=COL,ROW[,RADIUS]`.
fn name_and_disc(value: &str) -> Option<(&str, Cell, u32)> {
    let (name, rest) = value.split_once('=')?;
    let (cell, rest) = leading_cell(rest)?;
    let radius = if rest.is_empty() { 0 } else { rest.trim_start_matches("radius=").parse().ok()? };
    Some((name, cell, radius))
}

fn place(value: &str, sides: &mut [String]) -> Parsed {
    let (unit_type, rest) = value.split_once('=')?;
    let (cell, rest) = leading_cell(rest)?;
    let (owners, name): (Vec<&str>, Vec<&str>) = rest.split(',').partition(|part| part.trim().starts_with("side="));
    if let Some(part) = mistyped_option(&name, sides) {
        return Some(Err(format!(
            "`{part}` does not look like a name; give an owner as side=SIDE, or write name= before such a name"
        )));
    }
    let name = name.join(",");
    let name = name.trim().trim_start_matches("name=");
    let mut edit = Edit::place(unit_type, cell);
    if !name.is_empty() {
        edit = edit.named(name);
    }
    match owners.as_slice() {
        [] => Some(Ok(edit)),
        [owner] => Some(side_number(owner.trim().trim_start_matches("side="), sides).map(|side| edit.owned_by(side))),
        _ => None,
    }
}

/// The part of a name that was more likely meant as something else: a key, a number, or a side before the name.
fn mistyped_option<'t>(parts: &[&'t str], sides: &[String]) -> Option<&'t str> {
    let first = parts.first()?.trim();
    if first.starts_with("name=") {
        return None;
    }
    let is_a_side = |part: &str| parts.len() > 1 && side_number(part, sides).is_ok();
    let mut parts = parts.iter().map(|part| part.trim());
    parts.find(|part| part.contains('=') || part.parse::<i64>().is_ok() || is_a_side(part))
}

fn erase(value: &str, _: &mut [String]) -> Parsed {
    let (cell, rest) = leading_cell(value)?;
    if !rest.is_empty() {
        return None;
    }
    Some(Ok(Edit::erase([cell])))
}

fn start(value: &str, sides: &mut [String]) -> Parsed {
    let (side, rest) = value.rsplit_once('=')?;
    let (cell, rest) = leading_cell(rest)?;
    if !rest.is_empty() {
        return None;
    }
    Some(side_number(side, sides).map(|side| Edit::start(side, cell)))
}

fn rename(value: &str, sides: &mut [String]) -> Parsed {
    let (from, to) = value.split_once('=')?;
    if let Some(side) = sides.iter_mut().find(|side| side.to_lowercase() == from.trim().to_lowercase()) {
        to.trim().clone_into(side);
    }
    Some(Ok(Edit::rename(from, to)))
}

/// The cell at the start of `text`, as `10,5` or as messages print it, `[10, 5]`; and what follows.
fn leading_cell(text: &str) -> Option<(Cell, &str)> {
    let mut parts = text.splitn(3, ',');
    let col = parts.next()?.trim().trim_start_matches(['[', '(']).parse().ok()?;
    let row = parts.next()?.trim().trim_end_matches([']', ')']).parse().ok()?;
    Some((Cell::new(col, row), parts.next().unwrap_or_default().trim()))
}

fn side_number(side: &str, sides: &[String]) -> Result<usize, String> {
    let side = side.trim();
    if let Some(number) = sides.iter().position(|known| known.to_lowercase() == side.to_lowercase()) {
        return Ok(number);
    }
    if let Ok(number) = side.parse::<usize>()
        && number < sides.len()
    {
        return Ok(number);
    }
    if sides.is_empty() {
        return Err(format!("there is no side `{side}`; this world has none"));
    }
    let known: Vec<String> = sides.iter().enumerate().map(|(number, name)| format!("{number} ({name})")).collect();
    Err(format!("there is no side `{side}`; the sides are {}", known.join(", ")))
}
