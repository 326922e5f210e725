//! Places one side's starting units, and the independents near its start.

use super::reshape::Ground;
use crate::hex::Cell;
use crate::preset::rules::{PerTerrain, Rules};
use crate::preset::{TerrainId, UnitType, UnitTypeId};
use crate::random::Dice;
use crate::stages::occupancy::Occupancy;
use crate::world::{Origin, SideId, Unit, World};
use crate::{Error, Result};

pub(super) fn settle<'r>(
    world: &mut World,
    rules: &'r Rules,
    side: SideId,
    ground: &mut Ground<'r>,
    occupancy: &mut Occupancy<'r>,
    dice: Dice,
) -> Result<()> {
    let class = ground.countries.sides[side.index()].class;
    let mut orders = Vec::new();
    for (kind, unit_type) in rules.unit_types.iter() {
        orders.push(Order { kind, count: unit_type.start_count(class), owner: Some(side) });
        orders.push(Order { kind, count: unit_type.independent_near_start, owner: None });
    }
    orders.retain(|order| order.count > 0);
    let (mut standing, carried): (Vec<_>, Vec<_>) =
        orders.into_iter().partition(|order| rules.unit_types[order.kind].hosts.is_none());

    let plots = Plots::of(world, side, ground.countries.radius);
    // Types with the least choice go first, so that the others do not take their only cells.
    standing.sort_by_cached_key(|order| {
        let terrains = || rules.unit_types[order.kind].favored_terrains();
        (terrains().map(|terrain| plots.count(terrain)).sum::<usize>(), terrains().count())
    });
    let first_unit = world.units.len();
    let mut settlers = Settlers { world, rules, side, ground, occupancy, dice, plots, first_unit };
    standing.into_iter().try_for_each(|order| settlers.place(order))?;
    carried.into_iter().for_each(|order| settlers.embark(order));
    Ok(())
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

/// The cells of a disc by terrain: first those in the side's own country, then those in a neighbour's.
struct Plots([PerTerrain<Vec<Cell>>; 2]);

impl Plots {
    fn of(world: &World, side: SideId, radius: u32) -> Self {
        let mut plots = [(); 2].map(|()| world.rules().terrains.map(|_| Vec::new()));
        for cell in world.map().disc(world.sides[side.index()].center, radius) {
            plots[usize::from(world.country[cell] != Some(side))][world.terrain[cell]].push(cell);
        }
        Self(plots)
    }

    fn count(&self, terrain: TerrainId) -> usize {
        self.0.iter().map(|plots| plots[terrain].len()).sum()
    }

    fn favored_by(&self, kind: &UnitType) -> Lottery {
        let tickets = |plots: &PerTerrain<Vec<Cell>>| {
            kind.favored_terrains()
                .map(|terrain| (u64::from(kind.favored[terrain].parts()), plots[terrain].clone()))
                .collect()
        };
        Lottery(self.0.each_ref().map(tickets))
    }
}

/// Cells that a type may get, grouped by their weight, in the two ranks of [`Plots`].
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

struct Settlers<'a, 'r> {
    world: &'a mut World,
    rules: &'r Rules,
    side: SideId,
    ground: &'a mut Ground<'r>,
    occupancy: &'a mut Occupancy<'r>,
    dice: Dice,
    plots: Plots,
    /// Where this side's units start in the world's list.
    first_unit: usize,
}

impl Settlers<'_, '_> {
    /// Uses free cells, then cells that other units can give up, and only then alters the land.
    fn place(&mut self, order: Order) -> Result<()> {
        let unit_type = &self.rules.unit_types[order.kind];
        let mut lottery = self.plots.favored_by(unit_type);
        let mut neighbors = self.first_unit..self.world.units.len();
        let mut changes = None;
        let mut last = None;
        for _ in 0..order.count {
            let cell = self
                .draw(&mut lottery, order.kind, None)
                .or_else(|| last.filter(|&cell| self.suits(order.kind, cell)))
                .or_else(|| neighbors.find_map(|neighbor| self.move_aside(neighbor, order.kind)))
                .or_else(|| self.make_ground(order.kind, &mut changes))
                .ok_or_else(|| self.no_room(unit_type))?;
            self.occupancy.place(self.world, order.kind, cell, order.owner, order.origin())?;
            last = Some(cell);
        }
        if changes.is_some() {
            self.plots = Plots::of(self.world, self.side, self.ground.countries.radius);
        }
        Ok(())
    }

    fn suits(&self, kind: UnitTypeId, cell: Cell) -> bool {
        self.occupancy.suits(self.world, kind, cell)
    }

    fn draw(&mut self, lottery: &mut Lottery, kind: UnitTypeId, except: Option<Cell>) -> Option<Cell> {
        lottery.draw(&mut self.dice, |cell| Some(cell) != except && self.occupancy.suits(self.world, kind, cell))
    }

    /// Moves unit number `neighbor` elsewhere, if that frees its cell for one of type `newcomer`.
    fn move_aside(&mut self, neighbor: usize, newcomer: UnitTypeId) -> Option<Cell> {
        let Unit { kind, at, .. } = self.world.units[neighbor];
        self.occupancy.remove(kind, at);
        let mut new_home = None;
        if self.suits(newcomer, at) {
            self.occupancy.add(newcomer, at);
            new_home = self.draw(&mut self.plots.favored_by(&self.rules.unit_types[kind]), kind, Some(at));
            self.occupancy.remove(newcomer, at);
        }
        self.world.units[neighbor].at = new_home.unwrap_or(at);
        self.occupancy.add(kind, new_home.unwrap_or(at));
        new_home.map(|_| at)
    }

    /// Alters the next of `changes` that can be made, listing them first if need be.
    fn make_ground(
        &mut self,
        kind: UnitTypeId,
        changes: &mut Option<std::vec::IntoIter<(Cell, TerrainId)>>,
    ) -> Option<Cell> {
        let unit_type = &self.rules.unit_types[kind];
        let changes = changes.get_or_insert_with(|| {
            let targets: Vec<_> = unit_type.favored_terrains().collect();
            self.ground.easiest_changes(self.world, self.side.index(), &targets).into_iter()
        });
        let why = || format!("a starting {} needs it", unit_type.name);
        let mut free =
            changes.filter(|&(cell, _)| self.occupancy.is_vacant(cell) && self.occupancy.is_far_enough(kind, cell));
        free.find(|&(cell, terrain)| self.ground.try_alter(self.world, cell, terrain, why)).map(|(cell, _)| cell)
    }

    fn no_room(&self, unit_type: &UnitType) -> Error {
        Error::Impossible(format!(
            "a country of radius {} on a {} has no room for all its starting units: a `{}` is left over; \
             raise `countries.radius` or the `capacity` of its terrain, or lower `start_with` or `separation`",
            self.ground.countries.radius, self.rules.map, unit_type.name
        ))
    }

    /// Spreads units that favor no terrain over those that can carry them.
    fn embark(&mut self, order: Order) {
        let units = &mut self.world.units;
        let may_carry =
            |host: &Unit| self.rules.unit_types[order.kind].hosts.as_ref().is_some_and(|hosts| hosts[host.kind]);
        let is_host = |&index: &usize| {
            units[index].inside.is_none() && units[index].side == order.owner && may_carry(&units[index])
        };
        let mut hosts: Vec<usize> = (self.first_unit..units.len()).filter(is_host).collect();
        self.dice.shuffle(&mut hosts);
        for host in hosts.into_iter().cycle().take(order.count as usize) {
            units.push(Unit { kind: order.kind, inside: Some(host), ..units[host].clone() });
        }
    }
}
