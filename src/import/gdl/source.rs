//! The text of a module, wherever it came from.

use std::path::{Path, PathBuf};

use super::{Reading, read};
use crate::input;
use crate::limits::GDL_BYTES;

pub(in crate::import) struct Source {
    /// The name that other modules know it by.
    pub name: String,
    /// What an error calls it.
    pub label: String,
    /// Every line of it ends in LF.
    pub text: String,
}

impl Source {
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Reading<Self> {
        if bytes.len() as u64 > GDL_BYTES {
            return Err(format!("`{name}` is too large: a module can be at most {} MiB", GDL_BYTES >> 20));
        }
        let text = input::decode(bytes).map_or_else(|_| read::decode(bytes), Into::into);
        // Games that were written on a classic Mac end their lines with CR alone.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { name: name.to_owned(), label: format!("{name}.g"), text })
    }

    pub fn read(path: &Path) -> Reading<Self> {
        let bytes = input::read(path, "module", GDL_BYTES).map_err(|error| error.to_string())?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self { label: path.display().to_string(), ..Self::from_bytes(&name, &bytes)? })
    }

    /// The module `name`, from the first of `folders` that has it.
    pub fn find(name: &str, folders: &[PathBuf]) -> Reading<Self> {
        let mut paths = folders.iter().map(|folder| folder.join(format!("{name}.g")));
        match paths.find(|path| path.is_file()) {
            Some(path) => Self::read(&path),
            None => Err(format!("there is no module `{name}`; name Xconq's folder of games with --lib")),
        }
    }
}
