//! Restates a game's setup as settings. Where a game is silent, the defaults are Xconq's.

mod adjacency;
mod carriers;
mod countries;
mod fields;
mod looks;
mod names;
mod routes;
mod terrain;
mod units;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::Import;
use super::gdl::{Game, Kind, Value};
use crate::limits::TEXT_LENGTH;
use crate::preset::schema::{ByName, Line, Percent, Settings, Whole};
use crate::preset::version::NEWEST;
use crate::preset::write::toml_of;
use crate::spelling::fold;
use crate::{Error, Preset, Result};

const USUAL_METHODS: [&str; 8] = [
    "make-fractal-percentile-terrain",
    "make-countries",
    "make-independent-units",
    "make-roads",
    "make-rivers",
    "make-weather",
    "make-initial-materials",
    "name-geographical-features",
];
const OTHER_METHODS: [&str; 5] =
    ["make-maze-terrain", "make-random-terrain", "name-units-randomly", "make-random-date", "init-supplies"];

const MOST_NOTES_OF_A_KIND: usize = 10;

struct Converter<'g> {
    game: &'g Game,
    methods: Vec<String>,
    /// The name in the preset of each type, by [`Kind`].
    names: [Vec<String>; 3],
    /// The terrain types that can fill a cell.
    cells: Vec<usize>,
    settings: Settings,
    notes: IndexSet<String>,
}

pub(super) fn convert(game: &Game) -> Result<Import> {
    let terrains = game.types(Kind::Terrain);
    let cells: Vec<usize> =
        (0..terrains.len()).filter(|&terrain| terrains[terrain].number("subtype", 0) == 0).collect();
    if cells.is_empty() {
        return Err(Error::Invalid(format!("`{}` declares no terrain, so it is not a whole game", game.module)));
    }
    let methods = match game.globals.get("synthesis-methods") {
        Some(listed) => listed.atoms().iter().filter_map(Value::as_word).map(str::to_owned).collect(),
        None => USUAL_METHODS.map(str::to_owned).into(),
    };
    let names = [Kind::Unit, Kind::Terrain, Kind::Material].map(|kind| type_names(game, kind));
    let settings = Settings { version: Whole(NEWEST as i32), ..Settings::default() };
    let mut converter = Converter { game, methods, names, cells, settings, notes: IndexSet::new() };
    converter.heading();
    converter.terrain();
    converter.units();
    converter.routes();
    converter.countries();
    converter.names();
    converter.empty_hidden_ranges()?;
    converter.carriers()?;
    let preset = converter.workable_preset()?;
    Ok(Import { preset, notes: converter.notes.into_iter().collect() })
}

/// Each type's `name`, or else its symbol, kept apart from the others.
fn type_names(game: &Game, kind: Kind) -> Vec<String> {
    let mut taken: FxHashSet<String> = ["".into(), "*".into()].into_iter().collect();
    let mut names = Vec::new();
    for object in game.types(kind) {
        let symbol = line(&object.symbol).0;
        let mut name = object.word("name").map_or_else(|| symbol.clone(), |name| line(name).0);
        if taken.contains(&fold(&name)) {
            name.clone_from(&symbol);
        }
        let mut number = 1;
        while !taken.insert(fold(&name)) {
            number += 1;
            name = format!("{symbol} {number}");
        }
        names.push(name);
    }
    names
}

impl Converter<'_> {
    fn heading(&mut self) {
        let about = &self.game.about;
        self.settings.title = line(about.word("title").unwrap_or(&self.game.module));
        self.settings.description = line(about.word("blurb").unwrap_or_default());
        for method in &self.methods {
            if !USUAL_METHODS.contains(&method.as_str()) && !OTHER_METHODS.contains(&method.as_str()) {
                self.notes.insert(format!("the method `{method}`"));
            }
        }
        self.notes.extend(self.game.ready_made.iter().map(|thing| format!("its ready-made {thing}")));
        for form in self.game.unknown_forms.iter().take(MOST_NOTES_OF_A_KIND) {
            self.notes.insert(format!("the unknown form `{form}`"));
        }
        self.notes.extend(self.game.odd_conditions.iter().take(MOST_NOTES_OF_A_KIND).cloned());
    }

    fn runs(&self, method: &str) -> bool {
        self.methods.iter().any(|listed| listed == method)
    }

    fn global(&self, name: &str, default: i32) -> i32 {
        self.game.globals.number(name, default)
    }

    fn name(&self, kind: Kind, index: usize) -> Line {
        Line(self.names[kind as usize][index].clone())
    }

    /// A table of the types of `kind`, with a common value under `*` where that is shorter.
    fn table<V: Copy + Default + PartialEq>(&self, kind: Kind, value: impl Fn(usize) -> V) -> ByName<V> {
        let indices =
            if kind == Kind::Terrain { self.cells.clone() } else { (0..self.game.types(kind).len()).collect() };
        let values: Vec<V> = indices.iter().map(|&index| value(index)).collect();
        let usual = usual_value(&values);
        let mut table = ByName::default();
        for (index, value) in indices.into_iter().zip(values) {
            if value != usual {
                table.insert(self.name(kind, index).0, value);
            }
        }
        if usual != V::default() {
            table.insert("*".to_owned(), usual);
        }
        table
    }

    /// Games often leave a terrain that is never to appear with ranges that earlier ones cover.
    fn empty_hidden_ranges(&mut self) -> Result<()> {
        let preset = Preset::from_toml(&toml_of(&Settings {
            version: self.settings.version,
            terrain: self.settings.terrain.clone(),
            world: self.settings.world.clone(),
            material: self.settings.material.clone(),
            ..Settings::default()
        }))?;
        let rules = preset.rules();
        for (terrain, id) in self.settings.terrain.iter_mut().zip(rules.terrains.ids()) {
            if terrain.altitude.is_some() && !rules.zones.gives(id) {
                terrain.altitude = Some(Default::default());
                terrain.wetness = None;
            }
        }
        Ok(())
    }

    fn preset(&self) -> Result<Preset> {
        Preset::from_toml(&toml_of(&self.settings))
    }
}

/// The value to put under `*`: the middle or the first one if that saves more than one entry, or else the default.
fn usual_value<V: Copy + Default + PartialEq>(values: &[V]) -> V {
    let Some(&first) = values.first() else { return V::default() };
    let middle = values[values.len() / 2];
    let count = |value: V| values.iter().filter(|&&other| other == value).count();
    let defaults = count(V::default());
    [middle, first].into_iter().find(|&value| count(value) > defaults + 2).unwrap_or_default()
}

/// `text` on one line with single spaces, and short enough for a number to be put after it.
fn line(text: &str) -> Line {
    const ROOM_FOR_A_NUMBER: usize = 8;
    let words: Vec<&str> =
        text.split(|c: char| c.is_control() || c.is_whitespace()).filter(|word| !word.is_empty()).collect();
    Line(words.join(" ").chars().take(TEXT_LENGTH - ROOM_FOR_A_NUMBER).collect())
}

fn whole<const MIN: i32, const MAX: i32>(number: i32) -> Whole<MIN, MAX> {
    Whole(number.clamp(MIN, MAX))
}

fn percent(number: i32) -> Percent {
    Percent::whole(number.clamp(0, 100) as u32)
}

/// From Xconq's hundredths of a percent.
fn fine_percent(number: i32) -> Percent {
    Percent::from_parts(Percent::whole(1).parts() / 100 * number.clamp(0, 10_000) as u32)
}
