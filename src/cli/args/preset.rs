//! Which preset to use, and what to change in it.

use std::collections::BTreeSet;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::{Args, ValueHint};
use hexsynth::{BuiltIn, Error, Override, Preset, Recipe, Seed, World};

use super::Reroll;
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::mutex::lock;
use crate::output::{file_slug, slug};

#[derive(Args, Clone)]
pub struct PresetArgs {
    /// A built-in preset, a TOML file, or a PNG or scenario whose world to make again
    #[arg(default_value = "quest", value_hint = ValueHint::FilePath)]
    pub preset: PathBuf,
    #[command(flatten)]
    pub changes: ChangeArgs,
}

#[derive(Args, Clone, Default)]
pub struct ChangeArgs {
    /// The width and height in cells, such as 120x60
    #[arg(long, value_name = "WxH", value_parser = parse_size, help_heading = "World")]
    size: Option<(u64, u64)>,
    /// The outline; a cylinder wraps from east to west
    #[arg(long, value_parser = ["hexagon", "rectangle", "cylinder"], ignore_case = true, help_heading = "World")]
    shape: Option<String>,
    /// The number of sides, each with a country
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "World")]
    sides: Option<i64>,
    /// Changes one key of the preset, such as world.water=60 or unit.town.independent.plains=2. Repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", help_heading = "World")]
    settings: Vec<Override>,
}

/// A preset, and what is known of where it came from.
pub struct Source {
    pub preset: Preset,
    /// What its files are called.
    pub name: String,
    /// The seed of the picture or scenario that it was read from.
    pub stored_seed: Option<Seed>,
    /// Whether, with that seed, it makes exactly that file's world.
    pub is_faithful: bool,
    /// What the rerolls add to the names of its files.
    reroll_suffix: String,
    /// The recipe of that file, if its world was changed by hand.
    pub hand_edited: Option<Recipe>,
}

impl PresetArgs {
    pub fn unchanged(preset: PathBuf) -> Self {
        Self { preset, changes: ChangeArgs::default() }
    }

    /// The same, with more settings after its own.
    pub fn and(&self, settings: Vec<Override>) -> Self {
        let mut more = self.clone();
        more.changes.settings.extend(settings);
        more
    }

    /// The TOML file that it names, if it names one that exists.
    pub fn file(&self) -> Option<PathBuf> {
        if is_world_file(&self.preset) {
            return None;
        }
        Preset::files(&self.preset).into_iter().next().filter(|path| path.is_file())
    }

    /// The text to start a new file from.
    pub fn copy(&self, source: &Source) -> String {
        match built_in(&self.preset) {
            Some(built_in) => built_in.toml().to_owned(),
            None => source.preset.to_toml(),
        }
    }

    pub fn load(&self) -> Outcome<Source> {
        let path = &self.preset;
        let overrides = self.changes.overrides()?;
        let name = match built_in(path) {
            Some(built_in) => built_in.name().to_owned(),
            None => file_slug(path),
        };
        if name.parse::<u64>().is_ok()
            && Preset::files(path).iter().all(|file| !file.exists())
            && path.extension().is_none()
        {
            return Err(Failure::Usage(format!(
                "there is no preset called `{name}`; did you mean --seed {name}, or --sides {name}?"
            )));
        }
        if !is_world_file(path) {
            let preset = Preset::load_with(path, &overrides)?;
            note_once(&preset);
            return Ok(Source {
                preset,
                name,
                stored_seed: None,
                is_faithful: false,
                reroll_suffix: String::new(),
                hand_edited: None,
            });
        }
        let recipe = load_recipe(path)?;
        Ok(Source {
            preset: recipe.preset.with(&overrides)?,
            name,
            stored_seed: Some(recipe.seed.clone()),
            is_faithful: recipe.is_current && overrides.is_empty(),
            reroll_suffix: String::new(),
            hand_edited: recipe.is_hand_edited.then_some(recipe),
        })
    }

    /// Like [`load`](Self::load), for a command that uses only the preset and the seed. It says what that leaves out.
    pub fn load_to_remake(&self) -> Outcome<Source> {
        let source = self.load()?;
        if source.hand_edited.is_some() {
            self.warn_of_hand_edits();
        }
        Ok(source)
    }

    pub fn warn_of_hand_edits(&self) {
        console::warn(format_args!(
            "{0} was edited by hand. Only its preset and seed are used here, without those changes. `render` and \
             `export` keep them all. If you changed terrain, units, starts or names, make edits of those with: \
             hexsynth edit {0} --from {0}",
            self.preset.display()
        ));
    }
}

impl ChangeArgs {
    /// The named options are shorthand for `--set`, and an explicit `--set` wins.
    pub fn overrides(&self) -> Outcome<Vec<Override>> {
        let mut overrides: Vec<Override> = Vec::new();
        if let Some((width, height)) = self.size {
            overrides.push(format!("world.width={width}").parse()?);
            overrides.push(format!("world.height={height}").parse()?);
        }
        if let Some(shape) = &self.shape {
            overrides.push(format!("world.shape={shape}").parse()?);
        }
        if let Some(sides) = self.sides {
            overrides.push(format!("countries.sides={sides}").parse()?);
        }
        overrides.extend_from_slice(&self.settings);
        Ok(overrides)
    }
}

impl Source {
    /// What the files of one world are called.
    pub fn stem(&self, seed: &Seed) -> String {
        let is_same_world = self.is_faithful && self.stored_seed.as_ref() == Some(seed);
        let stem = if is_same_world { self.name.clone() } else { format!("{}-{}", self.name, slug(seed.as_str())) };
        stem + &self.reroll_suffix
    }

    pub fn reroll(&mut self, reroll: &Reroll, seed: &Seed) {
        self.preset = reroll.apply(&self.preset, seed);
        self.reroll_suffix += &reroll.suffix(seed);
    }

    pub fn take_back(&mut self, reroll: &Reroll) {
        self.preset = reroll.take_back(&self.preset);
        self.reroll_suffix += &format!("-{}-reset", reroll.key);
    }

    /// Whether it stands for the very world of the file that it was read from.
    pub fn is_unchanged(&self, seed: &Seed) -> bool {
        self.is_faithful && self.stored_seed.as_ref() == Some(seed) && self.reroll_suffix.is_empty()
    }

    /// What a copy is called. Under a built-in's own name, `generate quest` would seem to ignore the edits.
    pub fn copy_name(&self) -> String {
        format!("my-{}.toml", self.name)
    }

    /// The seed that was asked for, or else the stored one, or else a new one.
    pub fn seed(&self, asked: Option<&Seed>) -> Seed {
        asked.or(self.stored_seed.as_ref()).cloned().unwrap_or_else(random_seed)
    }
}

/// It is short enough to retype.
pub fn random_seed() -> Seed {
    (RandomState::new().hash_one(()) % 1_000_000_000).into()
}

/// The world that a scenario holds, or that a picture shows.
pub fn load_world(path: &Path) -> Outcome<World> {
    refuse_preset(path)?;
    if has_extension(path, "png") { Ok(load_recipe(path)?.world()?) } else { Ok(World::load(path)?) }
}

pub fn load_recipe(path: &Path) -> Outcome<Recipe> {
    refuse_preset(path)?;
    let recipe = Recipe::load(path)?;
    if !recipe.is_current {
        console::warn(format_args!(
            "{} is from a release that makes other worlds from the same seeds; `render` draws a scenario as it was",
            path.display()
        ));
    }
    Ok(recipe)
}

fn refuse_preset(path: &Path) -> Outcome {
    if (built_in(path).is_some() && !path.exists()) || has_extension(path, "toml") {
        let name = path.display();
        return Err(Error::Invalid(format!(
            "`{name}` is a preset, not a world; make one with `hexsynth generate {name}`"
        ))
        .into());
    }
    Ok(())
}

/// A sweep or a watch loads one preset many times.
fn note_once(preset: &Preset) {
    static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    for note in preset.notes() {
        if lock(&TOLD).insert(note.clone()) {
            console::note(note);
        }
    }
}

fn built_in(path: &Path) -> Option<BuiltIn> {
    path.to_str().and_then(BuiltIn::named)
}

/// Whether `path` is a scenario or a picture and not a preset, by its name or else by how it starts.
pub fn is_world_file(path: &Path) -> bool {
    if ["json", "png", "svg", "jpg", "jpeg"].iter().any(|extension| has_extension(path, extension)) {
        return true;
    }
    if built_in(path).is_some() || !path.is_file() {
        return false;
    }
    const JSON_START: u8 = b'{';
    const PNG_START: u8 = 0x89;
    let mut start = [0];
    let is_read = File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read && matches!(start, [JSON_START | PNG_START])
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn parse_size(text: &str) -> Result<(u64, u64), &'static str> {
    let numbers = text
        .split_once(['x', 'X', '×', '*', ','])
        .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)));
    numbers.ok_or("write a size as WIDTHxHEIGHT in cells, such as 120x60")
}
