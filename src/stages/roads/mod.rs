//! Roads: between units, to the edge, across the world, and spurs to the units that those pass by.
//!
//! Searching the cell grid for every wanted road would cost far more than linear time. Instead, one
//! flood finds the best road between each two neighbouring settlements, and routes are then searched
//! on the small graph of those roads.

mod catchments;
mod ground;
mod one_way;
mod search;
mod trunks;
mod wants;

use std::ops::Range;

use ground::Ground;
use trunks::Trunks;
use wants::Wants;

use crate::hex::{Cell, Directions, Grid};
use crate::preset::rules::Rules;
use crate::random::Stream;
use crate::world::RoadReport;
use crate::{Result, Unit, World};

/// The sides by which a road leaves each cell.
type Roads = Grid<Directions>;

pub(super) fn build_roads(world: &World, rules: &Rules, stream: Stream) -> Result<(Roads, RoadReport)> {
    let wants = Wants::draw(world, rules, stream)?;
    let ground = Ground::new(world, stream.named("bends"));
    let mut roads = Grid::filled(rules.map, Directions::default());
    let mut undelivered = wants.hopeless;
    if !wants.sites.is_empty() {
        let mut trunks = Trunks::new(ground, &wants.sites, &mut roads);
        let mut unmet: Vec<_> = trunks.connect(&wants.pairs).iter().map(|pair| (pair.from, Some(pair.to))).collect();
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
    let halves = 1 + usize::from(rules.symmetry.is_some());
    Ok((roads, RoadReport { wanted: halves * wants.count(), undelivered: halves * undelivered }))
}

/// Spurs are routed side by side to the other roads, and each stops early if it meets one laid before it.
fn add_spurs(world: &World, ground: Ground<'_>, roads: &mut Roads, stream: Stream) {
    let map = world.map();
    let route = |unit: &Unit| {
        let spur = world
            .unit_type(unit)
            .spur
            .filter(|_| roads[unit.at].is_empty() && world.rules().original(unit.at) == unit.at)?;
        let is_goal = |cell: Cell| !roads[cell].is_empty() && map.distance(unit.at, cell) <= spur.range;
        let has_road = |(row, cols): (i32, Range<i32>)| {
            roads.row(row)[cols.start as usize..cols.end as usize].iter().any(|sides| !sides.is_empty())
        };
        let is_wanted =
            stream.for_cell(unit.at).dice().chance(spur.chance) && map.disc_runs(unit.at, spur.range).any(has_road);
        is_wanted.then(|| ground.route(unit.at, 2 * spur.range, is_goal))?
    };
    for path in super::map_each(map, world.units.iter().collect(), route).into_iter().flatten() {
        let end = path.iter().position(|&cell| !roads[cell].is_empty()).unwrap_or(0);
        ground.pave(roads, &path[..=end]);
    }
}
