//! Where files go, what they are called, and which may be replaced.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use hexsynth::{Seal, Sealer};

use crate::failure::{Failure, Outcome};

/// In bytes. A preset's name and a seed together stay well within what file systems allow.
const LONGEST_SLUG: usize = 80;
const REMEDY: &str = "choose another folder with --out, or replace it with --force";

#[derive(Args, Clone)]
pub struct Folder {
    /// The folder to write into, which is made if need be
    #[arg(long, short, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Output")]
    out: Option<PathBuf>,
    /// Also replaces files that hexsynth did not write, or that were edited since
    #[arg(long, help_heading = "Output")]
    pub force: bool,
    /// Whether what goes into it is of a world that was changed by hand.
    #[arg(skip)]
    is_hand_edited: bool,
}

impl Folder {
    /// This folder, or `default` if none was named.
    pub fn or(self, default: &str) -> Self {
        Self { out: self.out.or(Some(default.into())), ..self }
    }

    /// The picture of a hand-edited scenario may replace that of an earlier draft. A generated world may not.
    pub fn for_hand_edited(self, is_hand_edited: bool) -> Self {
        Self { is_hand_edited, ..self }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.out.as_deref().unwrap_or(Path::new("")).join(name)
    }

    /// Fails if `path` holds something that cannot be made again.
    pub fn claim(&self, path: &Path) -> Outcome {
        self.check_folders_of(path)?;
        let refuse = |why: &str| Err(Failure::Usage(format!("{} {why}", path.display())));
        let Ok(found) = fs::symlink_metadata(path) else { return Ok(()) };
        if found.is_dir() {
            return refuse("is a folder; move it, or choose another place with --out");
        }
        if self.force {
            return Ok(());
        }
        let seal = if found.is_file() { seal_of(path) } else { Seal::Broken };
        match seal {
            Seal::Remakeable => Ok(()),
            Seal::HandEdited if self.is_hand_edited => Ok(()),
            Seal::HandEdited => refuse(&format!("holds a world that was changed by hand; {REMEDY}")),
            Seal::Broken => refuse(&format!("exists, and is not as hexsynth wrote it; {REMEDY}")),
        }
    }

    /// Fails if a folder that `path` needs is a file, or if `--out` seems to be meant as the name of one.
    fn check_folders_of(&self, path: &Path) -> Outcome {
        if let Some(nearest) = path.ancestors().skip(1).find(|folder| folder.exists())
            && !nearest.is_dir()
        {
            let is_out = self.out.as_deref().is_some_and(|out| out.starts_with(nearest));
            let why = if is_out { "--out takes a folder" } else { "this format needs that name for a folder; move it" };
            return Err(Failure::Usage(format!("{} is a file, and {why}", nearest.display())));
        }
        if let Some(out) = &self.out
            && !out.is_dir()
            && out.extension().is_some()
            && out.extension() == path.extension()
        {
            return Err(Failure::Usage(format!("--out takes a folder, and {} looks like a file", out.display())));
        }
        Ok(())
    }
}

pub fn is_untouched(path: &Path) -> bool {
    seal_of(path) == Seal::Remakeable
}

fn seal_of(path: &Path) -> Seal {
    File::open(path).and_then(Seal::of).unwrap_or(Seal::Broken)
}

/// `None` if `path` is no file that can be read.
pub fn checksum(path: &Path) -> Option<u32> {
    if !path.is_file() {
        return None;
    }
    let mut sealer = Sealer::new(io::sink());
    io::copy(&mut File::open(path).ok()?, &mut sealer).ok()?;
    Some(sealer.finish().1)
}

/// `text` as part of a file name. If it has to be altered, a checksum keeps different texts apart.
pub fn slug(text: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
    if !text.is_empty() && text.len() <= LONGEST_SLUG && text.chars().all(is_safe) {
        return text.to_owned();
    }
    let words = text.split(|c| !is_safe(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let checksum = format!("{:08x}", crc32fast::hash(text.as_bytes()));
    if words.is_empty() {
        checksum
    } else {
        format!("{}-{checksum}", &words[..words.floor_char_boundary(LONGEST_SLUG)])
    }
}

/// The [`slug`] of a file's name, less its extension.
pub fn file_slug(path: &Path) -> String {
    slug(&path.file_stem().unwrap_or_default().to_string_lossy())
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
