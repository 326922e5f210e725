use std::str::FromStr;

use clap::Args;
use hexsynth::{Crop, Layer, MapOptions, Override, Picture, Preset, Seed};
use rayon::prelude::*;

use crate::args::{PictureArgs, PresetArgs, ThreadArgs};
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::output::{Draft, Folder};

const MOST_PANELS: usize = 400;
/// In pixels, unless a cell size is given.
const SHEET_WIDTH: usize = 3200;
/// In pixels, unless a cell size is given.
const LARGEST_CELL: usize = 40;
/// A lone list of more values than this goes on several rows.
const LONGEST_ROW: usize = 3;

const EXAMPLES: &str = "\
Examples:
  hexsynth sweep --seed 7 --vary world.water=10,30,50,70
  hexsynth sweep --vary altitude.smoothing=0,1,3,8 --vary altitude.blob_size=30,100,400
  hexsynth sweep --vary 'countries.separation=[10,12],[25,30]' --view political";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Sweep {
    /// A key and the values to try. The last one given makes the columns, and the others the rows
    #[arg(long, required = true, value_name = "KEY=A,B,C", help_heading = "World")]
    vary: Vec<Variation>,
    /// The seed of every panel [default: a random one]
    #[arg(long, short, allow_negative_numbers = true, help_heading = "World")]
    seed: Option<Seed>,
    #[command(flatten)]
    preset: PresetArgs,
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

/// One key with each of its values: as written, and as an override.
#[derive(Clone)]
struct Variation(Vec<(String, Override)>);

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, values) = text.split_once('=').ok_or("write KEY=A,B,C, such as altitude.smoothing=0,1,3")?;
        let mut settings = Vec::new();
        for value in split_values(values) {
            let setting = format!("{}={}", key.trim(), value.trim());
            let parsed = setting.parse::<Override>().map_err(|error| error.to_string())?;
            settings.push((setting, parsed));
        }
        Ok(Self(settings))
    }
}

/// Splits at each comma that is outside quotes and brackets.
fn split_values(values: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let mut is_quoted = false;
    values.split(move |c: char| {
        match c {
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0 && !is_quoted
    })
}

impl Sweep {
    #[inline(never)]
    pub fn run(self) -> Outcome {
        self.threads.apply()?;
        let source = self.preset.load_to_remake()?;
        let variants = self.variants()?;
        let seed = source.seed(self.seed.as_ref());
        let columns = self.columns();
        let mut options = self.picture.options()?;
        let audience = self.picture.audience.load()?;
        if options.paper.is_some() || options.hex_size.is_some() || audience.explored.is_some() || audience.hides_seed {
            return Err(Failure::Usage(
                "--paper, --hex-size, --explored and --no-seed are for a map of one world".into(),
            ));
        }
        options.hidden.push(Layer::Margin);
        if options.cell_size.is_none() {
            options.cell_size = Some(fitting_cell_size(&variants, options.crop, columns));
        }
        for (_, preset) in &variants {
            options.check(preset)?;
        }
        let path = self.folder.path(&format!("{}-sweep{}.png", source.stem(&seed), audience.suffix()));
        self.folder.claim(&path)?;

        let progress = console::progress(variants.len() as u64);
        let panels = variants.into_par_iter().map(|(caption, preset)| {
            let panel = panel(caption, &preset, &seed, &options, audience.is_players);
            progress.inc(1);
            panel
        });
        // All are collected first, so that the error reported is always that of the earliest.
        let panels: Vec<_> = panels.collect::<Vec<_>>().into_iter().collect::<Outcome<_>>()?;
        let sheet = Picture::sheet(source.preset.title(), &format!("seed {seed}"), &panels, columns, &options)?;
        Draft::write(&path, |file| sheet.write_png(file))?.commit()?;
        progress.finish_and_clear();
        console::say(format_args!(
            "{}, seed {seed}: {}\n{}",
            source.preset.title(),
            console::counted(panels.len(), "world"),
            path.display()
        ))
    }

    fn columns(&self) -> usize {
        match self.vary.as_slice() {
            [Variation(only)] if only.len() > LONGEST_ROW => only.len().isqrt().max(2),
            [.., Variation(last)] => last.len(),
            [] => 1,
        }
    }

    /// The caption and the preset of each combination of values, row after row.
    fn variants(&self) -> Outcome<Vec<(String, Preset)>> {
        let mut combinations: Vec<Vec<&(String, Override)>> = vec![Vec::new()];
        for Variation(settings) in &self.vary {
            if combinations.len() * settings.len() > MOST_PANELS {
                return Err(Failure::Usage(format!(
                    "a sweep can have at most {MOST_PANELS} combinations; give --vary fewer values"
                )));
            }
            combinations = combinations
                .iter()
                .flat_map(|earlier| settings.iter().map(move |setting| [earlier.as_slice(), &[setting]].concat()))
                .collect();
        }
        let variant = |combination: Vec<&(String, Override)>| {
            let (lines, overrides): (Vec<_>, Vec<_>) = combination.into_iter().cloned().unzip();
            Ok((lines.join("\n"), self.preset.and(overrides).load()?.preset))
        };
        combinations.into_iter().map(variant).collect()
    }
}

/// The cell size at which `columns` of the widest panel fit across the sheet.
fn fitting_cell_size(variants: &[(String, Preset)], crop: Option<Crop>, columns: usize) -> u32 {
    let cells_across = |preset: &Preset| match crop {
        Some(crop) => usize::from(crop.width),
        None => preset.map().width().max(preset.map().height()) as usize,
    };
    let widest = variants.iter().map(|(_, preset)| cells_across(preset)).max().unwrap_or(1);
    (SHEET_WIDTH / columns / widest).clamp(1, LARGEST_CELL) as u32
}

fn panel(
    caption: String,
    preset: &Preset,
    seed: &Seed,
    options: &MapOptions,
    is_for_players: bool,
) -> Outcome<(String, Picture)> {
    let drawn = hexsynth::generate(preset, seed)
        .map(|world| if is_for_players { world.for_players() } else { world })
        .and_then(|world| world.draw(options));
    match drawn {
        Ok(picture) => Ok((caption, picture)),
        Err(error) => Err(Failure::Usage(format!("with {}: {error}", caption.replace('\n', " and ")))),
    }
}
