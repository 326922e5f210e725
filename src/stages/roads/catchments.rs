//! The cells that are nearest to one site are its catchment, or Voronoi region. A road between two sites can pass
//! wherever their catchments meet.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::costs::Costs;
use super::flood::{Flooded, NO_SITE, Reached, flood};
use super::wants::SiteId;
use super::ways_home::WaysHome;
use crate::hex::{Cell, Direction, Grid, Map};
use crate::parallel;
use crate::shortlist::for_each_set;
use crate::sorting::Sorting;

const ROWS_PER_TASK: i32 = 128;
/// Enough that few of the borders that cross one row share a slot.
const SLOTS_PER_COLUMN: usize = 8;

pub(super) struct Catchments<'w> {
    costs: Costs<'w>,
    reached: Grid<Reached>,
    sites: Grid<SiteId>,
}

/// A hex side where two catchments meet. The order is by cost first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Crossing {
    /// Of the whole road from one site to the other.
    pub cost: u64,
    pub cell: Cell,
    pub side: Direction,
}

impl<'w> Catchments<'w> {
    pub fn flood(costs: Costs<'w>, sites: &[Cell]) -> (Self, WaysHome) {
        let Flooded { reached, sites, first_steps } = flood(costs, sites);
        (Self { costs, reached, sites }, WaysHome { map: costs.map, first_steps })
    }

    /// The nearest site to an interior cell, and the cost from there.
    pub fn home(&self, cell: Cell) -> Option<(SiteId, u64)> {
        let site = self.sites[cell];
        (site != NO_SITE).then_some((site, self.reached[cell].cost.into()))
    }

    /// For each two sites whose catchments meet, in order, the cheapest place to pass from one into the other.
    pub fn crossings(&self) -> Vec<([SiteId; 2], Crossing)> {
        let map = self.costs.map;
        let bands = (0..map.height()).step_by(ROWS_PER_TASK as usize).map(|top| top..top + ROWS_PER_TASK).collect();
        let mut crossings = parallel::map_each(map.area(), bands, |rows| self.crossings_in(rows)).concat();
        radsort::sort_by_key(&mut crossings, |&([a, b], _)| (a, b));
        // Two catchments may be listed more than once.
        crossings.dedup_by(|(sites, crossing), (earlier_sites, earlier)| {
            if sites == earlier_sites {
                *earlier = (*earlier).min(*crossing);
            }
            sites == earlier_sites
        });
        crossings
    }

    /// For each site whose catchment touches the edge of the world, in order, the cheapest cell there.
    pub fn gates(&self) -> Vec<(SiteId, Crossing)> {
        let mut gates = Vec::new();
        for cell in self.costs.map.edge() {
            if let Some((site, cost)) = self.home(cell) {
                gates.push((site, Crossing { cost, cell, side: Direction::default() }));
            }
        }
        gates.order();
        gates.dedup_by_key(|(site, _)| *site);
        gates
    }

    fn crossings_in(&self, rows: Range<i32>) -> Vec<([SiteId; 2], Crossing)> {
        let map = self.costs.map;
        let mut cheapest = Cheapest::new(map);
        let mut is_border = Vec::new();
        for row in rows.filter(|&row| !map.interior_span(row).is_empty()) {
            let span = map.interior_span(row);
            let own = &self.sites.row(row)[map.interior_columns_of(row)];
            for side in Direction::EASTWARD {
                let first_neighbor = Cell::new(span.start, row).step(side);
                let padded = self.sites.padded_row(map, first_neighbor.row, NO_SITE);
                let across = &padded[first_neighbor.col as usize + 1..][..own.len()];
                is_border.clear();
                is_border.extend(own.iter().zip(across).map(|(&a, &b)| (a != b) & (a != NO_SITE) & (b != NO_SITE)));
                for_each_set(&is_border, |position| {
                    let Some(crossing) = self.crossing_at(Cell::new(span.start + position as i32, row), side) else {
                        return;
                    };
                    let [a, b] = [own[position], across[position]];
                    cheapest.offer([a.min(b), a.max(b)], crossing);
                });
            }
        }
        cheapest.list
    }

    /// The road across one side of `cell` into another catchment, if a road may take that step.
    #[inline(always)]
    fn crossing_at(&self, cell: Cell, side: Direction) -> Option<Crossing> {
        let here = self.reached[cell];
        let there = self.reached[self.costs.map.step(cell, side)];
        let step = self.costs.two_way_cost(cell, here.footing, side, there.footing)?;
        Some(Crossing { cost: u64::from(here.cost) + u64::from(step) + u64::from(there.cost), cell, side })
    }
}

/// Keeps the cheapest crossing for each two sites, though it may list them again with a dearer one.
///
/// It finds their entry through a direct-mapped cache, which is quicker than a hash map because it is allowed to forget.
struct Cheapest {
    list: Vec<([SiteId; 2], Crossing)>,
    /// By a hash of two sites, a position in the `list` that may be theirs. Its length is a power of two.
    slots: Vec<u32>,
}

impl Cheapest {
    fn new(map: Map) -> Self {
        Self { list: Vec::new(), slots: vec![0; (SLOTS_PER_COLUMN * map.width() as usize).next_power_of_two()] }
    }

    #[inline(always)]
    fn offer(&mut self, sites: [SiteId; 2], crossing: Crossing) {
        const SCRAMBLE: SiteId = 0x9e37_79b9;
        let slot = (sites[0].wrapping_mul(SCRAMBLE) ^ sites[1]) as usize & (self.slots.len() - 1);
        match self.list.get_mut(self.slots[slot] as usize) {
            Some((listed, known)) if *listed == sites => {
                if crossing.cost == known.cost {
                    *known = crossing.min(*known);
                } else {
                    *known = select_unpredictable(crossing.cost < known.cost, crossing, *known);
                }
            }
            _ => {
                self.slots[slot] = self.list.len() as u32;
                self.list.push((sites, crossing));
            }
        }
    }
}
