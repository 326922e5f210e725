//! Mountains as ridges, seen from the south and lit from the west.
//!
//! The cells that stand above their neighbors are joined into spines. A spine is a jagged crest with a flank on either
//! side, and the other cells are lesser peaks at its foot.

use kurbo::{BezPath, Point, Rect, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Chart;
use super::ground::polyline;
use super::room::Room;
use crate::hex::{Cell, Direction};
use crate::preset::Color;
use crate::preset::schema::Mark;
use crate::render::canvas::{Pen, Shape};
use crate::render::theme::{Theme, WHITE};
use crate::sorting::Sorting;

/// Heights, in cell widths. A peak on a spine gains some for each mountain beside it.
const FOOTHILL: f64 = 0.56;
const CREST: f64 = 0.66;
const GAIN: f64 = 0.05;
/// Where a road or a river passes, a peak has this share of its height.
const PASS: f64 = 0.72;
/// The height of a saddle, as a share of the peaks beside it.
const SADDLE: f64 = 0.74;
/// A summit is drawn this share of its height above its place.
const LIFT: f64 = 0.62;
/// Half the width of a peak, as a share of its height.
const SPREAD: f64 = 0.72;
/// The points of a side of a peak, as shares of the way out and down, and those of its front, as shares of its height.
const SHOULDER: [(f64, f64); 5] = [(0.2, 0.27), (0.34, 0.34), (0.52, 0.62), (0.74, 0.8), (1.0, 1.0)];
const SPUR: [(f64, f64); 5] = [(-0.04, 0.22), (0.08, 0.38), (-0.03, 0.58), (0.13, 0.78), (0.06, 1.0)];
/// How far each of those strays, and how far a crest dips between two peaks, as shares of their height.
const JAGGEDNESS: f64 = 0.05;
const NOTCH: f64 = 0.14;
/// How much of the ground's color a peak takes on under a name.
const FADING: f32 = 0.4;

/// A cell whose mark is a mountain.
#[derive(Clone, Copy)]
pub(super) struct Mountain {
    pub mark: Mark,
    pub ground: Color,
}

/// The colors of the face in the light, the one in shadow, and the outline.
#[derive(Clone, Copy)]
pub(super) struct Rock {
    pub light: Color,
    pub shade: Color,
    pub ink: Color,
}

impl Rock {
    pub fn of(Mountain { mark, ground }: Mountain, theme: &Theme) -> Self {
        let rock = if mark == Mark::Glacier {
            Self { light: WHITE, shade: ground.mix(Color::hex(0x5f87b0), 0.5), ink: Color::hex(0x4a627e) }
        } else {
            Self { light: ground.lighter(0.45), shade: ground.darker(0.3), ink: ground.darker(0.68) }
        };
        if theme.is_inked {
            return Self { shade: theme.tinted(rock.shade).mix(theme.paper, 0.15), ink: theme.ink, ..rock };
        }
        rock
    }
}

/// A point of a crest.
#[derive(Clone, Copy)]
struct Peak {
    /// Where it stands, and how high it is, in pixels.
    base: Point,
    height: f64,
    rock: Rock,
    /// Picks its irregularities.
    noise_key: (i32, i32),
}

/// The drawings of `mountains`, which are filed by their places. Each comes with how far down the picture it stands.
pub(super) fn drawings(
    chart: &Chart<'_>,
    mountains: &FxHashMap<Cell, Mountain>,
    room: &Room,
) -> Vec<(f64, Vec<Shape>)> {
    let mut places: Vec<Cell> = mountains.keys().copied().collect();
    places.sort_unstable();
    let links = spines(chart, &places, mountains);
    let on_spine: FxHashSet<Cell> = links.iter().flatten().copied().collect();
    let peak_at = |place: Cell| peak(chart, place, mountains, on_spine.contains(&place), room);

    let mut drawings = Vec::new();
    for &place in &places {
        let peak = peak_at(place);
        drawings.push((peak.base.y, peak.drawing(chart)));
    }
    for [a, b] in links.into_iter().map(|link| link.map(peak_at)) {
        let noise_key = (a.noise_key.0 + b.noise_key.0, a.noise_key.1 + b.noise_key.1 + 1);
        let base = a.base.midpoint(b.base) + chart.wobble(noise_key.0, noise_key.1, 0.1);
        let lower = if a.height < b.height { a } else { b };
        let saddle = Peak { base, height: SADDLE * a.height.midpoint(b.height), rock: lower.rock, noise_key };
        for end in [a, b] {
            let [back, front] = if end.base.y < base.y { [end, saddle] } else { [saddle, end] };
            drawings.push((back.base.y.midpoint(front.base.y), ridge(chart, back, front)));
        }
        drawings.push((base.y, saddle.drawing(chart)));
    }
    drawings
}

/// The pairs of places that a crest joins. From each cell that is higher than both its neighbors along some line, and
/// from each at the tip of a range, a spine climbs by the steepest way. Summits then join the spine next to them.
fn spines(chart: &Chart<'_>, places: &[Cell], mountains: &FxHashMap<Cell, Mountain>) -> Vec<[Cell; 2]> {
    let height = |place: Cell| {
        let cell = chart.layout.nearest_source(place);
        (mountains.contains_key(&place), chart.world.elevation[cell], cell)
    };
    let highest_beside = |place: Cell| {
        let around = Direction::each(|side| place.step(side));
        around.into_iter().filter(|next| mountains.contains_key(next)).max_by_key(|&next| height(next))
    };
    let mut links = Vec::new();
    let mut is_climbed = FxHashSet::default();
    for &start in places {
        let is_above = |side: Direction| height(start) > height(start.step(side));
        if !Direction::EASTWARD.into_iter().any(|side| is_above(side) && is_above(side.turned(3))) {
            continue;
        }
        let mut place = start;
        while is_climbed.insert(place)
            && let Some(next) = highest_beside(place)
        {
            links.push([place.min(next), place.max(next)]);
            place = next;
        }
    }
    links.order();
    links.dedup();
    links
}

fn peak(chart: &Chart<'_>, place: Cell, mountains: &FxHashMap<Cell, Mountain>, is_on_spine: bool, room: &Room) -> Peak {
    let Chart { world, layout, theme, .. } = chart;
    let cell = layout.nearest_source(place);
    let noise_key = (2 * cell.col, 32 * cell.row);
    let neighbors = Direction::ALL.into_iter().filter(|&side| mountains.contains_key(&place.step(side))).count();
    let mut height = if is_on_spine { CREST + GAIN * neighbors as f64 } else { FOOTHILL };
    height *= 1.0 + 0.16 * chart.random_vector(noise_key.0 + 1, noise_key.1).x;
    if !chart.overland[cell].is_empty() || world.river_sides[cell].len() > 1 {
        height *= PASS;
    }
    let base = layout.center(place) + chart.wobble(noise_key.0, noise_key.1, 0.16);
    let mountain = mountains[&place];
    let mut rock = Rock::of(mountain, theme);
    if !room.is_free(Rect::from_center_size(base, Vec2::splat(layout.scaled(0.4)).to_size())) {
        let [light, shade, ink] = [rock.light, rock.shade, rock.ink].map(|color| color.mix(mountain.ground, FADING));
        rock = Rock { light, shade, ink };
    }
    Peak { base, height: layout.scaled(height), rock, noise_key }
}

impl Peak {
    fn summit(&self) -> Point {
        self.base - Vec2::new(0.0, LIFT * self.height)
    }

    /// A broken line from the summit down to the foot: a `side` of -1 is the western slope, 0 the spur that faces
    /// us, and 1 the eastern.
    fn slope(&self, chart: &Chart<'_>, side: f64) -> [Point; 6] {
        let fall = Vec2::new(side * SPREAD, 1.0 - 0.16 * side.abs());
        let steps = if side == 0.0 { SPUR } else { SHOULDER };
        let mut points = [self.summit(); 6];
        for ((point, (across, down)), number) in points[1..].iter_mut().zip(steps).zip(0..) {
            let jitter =
                chart.random_vector(self.noise_key.0, self.noise_key.1 + 8 + 6 * side as i32 + number) * JAGGEDNESS;
            let across = if side == 0.0 { across } else { across * fall.x };
            *point += (Vec2::new(across, down * fall.y) + jitter) * self.height;
        }
        points
    }

    fn pen(&self, chart: &Chart<'_>) -> Pen {
        Pen::new(self.rock.ink, chart.layout.scaled(0.03).max(0.7))
    }

    fn drawing(&self, chart: &Chart<'_>) -> Vec<Shape> {
        let [west, spur, east] = [-1.0, 0.0, 1.0].map(|side| self.slope(chart, side));
        let outline = west[..5].iter().rev().chain(&east[1..5]).copied();
        // A gully runs down from each shoulder, in the color of the other face.
        let gully = |slope: &[Point; 6]| {
            let mouth = slope[5].lerp(spur[5], 0.42);
            polyline([slope[2], slope[3].lerp(spur[4], 0.2), mouth, slope[3].lerp(spur[4], 0.42)])
        };
        vec![
            Shape::filled(polyline(west.iter().chain(&spur[5..]).chain(east.iter().rev()).copied()), self.rock.light),
            Shape::filled(between(&spur, &east), self.rock.shade),
            Shape::filled(gully(&west), self.rock.shade.mix(self.rock.light, 0.3)),
            Shape::filled(gully(&east), self.rock.shade.mix(self.rock.light, 0.4)),
            Shape::stroked(polyline(outline), self.pen(chart)),
        ]
    }
}

/// The crest between two points of a spine, and the tops of its flanks.
fn ridge(chart: &Chart<'_>, back: Peak, front: Peak) -> Vec<Shape> {
    let notch = back.summit().midpoint(front.summit()) + Vec2::new(0.0, NOTCH * front.height);
    let crest = [back.summit(), notch, front.summit()];
    let flank = |side: f64| between(&crest, &[back.slope(chart, side)[3], front.slope(chart, side)[4]]);
    let west = Shape::filled(flank(-1.0), front.rock.light);
    let east = Shape::filled(flank(1.0), front.rock.shade);
    // The flank that is turned away lies behind the other.
    let mut shapes = if front.base.x > back.base.x { vec![east, west] } else { vec![west, east] };
    shapes.push(Shape::stroked(polyline(crest), front.pen(chart)));
    shapes
}

/// The face between two lines that run the same way.
fn between(one: &[Point], other: &[Point]) -> BezPath {
    polyline(one.iter().chain(other.iter().rev()).copied())
}
