//! Turns the names in a preset into indices.

use std::marker::PhantomData;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ids::{Id, Per};
use super::place::Place;
use crate::preset::schema::{ByName, Line, Named};
use crate::spelling::{fold, suggest};

/// The name that stands for all those not listed.
const OTHERS: &str = "*";

/// The items of one of a preset's lists, such as `[[terrain]]`.
pub(super) struct Catalog<'a, I, T> {
    kind: &'static str,
    list: Place<'a>,
    items: Vec<&'a T>,
    positions: FxHashMap<String, usize>,
    /// Inherited tables may still mention these. They are passed over.
    removed: FxHashSet<String>,
    ids: PhantomData<I>,
}

impl<'a, I: Id, T: Named> Catalog<'a, I, T> {
    /// Lists the `[[kind]]` items, of which there may be `limit`.
    pub fn new(root: &Place<'a>, kind: &'static str, all: &'a [T], limit: usize) -> Self {
        let list = root.at(kind);
        let (mut items, mut positions, mut removed) = (Vec::new(), FxHashMap::default(), FxHashSet::default());
        for (position, item) in all.iter().enumerate() {
            let name = fold(item.name());
            let here = || list.at(position + 1);
            if name.is_empty() || name == OTHERS {
                here().report(format!("this [[{kind}]] needs a `name`"), "add a line such as: name = \"example\"");
            } else if item.is_removed() {
                removed.insert(name);
            } else if items.len() == limit {
                here().report(format!("a preset can have at most {limit} [[{kind}]]"), "delete or merge some");
                break;
            } else if *positions.entry(name).or_insert(items.len()) < items.len() {
                let help = "rename or delete one of them; case, spaces, `-` and `_` do not tell names apart";
                here().at("name").report(format!("there are two [[{kind}]] named `{}`", item.name()), help);
            } else {
                items.push(item);
            }
        }
        Self { kind, list, items, positions, removed, ids: PhantomData }
    }

    /// Moves each item ahead of the one that `before` names for it.
    pub fn reorder(&mut self, before: impl Fn(&T) -> &str) {
        for item in self.items.clone().into_iter().filter(|item| !before(item).is_empty()) {
            let Some(target) = self.find(before(item), &self.list.at(item.name()).at("before")) else { continue };
            let (from, to) = (self.positions[&fold(item.name())], target.to_index());
            self.items.remove(from);
            self.items.insert(if from < to { to - 1 } else { to }, item);
            self.positions =
                self.items.iter().enumerate().map(|(position, item)| (fold(item.name()), position)).collect();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Each item, with the place where it is written.
    pub fn items(&self) -> impl Iterator<Item = (&'a T, Place<'a>)> + '_ {
        self.items.iter().map(|&item| (item, self.list.at(item.name())))
    }

    pub fn item(&self, id: I) -> &'a T {
        self.items[id.to_index()]
    }

    /// The item that `name`, written at `place`, means. Empty text means none.
    pub fn find(&self, name: &str, place: &Place<'_>) -> Option<I> {
        let found = self.positions.get(&fold(name)).copied().map(I::from_index);
        if found.is_none() && !name.is_empty() {
            place.report(self.unknown(name, place), self.hint(name));
        }
        found
    }

    /// Whether each item is among `names`.
    pub fn set(&self, names: &[Line], place: &Place<'_>) -> Per<I, bool> {
        let mut set: Per<I, bool> = self.items.iter().map(|_| names.iter().any(|name| name.0 == OTHERS)).collect();
        for (position, name) in names.iter().enumerate() {
            match self.positions.get(&fold(name)) {
                Some(&found) => set[I::from_index(found)] = true,
                None if self.is_passed_over(name) => {}
                None => place.at(position + 1).report(self.unknown(name, place), self.hint(name)),
            }
        }
        set
    }

    /// The value that `table` gives each item, if it gives one.
    pub fn lookup<'t, V>(&self, table: &'t ByName<V>, place: &Place<'_>) -> Per<I, Option<&'t V>> {
        let mut values: Per<I, Option<&V>> = self.items.iter().map(|_| table.get(OTHERS)).collect();
        for (name, value) in table {
            match self.positions.get(&fold(name)) {
                Some(&found) => values[I::from_index(found)] = Some(value),
                None if self.is_passed_over(name) => {}
                None => place.at(name).report_key(self.unknown(name, place), self.hint(name)),
            }
        }
        values
    }

    /// The value that `table` gives each item, or zero.
    pub fn table<V: Copy + Default>(&self, table: &ByName<V>, place: &Place<'_>) -> Per<I, V> {
        self.lookup(table, place).map(|value| value.copied().unwrap_or_default())
    }

    /// Only the items to which `table` gives something other than zero.
    pub fn pairs<V: Copy + Default + PartialEq>(&self, table: &ByName<V>, place: &Place<'_>) -> Vec<(I, V)> {
        let values = self.table(table, place);
        values.iter().filter(|(_, value)| **value != V::default()).map(|(id, value)| (id, *value)).collect()
    }

    fn is_passed_over(&self, name: &str) -> bool {
        name == OTHERS || self.removed.contains(&fold(name)) || self.list.has_heard_enough()
    }

    fn unknown(&self, name: &str, place: &Place<'_>) -> String {
        let state = if self.removed.contains(&fold(name)) { "removed" } else { "unknown" };
        format!("{state} {} `{name}` in `{}`", self.kind, place.path())
    }

    fn hint(&self, name: &str) -> String {
        suggest(name, self.items.iter().map(|item| item.name()))
    }
}
