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
        let metrics = Metrics::names(preset);
        let mut headings = vec!["seed".to_owned()];
        if has_ranks {
            headings.push("rank".into());
        }
        headings.extend(metrics.iter().cloned());
        headings.push("error".into());
        let rows = csv::Writer::from_writer(Sealer::new(Draft::empty(&path)?));
        let mut table = Self { path, rows, metrics };
        table.write(headings)?;
        Ok(table)
    }

    pub fn add(&mut self, seed: &Seed, rank: Option<usize>, outcome: Result<&Metrics, &str>) -> Outcome {
        let mut fields = vec![spreadsheet_text(seed.as_str())];
        if let Some(rank) = rank {
            fields.push(rank.to_string());
        }
        for name in &self.metrics {
            let figure = outcome.ok().and_then(|metrics| metrics.get(name));
            fields.push(figure.map(|figure| figure.to_string()).unwrap_or_default());
        }
        fields.push(spreadsheet_text(outcome.err().and_then(|error| error.lines().next()).unwrap_or_default()));
        self.write(fields)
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
