//! The texts that settings come from, and places in them.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A text that settings came from.
#[derive(Debug)]
pub(crate) struct Source {
    /// A file name, or what stands in for one.
    pub label: String,
    pub text: String,
    /// Where its paths start from.
    pub folder: PathBuf,
    pub kind: SourceKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SourceKind {
    /// A file, or text that a program has handed over.
    Document,
    BuiltIn,
    /// Typed on a command line, where text needs no quotes.
    Override,
}

/// Where a key or a value was written.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Origin {
    /// The start of a new source.
    pub fn new(label: impl Into<String>, text: impl Into<String>, kind: SourceKind) -> Self {
        Self {
            source: Arc::new(Source { label: label.into(), text: text.into(), folder: PathBuf::new(), kind }),
            span: 0..0,
        }
    }

    /// The start of a file.
    pub fn of_file(path: &Path, text: String) -> Self {
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        Self {
            source: Arc::new(Source { label: path.display().to_string(), text, folder, kind: SourceKind::Document }),
            span: 0..0,
        }
    }

    /// Another part of the same source.
    pub fn at(&self, span: Range<usize>) -> Self {
        Self { source: Arc::clone(&self.source), span }
    }

    pub fn is_built_in(&self) -> bool {
        self.source.kind == SourceKind::BuiltIn
    }

    pub fn is_override(&self) -> bool {
        self.source.kind == SourceKind::Override
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }
}
