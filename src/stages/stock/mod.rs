//! Fills units with what the preset's tables give, and rolls the wandering monsters. It only adds to a world.

mod danger;
mod dealer;
mod nearest;
mod roller;
mod site;
mod streams;

use std::collections::BTreeMap;

use dealer::Dealer;
use roller::Roller;
use rustc_hash::FxHashMap;
use site::Site;

use crate::formula::Evaluated;
use crate::hex::Grid;
use crate::preset::rules::stock::StockRules;
use crate::random::Stream;
use crate::world::{Stocking, Thing, Wandering};
use crate::{Error, Result, World};

/// Rolls for an encounter that is unlike those above it in its table.
const ATTEMPTS: u64 = 4;

/// The danger of each cell, and all that was rolled. Formulas can ask about anything, so this stage reads the whole world.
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
    let contents = fill_units(world, rules, &danger, roller, stream.named("units"))?;
    let wandering = roll_wandering(world, rules, &danger, roller, stream.named("wandering"))?;
    Ok((danger, Stocking { contents, wandering }))
}

/// Twins get the same.
fn fill_units<'w>(
    world: &'w World,
    rules: &StockRules,
    danger: &Grid<u8>,
    roller: &mut Roller<'w>,
    stream: Stream,
) -> Evaluated<Vec<Vec<Thing>>> {
    let seats = streams::seats(world, world.units.iter());
    let mut for_twins = FxHashMap::default();
    let streams = streams::of_units(world, &seats, stream);
    let mut contents = vec![Vec::new(); world.units.len()];
    for index in world.rules().scan.order_of(&world.units, stream.named("turns"), |unit| unit.at) {
        let unit = &world.units[index];
        if let Some(things) = for_twins.get(&seats[index]).cloned() {
            contents[index] = things;
            continue;
        }
        let kind = &world.unit_type(unit).name;
        let site = Site { cell: unit.at, unit: Some(unit), danger: danger[unit.at] };
        let things = roller.things(&rules.units[unit.kind], site, streams[index]);
        let things = things.map_err(|why| format!("cannot stock the {kind} at {}: {why}", unit.at))?;
        if world.rules().symmetry.is_some() {
            for_twins.insert(seats[index], things.clone());
        }
        contents[index] = things;
    }
    Ok(contents)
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
        let mut encounters: Vec<Vec<Thing>> = Vec::new();
        for row in 0..rules.wandering_rows {
            for attempt in 1..=ATTEMPTS {
                let things =
                    roller.things(&rules.wandering[terrain], site, stream.numbered(row.into()).numbered(attempt));
                let things = things.map_err(|why| format!("cannot roll what wanders on {name}: {why}"))?;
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
    a.first().zip(b.first()).is_some_and(|(a, b)| a.kind == b.kind)
}
