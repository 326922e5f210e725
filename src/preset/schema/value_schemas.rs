//! The JSON Schemas of the values that have readers of their own, and so cannot derive one.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{Alternative, Color, Decimal, Glyph, Line, Percent, Source, Span, Whole};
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
schema!([] super::SeedText, |_| { "type": ["string", "integer"] });
schema!([] super::Cells, |generator| { "anyOf": [generator.subschema_for::<crate::Cell>(), generator.subschema_for::<Vec<crate::Cell>>()] });
schema!([] super::Distance, |_| { "type": "string", "pattern": "[0-9].*[kKmM]" });
schema!([] Glyph, |_| { "type": "string", "pattern": "^[!-~]$" });
schema!([] Color, |_| { "type": "string", "pattern": "^#?([0-9a-fA-F]{3}){1,2}$" });
schema!([] Alternative, |generator| {
    "type": ["string", "array"],
    "items": [generator.subschema_for::<Line>(), generator.subschema_for::<Whole<1, 1_000_000>>()],
    "minItems": 2,
    "maxItems": 2,
});
schema!([] crate::Cell, |_| { "type": "array", "items": { "type": "integer" }, "minItems": 2, "maxItems": 2 });
schema!([T: JsonSchema, const ORDERED: bool] Span<T, ORDERED>, |generator| {
    "type": "array", "items": generator.subschema_for::<T>(), "minItems": 2, "maxItems": 2,
});
