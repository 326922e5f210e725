//! The keys that stock a world for play at a table. `docs/hexcrawl.md` is the manual.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{ByName, Count, Decimal, Distance, Line, Span, Whole, is_unset};
use crate::formula::{Value, finite};
use crate::limits::{FORMULA_LENGTH, STOCK_RANGE};

/// `[stock]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct StockSettings {
    /// What entering a cell of each terrain adds to its `distance`. By default 1.
    #[serde(skip_serializing_if = "is_unset")]
    pub travel: ByName<Decimal<0, 100>>,
    /// What a step along a road adds.
    pub road_travel: Decimal<0, 100>,
    /// How far one travels in a day where a step costs 1. By default "16 miles". It changes only the gazetteer.
    #[serde(skip_serializing_if = "is_unset")]
    pub pace: Option<Distance>,
    /// The danger level of a cell, which is rounded down and kept from 0 to 255.
    pub danger: Source,
    /// What a unit of each type holds.
    #[serde(skip_serializing_if = "is_unset")]
    pub units: ByName<Line>,
    /// What a cell of each terrain holds apart from its units, such as a landmark.
    #[serde(skip_serializing_if = "is_unset")]
    pub cells: ByName<Line>,
    /// What is met on each terrain.
    #[serde(skip_serializing_if = "is_unset")]
    pub wandering: ByName<Line>,
    /// How many encounters are rolled for each terrain at each level of danger.
    pub wandering_rows: Whole<1, 100>,
    #[serde(skip_serializing_if = "is_unset")]
    pub tables: ByName<TableSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub lookups: ByName<LookupSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub things: ByName<ThingSettings>,
    #[serde(skip_serializing_if = "is_unset")]
    pub blocks: ByName<BlockSettings>,
    pub netrpg: NetRpgSettings,
    /// Lines that tell the reader of a gazetteer what its figures mean.
    #[serde(skip_serializing_if = "is_unset")]
    pub notes: Vec<Line>,
}

impl Default for StockSettings {
    fn default() -> Self {
        Self {
            travel: ByName::default(),
            road_travel: Decimal(1.0),
            danger: Source("1 + distance / 5".into()),
            pace: None,
            units: ByName::default(),
            cells: ByName::default(),
            wandering: ByName::default(),
            wandering_rows: Whole(6),
            tables: ByName::default(),
            lookups: ByName::default(),
            things: ByName::default(),
            blocks: ByName::default(),
            netrpg: NetRpgSettings::default(),
            notes: Vec::new(),
        }
    }
}

/// `[stock.tables.NAME]`: a roll table. It has one of `rows`, `weights`, `ranges`, `by_terrain` and `by_unit`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct TableSettings {
    /// Whether its rows are words, for formulas to use as `table.NAME`, and not tables and things.
    #[serde(skip_serializing_if = "is_unset")]
    pub text: bool,
    /// Whether its `rows` are dealt like cards, so that none comes again until all have.
    #[serde(skip_serializing_if = "is_unset")]
    pub deck: bool,
    /// None of its `rows` comes again within this many cells, as long as another can be had.
    #[serde(skip_serializing_if = "is_unset")]
    pub apart: Option<Count<STOCK_RANGE>>,
    /// The row that is given when the `deck` has run out, or all that is left is too near.
    #[serde(skip_serializing_if = "is_unset")]
    pub otherwise: Option<Line>,
    /// Each is as likely as any other, so repeat the common ones.
    #[serde(skip_serializing_if = "is_unset")]
    pub rows: Vec<Line>,
    /// Each row, and its weight.
    #[serde(skip_serializing_if = "is_unset")]
    pub weights: ByName<Decimal<0, 1_000_000>>,
    /// The row for each range of rolls, such as `1-75`.
    #[serde(skip_serializing_if = "is_unset")]
    pub ranges: ByName<Line>,
    /// The formula that chooses among `ranges`. By default, one die that spans them.
    #[serde(skip_serializing_if = "is_unset")]
    pub roll: Option<Source>,
    #[serde(skip_serializing_if = "is_unset")]
    pub by_terrain: ByName<Line>,
    #[serde(skip_serializing_if = "is_unset")]
    pub by_unit: ByName<Line>,
    /// Whether it takes the place of an inherited one, and is not merged with it.
    #[serde(skip_serializing_if = "is_unset")]
    pub replace: bool,
}

/// `[stock.lookups.NAME]`: a table that formulas read, as `NAME.COLUMN(key)`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct LookupSettings {
    pub columns: Vec<Line>,
    /// A value for each column, by a word, a number or a range of numbers.
    pub rows: ByName<Vec<Source>>,
    /// Whether it takes the place of an inherited one, and is not merged with it.
    #[serde(skip_serializing_if = "is_unset")]
    pub replace: bool,
}

/// `[stock.things.NAME]`: a kind of creature, item or anything else that tables give.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct ThingSettings {
    /// The thing that it takes all else from.
    #[serde(skip_serializing_if = "is_unset")]
    pub like: Line,
    /// Attributes that are formulas.
    #[serde(skip_serializing_if = "is_unset")]
    pub formulas: ByName<Source>,
    /// Attributes that are text, with formulas in braces. Of a list, one is picked. `name` and `note` describe it.
    #[serde(skip_serializing_if = "is_unset")]
    pub text: ByName<Vec<Line>>,
    /// The attributes in its stat block, in order. By default, all.
    #[serde(skip_serializing_if = "is_unset")]
    pub show: Option<Vec<Line>>,
    /// The attributes that each of a group rolls for itself.
    #[serde(skip_serializing_if = "is_unset")]
    pub each: Option<Vec<Line>>,
    /// What each one carries or contains.
    #[serde(skip_serializing_if = "is_unset")]
    pub holds: Option<Line>,
    /// Whether players see it, if they see what holds it. By default they do not.
    #[serde(skip_serializing_if = "is_unset")]
    pub public: Option<bool>,
    /// The attributes that are added up when like things lie together. Those then become one.
    #[serde(skip_serializing_if = "is_unset")]
    pub sum: Option<Vec<Line>>,
    /// A kind of thing. It tells of one of those nearby, as `about.hex` and so on. If there is none, it is not given.
    #[serde(skip_serializing_if = "is_unset")]
    pub about: Option<Line>,
    /// The least and the most cells to what it is `about`. By default [1, 12].
    #[serde(skip_serializing_if = "is_unset")]
    pub within: Option<Span<Count<STOCK_RANGE>>>,
    /// Whether it is numbered among the things that lie with it, as the rooms of a lair are.
    #[serde(skip_serializing_if = "is_unset")]
    pub numbered: Option<bool>,
    /// The chapter of the gazetteer that gathers such things, with all that is about them.
    #[serde(skip_serializing_if = "is_unset")]
    pub chapter: Option<Line>,
}

/// `[stock.blocks.NAME]`: the stats of one game, which a gazetteer prints on a line of their own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct BlockSettings {
    /// One that starts with the name of the block is labeled without that.
    pub stats: Vec<Line>,
    /// Whether the gazetteer leaves them out.
    #[serde(skip_serializing_if = "is_unset")]
    pub hidden: bool,
}

/// `[stock.netrpg]`: the fields of `/ADD`, as formulas over a stat block. What has the stats of `hp` is a combatant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct NetRpgSettings {
    pub initiative: Source,
    pub thac0: Source,
    pub damage: Source,
    pub hp: Source,
    pub ac: Source,
    /// How many of the 100 places in a fight are kept for the players.
    pub party: Count<99>,
}

impl Default for NetRpgSettings {
    fn default() -> Self {
        let [damage, hp, ac] = ["damage", "hp", "ac"].map(|stat| Source(stat.into()));
        Self { initiative: Source(5.0.into()), thac0: Source(20.0.into()), damage, hp, ac, party: Whole(10) }
    }
}

/// A number or a line of text, as it was written: a formula, or a value in a lookup.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Source(pub Value);

impl Source {
    pub fn text(&self) -> String {
        match &self.0 {
            // Displaying the `Value` would round it.
            Value::Number(number) => number.to_string(),
            Value::Text(text) => text.to_string(),
        }
    }
}

impl<'de> Deserialize<'de> for Source {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SourceVisitor)
    }
}

struct SourceVisitor;

impl Visitor<'_> for SourceVisitor {
    type Value = Source;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a number of at most 15 digits, or at most {FORMULA_LENGTH} characters in quotes")
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Source, E> {
        self.visit_f64(flag.into())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Source, E> {
        finite(number)
            .map(|number| Source(number.into()))
            .map_err(|_| E::invalid_value(de::Unexpected::Float(number), &self))
    }

    /// A long formula may be spread over several lines.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Source, E> {
        let line = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        if line.chars().count() > FORMULA_LENGTH || line.contains(char::is_control) {
            return Err(E::invalid_value(de::Unexpected::Str(text), &self));
        }
        Ok(Source(line.as_str().into()))
    }
}
