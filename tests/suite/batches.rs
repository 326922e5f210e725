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
    sandbox.refuses("batch --seeds 1:100", &["no range", "1..1000"]);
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
    sandbox.write("batch/.hexsynth-journal", sandbox.text("batch/.hexsynth-journal") + "{\"done\":{\"se");
    std::fs::remove_file(sandbox.path("batch/quest-2.png")).unwrap();
    let written = || sandbox.path("batch/quest-1.json").metadata().unwrap().modified().unwrap();
    let first_written = written();
    sandbox.refuses(&format!("{batch} --resume --set world.water=30"), &["cannot resume: the preset has changed"]);
    sandbox.refuses(&format!("{batch} --resume --hide grid"), &["cannot resume: --hide has changed"]);
    sandbox.run(&format!("{batch} --resume --view map"));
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

#[test]
fn a_second_run_in_the_folder_is_refused_while_the_first_lasts() {
    let sandbox = Sandbox::new();
    let batch = "batch duel --seeds 1..100000000 --format json --thumbnails 0 --threads 1";
    let _running = Running(sandbox.process(batch).stdout(Stdio::null()).spawn().unwrap());
    wait_until("a seed is done", || sandbox.path("batch/duel-1.json").exists());
    sandbox.refuses(&format!("{batch} --resume"), &["another batch is running"]);
    sandbox.refuses("batch --seeds 1", &["another batch is running"]);
    sandbox.run("batch --seeds 1..2 --shard 1/2 --format none");
}

const JOURNAL: &str = "batch/.hexsynth-journal";
/// The command with which release 0.1.0 wrote `OLD_SEARCH`, until its disk was full.
const SEARCH: &str = "batch duel --seeds 1..20,winter --best 3 --by road_length -f json --thumbnails 0";
const OLD_SEARCH: &str = include_str!("../fixtures/v1/journals/search.jsonl");

/// As it is; with records twice, as two runs at once leave them; with one lost; and with two swapped.
fn disordered(journal: &str) -> [String; 4] {
    let lines: Vec<&str> = journal.lines().collect();
    let doubled = [&lines[..6], &lines[3..]].concat();
    let short = [&lines[..2], &lines[3..]].concat();
    let mut swapped = lines.clone();
    swapped.swap(2, 7);
    [lines, doubled, short, swapped].map(|lines| lines.join("\n"))
}

#[test]
fn a_journal_out_of_order_gives_the_same_answers() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{} --out whole", SEARCH.replace("duel", "duel@1")));
    let new_search = sandbox.text("whole/.hexsynth-journal");
    for journal in [OLD_SEARCH, &new_search].into_iter().flat_map(disordered) {
        _ = std::fs::remove_dir_all(sandbox.path("batch"));
        sandbox.write(JOURNAL, journal);
        // The second time, the journal is finished, and may be by two releases.
        for _ in 0..2 {
            assert_mentions(&sandbox.run_to(0, &format!("{SEARCH} --resume")).1, &["begun with `duel@1`"]);
            assert_eq!(visible_files(&sandbox, "batch"), visible_files(&sandbox, "whole"));
        }
    }
}

#[test]
fn an_unfinished_journal_outlives_another_batch_in_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.run(SEARCH);
    let mut lines: Vec<Value> = sandbox.text(JOURNAL).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    lines[5]["done"]["metrics"]["Ok"]["road_length"] = 9999.into();
    sandbox.write(JOURNAL, lines[..9].iter().map(|line| format!("{line}\n")).collect::<String>());
    std::fs::remove_file(sandbox.path("batch/summary.csv")).unwrap();

    let other = "batch duel --seeds 1..2 -f json --thumbnails 0";
    assert_mentions(&sandbox.run_to(0, other).1, &["unfinished", ".hexsynth-journal.1"]);
    assert_mentions(&sandbox.run(&format!("{SEARCH} --resume")), &["1. seed 5 ", "9999"]);
    assert!(!sandbox.run_to(0, other).1.contains("unfinished"));
    assert!(!sandbox.path("batch/.hexsynth-journal.1").exists());
}

#[test]
fn a_resumed_batch_takes_its_figures_from_the_journal() {
    let sandbox = Sandbox::new();
    sandbox.run(SEARCH);
    let mut lines: Vec<Value> = sandbox.text(JOURNAL).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    lines[5]["done"]["metrics"]["Ok"]["road_length"] = 9999.into();
    sandbox.write(JOURNAL, lines[..9].iter().map(|line| format!("{line}\n")).collect::<String>());
    assert_mentions(&sandbox.run(&format!("{SEARCH} --resume --force")), &["1. seed 5 ", "9999"]);
}

#[test]
fn a_batch_of_the_first_release_resumes_and_keeps_its_files() {
    let sandbox = Sandbox::new();
    let options = "--seeds 1..20,winter --where 'rivers >= 1' -f text --players --style parchment --crop 1,2,10x8 \
        --cell-size 4 --hide grid,roads --crisp --thumbnails 0";
    sandbox.run(&format!("batch duel@1 {options} --out whole"));
    sandbox.write(JOURNAL, include_str!("../fixtures/v1/journals/files.jsonl"));
    sandbox.write("batch/duel-3-players.txt", sandbox.read("whole/duel-3-players.txt"));
    let done = std::fs::File::options().write(true).open(sandbox.path("batch/duel-3-players.txt")).unwrap();
    done.set_modified(std::time::UNIX_EPOCH).unwrap();
    drop(done);

    sandbox.refuses(&format!("batch duel@2 {options} --resume"), &["the preset has changed"]);
    sandbox.refuses(&format!("batch duel {options} --resume --seeds 21"), &["the seeds have changed"]);
    sandbox.refuses(&format!("batch duel {options} --resume --coords"), &["options have changed"]);
    assert_mentions(&sandbox.run_to(0, &format!("batch duel {options} --resume")).1, &["`duel@1`", "0.1.0"]);
    assert_eq!(visible_files(&sandbox, "batch"), visible_files(&sandbox, "whole"));
    let written = sandbox.path("batch/duel-3-players.txt").metadata().unwrap().modified().unwrap();
    assert_eq!(written, std::time::UNIX_EPOCH);
}

#[test]
fn a_file_of_seeds_has_the_syntax_of_the_option_and_may_be_a_summary() {
    let sandbox = Sandbox::new();
    let batch = "batch duel --format none --thumbnails 0";
    sandbox.write("seeds.txt", "1,2,3\n\"4\"\n5 # good\n6,\n7.0\n-5\n");
    sandbox.run(&format!("{batch} --seeds-file seeds.txt"));
    assert_eq!(column(&sandbox, "batch/summary.csv", "seed"), ["1", "2", "3", "4", "5", "6", "7", "'-5"]);
    for seeds in ["--seeds '1-4,5 6 7,-5'", "--seeds-file batch/summary.csv"] {
        sandbox.run(&format!("{batch} {seeds} --out again"));
        assert_eq!(sandbox.text("again/summary.csv"), sandbox.text("batch/summary.csv"));
    }
    sandbox.write("seeds.txt", "# mine\nid\n1\n2\n");
    sandbox.refuses(&format!("{batch} --seeds-file seeds.txt"), &["seeds.txt, line 2", "looks like a heading"]);
}

#[test]
fn seeds_that_differ_only_in_case_get_names_that_differ_in_more() {
    let sandbox = Sandbox::new();
    let batch = "batch duel --seeds Rome,rome,Paris --format json --thumbnails 0";
    let worlds = |folder| sandbox.list(folder).into_iter().filter(|name| name.ends_with(".json")).collect::<Vec<_>>();
    let names = ["duel-Paris.json", "duel-Rome.json", &format!("duel-rome-{:08x}.json", crc32fast::hash(b"duel-rome"))];
    for _ in 0..2 {
        sandbox.run(batch);
        assert_eq!(worlds("batch"), names);
    }
    for shard in [3, 2, 1] {
        sandbox.run(&format!("{batch} --shard {shard}/3 --out shards"));
    }
    assert_eq!(worlds("shards"), names);
    for seed in ["Rome", "rome", "Paris", "rome", "Rome"] {
        sandbox.run(&format!("generate duel --seed {seed} --format json --out single"));
    }
    assert_eq!(worlds("single"), names);
    assert_eq!(sandbox.read("single/duel-Rome.json"), sandbox.read("batch/duel-Rome.json"));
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
