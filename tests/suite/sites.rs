//! The key `site`, and counts of unowned units.

use hexsynth::{Cell, Edit, Preset, Tile, World};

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
    let mut body = std::collections::BTreeSet::new();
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
