//! Plate tectonics, as it stands at one moment.
//!
//! The plates are the regions of a weighted Voronoi diagram, bent by noise. Weights make their edges arcs, and some
//! plates larger than others. Each drifts one way, and some carry a continent. A continent reaches up to an edge where
//! the plates close, and an ocean has opened where they part, with coasts that fit each other.

mod edges;

use edges::Edge;

use super::centers::{Center, Centers};
use super::falloff::{distance_from_rim, drop_near_rim, smoothstep};
use super::fractal::{Fractal, Warp};
use super::{Ingredient, Plane};
use crate::hex::Cell;
use crate::preset::schema::PlateSettings;
use crate::random::{Dice, Stream};

// These lengths are shares of the width of an average plate.
/// The swirls that bend the edges.
const SWIRL_WIDTH: f64 = 1.0;
/// Continents end about this far from the rim, and what strays nearer than half of that is sunk.
const RIM_MARGIN: f64 = 0.25;
/// The ground climbs this far from the ocean floor to the shelf, and this far from there to the heart of a continent.
const SLOPE_WIDTH: f64 = 0.2;
const PLAIN_WIDTH: f64 = 0.25;
/// The step between the places at which the area of the continents is measured.
const SURVEY_STEP: f64 = 0.125;

const SWIRL_OCTAVES: u32 = 5;
/// The heights of the ocean floor and of the heart of a continent. The shelf is at 0.
const OCEAN_FLOOR: f64 = -1.5;
const HEARTLAND: f64 = 0.7;
/// Distances to a plate's centre are multiplied by 1, give or take this. More makes sizes more unequal.
const SIZE_VARIATION: f64 = 0.22;
/// The slowest that a plate drifts, where the fastest is 1.
const SLOWEST: f64 = 0.5;
/// So many plates bear on a place. Seldom do more come together.
const NEAREST: usize = 4;
/// In cell widths. A narrower range would fall between the cells.
const NARROWEST_RANGE: f64 = 1.5;
/// Summits and passes follow each other along a range at about this many times its width.
const SUMMIT_SPACING: f64 = 2.2;
const SUMMIT_OCTAVES: u32 = 5;
const SUMMIT_ROUGHNESS: f64 = 0.7;

/// `land_share` is how much of the world the continents are to cover, unless the settings say.
pub(super) fn plates(plane: Plane, settings: &PlateSettings, land_share: f64, stream: Stream) -> Ingredient<'static> {
    let crust = Crust::new(plane, settings, land_share, stream);
    Box::new(move |cells| crust.heights(cells))
}

#[derive(Clone, Copy, Default)]
struct Plate {
    drift: [f64; 2],
    /// Distances to its centre count so many times, so more makes it smaller.
    smallness: f64,
    has_continent: bool,
}

impl Plate {
    fn random(dice: &mut Dice) -> Self {
        let smallness = 1.0 + SIZE_VARIATION * either_way(dice);
        // Rejection sampling gives every heading the same chance, and needs no sine.
        loop {
            let drift = [either_way(dice), either_way(dice)];
            if (SLOWEST..=1.0).contains(&length(drift)) {
                return Self { drift, smallness, has_continent: false };
            }
        }
    }
}

/// From -1 to 1.
fn either_way(dice: &mut Dice) -> f64 {
    2.0 * dice.percent().share() - 1.0
}

fn length([x, y]: [f64; 2]) -> f64 {
    (x * x + y * y).sqrt()
}

/// A plate, as seen from one place.
#[derive(Clone, Copy, Default)]
struct NearPlate {
    number: usize,
    way_to_center: [f64; 2],
    /// Weighted by the plate's smallness. The place is on the plate for which this is least.
    distance: f64,
}

struct Crust {
    plane: Plane,
    centers: Centers,
    plates: Vec<Plate>,
    warp: Warp,
    summits: Fractal,
    /// These three are in cell widths.
    plate_width: f64,
    range_width: f64,
    drifted: f64,
}

impl Crust {
    fn new(plane: Plane, settings: &PlateSettings, land_share: f64, stream: Stream) -> Self {
        let count = Centers::fitting(plane, settings.count.0);
        let plate_width = (plane.width * plane.height / count).sqrt();
        let range_width = plane.length(settings.range_width).max(NARROWEST_RANGE);
        let swirl = SWIRL_WIDTH * plate_width;
        let summit_spacing = SUMMIT_SPACING * range_width;
        let mut dice = stream.named("drift").dice();
        let mut crust = Self {
            plane,
            centers: Centers::new(plane, count as usize, stream),
            plates: (0..count as usize).map(|_| Plate::random(&mut dice)).collect(),
            warp: Warp::new(plane, swirl, swirl * settings.warp.share(), SWIRL_OCTAVES, stream.named("warp")),
            summits: Fractal::new(plane, summit_spacing, SUMMIT_OCTAVES, SUMMIT_ROUGHNESS, stream.named("summits")),
            plate_width,
            range_width,
            drifted: settings.drift.share() * plate_width,
        };
        crust.choose_continents(settings.land.map_or(land_share, |land| land.share()), &mut dice);
        crust
    }

    /// Gives continents to plates at random, until they cover about a `share` of the world.
    fn choose_continents(&mut self, share: f64, dice: &mut Dice) {
        let map = self.plane.map;
        let step = ((SURVEY_STEP * self.plate_width) as usize).max(1);
        let mut areas = vec![0.0; self.plates.len()];
        let mut still_wanted = 0.0;
        for row in (0..map.height()).step_by(step) {
            let cells: Vec<Cell> = map.span(row).step_by(step).map(|col| Cell::new(col, row)).collect();
            for (place, near) in self.survey(&cells) {
                still_wanted += share;
                if self.inland(&near, 0).min(self.clear_of_rim(place)) > 0.0 {
                    areas[near[0].number] += 1.0;
                }
            }
        }
        let mut order: Vec<usize> = (0..self.plates.len()).collect();
        dice.shuffle(&mut order);
        for number in order {
            // A continent is added if the total is then nearer to the goal than it is now.
            if areas[number] < 2.0 * still_wanted {
                self.plates[number].has_continent = true;
                still_wanted -= areas[number];
            }
        }
    }

    /// Where the swirls move each of `cells` to, and the plates nearest to that place.
    fn survey(&self, cells: &[Cell]) -> Vec<([f64; 2], [NearPlate; NEAREST])> {
        let mut surveyed = Vec::with_capacity(cells.len());
        self.centers.for_each_place(&self.warp.positions(cells), |place, centers| {
            surveyed.push((place, self.nearest(place, centers)));
        });
        surveyed
    }

    /// They begin with the place's own. If there are too few, the rest are infinitely far.
    fn nearest(&self, [x, y]: [f64; 2], centers: &[Center]) -> [NearPlate; NEAREST] {
        let mut near = [NearPlate { distance: f64::INFINITY, ..NearPlate::default() }; NEAREST];
        for &Center { number, at } in centers {
            let way_to_center = [at[0] - x, at[1] - y];
            let distance = length(way_to_center) * self.plates[number].smallness;
            // An insertion sort.
            let mut rank = NEAREST - 1;
            if distance < near[rank].distance {
                while rank > 0 && distance < near[rank - 1].distance {
                    near[rank] = near[rank - 1];
                    rank -= 1;
                }
                near[rank] = NearPlate { number, way_to_center, distance };
            }
        }
        near
    }

    fn edge(&self, own: NearPlate, other: NearPlate) -> Edge {
        Edge::between(own, self.plates[own.number], other, self.plates[other.number])
    }

    /// How far a place lies within the continent that plate `near[own]` has or would have. Outside it is negative.
    fn inland(&self, near: &[NearPlate], own: usize) -> f64 {
        let mut inland = f64::INFINITY;
        for (other, &sighting) in near.iter().enumerate() {
            if other != own && sighting.distance.is_finite() {
                inland = inland.min(self.edge(near[own], sighting).inland(self.drifted, self.range_width));
            }
        }
        inland
    }

    /// How far a place lies within the line at which the rim ends any continent.
    fn clear_of_rim(&self, place: [f64; 2]) -> f64 {
        distance_from_rim(self.plane, place) - RIM_MARGIN * self.plate_width
    }

    /// The height of the ocean floor, the slope, the shelf or the plains.
    fn ground(&self, inland: f64) -> f64 {
        let inland = inland / self.plate_width;
        if inland < 0.0 {
            OCEAN_FLOOR * smoothstep((-inland / SLOPE_WIDTH).min(1.0))
        } else {
            let rise = (inland / PLAIN_WIDTH).min(1.0);
            HEARTLAND * rise * (2.0 - rise)
        }
    }

    fn heights(&self, cells: &[Cell]) -> Vec<f64> {
        let summits = self.summits.rolling(&self.plane.positions(cells));
        let surveyed = cells.iter().zip(self.survey(cells)).zip(summits);
        surveyed.map(|((&cell, (place, near)), summit)| self.height(cell, place, &near, summit)).collect()
    }

    fn height(&self, cell: Cell, place: [f64; 2], near: &[NearPlate], summit: f64) -> f64 {
        let near = &near[..near.partition_point(|sighting| sighting.distance.is_finite())];
        let mut inland = f64::NEG_INFINITY;
        let mut highest: f64 = 0.0;
        let mut deepest: f64 = 0.0;
        for own in 0..near.len() {
            if self.plates[near[own].number].has_continent {
                inland = inland.max(self.inland(near, own));
            }
            for other in own + 1..near.len() {
                let relief = self.relief(near, own, other, summit);
                highest = highest.max(relief);
                deepest = deepest.min(relief);
            }
        }
        let clear_of_rim = self.clear_of_rim(place);
        let margin = RIM_MARGIN * self.plate_width;
        let fading = (1.0 + clear_of_rim / margin).clamp(0.0, 1.0);
        let rim_drop = drop_near_rim(self.plane, self.plane.position(cell), margin / 2.0);
        self.ground(inland.min(clear_of_rim)) + fading * (highest + deepest) + rim_drop
    }

    /// What the edge between two of the `near` plates adds to the ground.
    /// It dies away where a third comes between them.
    fn relief(&self, near: &[NearPlate], own: usize, other: usize, summit: f64) -> f64 {
        if edges::is_out_of_reach(near[own], near[other], self.range_width) {
            return 0.0;
        }
        let third = (0..near.len()).find(|&third| third != own && third != other);
        let to_pair = (near[own].distance + near[other].distance) / 2.0;
        let past_the_end = third.map_or(0.0, |third| (to_pair - near[third].distance).max(0.0));
        self.edge(near[own], near[other]).relief(self.range_width, past_the_end, summit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::{Grid, Map, Shape};

    /// Marks the cells within three steps of where two plates touch and their centres draw nearer to each other.
    fn near_converging_edges(crust: &Crust) -> Grid<bool> {
        let map = crust.plane.map;
        let surveyed = crust.survey(&Vec::from_iter(map.cells()));
        let nearest = |cell: Cell| surveyed[map.position(cell)].1;
        let mut is_near = Grid::filled(map, false);
        for cell in map.interior() {
            let [own, other, ..] = nearest(cell);
            let is_on_other = |next: Cell| nearest(next)[0].number == other.number;
            let gap_after = |time: f64| {
                let center = |seen: NearPlate, axis: usize| {
                    seen.way_to_center[axis] + time * crust.plates[seen.number].drift[axis]
                };
                length([0, 1].map(|axis| center(own, axis) - center(other, axis)))
            };
            if map.neighbors(cell).any(is_on_other) && gap_after(0.01) < gap_after(0.0) {
                map.disc(cell, 3).for_each(|near| is_near[near] = true);
            }
        }
        is_near
    }

    #[test]
    fn ranges_lie_along_converging_edges() {
        let map = Map::new(160, 80, Shape::Cylinder);
        let mut of_peaks = 0.0;
        let mut by_chance = 0.0;
        for seed in 1..=10 {
            let stream = Stream::new(&seed.into(), "test");
            let crust = Crust::new(Plane::new(map, None), &PlateSettings::default(), 0.35, stream);
            let is_near = near_converging_edges(&crust);
            let mut cells: Vec<(f64, Cell)> =
                crust.heights(&Vec::from_iter(map.cells())).into_iter().zip(map.cells()).collect();
            cells.sort_by(|a, b| b.0.total_cmp(&a.0));
            let share_of_highest = |percent: usize| {
                let highest = &cells[..cells.len() * percent / 100];
                highest.iter().filter(|&&(_, cell)| is_near[cell]).count() as f64 / highest.len() as f64
            };
            of_peaks += share_of_highest(3) / 10.0;
            by_chance += share_of_highest(100) / 10.0;
        }
        assert!(of_peaks > 0.75 && of_peaks > 2.0 * by_chance, "{of_peaks} of the peaks, and {by_chance} of all cells");
    }
}
