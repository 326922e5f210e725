//! Countries, units and names in words.

use super::counts::counted;
use super::overlays::by_ground;
use super::phrases::{by_name, by_terrain, grouped_lines, list, members, per_unit_type, under};
use crate::preset::rules::{CountryRules, Hold, Rules};
use crate::preset::schema::FeatureKind;
use crate::preset::{Preset, UnitType};

pub(super) fn countries(rules: &Rules) -> Vec<String> {
    let Some(countries) = &rules.countries else { return Vec::new() };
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
    lines.extend(super::starts::starts(rules, &countries.starts));
    if !countries.class_names.is_empty() {
        let classes = countries.sides.iter().filter_map(|side| side.class).map(|class| &countries.class_names[class]);
        lines.push(format!("The classes of the sides are {}.", list(classes)));
    }
    for (terrain, quota) in rules.terrains.values().zip(countries.quotas.values()) {
        if quota.min > 0 {
            lines.push(format!("A disc holds at least {} cells of {}.", quota.min, terrain.name));
        }
        if let Some(max) = quota.max {
            lines.push(format!("A disc holds at most {max} cells of {}.", terrain.name));
        }
    }
    lines.extend(under("Each side starts with:", per_unit_type(rules, |kind| Some(start_count(kind, countries)))));
    let near_start =
        |kind: &UnitType| (kind.independent_near_start > 0).then(|| kind.independent_near_start.to_string());
    lines.extend(under("Each disc also gets these, unowned:", per_unit_type(rules, near_start)));
    let favored = per_unit_type(rules, |kind| favored_ground(rules, kind));
    lines.extend(under("Favored terrain, as weights (no other is used):", favored));
    lines.extend(under(
        "These can carry only so much:",
        per_unit_type(rules, |kind| Some(hold(rules, kind.hold.as_ref()?))),
    ));
    if countries.growth_radius > countries.radius {
        lines.extend(super::realms::growth(rules, countries));
        lines.extend(under("Units that come with each new cell:", per_unit_type(rules, growth_chances)));
    }
    lines
}

fn start_count(kind: &UnitType, countries: &CountryRules) -> String {
    let count = if kind.start_with == 0 { "none".into() } else { kind.start_with.to_string() };
    let Some(is_open) = &kind.classes else { return count };
    let classes = is_open.ids().filter(|&class| is_open[class]).map(|class| &countries.class_names[class]);
    format!("{count}, for {} only", list(classes))
}

fn favored_ground(rules: &Rules, kind: &UnitType) -> Option<String> {
    let is_placed = kind.start_with + kind.independent_near_start > 0;
    match by_ground(rules, &kind.favored, &kind.favored_overlays, " for") {
        None if is_placed => Some("inside another unit".into()),
        weights => weights,
    }
}

fn growth_chances(kind: &UnitType) -> Option<String> {
    let growth = &kind.growth;
    let chances = [("owned", growth.owned), ("unowned", growth.independent), ("taken over", growth.takeover)];
    let mut phrase = by_name(chances.into_iter(), "%")?;
    if let Some(max) = growth.max {
        phrase += &format!("; at most {max}");
    }
    Some(phrase)
}

pub(super) fn independents(rules: &Rules) -> Vec<String> {
    let chances = per_unit_type(rules, |kind| {
        by_terrain(rules, &kind.independent, "% on").filter(|_| kind.count.total.is_none())
    });
    let weights = per_unit_type(rules, |kind| {
        by_terrain(rules, &kind.independent, " for").filter(|_| kind.count.total.is_some())
    });
    let separation = |kind: &UnitType| {
        let distances = kind
            .separation
            .iter()
            .map(|&(other, distance)| format!("{distance} from {}", rules.unit_types[other].name));
        (!kind.separation.is_empty()).then(|| list(distances))
    };
    [
        under("The chance that a cell has one:", chances),
        under("These are counted out:", per_unit_type(rules, |kind| counted(&kind.count))),
        under("Their terrain, as weights (no other is used):", weights),
        under(
            "Sites, which multiply a chance or a weight:",
            per_unit_type(rules, |kind| Some(kind.site.as_ref()?.text.clone())),
        ),
        under("The least distance between units:", per_unit_type(rules, separation)),
    ]
    .concat()
}

pub(super) fn materials(rules: &Rules) -> Vec<String> {
    let mut lines = Vec::new();
    if !rules.materials.is_empty() {
        lines.push(format!("The materials are {}.", list(&rules.materials)));
    }
    lines.extend(under("Units start with:", per_unit_type(rules, |kind| supply(rules, &kind.supply))));
    let people = |kind: &UnitType| kind.population.as_ref().map(super::counts::range);
    lines.extend(under("The people that live in one, more often few than many:", per_unit_type(rules, people)));
    for terrain in rules.terrains.values() {
        if let Some(supply) = supply(rules, &terrain.supply) {
            lines.push(format!("A cell of {} holds {supply}.", terrain.name));
        }
    }
    lines
}

/// `5 food and 2 ore`, if any amount is above zero.
fn supply(rules: &Rules, amounts: &[u32]) -> Option<String> {
    let held = amounts.iter().zip(&rules.materials).filter(|(amount, _)| **amount > 0);
    let phrase = list(held.map(|(amount, material)| format!("{amount} {material}")));
    if phrase.is_empty() { None } else { Some(phrase) }
}

pub(super) fn unit_names(preset: &Preset) -> Vec<String> {
    let rules = preset.rules();
    let styles = &preset.settings().names.styles;
    let mut lines = Vec::new();
    if let Some(namer) = rules.countries.as_ref().and_then(|countries| countries.namer) {
        lines.push(format!("Sides use the namer `{}`.", rules.grammar.namer_name(namer)));
    }
    let namer = |kind: &UnitType| kind.namer.map(|namer| format!("`{}`", rules.grammar.namer_name(namer)));
    lines.extend(under("Units use these namers:", per_unit_type(rules, namer)));
    let sites = grouped_lines(rules.word_sites.iter().map(|(word, site)| (word.as_str(), &site.text)));
    lines.extend(under("These words are kept for the sites that they fit:", sites));
    if preset.settings().names.distinct == Some(true) {
        lines.push("A name repeats no word, and is unlike those near it.".to_owned());
    }
    if !styles.is_empty() {
        lines.push(format!("The styles are {}.", list(styles.iter().map(|style| &style.0))));
    }
    lines
}

pub(super) fn features(rules: &Rules) -> Vec<String> {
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

fn hold(rules: &Rules, hold: &Hold) -> String {
    let mut limits = Vec::new();
    for (id, kind) in rules.unit_types.iter() {
        if hold.berths[id] > 0 {
            limits.push(format!("{} berths for {}", hold.berths[id], kind.name));
        }
        if let Some(size) = hold.sizes[id] {
            let most = hold.max[id].map(|max| format!(" (at most {max})")).unwrap_or_default();
            limits.push(format!("{}{most} takes {size} of {}", kind.name, hold.capacity));
        }
    }
    if let Some(total) = hold.total {
        limits.push(format!("at most {total} in all"));
    }
    if limits.is_empty() { "nothing".into() } else { limits.join("; ") }
}
