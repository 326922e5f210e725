use std::io;
use std::path::PathBuf;

use crate::diagnostics::{Diagnostics, Problem};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a preset, a world or a picture could not be made. The message names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A preset has mistakes. All that could be found are listed.
    #[error(transparent)]
    Preset(#[from] Diagnostics),
    /// A scenario is damaged, or is not a scenario.
    #[error("{0}")]
    Scenario(String),
    /// A seed, a name or an option makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// The preset is well formed, but no world can obey it.
    #[error("{0}")]
    Impossible(String),
    /// The request is beyond a documented limit.
    #[error("{0}")]
    Limit(String),
    /// An input file could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

impl From<Vec<Problem>> for Error {
    fn from(problems: Vec<Problem>) -> Self {
        Diagnostics::new(problems).into()
    }
}
