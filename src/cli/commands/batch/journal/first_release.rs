//! The journals of release 0.1.0. Nothing here may change.
//!
//! Their records name no seed, and two runs at once could interleave them, which leaves no sure trace. So no figure is
//! taken from one. Each seed is measured again, and a record that agrees only spares its files from being rewritten.

use std::collections::BTreeMap;

use hexsynth::{Crop, Metrics};
use serde::Deserialize;

use super::plan::{self, Request};
use crate::args::choice_name;

pub(super) const NOTE: &str = "this batch was begun by hexsynth 0.1.0, whose journal does not say which figures are \
    whose; its seeds are measured again, and its files are kept";

/// The options that a plan of that release covered.
const OPTIONS: [&str; 13] = [
    "--where",
    "--best",
    "--by",
    "--format",
    "--style",
    "--view",
    "--cell-size",
    "--crop",
    "--coords",
    "--crisp",
    "--hide",
    "--players",
    "--font",
];

/// Checksums of the request.
#[derive(Deserialize)]
pub(super) struct Plan {
    pub preset: u32,
    seeds: u32,
    options: u32,
}

impl Plan {
    pub fn change_to(&self, plan: &plan::Plan, request: &Request<'_>) -> Option<String> {
        if let Some(change) = plan.change_of_worlds(self.preset, self.seeds) {
            return Some(change);
        }
        if let Some(newer) = plan.options.keys().find(|name| !OPTIONS.contains(&name.as_str())) {
            return Some(format!("{newer} has changed"));
        }
        if crc32fast::hash(options_text(request).as_bytes()) != self.options {
            return Some("the search, the formats or the picture options have changed".into());
        }
        None
    }
}

/// The text whose checksum that release stored: the `Debug` output of its types, as they were then.
fn options_text(request: &Request<'_>) -> String {
    let search = request.search;
    let paths = request.publisher.paths(&request.source.name);
    let files: Vec<_> = paths.iter().map(|path| path.file_name()).collect();
    let map = &request.publisher.options;
    let crop = match map.crop {
        Some(Crop { first, width, height }) => format!(
            "Some(Crop {{ first: Cell {{ row: {}, col: {} }}, width: {width}, height: {height} }})",
            first.row, first.col
        ),
        None => "None".into(),
    };
    let hidden: Vec<String> = map.hidden.iter().map(variant).collect();
    format!(
        "(SearchArgs {{ conditions: {:?}, best: {:?}, by: {:?} }}, {files:?}, MapOptions {{ style: {}, view: {}, \
         cell_size: {:?}, crop: {crop}, coords: {}, crisp: {}, hidden: [{}], font: {} }})",
        search.conditions,
        search.best,
        search.by,
        variant(&map.style),
        variant(&map.view),
        map.cell_size,
        map.coords,
        map.crisp,
        hidden.join(", "),
        if map.font.is_some() { "Some(Font { .. })" } else { "None" },
    )
}

/// `Atlas`, for the choice `atlas`.
fn variant(choice: &impl clap::ValueEnum) -> String {
    let mut name = choice_name(choice);
    name[..1].make_ascii_uppercase();
    name
}

#[derive(Deserialize)]
pub(super) struct Record {
    metrics: Result<Figures, String>,
    has_files: bool,
}

impl Record {
    pub fn world_with_files(&self) -> Option<Fingerprint> {
        self.metrics.as_ref().ok().filter(|_| self.has_files).map(Figures::fingerprint)
    }
}

/// Those metrics that every release measures alike.
#[derive(Deserialize)]
struct Figures {
    rivers: usize,
    road_length: usize,
    terrain: BTreeMap<String, f64>,
    units: BTreeMap<String, usize>,
}

impl Figures {
    fn fingerprint(&self) -> Fingerprint {
        let figures = serde_json::json!([self.rivers, self.road_length, self.terrain, self.units]);
        Fingerprint(crc32fast::hash(figures.to_string().as_bytes()))
    }
}

/// Tells the worlds of one preset apart by their figures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint(u32);

impl Fingerprint {
    pub fn of(metrics: &Metrics) -> Self {
        let figures = Figures {
            rivers: metrics.rivers,
            road_length: metrics.road_length,
            terrain: metrics.terrain.clone().into_iter().collect(),
            units: metrics.units.clone().into_iter().collect(),
        };
        figures.fingerprint()
    }
}
