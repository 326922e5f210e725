//! `[[edit]]` and the command `edit`: the world follows, and the rest stays.

use std::collections::BTreeMap;

use hexsynth::{Cell, Edit, Generator, Mouth, Origin, Preset, Stage, Unit, World};

use crate::support::{Sandbox, assert_mentions, quest, world_of, world_with};

/// The first edition never changes, so the cells in these tests stay as they are.
fn world() -> World {
    world_with("quest@1", 7, &[])
}

#[track_caller]
fn edited(world: &World, edits: &[Edit]) -> World {
    let edited = world.edit(edits).unwrap();
    assert_eq!(edited.check(), []);
    edited
}

fn first<'w>(world: &'w World, kind: &str) -> &'w Unit {
    world.units().iter().find(|unit| world.unit_type(unit).name == kind).unwrap()
}

fn named<'w>(world: &'w World, name: &str) -> &'w Unit {
    world.units().iter().find(|unit| unit.name.as_deref() == Some(name)).unwrap()
}

#[test]
fn roads_reach_a_placed_settlement_of_any_kind() {
    let world = world();
    let is_remote = |cell: Cell| world.map().disc(cell, 3).all(|near| world.tile(near).unwrap().road().is_empty());
    let home = world.tile(first(&world, "town").at).unwrap().landmass();
    let mut plains = world.tiles().filter(|tile| tile.terrain().name == "plains" && tile.landmass() == home);
    let at = plains.find(|tile| is_remote(tile.cell()) && tile.units().count() == 0).unwrap().cell();
    for kind in ["town", "village"] {
        let after = edited(&world, &[Edit::place(kind, at).named("Aulford").owned_by(1)]);
        let unit = named(&after, "Aulford");
        assert_eq!((unit.at, unit.origin, unit.side.map(|side| side.index())), (at, Origin::Edit, Some(1)));
        assert!(!after.tile(at).unwrap().road().is_empty(), "{kind}");
        assert_eq!(&after.units()[..world.units().len()], world.units());
    }
}

#[test]
fn roads_go_round_a_painted_lake_and_a_drowned_town_moves_ashore() {
    let world = world();
    let town = first(&world, "town");
    let after = edited(&world, &[Edit::paint("sea", [town.at], 1)]);
    assert!(after.map().disc(town.at, 1).all(|cell| after.tile(cell).unwrap().road().is_empty()));
    let moved = named(&after, town.name.as_ref().unwrap());
    assert!(moved.is_edited && world.map().distance(town.at, moved.at) == 2);
    assert_mentions(&after.warnings().join("\n"), &[town.name.as_ref().unwrap(), &format!("moves to {}", moved.at)]);
    assert!(after.changes().iter().any(|change| change.at == town.at && change.stage == Stage::Edits));
}

#[test]
fn a_river_ends_at_painted_water_and_goes_on_when_its_lake_is_filled() {
    let world = world();
    let river = world.rivers().iter().max_by_key(|river| river.flow.len()).unwrap();
    let middle = river.path[river.path.len() / 2].cell;
    let after = edited(&world, &[Edit::paint("shallows", [middle], 0)]);
    let upper = after.rivers().iter().find(|part| part.path[0] == river.path[0]).unwrap();
    assert!(upper.mouth == Mouth::Liquid && upper.path.len() < river.path.len());
    assert!(after.tile(middle).unwrap().river().is_empty());

    let lakes = world.changes().iter().filter(|change| change.stage == Stage::Rivers).map(|change| change.at);
    let drained = edited(&world, &[Edit::paint("plains", lakes, 0)]);
    assert!(drained.rivers().iter().any(|river| river.is_rerouted));
    let now = |old: &hexsynth::River| drained.rivers().iter().find(|new| new.path[0] == old.path[0]).unwrap();
    // Only a river that is hemmed in by its own waters has to back up.
    let backed_up: Vec<_> = world.rivers().iter().filter(|old| !now(old).path.starts_with(&old.path)).collect();
    assert!(backed_up.len() * 10 <= world.rivers().len() && backed_up.iter().all(|old| now(old).is_rerouted));
}

#[test]
fn a_feature_keeps_its_name_when_it_is_painted_and_a_new_one_gets_one() {
    let world = world();
    let forest =
        world.features().iter().filter(|feature| feature.kind == "forest").max_by_key(|forest| forest.size).unwrap();
    let after = edited(&world, &[Edit::rename(&forest.name, "Mirk"), Edit::paint("plains", [forest.at], 0)]);
    let renamed = after.features().iter().find(|feature| feature.name == "Mirk").unwrap();
    assert!(renamed.kind == "forest" && renamed.size < forest.size);
    let is_kept = |name: &str| after.features().iter().any(|feature| feature.name == name);
    assert!(world.features().iter().all(|feature| feature == forest || is_kept(&feature.name)));

    let meadow = "world = { width = 30, height = 20 }\n[[terrain]]\nname = 'grass'\n[[terrain]]\nname = 'wood'\n\
        [[feature]]\nname = 'forest'\nterrain = ['wood']";
    let planted = edited(&world_of(meadow, 1), &[Edit::paint("wood", [Cell::new(15, 10)], 2)]);
    assert_eq!(planted.features().iter().map(|feature| feature.size).collect::<Vec<_>>(), [19]);
}

#[test]
fn a_moved_side_takes_its_units_and_its_country_along() {
    for (name, to) in [("quest", Cell::new(14, 15)), ("empire", Cell::new(45, 25)), ("duel", Cell::new(6, 5))] {
        let world = world_with(name, 7, &[]);
        let after = edited(&world, &[Edit::start(1, to)]);
        assert_eq!((after.sides()[1].center, after.sides()[1].moved_from), (to, Some(world.sides()[1].center)));
        assert_eq!(after.tile(to).unwrap().owner().map(|side| side.index()), Some(1));
        let forces = |world: &World| -> Vec<Unit> {
            let is_ours =
                |unit: &&Unit| unit.origin == Origin::Start && unit.side.is_some_and(|side| side.index() == 1);
            world.units().iter().filter(is_ours).cloned().collect()
        };
        let [old, new] = [&world, &after].map(forces);
        assert!(
            !new.is_empty()
                && old.iter().map(|unit| (unit.kind, &unit.name)).eq(new.iter().map(|unit| (unit.kind, &unit.name)))
        );
        assert!(new.iter().all(|unit| after.map().distance(unit.at, to) <= 8), "{name}");
    }
}

#[test]
fn an_edit_has_its_image_in_a_symmetric_world() {
    let world = world_with("duel@1", 1, &[]);
    let at = Cell::new(12, 4);
    let after =
        edited(&world, &[Edit::paint(&world.preset().terrains()[2].name, [at], 1), Edit::erase([world.units()[0].at])]);
    let painted = after.changes().iter().filter(|change| change.stage == Stage::Edits);
    assert_eq!(
        painted.clone().filter(|change| change.at.row < 12).count(),
        painted.filter(|change| change.at.row >= 12).count()
    );
    assert_eq!(after.units().len(), world.units().len() - 2);
}

#[test]
fn other_towns_want_the_same_roads_after_one_is_erased() {
    let world = world_with("quest@1", 7, &["world.width=120", "world.height=60"]);
    let after = edited(&world, &[Edit::erase([first(&world, "castle").at])]);
    let changed = world.tiles().zip(after.tiles()).filter(|(old, new)| old.road() != new.road()).count();
    assert!(changed < world.metrics().road_length / 10, "{changed}");
}

#[test]
fn edits_apply_after_those_of_the_preset_that_is_extended() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "base.toml",
        "version = 1\nextends = 'quest'\n[[edit]]\nplace = 'town'\nat = [30, 15]\nname = 'Aulford'",
    );
    sandbox.write(
        "top.toml",
        "extends = 'base.toml'\n[[edit]]\nrename = 'Aulford'\nto = 'Old Aulford'\n\
        [[edit]]\nplace = 'city'\nat = [31, 15]\nname = 'Aulford'",
    );
    let world = hexsynth::generate(&Preset::load(sandbox.path("top.toml")).unwrap(), 7).unwrap();
    assert_eq!([named(&world, "Old Aulford").at.col, named(&world, "Aulford").at.col], [30, 31]);
    assert_mentions(&sandbox.run("describe top.toml"), &["1. Place one town called Aulford on [30, 15].", "2. Rename"]);
}

#[test]
fn an_edit_that_can_never_apply_is_an_error_of_the_preset() {
    let cases = [
        ("paint = 'montains'\nat = [30, 15]", "did you mean `mountains`"),
        ("paint = 'sea'\nat = [[30, 15], [0, 0]]", "[0, 0] is outside the world"),
        ("paint = 'sea'\nat = 30", "a cell as [column, row]"),
        ("paint = 'sea'", "`paint` needs `at`"),
        ("place = 'twon'\nat = [30, 15]", "did you mean `town`"),
        ("place = 'town'\nat = [30, 0]", "on the rim"),
        ("place = 'town'\nat = [30, 15]\nradius = 1", "`place` takes no `radius`"),
        ("start = 2\nat = [30, 15]", "there is no side 2"),
        ("rename = 'A'\nto = ' '", "`to` cannot be empty"),
        ("erase = [3, 14]\nrename = 'A'", "exactly one of"),
    ];
    let sandbox = Sandbox::new();
    for (edit, cause) in cases {
        sandbox.write("bad.toml", format!("version = 2\nextends = 'quest'\n[[edit]]\n{edit}"));
        sandbox.refuses("generate bad.toml", &["bad.toml:", cause]);
    }
}

#[test]
fn an_edit_that_a_reroll_leaves_idle_is_a_warning_and_is_kept() {
    let world = world();
    let renamed = edited(&world, &[Edit::rename(&world.sides()[0].name, "Aulmark")]);
    let rerolled = renamed.reroll(Stage::UnitNames, 2).unwrap();
    assert_mentions(&rerolled.warnings()[0], &["edit 1", "nothing is called"]);
    assert_eq!(rerolled.idle_edits().count(), 1);
    assert_eq!(rerolled.reroll(Stage::UnitNames, 7).unwrap().sides()[0].name, "Aulmark");
}

#[test]
fn the_command_makes_edits_in_order_and_never_replaces_one() {
    let sandbox = Sandbox::new();
    sandbox.run("generate hexcrawl --seed 7 --cell-size 4");
    let edit =
        "edit hexcrawl-7.png --place village=15,12,Aulford --rename 'Aulford=Port <Aul>' --start 0=10,10 --cell-size 4";
    assert_mentions(&sandbox.run(edit), &["edits    3", "hexcrawl-7-edited.png", "hexcrawl-7-edited.json"]);
    assert_mentions(&sandbox.run(edit), &["hexcrawl-7-edited.json"]);
    assert_mentions(&sandbox.run("edit hexcrawl-7.png --paint water=3,3,1 -f json"), &["hexcrawl-7-edited-2.json"]);
    assert_mentions(
        &sandbox.run("edit hexcrawl-7-edited.png --erase '[15, 12]' -f json"),
        &["edits    4", "hexcrawl-7-edited-3.json"],
    );
    sandbox.run("export hexcrawl-7-edited.png --format html");
    assert_mentions(&sandbox.text("hexcrawl-7-edited.html"), &["Port &lt;Aul&gt;"]);

    sandbox.run("init hexcrawl-7-edited.png --out mine.toml");
    sandbox.run("generate mine.toml --seed 7 --format json");
    assert_eq!(sandbox.text("mine-7.json"), sandbox.text("hexcrawl-7-edited.json"));

    let files = sandbox.list("");
    sandbox.refuses(
        "edit hexcrawl-7-edited.png --rename 'Port Aul=X'",
        &["nothing is called", "did you mean `Port <Aul>`"],
    );
    sandbox.refuses("edit hexcrawl-7.png --paint water", &["--paint water", "TERRAIN=COL,ROW"]);
    sandbox.refuses("edit hexcrawl-7.png --start 9=3,3", &["no side `9`", "the sides are 0 ("]);
    sandbox.refuses("edit hexcrawl-7.png", &["say what to change"]);
    sandbox.refuses("edit hexcrawl --erase 1,1", &["a preset, not a world"]);
    assert_eq!(sandbox.list(""), files);
}

#[test]
fn later_stages_build_on_a_change_between_two_steps() {
    let mut generator = Generator::new(quest(7, &[]).preset(), 7);
    let middle = Cell::new(30, 15);
    assert!(generator.edit(&[Edit::erase([middle])]).is_err());
    generator.step().unwrap();
    generator
        .edit(&[
            Edit::paint("sea", [middle], 4),
            Edit::paint("plains", [middle], 0),
            Edit::place("city", middle).named("Aul"),
        ])
        .unwrap();
    let world = generator.finish().unwrap();
    assert!(world.units().iter().all(|unit| unit.at == middle || world.map().distance(unit.at, middle) > 4));
    assert!(world.tiles().filter(|tile| tile.terrain().liquid).all(|tile| tile.river().is_empty()));
    assert_eq!(named(&world, "Aul").at, middle);
    assert!(world.is_hand_edited() && world.reroll(Stage::Roads, 1).is_err());
}

/// What each named unit holds, by the titles of its things.
fn titles(world: &World) -> BTreeMap<String, Vec<String>> {
    let held = |position| world.contents(position).iter().map(|thing| thing.title().to_owned()).collect();
    let units = world.units().iter().enumerate();
    units.filter_map(|(position, unit)| Some((unit.name.clone()?, held(position)))).collect()
}

#[test]
fn units_keep_what_they_hold_when_another_is_erased_or_they_are_moved() {
    let world = world_with("hexcrawl@1", 7, &["stock.danger=2"]);
    let lair = first(&world, "lair");
    let name = lair.name.as_deref().unwrap();
    let mut expected = titles(&world);
    let held = expected.remove(name).unwrap();
    assert!(!held.is_empty());
    assert_eq!(titles(&edited(&world, &[Edit::erase([lair.at])])), expected);

    let terrain = &world.tile(lair.at).unwrap().terrain().name;
    let is_alike = |tile: &hexsynth::Tile<'_>| tile.terrain().name == *terrain && tile.units().count() == 0;
    let to = world.tiles().filter(|tile| world.map().is_interior(tile.cell())).find(is_alike).unwrap().cell();
    let after = edited(
        &world,
        &[
            Edit::erase([lair.at]),
            Edit::place("lair", lair.at).named("Newcomer"),
            Edit::place("lair", to).named(name),
            Edit::rename(name, "Moved"),
        ],
    );
    let mut found = titles(&after);
    assert_eq!(found.remove("Moved").unwrap(), held);
    assert_ne!(found.remove("Newcomer").unwrap(), held);
    assert_eq!(found, expected);
    let rerolled = after.reroll(Stage::Roads, 2).unwrap();
    assert!(rerolled == hexsynth::generate(rerolled.preset(), 7).unwrap());
}

#[test]
fn the_command_names_the_units_whose_contents_follow_an_edit() {
    let sandbox = Sandbox::new();
    sandbox.run("generate hexcrawl@1 --seed 7 -f json");
    assert_mentions(&sandbox.run_to(0, "edit hexcrawl-7.json --start 0=3,3 -f json").1, &["now hold other things"]);
}

#[test]
fn a_moved_ship_uses_water_nearby_and_a_crowded_start_is_a_warning() {
    let after = edited(&world_with("empire@1", 7, &[]), &[Edit::start(0, Cell::new(27, 18))]);
    let mut dug = after.changes().iter().filter(|change| change.stage == Stage::Edits);
    assert!(dug.all(|change| !after.tile(change.at).unwrap().terrain().liquid));

    let world = world();
    let [first, second] = [0, 1].map(|side| world.sides()[side].center);
    let crowded = edited(&world, &[Edit::start(1, first)]);
    assert_mentions(&crowded.warnings().join("\n"), &["inside each other's countries"]);
    let swapped = edited(&world, &[Edit::start(1, first), Edit::start(0, second)]);
    assert!(!swapped.warnings().join("\n").contains("inside each other's"));
}

#[test]
fn mistyped_options_are_refused_in_their_own_words() {
    let sandbox = Sandbox::new();
    sandbox.run("generate quest@1 --seed 7 -f json");
    let side = world().sides()[0].name.clone();
    for part in ["sid=0", "0", &side] {
        sandbox.refuses(&format!("edit quest-7.json --place 'town=18,26,{part},Aulford'"), &[part, "side=SIDE"]);
    }
    sandbox.refuses("edit quest-7.json --paint mountain=30,12", &["--paint mountain=30,12: ", "`mountains`"]);
    sandbox.run(&format!("edit quest-7.json --place town=18,26,name=42 --rename '{side}=G' --start G=18,24 -f json"));
    let after = World::load(sandbox.path("quest-7-edited.json")).unwrap();
    assert_eq!((after.sides()[0].center, named(&after, "42").at), (Cell::new(18, 24), Cell::new(18, 26)));

    sandbox.write("bad.toml", "version = 2\nextends = 'quest'\n[[edit]]\nstart = 'Galerond'\nat = [18, 24]");
    let (_, told) = sandbox.run_to(2, "generate bad.toml");
    assert!(told.contains("start` must be") && !told.contains("exactly one"), "{told}");
}

#[test]
fn an_empty_seed_takes_a_reroll_back() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --seed 7 -f json");
    sandbox.run("generate quest-7.json --reroll countries=3 -f json");
    sandbox.run("generate quest-7-countries-3.json --reroll countries= -f json");
    assert_eq!(sandbox.text("quest-7-countries-3-countries-reset.json"), sandbox.text("quest-7.json"));
}
