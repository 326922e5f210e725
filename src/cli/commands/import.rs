use std::path::PathBuf;

use clap::{Args, ValueHint};

use crate::console;
use crate::failure::Outcome;
use crate::output::{PresetFile, file_slug};

#[derive(Args)]
#[command(after_help = "Example:\n  hexsynth import xconq/lib/standard.g --lib xconq/lib --variant world-size=90x45")]
pub struct Import {
    /// The game's main module
    #[arg(value_name = "GAME.g", value_hint = ValueHint::FilePath)]
    game: PathBuf,
    /// A folder of the modules that it includes, besides its own. Repeatable
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    lib: Vec<PathBuf>,
    /// Sets one of the game's variants, which otherwise keep their defaults. Repeatable
    #[arg(long, value_name = "NAME[=VALUE]")]
    variant: Vec<String>,
    #[command(flatten)]
    file: PresetFile,
}

impl Import {
    pub fn run(self) -> Outcome {
        let import = hexsynth::Import::read(&self.game, &self.lib, &self.variant)?;
        for note in &import.notes {
            console::warn(format_args!("not honored: {note}"));
        }
        let name = file_slug(&self.game);
        self.file.write(&format!("{name}.toml"), &import.to_toml(), "")
    }
}
