//! The key `site`: a formula whose value on a cell is the weight of standing there.

use rustc_hash::FxHashSet;

use super::Catalogs;
use super::ids::{PerTerrain, TerrainId};
use super::place::Place;
use super::stock::plain_formula;
use crate::formula::Formula;
use crate::hex::Map;
use crate::limits;
use crate::preset::schema::{ByName, Line, Source};
use crate::spelling::{fold, suggest};

/// The distance to something that the world does not have. No two cells are this far apart.
pub(crate) const FAR: u16 = u16::MAX;

/// A greater weight, such as that of `1 / 0`, counts as this.
const GREATEST_WEIGHT: f64 = 1e9;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SiteRule {
    /// As it was written.
    pub text: String,
    formula: Formula<SiteFact>,
}

/// Whether the sides have their centers by the time that a site is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Starts {
    Known,
    Unknown,
}

/// What a site can ask about a cell. `docs/sites.md` defines each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SiteFact {
    Col,
    Row,
    Altitude,
    Wetness,
    Elevation,
    Liquid,
    River,
    RiverFlow,
    Mouth,
    Confluence,
    Ford,
    Coast,
    Harbor,
    LandSize,
    WaterSize,
    On(TerrainSet),
    NextTo(TerrainSet),
    Distance(Landmark),
    StartDistance,
    SecondStartDistance,
}

/// A kind of cell to which a distance is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Landmark {
    Terrain(TerrainSet),
    River,
    Coast,
    Rim,
}

/// One bit for each terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TerrainSet([u64; limits::TERRAINS.div_ceil(64)]);

impl TerrainSet {
    fn of(members: &PerTerrain<bool>) -> Self {
        let mut set = Self::default();
        for (terrain, &is_member) in members.iter() {
            set.0[terrain.index() / 64] |= u64::from(is_member) << (terrain.index() % 64);
        }
        set
    }

    #[inline]
    pub fn contains(self, terrain: TerrainId) -> bool {
        self.0[terrain.index() / 64] >> (terrain.index() % 64) & 1 == 1
    }
}

const FACTS: [(&str, SiteFact); 20] = [
    ("cell.col", SiteFact::Col),
    ("cell.row", SiteFact::Row),
    ("cell.altitude", SiteFact::Altitude),
    ("cell.wetness", SiteFact::Wetness),
    ("cell.elevation", SiteFact::Elevation),
    ("cell.liquid", SiteFact::Liquid),
    ("cell.river", SiteFact::River),
    ("cell.mouth", SiteFact::Mouth),
    ("cell.confluence", SiteFact::Confluence),
    ("cell.ford", SiteFact::Ford),
    ("cell.coast", SiteFact::Coast),
    ("cell.harbor", SiteFact::Harbor),
    ("river_flow", SiteFact::RiverFlow),
    ("land_size", SiteFact::LandSize),
    ("water_size", SiteFact::WaterSize),
    ("river_distance", SiteFact::Distance(Landmark::River)),
    ("coast_distance", SiteFact::Distance(Landmark::Coast)),
    ("rim_distance", SiteFact::Distance(Landmark::Rim)),
    ("start_distance", SiteFact::StartDistance),
    ("second_start_distance", SiteFact::SecondStartDistance),
];

const TERRAIN_FACTS: [&str; 3] = ["on.TERRAIN", "next_to.TERRAIN", "distance.TERRAIN"];

impl SiteFact {
    pub fn needs_starts(self) -> bool {
        matches!(self, Self::StartDistance | Self::SecondStartDistance)
    }

    /// Whether it is told by following each river from its source.
    pub fn needs_river_places(self) -> bool {
        matches!(self, Self::RiverFlow | Self::Mouth | Self::Confluence | Self::Ford)
    }
}

impl SiteRule {
    /// The site that is written at `place`. Empty text means none, which undoes an inherited one.
    #[inline(never)]
    pub(super) fn resolve(
        source: Option<&Source>,
        starts: Starts,
        catalogs: &Catalogs<'_>,
        place: &Place<'_>,
    ) -> Option<Self> {
        let text = source.map(Source::text).filter(|text| !text.is_empty())?;
        let meaning = |name: &str, is_called: bool| {
            let fact = fact_named(name, catalogs, place)?;
            if is_called {
                return Err(format!("`{name}` takes no argument\ncompare it instead, as in `distance.forest <= 3`"));
            }
            if fact.needs_starts() && starts == Starts::Unknown {
                return Err(format!("`{name}` is not known until the starts are chosen\nleave it out here"));
            }
            Ok(fact)
        };
        let formula = plain_formula(&text, &meaning, place)?;
        Some(Self { text, formula })
    }

    /// Every fact that it asks about.
    pub fn facts(&self) -> impl Iterator<Item = SiteFact> {
        self.formula.names().into_iter().copied()
    }

    /// The weight of a cell of which `tell` gives the facts. It is finite, and 0 where the site forbids.
    pub fn weight(&self, tell: impl Fn(SiteFact) -> f64) -> f64 {
        let value = self.formula.number(&mut |fact: &SiteFact| Ok(tell(*fact).into()));
        match value {
            Ok(weight) if weight > 0.0 => weight.min(GREATEST_WEIGHT),
            _ => 0.0,
        }
    }
}

/// Resolves `names.sites`.
pub(super) fn word_sites(
    sites: &ByName<Source>,
    catalogs: &Catalogs<'_>,
    place: &Place<'_>,
) -> Vec<(String, SiteRule)> {
    if sites.len() > limits::RULES {
        place.report_key(format!("at most {} words can have a site", limits::RULES), "delete some");
    }
    let mut resolved = Vec::new();
    for (word, source) in sites.iter().take(limits::RULES) {
        if word.is_empty() || !word.chars().all(char::is_alphabetic) {
            place.at(word).report_key(format!("`{word}` is not one word"), "give each word a line of its own");
        }
        if let Some(site) = SiteRule::resolve(Some(source), Starts::Known, catalogs, &place.at(word)) {
            resolved.push((word.to_lowercase(), site));
        }
    }
    resolved
}

fn fact_named(name: &str, catalogs: &Catalogs<'_>, place: &Place<'_>) -> Result<SiteFact, String> {
    let folded = fold(name);
    if let Some(&(_, fact)) = FACTS.iter().find(|(known, _)| *known == folded) {
        return Ok(fact);
    }
    // The catalog reports a terrain that it does not know.
    let terrains = |name: &str| TerrainSet::of(&catalogs.terrains.set(&[Line(name.to_owned())], place));
    match folded.split_once('.') {
        Some(("on", terrain)) => Ok(SiteFact::On(terrains(terrain))),
        Some(("next_to", terrain)) => Ok(SiteFact::NextTo(terrains(terrain))),
        Some(("distance", terrain)) => Ok(SiteFact::Distance(Landmark::Terrain(terrains(terrain)))),
        _ if catalogs.terrains.items().any(|(terrain, _)| fold(&terrain.name) == folded) => {
            Err(format!("`{name}` is a terrain\nwrite `on.{name}`, `next_to.{name}` or `distance.{name}`"))
        }
        _ => {
            let choices = FACTS.iter().map(|&(known, _)| known).chain(TERRAIN_FACTS);
            Err(format!("unknown name `{name}`\n{}", suggest(name, choices)))
        }
    }
}

/// Each distance that `sites` ask for is a grid in memory, so a large world can have only so many.
pub(super) fn check_distance_count<'s>(sites: impl Iterator<Item = &'s SiteRule>, map: Map, root: &Place<'_>) {
    let mut landmarks = FxHashSet::default();
    for fact in sites.flat_map(SiteRule::facts) {
        if let SiteFact::Distance(landmark) = fact {
            landmarks.insert(landmark);
        }
    }
    let allowed = limits::EXTRA_LAYER_CELLS / map.area().min(limits::CELLS);
    if landmarks.len() > allowed {
        let message = format!("the sites measure {} distances, and {map:#} is limited to {allowed}", landmarks.len());
        root.at("world").at("width").report(message, "make the world smaller, or use `next_to` for some of them");
    }
}
