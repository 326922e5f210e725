//! Floods the ground from all sites at once, so that each cell knows its cheapest way to one (multi-source Dijkstra).
//!
//! Each tile is flooded by itself, which keeps to the cache and suits threads. A last flood from the tiles' borders
//! then corrects the few cells whose nearest site is in another tile.

use super::costs::{Costs, Footing};
use super::wants::SiteId;
use crate::hex::{BucketQueue, Cell, Direction, Grid, Map, Runner, Track};
use crate::parallel;
use crate::shortlist::Shortlist;

pub(super) const NO_SITE: SiteId = SiteId::MAX;
const UNREACHED: u32 = u32::MAX;
const TILE_WIDTH: i32 = 256;
const TILE_HEIGHT: i32 = 128;
/// For the six offers of one cell. A power of two needs no check of bounds.
const ROOM: usize = 8;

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

/// Some rows of the world, as a flood changes them. Its cells are counted from the first of those rows.
struct Rows<'g> {
    /// It is even, so a row is odd here if it is in the world.
    top: i32,
    reached: &'g mut [Reached],
    sites: &'g mut [SiteId],
    first_steps: &'g mut [Option<Direction>],
}

impl Flooded {
    fn bands(&mut self, map: Map, height: i32) -> impl Iterator<Item = Rows<'_>> {
        let cells = map.width() as usize * height as usize;
        let grids = self.reached.values_mut().chunks_mut(cells).zip(self.sites.values_mut().chunks_mut(cells));
        let bands = grids.zip(self.first_steps.values_mut().chunks_mut(cells)).zip(0..);
        bands.map(move |(((reached, sites), first_steps), band)| Rows {
            top: band * height,
            reached,
            sites,
            first_steps,
        })
    }
}

pub(super) fn flood(costs: Costs<'_>, sites: &[Cell]) -> Flooded {
    let map = costs.map;
    let reached = Grid::from_rows(map, |row, reached: &mut [Reached]| {
        costs.footings_along(row, |col, footing| reached[col] = Reached { cost: UNREACHED, footing });
    });
    let no_sites = Grid::from_values(map, parallel::repeated(NO_SITE, map.area()));
    let mut flooded = Flooded { reached, sites: no_sites, first_steps: Grid::filled(map, None) };
    let mut sites_by_band = vec![Vec::new(); (map.height() / TILE_HEIGHT + 1) as usize];
    for (&cell, site) in sites.iter().zip(0..) {
        flooded.reached[cell].cost = 0;
        flooded.sites[cell] = site;
        sites_by_band[(cell.row / TILE_HEIGHT) as usize].push(cell);
    }
    let bands = flooded.bands(map, TILE_HEIGHT).zip(sites_by_band).collect();
    parallel::map_each(map.area(), bands, |(rows, sites)| flood_tiles(costs, rows, &sites));
    if map.width() > TILE_WIDTH || map.height() > TILE_HEIGHT {
        flooded.bands(map, map.height()).for_each(|world| flood_across_tiles(costs, world));
    }
    flooded
}

/// Floods each tile of one band from the `sites` in it.
fn flood_tiles(costs: Costs<'_>, mut rows: Rows<'_>, sites: &[Cell]) {
    let map = costs.map;
    let track = Track::new(map);
    let mut shore = BucketQueue::new(costs.dearest_step());
    for west in (0..map.width()).step_by(TILE_WIDTH as usize) {
        let cols = west..map.width().min(west + TILE_WIDTH);
        let seed_at = |site: &Cell| (0, track.runner(Cell::new(site.col, site.row - rows.top), Direction::default()));
        let seeds: Vec<_> = sites.iter().filter(|site| cols.contains(&site.col)).map(seed_at).collect();
        // The column on each side of the tile is walled off for the while, by a cost that nothing can beat.
        let mut walls = Vec::new();
        for col in [map.wrapped(cols.start - 1), map.wrapped(cols.end)] {
            if (0..map.width()).contains(&col) && !cols.contains(&col) {
                for position in (col as usize..rows.reached.len()).step_by(map.width() as usize) {
                    walls.push((position, std::mem::take(&mut rows.reached[position].cost)));
                }
            }
        }
        spread(costs, &track, &mut rows, &seeds, &mut shore);
        for (position, cost) in walls.into_iter().rev() {
            rows.reached[position].cost = cost;
        }
    }
}

/// Floods on from the borders of the tiles, over the whole world.
fn flood_across_tiles(costs: Costs<'_>, mut world: Rows<'_>) {
    let map = costs.map;
    let track = Track::new(map);
    let seed_at = |cell: Cell| (world.reached[map.position(cell)].cost, track.runner(cell, Direction::default()));
    let mut seeds: Vec<_> = tile_borders(map).into_iter().map(seed_at).collect();
    seeds.retain(|&(cost, _)| cost != UNREACHED);
    radsort::sort_by_key(&mut seeds, |&(cost, _)| cost);
    spread(costs, &track, &mut world, &seeds, &mut BucketQueue::new(costs.dearest_step()));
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
    /// It faces that cell.
    from: Runner,
}

/// Lowers every cost within `rows` that can be lowered from `seeds`, which come cheapest first.
fn spread(
    costs: Costs<'_>,
    track: &Track,
    rows: &mut Rows<'_>,
    mut seeds: &[(u32, Runner)],
    shore: &mut BucketQueue<Runner>,
) {
    let reach = costs.dearest_step();
    let reached = &mut *rows.reached;
    let sites = &mut rows.sites[..reached.len()];
    let first_steps = &mut rows.first_steps[..reached.len()];
    let mut front = Shortlist::new();
    let mut offers = Vec::new();
    loop {
        front.clear();
        // A cell that has been reached more cheaply since it was queued has made its offers already.
        let add_if_current = |cost, runner: Runner| front.push_if(reached[runner.position()].cost == cost, runner);
        let cost = if let Some(cost) = shore.pop_all_lowest(add_if_current) {
            cost
        } else if let Some(&(cost, seed)) = seeds.split_off_first() {
            front.push_if(reached[seed.position()].cost == cost, seed);
            cost
        } else {
            return;
        };
        // The queue can only hold costs that are close together.
        while let Some(&(waiting, seed)) = seeds.first().filter(|&&(waiting, _)| waiting - cost <= reach) {
            shore.push(waiting, seed);
            seeds = &seeds[1..];
        }
        offers.resize(offers.len().max(6 * front.len() + ROOM), Offer::default());
        let count = if costs.is_plain {
            offers_from::<true>(&costs, track, rows.top, reached, &front, cost, &mut offers)
        } else {
            offers_from::<false>(&costs, track, rows.top, reached, &front, cost, &mut offers)
        };
        for &Offer { cost, from } in &offers[..count] {
            let next = track.step(from);
            // Another cell of the front may have made a better offer.
            if cost < reached[next.position()].cost {
                reached[next.position()].cost = cost;
                sites[next.position()] = sites[from.position()];
                first_steps[next.position()] = Some(from.heading().opposite());
                shore.push(cost, next);
            }
        }
    }
}

/// Lists the steps from the `front`, whose cells were all reached at one `cost`, that beat what is known. Returns how
/// many there are. As in a [`Shortlist`], every step is written down, and one that is not counted is overwritten.
#[inline(never)]
fn offers_from<const IS_PLAIN: bool>(
    costs: &Costs<'_>,
    track: &Track,
    top: i32,
    reached: &[Reached],
    front: &[Runner],
    cost: u32,
    offers: &mut [Offer],
) -> usize {
    let width = costs.map.width() as usize;
    let mut count = 0;
    for &runner in front {
        let copies;
        let [north, level, south] = match rows_around(reached, width, runner) {
            Some(rows) if !track.is_at_the_seam(runner) => rows,
            _ => {
                copies = copy_rows_around(reached, costs.map, track.cell_of(runner));
                copies.each_ref()
            }
        };
        let around = [&north[1], &level[2], &south[1], &south[0], &level[0], &north[0]];
        let cell = || Cell::new(track.cell_of(runner).col, top + track.cell_of(runner).row);
        let departure = costs.departure::<IS_PLAIN>(cell, level[1].footing);
        let room = &mut offers[count..][..ROOM];
        let mut kept = 0;
        Direction::each(|side| {
            let next = around[side as usize];
            let total = u64::from(cost) + costs.two_way_cost_or_barred::<IS_PLAIN>(departure, side, next.footing);
            room[kept % ROOM] = Offer { cost: total as u32, from: runner.facing(side) };
            kept += usize::from(total < next.cost.into());
        });
        count += kept;
    }
    count
}

/// Three cells of the row above a runner, of its own, and of the row below. Each starts with the neighbour to the west.
#[inline(always)]
fn rows_around(reached: &[Reached], width: usize, runner: Runner) -> Option<[&[Reached; 3]; 3]> {
    let west = runner.position().wrapping_sub(1);
    let north_west = west.wrapping_add(runner.parity()).wrapping_sub(width);
    let block = reached.get(north_west..)?.get(..2 * width + 3)?;
    Some([block.first_chunk()?, reached[west..].first_chunk()?, block.last_chunk()?])
}

/// The same at a cylinder's seam, or beside the rows that are not there, which are walls.
#[cold]
fn copy_rows_around(reached: &[Reached], map: Map, cell: Cell) -> [[Reached; 3]; 3] {
    let is_listed = |cell: Cell| cell.row >= 0 && (0..map.width()).contains(&cell.col);
    let copy = |cell: Cell| if is_listed(cell) { reached.get(map.position(cell)).copied() } else { None };
    let [north_east, east, south_east, south_west, west, north_west] =
        map.around(cell).map(|next| copy(next).unwrap_or_default());
    let own = reached[map.position(cell)];
    [[north_west, north_east, own], [west, own, east], [south_west, south_east, own]]
}
