//! What each stage promises beyond the guarantees that `World::check` verifies.

use std::collections::HashSet;

use hexsynth::{Direction, Origin, Tile, World};

use crate::support::{mean, quest, world_of};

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
