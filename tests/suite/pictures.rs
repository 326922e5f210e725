//! Pictures, by their pixels and their geometry.

use hexsynth::{Cell, Color, Direction, Layer, MapOptions, Picture, Style, World};
use quick_xml::events::Event;

use crate::support::{Sandbox, assert_mentions, quest, world_of};

pub const CELL: u32 = 30;

pub struct Shot {
    pub picture: Picture,
    pub pixels: Vec<u8>,
}

impl Shot {
    pub fn of(world: &World, style: Style, cell_size: u32, hidden: &[Layer]) -> Self {
        let mut options = MapOptions::default();
        (options.style, options.cell_size, options.hidden) = (style, Some(cell_size), hidden.to_vec());
        Self::with(world, &options)
    }

    pub fn with(world: &World, options: &MapOptions) -> Self {
        let picture = world.draw(options).unwrap();
        Self { pixels: picture.to_rgb(), picture }
    }

    pub fn at(&self, (x, y): (f64, f64)) -> [u8; 3] {
        self.pixels.as_chunks().0[y as usize * self.picture.width() as usize + x as usize]
    }
}

pub fn channels(color: Color) -> [u8; 3] {
    [color.red, color.green, color.blue]
}

/// The middle of one side of a cell.
pub fn side_middle(picture: &Picture, cell: Cell, side: Direction) -> (f64, f64) {
    let ((x, y), angle) = (picture.center_of(cell).unwrap(), (60.0 * f64::from(side as u8) - 60.0).to_radians());
    (x + angle.cos() * f64::from(CELL) / 2.0, y + angle.sin() * f64::from(CELL) / 2.0)
}

#[test]
fn each_cell_center_of_a_flat_map_has_its_terrains_color() {
    for (shape, size) in
        ["hexagon", "cylinder"].into_iter().flat_map(|shape| [1, 2, 3, 4, 5, 6, 7, 12, 25].map(|size| (shape, size)))
    {
        let world = quest(7, &[&format!("world.shape={shape}")]);
        let shot = Shot::of(&world, Style::Flat, size, &[]);
        for tile in world.tiles() {
            assert_eq!(
                shot.at(shot.picture.center_of(tile.cell()).unwrap()),
                channels(tile.terrain().color),
                "{shape} {size} {tile:?}"
            );
        }
    }
}

/// The pixels that `layer` changes must cover each of its sides, and lie near one. On a cylinder, that
/// means that it leaves by one edge and enters by the other, with no line across the map.
#[test]
fn rivers_and_roads_lie_where_the_world_has_them() {
    let crosses_seam = |world: &World| {
        let west = || world.tiles().filter(|tile| tile.cell().col == 0);
        west().any(|tile| tile.road().contains(Direction::West))
            && west().any(|tile| tile.river().contains(Direction::West))
    };
    let world = (1..).map(|seed| quest(seed, &["world.shape=cylinder"])).find(crosses_seam).unwrap();
    for (style, layer) in [Style::Atlas, Style::Parchment, Style::Flat]
        .into_iter()
        .flat_map(|style| [(style, Layer::Rivers), (style, Layer::Roads)])
    {
        let other = if layer == Layer::Rivers { Layer::Roads } else { Layer::Rivers };
        let hidden = [Layer::Marks, Layer::Units, Layer::Labels, Layer::Borders, Layer::Margin, other, layer];
        let [with, without] = [&hidden[..6], &hidden].map(|hidden| Shot::of(&world, style, CELL, hidden));
        let all = (0..with.picture.height())
            .flat_map(|y| (0..with.picture.width()).map(move |x| (f64::from(x), f64::from(y))));
        let inked: Vec<_> = all.filter(|&point| with.at(point) != without.at(point)).collect();
        let sides = world.tiles().flat_map(|tile| {
            if layer == Layer::Rivers { tile.river() } else { tile.road() }.iter().map(move |side| (tile.cell(), side))
        });
        let middles: Vec<_> = sides.map(|(cell, side)| side_middle(&with.picture, cell, side)).collect();
        let is_near = |a: &(f64, f64), b: &(f64, f64), cells: f64| {
            (a.0 - b.0).powi(2) + (a.1 - b.1).powi(2) <= (cells * f64::from(CELL)).powi(2)
        };
        assert!(
            middles.iter().all(|middle| inked.iter().any(|ink| is_near(ink, middle, 0.3))),
            "{style:?} lacks {layer:?}"
        );
        // Both run on into the rim, where they leave the world.
        let is_by_rim = |ink: &(f64, f64)| ink.1.min(f64::from(with.picture.height()) - ink.1) < 1.8 * f64::from(CELL);
        // The last half column of the picture shows the first again.
        let lap = f64::from(CELL) * f64::from(world.map().width());
        let is_on_line = |&(x, y): &(f64, f64)| {
            [x - lap, x, x + lap].iter().any(|&x| middles.iter().any(|middle| is_near(&(x, y), middle, 0.8)))
        };
        let stray = inked.iter().find(|ink| !is_by_rim(ink) && !is_on_line(ink));
        assert_eq!(stray, None, "{style:?} has stray {layer:?}");
    }
}

#[test]
fn labels_meet_nothing_and_stay_in_the_picture() {
    for (seed, size) in (1..=6).zip([12, 16, 24, 40, 40, 64]) {
        let mut options = MapOptions::default();
        (options.cell_size, options.hidden) = (Some(size), vec![Layer::Margin]);
        options.crop = (seed == 6).then(|| "20,5,25x18".parse().unwrap());
        let picture = quest(seed, &["countries.sides=4"]).draw(&options).unwrap();
        let meet = |a: &[f64; 4], b: &[f64; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
        assert!(picture.labels().len() > 5);
        for (index, label) in picture.labels().iter().enumerate() {
            let others = || picture.labels()[..index].iter().flat_map(|other| &other.boxes).chain(picture.icon_boxes());
            for letter in &label.boxes {
                assert!(!others().any(|other| meet(letter, other)), "{} meets something", label.text);
                assert!(
                    letter[0] >= 0.0
                        && letter[1] >= 0.0
                        && letter[2] <= picture.width().into()
                        && letter[3] <= picture.height().into()
                );
            }
        }
    }
}

fn cropped(world: &World, crop: &str) -> Picture {
    let mut options = MapOptions::default();
    (options.crop, options.coords) = (Some(crop.parse().unwrap()), true);
    world.draw(&options).unwrap()
}

/// The words of a picture, as its SVG has them.
pub fn texts_of(picture: &Picture) -> Vec<String> {
    let mut svg = Vec::new();
    picture.write_svg(&mut svg).unwrap();
    let (mut reader, mut texts) = (quick_xml::Reader::from_str(str::from_utf8(&svg).unwrap()), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().as_ref() == "text" => {
                texts.push(quick_xml::escape::unescape(&reader.read_text(tag.name()).unwrap()).unwrap().into_owned())
            }
            Event::Start(tag) => assert_ne!(tag.name().as_ref(), "script"),
            Event::Eof => return texts,
            _ => {}
        }
    }
}

#[test]
fn the_key_of_a_crop_lists_only_what_it_shows() {
    let world = quest(7, &[]);
    let (here, elsewhere) = (&world.sides()[0], &world.sides()[1]);
    let texts = texts_of(&cropped(&world, &format!("{},{},1x1", here.center.col, here.center.row)));
    let terrains = world.preset().terrains().iter().map(|terrain| &terrain.name);
    let listed: Vec<_> = terrains.filter(|name| texts.contains(name)).collect();
    assert_eq!(listed, [&world.tile(here.center).unwrap().terrain().name]);
    assert!(texts.contains(&here.name) && !texts.contains(&elsewhere.name), "{texts:?}");
}

#[test]
fn every_cell_with_a_unit_keeps_its_number() {
    let world = quest(7, &[]);
    let texts = texts_of(&cropped(&world, "0,0,60x30"));
    let is_numbered = |cell: Cell| texts.contains(&format!("{},{}", cell.col, cell.row));
    assert!(world.units().iter().all(|unit| is_numbered(unit.at)));
    assert!(world.tiles().filter(|tile| !is_numbered(tile.cell())).count() < world.map().cell_count() / 20);
}

#[test]
fn hiding_secrets_moves_no_road() {
    for world in (1..=8).map(|seed| quest(seed, &[])) {
        let roads = |world: &World| Shot::of(world, Style::Atlas, 8, &[Layer::Units, Layer::Labels, Layer::Margin]);
        assert!(roads(&world).pixels == roads(&world.for_players()).pixels, "seed {}", world.seed());
    }
}

#[test]
fn a_river_crosses_a_rim_of_ordinary_land() {
    let world = world_of("extends = 'duel'", 1);
    let hidden = [Layer::Marks, Layer::Labels, Layer::Margin, Layer::Rivers];
    let [with, without] = [&hidden[..3], &hidden].map(|hidden| Shot::of(&world, Style::Atlas, CELL, hidden));
    // This seed has rivers that leave by the west, where the frame zigzags over half a cell.
    let frame = (0..with.picture.height()).map(|y| (f64::from(CELL / 2 + 2), f64::from(y)));
    assert!(frame.filter(|&point| with.at(point) != without.at(point)).count() >= 4);
}

#[test]
fn every_country_is_named_however_crowded() {
    for seed in 1..=8 {
        let world = quest(seed, &["world.water=65", "countries.sides=5", "countries.growth.radius=30"]);
        let picture = world.draw(&MapOptions::default()).unwrap();
        assert!(
            world.sides().iter().all(|side| picture.labels().iter().any(|label| label.text == side.name)),
            "seed {seed}"
        );
    }
}

fn with_side_named(name: &str) -> Picture {
    world_of(&format!("extends = 'quest'\ntitle = {name:?}\ncountries.names = [{name:?}]"), 7)
        .draw(&MapOptions::default())
        .unwrap()
}

#[test]
fn markup_in_a_name_stays_text_in_the_svg() {
    let name = "<script>\"A\" & 'B']]>";
    assert!(texts_of(&with_side_named(name)).iter().any(|text| text == name));
}

#[test]
fn only_scripts_that_the_fonts_lack_get_a_warning() {
    assert_eq!(with_side_named("Ærøskøbing Łódź Αθήνα Київ").warnings(), [] as [&str; 0]);
    assert_mentions(&with_side_named("東京").warnings().concat(), &["京", "--font"]);
}

#[test]
fn render_equals_generate() {
    let sandbox = Sandbox::new();
    for (style, name) in [("atlas", "quest-7"), ("parchment", "quest-7-parchment"), ("flat", "quest-7-flat")] {
        sandbox.run(&format!("generate --seed 7 --style {style} --format png,svg,json"));
        sandbox.run(&format!("render quest-7.json --style {style} --format png,svg --out again"));
        for kind in ["png", "svg"] {
            assert!(
                sandbox.read(&format!("quest-7.{kind}")) == sandbox.read(&format!("again/{name}.{kind}")),
                "{style} {kind}"
            );
        }
    }
}

#[test]
fn every_view_and_switch_gives_a_picture_of_its_own() {
    let sandbox = Sandbox::new();
    let views = [
        "map",
        "terrain",
        "altitude",
        "wetness",
        "political",
        "reach",
        "temperature",
        "clouds",
        "wind",
        "stages",
        "ranges",
    ]
    .map(|view| format!("--view {view}"));
    let layers = ["shading", "marks", "grid", "rivers", "roads", "borders", "units", "tokens", "labels", "margin"]
        .map(|layer| format!("--hide {layer}"));
    let mut seen = std::collections::HashSet::new();
    for switch in views.into_iter().chain(layers).chain(["--coords".into(), "--crisp".into()]) {
        sandbox.run(&format!("generate --seed 7 --format png --crop 25,8,16x12 --cell-size 24 {switch}"));
        assert!(seen.insert(sandbox.image("quest-7.png").into_bytes()), "{switch}");
    }
}

/// Machado, Oliveira and Fernandes (2009): normal sight, then full protanopia, deuteranopia and tritanopia.
const SIGHTS: [[[f64; 3]; 3]; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
];

/// The color as `sight` sees it, in CIELAB.
fn seen_by(sight: [[f64; 3]; 3], color: Color) -> [f64; 3] {
    let apply = |matrix: [[f64; 3]; 3], to: [f64; 3]| {
        matrix.map(|row| (0..3).map(|i| row[i] * to[i]).sum::<f64>().clamp(0.0, 1.0))
    };
    let linear = channels(color).map(|channel| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
    let [x, y, z] = apply([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]], apply(sight, linear))
        .map(f64::cbrt);
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

#[test]
fn colors_stay_distinct_under_color_blindness() {
    let world = quest(1, &["countries.sides=8"]);
    let terrains: Vec<Color> = world.preset().terrains().iter().map(|terrain| terrain.color).collect();
    for (palette, sight) in [terrains, world.sides().iter().map(|side| side.color).collect()]
        .iter()
        .flat_map(|palette| SIGHTS.map(|sight| (palette, sight)))
    {
        for (a, b) in palette.iter().enumerate().flat_map(|(index, a)| palette[..index].iter().map(move |b| (*a, *b))) {
            let difference =
                seen_by(sight, a).iter().zip(seen_by(sight, b)).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
            assert!(difference > 12.0, "{a} and {b} differ by {difference:.1} for {sight:?}");
        }
    }
}
