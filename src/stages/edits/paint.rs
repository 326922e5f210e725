//! `paint`, and all that has to follow a change of terrain.

use super::units::Homeless;
use super::{Editor, Outcome};
use crate::hex::{Cell, Direction, with_image};
use crate::preset::rules::{Adjacency, Effect};
use crate::preset::{Percent, TerrainId};
use crate::stages::alteration::{self, Alteration};
use crate::stages::pipeline::set_rivers;
use crate::stages::rivers::mend;
use crate::stages::{elevation, materials};
use crate::{Result, Stage};

/// What painting one cell counts toward the limit. It is listed in the world, so it costs far more than a look.
pub(super) const STEPS_TO_PAINT: usize = 200;

impl Editor<'_> {
    pub(super) fn paint(&mut self, terrain: TerrainId, at: &[Cell], radius: u32) -> Result<Outcome> {
        let map = self.rules.map;
        let why = format!("edit {} paints it", self.number);
        for &center in at {
            for cell in map.disc(center, radius) {
                self.spend(1)?;
                // A rim with a terrain of its own is painted only on purpose.
                if cell == center || map.is_interior(cell) || self.rules.edge.is_none() {
                    self.alter(cell, terrain, &why)?;
                }
            }
        }
        // At once, so that later paint cannot change where this sends a unit.
        self.rehouse_painted()?;
        Ok(Outcome::Done)
    }

    /// Changes a cell and its image. [`follow_paint`](Self::follow_paint) must come after.
    pub(super) fn alter(&mut self, cell: Cell, to: TerrainId, why: &str) -> Result<()> {
        if self.world.terrain[cell] == to {
            return Ok(());
        }
        self.spend(STEPS_TO_PAINT)?;
        if self.before_paint.is_none() && self.stage >= Stage::FeatureNames {
            self.before_paint = Some(self.world.clone());
        }
        let mut alterations = Vec::new();
        for at in with_image(self.rules.symmetry, cell) {
            self.painted.entry(at).or_insert(self.world.terrain[at]);
            self.unsettled.entry(at).or_insert(self.world.terrain[at]);
            alterations.push(Alteration { at, to, why: why.to_owned() });
        }
        alteration::apply(&mut self.world, self.stage, alterations);
        Ok(())
    }

    /// Brings the units, the rivers, the heights, the lines and the stocks into step with the cells
    /// that have been painted.
    pub(super) fn follow_paint(&mut self) -> Result<()> {
        self.rehouse_painted()?;
        let painted = std::mem::take(&mut self.painted);
        if painted.is_empty() {
            return Ok(());
        }
        self.spend_a_pass()?;
        let mut moves_shore = false;
        for (&cell, &before) in &painted {
            moves_shore |= self.rules.terrains[before].liquid != self.world.terrain_at(cell).liquid;
            if self.world.terrain[cell] != before {
                self.redraw_lines(cell);
            }
        }
        if moves_shore {
            let rivers = mend(self.world.land(), &self.world.rivers);
            set_rivers(&mut self.world, rivers);
        }
        elevation::settle(&mut self.world);
        self.refill_realms()?;
        if self.stage >= Stage::Materials {
            for (name, stocks) in materials::stock_cells(self.world.land()) {
                self.world.layers.set(name, stocks);
            }
        }
        Ok(())
    }

    /// Moves the units that cannot stay on the cells that have been painted.
    fn rehouse_painted(&mut self) -> Result<()> {
        let mut homeless = Vec::new();
        for (cell, before) in std::mem::take(&mut self.unsettled) {
            // A cell that was painted back as it was may still have lost an overlay.
            homeless.extend(self.evict_unfit(cell, self.rules.terrains[before].liquid));
        }
        self.rehouse(homeless)
    }

    pub(super) fn evict_unfit(&mut self, cell: Cell, is_afloat: bool) -> Vec<Homeless> {
        let mut evicted = Vec::new();
        for number in Vec::from_iter(self.roster.standing_on(cell)) {
            if !self.may_stand_on(self.roster.unit(number), cell, is_afloat) {
                evicted.push(Homeless { group: self.roster.lift(number), is_afloat });
            }
        }
        evicted.extend(self.evict_down_to(cell, self.world.terrain_at(cell).capacity, is_afloat));
        evicted
    }

    /// Takes away the borders and links of `cell` that no adjacency rule allows now, and adds those that are certain.
    fn redraw_lines(&mut self, cell: Cell) {
        let map = self.rules.map;
        for side in Direction::ALL {
            let next = map.step(cell, side);
            if !map.is_interior(cell) || !map.is_interior(next) {
                continue;
            }
            let terrains = [self.world.terrain[cell], self.world.terrain[next]];
            for rule in &self.rules.adjacency {
                let (lines, name) = match &rule.effect {
                    Effect::Border(name) => (&mut self.world.borders, name),
                    Effect::Link(name) => (&mut self.world.links, name),
                    Effect::Becomes(_) => continue,
                };
                let applies = |other: &&Adjacency| other.effect == rule.effect && other.lies_between(terrains);
                let best_chance = self.rules.adjacency.iter().filter(applies).map(|other| other.chance).max();
                let sides = &mut lines.to_mut()[name];
                match best_chance {
                    Some(Percent::ALL) => sides.join(map, cell, side),
                    Some(_) => {}
                    None => sides.part(map, cell, side),
                }
            }
        }
    }
}
