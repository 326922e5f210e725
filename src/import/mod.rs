//! Turns an Xconq game into a preset.
//!
//! ```text
//! gdl (read the forms, evaluate them, load the modules) -> game -> convert (settings, and what was lost) -> TOML
//! ```

mod convert;
mod gdl;

use std::path::{Path, PathBuf};

use crate::{Preset, Result};

/// A preset made from a game in GDL, the language of Xconq.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The preset.
    pub preset: Preset,
    /// The settings of the game's setup that the preset does not honor. Rules of play are not listed.
    pub notes: Vec<String>,
}

impl Import {
    /// Reads the game at `path`. The modules that it uses are looked for beside it, and then in `libraries`.
    ///
    /// Each of `variants` is `NAME` or `NAME=VALUE`, such as `world-size=90x45`. The others keep their defaults.
    ///
    /// # Errors
    ///
    /// If a module is missing or malformed, with its file and line; or if the game has no such variant.
    pub fn read(path: impl AsRef<Path>, libraries: &[PathBuf], variants: &[String]) -> Result<Self> {
        convert::convert(&gdl::load(path.as_ref(), libraries, variants)?)
    }

    /// The preset as a file to edit, with the notes as comments.
    pub fn to_toml(&self) -> String {
        let notes: String =
            self.notes.iter().map(|note| format!("# - {}\n", note.replace(char::is_control, " "))).collect();
        let heading = if notes.is_empty() { "" } else { " These settings of it are not honored:" };
        format!("# Imported from an Xconq game.{heading}\n{notes}\n{}", self.preset.to_toml())
    }
}
