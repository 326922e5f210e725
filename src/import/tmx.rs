//! Reads back a map that was exported for Tiled, and changed there.

use std::path::Path;

use tiled::{Layer, LayerType, Loader, Object, Properties, PropertyValue, TileLayer};

use super::Differences;
use crate::hex::{Cell, Directions, Grid};
use crate::preset::rules::Id;
use crate::spelling::fold;
use crate::world::overlays::stored_name;
use crate::world::{Origin, SideId, Unit};
use crate::{Error, Result, UnitTypeId, World, input, limits};

/// The error says what is wrong with the file.
type Reading<T = ()> = std::result::Result<T, String>;

impl World {
    /// Like [`edits_toward`](Self::edits_toward), for a [TMX export](Self::write_tmx) of this world that Tiled has saved.
    ///
    /// # Errors
    ///
    /// If the file is no map of Tiled, or is not of this world.
    pub fn edits_toward_tmx(&self, path: impl AsRef<Path>) -> Result<Differences> {
        let path = path.as_ref();
        let in_file = |why: String| Error::Invalid(format!("{}: {why}", path.display()));
        let bytes = input::read(path, "map", limits::TEXT_FILE_BYTES)?;
        refuse_short_layers(&String::from_utf8_lossy(&bytes), self.map().area()).map_err(in_file)?;
        let tmx = Loader::new()
            .load_tmx_map(path)
            .map_err(|error| in_file(format!("cannot read it as a map of Tiled: {error}")))?;
        let mut reader =
            Reader { world: self, tmx: &tmx, changed: self.clone(), units: Vec::new(), left_out: Vec::new() };
        reader.read().map_err(in_file)?;
        let Reader { mut changed, units, left_out, .. } = reader;
        changed.units = units.into();
        // The map does not say what units hold.
        changed.stocking = None;
        let mut differences = Self { stocking: None, ..self.clone() }.edits_toward(&changed)?;
        differences.left_out.extend(left_out);
        Ok(differences)
    }
}

/// The `tiled` crate takes a layer at its word, and would panic on reading a tile that someone cut from the text.
fn refuse_short_layers(tmx: &str, cells: usize) -> Reading {
    let layers = tmx.split(r#"<data encoding="csv">"#).skip(1).filter_map(|rest| rest.split_once("</data>"));
    match layers
        .filter(|(data, _)| !data.contains("<chunk"))
        .map(|(data, _)| data.split(',').count())
        .find(|&tiles| tiles < cells)
    {
        Some(tiles) => Err(format!("one of its layers has {tiles} tiles, and a map of this world has {cells}")),
        None => Ok(()),
    }
}

struct Reader<'a> {
    world: &'a World,
    tmx: &'a tiled::Map,
    changed: World,
    units: Vec<Unit>,
    left_out: Vec<String>,
}

impl<'a> Reader<'a> {
    fn read(&mut self) -> Reading {
        let map = self.world.map();
        if let Some(seed) = text(&self.tmx.properties, "seed").filter(|&seed| seed != self.world.seed.as_str()) {
            return Err(format!("it is a map of seed {seed}, not of seed {}", self.world.seed));
        }
        if (self.tmx.width, self.tmx.height) != (map.width() as u32, map.height() as u32) {
            return Err(format!("it is {}x{}, and the world is a {map}", self.tmx.width, self.tmx.height));
        }
        let layers = flatten(self.tmx.layers().collect());
        for needed in ["terrain", "units"] {
            if layers.iter().all(|layer| layer.name != needed) {
                return Err(format!("it has no layer called `{needed}`; if that was renamed, give it its name back"));
            }
        }
        layers.into_iter().for_each(|layer| self.read_layer(layer));
        Ok(())
    }

    fn read_layer(&mut self, layer: Layer<'a>) {
        match (layer.layer_type(), layer.name.as_str()) {
            (LayerType::Tiles(tiles), "terrain") => self.read_terrain(&tiles),
            (LayerType::Tiles(tiles), name) => {
                let mut layers = self.world.rules().overlay_layers().into_iter();
                match layers.find(|layer| stored_name(layer) == name) {
                    Some(layer) => self.read_overlays(&tiles, layer),
                    None => self.read_line(&tiles, name),
                }
            }
            (LayerType::Objects(objects), name @ ("units" | "starts" | "features")) => {
                for object in objects.objects() {
                    self.read_object(&object, name);
                }
            }
            (_, name) => self.left_out.push(format!("the layer `{name}`")),
        }
    }

    fn read_terrain(&mut self, tiles: &TileLayer<'_>) {
        let terrains = &self.world.rules().terrains;
        let mut others = Vec::new();
        for cell in self.world.map().cells() {
            let tile = tiles.get_tile(cell.col, cell.row).and_then(|tile| tile.get_tile());
            let name = tile.as_ref().and_then(|tile| text(&tile.properties, "terrain"));
            match terrains.iter().find(|(_, terrain)| Some(terrain.name.as_str()) == name) {
                Some((terrain, _)) => self.changed.terrain.to_mut()[cell] = terrain,
                None => others.push(cell),
            }
        }
        if let Some(first) = others.first() {
            self.left_out.push(format!("the cells whose tile is no terrain: {}, from {first} on", others.len()));
        }
    }

    fn read_overlays(&mut self, tiles: &TileLayer<'_>, layer: &str) {
        let overlays = &self.world.rules().overlays;
        let mut others = Vec::new();
        for cell in self.world.map().cells() {
            let Some(placed) = tiles.get_tile(cell.col, cell.row) else {
                self.changed.set_overlay(layer, cell, None);
                continue;
            };
            let tile = placed.get_tile();
            let name = tile.as_ref().and_then(|tile| text(&tile.properties, "overlay"));
            match overlays.iter().find(|(_, overlay)| Some(overlay.name.as_str()) == name && overlay.layer == layer) {
                Some((overlay, _)) => self.changed.set_overlay(layer, cell, Some(overlay)),
                None => others.push(cell),
            }
        }
        if let Some(first) = others.first() {
            let count = others.len();
            self.left_out.push(format!("the cells whose tile is no overlay of `{layer}`: {count}, from {first} on"));
        }
    }

    /// Rivers, roads and the like follow from the rest, so a change to one is only reported.
    fn read_line(&mut self, tiles: &TileLayer<'_>, name: &str) {
        let world = self.world;
        let ours: Option<&Grid<Directions>> = match name.split_once(':') {
            Some(("border", name)) => world.borders.get(name),
            Some(("link", name)) => world.links.get(name),
            _ if name == "rivers" => Some(&world.river_sides),
            _ if name == "roads" => Some(&world.road_sides),
            _ => None,
        };
        let sides_at = |cell: Cell| {
            let tile = tiles.get_tile(cell.col, cell.row)?;
            Some(tile.get_tile().and_then(|tile| number(&tile.properties, "sides")).unwrap_or(-1))
        };
        let is_as_it_was =
            |cell: Cell| sides_at(cell).unwrap_or(0) == ours.map_or(0, |sides| sides[cell].bits().into());
        if !world.map().cells().all(is_as_it_was) {
            self.left_out.push(format!("what was drawn in the layer `{name}`"));
        }
    }

    fn read_object(&mut self, object: &Object<'_>, layer: &str) {
        let at = self.cell_at(object);
        let name = object.name.trim();
        let known = match layer {
            _ if !self.world.map().contains(at) => Err("lies outside the world".to_owned()),
            "units" => self.read_unit(object, at),
            "starts" => self.side_in(&object.properties).and_then(|side| {
                let side = &mut self.changed.sides.to_mut()[side.ok_or("has no `side`")?.index()];
                side.center = at;
                name.clone_into(&mut side.name);
                Ok(())
            }),
            _ => {
                let mut features = self.changed.features.to_mut().iter_mut();
                let feature = features.find(|feature| feature.at == at && feature.kind == object.user_type);
                feature.map(|feature| name.clone_into(&mut feature.name)).ok_or("is new or has moved".to_owned())
            }
        };
        if let Err(why) = known {
            self.left_out.push(format!("object {} in `{layer}`, which {why}", object.id()));
        }
    }

    fn read_unit(&mut self, object: &Object<'_>, at: Cell) -> Reading {
        // A unit that was stamped from the tileset has its type and its side from its tile.
        let tile = object.get_tile().and_then(|tile| tile.get_tile());
        let from_tile = tile.as_ref().and_then(|tile| Some(tile.user_type.as_str()).filter(|name| !name.is_empty()));
        let type_name =
            Some(object.user_type.as_str()).filter(|name| !name.is_empty()).or(from_tile).ok_or("has no class")?;
        let mut types = self.world.preset.unit_types().iter();
        let kind = types
            .position(|kind| fold(&kind.name) == fold(type_name))
            .ok_or(format!("has the unknown type `{type_name}`"))?;
        let kind = UnitTypeId::from_index(kind);
        let side = match (self.side_in(&object.properties)?, &tile) {
            (None, Some(tile)) => self.side_in(&tile.properties)?,
            (side, _) => side,
        };
        let mut unit = Unit::new(kind, at, side, Origin::Edit);
        unit.name = Some(object.name.trim().to_owned()).filter(|name| !name.is_empty());
        let usual = self.world.rules().unit_types[kind].supply.iter().zip(self.world.preset.materials());
        unit.supply = usual
            .map(|(&usual, material)| {
                number(&object.properties, &format!("supply:{material}")).map_or(usual, |amount| amount as u32)
            })
            .collect();
        self.units.push(unit);
        Ok(())
    }

    fn side_in(&self, properties: &Properties) -> Reading<Option<SideId>> {
        let Some(side) = number(properties, "side") else { return Ok(None) };
        let exists = usize::try_from(side).is_ok_and(|side| side < self.world.sides.len());
        if exists { Ok(Some(SideId::from_index(side as usize))) } else { Err(format!("has the unknown side {side}")) }
    }

    /// An object counts by where it stands, since its `col` and `row` do not change when it is dragged.
    fn cell_at(&self, object: &Object<'_>) -> Cell {
        let width = f64::from(self.tmx.tile_width.max(1));
        let height = f64::from(self.tmx.tile_height.max(1));
        // Our tiles are not quite regular hexagons, whose height would be this many times their width.
        const REGULAR_HEIGHT: f64 = 1.154_700_538;
        let east = f64::from(object.x) / width - 0.5;
        let south = (f64::from(object.y) / height - 0.5) * REGULAR_HEIGHT;
        Cell::from_pixel(east, south, 1.0)
    }
}

/// The layers, with those inside groups in their places.
fn flatten(layers: Vec<Layer<'_>>) -> Vec<Layer<'_>> {
    let mut flat = Vec::new();
    for layer in layers {
        match layer.as_group_layer() {
            Some(group) => flat.extend(flatten(group.layers().collect())),
            None => flat.push(layer),
        }
    }
    flat
}

fn text<'p>(properties: &'p Properties, name: &str) -> Option<&'p str> {
    match properties.get(name)? {
        PropertyValue::StringValue(text) => Some(text),
        _ => None,
    }
}

/// A property that a person adds in Tiled is text unless they choose otherwise.
fn number(properties: &Properties, name: &str) -> Option<i32> {
    match properties.get(name)? {
        PropertyValue::IntValue(number) => Some(*number),
        PropertyValue::StringValue(text) => text.trim().parse().ok(),
        _ => None,
    }
}
