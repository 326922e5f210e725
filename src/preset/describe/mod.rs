//! A preset in plain words, one section a stage.

mod counts;
mod edits;
mod land;
mod overlays;
mod people;
mod phrases;
mod properties;
mod realms;
mod routes;
mod starts;
mod stock;

use super::Preset;

pub(super) fn describe(preset: &Preset) -> String {
    let rules = preset.rules();
    let mut text = [preset.title(), preset.description()].join("\n").trim_end().to_owned();
    text += &format!("\nThe world is a {}, with {} cells inside its rim.\n", rules.map, rules.map.interior_count());
    if let Some(width) = preset.cell_width() {
        text += &format!("A cell is {width} wide.\n");
    }
    let always_shown = [
        ("Terrain", land::terrain(preset)),
        ("Rivers", land::rivers(rules)),
        ("Countries", people::countries(rules)),
        ("Independent units", people::independents(rules)),
        ("Materials", people::materials(rules)),
        ("Names for units", people::unit_names(preset)),
        ("Names for features", people::features(rules)),
        ("Roads", routes::routes(rules)),
        ("Weather", land::weather(rules)),
    ];
    for (title, lines) in always_shown {
        text += &section(title, &lines);
    }
    let shown_if_used = [
        ("Stock", preset.settings().stock.as_ref().map(stock::stock).unwrap_or_default()),
        ("Provinces", realms::provinces(rules)),
        ("Overlays", overlays::overlays(rules)),
        ("Groups of terrains", properties::groups(preset)),
        ("Properties", properties::properties(preset)),
        ("Rerolls and edits", edits::rerolls_and_edits(preset)),
    ];
    for (title, lines) in shown_if_used {
        if !lines.is_empty() {
            text += &section(title, &lines);
        }
    }
    text
}

fn section(title: &str, lines: &[String]) -> String {
    let mut text = format!("\n{title}\n");
    if lines.is_empty() {
        text += "  None.\n";
    }
    for line in lines {
        text += &format!("  {line}\n");
    }
    text
}
