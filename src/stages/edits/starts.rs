//! `start`: moves a side, with its units and its country.

use super::units::Homeless;
use super::{Editor, Outcome};
use crate::hex::{Cell, motions, with_image};
use crate::preset::rules::{CountryRules, Id};
use crate::random::Stream;
use crate::sorting::Sorting;
use crate::stages::countries::growth::Growth;
use crate::stages::countries::{GROWTH, claim_discs};
use crate::stages::generator::stream;
use crate::stages::site::Surroundings;
use crate::world::{Origin, SideId, Unit};
use crate::{Result, Stage, World};

/// How far outside its country a ship may start, sooner than have a pond dug for it.
const OFFSHORE: u32 = 3;

impl Editor<'_> {
    pub(super) fn move_side(&mut self, side: SideId, to: Cell) -> Result<Outcome> {
        let (Some(rules), Some(moving)) = (&self.rules.countries, self.world.sides.get(side.index())) else {
            return Ok(Outcome::Idle("the world has no sides yet".into()));
        };
        let from = moving.center;
        if from == to {
            return Ok(Outcome::Done);
        }
        self.spend_a_pass()?;
        let travellers = self.lift_travellers(side, rules);
        self.move_country(side, to, rules)?;

        let altered_before = self.world.changes.len();
        let mut left_over = Vec::new();
        for traveller in travellers {
            // Each keeps its place relative to the centre, as nearly as the new land allows.
            let target = self.rules.map.shifted(self.roster.unit(traveller.group.leader()).at, from, to).unwrap_or(to);
            match self.find_room(&traveller, side, target, rules)? {
                Some(cell) => self.roster.set_down(&traveller.group, cell),
                None => left_over.push(traveller),
            }
        }
        let as_drawn = self.rules.map.turn(to);
        if !left_over.is_empty() {
            self.warn(&format!(
                "the country at {as_drawn} has no room for {} of its units, which stay behind",
                left_over.len()
            ));
            self.rehouse(left_over)?;
        }
        let altered = self.world.changes.len() - altered_before;
        if altered > 0 {
            self.warn(&format!(
                "the country at {as_drawn} lacks terrain for its units, so {altered} of its cells are altered"
            ));
        }
        self.follow_paint()?;
        Ok(Outcome::Done)
    }

    /// This waits until all edits are made, since two sides may be swapping places.
    pub(super) fn warn_of_crowded_starts(&mut self) {
        let Some(rules) = &self.rules.countries else { return };
        let World { sides, country, warnings, .. } = &mut self.world;
        let map = self.rules.map;
        let country_size =
            |side: usize| map.cells().filter(|&cell| country[cell] == Some(SideId::from_index(side))).count();
        for (position, side) in sides.iter().enumerate() {
            for (other_position, other) in sides.iter().enumerate().skip(position + 1) {
                let has_moved = side.moved_from.is_some() || other.moved_from.is_some();
                if !has_moved || map.distance(side.center, other.center) > rules.radius {
                    continue;
                }
                let ours = country_size(position);
                let theirs = country_size(other_position);
                warnings.to_mut().push(format!(
                    "{} at {} and {} at {} start inside each other's countries, which now have {ours} and {theirs} cells",
                    side.name, map.turn(side.center), other.name, map.turn(other.center)
                ));
            }
        }
    }

    /// Lifts the units that go with `side`, those with the least choice of terrain first.
    fn lift_travellers(&mut self, side: SideId, rules: &CountryRules) -> Vec<Homeless> {
        let center = self.world.sides[side.index()].center;
        let travels = |unit: &Unit| {
            let is_at_home = self.world.country[unit.at] == Some(side);
            match unit.origin {
                Origin::NearStart => is_at_home && self.rules.map.distance(unit.at, center) <= rules.radius,
                // One that was placed abroad was put there on purpose.
                Origin::Edit => is_at_home && unit.side == Some(side),
                _ => unit.side == Some(side),
            }
        };
        let standing = self.roster.iter().filter(|(_, unit)| unit.inside.is_none() && travels(unit));
        let mut numbers: Vec<usize> = standing.map(|(number, _)| number).collect();
        numbers.order_by_key(|&number| {
            let unit = self.roster.unit(number);
            (!is_starting(unit), self.rules.unit_types[unit.kind].favored_terrains().count())
        });
        let mut travellers = Vec::with_capacity(numbers.len());
        for number in numbers {
            let is_afloat = self.world.terrain_at(self.roster.unit(number).at).liquid;
            travellers.push(Homeless { group: self.roster.lift(number), is_afloat });
        }
        travellers
    }

    /// Gives the side its new disc, and grows it again over the land that is free.
    fn move_country(&mut self, side: SideId, to: Cell, rules: &CountryRules) -> Result<()> {
        let map = self.rules.map;
        let mut moving = vec![(side, to)];
        moving.extend(motions(self.rules.symmetry).map(|motion| (side.image(motion), motion.cell(to))));
        for &(side, center) in &moving {
            let side = &mut self.world.sides.to_mut()[side.index()];
            side.moved_from.get_or_insert(side.center);
            side.center = center;
        }
        let centers: Vec<Cell> = self.world.sides.iter().map(|side| side.center).collect();
        let mut owners = (*self.world.country).clone();
        for cell in map.cells() {
            // Realms that grow by travel all make way, and close up behind.
            if rules.grows_by_travel || moving.iter().any(|&(side, _)| owners[cell] == Some(side)) {
                owners[cell] = None;
            }
        }
        // A starting disc wins over land that another country has only grown into.
        for cell in centers.iter().flat_map(|&center| map.interior_disc(center, rules.radius)) {
            owners[cell] = None;
        }
        claim_discs(&mut owners, map, &centers, rules.radius);
        let stream = if rules.grows_by_travel { self.growth_stream() } else { self.stream.for_cell(to) };
        Growth::new(Surroundings::of(&self.world, &centers), rules, &mut owners, stream).grow(&[side])?;
        self.world.country = owners.into();
        Ok(())
    }

    /// Where realms fill the land, they take painted land and give up painted sea.
    pub(super) fn refill_realms(&mut self) -> Result<()> {
        let centers = self.world.centers();
        let Some(rules) = &self.rules.countries else { return Ok(()) };
        if !rules.fills_the_land() || centers.is_empty() {
            return Ok(());
        }
        self.spend_a_pass()?;
        let mut owners = (*self.world.country).clone();
        Growth::new(Surroundings::of(&self.world, &centers), rules, &mut owners, self.growth_stream()).grow(&[])?;
        self.world.country = owners.into();
        Ok(())
    }

    /// The one that the countries first grew from, so that each keeps its strength and far borders stay.
    fn growth_stream(&self) -> Stream {
        stream(Stage::Countries, &self.world).named(GROWTH)
    }

    /// A cell for a unit in the side's new country. For a starting unit, one is made if need be.
    fn find_room(
        &mut self,
        traveller: &Homeless,
        side: SideId,
        target: Cell,
        rules: &CountryRules,
    ) -> Result<Option<Cell>> {
        let map = self.rules.map;
        let center = self.world.sides[side.index()].center;
        let unit = self.roster.unit(traveller.group.leader());
        let radius = if is_starting(unit) { rules.radius } else { rules.radius.max(rules.growth_radius) };
        let range = map.distance(target, center) + radius;
        let is_near = |cell: Cell| map.distance(cell, center) <= radius;
        let is_home = |cell: Cell| is_near(cell) && self.world.country[cell] == Some(side);
        if let Some(cell) = self.nearest(target, range, |cell| is_home(cell) && self.is_fit(traveller, cell))? {
            return Ok(Some(cell));
        }
        let abroad = self.nearest(target, range, |cell| is_near(cell) && self.is_fit(traveller, cell))?;
        if abroad.is_some() || !is_starting(unit) {
            return Ok(abroad);
        }

        let unit_type = &self.rules.unit_types[unit.kind];
        let best_terrain = unit_type.favored_terrains().max_by_key(|&terrain| unit_type.favored[terrain]);
        let Some(terrain) = best_terrain else { return Ok(None) };
        if self.rules.terrains[terrain].liquid {
            let offshore = self.nearest(center, radius + OFFSHORE, |cell| self.is_fit(traveller, cell))?;
            if offshore.is_some() {
                return Ok(offshore);
            }
        }

        let is_vacant = |cell: Cell| is_near(cell) && self.roster.standing_on(cell).next().is_none();
        let keeps_shore = |cell: Cell| self.world.terrain_at(cell).liquid == self.rules.terrains[terrain].liquid;
        let mut cell = self.nearest(target, range, |cell| is_vacant(cell) && keeps_shore(cell))?;
        if cell.is_none() {
            cell = self.nearest(target, range, is_vacant)?;
        }
        if let Some(cell) = cell {
            let kind = unit.kind;
            self.alter(cell, terrain, &format!("a starting {} needs it", unit_type.name))?;
            for image in with_image(self.rules.symmetry, cell) {
                self.world.clear_overlays_for(kind, image);
            }
        }
        Ok(cell)
    }
}

fn is_starting(unit: &Unit) -> bool {
    matches!(unit.origin, Origin::Start | Origin::NearStart)
}
