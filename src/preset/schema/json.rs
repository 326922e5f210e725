//! The JSON Schema of a preset, by which an editor completes and checks its keys.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::transform_subschemas;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::json;

use super::{Alternative, Color, Decimal, Glyph, LISTS, Line, Percent, Settings, Source, Span, Whole};
use crate::limits::TEXT_LENGTH;

macro_rules! schema {
    ([$($generics:tt)*] $type:ty, |$generator:pat_param| $schema:tt) => {
        impl<$($generics)*> JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

schema!([const MIN: i32, const MAX: i32] Whole<MIN, MAX>, |_| { "type": "integer", "minimum": MIN, "maximum": MAX });
schema!([const MIN: i32, const MAX: i32] Decimal<MIN, MAX>, |_| { "type": "number", "minimum": MIN, "maximum": MAX });
schema!([] Percent, |_| { "type": ["number", "string"], "minimum": 0, "maximum": 100, "pattern": "^[0-9.]+ *%?$" });
schema!([] Line, |_| { "type": "string", "maxLength": TEXT_LENGTH });
schema!([] Source, |_| { "type": ["string", "number", "boolean"] });
schema!([] Glyph, |_| { "type": "string", "pattern": "^[!-~]$" });
schema!([] Color, |_| { "type": "string", "pattern": "^#?([0-9a-fA-F]{3}){1,2}$" });
schema!([] Alternative, |_| { "type": ["string", "array"], "items": [{ "type": "string" }, { "type": "integer" }] });
schema!([] crate::Cell, |_| { "type": "array", "items": { "type": "integer" }, "minItems": 2, "maxItems": 2 });
schema!([T: JsonSchema, const ORDERED: bool] Span<T, ORDERED>, |generator| { "type": "array", "items": generator.subschema_for::<T>(), "minItems": 2, "maxItems": 2 });

/// The schema of `T`, in draft 7, which editors know best.
pub(crate) fn schema_of<T: JsonSchema>() -> Schema {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<T>()
}

pub(crate) fn preset_schema() -> Schema {
    let mut schema = schema_of::<Settings>();
    close_tables(&mut schema);
    // An inherited item can also be changed by its name, as in `terrain.sea.color`.
    for list in LISTS {
        if let Some(list) = schema.pointer_mut(&format!("/properties/{list}")) {
            (list["type"], list["additionalProperties"]) = (json!(["array", "object"]), list["items"].clone());
        }
    }
    schema.insert("title".into(), "hexsynth preset".into());
    schema
}

/// The tables of a preset that have a key called `key`.
pub(crate) fn tables_with(key: &str) -> Vec<String> {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let schema = settings.into_generator().into_root_schema_for::<Settings>();
    let tables = schema.get("properties").and_then(|tables| tables.as_object()).into_iter().flatten();
    tables.filter(|(_, table)| table["properties"].get(key).is_some()).map(|(name, _)| name.clone()).collect()
}

fn close_tables(schema: &mut Schema) {
    if schema.get("properties").is_some() {
        schema.insert("additionalProperties".into(), false.into());
    }
    transform_subschemas(&mut close_tables, schema);
}
