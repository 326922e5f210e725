//! Symmetry for three, four and six sides. Images are found by plane geometry, and not as the generator finds them.

use std::collections::HashSet;

use hexsynth::{Cell, Direction, Directions, Edit, Preset, World};

use crate::support::{Sandbox, json_of, world_of, world_with};

/// The middle cell of a regular hexagon 45 cells across.
const PIVOT: Cell = Cell::new(22, 22);

fn duel_for(sides: usize, shape: &str, width: u32) -> String {
    format!(
        "version = 2\nextends = 'duel'\n\
         world = {{ width = {width}, height = 45, shape = '{shape}', symmetry = 'by_sides' }}\n\
         countries = {{ sides = {sides}, separation = [12, 40] }}"
    )
}

fn turned(cell: Cell, degrees: f64) -> Cell {
    let (pivot_x, pivot_y) = PIVOT.to_pixel(1.0);
    let (x, y) = cell.to_pixel(1.0);
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (east, south) = (x - pivot_x, y - pivot_y);
    Cell::from_pixel(pivot_x + east * cos - south * sin, pivot_y + east * sin + south * cos, 1.0)
}

fn mirrored_east_to_west(cell: Cell) -> Cell {
    let (x, y) = cell.to_pixel(1.0);
    Cell::from_pixel(2.0 * PIVOT.to_pixel(1.0).0 - x, y, 1.0)
}

/// `image` lays the world on itself, and gives what side `n` has to side `heirs[n]`.
fn assert_symmetric(world: &World, image: impl Fn(Cell) -> Cell, heirs: &[usize]) {
    let map = world.map();
    let across = |cell: Cell, sides: Directions| -> HashSet<Cell> {
        let marked = Direction::ALL.into_iter().filter(|&side| sides.contains(side));
        marked.filter_map(|side| map.neighbor(cell, side)).collect()
    };
    for tile in world.tiles() {
        let twin = world.tile(image(tile.cell())).unwrap();
        assert_eq!(tile.terrain_id(), twin.terrain_id());
        for (sides, of_twin) in [(tile.river(), twin.river()), (tile.road(), twin.road())] {
            let images: HashSet<Cell> = across(tile.cell(), sides).into_iter().map(&image).collect();
            assert_eq!(images, across(twin.cell(), of_twin));
        }
    }
    let units: HashSet<_> =
        world.units().iter().map(|unit| (unit.kind, unit.at, unit.side.map(|side| side.index()))).collect();
    assert_eq!(units.len(), world.units().len());
    for &(kind, at, side) in &units {
        assert!(units.contains(&(kind, image(at), side.map(|side| heirs[side]))));
    }
    for (side, &heir) in world.sides().iter().zip(heirs) {
        assert_eq!(image(side.center), world.sides()[heir].center);
    }
    assert_eq!(world.check(), []);
}

#[test]
fn a_hexagon_is_the_same_for_each_side() {
    for seed in 1..=5 {
        let [three, four, six] = [3, 4, 6].map(|sides| world_of(&duel_for(sides, "hexagon", 45), seed));
        assert_symmetric(&three, |cell| turned(cell, 120.0), &[1, 2, 0]);
        assert_symmetric(&four, mirrored_east_to_west, &[1, 0, 3, 2]);
        assert_symmetric(&four, |cell| turned(cell, 180.0), &[3, 2, 1, 0]);
        assert_symmetric(&six, |cell| turned(cell, 60.0), &[1, 2, 3, 4, 5, 0]);
        for world in [three, four, six] {
            assert!(!world.rivers().is_empty() && world.metrics().road_length > 0);
            assert_eq!(world.metrics().fairness, 1.0);
        }
    }
}

#[test]
fn a_cylinder_repeats_round_the_world() {
    for seed in 1..=5 {
        let world = world_of(&duel_for(3, "cylinder", 60), seed);
        assert_symmetric(&world, |cell| Cell::new((cell.col + 20) % 60, cell.row), &[1, 2, 0]);
    }
}

#[test]
fn an_edit_has_all_its_images() {
    let world = world_of(&duel_for(6, "hexagon", 45), 1);
    let at = Cell::new(24, 19);
    let edits = [
        Edit::paint("fields", [at, PIVOT], 1),
        Edit::erase([at, PIVOT]),
        Edit::place("knight", at).owned_by(4),
        Edit::place("watchtower", PIVOT),
        Edit::start(2, Cell::new(20, 7)),
    ];
    let edited = world.edit(&edits).unwrap();
    assert_symmetric(&edited, |cell| turned(cell, 60.0), &[1, 2, 3, 4, 5, 0]);
    assert_eq!(edited.units().iter().filter(|unit| unit.at == PIVOT).count(), 1);
    assert_eq!(edited.sides()[2].center, Cell::new(20, 7));
    let refusal = world.edit(&[Edit::place("knight", PIVOT).owned_by(0)]).unwrap_err();
    assert!(refusal.to_string().contains("its own image"), "{refusal}");
}

#[test]
fn a_change_by_hand_to_two_images_becomes_one_edit() {
    let world = world_of(&duel_for(3, "hexagon", 45), 1);
    let images = |cell: Cell| [cell, turned(cell, 120.0), turned(cell, 240.0)];
    let is_free = |cell: Cell| world.units().iter().all(|unit| unit.at != cell);
    let mut fields = world.tiles().filter(|tile| tile.terrain().name == "fields").map(|tile| tile.cell());
    let original = fields.find(|&cell| world.map().is_interior(cell) && is_free(cell)).unwrap();
    let mut scenario: serde_json::Value = serde_json::from_str(&json_of(&world)).unwrap();
    for cell in &images(original)[1..] {
        let tower = serde_json::json!({ "type": "watchtower", "at": [cell.col, cell.row], "side": null });
        scenario["units"].as_array_mut().unwrap().push(tower);
    }
    let sandbox = Sandbox::new();
    sandbox.write("before.json", json_of(&world)).write("after.json", scenario.to_string());
    sandbox.run("edit before.json --from after.json --out edited --format json");
    let edited = World::from_json(&sandbox.read(&format!("edited/{}", sandbox.list("edited")[0]))).unwrap();
    assert_eq!(edited.units().len(), world.units().len() + 3);
    assert_eq!(edited.preset().to_toml().matches("[[edit]]").count(), 1);
}

#[test]
fn another_number_of_sides_makes_the_land_again() {
    let world = world_of(&duel_for(3, "hexagon", 45), 1);
    let preset = Preset::from_toml(&duel_for(4, "hexagon", 45)).unwrap();
    assert!(world.regenerate(&preset).unwrap() == hexsynth::generate(&preset, 1).unwrap());
}

#[test]
fn an_outline_without_the_symmetry_is_refused_with_one_that_has_it() {
    let sandbox = Sandbox::new();
    let duel = "generate duel --format none --set world.symmetry=by_sides --set countries.separation=9,40";
    for (given, cause, remedy) in [
        ("--sides 3", "a rectangle cannot", "--shape hexagon --size 33x33"),
        ("--sides 4", "a rectangle cannot", "--shape hexagon --size 33x33"),
        ("--sides 4 --shape hexagon", "an odd height", "--size 36x25"),
        ("--sides 6 --shape hexagon", "the same odd number", "--size 31x31"),
        ("--sides 6 --shape cylinder --set world.width=62", "a multiple of 6", "--size 60x24"),
    ] {
        sandbox.refuses(&format!("{duel} {given}"), &[cause, remedy]);
        sandbox.run(&format!("{duel} {} {remedy}", given.trim_end_matches(" --set world.width=62")));
    }
    sandbox.refuses(&format!("{duel} --sides 5"), &["5 sides", "2, 3, 4 or 6"]);
    sandbox.refuses("generate duel --shape cylinder --set world.symmetry=third_turn", &["three sides", "by_sides"]);
}

#[test]
fn every_seat_of_a_skirmish_is_alike() {
    for (sides, least_distance) in [(2, 19), (3, 19), (4, 11), (6, 10)] {
        for seed in 1..=10 {
            let world = world_with("skirmish", seed, &[&format!("countries.sides={sides}")]);
            assert_eq!(world.check(), []);
            assert_eq!(world.sides().len(), sides);
            let home = world.sides()[0].center;
            for rival in &world.sides()[1..] {
                assert!(world.map().distance(home, rival.center) >= least_distance, "{sides} sides, seed {seed}");
            }
            let count = |kind: &str| world.units().iter().filter(|unit| world.unit_type(unit).name == kind).count();
            assert_eq!(count("keep"), sides);
            assert!(count("village") >= 2 * sides, "{sides} sides, seed {seed}");
            for keep in world.units().iter().filter(|unit| world.unit_type(unit).name == "keep") {
                assert!(!world.tile(keep.at).unwrap().road().is_empty(), "{sides} sides, seed {seed}");
            }
        }
    }
}
