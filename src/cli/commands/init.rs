use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use crate::args::PresetArgs;
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::output::Draft;

#[derive(Args)]
pub struct Init {
    /// A built-in preset, which is copied with its comments; or a TOML file, PNG or scenario, which is written out in full
    #[arg(default_value = "quest", value_hint = ValueHint::FilePath)]
    preset: PathBuf,
    /// The file or folder to write to, or - to print it [default: my-PRESET.toml]
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    out: Option<PathBuf>,
    /// Replaces the file if it exists
    #[arg(long)]
    force: bool,
}

impl Init {
    pub fn run(self) -> Outcome {
        let preset = PresetArgs::unchanged(self.preset);
        let source = preset.load()?;
        let (text, name) = (preset.copy(&source), source.copy_name());
        let path = match self.out {
            Some(out) if out.as_os_str() == "-" => return console::say(text),
            Some(out) if out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator) => out.join(name),
            out => out.unwrap_or(name.into()),
        };
        if path.symlink_metadata().is_ok() && !self.force {
            return Err(Failure::Usage(format!(
                "{} exists; choose another name with --out, or replace it with --force",
                path.display()
            )));
        }
        Draft::write(&path, |file| file.write_all(text.as_bytes()))?.commit()?;
        let seed = source
            .stored_seed
            .map(|seed| format!(" --seed '{}'", seed.as_str().replace('\'', r"'\''")))
            .unwrap_or_default();
        console::note(format_args!("edit it, then run: hexsynth generate {}{seed}", path.display()));
        console::say(path.display())
    }
}
