//! Rooms and passages in solid rock, all connected.

use petgraph::unionfind::UnionFind;

use crate::hex::{BucketQueue, Cell, Direction, Grid, Map, with_image};
use crate::preset::TerrainId;
use crate::preset::rules::{Maze, Rules};
use crate::random::{Dice, Stream};

/// Places that a room tries, before it may touch another.
const TRIES: usize = 12;
/// Of a room's outermost ring, one cell in so many stays rock.
const RAGGED_ONE_IN: u64 = 3;
/// Each cell of rock costs from 1 to this to tunnel through, so that passages wind.
const HARDEST: u32 = 12;
const LONGEST_PASSAGE: usize = 24;
/// A passage is at least this long before it may break into another.
const SHORTEST_LOOP: usize = 3;
/// After that, one step in so many may do so.
const BREAKTHROUGH_ONE_IN: u64 = 3;
/// How many open neighbours a new cell of passage may have: at first 1, which keeps it narrow, and more
/// only if need be.
const CROWDING: [usize; 3] = [1, 2, 6];

pub(super) fn dig(rock: Grid<TerrainId>, rules: &Rules, maze: &Maze, stream: Stream) -> Grid<TerrainId> {
    let map = rules.map;
    let is_open = Grid::filled(map, false);
    let mut digger = Digger { terrain: rock, rules, map, maze, dice: stream.dice(), is_open, open: Vec::new() };
    let cells = map.interior_count() as u64;
    digger.dig_rooms(maze.room_share.of(cells) as usize, stream.named("turns"));
    let goal = (digger.open.len() + maze.passage_share.of(cells) as usize).min(cells as usize);
    if digger.open.is_empty() && goal > 0 {
        let start = digger.any_cell();
        digger.dig_passage(start);
    }
    digger.connect(stream.named("hardness"));
    digger.wander(goal);
    digger.terrain
}

struct Digger<'a> {
    terrain: Grid<TerrainId>,
    rules: &'a Rules,
    map: Map,
    maze: &'a Maze,
    dice: Dice,
    is_open: Grid<bool>,
    /// In the order in which they were dug.
    open: Vec<Cell>,
}

/// How the flood from the open cells came to a cell.
#[derive(Clone, Copy)]
struct Reached {
    cost: u32,
    /// A position in the list of open cells.
    source: u32,
    way_back: Option<Direction>,
}

/// A side of a cell, across which the flood came from another source. There are several for each cell, so it is small.
#[derive(Clone, Copy)]
struct Meeting {
    position: u32,
    side: Direction,
}

impl Digger<'_> {
    fn dig(&mut self, cell: Cell, terrain: TerrainId) {
        for cell in with_image(self.rules.symmetry, cell) {
            if !self.is_open[cell] {
                self.is_open[cell] = true;
                self.terrain[cell] = terrain;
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
    fn dig_rooms(&mut self, goal: usize, turns: Stream) {
        let map = self.map;
        let mut last_resorts = None;
        while self.open.len() < goal {
            let radius = self.dice.between(*self.maze.room_radius.start(), *self.maze.room_radius.end()) as u32;
            let places: [Cell; TRIES] = std::array::from_fn(|_| self.any_cell());
            let is_rock = |cell: &Cell| !self.is_open[*cell];
            let apart =
                places.into_iter().find(|&center| map.interior_disc(center, radius + 1).all(|cell| is_rock(&cell)));
            let center = apart
                .or_else(|| places.into_iter().find(is_rock))
                .or_else(|| last_resorts.get_or_insert_with(|| self.in_turn(turns)).find(is_rock));
            let Some(center) = center else { return };
            let terrain = self.maze.rooms.choose(&mut self.dice);
            self.dig(center, terrain);
            for cell in map.interior_disc(center, radius) {
                if self.open.len() >= goal {
                    break;
                }
                let is_inner = map.distance(center, cell) < radius;
                if is_inner || self.dice.below(RAGGED_ONE_IN) > 0 {
                    self.dig(cell, terrain);
                }
            }
        }
    }

    /// Every interior cell, for when random tries no longer find any rock.
    fn in_turn(&self, turns: Stream) -> std::vec::IntoIter<Cell> {
        let mut cells: Vec<Cell> = self.map.interior().collect();
        self.rules.scan.arrange(&mut cells, turns, |&cell| cell);
        cells.into_iter()
    }

    /// Tunnels along the cheapest meetings that join everything up (Kruskal's minimum spanning tree).
    fn connect(&mut self, hardness: Stream) {
        let map = self.map;
        let (reached, meetings) = self.flood(hardness);
        let mut joined = UnionFind::new(self.open.len());
        for Meeting { position, side } in meetings.into_iter().flatten() {
            let cell = Cell::new(position as i32 % map.width(), position as i32 / map.width());
            let cells = [cell, map.step(cell, side)];
            let sources = cells.map(|cell| reached[cell].expect("the flood met there").source);
            if !joined.union(sources[0], sources[1]) {
                continue;
            }
            // The tunnel's images join rooms too.
            // With many sectors, a tunnel of their own would merge with them into a hall.
            if let Some(symmetry) = self.rules.symmetry.filter(|symmetry| symmetry.order() > 2) {
                for motion in symmetry.motions() {
                    if let [Some(a), Some(b)] = sources.map(|source| reached[motion.cell(self.open[source as usize])]) {
                        joined.union(a.source, b.source);
                    }
                }
            }
            for mut cell in cells {
                while let Some(back) = reached[cell].and_then(|reached| reached.way_back) {
                    self.dig_passage(cell);
                    cell = self.map.step(cell, back);
                }
            }
        }
    }

    /// Floods the rock from all that is open at once (multi-source Dijkstra). The meetings are listed by their cost.
    fn flood(&self, hardness: Stream) -> (Grid<Option<Reached>>, Vec<Vec<Meeting>>) {
        let map = self.map;
        let mut reached = Grid::filled(map, None);
        let mut front = BucketQueue::new(HARDEST);
        for (&cell, source) in self.open.iter().zip(0..) {
            reached[cell] = Some(Reached { cost: 0, source, way_back: None });
            front.push(0, cell);
        }
        let mut meetings: Vec<Vec<Meeting>> = Vec::new();
        while let Some((cost, cell)) = front.pop() {
            let source = reached[cell].expect("it was reached before it was queued").source;
            for (side, next) in Direction::ALL.into_iter().zip(map.around(cell)) {
                if !map.is_interior(next) {
                    continue;
                }
                match reached[next] {
                    None => {
                        let cost = cost + 1 + (hardness.at(next.col, next.row) % u64::from(HARDEST)) as u32;
                        reached[next] = Some(Reached { cost, source, way_back: Some(side.opposite()) });
                        front.push(cost, next);
                    }
                    // Each meeting is seen from both of its cells, and kept once.
                    Some(other) if other.source < source => {
                        let cost = (cost + other.cost) as usize;
                        if meetings.len() <= cost {
                            meetings.resize_with(cost + 1, Vec::new);
                        }
                        meetings[cost].push(Meeting { position: map.position(cell) as u32, side });
                    }
                    Some(_) => {}
                }
            }
        }
        (reached, meetings)
    }

    /// Digs on from what is open until `goal` cells are.
    fn wander(&mut self, goal: usize) {
        for most_neighbors in CROWDING {
            let mut starts = self.open.clone();
            while self.open.len() < goal && !starts.is_empty() {
                let position = self.dice.index(starts.len());
                let dug_before = self.open.len();
                self.tunnel(starts[position], most_neighbors, goal);
                starts.extend(&self.open[dug_before..]);
                if self.open.len() == dug_before {
                    starts.swap_remove(position);
                }
            }
        }
    }

    /// One passage, which mostly keeps its heading. It may end by breaking into another, which makes a loop.
    fn tunnel(&mut self, mut cell: Cell, most_neighbors: usize, goal: usize) {
        let map = self.map;
        let mut heading = Direction::ALL[self.dice.index(6)];
        for length in 0..LONGEST_PASSAGE.min(goal - self.open.len()) {
            // In sixths of a turn, in the order in which they are tried. One step in four would rather bend right,
            // and one in four left.
            let turns: &[usize] = match (length, self.dice.below(4)) {
                (0, _) => &[0, 1, 2, 3, 4, 5],
                (_, 0) => &[1, 0, 5],
                (_, 1) => &[5, 0, 1],
                _ => &[0, 1, 5],
            };
            let may_break_through = length >= SHORTEST_LOOP && self.dice.below(BREAKTHROUGH_ONE_IN) == 0;
            let can_dig = |next: Cell| {
                map.is_interior(next)
                    && !self.is_open[next]
                    && (may_break_through || self.open_neighbors(next) <= most_neighbors)
            };
            let mut sides = turns.iter().map(|&turn| heading.turned(turn));
            let Some(side) = sides.find(|&side| can_dig(map.step(cell, side))) else { return };
            heading = side;
            cell = map.step(cell, side);
            let breaks_through = self.open_neighbors(cell) > most_neighbors;
            self.dig_passage(cell);
            if breaks_through {
                return;
            }
        }
    }

    fn open_neighbors(&self, cell: Cell) -> usize {
        self.map.around(cell).into_iter().filter(|&next| self.is_open[next]).count()
    }
}
