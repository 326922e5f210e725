//! The stages that have a seed of their own.

use std::collections::BTreeMap;

use super::place::Place;
use crate::preset::schema::{ByName, SeedText};
use crate::spelling::{fold, suggest};
use crate::{Seed, Stage};

pub(crate) type StageSeeds = BTreeMap<Stage, Seed>;

#[inline(never)]
pub(super) fn resolve(seeds: &ByName<SeedText>, table: &Place<'_>) -> StageSeeds {
    let mut resolved = StageSeeds::new();
    for (key, SeedText(text)) in seeds {
        let Some(&stage) = Stage::ALL.iter().find(|stage| stage.key() == fold(key)) else {
            let hint = suggest(key, Stage::seed_keys().iter().map(String::as_str));
            table.at(key).report_key(format!("unknown stage `{key}` in `seeds`"), hint);
            continue;
        };
        if text.trim().is_empty() {
            continue;
        }
        match text.parse() {
            Ok(seed) => {
                resolved.insert(stage, seed);
            }
            Err(error) => table.at(key).report(format!("`seeds.{key}` is no seed"), error.to_string()),
        }
    }
    resolved
}
