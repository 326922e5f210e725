//! A new name in a list adds an item, so a misspelt one is no error. This points out the likely ones.

use std::ops::RangeInclusive;

use super::tree::{Node, Value};
use crate::limits;
use crate::spelling::fold;

/// The lists in which a preset can change an inherited item by its name.
const LISTS: [&str; 6] = ["terrain", "overlay", "unit", "material", "feature", "route"];
/// In letters. Shorter words often differ by one and are both meant, as `fort` and `port` are.
const COMPARED_LENGTHS: RangeInclusive<usize> = 5..=24;

/// A note for each item that `over` adds under a name one letter away from that of an item in `base`.
#[cold]
pub(super) fn typo_notes(base: &Node, over: &Node) -> Vec<String> {
    let mut notes = Vec::new();
    for list in LISTS {
        let inherited = names_in(base, list);
        let written = names_in(over, list);
        // Every pair is compared, which would be slow for a very long list.
        if inherited.len().max(written.len()) > limits::RULES {
            continue;
        }
        for added in written.iter().filter(|name| !inherited.contains(name)) {
            // Someone who writes both names knows that they differ.
            if let Some(meant) = inherited.iter().find(|name| is_typo(added, name) && !written.contains(name)) {
                notes.push(format!(
                    "{} adds the {list} `{added}` beside the inherited `{meant}`; correct the name, or to keep both, \
                     add a `[[{list}]]` with only `name = {meant:?}`",
                    over.origin.source.label
                ));
            }
        }
    }
    notes
}

/// They are [folded](fold).
fn names_in(preset: &Node, list: &str) -> Vec<String> {
    match preset.entry(list).map(|entry| &entry.node.value) {
        Some(Value::List(items)) => items.iter().filter_map(Node::name).map(fold).collect(),
        _ => Vec::new(),
    }
}

/// Whether one letter was added, dropped, changed or swapped with the next.
fn is_typo(written: &str, meant: &str) -> bool {
    let length = written.chars().count().max(meant.chars().count());
    let is_numbered = written.contains(char::is_numeric);
    COMPARED_LENGTHS.contains(&length) && !is_numbered && strsim::osa_distance(written, meant) == 1
}
