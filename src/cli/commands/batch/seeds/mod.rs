//! Which seeds a batch is to make.

mod cell;
mod file;
mod item;

use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::{Args, ValueHint};
use hexsynth::{Seed, Sorting, TextFile};
use indexmap::IndexSet;
use item::Item;

use crate::console;
use crate::failure::{Failure, Outcome};

const MOST_SEEDS: u128 = u32::MAX as u128;

#[derive(Args)]
#[command(next_help_heading = "Seeds")]
pub struct SeedArgs {
    /// Ranges, numbers and text, with commas between, such as 1..1000 or 3,8,20..25,winter. Ranges include both ends
    #[arg(long, value_name = "LIST", value_delimiter = ',', required_unless_present = "seeds_file")]
    seeds: Vec<String>,
    /// A file with such a list on each line, or a CSV with a column called `seed`. # starts a comment
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    seeds_file: Option<PathBuf>,
    /// Makes only part I of N equal parts of the seeds, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

#[derive(Clone, Copy)]
struct Shard {
    number: u32,
    of: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(number, of)| Some(Self { number: number.trim().parse().ok()?, of: of.trim().parse().ok()? }));
        shard.filter(|shard| (1..=shard.of).contains(&shard.number)).ok_or("write I/N with I from 1 to N, such as 2/8")
    }
}

/// Each seed once: the numbers from the lowest up, then the text as it was given.
#[derive(Default)]
pub struct Seeds {
    numbers: Vec<RangeInclusive<u64>>,
    texts: IndexSet<Seed>,
    /// The positions in that order that this shard makes.
    share: Range<usize>,
}

impl SeedArgs {
    pub fn read(&self) -> Outcome<Seeds> {
        let mut seeds = Seeds::default();
        for item in self.seeds.iter().filter(|item| !item.trim().is_empty()) {
            if item.contains('.') && Path::new(item).is_file() {
                return Err(Failure::Usage(format!(
                    "`{item}` is a file; to read seeds from it, write --seeds-file {item}"
                )));
            }
            seeds.add(item::parse(item).map_err(|why| Failure::Usage(format!("--seeds: {why}")))?);
        }
        if let Some(path) = &self.seeds_file {
            seeds.add(read_file(path)?);
        }
        seeds.merge_ranges();
        let total = seeds.numbers.iter().map(|range| u128::from(range.end() - range.start()) + 1).sum::<u128>()
            + seeds.texts.len() as u128;
        if !(1..=MOST_SEEDS).contains(&total) {
            return Err(Failure::Usage(format!("a batch needs from 1 to {MOST_SEEDS} seeds, and this has {total}")));
        }
        let Shard { number, of } = self.shard.unwrap_or(Shard { number: 1, of: 1 });
        let boundary = |shards: u32| (total * u128::from(shards) / u128::from(of)) as usize;
        Ok(Seeds { share: boundary(number - 1)..boundary(number), ..seeds })
    }

    /// What sets this shard's files apart. The number is padded so that their names sort in order.
    pub fn shard_suffix(&self) -> String {
        let Some(Shard { number, of }) = self.shard else { return String::new() };
        let digits = of.to_string().len();
        format!("-{number:0digits$}-of-{of}")
    }
}

fn read_file(path: &Path) -> Outcome<Vec<Item>> {
    let items = file::read(&TextFile::read(path)?.text)
        .map_err(|mistake| Failure::Usage(format!("{}, line {}: {}", path.display(), mistake.line, mistake.why)))?;
    // Any text is a seed, so a remark among numbers cannot be refused. It can be pointed out.
    let texts = items.iter().filter(|item| matches!(item, Item::Text(_))).count();
    if texts < items.len()
        && let Some(Item::Text(first)) = items.iter().find(|item| matches!(item, Item::Text(_)))
    {
        let count = console::counted(texts, "seed");
        console::note(format_args!("besides numbers, {} has {count} of text, starting with `{first}`", path.display()));
    }
    Ok(items)
}

impl Seeds {
    fn add(&mut self, items: Vec<Item>) {
        for item in items {
            match item {
                Item::Numbers(range) => self.numbers.push(range),
                Item::Text(seed) => _ = self.texts.insert(seed),
            }
        }
    }

    fn merge_ranges(&mut self) {
        self.numbers.order_by_key(|range| *range.start());
        self.numbers.dedup_by(|later, earlier| {
            let is_joined = *later.start() <= earlier.end().saturating_add(1);
            if is_joined {
                *earlier = *earlier.start()..=*earlier.end().max(later.end());
            }
            is_joined
        });
    }

    /// Those that are not numbers, of all the shards.
    pub fn texts(&self) -> impl Iterator<Item = &Seed> {
        self.texts.iter()
    }

    /// Journals have stored this since release 0.1.0, so the text that it sums may never change.
    pub fn checksum(&self) -> u32 {
        let numbers: Vec<_> = self.numbers.iter().map(|range| format!("{}..={}", range.start(), range.end())).collect();
        let texts: Vec<_> = self.texts.iter().map(|seed| format!("Seed({:?})", seed.as_str())).collect();
        let text = format!(
            "Seeds {{ numbers: [{}], texts: {{{}}}, share: {}..{} }}",
            numbers.join(", "),
            texts.join(", "),
            self.share.start,
            self.share.end
        );
        crc32fast::hash(text.as_bytes())
    }

    pub fn count(&self) -> usize {
        self.share.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Seed> + Send {
        let number_count = self.numbers.iter().map(|range| (range.end() - range.start()) as usize + 1).sum();
        // Skipping comes before any seed is spelled out, which makes it instant.
        let numbers = self.numbers.iter().cloned().flatten().skip(self.share.start).map(Seed::from);
        let texts = self.texts.iter().skip(self.share.start.saturating_sub(number_count)).cloned();
        numbers.chain(texts).take(self.count())
    }
}
