//! Small games in GDL, imported.

use hexsynth::{Import, Preset};
use rand::{RngExt, SeedableRng};

use crate::support::{Sandbox, assert_mentions};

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
(if (and WET (> 2 1)))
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
        "10000 blobs",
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
