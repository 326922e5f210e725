//! One file a command.

mod check;
mod completions;
mod describe;
mod generate;
mod init;
mod presets;
mod render;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Makes a world, and writes its map and its scenario
    Generate(generate::Generate),
    /// Draws a stored world again, in any style or view
    Render(render::Render),
    /// Finds the mistakes in a preset, or the guarantees that a scenario breaks
    Check(check::Check),
    /// Says in plain words what a preset sets up
    Describe(describe::Describe),
    /// Lists the built-in presets
    Presets,
    /// Writes a copy of a preset to edit
    Init(init::Init),
    /// Prints a completion script for a shell
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Generate(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Describe(command) => command.run(),
            Self::Presets => presets::run(),
            Self::Init(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
