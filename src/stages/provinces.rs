//! Divides each country into provinces: its chief settlements become seats, and share it out by the cost of travel.

use std::cmp::Reverse;
use std::num::NonZeroU32;

use rustc_hash::{FxHashMap, FxHashSet};

use super::countries::Owners;
use super::site::Surroundings;
use super::territory::{Advance, Claims, Travel, remove_slivers};
use crate::hex::{Cell, Grid, Map};
use crate::preset::rules::ProvinceRules;
use crate::random::Stream;
use crate::sorting::Sorting;
use crate::world::{Province, Unit};

/// A piece of a province is a sliver if the square of the seats' separation is this many times as large.
const SLIVER_DIVISOR: usize = 6;

pub(super) struct Provinces {
    /// Those that are new have no names yet.
    pub list: Vec<Province>,
    pub layer: Grid<i32>,
}

/// Of the `earlier` provinces, each whose seat still stands keeps it, and its name.
pub(super) fn divide<'u>(
    surroundings: Surroundings<'_>,
    owners: &Owners,
    units: impl Iterator<Item = &'u Unit>,
    earlier: &[Province],
    stream: Stream,
) -> Provinces {
    let map = surroundings.land.map;
    let mut layer = Grid::filled(map, 0);
    let (Some(rules), Some(countries)) = (&surroundings.land.rules.provinces, &surroundings.land.rules.countries)
    else {
        return Provinces { list: Vec::new(), layer };
    };
    let candidates = candidates(surroundings, rules, units, earlier, stream);
    let list = choose_seats(map, rules, owners, candidates);
    let claims = share_out(&Travel::new(surroundings, countries, stream), rules, owners, &list);
    for cell in map.interior() {
        layer[cell] = claims[cell].map_or(0, |number| number.get() as i32);
    }
    Provinces { list, layer }
}

/// The cells that can be a seat, each with the name of the province that it has already. Capitals come first, then
/// earlier seats, and then the rest by population.
fn candidates<'u, 'p>(
    surroundings: Surroundings<'_>,
    rules: &ProvinceRules,
    units: impl Iterator<Item = &'u Unit>,
    earlier: &'p [Province],
    stream: Stream,
) -> Vec<(Cell, &'p str)> {
    let names: FxHashMap<Cell, &str> = earlier.iter().map(|province| (province.seat, province.name.as_str())).collect();
    let mut units: Vec<&Unit> = units.filter(|unit| rules.seats[unit.kind] && unit.inside.is_none()).collect();
    units.order_by_key(|unit| {
        let original = surroundings.land.rules.original(unit.at);
        let is_capital = surroundings.centers.contains(&unit.at);
        Reverse((is_capital, names.contains_key(&unit.at), unit.population, stream.at(original.col, original.row)))
    });
    units.iter().map(|unit| (unit.at, names.get(&unit.at).copied().unwrap_or_default())).collect()
}

/// Takes each candidate that is far enough from the seats that its country has so far (Poisson-disc sampling).
fn choose_seats(map: Map, rules: &ProvinceRules, owners: &Owners, candidates: Vec<(Cell, &str)>) -> Vec<Province> {
    let mut is_too_near = Grid::filled(map, false);
    let mut provinces = Vec::new();
    for (seat, name) in candidates {
        let Some(side) = owners[seat] else { continue };
        if is_too_near[seat] {
            continue;
        }
        provinces.push(Province { name: name.to_owned(), side: side.index(), seat });
        for cell in map.interior_disc(seat, rules.separation - 1).filter(|&cell| owners[cell] == Some(side)) {
            is_too_near[cell] = true;
        }
    }
    provinces.order_by_key(|province| province.side);
    provinces
}

/// Provinces are numbered from 1, as in the layer.
fn number_of(position: usize) -> Option<NonZeroU32> {
    NonZeroU32::new(position as u32 + 1)
}

fn share_out(
    travel: &Travel<'_>,
    rules: &ProvinceRules,
    owners: &Owners,
    provinces: &[Province],
) -> Claims<NonZeroU32> {
    let map = travel.land.map;
    let may_hold = |number: NonZeroU32, cell: Cell| {
        owners[cell].is_some_and(|owner| owner.index() == provinces[number.get() as usize - 1].side)
    };
    let arrive = |step: Advance<NonZeroU32>| may_hold(step.holder, step.to).then_some(step.now + step.cost);
    let mut claims = Grid::filled(map, None);
    for (position, province) in provinces.iter().enumerate() {
        claims[province.seat] = number_of(position);
    }
    // Countries do not affect each other, and one at a time takes much less memory.
    for of_one_country in provinces.chunk_by(|a, b| a.side == b.side) {
        travel.spread(&mut claims, of_one_country.iter().map(|province| province.seat), arrive);
    }

    // Land that no seat can walk to, such as an island, goes whole to the nearest one of its country.
    for cell in map.interior() {
        let Some(owner) = owners[cell] else { continue };
        if claims[cell].is_some() {
            continue;
        }
        let first = provinces.partition_point(|province| province.side < owner.index());
        let ours = (first..provinces.len()).take_while(|&position| provinces[position].side == owner.index());
        if let Some(nearest) = ours.min_by_key(|&position| map.distance(cell, provinces[position].seat)) {
            claims[cell] = number_of(nearest);
            travel.spread(&mut claims, [cell], arrive);
        }
    }
    let seats: FxHashSet<Cell> = provinces.iter().map(|province| province.seat).collect();
    let least_size = (rules.separation as usize).pow(2) / SLIVER_DIVISOR;
    remove_slivers(travel, &mut claims, least_size, |cell| seats.contains(&cell), may_hold);
    claims
}
