//! Stretches a picture of numbers smoothly, by a separable convolution.
//!
//! It does the work of `image`'s `resize` several times faster, since its second pass adds up whole rows.

use image::{ImageBuffer, Pixel};

/// How much a sample counts at each distance, which is in samples.
#[derive(Clone, Copy)]
pub(super) enum Filter {
    /// It blurs a little.
    Gaussian,
    /// It passes through every sample.
    CatmullRom,
}

impl Filter {
    fn reach(self) -> f32 {
        match self {
            Self::Gaussian => 3.0,
            Self::CatmullRom => 2.0,
        }
    }

    fn weight(self, distance: f32) -> f32 {
        match self {
            Self::Gaussian => (-2.0 * distance * distance).exp(),
            Self::CatmullRom if distance < 1.0 => (1.5 * distance - 2.5) * distance * distance + 1.0,
            Self::CatmullRom if distance < 2.0 => ((2.5 - 0.5 * distance) * distance - 4.0) * distance + 2.0,
            Self::CatmullRom => 0.0,
        }
    }
}

/// The old samples that make one new one.
struct Blend {
    first: usize,
    /// They add up to 1.
    weights: Vec<f32>,
}

/// `old` at another size. Values are kept between 0 and 1.
pub(super) fn resample<P: Pixel<Subpixel = f32>>(
    old: &ImageBuffer<P, Vec<f32>>,
    (width, height): (u32, u32),
    filter: Filter,
) -> ImageBuffer<P, Vec<f32>> {
    let channels = usize::from(P::CHANNEL_COUNT);
    let row_length = channels * width as usize;
    let across = blends(old.width(), width, filter);
    let mut widened = Vec::with_capacity(row_length * old.height() as usize);
    for row in old.chunks(channels * old.width() as usize) {
        for Blend { first, weights } in &across {
            for channel in 0..channels {
                let mut sum = 0.0;
                for (weight, col) in weights.iter().zip(*first..) {
                    sum += weight * row[col * channels + channel];
                }
                widened.push(sum);
            }
        }
    }
    let mut new = ImageBuffer::<P, _>::new(width, height);
    for (sums, Blend { first, weights }) in new.chunks_mut(row_length).zip(blends(old.height(), height, filter)) {
        for (weight, row) in weights.iter().zip(widened[first * row_length..].chunks(row_length)) {
            for (sum, value) in sums.iter_mut().zip(row) {
                *sum += weight * value;
            }
        }
        for sum in sums {
            *sum = sum.clamp(0.0, 1.0);
        }
    }
    new
}

/// One for each of the `new` samples along a line that had `old` ones.
fn blends(old: u32, new: u32, filter: Filter) -> Vec<Blend> {
    let spacing = old as f32 / new as f32;
    // Where there are to be fewer samples, the filter widens, so that none is passed over.
    let scale = spacing.max(1.0);
    let mut blends = Vec::new();
    for position in 0..new {
        let center = (position as f32 + 0.5) * spacing;
        let first = (center - filter.reach() * scale) as usize;
        let end = ((center + filter.reach() * scale).ceil() as usize).min(old as usize);
        let weight_of = |sample: usize| filter.weight((sample as f32 + 0.5 - center).abs() / scale);
        let total: f32 = (first..end).map(weight_of).sum();
        blends.push(Blend { first, weights: (first..end).map(|sample| weight_of(sample) / total).collect() });
    }
    blends
}

#[cfg(test)]
mod tests {
    use image::imageops::{FilterType, resize};
    use image::{Rgb, Rgb32FImage};

    use super::*;

    #[test]
    fn it_agrees_with_the_image_crate() {
        let old = Rgb32FImage::from_fn(9, 7, |x, y| Rgb([x * y, x + 3 * y, x * x].map(|n| (n % 5) as f32 / 4.0)));
        for (ours, theirs) in [(Filter::Gaussian, FilterType::Gaussian), (Filter::CatmullRom, FilterType::CatmullRom)] {
            for (width, height) in [(40, 23), (4, 3), (1, 30)] {
                let expected = resize(&old, width, height, theirs);
                let found = resample(&old, (width, height), ours);
                assert_eq!(found.dimensions(), (width, height));
                assert!(found.iter().zip(expected.iter()).all(|(a, b)| (a - b).abs() < 1e-4), "{width}x{height}");
            }
        }
    }
}
