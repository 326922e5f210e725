use super::phrases::list;
use crate::Preset;

/// A line for each group of terrains.
pub(super) fn groups(preset: &Preset) -> Vec<String> {
    let groups = preset.settings().groups.iter();
    groups.map(|(name, members)| format!("{name}: {}", list(members.iter().map(|member| &member.0)))).collect()
}

/// A line for each type that has properties.
pub(super) fn properties(preset: &Preset) -> Vec<String> {
    let mut lines = Vec::new();
    for (_, name, properties) in preset.all_properties() {
        let values: Vec<String> = properties.iter().map(|(key, value)| format!("{key} {value}")).collect();
        lines.push(format!("{name}: {}", values.join(", ")));
    }
    lines
}
