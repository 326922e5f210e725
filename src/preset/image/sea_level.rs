//! Which pixels of a picture are sea, and which are land.

use std::fmt;

use serde::Serialize;

use super::{StoredImage, WHITE};
use crate::preset::schema::{ImageSettings, Percent, SeaLevelSetting};

/// This percentage of a picture may be darker than its sea: polders, depressions, or the ringing of a JPEG.
const DARKER_THAN_THE_SEA: usize = 2;
/// A sea of exactly one shade must cover this percentage of a picture.
const SMALLEST_EVEN_SEA: usize = 4;
/// A sea with noise in it must cover more, since the floor of an ocean can look much the same.
const SMALLEST_NOISY_SEA: usize = 12;
/// Noise in a sea may span this percentage of a picture's shades.
const LOUDEST_NOISE: i32 = 12;
/// Flatness is judged along runs of at most this many pixels.
const LONGEST_RUN: usize = 16;
/// A picture is painted if this percentage of its land has one light shade.
const SMALLEST_PAINTED_AREA: usize = 25;

/// The shade at which the sea ends in the picture that shapes a world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeaLevel {
    /// From 0 for black to 100 for white, as `altitude.image.sea_level` takes it.
    pub percent: f64,
    /// Where it came from.
    pub source: SeaLevelSource,
}

/// Where a [`SeaLevel`] came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SeaLevelSource {
    /// The preset gives it as a number.
    Preset,
    /// The picture's file gives it, as an exported heightmap does.
    File,
    /// It is the shade of a large flat area, which is the picture's lowest.
    FlatArea,
    /// It is halfway between the picture's darkest shade and its lightest.
    Middle,
}

impl fmt::Display for SeaLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = match self.source {
            SeaLevelSource::Preset => "as the preset says",
            SeaLevelSource::File => "as the picture's file says",
            SeaLevelSource::FlatArea => "the shade of the picture's flat sea",
            SeaLevelSource::Middle => "the picture's middle shade",
        };
        write!(f, "{}% of white, {source}", self.percent)
    }
}

#[derive(Debug)]
pub(crate) struct Shore {
    pub level: SeaLevel,
    /// For each pixel.
    pub is_land: Vec<bool>,
    /// Whether it is a sketch in flat paint, and not a heightmap.
    pub is_painted: bool,
}

impl Shore {
    /// `heights` are the picture's own shades, with light high. `shades` are those stretched from black to white.
    pub(super) fn find(
        stored: &StoredImage,
        heights: &[i32],
        shades: &[i32],
        settings: &ImageSettings,
    ) -> Result<Self, String> {
        let scale = Scale { step: stored.grey_step(), is_inverted: settings.invert };
        let lowest = heights.iter().copied().min().unwrap_or(0);
        let highest = heights.iter().copied().max().unwrap_or(0);
        let flat_sea = flat_sea(heights, stored.width, highest - lowest);
        // A file's level tells nothing of the picture turned upside down.
        let level_of_file = if settings.invert { None } else { stored.sea_level };
        let is_painted = level_of_file.is_none() && flat_sea.is_some_and(|sea| has_flat_paint(heights, shades, sea));

        let middle = (lowest.midpoint(highest), SeaLevelSource::Middle);
        let (level, source) = match settings.sea_level.unwrap_or(SeaLevelSetting::Middle) {
            SeaLevelSetting::Shade(percent) => (scale.height(percent), SeaLevelSource::Preset),
            SeaLevelSetting::Middle => middle,
            SeaLevelSetting::Auto => match (level_of_file, flat_sea) {
                (Some(percent), _) => (scale.height(percent), SeaLevelSource::File),
                // The soft edge of a brush is half land and half sea, but a heightmap's darkest land is all land.
                (None, Some(sea)) if !is_painted => (scale.round_down(sea).max(lowest), SeaLevelSource::FlatArea),
                _ => middle,
            },
        };
        if source == SeaLevelSource::Preset && level >= highest {
            return Err(format!(
                "a `sea_level` of {} leaves no land: its shades run from {} to {}, in percent of white",
                scale.percent(level),
                scale.percent(lowest),
                scale.percent(highest)
            ));
        }
        let is_land = match source {
            SeaLevelSource::Middle => shades.iter().map(|&shade| shade >= WHITE / 2).collect(),
            _ => heights.iter().map(|&height| height > level).collect(),
        };
        Ok(Self { level: SeaLevel { percent: scale.percent(level), source }, is_land, is_painted })
    }
}

/// Converts between heights and the percentages of white that a person reads off the file.
struct Scale {
    /// The difference between one grey of the file and the next.
    step: i32,
    is_inverted: bool,
}

impl Scale {
    /// The height of the nearest grey that the file could hold, so that 7.8 means grey 20 of 255.
    fn height(&self, percent: Percent) -> i32 {
        let grey = percent.of((WHITE / self.step) as u64) as i32 * self.step;
        if self.is_inverted { WHITE - grey } else { grey }
    }

    /// To a grey that the file could hold, so that the level as printed gives the same shore.
    fn round_down(&self, height: i32) -> i32 {
        height - height % self.step
    }

    /// With enough decimals to tell any two greys apart.
    fn percent(&self, height: i32) -> f64 {
        let grey = if self.is_inverted { WHITE - height } else { height };
        let parts = if self.step == 1 { 1000.0 } else { 10.0 };
        (100.0 * f64::from(grey) / f64::from(WHITE) * parts).round() / parts
    }
}

/// The top of a large flat area at the bottom of `heights`, with its noise, if there is one. They span `range`.
///
/// A histogram cannot tell a noisy sea from dark lowlands, so this looks at short runs of pixels. Of the runs that
/// touch the bottom, the lower ones lie in open water, and show how far noise reaches there.
fn flat_sea(heights: &[i32], width: usize, range: i32) -> Option<i32> {
    let bottom = percentile(heights.to_vec(), DARKER_THAN_THE_SEA)?;
    let length = (width / LONGEST_RUN).clamp(2, LONGEST_RUN);
    let mut tops = Vec::new();
    let mut means = Vec::new();
    for run in heights.chunks_exact(length) {
        let top = *run.iter().max()?;
        if (*run.iter().min()?..=top).contains(&bottom) {
            tops.push(top);
            means.push(run.iter().sum::<i32>() / length as i32);
        }
    }
    const LOWER_QUARTILE: usize = 25;
    let usual_top = percentile(tops.clone(), LOWER_QUARTILE)?;
    let usual_mean = percentile(means, LOWER_QUARTILE)?;
    // The top of a run is about halfway to the loudest noise.
    let level = usual_top + (usual_top - usual_mean);

    let open_water = tops.iter().filter(|&&top| top <= level).count() * length;
    let smallest = if level == bottom { SMALLEST_EVEN_SEA } else { SMALLEST_NOISY_SEA };
    let is_large = 100 * open_water >= smallest * heights.len();
    let is_flat = 100 * (level - bottom) <= LOUDEST_NOISE * range;
    (is_large && is_flat).then_some(level)
}

/// Whether much of what lies above `sea` has nearly one shade, in the lighter half.
fn has_flat_paint(heights: &[i32], shades: &[i32], sea: i32) -> bool {
    const BINS: usize = 32;
    let mut histogram = [0; BINS];
    for (&height, &shade) in heights.iter().zip(shades) {
        if height > sea {
            histogram[shade as usize * BINS / (WHITE as usize + 1)] += 1;
        }
    }
    let land: usize = histogram.iter().sum();
    // One shade may straddle two bins.
    histogram[BINS / 2..].windows(2).any(|bins| 100 * (bins[0] + bins[1]) >= SMALLEST_PAINTED_AREA * land)
}

fn percentile(mut values: Vec<i32>, percent: usize) -> Option<i32> {
    if values.is_empty() {
        return None;
    }
    let rank = values.len() * percent / 100;
    Some(*values.select_nth_unstable(rank).1)
}
