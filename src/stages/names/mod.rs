//! Names for sides, units and features, each in the style of the people who live there.

mod blocked;
mod forge;

use forge::Forge;

use super::features::{Found, find_features};
use crate::hex::Cell;
use crate::preset::rules::{NamerId, StyleId};
use crate::random::{Dice, Stream};
use crate::world::{Feature, Origin, SideId};
use crate::{Preset, World};

pub(super) fn name_sides_and_units(world: &mut World, preset: &Preset, stream: Stream) {
    let (rules, cultures, mut forge) = (preset.rules(), Cultures::of(world, preset), Forge::new(preset));
    if let Some(countries) = &rules.countries {
        countries.sides.iter().filter_map(|side| side.name.as_ref()).for_each(|name| forge.reserve(name));
        for (index, (side, fixed)) in world.sides.iter_mut().zip(&countries.sides).enumerate() {
            let dice = stream.named("sides").numbered(index as u64).dice();
            side.name = match (&fixed.name, countries.namer) {
                (Some(name), _) => name.clone(),
                (None, Some(namer)) => forge.name(cultures.of_sides[index], namer, dice),
                (None, None) => forge.numbered("Side"),
            };
        }
    }
    for (index, unit) in world.units.iter_mut().enumerate() {
        let Some(namer) = rules.unit_types[unit.kind].namer else { continue };
        // An independent's name hangs on its place, so that tuning the chances renames no other.
        let identity = if unit.origin == Origin::Independent { unit.kind.index() } else { !index };
        let dice = stream.for_cell(unit.at).numbered(identity as u32 as u64).dice();
        unit.name = Some(forge.name(cultures.style_at(unit.at, unit.side.or(world.country[unit.at])), namer, dice));
    }
}

pub(super) fn name_features(world: &World, stream: Stream) -> Vec<Feature> {
    let mut herald = Herald::of(world);
    let feature = |Found { rule, at, size, river }| {
        let rule = &world.rules().features[rule];
        let name = herald.name(world, at, rule.namer, stream.named(&rule.name).for_cell(at).dice());
        Feature { kind: rule.name.clone(), name, at, size, river }
    };
    find_features(world).into_iter().map(feature).collect()
}

/// Gives names that a world does not have yet, in the style of the place.
pub(super) struct Herald<'w> {
    cultures: Cultures,
    forge: Forge<'w>,
}

impl<'w> Herald<'w> {
    pub fn of(world: &'w World) -> Self {
        let mut forge = Forge::new(&world.preset);
        let units = world.units.iter().filter_map(|unit| unit.name.as_ref());
        let features = world.features.iter().map(|feature| &feature.name);
        world.sides.iter().map(|side| &side.name).chain(units).chain(features).for_each(|name| forge.reserve(name));
        Self { cultures: Cultures::of(world, &world.preset), forge }
    }

    pub fn name(&mut self, world: &World, at: Cell, namer: NamerId, dice: Dice) -> String {
        self.forge.name(self.cultures.style_at(at, world.country[at]), namer, dice)
    }
}

/// Which naming style holds where. Every stage sees the same.
struct Cultures {
    of_sides: Vec<StyleId>,
    dealt: Vec<StyleId>,
    region_size: i32,
    regions: Stream,
}

impl Cultures {
    fn of(world: &World, preset: &Preset) -> Self {
        let (rules, stream) = (preset.rules(), Stream::new(&world.seed, "cultures"));
        let mut dealt = rules.grammar.dealt.clone();
        stream.dice().shuffle(&mut dealt);
        let sides = rules.countries.iter().flat_map(|countries| &countries.sides);
        let of_sides = sides.zip(dealt.iter().cycle()).map(|(side, &in_turn)| side.style.unwrap_or(in_turn)).collect();
        Self { of_sides, dealt, region_size: preset.settings().names.region_size.0, regions: stream }
    }

    fn style_at(&self, cell: Cell, owner: Option<SideId>) -> StyleId {
        let regional =
            || self.regions.at(cell.col / self.region_size, cell.row / self.region_size) % self.dealt.len() as u64;
        owner.map_or_else(|| self.dealt[regional() as usize], |side| self.of_sides[side.index()])
    }
}
