//! The journals of unfinished batches whose folder another batch has taken over. Each has a number after the usual name.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use hexsynth::Sorting;

use super::{Contents, Journal, JournalLine, Plan, Request};
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::output::folder_of;

impl Journal {
    /// Keeps a copy if its batch is unfinished. The file itself stays, since it holds the lock.
    pub(super) fn set_aside(&mut self, contents: &Contents) -> Outcome {
        if !contents.is_unfinished {
            return Ok(());
        }
        let mut paths = (1_u64..).map(|number| self.path.with_extension(number.to_string()));
        let path = paths.find(|path| path.symlink_metadata().is_err()).expect("there is no end to the numbers");
        self.file.rewind().map_err(Failure::writing(&self.path))?;
        let copied = File::create_new(&path).and_then(|mut copy| io::copy(&mut self.file, &mut copy));
        copied.map_err(Failure::writing(&path))?;
        console::warn(format_args!(
            "another batch in this folder is unfinished; its journal is kept as {}, and its own command with --resume \
             will finish it",
            path.display()
        ));
        Ok(())
    }

    /// Makes a `shelved` journal the present one. The `summary` that is in the folder may still be replaced.
    pub(super) fn take_up(&mut self, shelved: &Path, summary: Option<u32>) -> Outcome<Contents> {
        let bytes = fs::read(shelved).map_err(Failure::writing(&self.path))?;
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        self.file.set_len(0).map_err(Failure::writing(&self.path))?;
        // The plan comes first, and a summary after the seeds would mean that the batch is finished.
        self.append(lines.next().unwrap_or_default())?;
        if let Some(sum) = summary {
            self.add(&JournalLine::Summary(sum))?;
        }
        self.append(&lines.collect::<Vec<_>>().concat())?;
        fs::remove_file(shelved).map_err(Failure::writing(shelved))?;
        Ok(Contents::of(bytes.as_slice()))
    }
}

/// Those that were set aside from `journal`.
pub(super) fn beside(journal: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder_of(journal)).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut shelved: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some() && path.file_stem() == journal.file_name()).collect();
    shelved.order();
    shelved
}

/// The one that belongs to this batch.
pub(super) fn find(journal: &Path, plan: &Plan, request: &Request<'_>) -> Option<PathBuf> {
    beside(journal).into_iter().find(|path| {
        let contents = File::open(path).map(Contents::of).unwrap_or_default();
        contents.has_a_plan() && contents.change_to(plan, request).is_none()
    })
}
