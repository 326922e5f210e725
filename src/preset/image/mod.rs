//! A greyscale picture that shapes a field.
//!
//! Its file is read once, and stored in the settings as `data`. Everything else, the sea level included, is worked
//! out from `data` alone, so a scenario or a PNG needs no other file and always gives the same world.

#[cfg(feature = "images")]
mod codec;
mod sea_level;

use std::path::{Path, PathBuf};

use sea_level::Shore;
pub use sea_level::{SeaLevel, SeaLevelSource};

use super::files::Files;
use super::schema::{ImageSettings, Percent, Settings};
use super::tree::Node;
use crate::diagnostics::Problem;
use crate::hex::{Cell, Map, Orientation, ROW_PITCH};
use crate::{input, limits};

/// Shades run from 0 to this.
pub(crate) const WHITE: i32 = u16::MAX as i32;
/// The keyword of the PNG text chunk in which a heightmap gives its `sea_level`.
#[cfg(feature = "images")]
pub(crate) const SEA_LEVEL_KEYWORD: &str = "Sea level";
/// A picture that is stretched more than this many times as much one way as the other gets a warning.
const TOLERATED_STRETCH: f64 = 1.5;

/// What `data` holds.
struct StoredImage {
    width: usize,
    /// The grey and the opacity of each pixel.
    pixels: Vec<[u16; 2]>,
    /// The width and the height before it was shrunk. The first release did not store them.
    original_size: Option<[u32; 2]>,
    /// The sea level that its file gave.
    sea_level: Option<Percent>,
}

#[derive(Debug)]
pub(crate) struct FieldImage {
    pub width: usize,
    /// They have been inverted if that was asked for, and stretched to run from black to white.
    pub shades: Vec<i32>,
    /// The least difference between two shades that the file could hold, as a share of all from black to white.
    pub shade_step: f64,
    pub shore: Shore,
    original_size: Option<[u32; 2]>,
}

impl FieldImage {
    pub fn height(&self) -> usize {
        self.shades.len() / self.width
    }

    /// The picture as it lies on the grid of a map with this `orientation`.
    pub fn turned(self, orientation: Orientation) -> Self {
        let (width, _) = orientation.turn((self.width, self.height()));
        let is_land = orientation.turn_rows(self.shore.is_land, self.width);
        let shades = orientation.turn_rows(self.shades, self.width);
        Self { width, shades, shore: Shore { is_land, ..self.shore }, ..self }
    }

    /// The share of `map` that lies under its sea. The rim does not count if it `has_edge` terrain.
    pub fn sea_share(&self, map: Map, has_edge: bool) -> f64 {
        if self.shore.level.source == SeaLevelSource::Middle {
            return self.sea_share_of_samples(map);
        }
        let mut sea = 0;
        let mut all = 0;
        for (y, is_land) in self.shore.is_land.chunks(self.width).enumerate() {
            let row = under_center(y, self.height(), map.height() as usize) as i32;
            let cols = if has_edge { map.interior_span(row) } else { map.span(row) };
            let [left, right] = [cols.start, cols.end].map(|col| col as usize * self.width / map.width() as usize);
            sea += is_land[left..right].iter().filter(|&&is_land| !is_land).count();
            all += right - left;
        }
        sea as f64 / all.max(1) as f64
    }

    /// The rougher count that goes with the middle shade: one pixel for each interior cell, or for some of them.
    fn sea_share_of_samples(&self, map: Map) -> f64 {
        const SAMPLES_A_SIDE: usize = 256;
        let stride = (map.area().isqrt() / SAMPLES_A_SIDE).max(1);
        let mut sea = 0;
        let mut all = 0;
        for row in (1..map.height()).step_by(stride) {
            for col in map.interior_span(row).step_by(stride) {
                sea += u32::from(!self.shore.is_land[self.pixel_under(map, Cell::new(col, row))]);
                all += 1;
            }
        }
        f64::from(sea) / f64::from(all.max(1))
    }

    fn pixel_under(&self, map: Map, cell: Cell) -> usize {
        let x = under_center(cell.col as usize, map.width() as usize, self.width);
        let y = under_center(cell.row as usize, map.height() as usize, self.height());
        y * self.width + x
    }

    /// A warning if this picture of `field` is pulled far out of shape to cover `map`.
    pub fn stretch_warning(&self, field: &str, map: Map) -> Option<String> {
        let [width, height] = self.original_size?;
        let (column_pitch, row_pitch) = map.orientation().turn((1.0, ROW_PITCH));
        let fitting_rows = f64::from(map.columns()) * column_pitch * f64::from(height) / f64::from(width) / row_pitch;
        let widening = fitting_rows / f64::from(map.rows());
        let (stretch, way) = if widening > 1.0 { (widening, "wide") } else { (1.0 / widening, "tall") };
        if stretch <= TOLERATED_STRETCH {
            return None;
        }
        Some(format!(
            "`{field}.image` is {width}x{height} pixels, so on {map:#} it is stretched to {stretch:.1} times as {way}; \
             a world of {}x{} has its proportions",
            map.columns(),
            fitting_rows.ceil()
        ))
    }
}

/// One length is cut into `from` parts, and also into `to`. This is the latter under the center of part `index`.
fn under_center(index: usize, from: usize, to: usize) -> usize {
    (2 * index + 1) * to / (2 * from)
}

/// Reads the pictures of altitude and of wetness, and puts their `data` in place of their `path`.
pub(super) fn load_both(
    settings: &mut Settings,
    tree: &Node,
    files: &Files<'_>,
    problems: &mut Vec<Problem>,
) -> [Option<FieldImage>; 2] {
    [("altitude", &mut settings.altitude.image), ("wetness", &mut settings.wetness.image)].map(|(field, image)| {
        let image = image.as_mut()?;
        let table = &tree.entry(field)?.node.entry("image")?.node;
        let origin = &table.entry("path").map_or(table, |entry| &entry.node).origin;
        let loaded = if field == "wetness" && (image.sea_level.is_some() || image.slope.is_some()) {
            Err("`sea_level` and `slope` are for `altitude.image` only".into())
        } else {
            load(image, &origin.source.folder, files)
        };
        if let Err(why) = &loaded {
            problems.push(Problem::new(format!("cannot use `{field}.image`"), origin.clone()).help(why.clone()));
        }
        loaded.ok()
    })
}

fn load(image: &mut ImageSettings, folder: &Path, files: &Files<'_>) -> Result<FieldImage, String> {
    let name = std::mem::take(&mut image.path);
    if !name.is_empty() {
        image.data = read_as_data(&name, folder, files)?;
    }
    if image.data.is_empty() {
        return Err("give it a `path` to a picture".into());
    }
    let stored = codec::from_data(&image.data).map_err(|why| format!("its `data` is damaged: {why}"))?;

    // What is transparent is low, whichever way round the shades are.
    let height = |&[grey, opacity]: &[u16; 2]| i64::from(if image.invert { !grey } else { grey }) * i64::from(opacity);
    let lowest = stored.pixels.iter().map(height).min().unwrap_or(0);
    let range = stored.pixels.iter().map(height).max().unwrap_or(0) - lowest;
    if range == 0 {
        return Err("it is all one shade; if it is dark strokes on a clear ground, set `invert = true`".into());
    }
    let white = i64::from(WHITE);
    let shades: Vec<i32> =
        stored.pixels.iter().map(|pixel| ((height(pixel) - lowest) * white / range) as i32).collect();
    let heights: Vec<i32> = stored.pixels.iter().map(|pixel| (height(pixel) / white) as i32).collect();
    Ok(FieldImage {
        width: stored.width,
        shore: Shore::find(&stored, &heights, &shades, image)?,
        shades,
        shade_step: f64::from(stored.grey_step()) * f64::from(WHITE) / range as f64,
        original_size: stored.original_size,
    })
}

fn read_as_data(name: &str, folder: &Path, files: &Files<'_>) -> Result<String, String> {
    let spellings = [PathBuf::from(name), name.replace('\\', "/").into()];
    let found = files.find(folder, &spellings).map_err(|error| error.to_string())?;
    let path = found.ok_or_else(|| format!("there is no file {}", folder.join(name).display()))?;
    let bytes = input::read(&path, "picture", limits::IMAGE_BYTES).map_err(|error| error.to_string())?;
    codec::to_data(&bytes).map_err(|why| format!("{}: {why}", path.display()))
}

impl StoredImage {
    /// The difference between one grey and the next: 1 if it uses 16 bits, and more if it uses only 8.
    fn grey_step(&self) -> i32 {
        const OF_8_BITS: u16 = u16::MAX / u8::MAX as u16;
        if self.pixels.iter().all(|[grey, _]| grey % OF_8_BITS == 0) { OF_8_BITS.into() } else { 1 }
    }
}

#[cfg(not(feature = "images"))]
mod codec {
    const MISSING: &str = "hexsynth was built without the feature `images`";

    pub fn to_data(_: &[u8]) -> Result<String, String> {
        Err(MISSING.into())
    }

    pub fn from_data(_: &str) -> Result<super::StoredImage, String> {
        Err(MISSING.into())
    }
}
