//! Small bodies of water that the land encloses. They are lakes and not seas, so rivers flow on through them.

use std::borrow::Cow;

use crate::hex::{Cell, Grid};
use crate::preset::TerrainId;
use crate::world::Land;

/// The cells of each enclosed body that is small enough to be a lake.
pub(super) fn find(land: Land<'_>) -> Vec<Cell> {
    let largest = land.rules.rivers.lake_size;
    let mut cells = Vec::new();
    if largest == 0 {
        return cells;
    }
    let bodies = land.regions(&|terrain| land.rules.terrains[terrain].liquid);
    for run in bodies.runs() {
        let body = bodies.regions()[run.region];
        if body.size <= largest && !body.reaches_edge {
            cells.extend(run.cells());
        }
    }
    cells
}

/// The terrain with the `basins` left dry, so that water finds them to be hollows like any other.
pub(super) fn emptied<'w>(land: Land<'w>, basins: &[Cell]) -> Cow<'w, Grid<TerrainId>> {
    let mut terrain = Cow::Borrowed(land.terrain);
    if let Some((dry, _)) = land.rules.terrains.iter().find(|(_, terrain)| !terrain.liquid) {
        for &cell in basins {
            terrain.to_mut()[cell] = dry;
        }
    }
    terrain
}
