//! Landmasses and stretches of water, for the rules that keep a side's army on one and its ships out of ponds.

use crate::hex::{Cell, Grid};
use crate::preset::rules::CountryRules;
use crate::world::Land;

/// Stands for the rim, and for water that is too small.
const NONE: u32 = 0;
const OPEN_WATER: u32 = 1;
/// Landmasses are numbered from this.
const FIRST_LANDMASS: u32 = 2;

/// Of the land as the countries stage found it.
pub(super) struct Bodies {
    /// `None` if no rule asks.
    of_cell: Option<Grid<u32>>,
    has_capitals: bool,
}

impl Bodies {
    pub fn of(land: Land<'_>, rules: &CountryRules) -> Self {
        let has_capitals = land.rules.unit_types.values().any(|kind| kind.is_capital);
        if !has_capitals && rules.starts.open_water == 0 && rules.starts.sides_per_landmass.is_none() {
            return Self { of_cell: None, has_capitals };
        }
        let mut of_cell = Grid::filled(land.map, NONE);
        let is_liquid = |terrain| land.rules.terrains[terrain].liquid;
        for run in land.regions(&is_liquid).at_least(rules.starts.open_water).runs() {
            for cell in run.cells() {
                of_cell[cell] = OPEN_WATER;
            }
        }
        for run in land.regions(&|terrain| !is_liquid(terrain)).runs() {
            for cell in run.cells() {
                of_cell[cell] = FIRST_LANDMASS + run.region as u32;
            }
        }
        Self { of_cell: Some(of_cell), has_capitals }
    }

    /// Whether every cell is open to every side.
    pub fn allow_all(&self) -> bool {
        self.of_cell.is_none()
    }

    /// Tells the landmass that `cell` is on from any other.
    #[inline]
    pub fn landmass(&self, cell: Cell) -> Option<u32> {
        let body = self.of_cell.as_ref()?[cell];
        (body >= FIRST_LANDMASS).then_some(body)
    }

    /// Whether a unit of the side at `center` may start on `cell`: on open water, or on the land of its capital.
    #[inline]
    pub fn allow(&self, land: Land<'_>, center: Cell, cell: Cell) -> bool {
        let Some(of_cell) = &self.of_cell else { return true };
        let was_liquid = of_cell[cell] < FIRST_LANDMASS;
        if land.is_liquid(cell) == was_liquid {
            self.allow_body(center, of_cell[cell])
        } else {
            self.allow_altered(land, center, cell, !was_liquid)
        }
    }

    #[inline]
    fn allow_body(&self, center: Cell, body: u32) -> bool {
        match body {
            NONE => false,
            OPEN_WATER => true,
            landmass => !self.has_capitals || self.landmass(center).is_none_or(|home| home == landmass),
        }
    }

    /// As [`allow`](Self::allow), for a `cell` made liquid or dry: it must be, or touch, an allowed one of that kind.
    pub fn allow_altered(&self, land: Land<'_>, center: Cell, cell: Cell, is_liquid: bool) -> bool {
        let Some(of_cell) = &self.of_cell else { return true };
        let is_unrestricted = if is_liquid {
            land.rules.countries.as_ref().is_none_or(|countries| countries.starts.open_water == 0)
        } else {
            !self.has_capitals || self.landmass(center).is_none()
        };
        let is_alike =
            |near: Cell| (of_cell[near] == OPEN_WATER) == is_liquid && self.allow_body(center, of_cell[near]);
        is_unrestricted
            || land.map.around(cell).into_iter().chain([cell]).filter(|&near| land.map.is_interior(near)).any(is_alike)
    }
}
