//! The sliders for the share of water, and for the percentiles at which terrains meet.

use hexsynth::{Preset, Sorting, Tile, World};

pub use super::cuts::Axis;
use super::cuts::{Claim, Cut, find_cuts};
use super::knob::{Knob, PERCENT, Scale, key, rounded};
use super::panel::Panel;

const PERCENTILE: Scale = Scale::even(0.0, 100.0, 0.5);
/// With more terrains there would be too many sliders to be of use, and finding them would be slow.
const MOST_TERRAINS: usize = 64;

pub struct Ranges<'a> {
    world: Option<&'a World>,
    altitude_cuts: Vec<Cut<'a>>,
    wetness_cuts: Vec<Cut<'a>>,
    /// `world.water`, if it is set.
    water: Option<f64>,
    /// If the share of water stretches the altitudes: each end of a range as the map has it, and as it is written.
    stretch: Vec<[f64; 2]>,
}

impl<'a> Ranges<'a> {
    pub fn of(preset: &'a Preset, world: Option<&'a World>, panel: &Panel<'_>) -> Self {
        let mut claims = Vec::new();
        let mut stretch = vec![[0.0, 0.0], [100.0, 100.0]];
        for terrain in preset.terrains() {
            let claim = Claim::new(terrain, |axis| panel.range(&["terrain", &terrain.name, axis.key()]));
            let ends = terrain.altitude_range().into_iter().zip(claim.range(Axis::Altitude));
            stretch.extend(ends.map(|(shown, written)| [shown, written]));
            claims.push(claim);
        }
        stretch.order_by(|a, b| a[1].total_cmp(&b[1]));
        stretch.dedup();
        let water = panel.number(&["world", "water"]);
        if water.is_none() && preset.sea_level().is_none() {
            stretch.clear();
        }
        if let Some(fallback) = claims.iter().find(|claim| Some(claim.name()) == panel.text(&["world", "fallback"])) {
            claims.push(fallback.everywhere());
        }
        if claims.len() > MOST_TERRAINS {
            claims.clear();
        }
        Self {
            world,
            altitude_cuts: find_cuts(&claims, Axis::Altitude),
            wetness_cuts: find_cuts(&claims, Axis::Wetness),
            water,
            stretch,
        }
    }

    fn shores(&self) -> impl Iterator<Item = &Cut<'a>> {
        self.altitude_cuts.iter().filter(|cut| cut.is_shore)
    }

    /// An altitude of the text, as the map has it.
    fn shown(&self, written: f64) -> f64 {
        self.stretch.iter().find(|pair| pair[1] == written).map_or(written, |pair| rounded(pair[0], 1))
    }

    /// `None` unless altitude alone decides what is liquid, as `world.water` needs.
    pub fn water_knob(&self) -> Option<Knob> {
        let can_flood = self.shores().next().is_some() && !self.wetness_cuts.iter().any(|cut| cut.is_shore);
        let value = match self.water {
            Some(water) => water,
            None if can_flood => self.liquid_share(),
            None => return None,
        };
        Some(Knob {
            group: "World",
            id: "world.water".into(),
            label: "Water".into(),
            hint: "The percentage of the world that is liquid (world.water)".into(),
            value,
            scale: PERCENT,
            settings: vec![["world.water=".into(), String::new()]],
            ..Knob::default()
        })
    }

    fn liquid_share(&self) -> f64 {
        let mut share = 0.0;
        for shore in self.shores() {
            share += if shore.is_liquid_below { self.shown(shore.at) } else { -self.shown(shore.at) };
        }
        let is_liquid_on_top = self.shores().last().is_some_and(|shore| !shore.is_liquid_below);
        rounded(if is_liquid_on_top { share + 100.0 } else { share }, 2).clamp(0.0, 100.0)
    }

    pub fn knobs(&self, axis: Axis) -> Vec<Knob> {
        let cuts = if axis == Axis::Altitude { &self.altitude_cuts } else { &self.wetness_cuts };
        let is_stretched = axis == Axis::Altitude && !self.stretch.is_empty();
        let mut knobs = Vec::new();
        for cut in cuts {
            let knob = if is_stretched { self.stretched_knob_of(cut) } else { Some(knob_of(cut)) };
            let Some(mut knob) = knob else { continue };
            if self.world.is_some_and(|world| !has_climate_for(world, cut)) {
                knob.idle = Some("No part of this world has the climate for it");
            }
            knobs.push(knob);
        }
        knobs
    }

    /// It shows the figures of the map, and writes those that give them.
    fn stretched_knob_of(&self, cut: &Cut<'_>) -> Option<Knob> {
        let knob = knob_of(cut);
        if cut.is_shore {
            // The share of water holds the shore in place, so that is what has to move.
            let is_sea_level = cut.is_liquid_below && self.shores().count() == 1;
            if !is_sea_level {
                return None;
            }
            let Knob { value, settings, hint, .. } = self.water_knob()?;
            return Some(Knob { value, settings, hint, stops: None, ..knob });
        }
        // Across a shore, another stretch applies.
        let [mut low, mut high] = cut.stops;
        for shore in self.shores() {
            if shore.at < cut.at { low = low.max(shore.at) } else { high = high.min(shore.at) }
        }
        let stops = [self.shown(low), self.shown(high)];
        Some(Knob {
            value: self.shown(cut.at),
            stops: Some(stops),
            idle: (stops[1] - stops[0] <= PERCENTILE.step).then_some("The share of water leaves it no room"),
            shown_and_written: self.stretch.clone(),
            ..knob
        })
    }
}

/// A hot world has no cell that a range of ice could take or give up.
fn has_climate_for(world: &World, cut: &Cut<'_>) -> bool {
    let could_take = |claim: &Claim<'_>, tile: Tile<'_>| {
        let [coldest, warmest] = claim.range(Axis::Temperature);
        let [_, highest] = claim.terrain.altitude_range();
        let may_rise = cut.axis == Axis::Altitude && claim.range(Axis::Altitude)[1] == cut.at;
        tile.weather().is_none_or(|weather| (coldest..=warmest).contains(&weather.temperature.into()))
            && (may_rise || f64::from(tile.altitude()) < highest)
            && tile.terrain().liquid == claim.terrain.liquid
    };
    let mut claims = cut.below.iter().chain(&cut.above);
    claims.any(|claim| !claim.depends_on_climate() || world.tiles().any(|tile| could_take(claim, tile)))
}

/// It moves every range that meets at the cut, so that no gap opens.
fn knob_of(cut: &Cut<'_>) -> Knob {
    let axis = cut.axis.key();
    let mut settings = Vec::new();
    for claim in &cut.below {
        let [low, _] = claim.range(cut.axis);
        settings.push([format!("{}=[{low}, ", key(&["terrain", claim.name(), axis])), "]".into()]);
    }
    for claim in &cut.above {
        let [_, high] = claim.range(cut.axis);
        settings.push([format!("{}=[", key(&["terrain", claim.name(), axis])), format!(", {high}]")]);
    }
    let names = |claims: &[Claim<'_>]| claims.iter().map(Claim::name).collect::<Vec<_>>().join(", ");
    let mut hint = format!("A percentile of {axis}");
    for (claims, verb) in [(&cut.below, "Ends"), (&cut.above, "Begins")] {
        if !claims.is_empty() {
            hint += &format!(". {verb} here: {}", names(claims));
        }
    }
    Knob {
        group: if cut.axis == Axis::Altitude { "Terrain by altitude" } else { "Terrain by wetness" },
        id: format!("{axis}: {} | {}", names(&cut.below), names(&cut.above)),
        label: label_of(cut),
        hint,
        value: cut.at,
        scale: PERCENTILE,
        stops: Some(cut.stops),
        colors: cut.neighbors.iter().map(|terrain| terrain.color.to_string()).collect(),
        settings,
        ..Knob::default()
    }
}

fn label_of(cut: &Cut<'_>) -> String {
    let (least, most) = if cut.axis == Axis::Altitude { ("Lowest", "Highest") } else { ("Driest", "Wettest") };
    match (cut.below.as_slice(), cut.above.as_slice()) {
        _ if cut.is_shore && cut.is_liquid_below && cut.axis == Axis::Altitude => "Shoreline".into(),
        (_, [only]) => format!("{least} {}", only.name()),
        ([only], _) => format!("{most} {}", only.name()),
        _ => format!("Between {} and {}", cut.neighbors[0].name, cut.neighbors[1].name),
    }
}
