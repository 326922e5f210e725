use super::counts::counted;
use super::phrases::by_name;
use crate::preset::Percent;
use crate::preset::rules::{OverlayWeights, PerTerrain, Rules, in_percent};

/// A line for each overlay.
pub(super) fn overlays(rules: &Rules) -> Vec<String> {
    let mut lines = Vec::new();
    for overlay in rules.overlays.values() {
        let unit = if overlay.count.total.is_some() { " for" } else { "% of" };
        let shares = by_ground(rules, &overlay.on_terrain, &overlay.on_overlays, unit);
        let mut line =
            format!("{}, in the layer {}: {}", overlay.name, overlay.layer, shares.as_deref().unwrap_or("nowhere"));
        for (field, range) in [("altitude", &overlay.claim.altitude), ("wetness", &overlay.claim.wetness)] {
            if range.len() < crate::preset::rules::LEVELS.into() {
                line += &format!("; {field} {}", in_percent(range));
            }
        }
        if let Some(site) = &overlay.site {
            line += &format!("; with the site {}", site.text);
        }
        if let Some(count) = counted(&overlay.count) {
            line += &format!("; {count}");
        }
        if overlay.patch > 1 && overlay.count.total.is_none() {
            line += &format!("; in patches about {} cells wide", overlay.patch);
        }
        lines.push(line);
    }
    lines
}

/// A table of terrains and overlays as a phrase, if any entry is above zero.
pub(super) fn by_ground(
    rules: &Rules,
    terrains: &PerTerrain<Percent>,
    overlays: &OverlayWeights,
    unit_and_preposition: &str,
) -> Option<String> {
    let of_terrains = rules.terrains.iter().map(|(id, terrain)| (terrain.name.as_str(), terrains[id]));
    let of_overlays = overlays.0.iter().map(|&(id, weight)| (rules.overlays[id].name.as_str(), weight));
    let mut phrase = by_name(of_terrains.chain(of_overlays.clone()), unit_and_preposition)?;
    for (name, _) in of_overlays.filter(|(_, weight)| !weight.is_some()) {
        phrase += &format!("; never on {name}");
    }
    Some(phrase)
}
