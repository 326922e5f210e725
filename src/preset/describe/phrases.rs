//! Lists and tables as phrases.

use std::fmt::Display;

use crate::preset::rules::{PerTerrain, Rules};
use crate::preset::{Percent, UnitType};
use crate::sorting::Sorting;

/// `a, b and c`
pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    joined(items.into_iter().map(|item| item.to_string()).collect())
}

#[inline(never)]
fn joined(items: Vec<String>) -> String {
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The names that share each value, in order of first appearance.
pub(super) fn grouped<'a, V: PartialEq>(pairs: impl Iterator<Item = (&'a str, V)>) -> Vec<(String, V)> {
    group_pairs(pairs.collect())
}

#[inline(never)]
fn group_pairs<V: PartialEq>(pairs: Vec<(&str, V)>) -> Vec<(String, V)> {
    let mut groups: Vec<(Vec<&str>, V)> = Vec::new();
    for (name, value) in pairs {
        match groups.iter_mut().find(|(_, known)| *known == value) {
            Some((names, _)) => names.push(name),
            None => groups.push((vec![name], value)),
        }
    }
    groups.into_iter().map(|(names, value)| (list(names), value)).collect()
}

/// An indented line such as `town and city: 5` for each of the [`grouped`] values.
pub(super) fn grouped_lines<'a, V: PartialEq + Display>(pairs: impl Iterator<Item = (&'a str, V)>) -> Vec<String> {
    grouped(pairs).into_iter().map(|(names, value)| format!("  {names}: {value}")).collect()
}

/// `12% on mountains; 5% on plains and forest`, if any is above zero.
pub(super) fn by_name<'a>(
    values: impl Iterator<Item = (&'a str, Percent)>,
    unit_and_preposition: &str,
) -> Option<String> {
    let mut groups = grouped(values.filter(|(_, value)| value.is_some()));
    groups.order_by_key(|&(_, value)| std::cmp::Reverse(value));
    let parts: Vec<_> = groups.iter().map(|(names, value)| format!("{value}{unit_and_preposition} {names}")).collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

pub(super) fn by_terrain(rules: &Rules, values: &PerTerrain<Percent>, unit_and_preposition: &str) -> Option<String> {
    by_name(rules.terrains.iter().map(|(id, terrain)| (terrain.name.as_str(), values[id])), unit_and_preposition)
}

pub(super) fn members(rules: &Rules, set: &PerTerrain<bool>) -> String {
    list(rules.terrains.iter().filter(|&(id, _)| set[id]).map(|(_, terrain)| &terrain.name))
}

/// A line for each group of unit types of which `fact` says the same.
pub(super) fn per_unit_type(rules: &Rules, fact: impl Fn(&UnitType) -> Option<String>) -> Vec<String> {
    let facts = rules.unit_types.values().filter_map(|kind| Some((kind.name.as_str(), fact(kind)?)));
    grouped_lines(facts)
}

/// `lines` under `heading`, if there are any.
pub(super) fn under(heading: &str, mut lines: Vec<String>) -> Vec<String> {
    if !lines.is_empty() {
        lines.insert(0, heading.to_owned());
    }
    lines
}
