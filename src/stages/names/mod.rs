//! Names for sides, units and features, each in the style of the people who live there.

mod blocked;
mod unique;

use unique::UniqueNames;

use super::countries::Owners;
use super::features::{Found, find_features};
use crate::hex::Cell;
use crate::preset::rules::{NamerId, Rules, StyleId};
use crate::random::{Dice, Stream};
use crate::world::{Feature, Land, Origin, River, Side, SideId, Unit};
use crate::{Preset, Seed, World};

/// `sides` and `units`, with their names. A unit that has one keeps it.
pub(super) fn name_sides_and_units(
    mut names: NameGiver<'_>,
    mut sides: Vec<Side>,
    mut units: Vec<Unit>,
    stream: Stream,
) -> (Vec<Side>, Vec<Unit>) {
    let rules = names.rules;
    names.reserve(units.iter().filter_map(|unit| unit.name.as_deref()));
    if let Some(countries) = &rules.countries {
        names.reserve(countries.sides.iter().filter_map(|side| side.name.as_deref()));
        for (index, side) in sides.iter_mut().enumerate() {
            let dice = stream.named("sides").numbered(index as u64).dice();
            side.name = match (&countries.sides[index].name, countries.namer) {
                (Some(fixed), _) => fixed.clone(),
                (None, Some(namer)) => names.unique.name(names.side_styles[index], namer, dice),
                (None, None) => names.unique.numbered("Side"),
            };
        }
    }
    for index in rules.scan.order_of(&units, stream.named("turns"), |unit| unit.at) {
        let unit = &mut units[index];
        if let Some(namer) = rules.unit_types[unit.kind].namer
            && unit.name.is_none()
        {
            // An independent's name hangs on its place and type, so that tuning the chances renames no other.
            let identity = if unit.origin == Origin::Independent { unit.kind.index() as u32 } else { !(index as u32) };
            let dice = stream.for_cell(unit.at).numbered(identity.into()).dice();
            unit.name = Some(names.name(unit.at, unit.side, namer, dice));
        }
    }
    (sides, units)
}

pub(super) fn name_features(
    mut names: NameGiver<'_>,
    land: Land<'_>,
    rivers: &[River],
    stream: Stream,
) -> Vec<Feature> {
    let found = find_features(land, rivers);
    let mut features = vec![None; found.len()];
    for index in land.rules.scan.order_of(&found, stream.named("turns"), |found| found.at) {
        features[index] = Some(names.feature(found[index], stream));
    }
    features.into_iter().flatten().collect()
}

/// Gives names that a world does not have yet, in the style of the place.
pub(super) struct NameGiver<'w> {
    rules: &'w Rules,
    owners: &'w Owners,
    unique: UniqueNames<'w>,
    side_styles: Vec<StyleId>,
    /// The styles that are dealt to the sides and to the regions between them, shuffled.
    styles: Vec<StyleId>,
    region_size: i32,
    regions: Stream,
}

impl<'w> NameGiver<'w> {
    /// Which style holds where follows from the world's own `seed`, so that every stage sees the same.
    pub fn new(preset: &'w Preset, seed: &Seed, owners: &'w Owners) -> Self {
        let rules = preset.rules();
        let regions = Stream::new(seed, "cultures");
        let mut styles = rules.grammar.dealt.clone();
        regions.dice().shuffle(&mut styles);
        let sides = rules.countries.iter().flat_map(|countries| &countries.sides);
        let side_styles = sides.zip(styles.iter().cycle()).map(|(side, &dealt)| side.style.unwrap_or(dealt)).collect();
        let region_size = preset.settings().names.region_size.0;
        Self { rules, owners, unique: UniqueNames::new(preset), side_styles, styles, region_size, regions }
    }

    /// One that knows all the names in `world`.
    pub fn for_world(world: &'w World) -> Self {
        let mut names = Self::new(&world.preset, &world.seed, &world.country);
        names.reserve(world.names());
        names
    }

    pub fn reserve<'n>(&mut self, names: impl Iterator<Item = &'n str>) {
        names.for_each(|name| self.unique.reserve(name));
    }

    /// A name in the style of the `owner`, or else of the country or the region that the cell is in.
    pub fn name(&mut self, at: Cell, owner: Option<SideId>, namer: NamerId, dice: Dice) -> String {
        let style = match owner.or(self.owners[at]) {
            Some(side) => self.side_styles[side.index()],
            None => {
                let region = self.regions.at(at.col / self.region_size, at.row / self.region_size);
                self.styles[(region % self.styles.len() as u64) as usize]
            }
        };
        self.unique.name(style, namer, dice)
    }

    pub fn feature(&mut self, found: Found, stream: Stream) -> Feature {
        let rule = &self.rules.features[found.rule];
        let dice = stream.named(&rule.name).for_cell(found.at).dice();
        let name = self.name(found.at, None, rule.namer, dice);
        found.named(self.rules, name)
    }
}
