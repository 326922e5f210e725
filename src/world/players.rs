//! A world without its secrets.

use super::{Memo, Shared, Stocking, Thing, Unit, World};
use crate::Seed;
use crate::sorting::gathered;

impl World {
    /// The world as players may see it: without secret units, things that are not public, and wandering monsters.
    ///
    /// Its pictures, gazetteer and text map give nothing away.
    /// A scenario would, since it holds the preset and the seed.
    pub fn for_players(&self) -> Self {
        let is_secret = |unit: &Unit| self.unit_type(unit).is_secret;
        let is_seen = |&position: &usize| {
            let unit = &self.units[position];
            self.is_explored(unit.at)
                && !is_secret(unit)
                && unit.inside.is_none_or(|host| !is_secret(&self.units[host]))
        };
        let seen: Vec<usize> = (0..self.units.len()).filter(is_seen).collect();
        let mut units = Vec::with_capacity(seen.len());
        for &position in &seen {
            let mut unit = self.units[position].clone();
            // Its host has a new position in the shorter list.
            unit.inside = unit.inside.and_then(|host| seen.binary_search(&host).ok());
            units.push(unit);
        }
        let stocking = if self.stocking.is_some() { Some(self.public_stocking(&seen).into()) } else { None };
        Self {
            units: units.into(),
            displaced: Shared::default(),
            stocking,
            is_for_players: true,
            original: Memo::default(),
            history: Memo::default(),
            unedited: Memo::default(),
            ..self.clone()
        }
    }

    /// The public things that the explored cells hold, and the units at the positions `seen`.
    fn public_stocking(&self, seen: &[usize]) -> Stocking {
        Stocking {
            contents: seen.iter().map(|&position| public_among(self.contents(position))).collect(),
            cells: gathered(
                self.stocked_cells()
                    .filter(|&(cell, _)| self.is_explored(cell))
                    .map(|(cell, things)| (cell, public_among(things)))
                    .filter(|(_, things)| !things.is_empty()),
            ),
            wandering: Vec::new(),
        }
    }

    /// The world [for players](Self::for_players), with nothing left of its seed.
    ///
    /// The seed also gives a drawn map its small irregularities, so those differ from the game master's.
    pub fn without_seed(&self) -> Self {
        Self { seed: Seed::from(0), is_seed_withheld: true, ..self.for_players() }
    }

    /// The seed, unless it is withheld.
    pub(crate) fn shown_seed(&self) -> Option<&Seed> {
        (!self.is_seed_withheld).then_some(&self.seed)
    }
}

fn public_among(things: &[Thing]) -> Vec<Thing> {
    things
        .iter()
        .filter(|thing| thing.public)
        .map(|thing| Thing { holds: public_among(&thing.holds), about: None, ..thing.clone() })
        .collect()
}
