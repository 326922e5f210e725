//! Which edition a name means. `pinned.rs` shows that the first gives the worlds that it always did.

use hexsynth::{BuiltIn, Preset};

use crate::support::{Sandbox, assert_mentions};

fn version_of(toml: &str) -> u32 {
    Preset::from_toml(toml).unwrap().version()
}

#[test]
fn a_plain_name_is_the_newest_edition_and_an_at_sign_picks_another() {
    for built_in in BuiltIn::all() {
        let name = built_in.name();
        assert_eq!(Preset::load(name).unwrap().version(), 2);
        assert_eq!(Preset::load(name).unwrap(), Preset::load(format!("{name}@2")).unwrap());
    }
    assert_eq!(Preset::load("Quest@1").unwrap().version(), 1);
    Sandbox::new().refuses("generate quest@3", &["no `quest@3`", "`quest@1` and `quest@2`"]);
}

#[test]
fn extends_means_the_edition_of_the_file() {
    let first = Preset::load("pangaea@1").unwrap();
    assert_eq!(Preset::from_toml("extends = 'pangaea'").unwrap(), first);
    assert_eq!(Preset::from_toml("version = 1\nextends = 'pangaea'").unwrap(), first);
    assert_eq!(Preset::from_toml("version = 2\nextends = 'pangaea'").unwrap(), Preset::load("pangaea").unwrap());
    assert_eq!(version_of("version = 2\nextends = 'quest@1'"), 2);
    assert_eq!(version_of("extends = 'quest@2'"), 2);
    assert_eq!(version_of("[[terrain]]\nname = 'grass'"), 1);
}

#[test]
fn a_newer_edition_keeps_the_names_of_terrains_and_units() {
    for built_in in BuiltIn::all() {
        let Ok(first) = Preset::load(format!("{}@1", built_in.name())) else { continue };
        let newest = Preset::load(built_in.name()).unwrap();
        assert!(first.terrains().iter().all(|old| newest.terrains().iter().any(|new| new.name == old.name)));
        assert!(first.unit_types().iter().all(|old| newest.unit_types().iter().any(|new| new.name == old.name)));
    }
}

#[test]
fn a_file_without_a_version_gets_one_note() {
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", "extends = 'quest'").write("pinned.toml", "version = 1\nextends = 'quest'");
    let (_, told) = sandbox.run_to(0, "sweep old.toml --vary world.water=30,40,50");
    assert_eq!(told.matches("note:").count(), 1, "{told}");
    assert_mentions(&told, &["old.toml", "`quest@1`", "version = 2"]);
    assert_eq!(sandbox.run_to(0, "generate pinned.toml -s 1 -f json").1, "");
    sandbox.run("generate old.toml -s 1 -f json");
    assert_eq!(sandbox.text("old-1.json"), sandbox.text("pinned-1.json"));
}

#[test]
fn init_writes_the_newest_version_unless_it_recovers_an_older_world() {
    let sandbox = Sandbox::new();
    assert_mentions(&sandbox.run("init --out -"), &["\nversion = 2\n"]);
    assert_mentions(&sandbox.run("init quest@1 --out -"), &["\nversion = 1\n"]);
    sandbox.run("generate quest@1 -s 7 -f json");
    assert!(sandbox.run("init quest-7.json --out -").starts_with("version = 1\n"));
}
