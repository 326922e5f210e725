//! The cell grid as a road builder sees it, and as a graph for petgraph to search.

use petgraph::visit::{Data, EdgeRef, GraphBase, GraphRef, IntoEdgeReferences, IntoEdges, IntoNeighbors, Visitable};
use rustc_hash::FxHashSet;

use super::Roads;
use crate::hex::{Cell, Direction, Directions, Map, Symmetry};
use crate::preset::rules::RoadRules;
use crate::preset::schema::Course;
use crate::random::Stream;
use crate::{TerrainId, World};

/// Each cell adds up to this to a step's cost, so that roads bend a little on even ground and routes seldom tie.
const ROUGHNESS: u8 = 3;

/// All that the cost of a step needs to know of a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Footing {
    terrain: TerrainId,
    /// The sides by which it takes a bridge to enter.
    bridged: Directions,
    roughness: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Ground<'w> {
    pub world: &'w World,
    pub map: Map,
    pub rules: &'w RoadRules,
    course: Course,
    symmetry: Option<Symmetry>,
    bends: Stream,
}

impl<'w> Ground<'w> {
    pub fn new(world: &'w World, bends: Stream) -> Self {
        Self {
            world,
            map: world.map(),
            rules: &world.rules().roads,
            course: world.rules().rivers.course,
            symmetry: world.rules().symmetry,
            bends,
        }
    }

    /// No step costs more than this.
    pub fn dearest_step(self) -> u32 {
        self.rules.dearest_step() + self.rules.bridge_cost + u32::from(ROUGHNESS)
    }

    #[inline]
    pub fn footing(self, cell: Cell) -> Footing {
        let (river, original) =
            (self.world.river_sides[cell], self.symmetry.map_or(cell, |symmetry| symmetry.original(cell)));
        Footing {
            terrain: self.world.terrain[cell],
            bridged: if self.course == Course::Sides || river.is_empty() { river } else { Directions::ALL },
            roughness: self.bends.at(original.col, original.row) as u8 & ROUGHNESS,
        }
    }

    /// The cost of a step across `side` of `from` into `to`, if a road may take it in both directions.
    #[inline]
    pub fn two_way_cost(self, from: Footing, side: Direction, to: Footing) -> Option<u32> {
        Some(self.rules.two_way_cost(from.terrain, to.terrain)? + self.surcharge(side, to))
    }

    #[inline]
    fn surcharge(self, side: Direction, to: Footing) -> u32 {
        u32::from(to.bridged.contains(side.opposite())) * self.rules.bridge_cost + u32::from(to.roughness)
    }

    /// The steps that a road may take from an interior cell.
    pub fn steps(self, from: Cell) -> impl Iterator<Item = Step> + 'w {
        Direction::ALL
            .into_iter()
            .zip(self.map.around(from))
            .filter(move |&(_, to)| self.map.is_interior(to))
            .filter_map(move |(side, to)| {
                let cost = self.rules.cost(self.world.terrain[from], self.world.terrain[to])?
                    + self.surcharge(side, self.footing(to));
                Some(Step { from, to, cost: cost.into() })
            })
    }

    /// The cheapest path from `start` to a goal, straying no farther than `range`.
    pub fn route(self, start: Cell, range: u32, is_goal: impl FnMut(Cell) -> bool) -> Option<Vec<Cell>> {
        let area = Area { ground: self, center: start, range };
        petgraph::algo::astar(area, start, is_goal, |step| step.cost, |_| 0).map(|(_, path)| path)
    }

    pub fn pave(self, roads: &mut Roads, path: &[Cell]) {
        for step in path.windows(2) {
            roads.join(
                self.map,
                step[0],
                self.map.direction_to(step[0], step[1]).expect("a path moves one cell at a time"),
            );
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: Cell,
    pub to: Cell,
    cost: u64,
}

impl EdgeRef for Step {
    type NodeId = Cell;
    type EdgeId = (Cell, Cell);
    type Weight = u64;

    fn source(&self) -> Cell {
        self.from
    }

    fn target(&self) -> Cell {
        self.to
    }

    fn weight(&self) -> &u64 {
        &self.cost
    }

    fn id(&self) -> (Cell, Cell) {
        (self.from, self.to)
    }
}

/// The ground within `range` of `center`, as a graph that is never stored.
#[derive(Clone, Copy)]
struct Area<'w> {
    ground: Ground<'w>,
    center: Cell,
    range: u32,
}

type Steps<'w> = Box<dyn Iterator<Item = Step> + 'w>;

impl GraphBase for Area<'_> {
    type NodeId = Cell;
    type EdgeId = (Cell, Cell);
}

impl GraphRef for Area<'_> {}

impl Data for Area<'_> {
    type NodeWeight = ();
    type EdgeWeight = u64;
}

impl<'w> IntoEdges for Area<'w> {
    type Edges = Steps<'w>;

    fn edges(self, cell: Cell) -> Steps<'w> {
        Box::new(
            self.ground.steps(cell).filter(move |step| self.ground.map.distance(self.center, step.to) <= self.range),
        )
    }
}

impl<'w> IntoEdgeReferences for Area<'w> {
    type EdgeRef = Step;
    type EdgeReferences = Steps<'w>;

    fn edge_references(self) -> Steps<'w> {
        Box::new(self.ground.map.interior().flat_map(move |cell| self.edges(cell)))
    }
}

impl<'w> IntoNeighbors for Area<'w> {
    type Neighbors = std::iter::Map<Steps<'w>, fn(Step) -> Cell>;

    fn neighbors(self, cell: Cell) -> Self::Neighbors {
        self.edges(cell).map(|step| step.to)
    }
}

impl Visitable for Area<'_> {
    type Map = FxHashSet<Cell>;

    fn visit_map(&self) -> Self::Map {
        FxHashSet::default()
    }

    fn reset_map(&self, visited: &mut Self::Map) {
        visited.clear();
    }
}
