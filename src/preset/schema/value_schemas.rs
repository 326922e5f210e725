//! The JSON Schemas of the values that have readers of their own, and so cannot derive one.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{Alternative, ByName, Color, Decimal, Glyph, Line, Percent, Source, Span, Whole};
use crate::limits::TEXT_LENGTH;

macro_rules! schema {
    ([$($generics:tt)*] $type:ty, |$generator:pat_param| $schema:expr) => {
        impl<$($generics)*> JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

schema!([const MIN: i32, const MAX: i32] Whole<MIN, MAX>, |_| bounded("integer", MIN, MAX));
schema!([const MIN: i32, const MAX: i32] Decimal<MIN, MAX>, |_| bounded("number", MIN, MAX));
schema!([] Percent, |_| json_schema!({
    "type": ["number", "string"], "minimum": 0, "maximum": 100, "pattern": "^[0-9.]+ *%?$",
}));
schema!([] Line, |_| json_schema!({ "type": "string", "maxLength": TEXT_LENGTH }));
schema!([] Source, |_| json_schema!({ "type": ["string", "number", "boolean"] }));
schema!([] super::SeedText, |_| json_schema!({ "type": ["string", "integer"] }));
schema!([] super::Cells, |generator| json_schema!({
    "anyOf": [generator.subschema_for::<crate::Cell>(), generator.subschema_for::<Vec<crate::Cell>>()],
}));
schema!([] super::Distance, |_| json_schema!({ "type": "string", "pattern": "[0-9].*[kKmM]" }));
schema!([] Glyph, |_| json_schema!({ "type": "string", "pattern": "^[!-~]$" }));
schema!([] Color, |_| json_schema!({ "type": "string", "pattern": "^#?([0-9a-fA-F]{3}){1,2}$" }));
schema!([] Alternative, |generator| json_schema!({
    "type": ["string", "array"],
    "items": [generator.subschema_for::<Line>(), generator.subschema_for::<Whole<1, 1_000_000>>()],
    "minItems": 2,
    "maxItems": 2,
}));
schema!([] crate::Cell, |_| pair_of(json_schema!({ "type": "integer" })));
schema!([T: JsonSchema, const ORDERED: bool] Span<T, ORDERED>, |generator| pair_of(generator.subschema_for::<T>()));
schema!([T: JsonSchema] ByName<T>, |generator| table_of(generator.subschema_for::<T>()));

// These are not generic, so that each is compiled once.

fn bounded(kind: &str, least: i32, most: i32) -> Schema {
    json_schema!({ "type": kind, "minimum": least, "maximum": most })
}

fn pair_of(item: Schema) -> Schema {
    json_schema!({ "type": "array", "items": item, "minItems": 2, "maxItems": 2 })
}

fn table_of(value: Schema) -> Schema {
    json_schema!({ "type": "object", "additionalProperties": value })
}
