//! Roads to the edge of the world. One run of Dijkstra's algorithm from the edge serves them all.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::algo::dijkstra;
use petgraph::graph::{EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;

use super::{Link, SLACK, STEP_COST, SiteId, Trunks};
use crate::sorting::Sorting;

const NO_WAY: u64 = u64::MAX;

/// The cheapest way out comes first.
type OpenSites = BinaryHeap<(Reverse<u64>, NodeIndex)>;

impl Trunks<'_> {
    /// Sees that a road joins each of `wanted` to the edge, and returns those that it cannot.
    pub fn connect_to_edge(mut self, wanted: &[SiteId]) -> Vec<SiteId> {
        let edge = self.add_edge_node();
        let link_costs: Vec<u64> = self.graph.edge_weights().map(Link::cost).collect();
        let mut best = vec![NO_WAY; self.graph.node_count()];
        for (node, cost) in dijkstra(&self.graph, edge, None, |link| link_costs[link.id().index()]) {
            best[node.index()] = cost;
        }
        let (mut reachable, cut_off): (Vec<SiteId>, _) =
            wanted.iter().partition(|&&site| best[site as usize] != NO_WAY);
        reachable.order_by_key(|&site| best[site as usize]);

        // The cost of each site's way to the edge over built roads.
        let mut ways_out = vec![NO_WAY; self.graph.node_count()];
        ways_out[edge.index()] = 0;
        let detour = u64::from(self.costs.route.detour);
        let allowed = |node: NodeIndex| best[node.index()] * detour / 100 + u64::from(SLACK * STEP_COST);
        let mut open = BinaryHeap::new();
        for site in reachable {
            let mut node = NodeIndex::from(site);
            // Dearer ways can wait, and most are beaten meanwhile.
            // But not with symmetry, where images add links unseen.
            let horizon = if self.twins.is_empty() { allowed(node) } else { NO_WAY };
            self.shorten_ways_out(&mut ways_out, &mut open, horizon, &link_costs);
            while ways_out[node.index()] > allowed(node) {
                let is_downhill = |link: &EdgeReference<'_, Link>| {
                    best[link.target().index()] + link_costs[link.id().index()] == best[node.index()]
                };
                let link = self.graph.edges(node).find(is_downhill).expect("a least-cost route goes on to its end");
                node = link.target();
                self.build(link.id());
            }
            if node != site.into() {
                open.push((Reverse(ways_out[node.index()]), node));
            }
        }
        cut_off
    }

    /// A node for the edge, with the cheapest link from each site whose catchment touches it.
    fn add_edge_node(&mut self) -> NodeIndex {
        let edge = self.graph.add_node(());
        for &(site, crossing) in &self.gates {
            self.graph.add_edge(site.into(), edge, Link { crossing, is_built: false });
        }
        edge
    }

    /// Carries the ways out of the `open` sites along the built roads, until all that cost up to `horizon` are known.
    fn shorten_ways_out(&self, ways_out: &mut [u64], open: &mut OpenSites, horizon: u64, link_costs: &[u64]) {
        while let Some(&(Reverse(cost), node)) = open.peek().filter(|(Reverse(cost), _)| *cost <= horizon) {
            open.pop();
            for link in self.graph.edges(node).filter(|link| link.weight().is_built) {
                let cost = cost + link_costs[link.id().index()];
                if cost < ways_out[link.target().index()] {
                    ways_out[link.target().index()] = cost;
                    open.push((Reverse(cost), link.target()));
                }
            }
        }
    }
}
