//! Names for sides, provinces, units and features, each in the style of the people who live there.

mod blocked;
mod unique;
mod wording;

use unique::UniqueNames;
use wording::{Core, Neighborhoods, Wording};

use super::countries::Owners;
use super::features::{Found, find_features};
use super::site::{Sites, Surroundings};
use crate::hex::Cell;
use crate::preset::rules::{NamerId, Rules, StyleId};
use crate::random::{Dice, Stream};
use crate::world::{Feature, Land, Origin, Province, River, Side, SideId, Unit};
use crate::{Preset, Seed, World};

/// `sides` and `units`, with their names. A unit that has one keeps it.
pub(super) fn name_sides_and_units(
    mut names: NameGiver<'_>,
    mut sides: Vec<Side>,
    mut units: Vec<Unit>,
    stream: Stream,
) -> (Vec<Side>, Vec<Unit>) {
    let rules = names.rules;
    names.unique.expect(units.len());
    names.reserve(units.iter().filter_map(|unit| unit.name.as_deref()));
    if let Some(countries) = &rules.countries {
        names.reserve(countries.sides.iter().filter_map(|side| side.name.as_deref()));
        let mut rivals = Vec::new();
        for (index, side) in sides.iter_mut().enumerate() {
            let stream = stream.named("sides").numbered(index as u64);
            side.name = match (&countries.sides[index].name, countries.namer) {
                (Some(fixed), _) => fixed.clone(),
                (None, Some(namer)) => names.side(index, side.center, namer, &mut rivals, stream),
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
    names.unique.expect(found.len());
    let mut features = vec![None; found.len()];
    for index in land.rules.scan.order_of(&found, stream.named("turns"), |found| found.at) {
        features[index] = Some(names.feature(found[index].clone(), stream));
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
    /// `None` unless names are to be distinct.
    neighborhoods: Option<Neighborhoods>,
    /// `None` unless names are to fit their sites.
    sites: Option<Sites<'w>>,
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
        let neighborhoods = (preset.settings().names.distinct == Some(true)).then(|| Neighborhoods::new(rules.map));
        let unique = UniqueNames::new(preset);
        Self { rules, owners, unique, side_styles, styles, region_size, regions, neighborhoods, sites: None }
    }

    /// Makes the names fit their sites, so that a ford is on a river.
    pub fn minding(mut self, surroundings: Surroundings<'w>) -> Self {
        if !self.rules.word_sites.is_empty() {
            self.sites = Some(Sites::new(surroundings, self.rules.word_sites.iter().map(|(_, site)| site)));
        }
        self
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
        if self.neighborhoods.is_none() && self.sites.is_none() {
            return self.unique.name(style, namer, dice);
        }
        let is_apt = |wording: &Wording| {
            let is_distinct = |near: &Neighborhoods| !wording.repeats_a_word() && !near.has_one_like(at, &wording.core);
            self.sites.as_ref().is_none_or(|sites| fits_site(wording, at, sites))
                && self.neighborhoods.as_ref().is_none_or(is_distinct)
        };
        let Some((name, wording)) = self.unique.apt_name(style, namer, dice.clone(), is_apt) else {
            return self.unique.name(style, namer, dice);
        };
        if let Some(neighborhoods) = &mut self.neighborhoods {
            neighborhoods.remember(at, wording.core);
        }
        name
    }

    /// The name of a side. A distinct one is unlike those of all its `rivals`, however far away, and is added to them.
    fn side(&mut self, index: usize, center: Cell, namer: NamerId, rivals: &mut Vec<Core>, stream: Stream) -> String {
        let style = self.side_styles[index];
        if self.neighborhoods.is_some() {
            let is_apt = |wording: &Wording| {
                !wording.repeats_a_word() && !rivals.iter().any(|rival| wording.core.is_like(rival))
            };
            // It hangs on the place, or every preset would give its sides the same names for one seed.
            if let Some((name, wording)) = self.unique.apt_name(style, namer, stream.for_cell(center).dice(), is_apt) {
                rivals.push(wording.core);
                return name;
            }
        }
        self.unique.name(style, namer, stream.dice())
    }

    /// Names those that have no name yet.
    pub fn name_provinces(&mut self, provinces: &mut [Province], stream: Stream) {
        let namer = self.rules.provinces.as_ref().and_then(|rules| rules.namer);
        for province in provinces.iter_mut().filter(|province| province.name.is_empty()) {
            let dice = stream.named("provinces").for_cell(province.seat).dice();
            province.name = match namer {
                Some(namer) => self.name(province.seat, None, namer, dice),
                None => self.unique.numbered("Province"),
            };
        }
    }

    pub fn feature(&mut self, found: Found, stream: Stream) -> Feature {
        let rule = &self.rules.features[found.rule];
        let dice = stream.named(&rule.name).for_cell(found.at).dice();
        let name = self.name(found.at, None, rule.namer, dice);
        found.named(self.rules, name)
    }
}

/// Whether each of its words that has a site may stand on `cell`.
fn fits_site(wording: &Wording, cell: Cell, sites: &Sites<'_>) -> bool {
    let word_sites = &sites.surroundings.land.rules.word_sites;
    let mut that_apply = word_sites.iter().filter(|(sited, _)| wording.words().any(|word| word == sited));
    that_apply.all(|(_, site)| sites.weight(Some(site), cell) > 0.0)
}
