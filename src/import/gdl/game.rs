//! What a game has declared, once all its modules are loaded.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::{Kind, Value};

#[derive(Default)]
pub(in crate::import) struct Game {
    /// The name of its main module.
    pub module: String,
    /// The properties of that module.
    pub about: Object,
    /// The measures of the area and of the world.
    pub area: Object,
    pub globals: Object,
    /// By [`Kind`].
    pub types: [Vec<Object>; 4],
    pub tables: FxHashMap<String, Table>,
    pub sides: BTreeMap<i32, Object>,
    pub side_defaults: Object,
    /// The method of each namer, as written.
    pub namers: IndexMap<String, Value>,
    /// The kinds of ready-made thing that it has, such as `map`.
    pub ready_made: IndexSet<&'static str>,
    /// The outermost module that a new world can build on: it declares every type, and places nothing.
    pub foundation: Option<String>,
    /// Whether a variant of the main module has changed anything.
    pub has_variants_on: bool,
    /// The first words of forms that GDL does not have.
    pub unknown_forms: IndexSet<String>,
    /// The conditions that Xconq reads otherwise than their writer is likely to have meant, and how.
    pub odd_conditions: Vec<String>,
}

#[derive(Clone, Default)]
pub(in crate::import) struct Object {
    pub symbol: Rc<str>,
    pub properties: FxHashMap<Rc<str>, Value>,
}

#[derive(Default)]
pub(in crate::import) struct Table {
    /// The value wherever there is no entry.
    pub fill: Option<i32>,
    pub entries: FxHashMap<(usize, usize), i32>,
}

impl Object {
    pub fn get(&self, property: &str) -> Option<&Value> {
        self.properties.get(property)
    }

    pub fn number(&self, property: &str, default: i32) -> i32 {
        self.get(property).and_then(Value::as_number).unwrap_or(default)
    }

    pub fn word(&self, property: &str) -> Option<&str> {
        self.get(property).and_then(Value::as_word).filter(|word| !word.trim().is_empty())
    }
}

impl Game {
    pub fn types(&self, kind: Kind) -> &[Object] {
        &self.types[kind as usize]
    }

    /// The entry for two types. If it is itself a type, its index.
    pub fn entry(&self, table: &str, row: usize, column: usize, default: i32) -> i32 {
        self.tables
            .get(table)
            .and_then(|table| table.entries.get(&(row, column)).copied().or(table.fill))
            .unwrap_or(default)
    }
}
