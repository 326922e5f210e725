//! The free properties of a cell.

use super::Tile;
use crate::Property;

impl Tile<'_> {
    /// Its terrain's property called `name`.
    pub fn property(self, name: &str) -> Option<Property> {
        self.terrain().properties.get(name).cloned()
    }
}
