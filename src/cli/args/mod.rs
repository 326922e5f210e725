//! The options that several commands share.

mod picture;
mod preset;

use clap::Args;
pub use picture::PictureArgs;
pub use preset::{PresetArgs, Source, is_world_file};

use crate::failure::{Failure, Outcome};

#[derive(Args)]
pub struct ThreadArgs {
    /// How many threads to use. The result is the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub fn apply(&self) -> Outcome {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).use_current_thread();
        pool.build_global().map_err(|error| Failure::Other(format!("cannot start {threads} threads: {error}")))
    }
}
