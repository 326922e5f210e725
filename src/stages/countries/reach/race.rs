//! The race over the coarse land, run again as one side at a time is taken out and put in elsewhere.
//!
//! It is multi-source Dijkstra, made incremental: a flood goes on only where it changes who wins. So trying a side in a
//! new place costs its share of the land, and not the whole.

use super::coarse::{Block, CoarseLand};
use super::standings::{NOBODY, Standings};
use crate::hex::{Cell, Direction};
use crate::shortlist::for_each_set;

/// Who gets to a block first, and when. The ticks lie above a byte for the winner, so an earlier claim is a smaller one.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Claim(u32);

impl Claim {
    /// Nobody's, and later than any other.
    const NONE: Self = Self(u32::MAX << u8::BITS);

    fn new(arrival: u32, side: usize) -> Self {
        Self(Standings::place_of(side).into()).later_by(arrival)
    }

    #[inline]
    fn arrival(self) -> u32 {
        self.0 >> u8::BITS
    }

    /// A place in the [`Standings`].
    #[inline]
    fn winner(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    fn later_by(self, ticks: u32) -> Self {
        Self(self.0 + (ticks << u8::BITS))
    }

    /// Whether the two differ only in their winners.
    #[inline]
    fn ties_with(self, other: Self) -> bool {
        (self.0 ^ other.0).wrapping_sub(1) < u8::MAX.into()
    }

    /// At the same time, but nobody's, which is less than any side's.
    #[inline]
    fn tied(self) -> Self {
        Self(self.arrival() << u8::BITS | u32::from(NOBODY))
    }
}

/// How a race ended.
pub(super) struct Outcome {
    /// For each block.
    claims: Vec<Claim>,
    pub standings: Standings,
}

pub(super) struct Race<'l> {
    land: &'l CoarseLand,
    queue: Queue,
    /// One for each block, to pick some out with.
    flags: Vec<bool>,
}

impl<'l> Race<'l> {
    pub fn new(land: &'l CoarseLand) -> Self {
        let queue = Queue { buckets: Vec::new(), shift: land.quickest_crossing().ilog2() };
        Self { land, queue, flags: vec![false; land.blocks.len()] }
    }

    /// Races all sides from their `centers`.
    pub fn run(&mut self, centers: &[Cell]) -> Outcome {
        let mut claims = vec![Claim::NONE; self.land.blocks.len()];
        let standings = Standings::unclaimed(self.land, centers.len(), Claim::NONE.arrival());
        let before = Outcome { claims: claims.clone(), standings };
        for (side, &center) in centers.iter().enumerate() {
            self.start(&mut claims, side, center);
        }
        self.finish(&before, claims)
    }

    /// Hands the land of `side` to the others, which stand at their `centers`.
    pub fn take_out(&mut self, before: &Outcome, side: usize, centers: &[Cell]) -> Outcome {
        let mut claims = before.claims.clone();
        let place = Standings::place_of(side);
        for (is_freed, claim) in self.flags.iter_mut().zip(&mut claims) {
            // It may have been one of those that tied for a block.
            *is_freed = (claim.winner() == place) | (claim.winner() == NOBODY) & (*claim != Claim::NONE);
            *claim = if *is_freed { Claim::NONE } else { *claim };
        }
        // The others run on from where they border on it.
        for_each_set(&self.flags, |block| {
            let neighbors = &self.land.blocks[block].neighbors;
            Direction::each(|way| {
                let neighbor = neighbors[way as usize];
                let claim = claims[neighbor as usize];
                if claim != Claim::NONE {
                    self.queue.push(claim.arrival(), neighbor, way.opposite());
                }
            });
        });
        for (other, &center) in centers.iter().enumerate().filter(|&(other, _)| other != side) {
            self.start(&mut claims, other, center);
        }
        self.finish(before, claims)
    }

    /// Starts a side that was taken out from `center`.
    pub fn put_in(&mut self, before: &Outcome, side: usize, center: Cell) -> Outcome {
        let mut claims = before.claims.clone();
        self.start(&mut claims, side, center);
        self.finish(before, claims)
    }

    fn start(&mut self, claims: &mut [Claim], side: usize, center: Cell) {
        for (block, arrival) in self.land.first_steps(center) {
            if challenge(&mut claims[block as usize], Claim::new(arrival, side)) {
                // These two headings take in all six neighbours.
                self.queue.push(arrival, block, Direction::East);
                self.queue.push(arrival, block, Direction::West);
            }
        }
    }

    /// Floods on from the blocks in the queue, and counts what has changed since `before`.
    fn finish(&mut self, before: &Outcome, mut claims: Vec<Claim>) -> Outcome {
        flood(self.land, &mut self.queue, &mut claims);
        for ((has_changed, old), new) in self.flags.iter_mut().zip(&before.claims).zip(&claims) {
            *has_changed = old != new;
        }
        let mut standings = before.standings.clone();
        recount(&self.land.blocks, &self.flags, &before.claims, &claims, &mut standings);
        Outcome { claims, standings }
    }
}

/// Hands each block that `has_changed` from its `old` claim to its `new` one.
#[inline(never)]
fn recount(blocks: &[Block], has_changed: &[bool], old: &[Claim], new: &[Claim], standings: &mut Standings) {
    let old = &old[..blocks.len()];
    let new = &new[..blocks.len()];
    let shares = standings.shares.as_mut_slice();
    let mut delay = 0;
    for_each_set(has_changed, |position| {
        let Block { room, worth, .. } = blocks[position];
        let old = old[position];
        let new = new[position];
        let loser = &mut shares[usize::from(old.winner())];
        loser.room -= u64::from(room);
        loser.worth -= worth;
        let winner = &mut shares[usize::from(new.winner())];
        winner.room += u64::from(room);
        winner.worth += worth;
        delay += i64::from(room) * (i64::from(new.arrival()) - i64::from(old.arrival()));
    });
    standings.travel += delay;
}

/// The earlier claim wins, and a block that two sides reach together goes to nobody. Returns whether `held` changed.
#[inline(always)]
fn challenge(held: &mut Claim, offer: Claim) -> bool {
    let offer = if offer.ties_with(*held) { offer.tied() } else { offer };
    let changes = offer < *held;
    if changes {
        *held = offer;
    }
    changes
}

#[inline(never)]
fn flood(land: &CoarseLand, queue: &mut Queue, claims: &mut [Claim]) {
    let blocks = &land.blocks[..claims.len()];
    let crossings = &land.crossings[..claims.len()];
    let mut now = 0;
    while let Some(wait) = queue.buckets[now..].iter().position(|bucket| !bucket.is_empty()) {
        now += wait;
        let mut front = std::mem::take(&mut queue.buckets[now]);
        for &(block, heading) in &front {
            let claim = claims[block as usize];
            let neighbors = &blocks[block as usize].neighbors;
            // The three blocks behind have had a better offer from the block before.
            heading.for_each_ahead(
                #[inline(always)]
                |way| {
                    let next = neighbors[way as usize];
                    let offer = claim.later_by(crossings[next as usize]);
                    if challenge(&mut claims[next as usize], offer) {
                        queue.push(offer.arrival(), next, way);
                    }
                },
            );
        }
        front.clear();
        queue.buckets[now] = front;
    }
}

/// The blocks to run on from, each with the heading of the step into it.
///
/// A bucket spans no more ticks than any step takes, so the blocks in it cannot change each other's claims, and may be
/// taken in any order (Dinitz's algorithm).
struct Queue {
    buckets: Vec<Vec<(u32, Direction)>>,
    /// An arrival without so many low bits is the number of its bucket.
    shift: u32,
}

impl Queue {
    #[inline(always)]
    fn push(&mut self, arrival: u32, block: u32, heading: Direction) {
        let bucket = (arrival >> self.shift) as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.buckets[bucket].push((block, heading));
    }
}

#[cfg(test)]
mod tests {
    use super::super::coarse::CellFacts;
    use super::*;
    use crate::Seed;
    use crate::hex::{Map, Shape};
    use crate::random::Stream;

    #[test]
    fn moving_sides_one_by_one_gives_the_outcome_of_a_fresh_race() {
        let stream = Stream::new(&Seed::from(1), "moves");
        // Patches of land, water and rock.
        let facts_of = |cell: Cell| {
            let step_cost = [1, 1, 2, 4][stream.at(cell.col / 5, cell.row / 5) as usize % 4];
            CellFacts { is_room: step_cost == 1, worth: stream.at(cell.col, cell.row) as u32 % 200, step_cost }
        };
        let mut dice = stream.dice();
        let shapes = [Shape::Hexagon, Shape::Cylinder];
        for (shape, blocks) in shapes.into_iter().flat_map(|shape| [(shape, 100), (shape, 100_000)]) {
            let map = Map::new(100, 60, shape);
            let cells: Vec<Cell> = map.interior().collect();
            let coarse = CoarseLand::of_cells(map, blocks, facts_of);
            let mut centers: Vec<Cell> = (0..7).map(|_| dice.pick(&cells).unwrap()).collect();
            let mut race = Race::new(&coarse);
            let mut outcome = race.run(&centers);
            for side in (0..centers.len()).cycle().take(40) {
                let others = race.take_out(&outcome, side, &centers);
                centers[side] = dice.pick(&cells).unwrap();
                outcome = race.put_in(&others, side, centers[side]);
                assert_eq!(outcome.standings, Race::new(&coarse).run(&centers).standings);
            }
        }
    }
}
