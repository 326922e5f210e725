//! A world with only its explored cells.
//!
//! The rest is taken out here, before any drawing or writing code sees it, so no format can give it away. The handout
//! starts as a blank world, and gets only what is copied into it below.

use std::collections::VecDeque;

use super::layers::{LayerGrid, PROVINCE};
use super::{Explored, Feature, Lines, Mouth, Province, River, Shared, Side, World};
use crate::hex::{Cell, Directions, Grid, Map};
use crate::preset::Color;
use crate::preset::schema::FeatureKind;
use crate::sorting::Sorting;
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Handout {
    /// Whether each cell is explored.
    pub cells: Shared<Grid<bool>>,
    /// The position of each feature with each of its explored cells. The terrain no longer tells how they connect.
    pub feature_cells: Vec<(usize, Cell)>,
}

impl World {
    /// The world [for players](Self::for_players) who know only the `explored` cells.
    ///
    /// Its pictures, gazetteer and text map leave the other cells empty, and hold nothing of them. It is meant only for
    /// those: a [`tile`](Self::tile) that is not [explored](Self::is_explored) repeats the nearest one that is.
    ///
    /// ```
    /// use hexsynth::{Cell, MapOptions, Preset};
    ///
    /// let world = hexsynth::generate(&Preset::load("hexcrawl")?, 7)?;
    /// let handout = world.handout(&"12,10,3".parse()?)?.without_seed();
    /// let picture = handout.draw(&MapOptions::default())?;
    /// assert!(picture.center_of(Cell::new(12, 10)).is_some() && picture.center_of(Cell::new(20, 10)).is_none());
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `explored` names a cell or a side that the world lacks, or covers no cell.
    pub fn handout(&self, explored: &Explored) -> Result<Self> {
        let map = self.map();
        let mut cells = explored.cells_of(self)?;
        for cell in map.cells() {
            cells[cell] &= self.is_explored(cell);
        }
        let sources = nearest_explored(map, &cells)?;
        let known =
            Self { handout: Some(Handout { cells: cells.into(), feature_cells: Vec::new() }.into()), ..self.clone() };
        let mut handout = known.for_players().without_unexplored(&sources);
        let stretches = known.explored_rivers();
        handout.keep_features(self, &stretches);
        handout.rivers = stretches.into_iter().map(|(_, stretch)| stretch).collect::<Vec<_>>().into();
        let first_unexplored = map.cells().find(|&cell| !handout.is_explored(cell));
        handout.keep_sides(self, first_unexplored);
        handout.keep_provinces(self, first_unexplored);
        Ok(handout)
    }

    /// Whether `cell` is in the world and, if this is a [handout](Self::handout), known to the players.
    pub fn is_explored(&self, cell: Cell) -> bool {
        self.map().contains(cell) && self.handout.as_ref().is_none_or(|handout| handout.cells[cell])
    }

    /// The grids and the units. Each unexplored cell repeats its source, so that a coast or a forest
    /// runs on to the edge of what is known, and is not drawn as if it ended there.
    fn without_unexplored(self, sources: &Grid<Cell>) -> Self {
        let map = self.map();
        let lines = |lines: &Lines| -> Lines {
            lines.iter().map(|(name, sides)| (name.clone(), self.explored_sides(sides))).collect()
        };
        let changes: Vec<_> = self.changes.iter().filter(|change| self.is_explored(change.at)).cloned().collect();
        Self {
            terrain: self.terrain.copied_from(map, sources).into(),
            altitude: self.altitude.copied_from(map, sources).into(),
            wetness: self.wetness.copied_from(map, sources).into(),
            elevation: self.elevation.copied_from(map, sources).into(),
            country: self.country.copied_from(map, sources).into(),
            layers: self.layers.copied_from(map, sources),
            river_sides: self.explored_sides(&self.river_sides).into(),
            road_sides: self.explored_sides(&self.road_sides).into(),
            borders: lines(&self.borders).into(),
            links: lines(&self.links).into(),
            changes: changes.into(),
            units: self.units,
            stocking: self.stocking,
            is_for_players: true,
            is_seed_withheld: self.is_seed_withheld,
            handout: self.handout,
            ..Self::blank(&self.preset, self.seed)
        }
    }

    /// Those of `sides` that belong to an explored cell.
    fn explored_sides(&self, sides: &Grid<Directions>) -> Grid<Directions> {
        let map = self.map();
        let mut known = Grid::filled(map, Directions::default());
        for cell in map.cells().filter(|&cell| self.is_explored(cell)) {
            for side in sides[cell].iter() {
                known[cell].insert(side);
                if let Some(next) = map.neighbor(cell, side) {
                    known[next].insert(side.opposite());
                }
            }
        }
        known
    }

    /// Each stretch of river that touches explored cells, after the position of its river. They are sorted by place.
    fn explored_rivers(&self) -> Vec<(usize, River)> {
        let map = self.map();
        let mut stretches = Vec::new();
        for (position, river) in self.rivers.iter().enumerate() {
            let is_known = |&step: &usize| {
                let (cell, side) = river.path[step].side_toward(map, river.path[step + 1]);
                self.is_explored(cell) || self.is_explored(map.step(cell, side))
            };
            let steps: Vec<usize> = (0..river.flow.len()).filter(is_known).collect();
            for run in steps.chunk_by(|step, next| step + 1 == *next) {
                let first = run[0];
                let end = first + run.len();
                let is_outlet =
                    |cell: Cell| self.is_explored(cell) && (self.terrain_at(cell).liquid || !map.is_interior(cell));
                let has_mouth = end == river.flow.len() && river.path[end].cells(map).into_iter().any(is_outlet);
                let stretch = River {
                    path: river.path[first..=end].to_vec(),
                    flow: river.flow[first..end].to_vec(),
                    // One that leaves what is known flows on into more river.
                    mouth: if has_mouth { river.mouth } else { Mouth::River },
                    is_rerouted: false,
                };
                stretches.push((position, stretch));
            }
        }
        stretches.order_by_key(|(_, stretch)| (stretch.path[0], stretch.path[1]));
        stretches
    }

    /// Takes the features of `whole` that reach explored cells. Each gets the size and the middle of that part.
    fn keep_features(&mut self, whole: &Self, stretches: &[(usize, River)]) {
        let mut extents = vec![Vec::new(); whole.features.len()];
        whole.visit_features(|position, cell| {
            if self.is_explored(cell) {
                extents[position].push(cell);
            }
        });
        let mut kept = Vec::new();
        for (feature, mut cells) in whole.features.iter().zip(extents) {
            cells.sort_unstable();
            let Some(at) = middle_of(&cells) else { continue };
            let is_own = |&stretch: &usize| feature.rivers().any(|river| river == stretches[stretch].0);
            let own: Vec<usize> =
                if feature.river.is_some() { (0..stretches.len()).filter(is_own).collect() } else { Vec::new() };
            let steps = |&stretch: &usize| stretches[stretch].1.flow.len();
            let rule = self.rules().features.iter().find(|rule| rule.name == feature.kind);
            let size = match rule.map(|rule| rule.kind) {
                Some(FeatureKind::Peak | FeatureKind::Bay) => feature.size,
                Some(FeatureKind::River) if own.is_empty() => continue,
                Some(FeatureKind::River) => own.iter().map(steps).sum::<usize>() as u32,
                _ => cells.len() as u32,
            };
            let river = own.iter().copied().max_by_key(steps);
            kept.push((Feature { at, size, river, stretches: own, ..feature.clone() }, cells));
        }
        kept.order_by(|(a, _), (b, _)| (&a.kind, &a.name).cmp(&(&b.kind, &b.name)));
        for (position, (feature, cells)) in kept.into_iter().enumerate() {
            self.features.to_mut().push(feature);
            if let Some(handout) = &mut self.handout {
                handout.to_mut().feature_cells.extend(cells.into_iter().map(|cell| (position, cell)));
            }
        }
    }

    /// `cell` if it is explored. Otherwise `first_unexplored` stands in for it, which gives nothing away.
    fn disguised(&self, cell: Cell, first_unexplored: Option<Cell>) -> Cell {
        if self.is_explored(cell) { cell } else { first_unexplored.unwrap_or(cell) }
    }

    /// Takes the sides of `whole` that have been met. A side that has not keeps only its place in the list, since that
    /// gives the others the shapes of their tokens.
    fn keep_sides(&mut self, whole: &Self, first_unexplored: Option<Cell>) {
        let mut is_met = vec![false; whole.sides.len()];
        let owners = self.country.values().iter().copied().chain(self.units.iter().map(|unit| unit.side));
        for side in owners.flatten() {
            is_met[side.index()] = true;
        }
        let mut sides = Vec::new();
        for (side, is_met) in whole.sides.iter().zip(is_met) {
            let center = self.disguised(side.center, first_unexplored);
            let (name, color) =
                if is_met || self.is_explored(center) { (&*side.name, side.color) } else { ("", Color::default()) };
            sides.push(Side { name: name.into(), center, class: None, color, team: None, moved_from: None });
        }
        self.sides = sides.into();
    }

    /// Takes the provinces of `whole` that have been met. They are numbered anew, in the order of their first cells.
    fn keep_provinces(&mut self, whole: &Self, first_unexplored: Option<Cell>) {
        let map = self.map();
        let mut provinces = Vec::new();
        let mut numbers = vec![0; whole.provinces.len()];
        let mut layer = Grid::filled(map, 0);
        for cell in map.cells() {
            let position = self.value_at(PROVINCE, cell).and_then(|number| usize::try_from(number - 1).ok());
            let Some(position) = position.filter(|&position| position < numbers.len()) else { continue };
            if numbers[position] == 0 {
                let province = &whole.provinces[position];
                provinces.push(Province { seat: self.disguised(province.seat, first_unexplored), ..province.clone() });
                numbers[position] = provinces.len() as i32;
            }
            layer[cell] = numbers[position];
        }
        if !numbers.is_empty() {
            self.layers.set(PROVINCE, LayerGrid::I32(layer));
        }
        self.provinces = provinces.into();
    }
}

/// The nearest explored cell to each cell, by a multi-source breadth-first search.
fn nearest_explored(map: Map, is_explored: &Grid<bool>) -> Result<Grid<Cell>> {
    let mut front: VecDeque<Cell> = map.cells().filter(|&cell| is_explored[cell]).collect();
    let Some(&first) = front.front() else {
        return Err(Error::Invalid("the list of explored cells covers no cell of this world".into()));
    };
    let mut sources = Grid::filled(map, first);
    for &cell in &front {
        sources[cell] = cell;
    }
    let mut is_reached = is_explored.clone();
    while let Some(cell) = front.pop_front() {
        for next in map.neighbors(cell) {
            if !is_reached[next] {
                is_reached[next] = true;
                sources[next] = sources[cell];
                front.push_back(next);
            }
        }
    }
    Ok(sources)
}

/// The one of `cells` that is nearest to their mean.
fn middle_of(cells: &[Cell]) -> Option<Cell> {
    if cells.is_empty() {
        return None;
    }
    let count = cells.len() as i64;
    let x = cells.iter().map(|cell| i64::from(cell.half_cols())).sum::<i64>() / count;
    let y = cells.iter().map(|cell| i64::from(cell.row)).sum::<i64>() / count;
    // A row is as high as the square root of 3 half columns.
    cells
        .iter()
        .copied()
        .min_by_key(|cell| (i64::from(cell.half_cols()) - x).pow(2) + 3 * (i64::from(cell.row) - y).pow(2))
}
