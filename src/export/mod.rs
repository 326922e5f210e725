//! Worlds as files, one module a format.

mod csv;
mod gdl;
#[cfg(feature = "render")]
mod heightmap;
#[cfg(feature = "render")]
mod png;
mod recipe;
mod scenario;
pub(crate) mod seal;
#[cfg(feature = "render")]
mod svg;
#[cfg(feature = "render")]
mod tmx;

pub use csv::spreadsheet_text;
pub use recipe::Recipe;
