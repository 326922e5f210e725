use super::Faults;
use crate::preset::rules::CountryRules;
use crate::world::{Origin, Side, World};

pub(super) fn check(world: &World, faults: &mut Faults) {
    let countries = world.rules().countries.as_ref();
    let is_complete = world.sides.len() == countries.map_or(0, |countries| countries.sides.len());
    faults.require(is_complete, None, "the number of sides is not the preset's");
    if let Some(countries) = countries.filter(|_| is_complete) {
        check_discs(world, countries, faults);
        check_starts(world, countries, faults);
    }
}

fn check_discs(world: &World, countries: &CountryRules, faults: &mut Faults) {
    let map = world.map();
    let allowed = countries.min_separation..=countries.max_separation.unwrap_or(u32::MAX);
    for (index, side) in world.sides.iter().enumerate() {
        let others = world.sides[..index].iter().chain(&world.sides[index + 1..]);
        let nearest = others.map(|other| map.distance(side.center, other.center)).min();
        faults.require(
            nearest.is_none_or(|nearest| allowed.contains(&nearest)),
            side.center,
            "the separation of sides is out of range",
        );
        let mut counts = world.rules().terrains.map(|_| 0);
        for cell in map.disc(side.center, countries.radius) {
            counts[world.terrain[cell]] += 1;
            faults.require(world.country[cell].is_some(), cell, "a starting disc has a cell without an owner");
        }
        let is_met = countries.quotas.iter().all(|(terrain, quota)| quota.allows(counts[terrain]));
        faults.require(is_met, side.center, "a country has too much or too little of a terrain");
    }
    let reach = countries.radius.max(countries.growth_radius);
    for cell in map.cells() {
        let is_in_reach =
            world.country[cell].is_none_or(|owner| map.distance(cell, world.sides[owner.index()].center) <= reach);
        faults.require(is_in_reach, cell, "a country reaches beyond its radius");
    }
}

fn check_starts(world: &World, countries: &CountryRules, faults: &mut Faults) {
    let (map, types) = (world.map(), &world.rules().unit_types);
    let (mut owned, mut unowned) = (vec![types.map(|_| 0); world.sides.len()], types.map(|_| 0));
    for unit in world.units.iter().filter(|unit| matches!(unit.origin, Origin::Start | Origin::NearStart)) {
        let is_home = |side: &Side| map.distance(unit.at, side.center) <= countries.radius;
        let is_inside =
            unit.side.map_or_else(|| world.sides.iter().any(is_home), |side| is_home(&world.sides[side.index()]));
        faults.require(is_inside, unit.at, "a unit starts outside its country");
        let is_favored = unit.inside.is_some() || types[unit.kind].favored[world.terrain[unit.at]].is_some();
        faults.require(is_favored, unit.at, "a unit starts on terrain that it does not favor");
        unit.side.map_or(&mut unowned, |side| &mut owned[side.index()])[unit.kind] += 1;
    }
    for ((side, rules), owned) in world.sides.iter().zip(&countries.sides).zip(owned) {
        faults.require(
            owned == types.map(|kind| kind.start_count(rules.class)),
            side.center,
            "a side lacks its exact starting units",
        );
    }
    let near_start = types.map(|kind| kind.independent_near_start * world.sides.len() as u32);
    faults.require(unowned == near_start, None, "the countries lack their exact unowned units");
}
