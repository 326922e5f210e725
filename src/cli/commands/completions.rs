use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::failure::Outcome;
use crate::{Cli, console};

#[derive(Args)]
#[command(after_help = "Example, for ~/.bashrc:\n  source <(hexsynth completions bash)")]
pub struct Completions {
    /// The shell
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "hexsynth", &mut script);
        console::say(String::from_utf8_lossy(&script))
    }
}
