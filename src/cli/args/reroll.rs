//! `--reroll`: another seed for one stage.

use std::str::FromStr;

use hexsynth::{Error, Preset, Seed, Stage};

use crate::output::slug;

/// `STAGE` or `STAGE=SEED`
#[derive(Clone, Debug)]
pub struct Reroll {
    /// As it is written in `[seeds]`.
    pub key: String,
    stages: Vec<Stage>,
    pub seed: Option<Seed>,
}

impl FromStr for Reroll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, seed) = match text.split_once('=') {
            Some((name, seed)) => (name, Some(seed.parse()?)),
            None => (text, None),
        };
        let stages = Stage::with_seed_key(name)?;
        let key = if let [only] = stages.as_slice() { only.key() } else { name.trim().to_lowercase() };
        Ok(Self { key, stages, seed })
    }
}

impl Reroll {
    pub fn apply(&self, preset: &Preset, seed: &Seed) -> Preset {
        self.stages.iter().fold(preset.clone(), |preset, &stage| preset.with_seed(stage, seed))
    }

    /// What sets the files of a rerolled world apart, such as `-countries-3`.
    pub fn suffix(&self, seed: &Seed) -> String {
        format!("-{}-{}", self.key, slug(seed.as_str()))
    }
}
