//! The rules for where sides and their units start. They hold on the world before the edits, and on the landmasses and
//! seas as they were before the countries altered any cell.

use std::collections::{BTreeMap, BTreeSet};

use super::bodies::Bodies;
use super::{Faults, first_centers};
use crate::hex::Cell;
use crate::sorting::gathered;
use crate::world::{Origin, Unedited, units_before_edits};
use crate::{Stage, World};

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    let rules = world.rules();
    let Some(countries) = &rules.countries else { return };
    if countries.sides.len() != world.sides.len() {
        return;
    }
    let starts = &countries.starts;
    let centers: Vec<Cell> = first_centers(world).collect();
    for (&center, &fixed) in centers.iter().zip(&starts.fixed) {
        faults.require(center == fixed, center, "a side is not where `countries.at` puts it");
    }
    for (index, side) in world.sides.iter().enumerate() {
        faults.require(side.team == starts.teams.get(index).copied(), side.center, "a side is not in its team");
    }
    if !has_capitals(world) && starts.open_water == 0 && starts.sides_per_landmass.is_none() {
        return;
    }
    let bodies = Bodies::of(world, &world.terrain_after(Stage::Rivers));
    if let Some(allowed) = &starts.sides_per_landmass {
        let mut counts: BTreeMap<Option<u32>, usize> = BTreeMap::new();
        for &center in &centers {
            *counts.entry(bodies.landmass(center)).or_default() += 1;
        }
        let is_met = counts.iter().all(|(landmass, count)| landmass.is_some() && allowed.contains(count));
        faults.require(is_met, None, "a landmass has too many or too few sides");
    }
    check_starting_units(world, &centers, &bodies, starts.open_water, faults);
}

fn has_capitals(world: &World) -> bool {
    world.rules().unit_types.values().any(|kind| kind.is_capital)
}

/// Units afloat have at least `open_water` cells. A capital is at its center, and the other units are on its landmass.
fn check_starting_units(world: &World, centers: &[Cell], bodies: &Bodies, open_water: u32, faults: &mut Faults) {
    let rules = world.rules();
    let has_capitals = has_capitals(world);
    let terrain = world.terrain_after(Stage::Countries);
    let altered: BTreeSet<Cell> =
        gathered(world.changes.iter().filter(|change| change.stage == Stage::Countries).map(|change| change.at));
    let mut has_capital_at_center = vec![false; centers.len()];
    let mut has_capital = vec![false; centers.len()];
    for Unedited { unit, .. } in units_before_edits(&world.units, &world.displaced) {
        let (Origin::Start, Some(side), None) = (unit.origin, unit.side, unit.inside) else { continue };
        let center = centers[side.index()];
        if world.unit_type(unit).is_capital {
            has_capital[side.index()] = true;
            has_capital_at_center[side.index()] |= unit.at == center;
        }
        // An altered cell need only touch the land or the water that it joins.
        let radius = if altered.contains(&unit.at) { 1 } else { 0 };
        let near: Vec<Cell> = world.map().disc(unit.at, radius).collect();
        if rules.terrains[terrain[unit.at]].liquid {
            let is_open = open_water == 0 || near.iter().any(|&cell| bodies.size(cell, true) >= open_water);
            faults.require(is_open, unit.at, "a unit starts on too small a water");
        } else if has_capitals && let Some(home) = bodies.landmass(center) {
            let is_home = near.iter().any(|&cell| bodies.landmass(cell) == Some(home));
            faults.require(is_home, unit.at, "a unit starts on other land than its capital");
        }
    }
    for (side, &center) in centers.iter().enumerate() {
        faults.require(
            has_capital[side] == has_capital_at_center[side],
            center,
            "a capital is not at its side's center",
        );
    }
}
