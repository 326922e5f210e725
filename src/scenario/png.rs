//! The recipe inside a PNG.
//!
//! It is usually a text chunk, which any tool can show. Common readers refuse a picture with over a megabyte of text, so
//! a longer one goes, compressed, into private chunks, which they pass over. So does a world that was changed by hand.

use std::io::{self, Cursor, Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use png::chunk::ChunkType;
use png::text_metadata::ITXtChunk;
use serde_json::json;

use super::read::Reading;
use super::{FORMAT, VERSION};
use crate::{Recipe, limits};

const KEYWORD: &str = "hexsynth";
/// The cases of its letters mean: optional, private, and not to be kept by a program that changes the picture.
const PRIVATE_CHUNK: [u8; 4] = *b"hxSY";
/// Of the text chunk when it is unpacked, and of each private chunk.
const LARGEST_CHUNK: usize = 1_000_000;

pub(crate) fn write_recipe(recipe: &Recipe, png: &mut png::Writer<impl Write>) -> io::Result<()> {
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::fast());
    if let Some(world) = &recipe.hand_edited {
        world.write_json(&mut packed)?;
    } else {
        let text = json!({
            "format": FORMAT,
            "version": VERSION,
            "generator": recipe.made_by,
            "seed": recipe.seed.as_str(),
            "preset": recipe.preset.settings_with_seeds(),
        })
        .to_string();
        if text.len() <= LARGEST_CHUNK {
            let mut chunk = ITXtChunk::new(KEYWORD, text);
            chunk.compressed = true;
            return Ok(png.write_text_chunk(&chunk)?);
        }
        packed.write_all(text.as_bytes())?;
    }
    for part in packed.finish()?.chunks(LARGEST_CHUNK) {
        png.write_chunk(ChunkType(PRIVATE_CHUNK), part)?;
    }
    Ok(())
}

/// The text of the recipe, which is a whole scenario if the world was changed by hand.
pub(super) fn read_recipe(png: &[u8]) -> Reading<String> {
    let damaged = |error: &dyn std::fmt::Display| format!("the PNG is damaged: {error}");
    let reader = png::Decoder::new(Cursor::new(png)).read_info().map_err(|error| damaged(&error))?;
    if let Some(chunk) = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == KEYWORD) {
        let mut chunk = chunk.clone();
        let limit = limits::EXTENDS_DEPTH * limits::PRESET_BYTES as usize;
        return chunk
            .decompress_text_with_limit(limit)
            .and_then(|()| chunk.get_text())
            .map_err(|error| damaged(&error));
    }
    let packed = private_chunks(png);
    if packed.is_empty() {
        return Err("this PNG holds no world: it is a sheet of several, or another program made or saved it".into());
    }
    let mut text = String::new();
    let mut unpacking = ZlibDecoder::new(packed.as_slice()).take(limits::SCENARIO_BYTES);
    unpacking.read_to_string(&mut text).map_err(|error| damaged(&error))?;
    Ok(text)
}

/// The data of all our private chunks, joined. A chunk is a length, a type, the data and a checksum.
fn private_chunks(png: &[u8]) -> Vec<u8> {
    const SIGNATURE_LENGTH: usize = 8;
    const CHECKSUM_LENGTH: usize = 4;
    let mut joined = Vec::new();
    let mut rest = png.get(SIGNATURE_LENGTH..).unwrap_or_default();
    while let Some((length, after)) = rest.split_first_chunk::<4>()
        && let Some((kind, after)) = after.split_first_chunk::<4>()
        && let Some((data, after)) = after.split_at_checked(u32::from_be_bytes(*length) as usize)
    {
        if *kind == PRIVATE_CHUNK {
            joined.extend(data);
        }
        rest = after.get(CHECKSUM_LENGTH..).unwrap_or_default();
    }
    joined
}
