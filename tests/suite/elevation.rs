//! Elevation agrees with the map: new terrain makes no pit, lakes lie level, and no river climbs.

use hexsynth::{BuiltIn, Cell, Direction, Edit, Point, Recipe, Spot, World};
use serde_json::{Value, json};

use crate::support::{world_of, world_with};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1");

fn height(world: &World, cell: Cell) -> i32 {
    world.tile(cell).unwrap().elevation().into()
}

fn is_liquid(world: &World, cell: Cell) -> bool {
    world.tile(cell).unwrap().terrain().liquid
}

fn cells_at(world: &World, point: Point) -> Vec<Cell> {
    let sides = match point.spot {
        Spot::Center => return vec![point.cell],
        Spot::North => [Direction::NorthWest, Direction::NorthEast],
        Spot::South => [Direction::SouthWest, Direction::SouthEast],
    };
    sides.into_iter().filter_map(|side| world.map().neighbor(point.cell, side)).chain([point.cell]).collect()
}

fn heights_at(world: &World, point: Point) -> impl Iterator<Item = i32> {
    cells_at(world, point).into_iter().map(|cell| height(world, cell))
}

fn assert_no_river_climbs(world: &World) {
    for river in world.rivers() {
        assert!(river.path.iter().map(|&point| heights_at(world, point).min()).rev().is_sorted(), "{river:?}");
    }
}

/// The first centre of a disc of `radius` that has no river, and whose cells all have one of `terrains`.
fn open_disc(world: &World, terrains: &[&str], radius: u32) -> Cell {
    let is_open = |cell| {
        let tile = world.tile(cell).unwrap();
        world.map().is_interior(cell) && terrains.contains(&tile.terrain().name.as_str()) && tile.river().is_empty()
    };
    world.map().interior().find(|&center| world.map().disc(center, radius).all(is_open)).unwrap()
}

fn painted(world: &World, terrain: &str, center: Cell, radius: u32) -> World {
    let painted = world.edit(&[Edit::paint(terrain, [center], radius)]).unwrap();
    assert_eq!(painted.check(), []);
    painted
}

fn grass_with(scatter: &str, other_terrain: &str) -> World {
    let grass = format!("[[terrain]]\nname = 'grass'\nscatter = {{ other = {scatter} }}");
    world_of(&format!("version = 2\n{grass}\n[[terrain]]\nname = 'other'\naltitude = [0, 0]\n{other_terrain}"), 1)
}

fn cells_of_other(world: &World) -> Vec<Cell> {
    let cells: Vec<Cell> =
        world.tiles().filter(|tile| tile.terrain().name == "other").map(|tile| tile.cell()).collect();
    assert!(cells.len() > 50);
    cells
}

#[test]
fn scattered_terrain_lies_as_high_as_what_it_replaces() {
    let grass = grass_with("0", "");
    let hills = grass_with("15", "");
    let bounded_hills = grass_with("15", "elevation = [1000, 2000]");
    for cell in cells_of_other(&hills) {
        assert_eq!(height(&hills, cell), height(&grass, cell));
        assert_eq!(height(&bounded_hills, cell), height(&grass, cell).clamp(1000, 2000));
    }
}

#[test]
fn spread_terrain_lies_as_high_as_what_it_replaces() {
    let rule =
        "[[adjacency]]\nname = 'creep'\nterrain = ['grass']\nnext_to = ['grass']\nbecomes = 'other'\nchance = 20";
    let grass = grass_with("0", "");
    let moor = grass_with("0", rule);
    for cell in cells_of_other(&moor) {
        assert_eq!(height(&moor, cell), height(&grass, cell));
    }
}

#[test]
fn a_scattered_pond_lies_at_its_lowest_shore() {
    let world = grass_with("8", "liquid = true");
    for pond in cells_of_other(&world) {
        let lowest = world.map().neighbors(pond).map(|cell| height(&world, cell)).min().unwrap();
        assert_eq!(height(&world, pond), lowest);
    }
}

#[test]
fn land_that_a_country_alters_keeps_its_height() {
    let natural = world_with("duel@1", 1, &["rivers.source={}", "countries.sides=0"]);
    let altered = world_with("duel@1", 1, &["rivers.source={}", "countries.terrain_min.mountains=40"]);
    assert!(!altered.changes().is_empty());
    for change in altered.changes() {
        assert_eq!(height(&altered, change.at), height(&natural, change.at));
    }
}

#[test]
fn a_lake_lies_at_the_height_of_its_outlet() {
    let world = world_with("continents@1", 4, &[]);
    let lake = Cell::new(1, 9);
    assert!(is_liquid(&world, lake) && height(&world, lake) > 1000);
    let mut outlets = 0;
    for river in world.rivers() {
        let (wet, dry): (Vec<Cell>, _) =
            cells_at(&world, river.path[0]).into_iter().partition(|&cell| is_liquid(&world, cell));
        if let [lake] = wet[..] {
            assert_eq!(dry.iter().map(|&bank| height(&world, bank)).min(), Some(height(&world, lake)));
            outlets += 1;
        }
    }
    assert!(outlets > 5);
}

#[test]
fn no_river_of_a_built_in_climbs() {
    for built_in in BuiltIn::all() {
        assert_no_river_climbs(&world_with(built_in.name(), 2, &[]));
    }
    assert_no_river_climbs(&world_with("quest@1", 2, &["rivers.course=centers", "rivers.lake_depth=1"]));
}

#[test]
fn on_natural_land_the_mean_of_a_corner_does_not_rise_either() {
    for name in ["quest@1", "empire@1", "duel@1"] {
        let world = world_with(name, 3, &["countries.sides=0", "rivers.sink=''"]);
        assert!(world.rivers().len() > 3);
        for river in world.rivers() {
            assert!(river.path.iter().map(|&point| heights_at(&world, point).sum::<i32>()).rev().is_sorted());
        }
    }
}

#[test]
fn painted_terrain_keeps_to_its_stated_range() {
    let world = world_with("quest@1", 7, &[]);
    let center = open_disc(&world, &["plains"], 2);
    let mountains = painted(&world, "mountains", center, 1);
    let forest = painted(&world, "forest", center, 1);
    for cell in world.map().disc(center, 1) {
        assert_eq!(height(&mountains, cell), 2001);
        assert_eq!(height(&forest, cell), height(&world, cell));
    }
}

#[test]
fn a_painted_island_rises_from_the_sea_and_sinks_again() {
    let world = world_with("empire@1", 1, &[]);
    let center = open_disc(&world, &["sea"], 3);
    let island = painted(&world, "plains", center, 1);
    assert!(height(&world, center) < -150);
    assert_eq!(height(&island, center), 0);
    assert_eq!(height(&painted(&island, "sea", center, 1), center), -150);
    assert_eq!(height(&painted(&world, "shallows", center, 1), center), -150);
}

#[test]
fn a_painted_lake_lies_level_with_its_lowest_shore() {
    let world = world_with("quest@1", 7, &[]);
    let center = open_disc(&world, &["plains", "forest", "desert"], 2);
    let lowest_shore = world.map().ring(center, 2).map(|cell| height(&world, cell)).min().unwrap();
    let flooded = painted(&world, "sea", center, 1);
    assert!(lowest_shore > 0);
    assert!(world.map().disc(center, 1).all(|cell| height(&flooded, cell) == lowest_shore));
}

#[test]
fn a_river_cuts_a_gorge_through_painted_mountains() {
    let world = world_with("quest@1", 7, &[]);
    let river = world.rivers().iter().max_by_key(|river| river.path.len()).unwrap();
    let center = river.path[river.path.len() / 2].cell;
    let raised = painted(&world, "mountains", center, 2);
    assert_no_river_climbs(&raised);
    let (low, high): (Vec<Cell>, _) = world.map().disc(center, 2).partition(|&cell| height(&raised, cell) < 2001);
    assert!(!low.is_empty() && low.len() < high.len());
    assert!(low.iter().all(|&cell| !raised.tile(cell).unwrap().river().is_empty()));
}

#[test]
fn a_world_of_the_first_release_passes_with_its_own_heights_or_with_ours() {
    let path = format!("{FIXTURES}/scenario.json");
    let stored = World::load(&path).unwrap();
    let remade = Recipe::load(&path).unwrap().world().unwrap();
    assert_eq!(remade.made_by().version, "0.1.0");
    assert_ne!(stored.layer("elevation"), remade.layer("elevation"));
    assert_eq!(stored.check(), []);
    assert_eq!(remade.check(), []);

    let mut scenario: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let mut damaged = scenario.clone();
    damaged["layers"]["elevation"][5][5] = json!(-999);
    let faults = World::from_json(damaged.to_string().as_bytes()).unwrap().check();
    assert_eq!((faults[0].at, faults[0].count), (Some(Cell::new(5, 5)), 1));
    scenario["generator"]["version"] = json!("0.2.0");
    assert_ne!(World::from_json(scenario.to_string().as_bytes()).unwrap().check(), []);
}
