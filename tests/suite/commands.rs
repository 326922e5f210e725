//! What each command prints.

use std::process::Stdio;

use serde_json::Value;

use crate::support::{Sandbox, assert_mentions};

#[test]
fn generate_prints_the_seed_a_summary_and_the_paths() {
    let sandbox = Sandbox::new();
    let (results, remarks) = sandbox.run_to(0, "generate --seed 7");
    assert_mentions(&results, &["seed 7", "sea 20%", "quest-7.png", "quest-7.json"]);
    assert_eq!(remarks, "");
    assert_eq!(sandbox.list(""), ["quest-7.json", "quest-7.png"]);
}

#[test]
fn a_chosen_seed_is_printed_and_makes_the_world_again() {
    let sandbox = Sandbox::new();
    let summary: Value = serde_json::from_str(&sandbox.run("generate --json --format json")).unwrap();
    let (seed, file) = (summary["seed"].as_str().unwrap(), summary["files"][0].as_str().unwrap());
    sandbox.run(&format!("generate --seed {seed} --format json --out again"));
    assert_eq!(sandbox.read(file), sandbox.read(&format!("again/{file}")));
}

#[test]
fn verbose_counts_the_labels_that_gave_way() {
    assert_mentions(&Sandbox::new().run_to(0, "generate --seed 7 --cell-size 16 --verbose").1, &["roads", "gave way"]);
}

#[test]
fn init_writes_a_preset_that_works_and_is_never_overwritten() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("init"), "my-quest.toml\n");
    assert_mentions(&sandbox.run("check my-quest.toml"), &["no mistakes"]);
    sandbox.write("my-quest.toml", "mine").refuses("init", &["my-quest.toml exists", "--force"]);
    assert_eq!(sandbox.text("my-quest.toml"), "mine");
    sandbox.run("init --force");
    assert_mentions(&sandbox.text("my-quest.toml"), &["# blobs per 10,000 cells"]);
}

#[test]
fn presets_describe_and_completions_print_their_results() {
    let sandbox = Sandbox::new();
    assert_mentions(&sandbox.run("presets"), &["quest", "60x30 hexagon"]);
    assert_mentions(&sandbox.run("describe --sides 3"), &["Sides: 3."]);
    sandbox.refuses("generate --players 4", &["--seed 4", "--sides 4"]);
    sandbox.refuses("describe --sides -1", &["`countries.sides` must be a whole number from 0 to 250"]);
    assert_mentions(&sandbox.run("completions bash"), &["--cell-size"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::new().process("describe").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn color_follows_the_environment_and_never_a_seed() {
    let sandbox = Sandbox::new();
    let is_colored = |variables: &[&str]| {
        let mut process = sandbox.process("generate --set a=1");
        process
            .env_remove("NO_COLOR")
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stderr
            .contains(&0x1b)
    };
    assert!(is_colored(&["CLICOLOR_FORCE"]) && !is_colored(&["CLICOLOR_FORCE", "NO_COLOR"]) && !is_colored(&[]));
    assert!(!sandbox.run("generate --format none --seed '\x1b[31m'").contains('\x1b'));
}
