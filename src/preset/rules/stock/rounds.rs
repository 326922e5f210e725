//! A thing that is `about` another can be rolled only when all of those exist. So a world is stocked in rounds.

use super::draws::targets_of;
use super::{ByName, Catalogs, Draw, Place, Target, ThingType, nesting};
use crate::limits::STOCK_ROUNDS;
use crate::preset::rules::{PerTerrain, PerUnitType};

/// The parts of the rows of `stock.units` and `stock.cells` that are rolled together.
#[derive(Debug)]
pub(crate) struct Round {
    pub units: PerUnitType<Vec<Draw>>,
    pub cells: PerTerrain<Vec<Draw>>,
}

/// The earliest round in which each table and thing can be rolled.
pub(super) struct Schedule<'n> {
    nesting: &'n nesting::Graph,
    earliest: Vec<usize>,
}

impl<'n> Schedule<'n> {
    /// Puts off each thing until after its subjects, again and again until nothing moves (a fixed-point iteration).
    pub fn new(nesting: &'n nesting::Graph, things: &[ThingType], roots: &[&Draw], stock: &Place<'_>) -> Self {
        let mut schedule = Self { nesting, earliest: vec![0; nesting.uses.len()] };
        loop {
            let ready = schedule.when_ready(things, roots);
            let mut has_moved = false;
            for (id, thing) in things.iter().enumerate() {
                let Some(subject) = thing.about else { continue };
                let earliest = &mut schedule.earliest[nesting.position(Target::Thing(id))];
                has_moved |= *earliest < ready[subject];
                *earliest = ready[subject].max(*earliest);
                if *earliest >= STOCK_ROUNDS {
                    let subject = &things[subject].name;
                    stock.at("things").at(&thing.name).at("about").report(
                        format!("`{}` is about `{subject}`, which cannot be rolled before it", thing.name),
                        format!(
                            "give each a part of its own in `stock.units` or `stock.cells`, as in \"{subject}; {}\"\n\
                             things can be about one another at most {} deep",
                            thing.name,
                            STOCK_ROUNDS - 1
                        ),
                    );
                    return schedule;
                }
            }
            if !has_moved {
                return schedule;
            }
            // Whatever leads to a thing waits for it.
            for &item in &nesting.order {
                for &used in &nesting.uses[item] {
                    schedule.earliest[item] = schedule.earliest[item].max(schedule.earliest[used]);
                }
            }
        }
    }

    /// For each kind of thing, the round before which all that are like it have been rolled.
    fn when_ready(&self, things: &[ThingType], roots: &[&Draw]) -> Vec<usize> {
        let mut done = vec![0; self.earliest.len()];
        for root in roots {
            for item in self.items_of(root) {
                done[item] = done[item].max(self.round_of(root) + 1);
            }
        }
        for &item in self.nesting.order.iter().rev() {
            for &used in &self.nesting.uses[item] {
                done[used] = done[used].max(done[item]);
            }
        }
        let mut ready = vec![0; things.len()];
        for (id, thing) in things.iter().enumerate() {
            for &kind in &thing.family {
                ready[kind] = done[self.nesting.position(Target::Thing(id))].max(ready[kind]);
            }
        }
        ready
    }

    fn items_of(&self, draw: &Draw) -> Vec<usize> {
        let targets = targets_of(std::iter::once(draw), std::iter::empty());
        targets.into_iter().map(|target| self.nesting.position(target)).collect()
    }

    fn round_of(&self, draw: &Draw) -> usize {
        self.items_of(draw).into_iter().map(|item| self.earliest[item]).max().unwrap_or(0)
    }

    /// Shares out the rows for units and for cells among the rounds.
    pub fn rounds(
        &self,
        units: &ByName<Vec<Draw>>,
        cells: &ByName<Vec<Draw>>,
        catalogs: &Catalogs<'_>,
        stock: &Place<'_>,
    ) -> Vec<Round> {
        let last = units.values().chain(cells.values()).flatten().map(|draw| self.round_of(draw)).max().unwrap_or(0);
        let units = catalogs.units.lookup(units, &stock.at("units"));
        let cells = catalogs.terrains.lookup(cells, &stock.at("cells"));
        let numbered = |round: usize| {
            let part = |row: &Option<&Vec<Draw>>| -> Vec<Draw> {
                row.iter().copied().flatten().filter(|draw| self.round_of(draw) == round).cloned().collect()
            };
            Round { units: units.map(part), cells: cells.map(part) }
        };
        (0..=last).map(numbered).collect()
    }
}
