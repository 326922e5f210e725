//! The rules for each type of unit.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Catalogs;
use super::count::{CountKeys, CountRule, WorldSize};
use super::grammar::{Grammar, NamerId};
use super::hold::Hold;
use super::ids::{Per, PerTerrain, PerUnitType, TerrainId, UnitTypeId};
use super::overlays::OverlayWeights;
use super::place::Place;
use super::site::{SiteRule, Starts};
use super::terrain::Terrain;
use crate::preset::schema::{Amount, ByName, Emblem, Icon, Percent, Properties, Span, SpurSettings, UnitSettings};

/// A kind of unit: anything that stands on a cell, from a ring to a city.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnitType {
    /// As the preset spells it.
    pub name: String,
    /// What the preset says of it for the game's sake.
    pub properties: Properties,
    pub(crate) start_with: u32,
    pub(crate) independent_near_start: u32,
    /// Zero on terrain that it is too large for.
    pub(crate) favored: PerTerrain<Percent>,
    pub(crate) favored_overlays: OverlayWeights,
    /// If it favors no terrain, whether it may start inside each type.
    pub(crate) hosts: Option<PerUnitType<bool>>,
    /// `None` if it can carry any number.
    pub(crate) hold: Option<Hold>,
    /// Whether each class of side gets it. `None` if all do.
    pub(crate) classes: Option<Per<usize, bool>>,
    /// Chances, or weights if it has a count.
    pub(crate) independent: PerTerrain<Percent>,
    /// It scales `independent`.
    pub(crate) site: Option<SiteRule>,
    pub(crate) count: CountRule,
    pub(crate) size: u32,
    /// The least distance to other types, whichever of the two asked for it.
    pub(crate) separation: Vec<(UnitTypeId, u32)>,
    pub(crate) growth: UnitGrowth,
    pub(crate) supply: Arc<[u32]>,
    pub(crate) population: Option<RangeInclusive<u32>>,
    pub(crate) road_to: Vec<(UnitTypeId, Percent)>,
    pub(crate) road_to_edge: Percent,
    pub(crate) spur: Option<Spur>,
    pub(crate) namer: Option<NamerId>,
    pub(crate) icon: Icon,
    pub(crate) emblem: Option<Emblem>,
    pub(crate) symbol: String,
    pub(crate) is_secret: bool,
    pub(crate) is_capital: bool,
    /// In hundredths.
    pub(crate) worth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct UnitGrowth {
    pub owned: Percent,
    pub independent: Percent,
    pub takeover: Percent,
    pub max: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spur {
    pub chance: Percent,
    pub range: u32,
}

impl Spur {
    pub(super) fn resolve(settings: &SpurSettings) -> Self {
        Self { chance: settings.chance, range: settings.range.unsigned() }
    }
}

impl UnitType {
    /// Whether a side of `class` may have units of this type.
    pub(crate) fn is_open_to(&self, class: Option<usize>) -> bool {
        self.classes.as_ref().is_none_or(|open| class.is_some_and(|class| open[class]))
    }

    /// Whether the preset ever puts it on `terrain`.
    pub(crate) fn belongs_on(&self, terrain: TerrainId) -> bool {
        self.favored[terrain].is_some() || self.independent[terrain].is_some()
    }

    /// Whether `independent` is all that decides where its unowned units stand.
    pub(crate) fn goes_by_terrain_alone(&self) -> bool {
        self.site.is_none() && !self.count.is_used()
    }

    /// Whether moving one of its independents to another lawful cell could break a rule, or undo its purpose.
    pub(crate) fn must_stay(&self) -> bool {
        self.count.cluster.is_some() || self.count.near_start.is_some()
    }

    pub(crate) fn favored_terrains(&self) -> impl Iterator<Item = TerrainId> {
        self.favored.iter().filter(|(_, weight)| weight.is_some()).map(|(terrain, _)| terrain)
    }

    /// How many a side of `class` starts with.
    pub(crate) fn start_count(&self, class: Option<usize>) -> u32 {
        if self.is_open_to(class) { self.start_with } else { 0 }
    }
}

#[inline(never)]
pub(super) fn resolve(
    catalogs: &Catalogs<'_>,
    terrains: &PerTerrain<Terrain>,
    grammar: &Grammar,
    world: WorldSize,
) -> PerUnitType<UnitType> {
    let one_type = |(item, place)| resolve_type(item, &place, catalogs, terrains, grammar, world);
    let mut types: PerUnitType<UnitType> = catalogs.units.items().map(one_type).collect();
    let asked: PerUnitType<_> = catalogs
        .units
        .items()
        .map(|(item, place)| catalogs.units.table(&item.separation, &place.at("separation")))
        .collect();
    for a in types.ids() {
        let distances = types.ids().map(|b| (b, asked[a][b].max(asked[b][a]).unsigned()));
        types[a].separation = distances.filter(|&(_, distance)| distance > 0).collect();
    }
    types
}

fn resolve_type(
    item: &UnitSettings,
    place: &Place<'_>,
    catalogs: &Catalogs<'_>,
    terrains: &PerTerrain<Terrain>,
    grammar: &Grammar,
    world: WorldSize,
) -> UnitType {
    let size = item.size.map_or(1, |size| size.unsigned());
    let (favored, favored_overlays) = catalogs.terrains_and_overlays(&item.favored, &place.at("favored"));
    let favors_terrain = favored.values().any(|weight| weight.is_some());
    if !favors_terrain && favored_overlays.0.iter().any(|(_, weight)| weight.is_some()) {
        let message = format!("`{}` favors only overlays, and a country may have none of them", &*item.name);
        place.at("favored").report(message, "also give it a terrain to fall back on, with a weight as low as 0.01");
    }
    let favored = where_it_fits(favored, size, terrains);
    if favors_terrain && !favored.values().any(|weight| weight.is_some()) {
        let message = format!("`{}` has size {size}, which fits on none of its favored terrain", &*item.name);
        place.at("size").report(message, "lower its `size`, or raise the `capacity` of a terrain");
    }
    let hosts = catalogs.units.set(&item.inside, &place.at("inside")).map(|&listed| listed || item.inside.is_empty());
    let growth = &item.growth;
    let road_to = catalogs.units.pairs(&item.road_to, &place.at("road_to"));
    let seeks_roads = !road_to.is_empty() || item.road_to_edge.is_some();
    let icon = item.icon.unwrap_or(usual_icon(seeks_roads, item.spur.is_some()));
    let site = SiteRule::resolve(item.site.as_ref(), Starts::Known, catalogs, &place.at("site"));
    let keys =
        CountKeys { count: item.count.as_ref(), cluster: item.cluster.as_ref(), near_start: item.near_start.as_ref() };
    let mut count = CountRule::resolve(keys, world, place);
    let mut independent = catalogs.terrains.table(&item.independent, &place.at("independent"));
    if count.is_used() && item.independent.is_empty() {
        independent =
            terrains.map(|terrain| if terrain.usable && !terrain.liquid { Percent::ALL } else { Percent::NONE });
        // These are only weights, so `near_start` alone leaves nothing to chance.
        count.total.get_or_insert(0..=0);
    }
    if site.is_some() && item.independent.is_empty() && item.count.is_none() && item.near_start.is_none() {
        let message = format!("`site` is for unowned units, and the preset asks for no such `{}`", &*item.name);
        place.at("site").report_key(message, "give it an `independent` chance or a `count`, or delete its `site`");
    }
    UnitType {
        name: item.name.0.clone(),
        properties: item.properties.clone(),
        start_with: item.start_with.unsigned(),
        independent_near_start: item.independent_near_start.unsigned(),
        favored,
        favored_overlays,
        hosts: if favors_terrain { None } else { Some(hosts) },
        hold: item.hold.as_ref().map(|hold| Hold::resolve(hold, catalogs, &place.at("hold"))),
        classes: (!item.classes.is_empty()).then(|| catalogs.classes.set(&item.classes, &place.at("classes"))),
        independent,
        site,
        count,
        size,
        separation: Vec::new(),
        growth: UnitGrowth {
            owned: growth.owned,
            independent: growth.independent,
            takeover: growth.takeover,
            max: growth.max.map(|max| max.unsigned()),
        },
        supply: supply(&item.supply, &item.storage, catalogs, place).into(),
        population: item.population.map(|Span(least, most)| least.unsigned()..=most.unsigned()),
        road_to,
        road_to_edge: item.road_to_edge,
        spur: item.spur.as_ref().map(Spur::resolve),
        namer: grammar.find(&item.namer, &place.at("namer")),
        icon,
        is_secret: item.secret.unwrap_or(!icon.is_place()),
        is_capital: item.capital,
        worth: super::starts::hundredths(item.worth, true),
        emblem: if item.symbol.is_empty() { item.emblem } else { None },
        symbol: item.symbol.0.clone(),
    }
}

/// `weights`, with zero for each terrain that cannot hold a unit of `size`.
fn where_it_fits(mut weights: PerTerrain<Percent>, size: u32, terrains: &PerTerrain<Terrain>) -> PerTerrain<Percent> {
    for (id, terrain) in terrains.iter() {
        if size > terrain.capacity {
            weights[id] = Percent::NONE;
        }
    }
    weights
}

/// What roads lead to is taken for a settlement.
fn usual_icon(seeks_roads: bool, has_spur: bool) -> Icon {
    if seeks_roads {
        Icon::Town
    } else if has_spur {
        Icon::Village
    } else {
        Icon::Token
    }
}

/// The starting amount of each material: the initial amount, capped by what can be stored.
pub(super) fn supply(
    initial: &ByName<Amount>,
    storage: &ByName<Amount>,
    catalogs: &Catalogs<'_>,
    owner: &Place<'_>,
) -> Vec<u32> {
    let initial = catalogs.materials.table(initial, &owner.at("supply"));
    let storage = catalogs.materials.lookup(storage, &owner.at("storage"));
    initial
        .iter()
        .map(|(material, amount)| storage[material].map_or(amount, |cap| amount.min(cap)).unsigned())
        .collect()
}
