//! Cross-references: where each hex is spoken of, and the chapters that gather things such as factions.

use std::collections::BTreeMap;

use super::entry::Guide;
use super::things::with_links;
use crate::export::svg::as_xml;
use crate::sorting::Sorting;
use crate::{Cell, Thing, World};

/// Every thing in the units and cells of a world, however deep it lies, with its cell.
pub(super) fn all_things(world: &World) -> Vec<(Cell, &Thing)> {
    let of_units = world.units.iter().enumerate().map(|(position, unit)| (unit.at, world.contents(position)));
    let mut all = Vec::new();
    for (cell, things) in of_units.chain(world.stocked_cells()) {
        gather(cell, things, &mut all);
    }
    all.order_by_key(|&(cell, _)| world.map().column_order(cell));
    all
}

fn gather<'w>(cell: Cell, things: &'w [Thing], all: &mut Vec<(Cell, &'w Thing)>) {
    for thing in things {
        all.push((cell, thing));
        gather(cell, &thing.holds, all);
    }
}

impl Guide<'_> {
    /// The other hexes in which something is about `cell`.
    pub fn spoken_of(&self, cell: Cell) -> Option<String> {
        let mut cells: Vec<Cell> = self.mentions_of(cell).iter().map(|&(at, _)| at).collect();
        cells.dedup();
        let links: Vec<String> = cells.iter().map(|&at| self.link(at, &self.world.map().label(at))).collect();
        (!links.is_empty()).then(|| format!("See also {}", links.join(" · ")))
    }

    /// The title and the sections of each chapter that the preset's things ask for.
    pub fn chapters(&self) -> BTreeMap<&str, String> {
        let mut chapters: BTreeMap<&str, String> = BTreeMap::new();
        for (cell, thing) in all_things(self.world) {
            let Some(kind) = self.kind_of(thing).filter(|kind| !kind.chapter.is_empty() && self.shows(cell)) else {
                continue;
            };
            let mut lines = String::new();
            for &(at, other) in self.mentions_of(cell) {
                if self.kind_of(other).and_then(|other| other.about).is_some_and(|about| kind.family.contains(&about)) {
                    lines += &format!("<li>{} <i>{}</i></li>", self.signed(at), as_xml(&other.kind));
                }
            }
            *chapters.entry(&kind.chapter).or_default() += &format!(
                "<section><h3>{} <small>{}</small></h3><div class=\"things\">{}</div><ul class=\"mentions\">{lines}</ul></section>\n",
                as_xml(thing.title()),
                self.signed(cell),
                with_links(thing.note.as_deref().unwrap_or_default(), self)
            );
        }
        chapters
    }
}
