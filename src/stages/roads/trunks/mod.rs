//! Routes wanted roads over the graph whose nodes are sites and whose edges are the roads that neighbours could have.

mod heap;
mod links;
mod peaks;
mod routes;
mod to_edge;
mod walk;

use std::sync::Mutex;

use links::{Fork, Hop, Link, add_built_link, hops_of_each_site};
use peaks::Peaks;
use petgraph::graph::{EdgeIndex, UnGraph};
use petgraph::unionfind::UnionFind;
use routes::RouteSearch;
use rustc_hash::FxHashMap;
use walk::Walker;

use super::Roads;
use super::catchments::{Catchments, Crossing};
use super::costs::Costs;
use super::lanes::pave_lane;
use super::wants::{Pair, SiteId};
use super::ways_home::WaysHome;
use crate::hex::{Cell, motions};
use crate::parallel;
use crate::preset::rules::STEP_COST;

/// Steps of detour that are always put up with, so that close neighbours get no tiny loops.
const SLACK: u32 = 3;
/// A road longer than this is first led this far from each end, in the hope that built roads will do the rest.
const LONG_ROAD: u32 = 200;
const LEG: u32 = 40;
/// Among more sites than this, any built way serves a long road, since a search would cover most of
/// them for little gain.
const MANY_SITES: usize = 2000;
/// What a search expects each step to cost: where there is no way yet, and for a shortcut.
/// That is an extra, so it is sought with an eager estimate, which saves most of the search.
const FIRST_ROAD_ESTIMATE: u32 = STEP_COST / 2;
const SHORTCUT_ESTIMATE: u32 = STEP_COST;
const PAIRS_PER_TASK: usize = 256;

pub(super) struct Trunks<'a> {
    costs: Costs<'a>,
    sites: &'a [Cell],
    roads: &'a mut Roads,
    ways_home: WaysHome,
    /// The sites that could have a road to the edge, and where it would end.
    gates: Vec<(SiteId, Crossing)>,
    graph: UnGraph<(), Link>,
    /// The links of each site. The graph has them in linked lists, which are slower to search.
    hops: Vec<Vec<Hop>>,
    /// The same for sites that the terrain lets roads join.
    lands: Vec<SiteId>,
    built: Vec<Vec<Fork>>,
    /// The links that are built, in that order.
    history: Vec<EdgeIndex>,
    networks: UnionFind<SiteId>,
    /// For each site, the sum of the squared distances of the searches for it.
    efforts: Vec<u32>,
    /// For the goals that have been searched for most.
    peaks: FxHashMap<SiteId, Peaks>,
    /// What threads have finished with. Making a new one for each task would take time for every site.
    spare_scratch: Mutex<Vec<Scratch>>,
    /// For each motion of a symmetric world, the site at the image of each site that has one.
    twins: Vec<FxHashMap<SiteId, SiteId>>,
}

/// The tables that one thread uses for all of its searches.
struct Scratch {
    walker: Walker,
    search: RouteSearch,
}

impl Scratch {
    fn new(sites: usize) -> Self {
        Self { walker: Walker::new(sites), search: RouteSearch::new(sites) }
    }
}

impl<'a> Trunks<'a> {
    pub fn new(costs: Costs<'a>, sites: &'a [Cell], roads: &'a mut Roads) -> Self {
        let (catchments, ways_home) = Catchments::flood(costs, sites);
        let crossings = catchments.crossings();
        let gates = catchments.gates();
        let twins = twins(costs, sites, &catchments);
        // They and the graph are the largest things in a huge world, so they are not held at once.
        drop(catchments);

        let mut graph = UnGraph::<(), Link>::with_capacity(sites.len() + 1, crossings.len() + gates.len());
        let mut lands = UnionFind::new(sites.len());
        for _ in sites {
            graph.add_node(());
        }
        for ([a, b], crossing) in crossings {
            lands.union(a, b);
            graph.add_edge(a.into(), b.into(), Link { crossing, is_built: false });
        }
        let hops = hops_of_each_site(&graph, costs.map.area());
        let mut trunks = Self {
            twins,
            costs,
            sites,
            roads,
            ways_home,
            gates,
            graph,
            hops,
            lands: lands.into_labeling(),
            built: vec![Vec::new(); sites.len()],
            history: Vec::new(),
            networks: UnionFind::new(sites.len()),
            efforts: vec![0; sites.len()],
            peaks: FxHashMap::default(),
            spare_scratch: Mutex::default(),
        };
        trunks.adopt_shared_links();
        trunks
    }

    /// A link that runs all the way along earlier routes is as good as built.
    fn adopt_shared_links(&mut self) {
        let Some(shared) = &self.costs.setting.shared else { return };
        for link in self.graph.edge_indices() {
            if let Some(steps) = self.ways_home.steps_along(shared, self.graph[link].crossing) {
                self.mark_built(link);
                let [a, b] = self.ends_of(link);
                self.join(a, b, steps);
            }
        }
    }

    /// Sees that a road joins each pair, and returns those that steps which are allowed both ways cannot.
    pub fn connect(&mut self, pairs: &[Pair]) -> Vec<Pair> {
        let (pairs, cut_off): (Vec<Pair>, _) =
            pairs.iter().partition(|pair| self.lands[pair.from as usize] == self.lands[pair.to as usize]);
        let mut scratch = Scratch::new(self.sites.len());
        let rounds = pairs.chunk_by(|a, b| a.distance == b.distance);
        let (short, long): (Vec<_>, _) = rounds.partition(|round| round[0].distance <= LONG_ROAD);
        for round in short {
            self.connect_short(round, &mut scratch);
        }
        for round in long {
            self.connect_long(round, &mut scratch);
        }
        cut_off
    }

    /// The pairs of one length are routed on the roads that the shorter ones left, so that threads can share the work.
    fn connect_short(&mut self, round: &[Pair], scratch: &mut Scratch) {
        let mut round = round.to_vec();
        if !self.peaks.is_empty() {
            round.retain(|&pair| self.may_build(pair));
        }
        let tasks = round.chunks(PAIRS_PER_TASK).collect();
        let routes = parallel::map_each(self.costs.map.area(), tasks, |pairs| self.routes(pairs));
        for (pair, links) in routes.into_iter().flatten() {
            self.count_search(pair);
            // Most searches for a shortcut find nothing to build. And an earlier road of this round may serve by now.
            if !links.is_empty() && !self.is_served(pair, &mut scratch.walker) {
                self.build_all(links);
            }
        }
    }

    fn connect_long(&mut self, round: &[Pair], scratch: &mut Scratch) {
        // For each pair, how many links there were before its legs were sought.
        let mut links_before = FxHashMap::default();
        for &pair in round {
            // A road that both ends want has the same legs, unless something has been built since.
            if links_before.get(&(pair.to, pair.from)) != Some(&self.history.len()) {
                links_before.insert((pair.from, pair.to), self.history.len());
                self.build_leg(pair.from, pair.to, scratch);
                self.build_leg(pair.to, pair.from, scratch);
            }
            let is_worth_a_search = self.sites.len() <= MANY_SITES || !self.networks.equiv(pair.from, pair.to);
            if is_worth_a_search && self.may_build(pair) && !self.is_served(pair, &mut scratch.walker) {
                self.count_search(pair);
                self.build_all(self.links_to_build(pair.from, pair.to, |_| false, &mut scratch.search));
            }
        }
    }

    fn build_leg(&mut self, from: SiteId, toward: SiteId, scratch: &mut Scratch) {
        let is_far_enough = |site: SiteId| !self.built[site as usize].is_empty() && self.distance(from, site) >= LEG;
        self.build_all(self.links_to_build(from, toward, is_far_enough, &mut scratch.search));
    }

    /// What there is to build for each of `pairs` that built roads do not serve.
    fn routes(&self, pairs: &[Pair]) -> Vec<(Pair, Vec<EdgeIndex>)> {
        let spares = || self.spare_scratch.lock().expect("no thread panics while it holds them");
        let mut scratch = spares().pop().unwrap_or_else(|| Scratch::new(self.sites.len()));
        let mut routes = Vec::new();
        for &pair in pairs {
            if !self.is_served(pair, &mut scratch.walker) {
                routes.push((pair, self.links_to_build(pair.from, pair.to, |_| false, &mut scratch.search)));
            }
        }
        spares().push(scratch);
        routes
    }

    #[inline]
    fn distance(&self, a: SiteId, b: SiteId) -> u32 {
        self.costs.map.distance(self.sites[a as usize], self.sites[b as usize])
    }

    #[inline]
    fn ends_of(&self, link: EdgeIndex) -> [SiteId; 2] {
        let (a, b) = self.graph.edge_endpoints(link).expect("the link is in the graph");
        [a.index() as SiteId, b.index() as SiteId]
    }

    /// True if it was built already.
    fn mark_built(&mut self, link: EdgeIndex) -> bool {
        if std::mem::replace(&mut self.graph[link].is_built, true) {
            return true;
        }
        self.history.push(link);
        for end in self.ends_of(link) {
            // The node for the edge of the world has no hops.
            let Some(hops) = self.hops.get_mut(end as usize) else { continue };
            for hop in hops {
                if hop.link == link {
                    *hop = Hop::new(hop.to, link, &self.graph);
                }
            }
        }
        false
    }

    fn build_all(&mut self, links: Vec<EdgeIndex>) {
        for link in links {
            self.build(link);
        }
    }

    fn build(&mut self, link: EdgeIndex) {
        if self.mark_built(link) {
            return;
        }
        let crossing = self.graph[link].crossing;
        let [a, b] = self.ends_of(link);
        let leads_to_the_edge = b as usize == self.sites.len();
        let steps = if self.costs.route.is_afloat() {
            let end = if leads_to_the_edge { crossing.cell } else { self.sites[b as usize] };
            pave_lane(self.costs, &|_| true, self.roads, self.sites[a as usize], end)
        } else if leads_to_the_edge {
            self.ways_home.pave_home(self.roads, crossing.cell)
        } else {
            self.ways_home.pave_crossing(self.roads, crossing)
        };
        if leads_to_the_edge {
            return;
        }
        self.join(a, b, steps);
        // The road's images are laid later. Built for itself, one might take another line and make a loop.
        for motion in 0..self.twins.len() {
            if let (Some(&a), Some(&b)) = (self.twins[motion].get(&a), self.twins[motion].get(&b))
                && self.graph.find_edge(a.into(), b.into()).is_none_or(|link| !self.mark_built(link))
            {
                self.join(a, b, steps);
            }
        }
    }

    fn join(&mut self, a: SiteId, b: SiteId, steps: u32) {
        self.networks.union(a, b);
        for (from, to) in [(a, b), (b, a)] {
            add_built_link(&mut self.built[from as usize], from, to, self.sites[to as usize].doubled(), steps);
        }
    }
}

fn twins(costs: Costs<'_>, sites: &[Cell], catchments: &Catchments<'_>) -> Vec<FxHashMap<SiteId, SiteId>> {
    let mut twins = Vec::new();
    for motion in motions(costs.land.rules.symmetry) {
        let mut of_motion = FxHashMap::default();
        for (&cell, site) in sites.iter().zip(0..) {
            let image = motion.cell(cell);
            if let Some((twin, _)) = catchments.home(image).filter(|&(twin, _)| sites[twin as usize] == image) {
                of_motion.insert(site, twin);
            }
        }
        twins.push(of_motion);
    }
    twins
}
