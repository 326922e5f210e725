//! The cells of a line in a file of seeds, and what spreadsheets and typists do to the numbers in them.

use super::item::{self, Item};

pub const SEPARATORS: [char; 3] = ['\t', ';', ','];
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

/// Splits `line` at each separator that is outside quotes, and drops a comment. A cell loses its quotes.
pub fn split(line: &str) -> Result<Vec<String>, String> {
    let mut cells = Vec::new();
    let mut cell = String::new();
    let mut is_quoted = false;
    let mut chars = line.char_indices().peekable();
    while let Some((position, c)) = chars.next() {
        match c {
            '"' if is_quoted && chars.next_if(|&(_, next)| next == '"').is_some() => cell.push(c),
            '"' | '”' if is_quoted => is_quoted = false,
            _ if is_quoted => cell.push(c),
            '"' | '“' if cell.trim().is_empty() => is_quoted = true,
            '#' if starts_comment(&cell, &line[position..]) => break,
            _ if SEPARATORS.contains(&c) => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(c),
        }
    }
    if is_quoted {
        return Err("a quote is never closed".into());
    }
    cells.push(cell);
    Ok(cells.iter().map(|cell| trimmed(cell).to_owned()).collect())
}

/// `Room #5` and `C#` are seeds, but `5 #good` and `winter # good` end in comments.
fn starts_comment(cell: &str, rest: &str) -> bool {
    let stands_alone = cell.ends_with(char::is_whitespace) && rest.chars().nth(1).is_none_or(char::is_whitespace);
    (cell.trim().is_empty() && is_comment(rest)) || stands_alone || item::numbers(cell).is_some()
}

/// Whether `text` starts with a `#` that is not that of a spreadsheet's error.
pub fn is_comment(text: &str) -> bool {
    text.starts_with('#') && !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

/// Without space around it, or the invisible marks that pasting and joining files leave.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}'))
}

pub fn is_numeric(cell: &str) -> bool {
    item::numbers(&plain(cell)).is_some()
}

/// The seeds in one cell. What could be read in two ways is refused.
pub fn read(cell: &str) -> Result<Vec<Item>, String> {
    let text = plain(cell);
    if has_grouped_digits(&text) {
        return Err(grouped_digits(cell));
    }
    let items = item::parse(&text)?;
    if matches!(items.as_slice(), [Item::Text(_)]) {
        if is_missing_value(&text) {
            return Err(format!("`{cell}` stands where a seed is missing; fill it in, or take it out"));
        }
        if is_scientific(&text) {
            return Err(format!("`{cell}` may have lost digits in a spreadsheet; format its column as text"));
        }
        if is_damaged_number(&text) {
            return Err(format!(
                "`{cell}` is no whole number or range; write only the digits or, to use it as text, give it with --seeds"
            ));
        }
    }
    Ok(items)
}

/// Refuses `1,000` and `1 000`, which would be the seeds 1 and 0. A list such as `007,008` is padded from its start.
pub fn refuse_thousands(cells: &[String]) -> Result<(), String> {
    let line = cells.join(",");
    let mut words = line.split([',', ' ']);
    let is_padded = words.next().is_some_and(|first| first.starts_with('0'));
    if !is_padded && cells.iter().all(|cell| cell.is_empty() || is_numeric(cell)) {
        for word in words {
            if word.len() == 3 && word.starts_with('0') && is_digits(word) {
                return Err(grouped_digits(&line));
            }
        }
    }
    Ok(())
}

fn grouped_digits(text: &str) -> String {
    format!("`{text}` could be one number or several; write a number as plain digits, and a list as 1, 2, 3")
}

/// Undoes `'7`, `="7"` and `7.0`, and the apostrophe that keeps a summary's `=1` from being run.
fn plain(cell: &str) -> String {
    let mut text = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    if let Some(rest) = text.strip_prefix('\'') {
        if hexsynth::spreadsheet_text(rest) == text || is_digits(rest) {
            text = rest;
        } else if let Some(quoted) = rest.strip_suffix('\'') {
            text = quoted;
        }
    }
    // In much of the world, `7.000` is seven thousand.
    if let Some((whole, zeros)) = text.split_once('.')
        && is_digits(whole)
        && zeros.bytes().all(|digit| digit == b'0')
        && zeros.len() != 3
    {
        text = whole;
    }
    text.to_owned()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1,234` or `7,5` within one cell, or digits that a no-break space groups.
fn has_grouped_digits(text: &str) -> bool {
    let groups: Vec<&str> = text.split([',', '\u{a0}', '\u{202f}', '\u{2009}']).collect();
    let is_thousands = groups.len() > 2 && groups[1..].iter().all(|group| group.len() == 3);
    groups.iter().all(|group| is_digits(group)) && (groups.len() == 2 || is_thousands)
}

/// `#REF!`, `NaN` or a dash.
fn is_missing_value(text: &str) -> bool {
    SPREADSHEET_ERRORS.contains(&text)
        || ["NaN", "N/A", "n/a"].contains(&text)
        || text.chars().all(|c| "-–—".contains(c))
}

/// `1.23457E+18`
fn is_scientific(text: &str) -> bool {
    text.to_lowercase().contains("e+") && text.replace(',', ".").parse::<f64>().is_ok()
}

/// `0.5`, `1'000`, `- 5` or `Seed: 5`. These are text all the same: `-5`, `2024-01-15`, and more digits than 64 bits hold.
fn is_damaged_number(text: &str) -> bool {
    const DECORATION: &str = ".,'’_()[]*•|%$€£ \u{a0}";
    let lowercase = text.to_lowercase();
    let rest = lowercase.strip_prefix("seeds").or(lowercase.strip_prefix("seed")).unwrap_or(&lowercase);
    let is_plain = rest.chars().all(|c| c.is_numeric() || DECORATION.contains(c) || "-:=#".contains(c));
    let is_decorated = rest.contains(|c: char| DECORATION.contains(c) || !c.is_ascii());
    is_plain && is_decorated && rest.contains(char::is_numeric)
}
