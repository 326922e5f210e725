//! A page with sliders for a preset. The preset's text is the one truth: a slider edits it, and the map follows it.

mod document;
mod knobs;
mod preview;
mod server;

use std::net::{Ipv4Addr, TcpListener};

use clap::Args;
use document::Document;
use hexsynth::Seed;

use crate::args::{PresetArgs, ThreadArgs};
use crate::console;
use crate::failure::{Failure, Outcome};

const USUAL_PORT: u16 = 8470;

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
    pub fn run(self) -> Outcome {
        let document = Document::open(&self.preset, self.seed)?;
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = self.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        let cannot_serve = |error| Failure::Other(format!("cannot serve on 127.0.0.1: {error}; try another --port"));
        let listener = listener.map_err(cannot_serve)?;
        let address = listener.local_addr().map_err(cannot_serve)?;
        self.threads.apply_in_background()?;
        console::say(format_args!("http://{address}/"))?;
        console::note(format_args!("open that address to tune {}; Ctrl-C stops", document.path.display()));
        server::serve(listener, address.port(), document).map_err(cannot_serve)
    }
}
