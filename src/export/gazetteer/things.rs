//! Stat blocks. A group gets one, in which each figure that differs is listed for every member.

use super::entry::Guide;
use crate::export::svg::as_xml;
use crate::spelling::fold;
use crate::{Cell, Thing};

/// More than these get a line of their own.
const MOST_STATS_IN_LINE: usize = 4;

pub(super) fn listed<'t>(things: impl IntoIterator<Item = &'t Thing>, guide: &Guide<'_>) -> String {
    let things: Vec<&Thing> = things.into_iter().collect();
    let is_numbered = |thing: &Thing| guide.kind_of(thing).is_some_and(|kind| kind.is_numbered);
    let is_alike = |a: &&Thing, b: &&Thing| {
        (&a.kind, &a.name, &a.note) == (&b.kind, &b.name, &b.note)
            && a.stats.keys().eq(b.stats.keys())
            && !is_numbered(a)
    };
    let mut items = String::new();
    let mut number = 0;
    for group in things.chunk_by(is_alike) {
        let mut lead = String::new();
        if is_numbered(group[0]) {
            number += 1;
            lead = format!("<span class=\"number\">{number}</span> ");
        } else if group.len() > 1 {
            lead = format!("{} × ", group.len());
        }
        items += &item(&lead, group, guide);
    }
    if items.is_empty() { items } else { format!("<ul class=\"things\">{items}</ul>") }
}

fn item(lead: &str, group: &[&Thing], guide: &Guide<'_>) -> String {
    let first = group[0];
    let title = as_xml(first.title().trim_end_matches('.'));
    let note = first.note.as_ref().map(|note| format!(" {}", with_links(note, guide))).unwrap_or_default();
    let holds = listed(group.iter().flat_map(|thing| &thing.holds), guide);
    format!("<li><b>{lead}{title}.</b>{note}{}{holds}</li>", stat_lines(group, guide))
}

/// The stats that are in none of the preset's `blocks`, and then a line for each block.
fn stat_lines(group: &[&Thing], guide: &Guide<'_>) -> String {
    let blocks = guide.world.rules().stock.as_ref().map_or(&[][..], |rules| &rules.blocks);
    let mut loose = Vec::new();
    let mut by_block = vec![Vec::new(); blocks.len()];
    for label in group[0].stats.keys() {
        match blocks.iter().position(|block| block.stats.contains(&fold(label))) {
            Some(position) => by_block[position].push(stat(label, blocks[position].short_label(label), group)),
            None => loose.push(stat(label, label, group)),
        }
    }
    let mut lines = line("", &loose);
    for (block, stats) in blocks.iter().zip(&by_block).filter(|(block, _)| !block.is_hidden) {
        lines += &line(&format!("<u>{}</u> ", as_xml(&block.name)), stats);
    }
    lines
}

fn line(heading: &str, stats: &[String]) -> String {
    match stats.len() {
        0 => String::new(),
        1..=MOST_STATS_IN_LINE => format!(" <div class=\"stats brief\">{heading}{}</div>", stats.concat()),
        _ => format!("<div class=\"stats\">{heading}{}</div>", stats.concat()),
    }
}

fn stat(label: &str, shown_as: &str, group: &[&Thing]) -> String {
    let mut values: Vec<String> = group.iter().map(|thing| as_xml(&thing.stats[label].to_string())).collect();
    if values.iter().all(|value| *value == values[0]) {
        values.truncate(1);
    }
    format!("<span><i>{}</i> {}</span> ", as_xml(&shown_as.replace('_', " ")), values.join(", "))
}

/// Makes a link of each `hex 12,5`.
pub(super) fn with_links(text: &str, guide: &Guide<'_>) -> String {
    let mut pieces = text.split("hex ");
    let mut html = as_xml(pieces.next().unwrap_or_default());
    for piece in pieces {
        html += "hex ";
        html += &with_leading_link(piece, guide).unwrap_or_else(|| as_xml(piece));
    }
    html
}

/// `None` unless `text` starts with the number of a hex.
fn with_leading_link(text: &str, guide: &Guide<'_>) -> Option<String> {
    let label = text.split(|c: char| !c.is_ascii_digit() && c != ',').next()?.trim_end_matches(',');
    let (col, row) = label.split_once(',')?;
    let cell = guide.world.map().turn(Cell::new(col.parse().ok()?, row.parse().ok()?));
    Some(guide.link(cell, label) + &as_xml(&text[label.len()..]))
}
