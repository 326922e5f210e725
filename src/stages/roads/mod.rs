//! Roads: between units, to the edge, across the world, and spurs to the units that those pass by.
//!
//! Searching the cell grid for every wanted road would cost far more than linear time. Instead, one
//! flood finds the best road between each two neighbouring settlements, and routes are then searched
//! on the small graph of those roads.

mod catchments;
mod ground;
mod one_way;
mod trunks;
mod wants;

use ground::Ground;
use trunks::Trunks;
use wants::Wants;

use crate::hex::{Cell, Directions, Grid};
use crate::preset::rules::Rules;
use crate::random::Stream;
use crate::world::RoadReport;
use crate::{Result, World};

/// The sides by which a road leaves each cell.
type Roads = Grid<Directions>;

pub(super) fn build_roads(world: &mut World, rules: &Rules, stream: Stream) -> Result<()> {
    let wants = Wants::draw(world, rules, stream)?;
    let ground = Ground::new(world, stream.named("bends"));
    let mut roads = Grid::filled(rules.map, Directions::default());
    let mut undelivered = wants.hopeless;
    if !wants.sites.is_empty() {
        let mut trunks = Trunks::new(ground, &wants.sites, &mut roads);
        let mut unmet: Vec<_> = wants
            .pairs
            .iter()
            .filter(|&&(from, to)| !trunks.connect(from, to))
            .map(|&(from, to)| (from, Some(to)))
            .collect();
        unmet.extend(trunks.connect_to_edge(&wants.to_edge).into_iter().map(|from| (from, None)));
        let cell = |site: u32| wants.sites[site as usize];
        undelivered += one_way::deliver(
            ground,
            &mut roads,
            unmet.into_iter().map(|(from, to)| (cell(from), to.map(cell))).collect(),
        );
        rules.symmetry.inspect(|symmetry| symmetry.complete(&mut roads));
        add_spurs(world, ground, &mut roads, stream.named("spurs"));
        rules.symmetry.inspect(|symmetry| symmetry.complete(&mut roads));
    }
    world.road_sides = roads;
    let halves = 1 + usize::from(rules.symmetry.is_some());
    world.road_report = RoadReport { wanted: halves * wants.count(), undelivered: halves * undelivered };
    Ok(())
}

fn add_spurs(world: &World, ground: Ground<'_>, roads: &mut Roads, stream: Stream) {
    let map = world.map();
    for unit in &world.units {
        let Some(spur) = world
            .unit_type(unit)
            .spur
            .filter(|_| roads[unit.at].is_empty() && world.rules().original(unit.at) == unit.at)
        else {
            continue;
        };
        let is_goal = |cell: Cell| !roads[cell].is_empty() && map.distance(unit.at, cell) <= spur.range;
        if stream.for_cell(unit.at).dice().chance(spur.chance)
            && map.disc(unit.at, spur.range).any(is_goal)
            && let Some(path) = ground.route(unit.at, 2 * spur.range, is_goal)
        {
            ground.pave(roads, &path);
        }
    }
}
