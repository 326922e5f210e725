//! Tests of the library and the command, as their users meet them.

mod bad_presets;
mod batches;
mod browser;
mod commands;
mod exports;
mod files;
mod heightmaps;
mod imports;
mod landscapes;
mod manual;
mod pictures;
mod pinned;
mod preset_schema;
mod presets;
mod random_presets;
mod reproducibility;
mod scenarios;
mod stages;
mod stocking;
mod stored_files;
mod support;
mod table_formats;
mod tuning;
mod versions;
mod xconq;
