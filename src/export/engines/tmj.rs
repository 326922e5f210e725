//! A map for Tiled, as JSON.

use std::io::{self, BufWriter, Write};

use serde_json::{Value as Json, json};

use super::properties::{Properties, Value};
use super::tiled::{Attributes, TiledMap, attributes};
use crate::World;
use crate::seal::Sealer;

impl World {
    /// Writes the map of [`write_tmx`](Self::write_tmx) in Tiled's JSON format.
    pub fn write_tmj(&self, out: impl Write, tileset_name: &str) -> io::Result<()> {
        let map = TiledMap::of(self);
        let mut out = BufWriter::new(Sealer::new(out));
        let more = json!({
            "type": "map",
            "infinite": false,
            "properties": listed(&map.level.properties()),
            "tilesets": tilesets(&map, tileset_name),
        });
        open_list(&mut out, with(map.attributes(), more), "layers")?;
        let shown = |kind: &str| json!({ "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": true });
        let tile_layers = map.level.tile_layers();
        for (layer, id) in tile_layers.iter().zip(1..) {
            if id > 1 {
                writeln!(out, ",")?;
            }
            open_list(&mut out, with(map.tile_layer(id, layer), shown("tilelayer")), "data")?;
            map.write_rows(&mut out, layer)?;
            write!(out, "]}}")?;
        }
        for ((name, objects), id) in map.level.object_layers().into_iter().zip(tile_layers.len() + 1..) {
            writeln!(out, ",")?;
            let layer = attributes(json!({ "id": id, "name": name, "draworder": "topdown" }));
            open_list(&mut out, with(layer, shown("objectgroup")), "objects")?;
            for (position, object) in objects.enumerate() {
                let mut more = json!({ "rotation": 0, "visible": true, "properties": listed(&object.properties) });
                if object.motif.is_none() {
                    more = with(attributes(more), json!({ "point": true, "width": 0, "height": 0 }));
                }
                writeln!(out, "{}{}", if position > 0 { "," } else { "" }, with(map.object(&object), more))?;
            }
            write!(out, "]}}")?;
        }
        write!(out, "],\n\"checksum\":\"")?;
        out.into_inner()?.seal(|_| b"\"}\n".to_vec())
    }
}

fn with(mut object: Attributes, more: Json) -> Json {
    object.extend(attributes(more));
    object.into()
}

/// Writes `object` without its end, and starts a list in it. A list that may be huge is then written piece by piece.
fn open_list(out: &mut impl Write, object: Json, key: &str) -> io::Result<()> {
    let text = object.to_string();
    writeln!(out, "{},\"{key}\":[", text.strip_suffix('}').expect("it is an object"))
}

fn tilesets(map: &TiledMap<'_>, picture: &str) -> Vec<Json> {
    let mut tiles = Vec::new();
    for (id, motif) in map.level.tiles.motifs().into_iter().enumerate() {
        let (class, properties) = map.level.describe(motif);
        tiles.push(json!({ "id": id, "type": class.unwrap_or_default(), "properties": listed(&properties) }));
    }
    let (width, height) = map.level.tiles.size();
    let more = json!({
        "image": picture,
        "imagewidth": width,
        "imageheight": height,
        "margin": 0,
        "spacing": 0,
        "tiles": tiles,
    });
    [with(map.our_tileset(), more)].into_iter().chain(map.own_art().map(Json::from)).collect()
}

fn listed(properties: &Properties) -> Vec<Json> {
    let mut list = Vec::new();
    for (name, value) in properties.by_both_names() {
        let plain = match value {
            Value::Flag(flag) => json!(flag),
            Value::Whole(number) => json!(number),
            Value::Number(number) => json!(number),
            Value::Object(id) => json!(id),
            Value::Text(_) | Value::Color(_) => json!(value.to_string()),
        };
        list.push(json!({ "name": name, "type": value.kind(), "value": plain }));
    }
    list
}
