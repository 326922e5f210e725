//! What each step of a road costs on the cell grid.

use super::Roads;
use crate::hex::{Cell, Direction, Directions, Grid, Map, Symmetry};
use crate::preset::rules::RoadRules;
use crate::preset::schema::Course;
use crate::preset::{OverlayId, TerrainId};
use crate::random::Stream;
use crate::world::Land;

/// Each cell adds up to this to a step's cost, so that roads bend a little on even ground and routes seldom tie.
const ROUGHNESS: u8 = 3;

/// All that the cost of a step needs to know of a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Footing {
    terrain: TerrainId,
    /// Of those that `routing` names, the one with the lowest weight.
    overlay: Option<OverlayId>,
    /// The sides by which it takes a bridge to enter.
    bridged: Directions,
    roughness: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Costs<'w> {
    pub land: Land<'w>,
    rivers: &'w Grid<Directions>,
    pub map: Map,
    pub rules: &'w RoadRules,
    course: Course,
    symmetry: Option<Symmetry>,
    bends: Stream,
}

impl<'w> Costs<'w> {
    pub fn new(land: Land<'w>, rivers: &'w Grid<Directions>, bends: Stream) -> Self {
        let Land { rules, map, .. } = land;
        Self { land, rivers, map, rules: &rules.roads, course: rules.rivers.course, symmetry: rules.symmetry, bends }
    }

    /// No step costs more than this.
    pub fn dearest_step(self) -> u32 {
        self.rules.dearest_step() + self.rules.bridge_cost + u32::from(ROUGHNESS)
    }

    #[inline]
    pub fn footing(self, cell: Cell) -> Footing {
        let river = self.rivers[cell];
        let original = self.symmetry.map_or(cell, |symmetry| symmetry.original(cell));
        Footing {
            terrain: self.land.terrain[cell],
            overlay: self.land.deciding_overlay(&self.rules.overlays, cell).map(|(overlay, _)| overlay),
            bridged: if self.course == Course::Sides || river.is_empty() { river } else { Directions::ALL },
            roughness: self.bends.at(original.col, original.row) as u8 & ROUGHNESS,
        }
    }

    /// The cost of a step across `side` of `from` into `to`, if a road may take it in both directions.
    #[inline]
    pub fn two_way_cost(self, from: Footing, side: Direction, to: Footing) -> Option<u32> {
        if from.overlay.is_none() && to.overlay.is_none() {
            return Some(self.rules.two_way_cost(from.terrain, to.terrain)? + self.surcharge(side, to));
        }
        let there = self.rules.cost_with_overlay(from.terrain, to.terrain, to.overlay)?;
        let back = self.rules.cost_with_overlay(to.terrain, from.terrain, from.overlay)?;
        Some(there.midpoint(back) + self.surcharge(side, to))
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
                let footing = self.footing(to);
                let cost = self.rules.cost_with_overlay(self.land.terrain[from], footing.terrain, footing.overlay)?
                    + self.surcharge(side, footing);
                Some(Step { from, to, cost: cost.into() })
            })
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
    pub cost: u64,
}
