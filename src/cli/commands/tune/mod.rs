//! The tuning studio: a page in which to shape a preset and its world.
//!
//! The page owns one [`Document`](worlds::Document), the preset's text and the seed, and sends it with every request.
//! Each slider and tool is a [`Change`](change::Change) of that text, and all else is derived from it. The server keeps
//! nothing but caches, so tabs do not disturb one another, and a restart loses nothing.

mod assets;
mod cell;
mod change;
mod details;
mod download;
mod file;
mod gallery;
mod knobs;
mod picture;
mod preview;
mod server;
mod worlds;

use std::net::{Ipv4Addr, TcpListener};

use clap::Args;
use file::TunedFile;
use hexsynth::Seed;

use crate::args::{PresetArgs, ThreadArgs};
use crate::console;
use crate::failure::{Failure, Outcome};

const USUAL_PORT: u16 = 8470;
/// Lets the system choose.
const ANY_PORT: u16 = 0;

#[derive(Args)]
#[command(
    after_help = "Changes are saved to the preset's own file, with its comments. A built-in is saved as my-PRESET.toml."
)]
pub struct Tune {
    /// The seed to start with
    #[arg(long, short, allow_negative_numbers = true, help_heading = "World")]
    seed: Option<Seed>,
    #[command(flatten)]
    preset: PresetArgs,
    /// The port on 127.0.0.1, or 0 for any [default: 8470, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl Tune {
    #[inline(never)]
    pub fn run(self) -> Outcome {
        let file = TunedFile::open(&self.preset, self.seed)?;
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match self.port {
            Some(port) => bind(port),
            None => bind(USUAL_PORT).or_else(|_| bind(ANY_PORT)),
        };
        let cannot_serve = |error| Failure::Other(format!("cannot serve on 127.0.0.1: {error}; try another --port"));
        let listener = listener.map_err(cannot_serve)?;
        let address = listener.local_addr().map_err(cannot_serve)?;
        self.threads.apply_in_background()?;
        console::say(format_args!("http://{address}/"))?;
        console::note(format_args!("open that address to tune {}; Ctrl-C stops", file.path.display()));
        server::serve(listener, address.port(), file).map_err(cannot_serve)
    }
}
