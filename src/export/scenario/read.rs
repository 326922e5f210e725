//! Reads a scenario back. Every index and position is checked here, so that no later code can trip on one.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::records::{ChangeRecord, RiverRecord, UnitRecord, WanderingRecord, stock_layer};
use super::{FORMAT, VERSION};
use crate::hex::{Cell, Direction, Directions, Grid, Map, Point, Spot};
use crate::preset::rules::{Id, LEVELS};
use crate::preset::schema::Course;
use crate::world::{Change, Feature, River, RoadReport, Side, Stocking, Unit, Wandering, WeatherLayers};
use crate::{Preset, TerrainId, World};

/// The error says what is wrong with the file.
type Reading<T> = Result<T, String>;

#[derive(Deserialize)]
struct Heading {
    format: Option<Value>,
    version: Option<Value>,
}

/// Grids stay as text until their turn, so that only one at a time is held as wide numbers.
type RawGrids<'a> = IndexMap<String, &'a RawValue>;

#[derive(Deserialize)]
struct Body<'a> {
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
    units: Vec<UnitRecord<'a>>,
    #[serde(default)]
    wandering: Vec<WanderingRecord<'a>>,
    features: Vec<Feature>,
    changes: Vec<ChangeRecord<'a>>,
    warnings: Vec<String>,
}

pub(super) fn read(text: &str) -> Reading<World> {
    check_heading(text)?;
    let body: Body<'_> = serde_json::from_str(text).map_err(|error| format!("the scenario is damaged: {error}"))?;
    let preset =
        Preset::from_json(&body.preset).map_err(|error| format!("the scenario's preset is damaged:\n{error}"))?;
    assemble(body, &preset).map_err(|why| format!("the scenario is damaged: {why}"))
}

pub(in crate::export) fn check_heading(text: &str) -> Reading<()> {
    let not_ours = || format!("this is not a scenario: it lacks \"format\": \"{FORMAT}\"");
    let heading: Heading = serde_json::from_str(text).map_err(|error| match error {
        _ if text.trim().is_empty() => "the file is empty".to_owned(),
        _ if text.starts_with("<svg") => "an SVG holds no world; give the PNG or the scenario".to_owned(),
        _ if !text.trim_start().starts_with('{') => not_ours(),
        error if error.is_eof() => format!("the scenario is truncated: it stops at line {}", error.line()),
        error => format!("the scenario is not valid JSON: {error}"),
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

fn assemble(mut body: Body<'_>, preset: &Preset) -> Reading<World> {
    let (map, rules) = (preset.map(), preset.rules());
    require(serde_json::to_value(map).is_ok_and(|map| map == body.map), || format!("`map` is not the preset's {map}"))?;
    let names = preset.terrains().iter().map(|terrain| &terrain.name);
    require(names.eq(&body.terrain_types), || "`terrain_types` are not the preset's".into())?;
    require(body.sides.len() <= crate::limits::SIDES as usize, || "it has too many sides".into())?;

    let layers = Grids { map, group: "layers", raw: &body.layers };
    // The first grid proves that the file really holds a world of this size, before more is allocated.
    let terrain = layers.read("terrain", |index| Some(Id::from_index(below(index, rules.terrains.len())?)))?;
    let level = |level| Some(below(level, LEVELS.into())? as u16);
    let owner = |side| if side == -1 { Some(None) } else { Some(Some(Id::from_index(below(side, body.sides.len())?))) };
    let stock = |material: usize| Ok((material, layers.read(&stock_layer(&rules.materials[material]), narrow)?));
    let mut borders = Grids { map, group: "borders", raw: &body.borders }.read_masks()?;
    let mut links = Grids { map, group: "links", raw: &body.links }.read_masks()?;
    let beside = take(&mut borders, "borders", "river")?;
    let world = World {
        preset: preset.clone(),
        seed: body.seed.parse().map_err(|error: crate::Error| error.to_string())?,
        terrain,
        altitude: layers.read("altitude", level)?,
        wetness: layers.read("wetness", level)?,
        elevation: layers.read("elevation", narrow)?,
        country: layers.read("country", owner)?,
        river_sides: if rules.rivers.course == Course::Sides { beside } else { take(&mut links, "links", "river")? },
        road_sides: take(&mut links, "links", "road")?,
        borders,
        links,
        stocks: rules.stocked_materials().map(stock).collect::<Reading<_>>()?,
        weather: rules.weather.as_ref().map(|_| layers.read_weather()).transpose()?,
        stocking: rules.stock.as_ref().map(|_| stocking(layers.read("danger", narrow)?, &body, preset)).transpose()?,
        rivers: each("rivers", std::mem::take(&mut body.rivers), |record| river(record, preset))?,
        units: each("units", &body.units, |record| unit(record, &body, preset))?,
        changes: each("changes", &body.changes, |record| change(record, preset))?,
        sides: each("sides", body.sides, |side| placed(side.center, map).map(|_| side))?,
        features: each("features", body.features, |feature| placed(feature.at, map).map(|_| feature))?,
        road_report: body.roads,
        warnings: body.warnings,
        is_for_players: false,
    };
    let has_river = |feature: &Feature| feature.river.is_none_or(|river| river < world.rivers.len());
    require(world.features.iter().all(has_river), || "a feature names a river that does not exist".into())?;
    Ok(world)
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Reading<()> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn below(number: i32, bound: usize) -> Option<usize> {
    narrow(number).filter(|&number| number < bound)
}

fn narrow<T: TryFrom<i32>>(number: i32) -> Option<T> {
    number.try_into().ok()
}

fn take(masks: &mut IndexMap<String, Grid<Directions>>, group: &str, name: &str) -> Reading<Grid<Directions>> {
    masks.shift_remove(name).ok_or_else(|| format!("`{group}.{name}` is missing"))
}

/// Converts each item of the list called `name`, and says which one is wrong.
fn each<T, U>(name: &str, items: impl IntoIterator<Item = T>, convert: impl Fn(T) -> Reading<U>) -> Reading<Vec<U>> {
    items
        .into_iter()
        .enumerate()
        .map(|(index, item)| convert(item).map_err(|why| format!("`{name}[{index}]` {why}")))
        .collect()
}

fn placed(cell: Cell, map: Map) -> Reading<Cell> {
    require(map.contains(cell), || format!("is at {cell}, outside the world")).map(|()| cell)
}

fn river(record: RiverRecord<'_>, preset: &Preset) -> Reading<River> {
    require(!record.flow.is_empty() && record.path.len() == record.flow.len() + 1, || {
        "needs one flow for each step".into()
    })?;
    let map = preset.map();
    let point = |(col, row, spot)| {
        let point = Point::new(placed(Cell::new(col, row), map)?, spot);
        point.cells(map).into_iter().try_for_each(|cell| placed(cell, map).map(drop))?;
        let is_on_course = (spot == Spot::Center) == (preset.rules().rivers.course == Course::Centers);
        require(is_on_course, || "does not follow `rivers.course`".into()).map(|()| point)
    };
    Ok(River {
        path: record.path.into_iter().map(point).collect::<Reading<_>>()?,
        flow: record.flow.into_owned(),
        mouth: record.mouth,
    })
}

fn unit(record: &UnitRecord<'_>, body: &Body<'_>, preset: &Preset) -> Reading<Unit> {
    let kind = preset.unit_types().iter().position(|kind| kind.name == record.kind);
    let kind = kind.ok_or_else(|| format!("has the unknown type {:?}", record.kind))?;
    require(record.side.is_none_or(|side| side < body.sides.len()), || "belongs to a side that does not exist".into())?;
    require(record.inside.is_none_or(|host| host < body.units.len()), || {
        "is inside a unit that does not exist".into()
    })?;
    let is_known = |name: &str| preset.materials().iter().any(|material| material == name);
    require(record.supply.keys().all(|name| is_known(name)), || "has an unknown material".into())?;
    Ok(Unit {
        kind: Id::from_index(kind),
        at: placed(record.at, preset.map())?,
        side: record.side.map(Id::from_index),
        name: record.name.as_deref().map(str::to_owned),
        supply: preset.materials().iter().map(|name| record.supply.get(name.as_str()).copied().unwrap_or(0)).collect(),
        inside: record.inside,
        origin: record.origin,
    })
}

fn stocking(danger: Grid<u8>, body: &Body<'_>, preset: &Preset) -> Reading<Stocking> {
    let table = |record: &WanderingRecord<'_>| {
        Ok(Wandering {
            terrain: terrain(&record.terrain, preset)?,
            danger: record.danger,
            encounters: record.encounters.to_vec(),
        })
    };
    let contents = body.units.iter().map(|unit| unit.holds.to_vec()).collect();
    Ok(Stocking { danger, contents, wandering: each("wandering", &body.wandering, table)? })
}

fn change(record: &ChangeRecord<'_>, preset: &Preset) -> Reading<Change> {
    Ok(Change {
        at: placed(record.at, preset.map())?,
        from: terrain(&record.from, preset)?,
        why: record.why.to_string(),
    })
}

fn terrain(name: &str, preset: &Preset) -> Reading<TerrainId> {
    let position = preset.terrains().iter().position(|terrain| terrain.name == name);
    position.map(Id::from_index).ok_or_else(|| format!("has the unknown terrain {name:?}"))
}

struct Grids<'a> {
    map: Map,
    group: &'static str,
    raw: &'a RawGrids<'a>,
}

impl Grids<'_> {
    /// The grid called `name`. `convert` gives `None` for a number that makes no sense in it.
    fn read<T: Clone + Default>(&self, name: &str, convert: impl Fn(i32) -> Option<T>) -> Reading<Grid<T>> {
        let (map, path) = (self.map, format!("`{}.{name}`", self.group));
        let raw = self.raw.get(name).ok_or_else(|| format!("{path} is missing"))?;
        let rows: Vec<Vec<i32>> =
            serde_json::from_str(raw.get()).map_err(|_| format!("{path} is not rows of whole numbers"))?;
        require(rows.len() == map.height() as usize, || {
            format!("{path} has {} rows, not {}", rows.len(), map.height())
        })?;
        if let Some(row) = rows.iter().position(|row| row.len() != map.width() as usize) {
            return Err(format!("row {row} of {path} has {} cells, not {}", rows[row].len(), map.width()));
        }
        let mut grid = Grid::filled(map, T::default());
        for cell in map.cells() {
            let number = rows[cell.row as usize][cell.col as usize];
            grid[cell] = convert(number).ok_or_else(|| format!("{path} cannot be {number} at {cell}"))?;
        }
        Ok(grid)
    }

    fn read_masks(&self) -> Reading<IndexMap<String, Grid<Directions>>> {
        self.raw
            .keys()
            .map(|name| Ok((name.clone(), self.read(name, |bits| Directions::from_bits(narrow(bits)?))?)))
            .collect()
    }

    fn read_weather(&self) -> Reading<WeatherLayers> {
        Ok(WeatherLayers {
            temperature: self.read("temperature", narrow)?,
            clouds: self.read("clouds", narrow)?,
            wind_direction: self.read("wind_direction", |side| Some(Direction::ALL[below(side, 6)?]))?,
            wind_force: self.read("wind_force", narrow)?,
        })
    }
}
