//! `rename`, and the names of placed units.

use super::units::Homeless;
use super::{Editor, Outcome};
use crate::Result;
use crate::spelling::nearest;
use crate::stages::names::NameGiver;
use crate::stages::site::Surroundings;
use crate::world::Unit;

/// What has a name, by its position in its list.
#[derive(Clone, Copy, PartialEq)]
enum Bearer {
    Side(usize),
    Province(usize),
    Unit(usize),
    Feature(usize),
}

impl Editor<'_> {
    pub(super) fn rename(&mut self, from: &str, to: &str) -> Result<Outcome> {
        self.refresh_features()?;
        self.refresh_provinces()?;
        self.spend_on_names()?;
        let Some(bearer) = self.bearer_of(from).or_else(|| self.bearer_in_any_case(from)) else {
            let hint = match nearest(from, self.names().map(|(_, name)| name)) {
                Some(name) => format!("; did you mean `{name}`?"),
                None => String::new(),
            };
            return Ok(Outcome::Idle(format!("nothing is called `{from}`{hint}")));
        };
        if self.bearer_of(to).is_some_and(|other| other != bearer) {
            return Ok(Outcome::Idle(format!("the name `{to}` is taken")));
        }
        match bearer {
            Bearer::Side(side) => to.clone_into(&mut self.world.sides.to_mut()[side].name),
            Bearer::Province(province) => to.clone_into(&mut self.world.provinces.to_mut()[province].name),
            Bearer::Unit(number) => self.roster.rename(number, to),
            Bearer::Feature(feature) => to.clone_into(&mut self.world.features.to_mut()[feature].name),
        }
        Ok(Outcome::Done)
    }

    /// The `wanted` name if it is free, or else one from the unit's namer. The `evicted` still hold theirs.
    pub(super) fn name_for(
        &mut self,
        unit: &Unit,
        wanted: Option<&str>,
        evicted: &[Homeless],
    ) -> Result<Option<String>> {
        self.spend_on_names()?;
        let lifted = evicted.iter().flat_map(|homeless| homeless.group.everyone());
        let held: Vec<String> = lifted.filter_map(|number| self.roster.unit(number).name.clone()).collect();
        if let Some(name) = wanted {
            if self.bearer_of(name).is_none() && !held.iter().any(|held| held == name) {
                return Ok(Some(name.to_owned()));
            }
            let at = self.rules.map.turn(unit.at);
            self.warn(&format!("the name `{name}` is taken, so the unit at {at} does not get it"));
        }
        let Some(namer) = self.rules.unit_types[unit.kind].namer else { return Ok(None) };
        if !self.rules.word_sites.is_empty() {
            self.spend_a_pass()?;
        }
        let centers = self.world.centers();
        let mut names = self.name_giver().minding(Surroundings::of(&self.world, &centers));
        names.reserve(held.iter().map(String::as_str));
        Ok(Some(names.name(unit.at, unit.side, namer, self.stream.for_cell(unit.at).dice())))
    }

    /// One that knows every name in use.
    pub(super) fn name_giver(&self) -> NameGiver<'_> {
        let mut names = NameGiver::new(&self.world.preset, &self.world.seed, &self.world.country);
        names.reserve(self.names().map(|(_, name)| name));
        names
    }

    fn bearer_of(&self, name: &str) -> Option<Bearer> {
        self.names().find(|&(_, other)| other == name).map(|(bearer, _)| bearer)
    }

    fn bearer_in_any_case(&self, name: &str) -> Option<Bearer> {
        let lower_case = name.to_lowercase();
        self.names().find(|(_, other)| other.to_lowercase() == lower_case).map(|(bearer, _)| bearer)
    }

    fn names(&self) -> impl Iterator<Item = (Bearer, &str)> {
        let sides =
            self.world.sides.iter().enumerate().map(|(position, side)| (Bearer::Side(position), side.name.as_str()));
        let units = self.roster.iter().filter_map(|(number, unit)| Some((Bearer::Unit(number), unit.name.as_deref()?)));
        let features = self.world.features.iter().enumerate();
        let features = features.map(|(position, feature)| (Bearer::Feature(position), feature.name.as_str()));
        let provinces = self.world.provinces.iter().enumerate();
        let provinces = provinces.map(|(position, province)| (Bearer::Province(position), province.name.as_str()));
        sides.chain(provinces).chain(units).chain(features)
    }

    fn spend_on_names(&self) -> Result<()> {
        const STEPS_FOR_A_NAME: usize = 20;
        self.spend(STEPS_FOR_A_NAME * (self.roster.size() + self.world.features.len() + self.world.provinces.len()))
    }
}
