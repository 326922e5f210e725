//! Countries that grow by the cost of travel, until they meet or have filled the land.

use super::{Owners, claim_discs};
use crate::hex::{Cell, Grid, Regions, Run, images, runs_where};
use crate::preset::TerrainId;
use crate::preset::rules::CountryRules;
use crate::random::Stream;
use crate::stages::site::Surroundings;
use crate::stages::territory::{Advance, STEP, Travel, remove_slivers};
use crate::world::{Land, SideId};

/// A stretch that cannot be claimed is a lake, and is claimed all the same, if the mean country is this
/// many times as large.
const LAKE_DIVISOR: usize = 4;
/// The same for a piece of a country to be a sliver.
const SLIVER_DIVISOR: usize = 12;

/// Lets every country grow from what it has in `owners`.
pub(in crate::stages) fn grow_realms(
    surroundings: Surroundings<'_>,
    rules: &CountryRules,
    owners: &mut Owners,
    stream: Stream,
) {
    let Surroundings { land, centers, .. } = surroundings;
    let map = land.map;
    let mut discs = Grid::filled(map, None);
    claim_discs(&mut discs, map, centers, rules.radius);
    let may_hold = |side: SideId, cell: Cell| map.distance(cell, centers[side.index()]) <= rules.growth_radius;

    let travel = Travel::new(surroundings, rules, stream);
    let slowness = slowness_of_sides(land, rules, stream);
    let time = if rules.fills_the_land() { u64::MAX } else { u64::from(rules.growth_radius - rules.radius) * STEP };
    let held = runs_where(map, owners, |owner| owner.is_some());
    travel.spread(owners, held.iter().flat_map(Run::cells), |step| {
        let arrival = step.now + (step.cost as f64 * slowness[step.holder.index()]) as u64;
        (arrival <= time && may_hold(step.holder, step.to)).then_some(arrival)
    });

    let claimable = rules.growth_chance.map(|chance| chance.is_some()).table();
    let is_claimable = |terrain: TerrainId| claimable[terrain.index()];
    let held = runs_where(map, owners, |owner| owner.is_some());
    let claimed = held.iter().flat_map(Run::cells).filter(|&cell| is_claimable(land.terrain[cell])).count();
    let mean_size = claimed / centers.len();
    let smallest_sea = (mean_size / LAKE_DIVISOR) as u32;
    fill_gaps(&travel, owners, smallest_sea, may_hold);
    let seas = land.regions(&|terrain| !is_claimable(terrain));
    for run in seas.at_least(smallest_sea).runs() {
        owners.row_mut(run.row)[run.columns()].copy_from_slice(&discs.row(run.row)[run.columns()]);
    }
    remove_slivers(&travel, owners, mean_size / SLIVER_DIVISOR, |cell| discs[cell].is_some(), may_hold);
    make_symmetric(land, owners, &discs);
}

/// Claims each free stretch of under `least_size` cells, such as a summit that time ran out on.
fn fill_gaps(travel: &Travel<'_>, owners: &mut Owners, least_size: u32, may_hold: impl Fn(SideId, Cell) -> bool) {
    let map = travel.land.map;
    let mut is_gap = Grid::filled(map, false);
    let free = Regions::find(map, owners, |owner| owner.is_none());
    let mut shores = Vec::new();
    for run in free.runs().iter().filter(|run| free.regions()[run.region].size < least_size) {
        for cell in run.cells() {
            is_gap[cell] = true;
            shores.extend(map.neighbors(cell));
        }
    }
    let arrive =
        |step: Advance<SideId>| (is_gap[step.to] && may_hold(step.holder, step.to)).then_some(step.now + step.cost);
    travel.spread(owners, shores, arrive);
}

/// How many times as long as the strongest each side takes to get anywhere. They are evenly spaced, in random order.
fn slowness_of_sides(land: Land<'_>, rules: &CountryRules, stream: Stream) -> Vec<f64> {
    let count = rules.sides.len();
    let is_even = count == 1 || land.rules.symmetry.is_some();
    let gap = if is_even { 0.0 } else { (rules.inequality - 1.0) / (count - 1) as f64 };
    let mut slowness: Vec<f64> = (0..count).map(|rank| 1.0 + gap * rank as f64).collect();
    stream.named("strength").dice().shuffle(&mut slowness);
    slowness
}

/// Ties do not fall the same way in every sector, so the first one's are copied.
fn make_symmetric(land: Land<'_>, owners: &mut Owners, discs: &Owners) {
    let Some(symmetry) = land.rules.symmetry else { return };
    for cell in land.map.interior().filter(|&cell| symmetry.original(cell) == cell && discs[cell].is_none()) {
        // A cell that is its own image would belong to several sides.
        if symmetry.distance_to_image(cell) == 0 {
            owners[cell] = None;
        }
        for (motion, image) in images(Some(symmetry), cell) {
            owners[image] = owners[cell].map(|side| side.image(motion));
        }
    }
}
