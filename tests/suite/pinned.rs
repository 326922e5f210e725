//! The worlds of release 0.1.0, part by part. A version 1 preset, or a picture of that release, gives them for ever.
//!
//! The checksums come from that release's own command. To add a world, list it in `worlds.txt`, and run
//! `HEXSYNTH_FIRST_RELEASE=/path/to/that/hexsynth cargo test pinned`.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::process::Command;

use hexsynth::{Cell, Direction, Recipe, World};
use serde_json::Value;

use crate::support::{Sandbox, in_parallel, json_of};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1");
const THIS_RELEASE: &str = env!("CARGO_BIN_EXE_hexsynth");
const GRIDS: [&str; 3] = ["layers", "borders", "links"];
const LISTS: [&str; 8] = ["rivers", "bridges", "roads", "sides", "units", "wandering", "features", "changes"];

/// A checksum for each grid and each list of a scenario.
pub type Checksums = BTreeMap<String, String>;

pub fn first_release() -> Option<String> {
    std::env::var("HEXSYNTH_FIRST_RELEASE").ok()
}

pub fn checksums(scenario: &str) -> Checksums {
    let world = World::from_json(scenario.as_bytes()).unwrap();
    let mut scenario: Value = serde_json::from_str(scenario).unwrap();
    // A release may correct the height of a lake, a river's bed or scattered terrain, and the temperature there.
    for cell in cells_of_unsettled_height(&world, &scenario["preset"]) {
        for layer in ["elevation", "temperature"] {
            if let Some(value) = scenario.pointer_mut(&format!("/layers/{layer}/{}/{}", cell.row, cell.col)) {
                *value = Value::Null;
            }
        }
    }
    let sum = |part: &Value| format!("{:08x}", crc32fast::hash(part.to_string().as_bytes()));
    let mut sums = Checksums::new();
    for group in GRIDS {
        for (name, grid) in scenario[group].as_object().unwrap() {
            sums.insert(format!("{group}.{name}"), sum(grid));
        }
    }
    for list in LISTS {
        sums.insert(list.to_owned(), sum(&scenario[list]));
    }
    sums
}

fn cells_of_unsettled_height(world: &World, preset: &Value) -> HashSet<Cell> {
    let items = |list: &str| preset[list].as_array().into_iter().flatten();
    let scattered = items("terrain").filter_map(|terrain| terrain["scatter"].as_object()).flat_map(|into| into.keys());
    let spread = items("adjacency").filter_map(|rule| rule["becomes"].as_str());
    let strewn: HashSet<&str> = scattered.map(String::as_str).chain(spread).collect();

    let mut cells: HashSet<Cell> = world.changes().iter().map(|change| change.at).collect();
    for tile in world.tiles() {
        if strewn.contains(tile.terrain().name.as_str()) {
            cells.insert(tile.cell());
        }
        if !tile.river().is_empty() {
            cells.insert(tile.cell());
            cells.extend(Direction::ALL.into_iter().filter_map(|side| world.map().neighbor(tile.cell(), side)));
        }
    }
    cells
}

/// The scenario that `program` writes, or `None` if it refuses.
pub fn scenario_from(program: &str, arguments: &str) -> Option<String> {
    let sandbox = Sandbox::new();
    let mut command = Command::new(program);
    command.current_dir(FOLDER).arg("generate").args(shlex::split(arguments).unwrap());
    let output = command.args(["--format", "json", "--out"]).arg(sandbox.path("")).output().unwrap();
    output.status.success().then(|| sandbox.text(&sandbox.list("")[0]))
}

fn all_checksums(program: &str) -> BTreeMap<String, Checksums> {
    let list = fs::read_to_string(format!("{FOLDER}/worlds.txt")).unwrap();
    let worlds: Vec<_> =
        list.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split_once(' ')).collect();
    let pin = |&(name, arguments): &(&str, &str)| {
        // The first release knew no editions.
        let arguments = if program == THIS_RELEASE { arguments.to_owned() } else { arguments.replace("@1", "") };
        let scenario = scenario_from(program, &arguments).unwrap_or_else(|| panic!("{name} is refused"));
        (name.to_owned(), checksums(&scenario))
    };
    in_parallel(&worlds, pin).into_iter().collect()
}

fn pinned() -> BTreeMap<String, Checksums> {
    toml::from_str(&fs::read_to_string(format!("{FOLDER}/checksums.toml")).unwrap()).unwrap()
}

#[track_caller]
pub fn assert_same_parts(name: &str, now: &Checksums, then: &Checksums) {
    let changed: Vec<&String> = then.keys().filter(|&part| now.get(part) != then.get(part)).collect();
    assert!(changed.is_empty(), "these parts of {name} have changed: {changed:?}");
}

#[test]
fn every_pinned_world_is_as_the_first_release_made_it() {
    if let Some(program) = first_release() {
        fs::write(format!("{FOLDER}/checksums.toml"), toml::to_string(&all_checksums(&program)).unwrap()).unwrap();
    }
    let (now, then) = (all_checksums(THIS_RELEASE), pinned());
    assert!(now.keys().eq(then.keys()), "the list of worlds and their checksums disagree");
    for name in then.keys() {
        assert_same_parts(name, &now[name], &then[name]);
    }
}

#[test]
fn a_picture_of_the_first_release_gives_its_world() {
    let pictures =
        [("quest-1", "quest"), ("duel-139", "second-duel"), ("hexcrawl-1", "hexcrawl"), ("sketch-3", "sketch")];
    for (file, name) in pictures {
        let recipe = Recipe::load(format!("{FOLDER}/pictures/{file}.png")).unwrap();
        assert!(recipe.is_current);
        let world = hexsynth::generate(&recipe.preset, recipe.seed).unwrap();
        assert_same_parts(name, &checksums(&json_of(&world)), &pinned()[name]);
    }
}
