//! The JSON Schema of a preset, by which an editor completes its keys and the reader looks them up.
//!
//! It is a stored file, because the code that derives it is slow to compile. A test in `derived.rs` keeps it true.

use std::sync::LazyLock;

use serde_json::Value;

pub(crate) const PRESET_SCHEMA: &str = include_str!("preset.schema.json");

static ROOT: LazyLock<Value> = LazyLock::new(|| serde_json::from_str(PRESET_SCHEMA).expect("the schema is JSON"));

/// Whether the value at these folded `keys` is a list. A name among them picks an item, as in `unit.orc.inside`.
pub(crate) fn takes_list(keys: &[String]) -> bool {
    let mut schema = &*ROOT;
    for key in keys {
        match schema["properties"].get(key).or(schema.get("additionalProperties")).or(schema.get("items")) {
            Some(inner) => schema = definition_of(inner),
            None => return false,
        }
    }
    has_type(schema, "array")
}

/// The tables of a preset that have a key called `key`.
pub(crate) fn tables_with(key: &str) -> Vec<String> {
    let tables = ROOT["properties"].as_object().into_iter().flatten();
    let with_key = tables.filter(|(_, table)| definition_of(table)["properties"].get(key).is_some());
    with_key.map(|(name, _)| name.clone()).collect()
}

pub(super) fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || schema["type"].as_array().is_some_and(|names| names.contains(&name.into()))
}

/// What a schema refers to, or else the schema itself.
fn definition_of(schema: &Value) -> &Value {
    // A reference is wrapped in `allOf` if it has a description, and in `anyOf` if the value is optional.
    let is_optional = schema["anyOf"][1]["type"] == "null";
    let wrapped = if is_optional { &schema["anyOf"][0] } else { &schema["allOf"][0] };
    match schema["$ref"].as_str().or(wrapped["$ref"].as_str()) {
        Some(reference) => ROOT.pointer(reference.trim_start_matches('#')).expect("every reference has a definition"),
        None => schema,
    }
}

#[cfg(test)]
mod tests {
    use schemars::generate::SchemaSettings;

    use super::super::Settings;
    use super::*;

    /// Compares each key under `keys` with a `schema` in which every type is written out where it is used.
    fn assert_lists_are_known(schema: &Value, keys: &[String]) {
        assert_eq!(takes_list(keys), has_type(schema, "array"), "{keys:?}");
        let named = schema["properties"].as_object().into_iter().flatten().map(|(key, inner)| (key.as_str(), inner));
        let others = schema.get("additionalProperties").or(schema.get("items")).map(|inner| ("any_name", inner));
        for (key, inner) in named.chain(others) {
            assert_lists_are_known(inner, &[keys, &[key.to_owned()]].concat());
        }
    }

    #[test]
    fn keys_are_followed_through_references() {
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        assert_lists_are_known(settings.into_generator().into_root_schema_for::<Settings>().as_value(), &[]);
        assert_eq!(tables_with("smoothing"), ["altitude", "wetness"]);
        assert_eq!(tables_with("sides"), ["countries", "xconq"]);
    }
}
