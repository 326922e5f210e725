//! Edits: what a person changed, in order.
//!
//! They come after the starts, the units and the names are settled, so that all which they do not touch stays as it is.
//! They come before the roads, the weather and the stock, so that those follow them.

mod features;
mod names;
mod overlays;
mod paint;
mod provinces;
mod roster;
mod starts;
mod units;

use indexmap::IndexMap;
use roster::Roster;

use crate::hex::Cell;
use crate::preset::TerrainId;
use crate::preset::rules::{EditRule, Id, Rules};
use crate::random::Stream;
use crate::world::SideId;
use crate::{Error, Result, Stage, World, limits};

/// `world` with `edits` made. Their changes to the terrain are listed under `stage`.
pub(super) fn apply_edits(world: &World, edits: &[EditRule], stage: Stage, stream: Stream) -> Result<World> {
    let mut editor = Editor {
        world: world.clone(),
        rules: world.rules(),
        roster: Roster::of(world),
        stage,
        stream,
        number: 0,
        painted: IndexMap::new(),
        unsettled: IndexMap::new(),
        before_paint: None,
        are_provinces_outdated: false,
        steps_left: std::cell::Cell::new(limits::EDIT_STEPS),
    };
    for (position, edit) in edits.iter().enumerate() {
        // A run of paint is like one stroke of a brush: rivers follow it as a whole.
        if !matches!(edit, EditRule::Paint { .. }) {
            editor.follow_paint()?;
        }
        editor.number = position + 1;
        editor.are_provinces_outdated |= !matches!(edit, EditRule::Rename { .. });
        if let Outcome::Idle(why) = editor.apply(edit)? {
            editor.warn(&format!("it does nothing, since {why}"));
            editor.world.idle_edits.to_mut().push((position, why));
        }
    }
    editor.follow_paint()?;
    editor.refresh_features()?;
    editor.refresh_provinces()?;
    editor.warn_of_crowded_starts();
    let Editor { mut world, roster, .. } = editor;
    let (units, displaced) = roster.into_lists();
    world.units = units.into();
    world.displaced = displaced.into();
    Ok(world)
}

enum Outcome {
    Done,
    /// It has nothing to act on in this world, for this reason.
    Idle(String),
}

/// A world that is being edited. The other files of this folder each add the methods for one job.
struct Editor<'r> {
    /// Its own list of units is out of date until the end.
    world: World,
    rules: &'r Rules,
    roster: Roster<'r>,
    stage: Stage,
    stream: Stream,
    /// Of the edit in hand, from 1.
    number: usize,
    /// The cells that rivers, lines and stocks have not followed yet, with the terrain that each had.
    painted: IndexMap<Cell, TerrainId>,
    /// The same for units.
    unsettled: IndexMap<Cell, TerrainId>,
    /// If paint has outdated the features, the world as it was before, which they still fit.
    before_paint: Option<World>,
    are_provinces_outdated: bool,
    steps_left: std::cell::Cell<usize>,
}

impl Editor<'_> {
    fn apply(&mut self, edit: &EditRule) -> Result<Outcome> {
        match edit {
            EditRule::Paint { terrain, at, radius } => self.paint(*terrain, at, *radius),
            EditRule::PaintOverlay { overlay, at, radius } => self.paint_overlay(*overlay, at, *radius),
            EditRule::Clear { overlays, at, radius } => self.clear(overlays, at, *radius),
            EditRule::Place { kind, at, name, side } => {
                self.place(*kind, *at, name.as_deref(), side.map(SideId::from_index))
            }
            EditRule::Erase { at } => Ok(self.erase(at)),
            EditRule::Start { side, at } => self.move_side(SideId::from_index(*side), *at),
            EditRule::Rename { from, to } => self.rename(from, to),
        }
    }

    fn warn(&mut self, what: &str) {
        self.world.warnings.to_mut().push(format!("edit {}: {what}", self.number));
    }

    /// Counts cells and names that are looked at, so that no list of edits can take for ever.
    fn spend(&self, steps: usize) -> Result<()> {
        let Some(left) = self.steps_left.get().checked_sub(steps) else {
            return Err(Error::Limit(format!(
                "edit {} passes the limit of {} steps for all edits; make fewer or smaller ones, or a smaller world",
                self.number,
                limits::EDIT_STEPS
            )));
        };
        self.steps_left.set(left);
        Ok(())
    }

    /// Counts a job that goes over the whole world.
    fn spend_a_pass(&self) -> Result<()> {
        self.spend(self.rules.map.area())
    }
}
