//! Presets: from TOML text to the rules that the stages follow.
//!
//! ```text
//! layers (find, parse, merge) -> tree -> reader -> schema (names as text) -> rules (names as indices)
//! ```

mod builtin;
mod describe;
mod difference;
mod edit;
mod files;
mod image;
mod layers;
mod merge;
mod overrides;
mod properties;
mod reader;
pub(crate) mod rules;
pub(crate) mod schema;
mod statements;
mod syntax;
mod tree;
mod typos;
pub(crate) mod version;
pub(crate) mod write;
#[cfg(feature = "edit")]
mod write_into;

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use builtin::BuiltIn;
pub use edit::Edit;
use files::Files;
#[cfg(feature = "render")]
pub(crate) use image::SEA_LEVEL_KEYWORD;
pub(crate) use image::{FieldImage, WHITE};
pub use image::{SeaLevel, SeaLevelSource};
use layers::{Flattened, Layer};
pub use overrides::Override;
pub use rules::{Overlay, OverlayId, Terrain, TerrainId, UnitType, UnitTypeId};
use rules::{Rules, StageSeeds};
pub(crate) use schema::Percent;
pub use schema::{Color, Distance, DistanceUnit, Properties, Property};
use schema::{SeedText, Settings};
use tree::{Node, Origin};

use crate::diagnostics::Problem;
use crate::hex::Map;
use crate::source::SourceKind;
use crate::{Error, Result, Seed, Stage, input};

/// A checked description of a kind of world. Cloning one is cheap.
///
/// ```
/// use hexsynth::Preset;
///
/// let isles = Preset::from_toml("extends = 'quest'\ntitle = 'Isles'\nworld.water = 60")?;
/// assert_eq!(isles.title(), "Isles");
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone)]
pub struct Preset {
    checked: Arc<Checked>,
    /// Kept apart from the other settings, so that a reroll has nothing to check again.
    seeds: Arc<StageSeeds>,
}

struct Checked {
    /// Kept so that mistakes in later overrides can still point into the files.
    tree: Node,
    settings: Settings,
    rules: Rules,
    notes: Vec<String>,
}

impl Preset {
    /// Loads the built-in preset of this name, or else the TOML file at this path.
    ///
    /// `quest` is the newest edition of that built-in. `quest@1` is the first, whose worlds never change.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(name_or_path, &[])
    }

    /// Like [`load`](Self::load), with `overrides` applied in order before anything is checked.
    pub fn load_with(name_or_path: impl AsRef<Path>, overrides: &[Override]) -> Result<Self> {
        Self::find(name_or_path.as_ref(), overrides, &Files::default())
    }

    /// Reads a preset from TOML text. A path in its `extends` starts from the current folder.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::from_layer(Layer::from_text("preset", text), &[], &Files::default())
    }

    /// Reads a preset from the bytes of a TOML file, however an editor saved it.
    ///
    /// ```
    /// let preset = hexsynth::Preset::from_bytes(b"\xef\xbb\xbfversion = 2\r\nextends = 'duel'\r\n")?;
    /// assert_eq!(preset, hexsynth::Preset::load("duel")?);
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_toml(&input::decode(bytes).map_err(Error::Invalid)?)
    }

    /// The files that [`load`](Self::load) reads, or looks for, even if the preset is broken. Watch these to reload it.
    pub fn files(name_or_path: impl AsRef<Path>) -> Vec<PathBuf> {
        let files = Files::default();
        _ = Self::find(name_or_path.as_ref(), &[], &files);
        files.into_sought()
    }

    /// Reads `text` as if it were saved at `path`. It may refer to none but the `allowed` [`files`](Self::files).
    #[doc(hidden)]
    pub fn from_draft(text: &str, path: impl AsRef<Path>, allowed: &[PathBuf]) -> Result<Self> {
        Self::from_layer(Layer::at(path.as_ref().to_owned(), text), &[], &Files::only(allowed))
    }

    /// A copy of this preset with `overrides` applied in order.
    pub fn with(&self, overrides: &[Override]) -> Result<Self> {
        let mut tree = self.checked.tree.clone();
        if !self.seeds.is_empty() {
            let seeds = serde_json::json!({ "seeds": self.settings_with_seeds().seeds });
            let seeds = Node::from_json(&seeds, &tree.origin);
            merge::merge_presets(&mut tree, seeds, &mut Vec::new());
        }
        Self::check(Flattened { tree, notes: self.checked.notes.clone() }, overrides, &Files::default(), Vec::new())
    }

    /// A copy of this preset in which `stage` has a seed of its own, as in `[seeds]`.
    /// See [`World::reroll`](crate::World::reroll).
    #[must_use]
    pub fn with_seed(&self, stage: Stage, seed: impl Into<Seed>) -> Self {
        let mut copy = self.clone();
        Arc::make_mut(&mut copy.seeds).insert(stage, seed.into());
        copy
    }

    /// A copy of this preset in which `stage` has the world's seed again.
    #[must_use]
    pub fn without_seed(&self, stage: Stage) -> Self {
        let mut copy = self.clone();
        Arc::make_mut(&mut copy.seeds).remove(&stage);
        copy
    }

    /// A copy of this preset with `edits` after those that it has. See [`World::edit`](crate::World::edit).
    ///
    /// # Errors
    ///
    /// If an edit could apply to none of its worlds: it lies outside the map, or names an unknown type.
    pub fn with_edits(&self, edits: &[Edit]) -> Result<Self> {
        if edits.is_empty() {
            return Ok(self.clone());
        }
        let text: String = edits.iter().map(Edit::to_string).collect();
        self.with(&[Override(syntax::parse_document(&Origin::new("the new edits", text, SourceKind::Document))?)])
    }

    /// The stages that have a seed of their own, in order.
    pub fn seeds(&self) -> impl Iterator<Item = (Stage, &Seed)> {
        self.seeds.iter().map(|(&stage, seed)| (stage, seed))
    }

    /// How many `[[edit]]` it has.
    pub fn edit_count(&self) -> usize {
        self.rules().edits.len()
    }

    /// The name that maps carry.
    pub fn title(&self) -> &str {
        &self.settings().title
    }

    /// Its `version`, which chooses its defaults and the edition of the built-ins that it extends.
    pub fn version(&self) -> u32 {
        self.settings().version.unsigned()
    }

    /// One line on what kind of world this makes.
    pub fn description(&self) -> &str {
        &self.settings().description
    }

    /// The size and shape of its worlds.
    pub fn map(&self) -> Map {
        self.rules().map
    }

    /// The distance from the center of a cell to that of the next, if `world.cell_width` gives it.
    ///
    /// ```
    /// let width = hexsynth::Preset::load("hexcrawl")?.cell_width().unwrap();
    /// assert_eq!(width.times(4.0).to_string(), "24 miles");
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn cell_width(&self) -> Option<Distance> {
        self.settings().world.cell_width
    }

    /// The kinds of terrain, in order. [`TerrainId::index`] is a position in this list.
    pub fn terrains(&self) -> &[Terrain] {
        self.rules().terrains.as_slice()
    }

    /// The kinds of overlay, in order. [`OverlayId::index`] is a position in this list.
    pub fn overlays(&self) -> &[Overlay] {
        self.rules().overlays.as_slice()
    }

    /// The kinds of unit, in order. [`UnitTypeId::index`] is a position in this list.
    pub fn unit_types(&self) -> &[UnitType] {
        self.rules().unit_types.as_slice()
    }

    /// The names of the materials, in the order of every [`supply`](crate::Unit::supply).
    pub fn materials(&self) -> &[String] {
        &self.rules().materials
    }

    /// The sea level of `altitude.image`, if that picture decides how much of the world is water.
    pub fn sea_level(&self) -> Option<SeaLevel> {
        let image = self.rules().images[0].as_ref()?;
        let has_sea = self.terrains().iter().any(|terrain| terrain.liquid);
        (has_sea && rules::image_sets_water(self.settings())).then_some(image.shore.level)
    }

    /// Settings that are allowed but probably not meant.
    pub fn warnings(&self) -> &[String] {
        &self.rules().warnings
    }

    /// Advice on how its files are written. Unlike [`warnings`](Self::warnings), it is not stored with a world.
    pub fn notes(&self) -> &[String] {
        &self.checked.notes
    }

    /// The whole setup in plain words.
    pub fn describe(&self) -> String {
        describe::describe(self)
    }

    /// The preset as one TOML file that needs no other, with `extends` and all overrides resolved.
    pub fn to_toml(&self) -> String {
        write::toml_of(&self.settings_with_seeds())
    }

    /// The JSON Schema of a preset, by which an editor can complete its keys.
    pub fn json_schema() -> String {
        schema::PRESET_SCHEMA.trim_end().to_owned()
    }

    /// Reads the settings that a scenario stores. They are complete, so nothing is laid beneath them.
    pub(crate) fn from_json(json: &serde_json::Value) -> Result<Self> {
        let tree = Node::from_json(json, &Origin::new("the scenario's preset", "", SourceKind::Document));
        Self::check(Flattened { tree, notes: Vec::new() }, &[], &Files::only(&[]), Vec::new())
    }

    /// All the settings, as a file stores them.
    pub(crate) fn settings_with_seeds(&self) -> Cow<'_, Settings> {
        let mut settings = Cow::Borrowed(self.settings());
        for (stage, seed) in self.seeds() {
            settings.to_mut().seeds.insert(stage.key(), SeedText(seed.to_string()));
        }
        settings
    }

    /// Tells apart the states of a world, for a file that has no room for its preset.
    #[cfg(any(feature = "render", feature = "tiled"))]
    pub(crate) fn checksum(&self) -> String {
        format!("{:08x}", crc32fast::hash(self.to_toml().as_bytes()))
    }

    /// The tileset that its `[tiled]` names, as a path from an exported map.
    #[doc(hidden)]
    pub fn own_tileset(&self) -> Option<String> {
        // Tiled separates folders with slashes on every system.
        let path = self.settings().tiled.tileset.trim().replace('\\', "/");
        if path.is_empty() { None } else { Some(path) }
    }

    /// The settings, less `[seeds]`.
    pub(crate) fn settings(&self) -> &Settings {
        &self.checked.settings
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.checked.rules
    }

    /// What its maps and texts call a road: `road`, unless `roads.name` says otherwise.
    #[doc(hidden)]
    pub fn road_name(&self) -> &str {
        &self.rules().routes[0].name
    }

    fn find(name: &Path, overrides: &[Override], files: &Files<'_>) -> Result<Self> {
        Self::from_layer(Layer::find(name, version::NEWEST, Path::new(""), files)?, overrides, files)
    }

    fn from_layer(layer: Layer, overrides: &[Override], files: &Files<'_>) -> Result<Self> {
        let mut problems = Vec::new();
        let flattened = layers::flatten(layer, files, &mut problems)?;
        Self::check(flattened, overrides, files, problems)
    }

    fn check(
        flattened: Flattened,
        overrides: &[Override],
        files: &Files<'_>,
        mut problems: Vec<Problem>,
    ) -> Result<Self> {
        let Flattened { mut tree, notes } = flattened;
        let origin = tree.origin.clone();
        for setting in overrides {
            merge::merge_presets(&mut tree, setting.0.clone(), &mut problems);
        }
        // What is missing altogether is missing from the file, not from the last override.
        tree.origin = origin;
        let Some(mut settings) = reader::read::<Settings>(&tree, &mut problems) else { return Err(problems.into()) };
        let misread = problems.len();
        version::fill_defaults(&mut settings);
        let images = image::load_both(&mut settings, &tree, files, &mut problems);
        match rules::resolve(&settings, images, &tree, &mut problems) {
            Some((rules, seeds)) if problems.is_empty() => {
                settings.seeds.clear();
                Ok(Self { checked: Arc::new(Checked { tree, settings, rules, notes }), seeds: Arc::new(seeds) })
            }
            _ => {
                // What was misread is left out. A built-in that then misses it is not at fault, and would bury the cause.
                let later = problems.split_off(misread);
                problems.extend(later.into_iter().filter(|problem| misread == 0 || !problem.origin.is_built_in()));
                Err(problems.into())
            }
        }
    }
}

impl PartialEq for Preset {
    fn eq(&self, other: &Self) -> bool {
        self.settings() == other.settings() && self.seeds == other.seeds
    }
}

impl fmt::Debug for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Preset").field("title", &self.title()).field("map", &self.map()).finish_non_exhaustive()
    }
}
