//! Covers an exact share of each terrain in natural patches, by thresholding noise at a percentile.
//!
//! All terrains rank their cells by the same noise, so a patch runs on from one terrain into the next.

use std::collections::BTreeMap;

use super::Candidate;
use crate::hex::{Cell, Map};
use crate::preset::Overlay;
use crate::preset::rules::Base;
use crate::random::Stream;
use crate::stages::noise::{NOISE_AMPLITUDE, Waves};

const OCTAVES: u32 = 2;
/// A wave holds one patch and one gap.
const PATCHES_TO_A_WAVE: u32 = 2;
/// What each cell adds to the noise by itself, at most. It frays the edges of patches.
const FRAYING: u64 = NOISE_AMPLITUDE as u64 / 4;

/// The cells that `overlay` gets.
pub(super) fn choose(map: Map, overlay: &Overlay, mut candidates: Vec<Candidate>, stream: Stream) -> Vec<Cell> {
    let mut fitting: BTreeMap<Base, u64> = BTreeMap::new();
    for candidate in &candidates {
        *fitting.entry(candidate.base).or_default() += 1;
    }
    candidates.retain(|candidate| candidate.is_free);
    sort_by_noise(map, overlay, &mut candidates, stream);
    // A cell of twice the weight comes in twice as early, and so is about twice as likely to be covered.
    for (candidate, rank) in candidates.iter_mut().zip(1_u32..) {
        // Positive numbers are in the order of their bits.
        candidate.sort_key = (f64::from(rank) / candidate.weight).to_bits();
    }
    sort(&mut candidates);

    let mut taken: BTreeMap<Base, u64> = BTreeMap::new();
    let mut cells = Vec::new();
    for Candidate { cell, base, share, .. } in candidates {
        let taken = taken.entry(base).or_default();
        if *taken < share.of(fitting[&base]) {
            *taken += 1;
            cells.push(cell);
        }
    }
    cells
}

/// Sorts the candidates from the hearts of patches outward.
fn sort_by_noise(map: Map, overlay: &Overlay, candidates: &mut [Candidate], stream: Stream) {
    let wavelength = PATCHES_TO_A_WAVE * overlay.patch;
    let noise = (overlay.patch > 1).then(|| Waves::new(map, stream.named("patches"), wavelength, OCTAVES));
    for candidate in candidates.iter_mut() {
        let random = stream.at(candidate.cell.col, candidate.cell.row);
        let height = noise.as_ref().map_or(0, |noise| noise.at(candidate.cell) + (random % FRAYING) as i32);
        // The high half sorts by height, and the low half breaks ties by chance.
        candidate.sort_key = (((height + NOISE_AMPLITUDE) as u64) << 32) | (random >> 32);
    }
    sort(candidates);
}

/// In place, since most cells of a world may be candidates.
fn sort(candidates: &mut [Candidate]) {
    candidates.sort_unstable_by_key(|candidate| (candidate.sort_key, candidate.cell));
}
