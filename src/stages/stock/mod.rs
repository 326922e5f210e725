//! Fills units with what the preset's tables give, and rolls the wandering monsters. It only adds to a world.

mod danger;
mod nearest;
mod roller;
mod site;

use std::collections::BTreeMap;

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
pub(super) fn stock_world(world: &World, rules: &StockRules, stream: Stream) -> Result<(Grid<u8>, Stocking)> {
    roll_all(world, rules, stream).map_err(Error::Impossible)
}

fn roll_all(world: &World, rules: &StockRules, stream: Stream) -> Evaluated<(Grid<u8>, Stocking)> {
    let mut roller = Roller::new(world, rules, danger::distances(world, rules));
    let mut danger = Grid::filled(world.map(), 0);
    for cell in world.map().cells() {
        let stream = stream.named("danger").for_cell(world.rules().original(cell));
        danger[cell] = roller.danger(Site { cell, unit: None, danger: 0 }, stream)?;
    }
    let contents = fill_units(world, rules, &danger, &mut roller, stream.named("units"))?;
    let wandering = roll_wandering(world, rules, &danger, &mut roller, stream.named("wandering"))?;
    Ok((danger, Stocking { contents, wandering }))
}

/// A unit's contents hang on its place and type, so adding another changes no roll. Twins get the same.
fn fill_units<'w>(
    world: &'w World,
    rules: &StockRules,
    danger: &Grid<u8>,
    roller: &mut Roller<'w>,
    stream: Stream,
) -> Evaluated<Vec<Vec<Thing>>> {
    let mut counts: FxHashMap<_, u64> = FxHashMap::default();
    let mut for_twins = FxHashMap::default();
    let mut contents = vec![Vec::new(); world.units.len()];
    for index in world.rules().scan.order_of(&world.units, stream.named("turns"), |unit| unit.at) {
        let unit = &world.units[index];
        // Its number among the units of its type on its cell.
        let ordinal = *counts.entry((unit.at, unit.kind)).and_modify(|count| *count += 1).or_default();
        let original = world.rules().original(unit.at);
        if let Some(things) = for_twins.get(&(original, unit.kind, ordinal)).cloned() {
            contents[index] = things;
            continue;
        }
        let kind = &world.unit_type(unit).name;
        let site = Site { cell: unit.at, unit: Some(unit), danger: danger[unit.at] };
        let things =
            roller.things(&rules.units[unit.kind], site, stream.for_cell(original).named(kind).numbered(ordinal));
        let things = things.map_err(|why| format!("cannot stock the {kind} at {}: {why}", unit.at))?;
        if world.rules().symmetry.is_some() {
            for_twins.insert((original, unit.kind, ordinal), things.clone());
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
