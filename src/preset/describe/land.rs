//! Terrain, rivers and weather in words.

use super::phrases::{by_name, by_terrain, grouped, list, members};
use crate::hex::SymmetryKind;
use crate::preset::rules::{Adjacency, Effect, Mix, PerTerrain, Rules, TerrainMethod, in_degrees, in_percent};
use crate::preset::schema::{
    BeltSettings, Course, FalloffSettings, FalloffShape, FieldSettings, NoiseSettings, Span, Ties,
};
use crate::preset::{Preset, Terrain};

fn field(name: &str, field: &FieldSettings) -> Vec<String> {
    let ties = if field.ties == Ties::Highest { " Equal cells share their highest percentile." } else { "" };
    let smoothing = format!("smoothed {} times.{ties}", field.smoothing.0);
    let mut lines = Vec::new();
    if field.blob_density.0 > 0.0 && field.blob_height.0 > 0.0 {
        lines.push(format!(
            "{name}: {} blobs per 10,000 cells, of size {} ({}% of the world) and height {}, {smoothing}",
            field.blob_density.0,
            field.blob_size.0,
            field.blob_size.0 / 100.0,
            field.blob_height.0,
        ));
        if let Some(percent) = field.blob_variation {
            lines.push(format!("  with heights that vary by {percent}% within a blob"));
        }
    } else {
        lines.push(format!("{name}: {smoothing}"));
    }
    let sources = [
        field.noise.as_ref().map(|noise| (noise.weight, fractal("noise", noise))),
        field.ridges.as_ref().map(|ridges| (ridges.weight, fractal("ridges", ridges))),
        field.falloff.as_ref().map(|settings| (settings.weight, falloff(settings))),
        field.plates.as_ref().map(|plates| (plates.weight, format!("{} drifting plates", plates.count.0))),
        field.image.as_ref().map(|image| (image.weight, "a picture".into())),
        field.rain.as_ref().map(|rain| (rain.weight, "rain from the prevailing wind".into())),
        field.belts.as_ref().map(|belts| (belts.weight, belts_of_latitude(belts))),
    ];
    for (weight, what) in sources.into_iter().flatten() {
        if weight.0 > 0.0 {
            lines.push(format!("  with {what}, at weight {}", weight.0));
        }
    }
    if let Some(erosion) = field.erosion.as_ref().filter(|erosion| erosion.strength.is_some()) {
        lines.push(format!(
            "  and eroded by running water, at strength {} in {} passes",
            erosion.strength, erosion.passes.0
        ));
    }
    lines
}

fn belts_of_latitude(belts: &BeltSettings) -> String {
    if belts.warp.0 > 0.0 {
        format!("belts of latitude that wander by up to {} degrees", belts.warp.0)
    } else {
        "belts of latitude".to_owned()
    }
}

fn fractal(kind: &str, noise: &NoiseSettings) -> String {
    format!("{kind} {}% of the world wide, in {} octaves", noise.size.0, noise.octaves.0)
}

fn falloff(falloff: &FalloffSettings) -> String {
    match falloff.shape {
        FalloffShape::Island => "one island".to_owned(),
        FalloffShape::Continents => format!("{} continents", falloff.count.0),
        FalloffShape::InlandSea => "an inland sea".to_owned(),
    }
}

/// `75% rock and 25% ore`
fn shares(rules: &Rules, Mix(weights): &Mix) -> String {
    let total: u64 = weights.values().sum();
    let mut parts = Vec::new();
    for (id, terrain) in rules.terrains.iter() {
        if weights[id] > 0 {
            let per_mille = (1000.0 * weights[id] as f64 / total as f64).round();
            parts.push(format!("{}% {}", per_mille / 10.0, terrain.name));
        }
    }
    list(parts)
}

fn method(rules: &Rules) -> Vec<String> {
    match &rules.method {
        TerrainMethod::Percentiles => ranges(rules),
        TerrainMethod::Random(mix) => vec![format!("Each cell is chosen at random: {}.", shares(rules, mix))],
        TerrainMethod::Maze(maze) => vec![
            format!("A maze is dug in {}.", shares(rules, &maze.solid)),
            format!("Rooms take {}% of it: {}.", maze.room_share, shares(rules, &maze.rooms)),
            format!("Passages take {}%: {}.", maze.passage_share, shares(rules, &maze.passages)),
        ],
    }
}

fn ranges(rules: &Rules) -> Vec<String> {
    let mut lines = vec!["A cell gets the first terrain whose percentiles hold it:".into()];
    let width = rules.terrains.values().map(|terrain| terrain.name.chars().count()).max().unwrap_or(0);
    for Terrain { name, claim, elevation, liquid, temperature, .. } in rules.terrains.values() {
        let altitude = in_percent(&claim.altitude);
        let wetness = in_percent(&claim.wetness);
        let metres =
            if elevation.start() == elevation.end() { String::new() } else { format!("{} to ", elevation.start()) };
        let liquid = if *liquid { ", liquid" } else { "" };
        lines.push(format!(
            "  {name:width$}  altitude {altitude:10}  wetness {wetness:10}  {metres}{} m{liquid}{}",
            elevation.end(),
            in_degrees(temperature)
        ));
    }
    lines
}

pub(super) fn terrain(preset: &Preset) -> Vec<String> {
    let settings = preset.settings();
    let rules = preset.rules();
    let mut lines = [field("Altitude", &settings.altitude), field("Wetness", &settings.wetness)].concat();
    if let Some(scale) = settings.world.scale {
        lines.push(format!("Features are as large as in a world {} cells wide.", scale.0));
    }
    if let Some(sentence) = symmetry(settings.world.symmetry, rules) {
        lines.push(sentence.into());
    }
    if let Some(water) = settings.world.water {
        lines.push(format!("The altitude ranges are stretched so that {water}% is liquid."));
    }
    if let Some(level) = preset.sea_level() {
        lines.push(format!("The picture sets the share of liquid. Its sea level is {level}."));
    }
    if settings.altitude.image.as_ref().is_some_and(|image| image.slope == Some(true)) {
        lines.push("Flat land in the picture slopes to the sea.".into());
    }
    lines.extend(method(rules));
    if !settings.world.fallback.is_empty() {
        lines.push(format!("Any other cell is {}.", &*settings.world.fallback));
    }
    for terrain in rules.terrains.values() {
        let chances = terrain.scatter.iter().map(|&(other, chance)| (rules.terrains[other].name.as_str(), chance));
        if let Some(chances) = by_name(chances, "% become") {
            lines.push(format!("Of the cells of {}, {chances}.", terrain.name));
        }
    }
    lines.extend(rules.adjacency.iter().map(|rule| adjacency(rules, rule)));
    if let Some(edge) = rules.edge {
        lines.push(format!("The rim is {}.", rules.terrains[edge].name));
    }
    lines
}

fn symmetry(asked: SymmetryKind, rules: &Rules) -> Option<&'static str> {
    let kind = match asked {
        SymmetryKind::BySides => SymmetryKind::for_sides(rules.sectors()).unwrap_or_default(),
        kind => kind,
    };
    match kind {
        SymmetryKind::None | SymmetryKind::BySides => None,
        SymmetryKind::Mirror => Some("One half of the world mirrors the other."),
        SymmetryKind::HalfTurn => Some("The world is the same after half a turn."),
        SymmetryKind::ThirdTurn => Some("The world is the same after a third of a turn."),
        SymmetryKind::TwoMirrors => Some("East mirrors west, and south mirrors north."),
        SymmetryKind::SixthTurn => Some("The world is the same after a sixth of a turn."),
    }
}

fn adjacency(rules: &Rules, rule: &Adjacency) -> String {
    let effect = match &rule.effect {
        Effect::Becomes(terrain) if rule.until_stable => {
            format!("becomes {} until nothing changes", rules.terrains[*terrain].name)
        }
        Effect::Becomes(terrain) => {
            format!("becomes {} in each of {} passes", rules.terrains[*terrain].name, rule.passes)
        }
        Effect::Border(name) => format!("gains the border {name}"),
        Effect::Link(name) => format!("gains the link {name}"),
    };
    let terrain = members(rules, &rule.terrain);
    let next_to = members(rules, &rule.next_to);
    format!("Next to {next_to}, {terrain} {effect}, with a chance of {}%.", rule.chance)
}

pub(super) fn rivers(rules: &Rules) -> Vec<String> {
    let rivers = &rules.rivers;
    let Some(sources) = by_terrain(rules, &rivers.source, "% on") else { return Vec::new() };
    let course =
        if rivers.course == Course::Sides { "along the sides of cells" } else { "through the centers of cells" };
    let hollow = match rivers.sink {
        None => "spills over its lowest pass".into(),
        Some(sink) if rivers.spill() => format!("makes a lake of {} and flows on", rules.terrains[sink].name),
        Some(sink) => format!("makes a lake of {}", rules.terrains[sink].name),
    };
    let mut lines = vec![
        format!("The chance that a river rises in a cell: {sources}."),
        format!("Rivers run {course}. One caught in a hollow {hollow}."),
    ];
    if rivers.lake_size > 0 {
        lines.push(format!("Enclosed water of up to {} cells is such a lake too.", rivers.lake_size));
    }
    if rivers.keeps_names && rivers.sink.is_some() && rivers.spill() {
        lines.push("A river keeps its name through a lake.".to_owned());
    }
    if rivers.winding.is_some() {
        lines.push(format!("At {}% of its steps a river takes any way down, and so winds.", rivers.winding));
    }
    if rivers.min_flow > 1 {
        lines.push(format!("A stream shows once it drains {} sources.", rivers.min_flow));
    }
    lines
}

pub(super) fn weather(rules: &Rules) -> Vec<String> {
    let Some(weather) = &rules.weather else { return Vec::new() };
    let line = |what: &str, ranges: &PerTerrain<Span<i32>>| {
        let groups = grouped(rules.terrains.iter().map(|(id, terrain)| (terrain.name.as_str(), ranges[id])));
        let parts: Vec<_> =
            groups.iter().map(|(names, Span(low, high))| format!("{low} to {high} on {names}")).collect();
        format!("{what}: {}.", parts.join("; "))
    };
    let [top, bottom] = weather.latitude;
    let temperature = if rules.zones.has_climate() {
        format!(
            "At sea level and latitude 45 it is {} degrees Celsius, give or take {}.",
            weather.mean, weather.variation
        )
    } else {
        line("Degrees Celsius at sea level and latitude 45", &weather.temperature)
    };
    vec![
        temperature,
        format!(
            "Latitude runs from {top} to {bottom}. It is {} colder per degree toward a pole, and {} per 1000 m.",
            weather.latitude_cooling, weather.elevation_cooling
        ),
        line("Cloud cover in percent", &weather.clouds),
        line("Wind force", &weather.wind),
    ]
}
