//! Tables that formulas read: a level gives hit dice, or a race its height.

use indexmap::IndexMap;

use super::Definition;
use super::ranges::{Ranges, range_in};
use crate::formula::{Evaluated, Value, parse_dice};
use crate::preset::schema::LookupSettings;
use crate::spelling::{fold, suggest};

/// The row for any word that has none of its own.
const OTHERS: &str = "*";

#[derive(Debug)]
pub(crate) struct Lookup {
    name: String,
    by_number: Option<Ranges<Vec<Value>>>,
    by_word: IndexMap<String, Vec<Value>>,
}

impl Lookup {
    #[inline(never)]
    pub(super) fn resolve((name, settings, place): Definition<'_, '_, LookupSettings>) -> Self {
        let columns = settings.columns.len();
        let list = place.at("rows");
        if columns == 0 || settings.rows.is_empty() {
            place.report_key(
                format!("the lookup `{name}` needs `columns` and `rows`"),
                "as in: columns = [\"hp\"] and rows.1-5 = [\"1d4\"]",
            );
        }
        for (key, row) in &settings.rows {
            if row.len() != columns {
                list.at(key).report(
                    format!("this row has {} values, and `{name}` has {columns} columns", row.len()),
                    "give one for each",
                );
            }
            let dice = row.iter().filter_map(|value| value.0.as_text()).filter(|text| looks_like_dice(text));
            for text in dice {
                if let Err(why) = parse_dice(text) {
                    list.at(key).report(format!("in `{name}`, {why}"), "write dice as 5d8+19");
                }
            }
        }
        let rows =
            settings.rows.iter().map(|(key, row)| (key.as_str(), row.iter().map(|value| value.0.clone()).collect()));
        let (numbers, words): (Vec<_>, Vec<_>) = rows.partition(|(key, _)| range_in(key).is_some());
        Self {
            name: name.to_owned(),
            by_number: Ranges::new(numbers.into_iter(), &list),
            by_word: words.into_iter().map(|(word, row)| (fold(word), row)).collect(),
        }
    }

    pub fn row(&self, key: &Value) -> Evaluated<&[Value]> {
        let row = match key {
            Value::Number(number) => self.by_number.as_ref().map(|ranges| ranges.at(*number)),
            Value::Text(word) => self.by_word.get(&fold(word)),
        };
        row.or(self.by_word.get(OTHERS)).map(Vec::as_slice).ok_or_else(|| {
            format!(
                "the lookup `{}` has no row `{key}`\n{}",
                self.name,
                suggest(&key.to_string(), self.by_word.keys().map(String::as_str))
            )
        })
    }
}

fn looks_like_dice(text: &str) -> bool {
    text.contains('d')
        && text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || "d+- ".contains(c))
}
