use rustc_hash::FxHashMap;

use super::Faults;
use crate::hex::{Directions, Grid, Point};
use crate::world::drainage::Drainage;
use crate::world::{Mouth, World};

pub(super) fn check(world: &World, faults: &mut Faults) {
    let (map, drainage) = (world.map(), Drainage::new(world));
    // Where hollows fill, it is the water's surface that never rises.
    let spills = (world.rules().rivers.spill() && !world.rivers.is_empty())
        .then(|| Drainage::new(&world.without_changes(|_| true)).spills());
    let level = |point: Point| {
        spills
            .as_ref()
            .and_then(|spills| spills[point.cell][point.slot()])
            .map_or_else(|| drainage.height(point), |spill| spill.surface)
    };
    let mut sides = Grid::filled(map, Directions::default());
    let mut flows_on: FxHashMap<Point, u32> = FxHashMap::default();
    for river in &world.rivers {
        for (step, &flow) in river.path.windows(2).zip(&river.flow) {
            let (from, to) = (step[0], step[1]);
            let may_leave = |&exit: &u8| match drainage.outlet(from) {
                Some(Mouth::Liquid) => {
                    from == river.path[0] && world.rules().rivers.lake_depth.is_some() && drainage.is_dry(from, exit)
                }
                outlet => outlet.is_none(),
            };
            let exit = from.exit_to(map, to).filter(may_leave);
            faults.require(exit.is_some(), from.cell, "a river jumps, or runs along liquid or the rim");
            faults.require(flows_on.insert(from, flow).is_none(), from.cell, "a river forks");
            if let Some(exit) = exit {
                let (cell, side) = from.side(map, exit);
                sides.join(map, cell, side);
                faults.require(level(to) <= level(from), from.cell, "a river climbs");
            }
        }
        faults.require(river.flow.is_sorted(), river.path[0].cell, "a river loses flow");
    }
    for river in &world.rivers {
        let end = river.path[river.path.len() - 1];
        // Flow grows at every meeting, so rivers that keep to this cannot loop.
        let is_ended = match river.mouth {
            Mouth::River => flows_on.get(&end) > river.flow.last(),
            mouth => drainage.outlet(end) == Some(mouth),
        };
        faults.require(is_ended, end.cell, "a river ends on dry land");
    }
    let stray = map.cells().find(|&cell| sides[cell] != world.river_sides[cell]);
    faults.require(stray.is_none(), stray, "the river layer does not match the list of rivers");
}
