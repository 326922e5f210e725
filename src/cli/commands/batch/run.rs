//! The course of a batch: every seed is measured, and those that are kept are written, listed and shown.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use hexsynth::{Picture, Seed, Sorting, World};

use super::journal::{Fingerprint, History, Journal, Past, Record};
use super::pool::in_order;
use super::search::{Finalist, Ranked, Report, Search, rounded};
use super::seeds::Seeds;
use super::sheets::{Sheets, thumbnail};
use super::table::Table;
use super::worlds::Worlds;
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::output::Publisher;

/// Further failures are only counted.
const FAILURES_SHOWN: usize = 20;

pub struct Run<'a> {
    pub worlds: &'a Worlds<'a>,
    pub publisher: &'a Publisher,
    pub search: &'a Search,
    /// For the seeds whose usual file names would collide.
    pub changed_stems: HashMap<String, String>,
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
    pub fn all(
        &self,
        seeds: &Seeds,
        mut history: History,
        mut journal: Journal,
        mut table: Table,
        mut sheets: Sheets,
    ) -> Outcome<Report> {
        let mut log = Log::new(self.search.blank_report(), seeds.count());
        let mut finalists = Vec::new();
        let wants_thumbnails = AtomicBool::new(sheets.has_room());
        in_order(
            seeds.iter().map(|seed| (history.next(&seed), seed)),
            |(past, seed)| self.run_seed(seed, past, wants_thumbnails.load(Ordering::Relaxed)),
            |Done { seed, record, is_new, kept }| {
                if is_new {
                    journal.add_seed(&record)?;
                }
                log.report.seeds += 1;
                log.advance(is_new);
                let metrics = match record.metrics {
                    Ok(metrics) => metrics,
                    Err(error) => {
                        log.fail(&seed, &error);
                        if self.search.keeps_all() {
                            table.add(&seed, None, Err(&error))?;
                        }
                        return Ok(None);
                    }
                };
                self.search.tally(&mut log.report, &metrics);
                if !self.search.accepts(&metrics) {
                    return Ok(None);
                }
                if self.search.ranks() {
                    self.search.enter(&mut finalists, seed, metrics, log.report.seeds);
                    return Ok(None);
                }
                table.add(&seed, None, Ok(&metrics))?;
                let thumbnail = log.keep(&seed, kept);
                let full_page = sheets.add(format!("seed {seed}"), thumbnail);
                wants_thumbnails.store(sheets.has_room(), Ordering::Relaxed);
                Ok(full_page)
            },
        )?;
        self.keep_finalists(&finalists, &mut log, &mut table, &mut sheets)?;
        log.progress.finish_and_clear();
        let mut files = vec![table.finish(&mut journal)?];
        files.extend(sheets.finish(log.report.kept)?);
        log.report.files = files.iter().map(|path| path.display().to_string()).collect();
        Ok(log.report)
    }

    fn stem(&self, seed: &Seed) -> String {
        let usual = self.worlds.stem(seed);
        self.changed_stems.get(&usual).cloned().unwrap_or(usual)
    }

    /// A seed that is done is made again only if something of it is missing.
    fn run_seed(&self, seed: Seed, past: Past, wants_thumbnail: bool) -> Outcome<Done> {
        let is_new = !matches!(past, Past::Done(_));
        let (mut record, world) = match past {
            Past::Done(record) => (*record, None),
            Past::OldFiles(written) => self.measure(&seed, Some(written)),
            Past::Nothing => self.measure(&seed, None),
        };
        let mut kept = Kept::default();
        if !self.search.ranks() && record.metrics.as_ref().is_ok_and(|metrics| self.search.accepts(metrics)) {
            let wants_files = !(record.has_files && self.publisher.is_as_written(&self.stem(&seed)));
            if wants_files || wants_thumbnail {
                let world = match world {
                    Some(world) => world,
                    None => self.worlds.generate(&seed)?,
                };
                kept = self.keep(&seed, &world, wants_files, wants_thumbnail)?;
                record.has_files = kept.refusal.is_none();
            }
        }
        Ok(Done { seed, record, is_new, kept })
    }

    /// Makes a seed's world and its record. It has its files already if it is the world that was `written`.
    fn measure(&self, seed: &Seed, written: Option<Fingerprint>) -> (Record, Option<World>) {
        match self.worlds.generate(seed) {
            Ok(world) => {
                let metrics = world.metrics();
                let has_files = written.is_some_and(|written| written == Fingerprint::of(&metrics));
                (Record { seed: seed.to_string(), metrics: Ok(metrics), has_files }, Some(world))
            }
            Err(error) => (Record { seed: seed.to_string(), metrics: Err(error.to_string()), has_files: false }, None),
        }
    }

    /// A file that may not be replaced fails its own seed only. One that cannot be written ends the batch.
    fn keep(&self, seed: &Seed, world: &World, wants_files: bool, wants_thumbnail: bool) -> Outcome<Kept> {
        let mut kept = Kept::default();
        if wants_thumbnail {
            kept.thumbnail = Some(thumbnail(world));
        }
        if wants_files {
            let stem = self.stem(seed);
            match self.publisher.claim(&stem).and_then(|()| self.publisher.publish(world, &stem)) {
                Ok(published) => kept.warnings = published.warnings,
                Err(failure @ Failure::Write { .. }) => return Err(failure),
                Err(refusal) => kept.refusal = Some(refusal.to_string()),
            }
        }
        Ok(kept)
    }

    /// The sheets show them by rank, and the table by seed.
    fn keep_finalists(&self, finalists: &[Finalist], log: &mut Log, table: &mut Table, sheets: &mut Sheets) -> Outcome {
        log.progress.inc_length(finalists.len() as u64);
        let mut ranked: Vec<(&Finalist, usize)> = finalists.iter().zip(1..).collect();
        in_order(
            ranked.iter().copied(),
            |(finalist, rank)| {
                let world = self.worlds.generate(&finalist.seed)?;
                Ok((finalist, rank, self.keep(&finalist.seed, &world, true, true)?))
            },
            |(Finalist { seed, score, .. }, rank, kept)| {
                log.advance(true);
                log.report.best.push(Ranked { seed: seed.to_string(), score: *score });
                let thumbnail = log.keep(seed, kept);
                Ok(sheets.add(format!("{rank}. seed {seed}: {}", rounded(*score)), thumbnail))
            },
        )?;
        ranked.order_by_key(|(finalist, _)| finalist.position);
        for (finalist, rank) in ranked {
            table.add(&finalist.seed, Some(rank), Ok(&finalist.metrics))?;
        }
        Ok(())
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

    /// Counts a world as kept, tells of any trouble with its files, and passes on its thumbnail.
    fn keep(&mut self, seed: &Seed, kept: Kept) -> Option<Picture> {
        self.report.kept += 1;
        if let Some(why) = &kept.refusal {
            self.fail(seed, why);
        }
        if !kept.warnings.is_empty() && !self.has_warned {
            self.has_warned = true;
            self.progress.suspend(|| kept.warnings.iter().for_each(console::warn));
        }
        kept.thumbnail
    }
}
