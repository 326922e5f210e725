//! Makes sure that what refers to other things comes to an end.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Place, Table, Target, ThingType};
use crate::limits::STOCK_DEPTH;

/// An order in which each item follows all that it `uses`, or else the members of a cycle.
///
/// This is a topological sort by strongly connected components: Kosaraju's algorithm gives those in just that order.
pub(super) fn in_order(uses: &[Vec<usize>]) -> Result<Vec<usize>, Vec<usize>> {
    let mut graph = DiGraph::<(), ()>::new();
    let nodes: Vec<NodeIndex> = uses.iter().map(|_| graph.add_node(())).collect();
    for (user, all_used) in uses.iter().enumerate() {
        for &used in all_used {
            graph.add_edge(nodes[user], nodes[used], ());
        }
    }
    let mut order = Vec::with_capacity(uses.len());
    for component in kosaraju_scc(&graph) {
        match component[..] {
            [only] if !graph.contains_edge(only, only) => order.push(only.index()),
            _ => return Err(component.iter().map(|member| member.index()).collect()),
        }
    }
    Ok(order)
}

/// Like [`in_order`], with a limit on depth. A fault is reported at the `place` of an item that has it.
pub(super) fn shallow_order<'p>(uses: &[Vec<usize>], what: &str, place: impl Fn(usize) -> Place<'p>) -> Vec<usize> {
    let order = in_order(uses).unwrap_or_else(|cycle| {
        report_cycle(&cycle, what, &place);
        Vec::new()
    });
    let mut depths = vec![0; uses.len()];
    for &item in &order {
        depths[item] = 1 + uses[item].iter().map(|&used| depths[used]).max().unwrap_or(0);
        if depths[item] == STOCK_DEPTH + 1 {
            place(item).report_key(format!("{what} can be nested at most {STOCK_DEPTH} deep"), "merge some levels");
        }
    }
    order
}

pub(super) fn report_cycle<'p>(cycle: &[usize], what: &str, place: impl Fn(usize) -> Place<'p>) {
    let members: Vec<_> = cycle.iter().take(STOCK_DEPTH).map(|&member| place(member).path()).collect();
    place(cycle[0])
        .report_key(format!("{what} go round in a cycle"), format!("it runs through {}", members.join(", ")));
}

/// What leads to what, among the tables and then the things.
pub(super) struct Graph {
    table_count: usize,
    pub uses: Vec<Vec<usize>>,
    /// Each follows all that it uses. It is empty if there is a cycle.
    pub order: Vec<usize>,
}

impl Graph {
    /// Reports cycles, and nesting that is too deep.
    pub fn checked(tables: &[Table], things: &[ThingType], stock: &Place<'_>) -> Self {
        let mut graph = Self { table_count: tables.len(), uses: Vec::new(), order: Vec::new() };
        let targets = tables.iter().map(Table::targets).chain(things.iter().map(ThingType::targets));
        graph.uses =
            targets.map(|targets| targets.into_iter().map(|target| graph.position(target)).collect()).collect();
        graph.order = shallow_order(&graph.uses, "tables and things", |item| match item.checked_sub(tables.len()) {
            None => stock.at("tables").at(&tables[item].name),
            Some(thing) => stock.at("things").at(&things[thing].name),
        });
        graph
    }

    pub fn position(&self, target: Target) -> usize {
        match target {
            Target::Table(table) => table,
            Target::Thing(thing) => self.table_count + thing,
        }
    }
}
