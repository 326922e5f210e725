//! Finds the cheapest way between two sites over any links, by A*.
//!
//! A world takes thousands of these searches, so they share one array. petgraph's would fill two hash tables each time.

use petgraph::graph::EdgeIndex;

use super::heap::SiteHeap;
use super::{FIRST_ROAD_ESTIMATE, Hop, SHORTCUT_ESTIMATE, SiteId, Trunks};
use crate::shortlist::Shortlist;

const UNREACHED: u32 = u32::MAX;
/// Costs stop here, so that even a way too dear to count is found.
const DEAREST: u32 = UNREACHED - 1;

/// Tables that one search leaves to the next.
pub(super) struct RouteSearch {
    /// For each site, the least cost of a way to it, and the site and the link before it on that way.
    costs: Vec<u32>,
    last_steps: Vec<(SiteId, EdgeIndex)>,
    /// The sites whose costs the next search must forget.
    reached: Vec<SiteId>,
    /// The sites whose links are yet to be followed.
    open: SiteHeap,
    /// The links that lead to a site more cheaply than any way so far, each with the cost of its whole way.
    gains: Shortlist<Hop>,
}

impl RouteSearch {
    pub fn new(sites: usize) -> Self {
        Self {
            costs: vec![UNREACHED; sites],
            last_steps: vec![(0, EdgeIndex::end()); sites],
            reached: Vec::new(),
            open: SiteHeap::new(),
            gains: Shortlist::new(),
        }
    }

    fn reset(&mut self) {
        for &site in &self.reached {
            self.costs[site as usize] = UNREACHED;
        }
        self.reached.clear();
        self.open.clear();
    }
}

/// The open site with the least score comes first, and then the nearest the goal. So the score is in the high half.
fn rank_of(cost: u32, estimate: u32) -> u64 {
    u64::from(cost.saturating_add(estimate)) << 32 | u64::from(estimate)
}

fn cost_in(rank: u64) -> u32 {
    (rank >> 32) as u32 - rank as u32
}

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
        let map = self.costs.map;
        let sites = self.sites;
        let goal_at = sites[to as usize];
        search.reset();
        let RouteSearch { costs, last_steps, reached, open, gains } = search;
        // Slices of one length need only one check of bounds, and stay in registers.
        let costs = &mut costs[..sites.len()];
        let last_steps = &mut last_steps[..sites.len()];
        costs[from as usize] = 0;
        reached.push(from);
        open.push(0, from);
        loop {
            let (rank, site) = open.pop().expect("sites on one land have a route");
            if is_goal(site) {
                return self.unbuilt_links(from, site, last_steps);
            }
            let so_far = costs[site as usize];
            if so_far < cost_in(rank) {
                continue;
            }
            gains.clear();
            for &hop in &self.hops[site as usize] {
                let cost = so_far.saturating_add(hop.cost).min(DEAREST);
                gains.push_if(cost < costs[hop.to as usize], Hop { cost, ..hop });
            }
            for &Hop { to: next, link, cost } in gains.iter() {
                costs[next as usize] = cost;
                last_steps[next as usize] = (site, link);
                reached.push(next);
                let estimate = if is_goal(next) { 0 } else { map.distance(sites[next as usize], goal_at) * step_cost };
                open.push(rank_of(cost, estimate), next);
            }
        }
    }

    /// Traces the way that a search has found back from its `end`.
    fn unbuilt_links(&self, start: SiteId, end: SiteId, last_steps: &[(SiteId, EdgeIndex)]) -> Vec<EdgeIndex> {
        let mut links = Vec::new();
        let mut site = end;
        let edges = self.graph.raw_edges();
        while site != start {
            let (before, link) = last_steps[site as usize];
            if !edges[link.index()].weight.is_built {
                links.push(link);
            }
            site = before;
        }
        links.reverse();
        links
    }
}
