use std::path::PathBuf;

use clap::{Args, ValueHint};

use crate::args::{PictureArgs, load_world};
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::output::{Folder, FormatChoice, Publisher, is_same_file};

#[derive(Args)]
#[command(after_help = "Example:\n  hexsynth export quest-7.json --format tmx,heightmap --out level")]
pub struct Export {
    /// A scenario file, or a PNG, as `generate` writes
    #[arg(value_hint = ValueHint::FilePath)]
    scenario: PathBuf,
    /// What to write, with commas between
    #[arg(
        long,
        short,
        required = true,
        value_parser = FormatChoice::any(),
        value_delimiter = ',',
        ignore_case = true,
        help_heading = "Output"
    )]
    format: Vec<FormatChoice>,
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    picture: PictureArgs,
}

impl Export {
    #[inline(never)]
    pub fn run(self) -> Outcome {
        let world = load_world(&self.scenario)?;
        let stem = self.scenario.file_stem().unwrap_or_default().to_string_lossy();
        let publisher = Publisher::new(
            self.folder.for_hand_edited(world.is_hand_edited()),
            &self.format,
            &self.picture,
            world.preset(),
        )?;
        let stem = publisher.audience.stem(&stem, world.seed());
        if publisher.paths(&stem).iter().any(|path| is_same_file(path, &self.scenario)) {
            return Err(Failure::Usage(format!(
                "that would replace {}; choose a folder with --out",
                self.scenario.display()
            )));
        }
        publisher.claim(&stem)?;
        let published = publisher.publish(&world, &stem)?;
        published.remark(false);
        published.paths.iter().try_for_each(|path| console::say(path.display()))
    }
}
