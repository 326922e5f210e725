//! The units of a world while it is edited. It finds them by cell, and remembers where those that it moves once stood.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::hex::{Cell, images, with_image};
use crate::preset::rules::Rules;
use crate::sorting::Sorting;
use crate::world::{Displaced, Unit, World};

/// A unit's number is its position in the list, which stays the same until the end.
pub(super) struct Roster<'r> {
    rules: &'r Rules,
    entries: Vec<Entry>,
    on_cell: FxHashMap<Cell, Vec<usize>>,
    displaced: Vec<Displaced>,
}

struct Entry {
    unit: Unit,
    /// Its position in the list as it was before any edit. `None` once an edit has put it somewhere.
    first_position: Option<usize>,
    is_on_the_map: bool,
}

/// Units that have been lifted off the map together. They are erased unless they are set down again.
pub(super) struct Lifted {
    /// One unit, and then those that it carries.
    members: Vec<usize>,
    /// The same for each of its twins in a symmetric world.
    twins: Vec<Vec<usize>>,
}

impl Lifted {
    pub fn leader(&self) -> usize {
        self.members[0]
    }

    pub fn everyone(&self) -> impl Iterator<Item = usize> {
        self.members.iter().chain(self.twins.iter().flatten()).copied()
    }

    pub fn twin_count(&self) -> usize {
        self.twins.len()
    }
}

impl<'r> Roster<'r> {
    pub fn of(world: &'r World) -> Self {
        let displaced = world.displaced.to_vec();
        let vacated: FxHashSet<usize> = displaced.iter().map(|displaced| displaced.position).collect();
        let mut first_positions = (0..).filter(|position| !vacated.contains(position));
        let mut roster = Self { rules: world.rules(), entries: Vec::new(), on_cell: FxHashMap::default(), displaced };
        for unit in &world.units {
            let number = roster.add(unit.clone());
            if !unit.is_edited {
                roster.entries[number].first_position = first_positions.next();
            }
        }
        roster
    }

    pub fn add(&mut self, unit: Unit) -> usize {
        let number = self.entries.len();
        self.on_cell.entry(unit.at).or_default().push(number);
        self.entries.push(Entry { unit, first_position: None, is_on_the_map: true });
        number
    }

    pub fn unit(&self, number: usize) -> &Unit {
        &self.entries[number].unit
    }

    /// The record of where it first stood gets the name too, since that is how the two are known to be one.
    pub fn rename(&mut self, number: usize, name: &str) {
        let unit = &mut self.entries[number].unit;
        for Displaced { unit: old, .. } in &mut self.displaced {
            if old.kind == unit.kind && old.name == unit.name {
                old.name = Some(name.to_owned());
            }
        }
        unit.name = Some(name.to_owned());
    }

    /// How many numbers have been given out.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// Every unit that is on the map, with its number.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Unit)> {
        let entries = self.entries.iter().enumerate();
        entries.filter(|(_, entry)| entry.is_on_the_map).map(|(number, entry)| (number, &entry.unit))
    }

    /// The units on `cell` that no other carries.
    pub fn standing_on(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.all_on(cell).iter().copied().filter(|&number| self.unit(number).inside.is_none())
    }

    pub fn cargo_of(&self, host: usize) -> impl Iterator<Item = usize> {
        self.all_on(self.unit(host).at).iter().copied().filter(move |&other| self.unit(other).inside == Some(host))
    }

    /// How much of the capacity of `cell` is taken.
    pub fn load(&self, cell: Cell) -> u32 {
        self.standing_on(cell).map(|number| self.size_of(number)).sum()
    }

    pub fn size_of(&self, number: usize) -> u32 {
        self.rules.unit_types[self.unit(number).kind].size
    }

    /// A unit's twin on `image`. In a symmetric world, a cell and its images list their units in the same order.
    pub fn twin_on(&self, number: usize, image: Cell) -> Option<usize> {
        let order = self.all_on(self.unit(number).at).iter().position(|&other| other == number)?;
        self.all_on(image).get(order).copied()
    }

    /// Takes a standing unit off the map, with its twins and all that they carry.
    pub fn lift(&mut self, number: usize) -> Lifted {
        let cells = images(self.rules.symmetry, self.unit(number).at);
        let twins: Vec<usize> = cells.filter_map(|(_, image)| self.twin_on(number, image)).collect();
        Lifted {
            members: self.lift_with_cargo(number),
            twins: twins.into_iter().map(|twin| self.lift_with_cargo(twin)).collect(),
        }
    }

    pub fn set_down(&mut self, group: &Lifted, at: Cell) {
        let lists = [&group.members].into_iter().chain(&group.twins);
        for (numbers, at) in lists.zip(with_image(self.rules.symmetry, at)) {
            for &number in numbers {
                let entry = &mut self.entries[number];
                entry.unit.at = at;
                entry.unit.is_edited = true;
                entry.is_on_the_map = true;
                self.on_cell.entry(at).or_default().push(number);
            }
        }
    }

    /// The units that are left, and the records of those that were moved or erased.
    pub fn into_lists(mut self) -> (Vec<Unit>, Vec<Displaced>) {
        let kept: Vec<usize> = self.iter().map(|(number, _)| number).collect();
        let mut units = Vec::new();
        for Entry { mut unit, .. } in self.entries.into_iter().filter(|entry| entry.is_on_the_map) {
            unit.inside = unit.inside.and_then(|host| kept.binary_search(&host).ok());
            units.push(unit);
        }
        self.displaced.order_by_key(|displaced| displaced.position);
        (units, self.displaced)
    }

    fn all_on(&self, cell: Cell) -> &[usize] {
        self.on_cell.get(&cell).map_or(&[], Vec::as_slice)
    }

    fn lift_with_cargo(&mut self, host: usize) -> Vec<usize> {
        let at = self.unit(host).at;
        let lifted: Vec<usize> = [host].into_iter().chain(self.cargo_of(host)).collect();
        self.on_cell.entry(at).or_default().retain(|number| !lifted.contains(number));
        for &number in &lifted {
            let entry = &mut self.entries[number];
            entry.is_on_the_map = false;
            if let Some(position) = entry.first_position.take() {
                self.displaced.push(Displaced { position, unit: entry.unit.clone() });
            }
        }
        lifted
    }
}
