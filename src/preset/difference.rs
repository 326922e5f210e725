//! Which keys two presets set differently. It tells a rerun which stages it can skip.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;

use super::Preset;
use super::schema::LISTS;

impl Preset {
    /// The keys that differ, two levels deep and without the names of items: `roads.range`, `unit.road_to`.
    ///
    /// A table that only one has, or a list whose items are not the same ones, counts whole: `weather`, `unit`.
    /// The seeds of stages are not compared.
    pub(crate) fn keys_that_differ(&self, other: &Self) -> BTreeSet<String> {
        let mut keys = BTreeSet::new();
        if Arc::ptr_eq(&self.checked, &other.checked) {
            return keys;
        }
        let [ours, theirs] =
            [self, other].map(|preset| serde_json::to_value(preset.settings()).expect("settings are plain data"));
        for key in differing(&ours, &theirs) {
            let Some(tables) = tables_to_compare(key, &ours[key], &theirs[key]) else {
                keys.insert(key.to_owned());
                continue;
            };
            for (ours, theirs) in tables {
                keys.extend(differing(ours, theirs).map(|inner| format!("{key}.{inner}")));
            }
        }
        keys
    }
}

/// The keys of two tables whose values differ. One that both have comes twice.
fn differing<'v>(ours: &'v Value, theirs: &'v Value) -> impl Iterator<Item = &'v str> {
    let keys = [ours, theirs].into_iter().filter_map(Value::as_object).flat_map(|table| table.keys());
    keys.map(String::as_str).filter(move |&key| ours[key] != theirs[key])
}

/// The two tables, or the items of two lists side by side.
fn tables_to_compare<'v>(key: &str, ours: &'v Value, theirs: &'v Value) -> Option<Vec<(&'v Value, &'v Value)>> {
    match (ours, theirs) {
        (Value::Object(_), Value::Object(_)) => Some(vec![(ours, theirs)]),
        (Value::Array(ours), Value::Array(theirs)) if LISTS.contains(&key) => {
            let has_same_items = ours.iter().map(|item| &item["name"]).eq(theirs.iter().map(|item| &item["name"]));
            has_same_items.then(|| ours.iter().zip(theirs).collect())
        }
        _ => None,
    }
}
