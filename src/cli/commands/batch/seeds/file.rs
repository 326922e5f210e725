//! A file of seeds: a list as `--seeds` takes it, over any number of lines, or a table with a column called `seed`.

use super::cell::{self, SEPARATORS};
use super::item::Item;

/// Why a file cannot be read.
#[derive(Debug)]
pub struct Mistake {
    pub line: usize,
    pub why: String,
}

/// A line that is neither blank nor a comment.
struct Row {
    line: usize,
    cells: Vec<String>,
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn has_numbers(&self) -> bool {
        self.filled().any(cell::is_numeric)
    }

    fn has_text(&self) -> bool {
        !self.filled().all(cell::is_numeric)
    }

    fn mistake(&self, why: String) -> Mistake {
        Mistake { line: self.line, why }
    }
}

pub fn read(text: &str) -> Result<Vec<Item>, Mistake> {
    let text = &unwrapped(text);
    let mut rows: Vec<Row> = Vec::new();
    let mut has_heading = false;
    for (line, number) in text.lines().map(cell::trimmed).zip(1..) {
        // Excel may name its separator in a first line.
        if number == 1 && line.trim_matches('"').starts_with("sep=") {
            continue;
        }
        let cells = cell::split(line).map_err(|why| Mistake { line: number, why })?;
        let row = Row { line: number, cells };
        let width = row.filled().count();
        if !row.filled().any(is_seed_heading) {
            if width > 0 {
                rows.push(row);
            }
        } else if row.has_numbers() || (has_heading && width > 1) {
            return Err(row.mistake("a heading must be on a line of its own, above all the seeds".into()));
        } else if width > 1 {
            return read_table(text, &row, &rows);
        } else if !has_heading {
            refuse_seeds_above(&rows, text.lines().skip(number))?;
            rows.clear();
            has_heading = true;
        }
    }
    if !has_heading {
        refuse_unknown_heading(&rows)?;
    }
    refuse_unnamed_columns(&rows)?;
    let mut items = Vec::new();
    for row in &rows {
        cell::refuse_thousands(&row.cells).map_err(|why| row.mistake(why))?;
        for cell in row.filled() {
            items.extend(cell::read(cell).map_err(|why| row.mistake(why))?);
        }
    }
    Ok(items)
}

/// Without the fences of a pasted block of code, or the brackets of `[1, 2, 3]`. The lines keep their numbers.
fn unwrapped(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(|line| if line.starts_with("```") { "" } else { line }).collect();
    let text = lines.join("\n");
    let inside = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    if inside.is_some_and(|inside| !inside.contains(['[', ']'])) { text.replace(['[', ']'], "") } else { text }
}

fn is_seed_heading(cell: &str) -> bool {
    matches!(cell.to_lowercase().trim_end_matches([':', '*', ' ']), "seed" | "seeds")
}

/// What is above a heading is a title if numbers follow. Among seeds of text, the word `seed` could be one more.
fn refuse_seeds_above<'t>(above: &[Row], below: impl Iterator<Item = &'t str>) -> Result<(), Mistake> {
    let mut cells = below.flat_map(|line| cell::split(cell::trimmed(line)).unwrap_or_default());
    let is_number_next = cells.find(|cell| !cell.is_empty()).is_some_and(|cell| cell::is_numeric(&cell));
    match above.iter().find(|row| row.has_numbers() || !is_number_next) {
        Some(row) => Err(row.mistake("this is above the heading `seed`; move it below, or put # before it".into())),
        None => Ok(()),
    }
}

/// A few lines of words over a column of numbers are likelier to be a heading than seeds.
fn refuse_unknown_heading(rows: &[Row]) -> Result<(), Mistake> {
    let (top, rest) = rows.split_at(rows.iter().take_while(|row| !row.has_numbers()).count());
    let Some(last) = top.last() else { return Ok(()) };
    if rest.is_empty() {
        return Ok(());
    }
    let words = last.filled().collect::<Vec<_>>().join(", ");
    let is_over_numbers = top.len() < rest.len() && (last.filled().count() > 1 || !rest.iter().any(Row::has_text));
    if words.to_lowercase().contains("seed") || (is_over_numbers && words.contains(char::is_alphabetic)) {
        return Err(last.mistake(format!(
            "`{words}` looks like a heading; call the column of seeds `seed` or, if this is a seed, put a line \
             `seed` at the top"
        )));
    }
    Ok(())
}

/// Rows that all have numbers in the same columns and words in the others are a table, and not a list.
fn refuse_unnamed_columns(rows: &[Row]) -> Result<(), Mistake> {
    let [first, _, ..] = rows else { return Ok(()) };
    let is_numeric: Vec<bool> = first.filled().map(cell::is_numeric).collect();
    let are_alike = rows.iter().all(|row| row.filled().map(cell::is_numeric).eq(is_numeric.iter().copied()));
    if are_alike && first.has_numbers() && first.has_text() {
        return Err(first.mistake("this looks like a table; give it headings, and call one of them `seed`".into()));
    }
    Ok(())
}

/// Takes the column called `seed` from the CSV that starts at `heading`. The rows `above` are its title.
fn read_table(text: &str, heading: &Row, above: &[Row]) -> Result<Vec<Item>, Mistake> {
    let rows = csv_rows(text, heading)?;
    let headings = &rows[0].cells;
    let columns: Vec<usize> = (0..headings.len()).filter(|&column| is_seed_heading(&headings[column])).collect();
    let [column] = columns[..] else {
        return Err(heading.mistake("a table needs one kind of separator, and one column called `seed`".into()));
    };
    let seeds = rows[1..].iter().filter_map(|row| row.cells.get(column));
    refuse_seeds_above(above, seeds.map(String::as_str))?;

    let mut items = Vec::new();
    for row in &rows[1..] {
        // Joined tables repeat their headings.
        if row.cells == *headings || cell::is_comment(&row.cells[0]) {
            continue;
        }
        if row.cells.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
            return Err(row.mistake(format!("this row has more cells than the {} headings", headings.len())));
        }
        if let Some(cell) = row.cells.get(column).filter(|cell| !cell.is_empty()) {
            items.extend(cell::read(cell).map_err(|why| row.mistake(why))?);
        }
    }
    Ok(items)
}

/// The rows from `heading` on, split at the separator that it uses.
fn csv_rows(text: &str, heading: &Row) -> Result<Vec<Row>, Mistake> {
    let lines: Vec<&str> = text.lines().skip(heading.line - 1).collect();
    let separator = SEPARATORS.into_iter().find(|&separator| lines[0].contains(separator)).unwrap_or(',');
    let table = lines.join("\n");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(table.as_bytes());
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record.map_err(|error| heading.mistake(error.to_string()))?;
        let line = heading.line + record.position().map_or(0, |position| position.line() as usize - 1);
        rows.push(Row { line, cells: record.iter().map(|cell| cell::trimmed(cell).to_owned()).collect() });
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seeds(text: &str) -> Vec<String> {
        let mut seeds = Vec::new();
        for item in read(text).unwrap_or_else(|mistake| panic!("{text:?}: {mistake:?}")) {
            match item {
                Item::Numbers(range) => seeds.extend(range.map(|number| number.to_string())),
                Item::Text(seed) => seeds.push(seed.to_string()),
            }
        }
        seeds
    }

    #[test]
    fn numbers_are_read_however_they_are_written() {
        for text in [
            "1,2,3\n\"4\"\n5 # good\n",
            "1 2 3\n4,\n5.0",
            "1-3,4;5",
            "1 - 3\n4 to 5",
            "1..2 3–5",
            "1\t2\t3\n'4\n=\"5\"",
            "001,002,003\n4#best\n\u{feff}5\u{200b}\n\u{1a}",
            "[1, 2, 3,\n 4, 5]\n",
            "\"1,2,3\"\n\"4-5\"",
            "```text\n1..5\n```",
            "Seeds:\n1..5",
            "\"seed\",,\n1,,\n,,\n2..5,,",
            "Good maps\n\nSeed\n1..3\nseed\n4\n5",
            "sep=;\nscore;Seed;note\n0,5;1;\"wet;\nflat\"\n;;\n0,9;2..5;",
            "\tseed\trivers\n0\t1.0\t9\n1\t2-5\t8",
            "seed,rivers\n1..3,9\nseed,rivers\n# dull\n4..5,8",
        ] {
            assert_eq!(seeds(text), ["1", "2", "3", "4", "5"], "{text:?}");
        }
    }

    #[test]
    fn text_stays_text() {
        let texts =
            ["the long winter", "Room #5", "C#", "12 monkeys", "-5", "2024-01-15", "seed-1", "5\" disk", "'tis"];
        assert_eq!(seeds(&texts.join("\n")), texts);
        assert_eq!(seeds("a, \"b, \"\"c\"\"\" # two\n'=1+1"), ["a", "b, \"c\"", "=1+1"]);
        assert_eq!(seeds("seed\nwinter\n1\n2"), ["winter", "1", "2"]);
        assert_eq!(seeds("winter\n1\nspring\n2"), ["winter", "1", "spring", "2"]);
    }

    #[test]
    fn what_has_two_readings_is_refused_at_its_line() {
        for (text, line, why) in [
            ("id\n1\n2", 1, "looks like a heading"),
            ("# mine\nBest seeds\n1", 2, "looks like a heading"),
            ("id,rivers\n1,9\n2,8", 1, "looks like a heading"),
            ("1,wet\n2,dry", 1, "looks like a table"),
            ("winter\nseed\nspring", 1, "above the heading"),
            ("7\nseed\n8", 1, "above the heading"),
            ("seed,1,2", 1, "a line of its own"),
            ("seed,note\n1,wet\n2,000,dry", 3, "more cells"),
            ("5\n1,000", 2, "one number or several"),
            ("5\n1..10 000", 2, "one number or several"),
            ("5\n\"1,234\"", 2, "one number or several"),
            ("5\n1\u{a0}234", 2, "one number or several"),
            ("5\n1.000", 2, "no whole number"),
            ("5\n7.5", 2, "no whole number"),
            ("5\nSeed: 7", 2, "no whole number"),
            ("5\n- 7", 2, "no whole number"),
            ("5\n1.23457E+18", 2, "lost digits"),
            ("5\n#REF!", 2, "is missing"),
            ("seed,note\n-,text\n1,wet", 2, "is missing"),
            ("5\n9-1", 2, "the lower first"),
            ("5\n\"7", 2, "never closed"),
        ] {
            let mistake = read(text).expect_err(text);
            assert!(mistake.line == line && mistake.why.contains(why), "{text:?}: {mistake:?}");
        }
    }
}
