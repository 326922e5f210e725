use clap::Args;

use crate::args::PresetArgs;
use crate::console;
use crate::failure::Outcome;

#[derive(Args)]
pub struct Describe {
    #[command(flatten)]
    preset: PresetArgs,
}

impl Describe {
    pub fn run(self) -> Outcome {
        let preset = self.preset.load()?.preset;
        preset.warnings().iter().for_each(console::warn);
        console::say(preset.describe())
    }
}
