//! What the names in formulas and in the rows of tables mean.

use indexmap::IndexMap;

use super::{Catalogs, Grammar, Place, Target};
use crate::preset::UnitTypeId;
use crate::preset::rules::{Id, NamerId};
use crate::preset::schema::StockSettings;
use crate::spelling::{fold, position, suggest};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Name {
    /// Of the thing being rolled, by position.
    Attribute(usize),
    Fact(Fact),
    /// The unit's supply of a material.
    Supply(usize),
    Nearest(UnitTypeId, Sighting),
    /// Where the thing is that this one is about.
    About(Sighting),
    /// An attribute of that thing, by position.
    OfSubject(usize),
    /// A roll on a table of text.
    Table(usize),
    Namer(NamerId),
    /// A lookup, and one of its columns.
    Column(usize, usize),
}

/// What is known of the place where a thing is rolled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fact {
    Danger,
    Distance,
    Terrain,
    Count,
    Col,
    Row,
    Altitude,
    Wetness,
    Elevation,
    Temperature,
    Road,
    River,
    Units,
    UnitType,
    UnitName,
    UnitOwned,
}

const FACTS: [(&str, Fact); 16] = [
    ("danger", Fact::Danger),
    ("distance", Fact::Distance),
    ("terrain", Fact::Terrain),
    ("count", Fact::Count),
    ("cell.col", Fact::Col),
    ("cell.row", Fact::Row),
    ("cell.altitude", Fact::Altitude),
    ("cell.wetness", Fact::Wetness),
    ("cell.elevation", Fact::Elevation),
    ("cell.temperature", Fact::Temperature),
    ("cell.road", Fact::Road),
    ("cell.river", Fact::River),
    ("cell.units", Fact::Units),
    ("unit.type", Fact::UnitType),
    ("unit.name", Fact::UnitName),
    ("unit.owned", Fact::UnitOwned),
];

impl Fact {
    pub(super) fn precedes_danger(self) -> bool {
        !matches!(self, Self::Danger | Self::Count | Self::UnitType | Self::UnitName | Self::UnitOwned)
    }
}

/// What can be told of the nearest unit of a type, or of what a thing is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sighting {
    Name,
    Hex,
    Distance,
    Direction,
}

const SIGHTINGS: [(&str, Sighting); 4] = [
    ("name", Sighting::Name),
    ("hex", Sighting::Hex),
    ("distance", Sighting::Distance),
    ("direction", Sighting::Direction),
];

/// What `name` means in a thing that is about one with these `attributes`, if it starts with `about.`.
pub(super) fn meaning_about(attributes: &[String], name: &str) -> Option<Result<Name, String>> {
    let folded = fold(name);
    let word = folded.strip_prefix("about.")?;
    // `about.name` is left for the attribute.
    let sightings = SIGHTINGS.map(|(known, what)| (if what == Sighting::Name { "place" } else { known }, what));
    if let Some(&(_, what)) = sightings.iter().find(|(known, _)| *known == word) {
        return Some(Ok(Name::About(what)));
    }
    if let Some(attribute) = position(attributes, word) {
        return Some(Ok(Name::OfSubject(attribute)));
    }
    let choices = sightings.iter().map(|(known, _)| *known).chain(attributes.iter().map(String::as_str));
    Some(Err(format!("what it is about has no `{word}`\n{}", suggest(word, choices))))
}

/// Each meaning with its spelling, by its folded name.
type Known<T> = IndexMap<String, (String, T)>;

/// The first words of the built-in names. A lookup cannot be called one of them.
const RESERVED: [&str; 5] = ["cell", "unit", "table", "namer", "nearest"];

/// All that a formula can name, apart from the attributes of a thing.
fn formula_names(stock: &StockSettings, catalogs: &Catalogs<'_>, grammar: &Grammar, place: &Place<'_>) -> Known<Name> {
    let mut names: Vec<_> = FACTS.map(|(name, fact)| (name.to_owned(), Name::Fact(fact))).into();
    for (id, (name, lookup)) in stock.lookups.iter().enumerate() {
        let folded = fold(name);
        let first_word = folded.split('.').next().unwrap_or_default();
        if RESERVED.contains(&first_word) {
            let message = format!("the name `{name}` is already in use");
            place.at("lookups").at(name).report_key(message, "call this lookup something else");
        }
        for (at, column) in lookup.columns.iter().enumerate() {
            names.push((format!("{name}.{}", column.0), Name::Column(id, at)));
        }
    }
    for (id, (name, table)) in stock.tables.iter().enumerate() {
        if table.text {
            names.push((format!("table.{name}"), Name::Table(id)));
        }
    }
    for (id, (material, _)) in catalogs.materials.items().enumerate() {
        names.push((format!("unit.supply.{}", material.name.0), Name::Supply(id)));
    }
    for (id, (unit, _)) in catalogs.units.items().enumerate() {
        for (word, what) in SIGHTINGS {
            names.push((format!("nearest.{}.{word}", unit.name.0), Name::Nearest(Id::from_index(id), what)));
        }
    }
    for (name, namer) in grammar.namers() {
        names.push((format!("namer.{name}"), Name::Namer(namer)));
    }
    names.into_iter().map(|(name, meaning)| (fold(&name), (name, meaning))).collect()
}

/// All that a row can give: the things, and the tables that are not text.
fn row_targets(stock: &StockSettings, place: &Place<'_>) -> Known<Target> {
    let mut targets = Known::new();
    for (id, (name, table)) in stock.tables.iter().enumerate() {
        if !table.text {
            targets.insert(fold(name), (name.clone(), Target::Table(id)));
        }
    }
    for (id, name) in stock.things.keys().enumerate() {
        if targets.insert(fold(name), (name.clone(), Target::Thing(id))).is_some() {
            let message = format!("`{name}` is both a table and a thing");
            place.at("things").at(name).report_key(message, "rename one of them");
        }
    }
    targets
}

pub(super) struct Vocabulary<'p> {
    names: Known<Name>,
    pub targets: Known<Target>,
    place: Place<'p>,
}

impl<'p> Vocabulary<'p> {
    pub fn new(stock: &StockSettings, catalogs: &Catalogs<'_>, grammar: &Grammar, place: &Place<'p>) -> Self {
        Self {
            names: formula_names(stock, catalogs, grammar, place),
            targets: row_targets(stock, place),
            place: place.clone(),
        }
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.names.contains_key(&fold(name))
    }

    pub fn meaning(&self, name: &str, is_called: bool) -> Result<Name, String> {
        self.meaning_among(&[], name, is_called)
    }

    /// Like [`meaning`](Self::meaning), in a thing that has these `attributes`.
    pub fn meaning_among(&self, attributes: &[String], name: &str, is_called: bool) -> Result<Name, String> {
        let folded = fold(name);
        let attribute = position(attributes, name).map(Name::Attribute);
        match attribute.or_else(|| self.names.get(&folded).map(|&(_, meaning)| meaning)) {
            Some(meaning) if matches!(meaning, Name::Column(..)) == is_called => Ok(meaning),
            Some(_) if is_called => Err(format!("`{name}` is not a column of a lookup, so it takes no key")),
            Some(_) => Err(format!("`{name}` needs a key, as in `{name}(danger)`")),
            None if folded.starts_with("about.") => Err(format!(
                "`{name}` is known only in a thing that is about another\ngive it a key such as about = \"den\""
            )),
            None => {
                let all = attributes.iter().chain(self.names.values().map(|(spelling, _)| spelling));
                // In a formula, `-` would be a minus.
                Err(format!("`{name}` is unknown\n{}", self.hint(name, all.map(|name| name.replace(['-', ' '], "_")))))
            }
        }
    }

    pub fn hint(&self, name: &str, choices: impl Iterator<Item = String>) -> String {
        if self.place.is_at_report_limit() {
            String::new()
        } else {
            suggest(name, choices.collect::<Vec<_>>().iter().map(String::as_str))
        }
    }
}
