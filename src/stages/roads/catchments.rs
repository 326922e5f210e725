//! Floods the ground from all sites at once, so that each cell knows its cheapest way to one.

use super::Roads;
use super::ground::Ground;
use super::wants::SiteId;
use crate::hex::{BucketQueue, Cell, Direction, Grid};

const UNREACHED: u32 = u32::MAX;

pub(super) struct Catchments<'w> {
    ground: Ground<'w>,
    /// The cost from the nearest site. It is 0 on the rim too, which keeps the flood out.
    costs: Grid<u32>,
    sites: Grid<SiteId>,
    /// The first step toward that site. `None` on a site, and where the flood did not come.
    ways_home: Grid<Option<Direction>>,
}

/// A hex side where two catchments meet.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub cell: Cell,
    pub side: Direction,
    /// Of the whole road from one site to the other.
    pub cost: u64,
}

impl<'w> Catchments<'w> {
    pub fn flood(ground: Ground<'w>, starts: &[Cell]) -> Self {
        let map = ground.map;
        let mut costs =
            Grid::from_rows(map, |row, costs| map.interior_span(row).for_each(|col| costs[col as usize] = UNREACHED));
        let (mut sites, mut ways_home) = (Grid::filled(map, 0), Grid::filled(map, None));
        let mut shore = BucketQueue::new(ground.dearest_step());
        for (&cell, site) in starts.iter().zip(0..) {
            (costs[cell], sites[cell]) = (0, site);
            shore.push(0, cell);
        }
        while let Some((cost, cell)) = shore.pop() {
            if cost > costs[cell] {
                continue;
            }
            for (side, next) in Direction::ALL.into_iter().zip(map.around(cell)) {
                if costs[next] > cost
                    && let Some(step) = ground.two_way_cost(cell, side, next)
                    && cost.saturating_add(step) < costs[next]
                {
                    (costs[next], sites[next], ways_home[next]) = (cost + step, sites[cell], Some(side.opposite()));
                    shore.push(cost + step, next);
                }
            }
        }
        Self { ground, costs, sites, ways_home }
    }

    /// The nearest site to an interior cell, and the cost from there.
    #[inline]
    pub fn home(&self, cell: Cell) -> Option<(SiteId, u64)> {
        (self.costs[cell] != UNREACHED).then(|| (self.sites[cell], self.costs[cell].into()))
    }

    /// Every place where a road could pass from one catchment into another, with their two sites.
    pub fn crossings(&self) -> impl Iterator<Item = (SiteId, SiteId, Crossing)> {
        let map = self.ground.map;
        let reached = map.interior().filter_map(|cell| Some((cell, self.home(cell)?)));
        reached.flat_map(move |(cell, (site, cost))| {
            Direction::EASTWARD.into_iter().filter_map(move |side| {
                let next =
                    Some(map.step(cell, side)).filter(|&next| self.sites[next] != site && map.is_interior(next))?;
                let (other, other_cost) = self.home(next)?;
                let step = u64::from(self.ground.two_way_cost(cell, side, next)?);
                Some((site, other, Crossing { cell, side, cost: cost + step + other_cost }))
            })
        })
    }

    /// Lays the road through `crossing`, and returns its steps.
    pub fn pave_crossing(&self, roads: &mut Roads, crossing: Crossing) -> u32 {
        roads.join(self.ground.map, crossing.cell, crossing.side);
        1 + self.pave_home(roads, crossing.cell)
            + self.pave_home(roads, self.ground.map.step(crossing.cell, crossing.side))
    }

    /// Lays the road from `cell` to its site, and returns its steps.
    pub fn pave_home(&self, roads: &mut Roads, mut cell: Cell) -> u32 {
        let mut steps = 0;
        while let Some(side) = self.ways_home[cell] {
            roads.join(self.ground.map, cell, side);
            cell = self.ground.map.step(cell, side);
            steps += 1;
        }
        steps
    }
}
