//! Fractal noise: rolling, or folded into ridges, and bent by more noise.

use super::{Plane, Source};
use crate::hex::Cell;
use crate::preset::schema::NoiseSettings;
use crate::random::Stream;
use crate::stages::smooth::Octave;

/// Of one octave of Perlin noise.
const SPREAD: f64 = 0.33;
/// In cell widths. Finer waves would only be speckle.
const SHORTEST_WAVE: f64 = 2.0;

struct Fractal {
    /// With the strength of each, such that their sum has the spread of one.
    octaves: Vec<(Octave, f64)>,
    frequency: f64,
}

impl Fractal {
    fn new(plane: Plane, wavelength: f64, octaves: u32, roughness: f64, stream: Stream) -> Self {
        let swells = plane.width / wavelength.max(SHORTEST_WAVE);
        // A whole number of swells fits round a cylinder, so there is no seam.
        let period = plane.map.wraps().then(|| swells.round().max(1.0));
        let frequency = period.unwrap_or(swells) / plane.width;
        let visible =
            (0..octaves).take_while(|&octave| octave == 0 || frequency * f64::from(1 << octave) * SHORTEST_WAVE <= 1.0);
        let strengths = || visible.clone().zip(std::iter::successors(Some(1.0), |strength| Some(strength * roughness)));
        let total = strengths().map(|(_, strength): (u32, f64)| strength * strength).sum::<f64>().sqrt();
        Self {
            octaves: strengths()
                .map(|(octave, strength)| (Octave::new(stream, octave, period), strength / total))
                .collect(),
            frequency,
        }
    }

    fn of(plane: Plane, settings: &NoiseSettings, stream: Stream) -> (Self, Warp) {
        let size = plane.length(settings.size);
        let warp = Warp::new(plane, size, size * settings.warp.share(), 2, stream.named("warp"));
        (Self::new(plane, size, settings.octaves.unsigned(), settings.roughness.share(), stream), warp)
    }

    /// The value and the strength of each octave.
    fn layers(&self, [x, y]: [f64; 2]) -> impl Iterator<Item = (f64, f64)> {
        self.octaves
            .iter()
            .map(move |(octave, strength)| (octave.sample(x * self.frequency, y * self.frequency), *strength))
    }

    fn at(&self, point: [f64; 2]) -> f64 {
        self.layers(point).map(|(value, strength)| value * strength).sum::<f64>() / SPREAD
    }
}

/// Moves each point a little, and its neighbours alike.
pub(super) struct Warp {
    plane: Plane,
    shifts: Option<[Fractal; 2]>,
    distance: f64,
}

impl Warp {
    /// Points move up to about `distance`, in swirls that are `wavelength` wide.
    pub fn new(plane: Plane, wavelength: f64, distance: f64, octaves: u32, stream: Stream) -> Self {
        let shifts = (distance > 0.0)
            .then(|| ["x", "y"].map(|axis| Fractal::new(plane, wavelength, octaves, 0.5, stream.named(axis))));
        Self { plane, shifts, distance }
    }

    pub fn position(&self, cell: Cell) -> [f64; 2] {
        let point = self.plane.position(cell);
        self.shifts
            .as_ref()
            .map_or(point, |shifts| [0, 1].map(|axis| point[axis] + shifts[axis].at(point) * self.distance / 2.0))
    }
}

pub(super) fn hills(plane: Plane, settings: &NoiseSettings, stream: Stream) -> Source<'static> {
    let (fractal, warp) = Fractal::of(plane, settings, stream);
    Box::new(move |cell| fractal.at(warp.position(cell)))
}

/// A crest runs wherever the noise crosses zero. Each finer octave shows only on the crests of the last.
pub(super) fn ridges(plane: Plane, settings: &NoiseSettings, stream: Stream) -> Source<'static> {
    let (fractal, warp) = Fractal::of(plane, settings, stream);
    Box::new(move |cell| {
        let (height, _) =
            fractal.layers(warp.position(cell)).fold((0.0, 1.0), |(height, exposure), (value, strength)| {
                let fold = (1.0 - 2.4 * value.abs()).max(0.0);
                let crest = fold * fold * exposure;
                (height + crest * strength, (1.5 * crest).min(1.0))
            });
        (height - 0.36) / 0.4
    })
}
