//! Colors as they are blended.

use multiversion::multiversion;

/// Weights are in parts of this.
pub(super) const WHOLE: u32 = 256;
/// With a spare byte after each, two channels can be weighed in one multiplication.
const EVERY_OTHER_BYTE: u32 = 0x00ff_00ff;

/// Red, green, blue and alpha, from the low byte up. The colors are premultiplied by the alpha.
#[derive(Clone, Copy)]
pub(super) struct Pixel(u32);

impl Pixel {
    pub const CLEAR: Self = Self(0);

    #[inline]
    pub fn opaque([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_le_bytes([red, green, blue, u8::MAX]))
    }

    #[inline]
    pub fn translucent([red, green, blue, alpha]: [u8; 4]) -> Self {
        let faded = |channel: u8| (u16::from(channel) * u16::from(alpha) / 255) as u8;
        Self(u32::from_le_bytes([faded(red), faded(green), faded(blue), alpha]))
    }

    #[inline]
    pub fn alpha(self) -> u32 {
        self.0 >> 24
    }

    /// The color of an opaque pixel.
    #[inline]
    pub fn rgb(self) -> [u8; 3] {
        let [red, green, blue, _] = self.0.to_le_bytes();
        [red, green, blue]
    }

    /// No longer premultiplied.
    pub fn rgba(self) -> [u8; 4] {
        let alpha = self.alpha();
        let [red, green, blue] =
            self.rgb().map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha.max(1)) as u8);
        [red, green, blue, alpha as u8]
    }

    /// With `weight` of `other`, and the rest of its own.
    #[inline(always)]
    pub fn mix(self, other: Self, weight: u32) -> Self {
        let two_channels = |shift: u32| {
            let own = (self.0 >> shift & EVERY_OTHER_BYTE) * (WHOLE - weight);
            (own + (other.0 >> shift & EVERY_OTHER_BYTE) * weight) >> 8 & EVERY_OTHER_BYTE
        };
        Self(two_channels(0) | two_channels(8) << 8)
    }

    /// Lays `color` over it.
    #[inline(always)]
    pub fn blend(&mut self, color: Self) {
        self.0 = self.mix(Self::CLEAR, color.alpha()).0 + color.0;
    }
}

/// Lays one `color` over all of `pixels`.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn blend_all(pixels: &mut [Pixel], color: Pixel) {
    if color.alpha() == u32::from(u8::MAX) {
        pixels.fill(color);
    } else {
        pixels.iter_mut().for_each(|pixel| pixel.blend(color));
    }
}

/// Lays over each of `pixels` a mix of the colors `above` and `below` it, which has `weight` of the second.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn blend_between(pixels: &mut [Pixel], above: &[Pixel], below: &[Pixel], weight: u32) {
    for ((pixel, above), &below) in pixels.iter_mut().zip(above).zip(below) {
        pixel.blend(above.mix(below, weight));
    }
}

/// The red, green and blue of each of these opaque `pixels`.
pub(super) fn color_bytes(pixels: &[Pixel]) -> Vec<u8> {
    // One store of four bytes is quicker than three of one, and the next pixel writes over the fourth.
    let mut bytes = vec![0; 3 * pixels.len() + 1];
    for (position, pixel) in pixels.iter().enumerate() {
        if let Some(four) = bytes[3 * position..].first_chunk_mut() {
            *four = pixel.0.to_le_bytes();
        }
    }
    bytes.pop();
    bytes
}
