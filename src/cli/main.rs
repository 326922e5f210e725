//! The `hexsynth` command. It uses only the library's public API.

mod args;
mod commands;
mod console;
mod failure;
mod mutex;
mod output;
mod summary;
mod watch;

use std::ffi::c_long;
use std::process::ExitCode;

use clap::Parser;

/// It keeps freed grids for the next stage, where the system's allocator would hand them back and fault them in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// As a delay of the allocator.
const NEVER: c_long = -1;

const AFTER_HELP: &str = "\
Examples:
  hexsynth generate                      a world from the preset `quest`, with a random seed
  hexsynth generate --seed 7 --sides 4   the same world each time
  hexsynth init                          a commented preset to edit

Exit status: 0 on success, 2 for bad input, 1 for any other failure.";

/// Makes game worlds on a hex grid: a preset and a seed in, a map and a scenario file out
#[derive(Parser)]
#[command(name = "hexsynth", version, after_help = AFTER_HELP, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let outcome = Cli::parse().command.run();
    // The system is about to take all memory back, which is quicker than handing it back piece by piece.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, NEVER);
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            console::fail(&failure);
            failure.exit_code()
        }
    }
}
