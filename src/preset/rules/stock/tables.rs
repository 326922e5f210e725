//! Roll tables: how a row is chosen, and what it gives.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::draws::{Draw, Target, targets_of};
use super::ranges::Ranges;
use super::{Catalogs, Definition, Name, Place, REPLACING, Vocabulary, formula, placed, reported};
use crate::formula::{Formula, Template};
use crate::limits::DIE_SIDES;
use crate::preset::rules::{PerTerrain, PerUnitType};
use crate::preset::schema::{ByName, Line, TableSettings, Whole};

/// Weights are held in parts of this.
const WEIGHT_PARTS: f64 = 1e6;

/// A row of a table of things has only draws, and one of a table of text has only text.
#[derive(Debug, Default)]
pub(crate) struct Row {
    pub draws: Vec<Draw>,
    pub text: Option<Template<Name>>,
}

/// Rows that are kept from repeating.
#[derive(Debug)]
pub(crate) struct Deck {
    pub rows: Vec<Row>,
    /// For each row, the position of the first that reads the same.
    pub first_alike: Vec<usize>,
    /// Whether no row comes again until all have.
    pub runs_out: bool,
    /// No row comes again within this many cells.
    pub apart: Option<u32>,
    /// What is given when no row may come.
    pub otherwise: Option<Row>,
}

#[derive(Debug)]
pub(crate) enum Choice {
    /// Each row after the sum of the weights up to and including it.
    Weighted(Vec<(u64, Row)>),
    Dealt(Deck),
    /// Without a formula, one die spans the ranges.
    Ranged(Option<Formula<Name>>, Ranges<Row>),
    ByTerrain(PerTerrain<Option<Arc<Row>>>),
    ByUnit(PerUnitType<Option<Arc<Row>>>),
}

#[derive(Debug)]
pub(crate) struct Table {
    pub name: String,
    pub choice: Choice,
}

impl Table {
    #[inline(never)]
    pub(super) fn resolve(
        (name, table, place): Definition<'_, '_, TableSettings>,
        words: &Vocabulary<'_>,
        catalogs: &Catalogs<'_>,
    ) -> Self {
        let meaning = |name: &str, is_called| words.meaning(name, is_called);
        let row = |text: &str, place: &Place<'_>| {
            if table.text {
                Row { text: reported(Template::parse(text, &meaning), text, place), ..Row::default() }
            } else {
                Row { draws: words.draws(text, &meaning, place), ..Row::default() }
            }
        };
        let by_name = |lines: &ByName<Line>, key: &str| -> ByName<Arc<Row>> {
            placed(lines, &place, key).map(|(name, line, place)| (name.to_owned(), row(line, &place).into())).collect()
        };
        check_keys(name, table, &place);
        let repeated = table.rows.iter().zip(1..).map(|(line, position)| row(line, &place.at("rows").at(position)));
        let ranged = placed(&table.ranges, &place, "ranges").map(|(range, line, place)| (range, row(line, &place)));
        let choice = if let Some(ranges) = Ranges::new(ranged, &place.at("ranges")) {
            let roll = table.roll.as_ref().and_then(|roll| formula(roll, &meaning, &place.at("roll")));
            check_reach(&ranges, table, roll.as_ref(), &place);
            Choice::Ranged(roll, ranges)
        } else if !table.by_terrain.is_empty() {
            let rows = by_name(&table.by_terrain, "by_terrain");
            Choice::ByTerrain(catalogs.terrains.lookup(&rows, &place.at("by_terrain")).map(|row| row.cloned()))
        } else if !table.by_unit.is_empty() {
            let rows = by_name(&table.by_unit, "by_unit");
            Choice::ByUnit(catalogs.units.lookup(&rows, &place.at("by_unit")).map(|row| row.cloned()))
        } else if table.deck || table.apart.is_some() {
            Choice::Dealt(Deck {
                rows: repeated.collect(),
                first_alike: first_alike(&table.rows),
                runs_out: table.deck,
                apart: table.apart.map(Whole::unsigned),
                otherwise: table.otherwise.as_ref().map(|line| row(line, &place.at("otherwise"))),
            })
        } else {
            let weighted =
                placed(&table.weights, &place, "weights").map(|(text, weight, place)| (weight.0, row(text, &place)));
            let mut total = 0;
            let mut rows = Vec::new();
            for (weight, row) in repeated.map(|row| (1.0, row)).chain(weighted) {
                total += (weight * WEIGHT_PARTS).round() as u64;
                rows.push((total, row));
            }
            if total == 0 && !table.weights.is_empty() {
                place.at("weights").report_key(format!("every weight in `{name}` is 0"), "raise one");
            }
            Choice::Weighted(rows)
        };
        Self { name: name.to_owned(), choice }
    }

    /// The tables and things that a roll on it can lead to.
    pub(super) fn targets(&self) -> Vec<Target> {
        let (rows, roll): (Vec<&Row>, _) = match &self.choice {
            Choice::Weighted(rows) => (rows.iter().map(|(_, row)| row).collect(), None),
            Choice::Dealt(deck) => (deck.rows.iter().chain(&deck.otherwise).collect(), None),
            Choice::Ranged(roll, ranges) => (ranges.values().collect(), roll.as_ref()),
            Choice::ByTerrain(rows) => (rows.values().flatten().map(Arc::as_ref).collect(), None),
            Choice::ByUnit(rows) => (rows.values().flatten().map(Arc::as_ref).collect(), None),
        };
        let names = rows
            .iter()
            .flat_map(|row| &row.text)
            .flat_map(Template::names)
            .chain(roll.into_iter().flat_map(Formula::names));
        targets_of(rows.iter().flat_map(|row| &row.draws), names)
    }
}

/// Refuses keys that do not go together.
fn check_keys(name: &str, table: &TableSettings, place: &Place<'_>) {
    let sizes =
        [table.rows.len(), table.weights.len(), table.ranges.len(), table.by_terrain.len(), table.by_unit.len()];
    if sizes.iter().filter(|&&size| size > 0).count() != 1 {
        let message =
            format!("the table `{name}` needs just one of `rows`, `weights`, `ranges`, `by_terrain` and `by_unit`");
        place.report_key(message, format!("to choose in two ways, let a row name a second table\n{REPLACING}"));
    }
    if table.roll.is_some() && table.ranges.is_empty() {
        place.at("roll").report_key("`roll` chooses among `ranges`, and there are none", "add some, or delete it");
    }
    if table.deck && table.rows.is_empty() {
        place.at("deck").report_key("`deck` deals `rows`, and there are none", "add some, or delete it");
    }
    if table.apart.is_some() && table.rows.is_empty() {
        place.at("apart").report_key("`apart` spaces out `rows`, and there are none", "add some, or delete it");
    }
    if table.otherwise.is_some() && !table.deck && table.apart.is_none() {
        let message = "`otherwise` is for when no row may come, and here all always may";
        place.at("otherwise").report_key(message, "add `deck = true` or `apart`, or delete it");
    }
}

/// For each of `rows`, the position of the first that reads the same.
fn first_alike(rows: &[Line]) -> Vec<usize> {
    let mut firsts = FxHashMap::default();
    let mut positions = Vec::with_capacity(rows.len());
    for (position, line) in rows.iter().enumerate() {
        positions.push(*firsts.entry(&line.0).or_insert(position));
    }
    positions
}

/// Ranges must span just what can be rolled. `roll` is the formula of `table`, if it has one that could be parsed.
fn check_reach(ranges: &Ranges<Row>, table: &TableSettings, roll: Option<&Formula<Name>>, place: &Place<'_>) {
    let first = f64::from(*ranges.span.start());
    let last = f64::from(*ranges.span.end());
    if ranges.is_open && table.roll.is_none() {
        let help = "give the dice, as in roll = \"d100\"";
        place.at("ranges").report_key("a range that ends in `+` needs a `roll`", help);
    }
    let bounds = if table.roll.is_some() {
        roll.and_then(Formula::bounds)
    } else {
        Some((1.0, last.clamp(1.0, DIE_SIDES.into())))
    };
    let Some((least, most)) = bounds else { return };
    let top = if ranges.is_open { most.floor().min(last) } else { most.floor() };
    if least.floor() != first || top != last {
        let message =
            format!("`{}` is rolled from {least} to {most}, and its ranges run from {first} to {last}", place.path());
        place.at("ranges").report_key(message, "make them match; `roll` sets the dice, as in roll = \"2d6\"");
    }
}
