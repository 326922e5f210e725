//! `world.orientation = "flat"`, read with a geometry of the tests' own.

use hexsynth::{BuiltIn, Cell, MapOptions, Style, World};
use image::{GrayImage, Luma};
use serde_json::Value;

use crate::support::{Sandbox, assert_mentions, json_of, mean, preset_with, world_with};

const FLAT: &str = "world.orientation=flat";

/// The cell across side number `side`, clockwise from the north-east, where odd columns sit half a cell to the south.
fn across([col, row]: [i64; 2], side: usize) -> [i64; 2] {
    let low = col % 2;
    let (right, down) = [(1, low - 1), (1, low), (0, 1), (-1, low), (-1, low - 1), (0, -1)][side];
    [col + right, row + down]
}

fn pair(value: &Value) -> [i64; 2] {
    [0, 1].map(|index| value[index].as_i64().unwrap())
}

fn at(grid: &Value, [col, row]: [i64; 2]) -> i64 {
    grid[row as usize][col as usize].as_i64().unwrap()
}

#[test]
fn every_built_in_keeps_its_guarantees_and_its_scenario() {
    for built_in in BuiltIn::all() {
        let wraps = preset_with(built_in.name(), &[]).map().wraps();
        let settings = if wraps { vec![FLAT, "world.shape=rectangle"] } else { vec![FLAT] };
        let world = world_with(built_in.name(), 1, &settings);
        assert_eq!(world.check(), [], "{}", built_in.name());
        assert!(World::from_json(json_of(&world).as_bytes()).unwrap() == world, "{}", built_in.name());
    }
}

#[test]
fn the_scenario_is_in_columns() {
    let scenario: Value = serde_json::from_str(&json_of(&world_with("quest", 7, &[FLAT]))).unwrap();
    assert_eq!(scenario["map"].to_string(), r#"{"width":60,"height":30,"shape":"hexagon","orientation":"flat"}"#);
    let [rivers, roads] = [&scenario["borders"]["river"], &scenario["links"]["road"]];
    let has = |grid: &Value, cell, side: usize| at(grid, cell) >> side & 1 == 1;
    let mut marked = 0;
    for cell in (0..30).flat_map(|row| (0..60).map(move |col| [col, row])) {
        for grid in [rivers, roads] {
            for side in (0..6).filter(|&side| has(grid, cell, side)) {
                assert!(has(grid, across(cell, side), (side + 3) % 6), "{cell:?}");
                marked += 1;
            }
        }
    }
    assert!(marked > 100);
    for point in scenario["rivers"].as_array().unwrap().iter().flat_map(|river| river["path"].as_array().unwrap()) {
        // The river runs along one of the three sides that meet at this corner.
        let first = if point[2] == "east" { 0 } else { 3 };
        let (cell, next) = (pair(point), across(pair(point), first));
        assert!(has(rivers, cell, first) || has(rivers, cell, first + 1) || has(rivers, next, first + 2), "{point}");
    }
    for bridge in scenario["bridges"].as_array().unwrap() {
        let side = bridge["side"].as_u64().unwrap() as usize;
        assert!(has(rivers, pair(&bridge["at"]), side) && has(roads, pair(&bridge["at"]), side));
    }
    for (side, number) in scenario["sides"].as_array().unwrap().iter().zip(0..) {
        assert_eq!(at(&scenario["layers"]["country"], pair(&side["center"])), number);
    }
}

#[test]
fn north_stays_up_for_latitude_and_wind() {
    let world = world_with("quest", 7, &[FLAT, "weather.latitude=80,0", "weather.wind_from=west"]);
    let warmth = |is_within: fn(Cell) -> bool| {
        let tiles = world.tiles().filter(|tile| is_within(world.map().turn(tile.cell())));
        mean(tiles, |tile| tile.weather().unwrap().temperature.into())
    };
    assert!(warmth(|cell| cell.row < 10) + 20.0 < warmth(|cell| cell.row >= 20));
    assert!((warmth(|cell| cell.col < 30) - warmth(|cell| cell.col >= 30)).abs() < 6.0);
    // Sides 0 and 1 face north-east and south-east.
    assert!(mean(world.tiles(), |tile| (tile.value("wind_direction").unwrap() < 2).into()) > 0.8);
}

#[test]
fn a_sketch_lies_the_same_way_up() {
    let sandbox = Sandbox::new();
    let is_land = |x: u32, y: u32| x > 100 && y < 50;
    GrayImage::from_fn(200, 100, |x, y| Luma([255 * u8::from(is_land(x, y))]))
        .save(sandbox.path("sketch.png"))
        .unwrap();
    let keys = "world = { shape = 'rectangle', orientation = 'flat' }\n\
                altitude = { blob_height = 0, image = { path = 'sketch.png' } }\ncountries.sides = 0";
    sandbox
        .write("mine.toml", format!("version = 2\nextends = 'quest'\n{keys}"))
        .run("generate mine.toml -s 1 -f json");
    let world = World::load(sandbox.path("mine-1.json")).unwrap();
    let is_liquid = |col, row| world.tile(world.map().turn(Cell::new(col, row))).unwrap().terrain().liquid;
    assert_eq!([is_liquid(45, 7), is_liquid(15, 7), is_liquid(15, 22), is_liquid(45, 22)], [false, true, true, true]);
}

#[test]
fn pictures_show_each_cell_in_its_column() {
    let world = world_with("quest", 7, &[FLAT]);
    for style in [Style::Flat, Style::Atlas] {
        let mut options = MapOptions::default();
        options.style = style;
        options.cell_size = Some(20);
        let picture = world.draw(&options).unwrap();
        let pixels = picture.to_rgb();
        let center = |col, row| picture.center_of(world.map().turn(Cell::new(col, row))).unwrap();
        let (x, y) = center(30, 15);
        assert_eq!([center(30, 16), center(31, 15)], [(x, y + 20.0), (x + 17.0, y + 10.0)]);
        for tile in world.tiles() {
            let (x, y) = picture.center_of(tile.cell()).unwrap();
            assert_eq!(picture.cell_at(x + 7.0, y - 4.0), Some(tile.cell()));
            if style == Style::Flat {
                let color = tile.terrain().color;
                let first = 3 * (y as usize * picture.width() as usize + x as usize);
                assert_eq!(pixels[first..first + 3], [color.red, color.green, color.blue]);
            }
        }
    }
}

#[test]
fn what_people_type_and_read_is_as_drawn() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate quest -s 7 --set {FLAT} -f json"));
    sandbox.run("edit quest-7.json --paint plains=50,12,1 --place town=50,12,Aulford -f json,csv,text,html,vtt");
    let scenario: Value = serde_json::from_slice(&sandbox.read("quest-7-edited.json")).unwrap();
    let town = scenario["units"].as_array().unwrap().iter().find(|unit| unit["name"] == "Aulford").unwrap();
    assert_eq!(pair(&town["at"]), [50, 12]);
    assert!(
        sandbox
            .text("quest-7-edited.csv")
            .lines()
            .any(|row| row.starts_with("50,12,plains") && row.contains("Aulford"))
    );
    assert_mentions(&sandbox.text("quest-7-edited.txt"), &["50,12    Aulford"]);
    assert_mentions(&sandbox.text("quest-7-edited.html"), &[r#"id="hex-50-12"><h3><b>50,12</b> Aulford"#]);
    assert_mentions(&sandbox.text("quest-7-edited.vtt.json"), &["odd-q", "HEX_HORIZONTAL", "\"columns\": 60"]);
    assert_mentions(&sandbox.run("describe quest-7-edited.json"), &["Aulford on [50, 12]"]);
    sandbox.refuses("edit quest-7.json --erase 50,12 --erase 50,12", &["there is no unit at [50, 12]"]);
    sandbox.run("render quest-7.json --crop 45,10,10x5 --explored 50,12");
    sandbox.refuses("edit quest-7.json --place town=12,50", &["[12, 50] is outside", "0 to 29"]);
    sandbox.refuses(&format!("generate frontier --set {FLAT}"), &["cylinder", "--shape rectangle"]);
    sandbox.refuses("export quest-7.json -f gdl", &["pointy-topped"]);
}
