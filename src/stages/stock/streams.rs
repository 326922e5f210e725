//! Which dice fill which unit.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::hex::Cell;
use crate::preset::UnitTypeId;
use crate::random::Stream;
use crate::world::units_before_edits;
use crate::{Unit, World};

/// A unit's cell, or the original of that in a symmetric world; its type; and its number among that type there.
pub(super) type Slot = (Cell, UnitTypeId, u64);

pub(super) fn slots<'u>(world: &World, units: impl Iterator<Item = &'u Unit>) -> Vec<Slot> {
    let mut counts: FxHashMap<_, u64> = FxHashMap::default();
    let mut slots = Vec::new();
    for unit in units {
        let count = counts.entry((unit.at, unit.kind)).or_default();
        slots.push((world.rules().original(unit.at), unit.kind, *count));
        *count += 1;
    }
    slots
}

/// A stream for each unit. It hangs on the unit's slot, so adding another unit changes no roll.
///
/// A unit that edits have moved, which is known by its type and its name, takes along the stream of its first slot.
pub(super) fn of_units(world: &World, slots_now: &[Slot], stream: Stream) -> Vec<Stream> {
    let stream_of = |(cell, kind, ordinal): Slot| {
        stream.for_cell(cell).named(&world.rules().unit_types[kind].name).numbered(ordinal)
    };
    let before = units_before_edits(&world.units, &world.displaced);
    let mut vacated = FxHashMap::default();
    for (old, slot) in before.iter().zip(slots(world, before.iter().map(|old| old.unit))) {
        if old.is_gone
            && let Some(name) = old.unit.name.as_deref()
        {
            vacated.insert((old.unit.kind, name), slot);
        }
    }
    // Twins share a slot, so one whose name is known brings the others.
    let mut moves: FxHashMap<Slot, Slot> = FxHashMap::default();
    for (unit, &slot) in world.units.iter().zip(slots_now) {
        if let Some(name) = unit.name.as_deref()
            && let Some(&first) = vacated.get(&(unit.kind, name))
        {
            moves.insert(slot, first);
        }
    }
    let taken_along: FxHashSet<Slot> = moves.values().copied().collect();

    let mut streams = Vec::new();
    for &slot in slots_now {
        streams.push(match moves.get(&slot).copied() {
            Some(first) => stream_of(first),
            None if taken_along.contains(&slot) => stream_of(slot).named("newcomer"),
            None => stream_of(slot),
        });
    }
    streams
}
