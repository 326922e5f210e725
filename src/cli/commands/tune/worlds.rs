//! Turns documents into presets and worlds. The latest are kept, so that a change runs only the stages that it touches.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use hexsynth::{Error, Preset, Result, Seed, World};
use serde::Deserialize;

use super::file::TunedFile;
use crate::mutex::lock;

/// A larger world would leave the page waiting too long.
const MOST_CELLS: usize = 2_000_000;
/// Enough for a strip of seeds, or for a few tabs and a few steps of undo.
const MOST_KEPT: usize = 12;
/// Large worlds are kept only up to this many cells in all.
const MOST_KEPT_CELLS: usize = 2 * MOST_CELLS;

/// All that decides a world.
#[derive(Deserialize)]
pub struct Document {
    pub text: String,
    pub seed: String,
}

pub struct Worlds {
    file: Arc<TunedFile>,
    /// Both lists are LRU caches, with the one that was used last first.
    presets: Mutex<VecDeque<Parsed>>,
    worlds: Mutex<VecDeque<Arc<World>>>,
    /// Held while a world is made, so that two requests for it make it once.
    making: Mutex<()>,
}

#[derive(Clone)]
struct Parsed {
    text: Arc<str>,
    /// The same text means something else once a file that it extends has changed.
    state_of_others: u64,
    preset: Preset,
}

impl Worlds {
    pub fn new(file: Arc<TunedFile>) -> Self {
        Self { file, presets: Mutex::default(), worlds: Mutex::default(), making: Mutex::default() }
    }

    pub fn preset(&self, text: &str) -> Result<Preset> {
        let state_of_others = self.file.state_of_others();
        let is_same = |parsed: &Parsed| *parsed.text == *text && parsed.state_of_others == state_of_others;
        if let Some(parsed) = bring_to_front(&self.presets, is_same) {
            return Ok(parsed.preset);
        }
        let preset = self.file.preset(text)?;
        let mut presets = lock(&self.presets);
        presets.push_front(Parsed { text: text.into(), state_of_others, preset: preset.clone() });
        presets.truncate(MOST_KEPT);
        Ok(preset)
    }

    pub fn world(&self, document: &Document) -> Result<Arc<World>> {
        let preset = self.preset(&document.text)?;
        let seed: Seed = document.seed.parse()?;
        let cells = preset.map().cell_count();
        if cells > MOST_CELLS {
            return Err(Error::Limit(format!(
                "this page is limited to {MOST_CELLS} cells; tune a smaller world, and enlarge it with --size"
            )));
        }
        let kept = || bring_to_front(&self.worlds, |world| *world.seed() == seed && *world.preset() == preset);
        if let Some(world) = kept() {
            return Ok(world);
        }
        let _guard = lock(&self.making);
        if let Some(world) = kept() {
            return Ok(world);
        }
        let world = Arc::new(match bring_to_front(&self.worlds, |world| *world.seed() == seed) {
            Some(earlier) => earlier.regenerate(&preset)?,
            None => hexsynth::generate(&preset, &seed)?,
        });
        let mut worlds = lock(&self.worlds);
        worlds.push_front(Arc::clone(&world));
        worlds.truncate(MOST_KEPT.min(MOST_KEPT_CELLS / cells));
        Ok(world)
    }
}

fn bring_to_front<T: Clone>(list: &Mutex<VecDeque<T>>, is_wanted: impl Fn(&T) -> bool) -> Option<T> {
    let mut list = lock(list);
    let position = list.iter().position(is_wanted)?;
    let item = list.remove(position)?;
    list.push_front(item.clone());
    Some(item)
}
