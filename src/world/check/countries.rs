//! The sides are as far apart as the preset asks, and each has its land and its units.
//!
//! Edits overrule a preset's separation, quotas and numbers of units.
//! So those are checked on the world as it was before.

use super::{Faults, first_centers};
use crate::Stage;
use crate::hex::Cell;
use crate::preset::UnitType;
use crate::preset::rules::CountryRules;
use crate::world::{Origin, World};

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    let countries = world.rules().countries.as_ref();
    let is_complete = world.sides.len() == countries.map_or(0, |countries| countries.sides.len());
    faults.require(is_complete, None, "the number of sides is not the preset's");
    if is_complete && let Some(countries) = countries {
        let centers: Vec<Cell> = first_centers(world).collect();
        check_centers(world, countries, &centers, faults);
        check_owners(world, countries, faults);
        check_starts(world, countries, &centers, faults);
    }
}

fn check_centers(world: &World, countries: &CountryRules, centers: &[Cell], faults: &mut Faults) {
    let map = world.map();
    let terrain = world.terrain_after(Stage::Countries);
    let allowed = countries.min_separation..=countries.max_separation.unwrap_or(u32::MAX);
    for (index, &center) in centers.iter().enumerate() {
        let others = centers[..index].iter().chain(&centers[index + 1..]);
        let nearest = others.map(|&other| map.distance(center, other)).min();
        let is_in_range = nearest.is_none_or(|nearest| allowed.contains(&nearest));
        faults.require(is_in_range, center, "the separation of sides is out of range");

        let mut counts = world.rules().terrains.map(|_| 0);
        for cell in map.interior_disc(center, countries.radius) {
            counts[terrain[cell]] += 1;
        }
        for (terrain, quota) in countries.quotas.iter() {
            let is_met = (quota.min..=quota.max.unwrap_or(u32::MAX)).contains(&counts[terrain]);
            faults.require(is_met, center, "a country has too much or too little of a terrain");
        }
    }
}

fn check_owners(world: &World, countries: &CountryRules, faults: &mut Faults) {
    let map = world.map();
    for cell in world.sides.iter().flat_map(|side| map.interior_disc(side.center, countries.radius)) {
        faults.require(world.country[cell].is_some(), cell, "a starting disc has a cell without an owner");
    }
    let reach = countries.radius.max(countries.growth_radius);
    for cell in map.cells() {
        if let Some(owner) = world.country[cell] {
            let distance = map.distance(cell, world.sides[owner.index()].center);
            faults.require(distance <= reach, cell, "a country reaches beyond its radius");
        }
    }
    if countries.fills_the_land() && !world.sides.is_empty() {
        for cell in map.interior().filter(|&cell| countries.growth_chance[world.terrain[cell]].is_some()) {
            let is_on_axis = world.rules().symmetry.is_some_and(|symmetry| symmetry.distance_to_image(cell) == 0);
            faults.require(world.country[cell].is_some() || is_on_axis, cell, "the realms leave land unclaimed");
        }
    }
}

fn check_starts(world: &World, countries: &CountryRules, centers: &[Cell], faults: &mut Faults) {
    let types = &world.rules().unit_types;
    let mut owned = vec![types.map(|_| 0); centers.len()];
    let mut unowned = types.map(|_| 0);
    let untouched = world.units.iter().filter(|unit| !unit.is_edited);
    for unit in untouched.chain(world.displaced.iter().map(|old| &old.unit)) {
        if !matches!(unit.origin, Origin::Start | Origin::NearStart) {
            continue;
        }
        let is_near = |&center: &Cell| world.map().distance(unit.at, center) <= countries.radius;
        let is_inside = match unit.side {
            Some(side) => {
                owned[side.index()][unit.kind] += 1;
                is_near(&centers[side.index()])
            }
            None => {
                unowned[unit.kind] += 1;
                centers.iter().any(is_near)
            }
        };
        faults.require(is_inside, unit.at, "a unit starts outside its country");
    }
    for ((&center, side), owned) in centers.iter().zip(&countries.sides).zip(owned) {
        let due = types.map(|kind| starting_count(kind, side.class));
        faults.require(owned == due, center, "a side lacks its exact starting units");
    }
    let due = types.map(|kind| kind.independent_near_start * centers.len() as u32);
    faults.require(unowned == due, None, "the countries lack their exact unowned units");
}

fn starting_count(kind: &UnitType, class: Option<usize>) -> u32 {
    match (&kind.classes, class) {
        (None, _) => kind.start_with,
        (Some(classes), Some(class)) if classes[class] => kind.start_with,
        (Some(_), _) => 0,
    }
}
