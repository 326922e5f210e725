//! A preset in plain words, one section a stage.

use std::fmt::Display;

use super::rules::{CountryRules, Effect, PerTerrain, Rules, in_percent};
use super::schema::{Course, FeatureKind, FieldSettings, Span, Ties};
use super::{Percent, Preset, Terrain, UnitType};

pub(super) fn describe(preset: &Preset) -> String {
    let rules = preset.rules();
    let sections = [
        ("Terrain", terrain(preset)),
        ("Rivers", rivers(rules)),
        ("Countries", rules.countries.as_ref().map(|countries| self::countries(rules, countries)).unwrap_or_default()),
        ("Independent units", independents(rules)),
        ("Materials", materials(rules)),
        ("Names for units", unit_names(preset)),
        ("Names for features", features(rules)),
        ("Roads", roads(rules)),
        ("Weather", weather(rules)),
    ];
    let mut text = [preset.title(), preset.description()].join("\n").trim_end().to_owned();
    text += &format!("\nThe world is a {}, with {} cells inside its rim.\n", rules.map, rules.map.interior_count());
    for (title, lines) in sections {
        text += &format!("\n{title}\n");
        let lines = if lines.is_empty() { vec!["None.".to_owned()] } else { lines };
        text.extend(lines.iter().map(|line| format!("  {line}\n")));
    }
    text
}

/// `a, b and c`
fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The names that share each value, in order of first appearance.
fn grouped<'a, V: PartialEq>(pairs: impl Iterator<Item = (&'a str, V)>) -> Vec<(String, V)> {
    let mut groups: Vec<(Vec<&str>, V)> = Vec::new();
    for (name, value) in pairs {
        match groups.iter_mut().find(|(_, known)| *known == value) {
            Some((names, _)) => names.push(name),
            None => groups.push((vec![name], value)),
        }
    }
    groups.into_iter().map(|(names, value)| (list(names), value)).collect()
}

/// `12% on mountains; 5% on plains and forest`, if any is above zero.
fn by_name<'a>(values: impl Iterator<Item = (&'a str, Percent)>, unit_and_preposition: &str) -> Option<String> {
    let mut groups = grouped(values.filter(|(_, value)| value.is_some()));
    groups.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
    let parts: Vec<_> = groups.iter().map(|(names, value)| format!("{value}{unit_and_preposition} {names}")).collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

fn by_terrain(rules: &Rules, values: &PerTerrain<Percent>, unit_and_preposition: &str) -> Option<String> {
    by_name(rules.terrains.iter().map(|(id, terrain)| (terrain.name.as_str(), values[id])), unit_and_preposition)
}

fn members(rules: &Rules, set: &PerTerrain<bool>) -> String {
    list(rules.terrains.iter().filter(|&(id, _)| set[id]).map(|(_, terrain)| &terrain.name))
}

/// A line for each group of unit types of which `fact` says the same.
fn per_unit_type(rules: &Rules, fact: impl Fn(&UnitType) -> Option<String>) -> Vec<String> {
    let facts = rules.unit_types.values().filter_map(|kind| Some((kind.name.as_str(), fact(kind)?)));
    grouped(facts).into_iter().map(|(names, fact)| format!("  {names}: {fact}")).collect()
}

/// `lines` under `heading`, if there are any.
fn under(heading: &str, mut lines: Vec<String>) -> Vec<String> {
    if !lines.is_empty() {
        lines.insert(0, heading.to_owned());
    }
    lines
}

fn field(name: &str, field: &FieldSettings) -> String {
    let ties = if field.ties == Ties::Highest { " Equal cells share their highest percentile." } else { "" };
    format!(
        "{name}: {} blobs per 10,000 cells, of size {} ({}% of the world) and height {}, smoothed {} times.{ties}",
        field.blob_density.0,
        field.blob_size.0,
        field.blob_size.0 / 100.0,
        field.blob_height.0,
        field.smoothing.0
    )
}

fn terrain(preset: &Preset) -> Vec<String> {
    let (settings, rules) = (preset.settings(), preset.rules());
    let mut lines = vec![field("Altitude", &settings.altitude), field("Wetness", &settings.wetness)];
    lines.extend(
        settings.world.water.map(|water| format!("The altitude ranges are stretched so that {water}% is liquid.")),
    );
    lines.push("A cell gets the first terrain whose percentiles hold it:".into());
    let width = rules.terrains.values().map(|terrain| terrain.name.chars().count()).max().unwrap_or(0);
    for Terrain { name, claim, elevation, liquid, .. } in rules.terrains.values() {
        let (altitude, wetness) = (in_percent(&claim.altitude), in_percent(&claim.wetness));
        let metres =
            if elevation.start() == elevation.end() { String::new() } else { format!("{} to ", elevation.start()) };
        let liquid = if *liquid { ", liquid" } else { "" };
        lines.push(format!(
            "  {name:width$}  altitude {altitude:10}  wetness {wetness:10}  {metres}{} m{liquid}",
            elevation.end()
        ));
    }
    for terrain in rules.terrains.values() {
        let chances = terrain.scatter.iter().map(|&(other, chance)| (rules.terrains[other].name.as_str(), chance));
        lines.extend(
            by_name(chances, "% become").map(|chances| format!("Of the cells of {}, {chances}.", terrain.name)),
        );
    }
    for rule in &rules.adjacency {
        let effect = match &rule.effect {
            Effect::Becomes(terrain) => {
                format!("becomes {} in each of {} passes", rules.terrains[*terrain].name, rule.passes)
            }
            Effect::Border(name) => format!("gains the border {name}"),
            Effect::Link(name) => format!("gains the link {name}"),
        };
        let (terrain, next_to) = (members(rules, &rule.terrain), members(rules, &rule.next_to));
        lines.push(format!("Next to {next_to}, {terrain} {effect}, with a chance of {}%.", rule.chance));
    }
    lines.extend(rules.edge.map(|edge| format!("The rim is {}.", rules.terrains[edge].name)));
    lines
}

fn rivers(rules: &Rules) -> Vec<String> {
    let Some(sources) = by_terrain(rules, &rules.rivers.source, "% on") else { return Vec::new() };
    let course =
        if rules.rivers.course == Course::Sides { "along the sides of cells" } else { "through the centers of cells" };
    let hollow = rules.rivers.sink.map_or_else(
        || "spills over its lowest pass".into(),
        |sink| format!("makes a lake of {}", rules.terrains[sink].name),
    );
    vec![
        format!("The chance that a river rises in a cell: {sources}."),
        format!("Rivers run {course}. One caught in a hollow {hollow}."),
    ]
}

fn countries(rules: &Rules, countries: &CountryRules) -> Vec<String> {
    let at_most =
        countries.max_separation.map(|max| format!(", and at most {max} from some other")).unwrap_or_default();
    let mut lines = vec![
        format!(
            "Sides: {}. Each starts in a disc {} cells across (radius {}).",
            countries.sides.len(),
            2 * countries.radius + 1,
            countries.radius
        ),
        format!("A center is at least {} cells from every other{at_most}.", countries.min_separation),
    ];
    let classes = countries.sides.iter().filter_map(|side| Some(&countries.class_names[side.class?]));
    lines.extend(
        (!countries.class_names.is_empty()).then(|| format!("The classes of the sides are {}.", list(classes))),
    );
    for (terrain, quota) in rules.terrains.values().zip(countries.quotas.values()) {
        let bounds =
            [(quota.min > 0).then(|| format!("at least {}", quota.min)), quota.max.map(|max| format!("at most {max}"))];
        lines.extend(
            bounds.into_iter().flatten().map(|bound| format!("A disc holds {bound} cells of {}.", terrain.name)),
        );
    }
    let count = |kind: &UnitType| {
        let classes = kind
            .classes
            .as_ref()
            .map(|open| list(open.iter().filter(|(_, open)| **open).map(|(class, _)| &countries.class_names[class])));
        Some(format!(
            "{}{}",
            if kind.start_with == 0 { "none".into() } else { kind.start_with.to_string() },
            classes.map(|classes| format!(", for {classes} only")).unwrap_or_default()
        ))
    };
    lines.extend(under("Each side starts with:", per_unit_type(rules, count)));
    let near_start =
        |kind: &UnitType| (kind.independent_near_start > 0).then(|| kind.independent_near_start.to_string());
    lines.extend(under("Each disc also gets these, unowned:", per_unit_type(rules, near_start)));
    let favored = |kind: &UnitType| {
        let is_placed = kind.start_with + kind.independent_near_start > 0;
        by_terrain(rules, &kind.favored, " for").or_else(|| is_placed.then(|| "inside another unit".into()))
    };
    lines.extend(under("Favored terrain, as weights (no other is used):", per_unit_type(rules, favored)));
    if countries.growth_radius > countries.radius {
        let chances = by_terrain(rules, &countries.growth_chance, "% on").unwrap_or_else(|| "none".into());
        lines.push(format!(
            "Countries grow to radius {}. The chance to gain a cell: {chances}.",
            countries.growth_radius
        ));
        lines.extend(
            by_terrain(rules, &countries.takeover_chance, "% on")
                .map(|chances| format!("The chance to take a rival's: {chances}.")),
        );
        let growth = |kind: &UnitType| {
            let chances = [
                ("owned", kind.growth.owned),
                ("unowned", kind.growth.independent),
                ("taken over", kind.growth.takeover),
            ];
            by_name(chances.into_iter(), "%")
                .map(|chances| chances + &kind.growth.max.map(|max| format!("; at most {max}")).unwrap_or_default())
        };
        lines.extend(under("Units that come with each new cell:", per_unit_type(rules, growth)));
    }
    lines
}

fn independents(rules: &Rules) -> Vec<String> {
    let chances = per_unit_type(rules, |kind| by_terrain(rules, &kind.independent, "% on"));
    let separation = |kind: &UnitType| {
        let distances = kind
            .separation
            .iter()
            .map(|&(other, distance)| format!("{distance} from {}", rules.unit_types[other].name));
        (!kind.separation.is_empty()).then(|| list(distances))
    };
    [
        under("The chance that a cell has one:", chances),
        under("The least distance between units:", per_unit_type(rules, separation)),
    ]
    .concat()
}

fn materials(rules: &Rules) -> Vec<String> {
    let stock = |amounts: &[u32]| {
        let held = amounts.iter().zip(&rules.materials).filter(|(amount, _)| **amount > 0);
        Some(list(held.map(|(amount, material)| format!("{amount} {material}")))).filter(|stock| !stock.is_empty())
    };
    let mut lines =
        Vec::from_iter((!rules.materials.is_empty()).then(|| format!("The materials are {}.", list(&rules.materials))));
    lines.extend(under("Units start with:", per_unit_type(rules, |kind| stock(&kind.supply))));
    lines.extend(
        rules
            .terrains
            .values()
            .filter_map(|terrain| Some(format!("A cell of {} holds {}.", terrain.name, stock(&terrain.supply)?))),
    );
    lines
}

fn unit_names(preset: &Preset) -> Vec<String> {
    let (rules, styles) = (preset.rules(), &preset.settings().names.styles);
    let side_namer = rules.countries.as_ref().and_then(|countries| countries.namer);
    let mut lines =
        Vec::from_iter(side_namer.map(|namer| format!("Sides use the namer `{}`.", rules.grammar.namer_name(namer))));
    let namer = |kind: &UnitType| kind.namer.map(|namer| format!("`{}`", rules.grammar.namer_name(namer)));
    lines.extend(under("Units use these namers:", per_unit_type(rules, namer)));
    lines
        .extend((!styles.is_empty()).then(|| format!("The styles are {}.", list(styles.iter().map(|style| &style.0)))));
    lines
}

fn features(rules: &Rules) -> Vec<String> {
    let lines = rules.features.iter().map(|rule| {
        let size = match (*rule.size.start(), *rule.size.end()) {
            (min, u32::MAX) => format!("{min} or more"),
            (min, max) => format!("{min} to {max}"),
        };
        let what = match rule.kind {
            FeatureKind::Patch => format!("{size} connected cells of {}", members(rules, &rule.terrain)),
            FeatureKind::Land => format!("{size} connected cells of land"),
            FeatureKind::Water => format!("{size} connected cells of liquid"),
            FeatureKind::Bay => format!("{size} cells of a sea that land mostly surrounds"),
            FeatureKind::Peak => {
                format!("a cell of {} that is the highest for {size} cells around", members(rules, &rule.terrain))
            }
            FeatureKind::River => format!("a river of {size} steps"),
        };
        format!("{}: {what}{}.", rule.name, if rule.enclosed { ", away from the edge" } else { "" })
    });
    lines.collect()
}

fn roads(rules: &Rules) -> Vec<String> {
    let roads = &rules.roads;
    let between = |kind: &UnitType| {
        by_name(kind.road_to.iter().map(|&(other, chance)| (rules.unit_types[other].name.as_str(), chance)), "% to")
    };
    let to_edge = |kind: &UnitType| kind.road_to_edge.is_some().then(|| format!("{}%", kind.road_to_edge));
    let spur = |kind: &UnitType| kind.spur.map(|spur| format!("{}%, if a road is within {}", spur.chance, spur.range));
    let mut lines = under(
        &format!("The chance of a road to each unit within {} cells:", roads.range),
        per_unit_type(rules, between),
    );
    lines.extend(under("The chance of a road to the edge:", per_unit_type(rules, to_edge)));
    lines.extend(
        roads
            .edge_to_edge
            .is_some()
            .then(|| format!("Roads from edge to edge: {}% of twice the width and height.", roads.edge_to_edge)),
    );
    if lines.is_empty() {
        return lines;
    }
    lines.extend(under("The chance of a spur to a unit left without a road:", per_unit_type(rules, spur)));
    let rows = rules
        .terrains
        .iter()
        .filter_map(|(id, from)| Some((from.name.as_str(), by_terrain(rules, &roads.weights[id], " into")?)));
    let routing = grouped(rows).into_iter().map(|(names, weights)| format!("  from {names}: {weights}"));
    lines.extend(under("The weight of a step (no other is allowed):", routing.collect()));
    lines
}

fn weather(rules: &Rules) -> Vec<String> {
    let Some(weather) = &rules.weather else { return Vec::new() };
    let line = |what: &str, ranges: &PerTerrain<Span<i32>>| {
        let groups = grouped(rules.terrains.iter().map(|(id, terrain)| (terrain.name.as_str(), ranges[id])));
        let parts: Vec<_> =
            groups.iter().map(|(names, Span(low, high))| format!("{low} to {high} on {names}")).collect();
        format!("{what}: {}.", parts.join("; "))
    };
    let [top, bottom] = weather.latitude;
    vec![
        line("Degrees Celsius at sea level and latitude 45", &weather.temperature),
        format!(
            "Latitude runs from {top} to {bottom}. It is {} colder per degree toward a pole, and {} per 1000 m.",
            weather.latitude_cooling, weather.elevation_cooling
        ),
        line("Cloud cover in percent", &weather.clouds),
        line("Wind force", &weather.wind),
    ]
}
