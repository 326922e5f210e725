//! Each kind of mistake in a preset, and what is said about it.

use hexsynth::{BuiltIn, Error, Preset};

use crate::support::{Sandbox, preset_with};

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
    refused(r#"altitude.image.path = "C:\Users\coast.png""#, &["write a path in single quotes"]);
}

/// The line and the message of each mistake in `toml`.
fn mistakes(toml: &str) -> Vec<(usize, String)> {
    match Preset::from_toml(toml) {
        Err(Error::Preset(report)) => {
            report.mistakes().map(|mistake| (mistake.line.unwrap_or(0), mistake.message.to_owned())).collect()
        }
        other => panic!("{other:?} from:\n{toml}"),
    }
}

#[test]
fn a_built_in_is_not_blamed_for_what_was_misread() {
    let found = mistakes("extends = 'quest'\n[terrain]\nname = 'tundra'");
    assert!(found.len() <= 2 && found.iter().any(|(_, message)| message.contains("double brackets")), "{found:?}");
}

#[test]
fn each_syntax_error_gives_one_message_at_its_place() {
    let rest = "\n\n[[terrain]]\nname = 'sea'\nwetness = [0, 5]\n[stock]\ndanger = '''\n1'''\n";
    for (text, line, message) in [
        ("altitude = [0, 20", 1, "this `[` is never closed"),
        ("a = [#f00, #00f]", 1, ""),
        ("a = { b = [1, 2 }", 1, "this `[` is never closed"),
        ("a = {\n  b = 1,\n  c = 2", 1, "this `{` is never closed"),
        ("a = [\n  ['b', 1],\n  ['c', 2,\n]", 3, "this `[` is never closed"),
        ("a = [\n  'b',\n  'c'\n  'd',\n]", 4, "missing comma"),
        ("a = [\n  'b',\n  'c]", 3, "string"),
        ("a =\n  'b',\n  'c',\n]", 1, ""),
        ("a = '''b\nc = 1", 1, "this `'''` is never closed"),
        ("[world\nwidth = 9", 1, "this `[` is never closed"),
        ("[world]\nwidth = 9\nheight = 9\nwidth = 8\nheight = 8", 4, "duplicate key"),
    ] {
        let found = mistakes(&format!("{text}{rest}"));
        assert!(matches!(&found[..], [(at, said)] if *at == line && said.contains(message)), "{text}: {found:?}");
    }
    let lines: Vec<_> = mistakes("a = [0, 20\nb = 1\nc = { d = 1\ne = 5%").into_iter().map(|(line, _)| line).collect();
    assert_eq!(lines, [1, 3, 4]);
}

#[test]
fn any_one_mark_lost_from_a_line_of_a_built_in_is_one_mistake_on_that_line() {
    let mut tried = 0;
    for name in ["quest@1", "hexcrawl@1"] {
        let text = BuiltIn::named(name).unwrap().toml();
        for (position, _) in text.match_indices(['[', ']', '{', '}', '"', '=']).step_by(7) {
            let damaged = format!("{}{}", &text[..position], &text[position + 1..]);
            let line = text[..position].matches('\n').count() + 1;
            let is_whole_statement = text.lines().nth(line - 1).unwrap().parse::<toml::Table>().is_ok();
            if is_whole_statement && damaged.parse::<toml::Table>().is_err() {
                let found = mistakes(&damaged);
                assert!(matches!(found[..], [(at, _)] if at == line), "{name}, line {line}: {found:?}");
                tried += 1;
            }
        }
    }
    assert!(tried > 200, "{tried}");
}

#[test]
fn a_list_in_an_override_needs_no_quotes_or_brackets() {
    for (typed, toml) in [
        ("names.styles=fjord,dune", "names.styles=['fjord', 'dune']"),
        ("names.styles=[fjord, dune,]", "names.styles=['fjord', 'dune']"),
        ("names.styles=[fjord]", "names.styles=['fjord']"),
        ("names.styles=", "names.styles=[]"),
        ("countries.names=1984,2001", "countries.names=['1984', '2001']"),
        ("countries.names=New Rome,\"Bree, Upper\"", "countries.names=['New Rome', 'Bree, Upper']"),
        ("countries.names='Rome','Bree, Upper'", "countries.names=['Rome', 'Bree, Upper']"),
        ("countries.colors=#f00,#00f", "countries.colors=['#f00', '#00f']"),
        ("countries.separation=15,20", "countries.separation=[15, 20]"),
        ("weather.latitude=-10,10", "weather.latitude=[-10, 10]"),
        ("terrain.Forest.wetness=0%,100%", "terrain.forest.wetness=[0, 100]"),
        ("namers.town=[Bree,3],Aulford", "namers.town=[['Bree', 3], 'Aulford']"),
        ("title=Here, now", "title='Here, now'"),
        ("title=10,000", "title='10,000'"),
        ("stock.danger=max(1,distance)", "stock.danger='max(1,distance)'"),
        ("stock.notes=Roll high, or run", "stock.notes=['Roll high, or run']"),
    ] {
        assert_eq!(
            preset_with("hexcrawl@1", &[typed]).to_toml(),
            preset_with("hexcrawl@1", &[toml]).to_toml(),
            "{typed}"
        );
    }
}

#[test]
fn a_source_without_weight_is_not_described() {
    let described = |settings: &[&str]| preset_with("quest@1", settings).describe();
    assert_eq!(described(&[]).matches("blobs").count(), 2);
    let text = described(&[
        "altitude.blob_height=0",
        "wetness.blob_density=0",
        "altitude.noise.size=9",
        "wetness.rain.weight=0",
    ]);
    assert!(!text.contains("blobs") && !text.contains("prevailing") && text.contains("noise 9%"), "{text}");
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
