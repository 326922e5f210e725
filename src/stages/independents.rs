//! Unowned units, scattered by their chance on each terrain.

use super::occupancy::{Occupancy, too_many_units};
use crate::hex::Cell;
use crate::preset::rules::{PerTerrain, Rules};
use crate::preset::{Percent, TerrainId, UnitTypeId};
use crate::random::Stream;
use crate::world::{Origin, World};
use crate::{Result, limits};

/// The types that one terrain can get, in the preset's order.
///
/// One roll a cell stands for a roll a type: it finds the first type to succeed, and most cells have none.
struct Odds {
    entries: Vec<Entry>,
    any: Percent,
}

struct Entry {
    kind: UnitTypeId,
    chance: Percent,
    /// The chance that this type or an earlier one succeeds.
    so_far: Percent,
}

impl Odds {
    fn on(terrain: TerrainId, rules: &Rules) -> Self {
        let mut any = Percent::NONE;
        let mut entries = Vec::new();
        for (kind, chance) in rules.unit_types.iter().map(|(id, kind)| (id, kind.independent[terrain])) {
            if chance.is_some() {
                any = Percent::from_parts(any.parts() + chance.of((Percent::ALL.parts() - any.parts()).into()) as u32);
                entries.push(Entry { kind, chance, so_far: any });
            }
        }
        Self { entries, any }
    }
}

pub(super) fn scatter_units(world: &mut World, rules: &Rules, stream: Stream) -> Result<()> {
    let odds: PerTerrain<Odds> = rules.terrains.ids().map(|terrain| Odds::on(terrain, rules)).collect();
    if odds.values().all(|odds| odds.entries.is_empty()) {
        return Ok(());
    }
    let map = rules.map;
    // Separation thins units out by an unknown amount, so only without it can a flood of them be foreseen.
    if map.area() > limits::UNITS && rules.unit_types.values().all(|kind| kind.separation.is_empty()) {
        let expected_parts: u64 = map.interior().map(|cell| u64::from(odds[world.terrain[cell]].any.parts())).sum();
        if expected_parts / u64::from(Percent::ALL.parts()) > limits::UNITS as u64 {
            return Err(too_many_units());
        }
    }
    let (mut occupancy, first_unit) = (Occupancy::of(world, rules), world.units.len());
    for row in 0..map.height() {
        let row_stream = stream.numbered(row as u64);
        let mut dice = row_stream.dice();
        for cell in map.interior_span(row).map(|col| Cell::new(col, row)) {
            let (odds, roll) = (&odds[world.terrain[cell]], dice.percent());
            if roll >= odds.any || rules.original(cell) != cell {
                continue;
            }
            let first = odds.entries.partition_point(|entry| entry.so_far <= roll);
            // Later types roll from the cell's own stream, so that one more unit here moves none elsewhere.
            let mut later = row_stream.numbered(cell.col as u64).dice();
            for (position, entry) in odds.entries[first..].iter().enumerate() {
                if (position == 0 || later.chance(entry.chance)) && occupancy.has_room(world, entry.kind, cell) {
                    occupancy.place(world, entry.kind, cell, None, Origin::Independent)?;
                }
            }
        }
    }
    world.add_twins(first_unit);
    Ok(())
}
