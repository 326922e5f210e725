//! What lies under the pointer.

use hexsynth::{Geometry, Sorting, Tile, World};
use serde::{Deserialize, Serialize};

use super::worlds::{Document, Worlds};
use crate::failure::Outcome;

/// The layers that the details of a cell put in their own words. Any other is listed with its number.
const TOLD_IN_WORDS: [&str; 11] = [
    "terrain",
    "elevation",
    "country",
    "province",
    "overlay",
    "altitude",
    "wetness",
    "temperature",
    "clouds",
    "wind_direction",
    "wind_force",
];
/// No brush of the page is this wide.
const LARGEST_RADIUS: u32 = 20;

#[derive(Deserialize)]
pub struct Request {
    document: Document,
    /// On the map's [`Geometry`]: the way that the pointer has come in a stroke, or else just where it is.
    points: Vec<[f64; 2]>,
    radius: u32,
}

#[derive(Default, Serialize)]
pub struct Found {
    /// Of all the cells that a brush would cover, as an SVG path.
    outlines: String,
    /// The rest is about the cell at the last point.
    center: Option<[f64; 2]>,
    lines: Vec<String>,
    names: Vec<Named>,
}

/// Something that can be renamed.
#[derive(Serialize)]
struct Named {
    name: String,
    kind: String,
}

pub fn under_pointer(worlds: &Worlds, request: &Request) -> Outcome<Found> {
    let world = worlds.world(&request.document)?;
    let geometry = Geometry::of(world.map())?;
    let outlines = geometry.outlines(&geometry.cells_along(&request.points), request.radius.min(LARGEST_RADIUS));
    let tile = request.points.last().and_then(|&point| world.tile(geometry.cell_at(point)?));
    let Some(tile) = tile else { return Ok(Found { outlines, ..Found::default() }) };
    let center = Some(geometry.center(tile.cell()));
    Ok(Found { outlines, center, lines: describe(&world, tile), names: names(&world, tile) })
}

/// The smallest things first, since those are the likeliest to be meant.
fn names(world: &World, tile: Tile<'_>) -> Vec<Named> {
    let mut names = Vec::new();
    let mut add = |name: &str, kind: &str| names.push(Named { name: name.to_owned(), kind: kind.to_owned() });
    for unit in tile.units() {
        if let Some(name) = &unit.name {
            add(name, &world.unit_type(unit).name);
        }
    }
    let mut features: Vec<_> = tile.features().collect();
    features.order_by_key(|feature| feature.size);
    for feature in features {
        add(&feature.name, &feature.kind);
    }
    if let Some(province) = tile.province() {
        add(&province.name, "province");
    }
    for (position, side) in world.sides().iter().enumerate() {
        if side.center == tile.cell() || tile.owner().is_some_and(|owner| owner.index() == position) {
            add(&side.name, "side");
        }
    }
    names
}

/// Lines that tell of a cell. The first is a heading.
pub fn describe(world: &World, tile: Tile<'_>) -> Vec<String> {
    let mut lines = vec![
        format!("{} {}", tile.terrain().name, world.map().turn(tile.cell())),
        format!("{} m; altitude {:.1}, wetness {:.1}", tile.elevation(), tile.altitude(), tile.wetness()),
    ];
    if let Some(weather) = tile.weather() {
        lines.push(format!("{} °C, {}% cloud, wind force {}", weather.temperature, weather.clouds, weather.wind_force));
    }
    lines.extend(tile.overlays().map(|overlay| overlay.name.clone()));
    for (name, _) in world.layers() {
        let family = name.split(':').next().unwrap_or(name);
        if !TOLD_IN_WORDS.contains(&family)
            && let Some(value) = tile.value(name)
        {
            lines.push(format!("{name} {value}"));
        }
    }
    for (name, sides) in world.borders().chain(world.links()) {
        if world.map().index_of(tile.cell()).is_some_and(|index| !sides[index].is_empty()) {
            lines.push(name.to_owned());
        }
    }
    lines.extend(tile.features().map(|feature| format!("{} ({})", feature.name, feature.kind)));
    if let Some(province) = tile.province() {
        lines.push(format!("in {}", province.name));
    }
    if let Some(side) = tile.owner() {
        lines.push(format!("in {}", world.sides()[side.index()].name));
    }
    for unit in tile.units() {
        let name = unit.name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
        let owner = unit.side.map(|side| format!(" ({})", world.sides()[side.index()].name)).unwrap_or_default();
        let people = unit.population.map(|people| format!(", {people} people")).unwrap_or_default();
        lines.push(format!("{}{name}{owner}{people}", world.unit_type(unit).name));
    }
    let changes = world.changes().iter().filter(|change| change.at == tile.cell());
    lines.extend(changes.map(|change| format!("altered: {}", change.why)));
    lines
}
