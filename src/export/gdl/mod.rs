//! A module that Xconq loads and plays.

mod area;
mod limits;
mod own_types;
mod plan;

use std::io::{self, BufWriter, Write};

use area::Area;
use limits::LARGEST;
pub(crate) use limits::check_preset;
use plan::Plan;

use crate::hex::{Cell, Grid};
use crate::seal::Sealer;
use crate::{Result, World};

/// Xconq's default. An area wraps only if it is as wide as its world's circumference.
const USUAL_CIRCUMFERENCE: i32 = 360;

impl World {
    /// What [`write_gdl`](Self::write_gdl) has to adapt for Xconq.
    ///
    /// # Errors
    ///
    /// If the world is beyond Xconq's limits.
    pub fn gdl_warnings(&self) -> Result<Vec<String>> {
        Plan::of(self).map(|plan| plan.warnings)
    }

    /// Writes a module for Xconq 7.5. It builds on the game in the preset's `[xconq]`, or else declares its own types.
    ///
    /// The module has no name, so it suits a file of any name. See [`write_gdl_as`](Self::write_gdl_as).
    pub fn write_gdl(&self, out: impl Write) -> io::Result<()> {
        self.write_gdl_as(out, "")
    }

    /// Writes the same module with a `name`, for a file called `NAME.g`. Xconq names its saved games after it.
    ///
    /// ```
    /// let world = hexsynth::generate(&hexsynth::Preset::load("duel")?, 7)?;
    /// let mut module = Vec::new();
    /// world.write_gdl_as(&mut module, "duel-7")?;
    /// assert!(String::from_utf8(module)?.contains("(game-module \"duel-7\""));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_gdl_as(&self, out: impl Write, name: &str) -> io::Result<()> {
        let plan = Plan::of(self).map_err(io::Error::other)?;
        let mut out = BufWriter::new(Sealer::new(out));
        for warning in &plan.warnings {
            writeln!(out, "; Adapted: {}", escaped(warning))?;
        }
        self.write_heading(&mut out, &plan, name)?;
        for form in &plan.preamble {
            writeln!(out, "{form}")?;
        }
        writeln!(out, "(set synthesis-methods nil)")?;
        // Xconq crashes on a game that has materials and no table of them.
        if !plan.materials.is_empty() {
            writeln!(out, "(table unit-storage-x add)")?;
        }
        self.write_area(&mut out, &plan)?;
        for (side, number) in self.sides.iter().zip(1..) {
            writeln!(out, "(side {number} (name {}))", string(&side.name))?;
        }
        self.write_units(&mut out, &plan)?;
        write!(out, "; ")?;
        out.into_inner()?.seal(|_| b"\n".to_vec())
    }

    fn write_heading(&self, out: &mut impl Write, plan: &Plan<'_>, name: &str) -> io::Result<()> {
        write!(out, "(game-module")?;
        // With the name of its base, the module would be taken for that base.
        if !name.is_empty() && plan.base != Some(name) {
            write!(out, " {}", string(name))?;
        }
        let blurb = format!("Made by hexsynth from seed {}", self.seed);
        write!(out, " (title {}) (blurb {})", string(self.preset.title()), string(&blurb))?;
        if let Some(base) = plan.base {
            write!(out, " (base-module {})", string(base))?;
        }
        writeln!(out, ")")
    }

    fn write_area(&self, out: &mut impl Write, plan: &Plan<'_>) -> io::Result<()> {
        let area = plan.area;
        let circumference = if self.map().wraps() { area.width } else { USUAL_CIRCUMFERENCE.max(area.width + 1) };
        writeln!(out, "(world {circumference})\n(area {} {})", area.width, area.height)?;

        let names: String =
            plan.terrains.iter().enumerate().map(|(index, symbol)| format!(" ({symbol} {index})")).collect();
        let heading = format!("terrain (by-name{names})");
        let first_cell = Cell::new(self.map().span(0).start, 0);
        let outside = self.rules().edge.unwrap_or(self.terrain[first_cell]).index() as i32;
        area.write_layer(out, [&heading, &heading], outside, |cell| self.terrain[cell].index() as i32)?;
        for (symbol, sides) in &plan.lines {
            let heading = format!("aux-terrain {symbol}");
            area.write_layer(out, [&heading, &heading], 0, |cell| sides[cell].bits().into())?;
        }
        area.write_layer(out, ["elevations"; 2], 0, |cell| self.elevation[cell].into())?;
        if !self.features.is_empty() {
            self.write_features(out, area)?;
        }
        Ok(())
    }

    fn write_features(&self, out: &mut impl Write, area: Area) -> io::Result<()> {
        let mut list = String::new();
        for (feature, id) in self.features.iter().zip(1..LARGEST) {
            // In a name, `%T` would stand for the feature's kind.
            let name = feature.name.replace("%T", "% T");
            list += &format!("\n  ({id} {} {})", string(&feature.kind), string(&name));
        }
        let ids = self.feature_ids();
        area.write_layer(out, [&format!("features ({list})"), "features ()"], 0, |cell| ids[cell].into())
    }

    /// For each cell, the number from 1 of the smallest feature that it is part of.
    fn feature_ids(&self) -> Grid<u16> {
        let mut ids = Grid::filled(self.map(), 0_u16);
        let extent = |id: u16| if id == 0 { u32::MAX } else { self.features[usize::from(id) - 1].size };
        self.visit_features(|position, cell| {
            let feature = &self.features[position];
            if position + 1 < LARGEST as usize && feature.river.is_none() && feature.size < extent(ids[cell]) {
                ids[cell] = position as u16 + 1;
            }
        });
        for (feature, id) in self.features.iter().zip(1..LARGEST as u16) {
            ids[feature.at] = id;
        }
        ids
    }

    fn write_units(&self, out: &mut impl Write, plan: &Plan<'_>) -> io::Result<()> {
        for (unit, id) in self.units.iter().zip(1..) {
            let (x, y) = plan.area.position(unit.at);
            let side = unit.side.map_or(0, |side| side.index() + 1);
            write!(out, "({} {x} {y} {side} (# {id})", plan.units[unit.kind.index()])?;
            if let Some(name) = &unit.name {
                write!(out, " (n {})", string(name))?;
            }
            if let Some(host) = unit.inside {
                write!(out, " (in {})", host + 1)?;
            }
            if !plan.materials.is_empty() {
                write!(out, " (m")?;
                for material in &plan.materials {
                    write!(out, " {}", material.map_or(0, |material| unit.supply[material].min(LARGEST)))?;
                }
                write!(out, ")")?;
            }
            writeln!(out, ")")?;
        }
        Ok(())
    }
}

fn string(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

/// Xconq reads no escapes but these two, and takes other bytes as they come.
fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ")
}
