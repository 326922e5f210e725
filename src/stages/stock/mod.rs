//! Fills units and cells with what the preset's tables give, and rolls the wandering monsters. It only adds to a world.

mod dealer;
mod deck;
mod nearest;
mod rolled;
mod roller;
mod site;
mod streams;
mod subjects;

use std::collections::BTreeMap;
use std::hash::Hash;

use dealer::Dealer;
use rolled::Rolled;
use roller::Roller;
use rustc_hash::FxHashMap;
use site::Site;

use crate::formula::Evaluated;
use crate::hex::{Cell, Grid};
use crate::preset::rules::stock::{Draw, Round, StockRules};
use crate::random::Stream;
use crate::world::{Stocking, Thing, Wandering};
use crate::{Error, Result, World};

/// Rolls for an encounter that is unlike those above it in its table.
const ATTEMPTS: u64 = 4;

/// The danger of each cell, and all that was rolled.
/// Formulas can ask about anything, so this stage reads the whole world.
///
/// `unedited` is the world as it would be without its edits, if it has any. What was dealt there is dealt again.
pub(super) fn stock_world(
    world: &World,
    unedited: Option<&World>,
    rules: &StockRules,
    stream: Stream,
) -> Result<(Grid<u8>, Stocking)> {
    let dealer = match unedited {
        Some(unedited) => {
            let mut roller = Roller::new(unedited, rules, Dealer::rehearsing(unedited));
            // The edits may have removed the cause of a failure. If not, it comes again below.
            _ = roll_all(unedited, rules, &mut roller, stream);
            roller.dealer.repeating(world)
        }
        None => Dealer::new(world),
    };
    roll_all(world, rules, &mut Roller::new(world, rules, dealer), stream).map_err(Error::Impossible)
}

fn roll_all<'w>(
    world: &'w World,
    rules: &StockRules,
    roller: &mut Roller<'w>,
    stream: Stream,
) -> Evaluated<(Grid<u8>, Stocking)> {
    let mut danger = Grid::filled(world.map(), 0);
    for cell in world.map().cells() {
        let stream = stream.named("danger").for_cell(world.rules().original(cell));
        danger[cell] = roller.danger(Site { cell, unit: None, danger: 0 }, stream)?;
    }
    let mut stocking =
        Stocking { contents: vec![Vec::new(); world.units.len()], cells: BTreeMap::new(), wandering: Vec::new() };
    for (round, number) in rules.rounds.iter().zip(0..) {
        // What later rounds give tells of other places, and a twin has other neighbors.
        let copies_twins = number == 0 && world.rules().symmetry.is_some();
        let stream = if number == 0 { stream } else { stream.named("rounds").numbered(number) };
        let mut filler = Filler { world, round, danger: &danger, roller, copies_twins };
        filler.fill_units(stream.named("units"), &mut stocking.contents)?;
        filler.fill_cells(stream.named("cells"), &mut stocking.cells)?;
    }
    stocking.wandering = roll_wandering(world, rules, &danger, roller, stream.named("wandering"))?;
    Ok((danger, stocking))
}

/// Rolls one round.
struct Filler<'f, 'w> {
    world: &'w World,
    round: &'f Round,
    danger: &'f Grid<u8>,
    roller: &'f mut Roller<'w>,
    copies_twins: bool,
}

impl<'w> Filler<'_, 'w> {
    fn fill_units(&mut self, stream: Stream, contents: &mut [Vec<Thing>]) -> Evaluated<()> {
        let world = self.world;
        let slots = streams::slots(world, world.units.iter());
        let streams = streams::of_units(world, &slots, stream);
        let mut for_twins = FxHashMap::default();
        for index in world.rules().scan.order_of(&world.units, stream.named("turns"), |unit| unit.at) {
            let unit = &world.units[index];
            let kind = &world.unit_type(unit).name;
            let site = Site { cell: unit.at, unit: Some(unit), danger: self.danger[unit.at] };
            let things = self.things(&self.round.units[unit.kind], site, streams[index], slots[index], &mut for_twins);
            let things =
                things.map_err(|why| format!("cannot stock the {kind} at {}: {why}", world.map().turn(unit.at)))?;
            contents[index].extend(things);
        }
        Ok(())
    }

    fn fill_cells(&mut self, stream: Stream, contents: &mut BTreeMap<Cell, Vec<Thing>>) -> Evaluated<()> {
        let world = self.world;
        let rows = &self.round.cells;
        let mut cells: Vec<Cell> = world.map().cells().filter(|&cell| !rows[world.terrain[cell]].is_empty()).collect();
        world.rules().scan.arrange(&mut cells, stream.named("turns"), |&cell| cell);
        let mut for_twins = FxHashMap::default();
        for cell in cells {
            let original = world.rules().original(cell);
            let site = Site { cell, unit: None, danger: self.danger[cell] };
            let things =
                self.things(&rows[world.terrain[cell]], site, stream.for_cell(original), original, &mut for_twins);
            let things = things.map_err(|why| format!("cannot stock the cell at {}: {why}", world.map().turn(cell)))?;
            if !things.is_empty() {
                contents.entry(cell).or_default().extend(things);
            }
        }
        Ok(())
    }

    /// Twins, which share a `slot`, get the same.
    fn things<S: Eq + Hash>(
        &mut self,
        row: &[Draw],
        site: Site<'w>,
        stream: Stream,
        slot: S,
        for_twins: &mut FxHashMap<S, Vec<Rolled>>,
    ) -> Evaluated<Vec<Thing>> {
        let things = match for_twins.get(&slot) {
            Some(things) => things.clone(),
            None => self.roller.roll(row, site, stream)?,
        };
        if self.copies_twins {
            for_twins.entry(slot).or_insert_with(|| things.clone());
        }
        self.roller.note_subjects(&things, site);
        Ok(self.roller.finish(things))
    }
}

/// The encounters of each terrain at each level of danger, as rolled at its first cell.
fn roll_wandering(
    world: &World,
    rules: &StockRules,
    danger: &Grid<u8>,
    roller: &mut Roller<'_>,
    stream: Stream,
) -> Evaluated<Vec<Wandering>> {
    let mut first_cells = BTreeMap::new();
    for cell in world.map().interior().filter(|&cell| !rules.wandering[world.terrain[cell]].is_empty()) {
        first_cells.entry((world.terrain[cell], danger[cell])).or_insert(cell);
    }
    let mut tables = Vec::new();
    for ((terrain, danger), cell) in first_cells {
        let name = &world.terrain_at(cell).name;
        let site = Site { cell, unit: None, danger };
        let stream = stream.named(name).numbered(danger.into());
        roller.dealer.start_wandering_table();
        let mut encounters: Vec<Vec<Thing>> = Vec::new();
        for row in 0..rules.wandering_rows {
            for attempt in 1..=ATTEMPTS {
                let stream = stream.numbered(row.into()).numbered(attempt);
                let rolled = roller
                    .roll(&rules.wandering[terrain], site, stream)
                    .map_err(|why| format!("cannot roll what wanders on {name}: {why}"))?;
                let things = roller.finish(rolled);
                if attempt == ATTEMPTS || !encounters.iter().any(|other| start_alike(other, &things)) {
                    encounters.push(things);
                    break;
                }
            }
        }
        tables.push(Wandering { terrain, danger, encounters });
    }
    Ok(tables)
}

fn start_alike(a: &[Thing], b: &[Thing]) -> bool {
    match (a.first(), b.first()) {
        (Some(a), Some(b)) => a.kind == b.kind,
        _ => false,
    }
}
