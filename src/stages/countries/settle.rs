//! Places one side's starting units, and the independents near its start.

use std::collections::BTreeMap;

use super::Owners;
use super::bodies::Bodies;
use super::reshape::Homelands;
use crate::hex::Cell;
use crate::preset::rules::{Party, PerTerrain, Rules, board};
use crate::preset::{TerrainId, UnitType, UnitTypeId};
use crate::random::Dice;
use crate::sorting::Sorting;
use crate::stages::occupancy::Occupancy;
use crate::world::{Land, Origin, SideId, Unit};
use crate::{Error, Result};

pub(super) fn settle<'w>(
    side: SideId,
    owners: &Owners,
    bodies: &Bodies,
    homelands: &mut Homelands<'w>,
    occupancy: &mut Occupancy<'w>,
    dice: Dice,
) -> Result<()> {
    let rules = occupancy.rules;
    let class = homelands.rules.sides[side.index()].class;
    let mut orders = Vec::new();
    for (kind, unit_type) in rules.unit_types.iter() {
        orders.push(Order { kind, count: unit_type.start_count(class), owner: Some(side) });
        orders.push(Order { kind, count: unit_type.independent_near_start, owner: None });
    }
    orders.retain(|order| order.count > 0);
    let (mut standing, carried): (Vec<_>, Vec<_>) =
        orders.into_iter().partition(|order| rules.unit_types[order.kind].hosts.is_none());

    let cells = DiscCells::of(side, owners, bodies, homelands);
    // Types with the least choice go first, so that the others do not take their only cells.
    standing.order_by_key(|order| {
        let terrains = || rules.unit_types[order.kind].favored_terrains();
        (terrains().map(|terrain| cells.count(terrain)).sum::<usize>(), terrains().count())
    });
    let first_unit = occupancy.units.len();
    let mut settlers = Settlers { rules, side, owners, bodies, homelands, occupancy, dice, cells, first_unit };
    let is_capital = |order: &&mut Order| order.owner.is_some() && rules.unit_types[order.kind].is_capital;
    if let Some(order) = standing.iter_mut().find(is_capital) {
        settlers.place_capital(order.kind)?;
        order.count -= 1;
    }
    for order in standing {
        settlers.place(order)?;
    }
    settlers.embark(&carried)
}

/// Some units of one type that have to be placed.
#[derive(Clone, Copy)]
struct Order {
    kind: UnitTypeId,
    count: u32,
    owner: Option<SideId>,
}

impl Order {
    fn origin(self) -> Origin {
        if self.owner.is_some() { Origin::Start } else { Origin::NearStart }
    }
}

/// The cells of a side's disc, by terrain.
struct DiscCells {
    own: PerTerrain<Vec<Cell>>,
    /// Those that are nearer to a neighbour's centre. They are used last.
    foreign: PerTerrain<Vec<Cell>>,
}

impl DiscCells {
    fn of(side: SideId, owners: &Owners, bodies: &Bodies, homelands: &Homelands<'_>) -> Self {
        let land = homelands.land();
        let mut own = land.rules.terrains.map(|_| Vec::new());
        let mut foreign = own.clone();
        let center = homelands.center(side.index());
        let disc = land.map.interior_disc(center, homelands.rules.radius);
        for cell in disc.filter(|&cell| bodies.allow(land, center, cell)) {
            let cells = if owners[cell] == Some(side) { &mut own } else { &mut foreign };
            cells[land.terrain[cell]].push(cell);
        }
        Self { own, foreign }
    }

    fn count(&self, terrain: TerrainId) -> usize {
        self.own[terrain].len() + self.foreign[terrain].len()
    }

    fn favored_by(&self, kind: &UnitType, land: Land<'_>) -> Lottery {
        Lottery([&self.own, &self.foreign].map(|cells| {
            if !kind.favored_overlays.is_empty() {
                return grouped_by_favor(cells, kind, land);
            }
            let group = |terrain| (u64::from(kind.favored[terrain].parts()), cells[terrain].clone());
            kind.favored_terrains().map(group).collect()
        }))
    }
}

/// Where overlays count, the cells of one terrain differ in weight.
fn grouped_by_favor(cells: &PerTerrain<Vec<Cell>>, kind: &UnitType, land: Land<'_>) -> Vec<(u64, Vec<Cell>)> {
    let mut groups: BTreeMap<u64, Vec<Cell>> = BTreeMap::new();
    for &cell in cells.values().flatten() {
        groups.entry(land.favor(kind, cell).parts().into()).or_default().push(cell);
    }
    groups.into_iter().collect()
}

/// The cells that a type may get, in groups of one weight: first the side's own, then the foreign ones.
struct Lottery([Vec<(u64, Vec<Cell>)>; 2]);

impl Lottery {
    /// A random cell that is `suitable`. Those that turn out not to be are dropped for good.
    fn draw(&mut self, dice: &mut Dice, suitable: impl Fn(Cell) -> bool) -> Option<Cell> {
        for groups in &mut self.0 {
            while let Some(group) = dice.weighted(groups.iter().map(|(weight, cells)| weight * cells.len() as u64)) {
                let cells = &mut groups[group].1;
                let position = dice.index(cells.len());
                if suitable(cells[position]) {
                    return Some(cells[position]);
                }
                cells.swap_remove(position);
            }
        }
        None
    }
}

/// The changes of terrain that are left to try for one order, easiest first.
type Changes = std::vec::IntoIter<(Cell, TerrainId)>;

struct Settlers<'a, 'w> {
    rules: &'w Rules,
    side: SideId,
    owners: &'a Owners,
    bodies: &'a Bodies,
    homelands: &'a mut Homelands<'w>,
    occupancy: &'a mut Occupancy<'w>,
    dice: Dice,
    cells: DiscCells,
    /// Where this side's units start in the list.
    first_unit: usize,
}

impl Settlers<'_, '_> {
    fn center(&self) -> Cell {
        self.homelands.center(self.side.index())
    }

    /// Puts it at the centre, whose terrain gives way if it must.
    fn place_capital(&mut self, kind: UnitTypeId) -> Result<()> {
        let unit_type = &self.rules.unit_types[kind];
        let center = self.center();
        // An overlay that is in its way is cleared when the stage ends.
        let land = self.homelands.land();
        if !unit_type.favored[land.terrain[center]].is_some() || !self.occupancy.has_room(land, kind, center) {
            let mut changes = self.changes_for(kind);
            changes.retain(|&(cell, _)| cell == center);
            if self.make_ground(kind, &mut changes.into_iter()).is_none() {
                return Err(self.no_room(unit_type));
            }
            self.cells = DiscCells::of(self.side, self.owners, self.bodies, self.homelands);
        }
        self.occupancy.place(kind, center, Some(self.side), Origin::Start)
    }

    /// Uses free cells, then cells that other units can give up, and only then alters the land.
    fn place(&mut self, order: Order) -> Result<()> {
        let unit_type = &self.rules.unit_types[order.kind];
        let mut lottery = self.cells.favored_by(unit_type, self.homelands.land());
        let mut neighbors = self.first_unit..self.occupancy.units.len();
        let mut changes = None;
        let mut last = None;
        for _ in 0..order.count {
            let cell = self
                .draw(&mut lottery, order.kind, None)
                .or_else(|| last.filter(|&cell| self.suits(order.kind, cell)))
                .or_else(|| neighbors.find_map(|neighbor| self.move_aside(neighbor, order.kind)))
                .or_else(|| self.find_clearing(order.kind))
                .or_else(|| {
                    let changes = changes.get_or_insert_with(|| self.changes_for(order.kind).into_iter());
                    self.make_ground(order.kind, changes)
                })
                .ok_or_else(|| self.no_room(unit_type))?;
            self.occupancy.place(order.kind, cell, order.owner, order.origin())?;
            last = Some(cell);
        }
        if changes.is_some() {
            self.cells = DiscCells::of(self.side, self.owners, self.bodies, self.homelands);
        }
        Ok(())
    }

    fn suits(&self, kind: UnitTypeId, cell: Cell) -> bool {
        self.occupancy.suits(self.homelands.land(), kind, cell)
    }

    fn draw(&mut self, lottery: &mut Lottery, kind: UnitTypeId, except: Option<Cell>) -> Option<Cell> {
        let land = self.homelands.land();
        lottery.draw(&mut self.dice, |cell| Some(cell) != except && self.occupancy.suits(land, kind, cell))
    }

    /// Moves unit number `neighbor` elsewhere, if that frees its cell for one of type `newcomer`.
    fn move_aside(&mut self, neighbor: usize, newcomer: UnitTypeId) -> Option<Cell> {
        let Unit { kind, at, .. } = self.occupancy.units[neighbor];
        if self.rules.unit_types[kind].is_capital {
            return None;
        }
        self.occupancy.free_room(kind, at);
        let mut new_home = None;
        if self.suits(newcomer, at) {
            self.occupancy.take_room(newcomer, at);
            let mut lottery = self.cells.favored_by(&self.rules.unit_types[kind], self.homelands.land());
            new_home = self.draw(&mut lottery, kind, Some(at));
            self.occupancy.free_room(newcomer, at);
        }
        let home = new_home.unwrap_or(at);
        self.occupancy.units[neighbor].at = home;
        self.occupancy.take_room(kind, home);
        if new_home.is_some() { Some(at) } else { None }
    }

    /// A vacant cell from which only an overlay keeps this type. The overlay is cleared when the stage ends.
    fn find_clearing(&self, kind: UnitTypeId) -> Option<Cell> {
        let unit_type = &self.rules.unit_types[kind];
        if unit_type.favored_overlays.is_empty() {
            return None;
        }
        let land = self.homelands.land();
        let center = self.center();
        let cells = land.map.interior_disc(center, self.homelands.rules.radius).filter(|&cell| {
            let is_free = self.occupancy.is_vacant(cell) && self.occupancy.has_room(land, kind, cell);
            is_free && unit_type.favored[land.terrain[cell]].is_some() && self.bodies.allow(land, center, cell)
        });
        cells.min_by_key(|&cell| (self.owners[cell] != Some(self.side), land.map.distance(cell, center)))
    }

    /// Each way to give a cell of the disc a terrain that this type favors, easiest first.
    fn changes_for(&self, kind: UnitTypeId) -> Vec<(Cell, TerrainId)> {
        let targets: Vec<_> = self.rules.unit_types[kind].favored_terrains().collect();
        self.homelands.easiest_changes(self.side.index(), &targets)
    }

    /// Makes the next of `changes` that can be made.
    fn make_ground(&mut self, kind: UnitTypeId, changes: &mut Changes) -> Option<Cell> {
        let unit_type = &self.rules.unit_types[kind];
        let why = format!("a starting {} needs it", unit_type.name);
        for (cell, terrain) in changes {
            let is_free = self.occupancy.is_vacant(cell) && self.occupancy.is_far_enough(kind, cell);
            let is_liquid = self.rules.terrains[terrain].liquid;
            let is_allowed = self.bodies.allow_altered(self.homelands.land(), self.center(), cell, is_liquid);
            if is_free && is_allowed && self.homelands.try_alter(cell, terrain, &why) {
                return Some(cell);
            }
        }
        None
    }

    fn no_room(&self, unit_type: &UnitType) -> Error {
        let more = if self.bodies.allow_all() { "" } else { ", or loosen `countries.open_water` or `capital`" };
        Error::Impossible(format!(
            "a country of radius {} on a {} has no room for all its starting units: a `{}` is left over; \
             raise `countries.radius` or the `capacity` of its terrain, or lower `start_with` or `separation`{more}",
            self.homelands.rules.radius, self.rules.map, unit_type.name
        ))
    }

    /// Spreads units that favor no terrain over those that can carry them.
    fn embark(&mut self, orders: &[Order]) -> Result<()> {
        let types = &self.rules.unit_types;
        let units = &mut self.occupancy.units;
        let carriers: Vec<_> = units[self.first_unit..].iter().map(|unit| (unit.kind, unit.side.is_some())).collect();
        let passengers =
            orders.iter().map(|order| Party { kind: order.kind, is_owned: order.owner.is_some(), count: order.count });
        for boarding in board(types, &carriers, passengers.collect(), |choice| self.dice.shuffle(choice)) {
            let Party { kind, count, .. } = boarding.party;
            if boarding.carriers.len() < count as usize {
                return Err(Error::Impossible(format!(
                    "a country's carriers have room for only {} of the {count} `{}` that it starts with; \
                     enlarge their `hold`, start with fewer, or give that type `favored` terrain",
                    boarding.carriers.len(),
                    types[kind].name
                )));
            }
            for carrier in boarding.carriers {
                let host = self.first_unit + carrier;
                units.push(Unit { kind, inside: Some(host), ..units[host].clone() });
            }
        }
        Ok(())
    }
}
