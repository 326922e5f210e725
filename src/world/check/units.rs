use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Faults;
use crate::hex::{Cell, Nearby};
use crate::preset::UnitTypeId;
use crate::world::{Origin, Tile, World};

pub(super) fn check(world: &World, faults: &mut Faults) {
    let mut loads: FxHashMap<Cell, u32> = FxHashMap::default();
    for unit in &world.units {
        let (kind, at) = (world.unit_type(unit), unit.at);
        faults.require(world.map().is_interior(at), at, "a unit stands on the rim");
        faults.require(unit.supply == kind.supply, at, "a unit's supplies are not its type's");
        let is_named_as_asked = unit.name.is_some() == kind.namer.is_some() || unit.name.is_some() && unit.is_edited;
        faults.require(is_named_as_asked, at, "a unit is not named as its type asks");
        let has_chance = unit.origin != Origin::Independent || kind.independent[world.terrain[at]].is_some();
        faults.require(has_chance, at, "an independent stands where its chance is 0");
        let is_starting = matches!(unit.origin, Origin::Start | Origin::NearStart) && unit.inside.is_none();
        let is_favored = !is_starting || kind.favored[world.terrain[at]].is_some();
        faults.require(is_favored, at, "a unit starts on terrain that it does not favor");
        if let Some(host) = unit.inside.map(|host| &world.units[host]) {
            let may_carry = kind.hosts.as_ref().is_some_and(|hosts| hosts[host.kind]);
            faults.require(may_carry && host.at == at, at, "a unit is inside one that cannot carry it");
        } else {
            let load = loads.entry(at).or_default();
            *load = load.saturating_add(kind.size);
            faults.require(*load <= world.terrain_at(at).capacity, at, "a cell holds more than its capacity");
        }
    }
    check_holds(world, faults);
    check_separation(world, faults);
    check_names(world, faults);
    for material in world.rules().stocked_materials() {
        let name = &world.rules().materials[material];
        let wrong = world.tiles().find(|tile| tile.stock(name) != tile.terrain().supply[material]);
        faults.require(wrong.is_none(), wrong.map(Tile::cell), "a cell's stock is not its terrain's");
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

fn check_separation(world: &World, faults: &mut Faults) {
    let mut earlier = world.rules().unit_types.map(|kind| {
        kind.separation
            .iter()
            .map(|&(_, distance)| distance)
            .max()
            .map(|distance| Nearby::new(world.map(), distance - 1))
    });
    for unit in world.units.iter().filter(|unit| unit.inside.is_none() && !unit.is_edited) {
        for &(other, least) in &world.unit_type(unit).separation {
            let is_apart =
                earlier[other].iter().flat_map(|units| units.around(unit.at)).all(|(distance, ())| distance >= least);
            faults.require(is_apart, unit.at, "two units are nearer than their separation");
        }
        earlier[unit.kind].iter_mut().for_each(|units| units.insert(unit.at, ()));
    }
}

fn check_names(world: &World, faults: &mut Faults) {
    let sides = world.sides.iter().map(|side| (&side.name, side.center));
    let units = world.units.iter().filter_map(|unit| Some((unit.name.as_ref()?, unit.at)));
    let mut seen = FxHashSet::default();
    for (name, at) in sides.chain(units).chain(world.features.iter().map(|feature| (&feature.name, feature.at))) {
        faults.require(!name.is_empty() && seen.insert(name), at, "a name is empty or used twice");
    }
    for feature in &world.features {
        let rule = world.rules().features.iter().find(|rule| rule.name == feature.kind);
        let fits =
            rule.is_some_and(|rule| rule.size.contains(&feature.size) && rule.terrain[world.terrain[feature.at]]);
        faults.require(fits, feature.at, "a feature is not of its kind's size or terrain");
    }
}
