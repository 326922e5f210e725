use std::path::PathBuf;

use clap::{Args, ValueHint};

use crate::args::PresetArgs;
use crate::failure::Outcome;
use crate::output::PresetFile;

#[derive(Args)]
pub struct Init {
    /// A built-in preset, which is copied with its comments; or a TOML file, PNG or scenario, which is written out in full
    #[arg(default_value = "quest", value_hint = ValueHint::FilePath)]
    preset: PathBuf,
    #[command(flatten)]
    file: PresetFile,
}

impl Init {
    #[inline(never)]
    pub fn run(self) -> Outcome {
        let preset = PresetArgs::unchanged(self.preset);
        let source = preset.load_to_remake()?;
        let options = match &source.stored_seed {
            Some(seed) => format!(" --seed {}", shell_quoted(seed.as_str())),
            None => String::new(),
        };
        self.file.write(&source.copy_name(), &preset.copy(&source), &options)
    }
}

/// `text` as one word of a POSIX shell.
fn shell_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
