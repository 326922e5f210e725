//! The land as water sees it: how high each point lies, and where a river ends.

use super::{Mouth, World};
use crate::hex::{BucketQueue, Grid, Map, Point, Spot};
use crate::preset::rules::LEVELS;

/// The sum of the altitude levels of the cells at a point.
pub(crate) type Height = u16;

pub(crate) struct Drainage<'w> {
    world: &'w World,
    map: Map,
}

/// Where the water at a point goes once the hollows have filled.
#[derive(Clone, Copy)]
pub(crate) struct Spill {
    pub exit: u8,
    /// The height of the water there. It never rises downstream.
    pub surface: Height,
}

impl<'w> Drainage<'w> {
    pub fn new(world: &'w World) -> Self {
        Self { world, map: world.map() }
    }

    #[inline]
    pub fn height(&self, point: Point) -> Height {
        point.cells(self.map).iter().map(|&cell| self.world.altitude[cell]).sum()
    }

    /// What ends a river at `point`, or `None` if it is inland.
    #[inline]
    pub fn outlet(&self, point: Point) -> Option<Mouth> {
        let cells = point.cells(self.map);
        if !cells.iter().all(|&cell| self.map.is_interior(cell)) {
            return Some(Mouth::Rim);
        }
        cells.iter().any(|&cell| self.world.terrain_at(cell).liquid).then_some(Mouth::Liquid)
    }

    /// Whether a river may take an exit: it must not run along liquid, or from one liquid centre to another.
    pub fn is_dry(&self, point: Point, exit: u8) -> bool {
        let (cell, side) = point.side(self.map, exit);
        let [a, b] = [cell, self.map.step(cell, side)].map(|cell| self.world.terrain_at(cell).liquid);
        if point.spot == Spot::Center { !(a && b) } else { !(a || b) }
    }

    /// The exit of an inland point that leads down most steeply, or `None` at the bottom of a hollow.
    #[inline]
    pub fn steepest_exit(&self, point: Point) -> Option<u8> {
        // Position breaks ties, so that level ground has a direction and no river can circle on it.
        let rank = |point: Point| (self.height(point), point);
        let (lowest, exit) = (0..point.exit_count()).map(|exit| (rank(point.through(self.map, exit)), exit)).min()?;
        (lowest < rank(point)).then_some(exit)
    }

    /// Floods the land upward from its outlets, so that each hollow drains over its lowest pass.
    pub fn spills(&self) -> Grid<[Option<Spill>; 2]> {
        let map = self.map;
        let spots = self.world.rules().rivers.course.spots();
        let mut spills = Grid::filled(map, [None::<Spill>; 2]);
        let mut shore = BucketQueue::new(3 * u32::from(LEVELS));
        for point in map.cells().flat_map(|cell| spots.iter().map(move |&spot| Point::new(cell, spot))) {
            if point.cells(map).iter().all(|&cell| map.contains(cell)) && self.outlet(point).is_some() {
                shore.push(self.height(point).into(), (point, self.height(point)));
            }
        }
        while let Some((_, (point, surface))) = shore.pop() {
            for exit in 0..point.exit_count() {
                let above = point.through(map, exit);
                if self.outlet(above).is_none() && spills[above.cell][above.slot()].is_none() {
                    let surface = surface.max(self.height(above));
                    spills[above.cell][above.slot()] = Some(Spill { exit: point.way_back(exit), surface });
                    // Queued by the ground and not by the water, so rivers keep to a hollow's floor.
                    shore.push(self.height(above).into(), (above, surface));
                }
            }
        }
        spills
    }
}
