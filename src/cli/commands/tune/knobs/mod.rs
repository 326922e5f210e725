//! The sliders that suit a preset, and where each stands.

mod cuts;
mod fields;
mod knob;
mod panel;
mod ranges;

use hexsynth::{Preset, World};
pub use knob::Knob;
use knob::{PERCENT, Scale};
use panel::{ABSENT, Panel};
use ranges::{Axis, Ranges};

const TERRAIN_WEIGHT: Scale = Scale::curved(0.0, 100.0, 0.1, 2.0);

/// With the `world`, it can also tell which of them have nothing to act on.
pub fn knobs(preset: &Preset, world: Option<&World>) -> Vec<Knob> {
    let settings = toml::from_str(&preset.to_toml()).unwrap_or(toml::Value::Boolean(false));
    let mut panel = Panel::new(&settings);
    match panel.text(&["world", "method"]) {
        Some("maze") => {
            add_countries(&mut panel);
            add_maze(&mut panel, preset);
        }
        Some("random") => {
            add_countries(&mut panel);
            add_weights(&mut panel, preset, "Terrain", "weight");
        }
        _ => {
            let ranges = Ranges::of(preset, world, &panel);
            panel.knobs.extend(ranges.water_knob());
            add_countries(&mut panel);
            add_landscape(&mut panel, preset, &ranges);
        }
    }
    let missing_terrains = world.map(absent_terrains).unwrap_or_default();
    let missing_units = world.map(absent_units).unwrap_or_default();
    add_rivers(&mut panel, &missing_terrains);
    add_units(&mut panel, preset, &missing_terrains);
    add_roads(&mut panel, preset, &missing_units);
    panel.knobs
}

fn absent_terrains(world: &World) -> Vec<&str> {
    let mut names: Vec<_> = world.preset().terrains().iter().map(|terrain| Some(terrain.name.as_str())).collect();
    for tile in world.tiles() {
        names[tile.terrain_id().index()] = None;
    }
    names.into_iter().flatten().collect()
}

fn absent_units(world: &World) -> Vec<&str> {
    let mut names: Vec<_> = world.preset().unit_types().iter().map(|kind| Some(kind.name.as_str())).collect();
    for unit in world.units() {
        names[unit.kind.index()] = None;
    }
    names.into_iter().flatten().collect()
}

fn add_countries(panel: &mut Panel<'_>) {
    panel.group = "World";
    panel.add("Sides", "The number of countries", &["countries", "sides"], Scale::even(0.0, 12.0, 1.0));
    let has_sides = panel.number(&["countries", "sides"]) != Some(0.0);
    panel.idle = (!has_sides).then_some("There are no sides");
    let hint = "The radius of each side's starting country, in cells";
    panel.add("Starting country", hint, &["countries", "radius"], Scale::even(0.0, 30.0, 1.0));
    panel.idle = None;
}

fn add_landscape(panel: &mut Panel<'_>, preset: &Preset, ranges: &Ranges<'_>) {
    if preset.terrains().iter().any(|terrain| panel.find(&["terrain", &terrain.name, "temperature"]).is_some()) {
        let hint = "The mean temperature at sea level and middle latitudes, in °C";
        panel.add("Warmth", hint, &["weather", "mean_temperature"], Scale::even(-20.0, 40.0, 1.0));
    }
    fields::add_field(panel, "Altitude", "altitude");
    panel.knobs.extend(ranges.knobs(Axis::Altitude));
    let wetness_knobs = ranges.knobs(Axis::Wetness);
    let shapes_overlays =
        preset.overlays().iter().any(|kind| panel.find(&["overlay", &kind.name, "wetness"]).is_some());
    if !wetness_knobs.is_empty() || shapes_overlays {
        fields::add_field(panel, "Wetness", "wetness");
    }
    panel.knobs.extend(wetness_knobs);
}

fn add_maze(panel: &mut Panel<'_>, preset: &Preset) {
    panel.group = "Maze";
    let share = Scale { max: 50.0, ..PERCENT };
    panel.add("Rooms", "The percentage of the world that is rooms", &["maze", "rooms"], share);
    let hint = "The percentage that is passages, unless it takes more to join the rooms";
    panel.add("Passages", hint, &["maze", "passages"], share);
    add_weights(panel, preset, "What rooms are made of", "room_weight");
    add_weights(panel, preset, "What passages are made of", "passage_weight");
    add_weights(panel, preset, "What the rock is made of", "weight");
}

/// Weights count only against one another, so a lone one gets no slider.
fn add_weights(panel: &mut Panel<'_>, preset: &Preset, group: &'static str, key: &str) {
    let names = preset.terrains().iter().map(|terrain| terrain.name.as_str());
    let weighted: Vec<&str> = names.filter(|name| panel.number(&["terrain", name, key]).is_some()).collect();
    if weighted.len() < 2 {
        return;
    }
    panel.group = group;
    // A weight of 0 is not written, so the slider would vanish there.
    let scale = Scale { min: TERRAIN_WEIGHT.step, ..TERRAIN_WEIGHT };
    for name in weighted {
        panel.add(name, "How common it is against the others", &["terrain", name, key], scale);
    }
}

fn add_rivers(panel: &mut Panel<'_>, absent: &[&str]) {
    let sources = ["rivers", "source"];
    if panel.keys(&sources).is_empty() {
        return;
    }
    panel.group = "Rivers";
    let hint = "Streams that drain fewer springs than this are left out";
    let path = ["rivers", "min_flow"];
    panel.push("Smallest river", hint, &path, panel.number(&path).unwrap_or(1.0), Scale::curved(1.0, 200.0, 1.0, 2.0));
    panel.add_each("Springs in", "The percentage of such cells where a river rises", &sources, absent);
}

fn add_units(panel: &mut Panel<'_>, preset: &Preset, absent: &[&str]) {
    panel.group = "Towns and other units";
    for kind in preset.unit_types() {
        let name = kind.name.as_str();
        let terrains = ["unit", name, "independent"];
        let count = ["unit", name, "count"];
        if panel.find(&count).is_none() {
            panel.add_each(&format!("{name} on"), "The percentage of such cells that have one", &terrains, absent);
            continue;
        }
        panel.add(&format!("{name}: how many"), "The number in the world", &count, Scale::curved(0.0, 200.0, 1.0, 2.0));
        if panel.keys(&terrains).len() > 1 {
            let hint = "How much it is drawn there. Their number stays the same";
            panel.add_each(&format!("{name}: liking for"), hint, &terrains, absent);
        }
    }
}

fn add_roads(panel: &mut Panel<'_>, preset: &Preset, absent: &[&str]) {
    panel.group = "Roads";
    for kind in preset.unit_types() {
        panel.idle = absent.contains(&kind.name.as_str()).then_some(ABSENT);
        let hint = "The chance of a road to each one in range, in percent";
        panel.add_each(&format!("{} to", kind.name), hint, &["unit", &kind.name, "road_to"], absent);
    }
}
