//! The rules for the land: terrains, what changes them, and rivers.

use std::ops::{Range, RangeInclusive};

use super::classifier::{Claim, LEVELS, Level, in_percent, level};
use super::ids::{PerTerrain, TerrainId};
use super::place::Place;
use super::zones::{ANY_TEMPERATURE, Zones, bands, in_degrees};
use super::{Catalogs, units};
use crate::limits::CLIMATE_ZONES;
use crate::preset::schema::{
    AdjacencySettings, Color, Course, FieldSettings, Mark, Percent, Properties, Settings, Span, TerrainSettings,
};
use crate::spelling::fold;

/// The height of the highest land, in metres, where a preset gives no elevations.
const DEFAULT_SUMMIT: i32 = 3000;
/// In degrees either side of zero.
const OPEN_ENDED: i32 = 99;
/// The lowest `temperature` that a preset can write, in degrees.
const COLDEST: i32 = -300;

/// A kind of terrain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Terrain {
    /// As the preset spells it.
    pub name: String,
    /// Whether it is water, or what stands in for water: rivers end there.
    pub liquid: bool,
    /// Whether it counts toward a country's share of land.
    pub usable: bool,
    /// In hundredths.
    pub(crate) worth: u32,
    /// The preset's color for it, or else one that suits its altitude and wetness.
    pub color: Color,
    /// What the preset says of it for the game's sake.
    pub properties: Properties,
    /// With `world.water` applied.
    pub(crate) claim: Claim,
    pub(crate) temperature: Range<i32>,
    pub(crate) elevation: RangeInclusive<i32>,
    /// Whether the preset states that range. Only then does it bind a cell that the terrain takes over.
    pub(crate) has_own_elevation: bool,
    pub(crate) capacity: u32,
    pub(crate) scatter: Vec<(TerrainId, Percent)>,
    pub(crate) supply: Vec<u32>,
    pub(crate) mark: Option<Mark>,
    pub(crate) symbol: Option<char>,
}

/// Maps a terrain's range of altitude onto its range of elevation.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ramp {
    lowest_level: i32,
    levels: i32,
    foot: i32,
    /// Metres for each level, in parts of `METRE`. It is rounded up, so that multiplying gives what dividing would.
    slope: i64,
}

impl Ramp {
    const METRE: i64 = 1 << 32;

    /// In metres.
    #[inline]
    pub fn elevation_at(self, altitude: Level) -> i16 {
        let above = (i32::from(altitude) - self.lowest_level).max(0).min(self.levels);
        (self.foot + (self.slope * i64::from(above) / Self::METRE) as i32) as i16
    }
}

impl Terrain {
    /// Its range of altitude in percent, with `world.water` applied.
    #[doc(hidden)]
    pub fn altitude_range(&self) -> [f64; 2] {
        [self.claim.altitude.start, self.claim.altitude.end].map(|level| f64::from(level) * 100.0 / f64::from(LEVELS))
    }

    /// How the elevation of a cell of this terrain follows from its altitude.
    #[inline]
    pub(crate) fn ramp(&self) -> Ramp {
        let levels = (self.claim.altitude.len() as i32 - 1).max(1);
        let rise = i64::from(self.elevation.end() - self.elevation.start());
        Ramp {
            lowest_level: self.claim.altitude.start.into(),
            levels,
            foot: *self.elevation.start(),
            slope: rise * Ramp::METRE / i64::from(levels) + rise.signum(),
        }
    }

    /// The elevation of a cell at `height` once this terrain has taken the place of `old` there.
    pub(crate) fn elevation_in_place_of(&self, old: &Self, height: i16) -> i16 {
        let rises_from_water = old.liquid && !self.liquid;
        self.nearest_elevation(if rises_from_water { height.max(0) } else { height })
    }

    /// Whether it is land that a side can use.
    #[inline]
    pub(crate) fn is_room(&self) -> bool {
        self.usable & !self.liquid
    }

    /// The elevation nearest to `height` that the preset allows this terrain.
    pub(crate) fn nearest_elevation(&self, height: i16) -> i16 {
        if !self.has_own_elevation {
            return height;
        }
        height.clamp(*self.elevation.start() as i16, *self.elevation.end() as i16)
    }
}

/// The terrains and their zones. There are no zones if the ranges leave a gap.
#[inline(never)]
pub(super) fn resolve(
    settings: &Settings,
    water_of_image: Option<Level>,
    catalogs: &Catalogs<'_>,
    root: &Place<'_>,
) -> (PerTerrain<Terrain>, Option<Zones>) {
    check_wetness(&settings.wetness, &root.at("wetness"));
    let catalog = &catalogs.terrains;
    let (claims, zones) = claims_and_zones(settings, water_of_image, catalogs, root);
    let shore = zones.as_ref().and_then(|zones| lowest_land(zones, catalogs)).unwrap_or(0);
    let terrains = catalog.items().zip(claims.values()).map(|((item, place), claim)| Terrain {
        name: item.name.0.clone(),
        liquid: item.liquid,
        usable: item.usable.unwrap_or(!item.liquid),
        worth: super::starts::hundredths(item.worth, item.usable.unwrap_or(!item.liquid)),
        color: item.color.unwrap_or_else(|| natural_color(item.liquid, claim, shore)),
        claim: claim.clone(),
        temperature: temperature(item),
        elevation: elevation(item, claim, shore),
        has_own_elevation: item.elevation.is_some(),
        capacity: item.capacity.map_or(1, |capacity| capacity.unsigned()),
        scatter: scatter(item, catalogs, &place.at("scatter")),
        supply: units::supply(&item.supply, &item.storage, catalogs, &place),
        mark: item.mark,
        properties: item.properties.clone(),
        symbol: item.symbol.map(|symbol| symbol.0),
    });
    (terrains.collect(), zones)
}

/// The claim of each terrain, stretched to give the share of water that is asked for, and the zones that they make.
fn claims_and_zones(
    settings: &Settings,
    water_of_image: Option<Level>,
    catalogs: &Catalogs<'_>,
    root: &Place<'_>,
) -> (PerTerrain<Claim>, Option<Zones>) {
    let catalog = &catalogs.terrains;
    let claims: PerTerrain<Claim> = catalog.items().map(|(item, _)| Claim::new(item.altitude, item.wetness)).collect();
    let temperatures: PerTerrain<_> = catalog.items().map(|(item, _)| temperature(item)).collect();
    let mean = settings.weather.clone().unwrap_or_default().mean_temperature.0;
    let fallback = catalog.find(&settings.world.fallback, &root.at("world").at("fallback"));
    if bands(&temperatures).len() > CLIMATE_ZONES {
        let message = format!("temperature ranges can make at most {CLIMATE_ZONES} zones");
        root.at("terrain").report_key(message, "let more of them share their ends");
        return (claims, None);
    }
    let zones_of = |claims: &PerTerrain<Claim>| match Zones::new(claims, &temperatures, mean, fallback) {
        Ok(zones) => Some(zones),
        Err((band, gaps)) => {
            report_gaps(&gaps, &band, catalog.is_empty(), root);
            None
        }
    };
    let Some(zones) = zones_of(&claims) else { return (claims, None) };
    let Some(water) = settings.world.water.map(level).or(water_of_image) else { return (claims, Some(zones)) };
    match zones.temperate().flood(&claims, |terrain| catalog.item(terrain).liquid, water) {
        Ok(flooded) => {
            let zones = zones_of(&flooded);
            (flooded, zones)
        }
        Err(why) => {
            // Only `world.water` is refused: a picture may also shape a world that has no shore.
            if let Some(water) = settings.world.water {
                root.at("world").at("water").report(
                    format!("`world.water` cannot be {water}: {why}"),
                    "it stretches the altitude ranges of terrain with `liquid = true` against those of the rest",
                );
            }
            (claims, Some(zones))
        }
    }
}

/// The lowest altitude at which some terrain is dry, in a temperate climate.
fn lowest_land(zones: &Zones, catalogs: &Catalogs<'_>) -> Option<Level> {
    for (band, terrains) in zones.temperate().rows() {
        if terrains.iter().any(|&terrain| !catalogs.terrains.item(terrain).liquid) {
            return Some(band.start);
        }
    }
    None
}

fn check_wetness(wetness: &FieldSettings, place: &Place<'_>) {
    for (key, is_set) in [("plates", wetness.plates.is_some()), ("erosion", wetness.erosion.is_some())] {
        if is_set {
            place.at(key).report_key(format!("`{key}` shapes the land, not its wetness"), "move it to [altitude]");
        }
    }
}

/// A range that reaches either end of the scale is open at that end.
fn temperature(item: &TerrainSettings) -> Range<i32> {
    let Some(Span(low, high)) = item.temperature else { return ANY_TEMPERATURE };
    let start = if low.0 <= -OPEN_ENDED { ANY_TEMPERATURE.start } else { low.0 };
    let end = if high.0 >= OPEN_ENDED { ANY_TEMPERATURE.end } else { high.0 };
    start..end
}

fn report_gaps(gaps: &[Claim], band: &Range<i32>, has_no_terrain: bool, root: &Place<'_>) {
    if has_no_terrain {
        let help = "add a [[terrain]] with a `name`, or start from a built-in with: extends = \"quest\"";
        return root.at("terrain").report_key("the preset has no terrain", help);
    }
    for gap in gaps {
        let message = format!(
            "no terrain covers altitude {} with wetness {}{}",
            in_percent(&gap.altitude),
            in_percent(&gap.wetness),
            in_degrees(band)
        );
        let help = "widen a range or add a terrain; a range holds its low end but not its high end";
        root.at("terrain").report_key(message, help);
    }
}

/// How far `altitude` lies from the shore to the summit, from 0 to 1.
fn above_shore(altitude: Level, shore: Level) -> f32 {
    f32::from(altitude.saturating_sub(shore)) / f32::from(LEVELS - shore)
}

fn elevation(item: &TerrainSettings, claim: &Claim, shore: Level) -> RangeInclusive<i32> {
    let metres = |altitude| (above_shore(altitude, shore) * DEFAULT_SUMMIT as f32) as i32;
    match item.elevation {
        Some(Span(low, high)) => low.0..=high.0,
        None if item.liquid => 0..=0,
        None => metres(claim.altitude.start)..=metres(claim.altitude.end),
    }
}

/// Blue by depth, sand to green by wetness, then rock and snow with height.
fn natural_color(liquid: bool, claim: &Claim, shore: Level) -> Color {
    const DEEP_WATER: Color = Color::hex(0x4f83b0);
    const SHALLOW_WATER: Color = Color::hex(0xa5d0e0);
    const SAND: Color = Color::hex(0xf2dca2);
    const GRASS: Color = Color::hex(0xb7c983);
    const FOREST: Color = Color::hex(0x4f8256);
    const ROCK: Color = Color::hex(0xa08d7b);
    const SNOW: Color = Color::hex(0xf3f5f7);
    // Where each fades in, on the way from the shore to the summit.
    const ROCK_HEIGHTS: Range<f32> = 0.55..0.9;
    const SNOW_HEIGHTS: Range<f32> = 0.93..0.98;

    let altitude = claim.altitude.start.midpoint(claim.altitude.end);
    if liquid {
        let shallowness = (f32::from(altitude) / f32::from(shore.max(1))).min(1.0);
        return DEEP_WATER.mix(SHALLOW_WATER, shallowness);
    }
    let wetness = f32::from(claim.wetness.start.midpoint(claim.wetness.end)) / f32::from(LEVELS);
    let lowland = if wetness < 0.5 { SAND.mix(GRASS, 2.0 * wetness) } else { GRASS.mix(FOREST, 2.0 * wetness - 1.0) };
    let height = above_shore(altitude, shore);
    let fade = |heights: Range<f32>| ((height - heights.start) / (heights.end - heights.start)).clamp(0.0, 1.0);
    lowland.mix(ROCK, fade(ROCK_HEIGHTS)).mix(SNOW, fade(SNOW_HEIGHTS))
}

fn scatter(item: &TerrainSettings, catalogs: &Catalogs<'_>, place: &Place<'_>) -> Vec<(TerrainId, Percent)> {
    let chances = catalogs.terrains.pairs(&item.scatter, place);
    if chances.iter().map(|(_, chance)| u64::from(chance.parts())).sum::<u64>() > Percent::ALL.parts().into() {
        place.report(format!("the chances in `{}` add up to more than 100", place.path()), "a cell changes only once");
    }
    chances
}

/// Warnings for terrains that ask for a part of the square and get none of it.
pub(super) fn hidden(terrains: &PerTerrain<Terrain>, zones: &Zones, catalogs: &Catalogs<'_>) -> Vec<String> {
    let mut warnings = Vec::new();
    for (id, Terrain { name, claim, temperature, .. }) in terrains.iter() {
        let item = catalogs.terrains.item(id);
        let has_range = item.altitude.is_some() || item.wetness.is_some() || item.temperature.is_some();
        if !has_range || claim.is_empty() || zones.gives(id) {
            continue;
        }
        let coldest = temperature.start.max(COLDEST) as i16;
        let winner = &terrains[zones.terrain_at(claim.altitude.start, claim.wetness.start, coldest)].name;
        warnings.push(format!(
            "earlier terrains take all of the range of `{name}`; to let it win, give it `before = \"{winner}\"`"
        ));
    }
    warnings
}

/// What happens to a terrain that lies next to another.
#[derive(Debug)]
pub(crate) struct Adjacency {
    pub name: String,
    pub terrain: PerTerrain<bool>,
    pub next_to: PerTerrain<bool>,
    pub effect: Effect,
    pub chance: Percent,
    pub passes: u32,
    pub until_stable: bool,
    #[cfg_attr(not(feature = "render"), expect(dead_code))]
    pub color: Option<Color>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    Becomes(TerrainId),
    Border(String),
    Link(String),
}

impl Adjacency {
    /// Whether it is about the side between two terrains, whichever way round they lie.
    pub fn lies_between(&self, [a, b]: [TerrainId; 2]) -> bool {
        self.terrain[a] && self.next_to[b] || self.terrain[b] && self.next_to[a]
    }

    #[inline(never)]
    pub(super) fn resolve(item: &AdjacencySettings, catalogs: &Catalogs<'_>, place: &Place<'_>) -> Option<Self> {
        let terrains = &catalogs.terrains;
        let set = |key: &str, names: &[_]| {
            if names.is_empty() {
                place.report(format!("`{}` needs a `{key}`", place.path()), format!("such as: {key} = [\"plains\"]"));
            }
            terrains.set(names, &place.at(key))
        };
        let terrain = set("terrain", &item.terrain);
        let next_to = set("next_to", &item.next_to);
        let own_layer = |key: &str, name: &str| {
            if matches!(fold(name).as_str(), "river" | "road") {
                place
                    .at(key)
                    .report(format!("`{name}` is made by its own stage"), format!("give the {key} another name"));
            }
            name.to_owned()
        };
        let effect = match (&*item.becomes, &*item.border, &*item.link) {
            (becomes, "", "") if !becomes.is_empty() => Effect::Becomes(terrains.find(becomes, &place.at("becomes"))?),
            ("", border, "") if !border.is_empty() => Effect::Border(own_layer("border", border)),
            ("", "", link) if !link.is_empty() => Effect::Link(own_layer("link", link)),
            _ => {
                let message = format!("`{}` needs exactly one of `becomes`, `border` and `link`", place.path());
                place.report(message, "for two effects, write two [[adjacency]] rules");
                return None;
            }
        };
        let passes = item.passes.unsigned();
        if item.until_stable && passes > 1 {
            place.at("passes").report("a rule has `passes` or `until_stable`, not both", "remove one of them");
        }
        Some(Self {
            name: item.name.0.clone(),
            terrain,
            next_to,
            effect,
            chance: item.chance,
            passes,
            until_stable: item.until_stable,
            color: item.color,
        })
    }
}

#[derive(Debug)]
pub(crate) struct RiverRules {
    pub source: PerTerrain<Percent>,
    pub sink: Option<TerrainId>,
    pub course: Course,
    /// If lakes spill onward, how deep a hollow must be to hold one.
    pub lake_depth: Option<Level>,
    /// The most cells that enclosed water can have and be a lake.
    pub lake_size: u32,
    pub keeps_names: bool,
    pub winding: Percent,
    pub min_flow: u32,
}

impl RiverRules {
    #[inline(never)]
    pub(super) fn resolve(settings: &Settings, catalogs: &Catalogs<'_>, place: &Place<'_>) -> Self {
        let rivers = &settings.rivers;
        let terrains = &catalogs.terrains;
        let sink = terrains.find(&rivers.sink, &place.at("sink"));
        if sink.is_some_and(|sink| !terrains.item(sink).liquid) {
            let help = "give that terrain `liquid = true`, or write sink = \"\" to let rivers spill out of hollows";
            place.at("sink").report(format!("rivers cannot end in `{}`, which is not liquid", &*rivers.sink), help);
        }
        let source = terrains.table(&rivers.source, &place.at("source"));
        let fills_lakes =
            sink.is_some() && rivers.lake_depth.is_some() && source.values().any(|chance| chance.is_some());
        let world = &settings.world;
        let cells = match world.scale {
            Some(scale) => f64::from(scale.0) * f64::from(scale.0) / 2.0,
            None => f64::from(world.width.0) * f64::from(world.height.0),
        };
        Self {
            source,
            sink,
            course: rivers.course,
            lake_depth: rivers.lake_depth.map(level),
            lake_size: if fills_lakes { (rivers.lake_size.share() * cells) as u32 } else { 0 },
            keeps_names: rivers.keep_names.unwrap_or(false),
            winding: rivers.winding,
            min_flow: rivers.min_flow.unsigned().max(1),
        }
    }

    /// Whether rivers flow on over the lowest pass of a hollow.
    pub fn spill(&self) -> bool {
        self.sink.is_none() || self.lake_depth.is_some()
    }
}
