//! The files that a preset reads, and which of them it may.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Files<'a> {
    /// If there is a list, no other file is even looked for.
    allowed: Option<&'a [PathBuf]>,
    /// Every file that was asked for, whether it exists or not.
    sought: RefCell<Vec<PathBuf>>,
}

impl<'a> Files<'a> {
    pub fn only(allowed: &'a [PathBuf]) -> Self {
        Self { allowed: Some(allowed), ..Self::default() }
    }

    /// The first of `spellings`, taken from `folder`, that is a file.
    pub fn find(&self, folder: &Path, spellings: &[PathBuf]) -> Result<Option<PathBuf>> {
        let paths = spellings.iter().map(|name| folder.join(name));
        let paths: Vec<PathBuf> =
            paths.filter(|path| self.allowed.is_none_or(|allowed| allowed.contains(path))).collect();
        let Some(first) = paths.first() else {
            return Err(Error::Invalid("only the files that the preset used at the start are read here".into()));
        };
        let found = paths.iter().find(|path| path.exists() && !path.is_dir());
        self.sought.borrow_mut().push(found.unwrap_or(first).clone());
        Ok(found.cloned())
    }

    pub fn into_sought(self) -> Vec<PathBuf> {
        self.sought.into_inner()
    }
}
