//! `summary.csv`: a row of metrics for each seed.

use std::path::PathBuf;

use hexsynth::{Metrics, Preset, Sealer, Seed, spreadsheet_text};

use super::journal::Journal;
use crate::failure::{Failure, Outcome};
use crate::output::Draft;

pub struct Table {
    path: PathBuf,
    rows: csv::Writer<Sealer<Draft>>,
    metrics: Vec<String>,
}

impl Table {
    pub fn start(path: PathBuf, preset: &Preset, has_ranks: bool) -> Outcome<Self> {
        let (metrics, draft) = (Metrics::names(preset), Draft::empty(&path)?);
        let mut table = Self { path, rows: csv::Writer::from_writer(Sealer::new(draft)), metrics: metrics.clone() };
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
        let error = spreadsheet_text(outcome.err().and_then(|error| error.lines().next()).unwrap_or_default());
        self.write(
            [spreadsheet_text(seed.as_str())]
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
