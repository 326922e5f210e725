//! The free properties of a cell.

use super::Tile;
use crate::Property;

impl Tile<'_> {
    /// The property called `name` of its terrain and its overlays together.
    ///
    /// Numbers add up. An overlay's text or flag takes the place of what lies under it.
    pub fn property(self, name: &str) -> Option<Property> {
        let mut total = self.terrain().properties.get(name).cloned();
        for value in self.overlays().filter_map(|overlay| overlay.properties.get(name)) {
            total = Some(match (total, value) {
                (Some(Property::Number(so_far)), Property::Number(more)) => Property::Number(so_far + more),
                _ => value.clone(),
            });
        }
        total
    }
}
