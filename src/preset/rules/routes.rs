//! The kinds of route. The first is always the roads, and each `[[route]]` adds one.

use super::Catalogs;
use super::catalog::Catalog;
use super::ids::{PerTerrain, PerUnitType, UnitTypeId};
use super::place::Place;
use super::routing::{Routing, STEP_COST};
use super::terrain::Terrain;
use super::units::{Spur, UnitType};
use crate::limits;
use crate::preset::schema::{ByName, Color, Medium, Percent, RoadSettings, RouteLook, RouteSettings, Settings};
use crate::spelling::{fold, suggest};

const USUAL_STRAIT_WIDTH: u32 = 6;
const USUAL_OFFSHORE: u8 = 2;

#[derive(Debug)]
pub(crate) struct RouteRules {
    /// What people call it. For a `[[route]]`, this is also the name of its link.
    pub name: String,
    /// Where its keys are, as `--set` takes them.
    pub path: String,
    pub over: Medium,
    pub demands: PerUnitType<Demand>,
    /// Whether it may begin or end at a unit of each type.
    pub serves: PerUnitType<bool>,
    pub range: u32,
    pub edge_to_edge: Percent,
    /// In hundredths.
    pub detour: u32,
    pub bridge_cost: u32,
    pub routing: Routing,
    /// The positions of the earlier routes that it follows.
    pub uses: Vec<usize>,
    /// It keeps more than this many cells from the units of each type.
    pub shun: PerUnitType<Option<u8>>,
    /// The same for the shore.
    pub offshore: u8,
    #[cfg_attr(not(feature = "render"), expect(dead_code))]
    pub look: RouteLook,
    #[cfg_attr(not(feature = "render"), expect(dead_code))]
    pub color: Option<Color>,
}

/// What the units of one type want of one kind of route.
#[derive(Debug)]
pub(crate) struct Demand {
    pub to: Vec<(UnitTypeId, Percent)>,
    pub to_edge: Percent,
    pub spur: Option<Spur>,
    pub always: bool,
}

impl Demand {
    /// Whether it may want a route to other units or to the edge.
    pub fn seeks(&self) -> bool {
        !self.to.is_empty() || self.to_edge.is_some()
    }
}

#[inline(never)]
pub(super) fn resolve(
    settings: &Settings,
    catalogs: &Catalogs<'_>,
    terrains: &PerTerrain<Terrain>,
    unit_types: &PerUnitType<UnitType>,
    root: &Place<'_>,
) -> Vec<RouteRules> {
    let of_roads = unit_types.map(|kind| Demand {
        to: kind.road_to.clone(),
        to_edge: kind.road_to_edge,
        spur: kind.spur,
        always: false,
    });
    let mut routes =
        vec![RouteRules::resolve(&settings.roads.as_route(), of_roads, catalogs, terrains, &root.at("roads"))];
    let listed = Catalog::<usize, RouteSettings>::new(root, "route", &settings.route, limits::ROUTES);
    for (item, place) in listed.items() {
        check_name(item, settings, &place);
        check_keys(item, &place);
        let mut route = RouteRules::resolve(item, read_demands(item, catalogs, &place), catalogs, terrains, &place);
        route.uses = read_uses(item, &routes, &listed, &place.at("uses"));
        routes.push(route);
    }
    routes
}

impl RouteRules {
    fn resolve(
        item: &RouteSettings,
        mut demands: PerUnitType<Demand>,
        catalogs: &Catalogs<'_>,
        terrains: &PerTerrain<Terrain>,
        place: &Place<'_>,
    ) -> Self {
        for (kind, &always) in catalogs.units.set(&item.always, &place.at("always")).iter() {
            demands[kind].always = always;
        }
        let mut serves = demands.map(|demand| demand.seeks() || demand.spur.is_some() || demand.always);
        for &(sought, _) in demands.values().flat_map(|demand| &demand.to) {
            serves[sought] = true;
        }
        let usual = RoadSettings::default();
        let (range, offshore, look) = match item.over {
            Medium::Land => (usual.range.unsigned(), 0, RouteLook::Trail),
            Medium::Water => (usual.range.unsigned(), USUAL_OFFSHORE, RouteLook::Lane),
            Medium::Strait => (USUAL_STRAIT_WIDTH, 0, RouteLook::Ferry),
        };
        let bridge_steps =
            if item.over == Medium::Land { item.bridge_cost.unwrap_or(usual.bridge_cost).0 } else { 0.0 };
        Self {
            name: item.name.0.clone(),
            path: place.path(),
            over: item.over,
            demands,
            serves,
            range: item.range.map_or(range, |range| range.unsigned()),
            edge_to_edge: item.edge_to_edge,
            detour: (item.detour.unwrap_or(usual.detour).0 * 100.0).round() as u32,
            bridge_cost: (bridge_steps * f64::from(STEP_COST)).round() as u32,
            routing: Routing::resolve(item, catalogs, terrains, &place.at("routing")),
            uses: Vec::new(),
            shun: catalogs.units.lookup(&item.shun, &place.at("shun")).map(|cells| cells.map(|cells| cells.0 as u8)),
            offshore: item.offshore.map_or(offshore, |cells| cells.0 as u8),
            look: item.look.unwrap_or(look),
            color: item.color,
        }
    }

    /// Whether it keeps to water, but for the cells of its ports.
    #[inline]
    pub fn is_afloat(&self) -> bool {
        self.over != Medium::Land
    }
}

fn read_demands(item: &RouteSettings, catalogs: &Catalogs<'_>, place: &Place<'_>) -> PerUnitType<Demand> {
    let units = &catalogs.units;
    let mut rows = ByName::default();
    for (name, row) in &item.joins {
        rows.insert(name.clone(), units.pairs(row, &place.at("joins").at(name)));
    }
    let joins = units.lookup(&rows, &place.at("joins"));
    let to_edge = units.table(&item.to_edge, &place.at("to_edge"));
    let spurs = units.lookup(&item.spur, &place.at("spur"));
    let demands = joins.ids().map(|kind| Demand {
        to: joins[kind].cloned().unwrap_or_default(),
        to_edge: to_edge[kind],
        spur: spurs[kind].map(Spur::resolve),
        always: false,
    });
    demands.collect()
}

fn read_uses(
    item: &RouteSettings,
    earlier: &[RouteRules],
    listed: &Catalog<'_, usize, RouteSettings>,
    place: &Place<'_>,
) -> Vec<usize> {
    if item.over == Medium::Strait {
        return Vec::new();
    }
    let fitting: Vec<usize> = (0..earlier.len()).filter(|&other| earlier[other].over == item.over).collect();
    let Some(names) = &item.uses else { return fitting };
    let mut uses = Vec::new();
    for (name, position) in names.iter().zip(1..).filter(|(name, _)| !listed.was_removed(name)) {
        let is_meant =
            |&other: &usize| fold(&earlier[other].name) == fold(name) || (other == 0 && fold(name) == "road");
        match fitting.iter().copied().find(is_meant) {
            Some(other) => uses.push(other),
            None => {
                let message =
                    format!("`{}` cannot use `{}`, which is no earlier route `over` the same", &*item.name, name.0);
                let help = if fitting.is_empty() {
                    "there is none, so delete `uses`".to_owned()
                } else {
                    suggest(name, fitting.iter().map(|&other| earlier[other].name.as_str()))
                };
                place.at(position).report(message, help);
            }
        }
    }
    uses
}

/// A route shares its name with no other line on the map.
fn check_name(item: &RouteSettings, settings: &Settings, place: &Place<'_>) {
    let name = fold(&item.name);
    let mut rules = settings.adjacency.iter().filter(|rule| !rule.remove);
    let owner = if name == "road" || name == fold(&settings.roads.name) {
        "`[roads]`"
    } else if name == "river" {
        "`[rivers]`"
    } else if rules.any(|rule| fold(&rule.link) == name || fold(&rule.border) == name) {
        "an [[adjacency]] rule"
    } else {
        return;
    };
    place.at("name").report(format!("`{}` is already made by {owner}", &*item.name), "give the route another name");
}

/// Refuses the keys that would do nothing.
fn check_keys(item: &RouteSettings, place: &Place<'_>) {
    use Medium::{Land, Strait, Water};
    let keys: [(&str, bool, &[Medium]); 8] = [
        ("bridge_cost", item.bridge_cost.is_some(), &[Land]),
        ("offshore", item.offshore.is_some(), &[Water]),
        ("to_edge", !item.to_edge.is_empty(), &[Land, Water]),
        ("edge_to_edge", item.edge_to_edge.is_some(), &[Land, Water]),
        ("spur", !item.spur.is_empty(), &[Land, Water]),
        ("always", !item.always.is_empty(), &[Land, Water]),
        ("detour", item.detour.is_some(), &[Land, Water]),
        ("uses", item.uses.is_some(), &[Land, Water]),
    ];
    let medium = match item.over {
        Land => "land",
        Water => "water",
        Strait => "a strait",
    };
    for (key, is_set, media) in keys {
        if is_set && !media.contains(&item.over) {
            place.at(key).report_key(format!("a route over {medium} has no `{key}`"), "delete it, or change `over`");
        }
    }
    if item.over == Strait && item.range.is_some_and(|range| range.unsigned() > limits::STRAIT_WIDTH) {
        let message = format!("a route over a strait can have a `range` of at most {}", limits::STRAIT_WIDTH);
        place.at("range").report(message, "for longer ones, write: over = \"water\"");
    }
}
