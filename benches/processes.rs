//! Measures whole runs of the command, side by side: `cargo bench --bench processes`

use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    peak_bytes: f64,
}

/// One run, in an empty folder.
fn run(program: &str, arguments: &str) -> Cost {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(folder.path()).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let usage = command.spawn().unwrap().wait4().unwrap();
    assert!(usage.status.success(), "{command:?} failed");
    Cost { seconds: start.elapsed().as_secs_f64(), peak_bytes: usage.rusage.maxrss as f64 }
}

fn hexsynth(arguments: &str) -> Cost {
    run(env!("CARGO_BIN_EXE_hexsynth"), arguments)
}

/// The median run of each of two jobs, which take turns so that both meet the same load.
fn compare(rounds: usize, a: impl Fn() -> Cost, b: impl Fn() -> Cost) -> (Cost, Cost) {
    let median =
        |mut costs: Vec<Cost>| *costs.select_nth_unstable_by(rounds / 2, |a, b| a.seconds.total_cmp(&b.seconds)).1;
    let (first, second) = (0..rounds).map(|_| (a(), b())).unzip();
    (median(first), median(second))
}

fn main() {
    for batch in ["batch --seeds 1..5000 --format none", "batch --seeds 1..40"] {
        let (one, two) =
            compare(5, || hexsynth(&format!("{batch} --threads 1")), || hexsynth(&format!("{batch} --threads 2")));
        println!(
            "{batch}: {:.2} s on one thread, {:.2} s on two: {:.2}x",
            one.seconds,
            two.seconds,
            one.seconds / two.seconds
        );
    }
    let (few, many) = compare(
        3,
        || hexsynth("batch --seeds 1..1000 --format none"),
        || hexsynth("batch --seeds 1..10000 --format none"),
    );
    println!("peak memory: {:.1} MB for 1,000 seeds, {:.1} MB for 10,000", few.peak_bytes / 1e6, many.peak_bytes / 1e6);
}
