//! Maps for Tiled and heightmaps for engines. One test needs Debian's `tiled`: `cargo test tmxrasterizer -- --ignored`.

use hexsynth::{Cell, Orientation, World};
use image::{Rgba, RgbaImage};
use serde_json::Value;
use tiled::PropertyValue;

use crate::support::{HOSTILE_NAMES, Sandbox, assert_mentions, hostile_preset, output_of, program};

/// The colors of the tiles in a tileset of one's own: for the sea, the plains and a town.
const OWN_COLORS: [[u8; 4]; 3] = [[10, 20, 250, 255], [250, 240, 10, 255], [250, 10, 200, 255]];

struct Export {
    sandbox: Sandbox,
    world: World,
    map: tiled::Map,
}

impl Export {
    fn of(orientation: &str, has_own_art: bool) -> Self {
        let sandbox = Sandbox::new();
        let mut toml = format!("version = 2\nextends = 'quest'\nworld.orientation = '{orientation}'\n");
        if has_own_art {
            toml += "[tiled]\ntileset = 'art\\mine.tsx'\ntile_size = [72, 72]\nside_length = 36\n";
            toml += "terrain = { sea = 0, plains = 1 }\nunit = { town = 2 }\n";
            let tsx = r#"<tileset name="mine" tilewidth="72" tileheight="72" tilecount="3" columns="3">
                <image source="mine.png" width="216" height="72"/></tileset>"#;
            sandbox.write("art/mine.tsx", tsx);
            let is_in_disc = |x: u32, y: u32| (x % 72).abs_diff(36).pow(2) + y.abs_diff(36).pow(2) < 900;
            let pixel = |x, y| Rgba(if is_in_disc(x, y) { OWN_COLORS[x as usize / 72] } else { [0; 4] });
            RgbaImage::from_fn(216, 72, pixel).save(sandbox.path("art/mine.png")).unwrap();
        }
        sandbox.write("level.toml", toml).run("generate level.toml --seed 7 --format json,tmx,tmj");
        let world = World::load(sandbox.path("level-7.json")).unwrap();
        let map = tiled::Loader::new().load_tmx_map(sandbox.path("level-7.tmx")).unwrap();
        Self { sandbox, world, map }
    }

    fn all() -> impl Iterator<Item = Self> {
        ["pointy", "flat"].into_iter().flat_map(|orientation| [false, true].map(|art| Self::of(orientation, art)))
    }

    fn has_own_art(&self) -> bool {
        self.map.tilesets().len() > 1
    }

    fn layer(&self, name: &str) -> tiled::Layer<'_> {
        self.map.layers().find(|layer| layer.name == name).unwrap()
    }

    fn tile(&self, layer: &str, cell: Cell) -> Option<tiled::LayerTile<'_>> {
        let Cell { col, row } = self.world.map().turn(cell);
        self.layer(layer).as_tile_layer().unwrap().get_tile(col, row)
    }

    fn number(&self, layer: &str, cell: Cell, property: &str) -> Option<i32> {
        match self.tile(layer, cell)?.get_tile()?.properties[property] {
            PropertyValue::IntValue(number) => Some(number),
            _ => None,
        }
    }

    /// By Tiled's rules for hexes whose sides are half as long as they are from tip to tip.
    fn center(&self, cell: Cell) -> (u32, u32) {
        let [col, row] = <[i32; 2]>::from(self.world.map().turn(cell)).map(|number| number as u32);
        let (width, height) = (self.map.tile_width, self.map.tile_height);
        match self.world.map().orientation() {
            Orientation::Pointy => (col * width + (1 + row % 2) * width / 2, row * height * 3 / 4 + height / 2),
            Orientation::Flat => (col * width * 3 / 4 + width / 2, row * height + (1 + col % 2) * height / 2),
        }
    }
}

#[test]
fn the_tiled_crate_reads_each_cell_and_unit_in_both_orientations() {
    for export in Export::all() {
        let (world, map) = (&export.world, export.world.map());
        let is_flat = map.orientation() == Orientation::Flat;
        assert_eq!(export.map.stagger_axis == tiled::StaggerAxis::X, is_flat);
        assert_eq!((export.map.width, export.map.height), (60, 30));
        let bridges = world.bridges();
        for tile in world.tiles() {
            let (cell, name) = (tile.cell(), &tile.terrain().name);
            let theirs = export.tile("terrain", cell).unwrap();
            match ["sea", "plains"].iter().position(|own| own == name).filter(|_| export.has_own_art()) {
                Some(id) => assert_eq!((&*theirs.get_tileset().name, theirs.id()), ("mine", id as u32)),
                None => assert_eq!(theirs.get_tile().unwrap().user_type, *name),
            }
            let mask: i32 = tile.river().iter().map(|side| 1 << map.side_number(side)).sum();
            assert_eq!(export.number("rivers", cell, "sides").unwrap_or(0), mask);
            assert_eq!(export.number("countries", cell, "side"), tile.owner().map(|side| side.index() as i32));
            for bridge in bridges.iter().filter(|bridge| bridge.at == cell) {
                assert!(
                    export.number("bridges", cell, "sides").unwrap() >> map.side_number(bridge.side.unwrap()) & 1 == 1
                );
            }
        }
        for (object, unit) in export.layer("units").as_object_layer().unwrap().objects().zip(world.units()) {
            let middle = (object.x as u32 + export.map.tile_width / 2, object.y as u32 - export.map.tile_height / 2);
            assert_eq!(middle, export.center(unit.at));
            assert_eq!(object.properties["supply_food"], object.properties["supply:food"]);
        }
        let (_, told) = export.sandbox.run_to(2, "edit level-7.json --from level-7.tmx");
        assert!(told.contains("has no change") && !told.contains("left out"), "{told}");
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tmxrasterizer_draws_each_cell_where_we_put_it() {
    for export in Export::all() {
        let draw = |file: &str, layer: &str| {
            let mut command = program("tmxrasterizer");
            command.env("QT_QPA_PLATFORM", "offscreen").args(["--show-layer", layer, file, "drawn.png"]);
            output_of(command, &export.sandbox);
            export.sandbox.image("drawn.png").into_rgba8()
        };
        let [ground, units] = ["terrain", "units"].map(|layer| draw("level-7.tmx", layer));
        assert!(ground == draw("level-7.tmj", "terrain") && units == draw("level-7.tmj", "units"));
        let sheet = export.sandbox.image("level-7.tiles.png").into_rgba8();
        let (width, height) = (export.map.tile_width, export.map.tile_height);
        let middle_of = |is_own: bool, id: u32| match is_own {
            true => OWN_COLORS[id as usize],
            false => sheet.get_pixel(id % 16 * width + width / 2, id / 16 * height + height / 2).0,
        };
        for cell in export.world.map().cells() {
            let ((x, y), tile) = (export.center(cell), export.tile("terrain", cell).unwrap());
            assert_eq!(ground.get_pixel(x, y).0, middle_of(tile.tileset_index() > 0, tile.id()), "{cell}");
        }
        let objects = export.layer("units").as_object_layer().unwrap().objects();
        for (object, unit) in objects.zip(export.world.units()).filter(|(object, _)| object.user_type == "town") {
            let (x, y) = export.center(unit.at);
            assert_eq!(units.get_pixel(x, y).0, middle_of(export.has_own_art(), object.get_tile().unwrap().id()));
        }
    }
}

#[test]
fn what_is_painted_with_ones_own_tiles_becomes_an_edit() {
    let export = Export::of("flat", true);
    let mut lines: Vec<String> = export.sandbox.text("level-7.tmx").lines().map(String::from).collect();
    let row = lines.iter().position(|line| line.contains(r#"name="terrain" width"#)).unwrap() + 1 + 12;
    let mut tiles: Vec<&str> = lines[row].split(',').collect();
    let (tile, terrain) = if tiles[40] == "100001" { ("100002", "plains") } else { ("100001", "sea") };
    tiles[40] = tile;
    lines[row] = tiles.join(",");
    export.sandbox.write("mine.tmx", lines.join("\n")).run("edit level-7.json --from mine.tmx --format json");
    let after = World::load(export.sandbox.path("level-7-edited.json")).unwrap();
    assert_mentions(&after.preset().to_toml(), &[&format!("paint = \"{terrain}\""), "at = [40, 12]"]);
}

#[test]
fn a_map_whose_units_are_placed_by_their_middles_is_still_read() {
    let export = Export::of("pointy", false);
    let mut tmx =
        export.sandbox.text("level-7.tmx").replace(r#"name="hexsynth""#, r#"name="hexsynth" objectalignment="center""#);
    for (unit, id) in export.world.units().iter().zip(1..) {
        let (x, y) = export.center(unit.at);
        let line = tmx.lines().find(|line| line.starts_with(&format!(r#"<object id="{id}" "#))).unwrap().to_owned();
        tmx = tmx.replace(
            &line,
            &line.replace(&format!(r#"x="{}" y="{}""#, x - 28, y + 32), &format!(r#"x="{x}" y="{y}""#)),
        );
    }
    export.sandbox.write("old.tmx", tmx).refuses("edit level-7.json --from old.tmx", &["has no change"]);
}

#[test]
fn more_sides_only_add_tiles() {
    let tiles = |sides: u32, seed: u32| {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate quest --sides {sides} --seed {seed} --format tmj"));
        let map: Value = serde_json::from_slice(&sandbox.read(&format!("quest-{seed}.tmj"))).unwrap();
        map["tilesets"][0]["tiles"].as_array().unwrap().clone()
    };
    let (few, many) = (tiles(2, 1), tiles(5, 2));
    assert!(many.len() > few.len() && many.starts_with(&few));
}

#[test]
fn a_repainted_tileset_is_kept_and_blocks_nothing() {
    let sandbox = Sandbox::new();
    let export = "generate duel --seed 1 --format tmx,godot";
    sandbox.run(export);
    let before = sandbox.read("duel-1.tmx");
    sandbox.write("duel-1.tiles.png", "mine").write("duel-1-godot/project.godot", "mine");
    assert_mentions(&sandbox.run_to(0, &format!("{export} --set world.water=30")).1, &["duel-1.tiles.png", "kept"]);
    assert_eq!([sandbox.text("duel-1.tiles.png"), sandbox.text("duel-1-godot/project.godot")], ["mine"; 2]);
    assert!(sandbox.read("duel-1.tmx") != before);
    sandbox.run(&format!("{export} --force"));
    assert!(sandbox.image("duel-1.tiles.png").width() > 0);
}

#[test]
fn mistakes_about_ones_own_tiles_are_named() {
    let sandbox = Sandbox::new();
    let export = Export::of("pointy", true);
    let (_, told) = export.sandbox.run_to(0, "generate level.toml -s 7 -f tmx --set tiled.terrain.sea=3");
    assert_mentions(&told, &["`tiled.terrain.sea` needs tile 3"]);
    sandbox.refuses("generate --set tiled.tileset=art.png", &[".tsx"]);
    sandbox.refuses("generate --set tiled.terrain.sea=3", &["names no tileset"]);
    sandbox.refuses("generate --set tiled.tileset=a.tsx --set tiled.line.river=3", &["`river`", "rivers"]);
    sandbox.refuses("generate --set tiled.tile_size=32,32 --set tiled.side_length=40", &["32 pixels"]);
    assert_mentions(
        &sandbox.run_to(0, "generate duel -f tmx -o level --set tiled.tileset=a.tsx").1,
        &["no tileset", "a.tsx"],
    );
}

#[test]
fn names_stay_text_in_a_tmj() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.toml", hostile_preset()).run("generate odd.toml --seed 1 --format tmj");
    let map: Value = serde_json::from_slice(&sandbox.read("odd-1.tmj")).unwrap();
    let starts = map["layers"].as_array().unwrap().iter().find(|layer| layer["name"] == "starts").unwrap();
    assert!(starts["objects"].as_array().unwrap().iter().map(|start| &start["name"]).eq(&HOSTILE_NAMES));
}

#[test]
fn an_r16_is_the_heightmap_in_the_middle_of_a_square() {
    for orientation in ["pointy", "flat"] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!(
            "generate -s 7 -f json,heightmap,r16 --heightmap-size 1025 --set world.orientation={orientation}"
        ));
        let picture = sandbox.image("quest-7.height.png").into_luma16();
        let facts: Value = serde_json::from_slice(&sandbox.read("quest-7.r16.json")).unwrap();
        let raw = sandbox.read("quest-7.r16");
        assert_eq!((picture.width(), raw.len()), (1025, 2 * 1025 * 1025));
        let top = facts["world"]["top"].as_u64().unwrap() as u32;
        for (x, y, shade) in picture.enumerate_pixels() {
            assert_eq!(raw[2 * ((y + top) * 1025 + x) as usize..][..2], shade.0[0].to_le_bytes());
        }
        let world = World::load(sandbox.path("quest-7.json")).unwrap();
        let summit = world.map().turn(world.tiles().max_by_key(|tile| tile.elevation()).unwrap().cell());
        let (x, y) = ((2 * summit.col as u32 + 1) * 1025 / 120, (2 * summit.row as u32 + 1) * picture.height() / 60);
        assert!(picture.get_pixel(x, y).0[0] > 50_000);
    }
    Sandbox::new().refuses("generate -f r16 --heightmap-size 1000", &["513 or 1025"]);
    Sandbox::new().refuses("generate -f heightmap --heightmap-size 100000", &["8193"]);
}
