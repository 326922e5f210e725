use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use hexsynth::{Seed, World};

use crate::args::{ChangeArgs, PresetArgs, has_extension, is_world_file};
use crate::console;
use crate::failure::{Failure, Outcome};

/// A larger world takes too long to make just as a trial.
const TRIAL_CELLS: usize = 1_000_000;

#[derive(Args)]
pub struct Check {
    /// Presets, built-in or TOML, or scenario files
    #[arg(required = true, value_name = "PRESET|SCENARIO", value_hint = ValueHint::FilePath)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    changes: ChangeArgs,
}

impl Check {
    #[inline(never)]
    pub fn run(self) -> Outcome {
        if let [only] = self.inputs.as_slice() {
            return check(&self.args_for(only));
        }
        let mut failed = 0;
        for input in &self.inputs {
            if let Err(failure) = check(&self.args_for(input)) {
                console::fail(&failure);
                failed += 1;
            }
        }
        if failed > 0 {
            return Err(Failure::Usage(format!("{failed} of {} did not pass", self.inputs.len())));
        }
        Ok(())
    }

    fn args_for(&self, input: &Path) -> PresetArgs {
        PresetArgs { preset: input.to_owned(), changes: self.changes.clone() }
    }
}

fn check(args: &PresetArgs) -> Outcome {
    let input = &args.preset;
    let name = args.preset.display().to_string();
    if is_world_file(input) && !has_extension(input, "png") && args.changes.overrides()?.is_empty() {
        let world = World::load(input)?;
        require_guarantees(&world, &name)?;
        return console::say(format_args!("{name}: a {} that keeps every guarantee of its preset", world.map()));
    }
    let source = args.load()?;
    if source.is_faithful
        && let Some(recipe) = &source.hand_edited
    {
        require_guarantees(&recipe.world()?, &name)?;
        return console::say(format_args!("{name}: changed by hand, and keeps every guarantee of its preset"));
    }
    source.preset.warnings().iter().for_each(console::warn);
    if source.preset.map().cell_count() > TRIAL_CELLS {
        return console::say(format_args!("{name}: no mistakes (too large for a trial world)"));
    }
    let trial = hexsynth::generate(&source.preset, source.stored_seed.unwrap_or(Seed::from(1)));
    require_guarantees(&trial.map_err(|error| Failure::Usage(format!("{name}: {error}")))?, &name)?;
    console::say(format_args!("{name}: no mistakes, and a trial world keeps every guarantee"))
}

fn require_guarantees(world: &World, name: &str) -> Outcome {
    let faults = world.check();
    if faults.is_empty() {
        return Ok(());
    }
    let list: String = faults.iter().map(|fault| format!("\n  {fault}")).collect();
    Err(Failure::Usage(format!("{name} breaks {} of its preset:{list}", console::counted(faults.len(), "guarantee"))))
}
