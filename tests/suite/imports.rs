//! Small games in GDL, imported.

use hexsynth::{Import, Preset, World};
use rand::{RngExt, SeedableRng};

use crate::support::{Sandbox, assert_mentions, world_of};

const BASE: &str = r#"
(terrain-type deep (name "deep water") (liquid true)) (terrain-type moor) (terrain-type crag)
(terrain-type beck (subtype border) (subtype-x river-x))
(unit-type croft (namer "crofts")) (unit-type drover (start-with 2) (hp-max 3d6))
(material-type oats)
(define land (remove deep (append deep (moor crag))))
(add (deep moor crag) alt-percentile-min (0 30 90))
(add (deep moor crag) alt-percentile-max (29 89 100))
(add t* wet-percentile-max 100)
(set alt-blob-density (* 2 5000))
(table favored-terrain (u* deep 0))
(table hit-chance (anything at all))
(table unit-storage-x (drover oats 4))
(table unit-initial-supply 9)
(namer crofts (grammar root 10 (root ((or 3 "high" low) (capitalize end))) (end (or " {fold}" " byre"))))
"#;

const GAME: &str = r#"
(game-module "moors" (title "The \"Moors\"") (base-module "base")
  (variants (world-size (40 20 40)) ("Busy" busy false (true (table independent-density add (croft moor 9.00))))))
(define WET true)
(if (= WET (> 2 1)))
  (add land river-chance (2.50 10.00))
(else)
  (include "missing")
(end-if)
(table independent-density (croft land (300 50)))
(set synthesis-methods '(make-fractal-percentile-terrain make-rivers make-countries make-independent-units make-volcanoes))
"#;

fn with_game(game: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("lib/base.g", BASE).write("moors.g", game);
    sandbox
}

#[test]
fn a_game_becomes_a_preset_with_its_figures() {
    let sandbox = with_game(GAME);
    assert_mentions(&sandbox.run_to(0, "import moors.g --lib lib").1, &["not honored: the method `make-volcanoes`"]);
    let preset = Preset::load(sandbox.path("moors.toml")).unwrap();
    let facts = [
        "The \"Moors\"",
        "40x20 cylinder",
        "11111.1 blobs",
        "deep water  altitude 0 to 30 ",
        "altitude 90 to 100",
        "10% on crag; 2.5% on moor",
        "croft: 3% on moor; 0.5% on crag",
        "drover: 2",
        "drover: 100 for moor and crag",
        "drover: 4 oats",
    ];
    assert_mentions(&preset.describe(), &facts);
    let world = hexsynth::generate(&preset, 1).unwrap();
    assert_eq!(world.check(), []);
    assert!(world.units().iter().any(|unit| unit.name.as_deref() == Some("High {fold}")));
    sandbox.refuses("import moors.g --lib lib", &["moors.toml exists"]);
}

#[test]
fn variants_can_be_chosen() {
    let sandbox = with_game(GAME);
    assert_mentions(
        &sandbox.run("import moors.g --lib lib --out - --variant busy --variant world-size=30x20"),
        &["moor = 9", "width = 30", "hexagon"],
    );
    sandbox.refuses("import moors.g --lib lib --variant bussy", &["no variant `bussy`", "did you mean"]);
}

#[test]
fn a_bad_game_gets_its_file_and_line() {
    let doubling = format!("\n(set a (1 1)){}", "(set a (a a))".repeat(40));
    for (game, cause) in [
        ("\n(table (", "moors.g:2: this `(` is never closed"),
        ("\n\n\"open", "moors.g:3: this string is never closed"),
        ("(include \"nowhere\")", "moors.g:1: there is no module `nowhere`"),
        ("(include \"../base\")", "not the name of a module"),
        ("\n(include \"moors\")", "moors.g:2: modules include one another in a cycle: moors -> moors"),
        (
            "(include \"base\")\n(table favored-terrain (drovr moor 1))",
            "moors.g:2: in the table `favored-terrain`, `drovr` is not a type",
        ),
        ("(if true)", "has no `end-if`"),
        ("(set a (/ 1 0))", "divides by zero"),
        (&"(".repeat(100_000), "nested at most 100 deep"),
        (&doubling, "moors.g:2: a list is beyond the limit"),
        ("", "declares no terrain"),
    ] {
        with_game(game).refuses("import moors.g --lib lib", &[cause]);
    }
}

#[test]
fn a_damaged_game_gives_a_preset_or_an_error() {
    let (sandbox, whole) = (Sandbox::new(), format!("{BASE}{}", GAME.replace("(base-module \"base\")", "")));
    let spaced = whole.replace('(', " ( ").replace(')', " ) ");
    let words: Vec<&str> = spaced.split_whitespace().chain(["-1", "2147483647", "nil", "u*", "t*", "0"]).collect();
    let atoms: Vec<usize> = (0..words.len()).filter(|&word| !words[word].contains(['(', ')', '"'])).collect();
    let mut luck = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let is_imported = |_: &u32| {
        let mut damaged = words.clone();
        for _ in 0..3 {
            damaged[atoms[luck.random_range(0..atoms.len())]] = words[atoms[luck.random_range(0..atoms.len())]];
        }
        Import::read(sandbox.write("game.g", damaged.join(" ")).path("game.g"), &[], &["world-size=20x12".into()])
            .is_ok()
    };
    assert!((0..300).filter(is_imported).count() > 60);
}

#[test]
fn an_export_builds_only_on_what_plays_the_same() {
    let base_of = |game: &str, variants: &str| {
        let sandbox = with_game(game);
        sandbox.run(&format!("import moors.g --lib lib {variants}"));
        let warnings = sandbox.run_to(0, "generate moors.toml --seed 1 --format gdl").1;
        (sandbox.text("moors-1.g").split_once("(base-module \"").map(|(_, rest)| rest[..4].to_owned()), warnings)
    };
    assert_eq!(base_of(GAME, ""), (Some("moor".into()), String::new()));
    assert_mentions(&base_of(GAME, "--variant busy").1, &["no variants"]);
    for game in [format!("{GAME}(drover 3 3 1)"), GAME.replace("\"moors\"", "\"heaths\"")] {
        let (base, warnings) = base_of(&game, "");
        assert_eq!(base.as_deref(), Some("base"));
        assert_mentions(&warnings, &["only the rules of `base`"]);
    }
    assert_mentions(
        &with_game(&format!("{GAME}(tabel x)")).run_to(0, "import moors.g --lib lib").1,
        &["unknown form `tabel`"],
    );
    with_game(GAME).refuses("import moors.g --lib lib --variant world-size=0x0", &["from 3"]);
}

/// Ponds on the lowest 11% of a meadow. Moss and fern come only from what a test adds.
pub const MEADOW: &str = "
(terrain-type pond) (terrain-type grass) (terrain-type moss) (terrain-type fern)
(unit-type walker (start-with 1))
(add t* wet-percentile-max 100)
(add (pond grass) alt-percentile-max (10 100))
(set edge-terrain grass)
";

fn imported(game: &str) -> Import {
    Import::from_bytes("game", game.as_bytes(), |_| None, &[]).unwrap_or_else(|error| panic!("{error}"))
}

fn world_from(game: &str, seed: u64) -> World {
    world_of(&imported(game).to_toml(), seed)
}

/// The percentage of the game's world that is `terrain`, over a few seeds.
fn percent_of(terrain: &str, game: &str) -> f64 {
    (1..=10).map(|seed| 10.0 * world_from(game, seed).metrics().terrain[terrain]).sum()
}

#[test]
fn an_import_is_a_preset_of_the_newest_version() {
    assert_mentions(&imported(MEADOW).to_toml(), &["\nversion = 2\n"]);
}

#[test]
fn a_setting_names_a_terrain_by_its_symbol_or_its_number() {
    for fern in ["fern", "3"] {
        let game = format!("{MEADOW}(set edge-terrain {fern})");
        assert_mentions(&imported(&game).to_toml(), &["edge = \"fern\""]);
    }
}

#[test]
fn a_game_in_memory_asks_its_caller_for_modules() {
    let mut asked = Vec::new();
    let modules = |name: &str| {
        asked.push(name.to_owned());
        Some(BASE.into())
    };
    let from_memory = Import::from_bytes("moors", GAME.as_bytes(), modules, &["busy".into()]).unwrap();
    assert_eq!(asked, ["base"]);
    let sandbox = with_game(GAME);
    assert_eq!(from_memory.to_toml(), sandbox.run("import moors.g --lib lib --variant busy --out -"));
    let error = Import::from_bytes("moors", GAME.as_bytes(), |_| None, &[]).unwrap_err();
    assert_eq!(error.to_string(), "moors.g:2: there is no module `base`");
}

#[test]
fn lines_may_end_in_any_way() {
    let game = format!("; A meadow\n{MEADOW}(game-module (blurb \"Two\nlines\")) ; The end\n");
    for line_end in ["\r", "\r\n"] {
        assert_eq!(imported(&game.replace('\n', line_end)).to_toml(), imported(&game).to_toml());
        with_game(&"; One\n\n(table (".replace('\n', line_end)).refuses("import moors.g", &["moors.g:3: this `(`"]);
    }
}

/// Tests for an `if`, and whether Xconq takes each as true.
pub const CONDITIONS: [(&str, bool); 15] = [
    ("1", true),
    ("true", true),
    ("(- 3 2)", true),
    ("(> 3 2 1)", true),
    ("(= (> 1 2) false)", true),
    ("0", false),
    ("nil", false),
    ("(> 1 2)", false),
    ("2", false),
    ("-1", false),
    ("\"yes\"", false),
    ("grass", false),
    ("(and 1 1)", false),
    ("(or 0 1)", false),
    ("(not 0)", false),
];

#[test]
fn only_one_is_true() {
    for (test, is_true) in CONDITIONS {
        let import = imported(&format!("{MEADOW}(if {test}) (add pond alt-percentile-max 60) (end-if)"));
        let reach = if is_true { "altitude = [0, 61]" } else { "altitude = [0, 11]" };
        assert!(import.to_toml().contains(reach), "{test}");
        let is_plain = is_true || ["0", "nil", "(> 1 2)"].contains(&test);
        assert_eq!(import.notes.is_empty(), is_plain, "{test}");
    }
    let notes = imported(&format!("{MEADOW}(if 2) (end-if)")).notes;
    assert_eq!(notes, ["the `if` on line 7 of `game`, since Xconq takes only 1 as true, and this is 2"]);
}

#[test]
fn an_if_among_skipped_forms_is_not_seen() {
    let import = imported(&format!("{MEADOW}(if 0) (if 1) (area 21 10) (else) (area 22 10) (end-if) (end-if)"));
    assert_eq!(import.preset.map().width(), 22);
    assert_mentions(&import.notes[0], &["does not see an `if`"]);
}

/// With no smoothing, a cell is only as high as the number of blobs that raise it, less those that lower it.
pub const SPECKLED: &str = "
(add t* alt-percentile-min (0 30 60 90)) (add t* alt-percentile-max (29 59 89 100))
(set alt-blob-density 5000) (set alt-blob-size 10) (set alt-smoothing 0)
";

#[test]
fn blobs_of_one_cell_tie() {
    // These shares were measured in Xconq.
    for (density, shares) in [("5000", [17.0, 0.0, 66.0, 17.0]), ("10000", [26.0, 0.0, 48.0, 26.0])] {
        let game = format!("{MEADOW}{}", SPECKLED.replace("5000", density));
        for (terrain, theirs) in ["pond", "grass", "moss", "fern"].into_iter().zip(shares) {
            let ours = percent_of(terrain, &game);
            assert!((ours - theirs).abs() < 2.0, "{ours}% is {terrain} at a density of {density}");
        }
    }
}

/// Its names are words of GDL, symbols that an export uses, and each other's.
pub const AWKWARD_NAMES: &str = "
version = 2
extends = 'duel'
terrain = [{ name = 'river', altitude = [0, 0] }, { name = 'coating', altitude = [0, 0] }]
material = [{ name = 'win' }, { name = 'water' }]
unit = [
    { name = 'cell', start_with = 1, favored = { '*' = 100 } },
    { name = 'border', start_with = 1 },
    { name = 'land-1', start_with = 1 },
    { name = 'water', start_with = 1 },
]
";

#[test]
fn an_export_is_named_after_its_file_and_gives_no_type_a_name_that_is_taken() {
    let sandbox = Sandbox::new();
    sandbox.write("awkward.toml", AWKWARD_NAMES).run("generate awkward.toml --seed 1 --format gdl");
    let module = sandbox.text("awkward-1.g");
    assert_mentions(&module, &["(game-module \"awkward-1\" (title"]);
    for name in ["coating ", "win ", "cell ", "border ", "land-1 ", "river", "river ", "water", "water ", "water  "] {
        assert_eq!(module.matches(&format!("(name \"{name}\")")).count(), 1, "{name:?}");
    }
}

#[test]
fn terrain_spreads_until_nothing_changes_unless_passes_are_given() {
    let game = format!("{MEADOW}(table adjacent-terrain-effect (grass (pond moss) moss))");
    let with_passes = |passes: i32| format!("{game}(table adjacent-terrain-effect-passes (t* t* {passes}))");
    assert_eq!(percent_of("moss", &game).round(), 89.0);
    assert_eq!(percent_of("moss", &with_passes(32767)).round(), 89.0);
    assert_eq!(percent_of("moss", &with_passes(0)), 0.0);
    assert!((10.0..30.0).contains(&percent_of("moss", &with_passes(1))));
    // At one pass in five, nearly every cell is still reached.
    assert!(percent_of("moss", &format!("{game}(table adjacent-terrain-effect-chance (t* t* 20))")) > 70.0);
}

#[test]
fn a_spread_is_not_bound_by_the_limit_on_passes() {
    let preset = "
        version = 2
        world = { width = 600, height = 5, shape = 'rectangle', edge = 'grass' }
        terrain = [{ name = 'pond', altitude = [0, 0.06] }, { name = 'grass' }, { name = 'moss', altitude = [0, 0] }]
        [[adjacency]]
        name = 'creep'
        terrain = ['grass']
        next_to = ['pond', 'moss']
        becomes = 'moss'
        until_stable = true
    ";
    let share = |keys: &str| world_of(&format!("{preset}{keys}"), 1).metrics().terrain["grass"];
    assert_eq!(share(""), 0.0);
    assert!(share("chance = 30") > 0.9);
    let error = Preset::from_toml(&format!("{preset}passes = 2")).unwrap_err();
    assert_mentions(&error.to_string(), &["`passes` or `until_stable`"]);
}

#[test]
fn a_change_of_terrain_can_cause_another() {
    let game = format!("{MEADOW}(table adjacent-terrain-effect (pond moss fern) (grass pond moss))");
    assert!(percent_of("fern", &game) > 5.0);
    assert_eq!(percent_of("fern", &format!("{game}(table adjacent-terrain-effect-passes 1)")), 0.0);
    let swap = imported(&format!("{MEADOW}(table adjacent-terrain-effect (pond grass grass) (grass pond pond))"));
    assert_mentions(&swap.notes[0], &["take turns"]);
}

/// Each side's passengers fill its carriers exactly, and there is one way to do it.
pub const FLEET: &str = "
(unit-type sub (start-with 3))
(unit-type ferry (start-with 2) (capacity 5))
(unit-type tender (start-with 1) (capacity 9) (occupant-total-max 3))
(unit-type crate (start-with 3)) (unit-type truck (start-with 2))
(unit-type plane (start-with 4)) (unit-type pilot (start-with 2))
(table favored-terrain ((crate truck plane pilot) t* 0))
(table unit-size-as-occupant (u* u* 99) (crate (ferry tender) 1) (truck ferry 4) (pilot tender 1))
(table unit-capacity-x (ferry plane 2))
(table occupant-max (tender pilot 2))
";

/// What each unit of the first side carries, in order.
fn manifest(world: &World) -> Vec<String> {
    let units = world.units();
    let mut lines = Vec::new();
    for (index, carrier) in units.iter().enumerate().filter(|(_, unit)| unit.side.is_some_and(|side| side.index() == 0))
    {
        let aboard = units.iter().filter(|unit| unit.inside == Some(index));
        let mut names: Vec<&str> = aboard.map(|unit| world.unit_type(unit).name.as_str()).collect();
        names.sort();
        if !names.is_empty() {
            lines.push(format!("{}: {}", world.unit_type(carrier).name, names.join(" ")));
        }
    }
    lines.sort();
    lines
}

#[test]
fn carriers_follow_the_games_capacities() {
    let game = format!("{MEADOW}{FLEET}");
    assert_eq!(imported(&game).notes, [""; 0]);
    assert_mentions(&imported(&game).preset.describe(), &["truck takes 4 of 5", "2 berths for plane", "3 in all"]);
    for seed in 1..=10 {
        let ferry = "ferry: crate plane plane truck";
        assert_eq!(manifest(&world_from(&game, seed)), [ferry, ferry, "tender: crate pilot pilot"]);
    }
}

#[test]
fn passengers_without_room_start_in_the_open_if_they_can() {
    let game = format!("{MEADOW}{FLEET}(add (truck plane) start-with (3 5)) (table unit-size-in-terrain (plane t* 9))");
    assert_mentions(&imported(&game).notes.join("\n"), &["`truck` favors no terrain", "5 of `plane`, since only 4"]);
    let world = world_from(&game, 1);
    let all =
        |name: &'static str| world.units().iter().filter(|unit| world.unit_type(unit).name == name).collect::<Vec<_>>();
    assert_eq!((all("truck").len(), all("plane").len()), (6, 8));
    assert!(all("truck").iter().all(|truck| truck.inside.is_none()));
}

#[test]
fn a_preset_that_overloads_its_carriers_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("fleet.toml", imported(&format!("{MEADOW}{FLEET}")).to_toml());
    sandbox
        .refuses("generate fleet.toml --set unit.plane.start_with=5", &["room for only 4 of the 5 `plane`", "`hold`"]);

    sandbox.run("generate fleet.toml --seed 1 --format json");
    let mut scenario: serde_json::Value = serde_json::from_slice(&sandbox.read("fleet-1.json")).unwrap();
    let types = scenario["preset"]["unit"].as_array_mut().unwrap();
    types.iter_mut().find(|kind| kind["name"] == "ferry").unwrap()["hold"]["capacity"] = 4.into();
    let (report, errors) = sandbox.write("edited.json", scenario.to_string()).run_to(2, "check edited.json");
    assert_mentions(&(report + &errors), &["carries more than its hold"]);
}

const WITH_RAILS: &str = r#"
(game-module "moors" (base-module "base") (variants (world-size (60 30 60))))
(terrain-type burn (subtype border) (subtype-x river-x))
(terrain-type track (subtype connection) (subtype-x road-x))
(terrain-type railway (subtype connection) (subtype-x road-x))
(add land river-chance (2.50 10.00))
(table independent-density (croft land (300 50)))
(table road-chance (croft croft 100))
(table road-into-chance (land land 100))
"#;

#[test]
fn a_second_kind_of_road_or_river_is_imported_and_exported() {
    let sandbox = with_game(WITH_RAILS);
    let notes = sandbox.run_to(0, "import moors.g --lib lib").1;
    assert!(!notes.contains("railway") && !notes.contains("burn"), "{notes}");
    assert_mentions(&sandbox.text("moors.toml"), &["[[route]]", "look = \"rail\""]);
    let world = world_of(&sandbox.text("moors.toml"), 1);
    assert_mentions(&world.preset().describe(), &["20% on crag; 5% on moor"]);
    assert!(world.metrics().routes["railway"] > world.metrics().road_length / 2);

    sandbox.run("generate moors.toml --seed 1 --format gdl");
    let module = sandbox.text("moors-1.g");
    let layer = |symbol: &str| module.split(&format!("aux-terrain |{symbol}|")).nth(1).unwrap().split(')').next();
    assert_ne!(layer("beck"), layer("burn"));
    assert_ne!(layer("track"), layer("railway"));
}
