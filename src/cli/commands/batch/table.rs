//! `summary.csv`: a row of metrics for each seed.

use std::io::{self, Write};
use std::path::PathBuf;

use hexsynth::{Metrics, Preset, Seed};

use super::journal::Journal;
use crate::failure::{Failure, Outcome};
use crate::output::Draft;

pub struct Table {
    path: PathBuf,
    rows: csv::Writer<Summing<Draft>>,
    metrics: Vec<String>,
}

impl Table {
    pub fn start(path: PathBuf, preset: &Preset, has_ranks: bool) -> Outcome<Self> {
        let (metrics, draft) = (Metrics::names(preset), Draft::write(&path, |_| Ok(()))?);
        let mut table = Self { path, rows: csv::Writer::from_writer(Summing::new(draft)), metrics: metrics.clone() };
        table.write(
            ["seed".to_owned()]
                .into_iter()
                .chain(has_ranks.then(|| "rank".into()))
                .chain(metrics)
                .chain(["error".into()])
                .collect(),
        )?;
        Ok(table)
    }

    pub fn add(&mut self, seed: &Seed, rank: Option<usize>, outcome: Result<&Metrics, &str>) -> Outcome {
        let figures = self.metrics.iter().map(|name| {
            outcome.ok().and_then(|metrics| metrics.get(name)).map(|figure| figure.to_string()).unwrap_or_default()
        });
        let error = as_text(outcome.err().and_then(|error| error.lines().next()).unwrap_or_default());
        self.write(
            [as_text(seed.as_str())]
                .into_iter()
                .chain(rank.map(|rank| rank.to_string()))
                .chain(figures)
                .chain([error])
                .collect(),
        )
    }

    fn write(&mut self, fields: Vec<String>) -> Outcome {
        self.rows.write_record(fields).map_err(|error| Failure::writing(&self.path)(error.into()))
    }

    pub fn finish(self, journal: &mut Journal) -> Outcome<PathBuf> {
        let (draft, checksum) =
            self.rows.into_inner().map_err(|error| Failure::writing(&self.path)(error.into_error()))?.finish();
        journal.add_summary(checksum)?;
        draft.commit().map(|()| self.path)
    }
}

/// A spreadsheet would run text that starts like a formula. An apostrophe tells it not to.
fn as_text(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\'', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
}

/// Passes bytes on, and sums them.
pub struct Summing<W>(W, crc32fast::Hasher);

impl<W> Summing<W> {
    pub fn new(inner: W) -> Self {
        Self(inner, crc32fast::Hasher::new())
    }

    pub fn finish(self) -> (W, u32) {
        (self.0, self.1.finalize())
    }
}

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
