//! Unowned units, scattered by their chance on each terrain.

use super::occupancy::{Occupancy, too_many_units};
use super::rolls::roll_along_row;
use crate::preset::rules::{PerTerrain, Rules};
use crate::preset::{Percent, TerrainId, UnitTypeId};
use crate::random::Stream;
use crate::world::{Land, Origin, Unit};
use crate::{Result, limits, parallel};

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
            if chance.is_some() && rules.unit_types[kind].goes_by_terrain_alone() {
                let none_so_far = Percent::ALL.parts() - any.parts();
                any = Percent::from_parts(any.parts() + chance.of(none_so_far.into()) as u32);
                entries.push(Entry { kind, chance, so_far: any });
            }
        }
        Self { entries, any }
    }
}

/// Adds the independents to `units`.
pub(super) fn scatter_units(land: Land<'_>, units: Vec<Unit>, stream: Stream) -> Result<Vec<Unit>> {
    let Land { rules, map, .. } = land;
    let odds: PerTerrain<Odds> = rules.terrains.ids().map(|terrain| Odds::on(terrain, rules)).collect();
    if odds.values().all(|odds| odds.entries.is_empty()) {
        return Ok(units);
    }
    refuse_a_flood(land, &odds)?;
    let earlier = units.len();
    let mut occupancy = Occupancy::new(rules, units);
    let chances = odds.map(|odds| odds.any).table();
    let rows = (0..map.height()).collect();
    let mut lucky = parallel::map_each(map.area(), rows, |row| roll_along_row(land, &chances, row, stream)).concat();
    lucky.retain(|&(cell, _)| rules.original(cell) == cell);
    rules.scan.arrange(&mut lucky, stream.named("turns"), |&(cell, _)| cell);
    for (cell, roll) in lucky {
        let entries = &odds[land.terrain[cell]].entries;
        let first = entries.partition_point(|entry| entry.so_far <= roll);
        // Later types roll from the cell's own stream, so that one more unit here moves none elsewhere.
        let mut later = stream.numbered(cell.row as u64).numbered(cell.col as u64).dice();
        for (position, entry) in entries[first..].iter().enumerate() {
            if (position == 0 || later.chance(entry.chance)) && occupancy.has_room(land, entry.kind, cell) {
                occupancy.place(entry.kind, cell, None, Origin::Independent)?;
            }
        }
    }
    // The list is in reading order, whichever cell came first.
    occupancy.sort_since(earlier);
    Ok(occupancy.into_units())
}

/// Fails at once if the chances would plainly give too many units.
fn refuse_a_flood(land: Land<'_>, odds: &PerTerrain<Odds>) -> Result<()> {
    // Separation thins units out by an unknown amount, so only without it can their number be foreseen.
    let has_separation = land.rules.unit_types.values().any(|kind| !kind.separation.is_empty());
    if land.map.area() <= limits::UNITS || has_separation {
        return Ok(());
    }
    let parts: u64 = land.map.interior().map(|cell| u64::from(odds[land.terrain[cell]].any.parts())).sum();
    let expected = parts / u64::from(Percent::ALL.parts());
    if expected > limits::UNITS as u64 { Err(too_many_units()) } else { Ok(()) }
}
