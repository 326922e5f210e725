//! Finds the cheapest way between two sites over any links, by A*.
//!
//! A world takes thousands of these searches, so they share one array. petgraph's would fill two hash tables each time.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use petgraph::graph::EdgeIndex;

use super::{FIRST_ROAD_ESTIMATE, Hop, SHORTCUT_ESTIMATE, SiteId, Trunks};
use crate::shortlist::Shortlist;

const UNREACHED: u32 = u32::MAX;
/// Costs stop here, so that even a way too dear to count is found.
const DEAREST: u32 = UNREACHED - 1;

/// Tables that one search leaves to the next.
pub(super) struct RouteSearch {
    /// For each site, the least cost of a way to it, and the last link of that way.
    costs: Vec<u32>,
    last_links: Vec<EdgeIndex>,
    /// The sites whose costs the next search must forget.
    reached: Vec<SiteId>,
    open: BinaryHeap<OpenSite>,
    /// The links that lead to a site more cheaply than any way so far, each with the cost of its whole way.
    gains: Shortlist<Hop>,
}

impl RouteSearch {
    pub fn new(sites: usize) -> Self {
        Self {
            costs: vec![UNREACHED; sites],
            last_links: vec![EdgeIndex::end(); sites],
            reached: Vec::new(),
            open: BinaryHeap::new(),
            gains: Shortlist::new(),
        }
    }

    fn reset(&mut self) {
        for site in self.reached.drain(..) {
            self.costs[site as usize] = UNREACHED;
        }
        self.open.clear();
    }
}

/// A site whose links are yet to be followed. The one with the least score comes first, and then the nearest the goal.
struct OpenSite {
    /// The score in the high half, and the estimate in the low half.
    rank: u64,
    site: SiteId,
}

impl OpenSite {
    fn new(site: SiteId, cost: u32, estimate: u32) -> Self {
        Self { rank: u64::from(cost.saturating_add(estimate)) << 32 | u64::from(estimate), site }
    }

    fn cost(&self) -> u32 {
        (self.rank >> 32) as u32 - self.rank as u32
    }
}

impl Ord for OpenSite {
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank.cmp(&self.rank)
    }
}

impl PartialOrd for OpenSite {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for OpenSite {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl Eq for OpenSite {}

impl Trunks<'_> {
    /// The unbuilt links of the cheapest way between two sites on one land, as far as the first that `is_far_enough`.
    pub(super) fn links_to_build(
        &self,
        from: SiteId,
        to: SiteId,
        is_far_enough: impl Fn(SiteId) -> bool,
        search: &mut RouteSearch,
    ) -> Vec<EdgeIndex> {
        let is_goal = |site: SiteId| site == to || is_far_enough(site);
        let step_cost = if self.networks.equiv(from, to) { SHORTCUT_ESTIMATE } else { FIRST_ROAD_ESTIMATE };
        search.reset();
        let RouteSearch { costs, last_links, reached, open, gains } = search;
        costs[from as usize] = 0;
        reached.push(from);
        open.push(OpenSite::new(from, 0, 0));
        loop {
            let best = open.pop().expect("sites on one land have a route");
            if is_goal(best.site) {
                return self.unbuilt_links(from, best.site, last_links);
            }
            let so_far = costs[best.site as usize];
            if so_far < best.cost() {
                continue;
            }
            gains.clear();
            gains.extend_if(self.hops[best.site as usize].iter().map(|&hop| {
                let cost = so_far.saturating_add(hop.cost).min(DEAREST);
                (cost < costs[hop.to as usize], Hop { cost, ..hop })
            }));
            for &Hop { to: next, link, cost } in gains.iter() {
                costs[next as usize] = cost;
                last_links[next as usize] = link;
                reached.push(next);
                let estimate = if is_goal(next) { 0 } else { self.distance(next, to) * step_cost };
                open.push(OpenSite::new(next, cost, estimate));
            }
        }
    }

    /// Traces the way that a search has found back from its `end`.
    fn unbuilt_links(&self, start: SiteId, end: SiteId, last_links: &[EdgeIndex]) -> Vec<EdgeIndex> {
        let mut links = Vec::new();
        let mut site = end;
        while site != start {
            let link = last_links[site as usize];
            if !self.graph[link].is_built {
                links.push(link);
            }
            let [a, b] = self.ends_of(link);
            site = if site == a { b } else { a };
        }
        links.reverse();
        links
    }
}
