//! Which preset to use, and what to change in it.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use hexsynth::{BuiltIn, Override, Preset, Recipe, Seed};

use crate::console;
use crate::failure::Outcome;
use crate::output::slug;

#[derive(Args, Clone)]
pub struct PresetArgs {
    /// A built-in preset, a TOML file, or a PNG or scenario whose world to make again
    #[arg(default_value = "quest", value_hint = ValueHint::FilePath)]
    pub preset: PathBuf,
    /// The width and height in cells, such as 120x60
    #[arg(long, value_name = "WxH", value_parser = parse_size, help_heading = "World")]
    size: Option<(u64, u64)>,
    /// The outline; a cylinder wraps from east to west
    #[arg(long, value_parser = ["hexagon", "rectangle", "cylinder"], ignore_case = true, help_heading = "World")]
    shape: Option<String>,
    /// The number of sides, each with a country
    #[arg(long, value_name = "N", help_heading = "World")]
    sides: Option<u32>,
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
}

impl PresetArgs {
    pub fn unchanged(preset: PathBuf) -> Self {
        Self { preset, size: None, shape: None, sides: None, settings: Vec::new() }
    }

    pub fn load(&self) -> Outcome<Source> {
        let (path, overrides) = (&self.preset, self.overrides()?);
        if !is_world_file(path) {
            let name = built_in(path).map_or_else(
                || slug(&path.file_stem().unwrap_or_default().to_string_lossy()),
                |built_in| built_in.name().into(),
            );
            return Ok(Source {
                preset: Preset::load_with(path, &overrides)?,
                name,
                stored_seed: None,
                is_faithful: false,
            });
        }
        let Recipe { preset, seed, is_current, .. } = Recipe::load(path)?;
        if !is_current {
            console::warn(format_args!(
                "{} is from a release that makes other worlds from the same seeds; `render` draws a scenario as it was",
                path.display()
            ));
        }
        let name = slug(&preset.title().to_lowercase().replace(' ', "-"));
        Ok(Source {
            preset: preset.with(&overrides)?,
            name,
            stored_seed: Some(seed),
            is_faithful: is_current && overrides.is_empty(),
        })
    }

    /// The named options are shorthand for `--set`, and an explicit `--set` wins.
    fn overrides(&self) -> Outcome<Vec<Override>> {
        let size = self
            .size
            .into_iter()
            .flat_map(|(width, height)| [format!("world.width={width}"), format!("world.height={height}")]);
        let shape = self.shape.iter().map(|shape| format!("world.shape={shape}"));
        let sides = self.sides.map(|sides| format!("countries.sides={sides}"));
        let named = size.chain(shape).chain(sides).map(|setting| Ok(setting.parse()?));
        named.chain(self.settings.iter().cloned().map(Ok)).collect()
    }
}

impl Source {
    /// The seed that was asked for, or else the stored one, or else a new one that is short enough to retype.
    pub fn seed(&self, asked: Option<&Seed>) -> Seed {
        asked
            .or(self.stored_seed.as_ref())
            .cloned()
            .unwrap_or_else(|| (RandomState::new().hash_one(()) % 1_000_000_000).into())
    }
}

fn built_in(path: &Path) -> Option<BuiltIn> {
    path.to_str().and_then(BuiltIn::named)
}

/// Whether `path` is a scenario or a picture and not a preset, by its name or else by how it starts.
pub fn is_world_file(path: &Path) -> bool {
    let starts_like_one = || {
        let mut start = [0];
        let is_read = built_in(path).is_none()
            && path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
        is_read && matches!(start, [b'{' | 0x89])
    };
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("json") || extension.eq_ignore_ascii_case("png"))
        || starts_like_one()
}

fn parse_size(text: &str) -> Result<(u64, u64), &'static str> {
    let numbers = text
        .split_once(['x', 'X', '×', '*', ','])
        .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)));
    numbers.ok_or("write a size as WIDTHxHEIGHT in cells, such as 120x60")
}
