//! A damaged scenario for each message that `check` can give.

use std::fs;

use hexsynth::{Cell, Edit, Tile, World};
use serde_json::{Value, json};

use crate::support::{in_parallel, json_of, world_of, world_with};

/// A message, a sound world, and damage to its scenario that must bring that message out.
type Case = (&'static str, fn() -> World, fn(&mut Value, &World));

/// Well inside each of these worlds.
const INLAND: Cell = Cell::new(20, 10);
const ON_THE_RIM: Cell = Cell::new(30, 0);
/// Bits of a mask of sides.
const EAST: u8 = 2;
const WEST: u8 = 16;

fn quest() -> World {
    world_with("quest@1", 7, &[])
}

fn with_extras() -> World {
    world_with("quest@1", 7, &["terrain.plains.supply.food=4", "unit.city.independent.plains=1"])
}

fn with_outlets() -> World {
    world_with("quest@1", 13, &["rivers.lake_depth=1"])
}

fn with_climate() -> World {
    world_with("continents@1", 4, &["world.width=100", "world.height=50", "countries.sides=3"])
}

fn with_lakes() -> World {
    let rivers = "rivers = { lake_depth = 1, lake_size = 2, keep_names = true }";
    world_of(&format!("extends = 'quest'\nworld = {{ width = 120, height = 60 }}\n{rivers}"), 1)
}

fn edited() -> World {
    quest().edit(&[Edit::start(0, Cell::new(40, 20)), Edit::paint("ice", [INLAND], 0)]).unwrap()
}

fn duel() -> World {
    world_with("duel@1", 1, &[])
}

fn caverns() -> World {
    world_with("caverns@1", 1, &[])
}

fn set(scenario: &mut Value, group: &str, grid: &str, cell: Cell, value: impl Into<Value>) {
    scenario[group][grid][cell.row as usize][cell.col as usize] = value.into();
}

fn set_layer(scenario: &mut Value, layer: &str, cell: Cell, value: i32) {
    set(scenario, "layers", layer, cell, value);
}

fn set_terrain(scenario: &mut Value, cell: Cell, name: &str) {
    let index = list(scenario, "terrain_types").iter().position(|known| known == name).unwrap();
    set(scenario, "layers", "terrain", cell, index);
}

fn list<'s>(scenario: &'s mut Value, name: &str) -> &'s mut Vec<Value> {
    scenario[name].as_array_mut().unwrap()
}

/// The first unit of a type.
fn unit<'s>(scenario: &'s mut Value, kind: &str) -> &'s mut Value {
    list(scenario, "units").iter_mut().find(|unit| unit["type"] == kind).unwrap()
}

/// The preset's settings for a type of unit.
fn unit_type<'s>(scenario: &'s mut Value, name: &str) -> &'s mut Value {
    list(&mut scenario["preset"], "unit").iter_mut().find(|kind| kind["name"] == name).unwrap()
}

fn longest_river(scenario: &mut Value) -> &mut Value {
    list(scenario, "rivers").iter_mut().max_by_key(|river| river["flow"].as_array().unwrap().len()).unwrap()
}

fn cell_where(world: &World, is_sought: impl Fn(Tile<'_>) -> bool) -> Cell {
    world.tiles().find(|&tile| world.map().is_interior(tile.cell()) && is_sought(tile)).unwrap().cell()
}

fn cell_of(world: &World, terrain: &str) -> Cell {
    cell_where(world, |tile| tile.terrain().name == terrain)
}

/// Plains with no river beside them.
fn dry_plains(world: &World) -> Cell {
    cell_where(world, |tile| {
        let mut near = world.map().disc(tile.cell(), 1);
        tile.terrain().name == "plains" && near.all(|cell| world.tile(cell).unwrap().river().is_empty())
    })
}

fn lakes(world: &World) -> impl Iterator<Item = Cell> {
    world.changes().iter().map(|change| change.at).filter(|&cell| world.tile(cell).unwrap().terrain().liquid)
}

fn remove_roads(scenario: &mut Value, world: &World) {
    remove_link(scenario, world, "road");
}

fn remove_link(scenario: &mut Value, world: &World, name: &str) {
    for cell in world.map().cells() {
        set(scenario, "links", name, cell, 0);
    }
}

const TERRAIN: &[Case] = &[
    ("the altitude percentiles are not exact", quest, |s, _| set_layer(s, "altitude", INLAND, 9999)),
    ("the wetness percentiles are not exact", quest, |s, _| set_layer(s, "wetness", INLAND, 9999)),
    ("the rim is not all edge terrain", quest, |s, _| set_terrain(s, ON_THE_RIM, "sea")),
    ("a terrain lies where its preset does not put it", quest, |s, world| {
        set_terrain(s, cell_of(world, "plains"), "desert");
    }),
    ("a terrain lies where its preset does not put it", with_climate, |s, world| {
        set_terrain(s, cell_of(world, "tundra"), "grassland");
    }),
    ("the maze is not one connected space", caverns, |s, world| {
        for row in 0..world.map().height() {
            set_terrain(s, Cell::new(world.map().width() / 2, row), "rock");
        }
    }),
];

const ELEVATION: &[Case] = &[
    ("an elevation does not follow from its altitude", quest, |s, _| set_layer(s, "elevation", INLAND, 9500)),
    ("an elevation does not follow from its altitude", quest, |s, world| {
        set_layer(s, "elevation", dry_plains(world), 0);
    }),
    ("an elevation does not follow from its altitude", edited, |s, _| set_layer(s, "elevation", INLAND, 7000)),
    ("a lake is not level with its lowest shore", quest, |s, world| {
        lakes(world).for_each(|lake| set_layer(s, "elevation", lake, 0));
    }),
    ("a lake is not at the height of its outlet", with_outlets, |s, world| {
        lakes(world).for_each(|lake| set_layer(s, "elevation", lake, -10));
    }),
    ("a river climbs by elevation", quest, |s, world| {
        let river = world.rivers().iter().max_by_key(|river| river.path.len()).unwrap();
        set_layer(s, "elevation", river.path[0].cell, 0);
    }),
];

const RIVERS: &[Case] = &[
    ("a river jumps, or runs along liquid or the rim", quest, |s, _| list(longest_river(s), "path").swap(1, 3)),
    ("a river forks", quest, |s, _| {
        let copy = longest_river(s).clone();
        list(s, "rivers").push(copy);
    }),
    ("a river climbs", quest, |s, _| list(longest_river(s), "path").reverse()),
    ("a river climbs", with_outlets, |s, _| list(longest_river(s), "path").reverse()),
    ("a river loses flow", quest, |s, _| longest_river(s)["flow"][0] = json!(1000)),
    ("a river ends on dry land", quest, |s, _| {
        list(longest_river(s), "path").truncate(2);
        list(longest_river(s), "flow").truncate(1);
    }),
    ("the lakes are not those of `lake_size`", with_outlets, |s, _| s["preset"]["rivers"]["lake_size"] = json!(50)),
    ("the lakes are not those of `lake_size`", with_lakes, |s, _| s["preset"]["rivers"]["lake_size"] = json!(0)),
    ("a river's name passes to one that it does not feed", with_lakes, |s, world| {
        let through_a_lake = world.features().iter().position(|feature| !feature.stretches.is_empty()).unwrap();
        list(&mut s["features"][through_a_lake], "stretches").reverse();
    }),
    ("the river layer does not match the list of rivers", quest, |s, world| {
        set(s, "borders", "river", dry_plains(world), EAST);
    }),
];

const COUNTRIES: &[Case] = &[
    ("the number of sides is not the preset's", quest, |s, _| s["preset"]["countries"]["sides"] = json!(3)),
    ("the separation of sides is out of range", quest, |s, _| {
        s["sides"][0]["center"] = s["sides"][1]["center"].clone();
    }),
    ("a country has too much or too little of a terrain", quest, |s, _| {
        s["preset"]["countries"]["terrain_max"] = json!({ "plains": 60 });
    }),
    ("a starting disc has a cell without an owner", quest, |s, world| {
        set_layer(s, "country", world.sides()[0].center, -1);
    }),
    ("a country reaches beyond its radius", quest, |s, world| set_layer(s, "country", world.sides()[1].center, 0)),
    ("a unit starts outside its country", quest, |s, _| unit(s, "novice")["at"] = json!([9, 15])),
    ("a side lacks its exact starting units", quest, |s, _| unit(s, "orc")["type"] = json!("goblin")),
    ("the countries lack their exact unowned units", quest, |s, _| {
        unit_type(s, "orc")["independent_near_start"] = json!(1);
    }),
];

const UNITS: &[Case] = &[
    ("a unit stands on the rim", quest, |s, _| unit(s, "village")["at"] = json!(ON_THE_RIM)),
    ("a unit's supplies are not its type's", quest, |s, _| unit(s, "orc")["supply"]["food"] = json!(99)),
    ("a unit's population is not in its type's range", quest, |s, _| {
        unit_type(s, "village")["population"] = json!([100, 500]);
    }),
    ("a unit is not named as its type asks", quest, |s, _| unit(s, "village")["name"] = Value::Null),
    ("an independent stands where its chance is 0", quest, |s, world| {
        unit(s, "village")["at"] = json!(cell_of(world, "sea"));
    }),
    ("an independent stands where its site forbids", quest, |s, _| unit_type(s, "village")["site"] = json!("0")),
    ("a count is not met", quest, |s, _| unit_type(s, "village")["count"] = json!(5000)),
    ("a start lacks what is guaranteed near it", quest, |s, _| {
        unit_type(s, "village")["near_start"] = json!({ "count": 100 });
    }),
    ("something stands outside any cluster", quest, |s, _| {
        unit_type(s, "village")["count"] = json!([0, 1000]);
        unit_type(s, "village")["cluster"] = json!({ "size": 7, "radius": 1 });
    }),
    ("a unit starts on terrain that it does not favor", quest, |s, world| {
        unit(s, "orc")["at"] = json!(cell_of(world, "forest"));
    }),
    ("a unit is inside one that cannot carry it", quest, |s, _| unit(s, "orc")["inside"] = json!(0)),
    ("a unit carries more than its hold can", quest, |s, _| {
        unit_type(s, "dragon")["hold"] = json!({ "capacity": 1, "sizes": { "orc": 2 } });
        let dragon = list(s, "units").iter().position(|unit| unit["type"] == "dragon");
        unit(s, "orc")["inside"] = json!(dragon);
    }),
    ("a cell holds more than its capacity", quest, |s, _| unit(s, "orc")["at"] = unit(s, "elf")["at"].clone()),
    ("two units are nearer than their separation", quest, |s, _| {
        unit_type(s, "village")["separation"] = json!({ "village": 15 });
    }),
    ("a name is empty or used twice", quest, |s, _| s["features"][0]["name"] = s["sides"][0]["name"].clone()),
    ("a name is empty or used twice", quest, |s, _| s["sides"][0]["name"] = json!("")),
    ("a feature is not of its kind's size or terrain", quest, |s, _| s["features"][0]["size"] = json!(0)),
    ("a cell's stock is not its terrain's", with_extras, |s, _| set_layer(s, "stock:food", INLAND, 5)),
];

const ROADS: &[Case] = &[
    ("a road is marked in only one of its two cells", quest, |s, world| {
        set(s, "links", "road", cell_of(world, "sea"), EAST);
    }),
    ("a road lies on the rim", quest, |s, _| set(s, "links", "road", ON_THE_RIM, EAST | WEST)),
    ("a road stops in open country", quest, |s, _| s["units"] = json!([])),
    ("a road takes a forbidden step", quest, |s, _| s["preset"]["roads"]["routing"]["plains"]["plains"] = json!(0)),
    ("a unit lacks its road to the edge", quest, remove_roads),
    ("two units lack the road between them", with_extras, remove_roads),
    ("a unit that is sure of a road has none", with_capitals, remove_roads),
];

fn with_routes() -> World {
    crate::routes::shores(1, &[])
}

const ROUTES: &[Case] = &[
    ("a sea lane takes a forbidden step", with_routes, |s, _| s["links"]["sea lane"] = s["links"]["road"].clone()),
    ("two units lack the sea lane between them", with_routes, |s, world| remove_link(s, world, "sea lane")),
    ("a trail lies on top of a route that it should use", with_routes, |s, _| {
        s["links"]["trail"] = s["links"]["road"].clone();
    }),
    ("a ferry leads to no other landmass", with_routes, |s, _| s["links"]["ferry"] = s["links"]["road"].clone()),
    ("two landmasses lack the ferry between them", with_routes, |s, world| remove_link(s, world, "ferry")),
];

const WEATHER: &[Case] = &[
    ("a temperature does not fit its latitude and elevation", quest, |s, _| set_layer(s, "temperature", INLAND, 9000)),
    ("a temperature does not fit its latitude and elevation", quest, |s, _| {
        set_layer(s, "temperature", ON_THE_RIM, 20);
    }),
    ("a temperature does not fit its latitude and elevation", with_climate, |s, _| {
        set_layer(s, "temperature", Cell::new(20, 25), 60);
    }),
    ("the clouds are outside their terrain's range", quest, |s, _| set_layer(s, "clouds", INLAND, 255)),
    ("a wind is outside its terrain's range", quest, |s, _| set_layer(s, "wind_force", INLAND, 10)),
    ("a wind blows against the prevailing one", quest, |s, _| {
        set_layer(s, "wind_direction", INLAND, hexsynth::Direction::West as i32);
    }),
];

const SYMMETRY: &[Case] = &[
    ("the terrain is not symmetric", duel, |s, world| set_terrain(s, cell_of(world, "fields"), "woods")),
    ("the countries are not symmetric", duel, |s, world| set_layer(s, "country", world.sides()[0].center, 1)),
    ("a river, road, border or link is not symmetric", duel, |s, _| set(s, "links", "road", INLAND, 63)),
    ("the units are not symmetric", duel, |s, _| s["units"][0]["at"] = json!(INLAND)),
];

const EDITS: &[Case] = &[
    ("something is marked as edited, and the preset has no edits", quest, |s, _| {
        unit(s, "village")["edited"] = json!(true);
    }),
    ("a cell lacks the terrain that an edit paints", edited, |s, _| set_terrain(s, INLAND, "desert")),
    ("a side is not where an edit starts it", edited, |s, _| s["sides"][0]["center"] = json!([41, 20])),
];

fn with_moss() -> World {
    world_with("duel@1", 1, &["overlay=[{name='moss',on={'*'=50}}]"])
}

const OVERLAYS: &[Case] = &[
    ("an overlay lies on the rim", with_moss, |s, world| {
        set_layer(s, "overlay:cover", world.tiles().next().unwrap().cell(), 1);
    }),
    ("a cell's overlays are not those of its image", with_moss, |s, world| {
        set_layer(s, "overlay:cover", world.tiles().find(|tile| tile.has_overlay("moss")).unwrap().cell(), 0);
    }),
    ("an overlay lies on something that its `on` does not allow", with_moss, |s, _| {
        s["preset"]["overlay"][0]["on"]["*"] = json!(0);
    }),
    ("an overlay lies outside its range of altitude or wetness", with_moss, |s, _| {
        s["preset"]["overlay"][0]["wetness"] = json!([0, 10]);
    }),
    ("an overlay lies where its site forbids", with_moss, |s, _| s["preset"]["overlay"][0]["site"] = json!("0")),
    ("an overlay does not cover its share", with_moss, |s, _| s["preset"]["overlay"][0]["on"]["*"] = json!(60)),
];

fn with_capitals() -> World {
    world_with("empire", 1, &[])
}

const STARTS: &[Case] = &[
    ("a side is not where `countries.at` puts it", with_capitals, |s, _| {
        s["preset"]["countries"]["at"] = json!([2, 2])
    }),
    ("a side starts where `countries.site` forbids", with_capitals, |s, _| {
        s["preset"]["countries"]["site"] = json!("land_size > 99999")
    }),
    ("a side is not in its team", with_capitals, |s, _| s["sides"][0]["team"] = json!(1)),
    ("a landmass has too many or too few sides", with_capitals, |s, world| {
        s["preset"]["countries"]["sides_per_landmass"] = json!([1, 4]);
        s["sides"][0]["center"] = json!(world.tiles().filter(|tile| tile.terrain().liquid).nth(300).unwrap().cell());
    }),
    ("a unit starts on too small a water", with_capitals, |s, _| {
        s["preset"]["countries"]["open_water"] = json!(99_999)
    }),
    ("a unit starts on other land than its capital", with_capitals, |s, world| {
        let home = world.tile(world.sides()[0].center).unwrap().landmass();
        let abroad = world.tiles().find(|tile| tile.landmass().is_some() && tile.landmass() != home).unwrap();
        unit(s, "infantry")["at"] = json!(abroad.cell());
    }),
    ("a capital is not at its side's center", with_capitals, |s, world| {
        let center = world.sides()[0].center;
        s["sides"][0]["center"] = json!([center.col + 1, center.row]);
    }),
];

fn with_provinces() -> World {
    crate::realms::small_realms(1, &[])
}

/// A cell of the first country that is no seat.
fn countryside(world: &World) -> Cell {
    let is_plain = |tile: &Tile<'_>| tile.units().next().is_none() && !tile.terrain().liquid;
    let of_first = |tile: &Tile<'_>| tile.province().is_some_and(|province| province.side == 0);
    world.tiles().filter(of_first).find(is_plain).unwrap().cell()
}

const REALMS: &[Case] = &[
    ("the realms leave land unclaimed", with_provinces, |s, world| set_layer(s, "country", countryside(world), -1)),
    ("a province lacks its seat", with_provinces, |s, world| s["provinces"][0]["seat"] = json!(countryside(world))),
    ("two seats are nearer than their separation", with_provinces, |s, _| {
        s["preset"]["provinces"]["separation"] = json!(99);
    }),
    ("a province leaves its country", with_provinces, |s, world| {
        set_layer(s, "province", countryside(world), world.provinces().len() as i32);
    }),
    ("a part of a country is in no province", with_provinces, |s, world| {
        set_layer(s, "province", countryside(world), 0);
    }),
];

fn cases() -> Vec<Case> {
    [TERRAIN, ELEVATION, RIVERS, OVERLAYS, COUNTRIES, STARTS, REALMS, UNITS, ROADS, ROUTES, WEATHER, SYMMETRY, EDITS]
        .concat()
}

/// What is wrong with how `check` treats a case, if anything.
fn try_case((message, sound_world, damage): Case) -> Option<String> {
    let world = sound_world();
    assert_eq!(world.check(), []);
    let mut scenario: Value = serde_json::from_str(&json_of(&world)).unwrap();
    damage(&mut scenario, &world);
    match World::from_json(scenario.to_string().as_bytes()).map(|damaged| damaged.check()) {
        Ok(faults) if faults.iter().any(|fault| fault.what == message) => None,
        outcome => Some(format!("wanted `{message}`, and got {outcome:?}")),
    }
}

#[test]
fn each_damage_gets_its_message() {
    let failures: Vec<String> = in_parallel(cases(), try_case).into_iter().flatten().collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The sentences that are quoted in the source of `check`.
fn messages_in_the_source() -> Vec<String> {
    let mut messages = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/world/check")).unwrap() {
        let source = fs::read_to_string(entry.unwrap().path()).unwrap();
        for line in source.lines().take_while(|&line| line != "#[cfg(test)]") {
            let is_no_message =
                line.trim_start().starts_with("//") || line.contains("write!(") || line.contains("expect(");
            let quoted = line.split('"').skip(1).step_by(2);
            if !is_no_message {
                messages.extend(quoted.filter(|text| text.contains(' ')).map(str::to_owned));
            }
        }
    }
    messages
}

#[test]
fn every_message_has_a_case() {
    let mut in_source: Vec<String> =
        messages_in_the_source().iter().map(|text| text.replace("{name}", "road")).collect();
    let as_road = |message: &str| message.replace("sea lane", "road").replace("trail", "road").replace("ferry", "road");
    let mut tested: Vec<String> = cases().iter().map(|(message, ..)| as_road(message)).collect();
    for messages in [&mut in_source, &mut tested] {
        messages.sort();
        messages.dedup();
    }
    let untested: Vec<_> = in_source.iter().filter(|message| !tested.contains(message)).collect();
    assert!(untested.is_empty(), "add a damaged scenario for each of {untested:?}");
    assert_eq!(in_source, tested);
}
