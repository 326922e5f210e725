use super::Faults;
use crate::hex::{Cell, Grid, Regions};
use crate::preset::TerrainId;
use crate::preset::rules::{Effect, LEVELS, Level, Maze, TerrainMethod};
use crate::preset::schema::Ties;
use crate::world::layers::TEMPERATURE;
use crate::{Stage, World};

pub(super) fn check(world: &World, faults: &mut Faults) {
    let (map, rules, settings) = (world.map(), world.rules(), world.preset.settings());
    for (name, field, settings) in
        [("altitude", &world.altitude, &settings.altitude), ("wetness", &world.wetness, &settings.wetness)]
    {
        let what = format!("the {name} percentiles are not exact");
        faults.require(settings.ties == Ties::Highest || is_even(world, field), None, &what);
    }

    let mut unaltered = Grid::clone(&world.terrain);
    world.changes.iter().rev().for_each(|change| unaltered[change.at] = change.from);
    // Scatter and adjacency rules may turn some terrains into others without leaving a record.
    let mut may_appear = rules.terrains.map(|_| false);
    let spreading = rules
        .adjacency
        .iter()
        .filter_map(|rule| if let Effect::Becomes(terrain) = rule.effect { Some(terrain) } else { None });
    let scattered = rules.terrains.values().flat_map(|terrain| &terrain.scatter).map(|&(terrain, _)| terrain);
    spreading.chain(scattered).for_each(|terrain| may_appear[terrain] = true);
    let temperatures = world.layer(TEMPERATURE);
    let unpainted = world.terrain_after(Stage::FeatureNames);
    for cell in map.cells() {
        if let Some(edge) = rules.edge.filter(|_| !map.is_interior(cell)) {
            faults.require(unpainted[cell] == edge, cell, "the rim is not all edge terrain");
        } else {
            let temperature = temperatures.map_or(0, |degrees| degrees.at(map, cell)) as i16;
            let is_charted = match &rules.method {
                TerrainMethod::Percentiles => {
                    unaltered[cell] == rules.zones.terrain_at(world.altitude[cell], world.wetness[cell], temperature)
                }
                TerrainMethod::Random(mix) => mix.holds(unaltered[cell]),
                TerrainMethod::Maze(maze) => maze.solid.holds(unaltered[cell]) || maze.is_open(unaltered[cell]),
            };
            faults.require(
                is_charted || may_appear[unaltered[cell]],
                cell,
                "a terrain lies where its preset does not put it",
            );
        }
        let elevation = world.terrain_at(cell).elevation_at(world.altitude[cell]);
        faults.require(world.elevation[cell] == elevation, cell, "an elevation does not follow from its altitude");
    }
    if let TerrainMethod::Maze(maze) = &rules.method {
        faults.require(is_one_space(world, maze, &unaltered), None, "the maze is not one connected space");
    }
    for (name, sides) in world.borders.iter().chain(world.links.iter()) {
        faults.require_mutual(world, sides, name);
    }
}

/// True too if open ground cannot be told from rock, or if the preset turns one into the other.
fn is_one_space(world: &World, maze: &Maze, terrain: &Grid<TerrainId>) -> bool {
    let rules = world.rules();
    let blurs = |from: TerrainId| {
        let scattered = rules.terrains[from].scatter.iter().map(|&(into, _)| into);
        let spread = rules
            .adjacency
            .iter()
            .filter(|rule| rule.terrain[from])
            .filter_map(|rule| if let Effect::Becomes(into) = rule.effect { Some(into) } else { None });
        maze.is_open(from) && maze.solid.holds(from)
            || scattered.chain(spread).any(|into| maze.is_open(into) != maze.is_open(from))
    };
    rules.terrains.ids().any(blurs)
        || Regions::find(rules.map, terrain, |terrain| maze.is_open(terrain)).regions().len() <= 1
}

/// Whether each level holds exactly its share of the counted cells.
fn is_even(world: &World, field: &Grid<Level>) -> bool {
    let mut counts = vec![0_u64; LEVELS.into()];
    for row in 0..world.map().height() {
        world.rules().counted_span(row).for_each(|col| counts[usize::from(field[Cell::new(col, row)])] += 1);
    }
    let total: u64 = counts.iter().sum();
    let below = |level: u64| (level * total).div_ceil(LEVELS.into());
    // A cell and its images share a level, so all but one may fall on the wrong side of a cut.
    let slack = world.rules().sectors() as u64 - 1;
    let so_far = counts.iter().scan(0, |sum, count| Some(*sum + count).inspect(|so_far| *sum = *so_far));
    so_far.zip(1..).all(|(count, level)| count.abs_diff(below(level)) <= slack)
}
