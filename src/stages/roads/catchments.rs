//! The cells that are nearest to one site are its catchment, or Voronoi region. A road between two sites can pass
//! wherever their catchments meet.

use std::hint::select_unpredictable;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::costs::Costs;
use super::flood::{Flooded, NO_SITE, Reached, flood};
use super::wants::SiteId;
use super::ways_home::WaysHome;
use crate::hex::{Cell, Direction, Grid};
use crate::parallel;
use crate::shortlist::for_each_set;
use crate::sorting::Sorting;

const ROWS_PER_TASK: i32 = 128;
/// A planar graph has no more than this, on average.
const LINKS_PER_SITE: usize = 3;

pub(super) struct Catchments<'w> {
    costs: Costs<'w>,
    reached: Grid<Reached>,
    sites: Grid<SiteId>,
    site_count: usize,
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
        let site_count = sites.len();
        let Flooded { reached, sites, first_steps } = flood(costs, sites);
        (Self { costs, reached, sites, site_count }, WaysHome { map: costs.map, first_steps })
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
        // Two catchments may meet in several bands.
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
        let mut cheapest = FxHashMap::<_, Crossing>::default();
        cheapest.reserve(LINKS_PER_SITE * self.site_count / (map.height() as usize).div_ceil(rows.len()));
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
                    // One number is quicker to look up than two.
                    let sites = u64::from(a.min(b)) << SiteId::BITS | u64::from(a.max(b));
                    match cheapest.get_mut(&sites) {
                        Some(known) if crossing.cost == known.cost => *known = crossing.min(*known),
                        Some(known) => *known = select_unpredictable(crossing.cost < known.cost, crossing, *known),
                        None => _ = cheapest.insert(sites, crossing),
                    }
                });
            }
        }
        cheapest
            .into_iter()
            .map(|(sites, crossing)| ([(sites >> SiteId::BITS) as SiteId, sites as SiteId], crossing))
            .collect()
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
