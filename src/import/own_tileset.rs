//! Compares the tileset that a preset names with what the preset says of it.

use std::path::Path;

use crate::Preset;

/// A line has a tile for each mask of its six sides.
const LARGEST_MASK: u32 = 63;

impl Preset {
    /// What is wrong with its [own tileset](Self::own_tileset), for a map that lies in `folder`.
    #[doc(hidden)]
    pub fn own_tileset_warnings(&self, folder: &Path) -> Vec<String> {
        let Some(path) = self.own_tileset().map(|name| folder.join(name)) else { return Vec::new() };
        if !path.is_file() {
            return vec![format!("there is no tileset {}; `tiled.tileset` is a path from the map", path.display())];
        }
        // One in Tiled's JSON is taken on trust.
        let Ok(tileset) = tiled::Loader::new().load_tsx_tileset(&path) else { return Vec::new() };
        let keys = &self.settings().tiled;
        let mut warnings = Vec::new();
        // With each table, how many more tiles an entry needs after the one that it names.
        let tables = [
            ("terrain", &keys.terrain, 0),
            ("overlay", &keys.overlay, 0),
            ("unit", &keys.unit, 0),
            ("line", &keys.line, LARGEST_MASK),
        ];
        for (key, table, further) in tables {
            for (name, first) in table {
                let last = first.unsigned() + further;
                if tileset.get_tile(last).is_none() {
                    warnings.push(format!("`tiled.{key}.{name}` needs tile {last}, which {} lacks", path.display()));
                }
            }
        }
        if keys.tile_size.is_none() {
            let width = tileset.tile_width;
            let height = tileset.tile_height;
            warnings.push(format!("`tiled.tile_size` is not set, and the tileset has tiles of [{width}, {height}]"));
        }
        warnings
    }
}
