//! The ways in which a preset may be written.

use hexsynth::{BuiltIn, Preset};

use crate::support::{Sandbox, assert_mentions, json_of, quest, quest_preset, world_of};

#[test]
fn a_file_gives_the_same_world_however_it_was_saved() {
    let text = BuiltIn::named("quest").unwrap().toml();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let saved = [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n"))),
        text.replace("blob_density", "blob-density")
            .replace("favored", "favoured")
            .replace("color =", "Colour =")
            .into_bytes(),
        text.replace("mountains = 12,", "mountains = \"12%\",")
            .replace("smoothing = 3", "smoothing = 3.0")
            .into_bytes(),
        text.replace("{ mountains = 12, forest = 8, plains = 5 }", "{ plains = 5, forest = 8, mountains = 12 }")
            .into_bytes(),
    ];
    let sandbox = Sandbox::new();
    for bytes in saved {
        sandbox.write("saved.toml", bytes).run("generate saved.toml --seed 7 --size 60X30 --format json");
        assert_eq!(sandbox.text("saved-7.json"), json_of(&quest(7, &[])));
    }
}

#[test]
fn no_name_is_known_to_the_code() {
    let renamed = BuiltIn::named("quest").unwrap().toml().replace("plains", "равнина").replace("shallows", "浅瀬");
    let (ours, theirs) = (quest(7, &[]), world_of(&renamed, 7));
    assert!(
        ours.tiles()
            .map(|tile| (tile.terrain_id(), tile.road()))
            .eq(theirs.tiles().map(|tile| (tile.terrain_id(), tile.road())))
    );
    assert_eq!(ours.units(), theirs.units());
}

#[test]
fn extends_merges_tables_by_key_and_lists_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("lib/base.toml", "version = 2\nextends = 'quest'\n[[terrain]]\nname = 'sea'\ncolor = '#003366'");
    sandbox.write("lib/top.toml", "extends = 'base.toml'\n[[unit]]\nname = 'town'\nindependent.plains = 2");
    let expected = quest_preset(&["terrain.sea.color=#003366", "unit.town.independent.plains=2"]);
    assert_eq!(Preset::load(sandbox.path("lib/top.toml")).unwrap(), expected);
    assert_ne!(expected, quest_preset(&[]));
}

#[test]
fn a_name_that_is_nearly_an_inherited_one_gets_a_note() {
    let with_units = |names: &[&str]| {
        let units: String = names.iter().map(|name| format!("[[unit]]\nname = '{name}'\n")).collect();
        Preset::from_toml(&format!("version = 2\nextends = 'quest'\n{units}")).unwrap()
    };
    for (typo, meant) in [("towns", "`town`"), ("vilage", "`village`"), ("dragno", "`dragon`")] {
        let preset = with_units(&[typo]);
        assert_mentions(&preset.notes().concat(), &[&format!("adds the unit `{typo}`"), meant]);
        assert_eq!(preset.unit_types().last().unwrap().name, typo);
    }
    for names in [&["Town"][..], &["town2"], &["pair"], &["towns", "town"]] {
        assert!(with_units(names).notes().is_empty(), "{names:?}");
    }
    for built_in in BuiltIn::all() {
        assert!(Preset::load(built_in.name()).unwrap().notes().is_empty(), "{}", built_in.name());
    }
}

#[test]
fn water_sets_the_liquid_share() {
    for water in [0, 7, 60, 100] {
        let world = quest(1, &[&format!("world.water={water}"), "countries.sides=0", "rivers.sink="]);
        let cells = world.map().interior_count() as f64;
        assert!((world.metrics().land_share * cells - (1.0 - f64::from(water) / 100.0) * cells).abs() <= 1.0);
    }
}

#[test]
fn every_built_in_survives_being_written_out() {
    for built_in in BuiltIn::all() {
        let preset = Preset::load(built_in.name()).unwrap();
        assert_eq!(preset.warnings(), [] as [&str; 0]);
        assert_eq!(Preset::from_toml(&preset.to_toml()).unwrap(), preset);
    }
}

#[test]
fn quest_is_described_in_full() {
    insta::assert_snapshot!(quest_preset(&[]).describe());
}
