//! Routes wanted roads over the graph whose nodes are sites and whose edges are the roads that neighbours could have.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::algo::{astar, dijkstra};
use petgraph::graph::{EdgeIndex, EdgeReference, NodeIndex, UnGraph};
use petgraph::unionfind::UnionFind;
use petgraph::visit::EdgeRef;

use super::Roads;
use super::catchments::{Catchments, Crossing};
use super::ground::Ground;
use super::wants::SiteId;
use crate::hex::{Cell, Direction};
use crate::preset::rules::STEP_COST;

/// Steps of detour that are always put up with, so that close neighbours get no tiny loops.
const SLACK: u64 = 3;

struct Link {
    crossing: Crossing,
    is_built: bool,
}

impl Link {
    /// A road that exists costs half, which draws later ones into trunks.
    fn cost(link: EdgeReference<'_, Self>) -> u64 {
        link.weight().crossing.cost >> u8::from(link.weight().is_built)
    }
}

pub(super) struct Trunks<'a> {
    ground: Ground<'a>,
    sites: &'a [Cell],
    roads: &'a mut Roads,
    catchments: Catchments<'a>,
    graph: UnGraph<(), Link>,
    /// Which sites the terrain lets roads join.
    lands: UnionFind<SiteId>,
    /// The built links of each site: where they lead, and in how many steps.
    built: Vec<Vec<(SiteId, u32)>>,
    /// For each site, the number of the last walk that passed it.
    walked: Vec<usize>,
    walks: usize,
}

impl<'a> Trunks<'a> {
    pub fn new(ground: Ground<'a>, sites: &'a [Cell], roads: &'a mut Roads) -> Self {
        let catchments = Catchments::flood(ground, sites);
        let mut graph = UnGraph::<(), Link>::with_capacity(sites.len() + 1, 3 * sites.len());
        let mut lands = UnionFind::new(sites.len());
        sites.iter().for_each(|_| _ = graph.add_node(()));
        for (a, b, crossing) in catchments.crossings() {
            lands.union(a, b);
            offer(&mut graph, a.into(), b.into(), crossing);
        }
        let (built, walked) = (vec![Vec::new(); sites.len()], vec![0; sites.len()]);
        Self { ground, sites, roads, catchments, graph, lands, built, walked, walks: 0 }
    }

    /// Sees that a road joins two sites. False if steps that are allowed both ways cannot.
    pub fn connect(&mut self, from: SiteId, to: SiteId) -> bool {
        if self.lands.find_mut(from) != self.lands.find_mut(to) {
            return false;
        }
        if !self.is_served(from, to) {
            let least_cost = |site: NodeIndex| self.distance(site.index() as SiteId, to) * u64::from(STEP_COST / 2);
            let route = astar(&self.graph, from.into(), |site| site == to.into(), Link::cost, least_cost);
            for pair in route.expect("sites on one land have a route").1.windows(2) {
                self.build(self.graph.find_edge(pair[0], pair[1]).expect("a route follows links"));
            }
        }
        true
    }

    fn distance(&self, a: SiteId, b: SiteId) -> u64 {
        self.ground.map.distance(self.sites[a as usize], self.sites[b as usize]).into()
    }

    /// Whether a traveller who always heads for `to` gets there on built roads without a long detour.
    /// Most wanted roads are served like this, and it is much cheaper than a search for the best route.
    fn is_served(&mut self, from: SiteId, to: SiteId) -> bool {
        let allowed = self.distance(from, to) * u64::from(self.ground.rules.detour) / 100 + SLACK;
        self.walks += 1;
        let mut trail = vec![(from, 0)];
        while let Some(&(site, walked)) = trail.last().filter(|(site, _)| *site != to) {
            self.walked[site as usize] = self.walks;
            let unseen = self.built[site as usize].iter().filter(|(next, _)| self.walked[*next as usize] != self.walks);
            let onward = unseen.map(|&(next, steps)| (walked + u64::from(steps), self.distance(next, to), next));
            match onward
                .filter(|(walked, left, _)| walked + left <= allowed)
                .min_by_key(|(walked, left, _)| walked + 2 * left)
            {
                Some((walked, _, next)) => trail.push((next, walked)),
                None => _ = trail.pop(),
            }
        }
        !trail.is_empty()
    }

    fn build(&mut self, link: EdgeIndex) {
        let Link { crossing, is_built } = &mut self.graph[link];
        if std::mem::replace(is_built, true) {
            return;
        }
        let crossing = *crossing;
        let (a, b) = self.graph.edge_endpoints(link).expect("the link is in the graph");
        if b.index() == self.sites.len() {
            self.catchments.pave_home(self.roads, crossing.cell);
            return;
        }
        let steps = self.catchments.pave_crossing(self.roads, crossing);
        self.built[a.index()].push((b.index() as SiteId, steps));
        self.built[b.index()].push((a.index() as SiteId, steps));
    }

    /// Sees that a road joins each of `wanted` to the edge, and returns those that it cannot.
    pub fn connect_to_edge(mut self, wanted: &[SiteId]) -> Vec<SiteId> {
        let edge = self.graph.add_node(());
        for cell in self.ground.map.edge() {
            if let Some((site, cost)) = self.catchments.home(cell) {
                offer(&mut self.graph, site.into(), edge, Crossing { cell, side: Direction::default(), cost });
            }
        }
        let link_costs: Vec<u64> = self.graph.edge_references().map(Link::cost).collect();
        let best = dijkstra(&self.graph, edge, None, |link| link_costs[link.id().index()]);
        let (mut reachable, cut_off): (Vec<SiteId>, _) =
            wanted.iter().partition(|&&site| best.contains_key(&NodeIndex::from(site)));
        reachable.sort_by_cached_key(|&site| best[&NodeIndex::from(site)]);

        // The cost of each site's way to the edge over built roads.
        let mut ways_out = vec![u64::MAX; self.graph.node_count()];
        ways_out[edge.index()] = 0;
        let detour = u64::from(self.ground.rules.detour);
        for site in reachable {
            let mut node = NodeIndex::from(site);
            while ways_out[node.index()] > best[&node] * detour / 100 + SLACK * u64::from(STEP_COST) {
                let is_downhill = |link: &EdgeReference<'_, Link>| {
                    best[&link.target()] + link_costs[link.id().index()] == best[&node]
                };
                let link = self.graph.edges(node).find(is_downhill).expect("a least-cost route goes on to its end");
                let (link, next) = (link.id(), link.target());
                self.build(link);
                node = next;
            }
            self.shorten_ways_out(&mut ways_out, node, &link_costs);
        }
        cut_off
    }

    /// Carries the way out of `start` along the built roads, wherever it is shorter than the known one.
    fn shorten_ways_out(&self, ways_out: &mut [u64], start: NodeIndex, link_costs: &[u64]) {
        let mut open = BinaryHeap::from([(Reverse(ways_out[start.index()]), start)]);
        while let Some((Reverse(cost), node)) = open.pop() {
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

/// Keeps `crossing` as the link between two nodes, unless they have a cheaper one.
fn offer(graph: &mut UnGraph<(), Link>, a: NodeIndex, b: NodeIndex, crossing: Crossing) {
    match graph.find_edge(a, b) {
        Some(known) if graph[known].crossing.cost <= crossing.cost => {}
        Some(known) => graph[known].crossing = crossing,
        None => _ = graph.add_edge(a, b, Link { crossing, is_built: false }),
    }
}
