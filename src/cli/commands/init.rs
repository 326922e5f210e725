use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use hexsynth::BuiltIn;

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
        let built_in = self.preset.to_str().and_then(BuiltIn::named);
        let source = PresetArgs::unchanged(self.preset).load()?;
        let text = built_in.map_or_else(|| source.preset.to_toml(), |built_in| built_in.toml().to_owned());
        // Under the built-in's own name, `generate quest` would seem to ignore the edits.
        let name = format!("my-{}.toml", source.name);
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
        console::note(format_args!("edit it, then run: hexsynth generate {}", path.display()));
        console::say(path.display())
    }
}
