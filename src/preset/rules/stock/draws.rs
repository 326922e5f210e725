//! Rows that give things, such as `orc chief; 2d4 orc`.

use super::ranges::range_in;
use super::{Name, Place, Vocabulary, reported};
use crate::formula::{Formula, Meaning, parse};
use crate::spelling::fold;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Table(usize),
    Thing(usize),
}

/// So many rolls on a table, or a group of so many things.
#[derive(Clone, Debug)]
pub(crate) struct Draw {
    pub count: Formula<Name>,
    pub target: Target,
}

impl Vocabulary<'_> {
    pub fn draws(&self, row: &str, meaning: Meaning<'_, Name>, place: &Place<'_>) -> Vec<Draw> {
        row.split(';')
            .map(str::trim)
            .filter(|part| !part.is_empty())
            .filter_map(|part| self.draw(part, meaning, place))
            .collect()
    }

    /// The longest name that ends `text` is what is drawn, and anything before it is the count.
    fn draw(&self, text: &str, meaning: Meaning<'_, Name>, place: &Place<'_>) -> Option<Draw> {
        let mut starts = std::iter::once(0).chain(text.match_indices(' ').map(|(space, _)| space + 1));
        let Some((start, (_, target))) =
            starts.find_map(|start| Some((start, self.targets.get(&fold(&text[start..]))?)))
        else {
            let name = text.rsplit(|c: char| c.is_ascii_digit() || c == ')').next().unwrap_or(text).trim();
            let help = match self.is_taken(&format!("table.{name}")) {
                true => format!("that table is text; use it in a thing, as `{{table.{name}}}`"),
                false => {
                    self.hint(name, self.targets.values().map(|(spelling, _)| spelling.clone()))
                        + "\na table of plain words needs `text = true`"
                }
            };
            place.report(format!("in `{}`, `{name}` is neither a table nor a thing", place.path()), help);
            return None;
        };
        let count = if start == 0 { "1" } else { &text[..start] };
        if let Some((least, most)) =
            range_in(count).filter(|range| range.start() < range.end()).map(|range| range.into_inner())
        {
            let message = format!("in `{}`, the count `{}` would be a subtraction", place.path(), count.trim());
            place.report(message, format!("write dice, or `between({least}, {most})`"));
        }
        Some(Draw { count: reported(parse(count, meaning), text, place)?, target: *target })
    }
}

/// The tables and things that `draws` and `names` lead to.
pub(super) fn targets_of<'a>(
    draws: impl Iterator<Item = &'a Draw> + Clone,
    names: impl Iterator<Item = &'a Name>,
) -> Vec<Target> {
    let names = names.chain(draws.clone().flat_map(|draw| draw.count.names()));
    let picked =
        names.filter_map(|name| if let Name::Table(table) = name { Some(Target::Table(*table)) } else { None });
    picked.chain(draws.map(|draw| draw.target)).collect()
}
