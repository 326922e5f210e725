use hexsynth::{BuiltIn, Preset};

use crate::console;
use crate::failure::Outcome;

pub fn run() -> Outcome {
    for name in BuiltIn::all().iter().map(BuiltIn::name) {
        let preset = Preset::load(name)?;
        console::say(format_args!("{name:14} {:18} {}", preset.map().to_string(), preset.description()))?;
    }
    Ok(())
}
