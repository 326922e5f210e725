//! One item of a list of seeds, on the command line or in a file.

use std::ops::RangeInclusive;

use hexsynth::Seed;

/// What may stand between the ends of a range. Where one starts like another, the longer comes first.
const RANGE_MARKS: [&str; 8] = ["..=", "...", "..", "…", "-", "–", "—", " to "];

#[derive(Debug, PartialEq)]
pub enum Item {
    Numbers(RangeInclusive<u64>),
    Text(Seed),
}

/// Reads a number, a range, several of those with spaces between, or else one seed of text.
pub fn parse(text: &str) -> Result<Vec<Item>, String> {
    let text = text.trim();
    let Some(ranges) = numbers(text) else {
        if is_broken_range(text) {
            return Err(no_range(text));
        }
        return Ok(vec![Item::Text(text.parse().map_err(|error: hexsynth::Error| error.to_string())?)]);
    };
    if ranges.iter().any(RangeInclusive::is_empty) {
        return Err(no_range(text));
    }
    Ok(ranges.into_iter().map(Item::Numbers).collect())
}

/// The ranges in `text`, if it holds nothing else. They may run backwards.
pub fn numbers(text: &str) -> Option<Vec<RangeInclusive<u64>>> {
    if let Some(only) = range(text) {
        return Some(vec![only]);
    }
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')).filter(|word| !word.is_empty());
    let ranges: Vec<_> = words.map(range).collect::<Option<_>>()?;
    if ranges.is_empty() { None } else { Some(ranges) }
}

/// A single number is a range too.
fn range(text: &str) -> Option<RangeInclusive<u64>> {
    let (first, last) = RANGE_MARKS.iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
    Some(number(first)?..=number(last)?)
}

fn number(text: &str) -> Option<u64> {
    text.trim().parse().ok()
}

/// `1..`, `1..1e6` or `1:5`
fn is_broken_range(text: &str) -> bool {
    if let Some((first, last)) = text.split_once("..") {
        return number(first).is_some() || number(last.trim_start_matches(['=', '.'])).is_some();
    }
    text.split_once(':').is_some_and(|(first, last)| number(first).is_some() && number(last).is_some())
}

fn no_range(text: &str) -> String {
    format!("`{text}` is no range; write two 64-bit numbers, the lower first, such as 1..1000")
}
