//! Names that spread over an area: countries, seas, forests and the like.

use kurbo::{Point, Rect, Vec2};

use super::{Board, SMALLEST, points};
use crate::hex::Cell;
use crate::preset::Color;
use crate::preset::rules::FeatureRule;
use crate::preset::schema::FeatureKind;
use crate::render::atlas::Chart;
use crate::render::atlas::territories::{Division, Territory};
use crate::render::lettering::{Face, Lettering, Midline, TextLine};
use crate::world::Feature;

/// Areas narrower than this many pixels go unnamed.
const NARROWEST: f64 = 55.0;
/// On water darker than this, names are pale. They then keep off ground that is lighter than the second.
const DARK_WATER: f32 = 0.6;
const PALE_GROUND: f32 = 0.8;
/// A feature of this many cells is lettered in capitals.
const GRAND: u32 = 40;
/// The least and the greatest size of each kind of name, in pixels of a screen that shows the whole map.
const COUNTRY_SIZES: (f64, f64) = (15.0, 24.0);
const SEA_SIZES: (f64, f64) = (11.5, 21.0);
const OTHER_SIZES: (f64, f64) = (0.0, 17.0);
/// The tilts that a name may take, in radians, the best first.
const TILTS: [f64; 7] = [0.0, -0.3, 0.3, -0.6, 0.6, -1.0, 1.0];
/// The places that are tried, on a sunflower (Vogel) spiral out from the area's center, and how many count as near it.
const PLACES: u32 = 60;
const NEAR_PLACES: u32 = 14;
const GOLDEN_ANGLE: f64 = 2.399_963;
/// The best first: a modest name in the middle of an area reads better than a grand one along its edge.
const SETTINGS: [Typesetting; 6] = [
    Typesetting { size: 1.0, tracking: 0.4, inside: 1.0, places: NEAR_PLACES },
    Typesetting { size: 0.9, tracking: 0.22, inside: 1.0, places: NEAR_PLACES },
    Typesetting { size: 0.78, tracking: 0.12, inside: 1.0, places: NEAR_PLACES },
    Typesetting { size: 0.9, tracking: 0.22, inside: 0.95, places: PLACES },
    Typesetting { size: 0.78, tracking: 0.12, inside: 0.9, places: PLACES },
    Typesetting { size: 0.66, tracking: 0.05, inside: 0.7, places: PLACES },
];
/// The last resort, for a name that is longer than its area.
const OVERHANGING: Typesetting = Typesetting { size: 0.7, tracking: 0.03, inside: 0.2, places: PLACES };

/// One way to set a name.
#[derive(Clone, Copy, PartialEq)]
struct Typesetting {
    /// A share of the area's full size of lettering.
    size: f64,
    tracking: f64,
    /// The share of the name that must lie inside the area.
    inside: f64,
    places: u32,
}

struct Area<'a> {
    name: &'a str,
    words: String,
    face: Face,
    color: Color,
    halo: Color,
    center: Point,
    /// About how wide it is, in pixels.
    extent: f64,
    size: f64,
    holds: &'a dyn Fn(Cell) -> bool,
    /// Where the middle of the name must lie, if not just anywhere that it holds.
    anchor: Option<&'a dyn Fn(Cell) -> bool>,
}

impl Area<'_> {
    fn lettering(&self, setting: Typesetting) -> Lettering {
        let size = (self.size * setting.size).max(SMALLEST);
        Lettering { tracking: setting.tracking, ..Lettering::haloed(size, self.color, self.halo) }
    }
}

/// The size of lettering for an area `extent` pixels wide. It grows with the root of that, as it is seen on a screen.
fn size_for(chart: &Chart<'_>, extent: f64, weight: f64, (least, greatest): (f64, f64)) -> f64 {
    let pixel = chart.screen_pixel();
    ((weight * (extent / pixel).sqrt()).clamp(least, greatest) * pixel).max(SMALLEST)
}

pub(super) fn name_country(board: &mut Board<'_>, country: &Territory) {
    let chart = board.chart;
    let side = &chart.world.sides[country.position];
    let Some(center) = chart.layout.place_of(side.center) else { return };
    let is_home = |cell: Cell| {
        Division::Countries.holder(chart, cell) == Some(country.position) && chart.world.terrain_at(cell).usable
    };
    let extent = chart.layout.scaled(1.2 * (country.land.max(9) as f64).sqrt());
    let toward_lettering = if chart.theme.is_inked { 1.0 } else { (0.15 + side.color.lightness()).clamp(0.4, 0.68) };
    let area = Area {
        name: &side.name,
        words: side.name.to_uppercase(),
        face: Face::Bold,
        color: side.color.mix(chart.theme.lettering, toward_lettering),
        halo: chart.theme.halo,
        center: country.centroid().unwrap_or(chart.layout.center(center)),
        extent,
        size: size_for(chart, extent, 1.3, COUNTRY_SIZES),
        holds: &is_home,
        anchor: None,
    };
    // A name that is too long for its country runs out to sea, sooner than over a neighbor.
    // Its middle stays on land, or it would be read as the name of the sea.
    let is_not_foreign =
        |cell: Cell| Division::Countries.holder(chart, cell).is_none_or(|side| side == country.position);
    let with_sea = Area {
        words: area.words.clone(),
        size: 0.85 * area.size,
        holds: &is_not_foreign,
        anchor: Some(&is_home),
        ..area
    };
    if spread(board, &area, false) || spread(board, &with_sea, false) || spread(board, &area, true) {
        return;
    }
    // A country too small or too crowded to hold its name gets it nearby.
    let nearby = Area { extent: 2.0 * extent.max(8.0 * area.size), size: 0.8 * area.size, holds: &|_| true, ..area };
    spread(board, &nearby, false);
}

pub(super) fn name_province(board: &mut Board<'_>, province: &Territory) {
    let chart = board.chart;
    let extent = chart.layout.scaled((province.land as f64).sqrt());
    if extent < NARROWEST {
        return;
    }
    let Some(center) = province.centroid() else { return };
    let name = &chart.world.provinces[province.position].name;
    let area = Area {
        name,
        words: name.clone(),
        face: Face::SmallCaps,
        color: chart.theme.lettering.mix(chart.theme.halo, 0.2),
        halo: chart.theme.halo,
        center,
        extent,
        size: size_for(chart, extent, 0.85, OTHER_SIZES),
        holds: &|cell| chart.world.province_at(cell) == Some(province.position),
        anchor: None,
    };
    spread(board, &area, false);
}

/// Each kind has its own look: water is in blue italics, a landmass in grey small capitals, and a forest, a desert or a
/// range in dark italics. So none is taken for a country, which is in bold capitals of its color.
pub(super) fn name_area(board: &mut Board<'_>, feature: &Feature, rule: &FeatureRule) {
    let chart = board.chart;
    let Chart { world, theme, .. } = chart;
    let extent = chart.layout.scaled(f64::from(feature.size).sqrt());
    if extent < NARROWEST {
        return;
    }
    let Some(place) = chart.layout.place_of(feature.at) else { return };
    let ground_at = |cell: Cell| theme.grounds[world.terrain[cell]];
    let ground = ground_at(feature.at);
    let is_water = world.terrain_at(feature.at).liquid;
    let is_grand = feature.size >= GRAND && rule.kind != FeatureKind::Bay;
    let is_pale = is_water && ground.lightness() < DARK_WATER && !theme.is_inked;
    let holds = |cell: Cell| {
        rule.terrain[world.terrain[cell]]
            && chart.layout.map.is_interior(cell)
            && !(is_pale && ground_at(cell).lightness() > PALE_GROUND)
    };
    let (color, halo) = theme.lettering_on(ground);
    let mut area = Area {
        name: &feature.name,
        words: feature.name.clone(),
        face: Face::Italic,
        color,
        halo,
        center: chart.layout.center(place),
        extent,
        size: size_for(chart, extent, 0.95, OTHER_SIZES),
        holds: &holds,
        anchor: None,
    };
    if is_water {
        // The halo is a tone of the water, so that a wide name lies in it and not on top of it.
        area.color = if is_pale { ground.lighter(0.93) } else { theme.water_ink };
        area.halo = if is_pale { ground.darker(0.35) } else { ground.lighter(0.3) };
        if is_grand {
            area.words = feature.name.to_uppercase();
            area.size = size_for(chart, extent, 1.0, SEA_SIZES);
        }
    } else if rule.kind == FeatureKind::Land {
        area.face = Face::SmallCaps;
        area.color = color.mix(halo, 0.25);
        area.size = size_for(chart, extent, 1.1, OTHER_SIZES);
    }
    spread(board, &area, rule.kind != FeatureKind::Land || !is_grand);
}

/// Tries ever smaller settings, on one line and on two. If none fits inside, it may stand level across or beside it.
/// False if it finds no room at all.
fn spread(board: &mut Board<'_>, area: &Area<'_>, may_overhang: bool) -> bool {
    let mut forms = vec![vec![board.fonts.shape(&area.words, area.face)]];
    let spaces = area.words.match_indices(' ').map(|(at, _)| at);
    if let Some(middle) = spaces.min_by_key(|at| at.abs_diff(area.words.len() / 2)) {
        let top = board.fonts.shape(&area.words[..middle], area.face);
        let bottom = board.fonts.shape(&area.words[middle + 1..], area.face);
        forms.push(vec![top, bottom]);
    }
    for setting in SETTINGS.into_iter().chain(may_overhang.then_some(OVERHANGING)) {
        for lines in &forms {
            let tilts = if lines.len() > 1 || setting == OVERHANGING { &TILTS[..1] } else { &TILTS[..] };
            if let Some(midlines) = tilts.iter().find_map(|&tilt| find_room(board, area, lines, setting, tilt)) {
                board.write(area.name, &area.lettering(setting), lines.iter().zip(midlines));
                return true;
            }
        }
    }
    let may_stand_beside = may_overhang && area.extent < 3.0 * NARROWEST;
    if !may_stand_beside {
        return false;
    }
    let one_line = &forms[0][0];
    let lettering = area.lettering(OVERHANGING);
    let spot = Rect::from_center_size(area.center, (area.extent / 2.0, area.extent / 2.0));
    let Some(midline) = points::beside(board, one_line, &lettering, spot) else { return false };
    board.write(area.name, &lettering, [(one_line, midline)]);
    true
}

/// The course of each line at the place nearest the center where all fit.
fn find_room(
    board: &Board<'_>,
    area: &Area<'_>,
    lines: &[TextLine],
    setting: Typesetting,
    tilt: f64,
) -> Option<Vec<Midline>> {
    let layout = &board.chart.layout;
    let lettering = area.lettering(setting);
    let cell_at = |point: Point| layout.source(layout.cell_near(point));
    let is_inside = |point: Point| cell_at(point).is_some_and(area.holds);
    let along = Vec2::from_angle(tilt);
    let half_height = along.turn_90() * (0.5 * lettering.size);
    // The course of line number `index` of a name whose middle is at `center`, if it fits there.
    let fitting_midline = |center: Point, index: usize| {
        let line = &lines[index];
        let width = line.width(&lettering);
        let down = (index as f64 - (lines.len() - 1) as f64 / 2.0) * 1.3 * lettering.size;
        let center = center + Vec2::new(0.0, down);
        // The top and the bottom of the line are probed at 11 points along it.
        let mut inside = 11.0;
        for step in -5..=5 {
            let point = center + along * ((width + lettering.size) * f64::from(step) / 10.0);
            if !is_inside(point - half_height) || !is_inside(point + half_height) {
                inside -= 1.0;
                if inside < 11.0 * setting.inside - 0.5 {
                    return None;
                }
            }
        }
        let midline = Midline { center, angle: tilt, bend: if tilt == 0.0 { 0.0 } else { 0.35 / width } };
        board.fits(line, &lettering, midline).then_some(midline)
    };
    for number in 0..setting.places {
        let away = 0.5 * area.extent * (f64::from(number) / f64::from(PLACES)).sqrt();
        let center = area.center + Vec2::from_angle(GOLDEN_ANGLE * f64::from(number)) * away;
        if !cell_at(center).is_some_and(area.anchor.unwrap_or(area.holds)) {
            continue;
        }
        let midlines: Option<Vec<Midline>> = (0..lines.len()).map(|index| fitting_midline(center, index)).collect();
        if midlines.is_some() {
            return midlines;
        }
    }
    None
}
