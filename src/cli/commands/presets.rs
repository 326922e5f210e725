use hexsynth::{BuiltIn, Preset};

use crate::console;
use crate::failure::Outcome;

pub fn run() -> Outcome {
    BuiltIn::all().iter().map(BuiltIn::name).try_for_each(|name| {
        let preset = Preset::load(name)?;
        console::say(format_args!("{name:14} {:18} {}", preset.map().to_string(), preset.description()))
    })
}
