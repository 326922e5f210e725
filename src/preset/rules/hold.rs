//! How much a unit can carry, and how starting units are shared among their carriers.

use std::cmp::Reverse;

use super::ids::{PerUnitType, UnitTypeId};
use super::place::Place;
use super::{Catalogs, UnitType};
use crate::preset::schema::HoldSettings;
use crate::sorting::Sorting;

/// The limits on what one unit carries. Each table is by the type of passenger.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hold {
    pub capacity: u32,
    /// How much of the capacity one takes. `None` if it may take none.
    pub sizes: PerUnitType<Option<u32>>,
    /// How many may take capacity.
    pub max: PerUnitType<Option<u32>>,
    /// Places that take no capacity. They are filled first.
    pub berths: PerUnitType<u32>,
    pub total: Option<u32>,
}

/// What one unit carries so far.
#[derive(Clone, Copy, Default)]
struct Load {
    passengers: u32,
    capacity_taken: u32,
}

impl Hold {
    #[inline(never)]
    pub(super) fn resolve(settings: &HoldSettings, catalogs: &Catalogs<'_>, place: &Place<'_>) -> Self {
        let units = &catalogs.units;
        Self {
            capacity: settings.capacity.unsigned(),
            sizes: units.lookup(&settings.sizes, &place.at("sizes")).map(|size| size.map(|size| size.unsigned())),
            max: units.lookup(&settings.max, &place.at("max")).map(|max| max.map(|max| max.unsigned())),
            berths: units.table(&settings.berths, &place.at("berths")).map(|berths| berths.unsigned()),
            total: settings.total.map(|total| total.unsigned()),
        }
    }

    /// Whether it has room for all of `passengers`.
    pub fn fits(&self, mut passengers: Vec<UnitTypeId>) -> bool {
        passengers.order();
        let mut load = Load::default();
        for alike in passengers.chunk_by(|a, b| a == b) {
            if self.room_for(alike[0], load) < alike.len() as u32 {
                return false;
            }
            self.add(&mut load, alike[0], alike.len() as u32);
        }
        true
    }

    /// How many of `kind` fit beside a `load` of other types.
    fn room_for(&self, kind: UnitTypeId, load: Load) -> u32 {
        let by_capacity = match self.sizes[kind] {
            None => 0,
            Some(0) => u32::MAX,
            Some(size) => (self.capacity - load.capacity_taken) / size,
        };
        let beyond_berths = by_capacity.min(self.max[kind].unwrap_or(u32::MAX));
        let by_total = self.total.map_or(u32::MAX, |total| total - load.passengers);
        self.berths[kind].saturating_add(beyond_berths).min(by_total)
    }

    fn add(&self, load: &mut Load, kind: UnitTypeId, count: u32) {
        load.passengers += count;
        load.capacity_taken += count.saturating_sub(self.berths[kind]) * self.sizes[kind].unwrap_or(0);
    }
}

/// Some units of one type in a country: the side's own, or the unowned ones near its start.
#[derive(Clone, Copy)]
pub(crate) struct Party {
    pub kind: UnitTypeId,
    pub is_owned: bool,
    pub count: u32,
}

/// Where one party of passengers went.
pub(crate) struct Boarding {
    pub party: Party,
    /// The position of each one's carrier. If there are fewer than its `count`, the rest found no room.
    pub carriers: Vec<usize>,
}

/// Deals `passengers` out to `carriers` in turn, like cards, and passes over those that are full.
///
/// Each carrier is a type, and whether it is owned. If any has a hold, chance plays no part in who fits, so that a
/// preset works with every seed or with none. Otherwise `shuffle` orders the carriers for each party.
pub(crate) fn board(
    types: &PerUnitType<UnitType>,
    carriers: &[(UnitTypeId, bool)],
    mut passengers: Vec<Party>,
    mut shuffle: impl FnMut(&mut [usize]),
) -> Vec<Boarding> {
    let hold_of = |carrier: usize| types[carriers[carrier].0].hold.as_ref();
    let has_holds = (0..carriers.len()).any(|carrier| hold_of(carrier).is_some());
    if has_holds {
        // A greedy packing: those with the fewest carriers to choose from go first, and then the largest.
        passengers.order_by_key(|&party| {
            let choice = open_to(party, types, carriers);
            let size = choice.iter().filter_map(|&carrier| hold_of(carrier)?.sizes[party.kind]).max();
            (choice.len(), Reverse(size))
        });
    }
    let mut loads = vec![Load::default(); carriers.len()];
    let mut boardings = Vec::new();
    for party in passengers {
        let mut choice = open_to(party, types, carriers);
        if has_holds {
            choice.order_by_key(|&carrier| (loads[carrier].passengers, carriers[carrier].0.index()));
        } else {
            shuffle(&mut choice);
        }
        let room = |carrier: usize| hold_of(carrier).map_or(u32::MAX, |hold| hold.room_for(party.kind, loads[carrier]));
        let dealt = deal(party.count as usize, choice, room);
        let mut sorted = dealt.clone();
        sorted.order();
        for aboard in sorted.chunk_by(|a, b| a == b) {
            if let Some(hold) = hold_of(aboard[0]) {
                hold.add(&mut loads[aboard[0]], party.kind, aboard.len() as u32);
            }
        }
        boardings.push(Boarding { party, carriers: dealt });
    }
    boardings
}

/// The positions of the carriers that could take one of `party` while they are empty.
fn open_to(party: Party, types: &PerUnitType<UnitType>, carriers: &[(UnitTypeId, bool)]) -> Vec<usize> {
    let mut open = Vec::new();
    for (position, &(kind, is_owned)) in carriers.iter().enumerate() {
        let is_allowed = types[party.kind].hosts.as_ref().is_some_and(|hosts| hosts[kind]);
        let has_room = types[kind].hold.as_ref().is_none_or(|hold| hold.room_for(party.kind, Load::default()) > 0);
        if is_owned == party.is_owned && is_allowed && has_room {
            open.push(position);
        }
    }
    open
}

/// Goes round and round `carriers` until it has `count` places, or none has `room` for more.
fn deal(count: usize, mut carriers: Vec<usize>, room: impl Fn(usize) -> u32) -> Vec<usize> {
    let mut dealt = Vec::new();
    let mut round = 0;
    while dealt.len() < count && !carriers.is_empty() {
        carriers.retain(|&carrier| room(carrier) > round);
        dealt.extend(carriers.iter().take(count - dealt.len()));
        round += 1;
    }
    dealt
}
