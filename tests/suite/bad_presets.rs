//! Each kind of mistake in a preset, and what is said about it.

use crate::support::Sandbox;

#[track_caller]
fn refused(body: &str, parts: &[&str]) {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", format!("extends = 'quest'\n{body}")).refuses("generate bad.toml", parts);
    assert_eq!(sandbox.list(""), ["bad.toml"]);
}

#[test]
fn an_unknown_key_is_shown_in_place_with_a_suggestion() {
    refused("[altitude]\nsmothing = 3", &["bad.toml:3:1", "smothing = 3", "did you mean `smoothing`?"]);
}

#[test]
fn a_key_outside_its_table_is_shown_the_way() {
    refused("water = 60", &["unknown key `water`", "did you mean `world.water`?"]);
    refused("blob-size = 5", &["`altitude.blob_size` or `wetness.blob_size`"]);
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    refused("[rivers]\nsource = { montains = 5 }", &["unknown terrain `montains`", "did you mean `mountains`?"]);
    refused("world.shape = 'cilinder'", &["cannot be `cilinder`", "hexagon, rectangle, cylinder"]);
}

#[test]
fn a_bad_value_is_told_what_is_allowed() {
    refused("altitude.smoothing = 101", &["a whole number from 0 to 100"]);
    refused("world.water = nan", &["a percentage from 0 to 100"]);
    refused("countries.separation = [20, 15]", &["with the lower first"]);
    refused("terrain.sea.color = 'blue'", &["a color such as"]);
}

#[test]
fn all_mistakes_are_reported_in_one_run() {
    refused(
        "world.widht = 9\naltitude.smoothing = -1\nrivers.sink = 'lake'",
        &["`widht`", "`altitude.smoothing` must be", "unknown terrain `lake`"],
    );
}

#[test]
fn syntax_errors_come_with_advice() {
    refused("title = “Mine”", &["bad.toml:2", "curly quotes"]);
    refused("world.water = 60%", &["write a chance as 5 or as \"5%\""]);
}

#[test]
fn a_gap_in_the_ranges_is_named() {
    refused("terrain.desert.wetness = [0, 15]", &["no terrain covers altitude 24 to 90 with wetness 15 to 20"]);
}

#[test]
fn a_newer_version_asks_for_an_upgrade() {
    refused("version = 3\nnew_key = 1", &["this preset is version 3", "upgrade"]);
}

#[test]
fn limits_are_refused_by_name() {
    refused("world = { width = 9000, height = 9000 }", &["the limit is 67108864"]);
    refused("countries.sides = 250\nunit.orc.start_with = 10000", &["the limit is 100000"]);
    refused("namers.town = ['{town}x']", &["cannot finish within the limits of 16 levels"]);
    refused(&"#".repeat(5 << 20), &["at most 4 MiB"]);
    Sandbox::new().refuses("generate --size 2000x1000 --cell-size 100", &["limit of 200000000 pixels", "--cell-size"]);
}

#[test]
fn a_cycle_of_extends_is_spelled_out() {
    Sandbox::new()
        .write("a.toml", "extends = 'b.toml'")
        .write("b.toml", "extends = 'a.toml'")
        .refuses("check a.toml", &["a.toml -> b.toml -> a.toml"]);
}

#[test]
fn a_file_that_is_no_preset_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("generate qest", &["neither a file nor a built-in", "did you mean `quest`?"]);
    sandbox.write("empty.toml", "").refuses("check empty.toml", &["the preset has no terrain"]);
    sandbox.write("old.toml", b"title = 'caf\xe9'").refuses("check old.toml", &["line 1 is not UTF-8"]);
}

#[test]
fn a_bad_option_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("generate --set terrain.see.color=#003366", &["nothing here is named `see`", "`sea`"]);
    sandbox.refuses("generate --set smoothing", &["KEY=VALUE"]);
    sandbox.refuses("render quest", &["a preset, not a world", "hexsynth generate quest"]);
    sandbox.refuses("generate --size 60", &["WIDTHxHEIGHT"]);
    sandbox.refuses("generate --seed ''", &["a seed cannot be empty"]);
    sandbox.refuses("generate --crop 90,0,5x5", &["misses the world"]);
    sandbox.refuses("generate --format none,png", &["cannot be combined"]);
    sandbox.write("font.ttf", "text").refuses("generate --font font.ttf", &["not a TrueType or OpenType font"]);
}

#[test]
fn sides_that_do_not_fit_get_advice_that_works() {
    let sandbox = Sandbox::new();
    let (_, message) = sandbox.run_to(2, "generate --sides 30");
    assert!(message.contains("30 sides do not fit"), "{message}");
    assert!(sandbox.list("").is_empty());
    let remedies: Vec<_> = message.lines().filter_map(|line| line.find("--").map(|start| &line[start..])).collect();
    assert_eq!(remedies.len(), 3, "{message}");
    for remedy in remedies {
        let sides = if remedy.starts_with("--sides") { "" } else { "--sides 30" };
        sandbox.run(&format!("generate --seed 1 --format none {sides} {remedy}"));
    }
}
