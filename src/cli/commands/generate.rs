use std::time::Instant;

use clap::Args;
use hexsynth::{Generator, Map, Preset, Seed, World};
use indicatif::ProgressBar;

use crate::args::{PictureArgs, PresetArgs, Reroll, Source, ThreadArgs, has_extension, random_seed};
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::output::{Folder, FormatArgs, Names, Publisher, is_same_file};
use crate::summary::Summary;
use crate::watch::watch;

const EXAMPLES: &str = "\
Examples:
  hexsynth generate --seed 7                           writes quest-7.png and quest-7.json
  hexsynth generate --size 120x60 --set world.water=60
  hexsynth generate my-quest.toml --style parchment --out maps
  hexsynth generate quest-7.png --out again            the world that a picture shows
  hexsynth generate quest-7.png --reroll countries     the same land with other starts";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// Any number or text. The same preset and seed always give the same world [default: a random one]
    #[arg(long, short, allow_negative_numbers = true, help_heading = "World")]
    seed: Option<Seed>,
    /// Gives one stage another seed and keeps those before it, such as countries or names=3. Repeatable
    #[arg(long, value_name = "STAGE[=SEED]", help_heading = "World")]
    reroll: Vec<Reroll>,
    #[command(flatten)]
    preset: PresetArgs,
    #[command(flatten)]
    formats: FormatArgs,
    #[command(flatten)]
    folder: Folder,
    /// Prints the summary as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Makes the world again whenever the preset, or a file that it uses, is saved
    #[arg(long, short)]
    watch: bool,
    /// Also tells how long each stage took, and how many labels gave way
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

impl Generate {
    #[inline(never)]
    pub fn run(self) -> Outcome {
        self.threads.apply()?;
        // While watching, the first seed is kept, so that only the preset changes.
        let mut seed = self.seed.clone();
        let rerolls: Vec<_> =
            self.reroll.iter().map(|reroll| (reroll, reroll.seed.clone().unwrap_or_else(random_seed))).collect();
        let mut job = || {
            let mut source = self.preset.load()?;
            for (reroll, seed) in &rerolls {
                if reroll.is_taken_back { source.take_back(reroll) } else { source.reroll(reroll, seed) }
            }
            self.make(&source, seed.get_or_insert_with(|| source.seed(None)))
        };
        if !self.watch {
            return job();
        }
        if self.preset.file().is_none() {
            return Err(Failure::Usage("--watch needs a preset file to watch; `hexsynth init` writes one".into()));
        }
        watch(&self.preset.preset, job)
    }

    fn make(&self, source: &Source, seed: &Seed) -> Outcome {
        let held = self.world_in_picture(source, seed)?;
        let folder = self.folder.clone().for_hand_edited(held.is_some());
        let publisher = Publisher::new(folder, &self.formats.format, &self.picture, &source.preset)?;
        let mut stem = Names::for_one(&publisher, publisher.audience.stem(&source.stem(seed), seed), seed);
        // The picture or scenario that it starts from is never replaced.
        if publisher.paths(&stem).iter().any(|path| is_same_file(path, &self.preset.preset)) {
            stem += "-again";
        }
        publisher.claim(&stem)?;
        check_memory(source.preset.map())?;

        let spinner = console::spinner(source.preset.map());
        let world = match held {
            Some(world) => world,
            None => self.synthesize(&source.preset, seed, &spinner)?,
        };
        spinner.set_message("writing");
        let published = publisher.publish(&world, &stem)?;
        spinner.finish_and_clear();

        world.warnings().iter().for_each(console::warn);
        published.remark(self.verbose);
        Summary::say(&world, &published.paths, self.json)?;
        if !self.watch {
            // The process is about to end, and a large world takes a while to free piece by piece.
            std::mem::forget(world);
        }
        Ok(())
    }

    /// A PNG always gives the world that it shows, even one that was changed by hand. A scenario is made afresh, so that
    /// a change to its preset or its seed takes effect.
    fn world_in_picture(&self, source: &Source, seed: &Seed) -> Outcome<Option<World>> {
        let Some(recipe) = &source.hand_edited else { return Ok(None) };
        if !has_extension(&self.preset.preset, "png") || !source.is_unchanged(seed) {
            self.preset.warn_of_hand_edits();
            return Ok(None);
        }
        console::note(format_args!(
            "{0} was edited by hand, and comes back as it was changed; if you changed terrain, units, starts or \
             names, have roads and rivers follow with: \
             hexsynth edit {0} --from {0}",
            self.preset.preset.display()
        ));
        Ok(Some(recipe.world()?))
    }

    fn synthesize(&self, preset: &Preset, seed: &Seed, spinner: &ProgressBar) -> Outcome<World> {
        let mut generator = Generator::new(preset, seed);
        // Stages can only be timed one at a time.
        while self.verbose
            && let Some(stage) = generator.next_stage()
        {
            spinner.set_message(stage.name());
            let start = Instant::now();
            generator.step()?;
            let milliseconds = start.elapsed().as_secs_f64() * 1000.0;
            spinner.suspend(|| console::note(format_args!("{stage:13} {milliseconds:8.2} ms")));
        }
        Ok(generator.finish_with(|stage| spinner.set_message(stage.name()))?)
    }
}

/// A failed allocation aborts, so a world that plainly cannot be had is refused before it is begun.
fn check_memory(map: Map) -> Outcome {
    const BYTES_PER_CELL: usize = 40;
    /// A need of up to 64 MiB is taken to be met.
    const UNCHECKED_BYTES: usize = 64 << 20;
    let bytes = map.cell_count().saturating_mul(BYTES_PER_CELL);
    if bytes <= UNCHECKED_BYTES {
        return Ok(());
    }
    let mut trial = Vec::<u8>::new();
    if trial.try_reserve_exact(bytes).is_err() {
        let megabytes = bytes >> 20;
        return Err(Failure::Other(format!(
            "{map:#} needs about {megabytes} MB of memory, which is more than this process may have"
        )));
    }
    // Without `black_box`, an allocation that is never used could be left out.
    drop(std::hint::black_box(trial));
    Ok(())
}
