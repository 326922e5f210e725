//! Reads the recipe of a scenario or a PNG, without the rest.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::read::{self, Reading, check_heading};
use crate::seal::Seal;
use crate::{Error, Preset, Recipe, Release, Result, input, limits};

#[derive(Deserialize)]
struct Stored {
    generator: Release,
    seed: String,
    preset: serde_json::Value,
    /// The recipe in a PNG has none.
    layers: Option<IgnoredAny>,
}

impl Recipe {
    /// Reads the recipe in a scenario file or, with the `render` feature, in a PNG.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = input::read(path, "scenario", limits::SCENARIO_BYTES)?;
        Self::from_bytes(&bytes).map_err(|why| Error::Scenario(format!("{}: {why}", path.display())))
    }

    /// The same for the bytes of such a file. See [`Recipe`] for an example.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let text = match bytes {
            #[cfg(feature = "render")]
            [0x89, b'P', b'N', b'G', ..] => super::png::read_recipe(bytes).map(Into::into),
            _ => input::decode_scenario(bytes),
        };
        text.and_then(|text| parse(&text)).map_err(Error::Scenario)
    }
}

fn parse(text: &str) -> Reading<Recipe> {
    check_heading(text)?;
    let stored: Stored = serde_json::from_str(text).map_err(|error| format!("the scenario is damaged: {error}"))?;
    let mut recipe = Recipe {
        preset: Preset::from_json(&stored.preset).map_err(|error| format!("its preset is damaged:\n{error}"))?,
        seed: stored.seed.parse().map_err(|error: Error| error.to_string())?,
        is_current: stored.generator.algorithm == Release::ALGORITHM,
        made_by: stored.generator,
        is_hand_edited: false,
        hand_edited: None,
    };
    if stored.layers.is_some() && Seal::of_text(text) != Seal::Remakeable {
        let world = read::read(text).ok();
        recipe.is_hand_edited = world.as_ref().is_none_or(|world| world.is_hand_edited);
        recipe.hand_edited = world.filter(|world| world.is_hand_edited);
    }
    Ok(recipe)
}
