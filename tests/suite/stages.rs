//! What each stage promises beyond the guarantees that `World::check` verifies.

use std::collections::HashSet;

use hexsynth::{Direction, Origin, Preset, Tile, World};

use crate::support::{mean, quest, world_of, world_with};

const MEADOW: &str = "world = { width = 80, height = 60, shape = 'rectangle' }\n[[terrain]]\nname = 'grass'\n";

fn count(world: &World, kind: &str) -> usize {
    world.metrics().units[kind]
}

#[test]
fn quest_keeps_its_guarantees_in_every_shape() {
    for (shape, seed) in
        ["hexagon", "rectangle", "cylinder"].into_iter().flat_map(|shape| (1..=30).map(move |seed| (shape, seed)))
    {
        assert_eq!(quest(seed, &[&format!("world.shape={shape}"), "countries.sides=3"]).check(), [], "{shape} {seed}");
    }
}

#[test]
fn shares_are_exact_even_with_no_blobs() {
    for density in [0, 3, 10_000] {
        let world = quest(1, &[&format!("altitude.blob_density={density}"), "countries.sides=0", "world.width=133"]);
        let sea = world.tiles().filter(|tile| tile.terrain().name == "sea").count();
        assert_eq!(sea, world.map().interior_count().div_ceil(5));
    }
}

#[test]
fn scatter_and_adjacency_follow_their_rules() {
    let rules = "scatter = { pond = 5 }\n[[terrain]]\nname = 'pond'\n[[terrain]]\nname = 'reeds'\n\
        [[adjacency]]\nname = 'banks'\nterrain = ['grass']\nnext_to = ['pond']\nbecomes = 'reeds'\n\
        [[adjacency]]\nname = 'fences'\nterrain = ['grass']\nnext_to = ['reeds']\nborder = 'fence'";
    let world = world_of(&format!("{MEADOW}{rules}"), 1);
    assert!((0.04..0.06).contains(&world.metrics().terrain["pond"]));
    let inside = |tile: &Tile<'_>| world.map().is_interior(tile.cell());
    for tile in world.tiles().filter(|tile| inside(tile) && tile.terrain().name == "grass") {
        for side in Direction::ALL {
            let next = world
                .tile(world.map().neighbor(tile.cell(), side).unwrap())
                .filter(inside)
                .map(|next| next.terrain().name.as_str());
            assert_ne!(next, Some("pond"));
            assert_eq!(tile.border("fence").contains(side), next == Some("reeds"));
        }
    }
}

#[test]
fn starts_are_fair() {
    let ratio = |seed| {
        let world = quest(seed, &[]);
        let is_home = |tile: &Tile<'_>, side: usize| world.map().distance(tile.cell(), world.sides()[side].center) <= 8;
        let [a, b] =
            [0, 1].map(|side| world.tiles().filter(|tile| tile.terrain().usable && is_home(tile, side)).count());
        100 * a.min(b) / a.max(b)
    };
    assert!((1..=40).map(ratio).all(|percent| percent >= 90));
}

#[test]
fn classes_growth_and_carried_units_work_together() {
    let rules = "[countries]\nradius = 2\nseparation = [20, 30]\ngrowth.radius = 6\n[[class]]\nname = 'good'\n[[class]]\nname = 'bad'\n\
        [[unit]]\nname = 'hero'\nstart_with = 2\nclasses = ['good']\nfavored.grass = 100\n\
        [[unit]]\nname = 'sword'\nstart_with = 3\nclasses = ['good']\n\
        [[unit]]\nname = 'farm'\nfavored.grass = 100\ngrowth = { owned = 100, max = 4 }";
    let world = world_of(&format!("{MEADOW}{rules}"), 1);
    assert_eq!(["hero", "sword", "farm"].map(|kind| count(&world, kind)), [2, 3, 8]);
    assert_eq!(world.units().iter().filter(|unit| unit.inside.is_some() && unit.origin == Origin::Start).count(), 3);
    assert!(world.tiles().filter(|tile| tile.owner().is_some()).count() > 2 * 50);
}

#[test]
fn a_side_gets_ground_for_a_unit_that_has_none() {
    let world = world_of(
        &format!(
            "{MEADOW}[[terrain]]\nname = 'ice'\n[countries]\n[[unit]]\nname = 'yeti'\nstart_with = 2\nfavored.ice = 100"
        ),
        1,
    );
    assert_eq!((count(&world, "yeti"), world.changes().len()), (4, 4));
}

#[test]
fn independents_follow_their_chance_and_supplies_are_capped() {
    let world = world_of(
        &format!(
            "{MEADOW}[[material]]\nname = 'hay'\n[[unit]]\nname = 'barn'\nindependent.grass = 10\nsupply.hay = 9\nstorage.hay = 4"
        ),
        1,
    );
    assert!((390..515).contains(&count(&world, "barn")), "three standard deviations round a tenth of 4524");
    assert!(world.units().iter().all(|unit| *unit.supply == [4]));
}

/// The share of `rows` that lie in the northern half of the meadow.
fn share_in_the_north(rows: impl Iterator<Item = i32>) -> f64 {
    let rows: Vec<i32> = rows.collect();
    rows.iter().filter(|&&row| row < 30).count() as f64 / rows.len() as f64
}

#[test]
fn a_unit_that_keeps_apart_is_as_likely_anywhere() {
    let wonder = "[[unit]]\nname = 'wonder'\nindependent.grass = 5\nseparation.wonder = 999";
    let rows = |version: u32| -> Vec<i32> {
        let preset = Preset::from_toml(&format!("version = {version}\n{MEADOW}{wonder}")).unwrap();
        (1..=1000).map(|seed| hexsynth::generate(&preset, seed).unwrap().units()[0].at.row).collect()
    };
    assert!(rows(1).iter().all(|&row| row < 4), "the first version took cells in reading order");
    let rows = rows(2);
    for quarter in 0..4 {
        assert!((200..=300).contains(&rows.iter().filter(|&&row| row / 15 == quarter).count()), "{rows:?}");
    }
}

#[test]
fn no_other_scan_favors_the_north() {
    let worlds =
        |rules: &'static str| (1..=40).map(move |seed| world_of(&format!("version = 2\n{MEADOW}{rules}"), seed));
    let is_even = |share: f64| (0.38..0.62).contains(&share);

    let farms = "[countries]\nsides = 1\nradius = 3\ngrowth.radius = 6\n[[unit]]\nname = 'farm'\nfavored.grass = 100\n\
        growth = { owned = 100, max = 4 }";
    let from_center = |world: World| -> Vec<i32> {
        let rows = world.units().iter().map(|farm| farm.at.row - world.sides()[0].center.row);
        rows.filter(|&row| row != 0).map(|row| 30 + row).collect()
    };
    assert!(is_even(share_in_the_north(worlds(farms).flat_map(from_center))));

    let inns =
        "[[unit]]\nname = 'inn'\nindependent.grass = 2\nnamer = 'inn'\n[namers]\ninn = ['Fox', 'Hen', 'Owl', 'Elk']";
    let without_numeral = |world: World| -> Vec<i32> {
        world.units().iter().filter(|inn| inn.name.as_ref().unwrap().len() == 3).map(|inn| inn.at.row).collect()
    };
    assert!(is_even(share_in_the_north(worlds(inns).flat_map(without_numeral))));

    let halls = "version = 2\nworld = { width = 80, height = 60, shape = 'rectangle', method = 'maze' }\n\
        maze = { rooms = 97, passages = 0 }\n[[terrain]]\nname = 'rock'\nweight = 1\n\
        [[terrain]]\nname = 'hall'\nroom_weight = 1\npassage_weight = 1";
    let rock = |seed| -> Vec<i32> {
        let world = world_of(halls, seed);
        let inside = world.tiles().filter(|tile| world.map().is_interior(tile.cell()));
        inside.filter(|tile| tile.terrain().name == "rock").map(|tile| tile.cell().row).collect()
    };
    assert!(is_even(share_in_the_north((1..=10).flat_map(rock))));
}

#[test]
fn a_country_moves_the_shore_beside_a_river_if_it_must() {
    let world = world_with("empire@1", 13, &["world.water=10", "countries.sides=8"]);
    assert_eq!((world.check(), world.sides().len()), (vec![], 8));

    let marsh = "[[terrain]]\nname = 'pond'\nliquid = true\n[rivers]\nsource.grass = 100\n[countries]\nradius = 2\n\
        [[unit]]\nname = 'boat'\nstart_with = 3\nfavored.pond = 100";
    for seed in 1..=10 {
        assert_eq!(count(&world_of(&format!("{MEADOW}{marsh}"), seed), "boat"), 6);
    }
}

#[test]
fn names_stay_unique_when_a_namer_runs_dry() {
    let world = world_of(
        &format!("namers.inn = ['Fox', 'Hen']\n{MEADOW}[[unit]]\nname = 'inn'\nindependent.grass = 10\nnamer = 'inn'"),
        1,
    );
    let names: HashSet<_> = world.units().iter().filter_map(|unit| unit.name.as_deref()).collect();
    assert_eq!(names.len(), world.units().len());
    assert!(["Fox", "Hen", "Fox II"].iter().all(|name| names.contains(name)));
}

#[test]
fn road_density_stays_level_as_the_world_grows() {
    let density = |width: u32, seeds: u64| {
        let worlds = (1..=seeds)
            .map(|seed| quest(seed, &[&format!("world.width={width}"), &format!("world.height={}", width / 2)]));
        worlds.map(|world| world.metrics().road_length as f64 / world.map().interior_count() as f64).sum::<f64>()
            / seeds as f64
    };
    assert!(density(480, 1) < 1.25 * density(60, 40));
}

#[test]
fn it_is_colder_higher_up_and_toward_the_pole() {
    let world = quest(1, &["world.width=120", "world.height=60"]);
    let warmth = |pick: &dyn Fn(&Tile<'_>) -> bool| {
        mean(world.tiles().filter(pick), |tile| tile.weather().unwrap().temperature.into())
    };
    assert!(
        warmth(&|tile| tile.terrain().name == "mountains") + 10.0 < warmth(&|tile| tile.terrain().name == "plains")
    );
    let at_sea = |is_north: bool| warmth(&|tile| tile.terrain().liquid && (tile.cell().row < 30) == is_north);
    assert!(at_sea(true) + 3.0 < at_sea(false));
}
