//! The preset schema accepts what hexsynth does, and still catches mistakes.

use hexsynth::{BuiltIn, Preset};
use regex_lite::Regex;
use serde_json::Value;

use crate::manual::{blocks, pages};

/// Checks values against as much of JSON Schema draft 7 as the preset schema uses. Any other keyword fails the test.
struct Validator(Value);

impl Validator {
    fn new() -> Self {
        Self(serde_json::from_str(&Preset::json_schema()).unwrap())
    }

    fn errors_in(&self, toml: &str) -> Vec<String> {
        self.errors(&self.0, &toml::from_str(toml).unwrap(), "")
    }

    fn errors(&self, schema: &Value, value: &Value, path: &str) -> Vec<String> {
        let Some(keywords) = schema.as_object() else {
            return if schema == true { Vec::new() } else { vec![format!("{path} is not allowed")] };
        };
        let mut errors = Vec::new();
        for (keyword, rule) in keywords {
            if !self.obeys(keyword, rule, value) {
                errors.push(format!("{path} breaks `{keyword}`"));
            }
        }
        for (key, child) in value.as_object().into_iter().flatten() {
            if let Some(schema) = schema["properties"].get(key).or(schema.get("additionalProperties")) {
                errors.extend(self.errors(schema, child, &format!("{path}.{key}")));
            }
        }
        for (position, item) in value.as_array().into_iter().flatten().enumerate() {
            let items = schema.get("items");
            if let Some(schema) =
                items.and_then(|items| if items.is_array() { items.get(position) } else { Some(items) })
            {
                errors.extend(self.errors(schema, item, &format!("{path}.{position}")));
            }
        }
        let referred = schema["$ref"].as_str().map(|name| self.0.pointer(&name[1..]).unwrap());
        for schema in referred.into_iter().chain(schema["allOf"].as_array().into_iter().flatten()) {
            errors.extend(self.errors(schema, value, path));
        }
        errors
    }

    fn obeys(&self, keyword: &str, rule: &Value, value: &Value) -> bool {
        let choices = rule.as_array().map_or(std::slice::from_ref(rule), Vec::as_slice);
        let limit = rule.as_f64().unwrap_or_default();
        match keyword {
            "type" => choices.iter().any(|name| has_type(value, name.as_str().unwrap())),
            "enum" | "const" => choices.contains(value),
            "anyOf" => choices.iter().any(|schema| self.errors(schema, value, "").is_empty()),
            "oneOf" => choices.iter().filter(|schema| self.errors(schema, value, "").is_empty()).count() == 1,
            "required" => !value.is_object() || choices.iter().all(|key| value.get(key.as_str().unwrap()).is_some()),
            "minimum" => value.as_f64().is_none_or(|number| number >= limit),
            "maximum" => value.as_f64().is_none_or(|number| number <= limit),
            "minItems" => value.as_array().is_none_or(|items| items.len() as f64 >= limit),
            "maxItems" => value.as_array().is_none_or(|items| items.len() as f64 <= limit),
            "maxLength" => value.as_str().is_none_or(|text| text.chars().count() as f64 <= limit),
            "pattern" => value.as_str().is_none_or(|text| Regex::new(rule.as_str().unwrap()).unwrap().is_match(text)),
            // `errors` follows these.
            "properties" | "additionalProperties" | "items" | "$ref" | "allOf" => true,
            "$schema" | "definitions" | "title" | "description" | "default" | "format" | "writeOnly" => true,
            _ => panic!("this validator does not know `{keyword}`"),
        }
    }
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || name == "integer" && number.as_f64().unwrap().fract() == 0.0,
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}

#[test]
fn every_built_in_of_every_edition_is_valid() {
    let validator = Validator::new();
    for newest in BuiltIn::all() {
        for version in 1..=newest.version() {
            let name = format!("{}@{version}", newest.name());
            let Some(built_in) = BuiltIn::named(&name) else { continue };
            assert_eq!(validator.errors_in(built_in.toml()), [""; 0], "{name}");
            assert_eq!(validator.errors_in(&Preset::load(&name).unwrap().to_toml()), [""; 0], "{name}, resolved");
        }
    }
}

#[test]
fn every_preset_in_the_manual_is_valid() {
    let validator = Validator::new();
    for (path, page) in pages() {
        for preset in blocks(&page, "toml\n") {
            assert_eq!(validator.errors_in(preset), [""; 0], "{path:?}:\n{preset}");
        }
    }
}

#[test]
fn the_schema_and_the_reader_agree() {
    let validator = Validator::new();
    for (setting, is_valid) in [
        ("names.styles = 'fjord'", true),
        ("countries.colors = '#f00'", true),
        ("namers.town = 'Aulford'", true),
        ("namers.town = ['Aulford', ['Bree', 3]]", true),
        ("unit.dwarf.inside = 'town'", true),
        ("terrain.sea.color = '#036'", true),
        ("world.water = '60%'", true),
        ("countries.colors = 'red'", false),
        ("countries.separation = '15'", false),
        ("terrain.sea.altitude = '15'", false),
        ("namers.town = [['Bree', 0]]", false),
        ("namers.town = [['Bree']]", false),
        ("terrain = 'sea'", false),
        ("world.widht = 60", false),
        ("world.shape = 'round'", false),
        ("altitude.smoothing = 101", false),
    ] {
        let toml = format!("extends = 'quest'\n{setting}");
        assert_eq!(Preset::from_toml(&toml).is_ok(), is_valid, "{setting}");
        assert_eq!(validator.errors_in(&toml).is_empty(), is_valid, "{setting}");
    }
}
