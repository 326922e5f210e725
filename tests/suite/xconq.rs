//! Comparisons with a real Xconq, whose folder is named by `XCONQ`: `cargo test xconq -- --ignored`

use std::collections::BTreeSet;
use std::fs::File;
use std::path::PathBuf;
use std::process::Command;

use hexsynth::{Cell, Import, Shape, Tile, World};
use serde_json::Value;

use crate::exports::ODD_NAME;
use crate::imports::{AWKWARD_NAMES, CONDITIONS, FLEET, MEADOW};
use crate::support::{Sandbox, in_parallel, world_of};

fn path_in(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
}

/// What Xconq saves after it has loaded the world without complaint.
fn saved_back(world: &World) -> String {
    saved_from(&module_of(world), &Sandbox::new())
}

fn module_of(world: &World) -> Vec<u8> {
    let mut module = Vec::new();
    world.write_gdl_as(&mut module, "world").unwrap();
    module
}

/// The same for a `module`, which may build on others in the `sandbox`. No computer player gets to move first.
fn saved_from(module: &[u8], sandbox: &Sandbox) -> String {
    let xconq = path_in("XCONQ");
    let folder = sandbox.write("world.g", module).path("");
    let orders = File::open(sandbox.write("orders", "save\nquit\n").path("orders")).unwrap();
    let mut skelconq = Command::new(xconq.join("build/kernel/skelconq"));
    skelconq.arg("-L").arg(xconq.join("lib")).arg("-L").arg(&folder).args(["-f", "world.g", "-noai"]);
    let output = skelconq.current_dir(&folder).env("XCONQHOME", &folder).stdin(orders).output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).to_lowercase();
    assert!(
        said.contains("was saved") && !said.contains("warning") && !said.contains("error"),
        "{:.400}: {said}",
        String::from_utf8_lossy(module)
    );
    let saved = sandbox.list("").into_iter().find(|name| name.ends_with(".xcq")).unwrap();
    String::from_utf8_lossy(&sandbox.read(&saved)).into_owned()
}

/// The first line of each unit in a saved game.
fn units_in(saved: &str) -> impl Iterator<Item = &str> {
    saved.lines().filter(|line| line.starts_with('(') && line.contains(" (# "))
}

/// The rows of the layer that starts with `heading`, in the run-length code of Xconq's manual.
fn layer(saved: &str, heading: &str) -> Vec<Vec<i32>> {
    let text = &saved[saved.find(&format!("(area ({heading}\n")).unwrap_or_else(|| panic!("no layer {heading}"))..];
    let rows =
        text.lines().map(str::trim).skip_while(|line| !line.starts_with('"')).take_while(|line| line.starts_with('"'));
    let decode = |row: &str| {
        let (mut values, mut digits, mut count) = (Vec::new(), String::new(), 1);
        for c in row.trim_matches('"').chars().chain([',']) {
            match (c, digits.parse::<i32>()) {
                ('0'..='9' | '-', _) => {
                    digits.push(c);
                    continue;
                }
                ('*', number) => count = number.unwrap() as usize,
                (',', number) => {
                    values.extend(number.into_iter().flat_map(|number| vec![number; std::mem::replace(&mut count, 1)]))
                }
                (_, number) => {
                    values.extend(vec![
                        if c >= 'a' { c as i32 - 'a' as i32 } else { c as i32 - ':' as i32 + 30 };
                        number.unwrap_or(1) as usize
                    ])
                }
            }
            digits.clear();
        }
        values
    };
    rows.map(decode).collect()
}

#[test]
#[ignore = "needs Xconq"]
fn xconq_saves_back_the_world_that_it_was_given() {
    let odd = format!(
        "extends = 'quest'\nworld.shape = 'cylinder'\ncountries.sides = 3\nnamers.lair = [{ODD_NAME:?}]\nnames.styles = []"
    );
    let wide = "extends = 'quest-classic'\nworld = { width = 900, height = 20, shape = 'cylinder' }\naltitude = { blob_size = 3, smoothing = 0 }";
    let presets = ["extends = 'quest-classic'", &odd, "extends = 'empire'", "extends = 'duel'", wide];
    for (preset, seed) in presets.into_iter().flat_map(|preset| (1..=3).map(move |seed| (preset, seed))) {
        let world = world_of(preset, seed);
        let (saved, map) = (saved_back(&world), world.map());
        let terrain = layer(&saved, "terrain");
        let (width, middle) = (terrain[0].len() as i32, (map.height() - 1) / 2);
        let margin = if map.shape() == Shape::Rectangle { (width - map.width()) / 2 } else { 0 };
        // Going down a row moves Xconq's slanting axis half a cell to the west.
        let position = |Cell { col, row }: Cell| {
            ((col + margin + (row + row % 2 - middle - middle % 2) / 2).rem_euclid(width), map.height() - 1 - row)
        };
        type Reading = fn(Tile<'_>) -> i32;
        let layers: [(_, Reading); 3] = [
            (terrain.clone(), |tile| tile.terrain_id().index() as i32),
            (layer(&saved, "aux-terrain river"), |tile| tile.river().bits().into()),
            (layer(&saved, "aux-terrain road"), |tile| tile.road().bits().into()),
        ];
        for (rows, value) in layers {
            assert!(
                world
                    .tiles()
                    .all(|tile| rows[tile.cell().row as usize][position(tile.cell()).0 as usize] == value(tile)),
                "{preset} {seed}"
            );
        }
        let unit_in = |line: &str| {
            line.split(' ').skip(1).take(3).map(|number| number.parse().ok()).collect::<Option<Vec<i32>>>()
        };
        let theirs: Vec<_> = units_in(&saved).filter_map(unit_in).collect();
        let ours = world.units().iter().map(|unit| {
            vec![position(unit.at).0, position(unit.at).1, unit.side.map_or(0, |side| side.index() as i32 + 1)]
        });
        assert_eq!(
            (theirs.len(), BTreeSet::from_iter(theirs)),
            (world.units().len(), ours.collect()),
            "{preset} {seed}"
        );
        assert!(
            preset != odd || saved.contains(r#" "=\"a\" \\ <b>; (é)" "#),
            "{:?}",
            saved.lines().find(|line| line.contains("<b>"))
        );
    }
}

#[test]
#[ignore = "needs Xconq"]
fn every_game_of_the_library_keeps_its_units() {
    let library = path_in("XCONQ").join("lib");
    let listing = std::fs::read_to_string(library.join("game.dir")).unwrap();
    let games: Vec<&str> = listing.split('"').skip(1).step_by(2).collect();
    assert!(!games.is_empty());
    let mut counts = Vec::new();
    for game in &games {
        let import = Import::read(library.join(format!("{game}.g")), &[], &[]);
        let preset = import.unwrap_or_else(|error| panic!("{game}: {error}")).preset;
        for seed in 1..=5 {
            let world = hexsynth::generate(&preset, seed).unwrap();
            assert_eq!(world.check(), [], "{game} {seed}");
            // Xconq begins the first turn before it can save, and attrition then kills as it does in its own worlds.
            let module = [module_of(&world), b"(table attrition 0)".to_vec()].concat();
            let kept = units_in(&saved_from(&module, &Sandbox::new())).count();
            counts.push((game, seed, world.units().len(), kept));
        }
    }
    let units: usize = counts.iter().map(|&(_, _, given, _)| given).sum();
    println!("{} games gave {} worlds, with {units} units", games.len(), counts.len());
    counts.retain(|(_, _, given, kept)| given != kept);
    assert_eq!(counts, []);
}

#[test]
#[ignore = "needs Xconq"]
fn full_carriers_keep_their_passengers() {
    let sandbox = Sandbox::new();
    sandbox.write("fleet.g", format!("{MEADOW}{FLEET}"));
    let world = hexsynth::generate(&Import::read(sandbox.path("fleet.g"), &[], &[]).unwrap().preset, 1).unwrap();
    assert_eq!(units_in(&saved_from(&module_of(&world), &sandbox)).count(), 36);
}

#[test]
#[ignore = "needs Xconq"]
fn awkward_names_survive_saving_and_loading() {
    let world = world_of(AWKWARD_NAMES, 1);
    let saved = saved_back(&world);
    assert!(saved.contains("(original-module \"world\")"));
    assert_eq!(units_in(&saved_from(saved.as_bytes(), &Sandbox::new())).count(), world.units().len());
}

#[test]
#[ignore = "needs Xconq"]
fn xconq_takes_the_same_conditions_as_true() {
    for (test, is_true) in CONDITIONS {
        let game = format!("{MEADOW}(if {test}) (area 41 20) (end-if)");
        assert_eq!(saved_from(game.as_bytes(), &Sandbox::new()).contains("(area 41 20)"), is_true, "{test}");
    }
}

#[test]
#[ignore = "needs Xconq, and statistics measured from it in XCONQ_MEASURED"]
fn imported_games_give_the_worlds_that_xconq_does() {
    let measured: Value = serde_json::from_slice(&std::fs::read(path_in("XCONQ_MEASURED")).unwrap()).unwrap();
    let games = measured["games"].as_object().unwrap();
    let is_alike = |(name, theirs): &(&String, &Value)| {
        let preset = Import::read(path_in("XCONQ").join(format!("lib/{name}.g")), &[], &[]).unwrap().preset;
        let worlds: Vec<World> = in_parallel(1..=40, |seed| hexsynth::generate(&preset, seed).unwrap());
        let mean = |value: &dyn Fn(&World) -> f64| worlds.iter().map(value).sum::<f64>() / 40.0;
        let figures =
            |key: &str| theirs[key].as_object().unwrap().iter().map(|(name, figure)| (name, figure.as_f64().unwrap()));
        let shares = figures("terrain_share")
            .map(|(name, share)| (name, mean(&|world| world.metrics().terrain[name]), share, 0.03));
        let count = |name: &str| {
            mean(&|world| {
                world.units().iter().filter(|unit| unit.side.is_none() && world.unit_type(unit).name == name).count()
                    as f64
            })
        };
        let units = figures("independents")
            .filter(|(_, theirs)| *theirs >= 5.0)
            .map(|(name, theirs)| (name, count(name), theirs, 0.2 * theirs));
        let misses = shares.chain(units).filter(|(_, ours, theirs, slack)| (ours - theirs).abs() > *slack);
        misses
            .inspect(|(what, ours, theirs, _)| println!("{name}: {what} is {ours:.3}, and in Xconq {theirs:.3}"))
            .count()
            == 0
    };
    let alike = games.iter().filter(is_alike).count();
    println!("{alike} of {} games are alike", games.len());
    assert!(alike + 2 >= games.len());
}
