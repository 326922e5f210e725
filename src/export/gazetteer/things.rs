//! Stat blocks. A group gets one, in which each figure that differs is listed for every member.

use super::entry::Guide;
use crate::export::svg::as_xml;
use crate::{Cell, Thing};

/// More than these get a line of their own.
const MOST_STATS_IN_LINE: usize = 4;

pub(super) fn listed<'t>(things: impl IntoIterator<Item = &'t Thing>, guide: &Guide<'_>) -> String {
    let things: Vec<&Thing> = things.into_iter().collect();
    let is_alike = |a: &&Thing, b: &&Thing| {
        (&a.kind, &a.name, &a.note) == (&b.kind, &b.name, &b.note) && a.stats.keys().eq(b.stats.keys())
    };
    let blocks: String = things.chunk_by(is_alike).map(|group| block(group, guide)).collect();
    if blocks.is_empty() { blocks } else { format!("<ul class=\"things\">{blocks}</ul>") }
}

fn block(group: &[&Thing], guide: &Guide<'_>) -> String {
    let first = group[0];
    let count = if group.len() > 1 { format!("{} × ", group.len()) } else { String::new() };
    let note = first.note.as_ref().map(|note| format!(" {}", with_links(note, guide))).unwrap_or_default();
    let stat = |label: &String| {
        let mut values: Vec<String> = group.iter().map(|thing| as_xml(&thing.stats[label].to_string())).collect();
        values.truncate(if values.iter().all(|value| *value == values[0]) { 1 } else { group.len() });
        format!("<span><i>{}</i> {}</span> ", as_xml(&label.replace('_', " ")), values.join(", "))
    };
    let stats: String = first.stats.keys().map(stat).collect();
    let stats = match first.stats.len() {
        0 => stats,
        1..=MOST_STATS_IN_LINE => format!("<div class=\"stats brief\">{stats}</div>"),
        _ => format!("<div class=\"stats\">{stats}</div>"),
    };
    let holds = listed(group.iter().flat_map(|thing| &thing.holds), guide);
    format!("<li><b>{count}{}.</b>{note}{stats}{holds}</li>", as_xml(first.title().trim_end_matches('.')))
}

/// Makes a link of each `hex 12,5`.
fn with_links(text: &str, guide: &Guide<'_>) -> String {
    let linked = |after: &str| {
        let label = after.split(|c: char| !c.is_ascii_digit() && c != ',').next()?.trim_end_matches(',');
        let (col, row) = label.split_once(',')?;
        Some(guide.link(Cell::new(col.parse().ok()?, row.parse().ok()?), label) + &as_xml(&after[label.len()..]))
    };
    let pieces = text
        .split("hex ")
        .zip(0..)
        .map(|(piece, position)| linked(piece).filter(|_| position > 0).unwrap_or_else(|| as_xml(piece)));
    pieces.collect::<Vec<_>>().join("hex ")
}
