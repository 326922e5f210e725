//! Turns the names in a preset into indices.

use std::collections::hash_map::Entry;
use std::marker::PhantomData;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ids::{Id, Per};
use super::place::Place;
use crate::limits;
use crate::preset::schema::{ByName, Line, Named};
use crate::sorting::Sorting;
use crate::spelling::{fold, nearest, suggest};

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
    groups: Vec<Group<'a>>,
    /// The names of the overlays, which people will write where only terrains count.
    pub overlay_names: Vec<&'a str>,
    ids: PhantomData<I>,
}

/// Whether the keys at two positions in a table have the same value.
type Agreement<'a> = &'a dyn Fn(usize, usize) -> bool;

/// A name that stands for several items.
struct Group<'a> {
    name: &'a str,
    /// Their positions, in order.
    members: Vec<usize>,
}

impl<'a, I: Id, T: Named> Catalog<'a, I, T> {
    /// Lists the `[[kind]]` items, of which there may be `limit`.
    pub fn new(root: &Place<'a>, kind: &'static str, all: &'a [T], limit: usize) -> Self {
        let list = root.at(kind);
        let mut items = Vec::new();
        let mut positions = FxHashMap::default();
        let mut removed = FxHashSet::default();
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
            } else if let Entry::Vacant(position) = positions.entry(name) {
                position.insert(items.len());
                items.push(item);
            } else {
                let help = "rename or delete one of them; case, spaces, `-` and `_` do not tell names apart";
                here().at("name").report(format!("there are two [[{kind}]] named `{}`", item.name()), help);
            }
        }
        Self { kind, list, items, positions, removed, groups: Vec::new(), overlay_names: Vec::new(), ids: PhantomData }
    }

    /// Moves each item ahead of the one that `before` names for it.
    pub fn reorder(&mut self, before: impl Fn(&T) -> &str) {
        for item in self.items.clone().into_iter().filter(|item| !before(item).is_empty()) {
            let Some(target) = self.find(before(item), &self.list.at(item.name()).at("before")) else { continue };
            let from = self.positions[&fold(item.name())];
            let to = target.to_index();
            self.items.remove(from);
            self.items.insert(if from < to { to - 1 } else { to }, item);
            self.positions =
                self.items.iter().enumerate().map(|(position, item)| (fold(item.name()), position)).collect();
        }
    }

    /// Lets the name of each of `groups` stand for its members. The items must be in their final order.
    pub fn add_groups(&mut self, groups: &'a ByName<Vec<Line>>, table: &Place<'_>) {
        if groups.len() > limits::RULES {
            return table.report_key(format!("a preset can have at most {} groups", limits::RULES), "delete some");
        }
        let mut resolved = Vec::new();
        for (name, listed) in groups {
            let place = table.at(name);
            if name.trim().is_empty() || name.trim() == OTHERS || self.has(name) {
                let help = format!("give it a name that no {} has", self.kind);
                place.report_key(format!("a group cannot be called `{name}`"), help);
                continue;
            }
            let is_group = |member: &&Line| !self.has(member) && groups.keys().any(|key| fold(key) == fold(member));
            if let Some(inner) = listed.iter().find(is_group) {
                let message = format!("the group `{name}` cannot hold the group `{}`", inner.0);
                place.report(message, "list its members instead");
                continue;
            }
            let is_member = self.set(listed, &place);
            let members = is_member.ids().filter(|&id| is_member[id]).map(Id::to_index).collect();
            resolved.push(Group { name, members });
        }
        self.groups = resolved;
    }

    /// Whether an item is called `name`.
    pub fn has(&self, name: &str) -> bool {
        self.positions.contains_key(&fold(name))
    }

    /// Whether an item or a group is called `name`.
    pub fn knows(&self, name: &str) -> bool {
        self.has(name) || self.group(name).is_some()
    }

    pub fn was_removed(&self, name: &str) -> bool {
        self.removed.contains(&fold(name))
    }

    fn group(&self, name: &str) -> Option<&Group<'a>> {
        let name = fold(name);
        self.groups.iter().find(|group| fold(group.name) == name)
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
        if let Some(group) = self.group(name) {
            let message = format!("`{name}` is a group, and `{}` takes one {}", place.path(), self.kind);
            place.report(message, suggest("", group.members.iter().map(|&member| self.items[member].name())));
        } else if found.is_none() && !name.is_empty() {
            place.report(self.unknown(name, place), self.hint(name));
        }
        found
    }

    /// Whether each item is among `names`.
    pub fn set(&self, names: &[Line], place: &Place<'_>) -> Per<I, bool> {
        let has_all = names.iter().any(|name| name.0 == OTHERS);
        let mut set: Per<I, bool> = self.items.iter().map(|_| has_all).collect();
        for (position, name) in names.iter().enumerate() {
            if let Some(group) = self.group(name) {
                for &member in &group.members {
                    set[I::from_index(member)] = true;
                }
                continue;
            }
            match self.positions.get(&fold(name)) {
                Some(&found) => set[I::from_index(found)] = true,
                None if self.is_passed_over(name) => {}
                None => place.at(position + 1).report(self.unknown(name, place), self.hint(name)),
            }
        }
        set
    }

    /// The value that `table` gives each item, if it gives one: by its own name, or else its group's, or else `*`.
    pub fn lookup<'t, V>(&self, table: &'t ByName<V>, place: &Place<'_>) -> Per<I, Option<&'t V>> {
        self.lookup_with(table, |_, _| false, place)
    }

    /// Two groups of one size may share an item if their values are known to `agree`.
    fn lookup_with<'t, V>(
        &self,
        table: &'t ByName<V>,
        agree: fn(&V, &V) -> bool,
        place: &Place<'_>,
    ) -> Per<I, Option<&'t V>> {
        let keys: Vec<&str> = table.keys().map(String::as_str).collect();
        let values: Vec<&V> = table.values().collect();
        let chosen = self.choose_keys(&keys, &|a, b| agree(values[a], values[b]), place);
        chosen.into_iter().map(|key| Some(values[key?])).collect()
    }

    /// For each item, the position of the one of `keys` that counts for it. It sees no values, so it is compiled once.
    #[inline(never)]
    fn choose_keys(&self, keys: &[&str], agree: Agreement<'_>, place: &Place<'_>) -> Vec<Option<usize>> {
        let mut chosen = vec![keys.iter().position(|&key| key == OTHERS); self.items.len()];
        self.choose_groups(keys, agree, &mut chosen, place);
        for (key, &name) in keys.iter().enumerate() {
            match self.positions.get(&fold(name)) {
                Some(&found) => chosen[found] = Some(key),
                None if self.group(name).is_some() || self.is_passed_over(name) => {}
                None => place.at(name).report_key(self.unknown(name, place), self.hint(name)),
            }
        }
        chosen
    }

    /// Gives each item the key of the smallest of its groups that is among `keys`.
    fn choose_groups(&self, keys: &[&str], agree: Agreement<'_>, chosen: &mut [Option<usize>], place: &Place<'_>) {
        let mut named: Vec<_> =
            keys.iter().enumerate().filter_map(|(key, name)| Some((self.group(name)?, key))).collect();
        named.order_by_key(|(group, _)| group.members.len());
        for (position, item) in self.items.iter().enumerate() {
            let mut holding = named.iter().filter(|(group, _)| group.members.contains(&position));
            let Some(&(smallest, key)) = holding.next() else { continue };
            chosen[position] = Some(key);
            let rival =
                holding.find(|(group, other)| group.members.len() == smallest.members.len() && !agree(*other, key));
            if let Some((rival, _)) = rival
                && keys.iter().all(|name| fold(name) != fold(item.name()))
            {
                let message = format!(
                    "the groups `{}` and `{}` both give `{}` a value in `{}`",
                    smallest.name,
                    rival.name,
                    item.name(),
                    place.path()
                );
                place.at(rival.name).report_key(message, format!("give `{}` an entry of its own", item.name()));
            }
        }
    }

    /// The value that `table` gives each item, or zero.
    pub fn table<V: Copy + Default + PartialEq>(&self, table: &ByName<V>, place: &Place<'_>) -> Per<I, V> {
        self.lookup_with(table, V::eq, place).map(|value| value.copied().unwrap_or_default())
    }

    /// Only the items to which `table` gives something other than zero.
    pub fn pairs<V: Copy + Default + PartialEq>(&self, table: &ByName<V>, place: &Place<'_>) -> Vec<(I, V)> {
        let values = self.table(table, place);
        values.iter().filter(|(_, value)| **value != V::default()).map(|(id, value)| (id, *value)).collect()
    }

    fn is_passed_over(&self, name: &str) -> bool {
        name == OTHERS || self.was_removed(name) || self.list.is_at_report_limit()
    }

    fn unknown(&self, name: &str, place: &Place<'_>) -> String {
        let state = if self.was_removed(name) { "removed" } else { "unknown" };
        format!("{state} {} `{name}` in `{}`", self.kind, place.path())
    }

    fn hint(&self, name: &str) -> String {
        let own = self.items.iter().map(|item| item.name()).chain(self.groups.iter().map(|group| group.name));
        let nearest_of_all = nearest(name, own.clone().chain(self.overlay_names.iter().copied()));
        match nearest_of_all.filter(|nearest| !self.knows(nearest)) {
            Some(overlay) => format!(
                "`{overlay}` is an overlay, which counts in `on`, `favored`, `paint` and within a row of `routing`\n{}",
                suggest("", own)
            ),
            None => suggest(name, own),
        }
    }
}
