//! `--reroll`: another seed for one stage.

use std::str::FromStr;

use hexsynth::{Error, Preset, Seed, Stage};

use crate::output::slug;

/// `STAGE`, `STAGE=SEED` or `STAGE=`
#[derive(Clone, Debug)]
pub struct Reroll {
    /// As it is written in `[seeds]`.
    pub key: String,
    stages: Vec<Stage>,
    pub seed: Option<Seed>,
    /// `STAGE=` gives the stage the world's seed again.
    pub is_taken_back: bool,
}

impl FromStr for Reroll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, seed) = match text.split_once('=') {
            Some((name, seed)) if seed.trim().is_empty() => (name, None),
            Some((name, seed)) => (name, Some(seed.parse()?)),
            None => (text, None),
        };
        let stages = Stage::with_seed_key(name)?;
        let key = if let [only] = stages.as_slice() { only.key() } else { name.trim().to_lowercase() };
        let is_taken_back = seed.is_none() && text.contains('=');
        Ok(Self { key, stages, seed, is_taken_back })
    }
}

impl Reroll {
    pub fn apply(&self, preset: &Preset, seed: &Seed) -> Preset {
        self.stages.iter().fold(preset.clone(), |preset, &stage| preset.with_seed(stage, seed))
    }

    pub fn take_back(&self, preset: &Preset) -> Preset {
        self.stages.iter().fold(preset.clone(), |preset, &stage| preset.without_seed(stage))
    }

    /// What sets the files of a rerolled world apart, such as `-countries-3`.
    pub fn suffix(&self, seed: &Seed) -> String {
        format!("-{}-{}", self.key, slug(seed.as_str()))
    }
}
