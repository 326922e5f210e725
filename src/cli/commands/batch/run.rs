//! The course of a batch: every seed is measured, and those that are kept are written, listed and shown.

use std::sync::atomic::{AtomicBool, Ordering};

use hexsynth::{Picture, Seed, World};

use super::crew::in_order;
use super::journal::{Journal, Record};
use super::search::{Finalist, Ranked, Report, Search, rounded};
use super::seeds::Seeds;
use super::sheets::{Sheets, thumbnail};
use super::table::Table;
use crate::args::Source;
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::output::Publisher;

/// Further failures are only counted.
const FAILURES_SHOWN: usize = 20;

pub struct Run<'a> {
    pub source: &'a Source,
    pub publisher: &'a Publisher,
    pub search: &'a Search,
}

/// One seed, dealt with.
struct Done {
    seed: Seed,
    record: Record,
    /// Whether the journal lacks it.
    is_new: bool,
    kept: Kept,
}

/// What came of keeping a world.
#[derive(Default)]
struct Kept {
    thumbnail: Option<Picture>,
    /// Why its files were not written.
    refusal: Option<String>,
    warnings: Vec<String>,
}

impl Run<'_> {
    /// `known` has the records of the first seeds, if the batch is being resumed.
    pub fn all(
        &self,
        seeds: &Seeds,
        mut known: impl Iterator<Item = Record> + Send,
        mut journal: Journal,
        mut table: Table,
        mut sheets: Sheets,
    ) -> Outcome<Report> {
        let (mut log, mut finalists) = (Log::new(self.search.blank_report(), seeds.count()), Vec::new());
        let wants_thumbnails = AtomicBool::new(sheets.has_room());
        let work = |(seed, known)| self.one(seed, known, wants_thumbnails.load(Ordering::Relaxed));
        in_order(seeds.iter().map(|seed| (seed, known.next())), work, |Done { seed, record, is_new, kept }| {
            if is_new {
                journal.add_seed(&record)?;
            }
            log.report.seeds += 1;
            log.advance(is_new);
            record.metrics.iter().for_each(|metrics| self.search.tally(&mut log.report, metrics));
            match record.metrics {
                Err(error) => {
                    log.fail(&seed, &error);
                    self.search.keeps_all().then(|| table.add(&seed, None, Err(&error))).transpose()?;
                }
                Ok(metrics) if !self.search.accepts(&metrics) => {}
                Ok(metrics) if self.search.ranks() => {
                    self.search.enter(&mut finalists, seed, metrics, log.report.seeds)
                }
                Ok(metrics) => {
                    table.add(&seed, None, Ok(&metrics))?;
                    let page = sheets.add(format!("seed {seed}"), log.keep(&seed, kept));
                    wants_thumbnails.store(sheets.has_room(), Ordering::Relaxed);
                    return Ok(page);
                }
            }
            Ok(None)
        })?;
        self.keep_finalists(&finalists, &mut log, &mut table, &mut sheets)?;
        log.progress.finish_and_clear();
        let files = [vec![table.finish(&mut journal)?], sheets.finish(log.report.kept)?].concat();
        log.report.files = files.iter().map(|path| path.display().to_string()).collect();
        Ok(log.report)
    }

    /// A seed that is `known` is made again only if something of it is missing.
    fn one(&self, seed: Seed, known: Option<Record>, wants_thumbnail: bool) -> Outcome<Done> {
        let (is_new, mut world) = (known.is_none(), None);
        let mut record = known.unwrap_or_else(|| {
            let made = hexsynth::generate(&self.source.preset, &seed).map_err(|error| error.to_string());
            Record { metrics: made.map(|made| world.insert(made).metrics()), has_files: false }
        });
        let mut kept = Kept::default();
        if !self.search.ranks() && record.metrics.as_ref().is_ok_and(|metrics| self.search.accepts(metrics)) {
            let paths = self.publisher.paths(&self.source.stem(&seed));
            let is_intact = record.has_files
                && paths.iter().all(|path| path.exists())
                && self.publisher.is_as_written(&self.source.stem(&seed));
            let wants_files = !is_intact;
            if wants_files || wants_thumbnail {
                let world = world.map_or_else(|| hexsynth::generate(&self.source.preset, &seed), Ok)?;
                kept = self.keep(&world, wants_files, wants_thumbnail)?;
                record.has_files = kept.refusal.is_none();
            }
        }
        Ok(Done { seed, record, is_new, kept })
    }

    /// A file that may not be replaced fails its own seed only. One that cannot be written ends the batch.
    fn keep(&self, world: &World, wants_files: bool, wants_thumbnail: bool) -> Outcome<Kept> {
        let (stem, mut kept) = (self.source.stem(world.seed()), Kept::default());
        kept.thumbnail = wants_thumbnail.then(|| thumbnail(world));
        match wants_files.then(|| self.publisher.claim(&stem).and_then(|()| self.publisher.publish(world, &stem))) {
            Some(Ok(published)) => kept.warnings = published.warnings,
            Some(Err(failure @ Failure::Write { .. })) => return Err(failure),
            Some(Err(refusal)) => kept.refusal = Some(refusal.to_string()),
            None => {}
        }
        Ok(kept)
    }

    /// The sheets show them by rank, and the table by seed.
    fn keep_finalists(&self, finalists: &[Finalist], log: &mut Log, table: &mut Table, sheets: &mut Sheets) -> Outcome {
        log.progress.inc_length(finalists.len() as u64);
        let work = |(finalist, rank): (_, usize)| -> Outcome<(&Finalist, _, _)> {
            let finalist: &Finalist = finalist;
            Ok((finalist, rank, self.keep(&hexsynth::generate(&self.source.preset, &finalist.seed)?, true, true)?))
        };
        in_order(finalists.iter().zip(1..), work, |(Finalist { seed, score, .. }, rank, kept)| {
            log.advance(true);
            log.report.best.push(Ranked { seed: seed.to_string(), score: *score });
            Ok(sheets.add(format!("{rank}. seed {seed}: {}", rounded(*score)), log.keep(seed, kept)))
        })?;
        let mut by_seed: Vec<_> = finalists.iter().zip(1..).collect();
        by_seed.sort_by_key(|(finalist, _)| finalist.position);
        by_seed
            .into_iter()
            .try_for_each(|(finalist, rank)| table.add(&finalist.seed, Some(rank), Ok(&finalist.metrics)))
    }
}

/// What the user is told, now and at the end.
struct Log {
    report: Report,
    progress: indicatif::ProgressBar,
    has_warned: bool,
}

impl Log {
    fn new(report: Report, seeds: usize) -> Self {
        Self { report, progress: console::progress(seeds as u64), has_warned: false }
    }

    /// Seeds that were done before take no time, and must not count toward the time left.
    fn advance(&self, is_new: bool) {
        self.progress.inc(1);
        if !is_new {
            self.progress.reset_eta();
        }
    }

    fn fail(&mut self, seed: &Seed, why: &str) {
        self.report.failed += 1;
        // The first tells what to do about it, and that need not be repeated.
        let why = if self.report.failed == 1 { why } else { why.split([';', '\n']).next().unwrap_or(why) };
        if self.report.failed <= FAILURES_SHOWN {
            self.progress.suspend(|| console::warn(format_args!("seed {seed} failed: {why}")));
        }
    }

    fn keep(&mut self, seed: &Seed, kept: Kept) -> Option<Picture> {
        self.report.kept += 1;
        kept.refusal.inspect(|why| self.fail(seed, why));
        if !kept.warnings.is_empty() && !std::mem::replace(&mut self.has_warned, true) {
            self.progress.suspend(|| kept.warnings.iter().for_each(console::warn));
        }
        kept.thumbnail
    }
}
