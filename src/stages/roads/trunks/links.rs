//! The edges of the graph of sites.

use petgraph::graph::{EdgeIndex, UnGraph};

use super::{Crossing, SiteId};
use crate::hex::Doubled;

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
    pub fn new(to: SiteId, link: EdgeIndex, graph: &UnGraph<(), Link>) -> Self {
        Self { to, link, cost: u32::try_from(graph[link].cost()).unwrap_or(u32::MAX) }
    }
}

/// A built link, from one of its ends.
#[derive(Clone, Copy)]
pub(super) struct BuiltLink {
    pub to: SiteId,
    pub at: Doubled,
    pub steps: u32,
}
