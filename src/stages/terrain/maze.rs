//! Rooms and passages in solid rock, all connected.

use petgraph::unionfind::UnionFind;

use crate::World;
use crate::hex::{BucketQueue, Cell, Direction, Grid, Map, with_image};
use crate::preset::TerrainId;
use crate::preset::rules::{Maze, Rules};
use crate::random::{Dice, Stream};

/// Places that a room tries, before it may touch another.
const TRIES: usize = 12;
/// Each cell of rock costs from 1 to this to tunnel through, so that passages wind.
const HARDEST: u32 = 12;
const LONGEST_PASSAGE: usize = 24;

pub(super) fn dig(world: &mut World, rules: &Rules, maze: &Maze, stream: Stream) {
    let map = rules.map;
    let mut digger =
        Digger { world, map, maze, dice: stream.dice(), is_open: Grid::filled(map, false), open: Vec::new() };
    let cells = map.interior_count() as u64;
    digger.dig_rooms(maze.room_share.of(cells) as usize);
    let goal = (digger.open.len() + maze.passage_share.of(cells) as usize).min(cells as usize);
    if digger.open.is_empty() && goal > 0 {
        let start = digger.any_cell();
        digger.dig_passage(start);
    }
    digger.connect(stream.named("hardness"));
    digger.wander(goal);
}

struct Digger<'a> {
    world: &'a mut World,
    map: Map,
    maze: &'a Maze,
    dice: Dice,
    is_open: Grid<bool>,
    open: Vec<Cell>,
}

impl Digger<'_> {
    fn dig(&mut self, cell: Cell, terrain: TerrainId) {
        for cell in with_image(self.world.rules().symmetry, cell) {
            if !std::mem::replace(&mut self.is_open[cell], true) {
                self.world.terrain[cell] = terrain;
                self.open.push(cell);
            }
        }
    }

    fn dig_passage(&mut self, cell: Cell) {
        let terrain = self.maze.passages.choose(&mut self.dice);
        self.dig(cell, terrain);
    }

    fn any_cell(&mut self) -> Cell {
        let row = self.dice.between(1, self.map.height() - 2);
        let span = self.map.interior_span(row);
        if span.is_empty() {
            Cell::new(self.map.width() / 2, (self.map.height() - 1) / 2)
        } else {
            Cell::new(self.dice.between(span.start, span.end - 1), row)
        }
    }

    /// Each room is of one terrain, and has a ragged wall.
    fn dig_rooms(&mut self, goal: usize) {
        let (map, mut rock) = (self.map, self.map.interior());
        while self.open.len() < goal {
            let radius = self.dice.between(*self.maze.room_radius.start(), *self.maze.room_radius.end()) as u32;
            let places = [(); TRIES].map(|()| self.any_cell());
            let is_rock = |cell: &Cell| !self.is_open[*cell];
            let apart = places.into_iter().find(|&center| map.disc(center, radius + 1).all(|cell| is_rock(&cell)));
            let Some(center) = apart.or_else(|| places.into_iter().find(is_rock)).or_else(|| rock.find(is_rock)) else {
                return;
            };
            let terrain = self.maze.rooms.choose(&mut self.dice);
            self.dig(center, terrain);
            for cell in map.disc(center, radius) {
                if self.open.len() < goal && (map.distance(center, cell) < radius || self.dice.below(3) > 0) {
                    self.dig(cell, terrain);
                }
            }
        }
    }

    /// Floods the rock from all that is open, and tunnels along the cheapest meetings that join it all up.
    fn connect(&mut self, hardness: Stream) {
        let map = self.map;
        // For each cell: its cost, the open cell that it was reached from, and the way back.
        let mut reached: Grid<Option<(u32, u32, Option<Direction>)>> = Grid::filled(map, None);
        let mut front = BucketQueue::new(HARDEST);
        for (&cell, source) in self.open.iter().zip(0..) {
            reached[cell] = Some((0, source, None));
            front.push(0, (cell, source));
        }
        let mut meetings = Vec::new();
        while let Some((cost, (cell, source))) = front.pop() {
            for (side, next) in
                Direction::ALL.into_iter().zip(map.around(cell)).filter(|&(_, next)| map.is_interior(next))
            {
                match reached[next] {
                    Some((other_cost, other, _)) => {
                        meetings.extend((other < source).then_some((cost + other_cost, [cell, next], [source, other])))
                    }
                    None => {
                        let cost = cost + 1 + (hardness.at(next.col, next.row) % u64::from(HARDEST)) as u32;
                        reached[next] = Some((cost, source, Some(side.opposite())));
                        front.push(cost, (next, source));
                    }
                }
            }
        }
        radsort::sort_by_key(&mut meetings, |&(cost, ..)| cost);
        let mut joined = UnionFind::new(self.open.len());
        for mut cell in meetings.into_iter().filter(|&(_, _, [a, b])| joined.union(a, b)).flat_map(|(_, ends, _)| ends)
        {
            while let Some((_, _, Some(back))) = reached[cell] {
                self.dig_passage(cell);
                cell = map.step(cell, back);
            }
        }
    }

    /// Digs on from what is open until `goal` cells are: at first one cell wide, and wider only if it must.
    fn wander(&mut self, goal: usize) {
        for most_neighbors in [1, 2, 6] {
            let mut starts = self.open.clone();
            while self.open.len() < goal && !starts.is_empty() {
                let (position, known) = (self.dice.index(starts.len()), self.open.len());
                self.tunnel(starts[position], most_neighbors, goal);
                starts.extend(&self.open[known..]);
                if self.open.len() == known {
                    starts.swap_remove(position);
                }
            }
        }
    }

    /// One passage, which mostly keeps its heading. It may end by breaking into another, which makes a loop.
    fn tunnel(&mut self, mut cell: Cell, most_neighbors: usize, goal: usize) {
        let (map, mut heading) = (self.map, Direction::ALL[self.dice.index(6)]);
        for length in 0..LONGEST_PASSAGE.min(goal - self.open.len()) {
            let turns: &[usize] = match (length, self.dice.below(4)) {
                (0, _) => &[0, 1, 2, 3, 4, 5],
                (_, 0) => &[1, 0, 5],
                (_, 1) => &[5, 0, 1],
                _ => &[0, 1, 5],
            };
            let neighbors = |next: Cell| map.around(next).into_iter().filter(|&other| self.is_open[other]).count();
            let allowed = if length > 2 && self.dice.below(3) == 0 { 6 } else { most_neighbors };
            let is_fit = |next: Cell| map.is_interior(next) && !self.is_open[next] && neighbors(next) <= allowed;
            let Some(side) = turns.iter().map(|&turn| heading.turned(turn)).find(|&side| is_fit(map.step(cell, side)))
            else {
                return;
            };
            (cell, heading) = (map.step(cell, side), side);
            let breaks_through = neighbors(cell) > most_neighbors;
            self.dig_passage(cell);
            if breaks_through {
                return;
            }
        }
    }
}
