//! What Tiled's two formats share: the attributes of each part of a map, and which tileset a tile is taken from.

use serde_json::{Map, Value, json};

use super::level::{Level, Object, TileLayer};
use crate::World;
use crate::render::tileset::{COLUMNS, Motif, TileShape};
use crate::spelling::fold;

/// The two formats give most of them the same names.
pub(super) type Attributes = Map<String, Value>;

pub(super) fn attributes(object: Value) -> Attributes {
    match object {
        Value::Object(attributes) => attributes,
        _ => Attributes::new(),
    }
}

/// A map numbers the tiles of all its tilesets together, from 1. The preset's own tileset comes after ours, with room
/// for ours to grow, so that its numbers do not shift either.
pub(super) const FIRST_OF_OWN_ART: u32 = 100_001;

pub(super) struct TiledMap<'w> {
    pub level: Level<'w>,
}

impl<'w> TiledMap<'w> {
    pub fn of(world: &'w World) -> Self {
        Self { level: Level::of(world, TileShape::for_tiled(world)) }
    }

    pub fn attributes(&self) -> Attributes {
        let map = self.level.world.map();
        let shape = self.level.tiles.shape;
        let (width, height) = shape.size();
        attributes(json!({
            "version": "1.8",
            "orientation": "hexagonal",
            "renderorder": "right-down",
            "width": map.columns(),
            "height": map.rows(),
            "tilewidth": width,
            "tileheight": height,
            "hexsidelength": shape.side_length,
            "staggeraxis": if map.is_flat_topped() { "x" } else { "y" },
            "staggerindex": "odd",
            "nextlayerid": self.level.tile_layers().len() + self.level.object_layers().len() + 1,
            "nextobjectid": self.level.object_count() + 1,
        }))
    }

    pub fn our_tileset(&self) -> Attributes {
        let tiles = &self.level.tiles;
        let (width, height) = tiles.shape.size();
        attributes(json!({
            "firstgid": 1,
            "name": "hexsynth",
            "tilewidth": width,
            "tileheight": height,
            "tilecount": COLUMNS * tiles.rows(),
            "columns": COLUMNS,
        }))
    }

    /// The tileset that the preset names, if it names one.
    pub fn own_art(&self) -> Option<Attributes> {
        let source = self.level.world.preset.own_tileset()?;
        Some(attributes(json!({ "firstgid": FIRST_OF_OWN_ART, "source": source })))
    }

    pub fn tile_layer(&self, id: usize, layer: &TileLayer<'_>) -> Attributes {
        let map = self.level.world.map();
        attributes(json!({ "id": id, "name": layer.name, "width": map.columns(), "height": map.rows() }))
    }

    /// The tiles of `layer` with commas between, and a line for each row.
    pub fn write_rows(&self, out: &mut impl std::io::Write, layer: &TileLayer<'_>) -> std::io::Result<()> {
        let map = self.level.world.map();
        for row in 0..map.rows() {
            let motifs = map.drawn_row(row).map(|cell| (layer.motif_at)(cell?));
            let ids: Vec<String> = motifs.map(|motif| motif.map_or(0, |motif| self.id_of(motif)).to_string()).collect();
            writeln!(out, "{}{}", ids.join(","), if row + 1 < map.rows() { "," } else { "" })?;
        }
        Ok(())
    }

    /// One with a tile is placed by its bottom left corner, since many readers know no other way.
    pub fn object(&self, object: &Object<'_>) -> Attributes {
        let shape = self.level.tiles.shape;
        let (x, y) = shape.center_of(object.at);
        let (width, height) = shape.size();
        let mut all = attributes(json!({ "id": object.id, "name": object.name, "type": object.class, "x": x, "y": y }));
        if let Some(motif) = object.motif {
            let x = x - width / 2;
            let y = y + height / 2;
            all.extend(attributes(
                json!({ "x": x, "y": y, "gid": self.id_of(motif), "width": width, "height": height }),
            ));
        }
        all
    }

    fn id_of(&self, motif: Motif) -> u32 {
        let games = &self.level.world.rules().games;
        let of_own_art = match motif {
            Motif::Terrain(terrain) => games.tiles.terrains[terrain],
            Motif::Overlay(overlay) => games.tiles.overlays[overlay],
            Motif::Unit(kind, _) => games.tiles.units[kind],
            Motif::Line(line, mask) => {
                games.line_tiles.get(&fold(&self.level.tiles.lines[line].name)).map(|first| first + u32::from(mask))
            }
            Motif::Country(_) => None,
        };
        match of_own_art {
            Some(tile) => FIRST_OF_OWN_ART + tile,
            None => 1 + self.level.tiles.number_of(motif),
        }
    }
}
