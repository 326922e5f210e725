//! Measures whole runs of the command, side by side with its peers: `cargo bench --bench processes`
//!
//! Words after `--` choose among the groups `xconq`, `freeciv`, `release`, `roads`, `large`, `memory` and `batches`.

mod peers;
mod run;

use std::ffi::OsStr;
use std::process::Command;

use hexsynth::BuiltIn;
use peers::{Freeciv, Xconq};
use run::{Cost, Part, compare};

const SEEDS: u32 = 5000;

fn timed(program: impl AsRef<OsStr>, arguments: &str) -> Cost {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace());
    run::run(command, &[], Part::Whole)
}

fn hexsynth(arguments: &str) -> Cost {
    timed(env!("CARGO_BIN_EXE_hexsynth"), arguments)
}

fn quest(size: &str, threads: u32) -> Cost {
    hexsynth(&format!("generate quest@1 --seed 1 --size {size} --threads {threads} --format none"))
}

/// Prints two times, and the first over the second.
fn report(measure: &str, first: f64, second: f64) {
    println!("{measure}: {:.2} ms over {:.2} ms is {:.2}", 1000.0 * first, 1000.0 * second, first / second);
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_chosen = |group: &str| words.is_empty() || words.iter().any(|word| word == group);
    match Xconq::find().filter(|_| is_chosen("xconq")) {
        Some(xconq) => against_xconq(&xconq),
        None => println!("Xconq is left out: it needs XCONQ"),
    }
    match Freeciv::find().filter(|_| is_chosen("freeciv")) {
        Some(freeciv) => against_freeciv(&freeciv),
        None => println!("Freeciv is left out: it needs FREECIV_SERVER"),
    }
    match std::env::var_os("HEXSYNTH_FIRST_RELEASE") {
        Some(release) => {
            if is_chosen("release") {
                against_release(&release);
            }
            if is_chosen("roads") {
                long_roads(&release);
            }
        }
        None => println!("the first release is left out: it needs HEXSYNTH_FIRST_RELEASE"),
    }
    if is_chosen("large") {
        large_worlds();
    }
    if is_chosen("memory") {
        memory();
    }
    if is_chosen("batches") {
        batches();
    }
}

fn against_release(release: &OsStr) {
    let world =
        |preset: &str, size: &str| format!("generate {preset} --size {size} --seed 1 --threads 1 --format none");
    for (preset, size) in [("quest", "480x240"), ("continents", "800x400")] {
        let released = || timed(release, &world(preset, size));
        let first = || hexsynth(&world(&format!("{preset}@1"), size));
        let [released, first, newest] = compare(9, [&released, &first, &|| hexsynth(&world(preset, size))]);
        report(&format!("{preset}@1 at {size}, the release over this"), released.seconds, first.seconds);
        report(&format!("{preset} at {size}, over {preset}@1"), newest.seconds, first.seconds);
        report(&format!("{preset} at {size}, the release's over this"), released.seconds, newest.seconds);
    }
    fair_starts();
    let atlas = |preset: &str| format!("generate {preset} --seed 1 --threads 1 --format png");
    let [released, now] = compare(9, [&|| timed(release, &atlas("quest")), &|| hexsynth(&atlas("quest@1"))]);
    report("quest@1 with its atlas, the release over this", released.seconds, now.seconds);
}

/// The search for fair starts takes longer on some seeds than on others, so this sums over many.
fn fair_starts() {
    let mut totals = [0.0; 2];
    for seed in 1..=20 {
        let world =
            |preset: &str| hexsynth(&format!("generate {preset} --size 480x240 -s {seed} --threads 1 --format none"));
        let [newest, first] = compare(3, [&|| world("quest"), &|| world("quest@1")]);
        totals[0] += newest.seconds;
        totals[1] += first.seconds;
    }
    report("seeds 1 to 20 of quest at 480x240, over quest@1", totals[0], totals[1]);
}

/// Every town wants a road to every other.
fn long_roads(release: &OsStr) {
    let options = "--size 566x283 --set roads.range=1000 --set unit.town.road_to.town=100 -s 1 --threads 1 -f none";
    let released = || timed(release, &format!("generate quest {options}"));
    let [released, now] = compare(1, [&released, &|| hexsynth(&format!("generate quest@1 {options}"))]);
    report("roads between all towns, the release over this", released.seconds, now.seconds);
}

/// The hexcrawl is left out, since its stock would pass a limit.
fn memory() {
    for preset in BuiltIn::all().iter().map(BuiltIn::name).filter(|&name| name != "hexcrawl") {
        // Its symmetry needs an odd number of rows.
        let side = if preset == "skirmish" { 4095 } else { 4096 };
        let cost = hexsynth(&format!("generate {preset} --seed 1 --size {side}x{side} --threads 1 --format none"));
        let bytes = cost.peak_bytes / f64::from(side * side);
        println!("{preset} at {side}x{side}: {bytes:.1} bytes a cell, {:.0} s", cost.seconds);
    }
}

fn against_xconq(xconq: &Xconq) {
    let [theirs, ours] = compare(21, [&|| xconq.quest(480, 240, Part::Whole), &|| quest("480x240", 1)]);
    report("480x240, Xconq over hexsynth", theirs.seconds, ours.seconds);
    let synthesis = || compare(21, [&|| xconq.quest(60, 30, Xconq::SYNTHESIS)])[0];
    let [theirs, ours] =
        compare(5, [&synthesis, &|| hexsynth(&format!("batch quest@1 --seeds 1..{SEEDS} --format none --threads 1"))]);
    report("60x30, Xconq's synthesis over a world of a batch", theirs.seconds, ours.seconds / f64::from(SEEDS));
}

fn against_freeciv(freeciv: &Freeciv) {
    let [theirs, ours] = compare(9, [&|| freeciv.map(480, 240, Freeciv::MAP_GENERATION), &|| quest("480x240", 1)]);
    report("480x240, Freeciv's map generation over hexsynth", theirs.seconds, ours.seconds);
    let [ours, theirs] =
        compare(9, [&|| hexsynth("generate --seed 1"), &|| freeciv.map(60, 30, Freeciv::START_AND_MAP)]);
    report("the default generate over Freeciv's start and 60x30 map", ours.seconds, theirs.seconds);
}

fn large_worlds() {
    let [large, small] = compare(5, [&|| quest("4800x2400", 1), &|| quest("480x240", 1)]);
    report("a hundredth of 4800x2400 over 480x240", large.seconds / 100.0, small.seconds);
    let [one, two] = compare(3, [&|| quest("4096x4096", 1), &|| quest("4096x4096", 2)]);
    report("4096x4096, one thread over two", one.seconds, two.seconds);
    let [one, two] = [one, two].map(|cost| cost.peak_bytes / (4096.0 * 4096.0));
    println!("4096x4096, peak bytes a cell: {one:.1} on one thread, {two:.1} on two");
    let written = || hexsynth("generate quest@1 --seed 1 --size 1920x960 --threads 1 --style flat --format json,png");
    let [all, synthesis] = compare(9, [&written, &|| quest("1920x960", 1)]);
    report("1920x960, writing JSON and a flat PNG over synthesis", all.seconds - synthesis.seconds, synthesis.seconds);
}

fn batches() {
    let batch = |seeds: u32, options: &str| hexsynth(&format!("batch quest@1 --seeds 1..{seeds} {options}"));
    for (seeds, options) in [(SEEDS, "--format none"), (40, "--format png,json")] {
        let on = |threads: u32| batch(seeds, &format!("{options} --threads {threads}"));
        let [one, two] = compare(3, [&|| on(1), &|| on(2)]);
        report(&format!("a batch of {seeds} with {options}, one thread over two"), one.seconds, two.seconds);
    }
    let planets =
        |options: &str| hexsynth(&format!("batch continents@1 --seeds 1..200 --format none --threads 1 {options}"));
    let [whole, roads] = compare(3, [&|| planets(""), &|| planets("--seed 1 --reroll roads")]);
    report("a batch of 200 of continents, whole over rerolling only the roads", whole.seconds, roads.seconds);
    let [few, many] = compare(3, [&|| batch(1000, "--format none"), &|| batch(10_000, "--format none")]);
    println!(
        "a batch's peak memory: {:.0} MB for 1,000 seeds, {:.0} MB for 10,000",
        few.peak_bytes / 1e6,
        many.peak_bytes / 1e6
    );
}
