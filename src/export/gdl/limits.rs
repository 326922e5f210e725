//! What Xconq cannot hold.

use super::area::Area;
use crate::{Error, Preset, Result};

/// Xconq's numbers have 16 bits.
pub(super) const LARGEST: u32 = 32_767;
pub(super) const MOST_SIDES: usize = 15;
pub(super) const MOST_TERRAINS: usize = 126;

/// Refuses a preset none of whose worlds Xconq could hold, so that no time goes into making one.
pub(crate) fn check_preset(preset: &Preset) -> Result<()> {
    let rules = preset.rules();
    if rules.map.is_flat_topped() {
        return Err(Error::Invalid("Xconq has pointy-topped hexes; leave out `world.orientation`".into()));
    }
    let sides = rules.countries.as_ref().map_or(&[][..], |countries| &countries.sides);
    let mut starting_units = 0;
    for side in sides {
        for kind in preset.unit_types() {
            starting_units += (kind.start_count(side.class) + kind.independent_near_start) as usize;
        }
    }
    check_counts(sides.len(), preset.terrains().len(), starting_units)?;
    let area = Area::of(preset.map());
    require("cells across", (area.width + area.height) as usize, LARGEST as usize - 1)
}

/// To Xconq, each kind of river, road, border and link is one of the `terrains` too.
pub(super) fn check_counts(sides: usize, terrains: usize, units: usize) -> Result<()> {
    require("sides", sides, MOST_SIDES)?;
    require("terrain types", terrains, MOST_TERRAINS)?;
    require("units", units, LARGEST as usize)
}

fn require(what: &str, count: usize, most: usize) -> Result<()> {
    if count > most {
        return Err(Error::Limit(format!("Xconq is limited to {most} {what}, and this world has {count}")));
    }
    Ok(())
}
