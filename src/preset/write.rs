//! Settings as TOML that a person can read: a section for each table and item, and a line for each key.

use serde_json::Value as Json;
use toml::{Table, Value};

use super::schema::Settings;
use super::{layers, reader};

/// A longer list or table is spread over several lines.
const LINE_LENGTH: usize = 110;

/// The built-in namers are left out, since every preset starts with them.
pub(crate) fn toml_of(settings: &Settings) -> String {
    let foundation = layers::foundation(settings.version.unsigned()).ok();
    let built_in: Settings = foundation.and_then(|tree| reader::read(&tree, &mut Vec::new())).unwrap_or_default();
    let mut settings = settings.clone();
    settings.namers.retain(|name, rule| built_in.namers.get(name) != Some(rule));
    settings.styles.retain(|name, style| built_in.styles.get(name) != Some(style));

    let mut top = Table::new();
    let mut sections = String::new();
    // Settings are written as JSON elsewhere, and a second serializer for all their types is slow to compile.
    let json = serde_json::to_value(&settings).expect("settings are plain data");
    let Some(Value::Table(table)) = from_json(json) else { unreachable!("settings are a table") };
    for (key, value) in table {
        match value {
            Value::Table(table) if table.is_empty() => {}
            Value::Table(table) => sections += &format!("\n[{key}]\n{}", lines("", &table)),
            Value::Array(items) => {
                for item in items.iter().filter_map(Value::as_table) {
                    sections += &format!("\n[[{key}]]\n{}", lines("", item));
                }
            }
            value => {
                top.insert(key, value);
            }
        }
    }
    lines("", &top) + &sections
}

/// TOML has no null, so a key that has it is left out.
fn from_json(json: Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => Value::Boolean(flag),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => Value::Integer(whole),
            None => Value::Float(number.as_f64()?),
        },
        Json::String(text) => Value::String(text),
        Json::Array(items) => Value::Array(items.into_iter().filter_map(from_json).collect()),
        Json::Object(entries) => {
            Value::Table(entries.into_iter().filter_map(|(key, value)| Some((key, from_json(value)?))).collect())
        }
    })
}

/// A line for each key of `table`, with `prefix` before it. A long table inside is spread out as dotted keys.
pub(super) fn lines(prefix: &str, table: &Table) -> String {
    let mut text = String::new();
    for (key, value) in table {
        let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        let key = format!("{prefix}{}", if is_bare { key.clone() } else { quoted(key) });
        let inline = value.to_string();
        let is_long = inline.len() > LINE_LENGTH;
        text += &match value {
            Value::Table(inner) if is_long => lines(&format!("{key}."), inner),
            Value::Array(items) if is_long => format!("{key} = [{}\n]\n", wrapped(items)),
            _ => format!("{key} = {inline}\n"),
        };
    }
    text
}

/// Keys hold no control characters but those that JSON and TOML escape alike.
fn quoted(key: &str) -> String {
    Json::from(key).to_string()
}

fn wrapped(items: &[Value]) -> String {
    let mut text = String::new();
    let mut room = 0;
    for item in items.iter().map(|item| format!(" {item},")) {
        if item.len() > room {
            text += "\n   ";
            room = LINE_LENGTH;
        }
        room = room.saturating_sub(item.len());
        text += &item;
    }
    text
}
