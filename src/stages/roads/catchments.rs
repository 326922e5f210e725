//! Floods the ground from all sites at once, so that each cell knows its cheapest way to one.
//!
//! Each tile is flooded by itself, which keeps to the cache and suits threads. A last flood from the tiles' borders
//! then corrects the few cells whose nearest site is in another tile.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Roads;
use super::ground::{Footing, Ground};
use super::wants::SiteId;
use crate::hex::{Band, BucketQueue, Cell, Direction, Grid};
use crate::stages::map_each;

const UNREACHED: u32 = u32::MAX;
const TILE_WIDTH: i32 = 256;
const TILE_HEIGHT: i32 = 128;

pub(super) struct Catchments<'w> {
    ground: Ground<'w>,
    plots: Grid<Plot>,
}

#[derive(Clone, Copy, Default)]
struct Plot {
    /// From the nearest site. It is 0 on the rim too, which keeps the flood out.
    cost: u32,
    site: SiteId,
    /// The first step toward that site. `None` on a site, and where the flood did not come.
    way_home: Option<Direction>,
    footing: Footing,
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
    pub fn flood(ground: Ground<'w>, sites: &[Cell]) -> Self {
        let map = ground.map;
        let mut plots = Grid::from_rows(map, |row, plots: &mut [Plot]| {
            for col in map.interior_span(row) {
                plots[col as usize] =
                    Plot { cost: UNREACHED, footing: ground.footing(Cell::new(col, row)), ..Plot::default() };
            }
        });
        let mut seeds = vec![Vec::new(); (map.height() / TILE_HEIGHT + 1) as usize];
        for (&cell, site) in sites.iter().zip(0..) {
            (plots[cell].cost, plots[cell].site) = (0, site);
            seeds[(cell.row / TILE_HEIGHT) as usize].push(cell);
        }
        let flood_tiles = |(mut band, seeds): (Band<'_, Plot>, Vec<Cell>)| {
            let mut shore = BucketQueue::new(ground.dearest_step());
            for cols in
                (0..map.width()).step_by(TILE_WIDTH as usize).map(|west| west..map.width().min(west + TILE_WIDTH))
            {
                let seeds = seeds.iter().filter(|seed| cols.contains(&seed.col)).map(|&seed| (0, seed));
                spread(ground, &mut band, &cols, seeds, &mut shore);
            }
        };
        map_each(map, plots.bands(TILE_HEIGHT).zip(seeds).collect(), flood_tiles);

        if map.width() > TILE_WIDTH || map.height() > TILE_HEIGHT {
            let mut seeds: Vec<_> = tile_borders(ground)
                .map(|cell| (plots[cell].cost, cell))
                .filter(|&(cost, _)| cost != UNREACHED)
                .collect();
            radsort::sort_by_key(&mut seeds, |&(cost, _)| cost);
            let mut shore = BucketQueue::new(ground.dearest_step());
            plots
                .bands(map.height())
                .for_each(|mut all| spread(ground, &mut all, &(0..map.width()), seeds.iter().copied(), &mut shore));
        }
        Self { ground, plots }
    }

    /// The nearest site to an interior cell, and the cost from there.
    pub fn home(&self, cell: Cell) -> Option<(SiteId, u64)> {
        let Plot { cost, site, .. } = self.plots[cell];
        (cost != UNREACHED).then_some((site, cost.into()))
    }

    /// For each two sites whose catchments meet, in order, the cheapest place to pass from one into the other.
    pub fn crossings(&self) -> Vec<([SiteId; 2], Crossing)> {
        let map = self.ground.map;
        let bands = (0..map.height()).step_by(TILE_HEIGHT as usize).map(|top| top..top + TILE_HEIGHT).collect();
        let mut crossings = map_each(map, bands, |rows| self.crossings_in(rows)).concat();
        crossings.sort_unstable();
        crossings.dedup_by_key(|(sites, _)| *sites);
        crossings
    }

    fn crossings_in(&self, rows: Range<i32>) -> Vec<([SiteId; 2], Crossing)> {
        let (map, mut cheapest) = (self.ground.map, FxHashMap::<_, Crossing>::default());
        for row in rows.filter(|&row| !map.interior_span(row).is_empty()) {
            let eastward_rows = [row - 1, row, row + 1].map(|row| self.plots.row(row));
            for cell in map.interior_span(row).map(|col| Cell::new(col, row)) {
                let here = &eastward_rows[1][cell.col as usize];
                if here.cost == UNREACHED {
                    continue;
                }
                let around = map.around(cell);
                for side in Direction::EASTWARD {
                    let next = around[side as usize];
                    let there = &eastward_rows[side as usize][next.col as usize];
                    if there.site != here.site
                        && there.cost != UNREACHED
                        && map.is_interior(next)
                        && let Some(step) = self.ground.two_way_cost(here.footing, side, there.footing)
                    {
                        let crossing = Crossing {
                            cost: u64::from(here.cost) + u64::from(step) + u64::from(there.cost),
                            cell,
                            side,
                        };
                        let known =
                            cheapest.entry([here.site.min(there.site), here.site.max(there.site)]).or_insert(crossing);
                        *known = crossing.min(*known);
                    }
                }
            }
        }
        cheapest.into_iter().collect()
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
        while let Some(side) = self.plots[cell].way_home {
            roads.join(self.ground.map, cell, side);
            cell = self.ground.map.step(cell, side);
            steps += 1;
        }
        steps
    }
}

/// The interior cells that may touch another tile.
fn tile_borders(ground: Ground<'_>) -> impl Iterator<Item = Cell> {
    let map = ground.map;
    let is_border = |place: i32, size: i32| (place + 1) % size < 2;
    let cols: Vec<i32> = (0..map.width()).filter(|&col| is_border(col, TILE_WIDTH) || col == map.width() - 1).collect();
    (0..map.height()).flat_map(move |row| {
        let span = map.interior_span(row);
        let cols = if is_border(row, TILE_HEIGHT) {
            span.collect()
        } else {
            Vec::from_iter(cols.iter().copied().filter(|col| span.contains(col)))
        };
        cols.into_iter().map(move |col| Cell::new(col, row))
    })
}

/// Lowers every cost within `band` and `cols` that can be lowered from `seeds`, which come cheapest first.
fn spread(
    ground: Ground<'_>,
    band: &mut Band<'_, Plot>,
    cols: &Range<i32>,
    seeds: impl Iterator<Item = (u32, Cell)>,
    shore: &mut BucketQueue<Cell>,
) {
    let (mut seeds, reach) = (seeds.peekable(), ground.dearest_step());
    while let Some((cost, cell)) = shore.pop().or_else(|| seeds.next()) {
        // The queue can only hold costs that are close together.
        while let Some((cost, seed)) = seeds.next_if(|&(waiting, _)| waiting - cost <= reach) {
            shore.push(cost, seed);
        }
        let here = band[cell];
        if cost > here.cost {
            continue;
        }
        // Which neighbours gain cannot be predicted, so they are first found without branching on it.
        let (around, mut costs, mut gains) = (band.around(ground.map, cols, cell), [0; 6], 0_u32);
        for side in 0..6 {
            let step = ground.two_way_cost(here.footing, Direction::ALL[side], around[side].footing);
            costs[side] = cost.saturating_add(step.unwrap_or(UNREACHED));
            gains |= u32::from(costs[side] < around[side].cost) << side;
        }
        while gains != 0 {
            let side = Direction::ALL[gains.trailing_zeros() as usize];
            gains &= gains - 1;
            let (next, cost) = (ground.map.step(cell, side), costs[side as usize]);
            let there = &mut band[next];
            (there.cost, there.site, there.way_home) = (cost, here.site, Some(side.opposite()));
            shore.push(cost, next);
        }
    }
}
