//! Runs a program in an empty folder, and measures it.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub peak_bytes: f64,
}

/// The part of a run that is timed.
#[derive(Clone, Copy)]
pub enum Part {
    Whole,
    /// From when it prints the first text until it prints the second. The first may be empty, for its start.
    Between(&'static str, &'static str),
}

/// `files` are written first, and `input` among them is what the program reads.
pub fn run(mut command: Command, files: &[(&str, &str)], part: Part) -> Cost {
    let folder = tempfile::tempdir().unwrap();
    [("input", "")]
        .iter()
        .chain(files)
        .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    // A program that drops its rights must still be able to use the folder.
    #[cfg(unix)]
    std::fs::set_permissions(folder.path(), std::os::unix::fs::PermissionsExt::from_mode(0o777)).unwrap();
    let (mut output, writer) = std::io::pipe().unwrap();
    command.current_dir(folder.path()).env("HOME", folder.path()).env("XCONQHOME", folder.path());
    command.stdin(std::fs::File::open(folder.path().join("input")).map(Stdio::from).unwrap());
    command.stdout(writer.try_clone().unwrap()).stderr(writer);
    let start = Instant::now();
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    drop(command);

    let (mut said, mut chunk, mut times) = (String::new(), [0; 4096], vec![(0, 0.0)]);
    while let length @ 1.. = output.read(&mut chunk).unwrap() {
        said += &String::from_utf8_lossy(&chunk[..length]);
        times.push((said.len(), start.elapsed().as_secs_f64()));
        if matches!(part, Part::Between(_, last) if said.contains(last)) {
            _ = child.kill();
        }
    }
    let usage = child.wait4().unwrap();
    let time_of = |text: &str| {
        let end = said.find(text).unwrap_or_else(|| panic!("`{text}` is missing from:\n{said}")) + text.len();
        times[times.partition_point(|&(length, _)| length < end)].1
    };
    let seconds = match part {
        Part::Whole => start.elapsed().as_secs_f64(),
        Part::Between(first, last) => time_of(last) - time_of(first),
    };
    assert!(usage.status.success() || !matches!(part, Part::Whole), "it failed:\n{said}");
    Cost { seconds, peak_bytes: usage.rusage.maxrss as f64 }
}

/// The median run of each job. They take turns, so that all meet the same load.
pub fn compare<const N: usize>(rounds: usize, jobs: [&dyn Fn() -> Cost; N]) -> [Cost; N] {
    let mut runs: Vec<[Cost; N]> = (0..rounds).map(|_| jobs.map(|job| job())).collect();
    std::array::from_fn(|job| {
        runs.select_nth_unstable_by(rounds / 2, |a, b| a[job].seconds.total_cmp(&b[job].seconds)).1[job]
    })
}
