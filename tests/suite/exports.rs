//! Each export, read back.

use std::collections::HashMap;

use hexsynth::{BuiltIn, Cell, Format, MapOptions, Preset, World};
use serde_json::Value;
use tiled::PropertyValue;

use crate::support::{Sandbox, assert_mentions, json_of, quest};

pub const ODD_NAME: &str = "=\"a\" \\ <b>; (é)";

fn exported(formats: &str) -> (Sandbox, World) {
    let sandbox = Sandbox::new();
    sandbox.write("odd.toml", format!("extends = 'quest'\ncountries.names = [{ODD_NAME:?}]"));
    sandbox.run(&format!("generate odd.toml --seed 7 --format json,{formats} --out direct"));
    sandbox.run(&format!("export direct/odd-7.json --format {formats} --out ."));
    for name in sandbox.list("direct").into_iter().filter(|name| name != "odd-7.json") {
        assert!(sandbox.read(&name) == sandbox.read(&format!("direct/{name}")), "{name}");
    }
    let world = World::load(sandbox.path("direct/odd-7.json")).unwrap();
    (sandbox, world)
}

#[test]
fn tiled_reads_the_map_back_cell_for_cell() {
    let (sandbox, world) = exported("tmx");
    let map = tiled::Loader::new().load_tmx_map(sandbox.path("odd-7.tmx")).unwrap();
    assert_eq!(
        (map.orientation, map.stagger_axis, map.stagger_index),
        (tiled::Orientation::Hexagonal, tiled::StaggerAxis::Y, tiled::StaggerIndex::Odd)
    );
    let sheet = map.tilesets()[0].image.as_ref().unwrap();
    assert_eq!(
        sandbox.image(sheet.source.to_str().unwrap()).into_rgba8().dimensions(),
        (sheet.width as u32, sheet.height as u32)
    );
    let layer = |name: &str| map.layers().find(|layer| layer.name == name).unwrap();
    for cell in (0..30).flat_map(|row| (0..60).map(move |col| Cell::new(col, row))) {
        let property = |name, key: &str| {
            Some(layer(name).as_tile_layer()?.get_tile(cell.col, cell.row)?.get_tile()?.properties[key].clone())
        };
        let mask =
            |sides: hexsynth::Directions| (!sides.is_empty()).then(|| PropertyValue::IntValue(sides.bits().into()));
        let tile = world.tile(cell);
        assert_eq!(
            property("terrain", "terrain"),
            tile.map(|tile| PropertyValue::StringValue(tile.terrain().name.clone()))
        );
        assert_eq!(property("rivers", "sides"), tile.and_then(|tile| mask(tile.river())));
        assert_eq!(property("roads", "sides"), tile.and_then(|tile| mask(tile.road())));
    }
    let objects = |name| {
        layer(name)
            .as_object_layer()
            .unwrap()
            .objects()
            .map(|object| (object.name.clone(), object.properties["col"].clone()))
            .collect::<Vec<_>>()
    };
    assert!(objects("units").into_iter().eq(
        world.units().iter().map(|unit| (unit.name.clone().unwrap_or_default(), PropertyValue::IntValue(unit.at.col)))
    ));
    assert_eq!((objects("starts")[0].0.as_str(), objects("features").len()), (ODD_NAME, world.features().len()));
}

#[test]
fn the_heightmap_has_each_cells_elevation_at_its_center() {
    let (sandbox, world) = exported("heightmap");
    let picture = sandbox.image("odd-7.height.png");
    let (picture, highest) = (picture.as_luma16().unwrap(), world.tiles().map(|tile| tile.elevation()).max().unwrap());
    assert_eq!(picture.dimensions(), (960, 416));
    for tile in world.tiles().filter(|tile| world.map().is_interior(tile.cell())) {
        let Cell { col, row } = tile.cell();
        let shade = picture.get_pixel((16 * col + 8 + 8 * (row % 2)) as u32, (416 * (2 * row + 1) / 60) as u32).0[0];
        assert!(
            (f64::from(shade) / 65535.0 - f64::from(tile.elevation()) / f64::from(highest)).abs() < 0.06,
            "{tile:?}"
        );
    }
}

#[test]
fn the_csv_has_a_row_for_each_cell_and_is_not_replaced_once_edited() {
    let (sandbox, world) = exported("csv");
    let rows: Vec<HashMap<String, String>> =
        csv::Reader::from_path(sandbox.path("odd-7.csv")).unwrap().deserialize().map(Result::unwrap).collect();
    assert!(rows.iter().map(|row| row["terrain"].as_str()).eq(world.tiles().map(|tile| tile.terrain().name.as_str())));
    assert!(rows.iter().any(|row| row["country"] == format!("'{ODD_NAME}")));
    sandbox.run("export direct/odd-7.json --format csv");
    sandbox.write("odd-7.csv", "mine").refuses("export direct/odd-7.json --format csv", &["--force"]);
}

#[test]
fn a_preset_beyond_xconq_is_refused_without_making_its_world() {
    let check = |keys: &str| {
        let preset = Preset::from_toml(&format!("version = 2\nextends = 'quest'\n{keys}")).unwrap();
        Format::Gdl.check(&preset, &MapOptions::default()).map_err(|error| error.to_string())
    };
    assert_eq!(check("countries.sides = 15"), Ok(()));
    assert!(check("countries.sides = 16").unwrap_err().contains("15 sides, and this world has 16"));
    assert!(check("world = { width = 32760, height = 20 }").unwrap_err().contains("cells across"));
    let crowd = "countries.sides = 4\n[[unit]]\nname = 'ant'\nstart_with = 9000";
    assert!(check(crowd).unwrap_err().contains("32767 units"));
}

#[test]
fn a_module_for_xconq_says_what_it_adapts() {
    let (sandbox, _) = exported("gdl");
    assert_mentions(
        &sandbox.text("odd-7.g"),
        &["(base-module \"quest\")", r#"(name "=\"a\" \\ <b>; (é)")"#, "; Adapted:"],
    );
    let warnings = |options: &str| sandbox.run_to(0, &format!("generate {options} --seed 1 --format gdl")).1;
    assert_eq!(warnings("quest-classic"), "");
    assert_mentions(
        &warnings("quest --sides 3 --shape rectangle"),
        &["quest-classic", "limit of 2 is raised", "no rectangles"],
    );
    assert_mentions(&warnings("duel"), &["declares its own types"]);
    sandbox.refuses("generate --format gdl --size 200x100 --sides 16", &["limited to 15 sides"]);
}

/// Enough of JSON Schema to find a key that it lacks, or one that it wrongly requires.
fn assert_fits(value: &Value, schema: &Value, root: &Value) {
    let schema = [&schema["allOf"][0], &schema["anyOf"][0], schema]
        .into_iter()
        .find(|schema| !schema.is_null())
        .unwrap_or(schema);
    let schema = schema["$ref"].as_str().map_or(schema, |path| root.pointer(&path[1..]).unwrap());
    assert!(
        schema["required"].as_array().into_iter().flatten().all(|key| value.get(key.as_str().unwrap()).is_some()),
        "{schema}"
    );
    for (key, value) in value.as_object().into_iter().flatten() {
        let inner = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
        assert!(inner.is_object(), "the schema lacks `{key}`");
        assert_fits(value, inner, root);
    }
    value
        .as_array()
        .into_iter()
        .flatten()
        .take(40)
        .filter(|_| schema["items"].is_object())
        .for_each(|item| assert_fits(item, &schema["items"], root));
}

#[test]
fn the_schemas_know_every_key() {
    let [preset, scenario] = ["schema", "schema scenario"]
        .map(|command| serde_json::from_str::<Value>(&Sandbox::new().run(command)).unwrap());
    for built_in in BuiltIn::all() {
        assert_fits(&toml::from_str(built_in.toml()).unwrap(), &preset, &preset);
        assert_fits(&toml::from_str(&Preset::load(built_in.name()).unwrap().to_toml()).unwrap(), &preset, &preset);
    }
    assert_fits(&serde_json::from_str(&json_of(&quest(7, &[]))).unwrap(), &scenario, &scenario);
}
