use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::Draft;
use crate::console;
use crate::failure::{Failure, Outcome};

// Where to write a preset. It is the user's from then on, so it is never replaced unasked.
// As a doc comment, this would replace the help of the commands that take it.
#[derive(Args)]
pub struct PresetFile {
    /// The file or folder to write to, or - to print it [default: named after its source]
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    out: Option<PathBuf>,
    /// Replaces the file if it exists
    #[arg(long)]
    force: bool,
}

impl PresetFile {
    /// `options` are those that the command to try it should have.
    pub fn write(self, usual_name: &str, text: &str, options: &str) -> Outcome {
        let path = match self.out {
            Some(out) if out.as_os_str() == "-" => return console::say(text),
            Some(out) if out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator) => {
                out.join(usual_name)
            }
            out => out.unwrap_or(usual_name.into()),
        };
        if path.symlink_metadata().is_ok() && !self.force {
            return Err(Failure::Usage(format!(
                "{} exists; choose another name with --out, or replace it with --force",
                path.display()
            )));
        }
        Draft::write(&path, |file| file.write_all(text.as_bytes()))?.commit()?;
        console::note(format_args!("edit it, then run: hexsynth generate {}{options}", path.display()));
        console::say(path.display())
    }
}
