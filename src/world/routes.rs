//! The routes of a world. The roads have a field of their own, and each other kind is a named link.

use std::borrow::Cow;

use super::World;
use crate::hex::{Cell, Directions, Grid};
use crate::preset::rules::RouteRules;

impl World {
    /// Each kind of route that has been built, in the order of the rules, with the sides that it crosses.
    pub(crate) fn routes(&self) -> impl Iterator<Item = (&RouteRules, &Grid<Directions>)> {
        let rules = &self.rules().routes;
        let others = rules[1..].iter().map_while(|route| Some((route, self.links.get(&route.name)?)));
        [(&rules[0], &*self.road_sides)].into_iter().chain(others)
    }

    /// Stores one grid for each kind of route.
    pub(crate) fn set_routes(&mut self, grids: Vec<Grid<Directions>>) {
        let preset = self.preset.clone();
        for (position, sides) in grids.into_iter().enumerate() {
            if position == 0 {
                self.road_sides = sides.into();
            } else {
                self.links.to_mut().insert(preset.rules().routes[position].name.clone(), sides);
            }
        }
    }

    /// The roads and all other routes over land, as one.
    pub(crate) fn overland_routes(&self) -> Cow<'_, Grid<Directions>> {
        let mut all = Cow::Borrowed(&*self.road_sides);
        for (_, sides) in self.routes().skip(1).filter(|(route, _)| !route.is_afloat()) {
            all.to_mut().join_all(self.map(), sides);
        }
        all
    }

    /// The same for one cell.
    pub(crate) fn overland_at(&self, cell: Cell) -> Directions {
        let mut all = Directions::default();
        for (_, sides) in self.routes().filter(|(route, _)| !route.is_afloat()) {
            for side in sides[cell].iter() {
                all.insert(side);
            }
        }
        all
    }

    /// The sides of each cell that a bridge leads over, or to.
    #[cfg(any(feature = "render", feature = "tiled"))]
    pub(crate) fn bridge_sides(&self) -> Grid<Directions> {
        let mut sides = Grid::filled(self.map(), Directions::default());
        for bridge in self.bridges() {
            match bridge.side {
                Some(side) => sides.join(self.map(), bridge.at, side),
                None => sides[bridge.at] = self.overland_at(bridge.at),
            }
        }
        sides
    }

    /// The position among the rules of the route whose link is called `name`, unless an adjacency rule made that.
    #[cfg(feature = "render")]
    pub(crate) fn route_of_link(&self, name: &str) -> Option<usize> {
        let routes = &self.rules().routes;
        (1..routes.len()).find(|&position| routes[position].name == name)
    }
}
