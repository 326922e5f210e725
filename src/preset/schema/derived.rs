//! Derives the JSON Schema of a preset from its types, and checks that the stored one is up to date.

use std::path::Path;

use schemars::generate::SchemaSettings;
use schemars::transform::transform_subschemas;
use schemars::{JsonSchema, Schema};
use serde_json::json;

use super::json::has_type;
use super::{LISTS, Settings};

/// The schema of `T`, in draft 7, which editors know best.
pub(crate) fn schema_of<T: JsonSchema>() -> Schema {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<T>()
}

fn preset_schema() -> Schema {
    let mut schema = schema_of::<Settings>();
    close_tables(&mut schema);
    allow_single_texts(&mut schema);
    // An inherited item can also be changed by its name, as in `terrain.sea.color`.
    for list in LISTS {
        if let Some(list) = schema.pointer_mut(&format!("/properties/{list}")) {
            list["type"] = json!(["array", "object"]);
            list["additionalProperties"] = list["items"].clone();
        }
    }
    schema.insert("title".into(), "hexsynth preset".into());
    schema
}

fn close_tables(schema: &mut Schema) {
    if schema.get("properties").is_some() {
        schema.insert("additionalProperties".into(), false.into());
    }
    transform_subschemas(&mut close_tables, schema);
}

/// The reader takes one text for a list of one, as in `inside = "town"`.
fn allow_single_texts(schema: &mut Schema) {
    transform_subschemas(&mut allow_single_texts, schema);
    let is_pair = schema.get("minItems").is_some();
    let Some(item) = schema.get("items").filter(|item| !is_pair && has_type(item, "string")).cloned() else { return };
    let mut types = vec![json!("array"), json!("string")];
    if has_type(schema.as_value(), "null") {
        types.push(json!("null"));
    }
    schema.insert("type".into(), types.into());
    for keyword in ["pattern", "maxLength"] {
        if let Some(rule) = item.get(keyword) {
            schema.insert(keyword.into(), rule.clone());
        }
    }
}

/// Compares a schema with the file at `path`. With `HEXSYNTH_UPDATE_SCHEMAS` set, it writes the file first.
pub(crate) fn assert_is_stored(schema: &Schema, path: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let derived = format!("{:#}\n", schema.as_value());
    if std::env::var_os("HEXSYNTH_UPDATE_SCHEMAS").is_some() {
        std::fs::write(&path, &derived).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap();
    assert!(stored == derived, "{} is out of date; run `HEXSYNTH_UPDATE_SCHEMAS=1 cargo test --lib`", path.display());
}

#[test]
fn the_stored_schema_is_that_of_the_types() {
    assert_is_stored(&preset_schema(), "src/preset/schema/preset.schema.json");
}
