//! The pipeline, stated once: what each stage reads and writes, and the call that makes it.
//!
//! Stepping, finishing, running stages side by side and rerunning only some all follow from this.

use super::part::Part::{self, *};
use super::site::Surroundings;
use super::{
    alteration, countries, edits, elevation, independents, materials, names, overlays, prizes, provinces, rivers,
    roads, sited, stock, terrain, weather,
};
use crate::preset::rules::Rules;
use crate::random::Stream;
use crate::world::layers::{
    CLOUDS, DANGER, LayerGrid, OVERLAY, PROVINCE, STOCK, TEMPERATURE, WIND_DIRECTION, WIND_FORCE,
};
use crate::{Result, River, Stage, World, parallel};

/// One stage's place in the pipeline.
pub(super) struct StageSpec {
    /// The keys of a preset that it reads. If a key changes that no stage lists, all stages run again.
    pub settings: &'static [&'static [&'static str]],
    /// The parts of the world that it reads, among them all that it only changes or adds to.
    pub reads: &'static [Part],
    pub writes: &'static [Part],
    /// Whether a preset has work for it.
    pub is_used: fn(&Rules) -> bool,
    /// Hands the stage its inputs, and stores its output.
    pub run: fn(&mut World, Stream) -> Result<()>,
}

/// The keys that no stage reads.
pub(super) const LOOKS: &[&str] = &[
    "version",
    "title",
    "description",
    "xconq",
    "wesnoth",
    "freeciv",
    "tiled",
    "world.cell_width",
    "terrain.color",
    "terrain.mark",
    "terrain.symbol",
    "terrain.properties",
    "unit.properties",
    "adjacency.color",
    "overlay.color",
    "overlay.mark",
    "overlay.properties",
    "rivers.color",
    "roads.color",
    "roads.look",
    "route.color",
    "route.look",
    "unit.icon",
    "unit.emblem",
    "unit.symbol",
    "unit.secret",
];
const STARTS: &[&str] = &[
    "countries",
    "class",
    "overlay",
    "unit.start_with",
    "unit.independent_near_start",
    "unit.favored",
    "unit.inside",
    "unit.classes",
    "unit.growth",
    "unit.hold",
    "unit.capital",
    "terrain.worth",
    "overlay",
];
const INDEPENDENTS: &[&str] = &["unit.independent", "unit.site", "unit.count", "unit.cluster", "unit.near_start"];
const ROOM: &[&str] = &["unit.size", "unit.separation"];
const SUPPLIES: &[&str] = &["unit.supply", "unit.storage", "unit.population"];
const NAMING: &[&str] = &["names", "namers", "styles", "class"];

const ALL_BEFORE_ROADS: &[Part] = &[
    Fields,
    Terrain,
    Elevation,
    Rivers,
    Countries,
    Provinces,
    Units,
    Features,
    Warnings,
    Unedited,
    Layer(PROVINCE),
    Layer(STOCK),
    Layer(OVERLAY),
];

pub(super) fn spec(stage: Stage) -> StageSpec {
    match stage {
        Stage::Terrain => StageSpec {
            settings: &[],
            reads: &[],
            writes: &[Fields, Terrain, Elevation, Layer(TEMPERATURE)],
            is_used: |_| true,
            run: shape_land,
        },
        Stage::Rivers => StageSpec {
            settings: &[&[
                "rivers.source",
                "rivers.sink",
                "rivers.lake_depth",
                "rivers.lake_size",
                "rivers.min_flow",
                "rivers.winding",
            ]],
            reads: &[Fields, Terrain, Elevation],
            writes: &[Rivers, Terrain, Elevation],
            is_used: |rules| rules.rivers.source.values().any(|chance| chance.is_some()),
            run: run_rivers,
        },
        Stage::Overlays => StageSpec {
            settings: &[&["overlay"]],
            reads: &[Fields, Terrain, Elevation, Rivers, Layer(OVERLAY)],
            writes: &[Layer(OVERLAY)],
            is_used: |rules| rules.lays_overlays_in(Stage::Overlays),
            run: |world, stream| lay_overlays(world, Stage::Overlays, stream),
        },
        Stage::Countries => StageSpec {
            settings: &[STARTS, ROOM],
            reads: &[Fields, Terrain, Elevation, Rivers, Units, Layer(OVERLAY)],
            writes: &[Countries, Units, Terrain, Elevation, Rivers, Layer(OVERLAY)],
            is_used: |rules| rules.countries.as_ref().is_some_and(|countries| !countries.sides.is_empty()),
            run: found_countries,
        },
        Stage::Resources => StageSpec {
            settings: &[&["overlay"]],
            reads: &[Fields, Terrain, Elevation, Rivers, Countries, Layer(OVERLAY)],
            writes: &[Layer(OVERLAY)],
            is_used: |rules| rules.lays_overlays_in(Stage::Resources),
            run: |world, stream| lay_overlays(world, Stage::Resources, stream),
        },
        Stage::Independents => StageSpec {
            settings: &[INDEPENDENTS, ROOM, &["countries", "unit.worth"]],
            reads: &[Fields, Terrain, Elevation, Rivers, Countries, Units],
            writes: &[Units],
            is_used: |_| true,
            run: scatter_units,
        },
        Stage::Materials => StageSpec {
            settings: &[SUPPLIES],
            reads: &[Terrain, Units],
            writes: &[UnitDetails, Layer(STOCK)],
            is_used: |rules| {
                !rules.materials.is_empty() || rules.unit_types.values().any(|kind| kind.population.is_some())
            },
            run: fill_stores,
        },
        Stage::Provinces => StageSpec {
            settings: &[&["provinces", "countries", "unit.population"]],
            reads: &[Terrain, Rivers, Countries, Units],
            writes: &[Provinces, Layer(PROVINCE)],
            is_used: |rules| rules.provinces.is_some(),
            run: divide_countries,
        },
        Stage::UnitNames => StageSpec {
            settings: &[NAMING, &["countries", "unit.namer"]],
            reads: &[Fields, Terrain, Elevation, Rivers, Countries, Units],
            writes: &[Countries, UnitDetails],
            is_used: |_| true,
            run: name_sides_and_units,
        },
        Stage::FeatureNames => StageSpec {
            settings: &[NAMING, &["feature", "provinces", "rivers.keep_names"]],
            reads: &[Fields, Terrain, Rivers, Countries, Provinces, Units],
            writes: &[Features, Provinces],
            is_used: |rules| !rules.features.is_empty() || rules.provinces.is_some(),
            run: name_features,
        },
        Stage::Edits => StageSpec {
            settings: &[
                STARTS,
                ROOM,
                SUPPLIES,
                NAMING,
                INDEPENDENTS,
                &["edit", "feature", "provinces", "rivers.keep_names", "unit.namer"],
            ],
            reads: ALL_BEFORE_ROADS,
            writes: ALL_BEFORE_ROADS,
            is_used: |rules| !rules.edits.is_empty(),
            run: apply_edits,
        },
        Stage::Roads => StageSpec {
            settings: &[&["roads", "route", "overlay", "unit.road_to", "unit.road_to_edge", "unit.spur"]],
            reads: &[Fields, Terrain, Rivers, UnitPlaces, Layer(OVERLAY)],
            writes: &[Roads],
            is_used: |_| true,
            run: build_roads,
        },
        Stage::Weather => StageSpec {
            settings: &[&["weather.temperature", "weather.clouds", "weather.wind"]],
            reads: &[Terrain, Elevation, Layer(TEMPERATURE)],
            writes: &[Layer(TEMPERATURE), Layer(CLOUDS), Layer(WIND_DIRECTION), Layer(WIND_FORCE)],
            is_used: |rules| rules.weather.is_some(),
            run: set_weather,
        },
        Stage::Stock => StageSpec {
            settings: &[NAMING, &["stock"]],
            reads: &[
                Fields,
                Terrain,
                Elevation,
                Rivers,
                Countries,
                Provinces,
                Units,
                Features,
                Roads,
                Unedited,
                Layer(TEMPERATURE),
            ],
            writes: &[Stocking, Layer(DANGER)],
            is_used: |rules| rules.stock.is_some(),
            run: stock_world,
        },
    }
}

fn shape_land(world: &mut World, stream: Stream) -> Result<()> {
    let climate = Stream::new(world.seed_of(Stage::Terrain), "climate");
    let land = terrain::shape_land(&world.preset, stream, climate);
    world.terrain = land.terrain.into();
    world.altitude = land.altitude.into();
    world.wetness = land.wetness.into();
    world.elevation = land.elevation.into();
    world.borders = land.borders.into();
    world.links = land.links.into();
    if let Some(temperature) = land.temperature {
        world.layers.set(TEMPERATURE, LayerGrid::I16(temperature));
    }
    elevation::settle(world);
    Ok(())
}

fn run_rivers(world: &mut World, stream: Stream) -> Result<()> {
    let (rivers, lakes) = rivers::run_rivers(world.land(), stream);
    world.rivers = rivers.into();
    let map = world.map();
    let rivers = world.rivers.clone();
    let make_room_for_them = || {
        alteration::apply(world, Stage::Rivers, lakes);
        elevation::settle(world);
    };
    let ((), sides) = parallel::join(map.area(), make_room_for_them, || rivers::mark_sides(map, &rivers));
    world.river_sides = sides.into();
    Ok(())
}

pub(super) fn set_rivers(world: &mut World, rivers: Vec<River>) {
    world.river_sides = rivers::mark_sides(world.map(), &rivers).into();
    world.rivers = rivers.into();
}

fn lay_overlays(world: &mut World, stage: Stage, stream: Stream) -> Result<()> {
    let centers = world.centers();
    world.layers = overlays::lay_overlays(Surroundings::of(world, &centers), stage, stream)?;
    Ok(())
}

fn found_countries(world: &mut World, stream: Stream) -> Result<()> {
    let Some(rules) = &world.rules().countries else { return Ok(()) };
    let countries = countries::found_countries(Surroundings::of(world, &[]), &world.units, rules, stream)?;
    world.sides = countries.sides.into();
    world.country = countries.owners.into();
    world.units = countries.units.into();
    if !countries.alterations.is_empty() {
        alteration::apply(world, Stage::Countries, countries.alterations);
        if countries.diverts_rivers {
            set_rivers(world, rivers::mend(world.land(), &world.rivers));
        }
        elevation::settle(world);
    }
    for unit in world.units.clone().iter().filter(|unit| unit.inside.is_none()) {
        world.clear_overlays_for(unit.kind, unit.at);
    }
    Ok(())
}

fn scatter_units(world: &mut World, stream: Stream) -> Result<()> {
    let units = world.units.take();
    let centers = world.centers();
    let units = sited::place_units(Surroundings::of(world, &centers), units, stream)?;
    let units = independents::scatter_units(world.land(), units, stream)?;
    world.units = prizes::even_out(Surroundings::of(world, &centers), units, stream.named("prizes")).into();
    Ok(())
}

fn fill_stores(world: &mut World, stream: Stream) -> Result<()> {
    let units = world.units.take();
    world.units = materials::supply_units(world.rules(), units, stream).into();
    for (name, stocks) in materials::stock_cells(world.land()) {
        world.layers.set(name, stocks);
    }
    Ok(())
}

fn divide_countries(world: &mut World, stream: Stream) -> Result<()> {
    let centers = world.centers();
    let divided = provinces::divide(Surroundings::of(world, &centers), &world.country, world.units.iter(), &[], stream);
    world.provinces = divided.list.into();
    world.layers.set(PROVINCE, LayerGrid::I32(divided.layer));
    Ok(())
}

fn name_sides_and_units(world: &mut World, stream: Stream) -> Result<()> {
    let centers = world.centers();
    let sides = world.sides.take();
    let units = world.units.take();
    let names =
        names::NameGiver::new(&world.preset, &world.seed, &world.country).minding(Surroundings::of(world, &centers));
    let (sides, units) = names::name_sides_and_units(names, sides, units, stream);
    world.sides = sides.into();
    world.units = units.into();
    Ok(())
}

fn name_features(world: &mut World, stream: Stream) -> Result<()> {
    let mut provinces = world.provinces.to_vec();
    let mut names = names::NameGiver::for_world(world);
    names.name_provinces(&mut provinces, stream);
    world.features = names::name_features(names, world.land(), &world.rivers, stream).into();
    world.provinces = provinces.into();
    Ok(())
}

fn apply_edits(world: &mut World, stream: Stream) -> Result<()> {
    let edited = edits::apply_edits(world, &world.rules().edits, Stage::Edits, stream)?;
    let unedited = std::mem::replace(world, edited);
    world.unedited.0 = Some(unedited.into());
    Ok(())
}

fn build_roads(world: &mut World, stream: Stream) -> Result<()> {
    let (routes, report) =
        roads::build_routes(world.land(), &world.river_sides, &world.units, &world.displaced, stream)?;
    world.set_routes(routes);
    world.road_report = report;
    Ok(())
}

fn set_weather(world: &mut World, stream: Stream) -> Result<()> {
    let Some(rules) = &world.rules().weather else { return Ok(()) };
    for (name, grid) in weather::make_weather(world.land(), &world.elevation, rules, stream) {
        world.layers.set(name, grid);
    }
    Ok(())
}

fn stock_world(world: &mut World, stream: Stream) -> Result<()> {
    let Some(rules) = &world.rules().stock else { return Ok(()) };
    let unedited = unedited_before_stock(world);
    let (danger, stocking) = stock::stock_world(world, unedited.as_ref(), rules, stream)?;
    world.layers.set(DANGER, LayerGrid::U8(danger));
    world.stocking = Some(stocking.into());
    Ok(())
}

/// An edited world as the stock stage would find it without the edits, if there can be such a world.
fn unedited_before_stock(world: &World) -> Option<World> {
    let mut unedited = World::clone(world.unedited.0.as_ref()?);
    // It may be left from a run with other settings for the later stages.
    unedited.preset = world.preset.clone();
    for &stage in &Stage::ALL[Stage::Edits.position() + 1..Stage::Stock.position()] {
        if (spec(stage).is_used)(world.rules()) {
            super::generator::run(stage, &mut unedited).ok()?;
        }
    }
    Some(unedited)
}
