use std::ops::Range;
use std::str::FromStr;

use super::schema::takes_list;
use super::syntax::parse_value;
use super::tree::{Entry, Node, Origin, Table, Value};
use crate::Error;
use crate::source::SourceKind;
use crate::spelling::fold;

/// No key of a preset is nested nearly this deep.
const MAX_STEPS: usize = 12;
/// No value has lists within lists within lists.
const LIST_DEPTH: usize = 2;

/// One setting that replaces a preset's own, written `KEY=VALUE`.
///
/// The key is a dotted path, in which a name picks an item of a list. The value is TOML, or plain text.
/// A list needs no brackets or quotes: `names.styles=fjord,dune`.
///
/// ```
/// use hexsynth::Preset;
///
/// let overrides = ["world.width=90".parse()?, "terrain.sea.color=#003366".parse()?];
/// assert_eq!(Preset::load_with("quest", &overrides)?.map().width(), 90);
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Override(pub(super) Node);

impl FromStr for Override {
    type Err = Error;

    fn from_str(setting: &str) -> Result<Self, Error> {
        let (steps, value_start) = split_key(setting).ok_or_else(|| malformed(setting, "has no `=`"))?;
        let keys: Vec<&str> = steps.iter().map(|step| setting[step.clone()].trim().trim_matches(['"', '\''])).collect();
        if keys.len() > MAX_STEPS || keys.contains(&"") {
            return Err(malformed(setting, "has no proper key"));
        }
        let origin = Origin::new("command line", setting, SourceKind::Override);
        let mut node = read_setting(&keys, origin.at(value_start..setting.len()));
        for (step, key) in steps.into_iter().zip(keys).rev() {
            let entry = Entry { key: key.to_owned(), key_origin: origin.at(step), node };
            node = Node { value: Value::Table(Table::from([(fold(key), entry)])), origin: origin.at(0..setting.len()) };
        }
        Ok(Self(node))
    }
}

fn malformed(setting: &str, why: &str) -> Error {
    Error::Invalid(format!("`{}` {why}; write KEY=VALUE, such as altitude.smoothing=5", setting.escape_debug()))
}

/// Where each step of the key lies, and where the value starts. Double quotes protect `.` and `=`.
fn split_key(setting: &str) -> Option<(Vec<Range<usize>>, usize)> {
    let mut steps = Vec::new();
    let mut start = 0;
    let mut quoted = false;
    for (position, c) in setting.char_indices() {
        quoted ^= c == '"';
        if !quoted && matches!(c, '.' | '=') {
            steps.push(start..position);
            start = position + 1;
            if c == '=' {
                return Some((steps, start));
            }
        }
    }
    None
}

/// Shells eat quotes and brackets, so only the key can tell the list `fjord,dune` from the title `Here, now`.
fn read_setting(keys: &[&str], origin: Origin) -> Node {
    let text = origin.text().trim();
    if let Some(node) = read_toml(&origin) {
        return node;
    }
    let folded: Vec<String> = keys.iter().map(|key| fold(key)).collect();
    // Quoted items, and numbers where the schema allows more than one shape, are a list under any key.
    if text.contains(',')
        && let Some(list) = parse_value(&format!("[{text}]"), &origin)
        && (text.contains(['"', '\'']) || !takes_list(&folded))
    {
        return list;
    }
    let may_be_list = text.is_empty() || text.contains([',', '[']);
    let is_one_sentence = holds_sentences(&folded) && !text.starts_with(['[', '"']) && text.contains(' ');
    if may_be_list && !is_one_sentence && takes_list(&folded) {
        return read_list(origin, LIST_DEPTH);
    }
    read_text(origin)
}

/// The items of these lists are prose, which has commas of its own.
fn holds_sentences(keys: &[String]) -> bool {
    let is_notes = matches!(keys, [.., key] if key == "notes" || key == "caveats");
    // As in `stock.things.orc.text.note`.
    let is_text_of_a_thing = matches!(keys, [_, _, _, key, _] if key == "text");
    is_notes || is_text_of_a_thing
}

/// To TOML, the color `#003366` would be a comment.
fn read_toml(origin: &Origin) -> Option<Node> {
    let text = origin.text().trim();
    if text.starts_with('#') { None } else { parse_value(text, origin) }
}

fn read_text(origin: Origin) -> Node {
    Node { value: Value::Text(origin.text().trim().to_owned()), origin }
}

/// Reads a list whose brackets, and the quotes of whose items, may be missing.
fn read_list(origin: Origin, depth: usize) -> Node {
    let contents = inside_brackets(&origin).unwrap_or_else(|| origin.clone());
    let mut items = Vec::new();
    for item in split_items(&contents) {
        items.push(match read_toml(&item) {
            Some(node) => node,
            None if depth > 1 && inside_brackets(&item).is_some() => read_list(item, depth - 1),
            None => read_text(item),
        });
    }
    Node { value: Value::List(items), origin }
}

/// What a pair of brackets encloses, if that is all there is.
fn inside_brackets(origin: &Origin) -> Option<Origin> {
    let text = origin.text();
    let is_enclosed = text.trim().starts_with('[') && text.trim().ends_with(']') && split_items(origin).len() == 1;
    if !is_enclosed {
        return None;
    }
    let opening = origin.span.start + text.find('[')?;
    let closing = origin.span.start + text.rfind(']')?;
    Some(origin.at(opening + 1..closing))
}

/// The parts between those commas that no brackets, braces or double quotes enclose.
fn split_items(origin: &Origin) -> Vec<Origin> {
    let mut items = Vec::new();
    let mut start = origin.span.start;
    let mut depth = 0;
    let mut quoted = false;
    for (offset, c) in origin.text().char_indices() {
        let position = origin.span.start + offset;
        match c {
            '"' => quoted = !quoted,
            _ if quoted => {}
            '[' | '{' | '(' => depth += 1,
            ']' | '}' | ')' => depth -= 1,
            ',' if depth == 0 => {
                items.push(origin.at(start..position));
                start = position + 1;
            }
            _ => {}
        }
    }
    items.push(origin.at(start..origin.span.end));
    items.retain(|item| !item.text().trim().is_empty());
    items
}
