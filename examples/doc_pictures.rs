//! Redraws `docs/pictures`: `cargo run --release --example doc_pictures`. The gazetteer needs `chromium` on the PATH.

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::process::Command;

use hexsynth::{Layer, MapOptions, Picture, Preset, Style, View};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, RgbImage, imageops::FilterType};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let world = hexsynth::generate(&Preset::load("quest")?, 7)?;
    save("quest", &world.draw(&MapOptions::default())?, 1400)?;
    let realms = hexsynth::generate(&Preset::load("realms")?, 2)?;
    save("realms", &realms.draw(&MapOptions::default())?, 2400)?;

    for (name, seed) in [
        ("empire", 1),
        ("continents", 3),
        ("archipelago", 1),
        ("pangaea", 1),
        ("frontier", 1),
        ("skirmish", 1),
        ("duel", 1),
        ("caverns", 1),
        ("galaxy", 1),
        ("hexcrawl", 7),
    ] {
        let mut options = MapOptions::default();
        let preset = Preset::load(name)?;
        (options.cell_size, options.hidden) = (Some((1700 / preset.map().width() as u32).max(12)), vec![Layer::Margin]);
        save(name, &hexsynth::generate(&preset, seed)?.draw(&options)?, if name == "continents" { 1400 } else { 900 })?;
    }

    let mut options = MapOptions::default();
    options.view = View::Political;
    save("political", &realms.draw(&options)?, 1800)?;

    let mut panels = Vec::new();
    for (caption, style, view) in [
        ("--style atlas", Style::Atlas, View::Map),
        ("--style parchment", Style::Parchment, View::Map),
        ("--style flat", Style::Flat, View::Map),
        ("--view political", Style::Atlas, View::Political),
        ("--view altitude", Style::Atlas, View::Altitude),
        ("--view wind", Style::Atlas, View::Wind),
    ] {
        let mut options = MapOptions::default();
        (options.style, options.view, options.hidden) = (style, view, vec![Layer::Margin]);
        (options.crop, options.cell_size) = (Some("42,5,14x12".parse()?), Some(36));
        panels.push((caption.to_owned(), world.draw(&options)?));
    }
    save("styles", &Picture::sheet("Styles and views", "seed 7", &panels, 3, &MapOptions::default())?, 1400)?;

    gazetteer()?;
    sweep(
        "blobs",
        &[
            ("altitude.blob_size", ["10", "100", "600"]),
            ("altitude.blob_density", ["30", "300", "10000"]),
            ("altitude.smoothing", ["0", "2", "12"]),
        ],
    )?;
    sweep(
        "water",
        &[
            ("world.water", ["10", "45", "75"]),
            ("wetness.blob_size", ["5", "100", "1500"]),
            ("terrain.swamp.altitude", ["[24,26]", "[24,45]", "[24,70]"]),
        ],
    )
}

/// A row of panels for each key.
fn sweep(name: &str, rows: &[(&str, [&str; 3])]) -> Outcome {
    let mut options = MapOptions::default();
    (options.view, options.cell_size, options.hidden) = (View::Terrain, Some(8), vec![Layer::Margin]);
    let mut panels = Vec::new();
    for setting in rows.iter().flat_map(|(key, values)| values.map(|value| format!("{key}={value}"))) {
        let world = hexsynth::generate(&Preset::load_with("quest", &[setting.parse()?])?, 7)?;
        panels.push((setting, world.draw(&options)?));
    }
    save(name, &Picture::sheet("Quest", "seed 7", &panels, 3, &options)?, 1200)
}

fn gazetteer() -> Outcome {
    let folder = tempfile::tempdir()?;
    let world = hexsynth::generate(&Preset::load("hexcrawl")?, 7)?;
    world.write_html(&MapOptions::default(), File::create(folder.path().join("page.html"))?)?;
    let options =
        ["--headless", "--no-sandbox", "--hide-scrollbars", "--window-size=1600,1000", "--screenshot=page.png"];
    Command::new("chromium").args(options).arg("page.html").current_dir(&folder).output()?;
    let screenshot = std::fs::read(folder.path().join("page.png"))?;
    save_image("gazetteer", image::load_from_memory(&screenshot)?.into_rgb8(), 1400)
}

fn save(name: &str, picture: &Picture, width: u32) -> Outcome {
    let image = RgbImage::from_raw(picture.width(), picture.height(), picture.to_rgb()).ok_or("too few pixels")?;
    save_image(name, image, width)
}

/// JPEG keeps the repository small.
fn save_image(name: &str, image: RgbImage, width: u32) -> Outcome {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/pictures/{name}.jpg"));
    let smaller = DynamicImage::from(image).resize(width, u32::MAX, FilterType::Lanczos3);
    JpegEncoder::new_with_quality(File::create(&path)?, 72).encode_image(&smaller)?;
    println!("{}", path.display());
    Ok(())
}
