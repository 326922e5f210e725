//! What each seed of a batch stands for: a whole world, or one stage of a world that is otherwise kept.

use hexsynth::{Preset, Seed, World};

use crate::args::{Reroll, Source};
use crate::failure::{Failure, Outcome};

pub struct Worlds<'a> {
    source: &'a Source,
    /// The stages that take the seeds. With none, whole worlds do.
    varied: Vec<&'a Reroll>,
    /// The seed of the world whose stages are varied.
    pub kept_seed: Option<Seed>,
    /// That world, whose other stages need not run again. `None` if the preset allows none as it is.
    kept: Option<World>,
}

impl<'a> Worlds<'a> {
    /// The `rerolls` that name a seed must be in `source` already.
    pub fn new(source: &'a Source, rerolls: &'a [Reroll], seed: Option<&Seed>) -> Outcome<Self> {
        let varied: Vec<&Reroll> =
            rerolls.iter().filter(|reroll| reroll.seed.is_none() && !reroll.is_taken_back).collect();
        if varied.is_empty() {
            if seed.is_some() {
                return Err(Failure::Usage(
                    "a batch takes --seeds; --seed names the world to keep with --reroll STAGE".into(),
                ));
            }
            return Ok(Self { source, varied, kept_seed: None, kept: None });
        }
        let Some(kept_seed) = seed.or(source.stored_seed.as_ref()) else {
            return Err(Failure::Usage("--reroll needs a world to keep: give its PNG or scenario, or --seed".into()));
        };
        let kept = with_history(&source.preset, kept_seed).ok();
        Ok(Self { source, varied, kept_seed: Some(kept_seed.clone()), kept })
    }

    pub fn generate(&self, seed: &Seed) -> hexsynth::Result<World> {
        let preset = self.varied.iter().fold(self.source.preset.clone(), |preset, reroll| reroll.apply(&preset, seed));
        match &self.kept {
            Some(kept) => kept.regenerate(&preset),
            None => hexsynth::generate(&preset, self.kept_seed.as_ref().unwrap_or(seed)),
        }
    }

    /// What the files of that world are called: the same as by `generate`.
    pub fn stem(&self, seed: &Seed) -> String {
        let stem = self.source.stem(self.kept_seed.as_ref().unwrap_or(seed));
        self.varied.iter().fold(stem, |stem, reroll| stem + &reroll.suffix(seed))
    }

    pub fn varied_keys(&self) -> Vec<&str> {
        self.varied.iter().map(|reroll| reroll.key.as_str()).collect()
    }
}

/// A very large world remembers its stages only if it is a rerun itself. For any other, that costs nothing.
fn with_history(preset: &Preset, seed: &Seed) -> hexsynth::Result<World> {
    hexsynth::generate(preset, seed)?.regenerate(preset)
}
