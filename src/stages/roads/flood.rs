//! Floods the ground from all sites at once, so that each cell knows its cheapest way to one (multi-source Dijkstra).
//!
//! Each tile is flooded by itself, which keeps to the cache and suits threads. A last flood from the tiles' borders
//! then corrects the few cells whose nearest site is in another tile.

use std::ops::Range;

use super::costs::{Costs, Footing};
use super::wants::SiteId;
use crate::hex::{Band, BucketQueue, Cell, Direction, Grid, Map};
use crate::parallel;
use crate::shortlist::Shortlist;

pub(super) const NO_SITE: SiteId = SiteId::MAX;
const UNREACHED: u32 = u32::MAX;
const TILE_WIDTH: i32 = 256;
const TILE_HEIGHT: i32 = 128;

/// Of a cell among the rows that are being flooded.
type Position = u32;

pub(super) struct Flooded {
    pub reached: Grid<Reached>,
    /// The nearest to each cell, or [`NO_SITE`].
    pub sites: Grid<SiteId>,
    /// The side by which a road leaves each cell for that site.
    pub first_steps: Grid<Option<Direction>>,
}

/// What the flood looks at in each neighbour of a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Reached {
    /// From the nearest site. It is 0 on the rim too, which keeps the flood out.
    pub cost: u32,
    pub footing: Footing,
}

/// Some rows of the world, as a flood changes them.
struct Rows<'g> {
    reached: Band<'g, Reached>,
    sites: Band<'g, SiteId>,
    first_steps: Band<'g, Option<Direction>>,
}

impl Flooded {
    fn bands(&mut self, rows: i32) -> impl Iterator<Item = Rows<'_>> {
        let bands = self.reached.bands(rows).zip(self.sites.bands(rows)).zip(self.first_steps.bands(rows));
        bands.map(|((reached, sites), first_steps)| Rows { reached, sites, first_steps })
    }
}

pub(super) fn flood(costs: Costs<'_>, sites: &[Cell]) -> Flooded {
    let map = costs.map;
    let reached = Grid::from_rows(map, |row, reached: &mut [Reached]| {
        for col in map.interior_span(row) {
            reached[col as usize] = Reached { cost: UNREACHED, footing: costs.footing(Cell::new(col, row)) };
        }
    });
    let no_sites = Grid::from_values(map, parallel::repeated(NO_SITE, map.area()));
    let mut flooded = Flooded { reached, sites: no_sites, first_steps: Grid::filled(map, None) };
    let mut sites_by_band = vec![Vec::new(); (map.height() / TILE_HEIGHT + 1) as usize];
    for (&cell, site) in sites.iter().zip(0..) {
        flooded.reached[cell].cost = 0;
        flooded.sites[cell] = site;
        sites_by_band[(cell.row / TILE_HEIGHT) as usize].push(cell);
    }
    let bands = flooded.bands(TILE_HEIGHT).zip(sites_by_band).collect();
    parallel::map_each(map.area(), bands, |(rows, sites)| flood_tiles(costs, rows, &sites));
    if map.width() > TILE_WIDTH || map.height() > TILE_HEIGHT {
        flooded.bands(map.height()).for_each(|world| flood_across_tiles(costs, world));
    }
    flooded
}

/// Floods each tile of one band from the `sites` in it.
fn flood_tiles(costs: Costs<'_>, mut rows: Rows<'_>, sites: &[Cell]) {
    let width = costs.map.width();
    let mut shore = BucketQueue::new(costs.dearest_step());
    for west in (0..width).step_by(TILE_WIDTH as usize) {
        let cols = west..width.min(west + TILE_WIDTH);
        let in_tile = sites.iter().filter(|site| cols.contains(&site.col));
        let seeds: Vec<_> = in_tile.map(|&site| (0, rows.reached.position(site) as Position)).collect();
        spread(costs, &mut rows, &cols, &seeds, &mut shore);
    }
}

/// Floods on from the borders of the tiles, over the whole world.
fn flood_across_tiles(costs: Costs<'_>, mut world: Rows<'_>) {
    let map = costs.map;
    let seed_at = |cell: Cell| (world.reached[cell].cost, world.reached.position(cell) as Position);
    let mut seeds: Vec<_> = tile_borders(map).into_iter().map(seed_at).collect();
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
    from: Position,
    to: Position,
    way_back: Direction,
}

/// Lowers every cost within `rows` and `cols` that can be lowered from `seeds`, which come cheapest first.
fn spread(
    costs: Costs<'_>,
    rows: &mut Rows<'_>,
    cols: &Range<i32>,
    mut seeds: &[(u32, Position)],
    shore: &mut BucketQueue<Position>,
) {
    let reach = costs.dearest_step();
    let sites = rows.sites.values_mut();
    let first_steps = rows.first_steps.values_mut();
    let mut front = Shortlist::new();
    let mut offers = Shortlist::new();
    loop {
        front.clear();
        // A cell that has been reached more cheaply since it was queued has made its offers already.
        let reached = rows.reached.values();
        let add_if_current = |cost, position| front.push_if(reached[position as usize].cost == cost, position);
        let cost = if let Some(cost) = shore.pop_all_lowest(add_if_current) {
            cost
        } else if let Some(&(cost, seed)) = seeds.split_off_first() {
            front.push_if(reached[seed as usize].cost == cost, seed);
            cost
        } else {
            return;
        };
        // The queue can only hold costs that are close together.
        while let Some(&(waiting, seed)) = seeds.first().filter(|&&(waiting, _)| waiting - cost <= reach) {
            shore.push(waiting, seed);
            seeds = &seeds[1..];
        }
        offers = offers_from(costs, &rows.reached, cols, &front, cost, offers);
        let reached = rows.reached.values_mut();
        for &Offer { cost, from, to, way_back } in offers.iter() {
            // Another cell of the front may have made a better offer.
            if cost < reached[to as usize].cost {
                reached[to as usize].cost = cost;
                sites[to as usize] = sites[from as usize];
                first_steps[to as usize] = Some(way_back);
                shore.push(cost, to);
            }
        }
    }
}

/// The steps from the `front`, whose cells were all reached at one `cost`, that beat what is known.
#[inline(never)]
fn offers_from(
    costs: Costs<'_>,
    band: &Band<'_, Reached>,
    cols: &Range<i32>,
    front: &[Position],
    cost: u32,
    mut offers: Shortlist<Offer>,
) -> Shortlist<Offer> {
    offers.clear();
    let reached = band.values();
    for &from in front {
        let cell = band.cell_at(from);
        let positions = band.positions_around(costs.map, cols, cell);
        let around = Direction::each(|side| &reached[positions[side as usize]]);
        let departure = costs.departure(cell, reached[from as usize].footing);
        let steps = costs.two_way_costs(departure, Direction::each(|side| &around[side as usize].footing));
        offers.extend_if(Direction::each(|side| {
            let total = u64::from(cost) + steps[side as usize];
            let to = positions[side as usize] as Position;
            let offer = Offer { cost: total as u32, from, to, way_back: side.opposite() };
            (total < around[side as usize].cost.into(), offer)
        }));
    }
    offers
}
