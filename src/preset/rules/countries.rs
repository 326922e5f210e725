//! The rules for the sides and their countries.

use super::Catalogs;
use super::grammar::{Grammar, NamerId, StyleId};
use super::ids::{PerTerrain, PerUnitType};
use super::place::Place;
use super::starts::StartRules;
use super::terrain::Terrain;
use super::units::UnitType;
use crate::limits;
use crate::preset::schema::{Color, CountrySettings, GrowthMethod, Percent, Span};
use crate::spelling::fold;

/// Colors for sides that stay distinct under the common kinds of color blindness, as far as eight can.
const SIDE_COLORS: [u32; 8] = [0xc0392b, 0x1f5fa8, 0xe6a817, 0x5b2a72, 0x0b8f7a, 0xe07bb0, 0x2b2b2b, 0x66b8e8];

/// The share of the second color in a blend of two, for sides beyond the palette.
const BLEND_SHARE: f32 = 0.4;
/// The share of white that is added each time that the blends run out.
const LIGHTENING: f32 = 0.12;

/// A radius that sets no limit, since no two cells are farther apart.
const ANY_RADIUS: u32 = 65_535;
/// In steps over the easiest ground.
const USUAL_RIVER_COST: f64 = 12.0;

#[derive(Debug)]
pub(crate) struct CountryRules {
    pub sides: Vec<SideRules>,
    pub class_names: Vec<String>,
    pub radius: u32,
    pub min_separation: u32,
    pub max_separation: Option<u32>,
    pub starts: StartRules,
    pub quotas: PerTerrain<Quota>,
    pub growth_radius: u32,
    pub growth_chance: PerTerrain<Percent>,
    pub takeover_chance: PerTerrain<Percent>,
    pub retries_growth: bool,
    pub grows_by_travel: bool,
    pub river_cost: f64,
    pub inequality: f64,
    pub namer: Option<NamerId>,
}

#[derive(Debug)]
pub(crate) struct SideRules {
    pub class: Option<usize>,
    pub style: Option<StyleId>,
    pub name: Option<String>,
    pub color: Color,
}

/// How many cells of one terrain a starting disc must hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quota {
    pub min: u32,
    pub max: Option<u32>,
}

impl Quota {
    pub fn allows(self, count: u32) -> bool {
        self.shortage(count) + self.excess(count) == 0
    }

    pub fn shortage(self, count: u32) -> u32 {
        self.min.saturating_sub(count)
    }

    pub fn excess(self, count: u32) -> u32 {
        self.max.map_or(0, |max| count.saturating_sub(max))
    }
}

impl CountryRules {
    #[inline(never)]
    pub(super) fn resolve(
        settings: &CountrySettings,
        catalogs: &Catalogs<'_>,
        terrains: &PerTerrain<Terrain>,
        grammar: &Grammar,
        place: &Place<'_>,
    ) -> Self {
        let radius = settings.radius.unsigned();
        let (min_separation, max_separation) = match settings.separation {
            Some(Span(min, max)) => (min.unsigned(), Some(max.unsigned())),
            None => (2 * radius + 1, None),
        };
        let growth = place.at("growth");
        let chances = catalogs.terrains.lookup(&settings.growth.chance, &growth.at("chance"));
        let usual_chance = |terrain: &Terrain| if terrain.usable { Percent::ALL } else { Percent::NONE };
        let grows_by_travel = settings.growth.method == GrowthMethod::Travel;
        let inequality = settings.growth.inequality.map_or(1.0, |inequality| inequality.0);
        if inequality > 1.0 && !grows_by_travel {
            growth
                .at("inequality")
                .report_key("`inequality` needs `method = \"travel\"`", "add that line, or set it to 1");
        }
        Self {
            sides: sides(settings, catalogs, grammar, place),
            class_names: catalogs.classes.items().map(|(class, _)| class.name.0.clone()).collect(),
            radius,
            min_separation,
            max_separation,
            starts: StartRules::resolve(settings, catalogs, place),
            quotas: quotas(settings, catalogs, terrains, place),
            growth_radius: match settings.growth.radius.unsigned() {
                0 if grows_by_travel => ANY_RADIUS,
                radius => radius,
            },
            growth_chance: terrains
                .iter()
                .map(|(id, terrain)| chances[id].copied().unwrap_or(usual_chance(terrain)))
                .collect(),
            takeover_chance: catalogs.terrains.table(&settings.growth.takeover, &growth.at("takeover")),
            retries_growth: settings.growth.retry,
            grows_by_travel,
            river_cost: settings.growth.river_cost.map_or(USUAL_RIVER_COST, |cost| cost.0),
            inequality,
            namer: grammar.find(&settings.namer, &place.at("namer")),
        }
    }

    /// Whether every cell that can be claimed is.
    pub fn fills_the_land(&self) -> bool {
        self.grows_by_travel && self.growth_radius == ANY_RADIUS
    }

    /// The number of cells in a starting disc that the rim does not cut.
    pub fn disc_area(&self) -> u32 {
        disc_area(self.radius)
    }

    /// Reports starting units that could not be placed on any world.
    pub(super) fn check_starts(&self, types: &PerUnitType<UnitType>, root: &Place<'_>) {
        let count_of = |side: &SideRules, kind: &UnitType| kind.start_count(side.class) + kind.independent_near_start;
        let total: u64 =
            self.sides.iter().flat_map(|side| types.values().map(|kind| u64::from(count_of(side, kind)))).sum();
        if total > limits::STARTING_UNITS as u64 {
            let message = format!("the sides start with {total} units, and the limit is {}", limits::STARTING_UNITS);
            root.at("countries").at("sides").report(message, "lower `countries.sides` or `start_with`");
        }
        for kind in types.values() {
            let Some(hosts) = &kind.hosts else { continue };
            let lacks_host = |count: &dyn Fn(&UnitType) -> u32| {
                count(kind) > 0 && !types.iter().any(|(id, host)| hosts[id] && host.hosts.is_none() && count(host) > 0)
            };
            let lacks_owned_host = self.sides.iter().any(|side| lacks_host(&|kind| kind.start_count(side.class)));
            let lacks_unowned_host = !self.sides.is_empty() && lacks_host(&|kind| kind.independent_near_start);
            if lacks_owned_host || lacks_unowned_host {
                let key = if lacks_owned_host { "start_with" } else { "independent_near_start" };
                root.at("unit").at(&kind.name).at(key).report(
                    format!("`{}` favors no terrain, and there is no unit for it to start inside", kind.name),
                    "give it terrain, such as: favored = { \"*\" = 100 }",
                );
            }
        }
    }
}

fn disc_area(radius: u32) -> u32 {
    3 * radius * (radius + 1) + 1
}

fn sides(settings: &CountrySettings, catalogs: &Catalogs<'_>, grammar: &Grammar, place: &Place<'_>) -> Vec<SideRules> {
    let count = settings.sides.unsigned() as usize;
    let classes = &catalogs.classes;
    let styles: Vec<_> =
        classes.items().map(|(class, place)| grammar.find_style(&class.style, &place.at("style"))).collect();
    // Each round deals one side to every class that is still under its `max_sides`.
    let mut dealt = Vec::new();
    for round in 0..count as u32 {
        if dealt.len() == count {
            break;
        }
        for class in 0..styles.len() {
            let has_room = classes.item(class).max_sides.is_none_or(|max| round < max.unsigned());
            if has_room && dealt.len() < count {
                dealt.push(class);
            }
        }
    }
    if !classes.is_empty() && dealt.len() < count {
        let message = format!("the classes allow {} sides, not {count}", dealt.len());
        place.at("sides").report(message, "raise `max_sides` in a [[class]], or lower `countries.sides`");
    }
    for (position, name) in settings.names.iter().enumerate().take(count) {
        if name.trim().is_empty() || settings.names[..position].iter().any(|earlier| fold(earlier) == fold(name)) {
            place.at("names").at(position + 1).report("each side needs a name of its own", "change this one");
        }
    }
    let side = |index: usize| SideRules {
        class: dealt.get(index).copied(),
        style: dealt.get(index).and_then(|&class| styles[class]),
        name: settings.names.get(index).map(|name| name.0.clone()),
        color: settings.colors.get(index).copied().unwrap_or_else(|| side_color(index)),
    };
    (0..count).map(side).collect()
}

/// Beyond the palette, its colors are blended in pairs.
fn side_color(index: usize) -> Color {
    let palette = |index: usize| Color::hex(SIDE_COLORS[index % SIDE_COLORS.len()]);
    let round = index / SIDE_COLORS.len();
    let blend = palette(index).mix(palette(index + round), BLEND_SHARE);
    blend.mix(Color::hex(0xffffff), LIGHTENING * (round / SIDE_COLORS.len()) as f32)
}

fn quotas(
    settings: &CountrySettings,
    catalogs: &Catalogs<'_>,
    terrains: &PerTerrain<Terrain>,
    place: &Place<'_>,
) -> PerTerrain<Quota> {
    let least = place.at("terrain_min");
    let mins = catalogs.terrains.table(&settings.terrain_min, &least);
    let maxes = catalogs.terrains.lookup(&settings.terrain_max, &place.at("terrain_max"));
    let quotas: PerTerrain<Quota> =
        mins.iter().map(|(id, min)| Quota { min: min.unsigned(), max: maxes[id].map(|max| max.unsigned()) }).collect();
    for (id, _) in quotas.iter().filter(|(_, quota)| quota.excess(quota.min) > 0) {
        let name = &terrains[id].name;
        least.at(name).report(format!("`terrain_min` for `{name}` is above its `terrain_max`"), "change one of them");
    }
    let needed = quotas.values().map(|quota| quota.min).sum::<u32>();
    let area = disc_area(settings.radius.unsigned());
    if needed > area {
        let message = format!("`terrain_min` asks for {needed} cells, and a country has only {area}");
        least.report(message, "lower the minimums, or raise `countries.radius`");
    }
    quotas
}
