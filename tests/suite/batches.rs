//! Batches, searches and metrics.

use std::collections::HashMap;
use std::process::Stdio;

use hexsynth::World;
use serde_json::Value;

use crate::support::{Running, Sandbox, assert_mentions, json_of, quest, wait_until, world_of};

fn rows(sandbox: &Sandbox, name: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(sandbox.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

fn column(sandbox: &Sandbox, name: &str, heading: &str) -> Vec<String> {
    rows(sandbox, name).into_iter().map(|mut row| row.remove(heading).unwrap()).collect()
}

fn visible_files(sandbox: &Sandbox, folder: &str) -> Vec<(String, Vec<u8>)> {
    let names = sandbox.list(folder).into_iter().filter(|name| !name.starts_with(".hexsynth-journal"));
    names.map(|name| (name.clone(), sandbox.read(&format!("{folder}/{name}")))).collect()
}

#[test]
fn each_world_is_what_generate_gives_and_rows_are_in_seed_order() {
    let sandbox = Sandbox::new();
    sandbox.write("seeds.txt", "\u{feff}# mine\r\n=1+1\r\n\r\n2..3\r\n");
    sandbox.run("batch --seeds 10,winter,1..2 --seeds-file seeds.txt --cell-size 8");
    assert_eq!(column(&sandbox, "batch/summary.csv", "seed"), ["1", "2", "3", "10", "winter", "'=1+1"]);
    let summary: Value = serde_json::from_str(&sandbox.run("generate --seed 10 --cell-size 8 --json")).unwrap();
    assert!(
        ["quest-10.png", "quest-10.json"]
            .iter()
            .all(|name| sandbox.read(name) == sandbox.read(&format!("batch/{name}")))
    );
    assert_eq!(
        summary["metrics"]["fairness"],
        rows(&sandbox, "batch/summary.csv")[3]["fairness"].parse::<f64>().unwrap()
    );
}

#[test]
fn sheets_are_paged_and_stale_pages_go() {
    let sandbox = Sandbox::new();
    let sheets = || sandbox.list("batch").into_iter().filter(|name| name.starts_with("sheet")).count();
    sandbox.run("batch --seeds 1..100 --format none");
    assert_eq!(sheets(), 3);
    assert_mentions(&sandbox.run_to(0, "batch --seeds 1..100 --format none --thumbnails 5").1, &["first 5 of 100"]);
    assert_eq!(sheets(), 1);
}

#[test]
fn a_search_keeps_exactly_the_matches() {
    let sandbox = Sandbox::new();
    let all: Vec<_> = (1..=60).map(|seed| (seed, quest(seed, &[]).metrics())).collect();
    let fair: Vec<_> = all.iter().filter(|(_, metrics)| metrics.fairness > 0.6).collect();
    let mut matches: Vec<_> = fair.iter().filter(|(_, metrics)| metrics.units["town"] >= 6).collect();
    let search = "batch --seeds 1..60 --format json --where 'fairness > 0.6 and units.town >= 6'";
    assert_mentions(&sandbox.run(search), &[&format!("fairness > 0.6  ({})", fair.len()), "% pass  units.town >= 6"]);
    assert_eq!(
        column(&sandbox, "batch/summary.csv", "seed"),
        matches.iter().map(|(seed, _)| seed.to_string()).collect::<Vec<_>>()
    );
    assert_eq!(sandbox.list("batch").iter().filter(|name| name.ends_with(".json")).count(), matches.len());

    matches.sort_by_key(|(_, metrics)| metrics.rivers);
    let report: Value =
        serde_json::from_str(&sandbox.run(&format!("{search} --best 3 --by -rivers --out best --json"))).unwrap();
    assert_eq!(sandbox.list("best").iter().filter(|name| name.ends_with(".json")).count(), 3);
    for (rank, (seed, _)) in matches[..3].iter().enumerate() {
        assert_eq!(report["best"][rank]["seed"], seed.to_string());
        assert_eq!(sandbox.text(&format!("best/quest-{seed}.json")), json_of(&quest(*seed, &[])));
    }
}

#[test]
fn mistakes_are_refused_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.refuses(
        "batch --seeds 1..9 --where 'fairnes > 0.9'",
        &["unknown metric `fairnes`", "did you mean `fairness`?"],
    );
    sandbox.refuses("batch --seeds 1..9 --best 2 --by units.twon", &["`units.town`"]);
    sandbox.refuses("batch --seeds 9..1", &["the lower first"]);
    sandbox.refuses("batch --seeds 1-100", &["1..100"]);
    sandbox.refuses("batch --seeds 0..18446744073709551615", &["4294967295"]);
    sandbox.refuses("batch --seeds 1..9 --shard 0/4", &["from 1 to N"]);
    assert!(sandbox.list("").is_empty());
    sandbox.write("batch/summary.csv", "mine").refuses("batch --seeds 1..9", &["summary.csv", "--force"]);
}

#[test]
fn a_seed_that_fails_is_reported_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    sandbox.write("batch/quest-2.json", "mine");
    assert_mentions(
        &sandbox.run_to(1, "batch --seeds 1..3 --format json").1,
        &["seed 2 failed", "1 of 3 seeds failed"],
    );
    assert_eq!(sandbox.text("batch/quest-2.json"), "mine");
    assert!(sandbox.path("batch/quest-3.json").exists());
    sandbox.run_to(1, "batch --seeds 1..2 --sides 30 --out crowded");
    assert_mentions(&column(&sandbox, "crowded/summary.csv", "error")[1], &["do not fit"]);
}

#[test]
fn a_killed_batch_leaves_whole_files_and_resumes() {
    let (sandbox, batch) = (Sandbox::new(), "batch --seeds 1..300 --style flat --cell-size 4 --thumbnails 60");
    sandbox.run(&format!("{batch} --out whole"));
    let running = Running(sandbox.process(batch).stdout(Stdio::null()).spawn().unwrap());
    wait_until("some seeds are done", || sandbox.path("batch/quest-20.json").exists());
    drop(running);
    let (whole, so_far) = (visible_files(&sandbox, "whole"), visible_files(&sandbox, "batch"));
    assert!(so_far.len() < whole.len());
    assert!(
        so_far
            .iter()
            .filter(|(name, _)| cfg!(target_os = "linux") || !name.ends_with(".tmp"))
            .all(|file| whole.contains(file))
    );

    // A full disk may also cut the journal's last line short.
    sandbox.write("batch/.hexsynth-journal", sandbox.text("batch/.hexsynth-journal") + "{\"seed\":{\"met");
    std::fs::remove_file(sandbox.path("batch/quest-2.png")).unwrap();
    let written = || sandbox.path("batch/quest-1.json").metadata().unwrap().modified().unwrap();
    let first_written = written();
    sandbox.refuses(&format!("{batch} --resume --set world.water=30"), &["cannot resume: the preset has changed"]);
    sandbox.run(&format!("{batch} --resume"));
    assert!(whole.iter().all(|(name, bytes)| sandbox.read(&format!("batch/{name}")) == *bytes));
    assert_eq!(written(), first_written);
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_a_batch_that_can_then_be_resumed() {
    let (sandbox, batch) = (Sandbox::new(), "batch --seeds 1..200 --format none --thumbnails 0");
    let script = format!("trap '' XFSZ; ulimit -f 60; exec \"$0\" {batch}");
    let output = std::process::Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_hexsynth")])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["cannot write"]);
    assert_eq!(visible_files(&sandbox, "batch"), []);
    sandbox.run(&format!("{batch} --resume"));
    sandbox.run(&format!("{batch} --out whole"));
    assert_eq!(visible_files(&sandbox, "batch"), visible_files(&sandbox, "whole"));
}

#[test]
fn the_shards_together_equal_the_whole() {
    let (sandbox, batch) = (Sandbox::new(), "batch --seeds 1..7,20..21,a,b --format json --thumbnails 0");
    sandbox.run(&format!("{batch} --out whole"));
    (1..=4).for_each(|shard| drop(sandbox.run(&format!("{batch} --shard {shard}/4"))));
    let joined: Vec<_> = (1..=4).flat_map(|shard| rows(&sandbox, &format!("batch/summary-{shard}-of-4.csv"))).collect();
    assert_eq!(joined, rows(&sandbox, "whole/summary.csv"));
    let worlds = |folder| {
        visible_files(&sandbox, folder).into_iter().filter(|(name, _)| name.ends_with(".json")).collect::<Vec<_>>()
    };
    assert_eq!(worlds("batch"), worlds("whole"));
}

/// The steps from `start` to each cell that `passable` steps lead to.
fn walk(
    world: &World,
    start: hexsynth::Cell,
    passable: impl Fn(hexsynth::Tile<'_>, hexsynth::Direction) -> bool,
) -> HashMap<hexsynth::Cell, usize> {
    let (mut steps, mut queue) = (HashMap::from([(start, 0)]), std::collections::VecDeque::from([start]));
    while let Some(cell) = queue.pop_front() {
        for side in hexsynth::Direction::ALL {
            let next = world
                .map()
                .neighbor(cell, side)
                .filter(|&next| world.map().is_interior(next) && !steps.contains_key(&next));
            if let Some(next) = next.filter(|&next| passable(world.tile(next).unwrap(), side.opposite())) {
                steps.insert(next, steps[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    steps
}

#[test]
fn metrics_agree_with_plain_searches() {
    for seed in 1..=8 {
        let world = world_of("extends = 'quest'\nworld = { water = 50, shape = 'cylinder' }", seed);
        let metrics = world.metrics();
        let is_land = |tile: hexsynth::Tile<'_>, _| !tile.terrain().liquid;
        let groups = |passable: &dyn Fn(hexsynth::Tile<'_>, hexsynth::Direction) -> bool| {
            let members = world.tiles().filter(|&tile| {
                world.map().is_interior(tile.cell())
                    && hexsynth::Direction::ALL.iter().any(|&side| passable(tile, side))
            });
            members.filter(|tile| walk(&world, tile.cell(), passable).keys().min() == Some(&tile.cell())).count()
        };
        assert_eq!(metrics.landmasses, groups(&is_land));
        assert_eq!(metrics.road_networks, groups(&|tile, side| tile.road().contains(side)));
        let walks = [0, 1].map(|side| walk(&world, world.sides()[side].center, is_land));
        assert_eq!(metrics.sides_connected, walks[0].contains_key(&world.sides()[1].center));
        let steps = |side: usize, cell| walks[side].get(&cell).copied().unwrap_or(usize::MAX);
        let [a, b] = [0, 1].map(|side| {
            world
                .units()
                .iter()
                .filter(|unit| unit.side.is_none() && steps(side, unit.at) < steps(1 - side, unit.at))
                .count()
        });
        assert_eq!(metrics.independent_fairness, a.min(b) as f64 / a.max(b) as f64);
    }
}
