//! Finds the parts of the land that deserve a name.

use std::ops::Range;

use multiversion::multiversion;

use super::rivers::through_lakes;
use crate::hex::{Cell, Direction, Grid, Regions};
use crate::parallel;
use crate::preset::rules::{FeatureRule, Rules};
use crate::preset::schema::FeatureKind;
use crate::shortlist::for_each_set;
use crate::sorting::Sorting;
use crate::world::{Feature, Land, Mouth, River};

/// A sea is at least this many times the size of any of its bays.
const SEA_TO_BAY: u32 = 14;
/// Of the six directions from a cell of a bay, so many lead to land.
const SHORES_OF_A_BAY: u8 = 5;
/// The farthest that a cell of a bay looks for a shore.
const MAX_SHELTER: u32 = 16;

/// A feature that has no name yet.
#[derive(Clone, Debug)]
pub(super) struct Found {
    /// A position in the preset's list of features.
    pub rule: usize,
    pub at: Cell,
    pub size: u32,
    pub river: Option<usize>,
    pub stretches: Vec<usize>,
}

impl Found {
    pub fn named(&self, rules: &Rules, name: String) -> Feature {
        let Self { rule, at, size, river, stretches } = self.clone();
        Feature { kind: rules.features[rule].name.clone(), name, at, size, river, stretches }
    }
}

/// Something that a rule may take or leave.
struct Candidate {
    at: Cell,
    size: u32,
    reaches_edge: bool,
    river: Option<usize>,
    stretches: Vec<usize>,
}

impl Candidate {
    fn new(at: Cell, size: u32, reaches_edge: bool) -> Self {
        Self { at, size, reaches_edge, river: None, stretches: Vec::new() }
    }
}

/// Every feature, in the order of the rules.
pub(super) fn find_features(land: Land<'_>, rivers: &[River]) -> Vec<Found> {
    let rules = &land.rules.features;
    // Rules that look for the same thing, such as islands and continents, share one search.
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (position, rule) in rules.iter().enumerate() {
        let looks_alike = |other: &FeatureRule| other.kind == rule.kind && other.terrain == rule.terrain;
        match groups.iter_mut().find(|group| looks_alike(&rules[group[0]])) {
            Some(group) => group.push(position),
            None => groups.push(vec![position]),
        }
    }
    let mut found = parallel::map_each(land.map.area(), groups, |group| find_for_group(land, rivers, &group)).concat();
    found.order_by_key(|found| found.rule);
    found
}

/// Of the rules in a `group`, the first that fits a candidate takes it.
fn find_for_group(land: Land<'_>, rivers: &[River], group: &[usize]) -> Vec<Found> {
    let rules = &land.rules.features;
    let smallest = group.iter().map(|&rule| *rules[rule].size.start()).min().unwrap_or(1);
    let sought = &rules[group[0]];
    let patches = || land.regions(&|terrain| sought.terrain[terrain]).at_least(smallest);
    let candidates = match sought.kind {
        FeatureKind::Patch | FeatureKind::Land | FeatureKind::Water => areas(&patches()),
        FeatureKind::Bay => bays(land, &patches(), smallest),
        FeatureKind::Peak => peaks(land, sought, smallest),
        FeatureKind::River => long_rivers(land, rivers, smallest),
    };
    let mut found = Vec::new();
    for Candidate { at, size, reaches_edge, river, stretches } in candidates {
        let fits = |rule: &FeatureRule| rule.size.contains(&size) && !(rule.enclosed && reaches_edge);
        if let Some(&rule) = group.iter().find(|&&rule| fits(&rules[rule])) {
            found.push(Found { rule, at, size, river, stretches });
        }
    }
    found
}

fn areas(regions: &Regions) -> Vec<Candidate> {
    let areas = regions.regions().iter().zip(regions.hearts());
    areas.map(|(region, at)| Candidate::new(at, region.size, region.reaches_edge)).collect()
}

/// Stretches of a sea from which land is near in five directions out of six.
fn bays(land: Land<'_>, seas: &Regions, smallest: u32) -> Vec<Candidate> {
    let reach = (smallest.isqrt() + 1).min(MAX_SHELTER) as usize;
    let largest_bay_in = |sea: usize| seas.regions()[sea].size / SEA_TO_BAY;
    let is_hemmed_in = hemmed_in(land, reach);
    let mut sheltered = Grid::filled(land.map, false);
    for run in seas.runs().iter().filter(|run| largest_bay_in(run.region) >= smallest) {
        // Land must be near to the east or the west, so only the ends of a run count.
        let Range { start, end } = run.columns();
        for cols in [start..end.min(start + reach), end.saturating_sub(reach).max(start)..end] {
            sheltered.row_mut(run.row)[cols.clone()].copy_from_slice(&is_hemmed_in.row(run.row)[cols]);
        }
    }
    let mut bays = areas(&Regions::find(land.map, &sheltered, |sheltered| sheltered).at_least(smallest));
    bays.retain(|bay| {
        bay.size >= smallest && seas.region_at(bay.at).is_some_and(|sea| largest_bay_in(sea) >= bay.size)
    });
    bays
}

/// Whether straight lines from each cell come to dry land within `reach` steps, in five directions out of six.
/// The rim does not count as land.
fn hemmed_in(land: Land<'_>, reach: usize) -> Grid<bool> {
    let map = land.map;
    let is_dry = land.rules.terrains.map(|terrain| !terrain.liquid).table();
    let dry = Grid::from_rows(map, |row, dry| {
        let terrains = land.terrain.row(row);
        for col in map.interior_columns_of(row) {
            dry[col] = is_dry[terrains[col].index()];
        }
    });
    let padded_rows: Vec<_> = (0..map.height()).map(|row| dry.row_with_margins(map, row, reach, false)).collect();
    Grid::from_rows(map, |row, is_hemmed_in| mark_hemmed_in(&padded_rows, row, reach, is_hemmed_in))
}

/// The lines of a whole row are followed together, which suits vector instructions.
#[multiversion(targets("x86_64+avx2"))]
fn mark_hemmed_in(padded_rows: &[Vec<bool>], row: i32, reach: usize, is_hemmed_in: &mut [bool]) {
    let width = is_hemmed_in.len();
    let shores = &mut vec![0_u8; width][..width];
    let meets_land = &mut vec![false; width][..width];
    for direction in Direction::ALL {
        let mut first = Cell::new(reach as i32, row);
        for _ in 0..reach {
            first = first.step(direction);
            let Some(dry) = padded_rows.get(first.row as usize) else { break };
            let dry = &dry[first.col as usize..][..width];
            for col in 0..width {
                meets_land[col] |= dry[col];
            }
        }
        for col in 0..width {
            shores[col] += u8::from(meets_land[col]);
        }
        meets_land.fill(false);
    }
    for col in 0..width {
        is_hemmed_in[col] = shores[col] >= SHORES_OF_A_BAY;
    }
}

/// Cells that are the highest for at least `smallest` steps around.
fn peaks(land: Land<'_>, rule: &FeatureRule, smallest: u32) -> Vec<Candidate> {
    let map = land.map;
    let mut peaks = Vec::new();
    for row in 1..map.height() - 1 {
        let west = map.interior_span(row).start;
        for_each_set(&may_be_peaks(land, row), |offset| {
            let at = Cell::new(west + offset as i32, row);
            if rule.terrain[land.terrain[at]]
                && let Some(size) = isolation(land, at, smallest)
            {
                peaks.push(Candidate::new(at, size, map.is_edge(at)));
            }
        });
    }
    peaks
}

/// For each interior cell of a row, false if a neighbour is higher. That rules out most, with vector instructions.
/// The rim does not count, so the cells beside it are all left in.
#[multiversion(targets("x86_64+avx2"))]
fn may_be_peaks(land: Land<'_>, row: i32) -> Vec<bool> {
    let span = land.map.interior_span(row);
    let mut flags = vec![true; span.len()];
    if span.len() > 2 && 1 < row && row < land.map.height() - 2 {
        let first = Cell::new(span.start + 1, row);
        let from = |cell: Cell| &land.altitude.row(cell.row)[cell.col as usize..][..span.len() - 2];
        let own = from(first);
        let [a, b, c, d, e, f] = Direction::each(|side| from(first.step(side)));
        let inner = &mut flags[1..][..own.len()];
        for i in 0..own.len() {
            inner[i] = own[i] >= a[i].max(b[i]).max(c[i]).max(d[i]).max(e[i]).max(f[i]);
        }
    }
    flags
}

/// How far round `at` is the highest cell, if that is at least `smallest`.
fn isolation(land: Land<'_>, at: Cell, smallest: u32) -> Option<u32> {
    if higher_cells(land, at, smallest.max(1)).next().is_some() {
        return None;
    }
    let mut radius = smallest;
    while radius < FeatureRule::MAX_PEAK_SIZE {
        radius *= 2;
        if let Some(distance) = higher_cells(land, at, radius).map(|other| land.map.distance(at, other)).min() {
            return Some((distance - 1).min(FeatureRule::MAX_PEAK_SIZE));
        }
    }
    Some(FeatureRule::MAX_PEAK_SIZE)
}

/// The cells within `radius` that outrank `at`. Of two at one altitude, the later in reading order does.
fn higher_cells(land: Land<'_>, at: Cell, radius: u32) -> impl Iterator<Item = Cell> {
    let altitude = land.altitude[at];
    // Most rows have none, which vector instructions can tell at once.
    let highest = move |row, cols: &Range<i32>| {
        land.altitude.row(row)[cols.start as usize..cols.end as usize].iter().fold(0, |a, &b| b.max(a))
    };
    let runs = land.map.interior_disc_runs(at, radius).filter(move |(row, cols)| highest(*row, cols) >= altitude);
    let cells = runs.flat_map(|(row, cols)| cols.map(move |col| Cell::new(col, row)));
    cells.filter(move |&other| (land.altitude[other], other) > (altitude, at))
}

/// A river's label goes on a bank, half way down its longest stretch.
fn long_rivers(land: Land<'_>, rivers: &[River], smallest: u32) -> Vec<Candidate> {
    let whole_rivers = if land.rules.rivers.keeps_names && land.rules.rivers.spill() {
        through_lakes(land, rivers)
    } else {
        let long_enough = (0..rivers.len()).filter(|&position| rivers[position].flow.len() >= smallest as usize);
        long_enough.map(|position| vec![position]).collect()
    };
    let steps = |&position: &usize| rivers[position].flow.len();
    let mut candidates = Vec::new();
    for stretches in whole_rivers {
        let size = stretches.iter().map(steps).sum::<usize>() as u32;
        let longest = stretches.iter().copied().max_by_key(steps).expect("a river has a stretch");
        let mut banks = rivers[longest].path[steps(&longest) / 2..].iter().flat_map(|point| point.cells(land.map));
        if size >= smallest
            && let Some(at) = banks.find(|&cell| !land.is_liquid(cell))
        {
            let reaches_edge = stretches.iter().any(|&position| rivers[position].mouth == Mouth::Rim);
            let stretches = if stretches.len() > 1 { stretches } else { Vec::new() };
            candidates.push(Candidate { at, size, reaches_edge, river: Some(longest), stretches });
        }
    }
    candidates
}
