//! A world in one format, as one file for the browser to keep.

use std::io::{self, Cursor};

use base64::prelude::{BASE64_STANDARD, Engine};
use hexsynth::{Exporter, Format, FormatFile, MapOptions, Style, View, World};
use serde::{Deserialize, Serialize};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::file::TunedFile;
use super::worlds::{Document, Worlds};
use crate::args::choice_name;
use crate::failure::{Failure, Outcome};
use crate::output::{file_slug, slug};

#[derive(Deserialize)]
pub struct Request {
    document: Document,
    format: String,
    style: Style,
    view: View,
}

#[derive(Serialize)]
pub struct Download {
    name: String,
    base64: String,
    warnings: Vec<String>,
}

/// The files are those that `generate` writes. Several, or a folder, go into a ZIP archive.
pub fn pack(worlds: &Worlds, file: &TunedFile, request: &Request) -> Outcome<Download> {
    let format: Format = request.format.parse()?;
    let world = worlds.world(&request.document)?;
    let mut options = MapOptions::default();
    options.style = request.style;
    options.view = request.view;
    format.check(world.preset(), &options)?;
    let stem = stem(file, &world, format, request);
    let exporter = Exporter::new(&world, &stem, &options);
    let warnings = exporter.warnings(format)?;
    let mut bytes = Vec::new();
    let (name, written) = match format.files().as_slice() {
        &[only] if !only.ending.contains('/') => (format!("{stem}{}", only.ending), exporter.write(only, &mut bytes)),
        files => (format!("{stem}.{}.zip", format.name()), archive(&exporter, &stem, files, &mut bytes)),
    };
    written.map_err(Failure::writing(&name))?;
    Ok(Download { name, base64: BASE64_STANDARD.encode(bytes), warnings })
}

fn archive(exporter: &Exporter<'_>, stem: &str, files: &[FormatFile], out: &mut Vec<u8>) -> io::Result<()> {
    let mut archive = ZipWriter::new(Cursor::new(out));
    for &file in files {
        archive.start_file(format!("{stem}{}", file.ending), SimpleFileOptions::default())?;
        exporter.write(file, &mut archive)?;
    }
    archive.finish()?;
    Ok(())
}

/// As `generate` names it, and then whatever sets this download apart from others of the same seed.
fn stem(file: &TunedFile, world: &World, format: Format, request: &Request) -> String {
    let mut parts = vec![file_slug(&file.path), slug(world.seed().as_str())];
    if !file.holds(&request.document.text) {
        parts.push(format!("{:08x}", crc32fast::hash(request.document.text.as_bytes())));
    }
    if matches!(format, Format::Png | Format::Svg | Format::Pdf | Format::Vtt | Format::Html) {
        if request.style != Style::default() {
            parts.push(choice_name(&request.style));
        }
        if request.view != View::default() {
            parts.push(choice_name(&request.view));
        }
    }
    parts.join("-")
}
