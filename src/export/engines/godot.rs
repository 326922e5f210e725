//! A project for Godot 4.3 or later: a scene of tile layers and nodes, and its tile set.

use std::io::{self, BufWriter, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::{IndexMap, IndexSet};

use super::level::{Level, Object, TileLayer};
use super::properties::{Properties, Value};
use crate::export::text::quoted;
use crate::render::tileset::{COLUMNS, Motif, TileShape};
use crate::seal::Sealer;
use crate::spelling::identifier;
use crate::{Error, Preset, Result, World};

/// Godot keeps an object for each cell of each layer, so a larger scene would not load in any usual memory.
const MOST_CELLS: usize = 4_000_000;
/// The size of a new project's window, which the camera fits the world into.
const WINDOW: (f64, f64) = (1152.0, 648.0);
/// Godot's numbers for a hexagonal tile, and for the types of custom data.
const HEXAGON: u8 = 3;
const ANY: u8 = 0;
const BOOL: u8 = 1;
const INT: u8 = 2;
const FLOAT: u8 = 3;
const STRING: u8 = 4;

/// Refuses a preset whose worlds are too large for a scene.
pub(in crate::export) fn check_preset(preset: &Preset) -> Result<()> {
    let map = preset.map();
    if map.cell_count() > MOST_CELLS {
        return Err(Error::Limit(format!("a scene for Godot is limited to {MOST_CELLS} cells, and {map:#} has more")));
    }
    Ok(())
}

/// Writes one of Godot's text files, with a seal in a comment at its end.
fn write_file<W: Write>(out: W, contents: impl FnOnce(&mut BufWriter<Sealer<W>>) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(Sealer::new(out));
    contents(&mut out)?;
    write!(out, "\n; ")?;
    out.into_inner()?.seal(|_| b"\n".to_vec())
}

impl World {
    pub(in crate::export) fn write_godot_project(&self, out: impl Write) -> io::Result<()> {
        let name = quoted(&format!("{} {}", self.preset.title(), self.seed));
        write_file(out, |out| {
            writeln!(
                out,
                "config_version=5\n\n[application]\nconfig/name={name}\nrun/main_scene=\"res://world.tscn\""
            )?;
            writeln!(out, "\n[rendering]\nrenderer/rendering_method=\"gl_compatibility\"")
        })
    }

    pub(in crate::export) fn write_godot_tiles(&self, out: impl Write) -> io::Result<()> {
        self.write_tiles(out, TileShape::usual(self))
    }

    pub(in crate::export) fn write_godot_tile_set(&self, out: impl Write) -> io::Result<()> {
        write_file(out, |out| write_tile_set(out, &Level::of(self, TileShape::usual(self))))
    }

    pub(in crate::export) fn write_godot_scene(&self, out: impl Write) -> io::Result<()> {
        check_preset(&self.preset).map_err(io::Error::other)?;
        write_file(out, |out| write_scene(out, &Level::of(self, TileShape::usual(self))))
    }
}

fn write_tile_set(out: &mut impl Write, level: &Level<'_>) -> io::Result<()> {
    let (width, height) = level.tiles.shape.size();
    // The paths are relative, so that the folder can be moved into another project.
    writeln!(out, "[gd_resource type=\"TileSet\" format=3]\n")?;
    writeln!(out, "[ext_resource type=\"Texture2D\" path=\"tiles.png\" id=\"picture\"]\n")?;
    writeln!(out, "[sub_resource type=\"TileSetAtlasSource\" id=\"atlas\"]")?;
    writeln!(out, "texture = ExtResource(\"picture\")\ntexture_region_size = Vector2i({width}, {height})")?;
    let mut data_layers: IndexMap<String, u8> = IndexMap::new();
    for motif in level.tiles.motifs() {
        let (x, y) = place_in_sheet(level, motif);
        writeln!(out, "{x}:{y}/0 = 0")?;
        for (name, value) in level.describe(motif).1.by_identifier() {
            let layer = data_layers.entry(name);
            writeln!(out, "{x}:{y}/0/custom_data_{} = {}", layer.index(), literal(value))?;
            let kind = layer.or_insert(type_of(value));
            *kind = common_type(*kind, type_of(value));
        }
    }
    let offset_axis = u8::from(level.world.map().is_flat_topped());
    writeln!(out, "\n[resource]\ntile_shape = {HEXAGON}\ntile_offset_axis = {offset_axis}")?;
    writeln!(out, "tile_size = Vector2i({width}, {height})")?;
    for (number, (name, kind)) in data_layers.iter().enumerate() {
        writeln!(out, "custom_data_layer_{number}/name = \"{name}\"\ncustom_data_layer_{number}/type = {kind}")?;
    }
    writeln!(out, "sources/0 = SubResource(\"atlas\")")
}

fn write_scene(out: &mut impl Write, level: &Level<'_>) -> io::Result<()> {
    writeln!(out, "[gd_scene format=4]\n")?;
    writeln!(out, "[ext_resource type=\"TileSet\" path=\"tiles.tres\" id=\"tiles\"]")?;
    writeln!(out, "[ext_resource type=\"Texture2D\" path=\"tiles.png\" id=\"picture\"]")?;
    writeln!(out, "\n[node name=\"World\" type=\"Node2D\"]")?;
    write_metadata(out, &level.properties())?;
    let mut names = IndexSet::new();
    for layer in level.tile_layers() {
        let mut name = identifier(&layer.name);
        while !names.insert(name.clone()) {
            name.push('_');
        }
        writeln!(out, "\n[node name=\"{name}\" type=\"TileMapLayer\" parent=\".\"]")?;
        writeln!(out, "tile_map_data = PackedByteArray(\"{}\")", BASE64_STANDARD.encode(packed(level, &layer)))?;
        writeln!(out, "tile_set = ExtResource(\"tiles\")")?;
    }
    for (layer, objects) in level.object_layers() {
        writeln!(out, "\n[node name=\"{layer}\" type=\"Node2D\" parent=\".\"]")?;
        for object in objects {
            write_node(out, level, layer, object)?;
        }
    }
    write_camera(out, level)
}

/// A version, and then for each cell its column and row, its source, its place in the sheet and its alternative.
fn packed(level: &Level<'_>, layer: &TileLayer<'_>) -> Vec<u8> {
    let map = level.world.map();
    let mut numbers = vec![0];
    for cell in map.cells() {
        if let Some(motif) = (layer.motif_at)(cell) {
            let at = map.turn(cell);
            let (x, y) = place_in_sheet(level, motif);
            numbers.extend([at.col as u16, at.row as u16, 0, x as u16, y as u16, 0]);
        }
    }
    numbers.into_iter().flat_map(u16::to_le_bytes).collect()
}

fn write_node(out: &mut impl Write, level: &Level<'_>, parent: &str, mut object: Object<'_>) -> io::Result<()> {
    let kind = if object.motif.is_some() { "Sprite2D" } else { "Marker2D" };
    let (x, y) = level.tiles.shape.center_of(object.at);
    writeln!(out, "\n[node name=\"{}_{}\" type=\"{kind}\" parent=\"{parent}\"]", identifier(object.class), object.id)?;
    writeln!(out, "position = Vector2({x}, {y})")?;
    if let Some(motif @ Motif::Unit(kind, _)) = object.motif {
        let (width, height) = level.tiles.shape.size();
        let (x, y) = place_in_sheet(level, motif);
        writeln!(out, "texture = ExtResource(\"picture\")\nregion_enabled = true")?;
        writeln!(out, "region_rect = Rect2({}, {}, {width}, {height})", x * width, y * height)?;
        object.properties.add_free(&level.world.rules().unit_types[kind].properties);
    }
    object.properties.set("object:id", Value::Object(object.id));
    object.properties.set_text("object:name", object.name);
    object.properties.set_text("object:type", object.class);
    write_metadata(out, &object.properties)
}

fn write_camera(out: &mut impl Write, level: &Level<'_>) -> io::Result<()> {
    let map = level.world.map();
    let (width, height) = level.tiles.shape.center_of(crate::Cell::new(map.width(), map.height()));
    let zoom = (WINDOW.0 / f64::from(width)).min(WINDOW.1 / f64::from(height));
    writeln!(out, "\n[node name=\"camera\" type=\"Camera2D\" parent=\".\"]")?;
    writeln!(out, "position = Vector2({}, {})\nzoom = Vector2({zoom:.6}, {zoom:.6})", width / 2, height / 2)
}

fn write_metadata(out: &mut impl Write, properties: &Properties) -> io::Result<()> {
    for (name, value) in properties.by_identifier() {
        writeln!(out, "metadata/{name} = {}", literal(value))?;
    }
    Ok(())
}

fn place_in_sheet(level: &Level<'_>, motif: Motif) -> (u32, u32) {
    let number = level.tiles.number_of(motif);
    (number % COLUMNS, number / COLUMNS)
}

fn literal(value: &Value) -> String {
    match value {
        Value::Text(text) => quoted(text),
        Value::Color(color) => {
            let [red, green, blue] = color.channels().map(|channel| f32::from(channel) / 255.0);
            format!("Color({red}, {green}, {blue}, 1)")
        }
        _ => value.to_string(),
    }
}

fn type_of(value: &Value) -> u8 {
    match value {
        Value::Flag(_) => BOOL,
        Value::Whole(_) | Value::Object(_) => INT,
        Value::Number(_) => FLOAT,
        Value::Text(_) => STRING,
        Value::Color(_) => ANY,
    }
}

fn common_type(first: u8, second: u8) -> u8 {
    match (first, second) {
        (INT, FLOAT) | (FLOAT, INT) => FLOAT,
        _ if first == second => first,
        _ => ANY,
    }
}
