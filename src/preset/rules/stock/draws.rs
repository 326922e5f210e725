//! Rows that give things, such as `orc chief; 2d4 orc` or `hall [ogre; hoard]`.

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
    /// What is put into each thing that is given, or into the first that each roll gives.
    pub inside: Vec<Draw>,
}

impl Draw {
    /// Itself, and those in its brackets.
    pub(super) fn with_inside(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(&self.inside)
    }
}

impl Vocabulary<'_> {
    pub fn draws(&self, row: &str, meaning: Meaning<'_, Name>, place: &Place<'_>) -> Vec<Draw> {
        parts_of(row).into_iter().filter_map(|part| self.draw_with_inside(part, meaning, place)).collect()
    }

    fn draw_with_inside(&self, text: &str, meaning: Meaning<'_, Name>, place: &Place<'_>) -> Option<Draw> {
        // A name may have brackets of its own.
        let split = text.split_once('[').filter(|_| self.target_ending(text).is_none());
        let Some((outside, rest)) = split else { return self.draw(text, meaning, place) };
        let Some(inside) = rest.strip_suffix(']').filter(|inside| !inside.contains(['[', ']'])) else {
            place.report(
                format!("in `{}`, the brackets in `{text}` cannot be read", place.path()),
                "write one pair after a name, as in `hall [ogre; hoard]`; to go deeper, name a table in them",
            );
            return None;
        };
        let inside = self.draws(inside, meaning, place);
        Some(Draw { inside, ..self.draw(outside.trim(), meaning, place)? })
    }

    /// The longest name that ends `text`, and where it starts.
    fn target_ending(&self, text: &str) -> Option<(usize, Target)> {
        let mut starts = std::iter::once(0).chain(text.match_indices(' ').map(|(space, _)| space + 1));
        starts.find_map(|start| Some((start, self.targets.get(&fold(&text[start..]))?.1)))
    }

    /// Anything before the name is the count.
    fn draw(&self, text: &str, meaning: Meaning<'_, Name>, place: &Place<'_>) -> Option<Draw> {
        let Some((start, target)) = self.target_ending(text) else {
            self.report_unknown_target(text, place);
            return None;
        };
        let count = if start == 0 { "1" } else { &text[..start] };
        if let Some(range) = range_in(count)
            && range.start() < range.end()
        {
            let (least, most) = range.into_inner();
            let message = format!("in `{}`, the count `{}` would be a subtraction", place.path(), count.trim());
            place.report(message, format!("write dice, or `between({least}, {most})`"));
        }
        Some(Draw { count: reported(parse(count, meaning), text, place)?, target, inside: Vec::new() })
    }

    fn report_unknown_target(&self, text: &str, place: &Place<'_>) {
        // A count ends in a digit or a bracket, so the name is what follows the last of those.
        let name = text.rsplit(|c: char| c.is_ascii_digit() || c == ')').next().unwrap_or(text).trim();
        let help = if self.is_taken(&format!("table.{name}")) {
            format!("that table is text; use it in a thing, as `{{table.{name}}}`")
        } else {
            let choices = self.targets.values().map(|(spelling, _)| spelling.clone());
            self.hint(name, choices) + "\na table of plain words needs `text = true`"
        };
        place.report(format!("in `{}`, `{name}` is neither a table nor a thing", place.path()), help);
    }
}

/// What stands between the semicolons that are outside brackets.
fn parts_of(row: &str) -> Vec<&str> {
    let are_paired = row.matches('[').count() == row.matches(']').count();
    let mut depth = 0;
    let is_end = |sign: char| {
        match sign {
            '[' => depth += 1,
            ']' => depth -= 1,
            _ => {}
        }
        sign == ';' && (depth <= 0 || !are_paired)
    };
    row.split(is_end).map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// The tables and things that `draws` and `names` lead to.
pub(super) fn targets_of<'a>(
    draws: impl Iterator<Item = &'a Draw> + Clone,
    names: impl Iterator<Item = &'a Name>,
) -> Vec<Target> {
    let draws = draws.flat_map(Draw::with_inside);
    let names = names.chain(draws.clone().flat_map(|draw| draw.count.names()));
    let picked =
        names.filter_map(|name| if let Name::Table(table) = name { Some(Target::Table(*table)) } else { None });
    picked.chain(draws.map(|draw| draw.target)).collect()
}
