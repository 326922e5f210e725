//! Files are whole, land in their folder, and replace nobody's work.

use crate::support::Sandbox;

#[test]
fn a_seed_never_leads_out_of_the_folder() {
    let sandbox = Sandbox::new();
    let seeds = ["../../up", "/tmp/abs", "a/b", "a b", "a\\b", "..", "-5", &"я".repeat(200)];
    for seed in seeds {
        sandbox.run(&format!("generate --seed='{seed}' --format json --out deep/out"));
    }
    assert_eq!((sandbox.list(""), sandbox.list("deep")), (vec!["deep".to_owned()], vec!["out".to_owned()]));
    assert_eq!(sandbox.list("deep/out").len(), seeds.len());
}

#[test]
fn only_untouched_output_is_replaced_without_force() {
    let sandbox = Sandbox::new();
    let command = "generate --seed 7 --style flat --format png,svg,json";
    sandbox.run(command);
    sandbox.run(&format!("{command} --sides 3"));
    for name in ["quest-7.json", "quest-7.svg", "quest-7.png"] {
        let edited = [sandbox.read(name), b" ".to_vec()].concat();
        sandbox.write(name, &edited).refuses(command, &[name, "--force"]);
        assert_eq!(sandbox.read(name), edited);
        sandbox.run(&format!("{command} --force"));
        assert_ne!(sandbox.read(name), edited);
    }
}

#[test]
fn a_picture_is_not_replaced_by_one_made_from_it() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --seed 7 --style flat");
    let picture = sandbox.read("quest-7.png");
    for command in [
        "generate quest-7.png --sides 3",
        "generate quest-7.png",
        "render quest-7.png",
        "render quest-7.json --hide tokens",
    ] {
        sandbox.run(command);
        assert_eq!(sandbox.read("quest-7.png"), picture, "{command}");
    }
}

#[test]
fn a_failed_run_leaves_nothing_and_harms_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --seed 7 --style flat");
    let before = [sandbox.read("quest-7.png"), sandbox.read("quest-7.json")];
    sandbox.refuses("generate --seed 7 --sides 30", &["do not fit"]);
    sandbox.refuses("generate --seed 7 --out quest-7.json", &["is a file"]);
    #[cfg(unix)]
    {
        // The flat PNG fits within this limit on file size and the scenario does not, as if the disk filled up.
        let script = "trap '' XFSZ; ulimit -f 100; exec \"$0\" generate --seed 7 --sides 3 --style flat --cell-size 2";
        let output = std::process::Command::new("sh")
            .args(["-c", script, env!("CARGO_BIN_EXE_hexsynth")])
            .current_dir(sandbox.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        crate::support::assert_mentions(&String::from_utf8_lossy(&output.stderr), &["cannot write quest-7.json"]);
    }
    assert_eq!(sandbox.list(""), ["quest-7.json", "quest-7.png"]);
    assert_eq!([sandbox.read("quest-7.png"), sandbox.read("quest-7.json")], before);
}

#[test]
fn files_have_ordinary_permissions() {
    let sandbox = Sandbox::new();
    sandbox.write("ordinary", "").run("generate --seed 7 --format json");
    let permissions = |name| sandbox.path(name).metadata().unwrap().permissions();
    assert_eq!(permissions("quest-7.json"), permissions("ordinary"));
}

#[test]
fn a_format_that_cannot_hold_the_worlds_is_refused_before_one_is_made() {
    // These sides do not fit, so making the world would end in another message.
    let sandbox = Sandbox::new();
    for command in ["generate", "batch --seeds 1..3"] {
        sandbox.refuses(&format!("{command} --sides 30 -f json,netrpg"), &["no [stock]"]);
        sandbox.refuses(&format!("{command} --sides 30 -f gdl"), &["Xconq is limited to 15 sides"]);
        sandbox.refuses(&format!("{command} --sides 30 -f html --view stages"), &["a gazetteer needs"]);
    }
    assert!(sandbox.list("").is_empty());
}

#[test]
fn a_foreign_kind_of_file_is_named() {
    let sandbox = Sandbox::new();
    let jpeg = b"\xff\xd8\xff\xe0\0\x10JFIF\0";
    sandbox.write("map.jpg", jpeg).write("renamed.png", jpeg).write("map.pdf", "%PDF-1.7\n");
    for command in ["export map.jpg -f json", "render map.jpg", "export renamed.png -f json", "generate renamed.png"] {
        sandbox.refuses(command, &["is a JPEG, which carries no world"]);
    }
    sandbox.refuses("render map.pdf", &["PDF format, which carries no world"]);
    sandbox.refuses("generate map.jpg", &["is a JPEG, which carries no world"]);
    sandbox.refuses("batch --seeds-file map.jpg", &["is a JPEG"]);
}
