//! Many seeds at once. Everything streams, so memory does not grow with their number.

mod crew;
mod journal;
mod run;
mod search;
mod seeds;
mod sheets;
mod table;

use clap::Args;
use journal::{Journal, Plan};
use run::Run;
use search::{Search, SearchArgs};
use seeds::SeedArgs;
use sheets::Sheets;
use table::Table;

use crate::args::{PictureArgs, PresetArgs, ThreadArgs};
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::output::{Folder, FormatArgs, Publisher};

const EXAMPLES: &str = "\
It writes each world's files, summary.csv and contact sheets, by default into the folder `batch`.

Examples:
  hexsynth batch --seeds 1..100
  hexsynth batch --seeds 1..5000 --where 'fairness > 0.9 and landmasses >= 3'
  hexsynth batch --seeds 1..5000 --best 10 --by fairness";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Batch {
    #[command(flatten)]
    seeds: SeedArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    preset: PresetArgs,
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
    threads: ThreadArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

impl Batch {
    pub fn run(self) -> Outcome {
        self.threads.apply()?;
        let (source, seeds) = (self.preset.load()?, self.seeds.read()?);
        let search = Search::new(&self.search, &source.preset)?;
        let folder = self.folder.or("batch");
        let publisher = Publisher::new(folder.clone(), &self.formats.format, &self.picture, &source.preset)?;
        source.preset.warnings().iter().for_each(console::warn);

        let shard = self.seeds.shard_suffix();
        let plan = Plan::new(
            &source.preset,
            &seeds,
            (
                &self.search,
                publisher.paths(&source.name).iter().map(|path| path.file_name()).collect::<Vec<_>>(),
                &publisher.options,
            ),
        );
        let summary = folder.path(&format!("summary{shard}.csv"));
        let sheets = Sheets::new(&folder, &shard, &source.preset, &publisher.options, self.thumbnails)?;
        let (journal, done) = Journal::open(&folder, &shard, &plan, &summary, self.resume)?;
        let table = Table::start(summary, &source.preset, search.ranks())?;

        let report = Run { source: &source, publisher: &publisher, search: &search }
            .all(&seeds, done, journal, table, sheets)?;
        if self.json { console::say_json(&report) } else { console::say(&report) }?;
        match report.failed {
            0 => Ok(()),
            failed => Err(Failure::Other(format!("{failed} of {} failed", console::counted(report.seeds, "seed")))),
        }
    }
}
