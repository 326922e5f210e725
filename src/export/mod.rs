//! Worlds as files.

#[cfg(feature = "render")]
mod png;
mod recipe;
mod scenario;
pub(crate) mod seal;
#[cfg(feature = "render")]
mod svg;

pub use recipe::Recipe;
