//! Stats that are printed together, so that a thing can have a stat block for each of several games.
#![cfg_attr(not(feature = "render"), allow(dead_code, reason = "only the gazetteer reads these"))]

use super::{Place, ThingType, labels_of, placed};
use crate::limits::STAT_BLOCKS;
use crate::preset::schema::{BlockSettings, ByName};
use crate::spelling::{fold, suggest};

#[derive(Debug)]
pub(crate) struct Block {
    pub name: String,
    /// Their labels, folded.
    pub stats: Vec<String>,
    pub is_hidden: bool,
}

impl Block {
    /// `classic_AC` is `AC` in the block `classic`.
    pub fn short_label<'l>(&self, label: &'l str) -> &'l str {
        match label.split_at_checked(self.name.len()) {
            Some((start, rest)) if fold(start) == fold(&self.name) => rest.strip_prefix(['_', ' ']).unwrap_or(label),
            _ => label,
        }
    }
}

#[inline(never)]
pub(super) fn resolve(settings: &ByName<BlockSettings>, things: &[ThingType], stock: &Place<'_>) -> Vec<Block> {
    if settings.len() > STAT_BLOCKS {
        stock.at("blocks").report_key(format!("a preset can have at most {STAT_BLOCKS} blocks"), "delete some");
        return Vec::new();
    }
    let labels = labels_of(things);
    let mut blocks = Vec::new();
    for (name, block, place) in placed(settings, stock, "blocks") {
        for stat in &block.stats {
            if !place.is_at_report_limit() && !labels.iter().any(|label| fold(label) == fold(stat)) {
                let message = format!("in `{}`, no thing shows `{}`", place.path(), stat.0);
                place.at("stats").report(message, suggest(stat, labels.iter().copied()));
            }
        }
        let stats = block.stats.iter().map(|stat| fold(stat)).collect();
        blocks.push(Block { name: name.to_owned(), stats, is_hidden: block.hidden });
    }
    blocks
}
