//! Reads back a map that was exported for Tiled, and changed there.

use std::collections::BTreeSet;
use std::path::Path;

use tiled::{
    Color, Layer, LayerTile, LayerType, Loader, Object, ObjectTile, Properties, PropertyValue, TileLayer,
    TilesetLocation,
};

use super::Differences;
use super::differences::ANOTHER_STATE;
use crate::hex::{Cell, Directions, Grid, ROW_SPACING};
use crate::preset::rules::Id;
use crate::sorting::gathered;
use crate::spelling::{fold, identifier};
use crate::world::overlays::stored_name;
use crate::world::{Origin, SideId, Unit};
use crate::{Error, OverlayId, Result, TerrainId, UnitTypeId, World, input, limits};

/// The position of our tileset among those of a map.
const OUR_TILESET: usize = 0;

/// The error says what is wrong with the file.
type Reading<T = ()> = std::result::Result<T, String>;

impl World {
    /// Like [`edits_toward`](Self::edits_toward), for a [TMX export](Self::write_tmx) of this world
    /// that Tiled has saved.
    ///
    /// # Errors
    ///
    /// If the file is no map of Tiled, or is not of this world as it is now.
    pub fn edits_toward_tmx(&self, path: impl AsRef<Path>) -> Result<Differences> {
        self.edits_toward_tmx_at(path.as_ref())
    }

    /// It is not generic, so that Tiled's parser is compiled once.
    fn edits_toward_tmx_at(&self, path: &Path) -> Result<Differences> {
        let in_file = |why: String| Error::Invalid(format!("{}: {why}", path.display()));
        let bytes = input::read(path, "map", limits::TEXT_FILE_BYTES)?;
        let xml = String::from_utf8_lossy(&bytes);
        refuse_short_layers(&xml, self.map().area()).map_err(in_file)?;
        let is_centered = xml.contains(r#"objectalignment="center""#);
        let tmx = Loader::new()
            .load_tmx_map(path)
            .map_err(|error| in_file(format!("cannot read it as a map of Tiled: {error}")))?;
        let mut reader = Reader {
            world: self,
            tmx: &tmx,
            is_centered,
            changed: self.clone(),
            units: Vec::new(),
            left_out: Vec::new(),
        };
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
    for (data, _) in layers.filter(|(data, _)| !data.contains("<chunk")) {
        let tiles = data.split(',').count();
        if tiles < cells {
            return Err(format!("one of its layers has {tiles} tiles, and a map of this world has {cells}"));
        }
    }
    Ok(())
}

struct Reader<'a> {
    world: &'a World,
    tmx: &'a tiled::Map,
    /// Whether units are placed by their middles, as release 0.1.0 had it, and not by their bottom left corners.
    is_centered: bool,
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
        if (self.tmx.width, self.tmx.height) != (map.columns() as u32, map.rows() as u32) {
            return Err(format!("it is {}x{}, and the world is {map:#}", self.tmx.width, self.tmx.height));
        }
        if !self.is_of_this_state() {
            return Err(format!("it {ANOTHER_STATE}"));
        }
        let preset = &self.world.preset;
        let properties = &self.tmx.properties;
        self.note_properties("the map", properties, |name| match name {
            "title" => text(properties, name) == Some(preset.title()),
            _ => ["seed", "state", "shape"].contains(&name),
        });
        let layers = flatten(self.tmx.layers().collect());
        for needed in ["terrain", "units"] {
            if layers.iter().all(|layer| layer.name != needed) {
                return Err(format!("it has no layer called `{needed}`; if that was renamed, give it its name back"));
            }
        }
        for layer in layers {
            self.read_layer(layer);
        }
        Ok(())
    }

    fn is_of_this_state(&self) -> bool {
        let preset = &self.world.preset;
        match text(&self.tmx.properties, "state") {
            Some(state) => state == preset.checksum(),
            // Release 0.1.0 wrote none, and had no other version, no edits and no rerolls.
            None => preset.version() == 1 && preset.edit_count() == 0 && preset.seeds().next().is_none(),
        }
    }

    /// Reports each property that a person added, or changed to no effect.
    fn note_properties(&mut self, owner: &str, properties: &Properties, is_ours: impl Fn(&str) -> bool) {
        let others: BTreeSet<&str> = gathered(properties.keys().filter(|name| !is_ours(name)).map(String::as_str));
        self.left_out.extend(others.into_iter().map(|name| format!("the property `{name}` of {owner}")));
    }

    fn read_layer(&mut self, layer: Layer<'a>) {
        self.note_properties(&format!("the layer `{}`", layer.name), &layer.properties, |_| false);
        match (layer.layer_type(), layer.name.as_str()) {
            (LayerType::Tiles(tiles), "terrain") => self.read_terrain(&tiles),
            (LayerType::Tiles(tiles), name) => {
                let mut layers = self.world.rules().overlay_layers().into_iter();
                match layers.find(|layer| stored_name(layer) == name) {
                    Some(layer) => self.read_overlays(&tiles, layer),
                    None => self.compare_layer(&tiles, name),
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

    fn tile_at<'t>(&self, tiles: &TileLayer<'t>, cell: Cell) -> Option<LayerTile<'t>> {
        let Cell { col, row } = self.world.map().turn(cell);
        tiles.get_tile(col, row)
    }

    fn read_terrain(&mut self, tiles: &TileLayer<'_>) {
        let rules = self.world.rules();
        let mut others = Vec::new();
        for cell in self.world.map().cells() {
            let tile = self.tile_at(tiles, cell);
            let is_shown = |&id: &TerrainId| {
                tile.as_ref().is_some_and(|tile| {
                    shows(tile, "terrain", &rules.terrains[id].name, rules.games.tiles.terrains[id])
                })
            };
            // Several terrains may share a tile, and then the cell keeps the one that it had.
            match [self.world.terrain[cell]].into_iter().chain(rules.terrains.ids()).find(is_shown) {
                Some(terrain) => self.changed.terrain.to_mut()[cell] = terrain,
                None => others.push(rules.map.turn(cell)),
            }
        }
        if let Some(first) = others.first() {
            self.left_out.push(format!("the cells whose tile is no terrain: {}, from {first} on", others.len()));
        }
    }

    fn read_overlays(&mut self, tiles: &TileLayer<'_>, layer: &str) {
        let rules = self.world.rules();
        let mut others = Vec::new();
        for cell in self.world.map().cells() {
            let Some(tile) = self.tile_at(tiles, cell) else {
                self.changed.set_overlay(layer, cell, None);
                continue;
            };
            let is_shown = |&id: &OverlayId| {
                let overlay = &rules.overlays[id];
                overlay.layer == layer && shows(&tile, "overlay", &overlay.name, rules.games.tiles.overlays[id])
            };
            match self.world.overlay_in(layer, cell).into_iter().chain(rules.overlays.ids()).find(is_shown) {
                Some(overlay) => self.changed.set_overlay(layer, cell, Some(overlay)),
                None => others.push(rules.map.turn(cell)),
            }
        }
        if let Some(first) = others.first() {
            let count = others.len();
            self.left_out.push(format!("the cells whose tile is no overlay of `{layer}`: {count}, from {first} on"));
        }
    }

    /// Rivers, roads, countries and the like follow from the rest, so a change to one is only reported.
    fn compare_layer(&mut self, tiles: &TileLayer<'_>, name: &str) {
        let world = self.world;
        let bridges = world.bridge_sides();
        let line: Option<&Grid<Directions>> = match name.split_once(':') {
            Some(("border", name)) => world.borders.get(name),
            Some(("link", name)) => world.links.get(name),
            _ if name == "rivers" => Some(&world.river_sides),
            _ if name == "roads" => Some(&world.road_sides),
            _ if name == "bridges" => Some(&bridges),
            _ => None,
        };
        let first_of_own_art = world.rules().games.line_tiles.get(&fold(name));
        let is_as_it_was = |cell: Cell| {
            let (property, was) = if name == "countries" {
                ("side", world.country[cell].map(|side| side.index() as u32))
            } else {
                ("sides", line.map(|sides| world.map().turn_sides(sides[cell]).bits().into()).filter(|&mask| mask > 0))
            };
            match (self.tile_at(tiles, cell), was) {
                (Some(tile), Some(was)) if tile.tileset_index() != OUR_TILESET => {
                    first_of_own_art.is_some_and(|first| tile.id() == first + was)
                }
                (Some(tile), Some(was)) => {
                    tile.get_tile().is_some_and(|tile| number(&tile.properties, property) == Some(was as i32))
                }
                (tile, was) => tile.is_none() && was.is_none(),
            }
        };
        if !world.map().cells().all(is_as_it_was) {
            self.left_out.push(format!("what was drawn in the layer `{name}`"));
        }
    }

    fn read_object(&mut self, object: &Object<'_>, layer: &str) {
        let at = self.cell_at(object);
        let world = self.world;
        let owner = format!("object {} in `{layer}`", object.id());
        self.note_properties(&owner, &object.properties, |name| is_our_property(world, object, layer, name));
        let outcome = match layer {
            _ if !world.map().contains(at) => Err("lies outside the world".to_owned()),
            "units" => self.read_unit(object, at),
            "starts" => self.read_start(object, at),
            _ => self.read_feature(object, at),
        };
        if let Err(why) = outcome {
            self.left_out.push(format!("{owner}, which {why}"));
        }
    }

    fn read_start(&mut self, object: &Object<'_>, at: Cell) -> Reading {
        let side = self.side_in(&object.properties)?.ok_or("has no `side`")?;
        let side = &mut self.changed.sides.to_mut()[side.index()];
        side.center = at;
        side.name = object.name.trim().to_owned();
        Ok(())
    }

    fn read_feature(&mut self, object: &Object<'_>, at: Cell) -> Reading {
        let mut features = self.changed.features.to_mut().iter_mut();
        let feature = features.find(|feature| feature.at == at && feature.kind == object.user_type);
        feature.ok_or("is new or has moved")?.name = object.name.trim().to_owned();
        Ok(())
    }

    fn read_unit(&mut self, object: &Object<'_>, at: Cell) -> Reading {
        // A unit that was stamped from the tileset has its type and its side from its tile.
        let is_ours = |tile: &ObjectTile<'_>| tile.tileset_location() == &TilesetLocation::Map(OUR_TILESET);
        let tile = object.get_tile().filter(is_ours).and_then(|tile| tile.get_tile());
        let from_tile = tile.as_ref().and_then(|tile| Some(tile.user_type.as_str()).filter(|name| !name.is_empty()));
        let rules = self.world.rules();
        let from_own_art = object.get_tile().filter(|tile| !is_ours(tile)).and_then(|tile| {
            let kind = rules.unit_types.ids().find(|&kind| rules.games.tiles.units[kind] == Some(tile.id()))?;
            Some(rules.unit_types[kind].name.as_str())
        });
        let class = Some(object.user_type.as_str()).filter(|name| !name.is_empty());
        let type_name = class.or(from_tile).or(from_own_art).ok_or("has no class")?;
        let mut types = self.world.preset.unit_types().iter();
        let kind = types
            .position(|kind| fold(&kind.name) == fold(type_name))
            .ok_or(format!("has the unknown type `{type_name}`"))?;
        let kind = UnitTypeId::from_index(kind);
        let side = match (self.side_in(&object.properties)?, &tile) {
            (None, Some(tile)) => self.side_in(&tile.properties)?,
            (side, _) => side,
        };
        // The tiles of release 0.1.0 do not say what they show.
        if let Some(tile) = tile.as_ref().filter(|_| from_tile.is_some()) {
            let shown = (from_tile.map(fold), self.side_in(&tile.properties)?);
            // An exported unit's id is its position from 1. A tile that still shows that unit was not swapped.
            let exported = (object.id() as usize).checked_sub(1).and_then(|position| self.world.units.get(position));
            let exported = exported.map(|unit| (Some(fold(&self.world.unit_type(unit).name)), unit.side));
            if shown != (Some(fold(type_name)), side) && exported.is_some_and(|exported| exported != shown) {
                let hint = "a unit goes by its class and its `side`";
                self.left_out.push(format!("the new tile of object {} in `units`; {hint}", object.id()));
            }
        }
        let mut unit = Unit::new(kind, at, side, Origin::Edit);
        unit.name = Some(object.name.trim().to_owned()).filter(|name| !name.is_empty());
        unit.supply = self.supply_in(&object.properties, kind).into();
        self.units.push(unit);
        Ok(())
    }

    /// How much of each material a unit of `kind` has.
    fn supply_in(&self, properties: &Properties, kind: UnitTypeId) -> Vec<u32> {
        let usual_supply = &self.world.rules().unit_types[kind].supply;
        let mut supply = Vec::new();
        for (&usual, material) in usual_supply.iter().zip(self.world.preset.materials()) {
            // The property has two names, and the one that was changed counts.
            let name = format!("supply:{material}");
            let amounts = [number(properties, &identifier(&name)), number(properties, &name)];
            let changed = amounts.into_iter().flatten().map(|amount| amount as u32).find(|&amount| amount != usual);
            supply.push(changed.unwrap_or(usual));
        }
        supply
    }

    fn side_in(&self, properties: &Properties) -> Reading<Option<SideId>> {
        let Some(side) = number(properties, "side") else { return Ok(None) };
        let exists = usize::try_from(side).is_ok_and(|side| side < self.world.sides.len());
        if exists { Ok(Some(SideId::from_index(side as usize))) } else { Err(format!("has the unknown side {side}")) }
    }

    /// An object counts by where it stands, since its `col` and `row` do not change when it is dragged.
    fn cell_at(&self, object: &Object<'_>) -> Cell {
        let size = (f64::from(self.tmx.tile_width.max(1)), f64::from(self.tmx.tile_height.max(1)));
        let mut place = (f64::from(object.x), f64::from(object.y));
        if object.get_tile().is_some() && !self.is_centered {
            place = (place.0 + size.0 / 2.0, place.1 - size.1 / 2.0);
        }
        let orientation = self.world.map().orientation();
        let (along, across) = orientation.turn(place);
        let (between_sides, between_tips) = orientation.turn(size);
        let side_length = self.tmx.hex_side_length.map_or(between_tips / 2.0, f64::from);
        // Tiled rounds these down, and its hexes need not be regular.
        let cell_pitch = 2.0 * (between_sides / 2.0).floor();
        let row_pitch = ((2.0 * (between_tips / 2.0).floor() - side_length) / 2.0).floor() + side_length;
        Cell::from_pixel(along / cell_pitch - 0.5, (across - between_tips / 2.0) / row_pitch * ROW_SPACING, 1.0)
    }
}

/// Whether `tile` shows the thing with this `name`: by a `property` if it is ours, and otherwise by its number.
fn shows(tile: &LayerTile<'_>, property: &str, name: &str, in_own_art: Option<u32>) -> bool {
    if tile.tileset_index() != OUR_TILESET {
        return in_own_art == Some(tile.id());
    }
    tile.get_tile().is_some_and(|tile| text(&tile.properties, property) == Some(name))
}

/// Whether a property of an object is one that is read, or is just as it was written.
fn is_our_property(world: &World, object: &Object<'_>, layer: &str, name: &str) -> bool {
    let side = number(&object.properties, "side").and_then(|side| world.sides.get(side as usize));
    match (layer, name, &object.properties[name]) {
        (_, "col" | "row", _) | ("units" | "starts", "side", _) | ("features", "size", _) => true,
        ("units", "inside" | "population", _) | ("starts", "team", _) => true,
        ("units", ..) => {
            let mut supplies = world.preset.materials().iter().map(|material| format!("supply:{material}"));
            supplies
                .any(|supply| name == supply || name.trim_end_matches('_') == identifier(&supply).trim_end_matches('_'))
        }
        ("starts", "class", PropertyValue::StringValue(class)) => {
            side.is_some_and(|side| side.class.as_ref() == Some(class))
        }
        ("starts", "color", PropertyValue::ColorValue(Color { red, green, blue, .. })) => {
            side.is_some_and(|side| side.color.to_string() == format!("#{red:02x}{green:02x}{blue:02x}"))
        }
        _ => false,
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
