//! A map for a virtual tabletop: a picture of regular hexes with no margin, and the settings that lay a grid over it.

use std::io::{self, Write};

use serde_json::json;

use crate::seal::write_sealed_json;
use crate::{Cell, Distance, DistanceUnit, Error, Layer, MapOptions, Orientation, Picture, Preset, Result, View};

/// In pixels: what tabletops expect of a cell, and the least that Foundry takes.
const USUAL_CELL: u32 = 100;
const SMALLEST_CELL: u32 = 20;
/// A tabletop makes one texture of a picture, so the default keeps to what graphics cards commonly hold.
const TEXTURE_SIDE: f64 = 16_384.0;
const TEXTURE_PIXELS: f64 = 50e6;
/// Foundry's number for pointy-topped hexes in rows, of which the odd ones are shifted east.
const FOUNDRY_ODD_ROWS: u32 = 2;
/// The same for flat-topped hexes in columns, of which the odd ones are shifted south.
const FOUNDRY_ODD_COLUMNS: u32 = 4;

impl MapOptions {
    /// The options with which a world of `preset` is drawn for a virtual tabletop.
    ///
    /// # Errors
    ///
    /// If these do not suit such a world.
    pub fn for_tabletop(&self, preset: &Preset) -> Result<Self> {
        if matches!(self.view, View::Stages | View::Ranges) {
            return Err(Error::Invalid("a virtual tabletop needs a view that shows one map".into()));
        }
        if self.cell_size == Some(1) {
            return Err(Error::Invalid("hexes of one pixel cannot be regular; raise --cell-size".into()));
        }
        let map = preset.map();
        let (cols, rows) = self.crop.map_or((i32::MAX, i32::MAX), |crop| (crop.width.into(), crop.height.into()));
        let (cols, rows) = map.orientation().turn((cols, rows));
        // In cell widths, and with a cell to spare for the ragged edges.
        let width = f64::from(cols.min(map.width()) + 1);
        let height = f64::from(rows.min(map.height()) + 1) * 3.0_f64.sqrt() / 2.0;
        let affordable = (TEXTURE_SIDE / width.max(height)).min((TEXTURE_PIXELS / (width * height)).sqrt());
        // An even size makes the offset of half a hex a whole number of pixels.
        let usual = (affordable as u32).clamp(2, USUAL_CELL) / 2 * 2;
        let options = Self {
            regular: true,
            cell_size: self.cell_size.or(Some(usual)),
            hidden: [self.hidden.as_slice(), &[Layer::Margin]].concat(),
            ..self.clone()
        };
        options.check(preset)?;
        Ok(options)
    }
}

impl Picture {
    /// Writes, as JSON, the grid that fits a picture which was drawn [for a tabletop](MapOptions::for_tabletop).
    ///
    /// # Errors
    ///
    /// If `out` fails; or, with an [`Error`] inside, if the picture is not one map of regular hexes.
    pub fn write_tabletop_grid(&self, out: impl Write) -> io::Result<()> {
        let Some(layout) = self.layout.as_ref().filter(|layout| layout.is_regular) else {
            return Err(io::Error::other(Error::Invalid(
                "no grid fits this picture: its hexes are not regular".into(),
            )));
        };
        let first = Cell::new(layout.cols.start, layout.rows.start);
        let center = layout.center(first);
        let orientation = layout.map.orientation();
        let (grid_type, foundry_type, owlbear_type) = match orientation {
            Orientation::Pointy => ("odd-r", FOUNDRY_ODD_ROWS, "HEX_VERTICAL"),
            Orientation::Flat => ("odd-q", FOUNDRY_ODD_COLUMNS, "HEX_HORIZONTAL"),
        };
        let (columns, rows) = orientation.turn((layout.cols.len(), layout.rows.len()));
        let (column_spacing, row_spacing) = orientation.turn((layout.scaled(1.0), layout.pitch));
        // Foundry's first row has a hex whose middle is on the left edge, and whose tip is on the top edge. With flat
        // tops, the two edges change places.
        let (along, _) = orientation.turn((center.x, center.y));
        let (_, across) = orientation.turn((layout.origin.x, layout.origin.y));
        let (offset_x, offset_y) = orientation.turn((along % layout.scaled(1.0), across));
        let mut grid = json!({
            "format": "hexsynth-grid",
            "version": 1,
            "width": self.width(),
            "height": self.height(),
            "grid": {
                "type": grid_type,
                "size": layout.size,
                "column_spacing": column_spacing,
                "row_spacing": row_spacing,
                "columns": columns,
                "rows": rows,
                "first_cell": layout.map.turn(first),
                "first_center": [center.x, center.y],
            },
            "foundry": {
                "width": self.width(),
                "height": self.height(),
                "grid": { "type": foundry_type, "size": layout.size },
                "background": { "offsetX": offset_x.round() as i32, "offsetY": offset_y.round() as i32 },
            },
            "owlbear": {
                "type": owlbear_type,
                "dpi": layout.size,
                "offset": { "x": center.x, "y": center.y },
            },
        });
        if let Some(Distance { amount, unit }) = self.cell_width {
            let unit = match unit {
                DistanceUnit::Kilometers => "km",
                DistanceUnit::Miles => "mi",
            };
            grid["foundry"]["grid"]["distance"] = json!(amount);
            grid["foundry"]["grid"]["units"] = json!(unit);
            grid["owlbear"]["scale"] = json!(format!("{amount}{unit}"));
        }
        write_sealed_json(&grid, out)
    }

    /// What a tabletop may refuse about it.
    pub(super) fn tabletop_warnings(&self) -> Vec<String> {
        let mut warnings = self.warnings().to_vec();
        if let Some(layout) = self.layout.as_ref().filter(|layout| (layout.size as u32) < SMALLEST_CELL) {
            warnings.push(format!(
                "the hexes are {} pixels wide, and Foundry needs {SMALLEST_CELL}; raise --cell-size, or draw a part \
                 with --crop",
                layout.size
            ));
        }
        warnings
    }
}
