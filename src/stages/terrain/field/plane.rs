use crate::hex::{Cell, Map, ROW_PITCH};
use crate::preset::schema::Extent;

/// The world as a flat sheet, measured in cell widths.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub map: Map,
    pub width: f64,
    pub height: f64,
    /// The width that the sizes of features refer to, if it is not the world's own.
    scale: Option<i32>,
}

impl Plane {
    pub fn new(map: Map, scale: Option<i32>) -> Self {
        Self { map, width: map.width().into(), height: f64::from(map.height()) * ROW_PITCH, scale }
    }

    #[inline]
    pub fn position(self, cell: Cell) -> [f64; 2] {
        [f64::from(cell.half_cols()) / 2.0 + 0.25, (f64::from(cell.row) + 0.5) * ROW_PITCH]
    }

    /// An extent in cell widths. A world that is not twice as wide as high counts as one that is, of the same area.
    pub fn length(self, extent: Extent) -> f64 {
        extent.0 / 100.0 * self.scale.map_or_else(|| (2.0 * self.map.area() as f64).sqrt(), f64::from)
    }

    /// How many times the world holds the one that the sizes of features refer to.
    pub fn repeats(self) -> f64 {
        self.scale.map_or(1.0, |scale| 2.0 * self.map.area() as f64 / f64::from(scale * scale))
    }
}
