//! Files that a release wrote open whole in every later one. `tests/fixtures` has a folder for each format version.

use hexsynth::{Preset, World};
use serde_json::Value;

use crate::support::json_of;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1");

fn stored() -> Value {
    serde_json::from_slice(&std::fs::read(format!("{FOLDER}/scenario.json")).unwrap()).unwrap()
}

/// A later release may add fields, but must keep all that `old` has.
fn assert_keeps(new: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, old)| assert_keeps(&new[key], old, &format!("{path}.{key}")))
        }
        Value::Array(items) => {
            assert_eq!(new.as_array().map(Vec::len), Some(items.len()), "{path}");
            items.iter().enumerate().for_each(|(at, old)| assert_keeps(&new[at], old, &format!("{path}[{at}]")));
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn a_version_1_scenario_opens_whole() {
    let (world, mut stored) = (World::load(format!("{FOLDER}/scenario.json")).unwrap(), stored());
    assert_eq!(world.check(), []);
    stored.as_object_mut().unwrap().retain(|key, _| !["generator", "seal"].contains(&key.as_str()));
    assert_keeps(&serde_json::from_str(&json_of(&world)).unwrap(), &stored, "scenario");
}

#[test]
fn a_version_1_preset_means_what_it_did() {
    let world = hexsynth::generate(&Preset::load(format!("{FOLDER}/preset.toml")).unwrap(), 1).unwrap();
    assert_eq!(world.check(), []);
    // The built-in namers, which lie beneath every preset, are free to change.
    let mut stored = stored()["preset"].take();
    stored["namers"].as_object_mut().unwrap().retain(|name, _| name == "hall");
    stored.as_object_mut().unwrap().remove("styles");
    assert_keeps(&serde_json::from_str::<Value>(&json_of(&world)).unwrap()["preset"], &stored, "preset");
}
