//! Which dice fill which unit.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::hex::Cell;
use crate::preset::UnitTypeId;
use crate::random::Stream;
use crate::world::units_before_edits;
use crate::{Unit, World};

/// A unit's cell, or the original of that in a symmetric world; its type; and its number among that type there.
pub(super) type Seat = (Cell, UnitTypeId, u64);

pub(super) fn seats<'u>(world: &World, units: impl Iterator<Item = &'u Unit>) -> Vec<Seat> {
    let mut counts: FxHashMap<_, u64> = FxHashMap::default();
    let mut seats = Vec::new();
    for unit in units {
        let ordinal = *counts.entry((unit.at, unit.kind)).and_modify(|count| *count += 1).or_default();
        seats.push((world.rules().original(unit.at), unit.kind, ordinal));
    }
    seats
}

/// A stream for each unit. It hangs on the unit's seat, so adding another unit changes no roll.
///
/// A unit that edits have moved, which is known by its type and its name, takes along the stream of its first seat.
pub(super) fn of_units(world: &World, seats_now: &[Seat], stream: Stream) -> Vec<Stream> {
    let stream_of = |(cell, kind, ordinal): Seat| {
        stream.for_cell(cell).named(&world.rules().unit_types[kind].name).numbered(ordinal)
    };
    let before = units_before_edits(&world.units, &world.displaced);
    let mut vacated = FxHashMap::default();
    for (old, seat) in before.iter().zip(seats(world, before.iter().map(|old| old.unit))) {
        if let Some(name) = old.unit.name.as_deref().filter(|_| old.is_gone) {
            vacated.insert((old.unit.kind, name), seat);
        }
    }
    let first_seat = |unit: &Unit| vacated.get(&(unit.kind, unit.name.as_deref()?)).copied();
    // Twins share a seat, so one whose name is known brings the others.
    let moves: FxHashMap<Seat, Seat> =
        world.units.iter().zip(seats_now).filter_map(|(unit, &seat)| Some((seat, first_seat(unit)?))).collect();
    let taken_along: FxHashSet<Seat> = moves.values().copied().collect();

    let mut streams = Vec::new();
    for &seat in seats_now {
        streams.push(match moves.get(&seat).copied() {
            Some(first) => stream_of(first),
            None if taken_along.contains(&seat) => stream_of(seat).named("newcomer"),
            None => stream_of(seat),
        });
    }
    streams
}
