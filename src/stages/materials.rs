//! The stocks of materials that units and cells start with.

use std::sync::Arc;

use crate::World;
use crate::hex::Grid;
use crate::preset::rules::Rules;

pub(super) fn fill_stores(world: &mut World, rules: &Rules) {
    for unit in &mut world.units {
        unit.supply = Arc::clone(&rules.unit_types[unit.kind].supply);
    }
    for material in rules.stocked_materials() {
        let stocks = Grid::from_rows(rules.map, |row, stocks| {
            let terrains = world.terrain.row(row);
            for col in rules.map.span(row).map(|col| col as usize) {
                stocks[col] = rules.terrains[terrains[col]].supply[material];
            }
        });
        world.stocks.push((material, stocks));
    }
}
