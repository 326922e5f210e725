//! All printing. Results go to standard output; progress, warnings and errors go to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use clap::builder::styling::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{Failure, Outcome};

/// Prints a result. A reader that has gone away, as `head` does, is no failure.
pub fn say(text: impl Display) -> Outcome {
    match writeln!(io::stdout().lock(), "{}", printable(text).trim_end_matches('\n')) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::writing("standard output")(error)),
        _ => Ok(()),
    }
}

pub fn say_json(value: &impl serde::Serialize) -> Outcome {
    let json = serde_json::to_string_pretty(value).map_err(|error| Failure::Other(error.to_string()))?;
    // JSON allows these raw, but a terminal would obey them.
    let escaped = |c: char| if is_terminal_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    say(json.chars().map(escaped).collect::<String>())
}

pub fn note(text: impl Display) {
    tell("note", AnsiColor::Cyan, text);
}

pub fn warn(text: impl Display) {
    tell("warning", AnsiColor::Yellow, text);
}

pub fn fail(failure: &Failure) {
    match failure {
        Failure::Library(hexsynth::Error::Preset(report)) => _ = writeln!(anstream::stderr(), "{}", report.styled()),
        _ => tell("error", AnsiColor::Red, failure),
    }
}

fn tell(kind: &str, color: AnsiColor, text: impl Display) {
    let style = color.on_default().bold();
    // With standard error closed there is nobody left to tell.
    _ = writeln!(anstream::stderr(), "{style}{kind}{style:#}: {}", printable(text));
}

/// Seeds, names and paths are other people's text, and must not be able to drive the terminal.
fn printable(text: impl Display) -> String {
    text.to_string().replace(is_terminal_control, "\u{fffd}")
}

fn is_terminal_control(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t')
}

/// `1 river`, `2 rivers`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Shows, on a terminal, what a long run is doing. It clears itself when dropped.
pub fn spinner(map: hexsynth::Map) -> ProgressBar {
    const QUICK_CELLS: usize = 200_000;
    if map.cell_count() < QUICK_CELLS {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})").expect("the template is well formed");
    let spinner = ProgressBar::new_spinner().with_style(style);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(120));
    }
    spinner
}

/// Shows, on a terminal, how many of `total` worlds are done and how long the rest will take.
pub fn progress(total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} worlds, {eta} left").expect("the template is well formed");
    ProgressBar::new(total).with_style(style)
}
