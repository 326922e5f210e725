//! The nearest unit of a type, which rumors and treasure maps point to.

use std::collections::VecDeque;

use crate::formula::Value;
use crate::hex::{Cell, Grid};
use crate::preset::UnitTypeId;
use crate::preset::rules::stock::Sighting;
use crate::{Unit, World};

/// For each cell, the position of the nearest unit of one type in the world's list.
pub(super) struct Nearest(Grid<u32>);

const NONE: u32 = u32::MAX;

impl Nearest {
    pub fn find(world: &World, kind: UnitTypeId) -> Self {
        let map = world.map();
        let mut nearest = Grid::filled(map, NONE);
        let units = world.units.iter().zip(0..).filter(|(unit, _)| unit.kind == kind);
        let mut front: VecDeque<Cell> =
            units.inspect(|&(unit, position)| nearest[unit.at] = position).map(|(unit, _)| unit.at).collect();
        while let Some(cell) = front.pop_front() {
            for next in map.around(cell) {
                if map.contains(next) && nearest[next] == NONE {
                    nearest[next] = nearest[cell];
                    front.push_back(next);
                }
            }
        }
        Self(nearest)
    }

    /// If the world has no such unit, text is empty and the distance is 0.
    pub fn tell(&self, world: &World, from: Cell, what: Sighting) -> Value {
        let Some(unit @ &Unit { at, .. }) = world.units.get(self.0[from] as usize) else {
            return if what == Sighting::Distance { 0.0.into() } else { "".into() };
        };
        match what {
            Sighting::Name => world.title_of(unit).into(),
            Sighting::Hex => at.label().as_str().into(),
            Sighting::Distance => f64::from(world.map().distance(from, at)).into(),
            Sighting::Direction => bearing(world, from, at).into(),
        }
    }
}

/// One of the eight points of the compass.
fn bearing(world: &World, from: Cell, to: Cell) -> &'static str {
    let (east, round) = (to.half_cols() - from.half_cols(), 2 * world.map().width());
    let east = if world.map().wraps() { (east + round / 2).rem_euclid(round) - round / 2 } else { east };
    // In hundredths of a cell. An axis counts if it is over two fifths of the other, which is near 22.5 degrees.
    let (east, south) = (50 * east, 87 * (to.row - from.row));
    let sign =
        |along: i32, across: i32| (1 + if 5 * along.abs() > 2 * across.abs() { along.signum() } else { 0 }) as usize;
    [["north-west", "north", "north-east"], ["west", "here", "east"], ["south-west", "south", "south-east"]]
        [sign(south, east)][sign(east, south)]
}
