//! GDL, the language of Xconq's games, as its reference manual gives it.

mod evaluate;
mod game;
mod load;
mod read;
mod source;
mod value;
mod variants;

pub(super) use game::{Game, Object};
pub(super) use load::load;
pub(super) use source::Source;
pub(super) use value::{Kind, Value};

/// The error says what is wrong. The loader adds where.
type Reading<T> = Result<T, String>;
