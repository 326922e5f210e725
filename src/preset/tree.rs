//! A preset as plain nested values that remember where they were written.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use crate::spelling::fold;

/// A text that settings came from.
#[derive(Debug)]
pub(super) struct Source {
    /// A file name, or what stands in for one.
    pub label: String,
    pub text: String,
    /// Where its paths start from.
    pub folder: PathBuf,
    /// Typed on a command line, where text needs no quotes.
    pub is_override: bool,
}

/// Where a key or a value was written.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Origin {
    /// The start of a new source.
    pub fn new(label: impl Into<String>, text: impl Into<String>, is_override: bool) -> Self {
        Self {
            source: Arc::new(Source { label: label.into(), text: text.into(), folder: PathBuf::new(), is_override }),
            span: 0..0,
        }
    }

    /// The start of a file.
    pub fn of_file(path: &Path, text: String) -> Self {
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        Self {
            source: Arc::new(Source { label: path.display().to_string(), text, folder, is_override: false }),
            span: 0..0,
        }
    }

    /// Another part of the same source.
    pub fn at(&self, span: Range<usize>) -> Self {
        Self { source: Arc::clone(&self.source), span }
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub value: Value,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Table(Table),
}

/// Entries by their [folded](fold) keys.
pub(super) type Table = IndexMap<String, Entry>;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// As it was spelled.
    pub key: String,
    pub key_origin: Origin,
    pub node: Node,
}

impl Node {
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        match &self.value {
            Value::Table(table) => table.get(&fold(key)),
            _ => None,
        }
    }

    pub fn take(&mut self, key: &str) -> Option<Node> {
        match &mut self.value {
            Value::Table(table) => table.shift_remove(key).map(|entry| entry.node),
            _ => None,
        }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// The `name` of an item in a list such as `[[terrain]]`.
    pub fn name(&self) -> Option<&str> {
        match &self.entry("name")?.node.value {
            Value::Text(name) => Some(name),
            _ => None,
        }
    }

    /// The item of a list that `step` means: the last of that name, or else the one at that position from 1.
    pub fn item(&self, step: &str) -> Option<&Node> {
        let Value::List(items) = &self.value else { return None };
        let named = items.iter().rfind(|item| item.name() == Some(step));
        named.or_else(|| items.get(step.parse::<usize>().ok()?.checked_sub(1)?))
    }

    /// The settings in a scenario's JSON, all of which point to the same `origin`.
    pub fn from_json(json: &serde_json::Value, origin: &Origin) -> Self {
        use serde_json::Value as Json;
        let entry = |(key, json): (&String, &Json)| {
            (fold(key), Entry { key: key.clone(), key_origin: origin.clone(), node: Self::from_json(json, origin) })
        };
        let value = match json {
            Json::Null => Value::Table(Table::new()),
            Json::Bool(flag) => Value::Bool(*flag),
            Json::Number(number) => Value::Number(number.as_f64().unwrap_or(f64::NAN)),
            Json::String(text) => Value::Text(text.clone()),
            Json::Array(items) => Value::List(items.iter().map(|item| Self::from_json(item, origin)).collect()),
            Json::Object(entries) => {
                Value::Table(entries.iter().filter(|(_, json)| !json.is_null()).map(entry).collect())
            }
        };
        Self { value, origin: origin.clone() }
    }
}
