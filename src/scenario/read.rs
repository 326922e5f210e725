//! Reads a scenario back. Every index and position is checked here, so that no later code can trip on one.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::grids::{Grids, RawGrids, below, narrow};
use super::records::{
    ChangeRecord, DisplacedRecord, RiverRecord, SpotName, StockedCellRecord, UnitRecord, WanderingRecord,
};
use super::turn::with_lists_turned;
use super::{FORMAT, VERSION, original};
use crate::hex::{Cell, Directions, Grid, Map, Point, Spot};
use crate::preset::rules::{Id, LEVELS, Rules};
use crate::preset::schema::Course;
use crate::world::layers::{BASIC, DANGER, LayerGrid, PROVINCE, STOCK, WEATHER};
use crate::world::{
    Change, Displaced, Feature, Lines, Province, Release, River, RoadReport, Side, Stocking, Unit, Wandering, overlays,
};
use crate::{OverlayId, Preset, TerrainId, World};

/// The error says what is wrong with the file.
pub(super) type Reading<T> = Result<T, String>;

// What is read first, so that a file of another kind or version gets a message of its own.
#[derive(Deserialize)]
struct Preamble {
    format: Option<Value>,
    version: Option<Value>,
}

#[derive(Deserialize)]
struct Body<'a> {
    generator: Option<Release>,
    seed: String,
    preset: Value,
    map: Value,
    terrain_types: Vec<String>,
    #[serde(borrow)]
    layers: RawGrids<'a>,
    borders: RawGrids<'a>,
    links: RawGrids<'a>,
    rivers: Vec<RiverRecord<'a>>,
    roads: RoadReport,
    sides: Vec<Side>,
    /// Unless the preset has provinces, this is someone's own field, and may hold anything.
    #[serde(default)]
    provinces: Value,
    units: Vec<UnitRecord<'a>>,
    #[serde(default)]
    displaced: Vec<DisplacedRecord<'a>>,
    #[serde(default)]
    stocked_cells: Vec<StockedCellRecord<'a>>,
    #[serde(default)]
    wandering: Vec<WanderingRecord<'a>>,
    features: Vec<Feature>,
    changes: Vec<ChangeRecord<'a>>,
    #[serde(default)]
    idle_edits: Vec<(usize, String)>,
    warnings: Vec<String>,
}

pub(super) fn read(text: &str) -> Reading<World> {
    check_heading(text)?;
    let body: Body<'_> = serde_json::from_str(text).map_err(|error| format!("the scenario is damaged: {error}"))?;
    let preset =
        Preset::from_json(&body.preset).map_err(|error| format!("the scenario's preset is damaged:\n{error}"))?;
    let mut world = assemble(body, &preset).map_err(|why| format!("the scenario is damaged: {why}"))?;
    original::remember(&mut world, text);
    Ok(world)
}

pub(super) fn check_heading(text: &str) -> Reading<()> {
    let not_ours = || format!("this is not a scenario: it lacks \"format\": \"{FORMAT}\"");
    let heading: Preamble = serde_json::from_str(text).map_err(|error| {
        if text.trim().is_empty() {
            "the file is empty".to_owned()
        } else if text.starts_with("<svg") {
            "an SVG holds no world; give the PNG or the scenario".to_owned()
        } else if !text.trim_start().starts_with('{') {
            not_ours()
        } else if error.is_eof() {
            format!("the scenario is truncated: it stops at line {}", error.line())
        } else {
            format!("the scenario is not valid JSON: {error}")
        }
    })?;
    if heading.format.is_none_or(|format| format != FORMAT) {
        return Err(not_ours());
    }
    match heading.version.and_then(|version| version.as_u64()) {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => {
            Err(format!("the scenario is version {newer}, and this hexsynth reads version {VERSION}; upgrade hexsynth"))
        }
        _ => Err(format!("the scenario is damaged: its `version` should be {VERSION}")),
    }
}

fn assemble(body: Body<'_>, preset: &Preset) -> Reading<World> {
    let map = preset.map();
    // Someone's own fields may stand beside ours.
    let ours = serde_json::to_value(map).unwrap_or_default();
    let is_our_map = ours.as_object().into_iter().flatten().all(|(key, value)| body.map.get(key) == Some(value));
    require(is_our_map, || format!("`map` is not the preset's {map}"))?;
    let names = preset.terrains().iter().map(|terrain| &terrain.name);
    require(names.eq(&body.terrain_types), || "`terrain_types` are not the preset's".into())?;
    require(body.sides.len() <= crate::limits::SIDES as usize, || "it has too many sides".into())?;

    let layers = Grids { map, group: "layers", raw: &body.layers };
    // The first grid proves that the file really holds a world of this size, before more is allocated.
    let terrain = layers.read("terrain", |index| below(index, preset.terrains().len()).map(Id::from_index))?;
    let seed = body.seed.parse().map_err(|error: crate::Error| error.to_string())?;
    let mut world = World { terrain: terrain.into(), ..World::blank(preset, seed) };
    read_layers(&mut world, &layers, body.sides.len())?;
    read_provinces(&mut world, &layers, &body)?;
    read_lines(&mut world, &body)?;
    read_lists(&mut world, body, preset)?;
    Ok(with_lists_turned(world))
}

fn read_layers(world: &mut World, layers: &Grids<'_>, side_count: usize) -> Reading<()> {
    let level = |level| Some(below(level, LEVELS.into())? as u16);
    // A cell without an owner holds -1.
    let owner = |side| if side == -1 { Some(None) } else { Some(Some(Id::from_index(below(side, side_count)?))) };
    world.altitude = layers.read("altitude", level)?.into();
    world.wetness = layers.read("wetness", level)?.into();
    world.elevation = layers.read("elevation", narrow)?.into();
    world.country = layers.read("country", owner)?.into();
    let mut required = required_layers(world.rules());
    for name in &required {
        world.layers.set(name, layers.read_layer(name)?);
    }
    let preset = world.preset.clone();
    for layer in preset.rules().overlay_layers() {
        let is_of_layer =
            |id: OverlayId| preset.overlays().get(id.index()).is_some_and(|overlay| overlay.layer == layer);
        let name = overlays::stored_name(layer);
        let grid = layers
            .read(&name, |number| narrow(number).filter(|&byte| overlays::decode(byte).is_none_or(is_of_layer)))?;
        world.layers.set(&name, LayerGrid::U8(grid));
        required.push(name);
    }
    for name in layers.raw.keys().filter(|&name| !BASIC.contains(&name.as_str()) && !required.contains(name)) {
        // Someone's own layer may hold anything. One of whole numbers can be used like ours.
        if let Ok(grid) = layers.read_layer(name) {
            world.layers.set(name, grid);
        }
    }
    Ok(())
}

fn read_provinces(world: &mut World, layers: &Grids<'_>, body: &Body<'_>) -> Reading<()> {
    if world.rules().provinces.is_none() {
        return Ok(());
    }
    let list = Vec::<Province>::deserialize(&body.provinces).map_err(|error| format!("in `provinces`, {error}"))?;
    let layer = layers.read(PROVINCE, |number| below(number, list.len() + 1).map(|_| number))?;
    world.layers.set(PROVINCE, LayerGrid::I32(layer));
    world.provinces = convert_each("provinces", list, |province| {
        require(province.side < body.sides.len(), || "belongs to a side that does not exist".into())?;
        checked_cell(province.seat, world.map())?;
        Ok(province)
    })?
    .into();
    Ok(())
}

/// The layers, besides the basic ones, that every world of a preset has.
fn required_layers(rules: &Rules) -> Vec<String> {
    let mut names = Vec::new();
    if rules.weather.is_some() {
        names.extend(WEATHER.map(String::from));
    }
    if rules.stock.is_some() {
        names.push(DANGER.to_owned());
    }
    names.extend(rules.stocked_materials().map(|material| format!("{STOCK}{}", rules.materials[material])));
    names
}

fn read_lines(world: &mut World, body: &Body<'_>) -> Reading<()> {
    let map = world.map();
    let mut borders = Grids { map, group: "borders", raw: &body.borders }.read_masks()?;
    let mut links = Grids { map, group: "links", raw: &body.links }.read_masks()?;
    let along_sides = take(&mut borders, "borders", "river")?;
    world.river_sides = match world.rules().rivers.course {
        Course::Sides => along_sides.into(),
        Course::Centers => take(&mut links, "links", "river")?.into(),
    };
    world.road_sides = take(&mut links, "links", "road")?.into();
    for route in &world.rules().routes[1..] {
        require(links.contains_key(&route.name), || format!("`links` has no `{}`", route.name))?;
    }
    world.borders = borders.into();
    world.links = links.into();
    Ok(())
}

fn read_lists(world: &mut World, body: Body<'_>, preset: &Preset) -> Reading<()> {
    let map = preset.map();
    world.units = convert_each("units", &body.units, |record| unit(record, &body, body.units.len(), preset))?.into();
    world.displaced = convert_each("displaced", &body.displaced, |DisplacedRecord { position, unit: record }| {
        Ok(Displaced { position: *position, unit: unit(record, &body, usize::MAX, preset)? })
    })?
    .into();
    if preset.rules().stock.is_some() {
        world.stocking = Some(stocking(&body, preset)?.into());
    }
    world.changes = convert_each("changes", &body.changes, |record| change(record, preset))?.into();
    world.rivers = convert_each("rivers", body.rivers, |record| river(record, preset))?.into();
    world.sides = convert_each("sides", body.sides, |side| {
        checked_cell(side.moved_from.unwrap_or(side.center), map)?;
        checked_cell(side.center, map)?;
        Ok(side)
    })?
    .into();
    world.features = convert_each("features", body.features, |feature| {
        let has_its_river = feature.rivers().all(|river| river < world.rivers.len());
        require(has_its_river, || "names a river that does not exist".into())?;
        checked_cell(feature.at, map)?;
        Ok(feature)
    })?
    .into();
    world.road_report = body.roads;
    world.idle_edits = body.idle_edits.into();
    world.warnings = body.warnings.into();
    world.made_by = body.generator.unwrap_or_else(Release::this);
    Ok(())
}

pub(super) fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Reading<()> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn take(masks: &mut Lines, group: &str, name: &str) -> Reading<Grid<Directions>> {
    masks.shift_remove(name).ok_or_else(|| format!("`{group}.{name}` is missing"))
}

/// Converts each item of the list called `name`, and says which one is wrong.
fn convert_each<T, U>(
    name: &str,
    items: impl IntoIterator<Item = T>,
    convert: impl Fn(T) -> Reading<U>,
) -> Reading<Vec<U>> {
    items
        .into_iter()
        .enumerate()
        .map(|(index, item)| convert(item).map_err(|why| format!("`{name}[{index}]` {why}")))
        .collect()
}

/// Checks a cell that is given as the map is drawn.
fn checked_cell(cell: Cell, map: Map) -> Reading<Cell> {
    require(map.contains(map.turn(cell)), || format!("is at {cell}, outside the world"))?;
    Ok(cell)
}

fn river(record: RiverRecord<'_>, preset: &Preset) -> Reading<River> {
    require(!record.flow.is_empty() && record.path.len() == record.flow.len() + 1, || {
        "needs one flow for each step".into()
    })?;
    let map = preset.map();
    let point = |(col, row, name)| -> Reading<Point> {
        let spot = [Spot::Center, Spot::North, Spot::South].into_iter().find(|&spot| SpotName::of(map, spot) == name);
        let spot = spot.ok_or("passes a corner that these hexes do not have")?;
        let point = Point::new(map.turn(checked_cell(Cell::new(col, row), map)?), spot);
        for cell in point.cells(map) {
            checked_cell(map.turn(cell), map)?;
        }
        let is_on_course = (spot == Spot::Center) == (preset.rules().rivers.course == Course::Centers);
        require(is_on_course, || "does not follow `rivers.course`".into())?;
        Ok(point)
    };
    Ok(River {
        path: record.path.into_iter().map(point).collect::<Reading<_>>()?,
        flow: record.flow.into_owned(),
        mouth: record.mouth,
        is_rerouted: record.rerouted,
    })
}

/// A unit from a list of `list_length`.
fn unit(record: &UnitRecord<'_>, body: &Body<'_>, list_length: usize, preset: &Preset) -> Reading<Unit> {
    let kind = preset.unit_types().iter().position(|kind| kind.name == record.kind);
    let kind = kind.ok_or_else(|| format!("has the unknown type {:?}", record.kind))?;
    require(record.side.is_none_or(|side| side < body.sides.len()), || "belongs to a side that does not exist".into())?;
    require(record.inside.is_none_or(|host| host < list_length), || "is inside a unit that does not exist".into())?;
    let is_known = |name: &str| preset.materials().iter().any(|material| material == name);
    require(record.supply.keys().all(|name| is_known(name)), || "has an unknown material".into())?;
    let population = match &record.population {
        Some(people) if preset.unit_types()[kind].population.is_some() => {
            Some(u32::deserialize(people).map_err(|_| "has a population that is no whole number")?)
        }
        _ => None,
    };
    Ok(Unit {
        kind: Id::from_index(kind),
        at: checked_cell(record.at, preset.map())?,
        side: record.side.map(Id::from_index),
        name: record.name.as_deref().map(str::to_owned),
        supply: preset.materials().iter().map(|name| record.supply.get(name.as_str()).copied().unwrap_or(0)).collect(),
        population,
        inside: record.inside,
        origin: record.origin,
        is_edited: record.edited,
    })
}

fn stocking(body: &Body<'_>, preset: &Preset) -> Reading<Stocking> {
    let table = |record: &WanderingRecord<'_>| {
        Ok(Wandering {
            terrain: terrain(&record.terrain, preset)?,
            danger: record.danger,
            encounters: record.encounters.to_vec(),
        })
    };
    let contents = body.units.iter().map(|unit| unit.holds.to_vec()).collect();
    let mut cells = BTreeMap::<Cell, Vec<_>>::new();
    let places = convert_each("stocked_cells", &body.stocked_cells, |record| checked_cell(record.at, preset.map()))?;
    for (at, record) in places.into_iter().zip(&body.stocked_cells).filter(|(_, record)| !record.holds.is_empty()) {
        cells.entry(at).or_default().extend_from_slice(&record.holds);
    }
    Ok(Stocking { contents, cells, wandering: convert_each("wandering", &body.wandering, table)? })
}

fn change(record: &ChangeRecord<'_>, preset: &Preset) -> Reading<Change> {
    Ok(Change {
        at: checked_cell(record.at, preset.map())?,
        from: terrain(&record.from, preset)?,
        why: record.why.to_string(),
        stage: record.stage(),
    })
}

fn terrain(name: &str, preset: &Preset) -> Reading<TerrainId> {
    let position = preset.terrains().iter().position(|terrain| terrain.name == name);
    position.map(Id::from_index).ok_or_else(|| format!("has the unknown terrain {name:?}"))
}
