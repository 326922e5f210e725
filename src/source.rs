//! The texts that settings come from, and places in them.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How the label of a built-in source starts.
pub(crate) const BUILT_IN: &str = "built-in ";

/// A text that settings came from.
#[derive(Debug)]
pub(crate) struct Source {
    /// A file name, or what stands in for one.
    pub label: String,
    pub text: String,
    /// Where its paths start from.
    pub folder: PathBuf,
    /// Typed on a command line, where text needs no quotes.
    pub is_override: bool,
}

/// Where a key or a value was written.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Origin {
    /// The start of a new source.
    pub fn new(label: impl Into<String>, text: impl Into<String>, is_override: bool) -> Self {
        Self {
            source: Arc::new(Source { label: label.into(), text: text.into(), folder: PathBuf::new(), is_override }),
            span: 0..0,
        }
    }

    /// The start of a file.
    pub fn of_file(path: &Path, text: String) -> Self {
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        Self {
            source: Arc::new(Source { label: path.display().to_string(), text, folder, is_override: false }),
            span: 0..0,
        }
    }

    /// Another part of the same source.
    pub fn at(&self, span: Range<usize>) -> Self {
        Self { source: Arc::clone(&self.source), span }
    }

    pub fn is_built_in(&self) -> bool {
        self.source.label.starts_with(BUILT_IN)
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }
}
