//! Verifies that a world keeps the guarantees of its own preset. It trusts nothing that the stages did.

mod countries;
mod edits;
mod rivers;
mod roads;
mod sites;
mod symmetry;
mod terrain;
mod units;

use std::fmt;

use super::World;
use crate::hex::{Cell, Directions, Grid};

/// One guarantee that a world breaks.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong.
    pub what: String,
    /// The first place where it is wrong, if it has a place.
    pub at: Option<Cell>,
    /// How many times it is wrong.
    pub count: usize,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.what)?;
        self.at.map_or(Ok(()), |at| write!(f, " at {at}"))?;
        if self.count > 1 { write!(f, " (and {} more)", self.count - 1) } else { Ok(()) }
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
        for check in [
            terrain::check,
            rivers::check,
            countries::check,
            units::check,
            sites::check,
            roads::check,
            symmetry::check,
            edits::check,
        ] {
            check(self, &mut faults);
        }
        faults.0
    }
}

#[derive(Default)]
struct Faults(Vec<Fault>);

impl Faults {
    /// Records `what` as wrong, unless the guarantee `holds`.
    fn require(&mut self, holds: bool, at: impl Into<Option<Cell>>, what: &str) {
        if holds {
            return;
        }
        match self.0.iter_mut().find(|fault| fault.what == what) {
            Some(fault) => fault.count += 1,
            None => self.0.push(Fault { what: what.to_owned(), at: at.into(), count: 1 }),
        }
    }

    /// Both cells that share a marked side must carry it.
    fn require_mutual(&mut self, world: &World, sides: &Grid<Directions>, name: &str) {
        let (map, what) = (world.map(), format!("a {name} is marked in only one of its two cells"));
        for cell in map.cells() {
            let is_mutual = |side| map.neighbor(cell, side).is_some_and(|next| sides[next].contains(side.opposite()));
            self.require(sides[cell].iter().all(is_mutual), cell, &what);
        }
    }
}
