use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use hexsynth::World;

use crate::args::{PictureArgs, ThreadArgs};
use crate::console;
use crate::failure::Outcome;
use crate::output::{Folder, Format, Publisher};

const EXAMPLES: &str = "\
Examples:
  hexsynth render quest-7.json --style parchment       writes quest-7-parchment.png
  hexsynth render quest-7.json --view stages
  hexsynth render quest-7.json --crop 20,8,16x12 --cell-size 96 --coords --format svg";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Render {
    /// A scenario file, as `generate` writes
    #[arg(value_hint = ValueHint::FilePath)]
    scenario: PathBuf,
    /// What to write, with commas between
    #[arg(long, short, value_parser = picture_format(), value_delimiter = ',', ignore_case = true, default_value = "png", help_heading = "Output")]
    format: Vec<Format>,
    #[command(flatten)]
    folder: Folder,
    /// Also tells how many labels gave way
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

impl Render {
    pub fn run(self) -> Outcome {
        self.threads.apply()?;
        let (options, world) = (self.picture.options()?, World::load(&self.scenario)?);
        // Each kind of picture has its own name, so that looking at one does not replace another.
        let crop =
            options.crop.map(|crop| format!("-{}-{}-{}x{}", crop.first.col, crop.first.row, crop.width, crop.height));
        let name = self.scenario.file_stem().unwrap_or_default().to_string_lossy();
        let stem = format!("{name}{}{}{}", suffix(options.style), suffix(options.view), crop.unwrap_or_default());
        let publisher = Publisher::new(self.folder, &self.format, options, world.preset())?;
        publisher.claim(&stem)?;

        let spinner = console::spinner(world.map()).with_message("drawing");
        let published = publisher.publish(&world, &stem)?;
        spinner.finish_and_clear();
        published.remark(self.verbose);
        published.paths.iter().try_for_each(|path| console::say(path.display()))
    }
}

fn picture_format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(["png", "svg"]).try_map(|name| Format::from_str(&name, true))
}

/// `-parchment`, or nothing for the default.
fn suffix<T: ValueEnum + Default + PartialEq>(choice: T) -> String {
    choice
        .to_possible_value()
        .filter(|_| choice != T::default())
        .map(|value| format!("-{}", value.get_name()))
        .unwrap_or_default()
}
