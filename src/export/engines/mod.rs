//! Worlds as levels of tiles and objects, for editors and game engines. `level` says what they all hold.

mod godot;
mod level;
mod properties;
mod tiled;
mod tmj;
mod tmx;

use std::io::{self, Write};

pub(super) use godot::check_preset as check_for_godot;

use super::png::{plain_png, write_sealed};
use crate::World;
use crate::render::tileset::{TileShape, Tileset};

impl World {
    /// Writes the picture of the tiles that [`write_tmx`](Self::write_tmx) and [`write_tmj`](Self::write_tmj) use.
    pub fn write_tileset(&self, out: impl Write) -> io::Result<()> {
        self.write_tiles(out, TileShape::for_tiled(self))
    }

    fn write_tiles(&self, out: impl Write, shape: TileShape) -> io::Result<()> {
        write_sealed(&plain_png(&Tileset::of(self, shape).paint().into())?, out)
    }
}
