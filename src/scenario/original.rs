//! A scenario that holds more than this release would write, because a person or a later release changed it.
//!
//! The world that is read from it keeps its text, and writes that back. So nothing in it is lost, known to us or not.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::write;
use crate::World;
use crate::seal::Seal;

/// The fields of a scenario, each as it was written.
pub(super) type Fields<'a> = IndexMap<String, &'a RawValue>;

/// The fields that hold grids by name.
const GRID_FIELDS: [&str; 3] = ["layers", "borders", "links"];

pub(super) fn fields_of(text: &str) -> Fields<'_> {
    serde_json::from_str(text).unwrap_or_default()
}

/// Notes in `world` whether the `text` that it was read from was changed by hand, and keeps the text if need be.
pub(super) fn remember(world: &mut World, text: &str) {
    let is_remakeable = Seal::of_text(text) == Seal::Remakeable;
    if is_remakeable && !world.made_by.is_later_than_this() {
        return;
    }
    // A file that was only reformatted, or saved with other line ends, is still the world that was written.
    if !is_remakeable && says_only_what_we_would(world, text) {
        return;
    }
    world.is_hand_edited = !is_remakeable;
    world.original.0 = Some(text.into());
}

/// If the seal in `text` is the one that `world` would get, all that we read is unchanged. What is left is what we don't.
fn says_only_what_we_would(world: &World, text: &str) -> bool {
    let ours = as_text(world);
    let ours = fields_of(&ours);
    let theirs = fields_of(text);
    let has_same_seal = ours.get("seal").map(|seal| seal.get()) == theirs.get("seal").map(|seal| seal.get());
    has_same_seal && keys_that_differ(&ours, &theirs).is_empty()
}

fn as_text(world: &World) -> String {
    let mut bytes = Vec::new();
    write::write(world, &mut bytes).expect("memory takes any write");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// Grids are compared only by their names, since one may be too large to hold as JSON values.
fn keys_that_differ(ours: &Fields<'_>, theirs: &Fields<'_>) -> Vec<String> {
    let names = |raw: &RawValue| serde_json::from_str::<BTreeMap<String, IgnoredAny>>(raw.get()).ok();
    let value = |raw: &RawValue| serde_json::from_str::<Value>(raw.get()).ok();
    let added = theirs.keys().filter(|&key| !ours.contains_key(key));
    let is_same = |key: &str| match (ours.get(key), theirs.get(key)) {
        (Some(ours), Some(theirs)) if ours.get() == theirs.get() => true,
        (Some(ours), Some(theirs)) if GRID_FIELDS.contains(&key) => names(ours) == names(theirs),
        (Some(ours), Some(theirs)) => value(ours) == value(theirs),
        _ => false,
    };
    ours.keys().chain(added).filter(|key| !is_same(key)).cloned().collect()
}

impl World {
    /// Whether the scenario that it was read from has a layer of this name, usable or not.
    #[cfg(feature = "render")]
    pub(crate) fn scenario_has_layer(&self, name: &str) -> bool {
        let fields = fields_of(self.original.0.as_deref().unwrap_or_default());
        fields.get("layers").is_some_and(|layers| fields_of(layers.get()).contains_key(name))
    }

    /// The fields of the scenario that it was read from which hold something that this release does not read.
    pub(crate) fn fields_with_unknown_content(&self) -> Vec<String> {
        let Some(original) = &self.original.0 else { return Vec::new() };
        let mut as_read = self.clone();
        as_read.original.0 = None;
        let ours = as_text(&as_read);
        let ours = fields_of(&ours);
        let theirs = fields_of(original);
        let mut unknown = Vec::new();
        for (key, raw) in &theirs {
            let known = ours.get(key).map(|known| known.get());
            let has_more = match known {
                None => true,
                Some(_) if GRID_FIELDS.contains(&key.as_str()) => keys_that_differ(&ours, &theirs).contains(key),
                Some(known) => has_keys_beyond(&parse(raw.get()), &parse(known)),
            };
            if has_more {
                unknown.push(key.clone());
            }
        }
        unknown
    }
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}

/// Whether `theirs` has a key, at any depth, that `ours` lacks.
fn has_keys_beyond(theirs: &Value, ours: &Value) -> bool {
    match (theirs, ours) {
        (Value::Object(theirs), Value::Object(ours)) => {
            theirs.iter().any(|(key, theirs)| ours.get(key).is_none_or(|ours| has_keys_beyond(theirs, ours)))
        }
        (Value::Array(theirs), Value::Array(ours)) => {
            theirs.iter().zip(ours).any(|(theirs, ours)| has_keys_beyond(theirs, ours))
        }
        _ => false,
    }
}
