//! One file a command.

mod batch;
mod check;
mod completions;
mod describe;
mod edit;
mod export;
mod generate;
mod import;
mod init;
mod presets;
mod render;
mod schema;
mod sweep;
mod tune;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Makes a world, and writes its map and its scenario
    Generate(generate::Generate),
    /// Paints terrain, places units, moves starts and renames things in a stored world
    Edit(edit::Edit),
    /// Makes many worlds in parallel, and searches them for the good ones
    Batch(batch::Batch),
    /// Shows what a setting does, on one sheet with a panel for each value
    Sweep(sweep::Sweep),
    /// Serves a page on this machine with sliders, rerolls and brushes for a preset, and a map that follows them
    Tune(tune::Tune),
    /// Draws a stored world again, in any style or view
    Render(render::Render),
    /// Writes a stored world for Xconq, Tiled and other tools
    Export(export::Export),
    /// Turns an Xconq game into a preset
    Import(import::Import),
    /// Finds the mistakes in a preset, or the guarantees that a scenario breaks
    Check(check::Check),
    /// Says in plain words what a preset sets up
    Describe(describe::Describe),
    /// Lists the built-in presets
    Presets,
    /// Writes a copy of a preset to edit
    Init(init::Init),
    /// Prints the JSON Schema of presets or of scenarios
    Schema(schema::Schema),
    /// Prints a completion script for a shell
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Generate(command) => command.run(),
            Self::Edit(command) => command.run(),
            Self::Batch(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Tune(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Import(command) => command.run(),
            Self::Schema(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Describe(command) => command.run(),
            Self::Presets => presets::run(),
            Self::Init(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
