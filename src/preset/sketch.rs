//! A greyscale picture that shapes a field. It is taken into the settings, so that a scenario needs no other file.

use std::path::PathBuf;

use super::diagnostics::Problem;
use super::files::Files;
use super::schema::{ImageSettings, Settings};
use super::tree::Node;
use crate::hex::{Cell, Map};
use crate::{input, limits};

/// Shades run from 0 to this.
pub(crate) const WHITE: i32 = u16::MAX as i32;

/// It has been inverted if that was asked for, and stretched to run from black to white.
#[derive(Debug)]
pub(crate) struct Sketch {
    pub width: usize,
    pub shades: Vec<i32>,
}

impl Sketch {
    /// The share of the interior of `map` that lies under its darker half.
    pub fn dark_share(&self, map: Map) -> f64 {
        let (height, stride) = (self.shades.len() / self.width, (map.area().isqrt() / 256).max(1));
        let shade = |cell: Cell| {
            let (x, y) = (
                (2 * cell.col as usize + 1) * self.width / (2 * map.width() as usize),
                (2 * cell.row as usize + 1) * height / (2 * map.height() as usize),
            );
            self.shades[y * self.width + x]
        };
        let cells = (1..map.height())
            .step_by(stride)
            .flat_map(|row| map.interior_span(row).step_by(stride).map(move |col| Cell::new(col, row)));
        let (dark, all) = cells.fold((0, 0), |(dark, all), cell| (dark + u32::from(shade(cell) < WHITE / 2), all + 1));
        f64::from(dark) / f64::from(all.max(1))
    }
}

/// Reads the pictures of altitude and of wetness, and puts their `data` in place of their `path`.
pub(super) fn load_both(
    settings: &mut Settings,
    tree: &Node,
    files: &Files<'_>,
    problems: &mut Vec<Problem>,
) -> [Option<Sketch>; 2] {
    [("altitude", &mut settings.altitude.image), ("wetness", &mut settings.wetness.image)].map(|(field, image)| {
        let table = &tree.entry(field)?.node.entry("image")?.node;
        let origin = &table.entry("path").map_or(table, |entry| &entry.node).origin;
        let problem = |why: String| Problem::new(format!("cannot use `{field}.image`"), origin.clone()).help(why);
        load(image.as_mut()?, &origin.source.folder, files).map_err(|why| problems.push(problem(why))).ok()
    })
}

fn load(image: &mut ImageSettings, folder: &std::path::Path, files: &Files<'_>) -> Result<Sketch, String> {
    let name = std::mem::take(&mut image.path);
    if !name.is_empty() {
        let found = files
            .find(folder, &[PathBuf::from(&name), name.replace('\\', "/").into()])
            .map_err(|error| error.to_string())?;
        let path = found.ok_or_else(|| format!("there is no file {}", folder.join(&name).display()))?;
        let bytes = input::read(&path, "picture", limits::IMAGE_BYTES).map_err(|error| error.to_string())?;
        image.data = codec::condense(&bytes).map_err(|why| format!("{}: {why}", path.display()))?;
    }
    if image.data.is_empty() {
        return Err("give it a `path` to a PNG or a JPEG".into());
    }
    let (width, pixels) = codec::expand(&image.data).map_err(|why| format!("its `data` is damaged: {why}"))?;
    // What is transparent is low, whichever way round the shades are.
    let shade = |&[grey, opacity]: &[u16; 2]| i64::from(if image.invert { !grey } else { grey }) * i64::from(opacity);
    let (darkest, lightest) =
        pixels.iter().map(shade).fold((i64::MAX, 0), |(low, high), shade| (low.min(shade), high.max(shade)));
    if darkest >= lightest {
        return Err("it is all one shade; if it is dark strokes on a clear ground, set `invert = true`".into());
    }
    Ok(Sketch {
        width,
        shades: pixels
            .iter()
            .map(|pixel| ((shade(pixel) - darkest) * i64::from(WHITE) / (lightest - darkest)) as i32)
            .collect(),
    })
}

#[cfg(feature = "images")]
mod codec {
    use std::io::Cursor;

    use base64::prelude::{BASE64_STANDARD, Engine};
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    use image::{DynamicImage, ImageDecoder, ImageReader};

    use crate::limits::{IMAGE_PIXELS, KEPT_IMAGE_SIDE};

    fn decode(bytes: &[u8], most_pixels: u64) -> Result<DynamicImage, String> {
        let damaged = |error: image::ImageError| format!("it is not a whole PNG or JPEG ({error})");
        let mut reader =
            ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| error.to_string())?;
        // A JPEG that is cut short would be padded with grey and not refused.
        if reader.format() == Some(image::ImageFormat::Jpeg) && !has_jpeg_end(bytes) {
            return Err("it is not a whole JPEG: it stops short".into());
        }
        reader.no_limits();
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if !(1..=most_pixels).contains(&(u64::from(width) * u64::from(height))) {
            return Err(format!("at {width}x{height} it is beyond the limit of {most_pixels} pixels"));
        }
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        Ok(image)
    }

    /// Whether an end marker follows the start of the last scan.
    fn has_jpeg_end(bytes: &[u8]) -> bool {
        bytes.windows(2).rfind(|pair| matches!(pair, [0xff, 0xd9 | 0xda])).is_some_and(|marker| marker[1] == 0xd9)
    }

    /// A picture as the text of a small greyscale PNG.
    pub fn condense(bytes: &[u8]) -> Result<String, String> {
        let image = decode(bytes, IMAGE_PIXELS)?;
        let is_deep = image.color().bits_per_pixel() > 8 * u16::from(image.color().channel_count());
        let grey: DynamicImage = match (is_deep, image.has_alpha()) {
            (true, true) => image.into_luma_alpha16().into(),
            (true, false) => image.into_luma16().into(),
            (false, true) => image.into_luma_alpha8().into(),
            (false, false) => image.into_luma8().into(),
        };
        let (width, height) = (grey.width().min(KEPT_IMAGE_SIDE), grey.height().min(KEPT_IMAGE_SIDE));
        let small =
            if (width, height) == (grey.width(), grey.height()) { grey } else { grey.thumbnail_exact(width, height) };
        let mut png = Vec::new();
        small
            .write_with_encoder(PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive))
            .map_err(|error| error.to_string())?;
        Ok(BASE64_STANDARD.encode(png))
    }

    /// The width of a condensed picture, and the grey and the opacity of each pixel.
    pub fn expand(text: &str) -> Result<(usize, Vec<[u16; 2]>), String> {
        let image = decode(
            &BASE64_STANDARD.decode(text).map_err(|error| error.to_string())?,
            u64::from(KEPT_IMAGE_SIDE).pow(2),
        )?;
        Ok((image.width() as usize, image.into_luma_alpha16().pixels().map(|pixel| pixel.0).collect()))
    }
}

#[cfg(not(feature = "images"))]
mod codec {
    const MISSING: &str = "hexsynth was built without the feature `images`";

    pub fn condense(_: &[u8]) -> Result<String, String> {
        Err(MISSING.into())
    }

    pub fn expand(_: &str) -> Result<(usize, Vec<[u16; 2]>), String> {
        Err(MISSING.into())
    }
}
