//! The gazetteer, the map in text and the scripts for NetRPG.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use hexsynth::{Recipe, World};

use crate::support::{Sandbox, assert_mentions, world_of, world_with};

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The page without its picture, and the picture.
fn parts_of(page: &str) -> (String, Vec<u8>) {
    let (before, rest) = page.split_once("base64,").unwrap();
    let (picture, after) = rest.split_once('"').unwrap();
    (format!("{before}{after}").replace("&apos;", "'"), BASE64_STANDARD.decode(picture).unwrap())
}

#[test]
fn the_players_files_hold_no_secret() {
    let (sandbox, world) = (Sandbox::new(), world_with("hexcrawl", 7, &[]));
    sandbox.run("generate hexcrawl --seed 7 --format html,json --cell-size 24");
    sandbox.run("export hexcrawl-7.json --players --format html,text,svg --cell-size 24");
    let ((masters, masters_map), (players, players_map)) =
        (parts_of(&sandbox.text("hexcrawl-7.html")), parts_of(&sandbox.text("hexcrawl-7-players.html")));
    let names = |kind: &'static str| {
        world
            .units()
            .iter()
            .filter(|unit| world.unit_type(unit).name == kind)
            .map(|unit| unit.name.as_deref().unwrap())
            .collect::<Vec<_>>()
    };
    let secrets = [names("lair"), vec!["lair", "chest", "gold pieces", "Wandering", "Rumor", "goblin"]].concat();
    assert_mentions(&masters, &secrets);
    assert_mentions(&players, &[names("village"), names("ruin"), vec!["party", "For sale", "°C", "Road "]].concat());
    for file in [players, sandbox.text("hexcrawl-7-players.txt"), parts_of(&sandbox.text("hexcrawl-7-players.svg")).0] {
        let words =
            file.split("base64,").map(|part| part.split_once('"').map_or(part, |(_, rest)| rest)).collect::<String>();
        assert_eq!(secrets.iter().find(|secret| words.contains(**secret)), None);
    }
    // Nor can the world be made again from the picture.
    let has_recipe = |png: &[u8]| Recipe::load(sandbox.write("map.png", png).path("map.png")).is_ok();
    assert!(has_recipe(&masters_map) && !has_recipe(&players_map));
    sandbox.refuses("export hexcrawl-7.json --players --format csv", &["--players works with"]);
    sandbox.refuses("render hexcrawl-7.json --players --view danger", &["not to see"]);
    assert_mentions(&sandbox.run("generate hexcrawl --seed 7 --players --cell-size 8"), &["hexcrawl-7-players.html"]);
}

#[test]
fn moving_the_secrets_changes_nothing_that_players_see() {
    let page = |more: &str| {
        let mut options = hexsynth::MapOptions::default();
        options.cell_size = Some(24);
        let world = world_of(&format!("extends = 'hexcrawl'\n{more}"), 7).for_players();
        written(|out| world.write_html(&options, out))
    };
    assert!(page("") == page("unit.chest.independent.grassland = 30"));
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("generate --seed 1 --format netrpg,json", &["no [stock]"]);
    sandbox.refuses("generate --seed 1 --size 300x150 --format html", &["limited to 30000 cells", "--crop"]);
    sandbox.refuses("batch --seeds 1 --where 'land_share > 1d6'", &["dice and text have no meaning"]);
    assert!(sandbox.list("").is_empty());
    sandbox.run("generate --seed 1 --size 300x150 --format html --crop 150,70,5x4");
    assert_eq!(sandbox.text("quest-1.html").matches("<section").count(), 20);
}

#[test]
fn the_text_map_shows_every_cell() {
    let world = world_of("extends = 'quest'\nterrain.forest.symbol = 'T'", 7);
    let text = written(|out| world.write_text(out));
    let rows: Vec<&[u8]> = text.lines().skip(3).map(|line| line.as_bytes().get(3..).unwrap_or_default()).collect();
    assert_mentions(&text, &["\nT  forest\n", "\n~  sea\n", world.features()[0].name.as_str()]);
    for tile in world.tiles() {
        let (cell, unit) = (tile.cell(), world.units().iter().find(|unit| unit.at == tile.cell()));
        let (row, at) = (rows[cell.row as usize], (2 * cell.col + cell.row % 2) as usize);
        let name = unit.map_or(&tile.terrain().name, |unit| &world.unit_type(unit).name);
        assert_mentions(&text, &[&format!("\n{}  {name}\n", char::from(row[at]))]);
        assert_eq!(matches!(row.get(at + 1), Some(b'=' | b'+')), !tile.road().is_empty());
    }
}

/// Checks every line of every script against NetRPG's grammar, and returns each script's monsters.
fn monsters_by_script(world: &World) -> Vec<Vec<Vec<String>>> {
    let text = written(|out| world.write_netrpg(out));
    let scripts =
        text.split("\n== ").map(|script| script.lines().skip(1).collect::<Vec<_>>()).filter(|lines| !lines.is_empty());
    let monsters =
        |lines: Vec<&str>| {
            let (begin, end) =
                ["/MAP BEGIN", "/MAP END"].map(|mark| lines.iter().position(|line| *line == mark).unwrap()).into();
            assert_eq!((&lines[..2], lines[lines.len() - 1]), (&["/CLEAR", "/ICON CLEAR"][..], "/MAP PUSH"));
            assert!(
                end - begin - 1 <= 20
                    && lines[begin + 1..end].iter().all(|row| row.len() <= 60 && row.starts_with(['|', '+']))
            );
            let words = |line: &&str, command: &str| {
                line.strip_prefix(command).unwrap().split(' ').map(String::from).collect::<Vec<_>>()
            };
            let added: Vec<_> = lines[2..begin].iter().map(|line| words(line, "/ADD ")).collect();
            let icons: Vec<_> = lines[end + 1..lines.len() - 1].iter().map(|line| words(line, "/ICON ADD ")).collect();
            assert!(added.len() <= 90 && added.iter().map(|words| &words[0]).eq(icons.iter().map(|words| &words[0])));
            assert!(added.iter().all(|words| words[0].chars().all(char::is_alphanumeric)
                && [1, 2, 4, 5].iter().all(|&at| words[at].parse::<i32>().is_ok())));
            for unique in [0, 2] {
                assert_eq!(
                    icons.iter().map(|words| words[unique].to_lowercase()).collect::<BTreeSet<_>>().len(),
                    added.len()
                );
            }
            let places = icons.iter().map(|words| words[2].split_once(',').unwrap());
            assert!(
                places.into_iter().all(|(x, y)| (1..60).contains(&x.parse::<i32>().unwrap())
                    && (1..20).contains(&y.parse::<i32>().unwrap()))
            );
            added
        };
    scripts.map(monsters).collect()
}

#[test]
fn netrpg_scripts_keep_to_its_grammar_and_limits() {
    let odd = r#"
        extends = 'hexcrawl'
        namers.haunt = ['/CLEAR']
        terrain.grassland.symbol = '/'
        stock.units = { lair = '', castle = '', 'home town' = '150 /map end; 12 x1; 30 x' }
        stock.things.'/map end' = { like = 'orc', text.name = '/DELETE me', formulas = { level = 3, hp = 32 } }
        stock.things.x1.like = 'orc'
        stock.things.x.like = 'orc'
    "#;
    let scripts = monsters_by_script(&world_of(odd, 7));
    assert_eq!(scripts.iter().map(Vec::len).filter(|&count| count == 90).count(), 2);
    assert!(scripts.concat().iter().any(|words| words.join(" ") == "mapend1 5 18 1d6 32 7 /DELETE me"));
    for seed in 1..=5 {
        let world = world_of("extends = 'hexcrawl'", seed);
        assert!(monsters_by_script(&world).len() > 6 * world.wandering().len());
    }
}
