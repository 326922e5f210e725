//! Lays one set of settings over another: tables merge by key, and lists of tables by `name`.

use indexmap::map::Entry as Slot;
use rustc_hash::FxHashMap;

use super::tree::{Entry, Node, Table, Value};
use crate::Stage;
use crate::diagnostics::Problem;
use crate::spelling::{fold, suggest};

/// Lays a whole preset, or an override, over another.
pub(super) fn merge_presets(base: &mut Node, mut over: Node, problems: &mut Vec<Problem>) {
    spell_out_names(&mut over);
    // Edits do not merge: they follow those that are inherited. An empty list drops those.
    if let Some(earlier) = base.list_mut("edit")
        && let Some(later) = over.list_mut("edit").filter(|later| !later.is_empty())
    {
        later.splice(0..0, earlier.drain(..));
    }
    merge(base, over, problems);
}

/// Replaces `seeds.names` by the two keys that it stands for, so that it also overrides inherited ones.
fn spell_out_names(preset: &mut Node) {
    let Some(entry) = preset.table_mut().and_then(|top| top.get_mut("seeds")) else { return };
    let Some(seeds) = entry.node.table_mut() else { return };
    let Some(names) = seeds.shift_remove(Stage::NAMES_KEY) else { return };
    for stage in Stage::NAMING {
        seeds.entry(stage.key()).or_insert_with(|| Entry { key: stage.key(), ..names.clone() });
    }
}

fn merge(base: &mut Node, over: Node, problems: &mut Vec<Problem>) {
    // Only roll tables and lookups have this key: their rows could not be rewritten otherwise.
    if over.entry("replace").is_some_and(|entry| matches!(entry.node.value, Value::Bool(true))) {
        *base = over;
        return;
    }
    match (&mut base.value, over.value) {
        (Value::Table(table), Value::Table(entries)) => {
            base.origin = over.origin;
            for (key, entry) in entries {
                match table.entry(key) {
                    Slot::Occupied(mut old) => {
                        old.get_mut().key_origin = entry.key_origin;
                        merge(&mut old.get_mut().node, entry.node, problems);
                    }
                    Slot::Vacant(slot) => {
                        slot.insert(entry);
                    }
                }
            }
        }
        (Value::List(items), Value::List(more)) if holds_tables(items) && holds_tables(&more) => {
            merge_by_name(items, more, problems);
        }
        (Value::List(items), Value::Table(edits)) if holds_tables(items) && !edits.contains_key("name") => {
            edit_by_name(items, edits, problems);
        }
        (_, value) => *base = Node { value, origin: over.origin },
    }
}

fn holds_tables(items: &[Node]) -> bool {
    !items.is_empty() && items.iter().all(Node::is_table)
}

fn positions_by_name(items: &[Node]) -> FxHashMap<String, usize> {
    items.iter().enumerate().filter_map(|(position, item)| Some((fold(item.name()?), position))).collect()
}

fn merge_by_name(items: &mut Vec<Node>, more: Vec<Node>, problems: &mut Vec<Problem>) {
    let mut positions = positions_by_name(items);
    for item in more {
        // A name is matched once only, so that writing it twice is still caught as a duplicate.
        match item.name().and_then(|name| positions.remove(&fold(name))) {
            Some(position) => merge(&mut items[position], item, problems),
            None => items.push(item),
        }
    }
}

/// Applies `terrain.sea.color = ...`. It never adds an item, so a misspelt name is an error.
fn edit_by_name(items: &mut [Node], edits: Table, problems: &mut Vec<Problem>) {
    let positions = positions_by_name(items);
    for (name, edit) in edits {
        match positions.get(&name) {
            Some(&position) => merge(&mut items[position], edit.node, problems),
            None => {
                let help = suggest(&edit.key, items.iter().filter_map(Node::name));
                problems
                    .push(Problem::new(format!("nothing here is named `{}`", edit.key), edit.key_origin).help(help));
            }
        }
    }
}
