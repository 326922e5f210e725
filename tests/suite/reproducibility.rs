//! A preset and a seed give one world. CI also runs these in a release build, against the same catalogue.

use std::fmt::Write;

use hexsynth::{BuiltIn, Cell, Preset, World};

use crate::support::{Sandbox, json_of, quest, world_with};

#[test]
fn the_thread_count_changes_nothing() {
    let sandbox = Sandbox::new();
    for preset in ["quest", "continents"] {
        let files = [1, 2, 8].map(|threads| {
            sandbox.run(&format!(
                "generate {preset} --seed 7 --size 300x150 --cell-size 6 --threads {threads} --out {threads}"
            ));
            ["json", "png"].map(|kind| sandbox.read(&format!("{threads}/{preset}-7.{kind}")))
        });
        assert!(files[0] == files[1] && files[0] == files[2]);
    }
}

/// The scenario's checksum, less the parts that name the release.
pub fn checksum(world: &World) -> u32 {
    let text = json_of(world);
    let lines: String =
        text.lines().filter(|line| !line.contains("\"generator\"") && !line.contains("\"seal\"")).collect();
    crc32fast::hash(lines.as_bytes())
}

/// Terrain by its position in the preset, `=` for road and `@` for a unit.
fn catalogue_page(world: &World) -> String {
    let mut page = format!("seed {}, {}, scenario {:08x}\n", world.seed(), world.map(), checksum(world));
    for row in 0..world.map().height() {
        let mark = |col| match world.tile(Cell::new(col, row)) {
            None => ' ',
            Some(tile) if world.units().iter().any(|unit| unit.at == tile.cell()) => '@',
            Some(tile) if !tile.road().is_empty() => '=',
            Some(tile) => char::from(b"~-,:.T^#"[tile.terrain_id().index()]),
        };
        writeln!(page, "{}", (0..world.map().width()).map(mark).collect::<String>().trim_end()).unwrap();
    }
    world.sides().iter().for_each(|side| writeln!(page, "side {} {}", side.name, side.center).unwrap());
    world
        .features()
        .iter()
        .take(8)
        .for_each(|feature| writeln!(page, "{} {} {}", feature.kind, feature.name, feature.at).unwrap());
    page
}

#[test]
fn the_catalogue_never_changes() {
    let quest = |seed, settings| world_with("quest@1", seed, settings);
    let worlds =
        [quest(1, &[]), quest(2, &["world.shape=cylinder"]), quest(3, &["world.shape=rectangle", "countries.sides=4"])];
    let large = quest(4, &["world.width=400", "world.height=200"]);
    let pages = worlds.each_ref().map(catalogue_page).join("\n");
    insta::assert_snapshot!(format!("{pages}\nseed 4, {}, scenario {:08x}", large.map(), checksum(&large)));
}

#[test]
fn no_built_in_changes() {
    let line = |built_in: &BuiltIn| {
        format!(
            "{} {:08x}\n",
            built_in.name(),
            checksum(&hexsynth::generate(&Preset::load(built_in.name()).unwrap(), 1).unwrap())
        )
    };
    insta::assert_snapshot!(BuiltIn::all().iter().map(line).collect::<String>());
}

fn land(world: &World) -> Vec<impl PartialEq + use<>> {
    world.tiles().map(|tile| (tile.terrain_id(), tile.elevation(), tile.river(), tile.owner())).collect()
}

fn roads(world: &World) -> Vec<hexsynth::Directions> {
    world.tiles().map(|tile| tile.road()).collect()
}

#[test]
fn a_road_setting_changes_only_roads() {
    let (before, after) = (quest(7, &[]), quest(7, &["unit.castle.road_to.town=100", "roads.edge_to_edge=5"]));
    assert!(land(&before) == land(&after));
    assert_eq!((before.units(), before.features(), before.sides()), (after.units(), after.features(), after.sides()));
    assert_ne!(roads(&before), roads(&after));
}

#[test]
fn a_name_setting_changes_only_names() {
    let (before, after) = (quest(7, &[]), quest(7, &["names.styles=fjord", "unit.orc.namer=person"]));
    let places = |world: &World| world.units().iter().map(|unit| (unit.kind, unit.at)).collect::<Vec<_>>();
    assert!(land(&before) == land(&after) && places(&before) == places(&after) && roads(&before) == roads(&after));
    assert_ne!(before.units(), after.units());
}

#[test]
fn a_percentile_leaves_both_fields_alone() {
    let (before, after) = (quest(7, &[]), quest(7, &["terrain.sea.altitude=0,23"]));
    let fields = |world: &World| world.tiles().map(|tile| (tile.altitude(), tile.wetness())).collect::<Vec<_>>();
    assert_eq!(fields(&before), fields(&after));
    assert!(land(&before) != land(&after));
}
