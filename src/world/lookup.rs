//! What a game asks of a world: what is on a tile, what a feature covers, and the way from one cell to another.
//!
//! The tables behind these are built on first use, so a world that is never asked pays nothing.

use rustc_hash::FxHashMap;

use super::memo::Lazy;
use super::{Feature, Tile, Unit, World};
use crate::hex::{Cell, Direction, Regions, cheapest_path};

#[derive(Clone, Default)]
pub(crate) struct Lookups {
    units: Lazy<FxHashMap<Cell, Vec<usize>>>,
    /// The cells of each feature.
    extents: Lazy<Vec<Vec<Cell>>>,
    /// Each cell of each feature, with the feature's position, sorted.
    features: Lazy<Vec<(Cell, u32)>>,
    landmasses: Lazy<Regions>,
}

/// A connected stretch of dry land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Landmass {
    /// Tells it from the others of its world. They are counted from 0, in the reading order of their first cells.
    pub index: usize,
    /// In cells.
    pub size: u32,
}

/// A way from one cell to another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// With both ends.
    pub cells: Vec<Cell>,
    /// The sum over its steps.
    pub cost: u64,
}

impl<'w> Tile<'w> {
    /// The tiles that touch it, clockwise from the north-east.
    ///
    /// ```
    /// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
    /// let is_coast = |tile: &hexsynth::Tile| !tile.terrain().liquid && tile.neighbors().any(|next| next.terrain().liquid);
    /// assert!(world.tiles().any(|tile| is_coast(&tile)));
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn neighbors(self) -> impl Iterator<Item = Self> {
        self.world.map().neighbors(self.cell()).map(move |cell| Tile::new(self.world, cell))
    }

    /// The units on it, with those that they carry.
    ///
    /// ```
    /// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
    /// let unit = &world.units()[0];
    /// assert!(world.tile(unit.at).unwrap().units().eq([unit]));
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn units(self) -> impl Iterator<Item = &'w Unit> {
        self.unit_positions().iter().map(move |&position| &self.world.units[position])
    }

    /// The positions of those units in [`World::units`], as [`World::contents`] takes them.
    pub fn unit_positions(self) -> &'w [usize] {
        let by_cell = self.world.lookups.0.units.get(|| {
            let mut by_cell: FxHashMap<Cell, Vec<usize>> = FxHashMap::default();
            for (position, unit) in self.world.units.iter().enumerate() {
                by_cell.entry(unit.at).or_default().push(position);
            }
            by_cell
        });
        by_cell.get(&self.cell()).map_or(&[], Vec::as_slice)
    }

    /// The features that [cover](World::feature_cells) it, such as a forest and the continent that the forest is on.
    ///
    /// ```
    /// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
    /// let feature = &world.features()[0];
    /// assert!(world.tile(feature.at).unwrap().features().any(|found| found == feature));
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn features(self) -> impl Iterator<Item = &'w Feature> {
        let covered = self.world.lookups.0.features.get(|| {
            let mut covered = Vec::new();
            self.world.visit_features(|position, cell| covered.push((cell, position as u32)));
            covered.sort_unstable();
            covered
        });
        let first = covered.partition_point(|&(cell, _)| cell < self.cell());
        let here = covered[first..].iter().take_while(move |&&(cell, _)| cell == self.cell());
        here.map(move |&(_, position)| &self.world.features[position as usize])
    }

    /// The land that it is part of. `None` for liquid, and on the rim.
    ///
    /// ```
    /// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
    /// let home = world.tile(world.sides()[0].center).unwrap().landmass().unwrap();
    /// println!("the first side starts on {} cells of land", home.size);
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn landmass(self) -> Option<Landmass> {
        let lands = self.world.lookups.0.landmasses.get(|| self.world.landmasses());
        let index = lands.region_at(self.cell())?;
        Some(Landmass { index, size: lands.regions()[index].size })
    }
}

impl World {
    /// The cells of the feature at this position in [`features`](Self::features), in reading order.
    ///
    /// A river has the cells on its banks. A peak or a bay has only the cell of its label.
    ///
    /// ```
    /// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
    /// let forest = world.features().iter().position(|feature| feature.kind == "forest").unwrap();
    /// assert_eq!(world.feature_cells(forest).len() as u32, world.features()[forest].size);
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn feature_cells(&self, feature: usize) -> &[Cell] {
        let extents = self.lookups.0.extents.get(|| {
            let mut extents = vec![Vec::new(); self.features.len()];
            self.visit_features(|position, cell| extents[position].push(cell));
            extents
        });
        extents.get(feature).map_or(&[], Vec::as_slice)
    }

    /// The cheapest way between two cells, or `None` if there is none.
    ///
    /// `cost` is asked about a step from one tile, across one of its sides, into the next. `None` forbids the step.
    ///
    /// ```
    /// let world = hexsynth::generate(&hexsynth::Preset::load("quest")?, 7)?;
    /// let [from, to] = [0, 1].map(|side| world.sides()[side].center);
    /// let route = world.cheapest_path(from, to, |here, side, next| {
    ///     if here.road().contains(side) {
    ///         Some(1)
    ///     } else if next.terrain().liquid {
    ///         None
    ///     } else {
    ///         Some(3)
    ///     }
    /// });
    /// assert_eq!(route.unwrap().cells.last(), Some(&to));
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    pub fn cheapest_path(
        &self,
        from: Cell,
        to: Cell,
        mut cost: impl FnMut(Tile<'_>, Direction, Tile<'_>) -> Option<u32>,
    ) -> Option<Route> {
        let map = self.map();
        if !map.contains(from) || !map.contains(to) {
            return None;
        }
        let steps = |cell: Cell| {
            let steps = Direction::each(|side| {
                let next = map.neighbor(cell, side)?;
                Some((next, cost(Tile::new(self, cell), side, Tile::new(self, next))?))
            });
            steps.into_iter().flatten()
        };
        let (cells, cost) = cheapest_path(from, |cell| cell == to, steps)?;
        Some(Route { cells, cost })
    }

    pub(super) fn landmasses(&self) -> Regions {
        self.land().regions(&|terrain| !self.rules().terrains[terrain].liquid)
    }
}
