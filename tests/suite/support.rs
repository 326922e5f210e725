use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use hexsynth::{Override, Preset, Tile, World};
use rayon::prelude::*;
use tempfile::TempDir;

pub fn preset_with(name: &str, settings: &[&str]) -> Preset {
    let overrides: Vec<Override> = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    Preset::load_with(name, &overrides).unwrap_or_else(|error| panic!("{error}"))
}

pub fn world_with(name: &str, seed: u64, settings: &[&str]) -> World {
    hexsynth::generate(&preset_with(name, settings), seed).unwrap()
}

pub fn quest_preset(settings: &[&str]) -> Preset {
    preset_with("quest", settings)
}

pub fn quest(seed: u64, settings: &[&str]) -> World {
    world_with("quest", seed, settings)
}

/// The world of a preset in TOML. It must keep its guarantees.
pub fn world_of(toml: &str, seed: u64) -> World {
    let preset = Preset::from_toml(toml).unwrap_or_else(|error| panic!("{error}"));
    let world = hexsynth::generate(&preset, seed).unwrap();
    assert_eq!(world.check(), []);
    world
}

pub fn json_of(world: &World) -> String {
    let mut bytes = Vec::new();
    world.write_json(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is missing from:\n{text:.3000}");
    }
}

/// Does the `job` for each of `cases` on all cores. The jobs are boxed, so that rayon is compiled only once.
pub fn in_parallel<T: Send, U: Send>(cases: impl IntoIterator<Item = T>, job: impl Fn(T) -> U + Sync) -> Vec<U> {
    fn run(jobs: Vec<Box<dyn FnOnce() + Send + '_>>) {
        jobs.into_par_iter().for_each(|job| job());
    }
    let cases: Vec<T> = cases.into_iter().collect();
    let mut results: Vec<Option<U>> = cases.iter().map(|_| None).collect();
    run(cases
        .into_iter()
        .zip(&mut results)
        .map(|(case, result)| Box::new(|| *result = Some(job(case))) as _)
        .collect());
    results.into_iter().map(Option::unwrap).collect()
}

/// An empty folder in which to run the command.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// `image::open` would do the same, but has every decoder compiled again.
    pub fn image(&self, name: &str) -> image::DynamicImage {
        image::load_from_memory(&self.read(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The names in `folder`, hidden ones too, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The command, with `arguments` split as a shell would.
    pub fn process(&self, arguments: &str) -> std::process::Command {
        let mut process = std::process::Command::new(env!("CARGO_BIN_EXE_hexsynth"));
        process.args(shlex::split(arguments).unwrap()).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        process
    }

    /// Runs it, requires this exit `code`, and returns its standard output and standard error.
    #[track_caller]
    pub fn run_to(&self, code: i32, arguments: &str) -> (String, String) {
        let output = self.process(arguments).output().unwrap();
        let results = String::from_utf8(output.stdout).unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "hexsynth {arguments}\n{results:.3000}\n{messages:.3000}");
        (results, messages)
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        self.run_to(0, arguments).0
    }

    /// Requires a refusal as bad input, with all of `parts` in the message and nothing on standard output.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, parts: &[&str]) {
        let (results, message) = self.run_to(2, arguments);
        assert_mentions(&message, parts);
        assert_eq!(results, "");
    }
}

/// A process that is killed when this is dropped.
pub struct Running(pub std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Waits for something that another process does. The deadline only keeps a broken test from hanging.
#[track_caller]
pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !is_done() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Talks only to this machine, and takes any status as an answer.
pub fn local_client() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into()
}

pub fn mean<'w>(tiles: impl Iterator<Item = Tile<'w>>, value: impl Fn(Tile<'w>) -> f64) -> f64 {
    let values: Vec<f64> = tiles.map(value).collect();
    values.iter().sum::<f64>() / values.len() as f64
}

/// Text that means something to the parser of each game and engine.
pub const HOSTILE_NAMES: [&str; 4] = [r#"a "b" {c} #d"#, r"$x $(1+1) \n \", "<<b>> <i>&amp; [/side]", r#"";_("é") }"#];

/// A preset whose seed 1 has those names in its title, its sides and its features.
pub fn hostile_preset() -> String {
    let [title, side, ..] = HOSTILE_NAMES;
    let mut toml = format!("version = 2\nextends = 'skirmish'\ntitle = {title:?}\ndescription = {side:?}\n");
    toml += &format!("countries = {{ sides = 4, names = {HOSTILE_NAMES:?} }}\n");
    let plain = world_with("skirmish", 1, &["countries.sides=4"]);
    for (feature, name) in plain.features().iter().zip(HOSTILE_NAMES) {
        toml += &format!("[[edit]]\nrename = {:?}\nto = {:?}\n", feature.name, format!("{name} lake"));
    }
    assert!(plain.features().len() >= HOSTILE_NAMES.len());
    toml
}

/// The program with this name. Debian keeps games in a folder that is not on the PATH of root.
pub fn program(name: &str) -> std::process::Command {
    let among_games = PathBuf::from("/usr/games").join(name);
    std::process::Command::new(if among_games.exists() { among_games } else { name.into() })
}

/// Runs another program in `sandbox` until it ends, and returns all that it printed.
#[track_caller]
pub fn output_of(mut command: std::process::Command, sandbox: &Sandbox) -> String {
    let log = fs::File::create(sandbox.path("output.log")).unwrap();
    command.current_dir(sandbox.path(".")).stdin(std::process::Stdio::null());
    command.stdout(log.try_clone().unwrap()).stderr(log);
    let mut running = Running(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")));
    wait_until("it ends", || running.0.try_wait().unwrap().is_some());
    let output = String::from_utf8_lossy(&sandbox.read("output.log")).into_owned();
    assert!(running.0.wait().unwrap().success(), "{output:.3000}");
    output
}

/// The fields of each line of `output` that has `tag` in it. They follow the tag, with `~` before each.
pub fn tagged<'o>(output: &'o str, tag: &str) -> Vec<Vec<&'o str>> {
    let tag = format!("{tag}~");
    output.lines().filter_map(|line| Some(line.split_once(&tag)?.1.split('~').collect())).collect()
}
