//! The edges of the graph of sites.

use petgraph::graph::{EdgeIndex, NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use super::{Crossing, SiteId};
use crate::hex::Doubled;
use crate::parallel;

/// The cheapest road between two sites whose catchments meet.
pub(super) struct Link {
    pub crossing: Crossing,
    pub is_built: bool,
}

impl Link {
    /// A road that exists costs half, which draws later ones into trunks.
    pub fn cost(&self) -> u64 {
        if self.is_built { self.crossing.cost / 2 } else { self.crossing.cost }
    }
}

/// A link as a search sees it from one of its ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Hop {
    pub to: SiteId,
    pub link: EdgeIndex,
    pub cost: u32,
}

impl Hop {
    #[inline]
    pub fn new(to: SiteId, link: EdgeIndex, graph: &UnGraph<(), Link>) -> Self {
        Self { to, link, cost: u32::try_from(graph[link].cost()).unwrap_or(u32::MAX) }
    }
}

/// For the graph of a world of so many `cells`.
pub(super) fn hops_of_each_site(graph: &UnGraph<(), Link>, cells: usize) -> Vec<Vec<Hop>> {
    const SITES_PER_TASK: usize = 4096;
    /// Few sites have more.
    const USUAL_LINKS: usize = 8;
    let mut hops = vec![Vec::new(); graph.node_count()];
    parallel::map_each(cells, hops.chunks_mut(SITES_PER_TASK).enumerate().collect(), |(task, hops)| {
        for (of_site, site) in hops.iter_mut().zip(task * SITES_PER_TASK..) {
            of_site.reserve_exact(USUAL_LINKS);
            for link in graph.edges(NodeIndex::new(site)) {
                of_site.push(Hop::new(link.target().index() as SiteId, link.id(), graph));
            }
        }
    });
    hops
}

/// Few sites have more built links than this.
pub(super) const LANES: usize = 4;

/// Some of the built links out of one site, side by side so that vector instructions can rate them together.
/// A lane that is not in use leads back to that site.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    pub to: [SiteId; LANES],
    /// Where those sites are.
    pub half_cols: [i32; LANES],
    pub rows: [i32; LANES],
    pub steps: [u32; LANES],
}

/// Adds a link to the `forks` of the site `from`.
pub(super) fn add_built_link(forks: &mut Vec<Fork>, from: SiteId, to: SiteId, at: Doubled, steps: u32) {
    let free_lane = forks.last().and_then(|fork| fork.to.iter().position(|&site| site == from));
    if free_lane.is_none() {
        forks.reserve_exact(1);
        forks.push(Fork { to: [from; LANES], half_cols: [0; LANES], rows: [0; LANES], steps: [0; LANES] });
    }
    let lane = free_lane.unwrap_or(0);
    let fork = forks.last_mut().expect("there is one by now");
    fork.to[lane] = to;
    fork.half_cols[lane] = at.half_cols;
    fork.rows[lane] = at.row;
    fork.steps[lane] = steps;
}
