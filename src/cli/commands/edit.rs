use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use hexsynth::{Differences, Recipe, Thing, World};

use crate::args::{EditArgs, PictureArgs, ThreadArgs, has_extension, load_recipe, load_world};
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::output::{Folder, FormatArgs, Publisher};
use crate::summary::Summary;

const EXAMPLES: &str = "\
A cell is COL,ROW; `hexsynth render WORLD --coords` shows them. WORLD itself is never changed.
Editing quest-7.png writes quest-7-edited.png and .json, and editing that writes quest-7-edited-2.

Examples:
  hexsynth edit quest-7.png --paint sea=30,12,2 --place town=33,12,Aulford
  hexsynth edit quest-7-edited.png --start 0=20,10 --rename Aulford=Portaul
  hexsynth edit quest-7.png --from quest-7.tmx";

/// Further units whose contents have changed are only counted.
const UNITS_NAMED: usize = 10;

/// Goes into the name of an edited world.
const EDITED: &str = "-edited";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Edit {
    /// A PNG or a scenario, as `generate` writes
    #[arg(value_hint = ValueHint::FilePath)]
    world: PathBuf,
    /// A scenario of that world that was changed by hand, or a TMX that was changed in Tiled. Its changes become edits
    #[arg(long, value_name = "CHANGED", value_hint = ValueHint::FilePath)]
    from: Option<PathBuf>,
    #[command(flatten)]
    edits: EditArgs,
    #[command(flatten)]
    formats: FormatArgs,
    #[command(flatten)]
    folder: Folder,
    /// Prints the summary as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

impl Edit {
    #[inline(never)]
    pub fn run(self) -> Outcome {
        self.threads.apply()?;
        let recipe = load_recipe(&self.world)?;
        if self.edits.is_empty() && self.from.is_none() && !recipe.is_hand_edited {
            return Err(Failure::Usage(
                "say what to change: --paint, --place, --erase, --start, --rename or --from".into(),
            ));
        }
        let publisher = Publisher::new(self.folder.clone(), &self.formats.format, &self.picture, &recipe.preset)?;
        let spinner = console::spinner(recipe.preset.map()).with_message("editing");
        let before = hexsynth::generate(&recipe.preset, &recipe.seed)?;
        let changed = self.take_changes(&before, &recipe)?;
        let world = self.take_typed_edits(&changed)?;
        let stem = self.free_stem(&publisher, &world);
        publisher.claim(&stem)?;
        let published = publisher.publish(&world, &stem)?;
        spinner.finish_and_clear();

        // Those of earlier edits have been told before.
        world.warnings().iter().filter(|warning| !before.warnings().contains(warning)).for_each(console::warn);
        warn_of_new_contents(&before, &world);
        published.remark(false);
        Summary::say(&world, &published.paths, self.json)
    }

    /// `world` with the changes of `--from` as edits. Without that, a WORLD that was changed by hand brings its own.
    fn take_changes(&self, world: &World, recipe: &Recipe) -> Outcome<World> {
        let own = recipe.is_hand_edited.then_some(&self.world);
        let Some(changed) = self.from.as_ref().or(own) else { return Ok(world.clone()) };
        if own.is_some_and(|own| !crate::output::is_same_file(own, changed)) {
            return Err(Failure::Usage(format!(
                "{0} was changed by hand too, which --from would lose; first run: hexsynth edit {0}",
                self.world.display()
            )));
        }
        let Differences { edits, left_out, .. } = differences(world, changed)?;
        for part in &left_out {
            console::warn(format_args!(
                "no edit can express this change in {}, so it is left out: {part}",
                changed.display()
            ));
        }
        if edits.is_empty() && self.edits.is_empty() {
            let what = "no change to the terrain, the units, the starts or the names";
            return Err(Failure::Usage(format!("{} has {what}", changed.display())));
        }
        console::note(format_args!(
            "the changes in {} make {}",
            changed.display(),
            console::counted(edits.len(), "edit")
        ));
        Ok(world.edit(&edits)?)
    }

    /// An edit that has just been typed and does nothing is a mistake, so it is refused and not stored.
    fn take_typed_edits(&self, world: &World) -> Outcome<World> {
        let edited = world.edit(&self.edits.read(world)?)?;
        if let Some((_, why)) = edited.idle_edits().find(|&(position, _)| position >= world.preset().edit_count()) {
            return Err(Failure::Usage(format!("nothing was written, since {why}")));
        }
        Ok(edited)
    }

    /// The first of `NAME-edited`, `NAME-edited-2` and so on that holds no other world, so that no edit is ever replaced.
    fn free_stem(&self, publisher: &Publisher, world: &World) -> String {
        let source = self.world.file_stem().unwrap_or_default().to_string_lossy();
        let name = match source.rsplit_once(EDITED) {
            Some((name, number)) if number.trim_start_matches('-').bytes().all(|digit| digit.is_ascii_digit()) => name,
            _ => &source,
        };
        let mut stem = format!("{name}{EDITED}");
        let mut number = 1;
        while !is_free_for(world, publisher, &stem) {
            number += 1;
            stem = format!("{name}{EDITED}-{number}");
        }
        stem
    }
}

/// Whether the scenario and the PNG called `stem` hold this same world. If neither exists, no other file may.
fn is_free_for(world: &World, publisher: &Publisher, stem: &str) -> bool {
    let with_recipes = ["json", "png"].map(|ending| publisher.folder.path(&format!("{stem}.{ending}")));
    let existing: Vec<&PathBuf> = with_recipes.iter().filter(|path| path.exists()).collect();
    if existing.is_empty() {
        return publisher.paths(stem).iter().all(|path| !path.exists());
    }
    existing.into_iter().all(|path| holds_world(path, world))
}

fn holds_world(path: &Path, world: &World) -> bool {
    let Ok(recipe) = Recipe::load(path) else { return false };
    !recipe.is_hand_edited && recipe.preset == *world.preset() && recipe.seed == *world.seed()
}

fn differences(world: &World, changed: &Path) -> Outcome<Differences> {
    if has_extension(changed, "tmx") {
        return Ok(world.edits_toward_tmx(changed)?);
    }
    let in_file = |error| Failure::Usage(format!("{}: {error}", changed.display()));
    world.edits_toward(&load_world(changed)?).map_err(in_file)
}

/// A unit keeps its random draws, but the tables may make something else of them on other terrain or at another danger.
fn warn_of_new_contents(before: &World, after: &World) {
    let units = before.units().iter().enumerate();
    let positions: HashMap<_, _> = units.map(|(position, unit)| ((unit.kind, &unit.name), position)).collect();
    let mut names = Vec::new();
    for (position, unit) in after.units().iter().enumerate() {
        if let (Some(name), Some(&old)) = (&unit.name, positions.get(&(unit.kind, &unit.name)))
            && !are_of_the_same_kinds(before.contents(old), after.contents(position))
        {
            names.push(name.clone());
        }
    }
    if names.len() > UNITS_NAMED {
        let rest = names.split_off(UNITS_NAMED);
        names.push(format!("and {} more", rest.len()));
    }
    if !names.is_empty() {
        console::warn(format_args!(
            "these now hold other things, since the terrain, the danger or something else that their tables ask about \
             has changed: {}",
            names.join(", ")
        ));
    }
}

fn are_of_the_same_kinds(old: &[Thing], new: &[Thing]) -> bool {
    old.len() == new.len()
        && old.iter().zip(new).all(|(old, new)| old.kind == new.kind && are_of_the_same_kinds(&old.holds, &new.holds))
}
