//! Builds on a preset and draws its world as `isles.png`: `cargo run --example draw_map`

use std::fs::File;

use hexsynth::{MapOptions, Preset, Style};

const ISLES: &str = r#"
extends = "quest"
title = "The Isles"
world = { water = 60, edge = "sea", shape = "rectangle" }
altitude.smoothing = 1
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world = hexsynth::generate(&Preset::from_toml(ISLES)?, 3)?;
    let mut options = MapOptions::default();
    options.style = Style::Parchment;
    world.draw(&options)?.write_png(File::create("isles.png")?)?;
    println!("isles.png");
    Ok(())
}
