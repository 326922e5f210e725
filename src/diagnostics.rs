//! Mistakes in a preset, shown where they were written.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::limits;
use crate::sorting::Sorting;
use crate::source::Origin;

/// Everything found wrong with a preset. It displays as a compiler's errors do, with the offending lines.
#[derive(Clone, Debug)]
pub struct Diagnostics(Vec<Problem>);

/// One mistake in a preset.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Mistake<'a> {
    /// What is wrong.
    pub message: &'a str,
    /// What to do about it.
    pub help: Option<&'a str>,
    /// The path of the file that it is in, or what stands in for one.
    pub file: &'a str,
    /// Counted from 1.
    pub line: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub message: String,
    pub origin: Origin,
    pub help: Option<String>,
}

impl Problem {
    #[cold]
    pub fn new(message: impl Into<String>, origin: Origin) -> Self {
        Self { message: message.into(), origin, help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    fn is_about_whole_source(&self) -> bool {
        self.origin.span == (0..0)
    }

    /// Counted from 1.
    fn line(&self) -> Option<usize> {
        if self.is_about_whole_source() {
            return None;
        }
        let Origin { source, span } = &self.origin;
        let line_breaks = source.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Some(1 + line_breaks)
    }

    fn group(&self) -> Group<'_> {
        let Origin { source, span } = &self.origin;
        let mut group = Group::with_title(Level::ERROR.primary_title(&self.message));
        if self.is_about_whole_source() {
            group = group.element(annotate_snippets::Origin::path(&source.label));
        } else {
            let span = source.text.floor_char_boundary(span.start)..source.text.ceil_char_boundary(span.end);
            let snippet = Snippet::source(&source.text).path(&source.label);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
        }
        // Unlike titles, help is not escaped for us, and it may quote the user's names.
        let printable = |line: &str| line.replace(char::is_control, "\u{fffd}");
        group.elements(self.help.iter().flat_map(|help| help.lines()).map(|line| Level::HELP.message(printable(line))))
    }
}

impl Diagnostics {
    pub(crate) fn new(mut problems: Vec<Problem>) -> Self {
        let place = |problem: &Problem| (problem.origin.source.label.clone(), problem.origin.span.start);
        problems.order_by_key(place);
        problems.dedup_by(|a, b| a.message == b.message && place(a) == place(b));
        problems.truncate(limits::REPORTED_PROBLEMS);
        Self(problems)
    }

    /// Each mistake by itself, for a program to show in its own way.
    pub fn mistakes(&self) -> impl Iterator<Item = Mistake<'_>> {
        self.0.iter().map(|problem| Mistake {
            message: &problem.message,
            help: problem.help.as_deref(),
            file: &problem.origin.source.label,
            line: problem.line(),
        })
    }

    /// The report, colored for a terminal.
    #[doc(hidden)]
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let mut reports: Vec<String> = self.0.iter().map(|problem| renderer.render(&[problem.group()])).collect();
        if reports.len() == limits::REPORTED_PROBLEMS {
            reports.push(format!("stopped after {} errors; there may be more", reports.len()));
        }
        reports.join("\n\n")
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostics {}
