//! Finds where the ranges of terrains meet, and how far each such cut can move.
//!
//! Each terrain claims a box of altitude, wetness and temperature, and the first claim wins. To study one axis, the
//! other two are split into columns in which no claim begins or ends.

use hexsynth::{Sorting, Terrain};

/// In degrees. A range that reaches either is open at that end.
const TEMPERATURES: [f64; 2] = [-99.0, 99.0];
/// Most cells lie between these, so that is where a cut's usual neighbors are sought.
const USUAL_TEMPERATURES: [f64; 2] = [-10.0, 30.0];

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Altitude,
    Wetness,
    Temperature,
}

impl Axis {
    pub fn key(self) -> &'static str {
        match self {
            Self::Altitude => "altitude",
            Self::Wetness => "wetness",
            Self::Temperature => "temperature",
        }
    }

    fn whole(self) -> [f64; 2] {
        if self == Self::Temperature { TEMPERATURES } else { [0.0, 100.0] }
    }

    /// The two axes across this one. Cuts are never sought along temperature.
    fn others(self) -> [Self; 2] {
        [if self == Self::Altitude { Self::Wetness } else { Self::Altitude }, Self::Temperature]
    }
}

/// The ranges of one terrain, as they are written.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub terrain: &'a Terrain,
    ranges: [[f64; 2]; 3],
}

impl<'a> Claim<'a> {
    pub fn new(terrain: &'a Terrain, written: impl Fn(Axis) -> Option<[f64; 2]>) -> Self {
        let range = |axis: Axis| {
            let [least, most] = axis.whole();
            written(axis).unwrap_or(axis.whole()).map(|end| end.clamp(least, most))
        };
        Self { terrain, ranges: [Axis::Altitude, Axis::Wetness, Axis::Temperature].map(range) }
    }

    /// What it claims as `world.fallback`.
    pub fn everywhere(&self) -> Self {
        Self::new(self.terrain, |_| None)
    }

    pub fn name(&self) -> &'a str {
        &self.terrain.name
    }

    pub fn range(&self, axis: Axis) -> [f64; 2] {
        self.ranges[axis as usize]
    }

    pub fn depends_on_climate(&self) -> bool {
        self.range(Axis::Temperature) != TEMPERATURES
    }

    fn overlaps(&self, other: &Self, axis: Axis) -> bool {
        let [low, high] = self.range(axis);
        let [other_low, other_high] = other.range(axis);
        low.max(other_low) < high.min(other_high)
    }

    fn is_among(&self, claims: &[Self]) -> bool {
        claims.iter().any(|claim| claim.name() == self.name() && claim.ranges == self.ranges)
    }
}

/// A percentile at which some ranges end and others begin, which all have to move together.
pub struct Cut<'a> {
    pub axis: Axis,
    pub at: f64,
    pub below: Vec<Claim<'a>>,
    pub above: Vec<Claim<'a>>,
    /// The terrains that most often lie just below it and just above it.
    pub neighbors: [&'a Terrain; 2],
    /// Where one of its ranges would be empty, or a gap would open.
    pub stops: [f64; 2],
    /// Whether it mostly parts liquid from land.
    pub is_shore: bool,
    pub is_liquid_below: bool,
}

struct Column<'a> {
    /// Those that pass through it, in order.
    claims: Vec<Claim<'a>>,
    area: f64,
}

/// The cuts that show on a map, from the lowest.
pub fn find_cuts<'a>(claims: &[Claim<'a>], axis: Axis) -> Vec<Cut<'a>> {
    let has_room = |claim: &Claim<'_>| claim.ranges.iter().all(|[low, high]| low < high);
    let claims: Vec<Claim<'a>> = claims.iter().copied().filter(has_room).collect();
    let columns = columns(&claims, axis);
    let ends = ends(&claims, axis);
    let mut cuts = Vec::new();
    for &at in &ends[1..ends.len() - 1] {
        let mut meeting: Vec<_> = claims.iter().copied().filter(|claim| claim.range(axis).contains(&at)).collect();
        while !meeting.is_empty() {
            let group = take_group(&mut meeting, axis, at);
            let (below, above) = group.into_iter().partition(|claim| claim.range(axis)[1] == at);
            cuts.extend(cut_of(&columns, axis, at, below, above));
        }
    }
    cuts
}

/// Both ends of the axis, and every end of a range between them.
fn ends(claims: &[Claim<'_>], axis: Axis) -> Vec<f64> {
    let mut ends: Vec<f64> = claims.iter().flat_map(|claim| claim.range(axis)).chain(axis.whole()).collect();
    ends.order_by(f64::total_cmp);
    ends.dedup();
    ends
}

fn columns<'a>(claims: &[Claim<'a>], axis: Axis) -> Vec<Column<'a>> {
    let [first, second] = axis.others();
    let covers = |claim: &Claim<'_>, axis: Axis, band: &[f64]| {
        let [low, high] = claim.range(axis);
        low <= band[0] && band[1] <= high
    };
    let mut columns = Vec::new();
    for across in ends(claims, first).windows(2) {
        for along in ends(claims, second).windows(2) {
            let inside = claims.iter().filter(|claim| covers(claim, first, across) && covers(claim, second, along));
            let usual_degrees = along[1].min(USUAL_TEMPERATURES[1]) - along[0].max(USUAL_TEMPERATURES[0]);
            let area = (across[1] - across[0]) * usual_degrees.max(0.0);
            columns.push(Column { claims: inside.copied().collect(), area });
        }
    }
    columns
}

/// Takes out the first claim, with all that are tied to it by facing one another across the cut.
fn take_group<'a>(meeting: &mut Vec<Claim<'a>>, axis: Axis, at: f64) -> Vec<Claim<'a>> {
    let faces = |a: &Claim<'a>, b: &Claim<'a>| {
        let are_opposite = (a.range(axis)[0] == at) != (b.range(axis)[0] == at);
        are_opposite && axis.others().into_iter().all(|other| a.overlaps(b, other))
    };
    let mut group = vec![meeting.remove(0)];
    while let Some(position) = meeting.iter().position(|claim| group.iter().any(|member| faces(claim, member))) {
        group.push(meeting.remove(position));
    }
    group
}

/// `None` if earlier terrains hide it.
fn cut_of<'a>(
    columns: &[Column<'a>],
    axis: Axis,
    at: f64,
    below: Vec<Claim<'a>>,
    above: Vec<Claim<'a>>,
) -> Option<Cut<'a>> {
    let neighbors = usual_neighbors(columns, axis, at, &below, &above)?;
    let stops = stops(columns, axis, at, &below, &above);
    let is_liquid_below = neighbors[0].liquid;
    let is_shore = is_liquid_below != neighbors[1].liquid;
    Some(Cut { axis, at, below, above, neighbors, stops, is_shore, is_liquid_below })
}

/// The lowest and the highest that a cut can go.
fn stops<'a>(columns: &[Column<'a>], axis: Axis, at: f64, below: &[Claim<'a>], above: &[Claim<'a>]) -> [f64; 2] {
    let mut low = below.iter().map(|claim| claim.range(axis)[0]).fold(0.0, f64::max);
    let mut high = above.iter().map(|claim| claim.range(axis)[1]).fold(100.0, f64::min);
    for column in columns {
        let has_below = column.claims.iter().any(|claim| claim.is_among(below));
        let has_above = column.claims.iter().any(|claim| claim.is_among(above));
        // Where no range follows the one that moves, it can draw back only as far as others lie beneath it.
        if has_below && !has_above {
            low = low.max(column.covered_down_to(axis, at, below));
        } else if has_above && !has_below {
            high = high.min(column.covered_up_to(axis, at, above));
        }
    }
    [low, high]
}

/// The terrains just below and just above a cut that meet over the largest area. `None` if it shows in no column.
fn usual_neighbors<'a>(
    columns: &[Column<'a>],
    axis: Axis,
    at: f64,
    below: &[Claim<'a>],
    above: &[Claim<'a>],
) -> Option<[&'a Terrain; 2]> {
    // The winners on either side, and the area over which they meet.
    let mut pairs: Vec<([&'a Terrain; 2], f64)> = Vec::new();
    for column in columns {
        let lower = column.claims.iter().find(|claim| claim.range(axis)[0] < at && at <= claim.range(axis)[1]);
        let upper = column.claims.iter().find(|claim| claim.range(axis)[0] <= at && at < claim.range(axis)[1]);
        // A side without a claim borrows the other's.
        let (Some(lower), Some(upper)) = (lower.or(upper), upper.or(lower)) else { continue };
        if lower.is_among(below) || upper.is_among(above) {
            let pair = [lower.terrain, upper.terrain];
            match pairs.iter_mut().find(|(known, _)| known[0].name == pair[0].name && known[1].name == pair[1].name) {
                Some((_, area)) => *area += column.area,
                None => pairs.push((pair, column.area)),
            }
        }
    }
    let &(neighbors, _) = pairs.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(neighbors)
}

impl<'a> Column<'a> {
    fn ranges_without(&self, axis: Axis, moving: &[Claim<'a>]) -> Vec<[f64; 2]> {
        let staying = self.claims.iter().filter(|claim| !claim.is_among(moving));
        staying.map(|claim| claim.range(axis)).collect()
    }

    /// How far below `at` the claims that are not `moving` leave no gap.
    fn covered_down_to(&self, axis: Axis, mut at: f64, moving: &[Claim<'a>]) -> f64 {
        let ranges = self.ranges_without(axis, moving);
        while let Some(&[low, _]) = ranges.iter().find(|&&[low, high]| low < at && at <= high) {
            at = low;
        }
        at
    }

    /// The same, above `at`.
    fn covered_up_to(&self, axis: Axis, mut at: f64, moving: &[Claim<'a>]) -> f64 {
        let ranges = self.ranges_without(axis, moving);
        while let Some(&[_, high]) = ranges.iter().find(|&&[low, high]| low <= at && at < high) {
            at = high;
        }
        at
    }
}
