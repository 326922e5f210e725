//! Tells whether the roads that are built already serve two sites, by a greedy walk along them.

use std::hint::select_unpredictable;

use super::{Pair, SLACK, SiteId, Trunks};

/// Tables that one walk leaves to the next.
pub(super) struct Walker {
    walks: u32,
    /// For each site, the number of the last walk that passed it. So it need never be cleared.
    passed: Vec<u32>,
    /// The sites on the way so far, each with the steps walked to it.
    trail: Vec<(SiteId, u32)>,
}

impl Walker {
    pub fn new(sites: usize) -> Self {
        Self { walks: 0, passed: vec![0; sites], trail: Vec::new() }
    }
}

impl Trunks<'_> {
    /// Whether a traveller who always heads for the far end gets there on built roads without a long detour.
    /// Most wanted roads are served like this, and a greedy depth-first walk is much cheaper than a search.
    pub(super) fn is_served(&self, Pair { distance, from, to }: Pair, walker: &mut Walker) -> bool {
        if from != to && self.built[to as usize].is_empty() {
            return false;
        }
        let allowed = distance * self.costs.route.detour / 100 + SLACK;
        let map = self.costs.map;
        let goal = self.sites[to as usize].doubled();
        walker.walks += 1;
        let walk = walker.walks;
        let Walker { passed, trail, .. } = walker;
        trail.clear();
        trail.push((from, 0));
        while let Some(&(site, walked)) = trail.last() {
            if site == to {
                return true;
            }
            passed[site as usize] = walk;
            // The rating and the position of the best link are packed together, so that `min` needs no branch.
            let mut best = u64::MAX;
            let links = &self.built[site as usize];
            for (link, position) in links.iter().zip(0..) {
                let walked = walked + link.steps;
                let twice_left = map.twice_distance(link.at, goal);
                // What is left counts double, which keeps the traveller heading for the goal.
                let rating = u64::from(walked + twice_left) << 32 | position;
                let is_open = (passed[link.to as usize] != walk) & (walked + twice_left / 2 <= allowed);
                best = best.min(select_unpredictable(is_open, rating, u64::MAX));
            }
            match links.get(best as u32 as usize) {
                Some(link) => trail.push((link.to, walked + link.steps)),
                None => _ = trail.pop(),
            }
        }
        false
    }
}
