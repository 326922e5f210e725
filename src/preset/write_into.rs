//! Writes an override into the text of a preset, and keeps its comments and its layout.

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::Override;
use super::schema::LISTS;
use super::tree::{self, Node};
use crate::spelling::fold;
use crate::{Error, Result};

impl Override {
    /// The preset `toml` with this setting written in it. Comments and layout are kept.
    ///
    /// ```
    /// let setting: hexsynth::Override = "world.width=90".parse()?;
    /// assert_eq!(setting.write_into("[world]\nwidth = 60 # cells\n")?, "[world]\nwidth = 90 # cells\n");
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not strict TOML, or holds something other than a table along the key.
    pub fn write_into(&self, toml: &str) -> Result<String> {
        let refuse = |why: &dyn std::fmt::Display| {
            Error::Invalid(format!("cannot write `{}` into the preset: {why}", self.0.origin.text()))
        };
        let mut document: DocumentMut = toml.parse().map_err(|error| refuse(&error))?;
        write(document.as_table_mut(), &self.0, true).ok_or_else(|| refuse(&"part of that key is not a table"))?;
        Ok(document.to_string())
    }
}

fn write(table: &mut dyn TableLike, settings: &Node, is_top: bool) -> Option<()> {
    let tree::Value::Table(entries) = &settings.value else { return None };
    for (folded, entry) in entries {
        let key = table.iter().map(|(key, _)| key).find(|key| fold(key) == *folded).unwrap_or(&entry.key).to_owned();
        if !table.contains_key(&key) {
            let blank = match (entry.node.is_table(), is_top) {
                // The value takes the place of this one below.
                (false, _) => Item::Value(0.into()),
                (true, true) if LISTS.contains(&folded.as_str()) => ArrayOfTables::new().into(),
                (true, true) => Table::new().into(),
                (true, false) => InlineTable::new().into(),
            };
            table.insert(&key, blank);
        }
        let item = table.get_mut(&key)?;
        match &entry.node.value {
            tree::Value::Table(items) if item.is_array_of_tables() || item.is_array() => {
                for named in items.values() {
                    write(item_named(item, &named.key)?, &named.node, false)?;
                }
            }
            tree::Value::Table(_) => write(item.as_table_like_mut()?, &entry.node, false)?,
            _ => replace(item.as_value_mut()?, value_of(&entry.node)),
        }
    }
    Some(())
}

/// The item of a list with this `name`. If it is only inherited, one is added to hold the change.
fn item_named<'d>(list: &'d mut Item, name: &str) -> Option<&'d mut dyn TableLike> {
    let has_name = |item: &dyn TableLike| {
        item.iter().any(|(key, value)| fold(key) == "name" && value.as_str().map(fold) == Some(fold(name)))
    };
    let position =
        (0..).map_while(|index: usize| list.get(index)).position(|item| item.as_table_like().is_some_and(has_name));
    match list {
        Item::ArrayOfTables(items) => {
            if position.is_none() {
                items.push(Table::from_iter([("name", name)]));
            }
            Some(items.get_mut(position.unwrap_or(items.len() - 1))?)
        }
        _ => {
            let items = list.as_array_mut()?;
            if position.is_none() {
                items.push(InlineTable::from_iter([("name", name)]));
            }
            Some(items.get_mut(position.unwrap_or(items.len() - 1))?.as_inline_table_mut()?)
        }
    }
}

/// Keeps a comment after the value in its column, as far as there is room.
fn replace(old: &mut Value, mut new: Value) {
    let width = |value: &Value| value.clone().decorated("", "").to_string().chars().count();
    *new.decor_mut() = old.decor().clone();
    if let Some((gap, comment)) = old.decor().suffix().and_then(|suffix| suffix.as_str()?.split_once('#')) {
        let gap = " ".repeat((gap.len() + width(old)).saturating_sub(width(&new)).max(1));
        new.decor_mut().set_suffix(format!("{gap}#{comment}"));
    }
    *old = new;
}

fn value_of(node: &Node) -> Value {
    match &node.value {
        tree::Value::Bool(flag) => (*flag).into(),
        tree::Value::Number(number) if number.fract() == 0.0 => (*number as i64).into(),
        tree::Value::Number(number) => (*number).into(),
        tree::Value::Text(text) => text.into(),
        tree::Value::List(items) => items.iter().map(value_of).collect(),
        tree::Value::Table(entries) => entries.values().map(|entry| (&entry.key, value_of(&entry.node))).collect(),
    }
}
