//! What one kind of route finds in the world besides the terrain: earlier routes, ports, and what it keeps away from.

use rustc_hash::FxHashSet;

use super::Roads;
use crate::hex::{Cell, Direction, Directions, Grid, Map};
use crate::preset::rules::{RouteRules, STEP_COST};
use crate::world::{Land, Unit};

/// Tolls are in quarters of the best step.
pub(super) const TOLL_UNIT: u32 = STEP_COST / 4;
/// For each ring by which a cell is too near a shunned unit. It outweighs all but the worst terrain.
const SHUN_TOLL: u8 = 24;
/// For each ring by which a cell is too near the shore. It is low enough that a lane still takes a strait.
const SHORE_TOLL: u8 = 3;

pub(super) struct Setting {
    /// The earlier routes that this one follows, if there are any.
    pub shared: Option<Roads>,
    /// The dry cells where a route over water may end.
    pub ports: FxHashSet<Cell>,
    /// What it costs extra to enter each cell, if any does.
    pub tolls: Option<Grid<u8>>,
    /// What each side costs extra, by the bits of the sides that rivers run along.
    pub bridge_costs: [[u32; 6]; Directions::SETS],
}

impl Setting {
    /// `earlier` holds the kinds of route that come before this one.
    pub fn survey(land: Land<'_>, route: &RouteRules, units: &[Unit], earlier: &[Roads]) -> Self {
        let map = land.map;
        let mut shared: Option<Roads> = None;
        for &used in &route.uses {
            match &mut shared {
                Some(shared) => shared.join_all(map, &earlier[used]),
                None => shared = Some(earlier[used].clone()),
            }
        }
        let mut ports = FxHashSet::default();
        if route.is_afloat() {
            let served = units.iter().filter(|unit| route.serves[unit.kind]).map(|unit| unit.at);
            ports.extend(served.filter(|&cell| is_on_shore(land, cell)));
        }
        let mut tolls = None;
        let shunned = units.iter().filter_map(|unit| Some((unit.at, route.shun[unit.kind]?)));
        add_tolls(&mut tolls, map, shunned.collect(), SHUN_TOLL);
        if route.offshore > 0 {
            let shore = map.interior().filter(|&cell| is_on_shore(land, cell));
            add_tolls(&mut tolls, map, shore.map(|cell| (cell, route.offshore)).collect(), SHORE_TOLL);
        }
        let bridge_costs =
            std::array::from_fn(|bits| Direction::each(|side| (bits as u32 >> side as u32 & 1) * route.bridge_cost));
        Self { shared, ports, tolls, bridge_costs }
    }
}

fn is_on_shore(land: Land<'_>, cell: Cell) -> bool {
    !land.is_liquid(cell)
        && land.map.around(cell).iter().any(|&next| land.map.is_interior(next) && land.is_liquid(next))
}

/// Charges `toll` on the outermost ring round each source, twice that on the next, and so on inward.
/// Each source comes with its radius. It is one breadth-first search from all of them.
fn add_tolls(tolls: &mut Option<Grid<u8>>, map: Map, sources: Vec<(Cell, u8)>, toll: u8) {
    let Some(widest) = sources.iter().map(|&(_, radius)| radius).max() else { return };
    let tolls = tolls.get_or_insert_with(|| Grid::filled(map, 0));
    let mut is_charged = Grid::filled(map, false);
    let mut ring = Vec::new();
    for rings_left in (0..=widest).rev() {
        ring.extend(sources.iter().filter(|&&(_, radius)| radius == rings_left).map(|&(cell, _)| cell));
        for cell in std::mem::take(&mut ring) {
            if map.is_interior(cell) && !is_charged[cell] {
                is_charged[cell] = true;
                tolls[cell] = tolls[cell].saturating_add(toll * (rings_left + 1));
                ring.extend(map.around(cell));
            }
        }
    }
}
