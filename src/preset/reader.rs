//! Reads the schema's types out of a [`Node`] tree with serde, and goes on after a mistake.
//!
//! Serde stops at its first error. To report them all, the node at fault is set aside and the
//! tree is read again, until it reads cleanly.

use std::fmt::{self, Display};
use std::{ptr, vec};

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Expected, IntoDeserializer, Unexpected, Visitor};

use super::schema::tables_with;
use super::tree::{Entry, Node, Table, Value};
use crate::diagnostics::Problem;
use crate::limits;
use crate::spelling::{fold, suggest};

/// Reads what can be read of `root`. Whatever is wrong is left at its default and added to `problems`.
pub(super) fn read<T: DeserializeOwned>(root: &Node, problems: &mut Vec<Problem>) -> Option<T> {
    let mut set_aside = Vec::new();
    while problems.len() < limits::REPORTED_PROBLEMS {
        let error = match T::deserialize(Reader { node: root, set_aside: &set_aside }) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        let at_fault = error.at_fault.unwrap_or(root);
        let path = path_to(root, at_fault)?;
        let node = path.last().map_or(root, |step| step.node);
        // A list that is short or a table that lacks a key only because of an earlier mistake is no news.
        if !children(node).any(|child| set_aside.contains(&ptr::from_ref(child.node))) {
            problems.push(error.kind.problem(node, &path));
        }
        if path.is_empty() {
            break;
        }
        set_aside.push(at_fault);
    }
    None
}

/// One step from a node to its child.
struct PathStep<'a> {
    label: String,
    entry: Option<&'a Entry>,
    node: &'a Node,
}

fn children(node: &Node) -> Box<dyn Iterator<Item = PathStep<'_>> + '_> {
    match &node.value {
        Value::Table(table) => Box::new(table.values().map(|entry| PathStep {
            label: entry.key.clone(),
            entry: Some(entry),
            node: &entry.node,
        })),
        Value::List(items) => Box::new(items.iter().enumerate().map(|(position, node)| PathStep {
            label: node.name().map_or_else(|| (position + 1).to_string(), str::to_owned),
            entry: None,
            node,
        })),
        _ => Box::new(std::iter::empty()),
    }
}

fn path_to(node: &Node, target: *const Node) -> Option<Vec<PathStep<'_>>> {
    if ptr::eq(node, target) {
        return Some(Vec::new());
    }
    children(node).find_map(|step| {
        let mut path = path_to(step.node, target)?;
        path.insert(0, step);
        Some(path)
    })
}

/// One mistake, and the innermost node that was being read when it was found.
#[derive(Debug)]
struct ReadError {
    kind: Box<ErrorKind>,
    at_fault: Option<*const Node>,
}

#[derive(Debug)]
enum ErrorKind {
    Expected(String),
    UnknownKey(&'static [&'static str]),
    UnknownChoice(&'static [&'static str]),
    MissingKey(&'static str),
}

impl ErrorKind {
    fn problem(self, node: &Node, path: &[PathStep<'_>]) -> Problem {
        // A position in `[0, 20]` is not worth naming: the marker under the line shows it.
        let is_plain_item = path.last().is_some_and(|step| step.entry.is_none()) && !node.is_table();
        let subject = match path {
            [list @ .., _] if is_plain_item => format!("each item of `{}`", dotted(list)),
            _ => format!("`{}`", dotted(path)),
        };
        let message = match (self, &node.value, path) {
            (Self::UnknownKey(keys), _, [table @ .., PathStep { entry: Some(entry), .. }]) => {
                return unknown_key(entry, table, keys);
            }
            (Self::UnknownChoice(choices), Value::Text(word), _) => {
                let problem = Problem::new(format!("{subject} cannot be `{word}`"), node.origin.clone());
                return problem.help(suggest(word, choices.iter().copied()));
            }
            (Self::UnknownKey(choices) | Self::UnknownChoice(choices), ..) => {
                format!("{subject} must be one of: {}", choices.join(", "))
            }
            (Self::MissingKey(key), ..) => format!("{subject} needs a `{key}`"),
            (Self::Expected(what), ..) => format!("{subject} must be {what}"),
        };
        Problem::new(message, node.origin.clone())
    }
}

/// `entry` is in the table that `path` leads to, which has only these `keys`.
fn unknown_key(entry: &Entry, path: &[PathStep<'_>], keys: &[&str]) -> Problem {
    let place = if path.is_empty() { String::new() } else { format!(" in `{}`", dotted(path)) };
    let problem = Problem::new(format!("unknown key `{}`{place}", entry.key), entry.key_origin.clone());
    // A key at the top may only lack the heading of its table.
    let key = fold(&entry.key);
    let tables = if path.is_empty() { tables_with(&key) } else { Vec::new() };
    if tables.is_empty() {
        return problem.help(suggest(&entry.key, keys.iter().copied()));
    }
    let full_keys: Vec<_> = tables.iter().map(|table| format!("`{table}.{key}`")).collect();
    problem.help(format!("did you mean {}?", full_keys.join(" or ")))
}

fn dotted(path: &[PathStep<'_>]) -> String {
    path.iter().map(|step| step.label.as_str()).collect::<Vec<_>>().join(".")
}

impl ReadError {
    #[cold]
    fn new(kind: ErrorKind) -> Self {
        Self { kind: Box::new(kind), at_fault: None }
    }

    fn within(self, node: &Node) -> Self {
        Self { at_fault: self.at_fault.or(Some(node)), ..self }
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.kind)
    }
}

impl std::error::Error for ReadError {}

impl de::Error for ReadError {
    /// The schema's own types use this to say what they expect.
    #[cold]
    fn custom<T: Display>(expected: T) -> Self {
        Self::new(ErrorKind::Expected(expected.to_string()))
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::custom(expected)
    }

    fn invalid_value(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::custom(expected)
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Self::custom(expected)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(ErrorKind::MissingKey(key))
    }
}

type Items<'a> = SeqDeserializer<vec::IntoIter<Reader<'a>>, ReadError>;
type Entries<'a> = MapDeserializer<'a, vec::IntoIter<(&'a str, Reader<'a>)>, ReadError>;

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    set_aside: &'a [*const Node],
}

impl<'a> Reader<'a> {
    fn child(self, node: &'a Node) -> Option<Self> {
        (!self.set_aside.contains(&ptr::from_ref(node))).then_some(Self { node, ..self })
    }

    // The next three are not generic, so that they are compiled once and not for each type of the schema.

    fn items(self, items: &'a [Node]) -> Items<'a> {
        SeqDeserializer::new(Vec::from_iter(items.iter().filter_map(|item| self.child(item))).into_iter())
    }

    /// The entries of a table, with their keys as they were spelled.
    fn entries(self, table: &'a Table) -> Entries<'a> {
        let entries = table.values().filter_map(|entry| Some((entry.key.as_str(), self.child(&entry.node)?)));
        MapDeserializer::new(Vec::from_iter(entries).into_iter())
    }

    /// The entries of a table that may have only these `keys`.
    fn fields(self, keys: &'static [&'static str]) -> Result<Entries<'a>, ReadError> {
        let Value::Table(table) = &self.node.value else {
            return self.expected(&format!("a table, whose keys are: {}", keys.join(", ")));
        };
        let mut fields = Vec::with_capacity(table.len());
        for (key, entry) in table {
            let Some(child) = self.child(&entry.node) else { continue };
            if !keys.contains(&key.as_str()) {
                return child.blame(Err(ReadError::new(ErrorKind::UnknownKey(keys))));
            }
            fields.push((key.as_str(), child));
        }
        Ok(MapDeserializer::new(fields.into_iter()))
    }

    fn blame<T>(self, result: Result<T, ReadError>) -> Result<T, ReadError> {
        result.map_err(|error| error.within(self.node))
    }

    fn expected<T>(self, what: &str) -> Result<T, ReadError> {
        self.blame(Err(de::Error::custom(what)))
    }
}

impl<'a> IntoDeserializer<'a, ReadError> for Reader<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'a> de::Deserializer<'a> for Reader<'a> {
    type Error = ReadError;

    #[inline(never)]
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, ReadError> {
        self.blame(match &self.node.value {
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => visitor.visit_seq(self.items(items)),
            Value::Table(table) => visitor.visit_map(self.entries(table)),
        })
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self.node.value {
            Value::Bool(flag) => visitor.visit_bool(flag),
            _ => self.expected("true or false"),
        }
    }

    #[inline(never)]
    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let origin = &self.node.origin;
        match &self.node.value {
            Value::Text(text) => self.blame(visitor.visit_str(text)),
            // `--set title=1984` means text, though it looks like a number.
            _ if origin.is_override() && !origin.text().contains(['[', '{', '=']) => {
                self.blame(visitor.visit_str(origin.text().trim()))
            }
            _ => self.expected("text in quotes"),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_some(self)
    }

    #[inline(never)]
    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let items = match &self.node.value {
            Value::List(items) => items,
            Value::Text(_) => std::slice::from_ref(self.node),
            Value::Table(_) => {
                return self.expected("a list; start each of its items with double brackets, as in [[terrain]]");
            }
            _ => return self.expected("a list in square brackets"),
        };
        self.blame(visitor.visit_seq(self.items(items)))
    }

    #[inline(never)]
    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, ReadError> {
        if let Value::Table(table) = &self.node.value {
            self.blame(visitor.visit_map(self.entries(table)))
        } else {
            self.expected("a table of names, as in { plains = ..., \"*\" = ... } where \"*\" is all the others")
        }
    }

    #[inline(never)]
    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        self.blame(visitor.visit_map(self.fields(keys)?))
    }

    #[inline(never)]
    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        match &self.node.value {
            Value::Text(word) if choices.contains(&fold(word).as_str()) => {
                visitor.visit_enum(fold(word).into_deserializer())
            }
            _ => self.blame(Err(ReadError::new(ErrorKind::UnknownChoice(choices)))),
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct
        tuple tuple_struct identifier ignored_any
    }
}
