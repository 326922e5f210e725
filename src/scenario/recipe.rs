use std::path::Path;

use serde::Deserialize;

use super::read::check_heading;
use crate::{Error, Preset, Release, Result, Seed, input, limits};

/// The preset and the seed that made a world. Every scenario and every PNG carries them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// With `extends` and all overrides resolved.
    pub preset: Preset,
    /// The seed.
    pub seed: Seed,
    /// Whether this release makes the same world from them as the one that wrote the file.
    pub is_current: bool,
}

#[derive(Deserialize)]
struct Stored {
    generator: Release,
    seed: String,
    preset: serde_json::Value,
}

impl Recipe {
    /// Reads the recipe in a scenario file or, with the `render` feature, in a PNG.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = input::read(path, "scenario", limits::SCENARIO_BYTES)?;
        let text = match bytes.as_slice() {
            #[cfg(feature = "render")]
            [0x89, b'P', b'N', b'G', ..] => crate::export::png::recipe_text(&bytes).map(Into::into),
            _ => input::decode_scenario(&bytes),
        };
        text.and_then(|text| Self::parse(&text)).map_err(|why| Error::Scenario(format!("{}: {why}", path.display())))
    }

    fn parse(text: &str) -> Result<Self, String> {
        check_heading(text)?;
        let stored: Stored = serde_json::from_str(text).map_err(|error| format!("the scenario is damaged: {error}"))?;
        Ok(Self {
            preset: Preset::from_json(&stored.preset).map_err(|error| format!("its preset is damaged:\n{error}"))?,
            seed: stored.seed.parse().map_err(|error: Error| error.to_string())?,
            is_current: stored.generator.algorithm == Release::ALGORITHM,
        })
    }
}
