//! Redraws every picture in `docs/pictures`: `cargo run --release --example doc_pictures`

use std::error::Error;
use std::fs::File;
use std::path::Path;

use hexsynth::{Layer, MapOptions, Picture, Preset, Style, View};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, RgbImage, imageops::FilterType};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let world = hexsynth::generate(&Preset::load("quest")?, 7)?;
    save("atlas", &world.draw(&MapOptions::default())?, 1800)?;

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
    save("styles", &Picture::sheet("Styles and views", "seed 7", &panels, 3, &MapOptions::default())?, 1400)
}

/// JPEG keeps the repository small.
fn save(name: &str, picture: &Picture, width: u32) -> Outcome {
    let image = RgbImage::from_raw(picture.width(), picture.height(), picture.to_rgb()).ok_or("too few pixels")?;
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/pictures/{name}.jpg"));
    let smaller = DynamicImage::from(image).resize(width, u32::MAX, FilterType::Lanczos3);
    JpegEncoder::new_with_quality(File::create(&path)?, 72).encode_image(&smaller)?;
    println!("{}", path.display());
    Ok(())
}
