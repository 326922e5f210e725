//! Verifies that a world keeps the guarantees of its own preset.
//!
//! It works from the preset's figures, and shares no method with the stages: only the geometry of the grid, and
//! what a preset's words mean for one cell, such as `harbor`.
//! Each message has a case in `tests/suite/faults.rs`.

mod bodies;
mod countries;
mod counts;
mod edits;
mod elevation;
mod lakes;
mod overlays;
mod provinces;
mod reference;
mod rivers;
mod roads;
mod search;
mod sites;
mod starts;
mod symmetry;
mod terrain;
mod units;
mod weather;

use std::fmt;

use super::World;
use crate::hex::{Cell, Directions, Grid};

/// One guarantee that a world breaks.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong.
    pub what: String,
    /// The first place where it is wrong, if it has a place, [as the map is drawn](crate::Map::turn).
    pub at: Option<Cell>,
    /// How many times it is wrong.
    pub count: usize,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.what)?;
        if let Some(at) = self.at {
            write!(f, " at {at}")?;
        }
        if self.count > 1 {
            write!(f, " (and {} more)", self.count - 1)?;
        }
        Ok(())
    }
}

impl World {
    /// Every guarantee that the world breaks. A generated world breaks none; an edited scenario may.
    ///
    /// ```
    /// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
    /// assert_eq!(world.check(), []);
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn check(&self) -> Vec<Fault> {
        let mut faults = Faults::default();
        terrain::check(self, &mut faults);
        rivers::check(self, &mut faults);
        lakes::check(self, &mut faults);
        elevation::check(self, &mut faults);
        overlays::check(self, &mut faults);
        countries::check(self, &mut faults);
        starts::check(self, &mut faults);
        provinces::check(self, &mut faults);
        units::check(self, &mut faults);
        sites::check(self, &mut faults);
        counts::check(self, &mut faults);
        roads::check(self, &mut faults);
        weather::check(self, &mut faults);
        symmetry::check(self, &mut faults);
        edits::check(self, &mut faults);
        for fault in &mut faults.0 {
            fault.at = fault.at.map(|cell| self.map().turn(cell));
        }
        faults.0
    }
}

/// The center of each side, before any edit moved it.
fn first_centers(world: &World) -> impl Iterator<Item = Cell> {
    world.sides.iter().map(|side| side.moved_from.unwrap_or(side.center))
}

#[derive(Default)]
struct Faults(Vec<Fault>);

impl Faults {
    /// Records `what` as wrong, unless the guarantee `holds`.
    fn require(&mut self, holds: bool, at: impl Into<Option<Cell>>, what: &str) {
        if !holds {
            self.record(at.into(), what);
        }
    }

    #[cold]
    fn record(&mut self, at: Option<Cell>, what: &str) {
        match self.0.iter_mut().find(|fault| fault.what == what) {
            Some(fault) => fault.count += 1,
            None => self.0.push(Fault { what: what.to_owned(), at, count: 1 }),
        }
    }

    /// Both cells that share a marked side must carry it.
    fn require_mutual(&mut self, world: &World, sides: &Grid<Directions>, name: &str) {
        let map = world.map();
        let what = format!("a {name} is marked in only one of its two cells");
        for cell in map.cells() {
            let is_mutual = sides[cell]
                .iter()
                .all(|side| map.neighbor(cell, side).is_some_and(|next| sides[next].contains(side.opposite())));
            self.require(is_mutual, cell, &what);
        }
    }

    /// How many times anything is wrong.
    fn count(&self) -> usize {
        self.0.iter().map(|fault| fault.count).sum()
    }
}
