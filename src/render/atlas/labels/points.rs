//! Names that stand beside a point: units and peaks.

use kurbo::{Rect, Triangle, Vec2};

use super::{Board, SMALLEST};
use crate::render::atlas::units::{Placed, Rank};
use crate::render::canvas::{Pen, Shape};
use crate::render::lettering::{Face, Lettering, Midline, TextLine};
use crate::world::Feature;

/// The size of the names of capitals and of other chief places, in pixels of a screen that shows the whole map.
const CAPITAL_ON_SCREEN: f64 = 11.5;
const CHIEF_ON_SCREEN: f64 = 9.5;
/// A peak is named only if it stands out for this many pixels, so a small scale shows few.
const LEAST_PEAK_REACH: f64 = 120.0;
/// The sides of its icon on which a name may stand, the best first.
const SIDES: [(f64, f64); 10] = [
    (0.0, 1.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, -1.0),
    (0.6, 1.0),
    (-0.6, 1.0),
    (0.6, -1.0),
    (-0.6, -1.0),
    (1.0, 0.6),
    (-1.0, 0.6),
];

pub(super) fn name_unit(board: &mut Board<'_>, icon: &Placed<'_>) {
    let chart = board.chart;
    let kind = chart.world.unit_type(icon.unit);
    // The size in cell widths, the least size in pixels, and the narrowest cells that show the name.
    let (face, scale, least, smallest_cell) = match Rank::of(kind) {
        Rank::City => (Face::Bold, 0.5, 13.0, 3),
        Rank::Town => (Face::Bold, 0.4, 11.0, 10),
        Rank::Stronghold => (Face::Serif, 0.37, SMALLEST, 16),
        Rank::Hamlet => (Face::Serif, 0.33, SMALLEST, 20),
        Rank::Token => (Face::Italic, 0.3, SMALLEST, 28),
    };
    if chart.layout.size < smallest_cell {
        return;
    }
    let Some(name) = &icon.unit.name else { return };
    let line = board.fonts.shape(name, face);
    let usual = chart.layout.scaled(scale).max(least);
    let grand = chart.screen_pixel() * if kind.is_capital { CAPITAL_ON_SCREEN } else { CHIEF_ON_SCREEN };
    let sizes = if icon.is_chief && grand > usual { vec![grand, grand.midpoint(usual), usual] } else { vec![usual] };
    let (color, halo) = chart.theme.lettering_on(chart.theme.grounds[chart.world.terrain[icon.unit.at]]);
    for size in sizes {
        let lettering = Lettering::haloed(size, color, halo);
        if let Some(midline) = beside(board, &line, &lettering, icon.bounds) {
            board.write(name, &lettering, [(&line, midline)]);
            return;
        }
    }
}

pub(super) fn name_peak(board: &mut Board<'_>, peak: &Feature) {
    let chart = board.chart;
    if chart.layout.scaled(peak.size.into()) < LEAST_PEAK_REACH {
        return;
    }
    let Some(place) = chart.layout.place_of(peak.at) else { return };
    let lettering = Lettering::haloed(chart.layout.scaled(0.31).max(SMALLEST), chart.theme.lettering, chart.theme.halo);
    let center = chart.layout.center(place);
    let half = 0.38 * lettering.size;
    let summit = Triangle::new(
        center + Vec2::new(0.0, -half),
        center + Vec2::new(half, 0.7 * half),
        center + Vec2::new(-half, 0.7 * half),
    );
    let summit = Shape::filled(summit, chart.theme.lettering).outlined(Pen::new(chart.theme.halo, 1.0));
    let line = board.fonts.shape(&peak.name, Face::Italic);
    if board.is_free(summit.bounds())
        && let Some(midline) = beside(board, &line, &lettering, summit.bounds())
    {
        board.write(&peak.name, &lettering, [(&line, midline)]);
        board.mark(summit);
    }
}

/// The best free place next to `icon`, if possible one that hides no road.
pub(super) fn beside(board: &Board<'_>, line: &TextLine, lettering: &Lettering, icon: Rect) -> Option<Midline> {
    let room = line.boxes(lettering, Midline::level(kurbo::Point::ZERO)).reduce(|all, one| all.union(one))?;
    let reach = Vec2::new(icon.width() + room.width(), icon.height() + room.height()) / 2.0 + Vec2::new(0.5, 0.5);
    let midlines = SIDES
        .map(|(x, y)| Midline::level(icon.center() + Vec2::new(x * reach.x, y * reach.y) - room.center().to_vec2()));
    let layout = &board.chart.layout;
    let world = board.chart.world;
    let roads_under = |midline: &Midline| {
        let cells =
            [-0.35, 0.0, 0.35].map(|share| layout.cell_near(midline.center + Vec2::new(share * room.width(), 0.0)));
        let cells = cells.into_iter().filter_map(|place| layout.source(place));
        let roads = cells.clone().filter(|&cell| !board.chart.overland[cell].is_empty()).count();
        // A name that hid the end of a lane would cut it off from its port.
        let at_sea = cells.filter(|&cell| world.terrain_at(cell).liquid);
        let lanes =
            at_sea.filter(|&cell| world.routes().any(|(route, sides)| route.is_afloat() && !sides[cell].is_empty()));
        roads / 2 + lanes.count()
    };
    midlines.into_iter().filter(|&midline| board.is_free(room + midline.center.to_vec2())).min_by_key(roads_under)
}
