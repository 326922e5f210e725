//! A picture as a PNG that carries its recipe.

use std::io::{self, Cursor, Write};

use png::text_metadata::ITXtChunk;
use serde_json::json;

use crate::Release;
use crate::limits;
use crate::render::{Content, Picture};
use crate::scenario::{FORMAT, VERSION};
use crate::seal::{self, Sealer};

/// The keyword of the text chunk that holds the recipe.
const KEYWORD: &str = "hexsynth";
/// The type and the keyword of the chunk that holds the seal.
const SEAL_CHUNK: &[u8] = b"tEXtChecksum\0";
/// The length of the chunk that ends every PNG.
const END_LENGTH: usize = 12;

impl Picture {
    /// Writes it as a PNG. The picture of one world carries that world's [`Recipe`](crate::Recipe).
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width(), self.height());
        encoder.set_compression(png::Compression::Fast);
        let painted;
        let pixels = match &self.content {
            Content::Indexed(mosaic) => {
                encoder.set_color(png::ColorType::Indexed);
                encoder.set_palette(mosaic.palette.iter().flat_map(|color| color.channels()).collect::<Vec<_>>());
                encoder.set_filter(png::Filter::Up);
                mosaic.pixels.as_slice()
            }
            Content::Drawn(scene) => {
                encoder.set_color(png::ColorType::Rgb);
                // Trying every filter pays on one shaded map, and not on a sheet.
                encoder.set_filter(if self.recipe.is_some() { png::Filter::Adaptive } else { png::Filter::Up });
                painted = scene.paint();
                painted.as_raw()
            }
        };
        let mut writer = encoder.write_header()?;
        if let Some((preset, seed)) = &self.recipe {
            let recipe = json!({
                "format": FORMAT, "version": VERSION, "generator": Release::this(), "seed": seed.as_str(), "preset": preset.settings(),
            });
            let mut chunk = ITXtChunk::new(KEYWORD, recipe.to_string());
            chunk.compressed = true;
            writer.write_text_chunk(&chunk)?;
        }
        writer.write_image_data(pixels)?;
        writer.finish()?;
        write_sealed(&bytes, out)
    }
}

/// Slips a chunk with the seal in before the last one.
pub(super) fn write_sealed(png: &[u8], out: impl Write) -> io::Result<()> {
    let (body, end) = png.split_at(png.len() - END_LENGTH);
    let mut out = Sealer::new(out);
    out.write_all(body)?;
    out.write_all(&((SEAL_CHUNK.len() - b"tEXt".len() + seal::LENGTH) as u32).to_be_bytes())?;
    out.write_all(SEAL_CHUNK)?;
    out.seal(|seal| [&crc32fast::hash(&[SEAL_CHUNK, seal.as_bytes()].concat()).to_be_bytes(), end].concat())
}

pub(crate) fn recipe_text(png: &[u8]) -> Result<String, String> {
    let damaged = |error: png::DecodingError| format!("the PNG is damaged: {error}");
    let reader = png::Decoder::new(Cursor::new(png)).read_info().map_err(damaged)?;
    let chunk = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == KEYWORD);
    let mut chunk =
        chunk.ok_or("this PNG holds no world: it is a sheet of several, or another program made or saved it")?.clone();
    chunk.decompress_text_with_limit(limits::EXTENDS_DEPTH * limits::PRESET_BYTES as usize).map_err(damaged)?;
    chunk.get_text().map_err(damaged)
}
