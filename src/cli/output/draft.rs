//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use crate::failure::{Failure, Outcome};

/// A file that does not have its name yet. Dropping it leaves no trace.
pub struct Draft {
    target: PathBuf,
    file: File,
    /// `None` if the system can keep a file without any name, so that not even a kill leaves half of one.
    hidden_name: Option<TempPath>,
}

impl Draft {
    pub fn empty(target: &Path) -> Outcome<Self> {
        Self::open(target).map_err(Failure::writing(target))
    }

    pub fn write(target: &Path, contents: impl FnOnce(&mut File) -> io::Result<()>) -> Outcome<Self> {
        let mut draft = Self::empty(target)?;
        contents(&mut draft.file).map_err(Failure::writing(target))?;
        Ok(draft)
    }

    fn open(target: &Path) -> io::Result<Self> {
        let folder = folder_of(target);
        fs::create_dir_all(folder)?;
        let (file, hidden_name) = match nameless::create(folder) {
            Some(file) => (file, None),
            None => {
                let (file, name) = hidden().make_in(folder, |path| File::create_new(path))?.into_parts();
                (file, Some(name))
            }
        };
        Ok(Self { target: target.to_owned(), file, hidden_name })
    }

    /// Gives the file its name, in place of any that has it.
    pub fn commit(self) -> Outcome {
        let Self { target, file, hidden_name } = self;
        let hidden_name = match hidden_name {
            Some(name) => Ok(name),
            None if nameless::link(&file, &target).is_ok() => return Ok(()),
            None => hidden()
                .make_in(folder_of(&target), |path| nameless::link(&file, path))
                .map(|made| made.into_temp_path()),
        };
        drop(file);
        hidden_name.and_then(|name| Ok(name.persist(&target)?)).map_err(Failure::writing(&target))
    }
}

impl io::Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::Write::write(&mut self.file, bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::Write::flush(&mut self.file)
    }
}

fn hidden() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".hexsynth-").suffix(".tmp");
    builder
}

/// The folder that `file` is in, which is `.` for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Files without a name (`O_TMPFILE`), which get one by a link from `/proc`.
#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub fn create(folder: &Path) -> Option<File> {
        let file = rustix::fs::open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from(0o666));
        file.ok().map(File::from).filter(|file| handle(file).exists())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
