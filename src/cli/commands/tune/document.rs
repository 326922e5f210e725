//! The one file that the page may read and write.

use std::io::Write;
use std::path::PathBuf;

use hexsynth::{Override, Preset, Seed, TextFile};
use serde::Serialize;

use crate::args::PresetArgs;
use crate::failure::{Failure, Outcome};
use crate::output::Draft;

pub struct Document {
    pub path: PathBuf,
    /// The files that the preset used at the start. Text from the page can reach no other.
    allowed: Vec<PathBuf>,
    /// The text to start from while there is no file.
    copy: String,
    /// From the command line. They appear as unsaved changes.
    overrides: Vec<Override>,
    seed: Seed,
}

/// The file as it is now.
#[derive(Serialize)]
pub struct Snapshot {
    name: String,
    saved: String,
    /// With the settings from the command line.
    text: String,
    /// `None` while there is no file.
    revision: Option<u32>,
    seed: String,
}

impl Document {
    pub fn open(args: &PresetArgs, seed: Option<Seed>) -> Outcome<Self> {
        let (path, copy, stored_seed) = match args.file() {
            Some(path) => (path, String::new(), None),
            None => {
                let source = PresetArgs::unchanged(args.preset.clone()).load_to_remake()?;
                let numbered = (2..).map(|number| source.copy_name().replace(".toml", &format!("-{number}.toml")));
                let free = [source.copy_name()]
                    .into_iter()
                    .chain(numbered)
                    .map(PathBuf::from)
                    .find(|path| path.symlink_metadata().is_err());
                (free.unwrap_or_default(), args.copy(&source), source.stored_seed)
            }
        };
        let document = Self {
            allowed: Preset::files(&path),
            path,
            copy,
            overrides: args.changes.overrides()?,
            seed: seed.or(stored_seed).unwrap_or(1.into()),
        };
        document.snapshot().map(|_| document)
    }

    fn read(&self) -> Outcome<Option<TextFile>> {
        Ok(self.path.symlink_metadata().is_ok().then(|| TextFile::read(&self.path)).transpose()?)
    }

    pub fn snapshot(&self) -> Outcome<Snapshot> {
        let (saved, revision) = self.read()?.map_or((self.copy.clone(), None), |file| (file.text, Some(file.checksum)));
        let text = self.overrides.iter().try_fold(saved.clone(), |text, setting| setting.write_into(&text))?;
        Ok(Snapshot { name: self.path.display().to_string(), saved, text, revision, seed: self.seed.to_string() })
    }

    pub fn preset(&self, text: &str) -> hexsynth::Result<Preset> {
        Preset::from_draft(text, &self.path, &self.allowed)
    }

    /// Writes `text` if the file is still at `revision`, and returns its new one. `None` if it has changed.
    pub fn save(&self, text: &str, revision: Option<u32>) -> Outcome<Option<u32>> {
        let bytes = self.read()?.map_or_else(|| text.as_bytes().to_vec(), |file| file.encode(text));
        // A link stays a link, and the file keeps its permissions.
        let target = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let permissions = target.metadata().ok().map(|found| found.permissions());
        if permissions.as_ref().is_some_and(|permissions| permissions.readonly()) {
            return Err(Failure::Usage(format!("{} is read-only", self.path.display())));
        }
        let draft = Draft::write(&target, |file| {
            file.write_all(&bytes)
                .and_then(|()| permissions.map_or(Ok(()), |kept| file.set_permissions(kept)))
                .and_then(|()| file.sync_all())
        })?;
        // Checked last of all, to leave an editor next to no time to slip in.
        if self.read()?.map(|file| file.checksum) != revision {
            return Ok(None);
        }
        draft.commit().map(|()| Some(crc32fast::hash(&bytes)))
    }
}
