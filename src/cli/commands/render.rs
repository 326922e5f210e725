use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use hexsynth::{Layer, MapOptions, Style, View};

use crate::args::{PictureArgs, ThreadArgs, choice_name, has_extension, load_world};
use crate::console;
use crate::failure::Outcome;
use crate::output::{Folder, FormatChoice, Publisher, slug};

const EXAMPLES: &str = "\
Examples:
  hexsynth render quest-7.json --style parchment       writes quest-7-parchment.png
  hexsynth render quest-7.json --view stages
  hexsynth render quest-7.json --crop 20,8,16x12 --cell-size 96 --coords --format svg
  hexsynth render quest-7.json --format pdf --paper a4 --hex-size 25mm";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Render {
    /// A scenario file, or a PNG, as `generate` writes
    #[arg(value_hint = ValueHint::FilePath)]
    scenario: PathBuf,
    /// What to write, with commas between; `export` has the other formats
    #[arg(
        long,
        short,
        value_parser = FormatChoice::among(["png", "svg", "pdf", "vtt"]),
        value_delimiter = ',',
        ignore_case = true,
        default_value = "png",
        help_heading = "Output"
    )]
    format: Vec<FormatChoice>,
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
    #[inline(never)]
    pub fn run(self) -> Outcome {
        self.threads.apply()?;
        let options = self.picture.options()?;
        let world = load_world(&self.scenario)?;
        let suffix = suffix(&options);
        let mut stem = self.scenario.file_stem().unwrap_or_default().to_string_lossy().into_owned() + &suffix;
        if has_extension(&self.scenario, "png") && suffix.is_empty() {
            stem += "-again";
        }
        let publisher = Publisher::new(
            self.folder.for_hand_edited(world.is_hand_edited()),
            &self.format,
            &self.picture,
            world.preset(),
        )?;
        let stem = publisher.audience.stem(&stem, world.seed());
        publisher.claim(&stem)?;

        let spinner = console::spinner(world.map()).with_message("drawing");
        let published = publisher.publish(&world, &stem)?;
        spinner.finish_and_clear();
        published.remark(self.verbose);
        published.paths.iter().try_for_each(|path| console::say(path.display()))
    }
}

/// Each kind of picture has its own name, so that making one does not replace another.
fn suffix(options: &MapOptions) -> String {
    let mut parts = Vec::new();
    if options.style != Style::default() {
        parts.push(choice_name(&options.style));
    }
    if options.view != View::default() {
        parts.push(choice_name(&options.view));
    }
    if let Some(layer) = &options.layer {
        parts.push(slug(layer));
    }
    if let Some(crop) = options.crop {
        parts.push(format!("{}-{}-{}x{}", crop.first.col, crop.first.row, crop.width, crop.height));
    }
    if let Some(size) = options.cell_size {
        parts.push(format!("{size}px"));
    }
    if let Some(paper) = &options.paper {
        parts.push(choice_name(paper));
    }
    if let Some(size) = options.hex_size {
        parts.push(size.to_string());
    }
    if options.crisp {
        parts.push("crisp".into());
    }
    if options.coords {
        parts.push("coords".into());
    }
    for layer in Layer::value_variants() {
        if options.hidden.contains(layer) {
            parts.push(format!("no-{}", choice_name(layer)));
        }
    }
    parts.iter().map(|part| format!("-{part}")).collect()
}
