use super::Faults;
use crate::World;
use crate::hex::{Cell, Grid};
use crate::preset::rules::{Effect, LEVELS, Level};
use crate::preset::schema::Ties;

pub(super) fn check(world: &World, faults: &mut Faults) {
    let (map, rules, settings) = (world.map(), world.rules(), world.preset.settings());
    for (name, field, settings) in
        [("altitude", &world.altitude, &settings.altitude), ("wetness", &world.wetness, &settings.wetness)]
    {
        let what = format!("the {name} percentiles are not exact");
        faults.require(settings.ties == Ties::Highest || is_even(world, field), None, &what);
    }

    let mut unaltered = world.terrain.clone();
    world.changes.iter().rev().for_each(|change| unaltered[change.at] = change.from);
    // Scatter and adjacency rules may turn some terrains into others without leaving a record.
    let mut may_appear = rules.terrains.map(|_| false);
    let spreading = rules
        .adjacency
        .iter()
        .filter_map(|rule| if let Effect::Becomes(terrain) = rule.effect { Some(terrain) } else { None });
    let scattered = rules.terrains.values().flat_map(|terrain| &terrain.scatter).map(|&(terrain, _)| terrain);
    spreading.chain(scattered).for_each(|terrain| may_appear[terrain] = true);
    for cell in map.cells() {
        if let Some(edge) = rules.edge.filter(|_| !map.is_interior(cell)) {
            faults.require(world.terrain[cell] == edge, cell, "the rim is not all edge terrain");
        } else {
            let is_charted = unaltered[cell] == rules.chart.terrain_at(world.altitude[cell], world.wetness[cell]);
            faults.require(is_charted || may_appear[unaltered[cell]], cell, "a terrain lies outside its percentiles");
        }
        let elevation = world.terrain_at(cell).elevation_at(world.altitude[cell]);
        faults.require(world.elevation[cell] == elevation, cell, "an elevation does not follow from its altitude");
    }
    for (name, sides) in world.borders.iter().chain(&world.links) {
        faults.require_mutual(world, sides, name);
    }
}

/// Whether each level holds exactly its share of the counted cells.
fn is_even(world: &World, field: &Grid<Level>) -> bool {
    let mut counts = vec![0_u64; LEVELS.into()];
    for row in 0..world.map().height() {
        world.rules().counted_span(row).for_each(|col| counts[usize::from(field[Cell::new(col, row)])] += 1);
    }
    let total: u64 = counts.iter().sum();
    let below = |level: u64| (level * total).div_ceil(LEVELS.into());
    counts.iter().zip(0..).all(|(&count, level)| count == below(level + 1) - below(level))
}
