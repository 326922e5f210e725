//! A preset with its names resolved to indices and its parts checked against one another.

mod catalog;
mod classifier;
pub(crate) mod count;
mod countries;
mod edits;
mod features;
pub(crate) mod games;
mod grammar;
mod hold;
mod ids;
mod method;
mod overlays;
mod place;
mod provinces;
mod routes;
mod routing;
mod seeds;
pub(crate) mod site;
mod starts;
pub(crate) mod stock;
mod terrain;
mod units;
mod weather;
mod zones;

use std::cell::RefCell;
use std::collections::BTreeSet;

use catalog::Catalog;
pub(crate) use classifier::{LEVELS, Level, in_percent};
pub(crate) use countries::CountryRules;
pub(crate) use edits::EditRule;
pub(crate) use features::FeatureRule;
pub(crate) use grammar::{Grammar, NamerId, Piece, Style, StyleId};
pub(crate) use hold::{Hold, Party, board};
pub(crate) use ids::{Id, PerOverlay, PerTerrain, PerUnitType};
pub use ids::{OverlayId, TerrainId, UnitTypeId};
pub(crate) use method::{Maze, Mix, TerrainMethod};
pub use overlays::Overlay;
pub(crate) use overlays::{Base, OverlayWeights};
use place::Place;
pub(crate) use provinces::ProvinceRules;
pub(crate) use routes::{Demand, RouteRules};
pub(crate) use routing::{BARRED, CostsByTerrain, STEP_COST};
pub(crate) use seeds::StageSeeds;
pub(crate) use starts::StartRules;
use stock::StockRules;
pub use terrain::Terrain;
pub(crate) use terrain::{Adjacency, Effect, RiverRules};
pub use units::UnitType;
pub(crate) use weather::WeatherRules;
pub(crate) use zones::{Zones, in_degrees};

use super::FieldImage;
use super::schema::{
    AdjacencySettings, ClassSettings, FeatureSettings, MaterialSettings, OverlaySettings, Scan, Settings,
    TerrainSettings, UnitSettings, WorldSettings,
};
use super::tree::Node;
use crate::diagnostics::Problem;
use crate::hex::{Cell, Map, Shape, Symmetry};
use crate::limits;

/// All that the stages need to know.
#[derive(Debug)]
pub(crate) struct Rules {
    pub map: Map,
    pub terrains: PerTerrain<Terrain>,
    pub method: TerrainMethod,
    pub symmetry: Option<Symmetry>,
    pub scan: Scan,
    /// Of altitude and of wetness.
    pub images: [Option<FieldImage>; 2],
    pub zones: Zones,
    pub edge: Option<TerrainId>,
    pub adjacency: Vec<Adjacency>,
    pub rivers: RiverRules,
    pub overlays: PerOverlay<Overlay>,
    pub countries: Option<CountryRules>,
    pub provinces: Option<ProvinceRules>,
    pub unit_types: PerUnitType<UnitType>,
    pub materials: Vec<String>,
    pub grammar: Grammar,
    /// Words in lower case, each with where a name may hold it.
    pub word_sites: Vec<(String, site::SiteRule)>,
    pub features: Vec<FeatureRule>,
    /// The roads, and then each `[[route]]`.
    pub routes: Vec<RouteRules>,
    pub weather: Option<WeatherRules>,
    pub stock: Option<StockRules>,
    #[cfg_attr(not(feature = "render"), allow(dead_code, reason = "only the exports read it"))]
    pub games: games::GameRules,
    pub edits: Vec<EditRule>,
    pub warnings: Vec<String>,
}

impl Rules {
    /// The columns of `row` that percentiles count: all of them, unless the rim has its own terrain.
    pub fn counted_span(&self, row: i32) -> std::ops::Range<i32> {
        if self.edge.is_some() { self.map.interior_span(row) } else { self.map.span(row) }
    }

    /// How many times a symmetric world holds each of its parts. Without symmetry, 1.
    pub fn sectors(&self) -> usize {
        self.symmetry.map_or(1, Symmetry::order)
    }

    /// The cell of which `cell` is an image, or else itself.
    #[inline]
    pub fn original(&self, cell: Cell) -> Cell {
        self.symmetry.map_or(cell, |symmetry| symmetry.original(cell))
    }

    /// The terrain that the two fields give at a temperate climate.
    #[inline]
    pub fn natural_terrain(&self, altitude: Level, wetness: Level) -> &Terrain {
        &self.terrains[self.zones.temperate().terrain_at(altitude, wetness)]
    }

    /// The height of that terrain, in metres. It tells how the land lies before its climate is known.
    #[inline]
    pub fn natural_elevation(&self, altitude: Level, wetness: Level) -> i16 {
        self.natural_terrain(altitude, wetness).ramp().elevation_at(altitude)
    }

    pub fn lays_overlays_in(&self, stage: crate::Stage) -> bool {
        self.overlays.values().any(|overlay| overlay.stage == stage)
    }

    /// The names of the layers of overlays, in the order in which the preset first uses them.
    pub fn overlay_layers(&self) -> Vec<&str> {
        let layers: indexmap::IndexSet<&str> = self.overlays.values().map(|overlay| overlay.layer.as_str()).collect();
        layers.into_iter().collect()
    }

    /// The materials of which some terrain has a stock. Each of these has a layer.
    pub fn stocked_materials(&self) -> impl Iterator<Item = usize> {
        (0..self.materials.len()).filter(|&material| self.terrains.values().any(|terrain| terrain.supply[material] > 0))
    }
}

/// The lists whose items other settings refer to by name.
struct Catalogs<'a> {
    terrains: Catalog<'a, TerrainId, TerrainSettings>,
    overlays: Catalog<'a, OverlayId, OverlaySettings>,
    units: Catalog<'a, UnitTypeId, UnitSettings>,
    materials: Catalog<'a, usize, MaterialSettings>,
    classes: Catalog<'a, usize, ClassSettings>,
}

impl<'a> Catalogs<'a> {
    fn new(settings: &'a Settings, root: &Place<'a>) -> Self {
        let mut catalogs = Self {
            terrains: Catalog::new(root, "terrain", &settings.terrain, limits::TERRAINS),
            overlays: Catalog::new(root, "overlay", &settings.overlay, limits::OVERLAYS),
            units: Catalog::new(root, "unit", &settings.unit, limits::UNIT_TYPES),
            materials: Catalog::new(root, "material", &settings.material, limits::MATERIALS),
            classes: Catalog::new(root, "class", &settings.class, limits::RULES),
        };
        catalogs.terrains.reorder(|terrain| &terrain.before);
        catalogs.terrains.add_groups(&settings.groups, &root.at("groups"));
        catalogs.terrains.overlay_names = catalogs.overlays.items().map(|(overlay, _)| &*overlay.name).collect();
        catalogs
    }
}

/// Resolves `settings`, which were read from `tree`. The rules are of no use if `problems` were added.
#[inline(never)]
pub(super) fn resolve(
    settings: &Settings,
    images: [Option<FieldImage>; 2],
    tree: &Node,
    problems: &mut Vec<Problem>,
) -> Option<(Rules, StageSeeds)> {
    let reported = RefCell::new(std::mem::take(problems));
    let rules = resolve_at(settings, images, &Place::root(tree, &reported));
    let seeds = seeds::resolve(&settings.seeds, &Place::root(tree, &reported).at("seeds"));
    *problems = reported.into_inner();
    Some((rules?, seeds))
}

fn resolve_at<'a>(settings: &'a Settings, images: [Option<FieldImage>; 2], root: &Place<'a>) -> Option<Rules> {
    if settings.extends.is_some() {
        root.at("extends").report_key("`extends` works only in a file", "name that preset in place of this one");
    }
    let catalogs = Catalogs::new(settings, root);
    let adjacency = Catalog::<usize, AdjacencySettings>::new(root, "adjacency", &settings.adjacency, limits::RULES);
    let features = Catalog::<usize, FeatureSettings>::new(root, "feature", &settings.feature, limits::RULES);

    let grammar = Grammar::resolve(settings, root);
    let map = map(&settings.world, &root.at("world"));
    let images = images.map(|image| Some(image?.turned(map.orientation())));
    let water_of_image = match &images[0] {
        Some(altitude) if image_sets_water(settings) => {
            let has_edge = !settings.world.edge.is_empty();
            Some((altitude.sea_share(map, has_edge) * f64::from(LEVELS)) as Level)
        }
        _ => None,
    };
    let stretch_warnings = stretch_warnings(settings, &images, map);
    let (terrains, zones) = terrain::resolve(settings, water_of_image, &catalogs, root);
    let world_size = count::WorldSize {
        sides: settings.countries.as_ref().map_or(0, |countries| countries.sides.unsigned()),
        cells: map.interior_count(),
    };
    let unit_types = units::resolve(&catalogs, &terrains, &grammar, world_size);
    let overlays = overlays::resolve(&catalogs, world_size);
    overlays::check_favored(&overlays, &unit_types, root);
    let countries = settings.countries.as_ref().map(|countries| {
        let mut rules = CountryRules::resolve(countries, &catalogs, &terrains, &grammar, &root.at("countries"));
        for center in &mut rules.starts.fixed {
            *center = map.turn(*center);
        }
        rules.check_starts(&unit_types, root);
        rules
    });
    let provinces = settings.provinces.as_ref().map(|provinces| {
        if countries.is_none() {
            root.at("provinces").report_key("provinces divide countries, and the preset has none", "add [countries]");
        }
        ProvinceRules::resolve(provinces, &catalogs, &unit_types, &grammar, &root.at("provinces"))
    });
    let feature = |(item, place)| FeatureRule::resolve(item, &catalogs, &terrains, &grammar, &place);
    let mut rules = Rules {
        edits: Vec::new(),
        games: games::GameRules::resolve(settings, &catalogs, root),
        map,
        method: TerrainMethod::resolve(settings, &catalogs, root),
        symmetry: method::symmetry(settings, map, countries.as_ref(), root),
        scan: settings.world.scan.unwrap_or_default(),
        images,
        edge: catalogs.terrains.find(&settings.world.edge, &root.at("world").at("edge")),
        adjacency: adjacency.items().filter_map(|(item, place)| Adjacency::resolve(item, &catalogs, &place)).collect(),
        rivers: RiverRules::resolve(settings, &catalogs, &root.at("rivers")),
        materials: catalogs.materials.items().map(|(material, _)| material.name.0.clone()).collect(),
        word_sites: site::word_sites(&settings.names.sites, &catalogs, &root.at("names").at("sites")),
        features: features.items().filter_map(feature).collect(),
        routes: routes::resolve(settings, &catalogs, &terrains, &unit_types, root),
        weather: WeatherRules::resolve(settings, &catalogs, root),
        stock: settings
            .stock
            .as_ref()
            .and_then(|stock| StockRules::resolve(stock, &catalogs, &grammar, &root.at("stock"))),
        warnings: [terrain::hidden(&terrains, zones.as_ref()?, &catalogs), stretch_warnings].concat(),
        zones: zones?,
        overlays,
        terrains,
        countries,
        provinces,
        unit_types,
        grammar,
    };
    rules.edits = edits::resolve(&settings.edit, &rules, &catalogs, &root.at("edit"));
    review(&mut rules, settings, root);
    Some(rules)
}

/// The checks that need all of the `rules`. Warnings are added to them.
fn review(rules: &mut Rules, settings: &Settings, root: &Place<'_>) {
    if let Some(countries) = &rules.countries {
        let warnings = starts::review(rules, countries, root);
        rules.warnings.extend(warnings);
    }
    check_layer_count(rules, root);
    games::check_tiled(&settings.tiled, rules, &root.at("tiled"));
    let map = rules.map;
    site::check_distance_count(rules.unit_types.values().filter_map(|kind| kind.site.as_ref()), map, root);
    site::check_distance_count(rules.overlays.values().filter_map(|overlay| overlay.site.as_ref()), map, root);
    site::check_distance_count(rules.word_sites.iter().map(|(_, site)| site), map, root);
}

/// Whether the picture of altitude decides the share of water.
pub(super) fn image_sets_water(settings: &Settings) -> bool {
    let image = settings.altitude.image.as_ref();
    settings.world.water.is_none() && image.is_some_and(|image| image.sets_water && image.weight.0 > 0.0)
}

fn stretch_warnings(settings: &Settings, images: &[Option<FieldImage>; 2], map: Map) -> Vec<String> {
    let mut warnings = Vec::new();
    for ((name, field), image) in [("altitude", &settings.altitude), ("wetness", &settings.wetness)].iter().zip(images)
    {
        if let Some(image) = image
            && field.image.as_ref().is_some_and(|image| image.weight.0 > 0.0)
        {
            warnings.extend(image.stretch_warning(name, map));
        }
    }
    warnings
}

fn map(world: &WorldSettings, place: &Place<'_>) -> Map {
    let map = Map::drawn(world.width.0, world.height.0, world.shape, world.orientation);
    if map.area() > limits::CELLS {
        let message = format!("{map:#} has too many cells: the limit is {} (8192x8192)", limits::CELLS);
        place.at("width").report(message, "lower `world.width` or `world.height`");
    }
    let tallest = 2 * map.width() - 1;
    if map.shape() == Shape::Hexagon && !map.is_stretched() && map.height() > tallest {
        let message = format!("a hexagon {} cells wide can be at most {tallest} rows tall", map.width());
        place.at("height").report(message, "make it wider, or use the shape `rectangle`");
    }
    if map.wraps() && map.is_flat_topped() {
        let message = "a cylinder cannot have flat-topped hexes";
        place.at("orientation").report(message, "add --shape rectangle, or use the orientation `pointy`");
    }
    map
}

fn check_layer_count(rules: &Rules, root: &Place<'_>) {
    let mut borders = BTreeSet::new();
    let mut links = BTreeSet::new();
    for rule in &rules.adjacency {
        match &rule.effect {
            Effect::Border(name) => borders.insert(name),
            Effect::Link(name) => links.insert(name),
            Effect::Becomes(_) => continue,
        };
    }
    let routes_besides_roads = rules.routes.len() - 1;
    let layers = borders.len() + links.len() + rules.stocked_materials().count() + routes_besides_roads;
    let allowed = limits::EXTRA_LAYER_CELLS / rules.map.area().min(limits::CELLS);
    if layers > allowed {
        let message = format!(
            "materials, borders, links and routes add {layers} layers, and a {} is limited to {allowed}",
            rules.map
        );
        root.at("world").at("width").report(message, "make the world smaller, or use fewer of them");
    }
}
