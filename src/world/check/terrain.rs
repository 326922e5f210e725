//! The two fields have exact percentiles, and each terrain lies where the preset puts it.

use super::Faults;
use super::reference::Reference;
use super::search::Parts;
use crate::hex::Grid;
use crate::preset::TerrainId;
use crate::preset::rules::{Effect, LEVELS, Level, Maze, Rules, TerrainMethod};
use crate::preset::schema::Ties;
use crate::{Stage, World};

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    let reference = Reference::of(world);
    let settings = world.preset.settings();
    let is_exact = settings.altitude.ties == Ties::Highest || is_even(world, &reference, &world.altitude);
    faults.require(is_exact, None, "the altitude percentiles are not exact");
    let is_exact = settings.wetness.ties == Ties::Highest || is_even(world, &reference, &world.wetness);
    faults.require(is_exact, None, "the wetness percentiles are not exact");

    let mut unaltered = Grid::clone(&world.terrain);
    for change in world.changes.iter().rev() {
        unaltered[change.at] = change.from;
    }
    check_layout(world, &reference, &unaltered, faults);
    if let TerrainMethod::Maze(maze) = &world.rules().method {
        let is_whole = blurs_the_walls(world.rules(), maze) || is_one_space(world, maze, &unaltered);
        faults.require(is_whole, None, "the maze is not one connected space");
    }
    for (name, sides) in world.borders.iter().chain(world.links.iter()) {
        faults.require_mutual(world, sides, name);
    }
}

fn check_layout(world: &World, reference: &Reference<'_>, unaltered: &Grid<TerrainId>, faults: &mut Faults) {
    let rules = world.rules();
    let unpainted = world.terrain_after(Stage::FeatureNames);
    for cell in world.map().cells() {
        if reference.is_edge_terrain(cell) {
            faults.require(Some(unpainted[cell]) == rules.edge, cell, "the rim is not all edge terrain");
            continue;
        }
        let terrain = unaltered[cell];
        let is_in_place = match &rules.method {
            TerrainMethod::Percentiles => terrain == reference.terrain_at(cell),
            TerrainMethod::Random(mix) => mix.0[terrain] > 0,
            TerrainMethod::Maze(maze) => is_solid(maze, terrain) || is_open(maze, terrain),
        };
        faults.require(
            is_in_place || reference.is_strewn[terrain],
            cell,
            "a terrain lies where its preset does not put it",
        );
    }
}

fn is_solid(maze: &Maze, terrain: TerrainId) -> bool {
    maze.solid.0[terrain] > 0
}

fn is_open(maze: &Maze, terrain: TerrainId) -> bool {
    maze.rooms.0[terrain] > 0 || maze.passages.0[terrain] > 0
}

/// Whether open ground cannot be told from rock, or the preset turns one into the other.
fn blurs_the_walls(rules: &Rules, maze: &Maze) -> bool {
    rules.terrains.ids().any(|from| {
        let is_both = is_open(maze, from) && is_solid(maze, from);
        is_both || may_turn_into(rules, from).into_iter().any(|into| is_open(maze, into) != is_open(maze, from))
    })
}

/// The terrains that scatter or spreading may make of `from`.
fn may_turn_into(rules: &Rules, from: TerrainId) -> Vec<TerrainId> {
    let mut terrains: Vec<TerrainId> = rules.terrains[from].scatter.iter().map(|&(into, _)| into).collect();
    for rule in rules.adjacency.iter().filter(|rule| rule.terrain[from]) {
        if let Effect::Becomes(into) = rule.effect {
            terrains.push(into);
        }
    }
    terrains
}

fn is_one_space(world: &World, maze: &Maze, terrain: &Grid<TerrainId>) -> bool {
    let spaces = Parts::of(world.map(), |cell, _, next| is_open(maze, terrain[cell]) && is_open(maze, terrain[next]));
    let mut open_cells = world.map().interior().filter(|&cell| is_open(maze, terrain[cell]));
    let Some(first) = open_cells.next() else { return true };
    open_cells.all(|cell| spaces.joins(first, cell))
}

/// Whether each level holds exactly its share of the cells. A rim with its own terrain is not counted.
fn is_even(world: &World, reference: &Reference<'_>, field: &Grid<Level>) -> bool {
    let mut counts = vec![0_u64; LEVELS.into()];
    for cell in world.map().cells().filter(|&cell| !reference.is_edge_terrain(cell)) {
        counts[usize::from(field[cell])] += 1;
    }
    let total: u64 = counts.iter().sum();
    // A cell and its images share a level, so all but one may fall on the wrong side of a cut.
    let slack = world.rules().sectors() as u64 - 1;
    let mut cells_so_far = 0;
    for (levels_so_far, count) in (1..).zip(counts) {
        cells_so_far += count;
        let due = (levels_so_far * total).div_ceil(LEVELS.into());
        if due.abs_diff(cells_so_far) > slack {
            return false;
        }
    }
    true
}
