//! A preset as plain nested values that remember where they were written.

use indexmap::IndexMap;

pub(super) use crate::source::Origin;
use crate::spelling::fold;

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

    /// The items of the list under `key`, if there is one.
    pub fn list_mut(&mut self, key: &str) -> Option<&mut Vec<Node>> {
        match &mut self.table_mut()?.get_mut(key)?.node.value {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        match &mut self.value {
            Value::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn take(&mut self, key: &str) -> Option<Node> {
        self.table_mut()?.shift_remove(key).map(|entry| entry.node)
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
