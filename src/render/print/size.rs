//! Sizes of paper, and of a hex on it.

use std::fmt;
use std::str::FromStr;

use kurbo::Size;

use crate::limits::picture::HEX_SIZE;
use crate::{Error, Result};

pub(crate) const MM_PER_INCH: f64 = 25.4;

/// A size of paper. A map lies on it whichever way suits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm
    A4,
    /// 297 by 420 mm
    A3,
    /// 8.5 by 11 inches
    Letter,
}

impl Paper {
    /// In millimeters: upright, and on its side.
    pub(super) fn both_ways(self) -> [Size; 2] {
        let (short, long) = match self {
            Self::A4 => (210.0, 297.0),
            Self::A3 => (297.0, 420.0),
            Self::Letter => (8.5 * MM_PER_INCH, 11.0 * MM_PER_INCH),
        };
        [Size::new(short, long), Size::new(long, short)]
    }
}

/// The width of a hex on paper, from flat side to flat side.
///
/// ```
/// use hexsynth::HexSize;
///
/// assert_eq!("2.5 cm".parse::<HexSize>()?, HexSize::from_millimeters(25.0)?);
/// assert_eq!("1/2in".parse::<HexSize>()?.millimeters(), 12.7);
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HexSize(f64);

impl HexSize {
    /// # Errors
    ///
    /// If it is not from 1 to 200.
    pub fn from_millimeters(millimeters: f64) -> Result<Self> {
        if !HEX_SIZE.contains(&millimeters) {
            let (least, most) = HEX_SIZE.into_inner();
            return Err(Error::Limit(format!("a hex can be from {least} mm to {most} mm wide")));
        }
        // To a micrometer, so that one length in two units gives one file.
        Ok(Self((millimeters * 1000.0).round() / 1000.0))
    }

    /// The width.
    pub fn millimeters(self) -> f64 {
        self.0
    }
}

impl fmt::Display for HexSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}mm", self.0)
    }
}

impl FromStr for HexSize {
    type Err = Error;

    /// Reads a number and a unit, such as `25mm`, `2,5 cm`, `1 inch` or `1 1/4"`.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        let end = text.find(|c: char| c.is_alphabetic() || "\"″”".contains(c)).unwrap_or(text.len());
        let (number, unit) = text.split_at(end);
        // The plural's "s" is dropped, which leaves "inche" of "inches".
        let unit = match unit.trim_end_matches(['.', 's']) {
            "mm" | "millimeter" | "millimetre" => Some(1.0),
            "cm" | "centimeter" | "centimetre" => Some(10.0),
            "in" | "inch" | "inche" | "\"" | "″" | "”" => Some(MM_PER_INCH),
            _ => None,
        };
        let Some((number, unit)) = read_number(number.trim()).zip(unit) else {
            return Err(Error::Invalid("write a number and then mm, cm or in, such as 25mm, 2.5cm or 1in".into()));
        };
        Self::from_millimeters(number * unit)
    }
}

/// A decimal with a point or a comma, a fraction, or a whole number and a fraction.
fn read_number(text: &str) -> Option<f64> {
    let Some((before, denominator)) = text.split_once('/') else { return text.replace(',', ".").parse().ok() };
    let (whole, numerator) = before.split_once([' ', '-']).unwrap_or(("0", before));
    let [whole, numerator, denominator] = [whole, numerator, denominator].map(|part| part.parse::<u16>().ok());
    Some(f64::from(whole?) + f64::from(numerator?) / f64::from(denominator?))
}
