//! Which worlds a batch keeps, and its report on that.

use std::fmt;

use clap::Args;
use hexsynth::{Metrics, Preset, Query, Seed};
use serde::Serialize;

use crate::console::counted;
use crate::failure::{Failure, Outcome};

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// Keeps only the worlds that meet this condition on their metrics. Repeatable
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    pub conditions: Vec<String>,
    /// Keeps only this many worlds: those that score highest
    #[arg(long, value_name = "N", requires = "by", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub best: Option<u32>,
    /// The score: a metric or a formula. For the lowest, put a minus before it
    #[arg(long, value_name = "METRIC", requires = "best", allow_hyphen_values = true)]
    pub by: Option<String>,
}

pub struct Search {
    conditions: Vec<Query>,
    /// How many to keep, and by what score.
    best: Option<(usize, Query)>,
}

/// A world that is among the best so far.
pub struct Finalist {
    pub seed: Seed,
    pub metrics: Metrics,
    pub score: f64,
    /// Its place in the order of the seeds.
    pub position: usize,
}

impl Search {
    pub fn new(args: &SearchArgs, preset: &Preset) -> Outcome<Self> {
        let read = |option: &str, text: &str| {
            Query::new(preset, text).map_err(|error| Failure::Usage(format!("{option}: {error}")))
        };
        let conditions: Vec<Query> =
            args.conditions.iter().map(|text| read("--where", text)).collect::<Outcome<_>>()?;
        let score = args.by.as_ref().map(|text| read("--by", text)).transpose()?;
        Ok(Self {
            conditions: conditions.iter().flat_map(Query::conditions).collect(),
            best: args.best.map(|count| count as usize).zip(score),
        })
    }

    pub fn keeps_all(&self) -> bool {
        self.conditions.is_empty() && !self.ranks()
    }

    pub fn ranks(&self) -> bool {
        self.best.is_some()
    }

    pub fn accepts(&self, metrics: &Metrics) -> bool {
        self.conditions.iter().all(|condition| condition.holds(metrics))
    }

    /// Adds a world to `finalists`, which are in order of rank, if it is good enough. The earlier seed wins a tie.
    pub fn enter(&self, finalists: &mut Vec<Finalist>, seed: Seed, metrics: Metrics, position: usize) {
        let Some((count, by)) = &self.best else { return };
        // A score that is no number ranks last, and adding zero turns -0 into 0.
        let score = by.value(&metrics).max(f64::NEG_INFINITY) + 0.0;
        let rank = finalists.partition_point(|finalist| finalist.score >= score);
        finalists.insert(rank, Finalist { seed, metrics, score, position });
        finalists.truncate(*count);
    }

    pub fn tally(&self, report: &mut Report, metrics: &Metrics) {
        for (condition, rate) in self.conditions.iter().zip(&mut report.conditions) {
            rate.passed += usize::from(condition.holds(metrics));
        }
    }

    pub fn blank_report(&self) -> Report {
        let conditions =
            self.conditions.iter().map(|condition| PassRate { condition: condition.to_string(), passed: 0 }).collect();
        Report { conditions, by: self.best.as_ref().map(|(_, by)| by.to_string()), ..Report::default() }
    }
}

#[derive(Default, Serialize)]
pub struct Report {
    pub seeds: usize,
    pub kept: usize,
    pub failed: usize,
    conditions: Vec<PassRate>,
    by: Option<String>,
    pub best: Vec<Ranked>,
    /// The summary and the contact sheets.
    pub files: Vec<String>,
}

#[derive(Serialize)]
struct PassRate {
    condition: String,
    passed: usize,
}

#[derive(Serialize)]
pub struct Ranked {
    pub seed: String,
    pub score: f64,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 20;
        write!(f, "{}: {} kept", counted(self.seeds, "seed"), self.kept)?;
        if self.failed > 0 {
            write!(f, ", {} failed", self.failed)?;
        }
        for PassRate { condition, passed } in &self.conditions {
            write!(f, "\n  {:5.1}% pass  {condition}  ({passed})", 100.0 * *passed as f64 / self.seeds.max(1) as f64)?;
        }
        for (Ranked { seed, score }, rank) in self.best.iter().take(LISTED).zip(1..) {
            write!(
                f,
                "\n  {rank:3}. seed {seed:10}  {} = {}",
                self.by.as_deref().unwrap_or_default(),
                rounded(*score)
            )?;
        }
        self.files.iter().try_for_each(|file| write!(f, "\n{file}"))
    }
}

pub fn rounded(score: f64) -> f64 {
    (score * 1000.0).round() / 1000.0
}
