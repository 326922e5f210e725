//! The rules that stock a world: roll tables, lookups and things, with every formula parsed.

mod blocks;
mod draws;
mod lookups;
mod names;
mod nesting;
mod ranges;
mod rounds;
mod tables;
mod things;

use std::collections::BTreeSet;

use blocks::Block;
pub(crate) use draws::{Draw, Target};
pub(crate) use lookups::Lookup;
use names::Vocabulary;
pub(crate) use names::{Fact, Name, Sighting};
pub(crate) use rounds::Round;
use rounds::Schedule;
pub(crate) use tables::{Choice, Deck, Row, Table};
pub(crate) use things::{Recipe, ThingType};

use super::ids::PerTerrain;
use super::{Catalogs, Grammar, Place};
use crate::formula::{Flaw, Formula, Meaning, parse};
use crate::limits::STOCK_DEFINITIONS;
use crate::preset::TerrainId;
use crate::preset::schema::{ByName, Decimal, Line, NetRpgSettings, Source, StockSettings};
use crate::sorting::gathered;
use crate::spelling::{fold, suggest};

/// The costs of travel are held in parts of this.
pub(crate) const TRAVEL_PARTS: u32 = 10;

const REPLACING: &str = "if you are rewriting an inherited table, add `replace = true`, or the two are merged";

#[derive(Debug)]
pub(crate) struct StockRules {
    pub travel: PerTerrain<u32>,
    pub road_travel: u32,
    pub danger: Formula<Name>,
    /// What units and cells hold.
    pub rounds: Vec<Round>,
    pub wandering: PerTerrain<Vec<Draw>>,
    pub wandering_rows: u32,
    pub tables: Vec<Table>,
    pub lookups: Vec<Lookup>,
    pub things: Vec<ThingType>,
    #[cfg_attr(not(feature = "render"), expect(dead_code))]
    pub blocks: Vec<Block>,
    /// The fields of NetRPG's `/ADD`, in its order, over the names of stats.
    pub netrpg: Vec<Formula<String>>,
}

impl StockRules {
    /// What it costs to enter a cell of `terrain`.
    pub fn step(&self, terrain: TerrainId, is_by_road: bool) -> u32 {
        if is_by_road { self.travel[terrain].min(self.road_travel) } else { self.travel[terrain] }
    }

    /// The kind of thing with just this name.
    pub fn thing_named(&self, name: &str) -> Option<&ThingType> {
        // They are in the order of the sorted map that they were read from.
        self.things.binary_search_by(|kind| (*kind.name).cmp(name)).ok().map(|position| &self.things[position])
    }

    #[inline(never)]
    pub(super) fn resolve(
        stock: &StockSettings,
        catalogs: &Catalogs<'_>,
        grammar: &Grammar,
        place: &Place<'_>,
    ) -> Option<Self> {
        if stock.tables.len().max(stock.lookups.len()).max(stock.things.len()) > STOCK_DEFINITIONS {
            let message = format!("a preset can have at most {STOCK_DEFINITIONS} each of tables, lookups and things");
            place.report_key(message, "delete some");
            return None;
        }
        let lookups: Vec<_> = placed(&stock.lookups, place, "lookups").map(Lookup::resolve).collect();
        let words = Vocabulary::new(stock, catalogs, grammar, place);
        let tables: Vec<_> =
            placed(&stock.tables, place, "tables").map(|table| Table::resolve(table, &words, catalogs)).collect();
        let things = things::resolve(stock, &words, place);
        let nesting = nesting::Graph::checked(&tables, &things, place);
        let draws = |lines: &ByName<Line>, key: &str| -> ByName<Vec<Draw>> {
            let mut draws = ByName::default();
            for (name, line, place) in placed(lines, place, key) {
                let meaning = |name: &str, is_called| words.meaning(name, is_called);
                draws.insert(name.to_owned(), words.draws(line, &meaning, &place));
            }
            draws
        };
        let units = draws(&stock.units, "units");
        let cells = draws(&stock.cells, "cells");
        let roots: Vec<&Draw> = units.values().chain(cells.values()).flatten().collect();
        let rounds = Schedule::new(&nesting, &things, &roots, place).rounds(&units, &cells, catalogs, place);
        let or_nothing = |draws: &Option<&Vec<Draw>>| draws.cloned().unwrap_or_default();
        let in_parts = |cost: Decimal<0, 100>| (cost.0 * f64::from(TRAVEL_PARTS)).round() as u32;
        let of_the_cell = |name: &str, is_called| match words.meaning(name, is_called)? {
            known @ Name::Column(..) => Ok(known),
            Name::Fact(fact) if fact.precedes_danger() => Ok(Name::Fact(fact)),
            _ => Err(format!("danger cannot depend on `{name}`\nuse `distance`, `terrain`, `cell.` and lookups")),
        };
        Some(Self {
            travel: catalogs
                .terrains
                .lookup(&stock.travel, &place.at("travel"))
                .map(|cost| cost.copied().map_or(TRAVEL_PARTS, in_parts)),
            road_travel: in_parts(stock.road_travel),
            rounds,
            blocks: blocks::resolve(&stock.blocks, &things, place),
            wandering: catalogs
                .terrains
                .lookup(&draws(&stock.wandering, "wandering"), &place.at("wandering"))
                .map(or_nothing),
            wandering_rows: stock.wandering_rows.unsigned(),
            netrpg: netrpg_fields(&stock.netrpg, &things, &place.at("netrpg")),
            danger: formula(&stock.danger, &of_the_cell, &place.at("danger"))?,
            tables,
            lookups,
            things,
        })
    }
}

/// Those of all the stats that some thing shows.
fn labels_of(things: &[ThingType]) -> BTreeSet<&str> {
    gathered(things.iter().flat_map(|thing| &thing.shown).map(|(label, _)| &**label))
}

fn netrpg_fields(settings: &NetRpgSettings, things: &[ThingType], place: &Place<'_>) -> Vec<Formula<String>> {
    let NetRpgSettings { initiative, thac0, damage, hp, ac, .. } = settings;
    let labels = labels_of(things);
    // The defaults name stats that a preset is free not to have.
    let stat = |name: &str, is_called: bool| {
        let is_shown = !is_called && labels.iter().any(|label| fold(label) == fold(name));
        if is_shown || ["damage", "hp", "ac"].contains(&name) {
            Ok(fold(name))
        } else {
            Err(format!("no thing shows `{name}`\n{}", suggest(name, labels.iter().copied())))
        }
    };
    let fields = [("initiative", initiative), ("thac0", thac0), ("damage", damage), ("hp", hp), ("ac", ac)];
    fields.into_iter().filter_map(|(key, source)| plain_formula(&source.text(), &stat, &place.at(key))).collect()
}

/// A definition's name, its settings, and where it is written.
type Definition<'s, 'p, T> = (&'s str, &'s T, Place<'p>);

/// The entries of `all`, which is written under the `key` of `owner`.
fn placed<'s, 'p, T>(
    all: &'s ByName<T>,
    owner: &Place<'p>,
    key: &str,
) -> impl Iterator<Item = Definition<'s, 'p, T>> + use<'s, 'p, T> {
    let list = owner.at(key);
    all.iter().map(move |(name, settings)| (name.as_str(), settings, list.at(name)))
}

fn formula(source: &Source, meaning: Meaning<'_, Name>, place: &Place<'_>) -> Option<Formula<Name>> {
    let text = source.text();
    reported(parse(&text, meaning), &text, place)
}

/// Parses a formula that may hold neither dice nor text.
pub(super) fn plain_formula<N: Clone>(text: &str, meaning: Meaning<'_, N>, place: &Place<'_>) -> Option<Formula<N>> {
    reported(parse(text, meaning).and_then(Formula::require_plain), text, place)
}

/// Reports a flaw in `text`, which is written at `place`.
fn reported<T>(parsed: Result<T, Flaw>, text: &str, place: &Place<'_>) -> Option<T> {
    match parsed {
        Ok(value) => Some(value),
        Err(flaw) => {
            let shown = flaw.shown_in(text);
            let (headline, rest) = shown.split_once('\n').unwrap_or((&shown, ""));
            place.report(format!("in `{}`, {headline}", place.path()), rest);
            None
        }
    }
}
