//! Provinces divide their countries, and each holds its seat.

use rustc_hash::FxHashSet;

use super::Faults;
use super::search::Places;
use crate::hex::Cell;
use crate::world::World;

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    let Some(rules) = &world.rules().provinces else { return };
    let map = world.map();
    let settlements = world.units.iter().filter(|unit| rules.seats[unit.kind] && unit.inside.is_none());
    let settlements: FxHashSet<Cell> = settlements.map(|unit| unit.at).collect();
    let mut seats: Vec<Places> = world.sides.iter().map(|_| Places::default()).collect();
    for (position, province) in world.provinces.iter().enumerate() {
        let seat = province.seat;
        let has_seat = settlements.contains(&seat) && world.province_at(seat) == Some(position);
        faults.require(has_seat, seat, "a province lacks its seat");
        let too_near = seats[province.side].within(map, seat, rules.separation - 1);
        faults.require(too_near.is_empty(), seat, "two seats are nearer than their separation");
        seats[province.side].insert(seat);
    }
    let mut has_settlement = vec![false; world.sides.len()];
    for owner in settlements.iter().filter_map(|&cell| world.country[cell]) {
        has_settlement[owner.index()] = true;
    }
    for tile in world.tiles() {
        let owner = tile.owner().map(|owner| owner.index());
        match tile.province() {
            Some(province) => {
                faults.require(owner == Some(province.side), tile.cell(), "a province leaves its country")
            }
            None => {
                let is_divided = owner.is_some_and(|owner| has_settlement[owner]);
                faults.require(!is_divided, tile.cell(), "a part of a country is in no province");
            }
        }
    }
}
