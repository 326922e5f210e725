//! Delivers the roads that need a step which routing allows in one direction only, such as out of a swamp.

use petgraph::algo::{DfsSpace, has_path_connecting};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Roads;
use super::ground::Ground;
use crate::hex::{Cell, Grid, Networks};

/// A road from a cell to another, or to the edge.
type Want = (Cell, Option<Cell>);

/// Builds those of `unmet` that can be built, and returns how many cannot.
pub(super) fn deliver(ground: Ground<'_>, roads: &mut Roads, unmet: Vec<Want>) -> usize {
    let terrains = &ground.world.rules().terrains;
    let has_prospects = terrains.ids().map(|terrain| ground.rules.leads_one_way(terrain)).collect::<Vec<_>>();
    let has_prospects = |cell: Cell| has_prospects[ground.world.terrain[cell].index()];
    if !unmet.iter().any(|&(from, to)| has_prospects(from) || to.is_some_and(has_prospects)) {
        return unmet.len();
    }
    let mut lands = Lands::find(ground, unmet.iter().flat_map(|&(from, to)| to.into_iter().chain([from])));
    let mut networks = Networks::of(ground.map, |cell, side, _| roads[cell].contains(side));
    let is_met = |networks: &Networks, from, to: Option<Cell>| {
        to.map_or_else(|| networks.reaches_edge(from), |to| networks.joins(from, to))
    };
    let mut build = |&(from, to): &Want| {
        if is_met(&networks, from, to) {
            return true;
        }
        let reversed = to.map(|to| (to, Some(from)));
        let Some((from, to)) = [(from, to)].into_iter().chain(reversed).find(|&(from, to)| lands.leads(from, to))
        else {
            return false;
        };
        let path = ground.route(from, u32::MAX, |cell| is_met(&networks, cell, to)).expect("the lands lead there");
        ground.pave(roads, &path);
        path.windows(2).for_each(|step| networks.link(step[0], step[1]));
        true
    };
    unmet.iter().filter(|want| !build(want)).count()
}

/// The stretches of ground within which roads can go both ways, and the one-way steps between them.
/// It spares a search of the whole world for each road that cannot be built.
struct Lands {
    of_cell: Grid<Option<NodeIndex>>,
    graph: DiGraph<(), ()>,
    edge: NodeIndex,
    known: FxHashMap<(NodeIndex, NodeIndex), bool>,
    space: DfsSpace<NodeIndex, <DiGraph<(), ()> as petgraph::visit::Visitable>::Map>,
}

impl Lands {
    /// Only what can be reached from `starts` is explored.
    fn find(ground: Ground<'_>, starts: impl Iterator<Item = Cell>) -> Self {
        let (mut of_cell, mut graph) = (Grid::filled(ground.map, None), DiGraph::new());
        let edge = graph.add_node(());
        let (mut seeds, mut exits): (Vec<Cell>, Vec<(NodeIndex, Cell)>) = (starts.collect(), Vec::new());
        while let Some(seed) = seeds.pop() {
            if of_cell[seed].is_some() {
                continue;
            }
            let land = graph.add_node(());
            let mut open = vec![seed];
            of_cell[seed] = Some(land);
            while let Some(cell) = open.pop() {
                for step in ground.steps(cell) {
                    if ground.rules.cost(ground.world.terrain[step.to], ground.world.terrain[cell]).is_none() {
                        exits.push((land, step.to));
                        seeds.push(step.to);
                    } else if of_cell[step.to].replace(land).is_none() {
                        open.push(step.to);
                    }
                }
            }
        }
        let between = exits.into_iter().filter_map(|(land, cell)| Some((land, of_cell[cell]?)));
        let to_edge = ground.map.edge().filter_map(|cell| Some((of_cell[cell]?, edge)));
        let mut seen = FxHashSet::default();
        graph.extend_with_edges(between.chain(to_edge).filter(|&arc| seen.insert(arc)));
        Self { space: DfsSpace::new(&graph), of_cell, graph, edge, known: FxHashMap::default() }
    }

    fn leads(&mut self, from: Cell, to: Option<Cell>) -> bool {
        let land = |cell: Cell| self.of_cell[cell].expect("both ends were explored");
        let (from, to) = (land(from), to.map_or(self.edge, land));
        *self
            .known
            .entry((from, to))
            .or_insert_with(|| has_path_connecting(&self.graph, from, to, Some(&mut self.space)))
    }
}
