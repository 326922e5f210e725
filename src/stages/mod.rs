//! The stages. Each is a function from what earlier stages made, its rules and its own random stream to its output.
//!
//! `pipeline.rs` states how they connect, and `generator.rs` runs them.

mod alteration;
mod blur;
mod climate;
mod countries;
mod counts;
mod edits;
mod elevation;
mod features;
mod generator;
mod independents;
mod materials;
mod names;
mod noise;
mod occupancy;
mod overlays;
mod part;
mod pipeline;
mod population;
mod prizes;
mod provinces;
mod rerun;
mod rivers;
mod roads;
mod rolls;
mod scan;
mod site;
mod sited;
mod stock;
mod terrain;
mod territory;
mod weather;

pub use generator::{Generator, generate};
