//! The height of every point that a river may pass, and where the water goes once the hollows have filled.

use super::drainage::Height;
use crate::hex::{BucketQueue, Cell, Grid, Point};
use crate::preset::rules::LEVELS;
use crate::preset::schema::Course;
use crate::world::Land;

/// The level of a cell or the height of a point, and whether a river ends there.
///
/// Both fit in 16 bits, with the flag on top, so that the processor can work on many corners at once.
#[derive(Clone, Copy, Default)]
pub(super) struct Ground(u16);

impl Ground {
    const OUTLET_BIT: u16 = 1 << 15;
    /// What lies beyond the world.
    pub const OUTSIDE: Self = Self(Self::OUTLET_BIT);

    #[inline]
    fn new(height: Height, is_outlet: bool) -> Self {
        Self(if is_outlet { height | Self::OUTLET_BIT } else { height })
    }

    #[inline]
    pub fn height(self) -> Height {
        self.0 & !Self::OUTLET_BIT
    }

    #[inline]
    pub fn is_outlet(self) -> bool {
        self.0 & Self::OUTLET_BIT != 0
    }

    /// The corner where three cells meet.
    #[inline]
    fn corner([a, b, c]: [Self; 3]) -> Self {
        Self::new(a.height() + b.height() + c.height(), a.is_outlet() | b.is_outlet() | c.is_outlet())
    }
}

/// Where the water at a point goes once the hollows have filled. It is packed, since each cell has two.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub(super) struct Spill {
    pub exit: u8,
    /// The height of the water there. It never rises downstream.
    pub surface: Height,
}

/// For each point of each cell, by [`Point::slot`]. An outlet has none.
pub(super) type Spills = Grid<[Option<Spill>; 2]>;

pub(super) struct Relief<'w> {
    pub land: Land<'w>,
    /// By [`Point::slot`].
    pub slots: Vec<Grid<Ground>>,
}

impl<'w> Relief<'w> {
    pub fn of(land: Land<'w>) -> Self {
        let map = land.map;
        let cells = cells(land);
        if land.rules.rivers.course == Course::Centers {
            let centers = cells.values().iter().map(|&cell| Ground::corner([cell; 3])).collect();
            return Self { land, slots: vec![Grid::from_values(map, centers)] };
        }
        let north_and_south = [-1, 1].map(|toward| {
            Grid::from_rows(map, |row, corners: &mut [Ground]| {
                let beside = cells.padded_row(map, row + toward, Ground::OUTSIDE);
                let beside = &beside[row as usize & 1..];
                let pairs = beside.iter().zip(&beside[1..]);
                for ((corner, &own), (&west, &east)) in corners.iter_mut().zip(cells.row(row)).zip(pairs) {
                    *corner = Ground::corner([own, west, east]);
                }
            })
        });
        Self { land, slots: north_and_south.into() }
    }

    #[inline]
    pub fn at(&self, point: Point) -> Ground {
        self.slots[point.slot()].get(point.cell).copied().unwrap_or(Ground::OUTSIDE)
    }

    /// The height of the water at `point` once the hollows have filled.
    #[inline]
    pub fn surface(&self, spills: &Spills, point: Point) -> Height {
        spills[point.cell][point.slot()].map_or(self.at(point).height(), |spill| spill.surface)
    }

    /// Calls `visit` with each point of `row` that is no outlet, from the west.
    #[inline]
    pub fn for_each_inland(&self, row: i32, mut visit: impl FnMut(Point)) {
        let spots = self.land.rules.rivers.course.spots();
        let first = self.slots[0].row(row);
        let last = self.slots[spots.len() - 1].row(row);
        for (grounds, col) in first.iter().zip(last).zip(0..) {
            for (&spot, ground) in spots.iter().zip([grounds.0, grounds.1]) {
                if !ground.is_outlet() {
                    visit(Point::new(Cell::new(col, row), spot));
                }
            }
        }
    }

    /// The exit of an inland point that leads down most steeply, or `None` at the bottom of a hollow.
    #[inline]
    pub fn steepest_exit(&self, point: Point) -> Option<u8> {
        // Position breaks ties, so that level ground has a direction and no river can circle on it.
        let rank = |point: Point| (self.at(point).height(), point);
        let exits = (0..point.exit_count()).map(|exit| (rank(point.through(self.land.map, exit)), exit));
        let (lowest, exit) = exits.min()?;
        (lowest < rank(point)).then_some(exit)
    }

    /// Floods the land upward from its outlets (priority-flood), so that each hollow drains over its lowest pass.
    pub fn spills(&self) -> Spills {
        let map = self.land.map;
        let mut spills: Spills = Grid::filled(map, [None; 2]);
        let mut shore = BucketQueue::new(3 * u32::from(LEVELS));
        for point in self.coast() {
            let height = self.at(point).height();
            shore.push(height.into(), (point, height));
        }
        while let Some((_, (point, surface))) = shore.pop() {
            for exit in 0..point.exit_count() {
                let above = point.through(map, exit);
                let ground = self.at(above);
                if !ground.is_outlet() && spills[above.cell][above.slot()].is_none() {
                    let surface = surface.max(ground.height());
                    spills[above.cell][above.slot()] = Some(Spill { exit: point.way_back(exit), surface });
                    // Queued by the ground and not by the water, so rivers keep to a hollow's floor.
                    shore.push(ground.height().into(), (above, surface));
                }
            }
        }
        spills
    }

    /// The outlets that are one step from an inland point, in reading order.
    fn coast(&self) -> Vec<Point> {
        let map = self.land.map;
        let mut coast = Vec::new();
        for row in 0..map.height() {
            self.for_each_inland(row, |point| {
                for exit in 0..point.exit_count() {
                    let next = point.through(map, exit);
                    if self.at(next).is_outlet() {
                        coast.push(next);
                    }
                }
            });
        }
        radsort::sort_by_key(&mut coast, |point| 2 * map.position(point.cell) as u32 + point.slot() as u32);
        coast.dedup();
        coast
    }
}

fn cells(land: Land<'_>) -> Grid<Ground> {
    let map = land.map;
    let is_liquid = land.rules.terrains.map(|terrain| terrain.liquid);
    Grid::from_rows(map, |row, cells: &mut [Ground]| {
        let altitudes = land.altitude.row(row);
        let terrains = land.terrain.row(row);
        for (cell, &altitude) in cells.iter_mut().zip(altitudes) {
            *cell = Ground::new(altitude, true);
        }
        for col in map.interior_columns_of(row) {
            cells[col] = Ground::new(altitudes[col], is_liquid[terrains[col]]);
        }
    })
}
