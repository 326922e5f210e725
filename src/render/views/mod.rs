//! Pictures that explain a preset: its fields, its ranges and its stages.

mod field;
mod ranges;
mod sheet;
mod stages;
mod thumbnail;

pub(super) use field::{Field, draw_wind};
pub(super) use ranges::ranges;
pub(super) use stages::stages;
pub(super) use thumbnail::thumbnail;
