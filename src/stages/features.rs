//! Finds the parts of the land that deserve a name.

use crate::hex::{Cell, Direction, Grid, Regions};
use crate::preset::rules::FeatureRule;
use crate::preset::schema::FeatureKind;
use crate::world::{Mouth, World};

/// A sea is at least this many times the size of any of its bays.
const SEA_TO_BAY: u32 = 14;
/// The farthest that a cell of a bay looks for a shore.
const MAX_SHELTER: u32 = 16;

/// A feature that has no name yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    /// A position in the preset's list of features.
    pub rule: usize,
    pub at: Cell,
    pub size: u32,
    pub river: Option<usize>,
}

/// Something that a rule may take or leave.
struct Candidate {
    at: Cell,
    size: u32,
    reaches_edge: bool,
    river: Option<usize>,
}

/// Every feature, in the order of the rules. Of the rules that look for the same thing, the first that fits takes it.
pub(super) fn find_features(world: &World) -> Vec<Found> {
    let rules = &world.rules().features;
    let looks_alike = |a: &FeatureRule, b: &FeatureRule| a.kind == b.kind && a.terrain == b.terrain;
    let leaders =
        (0..rules.len()).filter(|&index| !rules[..index].iter().any(|earlier| looks_alike(earlier, &rules[index])));
    let find_for = |leader: usize| -> Vec<Found> {
        let group = || rules.iter().enumerate().filter(|(_, rule)| looks_alike(rule, &rules[leader]));
        let smallest = group().map(|(_, rule)| *rule.size.start()).min().unwrap_or(1);
        let claim = |Candidate { at, size, reaches_edge, river }| {
            let (rule, _) = group().find(|(_, rule)| rule.size.contains(&size) && !(rule.enclosed && reaches_edge))?;
            Some(Found { rule, at, size, river })
        };
        candidates(world, &rules[leader], smallest).into_iter().filter_map(claim).collect()
    };
    let mut found: Vec<Found> = super::map_each(world.map(), leaders.collect(), find_for).concat();
    found.sort_by_key(|found| found.rule);
    found
}

fn candidates(world: &World, rule: &FeatureRule, smallest: u32) -> Vec<Candidate> {
    let patches = || Regions::find(world.map(), &world.terrain, |terrain| rule.terrain[terrain]).at_least(smallest);
    match rule.kind {
        FeatureKind::Patch | FeatureKind::Land | FeatureKind::Water => areas(&patches()),
        FeatureKind::Bay => bays(world, &patches(), smallest),
        FeatureKind::Peak => peaks(world, rule, smallest),
        FeatureKind::River => rivers(world, smallest),
    }
}

fn areas(regions: &Regions) -> Vec<Candidate> {
    let areas = regions.regions().iter().zip(regions.hearts());
    areas
        .map(|(region, at)| Candidate { at, size: region.size, reaches_edge: region.reaches_edge, river: None })
        .collect()
}

/// Stretches of a sea from which land is near in five directions out of six.
fn bays(world: &World, seas: &Regions, smallest: u32) -> Vec<Candidate> {
    let (map, reach) = (world.map(), (smallest.isqrt() + 1).min(MAX_SHELTER));
    let meets_land = |mut cell: Cell, direction: Direction| {
        for _ in 0..reach {
            cell = map.step(cell, direction);
            if !map.is_interior(cell) || !world.terrain_at(cell).liquid {
                return map.is_interior(cell);
            }
        }
        false
    };
    let mut sheltered = Grid::filled(map, false);
    let large_seas = seas.runs().iter().filter(|run| seas.regions()[run.region].size / SEA_TO_BAY >= smallest);
    for run in large_seas {
        // Land must be near to the east or the west, so only the ends of a run need be looked at.
        for cell in run.cells().take(reach as usize).chain(run.cells().skip(reach as usize).rev().take(reach as usize))
        {
            sheltered[cell] =
                Direction::ALL.into_iter().filter(|&direction| !meets_land(cell, direction)).nth(1).is_none();
        }
    }
    let mut bays = areas(&Regions::find(map, &sheltered, |sheltered| sheltered).at_least(smallest));
    bays.retain(|bay| {
        bay.size >= smallest
            && seas.region_at(bay.at).is_some_and(|sea| seas.regions()[sea].size / SEA_TO_BAY >= bay.size)
    });
    bays
}

/// Cells that are the highest for at least `smallest` steps around.
fn peaks(world: &World, rule: &FeatureRule, smallest: u32) -> Vec<Candidate> {
    let map = world.map();
    let rank = |cell: Cell| (world.altitude[cell], cell);
    let peak = |at: Cell| {
        let higher_within = |radius: u32| map.disc(at, radius).filter(move |&other| rank(other) > rank(at));
        let is_overlooked = map.around(at).into_iter().any(|next| rank(next) > rank(at) && map.is_interior(next));
        if is_overlooked || higher_within(smallest).next().is_some() {
            return None;
        }
        let mut radii = std::iter::successors(Some(2 * smallest), |&radius| {
            (radius < FeatureRule::MAX_PEAK_SIZE).then_some(2 * radius)
        });
        let nearest_higher = radii.find_map(|radius| higher_within(radius).map(|other| map.distance(at, other)).min());
        let size = nearest_higher.map_or(u32::MAX, |distance| distance - 1).min(FeatureRule::MAX_PEAK_SIZE);
        Some(Candidate { at, size, reaches_edge: map.is_edge(at), river: None })
    };
    let heights = Regions::find(map, &world.terrain, |terrain| rule.terrain[terrain]);
    heights.runs().iter().flat_map(|run| run.cells().filter_map(peak)).collect()
}

fn rivers(world: &World, smallest: u32) -> Vec<Candidate> {
    let candidate = |(index, river): (usize, &crate::River)| {
        let mut banks = river.path[river.flow.len() / 2..].iter().flat_map(|point| point.cells(world.map()));
        let at = banks.find(|&cell| !world.terrain_at(cell).liquid)?;
        Some(Candidate {
            at,
            size: river.flow.len() as u32,
            reaches_edge: river.mouth == Mouth::Rim,
            river: Some(index),
        })
    };
    let is_long_enough = |(_, river): &(usize, &crate::River)| river.flow.len() >= smallest as usize;
    world.rivers.iter().enumerate().filter(is_long_enough).filter_map(candidate).collect()
}
