//! All that must stay the same for a batch to be resumed.

use std::collections::BTreeMap;

use hexsynth::{Preset, Seed, gathered};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::args::{PictureArgs, Source};
use crate::commands::batch::search::SearchArgs;
use crate::commands::batch::seeds::Seeds;
use crate::commands::batch::worlds::Worlds;
use crate::output::Publisher;

/// What a batch is asked to do.
pub struct Request<'a> {
    pub source: &'a Source,
    pub worlds: &'a Worlds<'a>,
    pub seeds: &'a Seeds,
    pub search: &'a SearchArgs,
    pub picture: &'a PictureArgs,
    pub publisher: &'a Publisher,
}

/// A request as the journal stores it.
#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    release: String,
    pub preset: u32,
    pub seeds: u32,
    /// The options that are in use, by name. So a new option changes the plan of no batch that does without it.
    pub options: BTreeMap<String, Value>,
}

impl Plan {
    pub fn of(request: &Request<'_>) -> Self {
        let SearchArgs { conditions, best, by } = request.search;
        let formats: Vec<&str> = request.publisher.formats().iter().map(|format| format.name()).collect();
        let mut all = vec![
            ("--where", json!(conditions)),
            ("--best", json!(best)),
            ("--by", json!(by)),
            ("--reroll", json!(request.worlds.varied_keys())),
            ("--seed", json!(request.worlds.kept_seed.as_ref().map(Seed::as_str))),
            ("--format", json!(formats)),
        ];
        all.extend(request.picture.by_name());
        let unused = [json!(null), json!(false), json!([])];
        all.retain(|(_, value)| !unused.contains(value));
        Self {
            release: env!("CARGO_PKG_VERSION").into(),
            preset: preset_checksum(&request.source.preset),
            seeds: request.seeds.checksum(),
            options: gathered(all.into_iter().map(|(name, value)| (name.to_owned(), value))),
        }
    }

    pub fn change_from(&self, earlier: &Self) -> Option<String> {
        if self.release != earlier.release {
            return Some("hexsynth has been upgraded".into());
        }
        if let Some(change) = self.change_of_worlds(earlier.preset, earlier.seeds) {
            return Some(change);
        }
        let mut names = self.options.keys().chain(earlier.options.keys());
        let changed = names.find(|&name| self.options.get(name) != earlier.options.get(name))?;
        Some(format!("{changed} has changed"))
    }

    /// Compares the checksums of an earlier preset and of its seeds with this plan's.
    pub fn change_of_worlds(&self, preset: u32, seeds: u32) -> Option<String> {
        if self.preset != preset {
            Some("the preset has changed".into())
        } else if self.seeds != seeds {
            Some("the seeds have changed".into())
        } else {
            None
        }
    }
}

pub(super) fn preset_checksum(preset: &Preset) -> u32 {
    crc32fast::hash(preset.to_toml().as_bytes())
}
