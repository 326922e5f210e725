//! The free properties of all a preset's types, together.

use super::{Preset, Properties};

impl Preset {
    /// Each type that has properties: the list that it is in, its name, and the properties.
    pub(crate) fn all_properties(&self) -> Vec<(&'static str, &str, &Properties)> {
        let mut all = Vec::new();
        all.extend(self.terrains().iter().map(|terrain| ("terrain", terrain.name.as_str(), &terrain.properties)));
        all.extend(self.overlays().iter().map(|overlay| ("overlay", overlay.name.as_str(), &overlay.properties)));
        all.extend(self.unit_types().iter().map(|kind| ("unit", kind.name.as_str(), &kind.properties)));
        all.retain(|(.., properties)| !properties.is_empty());
        all
    }
}
