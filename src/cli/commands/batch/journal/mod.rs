//! A hidden record of how far a batch has come, from which it can be resumed.
//!
//! It is lines of JSON that are only ever added. Each record names its seed, so a line that a full disk cut short can
//! be skipped. A lock on the file keeps a second run out, and ends with the process, however that ends.

mod first_release;
mod plan;
mod shelf;

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub use first_release::Fingerprint;
use hexsynth::{Metrics, Preset, Seed};
use plan::Plan;
pub use plan::Request;
use serde::{Deserialize, Serialize};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::output::checksum;

/// What came of one seed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub seed: String,
    pub metrics: Result<Metrics, String>,
    pub has_files: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum JournalLine {
    /// Each run starts with one.
    Run(Plan),
    /// One for each seed, in order.
    Done(Box<Record>),
    /// The checksum of a summary that we wrote. A CSV has no room for a seal of its own.
    Summary(u32),
    #[serde(rename = "plan", skip_serializing)]
    OldPlan(first_release::Plan),
    #[serde(rename = "seed", skip_serializing)]
    OldRecord(first_release::Record),
}

pub struct Journal {
    path: PathBuf,
    /// One handle reads and writes, since a lock on Windows shuts out all others. It is not opened for appending,
    /// since Windows cannot empty a file through such a handle.
    file: File,
}

/// What the earlier runs left.
#[derive(Default)]
struct Contents {
    plan: Option<Plan>,
    old_plan: Option<first_release::Plan>,
    old_files: Vec<Option<Fingerprint>>,
    summaries: Vec<u32>,
    /// Whether seeds were done after the last summary.
    is_unfinished: bool,
}

impl Contents {
    fn of(file: impl Read) -> Self {
        let mut contents = Self::default();
        for line in lines(file) {
            match line {
                JournalLine::Run(plan) => contents.plan = Some(plan),
                JournalLine::Done(_) => contents.is_unfinished = true,
                JournalLine::Summary(sum) => {
                    contents.summaries.push(sum);
                    contents.is_unfinished = false;
                }
                JournalLine::OldPlan(plan) => contents.old_plan = Some(plan),
                JournalLine::OldRecord(record) => {
                    contents.old_files.push(record.world_with_files());
                    contents.is_unfinished = true;
                }
            }
        }
        contents
    }

    fn has_a_plan(&self) -> bool {
        self.plan.is_some() || self.old_plan.is_some()
    }

    /// What makes it the journal of another batch, if it is one.
    fn change_to(&self, plan: &Plan, request: &Request<'_>) -> Option<String> {
        match &self.plan {
            Some(earlier) => plan.change_from(earlier),
            None => self.old_plan.as_ref()?.change_to(plan, request),
        }
    }
}

impl Journal {
    /// Opens the journal at `path`, or an empty one, and keeps other runs out of it.
    pub fn lock(path: PathBuf) -> Outcome<Self> {
        if path.is_symlink() {
            return Err(Failure::Usage(format!("{} is a link, and a batch needs that name; move it", path.display())));
        }
        let file = create(&path).map_err(Failure::writing(&path))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                return Err(Failure::Usage(format!(
                    "another batch is running in this folder, and has locked {}; wait for it, stop it, or choose \
                     another folder with --out",
                    path.display()
                )));
            }
            // Some network file systems have no locks. Two runs there would repeat each other's work, and no worse.
            Err(TryLockError::Error(cause)) => console::warn(format_args!("cannot lock {}: {cause}", path.display())),
        }
        Ok(Self { path, file })
    }

    /// Whether there is a journal at `path`, or one set aside from there, that was begun with `preset`.
    pub fn began_with(path: &Path, preset: &Preset) -> bool {
        let checksum = plan::preset_checksum(preset);
        shelf::beside(path).into_iter().chain([path.to_owned()]).any(|path| {
            match File::open(path).ok().and_then(|file| lines(file).next()) {
                Some(JournalLine::Run(plan)) => plan.preset == checksum,
                Some(JournalLine::OldPlan(plan)) => plan.preset == checksum,
                _ => false,
            }
        })
    }

    /// Starts afresh or, to `resume`, goes on. It fails if `summary` is someone else's, or the batch is another one.
    pub fn begin(&mut self, request: &Request<'_>, summary: &Path, resume: bool) -> Outcome<History> {
        let mut contents = Contents::of(&self.file);
        let summary_checksum = checksum(summary);
        if !summary_checksum.is_some_and(|sum| contents.summaries.contains(&sum)) {
            request.publisher.folder.claim(summary)?;
        }
        let plan = Plan::of(request);
        let mut change = contents.change_to(&plan, request);
        if resume
            && (change.is_some() || !contents.has_a_plan())
            && let Some(shelved) = shelf::find(&self.path, &plan, request)
        {
            self.set_aside(&contents)?;
            contents = self.take_up(&shelved, summary_checksum)?;
            change = None;
        }
        if !resume || !contents.has_a_plan() {
            if change.is_some() {
                self.set_aside(&contents)?;
            }
            self.start_afresh(plan, summary_checksum)?;
            return Ok(History::default());
        }
        if let Some(change) = change {
            return Err(Failure::Usage(format!(
                "cannot resume: {change} since this batch began; leave out --resume to start it afresh"
            )));
        }
        if contents.plan.is_none() {
            console::note(first_release::NOTE);
        }
        // The last line may have been cut short.
        self.append(b"\n")?;
        self.add(&JournalLine::Run(plan))?;
        self.history(contents.old_files).map_err(Failure::writing(&self.path))
    }

    /// Empties the journal. The `summary` that is in the folder is recorded again, so that it may still be replaced.
    fn start_afresh(&mut self, plan: Plan, summary: Option<u32>) -> Outcome {
        self.file.set_len(0).map_err(Failure::writing(&self.path))?;
        self.add(&JournalLine::Run(plan))?;
        if let Some(sum) = summary {
            self.add_summary(sum)?;
        }
        Ok(())
    }

    pub fn add_seed(&mut self, record: &Record) -> Outcome {
        self.add(&JournalLine::Done(Box::new(record.clone())))
    }

    pub fn add_summary(&mut self, checksum: u32) -> Outcome {
        self.add(&JournalLine::Summary(checksum))
    }

    fn history(&mut self, old_files: Vec<Option<Fingerprint>>) -> io::Result<History> {
        self.file.rewind()?;
        Ok(History { lines: Some(Box::new(lines(self.file.try_clone()?))), old_files: old_files.into_iter() })
    }

    fn add(&mut self, line: &JournalLine) -> Outcome {
        let mut bytes = serde_json::to_vec(line).expect("a line is plain data");
        bytes.push(b'\n');
        self.append(&bytes)
    }

    fn append(&mut self, bytes: &[u8]) -> Outcome {
        self.file.seek(SeekFrom::End(0)).and_then(|_| self.file.write_all(bytes)).map_err(Failure::writing(&self.path))
    }
}

/// What the journal knows of one seed.
pub enum Past {
    Nothing,
    Done(Box<Record>),
    /// Release 0.1.0 wrote the files of a world like this, at this seed's place in the order.
    OldFiles(Fingerprint),
}

/// The records of the earlier runs, read as they are needed.
///
/// It shares its place in the file with the journal. That is safe because it has read to the end, and stopped for good,
/// by the time that any seed needs a new record.
#[derive(Default)]
pub struct History {
    lines: Option<Box<dyn Iterator<Item = JournalLine> + Send>>,
    old_files: std::vec::IntoIter<Option<Fingerprint>>,
}

impl History {
    /// It must be asked about every seed of the batch, in order.
    pub fn next(&mut self, seed: &Seed) -> Past {
        let old_files = self.old_files.next().flatten();
        for line in self.lines.iter_mut().flatten() {
            if let JournalLine::Done(record) = line
                && record.seed == seed.as_str()
            {
                return Past::Done(record);
            }
        }
        self.lines = None;
        old_files.map_or(Past::Nothing, Past::OldFiles)
    }
}

fn create(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)
}

/// The lines that are whole.
fn lines(file: impl Read) -> impl Iterator<Item = JournalLine> {
    BufReader::new(file).split(b'\n').map_while(Result::ok).filter_map(|bytes| serde_json::from_slice(&bytes).ok())
}
