use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use assert_cmd::Command;
use hexsynth::{Override, Preset, Tile, World};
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
        let output = Command::from_std(self.process(arguments)).assert().code(code).get_output().clone();
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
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
