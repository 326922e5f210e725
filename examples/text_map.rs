//! Reads a world cell by cell, as a game would: `cargo run --example text_map -- 7`

use hexsynth::{Cell, Preset, Seed};

fn main() -> hexsynth::Result<()> {
    let seed: Seed = std::env::args().nth(1).as_deref().unwrap_or("7").parse()?;
    let world = hexsynth::generate(&Preset::load("quest")?, seed)?;

    for row in 0..world.map().height() {
        // Odd rows sit half a cell to the east.
        let mut line = " ".repeat(row as usize % 2);
        for col in 0..world.map().width() {
            line.push(match world.tile(Cell::new(col, row)) {
                None => ' ',
                Some(tile) if !tile.road().is_empty() => '=',
                Some(tile) if tile.terrain().liquid => '~',
                Some(tile) => tile.terrain().name.chars().next().unwrap_or('?'),
            });
            line.push(' ');
        }
        println!("{}", line.trim_end());
    }
    for unit in world.units().iter().filter(|unit| unit.side.is_none()) {
        if let Some(name) = &unit.name {
            println!("{name}, a {} at {}", world.unit_type(unit).name, unit.at);
        }
    }
    Ok(())
}
