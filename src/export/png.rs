//! A picture as a PNG that carries its recipe.

use std::io::{self, Write};

use image::DynamicImage;
use image::codecs::png::PngEncoder;

use crate::render::{Content, Picture};
use crate::scenario::png::write_recipe;
use crate::seal::{self, Sealer};

/// The type and the keyword of the chunk that holds the seal.
const SEAL_CHUNK: &[u8] = b"tEXtChecksum\0";
/// The length of the chunk that ends every PNG.
const END_LENGTH: usize = 12;
/// The most compressed pixel data in one chunk.
const CHUNK_LENGTH: usize = 1 << 16;

impl Picture {
    /// Writes it as a PNG, which states its [size on paper](Self::print_size).
    ///
    /// The picture of one world carries that world's [`Recipe`](crate::Recipe).
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let is_hand_edited = self.recipe.as_ref().is_some_and(|recipe| recipe.is_hand_edited);
        seal_with(Sealer::for_world(out, is_hand_edited), &self.unsealed_png()?)
    }

    fn unsealed_png(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width(), self.height());
        encoder.set_compression(png::Compression::Fast);
        let per_meter = (1000.0 / self.millimeters_per_pixel()).round() as u32;
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_meter, yppu: per_meter, unit: png::Unit::Meter }));
        if let Content::Indexed(mosaic) = &self.content {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(mosaic.palette.iter().flat_map(|color| color.channels()).collect::<Vec<_>>());
            encoder.set_filter(png::Filter::Up);
        } else {
            encoder.set_color(png::ColorType::Rgb);
            // On a shaded map it packs as well as trying every filter does.
            encoder.set_filter(png::Filter::Paeth);
        }
        let mut writer = encoder.write_header()?;
        if let Some(recipe) = &self.recipe {
            write_recipe(recipe, &mut writer)?;
        }
        match &self.content {
            Content::Indexed(mosaic) => writer.write_image_data(&mosaic.pixels)?,
            Content::Drawn(scene) => {
                let mut pixels = writer.stream_writer_with_size(CHUNK_LENGTH)?;
                scene.paint_into(&mut pixels)?;
                pixels.finish()?;
            }
        }
        writer.finish()?;
        Ok(bytes)
    }
}

/// A PNG with nothing but pixels. It names its encoder, since asking for one by format compiles them all.
pub(super) fn plain_png(image: &DynamicImage) -> io::Result<Vec<u8>> {
    let mut png = Vec::new();
    image.write_with_encoder(PngEncoder::new(&mut png)).map_err(io::Error::other)?;
    Ok(png)
}

pub(super) fn write_sealed(png: &[u8], out: impl Write) -> io::Result<()> {
    seal_with(Sealer::new(out), png)
}

/// Slips a chunk with the seal in before the last one.
fn seal_with(mut out: Sealer<impl Write>, png: &[u8]) -> io::Result<()> {
    let (body, end) = png.split_at(png.len() - END_LENGTH);
    out.write_all(body)?;
    out.write_all(&((SEAL_CHUNK.len() - b"tEXt".len() + seal::LENGTH) as u32).to_be_bytes())?;
    out.write_all(SEAL_CHUNK)?;
    out.seal(|seal| [&crc32fast::hash(&[SEAL_CHUNK, seal.as_bytes()].concat()).to_be_bytes(), end].concat())
}
