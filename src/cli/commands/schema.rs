use clap::{Args, ValueEnum};
use hexsynth::{Preset, World};

use crate::console;
use crate::failure::Outcome;

#[derive(Args)]
#[command(
    after_help = "To have an editor complete keys, save the preset's as preset.schema.json, and start a preset with:\n  #:schema preset.schema.json"
)]
pub struct Schema {
    /// Which file's schema
    #[arg(value_enum, default_value = "preset", ignore_case = true)]
    of: Subject,
}

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    Preset,
    Scenario,
}

impl Schema {
    pub fn run(self) -> Outcome {
        console::say(match self.of {
            Subject::Preset => Preset::json_schema(),
            Subject::Scenario => World::json_schema(),
        })
    }
}
