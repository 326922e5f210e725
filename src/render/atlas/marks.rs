//! Trees, peaks, reeds and the like, strewn over their terrain and kept off its roads and towns.

use kurbo::{Affine, Line, ParamCurveNearest, Point, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::ranges::{self, Mountain, Rock};
use super::room::Room;
use super::{Chart, units, warp};
use crate::hex::{Cell, Directions};
use crate::preset::rules::LEVELS;
use crate::preset::schema::{Course, Mark};
use crate::preset::{Color, Terrain};
use crate::render::canvas::{Scene, Shape, Sketch, SymbolId};
use crate::render::theme::Theme;
use crate::render::tints::tinted_ground;
use crate::render::{Layer, View};
use crate::sorting::Sorting;

/// Drawings of each mark, from the smallest to the largest.
const VARIANTS: usize = 6;
/// How far a mark strays from its spot, and how wide it counts as under a name, in cell widths.
const STRAY: f64 = 0.07;
const FOOTPRINT: f64 = 0.2;
/// A mark is left out if the shore is within this share of its distance from the center, further out.
const SHORE_MARGIN: f64 = 0.45;
/// How far a mark keeps from a road or a river, in cell widths.
const LINE_CLEARANCE: f64 = 0.2;
const OPACITY_UNDER_NAME: f32 = 0.38;

/// The preset's mark for a terrain, or else one that suits its altitude and wetness.
pub(in crate::render) fn mark_of(terrain: &Terrain, theme: &Theme) -> Mark {
    let percent = |level: u16| u32::from(level) * 100 / u32::from(LEVELS);
    let altitude = &terrain.claim.altitude;
    let wetness = &terrain.claim.wetness;
    if let Some(mark) = terrain.mark {
        mark
    } else if terrain.liquid && theme.is_inked && altitude.start == 0 {
        Mark::Waves
    } else if terrain.liquid || terrain.claim.is_empty() {
        Mark::None
    } else if percent(altitude.start) >= 85 {
        Mark::Peaks
    } else if percent(altitude.start) >= 70 {
        Mark::Hills
    } else if percent(wetness.start) >= 60 {
        Mark::Trees
    } else if percent(wetness.end) <= 30 {
        Mark::Dunes
    } else {
        Mark::None
    }
}

/// Where in a cell a mark may stand, in hundredths of its width from the top down, and the percent chance that it does.
fn spots(mark: Mark) -> (&'static [(f64, f64)], u64) {
    const GROVE: &[(f64, f64)] = &[(-14.0, -30.0), (24.0, -22.0), (-32.0, 6.0), (2.0, 4.0), (32.0, 16.0), (-8.0, 38.0)];
    const PAIR: &[(f64, f64)] = &[(-13.0, -15.0), (13.0, 19.0)];
    const TRIO: &[(f64, f64)] = &[(6.0, -24.0), (-20.0, 6.0), (16.0, 25.0)];
    match mark {
        Mark::None => (&[], 0),
        Mark::Trees | Mark::Conifers => (GROVE, 90),
        Mark::Palms | Mark::Marsh => (TRIO, 85),
        Mark::Grass => (PAIR, 26),
        Mark::Dunes => (PAIR, 62),
        Mark::Hills | Mark::Rocks => (PAIR, 80),
        Mark::Crystals | Mark::Mushrooms => (PAIR, 60),
        Mark::Clouds => (PAIR, 90),
        Mark::Stars => (TRIO, 55),
        Mark::Waves => (PAIR, 16),
        Mark::Peaks | Mark::Glacier => (&[(0.0, 0.0)], 100),
    }
}

/// One kind of mark on one cell.
struct Scatter {
    mark: Mark,
    ground: Color,
    spots: &'static [(f64, f64)],
    chance: u64,
}

/// The marks of a cell's overlays, or if they have none, its terrain's.
fn scatters_on(chart: &Chart<'_>, cell: Cell) -> impl Iterator<Item = Scatter> {
    /// Where two overlays share a cell, the later one stands behind the earlier, as trees do behind a hill.
    const FRONT: &[(f64, f64)] = &[(0.0, 24.0)];
    const BACK: &[(f64, f64)] = &[(-26.0, -10.0), (0.0, -26.0), (26.0, -10.0)];
    let Chart { world, theme, .. } = chart;
    let terrain = world.terrain[cell];
    let overlays = world.layers.overlays_at(cell);
    let ground = match chart.options.view {
        View::Political => theme.grounds[terrain],
        _ => tinted_ground(world, theme, terrain, &overlays),
    };
    let mut marks = overlays.iter().map(|&id| world.rules().overlays[id].mark).filter(|&mark| mark != Mark::None);
    let first = marks.next().unwrap_or(mark_of(world.terrain_at(cell), theme));
    let (spots, chance) = spots(first);
    let scatters = match marks.next_back() {
        None => [Some(Scatter { mark: first, ground, spots, chance }), None],
        Some(last) => {
            [(first, FRONT), (last, BACK)].map(|(mark, spots)| Some(Scatter { mark, ground, spots, chance: 100 }))
        }
    };
    scatters.into_iter().flatten()
}

#[inline(never)]
pub(super) fn draw(chart: &Chart<'_>, scene: &mut Scene, room: &Room) {
    if !chart.shows(Layer::Marks) {
        return;
    }
    let Chart { world, layout, theme, .. } = chart;
    let mut symbols = FxHashMap::default();
    let occupied = units::occupied_cells(chart);
    let mut marks = Vec::new();
    let mut mountains = FxHashMap::default();
    // A rim of its own terrain stays bare, as a frame.
    let is_marked = |cell: Cell| layout.map.is_interior(cell) || world.rules().edge.is_none();
    let cells = layout.cells(1).filter(|&(_, cell)| is_marked(cell) && !occupied.contains(&cell));
    for (place, cell) in cells {
        let center = layout.center(place);
        for Scatter { mark, ground, spots, chance } in scatters_on(chart, cell) {
            if matches!(mark, Mark::Peaks | Mark::Glacier) {
                mountains.insert(place, Mountain { mark, ground });
                continue;
            }
            let mut dice = chart.stream.numbered(chart.stream.at(cell.col, cell.row)).dice();
            let mirror = if dice.below(2) == 0 { 1.0 } else { -1.0 };
            for (&(x, y), number) in spots.iter().zip(0..) {
                let stray = chart.wobble(cell.col, 8 * cell.row + number, STRAY);
                let at = center + Vec2::new(x * mirror, y) * layout.scaled(0.01) + stray;
                if dice.below(100) >= chance
                    || is_on_road_or_river(chart, cell, center, at)
                    || is_by_shore(chart, cell, center, at)
                {
                    continue;
                }
                let variant = dice.index(VARIANTS);
                let footprint = Rect::from_center_size(at, Vec2::splat(layout.scaled(FOOTPRINT)).to_size());
                let is_under_name = !room.is_free(footprint);
                let symbol = *symbols.entry((mark, ground, variant, is_under_name)).or_insert_with(|| {
                    let opacity = if is_under_name { OPACITY_UNDER_NAME } else { 1.0 };
                    let shapes = drawing(mark, variant, ground, theme, layout.scaled(1.0));
                    scene.define(shapes.into_iter().map(|shape| shape.faded(opacity)).collect())
                });
                marks.push((at.y, Drawn::Stamp(symbol, at)));
            }
        }
    }
    marks.extend(ranges::drawings(chart, &mountains, room).into_iter().map(|(y, shapes)| (y, Drawn::Shapes(shapes))));
    // From the back to the front: the painter's algorithm.
    marks.order_by(|a, b| a.0.total_cmp(&b.0));
    for (_, mark) in marks {
        match mark {
            Drawn::Stamp(symbol, at) => scene.stamp(symbol, at),
            Drawn::Shapes(shapes) => shapes.into_iter().for_each(|shape| scene.add(shape)),
        }
    }
}

/// Whether `at` is on a road or a river of `cell`, which is drawn round `center`.
fn is_on_road_or_river(chart: &Chart<'_>, cell: Cell, center: Point, at: Point) -> bool {
    let layout = &chart.layout;
    let is_near = |line: Line| line.nearest(at, 0.1).distance_sq < layout.scaled(LINE_CLEARANCE).powi(2);
    let roads = if chart.shows(Layer::Roads) { chart.overland[cell] } else { Directions::default() };
    let spoke = |side| Line::new(center, center + layout.to_side(side));
    let river = |side| match chart.world.rules().rivers.course {
        Course::Sides => layout.side_line(center, side),
        Course::Centers => spoke(side),
    };
    roads.iter().map(spoke).any(is_near) || chart.world.river_sides[cell].iter().map(river).any(is_near)
}

/// A cove may reach well into a cell, so marks keep to the middle of one on a shore.
fn is_by_shore(chart: &Chart<'_>, cell: Cell, center: Point, at: Point) -> bool {
    let is_liquid = chart.world.terrain_at(cell).liquid;
    let outward = at + (at - center) * SHORE_MARGIN;
    !chart.options.crisp && chart.is_afloat(outward - warp::push(chart, at, &warp::BROAD)) != is_liquid
}

enum Drawn {
    Stamp(SymbolId, Point),
    Shapes(Vec<Shape>),
}

/// One mark round the origin, in shades of its `ground`.
pub(in crate::render) fn drawing(mark: Mark, variant: usize, ground: Color, theme: &Theme, size: f64) -> Vec<Shape> {
    let contrast = |share: f32| {
        if ground.lightness() < 0.3 || mark == Mark::Stars { ground.lighter(share) } else { ground.darker(share) }
    };
    let ink = |share: f32| if theme.is_inked { theme.ink.mix(ground, 0.55 - 0.7 * share) } else { contrast(share) };
    let (light, shade) = if theme.is_inked {
        (theme.paper.lighter(0.3), ground.mix(theme.ink, 0.45))
    } else {
        (ground.lighter(0.2), ground.darker(0.2))
    };
    let mut sketch = Sketch::new(size, ink(0.55));
    sketch.line_width *= 0.85;
    sketch.transform *= Affine::scale(0.85 + 0.06 * variant as f64);
    match mark {
        Mark::None => &mut sketch,
        Mark::Grass => sketch.stroke("M-7 4Q-8 -1 -11 -3M-2 4Q-2 -3 -4 -8M3 4Q3 -2 6 -6M7 4Q9 1 11 0", ink(0.25), 1.0),
        Mark::Trees => {
            let crown =
                "M-10 8C-19 7 -19 -5 -12 -7C-13 -18 1 -21 5 -14C14 -16 18 -7 13 -2C18 4 13 10 7 8C3 12 -6 12 -10 8Z";
            sketch.stroke("M0 8V16", ink(0.55), 1.5).fill(crown, light.mix(ground, (variant % 3) as f32 * 0.3));
            sketch.fill("M-10 8C0 7 9 1 11 -12C15 -10 16 -6 13 -2C18 4 13 10 7 8C3 12 -6 12 -10 8Z", shade).line(crown)
        }
        Mark::Conifers => {
            let crown = "M0 -22L8 -6H4L13 10H-13L-4 -6H-8Z";
            sketch
                .stroke("M0 10V16", ink(0.55), 1.4)
                .fill(crown, light)
                .fill("M0 -22L8 -6H4L13 10H1Z", shade)
                .line(crown)
        }
        Mark::Palms => {
            sketch.stroke("M-2 17Q3 4 1 -7", ink(0.55), 1.5);
            sketch.solid("M1 -7Q-10 -14 -18 0Q-9 -6 1 -7Q-4 -22 -14 -17Q-5 -14 1 -7Q6 -22 16 -16Q7 -14 1 -7Q13 -12 19 2Q10 -5 1 -7Z", light)
        }
        Mark::Marsh => {
            let water = if theme.is_inked { ink(0.4) } else { theme.river.mix(ground, 0.25) };
            sketch.stroke("M-15 5H15M-8 11H9", water, 1.1).stroke(
                "M0 4V-11M-5 4L-8 -7M5 4L8 -7M-9 4L-13 -1M9 4L13 -1",
                ink(0.5),
                1.0,
            )
        }
        Mark::Dunes => {
            sketch.fill("M2 -6Q10 2 22 4Q10 7 3 4Q6 0 2 -6Z", ground.mix(Color::hex(0xa8702c), 0.25));
            let ridge = if theme.is_inked { ink(0.4) } else { ground.mix(Color::hex(0x8a5a20), 0.5) };
            sketch.stroke("M-22 5Q-8 1 2 -6Q10 2 22 4", ridge, 1.0)
        }
        Mark::Hills => {
            sketch.fill("M-24 9Q-10 -14 1 -13Q12 -13 24 9Z", light).fill("M1 -13Q12 -13 24 9H6Q11 -3 1 -13Z", shade);
            sketch.stroke("M-24 9Q-10 -14 1 -13Q12 -13 24 9", ink(0.45), 1.1)
        }
        Mark::Rocks => sketch
            .solid("M-14 8L-11 -4L-2 -9L7 -3L9 8Z", light)
            .fill("M-2 -9L7 -3L9 8H0Z", shade)
            .solid("M9 9L12 2L18 3L20 9Z", light),
        Mark::Waves => sketch.stroke(
            "M-18 0Q-13 5 -9 -2Q-4 5 0 -2Q4 5 9 -2Q13 5 18 0",
            if theme.is_inked { ink(0.25) } else { ground.lighter(0.35) },
            1.0,
        ),
        Mark::Stars if variant < VARIANTS - 1 => {
            sketch.fill(&Sketch::circle(0.0, 0.0, 1.0 + 0.45 * variant as f64), contrast(0.35 + 0.12 * variant as f32))
        }
        Mark::Stars => sketch.fill("M0 -9Q1 -1 9 0Q1 1 0 9Q-1 1 -9 0Q-1 -1 0 -9Z", contrast(0.9)),
        Mark::Crystals => {
            sketch.solid("M-4 12L-17 0L-17 -8L-9 -6L0 10Z", shade).solid("M2 12L10 -7L17 -10L18 -2L7 12Z", light);
            sketch.solid("M-4 12L-6 -11L0 -21L6 -11L4 12Z", ground.lighter(0.65)).stroke("M0 -19V11", ink(0.3), 0.7)
        }
        Mark::Mushrooms => sketch
            .solid("M-3 13V0H3L4 13Z", ground.lighter(0.7))
            .solid("M-14 1Q-12 -14 0 -14Q12 -14 14 1Q0 4 -14 1Z", theme.tinted(Color::hex(0xc2705a))),
        Mark::Clouds => {
            let wisp = contrast(0.6).faded(0.07);
            for (x, y, radius) in [(-14.0, 4.0, 34.0), (16.0, -6.0, 27.0), (0.0, 0.0, 17.0)] {
                sketch.fill(&Sketch::circle(x, y, radius), wisp);
            }
            &mut sketch
        }
        // This lone peak is for keys and tiles. A map joins its mountains into ranges.
        Mark::Peaks | Mark::Glacier => {
            let rock = Rock::of(Mountain { mark, ground }, theme);
            let ridge = "M-39 21L-18 -13L-11 -15L4 -34L14 -11L23 -4L38 21";
            sketch.fill(ridge, rock.light).fill("M4 -34L14 -11L23 -4L38 21H4L8 7L-1 -7L5 -16Z", rock.shade);
            sketch.stroke(ridge, rock.ink, 1.25)
        }
    };
    sketch.shapes
}
