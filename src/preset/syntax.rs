//! Turns TOML text into a [`Node`] tree.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::statements::{Statement, Statements};
use super::tree::{Entry, Node, Origin, Table, Value};
use crate::diagnostics::Problem;
use crate::limits;
use crate::spelling::fold;

/// The settings in the TOML document at `origin`, or its syntax errors.
pub(super) fn parse_document(origin: &Origin) -> Result<Node, Vec<Problem>> {
    let text = &origin.source.text;
    let (table, errors) = DeTable::parse_recoverable(text);
    let errors: Vec<_> = errors.iter().filter(|error| !is_bare_name_in_another_script(error, text)).collect();
    if !errors.is_empty() {
        let problems = broken_statements(origin);
        return Err(if problems.is_empty() { clashes(&errors, origin) } else { problems });
    }
    let mut problems = Vec::new();
    let value = Value::Table(convert_table(table.into_inner(), origin, &mut problems));
    if problems.is_empty() { Ok(Node { value, origin: origin.clone() }) } else { Err(problems) }
}

/// One problem for each statement that is wrong in itself.
fn broken_statements(origin: &Origin) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut statements = Statements::of(&origin.source.text);
    while let Some(statement) = statements.next() {
        if let Some(problem) = first_problem(&statement, origin) {
            problems.push(problem);
            statements.recover();
        }
        if problems.len() == limits::REPORTED_PROBLEMS {
            break;
        }
    }
    problems
}

fn first_problem(statement: &Statement, origin: &Origin) -> Option<Problem> {
    let Statement { span, unclosed } = statement;
    let text = &origin.source.text[span.clone()];
    let (_, errors) = DeTable::parse_recoverable(text);
    let errors = errors.iter().filter(|error| !is_bare_name_in_another_script(error, text));
    // A string that is never closed swallows the rest of its line, so it is the cause of whatever else is wrong.
    let first = errors.min_by_key(|error| (!is_unclosed_string(error), error.span().map_or(usize::MAX, |at| at.start)));
    let parsed = first.map(|error| {
        let place = error.span().unwrap_or(0..text.len());
        syntax_problem(error.message(), origin.at(span.start + place.start..span.start + place.end))
    });
    // So does a color without quotes, for which there is advice.
    let is_explained =
        first.is_some_and(is_unclosed_string) || parsed.as_ref().is_some_and(|found| found.help.is_some());
    match unclosed {
        Some(opening) if !is_explained => Some(never_closed(&origin.at(opening.clone()))),
        _ => parsed,
    }
}

/// The problem of a bracket, or of three quotes, without a partner.
fn never_closed(opening: &Origin) -> Problem {
    let closing = match opening.text() {
        "[" => "]",
        "{" => "}",
        quotes => quotes,
    };
    let problem = Problem::new(format!("this `{}` is never closed", opening.text()), opening.clone());
    problem.help(format!("add the missing `{closing}`"))
}

fn is_unclosed_string(error: &toml::de::Error) -> bool {
    error.message().contains("string, expected")
}

/// The `errors` of a document whose statements are each sound, such as a key that is set twice.
///
/// A heading that is lost or mistyped causes many, so one is reported for each table, and none for the same word again.
fn clashes(errors: &[&toml::de::Error], origin: &Origin) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    let mut last_end = None;
    for error in errors {
        let at = origin.at(error.span().unwrap_or(0..0));
        let since_last = last_end.and_then(|end| origin.source.text.get(end..at.span.start));
        let is_in_same_table =
            since_last.is_some_and(|text| !text.lines().skip(1).any(|line| line.trim_start().starts_with('[')));
        last_end = Some(at.span.end);
        if !is_in_same_table && !problems.iter().any(|problem| problem.origin.text() == at.text()) {
            problems.push(syntax_problem(error.message(), at));
        }
        if problems.len() == limits::REPORTED_PROBLEMS {
            break;
        }
    }
    problems
}

/// The TOML value `text`, if it is one. All of it points to `origin`.
pub(super) fn parse_value(text: &str, origin: &Origin) -> Option<Node> {
    let (value, errors) = DeValue::parse_recoverable(text);
    let mut problems = Vec::new();
    let node = convert(value, origin, &mut problems);
    let is_clean = errors.iter().all(|error| is_bare_name_in_another_script(error, text));
    (is_clean && problems.is_empty()).then_some(node)
}

/// TOML wants quotes round a key such as `лес`. People leave them off, and the parser still reads it.
fn is_bare_name_in_another_script(error: &toml::de::Error, text: &str) -> bool {
    let first = error.span().and_then(|span| text.get(span.start..)).and_then(|rest| rest.chars().next());
    let is_letter = |c: char| !c.is_ascii() && !c.is_whitespace() && !is_curly_quote(c) && c != '\u{feff}';
    error.message().starts_with("invalid unquoted key") && first.is_some_and(is_letter)
}

fn is_curly_quote(c: char) -> bool {
    matches!(c, '“' | '”' | '„' | '‘' | '’' | '«' | '»')
}

fn syntax_problem(message: &str, at: Origin) -> Problem {
    let text = &at.source.text;
    let line_start = text.get(..at.span.start).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let help = if line.contains(is_curly_quote) {
        Some("replace the curly quotes with straight ones: \"")
    } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        Some("the line holds a no-break space or the like; retype its spaces")
    } else if value.contains('\\') && (message.contains("escape") || message.contains("unicode")) {
        Some("between double quotes a backslash starts an escape; write a path in single quotes, or with /")
    } else if value.trim_start_matches(['[', ' ']).starts_with('#') && !value.contains("# ") {
        Some("# starts a comment, so a color needs quotes: \"#5a785a\"")
    } else if value.contains('%') && !value.contains('"') {
        Some("write a chance as 5 or as \"5%\"")
    } else if value.trim_end_matches(',').contains(',') && value.chars().all(|c| c.is_ascii_digit() || c == ',') {
        Some("write a decimal as 0.5, a large number as 10000 and a range as [15, 20]")
    } else {
        None
    };
    Problem { help: help.map(str::to_owned), ..Problem::new(message, at) }
}

/// Spans within an override count from its value, not from its source, so it is pointed to whole.
fn locate(origin: &Origin, span: std::ops::Range<usize>) -> Origin {
    if origin.is_override() { origin.clone() } else { origin.at(span) }
}

fn convert(value: Spanned<DeValue<'_>>, within: &Origin, problems: &mut Vec<Problem>) -> Node {
    let origin = locate(within, value.span());
    let value = match value.into_inner() {
        DeValue::Boolean(flag) => Value::Bool(flag),
        DeValue::Integer(n) => {
            Value::Number(i128::from_str_radix(n.as_str(), n.radix()).map_or(f64::NAN, |n| n as f64))
        }
        DeValue::Float(number) => Value::Number(number.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Datetime(moment) => Value::Text(moment.to_string()),
        DeValue::Array(items) => Value::List(items.into_iter().map(|item| convert(item, within, problems)).collect()),
        DeValue::Table(table) => Value::Table(convert_table(table, within, problems)),
    };
    Node { value, origin }
}

fn convert_table(entries: DeTable<'_>, within: &Origin, problems: &mut Vec<Problem>) -> Table {
    let mut table = Table::with_capacity(entries.len());
    for (key, value) in entries {
        let key_origin = locate(within, key.span());
        let key = key.into_inner().into_owned();
        let entry = Entry { node: convert(value, within, problems), key: key.clone(), key_origin: key_origin.clone() };
        if let Some(earlier) = table.insert(fold(&key), entry) {
            let message = format!("`{key}` and `{}` are the same key", earlier.key);
            problems.push(Problem::new(message, key_origin).help("keep only one of them"));
        }
    }
    table
}
