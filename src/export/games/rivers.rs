//! Rivers as chains of cells, for the games in which a river fills a cell.

use crate::hex::{Cell, Grid, Spot, with_image};
use crate::{Mouth, River, World};

/// The land that rivers flow over. One that runs between cells moves onto a bank, and keeps off the cells that
/// have a higher `cost` than those across the water.
///
/// Any choice of banks gives an unbroken chain, since the three cells at a corner all touch one another.
pub(super) fn river_cells(world: &World, cost: impl Fn(Cell) -> u32) -> Grid<bool> {
    let mut is_river = Grid::filled(world.map(), false);
    let symmetry = world.rules().symmetry;
    for river in world.rivers.iter() {
        // The images make up for any tie between two banks that was broken unevenly.
        for cell in chain(world, river, &cost).into_iter().flat_map(|cell| with_image(symmetry, cell)) {
            is_river[cell] = !world.terrain_at(cell).liquid;
        }
    }
    is_river
}

fn chain(world: &World, river: &River, cost: impl Fn(Cell) -> u32) -> Vec<Cell> {
    if river.path[0].spot == Spot::Center {
        return river.path.iter().map(|point| point.cell).collect();
    }
    let map = world.map();
    // The cells on the two banks of each step.
    let mut steps: Vec<[Cell; 2]> = Vec::new();
    for pair in river.path.windows(2) {
        let far = pair[1].cells(map);
        let mut shared = pair[0].cells(map).into_iter().filter(|cell| far.contains(cell));
        let Some((first, second)) = shared.next().zip(shared.next()) else { continue };
        // Two steps in a row share one cell, which stays on its bank.
        let is_crossed = steps.last().is_some_and(|&[left, right]| left == second || right == first);
        steps.push(if is_crossed { [second, first] } else { [first, second] });
    }
    // Of two banks that cost the same, the lower is taken.
    let cost_of_bank = |bank: usize| {
        let total: u32 = steps.iter().map(|step| cost(step[bank])).sum();
        let height: u64 = steps.iter().map(|step| u64::from(world.altitude[step[bank]])).sum();
        (total, height)
    };
    let bank = if cost_of_bank(0) <= cost_of_bank(1) { 0 } else { 1 };
    let other = 1 - bank;
    let choose = |step: &[Cell; 2]| if cost(step[other]) < cost(step[bank]) { step[other] } else { step[bank] };
    let mut cells: Vec<Cell> = steps.iter().map(choose).collect();
    // It runs on to the edge of the map, unless that is a frame.
    if river.mouth == Mouth::Rim && world.rules().edge.is_none() {
        let last = river.path[river.path.len() - 1].cells(map).into_iter();
        cells.extend(last.filter(|&cell| !map.is_interior(cell)).min_by_key(|&cell| world.altitude[cell]));
    }
    cells
}
