//! Tests of the library and the command, as their users meet them.

mod atlas;
mod bad_presets;
mod batches;
mod browser;
mod cell_width;
mod commands;
mod edits;
mod elevation;
mod engines;
mod exports;
mod faults;
mod files;
mod flat_tops;
mod games;
mod geology;
mod groups;
mod hand_edits;
mod handouts;
mod heightmaps;
mod hexcrawl;
mod imports;
mod in_freeciv;
mod in_godot;
mod in_wesnoth;
mod landscapes;
mod manual;
mod overlays;
mod pictures;
mod pinned;
mod poppler;
mod preset_schema;
mod presets;
mod print;
mod random_changes;
mod random_presets;
mod realms;
mod reproducibility;
mod rerolls;
mod routes;
mod scenarios;
mod settlements;
mod sites;
mod stages;
mod starts;
mod stocking;
mod stored_files;
mod support;
mod symmetry;
mod table_formats;
mod tuning;
mod versions;
mod xconq;

/// The command's own. Tests spend a tenth of their time in the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
