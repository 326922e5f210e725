//! What changes the terrain after the percentiles: scatter and adjacency rules.
//!
//! Adjacency rules work on the interior, so that the rim neither spreads nor changes.

use crate::hex::{Cell, Direction, Directions, Grid, motions};
use crate::preset::rules::{Adjacency, Rules};
use crate::preset::{Percent, TerrainId};
use crate::random::Stream;
use crate::world::Lines;

pub(super) fn scatter(terrain: &mut Grid<TerrainId>, rules: &Rules, stream: Stream) {
    if rules.terrains.values().all(|terrain| terrain.scatter.is_empty()) {
        return;
    }
    terrain.update_rows(|row, terrains| {
        let mut dice = stream.numbered(row as u64).dice();
        for col in rules.counted_span(row) {
            let terrain = &mut terrains[col as usize];
            if let Some(other) = outcome(&rules.terrains[*terrain].scatter, dice.percent()) {
                *terrain = other;
            }
        }
    });
}

/// The terrain that `roll` falls on when the `chances` are laid end to end.
fn outcome(chances: &[(TerrainId, Percent)], roll: Percent) -> Option<TerrainId> {
    let mut reached = 0;
    for &(terrain, chance) in chances {
        reached += chance.parts();
        if roll.parts() < reached {
            return Some(terrain);
        }
    }
    None
}

/// Adds the sides between the terrains of `rule` to the border or link called `name`.
pub(super) fn draw_line(
    lines: &mut Lines,
    name: &str,
    terrain: &Grid<TerrainId>,
    rules: &Rules,
    rule: &Adjacency,
    stream: Stream,
) {
    let map = rules.map;
    let sides = lines.entry(name.to_owned()).or_insert_with(|| Grid::filled(map, Directions::default()));
    let mut dice = stream.dice();
    for cell in map.interior() {
        for side in Direction::EASTWARD {
            let next = map.step(cell, side);
            let is_candidate = map.is_interior(next) && rule.lies_between([terrain[cell], terrain[next]]);
            if is_candidate && is_original_side(rules, cell, next) && dice.chance(rule.chance) {
                sides.join(map, cell, side);
            }
        }
    }
    if let Some(symmetry) = rules.symmetry {
        symmetry.complete(sides);
    }
}

/// Whether the side between two cells comes no later than its images, so that they all get one roll.
fn is_original_side(rules: &Rules, a: Cell, b: Cell) -> bool {
    let ordered = |a: Cell, b: Cell| (a.min(b), a.max(b));
    motions(rules.symmetry).all(|motion| ordered(a, b) <= ordered(motion.cell(a), motion.cell(b)))
}

/// Each pass decides from the terrain as the last one left it, so nothing runs ahead in reading order.
pub(super) fn spread(
    terrain: &mut Grid<TerrainId>,
    rules: &Rules,
    rule: &Adjacency,
    becomes: TerrainId,
    stream: Stream,
) {
    if rule.until_stable {
        return flood(terrain, rules, rule, becomes, stream);
    }
    let map = rules.map;
    for pass in 0..rule.passes {
        let before = terrain.clone();
        let is_trigger = |&next: &Cell| rule.next_to[before[next]] && map.is_interior(next);
        terrain.update_rows(|row, terrains| {
            let mut dice = stream.numbered(pass.into()).numbered(row as u64).dice();
            for cell in map.interior_span(row).map(|col| Cell::new(col, row)) {
                if rule.terrain[before[cell]] && map.around(cell).iter().any(is_trigger) && dice.chance(rule.chance) {
                    terrains[cell.col as usize] = becomes;
                }
            }
        });
        if let Some(symmetry) = rules.symmetry {
            symmetry.copy(terrain);
        }
    }
}

/// Spreads until nothing changes. It is a flood fill, so the cost is linear however far it goes.
fn flood(terrain: &mut Grid<TerrainId>, rules: &Rules, rule: &Adjacency, becomes: TerrainId, stream: Stream) {
    let map = rules.map;
    // A cell's roll is the same whenever it is reached, and its image's too, so the order of the fill does not matter.
    let gives_way = |terrain: &Grid<TerrainId>, cell: Cell| {
        map.is_interior(cell)
            && rule.terrain[terrain[cell]]
            && terrain[cell] != becomes
            && stream.for_cell(rules.original(cell)).dice().chance(rule.chance)
    };
    let is_trigger = |&next: &Cell| map.is_interior(next) && rule.next_to[terrain[next]];
    let mut changed: Vec<Cell> =
        map.interior().filter(|&cell| map.around(cell).iter().any(is_trigger) && gives_way(terrain, cell)).collect();
    for &cell in &changed {
        terrain[cell] = becomes;
    }
    if !rule.next_to[becomes] {
        return;
    }
    while let Some(cell) = changed.pop() {
        for next in map.around(cell) {
            if gives_way(terrain, next) {
                terrain[next] = becomes;
                changed.push(next);
            }
        }
    }
}
