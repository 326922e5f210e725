//! The race over the coarse land, kept up to date as one side at a time is taken out and put in elsewhere.
//!
//! It is multi-source Dijkstra, made incremental: a flood goes on only where it changes who wins. So trying a side in a
//! new place costs its share of the land, and not the whole.

use super::coarse::CoarseLand;
use crate::hex::{BucketQueue, Cell, Direction, Directions, Grid};
use crate::world::Land;
use crate::world::race::{Plot, Share, run_race, shares};

/// Later than any arrival.
const NEVER: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Standings {
    /// For each side, and last for the land that nobody wins.
    shares: Vec<Share>,
    /// The sum, over the usable cells, of the first arrival there.
    travel: u64,
}

impl Standings {
    /// The outcome of a race over the cells themselves. It does not measure remoteness.
    pub fn exact(land: Land<'_>, course: &Grid<Plot>, centers: &[Cell]) -> Self {
        let winners = run_race(land.map, course.clone(), centers.iter().copied().map(Some));
        Self { shares: shares(land, &winners, centers.len()), travel: 0 }
    }

    pub fn shares(&self) -> &[Share] {
        &self.shares[..self.shares.len() - 1]
    }

    /// The mean steps to a usable cell from the nearest centre.
    pub fn remoteness(&self) -> f64 {
        let room: u64 = self.shares.iter().map(|share| share.room).sum();
        self.travel as f64 / (room.max(1) * u64::from(CoarseLand::TICKS)) as f64
    }
}

/// Who gets to a block first, and when.
#[derive(Clone, Copy)]
struct Claim {
    arrival: u32,
    /// A position in `Standings::shares`.
    winner: u32,
}

pub(super) struct Race<'l> {
    land: &'l CoarseLand,
    /// `None` for a side that is taken out.
    centers: Vec<Option<Cell>>,
    claims: Vec<Claim>,
    standings: Standings,
    /// The blocks to run on from, each with the heading of the step into it.
    queue: BucketQueue<(u32, Direction)>,
    /// The claims that the last flood replaced, with their blocks.
    replaced: Vec<(u32, Claim)>,
    /// How things stood before a side was taken out. Most go back where they were, and that then takes no flood.
    before: Option<(Cell, Vec<Claim>, Standings)>,
}

impl<'l> Race<'l> {
    pub fn new(land: &'l CoarseLand, centers: &[Cell]) -> Self {
        let mut shares = vec![Share::default(); centers.len()];
        shares.push(Share {
            room: land.blocks.iter().map(|block| u64::from(block.room)).sum(),
            worth: land.blocks.iter().map(|block| block.worth).sum(),
        });
        let travel = shares[centers.len()].room * u64::from(NEVER);
        let mut race = Self {
            centers: centers.iter().copied().map(Some).collect(),
            claims: vec![Claim { arrival: NEVER, winner: centers.len() as u32 }; land.blocks.len()],
            standings: Standings { shares, travel },
            queue: BucketQueue::new(land.longest_trip()),
            replaced: Vec::new(),
            before: None,
            land,
        };
        race.start_all();
        race.flood();
        race
    }

    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// About how many blocks one flood looks at.
    pub fn blocks_per_side(&self) -> usize {
        self.land.blocks.len() / self.centers.len()
    }

    /// Hands the land of `side` to the others.
    pub fn take_out(&mut self, side: usize) {
        self.before = self.centers[side].take().map(|center| (center, self.claims.clone(), self.standings.clone()));
        self.replaced.clear();
        let nobody = self.nobody();
        // It may have been one of those that tied for a block.
        let mut freed = Vec::new();
        for (claim, block) in self.claims.iter().zip(0..) {
            if claim.winner == side as u32 || claim.winner == nobody && self.land.blocks[block as usize].is_entered() {
                freed.push(block);
            }
        }
        for &block in &freed {
            self.set(block, Claim { arrival: NEVER, winner: nobody });
        }
        // The others run on from where they border on it.
        for &block in &freed {
            let neighbors = &self.land.blocks[block as usize].neighbors;
            let held = Directions::from_fn(|side| self.claims[neighbors[side as usize] as usize].winner != nobody);
            for side in held.iter() {
                let neighbor = neighbors[side as usize];
                self.queue.push(self.claims[neighbor as usize].arrival, (neighbor, side.opposite()));
            }
        }
        self.start_all();
        self.flood();
    }

    /// Starts a side that was taken out from `center`.
    pub fn put_in(&mut self, side: usize, center: Cell) {
        self.centers[side] = Some(center);
        match self.before.take() {
            Some((home, claims, standings)) if home == center => {
                self.claims = claims;
                self.standings = standings;
            }
            _ => self.run_from(side, center),
        }
    }

    /// What the standings would be after `put_in`.
    pub fn try_out(&mut self, side: usize, center: Cell) -> Standings {
        let before = self.standings.clone();
        self.run_from(side, center);
        while let Some((block, claim)) = self.replaced.pop() {
            self.claims[block as usize] = claim;
        }
        std::mem::replace(&mut self.standings, before)
    }

    fn run_from(&mut self, side: usize, center: Cell) {
        self.replaced.clear();
        self.start(side, center);
        self.flood();
    }

    fn nobody(&self) -> u32 {
        self.centers.len() as u32
    }

    fn start_all(&mut self) {
        for side in 0..self.centers.len() {
            if let Some(center) = self.centers[side] {
                self.start(side, center);
            }
        }
    }

    fn start(&mut self, side: usize, center: Cell) {
        for (block, arrival) in self.land.first_steps(center) {
            let claim = Claim { arrival, winner: side as u32 };
            if self.would_change(block, claim) {
                // These two headings take in all six neighbours.
                self.accept(block, claim, Direction::East);
                self.queue.push(arrival, (block, Direction::West));
            }
        }
    }

    fn flood(&mut self) {
        let land = self.land;
        while let Some((arrival, (block, heading))) = self.queue.pop() {
            let claim = self.claims[block as usize];
            if claim.arrival < arrival {
                continue;
            }
            let neighbors = &land.blocks[block as usize].neighbors;
            // The three blocks behind have had a better offer from the block before.
            for side in heading.fan() {
                let next = neighbors[side as usize];
                let offer = Claim { arrival: arrival + land.crossing(next), ..claim };
                if self.would_change(next, offer) {
                    self.accept(next, offer, side);
                }
            }
        }
    }

    /// The earlier claim wins. A block that two sides reach together goes to nobody.
    #[inline(always)]
    fn would_change(&self, block: u32, claim: Claim) -> bool {
        let known = self.claims[block as usize];
        let could_tie = (known.winner != claim.winner) & (known.winner != self.nobody());
        u64::from(claim.arrival) < u64::from(known.arrival) + u64::from(could_tie)
    }

    #[inline(always)]
    fn accept(&mut self, block: u32, mut claim: Claim, heading: Direction) {
        let known = self.claims[block as usize];
        claim.winner = if claim.arrival == known.arrival { self.nobody() } else { claim.winner };
        self.replaced.push((block, known));
        self.set(block, claim);
        self.queue.push(claim.arrival, (block, heading));
    }

    #[inline(always)]
    fn set(&mut self, block: u32, claim: Claim) {
        let known = std::mem::replace(&mut self.claims[block as usize], claim);
        let block = &self.land.blocks[block as usize];
        let room = u64::from(block.room);
        let loser = &mut self.standings.shares[known.winner as usize];
        loser.room -= room;
        loser.worth -= block.worth;
        let winner = &mut self.standings.shares[claim.winner as usize];
        winner.room += room;
        winner.worth += block.worth;
        self.standings.travel =
            self.standings.travel - room * u64::from(known.arrival) + room * u64::from(claim.arrival);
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
            let mut race = Race::new(&coarse, &centers);
            for side in (0..centers.len()).cycle().take(40) {
                centers[side] = dice.pick(&cells).unwrap();
                race.take_out(side);
                race.try_out(side, dice.pick(&cells).unwrap());
                race.put_in(side, centers[side]);
                assert_eq!(race.standings(), Race::new(&coarse, &centers).standings());
            }
        }
    }
}
