//! Worlds as files, one module a format.

mod csv;
#[cfg(feature = "render")]
mod format;
#[cfg(feature = "render")]
mod gazetteer;
pub(crate) mod gdl;
#[cfg(feature = "render")]
mod heightmap;
mod netrpg;
#[cfg(feature = "render")]
pub(crate) mod png;
#[cfg(feature = "render")]
mod svg;
mod text;
#[cfg(feature = "render")]
mod tmx;

pub use csv::spreadsheet_text;
#[cfg(feature = "render")]
pub use format::{Exporter, Format, FormatFile};
