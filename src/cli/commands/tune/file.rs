//! The one file that the page may read and write.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use hexsynth::{Override, Preset, Seed, TextFile};
use serde::Serialize;

use crate::args::PresetArgs;
use crate::failure::{Failure, Outcome};
use crate::output::Draft;

pub struct TunedFile {
    pub path: PathBuf,
    /// The files that the preset used at the start. Text from the page can reach no other.
    allowed: Vec<PathBuf>,
    /// The text to start from while there is no file.
    copy: String,
    /// From the command line. They appear as unsaved changes, until the first save.
    overrides: Vec<Override>,
    was_saved: AtomicBool,
    seed: Seed,
}

/// The file as it is now.
#[derive(Serialize)]
pub struct Snapshot {
    name: String,
    /// Tells this file from one of the same name in another folder.
    path: String,
    saved: String,
    /// With the settings from the command line.
    text: String,
    /// `None` while there is no file.
    revision: Option<u32>,
    /// Changes when a file that the preset extends or reads does.
    others: String,
    seed: String,
}

impl TunedFile {
    pub fn open(args: &PresetArgs, seed: Option<Seed>) -> Outcome<Self> {
        let (path, copy, stored_seed) = match args.file() {
            Some(path) => (path, String::new(), None),
            None => {
                let source = PresetArgs::unchanged(args.preset.clone()).load_to_remake()?;
                (unused_path(&source.copy_name()), args.copy(&source), source.stored_seed)
            }
        };
        let file = Self {
            allowed: Preset::files(&path),
            path,
            copy,
            overrides: args.changes.overrides()?,
            was_saved: AtomicBool::new(false),
            seed: seed.or(stored_seed).unwrap_or(1.into()),
        };
        // Overrides that cannot be written are refused now, before the page opens.
        file.with_overrides(&file.snapshot()?.saved)?;
        Ok(file)
    }

    fn read(&self) -> Outcome<Option<TextFile>> {
        if self.path.symlink_metadata().is_err() {
            return Ok(None);
        }
        Ok(Some(TextFile::read(&self.path)?))
    }

    pub fn snapshot(&self) -> Outcome<Snapshot> {
        let (saved, revision) = match self.read()? {
            Some(file) => (file.text, Some(file.checksum)),
            None => (self.copy.clone(), None),
        };
        Ok(Snapshot {
            name: self.path.display().to_string(),
            path: std::path::absolute(&self.path).unwrap_or_else(|_| self.path.clone()).display().to_string(),
            // An editor may have broken the file since the start.
            text: self.with_overrides(&saved).unwrap_or_else(|_| saved.clone()),
            saved,
            revision,
            others: self.state_of_others().to_string(),
            seed: self.seed.to_string(),
        })
    }

    fn with_overrides(&self, text: &str) -> hexsynth::Result<String> {
        if self.was_saved.load(Ordering::Relaxed) {
            return Ok(text.to_owned());
        }
        self.overrides.iter().try_fold(text.to_owned(), |text, setting| setting.write_into(&text))
    }

    /// A hash of the sizes and times of the other files that the preset uses.
    pub fn state_of_others(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for path in self.allowed.iter().filter(|&path| *path != self.path) {
            path.metadata().ok().map(|found| (found.len(), found.modified().ok())).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Whether the file holds just this text.
    pub fn holds(&self, text: &str) -> bool {
        self.snapshot().is_ok_and(|snapshot| snapshot.saved == text)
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
            file.write_all(&bytes)?;
            if let Some(permissions) = permissions {
                file.set_permissions(permissions)?;
            }
            file.sync_all()
        })?;
        // Checked last of all, to leave an editor next to no time to slip in.
        if self.read()?.map(|file| file.checksum) != revision {
            return Ok(None);
        }
        draft.commit()?;
        self.was_saved.store(true, Ordering::Relaxed);
        Ok(Some(crc32fast::hash(&bytes)))
    }
}

/// The first of `NAME.toml`, `NAME-2.toml` and so on that nothing has.
fn unused_path(usual_name: &str) -> PathBuf {
    let mut path = PathBuf::from(usual_name);
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = usual_name.replace(".toml", &format!("-{number}.toml")).into();
    }
    path
}
