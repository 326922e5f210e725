//! Chooses the cells for a thing that has a count: near each start, and over the world, singly or in clusters.
//!
//! Cells are drawn by weight, without replacement (sequential Poisson sampling): each gets a random number divided by
//! its weight, and the lowest come first. In a symmetric world a cell stands for all its images, and counts as so many.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use crate::hex::{Cell, with_image};
use crate::preset::rules::Rules;
use crate::preset::rules::count::{Cluster, CountRule, NearStart};
use crate::random::Stream;
use crate::{Error, Result};

/// After this many cells in a row round which no cluster fits, the world is taken to be full.
const CLUSTER_FAILURES: u32 = 2000;

/// Where one kind of thing is being put. Each method stands for a cell and all its images.
pub(super) trait Board {
    /// The keys that decide where it may stand, as a message is to list them.
    const KEYS: &'static str;

    /// How much it prefers `cell`. 0 forbids.
    fn weight(&self, cell: Cell) -> f64;

    /// Puts one on `cell` if there is room, and tells whether there was.
    fn put(&mut self, cell: Cell) -> Result<bool>;

    /// Undoes the latest `put`, which was on `cell`.
    fn take_back(&mut self, cell: Cell);
}

/// Meets one rule. No cell is chosen twice.
pub(super) struct Counter<'r> {
    rules: &'r Rules,
    rule: &'r CountRule,
    stream: Stream,
    /// The originals of the cells that are chosen.
    chosen: FxHashSet<Cell>,
}

/// Cells that wait their turn, by the bits of their draws. Positive numbers are in the order of their bits.
type Queue = BinaryHeap<Reverse<(u64, Cell)>>;

impl<'r> Counter<'r> {
    pub fn new(rules: &'r Rules, rule: &'r CountRule, stream: Stream) -> Self {
        Self { rules, rule, stream, chosen: FxHashSet::default() }
    }

    /// Meets `near_start` for the sides with these `centers`.
    pub fn place_near_starts<B: Board>(&mut self, centers: &[Cell], board: &mut B) -> Result<()> {
        let Some(near) = &self.rule.near_start else { return Ok(()) };
        for (side, &center) in centers.iter().enumerate() {
            // A side that is the image of an earlier one has got the images of that side's.
            let mut images = with_image(self.rules.symmetry, center).filter(|&image| image != center);
            if images.any(|image| centers[..side].contains(&image)) {
                continue;
            }
            let placed = self.place_near(side, centers, near, board)?;
            if placed < near.count {
                let center = self.rules.map.turn(center);
                return Err(Error::Impossible(format!(
                    "`{}.near_start` asks for {} near each start, and the start at {center} has room for {placed}; \
                    widen `near_start.distance`, lower `near_start.count`, or loosen its {}",
                    self.rule.owner,
                    near.count,
                    B::KEYS
                )));
            }
        }
        Ok(())
    }

    fn place_near(&mut self, side: usize, centers: &[Cell], near: &NearStart, board: &mut impl Board) -> Result<u32> {
        let map = self.rules.map;
        let disc = map.interior_disc(centers[side], *near.distance.end());
        let mut queue = queue_of(disc, self.stream.named("near start"), board);
        let mut placed = 0;
        while placed < near.count
            && let Some(Reverse((_, cell))) = queue.pop()
        {
            let steps = map.distance(cell, centers[side]);
            let claimants = centers.iter().filter(|&&center| map.distance(cell, center) <= steps).count();
            if near.distance.contains(&steps) && claimants == 1 && self.put(cell, board)? {
                placed += 1;
            }
        }
        Ok(placed)
    }

    /// Meets `count` and `cluster`.
    pub fn place_total<B: Board>(&mut self, board: &mut B) -> Result<()> {
        let Some(total) = &self.rule.total else { return Ok(()) };
        let target = draw(total, self.stream.named("count"));
        if target == 0 {
            return Ok(());
        }
        let mut queues: BTreeMap<u32, Queue> = BTreeMap::new();
        let mut lawful = 0;
        for cell in self.rules.map.interior().filter(|&cell| self.rules.original(cell) == cell) {
            if let Some(entry) = entry_of(cell, self.stream, board) {
                lawful += self.copies(cell);
                queues.entry(self.copies(cell)).or_default().push(entry);
            }
        }
        // Cells with fewer images, such as those on a mirror's axis, make up the remainder.
        let mut placed = 0;
        for (&copies, queue) in queues.iter_mut().rev() {
            while placed + copies <= target && self.place_next(queue, board)? {
                placed += copies;
            }
        }
        // If symmetry rules the target out, a little more may still be in range.
        for (&copies, queue) in &mut queues {
            while placed < *total.start() && placed + copies <= *total.end() && self.place_next(queue, board)? {
                placed += copies;
            }
        }
        if placed < *total.start() {
            let is_uneven = queues.iter().any(|(&copies, queue)| placed + copies > *total.end() && !queue.is_empty());
            return Err(self.shortfall::<B>(*total.start(), placed, lawful, is_uneven));
        }
        Ok(())
    }

    /// Places one thing or cluster, at the first cell of `queue` where it fits. False if there is none.
    fn place_next(&mut self, queue: &mut Queue, board: &mut impl Board) -> Result<bool> {
        let mut failures = 0;
        while let Some(Reverse((_, cell))) = queue.pop() {
            if !self.put(cell, board)? {
                continue;
            }
            let Some(cluster) = &self.rule.cluster else { return Ok(true) };
            if self.grow_cluster(cell, cluster, board)? {
                return Ok(true);
            }
            failures += 1;
            if failures == CLUSTER_FAILURES {
                queue.clear();
            }
        }
        Ok(false)
    }

    /// Adds the rest of a cluster round `first`. If too few fit, it takes them all back, with the first.
    fn grow_cluster(&mut self, first: Cell, cluster: &Cluster, board: &mut impl Board) -> Result<bool> {
        let stream = self.stream.for_cell(first);
        let size = draw(&cluster.size, stream.named("size"));
        // Each image of the cluster must get an image of each member.
        let disc = self.rules.map.interior_disc(first, cluster.radius);
        let mut queue = queue_of(disc.filter(|&cell| self.copies(cell) == self.copies(first)), stream, board);
        let mut members = vec![first];
        while members.len() < size as usize
            && let Some(Reverse((_, cell))) = queue.pop()
        {
            if self.put(cell, board)? {
                members.push(cell);
            }
        }
        if members.len() >= *cluster.size.start() as usize {
            return Ok(true);
        }
        for &cell in members.iter().rev() {
            board.take_back(cell);
            self.chosen.remove(&self.rules.original(cell));
        }
        Ok(false)
    }

    fn put(&mut self, cell: Cell, board: &mut impl Board) -> Result<bool> {
        let original = self.rules.original(cell);
        if self.chosen.contains(&original) || !board.put(cell)? {
            return Ok(false);
        }
        self.chosen.insert(original);
        Ok(true)
    }

    /// How many cells `cell` and its images are.
    fn copies(&self, cell: Cell) -> u32 {
        with_image(self.rules.symmetry, cell).count() as u32
    }

    fn shortfall<B: Board>(&self, least: u32, placed: u32, lawful: u32, is_uneven: bool) -> Error {
        let clusters = if self.rule.cluster.is_some() { " clusters" } else { "" };
        let reason = if is_uneven {
            "in this symmetric world they come in sets, one for each side; \
            make the count a multiple of `sides`, or a range that holds one"
                .to_owned()
        } else if lawful == 0 {
            format!("no cell is allowed; loosen its {}", B::KEYS)
        } else {
            let cluster = if self.rule.cluster.is_some() { "make `cluster` smaller or wider, " } else { "" };
            format!(
                "there is room for {placed} on the {lawful} cells that are allowed; \
                lower the count, {cluster}make the world larger, or loosen its {}",
                B::KEYS
            )
        };
        Error::Impossible(format!("`{}.count` asks for at least {least}{clusters}, but {reason}", self.rule.owner))
    }
}

fn queue_of(cells: impl Iterator<Item = Cell>, stream: Stream, board: &impl Board) -> Queue {
    cells.filter_map(|cell| entry_of(cell, stream, board)).collect()
}

/// The cell's entry in a queue, unless it is forbidden.
fn entry_of(cell: Cell, stream: Stream, board: &impl Board) -> Option<Reverse<(u64, Cell)>> {
    let weight = board.weight(cell);
    if weight > 0.0 {
        let draw = stream.at(cell.col, cell.row) as f64 / weight;
        Some(Reverse((draw.to_bits(), cell)))
    } else {
        None
    }
}

fn draw(range: &RangeInclusive<u32>, stream: Stream) -> u32 {
    stream.dice().between(*range.start() as i32, *range.end() as i32) as u32
}
