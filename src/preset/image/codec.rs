//! From a picture's file to `data`, which is a small greyscale PNG in base64, and from that to pixels.

use std::error::Error;
use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{DynamicImage, ImageDecoder, ImageReader};

use super::{SEA_LEVEL_KEYWORD, StoredImage};
use crate::limits::{IMAGE_PIXELS, KEPT_IMAGE_SIDE};
use crate::preset::Percent;

/// The keyword of the text chunk that holds the size before shrinking, such as `4000x2000`.
const SIZE_KEYWORD: &str = "Original size";

pub(super) fn to_data(file: &[u8]) -> Result<String, String> {
    let image = decode(file, IMAGE_PIXELS)?;
    let mut texts = vec![(SIZE_KEYWORD, format!("{}x{}", image.width(), image.height()))];
    if let Some(level) = sea_level_in(file) {
        texts.push((SEA_LEVEL_KEYWORD, level.to_string()));
    }
    let png = encode(&shrink(into_grey(image)), texts).map_err(|error| error.to_string())?;
    Ok(BASE64_STANDARD.encode(png))
}

pub(super) fn from_data(data: &str) -> Result<StoredImage, String> {
    let png = BASE64_STANDARD.decode(data).map_err(|error| error.to_string())?;
    let image = decode(&png, u64::from(KEPT_IMAGE_SIDE).pow(2))?;
    Ok(StoredImage {
        width: image.width() as usize,
        pixels: image.into_luma_alpha16().pixels().map(|pixel| pixel.0).collect(),
        original_size: original_size_in(&png),
        sea_level: sea_level_in(&png),
    })
}

fn decode(file: &[u8], most_pixels: u64) -> Result<DynamicImage, String> {
    let unreadable = |error| {
        let advice = "if another program opens it, save it from there as a PNG";
        format!("it cannot be read as a PNG, JPEG, WebP, BMP, GIF or TIFF ({error}); {advice}")
    };
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(|error| error.to_string())?;
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if !(1..=most_pixels).contains(&(u64::from(width) * u64::from(height))) {
        return Err(format!("at {width}x{height} it is beyond the limit of {most_pixels} pixels"));
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn has_16_bits(image: &DynamicImage) -> bool {
    image.color().bytes_per_pixel() > image.color().channel_count()
}

fn into_grey(image: DynamicImage) -> DynamicImage {
    match (has_16_bits(&image), image.has_alpha()) {
        (true, true) => image.into_luma_alpha16().into(),
        (true, false) => image.into_luma16().into(),
        (false, true) => image.into_luma_alpha8().into(),
        (false, false) => image.into_luma8().into(),
    }
}

fn shrink(image: DynamicImage) -> DynamicImage {
    if image.width().max(image.height()) <= KEPT_IMAGE_SIDE {
        return image;
    }
    image.thumbnail_exact(image.width().min(KEPT_IMAGE_SIDE), image.height().min(KEPT_IMAGE_SIDE))
}

/// `image` cannot write text chunks, so this uses `png` directly.
fn encode(grey: &DynamicImage, texts: Vec<(&str, String)>) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, grey.width(), grey.height());
    encoder.set_color(if grey.has_alpha() { png::ColorType::GrayscaleAlpha } else { png::ColorType::Grayscale });
    for (keyword, text) in texts {
        encoder.add_text_chunk(keyword.into(), text)?;
    }
    let bytes = match grey.as_flat_samples_u16() {
        Some(deep) => {
            encoder.set_depth(png::BitDepth::Sixteen);
            deep.samples.iter().flat_map(|sample| sample.to_be_bytes()).collect()
        }
        None => grey.as_bytes().to_vec(),
    };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()?;
    Ok(png)
}

/// The text under `keyword`, if `file` is a PNG that has one.
fn text_in(file: &[u8], keyword: &str) -> Option<String> {
    let reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
    let chunk = reader.info().uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == keyword)?;
    Some(chunk.text.clone())
}

fn original_size_in(png: &[u8]) -> Option<[u32; 2]> {
    let text = text_in(png, SIZE_KEYWORD)?;
    let (width, height) = text.split_once('x')?;
    Some([width.parse().ok()?, height.parse().ok()?])
}

fn sea_level_in(file: &[u8]) -> Option<Percent> {
    let percent = match text_in(file, SEA_LEVEL_KEYWORD) {
        Some(text) => text.parse().ok()?,
        None => shade_of_zero_metres(&text_in(file, "Description")?)?,
    };
    serde_json::from_value(serde_json::Value::from(percent)).ok()
}

/// The first release's heightmaps give only their range: "Black is -5000 m and white is 7000 m."
fn shade_of_zero_metres(description: &str) -> Option<f64> {
    let (black, rest) = description.strip_prefix("Black is ")?.split_once(" m and white is ")?;
    let black: f64 = black.parse().ok()?;
    let white: f64 = rest.split_once(" m.")?.0.parse().ok()?;
    Some(100.0 * -black / (white - black))
}
