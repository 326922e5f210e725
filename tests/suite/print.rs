//! Sizes on paper, PDFs as files, and pictures for virtual tabletops. `poppler.rs` reads the PDFs back.

use std::io::Cursor;

use hexsynth::{HexSize, MapOptions, Style};
use image::RgbImage;
use serde_json::Value;

use crate::support::{Sandbox, assert_mentions, quest};

#[test]
fn a_hex_size_is_read_as_people_type_it() {
    let millimeters = |text: &str| text.parse::<HexSize>().map(HexSize::millimeters).ok();
    for text in ["25.4mm", "25,4 MM", " 2.54cm ", "2,54 centimetres", "1in", "1 in.", "1 inch", "1\"", "4/4 inches"] {
        assert_eq!(millimeters(text), Some(25.4), "{text}");
    }
    assert_eq!(millimeters("1 1/4in"), Some(31.75));
    assert_eq!(millimeters(".5in"), Some(12.7));
    for text in ["", "25", "mm", "25px", "-25mm", "0mm", "1/0in", "0/0in", "nan mm", "1e1mm", "9in", "2 5mm", "25x25mm"]
    {
        assert_eq!(millimeters(text), None, "{text}");
    }
}

#[test]
fn a_png_states_its_size_on_paper() {
    let sandbox = Sandbox::new();
    // The width of the picture, and the width of a hex of 20 pixels, in millimeters.
    let sizes = |options: &str| {
        sandbox.run(&format!("generate hexcrawl --seed 7 --format png,svg --cell-size 20 {options}"));
        let reader = png::Decoder::new(Cursor::new(sandbox.read("hexcrawl-7.png"))).read_info().unwrap();
        let density = reader.info().pixel_dims.unwrap();
        assert_eq!((density.unit, density.xppu), (png::Unit::Meter, density.yppu));
        let longest = reader.info().width.max(reader.info().height);
        [longest, 20].map(|pixels| 1000.0 * f64::from(pixels) / f64::from(density.xppu))
    };
    assert!((sizes("")[1] - 20.0 / 150.0 * 25.4).abs() < 0.01);
    assert!((sizes("--style flat --hex-size 1in")[1] - 25.4).abs() < 0.02);
    assert_mentions(&sandbox.text("hexcrawl-7.svg"), &[r#"width="774.70mm""#]);
    assert!((186.0..=273.0).contains(&sizes("--paper a4")[0].round()));
}

#[test]
fn a_pdf_is_the_same_each_time_and_is_sealed() {
    let sandbox = Sandbox::new();
    let command = "generate hexcrawl --seed 7 --format json,pdf,vtt --cell-size 20 --paper a4 --hex-size 15mm";
    sandbox.run(&format!("{command} --threads 1"));
    let files = ["hexcrawl-7.pdf", "hexcrawl-7.vtt.png", "hexcrawl-7.vtt.json"];
    let first = files.map(|name| sandbox.read(name));
    assert!(first[0].starts_with(b"%PDF-") && first[0].trim_ascii_end().ends_with(b"%%EOF"));
    sandbox.run(&format!("{command} --threads 3"));
    assert!(files.map(|name| sandbox.read(name)) == first);
    sandbox.run("export hexcrawl-7.json --format pdf --cell-size 20 --paper A4 --hex-size 1,5cm --out again");
    assert!(sandbox.read("again/hexcrawl-7.pdf") == first[0]);

    for (name, bytes) in files.iter().zip(&first) {
        sandbox.write(name, [bytes.as_slice(), b"\n"].concat());
        sandbox.refuses(command, &[name, "--force"]);
        sandbox.write(name, bytes);
    }
}

#[test]
fn a_pdf_stores_what_repeats_only_once() {
    let world = quest(7, &[]);
    let mut options = MapOptions::default();
    options.coords = true;
    options.hex_size = Some("25mm".parse().unwrap());
    let [mut svg, mut poster, mut sheets] = [const { Vec::new() }; 3];
    let picture = world.draw(&options).unwrap();
    picture.write_svg(&mut svg).unwrap();
    picture.write_pdf(&mut poster).unwrap();
    options.paper = Some(hexsynth::Paper::A4);
    world.draw(&options).unwrap().write_pdf(&mut sheets).unwrap();
    assert!(poster.len() < svg.len() / 4, "{} and {}", poster.len(), svg.len());
    assert!(sheets.len() < 3 * poster.len(), "{} and {}", sheets.len(), poster.len());
}

#[test]
fn what_cannot_be_printed_is_refused() {
    let sandbox = Sandbox::new();
    for (options, parts) in [
        ("-f pdf --hex-size 25", &["mm, cm or in"][..]),
        ("-f pdf --hex-size 0.1mm", &["1 mm to 200 mm"]),
        ("-f pdf --paper a7", &["a4", "letter"]),
        ("-f png,pdf --hex-size 20cm --cell-size 8", &["5080 mm", "--paper"]),
        ("-f png,pdf --hex-size 20cm --cell-size 8 --paper a4", &["400 sheets", "--crop"]),
        ("-f pdf --hex-size 25mm --view stages", &["one map"]),
        ("-f vtt --view ranges", &["one map"]),
        ("-f vtt --cell-size 1", &["--cell-size"]),
    ] {
        sandbox.refuses(&format!("generate hexcrawl --seed 7 {options}"), parts);
    }
    sandbox.refuses("sweep --vary world.water=30,60 --paper a4", &["one world"]);
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[test]
fn a_batch_resumes_only_with_the_same_print_options() {
    let sandbox = Sandbox::new();
    let batch = "batch hexcrawl --seeds 1..2 --format pdf --style flat --cell-size 8 --out maps";
    sandbox.write("seen.txt", "5,5,2");
    sandbox.run(&format!("{batch} --paper a4 --hex-size 1in --explored-from seen.txt"));
    assert!(sandbox.path("maps/hexcrawl-2-explored.pdf").exists());
    sandbox.run(&format!("{batch} --resume --paper a4 --hex-size 25.4mm --explored-from seen.txt"));
    sandbox.refuses(
        &format!("{batch} --resume --paper a4 --hex-size 2cm --explored-from seen.txt"),
        &["--hex-size has changed"],
    );
    sandbox.write("seen.txt", "5,5,3");
    sandbox.refuses(
        &format!("{batch} --resume --paper a4 --hex-size 1in --explored-from seen.txt"),
        &["--explored-from has"],
    );
}

/// A picture for a tabletop, and its grid.
struct Tabletop {
    image: RgbImage,
    settings: Value,
}

impl Tabletop {
    /// Of a tall, narrow world. `preset` goes on from its `[world]` table.
    fn of(preset: &str, options: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("tall.toml", format!("[world]\nwidth = 7\nheight = 204\nshape = 'rectangle'\n{preset}"));
        sandbox.run(&format!("generate tall.toml --seed 1 --format vtt {options}"));
        Self {
            image: sandbox.image("tall-1.vtt.png").into_rgb8(),
            settings: serde_json::from_slice(&sandbox.read("tall-1.vtt.json")).unwrap(),
        }
    }

    fn number(&self, path: &str) -> f64 {
        self.settings.pointer(path).and_then(Value::as_f64).expect(path)
    }

    /// Where in the picture Foundry has the middle of a hex: its even rows start with half of one.
    fn foundry_center(&self, col: i32, row: i32) -> (f64, f64) {
        assert_eq!(self.number("/foundry/grid/type"), 2.0);
        let size = self.number("/foundry/grid/size");
        let x = (f64::from(col) + f64::from(row % 2) / 2.0) * size + self.number("/foundry/background/offsetX");
        let y = (1.5 * f64::from(row) + 1.0) * size / 3.0_f64.sqrt() + self.number("/foundry/background/offsetY");
        (x, y)
    }

    /// The middle of the patch of one color round a point, if that is a single hex.
    fn middle_of_patch(&self, (x, y): (f64, f64)) -> Option<(f64, f64)> {
        let start = (x as u32, y as u32);
        let mut patch = std::collections::BTreeSet::from([start]);
        let mut front = vec![start];
        while let Some((x, y)) = front.pop() {
            for next in [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))] {
                let color = self.image.get_pixel_checked(next.0, next.1);
                if color == self.image.get_pixel_checked(start.0, start.1) && patch.insert(next) {
                    front.push(next);
                }
            }
            if patch.len() as f64 > self.number("/grid/size").powi(2) {
                return None;
            }
        }
        let mean = |of: fn(&(u32, u32)) -> u32| patch.iter().map(|pixel| f64::from(of(pixel)) + 0.5).sum::<f64>();
        Some((mean(|pixel| pixel.0) / patch.len() as f64, mean(|pixel| pixel.1) / patch.len() as f64))
    }

    /// Measures the hexes of `rows` rows, and requires each to be within half a pixel of the tabletop's.
    #[track_caller]
    fn assert_fits(&self, rows: i32, cols: std::ops::Range<i32>) {
        for (col, row) in (1..=rows).flat_map(|row| cols.clone().map(move |col| (col, row))) {
            let expected = self.foundry_center(col, row);
            let found = self.middle_of_patch(expected).expect("each hex is a patch of its own");
            let error = (found.0 - expected.0).hypot(found.1 - expected.1);
            assert!(error <= 0.5, "{col},{row} is at {found:?}, and not at {expected:?}");
        }
    }
}

const SAND: &str = "[[terrain]]\nname = 'sand'\ncolor = '#f0e0b0'\nmark = 'none'\n";

#[test]
fn drawn_hexes_fit_a_tabletops_grid_over_200_rows() {
    // The lines of the grid part each hex from the next.
    for options in ["--cell-size 40", "--cell-size 26 --style parchment --crisp", "--cell-size 50 --crop 1,1,6x203"] {
        let tabletop = Tabletop::of(SAND, &format!("--hide shading {options}"));
        tabletop.assert_fits(200, 2..5);
    }
}

#[test]
fn flat_hexes_fit_a_tabletops_grid_over_200_rows() {
    let mut preset = format!("{SAND}[[terrain]]\nname = 'red'\naltitude = [0, 0]\ncolor = '#ff0000'\n");
    preset += "[[terrain]]\nname = 'blue'\naltitude = [0, 0]\ncolor = '#0000ff'\n";
    // Three colors are enough for no hex to have its neighbor's.
    for (terrain, color) in [("red", 1), ("blue", 2)] {
        let cells = (1..203).flat_map(|row| (1..6).map(move |col| [col, row]));
        let cells: Vec<_> = cells.filter(|&[col, row]| (col + 2 * (row % 2)) % 3 == color).collect();
        preset += &format!("[[edit]]\npaint = '{terrain}'\nat = {cells:?}\n");
    }
    for size in [20, 34] {
        let tabletop = Tabletop::of(&preset, &format!("--style flat --cell-size {size} --crop 1,1,5x202"));
        tabletop.assert_fits(200, 2..4);
    }
}

#[test]
fn the_grid_file_describes_its_picture() {
    let tabletop = Tabletop::of(&format!("cell_width = '6 miles'\n{SAND}"), "--crop 0,0,4x3 --hide shading");
    // There is no margin: the picture is 4.5 hexes wide, and 3 rows and a tip high.
    assert_eq!(tabletop.image.dimensions(), (450, 289));
    assert_eq!((tabletop.number("/foundry/width"), tabletop.number("/foundry/height")), (450.0, 289.0));
    assert_eq!((tabletop.number("/owlbear/dpi"), &tabletop.settings["owlbear"]["scale"]), (100.0, &"6mi".into()));
    let offset = (tabletop.number("/owlbear/offset/x"), tabletop.number("/owlbear/offset/y"));
    let first = tabletop.middle_of_patch(offset).unwrap();
    assert!((first.0 - offset.0).hypot(first.1 - offset.1) < 0.5, "{first:?} and {offset:?}");
    assert_eq!(tabletop.number("/foundry/grid/distance"), 6.0);
}

#[test]
fn regular_flat_hexes_show_their_terrain_in_the_middle() {
    let world = quest(7, &["world.shape=cylinder"]);
    for size in [2, 3, 5, 12, 25] {
        let mut options = MapOptions::default();
        options.style = Style::Flat;
        options.cell_size = Some(size);
        let picture = world.draw(&options.for_tabletop(world.preset()).unwrap()).unwrap();
        let image = RgbImage::from_raw(picture.width(), picture.height(), picture.to_rgb()).unwrap();
        for tile in world.tiles() {
            let (x, y) = picture.center_of(tile.cell()).unwrap();
            let color = tile.terrain().color;
            assert_eq!(image.get_pixel(x as u32, y as u32).0, [color.red, color.green, color.blue], "{size} {tile:?}");
            assert_eq!(picture.cell_at(x, y), Some(tile.cell()));
        }
    }
}
