//! Units stand where they may, apart as they must, with their supplies and with names of their own.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Faults;
use super::search::Places;
use crate::hex::Cell;
use crate::preset::UnitTypeId;
use crate::world::{Origin, Tile, Unit, World};

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    for unit in &world.units {
        check_unit(world, unit, faults);
    }
    check_capacity(world, faults);
    check_holds(world, faults);
    check_separation(world, faults);
    check_names(world, faults);
    check_features(world, faults);
    check_stocks(world, faults);
}

fn check_unit(world: &World, unit: &Unit, faults: &mut Faults) {
    let kind = world.unit_type(unit);
    let at = unit.at;
    faults.require(world.map().is_interior(at), at, "a unit stands on the rim");
    faults.require(unit.supply == kind.supply, at, "a unit's supplies are not its type's");
    if let Some(range) = &kind.population {
        let is_in_range = unit.population.is_some_and(|people| range.contains(&people));
        faults.require(is_in_range, at, "a unit's population is not in its type's range");
    }
    let is_named_as_asked = unit.name.is_some() == kind.namer.is_some() || (unit.name.is_some() && unit.is_edited);
    faults.require(is_named_as_asked, at, "a unit is not named as its type asks");
    if unit.origin == Origin::Independent {
        let has_chance = kind.independent[world.terrain[at]].is_some();
        faults.require(has_chance, at, "an independent stands where its chance is 0");
    }
    if let Some(host) = unit.inside.map(|host| &world.units[host]) {
        let may_carry = kind.hosts.as_ref().is_some_and(|hosts| hosts[host.kind]);
        faults.require(may_carry && host.at == at, at, "a unit is inside one that cannot carry it");
    } else if matches!(unit.origin, Origin::Start | Origin::NearStart) {
        let is_favored = world.land().favor(kind, at).is_some();
        faults.require(is_favored, at, "a unit starts on terrain that it does not favor");
    }
}

fn check_capacity(world: &World, faults: &mut Faults) {
    let mut loads: FxHashMap<Cell, u32> = FxHashMap::default();
    for unit in world.units.iter().filter(|unit| unit.inside.is_none()) {
        let load = loads.entry(unit.at).or_default();
        *load = load.saturating_add(world.unit_type(unit).size);
        faults.require(*load <= world.terrain_at(unit.at).capacity, unit.at, "a cell holds more than its capacity");
    }
}

fn check_holds(world: &World, faults: &mut Faults) {
    let mut manifests: BTreeMap<usize, FxHashMap<UnitTypeId, u32>> = BTreeMap::new();
    for unit in &world.units {
        if let Some(host) = unit.inside {
            *manifests.entry(host).or_default().entry(unit.kind).or_default() += 1;
        }
    }
    for (host, counts) in manifests {
        let host = &world.units[host];
        let Some(hold) = &world.unit_type(host).hold else { continue };
        let mut fits = hold.total.is_none_or(|total| counts.values().sum::<u32>() <= total);
        let mut taken = 0;
        for (kind, count) in counts {
            let without_berth = count.saturating_sub(hold.berths[kind]);
            fits &= without_berth == 0 || hold.sizes[kind].is_some();
            fits &= hold.max[kind].is_none_or(|max| without_berth <= max);
            taken += u64::from(without_berth) * u64::from(hold.sizes[kind].unwrap_or(0));
        }
        faults.require(fits && taken <= hold.capacity.into(), host.at, "a unit carries more than its hold can");
    }
}

/// Edits overrule separations, so what they placed or moved is left out.
fn check_separation(world: &World, faults: &mut Faults) {
    let mut earlier = world.rules().unit_types.map(|_| Places::default());
    for unit in world.units.iter().filter(|unit| unit.inside.is_none() && !unit.is_edited) {
        for &(other, least) in &world.unit_type(unit).separation {
            let too_near = earlier[other].within(world.map(), unit.at, least - 1);
            faults.require(too_near.is_empty(), unit.at, "two units are nearer than their separation");
        }
        earlier[unit.kind].insert(unit.at);
    }
}

fn check_names(world: &World, faults: &mut Faults) {
    let sides = world.sides.iter().map(|side| (&side.name, side.center));
    let provinces = world.provinces.iter().map(|province| (&province.name, province.seat));
    let units = world.units.iter().filter_map(|unit| Some((unit.name.as_ref()?, unit.at)));
    let features = world.features.iter().map(|feature| (&feature.name, feature.at));
    let mut seen = FxHashSet::default();
    for (name, at) in sides.chain(provinces).chain(units).chain(features) {
        faults.require(!name.is_empty() && seen.insert(name), at, "a name is empty or used twice");
    }
}

fn check_features(world: &World, faults: &mut Faults) {
    for feature in &world.features {
        let rule = world.rules().features.iter().find(|rule| rule.name == feature.kind);
        let fits =
            rule.is_some_and(|rule| rule.size.contains(&feature.size) && rule.terrain[world.terrain[feature.at]]);
        faults.require(fits, feature.at, "a feature is not of its kind's size or terrain");
    }
}

fn check_stocks(world: &World, faults: &mut Faults) {
    let rules = world.rules();
    for (material, name) in rules.materials.iter().enumerate() {
        if rules.terrains.values().any(|terrain| terrain.supply[material] > 0) {
            let wrong = world.tiles().find(|tile| tile.stock(name) != tile.terrain().supply[material]);
            faults.require(wrong.is_none(), wrong.map(Tile::cell), "a cell's stock is not its terrain's");
        }
    }
}
