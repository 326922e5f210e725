use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a command stopped.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// All of the library's errors come from what it was given.
    #[error(transparent)]
    Library(#[from] hexsynth::Error),
    #[error("{0}")]
    Usage(String),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{0}")]
    Other(String),
}

impl Failure {
    /// For `map_err`.
    pub fn writing(path: impl AsRef<Path>) -> impl Fn(io::Error) -> Self {
        // A format that cannot hold a world says why with one of the library's errors.
        move |cause| match cause.downcast::<hexsynth::Error>() {
            Ok(error) => Self::Library(error),
            Err(cause) => Self::Write { path: path.as_ref().to_owned(), cause },
        }
    }

    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::Library(_) | Self::Usage(_) => ExitCode::from(2),
            Self::Write { .. } | Self::Other(_) => ExitCode::FAILURE,
        }
    }
}
