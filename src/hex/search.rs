use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The cheapest way from `start` to a goal, with both ends, and its cost (Dijkstra's algorithm).
///
/// `steps` lists where one can go from a place, and at what cost. Of ways that cost the same, one is always chosen.
pub(crate) fn cheapest_path<Place, Steps>(
    start: Place,
    mut is_goal: impl FnMut(Place) -> bool,
    mut steps: impl FnMut(Place) -> Steps,
) -> Option<(Vec<Place>, u64)>
where
    Place: Copy + Ord + Hash,
    Steps: IntoIterator<Item = (Place, u32)>,
{
    // For each place that has been reached: the lowest cost so far, and the place before it.
    let mut best = FxHashMap::from_iter([(start, (0, None))]);
    let mut open = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((cost, place))) = open.pop() {
        if cost > best[&place].0 {
            continue;
        }
        if is_goal(place) {
            let mut path: Vec<Place> = std::iter::successors(Some(place), |place| best[place].1).collect();
            path.reverse();
            return Some((path, cost));
        }
        for (next, step) in steps(place) {
            let cost = cost + u64::from(step);
            if best.get(&next).is_none_or(|&(known, _)| cost < known) {
                best.insert(next, (cost, Some(place)));
                open.push(Reverse((cost, next)));
            }
        }
    }
    None
}
