//! Comparisons with a real Xconq, whose folder is named by `XCONQ`: `cargo test xconq -- --ignored`

use std::collections::BTreeSet;
use std::path::PathBuf;

use assert_cmd::Command;
use hexsynth::{Cell, Import, Shape, Tile, World};
use rayon::prelude::*;
use serde_json::Value;

use crate::exports::ODD_NAME;
use crate::support::{Sandbox, world_of};

fn path_in(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
}

/// What Xconq saves after it has loaded the world without complaint.
fn saved_back(world: &World) -> String {
    let (sandbox, xconq) = (Sandbox::new(), path_in("XCONQ"));
    world.write_gdl(std::fs::File::create(sandbox.path("world.g")).unwrap()).unwrap();
    let mut skelconq = Command::new(xconq.join("build/kernel/skelconq"));
    skelconq
        .arg("-L")
        .arg(xconq.join("lib"))
        .args(["-f", "world.g"])
        .current_dir(sandbox.path(""))
        .env("XCONQHOME", sandbox.path(""));
    let output = skelconq.write_stdin("save\nquit\n").output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).to_lowercase();
    assert!(
        said.contains("was saved") && !said.contains("warning") && !said.contains("error"),
        "{}: {said}",
        world.preset().title()
    );
    String::from_utf8_lossy(&sandbox.read(&sandbox.list("").into_iter().find(|name| name.ends_with(".xcq")).unwrap()))
        .into_owned()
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
            Some(line.split(' ').skip(1).take(3).map(|number| number.parse().ok()).collect::<Option<Vec<i32>>>()?)
                .filter(|_| line.starts_with('(') && line.contains("(# "))
        };
        let theirs: Vec<_> = saved.lines().filter_map(unit_in).collect();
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
#[ignore = "needs Xconq, and statistics measured from it in XCONQ_MEASURED"]
fn imported_games_give_the_worlds_that_xconq_does() {
    let measured: Value = serde_json::from_slice(&std::fs::read(path_in("XCONQ_MEASURED")).unwrap()).unwrap();
    let games = measured["games"].as_object().unwrap();
    let is_alike = |(name, theirs): &(&String, &Value)| {
        let preset = Import::read(path_in("XCONQ").join(format!("lib/{name}.g")), &[], &[]).unwrap().preset;
        let worlds: Vec<World> =
            (1..=40).into_par_iter().map(|seed| hexsynth::generate(&preset, seed).unwrap()).collect();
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
