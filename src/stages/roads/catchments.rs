//! Floods the ground from all sites at once, so that each cell knows its cheapest way to one (multi-source Dijkstra).
//! The cells that are nearest to one site are its catchment, or Voronoi region.
//!
//! Each tile is flooded by itself, which keeps to the cache and suits threads. A last flood from the tiles' borders
//! then corrects the few cells whose nearest site is in another tile.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::costs::{Costs, Footing};
use super::wants::SiteId;
use super::ways_home::WaysHome;
use crate::hex::{Band, BucketQueue, Cell, Direction, Grid, Map};
use crate::parallel;
use crate::shortlist::Shortlist;

const UNREACHED: u32 = u32::MAX;
const TILE_WIDTH: i32 = 256;
const TILE_HEIGHT: i32 = 128;

pub(super) struct Catchments<'w> {
    costs: Costs<'w>,
    nearest: Grid<Nearest>,
}

#[derive(Clone, Copy, Default)]
struct Nearest {
    /// From the nearest site. It is 0 on the rim too, which keeps the flood out.
    cost: u32,
    site: SiteId,
    footing: Footing,
}

/// Some rows of the world, as a flood changes them.
struct Rows<'g> {
    nearest: Band<'g, Nearest>,
    ways_home: Band<'g, Option<Direction>>,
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
        let map = costs.map;
        let mut nearest = Grid::from_rows(map, |row, nearest: &mut [Nearest]| {
            for col in map.interior_span(row) {
                let footing = costs.footing(Cell::new(col, row));
                nearest[col as usize] = Nearest { cost: UNREACHED, footing, ..Nearest::default() };
            }
        });
        let mut sites_by_band = vec![Vec::new(); (map.height() / TILE_HEIGHT + 1) as usize];
        for (&cell, site) in sites.iter().zip(0..) {
            nearest[cell].cost = 0;
            nearest[cell].site = site;
            sites_by_band[(cell.row / TILE_HEIGHT) as usize].push(cell);
        }
        let mut first_steps = Grid::filled(map, None);
        let bands = nearest.bands(TILE_HEIGHT).zip(first_steps.bands(TILE_HEIGHT)).zip(sites_by_band).collect();
        parallel::map_each(map.area(), bands, |((nearest, ways_home), sites)| {
            flood_tiles(costs, Rows { nearest, ways_home }, &sites);
        });
        if map.width() > TILE_WIDTH || map.height() > TILE_HEIGHT {
            flood_across_tiles(costs, Rows { nearest: nearest.whole(), ways_home: first_steps.whole() });
        }
        (Self { costs, nearest }, WaysHome { map, first_steps })
    }

    /// The nearest site to an interior cell, and the cost from there.
    pub fn home(&self, cell: Cell) -> Option<(SiteId, u64)> {
        let Nearest { cost, site, .. } = self.nearest[cell];
        (cost != UNREACHED).then_some((site, cost.into()))
    }

    /// For each two sites whose catchments meet, in order, the cheapest place to pass from one into the other.
    pub fn crossings(&self) -> Vec<([SiteId; 2], Crossing)> {
        let map = self.costs.map;
        let bands = (0..map.height()).step_by(TILE_HEIGHT as usize).map(|top| top..top + TILE_HEIGHT).collect();
        let mut crossings = parallel::map_each(map.area(), bands, |rows| self.crossings_in(rows)).concat();
        crossings.sort_unstable();
        crossings.dedup_by_key(|(sites, _)| *sites);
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
        gates.sort_unstable();
        gates.dedup_by_key(|(site, _)| *site);
        gates
    }

    fn crossings_in(&self, rows: Range<i32>) -> Vec<([SiteId; 2], Crossing)> {
        let map = self.costs.map;
        let mut cheapest = FxHashMap::<_, Crossing>::default();
        let mut borders = Shortlist::new();
        for row in rows.filter(|&row| !map.interior_span(row).is_empty()) {
            borders.clear();
            for side in Direction::EASTWARD {
                borders = self.borders_in(row, side, borders);
            }
            for &(col, side) in borders.iter() {
                let cell = Cell::new(col, row);
                if let Some((sites, crossing)) = self.crossing_at(cell, side) {
                    let known = cheapest.entry(sites).or_insert(crossing);
                    if crossing.cost <= known.cost {
                        *known = crossing.min(*known);
                    }
                }
            }
        }
        cheapest.into_iter().collect()
    }

    /// Adds the columns of `row` that have another catchment, or the rim, across `side`.
    fn borders_in(
        &self,
        row: i32,
        side: Direction,
        mut borders: Shortlist<(i32, Direction)>,
    ) -> Shortlist<(i32, Direction)> {
        let span = self.costs.map.interior_span(row);
        let first_neighbor = Cell::new(span.start, row).step(side);
        let cells = &self.nearest.row(row)[span.start as usize..span.end as usize];
        let neighbors = &self.nearest.row(first_neighbor.row)[first_neighbor.col as usize..];
        for ((here, there), col) in cells.iter().zip(neighbors).zip(span.start..) {
            let are_reached = here.cost.max(there.cost) != UNREACHED;
            borders.push_if((here.site != there.site) & are_reached, (col, side));
        }
        // On a cylinder, the last cell's neighbour may lie across the seam.
        borders.push_if(neighbors.len() < cells.len(), (span.end - 1, side));
        borders
    }

    /// The road across one side of `cell` and the sites that it would join, if it joins two.
    #[inline]
    fn crossing_at(&self, cell: Cell, side: Direction) -> Option<([SiteId; 2], Crossing)> {
        let next = self.costs.map.step(cell, side);
        let here = self.nearest[cell];
        let there = self.nearest[next];
        if here.site == there.site || here.cost.max(there.cost) == UNREACHED {
            return None;
        }
        // Only the sites and the rim cost nothing.
        if there.cost == 0 && !self.costs.map.is_interior(next) {
            return None;
        }
        let step = self.costs.two_way_cost(self.costs.departure(cell, here.footing), side, there.footing)?;
        let cost = u64::from(here.cost) + u64::from(step) + u64::from(there.cost);
        Some(([here.site.min(there.site), here.site.max(there.site)], Crossing { cost, cell, side }))
    }
}

/// Floods each tile of one band from the `sites` in it.
fn flood_tiles(costs: Costs<'_>, mut rows: Rows<'_>, sites: &[Cell]) {
    let width = costs.map.width();
    let mut shore = BucketQueue::new(costs.dearest_step());
    for west in (0..width).step_by(TILE_WIDTH as usize) {
        let cols = west..width.min(west + TILE_WIDTH);
        let seeds: Vec<_> = sites.iter().filter(|site| cols.contains(&site.col)).map(|&site| (0, site)).collect();
        spread(costs, &mut rows, &cols, &seeds, &mut shore);
    }
}

/// Floods on from the borders of the tiles, over the whole world.
fn flood_across_tiles(costs: Costs<'_>, mut world: Rows<'_>) {
    let map = costs.map;
    let mut seeds: Vec<_> = tile_borders(map).into_iter().map(|cell| (world.nearest[cell].cost, cell)).collect();
    seeds.retain(|&(cost, _)| cost != UNREACHED);
    radsort::sort_by_key(&mut seeds, |&(cost, _)| cost);
    spread(costs, &mut world, &(0..map.width()), &seeds, &mut BucketQueue::new(costs.dearest_step()));
}

/// The interior cells that may touch another tile.
fn tile_borders(map: Map) -> Vec<Cell> {
    let is_first_or_last = |place: i32, size: i32| place % size == 0 || place % size == size - 1;
    let cols: Vec<i32> =
        (0..map.width()).filter(|&col| is_first_or_last(col, TILE_WIDTH) || col == map.width() - 1).collect();
    let mut cells = Vec::new();
    for row in 0..map.height() {
        let span = map.interior_span(row);
        if is_first_or_last(row, TILE_HEIGHT) {
            cells.extend(span.map(|col| Cell::new(col, row)));
        } else {
            cells.extend(cols.iter().filter(|col| span.contains(col)).map(|&col| Cell::new(col, row)));
        }
    }
    cells
}

/// A step that makes the cell beyond it cheaper to reach.
#[derive(Clone, Copy, Default)]
struct Offer {
    cost: u32,
    from: Cell,
    side: Direction,
}

/// Lowers every cost within `rows` and `cols` that can be lowered from `seeds`, which come cheapest first.
fn spread(
    costs: Costs<'_>,
    rows: &mut Rows<'_>,
    cols: &Range<i32>,
    mut seeds: &[(u32, Cell)],
    shore: &mut BucketQueue<Cell>,
) {
    let reach = costs.dearest_step();
    let mut front = Vec::new();
    let mut offers = Shortlist::new();
    loop {
        front.clear();
        let cost = if let Some(cost) = shore.lowest_key() {
            front.extend(std::iter::from_fn(|| shore.pop_at(cost)));
            cost
        } else if let Some(&(cost, seed)) = seeds.split_off_first() {
            front.push(seed);
            cost
        } else {
            return;
        };
        // The queue can only hold costs that are close together.
        while let Some(&(waiting, seed)) = seeds.first().filter(|&&(waiting, _)| waiting - cost <= reach) {
            shore.push(waiting, seed);
            seeds = &seeds[1..];
        }
        offers = offers_from(costs, &rows.nearest, cols, &front, cost, offers);
        for &Offer { cost, from, side } in offers.iter() {
            let site = rows.nearest[from].site;
            let next = costs.map.step(from, side);
            let there = &mut rows.nearest[next];
            // Another cell of the front may have made a better offer.
            if cost < there.cost {
                there.cost = cost;
                there.site = site;
                rows.ways_home[next] = Some(side.opposite());
                shore.push(cost, next);
            }
        }
    }
}

/// The steps from the `front`, whose cells were all reached at one `cost`, that beat what is known.
fn offers_from(
    costs: Costs<'_>,
    nearest: &Band<'_, Nearest>,
    cols: &Range<i32>,
    front: &[Cell],
    cost: u32,
    mut offers: Shortlist<Offer>,
) -> Shortlist<Offer> {
    offers.clear();
    for &cell in front {
        let around = nearest.around(costs.map, cols, cell);
        let from = costs.departure(cell, nearest[cell].footing);
        Direction::for_each(
            #[inline(always)]
            |side| {
                let there = around[side as usize];
                let offer = u64::from(cost) + costs.two_way_cost_or_barred(from, side, there.footing);
                offers.push_if(offer < there.cost.into(), Offer { cost: offer as u32, from: cell, side });
            },
        );
    }
    offers
}
