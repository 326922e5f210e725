//! Ranges of whole numbers that follow one another without gap or overlap, such as `1-75` and `76-100`.

use std::ops::RangeInclusive;

use super::{Place, REPLACING};
use crate::sorting::Sorting;

#[derive(Debug)]
pub(crate) struct Ranges<T> {
    pub span: RangeInclusive<i32>,
    /// Whether the last range is written as `91+`.
    pub is_open: bool,
    /// Each value after the top of its range, in order. Never empty.
    steps: Vec<(i32, T)>,
}

/// `7`, `1-75`, `-8--3`, `96-00` as on a d100, or `91+`.
pub(super) fn range_in(key: &str) -> Option<RangeInclusive<i32>> {
    let key = key.replace(['–', '—'], "-").replace("..", "-").replace(' ', "");
    let number = |text: &str| if text == "00" { Some(100) } else { text.parse().ok() };
    // A dash at the very start is a minus.
    let dash = key.char_indices().skip(1).find(|&(_, c)| c == '-').map(|(dash, _)| dash);
    let (low, high) = match dash {
        Some(dash) => (&key[..dash], &key[dash + 1..]),
        None => {
            let only = key.trim_end_matches('+');
            (only, only)
        }
    };
    Some(number(low)?..=number(high)?)
}

impl<T> Ranges<T> {
    /// `entries` are those of the table at `place`. `None` if there are none.
    pub(super) fn new<'k>(entries: impl Iterator<Item = (&'k str, T)>, place: &Place<'_>) -> Option<Self> {
        let mut rows = Vec::new();
        for (key, value) in entries {
            match range_in(key) {
                Some(range) if !range.is_empty() => rows.push((range, key, value)),
                _ => {
                    let help = "write one as 7 or 1-75, with the lower number first";
                    place.at(key).report_key(format!("`{key}` is not a range"), help);
                }
            }
        }
        rows.order_by_key(|(range, ..)| (*range.start(), *range.end()));
        for ((before, earlier, _), (range, key, _)) in rows.iter().zip(rows.iter().skip(1)) {
            let report = |fault: &str, help| {
                place.at(key).report_key(format!("in `{}`, `{earlier}` and `{key}` {fault}", place.path()), help)
            };
            if range.start() <= before.end() {
                report("overlap", format!("start each range one above the end of the last\n{REPLACING}"));
            } else if before.end() + 1 < *range.start() {
                report("leave a gap", format!("nothing has the number {}", before.end() + 1));
            }
        }
        let (first, ..) = rows.first()?;
        let (last, last_key, _) = rows.last()?;
        Some(Self {
            span: *first.start()..=*last.end(),
            is_open: last_key.ends_with('+'),
            steps: rows.into_iter().map(|(range, _, value)| (*range.end(), value)).collect(),
        })
    }

    /// A number is rounded down, and one beyond the ends gets the nearest value.
    pub fn at(&self, number: f64) -> &T {
        let position = self.steps.partition_point(|&(top, _)| f64::from(top) < number.floor());
        let (_, value) = &self.steps[position.min(self.steps.len() - 1)];
        value
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &T> {
        self.steps.iter().map(|(_, value)| value)
    }
}
