//! What changes the terrain after the percentiles: scatter and adjacency rules.

use crate::World;
use crate::hex::{Cell, Direction, Directions, Grid};
use crate::preset::TerrainId;
use crate::preset::rules::{Adjacency, Effect, Rules};
use crate::random::Stream;

pub(super) fn scatter(world: &mut World, rules: &Rules, stream: Stream) {
    if rules.terrains.values().all(|terrain| terrain.scatter.is_empty()) {
        return;
    }
    world.terrain.update_rows(|row, terrains| {
        let mut dice = stream.numbered(row as u64).dice();
        for col in rules.counted_span(row) {
            let terrain = &mut terrains[col as usize];
            let (roll, mut reached) = (dice.percent().parts(), 0);
            let outcome = rules.terrains[*terrain].scatter.iter().find(|(_, chance)| {
                reached += chance.parts();
                roll < reached
            });
            *terrain = outcome.map_or(*terrain, |&(other, _)| other);
        }
    });
}

/// Rules work on the interior, so that the rim neither spreads nor changes.
pub(super) fn apply_adjacency(world: &mut World, rule: &Adjacency, stream: Stream) {
    let (layers, name) = match &rule.effect {
        Effect::Becomes(terrain) => return spread(world, rule, *terrain, stream),
        Effect::Border(name) => (&mut world.borders, name),
        Effect::Link(name) => (&mut world.links, name),
    };
    let (map, terrain) = (world.preset.map(), &world.terrain);
    let sides = layers.entry(name.clone()).or_insert_with(|| Grid::filled(map, Directions::default()));
    let applies = |cell: Cell, next: Cell| rule.terrain[terrain[cell]] && rule.next_to[terrain[next]];
    let (symmetry, mut dice) = (world.preset.rules().symmetry, stream.dice());
    let is_original = |a: Cell, b: Cell| {
        let ordered = |a: Cell, b: Cell| (a.min(b), a.max(b));
        symmetry.is_none_or(|symmetry| ordered(a, b) <= ordered(symmetry.image(a), symmetry.image(b)))
    };
    for (cell, side) in map.interior().flat_map(|cell| Direction::EASTWARD.map(|side| (cell, side))) {
        let next = map.step(cell, side);
        if map.is_interior(next)
            && (applies(cell, next) || applies(next, cell))
            && is_original(cell, next)
            && dice.chance(rule.chance)
        {
            sides.join(map, cell, side);
        }
    }
    symmetry.inspect(|symmetry| symmetry.complete(sides));
}

/// Each pass decides from the terrain as the last one left it, so nothing runs ahead in reading order.
fn spread(world: &mut World, rule: &Adjacency, becomes: TerrainId, stream: Stream) {
    let map = world.map();
    for pass in 0..rule.passes {
        let before = world.terrain.clone();
        let is_trigger = |&next: &Cell| rule.next_to[before[next]] && map.is_interior(next);
        world.terrain.update_rows(|row, terrains| {
            let mut dice = stream.numbered(pass.into()).numbered(row as u64).dice();
            for cell in map.interior_span(row).map(|col| Cell::new(col, row)) {
                if rule.terrain[before[cell]] && map.around(cell).iter().any(is_trigger) && dice.chance(rule.chance) {
                    terrains[cell.col as usize] = becomes;
                }
            }
        });
        world.rules().symmetry.inspect(|symmetry| symmetry.copy(&mut world.terrain));
    }
}
