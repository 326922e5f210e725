//! A hidden record of how far a batch has come, from which it can be resumed.
//!
//! It is lines of JSON that are only ever added. A last line that a full disk cut short is dropped.

use std::fmt::Debug;
use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use hexsynth::{Metrics, Preset};
use serde::{Deserialize, Serialize};

use super::seeds::Seeds;
use crate::failure::{Failure, Outcome};
use crate::output::{Draft, Folder, checksum};

/// Checksums of all that must stay the same for a batch to be resumed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    release: String,
    preset: u32,
    seeds: u32,
    options: u32,
}

impl Plan {
    pub fn new(preset: &Preset, seeds: &Seeds, options: impl Debug) -> Self {
        let sum = |text: String| crc32fast::hash(text.as_bytes());
        Self {
            release: env!("CARGO_PKG_VERSION").into(),
            preset: sum(preset.to_toml()),
            seeds: sum(format!("{seeds:?}")),
            options: sum(format!("{options:?}")),
        }
    }

    fn change_from(&self, earlier: &Self) -> Option<&'static str> {
        let changes = [
            (self.preset != earlier.preset, "the preset has changed"),
            (self.release != earlier.release, "hexsynth has been upgraded"),
            (self.seeds != earlier.seeds, "the seeds have changed"),
            (self.options != earlier.options, "the search, the formats or the picture options have changed"),
        ];
        changes.into_iter().find_map(|(differs, change)| differs.then_some(change))
    }
}

/// What came of one seed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub metrics: Result<Metrics, String>,
    pub has_files: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Plan(Plan),
    /// One for each seed, in order.
    Seed(Box<Record>),
    /// The checksum of a summary that we wrote. A CSV has no room for a seal of its own.
    Summary(u32),
}

pub struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Starts a journal or, to `resume`, goes on with one. It also gives the records of the seeds that are done.
    pub fn open(
        folder: &Folder,
        shard: &str,
        plan: &Plan,
        summary: &Path,
        resume: bool,
    ) -> Outcome<(Self, impl Iterator<Item = Record> + Send + use<>)> {
        let path = folder.path(&format!(".hexsynth-journal{shard}"));
        let present_summary = checksum(summary);
        let (mut earlier_plan, mut is_our_summary, mut length) = (None, false, 0);
        for (line, bytes) in lines(&path, u64::MAX) {
            length += bytes;
            match line {
                Line::Plan(plan) => earlier_plan = Some(plan),
                Line::Summary(sum) => is_our_summary |= present_summary == Some(sum),
                Line::Seed(_) => {}
            }
        }
        if !is_our_summary {
            folder.claim(summary)?;
        }
        let resumed = earlier_plan.filter(|_| resume);
        if let Some(change) = resumed.as_ref().and_then(|earlier| plan.change_from(earlier)) {
            return Err(Failure::Usage(format!(
                "cannot resume: {change} since this batch began; leave out --resume to start it afresh"
            )));
        }
        if resumed.is_none() {
            let opening = [Line::Plan(plan.clone())]
                .into_iter()
                .chain(present_summary.map(Line::Summary))
                .flat_map(|line| encode(&line))
                .collect::<Vec<u8>>();
            Draft::write(&path, |file| file.write_all(&opening))?.commit()?;
            length = opening.len() as u64;
        }
        let file = OpenOptions::new()
            .append(true)
            .open(&path)
            .and_then(|file| file.set_len(length).map(|()| file))
            .map_err(Failure::writing(&path))?;
        let done = lines(&path, length)
            .filter_map(|(line, _)| if let Line::Seed(record) = line { Some(*record) } else { None });
        Ok((Self { path, file }, done))
    }

    pub fn add_seed(&mut self, record: &Record) -> Outcome {
        self.add(&Line::Seed(Box::new(record.clone())))
    }

    pub fn add_summary(&mut self, checksum: u32) -> Outcome {
        self.add(&Line::Summary(checksum))
    }

    fn add(&mut self, line: &Line) -> Outcome {
        self.file.write_all(&encode(line)).map_err(Failure::writing(&self.path))
    }
}

fn encode(line: &Line) -> Vec<u8> {
    let mut bytes = serde_json::to_vec(line).expect("a line is plain data");
    bytes.push(b'\n');
    bytes
}

/// The whole lines within the first `length` bytes, each with its own length.
fn lines(path: &Path, length: u64) -> impl Iterator<Item = (Line, u64)> + Send + use<> {
    let mut reader = File::open(path).ok().map(|file| BufReader::new(file.take(length)));
    let next = move || {
        let mut text = String::new();
        reader.as_mut()?.read_line(&mut text).ok()?;
        Some((serde_json::from_str(text.strip_suffix('\n')?).ok()?, text.len() as u64))
    };
    std::iter::from_fn(next).fuse()
}
