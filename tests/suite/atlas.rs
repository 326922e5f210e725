//! The look of the drawn map: coasts, borders, lettering, emblems, the compass and the scale.

use std::collections::HashSet;

use hexsynth::{Direction, Font, Layer, MapOptions, Preset, Style, Tile, World};
use serde_json::Value;

use crate::pictures::{CELL, Shot, channels, side_middle, texts_of};
use crate::support::{quest, world_with};

const ALL_BUT_GROUND: [Layer; 9] = [
    Layer::Shading,
    Layer::Marks,
    Layer::Grid,
    Layer::Rivers,
    Layer::Roads,
    Layer::Units,
    Layer::Labels,
    Layer::Margin,
    Layer::Borders,
];

/// Each side between two cells, from both hands.
fn sides(world: &World) -> impl Iterator<Item = (Tile<'_>, Direction, Tile<'_>)> {
    let across = |tile: Tile<'_>, side| world.tile(world.map().neighbor(tile.cell(), side)?);
    world.tiles().flat_map(move |tile| {
        Direction::ALL.into_iter().filter_map(move |side| Some((tile, side, across(tile, side)?)))
    })
}

#[test]
fn the_center_of_each_cell_keeps_its_terrain() {
    for (name, size) in [("quest", 12), ("archipelago", 16), ("archipelago", 30), ("empire", 24), ("caverns", 20)] {
        let world = world_with(name, size.into(), &[]);
        let shot = Shot::of(&world, Style::Atlas, size, &ALL_BUT_GROUND);
        for tile in world.tiles() {
            let center = shot.picture.center_of(tile.cell()).unwrap();
            assert_eq!(shot.at(center), channels(tile.terrain().color), "{name} at {}", tile.cell());
        }
    }
}

#[test]
fn coasts_stray_both_ways_from_the_hexes_unless_the_map_is_crisp() {
    let world = world_with("archipelago", 1, &[]);
    let strays = |is_crisp: bool| {
        let mut options = MapOptions::default();
        options.cell_size = Some(CELL);
        options.crisp = is_crisp;
        options.hidden = ALL_BUT_GROUND.to_vec();
        let shot = Shot::with(&world, &options);
        let mut counts = [0; 3];
        for (tile, side, other) in sides(&world).filter(|(a, _, b)| a.terrain().liquid != b.terrain().liquid) {
            // This point is an eighth of a cell inside the hex.
            let center = shot.picture.center_of(tile.cell()).unwrap();
            let middle = side_middle(&shot.picture, tile.cell(), side);
            let point = (0.25 * center.0 + 0.75 * middle.0, 0.25 * center.1 + 0.75 * middle.1);
            counts[usize::from(tile.terrain().liquid)] +=
                usize::from(shot.at(point) == channels(other.terrain().color));
            counts[2] += usize::from(tile.terrain().liquid);
        }
        counts
    };
    let [coves, headlands, shores] = strays(false);
    assert!(coves > shores / 20 && headlands > shores / 20, "{coves} and {headlands} of {shores}");
    assert_eq!(strays(true)[..2], [0, 0]);
}

#[test]
fn borders_lie_between_owners_and_never_along_a_shore() {
    let world = quest(7, &[]);
    let with = Shot::of(&world, Style::Atlas, CELL, &ALL_BUT_GROUND[..8]);
    let without = Shot::of(&world, Style::Atlas, CELL, &ALL_BUT_GROUND);
    let is_border = |a: Tile<'_>, b: Tile<'_>| a.owner() != b.owner() && a.terrain().liquid == b.terrain().liquid;
    let borders = sides(&world).filter(|&(a, _, b)| is_border(a, b));
    let middles: Vec<_> = borders.map(|(tile, side, _)| side_middle(&with.picture, tile.cell(), side)).collect();
    let points = (0..with.picture.height()).flat_map(|y| (0..with.picture.width()).map(move |x| (x.into(), y.into())));
    let inked: Vec<(f64, f64)> = points.filter(|&point| with.at(point) != without.at(point)).collect();
    assert!(inked.len() > 1000);
    let is_near = |a: (f64, f64), b: (f64, f64)| (a.0 - b.0).hypot(a.1 - b.1) < 0.9 * f64::from(CELL);
    assert_eq!(inked.iter().find(|&&ink| !middles.iter().any(|&middle| is_near(ink, middle))), None);
}

#[test]
fn realms_capitals_and_the_ocean_can_be_read_on_a_screen() {
    for seed in 1..=3 {
        let world = world_with("continents", seed, &[]);
        let picture = world.draw(&MapOptions::default()).unwrap();
        let capitals = world.units().iter().filter(|unit| world.unit_type(unit).name == "capital");
        let oceans = world.features().iter().filter(|feature| feature.kind == "ocean");
        let names = world.sides().iter().map(|side| &side.name).chain(oceans.map(|ocean| &ocean.name));
        for name in names.chain(capitals.flat_map(|unit| &unit.name)) {
            let label = picture.labels().iter().find(|label| label.text == *name).expect(name);
            let [_, top, _, bottom] = label.boxes[0];
            let height = (bottom - top) * 1500.0 / f64::from(picture.width());
            assert!(height >= 9.0, "{name} is {height} pixels high");
        }
    }
}

#[test]
fn no_realm_is_named_out_at_sea() {
    let world = world_with("realms", 2, &[]);
    let picture = world.draw(&MapOptions::default()).unwrap();
    let is_on_land = |&[left, top, right, bottom]: &[f64; 4]| {
        let cell = picture.cell_at(left.midpoint(right), top.midpoint(bottom));
        cell.and_then(|cell| world.tile(cell)).is_some_and(|tile| !tile.terrain().liquid)
    };
    for side in world.sides() {
        let label = picture.labels().iter().find(|label| label.text == side.name).expect(&side.name);
        assert!(label.boxes.iter().any(is_on_land), "{}", side.name);
    }
}

#[test]
fn a_typeface_letters_the_map_and_a_font_only_fills_gaps() {
    let world = world_with("duel", 1, &[]);
    let regular = Font::from_bytes(dejavu::serif::regular()).unwrap();
    let bold = Font::from_bytes(dejavu::serif::bold()).unwrap();
    let pixels = |typeface: &[&Font], font: Option<&Font>| {
        let mut options = MapOptions::default();
        options.typeface = typeface.iter().copied().cloned().collect();
        options.font = font.cloned();
        Shot::with(&world, &options).pixels
    };
    assert!(pixels(&[], Some(&regular)) == pixels(&[], None));
    assert!(pixels(&[&regular], None) != pixels(&[], None));
    assert!(pixels(&[&regular, &bold], None) != pixels(&[&regular], None));
    assert!(pixels(&[&regular, &bold], None) == pixels(&[&bold, &regular], None));
}

/// The list of choices in `schema` that has `word` in it.
fn choices_with(schema: &Value, word: &str) -> Option<Vec<Value>> {
    match schema {
        Value::Array(items) if items.contains(&word.into()) => Some(items.clone()),
        Value::Array(items) => items.iter().find_map(|item| choices_with(item, word)),
        Value::Object(keys) => keys.values().find_map(|value| choices_with(value, word)),
        _ => None,
    }
}

#[test]
fn each_emblem_has_a_drawing_of_its_own_and_is_in_the_manual() {
    let emblems = choices_with(&serde_json::from_str(&Preset::json_schema()).unwrap(), "dragon").unwrap();
    let mut seen = HashSet::new();
    for emblem in emblems.iter().map(|emblem| emblem.as_str().unwrap()) {
        let world =
            world_with("skirmish", 1, &[&format!("unit.leader.emblem={emblem}"), "unit.leader.favored.grassland=100"]);
        assert!(seen.insert(Shot::of(&world, Style::Atlas, 24, &[Layer::Margin]).pixels), "{emblem}");
        assert!(include_str!("../../docs/maps.md").contains(&format!("`{emblem}`")), "{emblem}");
    }
}

#[test]
fn every_shape_has_a_compass() {
    for shape in ["hexagon", "rectangle", "cylinder"] {
        let picture = quest(7, &[&format!("world.shape={shape}")]).draw(&MapOptions::default()).unwrap();
        assert!(texts_of(&picture).contains(&"N".to_owned()), "{shape}");
    }
}

#[test]
fn the_scale_bar_is_as_long_as_it_says() {
    let shot = Shot::of(&quest(7, &["world.cell_width='6 miles'"]), Style::Atlas, CELL, &[]);
    let plain = Shot::of(&quest(7, &[]), Style::Atlas, CELL, &[]);
    let miles: f64 = texts_of(&shot.picture).iter().find_map(|text| text.strip_suffix(" miles")?.parse().ok()).unwrap();
    let is_bar =
        |x: u32| (0..shot.picture.height()).any(|y| shot.at((x.into(), y.into())) != plain.at((x.into(), y.into())));
    let length = (0..shot.picture.width()).filter(|&x| is_bar(x)).count() as f64;
    assert!((length - miles / 6.0 * f64::from(CELL)).abs() <= 3.0, "{length} pixels for {miles} miles");
}
