//! `cargo bench` times each stage and each style on one thread. The rate is in cells or in pixels.

use divan::Bencher;
use divan::counter::ItemsCount;
use hexsynth::{Generator, MapOptions, Preset, Stage, Style};

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().expect("no pool has started");
    divan::main();
}

fn quest(width: u32) -> Preset {
    Preset::from_toml(&format!("extends = 'quest'\nworld = {{ width = {width}, height = {} }}", width / 2)).unwrap()
}

#[divan::bench(args = Stage::ALL, sample_count = 30)]
fn stage_at_480x240(bencher: Bencher<'_, '_>, stage: &Stage) {
    let preset = quest(480);
    let mut generator = Generator::new(&preset, 1);
    while generator.next_stage() != Some(*stage) {
        generator.step().unwrap();
    }
    bencher.counter(preset.map().cell_count()).with_inputs(|| generator.clone()).bench_refs(Generator::step);
}

#[divan::bench(args = [60, 480, 1920], max_time = 4)]
fn world_of_width(bencher: Bencher<'_, '_>, width: u32) {
    let (preset, mut seeds) = (quest(width), 1..);
    bencher.counter(preset.map().cell_count()).bench_local(|| hexsynth::generate(&preset, seeds.next().unwrap_or(0)));
}

/// Draws and encodes a PNG, at a cell size that shows every layer.
fn png(bencher: Bencher<'_, '_>, style: Style, width: u32) {
    let world = hexsynth::generate(&quest(width), 1).unwrap();
    let mut options = MapOptions::default();
    (options.style, options.cell_size) = (style, Some(32));
    let picture = world.draw(&options).unwrap();
    let pixels = ItemsCount::new(picture.width() * picture.height());
    bencher.counter(pixels).bench(|| world.draw(&options).unwrap().write_png(std::io::sink()));
}

#[divan::bench(args = [60, 120, 240], sample_count = 5)]
fn atlas_of_width(bencher: Bencher<'_, '_>, width: u32) {
    png(bencher, Style::Atlas, width);
}

#[divan::bench(args = [60, 120, 240], sample_count = 5)]
fn parchment_of_width(bencher: Bencher<'_, '_>, width: u32) {
    png(bencher, Style::Parchment, width);
}

#[divan::bench(args = [60, 120, 240], sample_count = 5)]
fn flat_of_width(bencher: Bencher<'_, '_>, width: u32) {
    png(bencher, Style::Flat, width);
}
