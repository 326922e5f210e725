//! The key `site`, and counts of unowned units.

use std::collections::BTreeSet;

use hexsynth::{Cell, Edit, Preset, Tile, World};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::{assert_mentions, json_of, world_of};

const LAND: &str = "
version = 2
[world]
width = 40
height = 25
shape = 'cylinder'
[[terrain]]
name = 'sea'
altitude = [0, 35]
liquid = true
[[terrain]]
name = 'dark wood'
altitude = [35, 100]
wetness = [70, 100]
elevation = [1, 900]
[[terrain]]
name = 'plains'
altitude = [35, 100]
elevation = [1, 900]
[rivers]
source.plains = 8
sink = 'sea'
[countries]
sides = 2
radius = 2
separation = [12, 30]
balance = 'discs' # so that units stay where their sites put them
[[unit]]
name = 'shrine'
";

const EVERYWHERE: &str = "independent.'*' = 100";

/// A preset whose shrines have these `keys`.
fn shrines(keys: &str) -> String {
    format!("{LAND}{keys}\n")
}

fn mirrored(preset: &str) -> String {
    preset.replace("[world]", "[world]\nsymmetry = 'mirror'")
}

fn places(world: &World) -> Vec<Cell> {
    world.units().iter().map(|unit| unit.at).collect()
}

fn refusal(preset: &str) -> String {
    Preset::from_toml(preset).and_then(|preset| hexsynth::generate(&preset, 1)).unwrap_err().to_string()
}

fn steps_to(world: &World, from: Cell, is_goal: fn(Tile<'_>) -> bool) -> u32 {
    world.tiles().filter(|&tile| is_goal(tile)).map(|tile| world.map().distance(from, tile.cell())).min().unwrap()
}

fn steps_to_starts(world: &World, from: Cell) -> Vec<u32> {
    let mut steps: Vec<u32> = world.sides().iter().map(|side| world.map().distance(from, side.center)).collect();
    steps.sort_unstable();
    steps
}

fn is_wood(tile: Tile<'_>) -> bool {
    tile.terrain().name == "dark wood"
}

fn is_sea(world: &World, cell: Cell) -> bool {
    world.tile(cell).unwrap().terrain().liquid
}

/// The size of the interior land or sea that holds `cell`.
fn body_size(world: &World, cell: Cell) -> usize {
    let map = world.map();
    let mut body = BTreeSet::new();
    let mut open = vec![cell];
    while let Some(next) = open.pop() {
        if map.is_interior(next) && is_sea(world, next) == is_sea(world, cell) && body.insert(next) {
            open.extend(map.neighbors(next));
        }
    }
    body.len()
}

fn is_coast(world: &World, cell: Cell) -> bool {
    let map = world.map();
    map.neighbors(cell).any(|next| map.is_interior(next) && is_sea(world, next) != is_sea(world, cell))
}

/// One more unit for a random preset. It draws from its own generator, so that a case stays the same in all else.
pub fn random_unit(case: u64) -> String {
    let choices: [&[&str]; 5] = [
        &["", "independent.'*' = 5", "independent.'*' = 100"],
        &[
            "",
            "site = '1 + next_to.void * cell.river + cell.coast + cell.elevation / 99'",
            "site = 'start_distance > 1 and second_start_distance - start_distance < 9'",
            "site = 'land_size + water_size > 9 and min(distance.void, river_distance, coast_distance, rim_distance) < 3'",
        ],
        &[
            "",
            "count = 1",
            "count = [0, 40]",
            "count = 'sides'",
            "count = [0, 'cells / 50']\ncluster = { size = [2, 5], radius = 2 }",
        ],
        &["", "", "near_start = { count = 2, distance = [0, 9] }"],
        &["", "size = 0", "separation = { relic = 2, hive = 2 }"],
    ];
    let mut luck = Pcg64Mcg::seed_from_u64(case ^ 0x5173);
    let keys = choices.map(|lines| lines[luck.random_range(0..lines.len())]);
    format!("[[unit]]\nname = 'relic'\n{}\n", keys.join("\n"))
}

#[test]
fn a_site_allows_exactly_the_cells_that_it_says() {
    type Meaning = fn(&World, Cell) -> bool;
    let cases: [(&str, Meaning); 11] = [
        ("on.Dark_Wood", |world, cell| is_wood(world.tile(cell).unwrap())),
        ("next_to.sea >= 2", |world, cell| world.map().neighbors(cell).filter(|&at| is_sea(world, at)).count() >= 2),
        ("distance.`dark wood` == 2", |world, cell| steps_to(world, cell, is_wood) == 2),
        ("cell.river", |world, cell| !world.tile(cell).unwrap().river().is_empty()),
        ("river_distance == 2", |world, cell| steps_to(world, cell, |tile| !tile.river().is_empty()) == 2),
        ("cell.coast and cell.liquid", |world, cell| is_coast(world, cell) && is_sea(world, cell)),
        ("not cell.liquid and water_size >= 30", |world, cell| {
            !is_sea(world, cell)
                && world.map().neighbors(cell).any(|at| is_sea(world, at) && body_size(world, at) >= 30)
        }),
        ("rim_distance == 3 and cell.col < 9", |_, cell| [3, 21].contains(&cell.row) && cell.col < 9),
        ("cell.elevation > 500", |world, cell| world.tile(cell).unwrap().elevation() > 500),
        ("start_distance - 9", |world, cell| steps_to_starts(world, cell)[0] > 9),
        ("second_start_distance - start_distance <= 1", |world, cell| {
            let steps = steps_to_starts(world, cell);
            steps[1] - steps[0] <= 1
        }),
    ];
    for (site, meaning) in cases {
        let world = world_of(&shrines(&format!("{EVERYWHERE}\nsite = '{site}'")), 3);
        let due: Vec<Cell> = world.map().interior().filter(|&cell| meaning(&world, cell)).collect();
        assert!(!due.is_empty(), "{site}");
        assert_eq!(places(&world), due, "{site}");
    }
}

#[test]
fn a_site_scales_the_chance() {
    let preset = shrines("independent.'*' = 20\nsite = 'if(cell.col < 20, 3, 0.5)'");
    let all: Vec<Cell> = (0..5).flat_map(|seed| places(&world_of(&preset, seed))).collect();
    let western = all.iter().filter(|cell| cell.col < 20).count();
    // Each half has 5 times 460 cells, at 60% and at 10%.
    assert!((1290..1470).contains(&western), "{western}");
    assert!((180..280).contains(&(all.len() - western)), "{}", all.len());
}

#[test]
fn a_weight_that_is_no_number_forbids_and_an_endless_one_is_certain() {
    assert_eq!(places(&world_of(&shrines("independent.'*' = 1\nsite = '0 / 0'"), 1)), []);
    assert_eq!(places(&world_of(&shrines("independent.'*' = 1\nsite = '1 / 0'"), 1)).len(), 40 * 23);
}

#[test]
fn sites_survive_symmetry_edits_reruns_and_the_scenario() {
    let keys =
        "independent.plains = 50\nsite = 'cell.row + cell.col < 25 and coast_distance < 3 and start_distance > 3'";
    let world = world_of(&mirrored(&shrines(keys)), 2);
    assert!(World::from_json(json_of(&world).as_bytes()).unwrap() == world);
    assert_mentions(&world.preset().describe(), &["shrine: cell.row + cell.col < 25"]);

    let first = places(&world)[0];
    let edited = world.edit(&[Edit::paint("sea", [first], 2), Edit::start(0, Cell::new(8, 8))]).unwrap();
    assert_eq!(edited.check(), []);

    for setting in ["unit.shrine.site=cell.river", "countries.radius=3", "rivers.source.plains=20"] {
        let preset = world.preset().with(&[setting.parse().unwrap()]).unwrap();
        assert!(world.regenerate(&preset).unwrap() == hexsynth::generate(&preset, 2).unwrap(), "{setting}");
    }
}

#[test]
fn a_count_is_met() {
    for (count, due) in [("1", 1), ("0", 0), ("'3 * sides'", 6), ("'10 * cells / 1000'", 9), ("['sides', 2]", 2)] {
        let world = world_of(&shrines(&format!("count = {count}")), 1);
        assert_eq!(world.units().len(), due, "{count}");
        assert!(places(&world).iter().all(|&cell| !is_sea(&world, cell)));
    }
    let preset = shrines("count = [8, 12]\nseparation.shrine = 4");
    let counts: BTreeSet<usize> = (0..40).map(|seed| world_of(&preset, seed).units().len()).collect();
    assert_eq!(counts, (8..=12).collect());
}

#[test]
fn with_a_count_chances_and_sites_are_weights() {
    let preset = shrines("count = 20\nindependent.'*' = 0.01\nsite = 'if(cell.col < 20, 4, 1)'");
    let all: Vec<Cell> = (0..50).flat_map(|seed| places(&world_of(&preset, seed))).collect();
    let western = all.iter().filter(|cell| cell.col < 20).count();
    assert_eq!(all.len(), 1000);
    assert!((755..845).contains(&western), "{western}");
}

#[test]
fn clusters_have_their_size_and_radius() {
    for seed in 0..10 {
        let cells = places(&world_of(&shrines("count = 1\ncluster = { size = 6, radius = 1 }"), seed));
        let map = Preset::from_toml(LAND).unwrap().map();
        assert_eq!(cells.len(), 6);
        assert!(cells.iter().any(|&first| cells.iter().all(|&cell| map.distance(first, cell) <= 1)), "{cells:?}");
    }
}

#[test]
fn each_start_gets_its_guarantee() {
    for (keys, total) in [("", 6), ("count = 5", 11)] {
        let world = world_of(&shrines(&format!("near_start = {{ count = 3, distance = [3, 5] }}\n{keys}")), 4);
        assert_eq!(world.units().len(), total);
        for side in world.sides() {
            let is_near = |cell: &Cell| (3..=5).contains(&world.map().distance(*cell, side.center));
            assert!(places(&world).into_iter().filter(is_near).count() >= 3);
        }
    }
    let scattered = world_of(&shrines("near_start.count = 1\nindependent.'*' = 10"), 4);
    assert!((60..130).contains(&scattered.units().len()), "{}", scattered.units().len());
}

#[test]
fn a_count_includes_the_images() {
    for count in [1, 2, 7] {
        let world = world_of(&mirrored(&shrines(&format!("{EVERYWHERE}\ncount = {count}\nnear_start.count = 2"))), 1);
        assert_eq!(world.units().len(), count + 4);
    }
    let thirds = |keys: &str| {
        let preset = shrines(&format!("{EVERYWHERE}\n{keys}")).replace("sides = 2", "sides = 3");
        preset.replace("width = 40", "width = 42\nsymmetry = 'third_turn'")
    };
    for seed in 0..8 {
        assert_eq!(world_of(&thirds("count = [4, 7]\ncluster.size = 2\nnear_start.count = 1"), seed).units().len(), 15);
    }
    assert_mentions(&refusal(&thirds("count = 4")), &["unit.shrine.count", "multiple of `sides`"]);
}

#[test]
fn counts_survive_edits_reruns_and_the_scenario() {
    let world = world_of(&shrines("count = ['sides', 4]\ncluster.size = [2, 3]\nnear_start.count = 1"), 2);
    assert!(World::from_json(json_of(&world).as_bytes()).unwrap() == world);
    assert_eq!(
        hexsynth::generate(&Preset::from_toml(&world.preset().to_toml()).unwrap(), 2).unwrap().units(),
        world.units()
    );
    assert_mentions(&world.preset().describe(), &["2 to 4 clusters of 2 to 3", "1 for each side, 1 to 6 steps"]);

    let edited = world.edit(&[Edit::paint("sea", [places(&world)[0]], 2), Edit::start(0, Cell::new(8, 8))]).unwrap();
    assert_eq!(edited.check(), []);

    for setting in ["count=8,12", "count=max(3, sides)", "count=", "cluster.radius=4", "near_start.count=0"] {
        let preset = edited.preset().with(&[format!("unit.shrine.{setting}").parse().unwrap()]).unwrap();
        assert!(edited.regenerate(&preset).unwrap() == hexsynth::generate(&preset, 2).unwrap(), "{setting}");
    }
}

#[test]
fn a_count_that_cannot_be_met_says_what_to_loosen() {
    for (keys, parts) in [
        ("count = 5000", ["`unit.shrine.count` asks for at least 5000", "lower the count"]),
        ("count = 30\nseparation.shrine = 15", ["there is room for", "`separation`"]),
        ("count = 1\nsite = 'on.sea'", ["no cell is allowed", "`independent`"]),
        ("count = 2\ncluster = { size = 8, radius = 1 }", ["2 clusters", "`cluster` smaller or wider"]),
        ("near_start = { count = 7, distance = [1, 1] }", ["unit.shrine.near_start", "widen `near_start.distance`"]),
        ("count = [12, 8]", ["unit.shrine.count", "lower number first"]),
        ("count = '8-12'", ["comes to -4", "[8, 12]"]),
        ("count = 2000000", ["unit.shrine.count", "from 0 to 1000000"]),
        ("count = '2 * side'", ["unknown name `side`", "did you mean `sides`?"]),
        ("count = [1, 2, 3]", ["unit.shrine.count", "[low, high]"]),
        ("cluster.size = 3", ["`cluster` needs a `count`", "how many clusters"]),
    ] {
        assert_mentions(&refusal(&shrines(keys)), &parts);
    }
}

#[test]
fn a_bad_site_is_explained() {
    for (site, parts) in [
        ("next_to.plain", ["unknown terrain `plain`", "did you mean `plains`?"]),
        ("river", ["unknown name `river`", "cell.river"]),
        ("sea", ["`sea` is a terrain", "`next_to.sea`"]),
        ("distance.sea(3)", ["unit.shrine.site", "takes no argument"]),
        ("d6 > 3", ["unit.shrine.site", "dice and text"]),
    ] {
        assert_mentions(&refusal(&shrines(&format!("{EVERYWHERE}\nsite = '{site}'"))), &parts);
    }
    assert_mentions(&refusal(&shrines("site = 'cell.river'")), &["`site`", "`independent`"]);
}
