use std::ops::Range;
use std::str::FromStr;

use super::syntax::parse_value;
use super::tree::{Entry, Node, Origin, Table, Value};
use crate::Error;
use crate::spelling::fold;

/// No key of a preset is nested nearly this deep.
const MAX_STEPS: usize = 12;

/// One setting that replaces a preset's own, written `KEY=VALUE`.
///
/// The key is a dotted path, in which a name picks an item of a list. The value is TOML, or plain text.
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
        let malformed = |why: &str| {
            Error::Invalid(format!("`{}` {why}; write KEY=VALUE, such as altitude.smoothing=5", setting.escape_debug()))
        };
        let (steps, value_start) = split_key(setting).ok_or_else(|| malformed("has no `=`"))?;
        let key_of = |step: &Range<usize>| setting[step.clone()].trim().trim_matches(['"', '\'']);
        if steps.len() > MAX_STEPS || steps.iter().any(|step| key_of(step).is_empty()) {
            return Err(malformed("has no proper key"));
        }
        let origin = Origin::new("command line", setting, true);
        let mut node = read_value(origin.at(value_start..setting.len()));
        for step in steps.into_iter().rev() {
            let key = key_of(&step);
            let entry = Entry { key: key.to_owned(), key_origin: origin.at(step), node };
            node = Node { value: Value::Table(Table::from([(fold(key), entry)])), origin: origin.at(0..setting.len()) };
        }
        Ok(Self(node))
    }
}

/// Where each step of the key lies, and where the value starts. Double quotes protect `.` and `=`.
fn split_key(setting: &str) -> Option<(Vec<Range<usize>>, usize)> {
    let (mut steps, mut start, mut quoted) = (Vec::new(), 0, false);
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

/// Shells eat quotes and brackets, so `15,20` is a list and anything else that is not TOML is text.
fn read_value(origin: Origin) -> Node {
    let text = origin.text().trim();
    let as_list = || parse_value(&format!("[{text}]"), &origin).filter(|_| text.contains(','));
    let as_text = || Node { value: Value::Text(text.to_owned()), origin: origin.clone() };
    let as_toml = parse_value(text, &origin).filter(|_| !text.starts_with('#'));
    as_toml.or_else(as_list).unwrap_or_else(as_text)
}
