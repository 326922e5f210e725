//! Finds a preset, follows its `extends` chain, and merges the layers into one tree.

use std::path::{Path, PathBuf};

use super::builtin::BuiltIn;
use super::files::Files;
use super::merge::merge_presets;
use super::syntax::parse_document;
use super::tree::{Node, Origin, Value};
use super::typos::typo_notes;
use super::version::{self, FIRST, NEWEST};
use crate::diagnostics::Problem;
use crate::source::SourceKind;
use crate::spelling::suggest;
use crate::{Error, Result, input, limits};

/// The text of one preset in a chain.
pub(super) struct Layer {
    origin: Origin,
    /// `None` for a built-in, and for text handed over by a program.
    path: Option<PathBuf>,
}

impl Layer {
    pub fn from_text(label: &str, text: &str) -> Self {
        Self { origin: Origin::new(label, tidied(text), SourceKind::Document), path: None }
    }

    fn built_in(name: &str, text: &str) -> Self {
        Self { origin: Origin::new(format!("built-in {name}"), tidied(text), SourceKind::BuiltIn), path: None }
    }

    pub fn at(path: PathBuf, text: &str) -> Self {
        Self { origin: Origin::of_file(&path, tidied(text)), path: Some(path) }
    }

    /// The built-in called `name`, or else the file at that path from `folder`, whose `.toml` may be left off.
    /// A built-in without an `@` is the edition of `version`.
    pub fn find(name: &Path, version: u32, folder: &Path, files: &Files<'_>) -> Result<Self> {
        let spelled = name.to_string_lossy();
        if let Some(built_in) = BuiltIn::find(&spelled, version) {
            return Ok(Self::built_in(built_in.name(), built_in.toml()));
        }
        let spellings = [name.to_owned(), format!("{spelled}.toml").into(), spelled.replace('\\', "/").into()];
        let Some(path) = files.find(folder, &spellings)? else {
            if let Some(why) = BuiltIn::missing_edition(&spelled, version) {
                return Err(Error::Invalid(why));
            }
            let hint = suggest(&spelled, BuiltIn::all().iter().map(BuiltIn::name)).replace("choices", "built-ins");
            let path = folder.join(name);
            let what = if path.is_dir() { "a folder, not a preset" } else { "neither a file nor a built-in preset" };
            return Err(Error::Invalid(format!("`{}` is {what}\n{hint}", path.display())));
        };
        let bytes = input::read(&path, "preset", limits::PRESET_BYTES)?;
        let text = input::decode(&bytes).map_err(|why| Error::Invalid(format!("{}: {why}", path.display())))?;
        Ok(Self::at(path, &text))
    }

    fn is_same_file(&self, other: &Self) -> bool {
        let real_path = |layer: &Self| layer.path.as_ref()?.canonicalize().ok();
        real_path(self).is_some_and(|path| Some(path) == real_path(other))
    }
}

fn tidied(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// A chain of presets as one.
pub(super) struct Flattened {
    pub tree: Node,
    /// Advice on how the files are written. It says nothing of their worlds.
    pub notes: Vec<String>,
}

/// The settings of `top`, laid over those of all that it extends, and those over the built-in namers.
pub(super) fn flatten(top: Layer, files: &Files<'_>, problems: &mut Vec<Problem>) -> Result<Flattened> {
    let mut chain = vec![top];
    let mut trees = Vec::new();
    let mut notes = Vec::new();
    while let Some(layer) = chain.get(trees.len()) {
        let mut tree = parse_document(&layer.origin)?;
        refuse_newer_version(&tree)?;
        if let Some(extends) = tree.take("extends") {
            let version = version::named_in(&tree);
            if version.is_none() {
                notes.extend(edition_note(layer, &extends));
            }
            let parent = parent(&chain, layer, version.unwrap_or(FIRST), &extends, files);
            chain.push(parent.map_err(|problem| vec![problem])?);
        }
        trees.push(tree);
    }
    let mut merged = foundation(trees.iter().find_map(version::named_in).unwrap_or(FIRST))?;
    for tree in trees.into_iter().rev() {
        notes.extend(typo_notes(&merged, &tree));
        merge_presets(&mut merged, tree, problems);
    }
    Ok(Flattened { tree: merged, notes })
}

/// Tells the author of a file without a `version` that the built-in it extends has a newer edition.
fn edition_note(layer: &Layer, extends: &Node) -> Option<String> {
    let Value::Text(name) = &extends.value else { return None };
    if name.contains('@') {
        return None;
    }
    let name = BuiltIn::find(name, FIRST)?.name();
    Some(format!(
        "{} has no `version`, so it extends `{name}@{FIRST}`; add `version = {NEWEST}` for the newest `{name}`, \
         or `version = {FIRST}` to keep its worlds",
        layer.origin.source.label
    ))
}

/// What lies beneath every preset of `version`.
pub(super) fn foundation(version: u32) -> Result<Node, Vec<Problem>> {
    let namers = version::edition(version).map_or("", |edition| edition.namers);
    parse_document(&Layer::built_in("namers", namers).origin)
}

/// A newer preset is refused for what it is, before its new keys can be taken for mistakes.
fn refuse_newer_version(tree: &Node) -> Result<(), Vec<Problem>> {
    match tree.entry("version").map(|entry| &entry.node) {
        Some(Node { value: Value::Number(version), origin }) if *version > f64::from(NEWEST) => {
            let message = format!("this preset is version {version}, and this hexsynth reads up to version {NEWEST}");
            Err(vec![Problem::new(message, origin.clone()).help("upgrade hexsynth")])
        }
        _ => Ok(()),
    }
}

fn parent(chain: &[Layer], child: &Layer, version: u32, extends: &Node, files: &Files<'_>) -> Result<Layer, Problem> {
    let problem = |message: &str| Problem::new(message, extends.origin.clone());
    let Value::Text(name) = &extends.value else {
        return Err(problem("`extends` must be the name of a built-in preset or a path, in quotes"));
    };
    let parent = Layer::find(Path::new(name), version, &child.origin.source.folder, files)
        .map_err(|error| problem(&format!("cannot extend `{name}`")).help(error.to_string()))?;
    if chain.iter().any(|layer| layer.is_same_file(&parent)) {
        let labels: Vec<&str> = chain.iter().chain([&parent]).map(|layer| layer.origin.source.label.as_str()).collect();
        return Err(problem("`extends` goes round in a cycle").help(labels.join(" -> ")));
    }
    if chain.len() > limits::EXTENDS_DEPTH {
        return Err(problem(&format!("`extends` can be at most {} presets deep", limits::EXTENDS_DEPTH)));
    }
    Ok(parent)
}
