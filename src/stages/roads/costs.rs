//! What each step of a road costs on the cell grid.

use super::Roads;
use super::search::cheapest_path;
use super::setting::{Setting, TOLL_UNIT};
use crate::hex::{Cell, Direction, Directions, Grid, Map, Symmetry};
use crate::limits;
use crate::preset::rules::{BARRED, CostsByTerrain, Id, RouteRules, STEP_COST};
use crate::preset::schema::Course;
use crate::preset::{OverlayId, TerrainId};
use crate::random::Stream;
use crate::world::Land;

/// Each cell adds up to this to a step's cost, so that roads bend a little on even ground and routes seldom tie.
const ROUGHNESS: u32 = (1 << ROUGHNESS_BITS) - 1;
const ROUGHNESS_BITS: u32 = 2;
/// A step along an earlier route, whatever the terrain.
const SHARED_STEP_COST: u32 = STEP_COST / 2;

/// All that the cost of a step needs to know of the cell that it enters. It is small, since a flood keeps one for each.
#[derive(Clone, Copy, Default)]
pub(super) struct Footing {
    terrain: TerrainId,
    cover: Cover,
    /// In units of [`TOLL_UNIT`].
    toll: u8,
    /// The bits of the sides that have rivers, above those of the roughness.
    rivers_and_roughness: u8,
}

impl Footing {
    #[inline]
    fn new(terrain: TerrainId, cover: Cover, toll: u8, rivers: Directions, roughness: u32) -> Self {
        Self { terrain, cover, toll, rivers_and_roughness: rivers.bits() << ROUGHNESS_BITS | roughness as u8 }
    }

    #[inline]
    fn roughness(self) -> u32 {
        u32::from(self.rivers_and_roughness) & ROUGHNESS
    }

    #[inline]
    fn river_bits(self) -> usize {
        usize::from(self.rivers_and_roughness >> ROUGHNESS_BITS)
    }
}

/// All that it needs to know of the cell that it leaves.
#[derive(Clone, Copy)]
pub(super) struct Departure<'w> {
    footing: Footing,
    bare_costs: &'w CostsByTerrain,
    /// What a bridge costs on each side.
    bridges: &'w [u32; 6],
    /// The sides that an earlier route crosses.
    shared: Directions,
}

/// The position of an overlay, or one of the constants, which are beyond the limit on overlays.
/// Of the overlays that `routing` names, the one with the lowest weight counts.
#[derive(Clone, Copy, PartialEq)]
struct Cover(u8);

impl Cover {
    const BARE: Self = Self(u8::MAX);
    /// Dry ground that a route over water may enter.
    const PORT: Self = Self(u8::MAX - 1);

    fn overlay(self) -> Option<OverlayId> {
        (usize::from(self.0) < limits::OVERLAYS).then(|| OverlayId::from_index(self.0.into()))
    }
}

impl Default for Cover {
    fn default() -> Self {
        Self::BARE
    }
}

#[derive(Clone, Copy)]
pub(super) struct Costs<'w> {
    pub land: Land<'w>,
    rivers: &'w Grid<Directions>,
    pub map: Map,
    pub route: &'w RouteRules,
    pub setting: &'w Setting,
    course: Course,
    symmetry: Option<Symmetry>,
    bends: Stream,
    /// Whether nothing counts but terrain, roughness and rivers along sides. That is usual, and quicker to work out.
    pub is_plain: bool,
}

impl<'w> Costs<'w> {
    pub fn new(
        land: Land<'w>,
        rivers: &'w Grid<Directions>,
        route: &'w RouteRules,
        setting: &'w Setting,
        bends: Stream,
    ) -> Self {
        let Land { rules, map, .. } = land;
        let course = rules.rivers.course;
        let symmetry = rules.symmetry;
        let is_bare = route.routing.overlays.is_empty() && !route.is_afloat();
        let is_alone = setting.shared.is_none() && setting.tolls.is_none();
        let is_plain = is_bare && is_alone && course == Course::Sides && symmetry.is_none();
        Self { land, rivers, map, route, setting, course, symmetry, bends, is_plain }
    }

    /// No step costs more than this.
    pub fn dearest_step(self) -> u32 {
        let toll = if self.setting.tolls.is_some() { u32::from(u8::MAX) * TOLL_UNIT } else { 0 };
        let dearest = self.route.routing.dearest_step() + self.route.bridge_cost + ROUGHNESS + toll;
        dearest.max(SHARED_STEP_COST)
    }

    /// Whether a unit on `cell` can have this route at all. Over water, those inland cannot.
    pub fn can_end_at(self, cell: Cell) -> bool {
        !self.route.is_afloat() || self.land.is_liquid(cell) || self.setting.ports.contains(&cell)
    }

    /// Calls `visit` with the column and the footing of each interior cell in `row`.
    #[inline(always)]
    pub fn footings_along(&self, row: i32, mut visit: impl FnMut(usize, Footing)) {
        let cols = self.map.interior_columns_of(row);
        if !self.is_plain {
            return cols.for_each(|col| visit(col, self.footing(Cell::new(col as i32, row))));
        }
        let terrains = &self.land.terrain.row(row)[..cols.end];
        let rivers = &self.rivers.row(row)[..cols.end];
        let bends = self.bends;
        for col in cols {
            let roughness = roughness(bends, Cell::new(col as i32, row));
            visit(col, Footing::new(terrains[col], Cover::BARE, 0, rivers[col], roughness));
        }
    }

    #[inline(always)]
    pub fn footing(&self, cell: Cell) -> Footing {
        let original = self.symmetry.map_or(cell, |symmetry| symmetry.original(cell));
        let is_afloat = self.route.is_afloat();
        let cover = if is_afloat && !self.land.is_liquid(cell) && self.setting.ports.contains(&cell) {
            Cover::PORT
        } else {
            let overlay = self.land.deciding_overlay(&self.route.routing.overlays, cell);
            overlay.map_or(Cover::BARE, |(overlay, _)| Cover(overlay.index() as u8))
        };
        let roughness = if is_afloat { 0 } else { roughness(self.bends, original) };
        let toll = self.setting.tolls.as_ref().map_or(0, |tolls| tolls[cell]);
        Footing::new(self.land.terrain[cell], cover, toll, self.rivers[cell], roughness)
    }

    /// `IS_PLAIN` may be true only if [`is_plain`](Self::is_plain) is. What cannot apply is then left out.
    #[inline(always)]
    pub fn departure<const IS_PLAIN: bool>(&self, cell: impl FnOnce() -> Cell, footing: Footing) -> Departure<'w> {
        let bridged = if IS_PLAIN || self.course == Course::Sides { footing.river_bits() } else { 0 };
        let shared = if IS_PLAIN { None } else { self.setting.shared.as_ref() };
        Departure {
            footing,
            bare_costs: self.route.routing.two_way_costs(footing.terrain),
            bridges: &self.setting.bridge_costs[bridged],
            shared: shared.map_or(Directions::default(), |shared| shared[cell()]),
        }
    }

    /// The cost of a step across `side` of the cell `from`, if a road may take it in both directions.
    #[inline(always)]
    pub fn two_way_cost(&self, from: Cell, here: Footing, side: Direction, there: Footing) -> Option<u32> {
        let cost = if self.is_plain {
            self.two_way_cost_or_barred::<true>(self.departure::<true>(|| from, here), side, there)
        } else {
            self.two_way_cost_or_barred::<false>(self.departure::<false>(|| from, here), side, there)
        };
        if cost < BARRED.into() { Some(cost as u32) } else { None }
    }

    /// The same, with at least [`BARRED`] in place of `None`, which spares a flood a branch.
    #[inline(always)]
    pub fn two_way_cost_or_barred<const IS_PLAIN: bool>(
        &self,
        from: Departure<'_>,
        side: Direction,
        to: Footing,
    ) -> u64 {
        if IS_PLAIN {
            let surcharge = from.bridges[side as usize] + to.roughness();
            return u64::from(from.bare_costs[to.terrain.index()]) + u64::from(surcharge);
        }
        if from.shared.contains(side) {
            return SHARED_STEP_COST.into();
        }
        let over_ground = if (from.footing.cover == Cover::BARE) & (to.cover == Cover::BARE) {
            from.bare_costs[to.terrain.index()]
        } else {
            self.mean_ground_cost(from.footing, to).unwrap_or(BARRED)
        };
        u64::from(over_ground) + u64::from(self.surcharge(from, side, to))
    }

    /// What a step costs besides the ground: a bridge, roughness and tolls.
    #[inline(always)]
    fn surcharge(&self, from: Departure<'_>, side: Direction, to: Footing) -> u32 {
        let enters_a_river = self.course == Course::Centers && to.river_bits() != 0;
        let bridge = if enters_a_river { self.route.bridge_cost } else { from.bridges[side as usize] };
        bridge + to.roughness() + u32::from(to.toll) * TOLL_UNIT
    }

    #[inline(never)]
    fn mean_ground_cost(&self, from: Footing, to: Footing) -> Option<u32> {
        Some(self.ground_cost(from, to)?.midpoint(self.ground_cost(to, from)?))
    }

    /// What `routing` says of a step.
    #[inline]
    fn ground_cost(self, from: Footing, to: Footing) -> Option<u32> {
        // A step into or out of a port costs as much as one within the water beside it.
        let (left, entered) = match (from.cover, to.cover) {
            (Cover::PORT, _) => (to, to),
            (_, Cover::PORT) => (from, from),
            _ => (from, to),
        };
        self.route.routing.cost_with_overlay(left.terrain, entered.terrain, entered.cover.overlay())
    }

    /// The steps that a road may take from an interior cell.
    pub fn steps(self, from: Cell) -> impl Iterator<Item = Step> + 'w {
        let here = self.departure::<false>(|| from, self.footing(from));
        let neighbors = Direction::ALL.into_iter().zip(self.map.around(from));
        neighbors.filter(move |&(_, to)| self.map.is_interior(to)).filter_map(move |(side, to)| {
            let there = self.footing(to);
            let cost = if here.shared.contains(side) {
                SHARED_STEP_COST
            } else if self.route.is_afloat() {
                // No water is one-way.
                self.two_way_cost(from, here.footing, side, there)?
            } else {
                self.ground_cost(here.footing, there)? + self.surcharge(here, side, there)
            };
            Some(Step { from, side, to, cost: cost.into() })
        })
    }

    /// The cheapest path from `start` to a goal, straying no farther than `range`.
    pub fn search(self, start: Cell, range: u32, is_goal: &dyn Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        let is_in_range = |step: &Step| self.map.distance(start, step.to) <= range;
        let steps = |cell| self.steps(cell).filter(is_in_range).map(|step| (step.to, step.cost));
        cheapest_path(start, steps, is_goal, |_| 0)
    }

    pub fn is_one_way(self, step: Step) -> bool {
        self.two_way_cost(step.from, self.footing(step.from), step.side, self.footing(step.to)).is_none()
    }

    pub fn pave(self, roads: &mut Roads, path: &[Cell]) {
        for step in path.windows(2) {
            roads.join(
                self.map,
                step[0],
                self.map.direction_to(step[0], step[1]).expect("a path moves one cell at a time"),
            );
        }
    }
}

#[inline(always)]
fn roughness(bends: Stream, cell: Cell) -> u32 {
    bends.at(cell.col, cell.row) as u32 & ROUGHNESS
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: Cell,
    pub side: Direction,
    pub to: Cell,
    pub cost: u64,
}
