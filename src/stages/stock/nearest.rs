//! The nearest unit of a type, which rumors and treasure maps point to.

use std::collections::VecDeque;

use crate::World;
use crate::formula::Value;
use crate::hex::{Cell, Grid};
use crate::preset::UnitTypeId;
use crate::preset::rules::stock::Sighting;

/// For each cell, the position of the nearest unit of one type in the world's list.
pub(super) struct Nearest(Grid<u32>);

const NONE: u32 = u32::MAX;

impl Nearest {
    pub fn find(world: &World, kind: UnitTypeId) -> Self {
        let map = world.map();
        let mut nearest = Grid::filled(map, NONE);
        // A breadth-first search from all of them at once.
        let mut front = VecDeque::new();
        for (unit, position) in world.units.iter().zip(0..).filter(|(unit, _)| unit.kind == kind) {
            nearest[unit.at] = position;
            front.push_back(unit.at);
        }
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
        let Some(unit) = world.units.get(self.0[from] as usize) else {
            return if what == Sighting::Distance { 0.0.into() } else { "".into() };
        };
        sighting(world, from, unit.at, world.title_of(unit), what)
    }
}

/// What can be told at `from` of the place with this `name`.
pub(super) fn sighting(world: &World, from: Cell, at: Cell, name: &str, what: Sighting) -> Value {
    match what {
        Sighting::Name => name.into(),
        Sighting::Hex => world.map().label(at).as_str().into(),
        Sighting::Distance => f64::from(world.map().distance(from, at)).into(),
        Sighting::Direction => bearing(world, from, at).into(),
    }
}

/// One of the eight points of the compass.
fn bearing(world: &World, from: Cell, to: Cell) -> &'static str {
    let (half_cols, rows) = world.map().offset(from, to);
    // In hundredths of a cell's width, of which a half column has 50 and a row about 87.
    let (east, south) = world.map().orientation().turn((50 * half_cols, 87 * rows));
    // An axis counts if it is over two fifths of the other, which is near 22.5 degrees.
    let sign = |along: i32, across: i32| if 5 * along.abs() > 2 * across.abs() { along.signum() } else { 0 };
    match (sign(south, east), sign(east, south)) {
        (-1, -1) => "north-west",
        (-1, 0) => "north",
        (-1, 1) => "north-east",
        (0, -1) => "west",
        (0, 1) => "east",
        (1, -1) => "south-west",
        (1, 0) => "south",
        (1, 1) => "south-east",
        _ => "here",
    }
}
