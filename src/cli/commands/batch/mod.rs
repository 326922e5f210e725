//! Many seeds at once. Everything streams, so memory does not grow with their number.

mod journal;
mod pool;
mod run;
mod search;
mod seeds;
mod sheets;
mod table;
mod worlds;

use std::path::Path;

use clap::Args;
use hexsynth::{BuiltIn, Seed};
use journal::{Journal, Request};
use run::Run;
use search::{Search, SearchArgs};
use seeds::SeedArgs;
use sheets::Sheets;
use table::Table;
use worlds::Worlds;

use crate::args::{PictureArgs, PresetArgs, Reroll, Source, ThreadArgs};
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::output::{Folder, FormatArgs, Names, Publisher};

const EXAMPLES: &str = "\
It writes each world's files, summary.csv and contact sheets, by default into the folder `batch`.

Examples:
  hexsynth batch --seeds 1..100
  hexsynth batch --seeds 1..5000 --where 'room_fairness > 0.9 and landmasses >= 3'
  hexsynth batch --seeds 1..5000 --best 10 --by room_fairness
  hexsynth batch quest-7.png --reroll countries --seeds 1..500 --best 3 --by room_fairness";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Batch {
    // These two come first, or they would be listed under the heading before them.
    #[command(flatten)]
    preset: PresetArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    seeds: SeedArgs,
    /// Keeps one world and gives the seeds to this stage alone, such as countries. With =SEED, sets that stage's seed
    #[arg(long, value_name = "STAGE[=SEED]", help_heading = "Seeds")]
    reroll: Vec<Reroll>,
    /// With --reroll and a preset, the seed of the world to keep
    #[arg(long, short, allow_negative_numbers = true, help_heading = "Seeds")]
    seed: Option<Seed>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    formats: FormatArgs,
    #[command(flatten)]
    folder: Folder,
    /// The most worlds to show on contact sheets
    #[arg(long, value_name = "N", default_value_t = 1000, help_heading = "Output")]
    thumbnails: usize,
    /// Finishes a batch that was interrupted. All else on the command line must be as it was
    #[arg(long, help_heading = "Output")]
    resume: bool,
    /// Prints the report as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

impl Batch {
    #[inline(never)]
    pub fn run(self) -> Outcome {
        self.threads.apply()?;
        let folder = self.folder.clone().or("batch");
        let shard = self.seeds.shard_suffix();
        let journal_path = folder.path(&format!(".hexsynth-journal{shard}"));
        let summary = folder.path(&format!("summary{shard}.csv"));

        let mut source = match self.edition_to_resume(&journal_path) {
            Some(source) => source,
            None => self.preset.load_to_remake()?,
        };
        for reroll in &self.reroll {
            if let Some(seed) = &reroll.seed {
                source.reroll(reroll, seed);
            } else if reroll.is_taken_back {
                source.take_back(reroll);
            }
        }
        let seeds = self.seeds.read()?;
        let search = Search::new(&self.search, &source.preset)?;
        let publisher = Publisher::new(folder.clone(), &self.formats.format, &self.picture, &source.preset)?;
        source.preset.warnings().iter().for_each(console::warn);
        let sheets = Sheets::new(&folder, &shard, &source.preset, &publisher.options, self.thumbnails)?;
        // This checks the folder before anything is put in it. Only the journal can tell whose a summary is.
        if !summary.is_file() {
            folder.claim(&summary)?;
        }

        let worlds = Worlds::new(&source, &self.reroll, self.seed.as_ref())?;
        let mut journal = Journal::lock(journal_path)?;
        let request = Request {
            source: &source,
            worlds: &worlds,
            seeds: &seeds,
            search: &self.search,
            picture: &self.picture,
            publisher: &publisher,
        };
        let history = journal.begin(&request, &summary, self.resume)?;
        let table = Table::start(summary, &source.preset, search.ranks())?;
        let changed_stems = Names::changes(&publisher, seeds.texts().map(|seed| worlds.stem(seed)));

        let run = Run { worlds: &worlds, publisher: &publisher, search: &search, changed_stems };
        let report = run.all(&seeds, history, journal, table, sheets)?;
        if self.json {
            console::say_json(&report)?;
        } else {
            console::say(&report)?;
        }
        match report.failed {
            0 => Ok(()),
            failed => Err(Failure::Other(format!("{failed} of {} failed", console::counted(report.seeds, "seed")))),
        }
    }

    /// A built-in's plain name means its newest edition, but a batch is finished with the one that it was begun with.
    fn edition_to_resume(&self, journal: &Path) -> Option<Source> {
        let name = self.preset.preset.to_str()?;
        if !self.resume || name.contains('@') {
            return None;
        }
        let newest = BuiltIn::named(name)?;
        for version in 1..newest.version() {
            let edition = format!("{}@{version}", newest.name());
            let mut args = self.preset.clone();
            args.preset = edition.clone().into();
            if let Ok(source) = args.load()
                && Journal::began_with(journal, &source.preset)
            {
                console::note(format_args!("this batch was begun with `{edition}`, and goes on with that edition"));
                return Some(source);
            }
        }
        None
    }
}
