//! Chooses the centres together, by hill climbing with random restarts: it proposes a layout, improves it one centre at
//! a time, and keeps the best of a few.

use super::packing::{pack, random_on_ring, too_crowded};
use super::survey::{Site, Surveyor};
use crate::Result;
use crate::hex::{Cell, Map};
use crate::preset::rules::CountryRules;
use crate::random::{Dice, Stream};

const LAYOUTS: usize = 12;
/// Sites that are compared for each centre of a new layout.
const CANDIDATES: usize = 4;
/// Proposals that may break the separation before a centre is given up.
const PROPOSALS: usize = 64;
const MOVES_PER_SIDE: usize = 60;
/// One move in so many is a jump to a fresh proposal. The others are short steps.
const JUMP_ONE_IN: u64 = 3;
/// The search ends once it has looked at this many cells, which only huge discs reach.
const CELL_BUDGET: usize = 100_000_000;
/// A cell of difference between the discs costs as much as losing this many cells of land.
const UNEVENNESS_WEIGHT: i64 = 3;
/// A centre on unusable terrain costs as much as losing one part in this many of a disc.
const ADRIFT_SHARE: i64 = 8;
/// The search ends when each disc has this percentage of the richest one's land,
const FAIR_ENOUGH: u32 = 97;
/// and this percentage of it is usable.
const ROOMY_ENOUGH: u32 = 60;

pub(super) fn choose_centers(
    map: Map,
    countries: &CountryRules,
    surveyor: &Surveyor<'_>,
    stream: Stream,
) -> Result<Vec<Cell>> {
    let count = countries.sides.len();
    let surveys_left = CELL_BUDGET / countries.disc_area() as usize;
    let mut search = Search { map, countries, surveyor, dice: stream.dice(), surveys_left };
    let mut packed = None;
    let mut best: Option<Vec<Site>> = None;
    for _ in 0..LAYOUTS {
        let mut layout = search.scatter();
        if layout.len() < count {
            // Chance left no room, so the centres start as close together as they may.
            let packed = packed.get_or_insert_with(|| pack(map, count, countries.min_separation));
            if packed.len() < count {
                continue;
            }
            layout = packed.iter().map(|&center| search.survey(center)).collect();
        }
        search.improve(&mut layout);
        let is_done = search.is_good(&layout) || search.surveys_left == 0;
        if best.as_ref().is_none_or(|best| search.cost(&layout) < search.cost(best)) {
            best = Some(layout);
        }
        if is_done {
            break;
        }
    }
    let best = best.ok_or_else(|| too_crowded(map, countries, packed.map_or(0, |packed| packed.len())))?;
    let mut centers: Vec<Cell> = best.iter().map(|site| site.center).collect();
    // The first centre placed tends to lie in the middle, and that should not always be the first side's.
    search.dice.shuffle(&mut centers);
    Ok(centers)
}

struct Search<'w> {
    map: Map,
    countries: &'w CountryRules,
    surveyor: &'w Surveyor<'w>,
    dice: Dice,
    surveys_left: usize,
}

impl Search<'_> {
    fn survey(&mut self, center: Cell) -> Site {
        self.surveys_left = self.surveys_left.saturating_sub(1);
        self.surveyor.survey(center)
    }

    /// A layout grown at random. It is short if it ran out of room.
    fn scatter(&mut self) -> Vec<Site> {
        let mut layout: Vec<Site> = Vec::new();
        while layout.len() < self.countries.sides.len() {
            let mut candidates = Vec::new();
            for _ in 0..PROPOSALS {
                let center = self.propose(&layout);
                if self.is_in_range(center, &layout, None) {
                    candidates.push(self.survey(center));
                }
                if candidates.len() == CANDIDATES {
                    break;
                }
            }
            let Some(site) = candidates.into_iter().min_by_key(|&site| self.cost(&[site])) else { break };
            layout.push(site);
        }
        layout
    }

    /// A cell at a lawful distance from one of `layout`. It may be off the map, or too near another.
    fn propose(&mut self, layout: &[Site]) -> Cell {
        let (Some(neighbor), Some(farthest)) = (self.dice.pick(layout), self.countries.max_separation) else {
            return Cell::new(self.dice.between(0, self.map.width() - 1), self.dice.between(1, self.map.height() - 2));
        };
        let nearest = self.countries.min_separation;
        let farthest = farthest.min(self.map.width().max(self.map.height()) as u32).max(nearest);
        let radius = self.dice.between(nearest as i32, farthest as i32) as u32;
        random_on_ring(self.map, neighbor.center, radius, &mut self.dice)
    }

    /// Whether `center` is far enough from all of `layout`, and near enough to one. Its `own` position is passed over.
    fn is_in_range(&self, center: Cell, layout: &[Site], own: Option<usize>) -> bool {
        if !self.map.is_interior(center) {
            return false;
        }
        let farthest = self.countries.max_separation.unwrap_or(u32::MAX);
        let is_alone = layout.len() == usize::from(own.is_some());
        let mut has_neighbor = false;
        for (index, other) in layout.iter().enumerate() {
            if Some(index) != own {
                let distance = self.map.distance(center, other.center);
                if distance < self.countries.min_separation {
                    return false;
                }
                has_neighbor |= distance <= farthest;
            }
        }
        has_neighbor || is_alone
    }

    /// Whether the separation still holds now that centre number `moved` has left `from`.
    fn allows_move(&self, layout: &[Site], moved: usize, from: Cell) -> bool {
        let is_in_range = |index: usize| self.is_in_range(layout[index].center, layout, Some(index));
        let was_neighbor = |&index: &usize| {
            let distance = self.map.distance(from, layout[index].center);
            self.countries.max_separation.is_some_and(|farthest| distance <= farthest)
        };
        is_in_range(moved) && (0..layout.len()).filter(was_neighbor).all(is_in_range)
    }

    fn improve(&mut self, layout: &mut [Site]) {
        let mut cost = self.cost(layout);
        for _ in 0..MOVES_PER_SIDE * layout.len() {
            if self.is_good(layout) || self.surveys_left == 0 {
                return;
            }
            let moved = self.dice.index(layout.len());
            let before = layout[moved];
            layout[moved].center = if self.dice.below(JUMP_ONE_IN) == 0 {
                self.propose(layout)
            } else {
                let stride = self.dice.between(1, 1 + self.countries.radius as i32 / 2) as u32;
                random_on_ring(self.map, before.center, stride, &mut self.dice)
            };
            if self.allows_move(layout, moved, before.center) {
                layout[moved] = self.survey(layout[moved].center);
                let new_cost = self.cost(layout);
                if new_cost < cost {
                    cost = new_cost;
                    continue;
                }
            }
            layout[moved] = before;
        }
    }

    /// Lower is better: first few altered cells, then even shares, then much land and centres that stand on it.
    fn cost(&self, layout: &[Site]) -> (u32, i64) {
        let count = layout.len() as i64;
        let lands = || layout.iter().map(|site| i64::from(site.land));
        let total: i64 = lands().sum();
        let gap = lands().max().unwrap_or(0) - lands().min().unwrap_or(0);
        // Unlike the gap, this also falls when one of several equally poor sides gains.
        let deviation = lands().map(|land| (land * count - total).abs()).sum::<i64>() / count;
        let adrift = layout.iter().filter(|site| !site.has_usable_center).count() as i64;
        let flaws = layout.iter().map(|site| site.flaws).sum();
        let for_being_adrift = adrift * i64::from(self.countries.disc_area()) / ADRIFT_SHARE;
        (flaws, UNEVENNESS_WEIGHT * (gap * count + deviation) - total + for_being_adrift)
    }

    /// Whether a better layout would not be worth the search.
    fn is_good(&self, layout: &[Site]) -> bool {
        let richest = layout.iter().map(|site| site.land).max().unwrap_or(0);
        let enough = (FAIR_ENOUGH * richest).max(ROOMY_ENOUGH * self.countries.disc_area());
        layout.iter().all(|site| site.flaws == 0 && 100 * site.land >= enough && site.has_usable_center)
    }
}
