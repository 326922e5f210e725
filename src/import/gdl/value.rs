//! The values that GDL is written in and computes with.

use std::fmt;
use std::rc::Rc;

use super::Reading;
use crate::limits::{GDL_DEPTH, GDL_ITEMS};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::import) enum Value {
    /// `10`, `10%` and `0.10` are all 10.
    Number(i32),
    Text(Rc<str>),
    Symbol(Rc<str>),
    /// By its place among the types of its kind.
    Type(Kind, usize),
    List(Rc<List>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum Kind {
    Unit,
    Terrain,
    Material,
    Advance,
}

/// Lists share their parts, so they know how large they would be if written out.
#[derive(Debug, PartialEq)]
pub(in crate::import) struct List {
    items: Vec<Value>,
    depth: usize,
    size: usize,
}

impl Value {
    pub fn list(items: Vec<Self>) -> Reading<Self> {
        let depth = 1 + items.iter().map(Self::depth).max().unwrap_or(0);
        let size = items.iter().map(Self::size).fold(1, usize::saturating_add);
        if depth > GDL_DEPTH {
            return Err(too_deep());
        }
        if size > GDL_ITEMS {
            return Err(format!("a list is beyond the limit of {GDL_ITEMS} items"));
        }
        Ok(Self::List(Rc::new(List { items, depth, size })))
    }

    pub fn nil() -> Self {
        Self::List(Rc::new(List { items: Vec::new(), depth: 1, size: 1 }))
    }

    fn depth(&self) -> usize {
        if let Self::List(list) = self { list.depth } else { 0 }
    }

    pub fn size(&self) -> usize {
        if let Self::List(list) = self { list.size } else { 1 }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(list) = self { Some(&list.items) } else { None }
    }

    /// The items of a list, or else the value by itself.
    pub fn items(&self) -> &[Self] {
        self.as_list().unwrap_or(std::slice::from_ref(self))
    }

    /// Every atom in it, however deep.
    pub fn atoms(&self) -> Vec<Self> {
        match self.as_list() {
            Some(items) => items.iter().flat_map(Self::atoms).collect(),
            None => vec![self.clone()],
        }
    }

    /// A list that starts with a symbol: that symbol, and the rest.
    pub fn as_form(&self) -> Option<(&str, &[Self])> {
        match self.as_list()? {
            [Self::Symbol(head), rest @ ..] => Some((head, rest)),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<i32> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The letters of a string or a symbol.
    pub fn as_word(&self) -> Option<&str> {
        if let Self::Text(word) | Self::Symbol(word) = self { Some(word) } else { None }
    }

    pub fn as_index(&self) -> Option<usize> {
        if let Self::Type(_, index) = self { Some(*index) } else { None }
    }

    /// Whether it is 0 or `nil`.
    pub fn is_nothing(&self) -> bool {
        self.as_number() == Some(0) || self.as_list() == Some(&[])
    }
}

pub(super) fn too_deep() -> String {
    format!("lists can be nested at most {GDL_DEPTH} deep")
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Symbol(symbol) => write!(f, "`{symbol}`"),
            Self::Type(kind, _) => write!(f, "a type of {}", format!("{kind:?}").to_lowercase()),
            Self::List(_) => f.write_str("a list"),
        }
    }
}
